//! What the table is told, as plain data.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::model::{Card, is_default};
use crate::words::{Text, capitalised};

/// All that the players may know. It holds no id, tag or initiative, since a gap in those would
/// tell of someone hidden.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Board {
    pub system: &'static str,
    /// 0 outside a fight.
    pub round: u32,
    pub turn: Option<Text>,
    pub next: Option<Text>,
    /// In turn order.
    pub creatures: Vec<Piece>,
    pub owed: Vec<Owed>,
    /// The first of `cards`.
    pub card: Option<Carded>,
    /// Those that still hold, the latest first.
    pub cards: Vec<Carded>,
    pub meanings: Meanings,
}

/// What each condition in sight does, by its name, as far as the players may know.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Meanings(BTreeMap<String, String>);

impl Meanings {
    /// The first to explain a name has its way, so a crowd costs no more words than one creature.
    pub(super) fn explain(&mut self, name: &str, phrases: impl FnOnce() -> Vec<String>) {
        if self.0.contains_key(name) {
            return;
        }
        // What names a command is for the GM.
        let mut phrases = phrases();
        phrases.retain(|phrase| !phrase.contains('`'));
        if !phrases.is_empty() {
            self.0.insert(name.into(), capitalised(&phrases.join("; ")));
        }
    }

    pub fn of(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }
}

/// A creature as the players see it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Piece {
    pub name: Text,
    pub side: &'static str,
    pub acting: bool,
    pub next: bool,
    #[serde(flatten)]
    pub health: Health,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize)]
pub struct Health {
    /// `unhurt`, `hurt`, `bloodied` or `down`; for the party also `dying`, `stable` or `dead`.
    pub state: &'static str,
    pub conditions: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stance: Option<&'static str>,
    /// The party's only.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub meters: Vec<Meter>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub death_saves: Option<DeathSaves>,
}

impl Health {
    /// All that the meters do not say: how near death it is, then its conditions.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let grave = match (self.state, self.death_saves) {
            (_, Some(DeathSaves { passed, failed })) => {
                Some(format!("Dying ({passed} passed, {failed} failed)"))
            }
            (state @ ("stable" | "dead"), _) => Some(capitalised(state)),
            _ => None,
        };
        grave.into_iter().chain(self.conditions.iter().cloned())
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct DeathSaves {
    pub passed: u8,
    pub failed: u8,
}

/// HP, fatigue or strife.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Meter {
    pub name: &'static str,
    pub value: u32,
    pub max: Option<u32>,
    pub temporary: u32,
}

impl Meter {
    /// `20/40 +5`.
    pub fn figures(&self) -> String {
        let temporary = if self.temporary > 0 {
            format!(" +{}", self.temporary)
        } else {
            String::new()
        };
        format!(
            "{}/{}{temporary}",
            self.value,
            self.max.map_or("∞".into(), |max| max.to_string())
        )
    }
}

/// A roll or a choice that the table waits for. It has no DC, TN or modifier: those can depend on a foe.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Owed {
    pub who: Text,
    pub roll: String,
    #[serde(rename = "choice", skip_serializing_if = "is_default")]
    pub is_choice: bool,
}

impl Owed {
    /// What follows the name: ` to roll: DEX save`.
    pub fn in_words(&self) -> String {
        let verb = if self.is_choice { "choose" } else { "roll" };
        format!(" to {verb}: {}", self.roll)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Carded {
    pub round: u32,
    pub who: Text,
    #[serde(flatten)]
    pub card: Card,
}
