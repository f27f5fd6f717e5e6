//! Working through the queue. Order holds for each creature, and whatever can finish without a
//! question does.

use std::collections::{HashSet, VecDeque};

use super::{Ask, ByHand, Engine, origins};
use crate::limits;
use crate::model::{
    Action, Campaign, CreatureId, Game, LineNumber, LogEntry, Origin, Pending, Question, Tape,
};
use crate::rules::{self, Answers, Decider, Keeps, Outcome, Rules, SheetEdit, Sources};
use crate::words::{Refusal, Text, refuse};

/// What came of the actions that one pass tried.
#[derive(Default)]
struct Pass {
    accepted: bool,
    refusal: Option<Refusal>,
    /// Something finished after a question was found, which may have changed that question.
    stale: bool,
}

/// What came of trying one action.
pub(super) enum Attempt<G: Game> {
    Done,
    Refused(Refusal),
    Asks(Box<Question<G>>),
    Unrolled,
}

/// Whether an attempt may turn to the decider.
#[derive(Clone, Copy)]
pub(super) enum Asking {
    Decider,
    Nobody,
}

impl<G: Rules, D: Decider<G>> Engine<'_, G, D> {
    /// Queues a command's actions and works. It is refused if the rules take none of them.
    pub(super) fn act(&mut self, line: LineNumber, actions: Vec<Action<G>>) -> Result<(), Refusal> {
        self.must_have_room_for(actions.len())?;
        let origins = origins::of_command(self.campaign(), line, &actions);
        for (action, origin) in actions.into_iter().zip(origins) {
            let pending = Pending::new(action, origin);
            self.run.state.queue.pending.push(pending);
        }
        let pass = self.pass()?;
        if let Some(why) = pass.refusal.filter(|_| !pass.accepted) {
            return Err(why);
        }
        if pass.stale || self.answer_again() {
            self.work()?;
        }
        Ok(())
    }

    /// Edits sheets at once, and works.
    pub(super) fn edit_sheets(
        &mut self,
        line: LineNumber,
        edits: &[SheetEdit<G>],
    ) -> Result<(), Refusal> {
        let origin = Origin {
            line,
            ..Origin::default()
        };
        let mut tape = Tape::default();
        let answers = Answers::new(origin, &mut tape, None);
        let campaign = &mut self.run.state.campaign;
        match rules::edit_sheets(campaign, self.content, edits, answers, self.keeps) {
            Outcome::Done(done) => {
                self.run.log.extend(done.log);
                let follow_ups = done
                    .follow_ups
                    .into_iter()
                    .map(|action| Pending::new(action, origin));
                self.run.state.queue.pending.splice(..0, follow_ups);
                self.work()
            }
            Outcome::Refused(why) => Err(why),
            Outcome::Asks { .. } | Outcome::Unrolled => {
                refuse!("an edit to a sheet cannot call for a roll")
            }
        }
    }

    /// Finishes whatever in the queue can finish, and finds the open questions of the rest.
    pub fn work(&mut self) -> Result<(), Refusal> {
        while self.pass()?.stale || self.answer_again() {}
        Ok(())
    }

    /// Tries each action once, in order. Those that cannot finish go back on the queue.
    fn pass(&mut self) -> Result<Pass, Refusal> {
        let mut pass = Pass::default();
        let mut blocked = HashSet::new();
        let mut untried = VecDeque::from(std::mem::take(&mut self.run.state.queue.pending));
        self.run.asks.clear();
        while let Some(mut pending) = untried.pop_front() {
            let involved = rules::involves(&pending.action);
            let must_wait = match &involved {
                Some(involved) => involved.iter().any(|who| blocked.contains(who)),
                None => !self.run.state.queue.pending.is_empty(),
            };
            if !must_wait {
                let due = self.take_due(&pending.action)?;
                if !due.is_empty() {
                    due.into_iter()
                        .chain([pending])
                        .rev()
                        .for_each(|each| untried.push_front(each));
                    continue;
                }
                match self.attempt(&mut pending, &mut untried, Asking::Decider)? {
                    Attempt::Done => {
                        pass.accepted = true;
                        pass.stale |= !self.run.asks.is_empty();
                        continue;
                    }
                    Attempt::Refused(why) => {
                        pass.refusal.get_or_insert(why);
                        continue;
                    }
                    Attempt::Asks(question) => {
                        pass.accepted = true;
                        self.run.asks.push(Ask {
                            question: *question,
                            place: self.run.state.queue.pending.len(),
                        });
                    }
                    Attempt::Unrolled => pass.accepted = true,
                }
            }
            self.run.state.queue.pending.push(pending);
            let Some(involved) = involved else { break };
            blocked.extend(involved);
        }
        self.run.state.queue.pending.extend(untried);
        Ok(pass)
    }

    /// Runs an action. If it finishes, its follow-ups go ahead of the actions `behind` it.
    pub(super) fn attempt(
        &mut self,
        pending: &mut Pending<G>,
        behind: &mut VecDeque<Pending<G>>,
        asking: Asking,
    ) -> Result<Attempt<G>, Refusal> {
        self.must_have_room_for(1)?;
        self.actions_run += 1;
        let Pending {
            action,
            origin,
            tape,
            logged,
        } = pending;
        let queue = &mut self.run.state.queue;
        let mut nobody = ByHand::without_dice();
        let sources = Sources {
            spare: &mut queue.spare,
            heard: &mut self.run.heard,
            offers: &mut queue.offers,
            decider: match asking {
                Asking::Decider => &mut self.decider,
                Asking::Nobody => &mut nobody,
            },
        };
        let answers = Answers::new(*origin, tape, Some(sources));
        let campaign = &mut self.run.state.campaign;
        let outcome = rules::run(campaign, self.content, action, answers, self.keeps);
        Ok(match outcome {
            Outcome::Unrolled => Attempt::Unrolled,
            Outcome::Asks { question, log } => {
                let new_lines = unsaid(logged, log);
                logged.extend(new_lines.iter().map(|entry| entry.text.clone()));
                self.run.log.extend(new_lines);
                Attempt::Asks(question)
            }
            Outcome::Done(done) => {
                self.run.log.extend(unsaid(logged, done.log));
                if !done.cut_short.is_empty() {
                    self.drop_actions_of(&done.cut_short, behind);
                }
                self.follow_up(pending, done.follow_ups, behind);
                Attempt::Done
            }
            Outcome::Refused(why) => {
                self.withdraw_offers(tape, &why);
                self.remark(format!("Left out: {why}"));
                Attempt::Refused(why)
            }
        })
    }

    fn must_have_room_for(&self, actions: usize) -> Result<(), Refusal> {
        if self.actions_run + actions > limits::ACTIONS {
            refuse!("that would set off more than {} actions", limits::ACTIONS);
        }
        Ok(())
    }

    fn drop_actions_of(&mut self, creatures: &[CreatureId], behind: &mut VecDeque<Pending<G>>) {
        let count = behind.len();
        behind.retain(|queued| !is_cut_short(&queued.action, creatures));
        if behind.len() < count {
            self.remark("Whatever that cut into is lost".into());
        }
    }

    fn follow_up(
        &self,
        done: &Pending<G>,
        follow_ups: Vec<Action<G>>,
        behind: &mut VecDeque<Pending<G>>,
    ) {
        let origins = origins::of_follow_ups(self.campaign(), done.origin, &follow_ups);
        for (follow_up, origin) in follow_ups.into_iter().zip(origins).rev() {
            let goes_first = |queued: &&Pending<G>| {
                gives_way(self.campaign(), &done.action, &follow_up, &queued.action)
            };
            let ahead = behind.iter().take_while(goes_first).count();
            behind.insert(ahead, Pending::new(follow_up, origin));
        }
    }

    /// Adds a line that no rule wrote, unless it would only repeat the last.
    pub(super) fn remark(&mut self, text: String) {
        self.log_once(LogEntry {
            round: self.run.state.campaign.fight.round,
            text: text.into(),
            ..LogEntry::default()
        });
    }

    pub(super) fn log_once(&mut self, line: LogEntry) {
        if self.keeps == Keeps::BackupAndLog && self.run.log.last() != Some(&line) {
            self.run.log.push(line);
        }
    }
}

pub(super) fn is_cut_short<G: Rules>(queued: &Action<G>, creatures: &[CreatureId]) -> bool {
    let Action::Game(action) = queued else {
        return false;
    };
    let involved = G::involves(action);
    involved.iter().any(|who| creatures.contains(who))
}

/// Whether a follow-up of `done` goes behind `queued`.
pub(super) fn gives_way<G: Rules>(
    campaign: &Campaign<G>,
    done: &Action<G>,
    follow_up: &Action<G>,
    queued: &Action<G>,
) -> bool {
    match (done, follow_up, queued) {
        (Action::Game(done), Action::Game(follow_up), Action::Game(queued)) => {
            G::gives_way(campaign, done, follow_up, queued)
        }
        _ => false,
    }
}

/// A rerun says again what it said before. Returns the lines that are new.
fn unsaid(logged: &[Text], mut log: Vec<LogEntry>) -> Vec<LogEntry> {
    for said in logged {
        if let Some(place) = log.iter().position(|entry| entry.text == *said) {
            log.remove(place);
        }
    }
    log
}
