//! What happens once: the steps of an action, of a trigger, or of gaining a condition.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{
    Ability, Amount, Clause, DamageType, Effects, Modifier, Predicate, Sequence, Size, Skill,
    Summons, Transform,
};
use crate::model::{CreatureId, Duration, SharedList, is_default};
use crate::words::{Slug, Text};

/// One thing that is done to each target. `rules::dnd5e::steps` runs them.
///
/// All the damage in one list is one hit, with that of the first save there that does any.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Step {
    Attack(Attack),
    /// So many attacks, which go round the targets.
    Rays(Amount, Attack),
    /// So many darts, which go round the targets. A target's darts are one hit.
    Darts(Amount, Damage),
    WeaponAttack(WeaponAttack),
    Save(Save),
    Damage(Damage),
    Heal(Amount),
    /// Heals by so many Hit Dice, which its feature has just spent.
    HitDice(Amount),
    /// Takes so much from a pool.
    Spends(Text, Amount),
    /// Puts up to so much back in a pool.
    Regains(Text, Amount),
    /// Puts enough back in a pool for it to hold so much.
    RefillsTo(Text, Amount),
    Temp(Amount),
    Give(Give),
    /// Another feature of the same creature, so many times. Attacks go round the targets in turn.
    Use(Text, u8),
    /// Other features of the same creature, with options: the ways of taking a Multiattack.
    Routine(Vec<Sequence>),
    /// The first steps if all the predicates hold, and otherwise the second.
    If(Vec<Predicate>, Vec<Step>, Vec<Step>),
    /// These steps are done to whoever has the feature.
    OnItself(Vec<Step>),
    /// In a trigger: these steps are done to the other creature, such as its attacker.
    OnOther(Vec<Step>),
    /// In a condition's trigger: these steps are done to its source.
    OnSource(Vec<Step>),
    /// These steps are done to every other creature for which the predicates hold.
    OnEach(Vec<Predicate>, Vec<Step>),
    /// Offers another feature of the same creature against it. Done to that creature itself, it
    /// leaves the targets to the GM.
    Offers(Text),
    /// It becomes two, each a size smaller and with half its HP.
    Splits,
    /// It grows so many heads for each that has died since this was last done. If it grows any, it
    /// regains the first number of HP, and the second for each.
    GrowsHeads(u8, u16, u16),
    /// These steps are done only to the first target.
    OnFirst(Vec<Step>),
    /// These steps follow the hit of the same list if that deals damage, and know how much.
    FromDamage(Vec<Step>),
    /// Likewise, but only the damage of this type counts.
    FromDamageOf(DamageType, Vec<Step>),
    /// These steps are done if the hit of the same list takes its target to 0 HP. With a type, the
    /// hit must have needed its damage of that type to do so.
    Felling(Option<DamageType>, Vec<Step>),
    /// Lowers its HP maximum until a Long Rest.
    Drains(Amount),
    /// Lowers its HP, which is no damage.
    LosesHp(Amount),
    /// It is immune to its source's feature of this name until a Long Rest.
    GrowsImmune(Text),
    /// It makes a check with no DC.
    Checks(Skill),
    /// Rolls HP, and spends them on the targets that are awake, the weakest first.
    HpPool(Amount, Vec<Step>),
    /// Rolls a die with so many sides, and does the last row that its face reaches.
    RollOn(u16, Vec<(u16, Vec<Step>)>),
    /// The last row that the amount reaches.
    By(Amount, Vec<(u16, Vec<Step>)>),
    /// The branch whose word the GM gives.
    Choose(Vec<(Slug, Vec<Step>)>),
    /// The branch whose word the GM gives this time, or else the first. It is never asked.
    Either(Vec<(Slug, Vec<Step>)>),
    /// In a condition's trigger: ends that condition.
    EndsItself,
    /// In a condition's trigger: that condition has these effects for the rest of its time.
    Becomes(Effects),
    /// In a condition's trigger: counts one more of something, and does the steps at this many.
    Counts(Slug, u8, Vec<Step>),
    /// Ends a condition, and whatever brings it. Of Exhaustion it ends one level.
    Cures(Slug),
    Dispels(Contest),
    /// Ends its Resolve results.
    Calms,
    /// Among a condition's effects: its bearer has another form while that lasts.
    Transforms(Transform),
    Summons(Summons),
    BreaksConcentration,
    Stabilizes,
    Revives,
    HealsFully,
    /// A line for the log, which follows the target's name.
    Say(Text),
    /// Likewise, for a line which tells that it has one more action. A forecast takes that.
    ActsAgain(Text),
    /// Gives a condition that stays when its cause is gone.
    Leaves(Slug),
    /// Ends a condition.
    Replaces(Slug),
    HealsHalf,
    /// HP become a tenth of the maximum.
    HpToTenth,
    /// One that is dropping to 0 HP has this many instead.
    StaysAt(u16),
    DropsToZero,
    DropsStable,
    Dies,
    /// So many Resolve results of its choice.
    Picks(u8),
}

/// Against a spell: the level up to which it simply works, and the bonus of its check beyond that.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Contest(pub Amount, pub Amount);

/// An attack with its first weapon, in which other figures stand for that weapon's own.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponAttack {
    pub bonus: Amount,
    /// In the place of the ability modifier in its damage.
    pub modifier: Amount,
    #[serde(default, skip_serializing_if = "is_default")]
    pub extra: Vec<Step>,
}

/// How a character's weapon is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wielding {
    pub ability: Ability,
    /// It is a Finesse or a Ranged weapon.
    #[serde(default, skip_serializing_if = "is_default")]
    pub finesse: bool,
}

/// Damage of one type, yet to be rolled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Damage(pub Amount, pub Option<DamageType>);

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&super::wording::damage(&[self]))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attack {
    pub bonus: Amount,
    /// In feet. An attack with a range and no reach is made from afar.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Option<u16>,
    /// Normal and long, in feet. They are equal if only one is given.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<(u16, u16)>,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub wielding: Option<Wielding>,
    /// A miss does half the damage, and nothing else.
    #[serde(skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub hit: SharedList<Step>,
    /// The attacker has these, for this one attack.
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: SharedList<Modifier>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub ability: Ability,
    /// The saver may use this ability instead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub or: Option<Ability>,
    pub dc: Dc,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fail: Vec<Step>,
    /// A pass takes half the damage of a failure, rather than none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pass: Vec<Step>,
    /// The saver has these, for this one save.
    #[serde(default, skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
}

impl Save {
    pub fn new(ability: Ability, dc: u8) -> Self {
        Self {
            ability,
            or: None,
            dc: Dc::Fixed(dc),
            fail: Vec::new(),
            half: false,
            pass: Vec::new(),
            modifiers: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dc {
    Fixed(u8),
    /// The spell save DC of whoever has the feature.
    Spell,
    /// 8, plus this modifier and the Proficiency Bonus of whoever has the feature.
    Of(Ability),
    /// An `Of` whose score nobody has given. It is asked for when the save is made.
    AwaitsScore(Ability),
    /// The first DC, and how much each earlier use from its feature's pool adds.
    Rising(u8, u8),
    /// In a trigger: the damage that set it off, plus this.
    DamagePlus(u8),
}

/// A condition, and the terms on which it is given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Give {
    /// In a spell it may be empty, for the spell's own name.
    #[serde(default)]
    pub condition: Slug,
    /// What it does this time, beyond its rule: `Brings("restrained")`, `Escape(13)`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Effects,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Option<Lasts>,
    /// The target repeats the save as each of its turns ends, and a pass ends the condition.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: bool,
    /// The largest target that it works on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub up_to: Option<Size>,
    /// The most creatures that can have it from one source at a time.
    #[serde(default, skip_serializing_if = "is_default")]
    pub most: Option<u8>,
    /// To one that has it from the same source, it adds the steps of its triggers to those there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub stacks: bool,
    /// It leaves whoever had it from the same source.
    #[serde(default, skip_serializing_if = "is_default")]
    pub moves: bool,
}

impl Give {
    /// Whether it has this name, which it also has in that spell if it has none.
    pub fn is_named_for(&self, spell: &Slug) -> bool {
        self.condition.is_empty() || self.condition == *spell
    }

    pub fn new(condition: impl AsRef<str>) -> Self {
        Self {
            condition: Slug::new(condition),
            effects: Effects::default(),
            lasts: None,
            repeats: false,
            up_to: None,
            most: None,
            stacks: false,
            moves: false,
        }
    }
}

/// A duration as a stat block gives it, before it is known who is hit. The turns are each
/// creature's next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Lasts {
    Rounds(u16),
    TargetTurnStart,
    TargetTurnEnd,
    OwnTurnStart,
    OwnTurnEnd,
}

impl Lasts {
    pub fn between(self, target: CreatureId, source: CreatureId) -> Duration {
        match self {
            Self::Rounds(rounds) => Duration::Rounds(rounds),
            Self::TargetTurnStart => Duration::UntilStart(target),
            Self::TargetTurnEnd => Duration::UntilEnd(target),
            Self::OwnTurnStart => Duration::UntilStart(source),
            Self::OwnTurnEnd => Duration::UntilEnd(source),
        }
    }
}

impl Step {
    /// The lists of steps within this one.
    pub fn branches(&self) -> Vec<&[Step]> {
        match self {
            Self::Attack(attack) | Self::Rays(_, attack) => vec![&attack.hit],
            Self::WeaponAttack(attack) => vec![&attack.extra],
            Self::Save(save) => vec![&save.fail, &save.pass],
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Routine(sequences) => {
                let clauses = sequences.iter().flatten();
                clauses.filter_map(Clause::steps).collect()
            }
            Self::OnItself(steps)
            | Self::OnOther(steps)
            | Self::OnSource(steps)
            | Self::OnFirst(steps)
            | Self::OnEach(_, steps)
            | Self::FromDamage(steps)
            | Self::FromDamageOf(_, steps)
            | Self::Felling(_, steps)
            | Self::HpPool(_, steps)
            | Self::Counts(_, _, steps) => vec![steps],
            Self::RollOn(_, rows) | Self::By(_, rows) => {
                rows.iter().map(|(_, steps)| &**steps).collect()
            }
            Self::Choose(branches) | Self::Either(branches) => {
                branches.iter().map(|(_, steps)| &**steps).collect()
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn branches_mut(&mut self) -> Vec<&mut Vec<Step>> {
        match self {
            Self::Attack(attack) | Self::Rays(_, attack) => vec![attack.hit.to_mut()],
            Self::WeaponAttack(attack) => vec![&mut attack.extra],
            Self::Save(save) => vec![&mut save.fail, &mut save.pass],
            Self::If(_, then, otherwise) => vec![then, otherwise],
            Self::Routine(sequences) => {
                let clauses = sequences.iter_mut().flatten();
                clauses.filter_map(Clause::steps_mut).collect()
            }
            Self::OnItself(steps)
            | Self::OnOther(steps)
            | Self::OnSource(steps)
            | Self::OnFirst(steps)
            | Self::OnEach(_, steps)
            | Self::FromDamage(steps)
            | Self::FromDamageOf(_, steps)
            | Self::Felling(_, steps)
            | Self::HpPool(_, steps)
            | Self::Counts(_, _, steps) => vec![steps],
            Self::RollOn(_, rows) | Self::By(_, rows) => {
                rows.iter_mut().map(|(_, steps)| steps).collect()
            }
            Self::Choose(branches) | Self::Either(branches) => {
                branches.iter_mut().map(|(_, steps)| steps).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The steps of the last row that a number reaches.
    pub fn row(rows: &[(u16, Vec<Step>)], number: i64) -> &[Step] {
        let reached = rows.iter().rfind(|(from, _)| i64::from(*from) <= number);
        reached.map_or(&[], |(_, steps)| steps)
    }

    /// The steps of a list, with all that could stand in the place of each that only branches.
    pub fn alternatives(steps: &[Step]) -> Vec<&Step> {
        let mut all = Vec::new();
        for step in steps {
            match step {
                Self::If(..) | Self::By(..) | Self::Choose(_) | Self::Either(_) => {
                    all.extend(step.branches().into_iter().flat_map(Self::alternatives));
                }
                _ => all.push(step),
            }
        }
        all
    }

    /// Every step of a list, and every step within those.
    pub fn all_within(steps: &[Step]) -> Vec<&Step> {
        let mut all = Vec::new();
        for step in steps {
            all.push(step);
            all.extend(step.branches().into_iter().flat_map(Self::all_within));
        }
        all
    }

    /// Whether it is of the plain kind that most stat blocks have, and waits for no figure. This
    /// spares their attacks a copy.
    pub fn is_settled(&self) -> bool {
        let are_settled = |steps: &[Step]| steps.iter().all(Self::is_settled);
        let is_number = |amount: &Amount| amount.figures().next().is_none();
        match self {
            Self::Use(..) | Self::Leaves(_) | Self::Say(_) | Self::ActsAgain(_) => true,
            Self::Routine(_) => self.branches().into_iter().all(are_settled),
            Self::Damage(Damage(amount, _)) => is_number(amount),
            Self::Attack(attack) => {
                is_number(&attack.bonus) && attack.modifiers.is_empty() && are_settled(&attack.hit)
            }
            Self::Save(save) => {
                matches!(save.dc, Dc::Fixed(_))
                    && save.modifiers.is_empty()
                    && are_settled(&save.fail)
                    && are_settled(&save.pass)
            }
            Self::If(_, then, otherwise) => are_settled(then) && are_settled(otherwise),
            Self::Give(give) => give.effects == Effects::default(),
            _ => false,
        }
    }

    /// Whether it may add to the hit of the list that it stands in.
    pub fn does_damage(&self) -> bool {
        match self {
            Self::Damage(_) => true,
            Self::Save(save) => save.fail.iter().chain(&save.pass).any(Self::does_damage),
            Self::If(_, then, otherwise) => then.iter().chain(otherwise).any(Self::does_damage),
            _ => false,
        }
    }

    /// The damage of a list when none of its predicates holds, without that of any save.
    pub fn usual_damage(steps: &[Step]) -> Vec<&Damage> {
        let mut parts = Vec::new();
        for step in steps {
            match step {
                Self::Damage(damage) => parts.push(damage),
                Self::If(_, _, otherwise) => parts.extend(Self::usual_damage(otherwise)),
                _ => {}
            }
        }
        parts
    }
}
