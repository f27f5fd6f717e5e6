//! What a forecast has found.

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
    /// What no fight has used, each after its owner.
    pub unplayed: Vec<(Text, Text)>,
}

impl Report {
    /// How many fights have been played, in each scenario.
    pub fn played(&self) -> u64 {
        self.tallies.first().map_or(0, |(_, tally)| tally.fights)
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
