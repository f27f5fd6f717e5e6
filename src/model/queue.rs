use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Action, CreatureId, Game, Offer, Origin, Tape, is_default};
use crate::words::Text;

/// The actions that have not finished, because they or one ahead of them asks a question.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", default, deny_unknown_fields)]
pub struct Queue<G: Game> {
    #[serde(skip_serializing_if = "is_default")]
    pub pending: Vec<Pending<G>>,
    #[serde(skip_serializing_if = "is_default")]
    pub waiting: Vec<PutOff<G>>,
    /// The commands that a correction has yet to play again, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub replays: Vec<Replay<G>>,
    /// What those commands were told the first time, to be used again as they replay.
    #[serde(skip_serializing_if = "is_default")]
    pub spare: Tape<G>,
    /// While commands wait to replay: what the players called each creature before the correction,
    /// if they could see it.
    #[serde(skip_serializing_if = "is_default")]
    pub known_as: Option<BTreeMap<CreatureId, Option<Text>>>,
    /// At most one for each owner and name.
    #[serde(skip_serializing_if = "is_default")]
    pub offers: Vec<Offer>,
    /// The highest number ever handed out.
    #[serde(skip_serializing_if = "is_default")]
    pub last_line: LineNumber,
}

impl<G: Game> Queue<G> {
    pub fn has_put_off(&self, who: CreatureId) -> bool {
        self.waiting.iter().any(|put_off| put_off.who == who)
    }

    pub fn number_a_line(&mut self) -> LineNumber {
        self.last_line = self.last_line.next();
        self.last_line
    }
}

/// Tells one command from every other in the campaign. It stays with the command through any
/// replay.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct LineNumber(pub u32);

impl LineNumber {
    pub fn next(self) -> Self {
        Self(self.0.wrapping_add(1))
    }
}

/// A command as it was typed, with the creatures that the screen supplied for a missing WHO.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub text: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub implied: Vec<CreatureId>,
}

impl From<&str> for Line {
    fn from(text: &str) -> Self {
        Self {
            text: text.into(),
            implied: Vec::new(),
        }
    }
}

/// A command, with what it takes to play it again. It is read anew once all before it has finished,
/// so it meets the fight as that left it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Replay<G: Game> {
    pub line: Line,
    pub number: LineNumber,
    /// The creatures that it named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub named: Vec<CreatureId>,
    /// What it first meant, in case it can no longer be read: with one of its targets removed, it
    /// still means the others.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub meant: Vec<Action<G>>,
    /// It is a `resume` that was typed while a question was open, so it need not wait for one.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cuts_in: bool,
}

impl<G: Game> Replay<G> {
    /// A command that has not been read yet.
    pub fn new(line: Line, number: LineNumber) -> Self {
        Self {
            line,
            number,
            named: Vec::new(),
            meant: Vec::new(),
            cuts_in: false,
        }
    }
}

/// An action, with all that it has been told. Running it again leads to the same question.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Pending<G: Game> {
    pub action: Action<G>,
    pub origin: Origin,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tape: Tape<G>,
    /// What it has already put in the log.
    #[serde(default, skip_serializing_if = "is_default")]
    pub logged: Vec<Text>,
}

impl<G: Game> Pending<G> {
    pub fn new(action: Action<G>, origin: Origin) -> Self {
        Self {
            action,
            origin,
            tape: Tape::default(),
            logged: Vec::new(),
        }
    }
}

/// A question that was put off, with the actions that must wait behind it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct PutOff<G: Game> {
    pub who: CreatureId,
    pub actions: Vec<Pending<G>>,
}
