//! The tests that a modifier, a trigger or a step can depend on.

use serde::{Deserialize, Serialize};

use super::{Ability, Challenge, CreatureType, DamageType, Size};
use crate::words::{Slug, Text};

/// What the GM says for [`Predicate::Charged`].
pub const CHARGE: &str = "charge";

/// Something that is true or false of a creature, or of what is happening to it.
///
/// "It" is whoever has the feature or the condition. The other is the second creature in the
/// matter: its target, or its attacker.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Predicate {
    /// It has this condition.
    Is(Slug),
    Incapacitated,
    /// Its Speed is 0.
    Immobile,
    CannotHeal,
    /// Nothing can give it another form.
    KeepsForm,
    Bloodied,
    /// It has less than its HP maximum.
    Wounded,
    AtZero,
    Dead,
    MakesDeathSaves,
    /// It has taken damage of one of these types since its last turn started.
    RecentlyTook(Vec<DamageType>),
    InFight,
    FirstRound,
    /// It is its turn, or no fight is on.
    OwnTurn,
    /// Its pool of this name is not full, and holds less than this.
    PoolBelow(Text, u16),
    /// Its pool of this name holds at least this.
    PoolAtLeast(Text, u16),
    CrAtMost(Challenge),
    HpAtMost(u32),
    NoTempHp,
    Concentrating,
    /// It has Blindsight or Truesight.
    TrueSighted,
    ScoreAtMost(Ability, u8),
    Type(Vec<CreatureType>),
    /// Its type has this tag, as `Fiend (Demon)` has; or the GM has said the word of a target.
    Tag(Slug),
    /// It is no larger than this.
    UpTo(Size),
    ImmuneTo(Slug),
    /// At least so many creatures, not counting the other, have this condition from it.
    Holds(Slug, u8),

    /// The other is on the opposite side.
    Opposed,
    /// The other has this condition from it.
    Marks(Slug),
    /// It has this condition from the other.
    From(Slug),
    /// Among the steps of a failed save: the total fell short of the DC by at least so much.
    FailedBy(u8),
    /// It is not Blinded, and the other is not Invisible.
    SeesOther,
    /// It and the other are not one creature.
    Another,
    /// This is its first turn, and the other has had none.
    StrikesFirst,
    /// The save is against this condition, or damage of this type.
    Against(Slug),
    /// The blow is a spell's.
    Spell,
    /// The damage in hand is no more than this.
    DamageAtMost(u32),
    /// The damage in hand has at least so much of this type.
    DealsAtLeast(DamageType, u32),
    /// The damage in hand has made it Bloodied.
    NewlyBloodied,
    /// The damage in hand has taken it to 0 HP.
    NewlyAtZero,
    /// The blow is an attack.
    Attack,
    /// It is an attack, and no spell's.
    Weapon,
    /// It is made with a Finesse or a Ranged weapon, for all that the sheet says.
    Finesse,
    /// It is made with this ability. A melee attack whose sheet names none is made with STR.
    Using(Ability),
    /// The attack or the spell has this name.
    With(Text),
    Melee,
    /// It is made with a Melee weapon, though that may be thrown.
    MeleeWeapon,
    /// The attack is made from beyond 5 ft.
    Far,
    HadAdvantage,
    HadDisadvantage,
    Critical,
    Cantrip,
    /// At 0 HP: what is left of the damage is enough to kill it.
    Overkill,
    Magical,
    /// The damage in hand has this type in it.
    Deals(DamageType),
    /// The GM put this word in the command. It stands for a fact that only a map could show.
    Said(Slug),
    /// The GM has said `charge`: it has come so many feet straight at its target.
    Charged(u16),

    /// The predicate, asked of the other creature.
    Other(Box<Predicate>),
    Not(Box<Predicate>),
    Any(Vec<Predicate>),
    /// The predicate under the 2024 rules. Under the others it is true.
    In2024(Box<Predicate>),
    /// The predicate under the 2014 rules. Under the others it is true.
    In2014(Box<Predicate>),
}

impl Predicate {
    /// One of these holds. A single one stands for itself.
    pub fn any(options: Vec<Self>) -> Self {
        match <[Self; 1]>::try_from(options) {
            Ok([only]) => only,
            Err(options) => Self::Any(options),
        }
    }

    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    pub fn of_other(self) -> Self {
        Self::Other(Box::new(self))
    }

    /// The word by which the GM makes it true.
    pub fn word(&self) -> Option<Slug> {
        match self {
            Self::Said(word) | Self::Tag(word) => Some(word.clone()),
            Self::Charged(_) => Some(Slug::new(CHARGE)),
            _ => None,
        }
    }

    /// The predicate that this one is wrapped around, or itself.
    pub fn innermost(&self) -> &Self {
        match self {
            Self::Other(inner) | Self::Not(inner) | Self::In2024(inner) | Self::In2014(inner) => {
                inner.innermost()
            }
            plain => plain,
        }
    }

    /// The margin of a failed save that it asks about, if it does.
    pub fn margin(&self) -> Option<u8> {
        match self.innermost() {
            Self::FailedBy(margin) => Some(*margin),
            Self::Any(options) => options.iter().find_map(Self::margin),
            _ => None,
        }
    }

    pub fn is_about_damage(&self) -> bool {
        matches!(
            self.innermost(),
            Self::Deals(_) | Self::DealsAtLeast(..) | Self::DamageAtMost(_)
        )
    }

    /// Whether it asks about an attack or damage, and not about a creature.
    pub fn is_about_the_blow(&self) -> bool {
        match self.innermost() {
            Self::Any(options) => options.iter().any(Self::is_about_the_blow),
            Self::SeesOther
            | Self::Another
            | Self::Opposed
            | Self::Marks(_)
            | Self::From(_)
            | Self::Holds(..) => false,
            innermost => !innermost.is_about_itself(),
        }
    }

    /// Whether it can be told from the creature alone, with no blow in hand.
    pub fn is_about_itself(&self) -> bool {
        match self {
            Self::Is(_)
            | Self::Incapacitated
            | Self::Immobile
            | Self::CannotHeal
            | Self::KeepsForm
            | Self::Bloodied
            | Self::Wounded
            | Self::AtZero
            | Self::Dead
            | Self::MakesDeathSaves
            | Self::RecentlyTook(_)
            | Self::InFight
            | Self::FirstRound
            | Self::OwnTurn
            | Self::PoolBelow(..)
            | Self::PoolAtLeast(..)
            | Self::CrAtMost(_)
            | Self::HpAtMost(_)
            | Self::NoTempHp
            | Self::Concentrating
            | Self::TrueSighted
            | Self::ScoreAtMost(..)
            | Self::Type(_)
            | Self::Tag(_)
            | Self::UpTo(_)
            | Self::ImmuneTo(_) => true,
            Self::Any(options) => options.iter().all(Self::is_about_itself),
            Self::SeesOther
            | Self::Marks(_)
            | Self::From(_)
            | Self::Holds(..)
            | Self::FailedBy(_)
            | Self::Another
            | Self::Opposed
            | Self::Attack
            | Self::Weapon
            | Self::StrikesFirst
            | Self::Against(_)
            | Self::Spell
            | Self::DamageAtMost(_)
            | Self::DealsAtLeast(..)
            | Self::NewlyBloodied
            | Self::NewlyAtZero
            | Self::Finesse
            | Self::Using(_)
            | Self::With(_)
            | Self::HadDisadvantage
            | Self::Melee
            | Self::MeleeWeapon
            | Self::Far
            | Self::HadAdvantage
            | Self::Critical
            | Self::Cantrip
            | Self::Overkill
            | Self::Magical
            | Self::Deals(_)
            | Self::Said(_)
            | Self::Charged(_)
            | Self::Other(_) => false,
            Self::Not(inner) | Self::In2024(inner) | Self::In2014(inner) => inner.is_about_itself(),
        }
    }
}
