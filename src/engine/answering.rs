//! Giving an open question its answer: a new one, or in a replay the one that it had before.

use super::{Ask, Engine};
use crate::model::{Answer, Brief, CreatureId, Gist, Given, LogEntry, Origin, Via};
use crate::rules::{self, Answers, Decider, Rules, still_fits};
use crate::words::{Refusal, refuse};

impl<G: Rules, D: Decider<G>> Engine<'_, G, D> {
    /// Answers one of [`Self::asks`].
    pub fn answer(&mut self, ask: &Ask<G>, answer: Answer<G>) -> Result<(), Refusal> {
        self.answer_via(Via::Gm, ask, answer)
    }

    /// An answer from a phone is marked in the log, here and in any replay.
    pub fn answer_via(&mut self, via: Via, ask: &Ask<G>, answer: Answer<G>) -> Result<(), Refusal> {
        if self.run.asks.iter().all(|open| open != ask) {
            refuse!("that question is no longer open");
        }
        if answer == Answer::Later {
            return self.put_off(std::slice::from_ref(ask));
        }
        rules::check_answer(&ask.question, &answer)?;
        self.give(ask, answer, via);
        self.work()?;
        self.settle()
    }

    fn give(&mut self, ask: &Ask<G>, answer: Answer<G>, via: Via) {
        let Some(pending) = self.run.state.queue.pending.get_mut(ask.place) else {
            return;
        };
        let given = Given {
            via,
            ..Answers::record(pending.origin, &ask.question, answer)
        };
        self.run.heard.answers.push(given.clone());
        pending.tape.answers.push(given);
        if via == Via::Phone {
            let subject = rules::subject(&pending.action).unwrap_or(ask.question.who);
            let origin = pending.origin;
            self.mark_phone(ask, origin, subject);
        }
    }

    fn mark_phone(&mut self, Ask { question, .. }: &Ask<G>, origin: Origin, subject: CreatureId) {
        let campaign = &self.run.state.campaign;
        let name = campaign.roster.name(question.who);
        let asked = question.kind_in_words();
        self.log_once(LogEntry {
            round: campaign.fight.round,
            text: format!("{name} answers by phone: {asked}").into(),
            gist: Some(Gist {
                line: origin.line,
                who: subject,
                name: campaign.roster.name(subject).into(),
                brief: Brief::ByPhone,
            }),
            ..LogEntry::default()
        });
    }

    /// Uses the earliest spare answer that is to an open question. Returns whether there is now more
    /// to work on.
    pub(super) fn answer_again(&mut self) -> bool {
        let mut spare = self.state().queue.spare.answers.iter().enumerate();
        let found = spare.find_map(|(place, given)| Some((place, self.ask_for(given)?.clone())));
        let Some((place, ask)) = found else {
            return false;
        };
        // At the table, these were released before the GM could answer.
        if self.release_moot() {
            return true;
        }
        if self.came_after_cutting_in(place) {
            return false;
        }
        let given = self.run.state.queue.spare.answers.remove(place);
        if given.answer == Answer::Later {
            self.put_off_again(ask, place);
        } else if still_fits(&given, &ask.question) {
            self.give(&ask, given.answer, given.via);
        } else {
            self.forget(&ask, &given);
        }
        true
    }

    /// Whether the spare answer at `place` must wait for the `resume` that is next to replay. It
    /// must if it came after an answer to a question that has yet to be taken up.
    fn came_after_cutting_in(&self, place: usize) -> bool {
        let queue = &self.state().queue;
        let is_to_a_waiting_question = |given: &Given<G>| {
            let theirs = queue.waiting.iter().filter(|each| each.who == given.who);
            let mut actions = theirs.flat_map(|put_off| &put_off.actions);
            actions.any(|pending| given.origin.covers(pending.origin))
        };
        let mut earlier = queue.spare.answers.iter().take(place);
        let next_cuts_in = queue.replays.first().is_some_and(|next| next.cuts_in);
        next_cuts_in && earlier.any(is_to_a_waiting_question)
    }

    fn ask_for(&self, given: &Given<G>) -> Option<&Ask<G>> {
        let pending = &self.state().queue.pending;
        let is_for = |ask: &&Ask<G>| given.replays_for(pending[ask.place].origin, &ask.question);
        self.asks().iter().find(is_for)
    }

    /// Puts off `first`, and with it those that the spare answers from `place` on put off too, as
    /// `later all` does.
    fn put_off_again(&mut self, first: Ask<G>, place: usize) {
        let mut asks = vec![first];
        for given in &self.state().queue.spare.answers[place..] {
            match self.ask_for(given) {
                Some(ask)
                    if given.answer == Answer::Later
                        && asks.iter().all(|other| other.place != ask.place) =>
                {
                    asks.push(ask.clone())
                }
                _ => break,
            }
        }
        let others = place..place + asks.len() - 1;
        self.run.state.queue.spare.answers.drain(others);
        asks.retain(|ask| self.must_be_able_to_wait(ask).is_ok());
        self.move_aside(&asks);
    }

    /// An answer no longer fits its question. Whatever was said to that afterwards rested on it.
    fn forget(&mut self, ask: &Ask<G>, outdated: &Given<G>) {
        let spare = &mut self.run.state.queue.spare.answers;
        spare.retain(|given| !given.replays_for(outdated.origin, &ask.question));
        match outdated.answer {
            Answer::Total { total, .. } => self.remark(format!(
                "That was rolled as {total}, with other dice: roll only what is new, and give the \
                 total"
            )),
            Answer::Face(face) => self.remark(format!(
                "That die was {face}: roll only what is new, and give the die that counts"
            )),
            _ => {}
        }
    }
}
