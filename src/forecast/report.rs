//! What a forecast has found.

use std::fmt;

use super::Tally;
use crate::words::{Text, vocabulary};

vocabulary! {
    /// Whom the foes attack: anyone, or the one nearest to falling. The party always focuses.
    Targeting, "tactic" { Spread = "spread", Focus = "focus" }
}

/// One of the ways in which the fight is played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Scenario {
    pub targeting: Targeting,
    /// Resolve is switched off, for comparison.
    pub is_without_resolve: bool,
}

/// The findings so far.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Report {
    /// The encounter that the party meets. `None` for the fight as it stands.
    pub encounter: Option<Text>,
    /// How many fights were asked for, in each scenario.
    pub wanted: u64,
    pub seed: u64,
    /// See [`Tactics::MARK`](super::Tactics::MARK).
    pub mark: &'static str,
    /// The living player characters, in the order of each tally's own.
    pub characters: Vec<Text>,
    pub tallies: Vec<(Scenario, Tally)>,
    pub(super) unplayed: Vec<Unplayed>,
}

/// Something that is in no figure.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Unplayed {
    pub owner: Text,
    pub name: Text,
    /// What its owner's sheet lacks for it, if anything.
    pub needs: Option<&'static str>,
    /// Only the part of it that is left to the GM is meant.
    pub is_a_part: bool,
}

impl fmt::Display for Unplayed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.needs {
            _ if self.is_a_part => write!(f, "part of {}", self.name),
            Some(field) => write!(f, "{} (needs {field})", self.name),
            None => f.write_str(&self.name),
        }
    }
}

impl Report {
    /// How many fights have been played, in each scenario.
    pub fn played(&self) -> u64 {
        self.tallies.first().map_or(0, |(_, tally)| tally.fights)
    }

    /// What no fight has used, and the GM's part of whatever else has one.
    pub fn unplayed(&self) -> Vec<&Unplayed> {
        let mut all: Vec<&Unplayed> = self.unplayed.iter().collect();
        // A part comes straight after its whole, if that is listed.
        all.dedup_by(|part, whole| part.owner == whole.owner && part.name == whole.name);
        all
    }

    pub fn is_complete(&self) -> bool {
        self.played() >= self.wanted
    }

    /// Those of the campaign's own rules, or else those without Resolve.
    pub fn by_targeting(&self, is_without_resolve: bool) -> Vec<(Targeting, &Tally)> {
        let tallies = self.tallies.iter();
        tallies
            .filter(|(scenario, _)| scenario.is_without_resolve == is_without_resolve)
            .map(|(scenario, tally)| (scenario.targeting, tally))
            .collect()
    }
}
