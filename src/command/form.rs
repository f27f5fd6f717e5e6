//! A form that writes a command, for the screen.

use crate::words::{Word, quoted};

pub struct Form {
    pub title: String,
    /// The start of the line that saves it.
    pub command: String,
    pub terms: Vec<FormTerm>,
}

pub struct FormTerm {
    pub label: &'static str,
    pub spelling: Spelling,
    pub help: String,
    pub value: String,
}

/// How a slot's value goes into the line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    /// `label=value`.
    Pair,
    /// The label alone, for yes.
    Flag,
    /// As it was typed.
    Words,
}

impl Spelling {
    /// Nothing for an empty slot. What is neither yes nor no is left for the command to refuse.
    pub fn written(self, label: &str, value: &str) -> Option<String> {
        match (self, bool::parse(value)) {
            _ if value.is_empty() => None,
            (Self::Flag, Ok(is_set)) => is_set.then(|| label.into()),
            (Self::Pair | Self::Flag, _) => Some(format!("{label}={}", quoted(value))),
            (Self::Words, _) => Some(value.replace(',', " ")),
        }
    }
}
