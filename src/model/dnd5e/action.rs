use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Ability, Attack, DamageType, Group, Rider, Save, Weaponry};
use crate::dice::{Dice, Mode};
use crate::model::{CreatureId, is_default};
use crate::words::{Slug, Text, Word};

/// One step of the 5e rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    /// A feature of `by`'s stat block.
    Use {
        by: CreatureId,
        feature: Text,
        targets: Vec<CreatureId>,
        call: Call,
    },
    Attack {
        by: CreatureId,
        target: CreatureId,
        name: Text,
        attack: Box<Attack>,
        call: Call,
    },
    /// Rolls damage once, then gives each target its hit.
    Damage {
        targets: Vec<CreatureId>,
        damage: Vec<Damage>,
        blow: Blow,
    },
    /// Rolls the save's damage once, then gives each target its save.
    Effect {
        targets: Vec<CreatureId>,
        save: Save,
        blow: Blow,
    },
    /// The damage of a hit whose save does damage too. Together they are one hit.
    Envenom {
        who: CreatureId,
        damage: Vec<Damage>,
        save: Save,
        blow: Blow,
    },
    /// `harm` depends on the save, and `sure` lands with it whatever the save.
    Save {
        who: CreatureId,
        save: Save,
        harm: Vec<Harm>,
        sure: Vec<Harm>,
        blow: Blow,
    },
    Hit {
        who: CreatureId,
        harm: Vec<Harm>,
        blow: Blow,
    },
    /// The conditions and the save that follow a hit's damage.
    Afflict {
        who: CreatureId,
        riders: Vec<Rider>,
        save: Option<Save>,
        blow: Blow,
    },
    /// What happens to a creature that a hit has just taken to 0 HP. `fortitude` is whether that may save it.
    Fall {
        who: CreatureId,
        taken: u32,
        left_over: u32,
        fortitude: bool,
    },
    Concentrate {
        who: CreatureId,
        spell: Text,
    },
    KeepConcentration {
        who: CreatureId,
        taken: u32,
    },
    /// The save at the end of a turn.
    ShakeOff {
        who: CreatureId,
        condition: Slug,
        ability: Ability,
        dc: u8,
    },
    Recharge {
        who: CreatureId,
        feature: Text,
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
    Heal {
        targets: Vec<CreatureId>,
        amount: Dice,
    },
    Temp {
        targets: Vec<CreatureId>,
        amount: Dice,
    },
    Stabilize(CreatureId),
    Revive(CreatureId),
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

/// Damage of one type, rolled, before any defence.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Harm(pub u32, pub Option<DamageType>);

/// Where damage comes from, and how it lands.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Blow {
    /// Who rolls its dice and adds their own. Without one they are the GM's.
    #[serde(skip_serializing_if = "is_default")]
    pub by: Option<CreatureId>,
    /// Whose turn it was dealt in, though a save that is put off may land it later.
    #[serde(skip_serializing_if = "is_default")]
    pub during: Option<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub critical: bool,
    /// Its dice are rolled twice.
    #[serde(skip_serializing_if = "is_default")]
    pub doubled: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub knockout: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub weaponry: Vec<Weaponry>,
    /// It follows a hit, to which `by` has already added its own dice.
    #[serde(skip_serializing_if = "is_default")]
    pub secondary: bool,
    /// What its feature leaves to the GM.
    #[serde(skip_serializing_if = "is_default")]
    pub left: Text,
    /// Its save has been made, and failed.
    #[serde(skip_serializing_if = "is_default")]
    pub saved: bool,
    /// The creature whose concentration keeps up its conditions.
    #[serde(skip_serializing_if = "is_default")]
    pub tied_to: Option<CreatureId>,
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
