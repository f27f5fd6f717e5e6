use std::collections::VecDeque;

use crate::model::{LogEntry, Tone};
use crate::store::LogWalk;

/// Lines that stay in memory when nobody has asked for more.
const KEPT: usize = 400;

/// The log, read from its end and only as far as it is wanted, so that a long campaign costs no
/// more than a new one.
pub struct Journal {
    entries: VecDeque<LogEntry>,
    /// What is still to read. `None` once the disk has failed.
    unread: Option<LogWalk>,
}

impl Journal {
    pub fn new(log: LogWalk) -> Self {
        Self {
            entries: VecDeque::new(),
            unread: Some(log),
        }
    }

    /// Takes in a new step's lines. `log` is the whole log, that step included.
    pub(super) fn add(&mut self, entries: &[LogEntry], log: LogWalk) {
        self.entries.extend(entries.iter().cloned());
        if self.entries.len() > KEPT {
            *self = Self::new(log);
        }
    }

    /// Reads back until it holds `count` lines, or all that there are. A line of its own stands
    /// where steps are lost.
    pub fn reach(&mut self, count: usize) {
        while self.entries.len() < count
            && let Some(mut log) = self.unread.take_if(|log| !log.is_finished())
        {
            let gaps = log.gaps;
            let step = match log.step() {
                Ok(step) => step,
                Err(why) => return self.note(format!("The log stops here: {why}")),
            };
            if log.gaps > gaps {
                self.note(
                    "Some steps are missing here, since the history lacks them or is damaged"
                        .into(),
                );
            }
            for entry in step.into_iter().flat_map(|step| step.entries).rev() {
                self.entries.push_front(entry);
            }
            self.unread = Some(log);
        }
    }

    fn note(&mut self, text: String) {
        self.entries.push_front(LogEntry {
            text: text.into(),
            tone: Tone::Bad,
            ..LogEntry::default()
        });
    }

    /// The line so many before the last, which is read if need be. `None` before the start of the
    /// log.
    pub fn back(&mut self, lines: usize) -> Option<&LogEntry> {
        self.reach(lines.saturating_add(1));
        self.entries
            .get(self.entries.len().checked_sub(lines)?.checked_sub(1)?)
    }

    /// The lines that have been read, oldest first.
    pub fn entries(&self) -> &VecDeque<LogEntry> {
        &self.entries
    }
}
