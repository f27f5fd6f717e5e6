//! Questions that are put off: moving them aside, taking them up, and what becomes of them as time
//! passes.

use std::collections::{HashMap, VecDeque};

use super::work::{Asking, Attempt};
use super::{Ask, Engine};
use crate::model::{Action, Answer, Campaign, CreatureId, Pending, PutOff, Question, State};
use crate::rules::waiting::{Expiry, expiry, is_for_one_round, opens_round, passes_time};
use crate::rules::{self, Answers, Decider, Keeps, Outcome, Rules};
use crate::words::{Refusal, refuse};

impl<G: Rules, D: Decider<G>> Engine<'_, G, D> {
    /// Puts questions off, each with the actions that must wait behind it.
    pub fn put_off(&mut self, asks: &[Ask<G>]) -> Result<(), Refusal> {
        asks.iter()
            .try_for_each(|ask| self.must_be_able_to_wait(ask))?;
        self.move_aside(asks);
        self.work()?;
        self.settle()
    }

    pub(super) fn move_aside(&mut self, asks: &[Ask<G>]) {
        let queue = &mut self.run.state.queue;
        for ask in asks {
            if let Some(asking) = queue.pending.get(ask.place) {
                let later = Answers::record(asking.origin, &ask.question, Answer::Later);
                self.run.heard.answers.push(later);
            }
        }
        let askers: HashMap<usize, CreatureId> = asks
            .iter()
            .map(|ask| (ask.place, ask.question.who))
            .collect();
        // For each creature that is held up, the place in the waiting list of what it waits behind.
        let mut held: HashMap<CreatureId, usize> = HashMap::new();
        for (place, pending) in std::mem::take(&mut queue.pending).into_iter().enumerate() {
            let mut involved = rules::involves(&pending.action).unwrap_or_default();
            let behind = match askers.get(&place) {
                Some(&who) => {
                    involved.push(who);
                    queue.waiting.push(PutOff {
                        who,
                        actions: Vec::new(),
                    });
                    Some(queue.waiting.len() - 1)
                }
                None => involved
                    .iter()
                    .filter_map(|who| held.get(who))
                    .min()
                    .copied(),
            };
            match behind {
                Some(behind) => {
                    held.extend(involved.into_iter().map(|who| (who, behind)));
                    queue.waiting[behind].actions.push(pending);
                }
                None => queue.pending.push(pending),
            }
        }
    }

    /// A question that has fallen due would only come straight back.
    pub fn must_be_able_to_wait(&self, ask: &Ask<G>) -> Result<(), Refusal> {
        let State { campaign, queue } = &self.run.state;
        // Nothing is queued behind an `end` or a rest.
        let (Some(asking), Some(last)) = (queue.pending.get(ask.place), queue.pending.last())
        else {
            return Ok(());
        };
        if expiry(campaign, &last.action, &asking.action, &ask.question) == Expiry::FallsDue {
            let coming = if last.action == Action::End {
                "the fight ends"
            } else {
                "the rest"
            };
            refuse!(
                "this cannot wait, since it comes before {coming}: answer it, `skip` it, or `cancel`"
            );
        }
        Ok(())
    }

    /// Puts a creature's waiting question, or the oldest, at the head of the queue, and works.
    pub fn take_up(&mut self, who: Option<CreatureId>) -> Result<(), Refusal> {
        let State { campaign, queue } = &mut self.run.state;
        let Some(place) = queue
            .waiting
            .iter()
            .position(|put_off| who.is_none_or(|who| who == put_off.who))
        else {
            let whose = who.map(|who| format!(" for {}", campaign.roster.name(who)));
            refuse!("no question waits{}", whose.unwrap_or_default());
        };
        queue
            .pending
            .splice(..0, queue.waiting.remove(place).actions);
        self.work()
    }

    /// Queues whatever waits with no question left to ask, as when its creature has died. Returns
    /// whether there was any.
    ///
    /// The log names each question as it stood before.
    pub(super) fn release_moot(&mut self) -> bool {
        let content = self.content;
        let State { campaign, queue } = &mut self.run.state;
        // An `end` or a rest runs these itself, before it goes on.
        if queue
            .pending
            .iter()
            .any(|pending| passes_time(&pending.action))
        {
            return false;
        }
        let is_moot = |put_off: &mut PutOff<G>| {
            !matches!(
                retried(campaign, content, put_off),
                Some(Outcome::Asks { .. } | Outcome::Unrolled)
            )
        };
        let moot: Vec<_> = queue.waiting.extract_if(.., is_moot).collect();
        if moot.is_empty() {
            return false;
        }
        for put_off in moot {
            if let Some(question) = waiting_question(&self.earlier, content, &put_off) {
                self.remark(format!("No longer asked: {}", question.title));
            }
            self.run.state.queue.pending.extend(put_off.actions);
        }
        true
    }

    /// Takes out the waiting actions that `coming` cannot go ahead of, and lets lapse those that it
    /// ends.
    pub(super) fn take_due(&mut self, coming: &Action<G>) -> Result<Vec<Pending<G>>, Refusal> {
        if let Some(needed_first) = self.take_needed_first(coming) {
            return Ok(needed_first.actions);
        }
        let mut due = Vec::new();
        if passes_time(coming) || opens_round(coming) {
            for put_off in std::mem::take(&mut self.run.state.queue.waiting) {
                due.extend(self.expire(put_off, coming)?);
            }
        }
        Ok(due)
    }

    /// Takes out a waiting question whose answer decides what `coming` does.
    fn take_needed_first(&mut self, coming: &Action<G>) -> Option<PutOff<G>> {
        let State { campaign, queue } = &mut self.run.state;
        let Action::Game(action) = coming else {
            return None;
        };
        let needed_first = G::must_answer_first(campaign, action);
        let place = needed_first
            .iter()
            .find_map(|&who| queue.waiting.iter().position(|put_off| put_off.who == who))?;
        Some(queue.waiting.remove(place))
    }

    /// Works through one question and the actions behind it, with no dice. What goes on waiting is
    /// put back on the list, and the first action that has fallen due is returned.
    fn expire(
        &mut self,
        put_off: PutOff<G>,
        coming: &Action<G>,
    ) -> Result<Option<Pending<G>>, Refusal> {
        let mut untried = VecDeque::from(put_off.actions);
        let mut kept = PutOff {
            who: put_off.who,
            actions: Vec::new(),
        };
        let mut due = None;
        while due.is_none()
            && let Some(mut pending) = untried.pop_front()
        {
            if opens_round(coming) && !is_for_one_round(&pending.action) {
                kept.actions.push(pending);
                continue;
            }
            match self.attempt(&mut pending, &mut untried, Asking::Nobody)? {
                Attempt::Done | Attempt::Refused(_) => {}
                Attempt::Unrolled => due = Some(pending),
                Attempt::Asks(question) => {
                    match expiry(&self.run.state.campaign, coming, &pending.action, &question) {
                        Expiry::FallsDue => due = Some(pending),
                        Expiry::Lapses => {
                            pending.tape.answers.push(Answers::record(
                                pending.origin,
                                &question,
                                Answer::Lapsed,
                            ));
                            untried.push_front(pending);
                        }
                        Expiry::GoesOnWaiting => {
                            if kept.actions.is_empty() {
                                kept.who = question.who;
                            }
                            kept.actions.push(pending);
                        }
                    }
                }
            }
        }
        kept.actions.extend(untried);
        if !kept.actions.is_empty() {
            self.run.state.queue.waiting.push(kept);
        }
        Ok(due)
    }
}

/// What would come of a question that was put off, were it taken up now.
fn retried<G: Rules>(
    campaign: &Campaign<G>,
    content: &G::Content,
    put_off: &PutOff<G>,
) -> Option<Outcome<G>> {
    let Pending {
        action,
        origin,
        tape,
        ..
    } = put_off.actions.first()?;
    let mut tape = tape.clone();
    let answers = Answers::new(*origin, &mut tape, None);
    // With the log off, a question would have no title.
    let keeps = Keeps::BackupAndLog;
    Some(rules::run(
        &mut campaign.clone(),
        content,
        action,
        answers,
        keeps,
    ))
}

/// The question that was put off, as it would be asked now.
pub fn waiting_question<G: Rules>(
    campaign: &Campaign<G>,
    content: &G::Content,
    put_off: &PutOff<G>,
) -> Option<Question<G>> {
    match retried(campaign, content, put_off)? {
        Outcome::Asks { question, .. } => Some(*question),
        _ => None,
    }
}
