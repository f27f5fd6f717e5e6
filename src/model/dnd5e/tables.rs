//! The shapes of the tables in `assets/dnd5e`.

use serde::{Deserialize, Serialize};

use super::{Edition, Effect, Group, Lasts};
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
    pub effects: Vec<Effect>,
}

impl ResolveRow {
    pub fn id(&self) -> Slug {
        Slug::new(&self.name)
    }

    /// Whether it stays on the creature as a condition.
    pub fn is_held(&self) -> bool {
        self.group != Group::Instantaneous
            && !self
                .effects
                .iter()
                .any(|effect| matches!(effect, Effect::Picks(_)))
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionTable {
    pub conditions: Vec<ConditionRule>,
    /// What each level from the first adds to those before it. The level after the last kills.
    pub exhaustion: Vec<Vec<Effect>>,
    pub exhaustion_in_2014: Vec<Vec<Effect>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ConditionRule {
    pub name: Text,
    pub effects: Vec<Effect>,
    /// Replaces `effects` under the 2014 rules.
    #[serde(default, skip_serializing_if = "is_default")]
    pub in_2014: Option<Vec<Effect>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub helpful: bool,
    /// Its usual duration, for when none is given.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lasts: Option<Lasts>,
}

impl ConditionRule {
    pub fn effects_in(&self, edition: Edition) -> &[Effect] {
        self.in_2014
            .as_ref()
            .filter(|_| edition == Edition::Of2014)
            .unwrap_or(&self.effects)
    }
}
