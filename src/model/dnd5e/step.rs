//! What happens once: the steps of an action, of a trigger, or of gaining a condition.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::{Ability, DamageType, Effects, Predicate, Size};
use crate::dice::Dice;
use crate::model::{CreatureId, Duration, is_default};
use crate::words::{Slug, Text, Word};

/// One thing that is done to each target. `rules::dnd5e::steps` runs them.
///
/// All the damage in one list is one hit, with that of the first save there that does any.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Step {
    Attack(Attack),
    Save(Save),
    Damage(Damage),
    Heal(Dice),
    Temp(Dice),
    Give(Give),
    /// Another feature of the same creature, so many times. Attacks go round the targets in turn.
    Use(Text, u8),
    /// The first steps if all the predicates hold, and otherwise the second.
    If(Vec<Predicate>, Vec<Step>, Vec<Step>),
    /// These steps are done to whoever has the feature.
    OnItself(Vec<Step>),
    /// In a trigger: these steps are done to the other creature, such as its attacker.
    OnOther(Vec<Step>),
    /// A line for the log, which follows the target's name.
    Say(Text),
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

/// Damage of one type, yet to be rolled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Damage(pub Dice, pub Option<DamageType>);

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)?;
        self.1.map_or(Ok(()), |kind| write!(f, " {}", kind.word()))
    }
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Attack {
    pub bonus: Dice,
    /// In feet. An attack with a range and no reach is made from afar.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: Option<u16>,
    /// Normal and long, in feet. They are equal if only one is given.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<(u16, u16)>,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub hit: Vec<Step>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub ability: Ability,
    pub dc: Dc,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fail: Vec<Step>,
    /// A pass takes half the damage of a failure, rather than none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pass: Vec<Step>,
}

impl Save {
    pub fn new(ability: Ability, dc: u8) -> Self {
        Self {
            ability,
            dc: Dc::Fixed(dc),
            fail: Vec::new(),
            half: false,
            pass: Vec::new(),
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dc {
    Fixed(u8),
    /// The spell save DC of whoever has the feature.
    Spell,
    /// In a trigger: the damage that set it off, plus this.
    DamagePlus(u8),
}

/// A condition, and the terms on which it is given.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Give {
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
}

impl Give {
    pub fn new(condition: impl AsRef<str>) -> Self {
        Self {
            condition: Slug::new(condition),
            effects: Effects::default(),
            lasts: None,
            repeats: false,
            up_to: None,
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
    pub fn branches(&self) -> [&[Step]; 2] {
        match self {
            Self::Attack(attack) => [&attack.hit, &[]],
            Self::Save(save) => [&save.fail, &save.pass],
            Self::If(_, then, otherwise) => [then, otherwise],
            Self::OnItself(steps) | Self::OnOther(steps) => [steps, &[]],
            _ => [&[], &[]],
        }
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

    pub fn is_help(&self) -> bool {
        matches!(self, Self::Heal(_) | Self::Temp(_))
    }

    /// Whether it may add to the hit of the list that it stands in.
    pub fn does_damage(&self) -> bool {
        match self {
            Self::Damage(_) => true,
            Self::Save(_) | Self::If(..) => {
                self.branches().into_iter().flatten().any(Self::does_damage)
            }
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
