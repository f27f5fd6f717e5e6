//! Working through the queue. Order holds for each creature, and whatever can finish without a question does.

use std::collections::HashSet;

use crate::dice::Roller;
use crate::limits;
use crate::model::{Action, Answer, Campaign, CreatureId, Entry, Game, Origin, Pending, PutOff, Question, State, Tape};
use crate::rules::{self, Answers, Outcome, Rules};
use crate::words::{Refusal, Text, refuse};

/// An open question, and the place in the queue of the action that asks it.
#[derive(Debug, Clone, PartialEq)]
pub struct Ask {
    pub question: Question,
    place: usize,
}

/// A copy of the state, and what has happened to it. Committed, it is a step of history; thrown away, a preview.
pub struct Run<G: Game> {
    pub state: State<G>,
    pub log: Vec<Entry>,
    pub asks: Vec<Ask>,
    /// The answers and dice that it took in.
    pub heard: Tape,
    actions_run: usize,
}

/// What came of the actions that one pass tried.
#[derive(Default)]
struct Pass {
    accepted: bool,
    refusal: Option<Refusal>,
    /// Something finished after a question was found, which may have changed that question.
    stale: bool,
}

/// Lends the roller for one call.
pub(super) fn lend<'a>(roller: &'a mut Option<&mut dyn Roller>) -> Option<&'a mut dyn Roller> {
    roller.as_mut().map(|roller| &mut **roller as &mut dyn Roller)
}

impl<G: Rules> Run<G> {
    pub fn new(state: State<G>) -> Self {
        Self { state, log: Vec::new(), asks: Vec::new(), heard: Tape::default(), actions_run: 0 }
    }

    /// Queues a command's actions and works. It is refused if the rules take none of them.
    pub(super) fn command(
        &mut self,
        line: usize,
        actions: Vec<Action<G>>,
        content: &G::Content,
        mut roller: Option<&mut dyn Roller>,
    ) -> Result<(), Refusal> {
        let pending = &mut self.state.queue.pending;
        if !pending.is_empty() {
            pending.push(Pending::new(Action::Wait, Origin::default()));
        }
        pending.extend(
            actions.into_iter().zip(0..).map(|(each, action)| Pending::new(each, Origin { line, action, blow: 0 })),
        );
        match self.pass(content, lend(&mut roller))? {
            Pass { accepted: false, refusal: Some(why), .. } => Err(why),
            Pass { stale: false, .. } => Ok(()),
            _ => self.work(content, roller),
        }
    }

    pub fn work(&mut self, content: &G::Content, mut roller: Option<&mut dyn Roller>) -> Result<(), Refusal> {
        while self.pass(content, lend(&mut roller))?.stale {}
        Ok(())
    }

    /// Ends an input: questions that no longer apply lapse, and dice that a replay did not need are put by.
    pub(super) fn settle(&mut self, content: &G::Content, mut roller: Option<&mut dyn Roller>) -> Result<(), Refusal> {
        while let Some(place) = self.state.queue.waiting.iter().position(|put_off| self.has_lapsed(put_off, content)) {
            let PutOff { actions, .. } = self.state.queue.waiting.remove(place);
            self.state.queue.pending.extend(actions);
            self.work(content, lend(&mut roller))?;
        }
        if self.state.queue.pending.is_empty() {
            self.heard.extend(std::mem::take(&mut self.state.queue.spare));
        }
        Ok(())
    }

    fn has_lapsed(&self, put_off: &PutOff<G>, content: &G::Content) -> bool {
        !matches!(retried(&self.state.campaign, content, put_off), Some(Outcome::Asks { .. } | Outcome::Unrolled))
    }

    fn pass(&mut self, content: &G::Content, mut roller: Option<&mut dyn Roller>) -> Result<Pass, Refusal> {
        let (mut pass, mut blocked, mut place) = (Pass::default(), HashSet::new(), 0);
        self.asks.clear();
        while let Some(pending) = self.state.queue.pending.get(place) {
            let involved = rules::involves(&pending.action);
            let must_wait =
                involved.as_ref().map_or(place > 0, |involved| involved.iter().any(|who| blocked.contains(who)));
            if !must_wait && self.recall_for(place) {
                continue;
            }
            if !must_wait && self.attempt(place, content, lend(&mut roller), &mut pass)? {
                pass.stale |= !self.asks.is_empty();
                continue;
            }
            let Some(involved) = involved else { break };
            blocked.extend(involved);
            place += 1;
        }
        Ok(pass)
    }

    /// Brings back a waiting question that the action at `place` cannot go ahead of. Returns whether there was one.
    fn recall_for(&mut self, place: usize) -> bool {
        let State { campaign, queue } = &mut self.state;
        let Action::Game(action) = &queue.pending[place].action else { return false };
        let pressed =
            G::presses(campaign, action).and_then(|who| queue.waiting.iter().position(|put_off| put_off.who == who));
        pressed.map(|waiting| drop(queue.pending.splice(place..place, queue.waiting.remove(waiting).actions))).is_some()
    }

    /// Runs the action at `place`. Returns whether it left the queue.
    fn attempt(
        &mut self,
        place: usize,
        content: &G::Content,
        mut roller: Option<&mut dyn Roller>,
        pass: &mut Pass,
    ) -> Result<bool, Refusal> {
        self.actions_run += 1;
        if self.actions_run > limits::ACTIONS {
            refuse!("that would set off more than {} actions", limits::ACTIONS);
        }
        let State { campaign, queue } = &mut self.state;
        let Pending { action, origin, tape, logged } = &mut queue.pending[place];
        let answers = Answers::new(*origin, tape, &mut queue.spare, &mut self.heard, lend(&mut roller));
        let outcome = rules::run(campaign, content, action, answers);
        pass.accepted |= !matches!(outcome, Outcome::Refused(_));
        match outcome {
            Outcome::Unrolled => Ok(false),
            Outcome::Asks { question, log, corrected } => {
                self.log.extend(news(logged, log));
                if let Some(corrected) = corrected {
                    *campaign = corrected;
                }
                self.asks.push(Ask { question: *question, place });
                Ok(false)
            }
            Outcome::Done { campaign: changed, log, follow_ups } => {
                self.log.extend(news(logged, log));
                *campaign = changed;
                for PutOff { who, actions } in &mut queue.waiting {
                    actions.retain(|waiting| !rules::supersedes(action, *who, &waiting.action));
                }
                let origin = *origin;
                let follow_up = |(action, number): (Action<G>, usize)| {
                    let is_own = matches!(&action, Action::Game(action) if G::has_own_dice(action));
                    let blow = if is_own {
                        origin.blow.wrapping_mul(limits::CREATURES).wrapping_add(number)
                    } else {
                        origin.blow
                    };
                    Pending::new(action, Origin { blow, ..origin })
                };
                queue.pending.splice(place..=place, follow_ups.into_iter().zip(1..).map(follow_up));
                Ok(true)
            }
            Outcome::Refused(why) => {
                let line =
                    Entry { round: campaign.fight.round, text: format!("Left out: {why}").into(), ..Entry::default() };
                if self.log.last() != Some(&line) {
                    self.log.push(line);
                }
                pass.refusal.get_or_insert(why);
                queue.pending.remove(place);
                Ok(true)
            }
        }
    }

    /// Gives an answer to the action that asks. The caller works afterwards.
    pub(super) fn answer(&mut self, ask: &Ask, answer: Answer) -> Result<(), Refusal> {
        rules::fits(&ask.question, &answer)?;
        if let Some(pending) = self.state.queue.pending.get_mut(ask.place) {
            let given = Answers::record(pending.origin, &ask.question, answer);
            self.heard.answers.push(given.clone());
            pending.tape.answers.push(given);
        }
        Ok(())
    }

    /// Moves a question aside, with the actions that must wait behind it. The caller works afterwards.
    pub(super) fn put_off(&mut self, ask: &Ask) {
        let queue = &mut self.state.queue;
        let (mut held, mut actions): (HashSet<CreatureId>, _) = (HashSet::from([ask.question.who]), Vec::new());
        for pending in queue.pending.split_off(ask.place.min(queue.pending.len())) {
            let involved = rules::involves(&pending.action).unwrap_or_default();
            if actions.is_empty() || involved.iter().any(|who| held.contains(who)) {
                held.extend(involved);
                actions.push(pending);
            } else {
                queue.pending.push(pending);
            }
        }
        queue.waiting.push(PutOff { who: ask.question.who, actions });
    }

    /// Puts a creature's waiting question, or the oldest, at the head of the queue. The caller works afterwards.
    pub(super) fn take_up(&mut self, who: Option<CreatureId>) -> Result<(), Refusal> {
        let State { campaign, queue } = &mut self.state;
        let Some(place) = queue.waiting.iter().position(|put_off| who.is_none_or(|who| who == put_off.who)) else {
            refuse!(
                "no question waits{}",
                who.map(|who| format!(" for {}", campaign.roster.name(who))).unwrap_or_default()
            );
        };
        queue.pending.splice(..0, queue.waiting.remove(place).actions);
        Ok(())
    }
}

/// What would come of a question that was put off, were it taken up now.
pub(super) fn retried<G: Rules>(
    campaign: &Campaign<G>,
    content: &G::Content,
    put_off: &PutOff<G>,
) -> Option<Outcome<G>> {
    let Pending { action, origin, tape, .. } = put_off.actions.first()?;
    let (mut own, mut spare, mut heard) = (tape.clone(), Tape::default(), Tape::default());
    Some(rules::run(campaign, content, action, Answers::new(*origin, &mut own, &mut spare, &mut heard, None)))
}

/// A rerun says again what it said before. Returns the lines that are new, and notes them as said.
fn news(logged: &mut Vec<Text>, mut log: Vec<Entry>) -> Vec<Entry> {
    let said = std::mem::replace(logged, log.iter().map(|entry| entry.text.clone()).collect());
    log.split_off(said.iter().zip(&log).take_while(|(said, entry)| **said == entry.text).count())
}
