//! Where a running action gets its answers, its dice and its decisions.

mod taped;

pub use taped::Sources;

use super::answer_check::{basis, check_answer};
use super::{Decider, Rules};
use crate::model::{
    Answer, Campaign, CreatureId, Given, Identity, Offer, Origin, Question, Taking, Tape, Via,
};
use taped::Taped;

/// The source of all that one run of an action is told.
pub enum Answers<'a, G: Rules> {
    /// All of it is kept, so that the action can be run again.
    Taped(Taped<'a, G>),
    /// It comes straight from a decider, and none of it is kept.
    Direct(&'a mut dyn Decider<G>),
}

impl<'a, G: Rules> Answers<'a, G> {
    /// With no `sources`, nothing is replayed, rolled or offered.
    pub fn new(origin: Origin, own: &'a mut Tape<G>, sources: Option<Sources<'a, G>>) -> Self {
        Self::Taped(Taped::new(origin, own, sources))
    }

    /// The record of an answer that has just been given.
    pub fn record(origin: Origin, question: &Question<G>, answer: Answer<G>) -> Given<G> {
        Given {
            origin,
            who: question.who,
            kind: question.kind,
            basis: basis(question, &answer),
            answer,
            via: Via::Gm,
        }
    }

    pub(super) fn origin(&self) -> Origin {
        match self {
            Self::Taped(taped) => taped.origin,
            Self::Direct(_) => Origin::default(),
        }
    }

    pub(super) fn decider(&mut self) -> Option<&mut dyn Decider<G>> {
        match self {
            Self::Taped(taped) => taped.decider(),
            Self::Direct(decider) => Some(*decider),
        }
    }

    /// `None` if the question must stay open. One that is not `asked` of the table gets its
    /// default.
    pub(super) fn to(
        &mut self,
        campaign: &Campaign<G>,
        question: &Question<G>,
        asked: bool,
    ) -> Option<Answer<G>> {
        match self {
            Self::Taped(taped) => taped.to(campaign, question, asked),
            Self::Direct(decider) => new_answer(Some(*decider), campaign, question, asked),
        }
    }

    pub(super) fn die(&mut self, who: CreatureId, kind: G::Kind, sides: u16) -> Option<u16> {
        match self {
            Self::Taped(taped) => taped.die(who, kind, sides),
            Self::Direct(decider) => Some(decider.roller()?.die(sides)),
        }
    }

    /// Its terms, if the offer is taken at this moment.
    pub(super) fn offer(&mut self, campaign: &Campaign<G>, offer: Offer) -> Option<Taking> {
        match self {
            Self::Taped(taped) => taped.offer(campaign, offer),
            Self::Direct(decider) => decider.take_offer(campaign, &offer),
        }
    }

    /// The creatures of the group that is joining now, as they were when the action was played
    /// before.
    pub(super) fn joined_before(&mut self) -> Vec<Identity> {
        match self {
            Self::Taped(taped) => taped.joined_before(),
            Self::Direct(_) => Vec::new(),
        }
    }

    /// The creatures that other commands are to bring in as they replay.
    pub(super) fn yet_to_join(&self) -> Vec<Identity> {
        match self {
            Self::Taped(taped) => taped.yet_to_join(),
            Self::Direct(_) => Vec::new(),
        }
    }

    pub(super) fn note_joined(&mut self, newcomers: &[Identity]) {
        if let Self::Taped(taped) = self {
            taped.note_joined(newcomers);
        }
    }
}

fn new_answer<G: Rules>(
    decider: Option<&mut dyn Decider<G>>,
    campaign: &Campaign<G>,
    question: &Question<G>,
    asked: bool,
) -> Option<Answer<G>> {
    if asked {
        let answer = decider?.answer(campaign, question)?;
        let is_usable = answer != Answer::Later && check_answer(question, &answer).is_ok();
        return is_usable.then_some(answer);
    }
    let has_dice = decider.is_some_and(|decider| decider.roller().is_some());
    (has_dice || !question.is_roll()).then_some(Answer::Default)
}

/// Whether an answer that was given earlier holds for the question as it is now.
pub fn still_fits<G: Rules>(given: &Given<G>, question: &Question<G>) -> bool {
    check_answer(question, &given.answer).is_ok() && given.basis == basis(question, &given.answer)
}
