use serde::{Deserialize, Serialize};

use super::{Arrival, Game};
use crate::words::Text;

/// Foes that wait for a fight. It holds their whole sheets, so it plays without the library that
/// they came from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Encounter<G: Game> {
    pub name: Text,
    pub groups: Vec<Arrival<G>>,
}

impl<G: Game> Encounter<G> {
    pub fn headcount(&self) -> usize {
        self.groups
            .iter()
            .map(|group| usize::from(group.count))
            .sum()
    }
}
