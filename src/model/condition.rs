use serde::{Deserialize, Serialize};

use super::{CreatureId, Game, is_default};
use crate::words::{Slug, Text};

/// A condition from one source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Condition<G: Game> {
    pub id: Slug,
    /// A custom condition's name as it was typed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timer: Option<Timer>,
    /// What this instance does, beyond what the game's tables say of its id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<G::Effect>,
}

impl<G: Game> Condition<G> {
    pub fn new(id: impl AsRef<str>) -> Self {
        Self {
            id: Slug::new(id),
            label: None,
            timer: None,
            effects: Vec::new(),
        }
    }
}

/// How long a condition is to last, as it is asked for. It becomes a [`Timer`] when it is applied.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Duration {
    Rounds(u16),
    UntilStart(CreatureId),
    UntilEnd(CreatureId),
}

/// When a condition runs out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Timer {
    /// When this many more rounds have ended. For conditions applied outside a fight.
    Rounds(u16),
    /// As `of` starts its `turns`th turn from now.
    TurnStart { of: CreatureId, turns: u16 },
    /// As `of` ends a turn that it has `begun` since the condition was applied.
    TurnEnd { of: CreatureId, begun: bool },
}

impl Timer {
    /// The creature whose turns it counts.
    pub fn anchor(self) -> Option<CreatureId> {
        match self {
            Self::Rounds(_) => None,
            Self::TurnStart { of, .. } | Self::TurnEnd { of, .. } => Some(of),
        }
    }

    /// Rounds left, the present one included.
    pub fn rounds(self) -> u16 {
        match self {
            Self::Rounds(rounds) | Self::TurnStart { turns: rounds, .. } => rounds,
            Self::TurnEnd { .. } => 1,
        }
    }
}
