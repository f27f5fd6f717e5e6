//! A line as far as it is typed, and the places in a command that its words fill.

use super::Suggestion;
use crate::command::{Command, Commands, Context, who, word_of};
use crate::model::{Creature, CreatureId};
use crate::words::{Token, tokens};

/// It need not look at what is begun, since its suggestions are narrowed afterwards.
pub type Suggest<G> = fn(&Typing<G>) -> Vec<Suggestion>;

/// One of the parts that a command takes in a fixed order.
pub enum Slot<G: Commands> {
    /// Its function gives those worth naming, the likeliest first. With none, WHO is passed over.
    Who(for<'a> fn(&Typing<'a, G>) -> Vec<&'a Creature<G>>),
    Name {
        suggest: Suggest<G>,
        /// How many of these words the name takes.
        length: fn(Context<G>, &[String]) -> usize,
    },
}

impl<G: Commands> Slot<G> {
    pub fn word(suggest: Suggest<G>) -> Self {
        Self::Name {
            suggest,
            length: |_, _| 1,
        }
    }

    /// For a figure or a new name, which nothing can suggest.
    pub fn free() -> Self {
        Self::word(|_| Vec::new())
    }
}

/// What follows the verb.
pub struct Typing<'a, G: Commands> {
    pub context: Context<'a, G>,
    /// What a suggestion would replace.
    pub begun: &'a str,
    /// The screen's cursor or marks.
    pub implied: &'a [CreatureId],
    /// The finished words that are neither qualifiers nor `KEY=VALUE`.
    pub words: Vec<String>,
    /// How many of those the slots have taken.
    placed: usize,
    qualifiers: Vec<Token>,
    /// The WHO, typed or implied.
    subjects: Vec<CreatureId>,
}

impl<'a, G: Commands> Typing<'a, G> {
    /// `finished` is all before the word that is being typed.
    pub(super) fn new(
        context: Context<'a, G>,
        command: &Command<G>,
        finished: &str,
        begun: &'a str,
        implied: &'a [CreatureId],
    ) -> Self {
        let is_qualifier = |word: &Token| {
            let mut known = command.terms.iter().filter_map(|(form, _)| word_of(form));
            word.pair().is_some() || known.any(|known| word.is(known))
        };
        let (qualifiers, words): (Vec<_>, Vec<_>) =
            tokens(finished).into_iter().partition(is_qualifier);
        Self {
            context,
            begun,
            implied,
            words: words.into_iter().map(|word| word.text).collect(),
            placed: 0,
            qualifiers,
            subjects: implied.to_vec(),
        }
    }

    /// Puts the words in their slots, and returns the slots that are still open.
    pub(super) fn fill<'s>(&mut self, slots: &'s [Slot<G>]) -> &'s [Slot<G>] {
        for (place, slot) in slots.iter().enumerate() {
            let Some(next) = self.after_slots().first() else {
                return &slots[place..];
            };
            match slot {
                Slot::Name { length, .. } => {
                    self.placed += length(self.context, self.after_slots())
                }
                Slot::Who(_) => {
                    // A word that names nobody means that WHO was left out.
                    if let Ok(named) = who::several(&self.context.campaign.roster, next) {
                        self.subjects = named;
                        self.placed += 1;
                    }
                }
            }
        }
        &[]
    }

    /// The words that no slot has taken.
    pub fn after_slots(&self) -> &[String] {
        self.words.get(self.placed..).unwrap_or_default()
    }

    pub fn value(&self, key: &str) -> Option<&str> {
        let mut pairs = self.qualifiers.iter().filter_map(Token::pair);
        let (_, value) = pairs.find(|(typed, _)| typed.eq_ignore_ascii_case(key))?;
        Some(value)
    }

    /// Whether the line has this word or this `key=` already.
    pub(super) fn has_said(&self, text: &str) -> bool {
        if let Some(key) = text.strip_suffix('=') {
            return self.value(key).is_some();
        }
        let qualifiers = self.qualifiers.iter().map(|word| &word.text);
        let mut said = qualifiers.chain(self.after_slots());
        said.any(|word| word.eq_ignore_ascii_case(text))
    }

    pub fn subjects(&self) -> impl Iterator<Item = &'a Creature<G>> + '_ {
        let roster = &self.context.campaign.roster;
        let found = self.subjects.iter().filter_map(|&id| roster.get(id));
        found.map(AsRef::as_ref)
    }

    /// The first that `by=` names, else the one whose turn it is.
    pub fn actor(&self) -> Option<&'a Creature<G>> {
        let campaign = self.context.campaign;
        let Some(typed) = self.value("by") else {
            return campaign.acting();
        };
        let named = who::several(&campaign.roster, typed).ok()?;
        campaign.roster.get(*named.first()?).map(AsRef::as_ref)
    }

    /// With nobody's turn, `use` is for the creature that the screen points at.
    pub fn user(&self) -> Option<&'a Creature<G>> {
        let pointed_at = || self.context.campaign.roster.get(*self.implied.first()?);
        match self.value("by") {
            Some(_) => self.actor(),
            None => self.actor().or_else(|| pointed_at().map(AsRef::as_ref)),
        }
    }
}
