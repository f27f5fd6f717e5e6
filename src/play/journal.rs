use std::collections::VecDeque;

use crate::model::Entry;
use crate::store::{Error, History, Link};

/// Lines that stay in memory when nobody has asked for more.
const KEPT: usize = 400;

/// The log, read from its end and only as far as it is wanted, so that a long campaign costs no more than a new one.
pub struct Journal {
    history: History,
    entries: VecDeque<Entry>,
    /// The latest step that has not been read.
    unread: Option<Link>,
    /// Why the log stops short, if it does.
    pub damage: Option<Error>,
}

impl Journal {
    pub fn new(history: History, head: Option<Link>) -> Self {
        Self { history, entries: VecDeque::new(), unread: head, damage: None }
    }

    pub(super) fn add(&mut self, log: &[Entry], head: Option<Link>) {
        self.entries.extend(log.iter().cloned());
        if self.entries.len() > KEPT {
            *self = Self::new(self.history.clone(), head);
        }
    }

    /// Reads back until it holds `count` lines, or all that there are.
    pub fn reach(&mut self, count: usize) {
        while self.entries.len() < count
            && let Some(link) = self.unread.take()
        {
            match self.history.log(link) {
                Ok((log, earlier)) => {
                    log.into_iter().rev().for_each(|entry| self.entries.push_front(entry));
                    self.unread = earlier;
                }
                Err(error) => self.damage = Some(error),
            }
        }
    }

    /// The lines that have been read, oldest first.
    pub fn entries(&self) -> &VecDeque<Entry> {
        &self.entries
    }
}
