use std::collections::HashMap;

use super::Rules;
use super::answer_check::{basis, check_answer};
use crate::dice::Roller;
use crate::model::{Answer, CreatureId, Given, Origin, Question, RolledDie, Tape};

/// Where one run of an action gets its answers and dice.
///
/// They are found by creature, kind and occurrence: first on the action's own tape, then among those that `but` has
/// to spare, and only then made anew. Whatever is new to the action goes on its tape, so a rerun sees the same.
pub struct Answers<'a, G: Rules> {
    origin: Origin,
    own: &'a mut Tape<G>,
    spare: &'a mut Tape<G>,
    /// Everything new to the action, for the history.
    heard: &'a mut Tape<G>,
    /// Without one, as in a preview, even an automatic roll is a question.
    roller: Option<&'a mut dyn Roller>,
    asked: HashMap<(CreatureId, G::Kind), usize>,
    /// A roll from before `but` that no longer fits its question, for the GM to be reminded of.
    pub(super) outdated: Option<Answer<G>>,
    thrown: HashMap<(CreatureId, G::Kind, u16), usize>,
}

impl<'a, G: Rules> Answers<'a, G> {
    pub fn new(
        origin: Origin,
        own: &'a mut Tape<G>,
        spare: &'a mut Tape<G>,
        heard: &'a mut Tape<G>,
        roller: Option<&'a mut dyn Roller>,
    ) -> Self {
        Self {
            origin,
            own,
            spare,
            heard,
            roller,
            asked: HashMap::new(),
            outdated: None,
            thrown: HashMap::new(),
        }
    }

    /// Only what the first of `tapes` holds: nothing is replayed or rolled. The other two are room to work in.
    pub fn known(origin: Origin, [own, spare, heard]: &'a mut [Tape<G>; 3]) -> Self {
        Self::new(origin, own, spare, heard, None)
    }

    /// The record of an answer that has just been given.
    pub fn record(origin: Origin, question: &Question<G>, answer: Answer<G>) -> Given<G> {
        Given {
            origin,
            who: question.who,
            kind: question.kind,
            basis: basis(question, &answer),
            answer,
        }
    }

    pub(super) fn to(&mut self, question: &Question<G>, asked: bool) -> Option<Answer<G>> {
        let same = |given: &Given<G>| (given.who, given.kind) == (question.who, question.kind);
        let holds = |given: &Given<G>| {
            check_answer(question, &given.answer).is_ok()
                && given.basis == basis(question, &given.answer)
        };
        let seen = self.asked.entry((question.who, question.kind)).or_default();
        let occurrence = std::mem::replace(seen, *seen + 1);

        match self
            .own
            .answers
            .iter()
            .enumerate()
            .filter(|(_, given)| same(given))
            .nth(occurrence)
        {
            Some((_, given)) if holds(given) => return Some(given.answer.clone()),
            // What was said after an answer that no longer fits rested on it.
            Some((place, _)) => self.own.answers.truncate(place),
            None => {}
        }

        let origin = self.origin;
        let replayed = |given: &Given<G>| given.origin == origin && same(given);
        let spare = self
            .spare
            .answers
            .iter()
            .position(replayed)
            .map(|place| self.spare.answers.remove(place));
        self.outdated = spare
            .as_ref()
            .filter(|given| !holds(given))
            .map(|given| given.answer.clone());
        let given = match spare.filter(holds) {
            Some(given) => given,
            None if !asked && (self.roller.is_some() || !question.is_roll()) => {
                Self::record(origin, question, Answer::Default)
            }
            None => {
                self.spare.answers.retain(|given| !replayed(given));
                return None;
            }
        };
        self.own.answers.push(given.clone());
        self.heard.answers.push(given.clone());
        Some(given.answer)
    }

    pub(super) fn die(&mut self, who: CreatureId, kind: G::Kind, sides: u16) -> Option<u16> {
        let same =
            |thrown: &RolledDie<G>| (thrown.who, thrown.kind, thrown.sides) == (who, kind, sides);
        let seen = self.thrown.entry((who, kind, sides)).or_default();
        let occurrence = std::mem::replace(seen, *seen + 1);
        if let Some(thrown) = self
            .own
            .dice
            .iter()
            .filter(|thrown| same(thrown))
            .nth(occurrence)
        {
            return Some(thrown.face.clamp(1, sides.max(1)));
        }
        let thrown = match self
            .spare
            .dice
            .iter()
            .position(|thrown| thrown.origin == self.origin && same(thrown))
        {
            Some(place) => self.spare.dice.remove(place),
            None => RolledDie {
                origin: self.origin,
                who,
                kind,
                sides,
                face: self.roller.as_mut()?.die(sides),
            },
        };
        self.own.dice.push(thrown);
        self.heard.dice.push(thrown);
        Some(thrown.face)
    }
}
