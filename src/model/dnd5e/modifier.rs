//! What holds for as long as a creature has a condition or a feature.

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{Ability, Amount, DamageType, Predicate, Skill};
use crate::model::Rest;
use crate::words::{Slug, Text};

/// One lasting change to a creature. `rules::dnd5e::InEffect` gathers them, and nothing else reads
/// one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Modifier {
    /// Another condition, for as long as this lasts.
    Brings(Slug),
    /// One level of Exhaustion, for as long as this lasts.
    Exhaustion,
    Ac(i16),
    /// Its AC before other changes is at least this plus its DEX.
    BaseAc(u8),
    /// Its AC after them is at least this.
    LeastAc(u8),
    Speed(Speed),
    MaxHp(Amount),
    NoHealing,
    /// It regains HP only by magic.
    NoNaturalHealing,
    /// It is inside the condition's source, so harm from anyone else is remarked on.
    InsideSource,
    /// It gains no temporary HP.
    NoTemp,
    /// It regains as many HP as it is dealt damage of this type, whatever it takes of that.
    Absorbs(DamageType),
    /// Whoever has this condition from it takes half of its damage, rounded up.
    SharesDamageWith(Slug),
    /// Likewise, but both halves are rounded down.
    SharesEvenlyWith(Slug),
    /// The creature that the condition is from takes half of its damage, rounded up.
    SourceSharesDamage,
    /// It has so many heads, and so much damage in one turn kills one.
    Heads(u8, u16),
    /// At 0 HP it is stable and not Unconscious. Only a condition can give this.
    AwakeAtZero,
    HitsAreCritical,
    /// It passes with no roll.
    PassesSaves,
    /// The other side's spells of up to this level do nothing to it.
    IgnoresSpells(u8),
    /// Darts and ranged spell attacks do nothing to it, nor under the 2014 rules do lines. On a 6
    /// of a d6 they strike their caster.
    ReflectsSpells,
    /// Whatever dispels spells on it calls for a CON save, or it is Unconscious for a minute.
    FallsToDispelling,
    /// Nothing can give it another form.
    KeepsForm,
    /// A Long Rest does not end Drained.
    StaysDrained,
    /// It gains nothing from a rest of this length.
    NoRest(Rest),
    /// Its attacks hit with no roll.
    AlwaysHits,
    /// It regains the most that the dice of any healing could give.
    HealsMost,
    MagicWeapons,
    /// Its attacks deal half their damage.
    DealsHalf,
    /// So many illusions of it may take an attack in its place.
    Duplicates(u8),
    HalvesMaxHp,
    Adds(Roll, Amount),
    Advantage(Roll),
    Disadvantage(Roll),
    /// That roll cannot have Advantage.
    NoAdvantage(Roll),
    /// Its critical hits roll so many more of the attack's first die.
    CriticalDice(Amount),
    /// Its attacks deal this type in the place of their first.
    DealsAs(DamageType),
    /// The extra damage of this spell or feature of its own has these dice.
    ExtraDamageOf(Slug, Amount),
    /// Added to the DC of its spells.
    SpellDc(u8),
    /// This condition of its own, which needs its wits, ends only when it is Unconscious.
    Persists(Slug),
    /// Damage cannot end its concentration on this spell.
    KeepsConcentration(Slug),
    Fails(Roll),
    /// A hit on it from within 5 ft is critical.
    Helpless,
    /// It is Incapacitated: it has no actions and no reaction, and cannot concentrate.
    NoActions,
    /// It has no actions, but keeps its reaction and its concentration.
    OnlyReactions,
    /// It has no actions and no reaction. The condition ends with its next turn.
    LosesTurn,
    NoReactions,
    NoConcentration,
    /// No spell is offered to it, and one that it casts is remarked on.
    NoSpells,
    Resists(DamageType),
    ResistsAll,
    VulnerableTo(DamageType),
    ImmuneToDamage(DamageType),
    ImmuneTo(Slug),
    /// Where a save with this ability would halve damage, a pass takes none and a failure half.
    Evades(Ability),
    /// At 0 HP it is dying rather than dead, even if it makes no death saves.
    SurvivesAtZero,
    /// It cannot harm the creature that the condition is from.
    SparesSource,
    /// Healing or aiding it shows a reminder.
    Unwilling,
    /// Something for the GM to apply.
    Reminder(Text),
    /// A reminder that it is out of the fight. A forecast leaves it alone meanwhile.
    Away(Text),
    /// A reminder of what takes up its turns. In a forecast it does nothing with them.
    DoesNotFight(Text),
    /// The modifier holds only while all the predicates do.
    When(Vec<Predicate>, Box<Modifier>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    Zero,
    Halved,
    Doubled,
    /// Plus half the base Speed.
    HalfAgain,
    Feet(i16),
}

/// The rolls that a modifier applies to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Roll {
    Attacks,
    /// On anyone but its grappler.
    AttacksOnOthers,
    AttacksOnIt,
    NearAttacksOnIt,
    FarAttacksOnIt,
    Damage,
    /// Death saves too.
    Saves,
    Save(Ability),
    DeathSaves,
    ConcentrationSaves,
    /// Initiative too.
    Checks,
    Check(Ability),
    Skill(Skill),
    /// The checks that it makes to escape.
    Escapes,
    Initiative,
}

impl Roll {
    /// Whether a modifier of these rolls applies to `roll`.
    pub fn covers(self, roll: Self) -> bool {
        self == roll
            || matches!(
                (self, roll),
                (
                    Self::Saves,
                    Self::Save(_) | Self::DeathSaves | Self::ConcentrationSaves
                ) | (Self::Save(Ability::Con), Self::ConcentrationSaves)
                    | (Self::Attacks, Self::AttacksOnOthers)
                    | (
                        Self::Checks,
                        Self::Check(_) | Self::Initiative | Self::Escapes
                    )
                    | (Self::Check(Ability::Dex), Self::Initiative)
                    | (
                        Self::AttacksOnIt,
                        Self::NearAttacksOnIt | Self::FarAttacksOnIt
                    )
            )
    }
}

impl Modifier {
    /// Whether all of it is the GM's to apply.
    pub fn is_a_reminder(&self) -> bool {
        matches!(
            self,
            Self::Reminder(_) | Self::Away(_) | Self::DoesNotFight(_)
        )
    }

    pub fn is_on_checks_or_saves(&self) -> bool {
        match self {
            Self::When(_, inner) => inner.is_on_checks_or_saves(),
            Self::Adds(roll, _) | Self::Advantage(roll) | Self::Disadvantage(roll) => {
                matches!(roll, Roll::Skill(_))
                    || Roll::Checks.covers(*roll)
                    || Roll::Saves.covers(*roll)
            }
            _ => false,
        }
    }

    /// Adds another modifier to this one, if they change the same figure.
    pub fn absorb(&mut self, other: &Self) -> bool {
        match (self, other) {
            (Self::Adds(roll, sum), Self::Adds(same, dice)) if roll == same => {
                *sum = sum.plus(dice).into();
            }
            (Self::Speed(Speed::Feet(sum)), Self::Speed(Speed::Feet(feet))) => {
                *sum = sum.saturating_add(*feet);
            }
            _ => return false,
        }
        true
    }
}
