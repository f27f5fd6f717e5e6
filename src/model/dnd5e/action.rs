use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Ability, Attack, DamageType, Event, Group, Step, Weaponry};
use crate::dice::{Dice, Mode};
use crate::model::{CreatureId, Serial, Tie, TriggerId, is_default};
use crate::words::{Slug, Text, Word};

/// One piece of the 5e rules that can wait in the queue.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    /// Pays for a feature of `by`'s, and queues its steps.
    Use {
        by: CreatureId,
        feature: Text,
        targets: Vec<CreatureId>,
        call: Box<Call>,
    },
    Attack {
        by: CreatureId,
        target: CreatureId,
        attack: Attack,
        call: Box<Call>,
    },
    /// Rolls the damage in the steps once, then applies them to each target.
    Steps {
        targets: Vec<CreatureId>,
        steps: Vec<Step>,
        blow: Box<Blow>,
    },
    /// Steps whose damage has been rolled, for one target.
    Apply {
        who: CreatureId,
        steps: Vec<Step>,
        blow: Box<Blow>,
    },
    Hit {
        who: CreatureId,
        harm: Vec<Harm>,
        blow: Box<Blow>,
    },
    /// What happens to a creature that a hit has just taken to 0 HP.
    Fall {
        who: CreatureId,
        taken: u32,
        left_over: u32,
        blow: Box<Blow>,
    },
    Concentrate {
        who: CreatureId,
        spell: Text,
    },
    KeepConcentration {
        who: CreatureId,
        casting: Serial,
        taken: u32,
    },
    /// All that a casting does to this target has been decided.
    Landed {
        who: CreatureId,
        tie: Tie,
    },
    /// The save at the end of a turn, against one instance of a condition.
    ShakeOff {
        who: CreatureId,
        condition: Serial,
        ability: Ability,
        dc: u8,
    },
    Recharge {
        who: CreatureId,
        pool: Slug,
    },
    ResolveSave {
        who: CreatureId,
        taken: u32,
    },
    ResolveRoll {
        who: CreatureId,
        group: Option<Group>,
    },
    Calm(CreatureId),
    DeathSave(CreatureId),
    Check {
        who: CreatureId,
        ability: Ability,
        dc: Option<u8>,
    },
    /// `by` is who gives it, if a feature does.
    Heal {
        targets: Vec<CreatureId>,
        amount: Dice,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<CreatureId>,
    },
    Temp {
        targets: Vec<CreatureId>,
        amount: Dice,
        #[serde(default, skip_serializing_if = "is_default")]
        by: Option<CreatureId>,
    },
    Stabilize(CreatureId),
    Revive(CreatureId),
    Session,
}

impl Action {
    pub fn blow(&self) -> Option<&Blow> {
        match self {
            Self::Use { call, .. } | Self::Attack { call, .. } => Some(&call.blow),
            Self::Steps { blow, .. }
            | Self::Apply { blow, .. }
            | Self::Hit { blow, .. }
            | Self::Fall { blow, .. } => Some(blow),
            _ => None,
        }
    }
}

/// Damage of one type, rolled, before any defence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Harm(pub u32, pub Option<DamageType>);

impl fmt::Display for Harm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)?;
        self.1.map_or(Ok(()), |kind| write!(f, " {}", kind.word()))
    }
}

impl Harm {
    pub fn halved(self) -> Self {
        Self(self.0 / 2, self.1)
    }
}

/// Where some steps come from, and how they land.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Blow {
    /// Who rolls its dice and adds their own. Without one they are the GM's.
    #[serde(skip_serializing_if = "is_default")]
    pub by: Option<CreatureId>,
    /// Whose turn it was dealt in, though a save that is put off may land it later.
    #[serde(skip_serializing_if = "is_default")]
    pub during: Option<CreatureId>,
    /// The feature or the condition whose steps these are.
    #[serde(skip_serializing_if = "is_default")]
    pub name: Text,
    /// The attack that has hit, if they follow one.
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<AttackMade>,
    /// What set them off, if they are a trigger's.
    #[serde(skip_serializing_if = "is_default")]
    pub cause: Option<Cause>,
    /// The triggers and features that led here, oldest first. One that comes up twice is a loop.
    #[serde(skip_serializing_if = "is_default")]
    pub chain: Vec<TriggerId>,
    /// They are part of a reaction, which a creature with no actions may still have.
    #[serde(skip_serializing_if = "is_default")]
    pub reaction: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub critical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub knockout: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub weaponry: Vec<Weaponry>,
    /// The facts that the GM has stated: `pack`.
    #[serde(skip_serializing_if = "is_default")]
    pub said: Vec<Slug>,
    /// What its feature leaves to the GM.
    #[serde(skip_serializing_if = "is_default")]
    pub manual: Text,
    /// The casting that keeps up its conditions. If that ends first, they are not given.
    #[serde(skip_serializing_if = "is_default")]
    pub tie: Option<Tie>,
}

impl Blow {
    /// Whoever has the feature or the condition.
    pub fn owner(&self) -> Option<CreatureId> {
        self.cause.map(|cause| cause.owner).or(self.by)
    }
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct AttackMade {
    pub melee: bool,
    pub far: bool,
    pub had_advantage: bool,
}

/// What set off some steps that nobody aimed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cause {
    /// `None` for the gaining of a condition.
    pub event: Option<Event>,
    pub owner: CreatureId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub other: Option<CreatureId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: u32,
}

/// What the GM says about one attack.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Call {
    /// Advantage or Disadvantage is one more source; plain overrules them all.
    pub mode: Option<Mode>,
    /// From beyond 5 ft. Unless the GM says, that is so for a ranged attack.
    pub far: Option<bool>,
    /// It is one of several, and is not made if the target has fallen since.
    pub while_up: bool,
    pub blow: Blow,
}
