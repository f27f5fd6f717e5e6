//! What a duelist's sheet remembers of its duel.

use serde::{Deserialize, Serialize};

use super::{Objective, Severity};
use crate::model::{CreatureId, is_default};
use crate::words::vocabulary;

/// One side of a duel.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Duel {
    pub opponent: CreatureId,
    pub objective: Objective,
    /// Staredowns so far.
    pub rounds: u16,
    /// What it has added to its initiative for this round.
    pub bid: u16,
    /// It has already opened itself to a finishing blow.
    pub faltered: bool,
    /// The worst critical strike that it has suffered.
    pub struck: Option<Severity>,
    /// What its opponent's blows have given it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub fatigue_taken: u16,
    #[serde(default, skip_serializing_if = "is_default")]
    pub was_hit_first: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_unmasked: bool,
    /// For the one round of duelling that a Challenge leads to.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clash: Option<Clash>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Clash {
    /// It comes as the round ends. Until then the two are in no duel.
    Agreed,
    Begun,
}

impl Duel {
    pub fn new(opponent: CreatureId, objective: Objective) -> Self {
        Self {
            opponent,
            objective,
            rounds: 0,
            bid: 0,
            faltered: false,
            struck: None,
            fatigue_taken: 0,
            was_hit_first: false,
            has_unmasked: false,
            clash: None,
        }
    }

    pub fn has_begun(&self) -> bool {
        self.clash != Some(Clash::Agreed)
    }
}

vocabulary! { Verdict, "verdict" { Won = "won", Lost = "lost", Drew = "drew" } }
