//! The game's small closed vocabularies.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::words::{Slug, Word, capitalised, vocabulary};

vocabulary! {
    Ring, "ring" {
        Air = "air",
        Earth = "earth",
        Fire = "fire",
        Water = "water",
        Void = "void",
    }
}

impl fmt::Display for Ring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&capitalised(self.word()))
    }
}

vocabulary! { Wound, "wound" { Light = "lightly-wounded", Severe = "severely-wounded" } }

impl Wound {
    /// The condition that this wound is, on a ring.
    pub fn on(self, ring: Ring) -> Slug {
        Slug::new(format!("{}-{}", self.word(), ring.word()))
    }

    pub fn of(condition: &Slug) -> Option<(Self, Ring)> {
        let mut all = Self::ALL
            .iter()
            .flat_map(|&wound| Ring::ALL.iter().map(move |&ring| (wound, ring)));
        all.find(|&(wound, ring)| wound.on(ring) == *condition)
    }
}

vocabulary! {
    #[derive(Default)]
    ParryCost, "parry cost" { #[default] Free = "free", Void = "void" }
}

vocabulary! {
    /// What ends a duel.
    Objective, "objective" {
        FirstStrike = "first-strike",
        FirstBlood = "first-blood",
        Incapacitation = "incapacitation",
        Death = "death",
    }
}

/// How bad a critical strike is. Never below 0.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Severity(pub u16);

impl Severity {
    pub fn changed(self, by: i32) -> Self {
        let changed = i32::from(self.0).saturating_add(by);
        Self(changed.clamp(0, u16::MAX.into()) as u16)
    }

    pub fn doubled(self) -> Self {
        Self(self.0.saturating_mul(2))
    }

    /// After a resist, with its bonus successes if it passed.
    pub fn resisted(self, bonus_successes: Option<u16>) -> Self {
        match bonus_successes {
            Some(bonus) => self.changed(-1 - i32::from(bonus)),
            None => self,
        }
    }
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
