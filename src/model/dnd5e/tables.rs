//! The shapes of the tables in `assets/dnd5e`.

use serde::{Deserialize, Serialize};

use super::{Edition, Effects, Group, Lasts, Step};
use crate::model::is_default;
use crate::words::{Slug, Text};

/// One result of the Resolve table. Its place within its group is its face on the group's own die.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ResolveRow {
    /// The first and last faces of the d100 that give it.
    pub d100: (u16, u16),
    pub group: Group,
    pub name: Text,
    pub line: Text,
    pub effects: Effects,
}

impl ResolveRow {
    pub fn id(&self) -> Slug {
        Slug::new(&self.name)
    }

    /// Whether it stays on the creature as a condition.
    pub fn is_held(&self) -> bool {
        self.group != Group::Instantaneous && self.picks().is_none()
    }

    /// How many other results of its group take its place.
    pub fn picks(&self) -> Option<u8> {
        self.effects.steps.iter().find_map(|step| match step {
            Step::Picks(count) => Some(*count),
            _ => None,
        })
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionTable {
    pub conditions: Vec<ConditionRule>,
    /// What each level from the first adds to those before it. The level after the last kills.
    pub exhaustion: Vec<Effects>,
    pub exhaustion_in_2014: Vec<Effects>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionRule {
    pub name: Text,
    pub effects: Effects,
    /// Replaces `effects` under the 2014 rules.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_2014: Option<Effects>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub helpful: bool,
    /// Its usual duration, for when none is given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Option<Lasts>,
    /// Replaces `lasts` under the 2014 rules.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts_in_2014: Option<Lasts>,
}

impl ConditionRule {
    pub fn lasts_in(&self, edition: Edition) -> Option<Lasts> {
        match edition {
            Edition::Of2024 => self.lasts,
            Edition::Of2014 => self.lasts_in_2014.or(self.lasts),
        }
    }

    pub fn effects_in(&self, edition: Edition) -> &Effects {
        self.in_2014
            .as_ref()
            .filter(|_| edition == Edition::Of2014)
            .unwrap_or(&self.effects)
    }
}
