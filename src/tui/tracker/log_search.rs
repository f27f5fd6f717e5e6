//! Finding lines in the log, from its end and no further back than the screen has room for.

use crate::play::Journal;
use crate::view::text::matches;
use crate::view::{Row, status};

/// The lines that are searched for one frame. A longer search goes on in the next, so keys are
/// never held up.
const LINES_A_FRAME: usize = 1_000;

#[derive(Default)]
pub struct LogSearch {
    query: String,
    /// The lines that it has found, latest first, each as how many lines come after it.
    found: Vec<usize>,
    searched: usize,
    is_finished: bool,
    is_under_way: bool,
}

impl LogSearch {
    /// Searches on until it has found `wanted` lines. An empty query finds every line.
    pub fn advance(&mut self, journal: &mut Journal, query: &str, wanted: usize) {
        if self.query != query {
            *self = Self {
                query: query.into(),
                ..Self::default()
            };
        }
        let mut budget = if query.is_empty() {
            usize::MAX
        } else {
            LINES_A_FRAME
        };
        while self.found.len() < wanted && !self.is_finished && budget > 0 {
            match journal.back(self.searched) {
                Some(entry) if query.is_empty() || matches(&status::entry(entry), query) => {
                    self.found.push(self.searched)
                }
                Some(_) => {}
                None => self.is_finished = true,
            }
            self.searched += 1;
            budget -= 1;
        }
        self.is_under_way = self.found.len() < wanted && !self.is_finished;
    }

    /// Until a frame asks for more.
    pub fn rest(&mut self) {
        self.is_under_way = false;
    }

    pub fn is_under_way(&self) -> bool {
        self.is_under_way
    }

    /// It has reached the start of the log.
    pub fn is_finished(&self) -> bool {
        self.is_finished
    }

    pub fn found(&self) -> &[usize] {
        &self.found
    }

    /// What to show where it has found too little to fill the pane.
    pub fn note(&self) -> Option<&'static str> {
        match (
            self.is_under_way,
            self.found.is_empty() && !self.query.is_empty(),
        ) {
            (true, _) => Some("Searching further back…"),
            (false, true) => Some("No line has that."),
            (false, false) => None,
        }
    }
}

/// A line that has been found.
pub fn row(journal: &Journal, lines_after: usize) -> Row {
    journal
        .entries()
        .iter()
        .nth_back(lines_after)
        .map(status::entry)
        .unwrap_or_default()
}
