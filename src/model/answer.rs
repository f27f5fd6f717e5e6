use serde::{Deserialize, Serialize};

use super::{CreatureId, Game, Origin, is_default};
use crate::words::{Slug, Text};

/// One reply to a question. A typed line may hold several: `cha 14`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Answer<G: Game> {
    /// Roll for me, or take what is offered.
    Default,
    Skip,
    /// It was put off until its moment had passed. It counts as skipped.
    Lapsed,
    /// A total from the table, with the flat bonus that it was taken to include.
    Total {
        total: i64,
        bonus: i64,
    },
    /// The face of one die.
    Face(u16),
    Number(u16),
    Yes,
    No,
    Names(Vec<Slug>),
    Game(G::Answer),
}

/// Answers given and dice thrown, in order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", default, deny_unknown_fields)]
pub struct Tape<G: Game> {
    #[serde(skip_serializing_if = "is_default")]
    pub answers: Vec<Given<G>>,
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Vec<RolledDie<G>>,
}

impl<G: Game> Tape<G> {
    pub fn extend(&mut self, later: Self) {
        self.answers.extend(later.answers);
        self.dice.extend(later.dice);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Given<G: Game> {
    pub origin: Origin,
    pub who: CreatureId,
    pub kind: G::Kind,
    pub answer: Answer<G>,
    /// What the answer took for granted, such as the dice behind a total. If that changes, it is asked again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub basis: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct RolledDie<G: Game> {
    pub origin: Origin,
    pub who: CreatureId,
    pub kind: G::Kind,
    pub sides: u16,
    pub face: u16,
}
