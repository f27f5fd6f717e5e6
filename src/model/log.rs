use serde::{Deserialize, Serialize};

use super::is_default;
use crate::words::Text;

/// One line of the log. Its words are kept, so mending a rule never rewrites the past.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub round: u32,
    pub text: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub tone: Tone,
    #[serde(skip_serializing_if = "is_default")]
    pub card: Option<Card>,
}

/// How a line or a condition is to be stressed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    /// A turn, round or fight begins or ends.
    Heading,
}

/// A Resolve result or a critical strike, to be put before the table.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub who: Text,
    /// `Meltdown`, `Critical strike, severity 5`.
    pub heading: Text,
    pub name: Text,
    pub effect: Text,
    /// A line to read aloud.
    pub line: Text,
}
