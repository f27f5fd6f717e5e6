use serde::{Deserialize, Serialize};

use super::{CreatureId, Game, is_default};
use crate::words::{Slug, Text};

/// A condition from one source.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Condition<G: Game> {
    pub id: Slug,
    /// Tells it from the same condition from another source, in a game whose rules need to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub serial: Serial,
    /// A custom condition's name as it was typed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timer: Option<Timer>,
    /// The creature that it is from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub source: Option<CreatureId>,
    /// The casting that keeps it up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tie: Option<Tie>,
    /// What this instance does, beyond what the game's tables say of its id.
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: G::Effects,
}

impl<G: Game> Condition<G> {
    pub fn new(id: impl AsRef<str>) -> Self {
        Self {
            id: Slug::new(id),
            serial: Serial::default(),
            label: None,
            timer: None,
            source: None,
            tie: None,
            effects: Default::default(),
        }
    }

    /// Whether it lasts only while that caster concentrates.
    pub fn is_tied_to(&self, caster: CreatureId) -> bool {
        self.tie.is_some_and(|tie| tie.caster == caster)
    }

    /// Whether nothing but the serial tells the two apart.
    pub fn repeats(&self, other: &Self) -> bool {
        self.id == other.id
            && self.label == other.label
            && self.timer == other.timer
            && self.source == other.source
            && self.tie == other.tie
            && self.effects == other.effects
    }
}

/// The identity of one condition or one casting, never used twice in a campaign.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Serial(pub u32);

/// Names the casting that something depends on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tie {
    pub caster: CreatureId,
    /// `None` in a command that has yet to run, where it means the caster's casting at that time.
    pub casting: Option<Serial>,
}

impl Tie {
    pub fn to(caster: CreatureId) -> Self {
        Self {
            caster,
            casting: None,
        }
    }
}

/// One creature's trigger or feature, by name.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct TriggerId(pub CreatureId, pub Text);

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
