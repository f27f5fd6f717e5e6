//! One entry of the command table.

use super::complete::{Slot, Suggest, Suggestion, Typing, creatures};
use super::{Args, Commands, Reading};

/// A word that a command takes, as it is written, and its help.
pub type Term = (&'static str, &'static str);

/// What to type of a term: `by=` of `by=WHO`. One that is only a figure has no word.
pub fn word_of(form: &str) -> Option<&str> {
    let first = form.split(' ').next()?;
    let word = first.split_inclusive('=').next()?;
    (!word.starts_with(|letter: char| letter.is_ascii_digit())).then_some(word)
}

pub struct Command<G: Commands> {
    pub name: &'static str,
    /// The key that types it on the screen.
    pub key: Option<char>,
    /// What follows the name.
    pub usage: &'static str,
    pub help: &'static str,
    pub(super) read: fn(&mut Args<G>) -> Reading<G>,
    /// Its qualifiers, which help explains and completion offers.
    pub terms: Vec<Term>,
    /// The parts that come in a fixed order. Unless told, that is only a leading WHO.
    pub(super) slots: Vec<Slot<G>>,
    /// What may follow those, besides its terms.
    pub(super) after_slots: Suggest<G>,
    /// What may follow this key and its `=`, where no term's form tells.
    pub(super) values: fn(&Typing<G>, &str) -> Vec<Suggestion>,
    /// If a line with this first word ends in a path, how many words come before that.
    pub(super) path_after: fn(&str) -> Option<usize>,
}

impl<G: Commands> Command<G> {
    pub(super) fn new(
        name: &'static str,
        usage: &'static str,
        help: &'static str,
        read: fn(&mut Args<G>) -> Reading<G>,
    ) -> Self {
        let starts_with_who = usage.trim_start_matches('[').starts_with("WHO");
        Self {
            name,
            key: None,
            usage,
            help,
            read,
            terms: Vec::new(),
            slots: Vec::from_iter(starts_with_who.then_some(Slot::Who(creatures::anyone))),
            after_slots: |_| Vec::new(),
            values: |_, _| Vec::new(),
            path_after: |_| None,
        }
    }

    pub(super) fn key(self, key: char) -> Self {
        Self {
            key: Some(key),
            ..self
        }
    }

    pub(super) fn terms(mut self, terms: &[Term]) -> Self {
        self.terms.extend(terms);
        self
    }

    pub(super) fn slots(self, slots: Vec<Slot<G>>) -> Self {
        Self { slots, ..self }
    }

    /// Its WHO is someone to harm.
    pub(super) fn aimed(self) -> Self {
        self.slots(vec![Slot::Who(creatures::targets)])
    }

    pub(super) fn then(mut self, slot: Slot<G>) -> Self {
        self.slots.push(slot);
        self
    }

    pub(super) fn after_slots(self, after_slots: Suggest<G>) -> Self {
        Self {
            after_slots,
            ..self
        }
    }

    pub(super) fn values(self, values: fn(&Typing<G>, &str) -> Vec<Suggestion>) -> Self {
        Self { values, ..self }
    }

    pub(super) fn path_after(self, path_after: fn(&str) -> Option<usize>) -> Self {
        Self { path_after, ..self }
    }

    pub fn form(&self) -> String {
        format!("{} {}", self.name, self.usage).trim_end().into()
    }

    /// Whether it puts an earlier command right.
    pub fn is_correction(&self) -> bool {
        ["but", "instead"].contains(&self.name)
    }

    /// The first sentence of its help.
    pub fn summary(&self) -> &'static str {
        let first = self.help.split(". ").next().unwrap_or_default();
        first.trim_end_matches('.')
    }
}
