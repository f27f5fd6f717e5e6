//! A stat block's actions and traits, as figures that the rules can run.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Ability, Damage, Size};
use crate::dice::Dice;
use crate::model::{CreatureId, Duration, is_default};
use crate::words::{Slug, Text, vocabulary};

/// One named entry of a stat block. No two on one sheet share a name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feature {
    pub name: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub slot: Slot,
    #[serde(skip_serializing_if = "is_default")]
    pub limit: Option<Limit>,
    /// In legendary actions, if more than one.
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Option<u8>,
    /// `None` for one that the GM runs.
    #[serde(skip_serializing_if = "is_default")]
    pub does: Option<Does>,
    /// What `does` leaves to the GM, in a few words: `a curse`, `more damage after a charge`.
    #[serde(skip_serializing_if = "is_default")]
    #[serde(rename = "left")]
    pub manual: Text,
    /// The user's own wording, from an import.
    #[serde(skip_serializing_if = "is_default")]
    pub text: Text,
}

vocabulary! {
    /// The part of a stat block that a feature stands in.
    #[derive(Default)]
    Slot, "kind of action" {
        Trait = "trait", #[default] Action = "action", Bonus = "bonus", Reaction = "reaction",
        Legendary = "legendary", Lair = "lair",
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// It comes back on a d6 of at least this.
    Recharge(u8),
    PerDay(u8),
    /// Any rest brings it back.
    PerRest(u8),
    /// It comes back as the creature's turn starts.
    PerRound,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recharge(6) => write!(f, "recharge 6"),
            Self::Recharge(least) => write!(f, "recharge {least}-6"),
            Self::PerDay(uses) => write!(f, "{uses}/day"),
            Self::PerRest(uses) => write!(f, "{uses}/rest"),
            Self::PerRound => write!(f, "1/round"),
        }
    }
}

impl Limit {
    pub fn uses(self) -> u8 {
        match self {
            Self::Recharge(_) | Self::PerRound => 1,
            Self::PerDay(uses) | Self::PerRest(uses) => uses,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Does {
    Attack(Attack),
    Save(Save),
    /// Other features by name, each so many times: a Multiattack, or a legendary action that makes an attack.
    Routine(Vec<(Text, u8)>),
}

impl Does {
    pub fn has_one_target(&self) -> bool {
        match self {
            Self::Attack(_) => true,
            Self::Save(save) => save.area.split(' ').next() == Some("one"),
            Self::Routine(_) => false,
        }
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
    pub damage: Vec<Damage>,
    /// Added when the roll had Advantage.
    #[serde(skip_serializing_if = "is_default")]
    pub on_advantage: Vec<Damage>,
    /// In place of `damage` while the attacker is Bloodied.
    #[serde(skip_serializing_if = "is_default")]
    pub if_bloodied: Vec<Damage>,
    /// In place of `damage` when it is made from afar.
    #[serde(skip_serializing_if = "is_default")]
    pub if_far: Vec<Damage>,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    /// The conditions that a hit brings with no save.
    #[serde(skip_serializing_if = "is_default")]
    pub riders: Vec<Rider>,
    /// The save that a hit calls for.
    #[serde(skip_serializing_if = "is_default")]
    pub save: Option<Save>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub ability: Ability,
    pub dc: u8,
    /// Whom it reaches, in a few words: `60-ft cone`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub area: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub damage: Vec<Damage>,
    /// A pass takes half the damage rather than none.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub on_fail: Vec<Rider>,
}

impl Save {
    pub fn new(ability: Ability, dc: u8) -> Self {
        Self {
            ability,
            dc,
            area: Text::default(),
            damage: Vec::new(),
            half: false,
            on_fail: Vec::new(),
        }
    }
}

/// A condition that comes with a hit or a failed save.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rider {
    pub condition: Slug,
    /// Others that last as long as it does: Restrained while Grappled, Paralyzed while Poisoned.
    #[serde(default, skip_serializing_if = "is_default")]
    pub brings: Vec<Slug>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Option<Lasts>,
    /// The target repeats the save as each of its turns ends, and a pass ends the condition.
    #[serde(default, skip_serializing_if = "is_default")]
    pub repeats: bool,
    /// The DC to escape a grapple.
    #[serde(default, skip_serializing_if = "is_default")]
    pub escape: Option<u8>,
    /// The largest target that it works on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub up_to: Option<Size>,
}

impl Rider {
    pub fn new(condition: impl AsRef<str>) -> Self {
        let condition = Slug::new(condition);
        Self {
            condition,
            brings: Vec::new(),
            lasts: None,
            repeats: false,
            escape: None,
            up_to: None,
        }
    }
}

/// A duration as a stat block gives it, before it is known who is hit. The turns are each creature's next.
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
