//! Working through the queue. Order holds for each creature, and whatever can finish without a question does.

use std::collections::{HashSet, VecDeque};

use crate::dice::Roller;
use crate::limits;
use crate::model::{
    Action, Answer, CreatureId, Game, LogEntry, Origin, Pending, Question, State, Tape,
};
use crate::rules::{self, Answers, Correction, Done, Outcome, Rules};
use crate::words::{Refusal, Text, refuse};

/// An open question, and the place in the queue of the action that asks it.
#[derive(Debug, Clone, PartialEq)]
pub struct Ask<G: Game> {
    pub question: Question<G>,
    pub(super) place: usize,
}

/// A copy of the state, and what has happened to it. Committed, it is a step of history; thrown away, a preview.
#[derive(Clone)]
pub struct Run<G: Game> {
    pub state: State<G>,
    pub log: Vec<LogEntry>,
    pub asks: Vec<Ask<G>>,
    /// The answers and dice that it took in.
    pub heard: Tape<G>,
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

/// What came of trying one action.
pub(super) enum Attempt<G: Game> {
    Done,
    Refused(Refusal),
    Asks(Box<Question<G>>),
    Unrolled,
}

/// Lends the roller for one call.
pub(super) fn lend<'a>(roller: &'a mut Option<&mut dyn Roller>) -> Option<&'a mut dyn Roller> {
    roller
        .as_mut()
        .map(|roller| &mut **roller as &mut dyn Roller)
}

impl<G: Rules> Run<G> {
    pub fn new(state: State<G>) -> Self {
        Self {
            state,
            log: Vec::new(),
            asks: Vec::new(),
            heard: Tape::default(),
            actions_run: 0,
        }
    }

    /// Queues a command's actions and works. It is refused if the rules take none of them.
    pub(super) fn command(
        &mut self,
        line: usize,
        actions: Vec<Action<G>>,
        content: &G::Content,
        mut roller: Option<&mut dyn Roller>,
    ) -> Result<(), Refusal> {
        self.must_have_room_for(actions.len())?;
        let queued = |(each, action)| {
            Pending::new(
                each,
                Origin {
                    line,
                    action,
                    blow: 0,
                },
            )
        };
        self.state
            .queue
            .pending
            .extend(actions.into_iter().zip(0..).map(queued));
        match self.pass(content, lend(&mut roller))? {
            Pass {
                accepted: false,
                refusal: Some(why),
                ..
            } => Err(why),
            Pass { stale: false, .. } => Ok(()),
            _ => self.work(content, roller),
        }
    }

    /// Makes corrections at once. The caller works afterwards.
    pub(super) fn correct(
        &mut self,
        corrections: &[Correction<G>],
        content: &G::Content,
    ) -> Result<(), Refusal> {
        let mut tapes: [Tape<G>; 3] = Default::default();
        match rules::correct(
            &self.state.campaign,
            content,
            corrections,
            Answers::known(Origin::default(), &mut tapes),
        ) {
            Outcome::Done(done) => {
                self.state.campaign = done.campaign;
                self.log.extend(done.log);
                let follow_ups = done
                    .follow_ups
                    .into_iter()
                    .map(|action| Pending::new(action, Origin::default()));
                self.state.queue.pending.splice(..0, follow_ups);
                Ok(())
            }
            Outcome::Refused(why) => Err(why),
            Outcome::Asks { .. } | Outcome::Unrolled => {
                refuse!("a correction cannot call for a roll")
            }
        }
    }

    pub fn work(
        &mut self,
        content: &G::Content,
        mut roller: Option<&mut dyn Roller>,
    ) -> Result<(), Refusal> {
        while self.pass(content, lend(&mut roller))?.stale {}
        Ok(())
    }

    /// Tries each action once, in order. Those that cannot finish go back on the queue.
    fn pass(
        &mut self,
        content: &G::Content,
        mut roller: Option<&mut dyn Roller>,
    ) -> Result<Pass, Refusal> {
        let mut pass = Pass::default();
        let mut blocked = HashSet::new();
        let mut untried = VecDeque::from(std::mem::take(&mut self.state.queue.pending));
        self.asks.clear();
        while let Some(mut pending) = untried.pop_front() {
            let involved = rules::involves(&pending.action);
            let must_wait = match &involved {
                Some(involved) => involved.iter().any(|who| blocked.contains(who)),
                None => !self.state.queue.pending.is_empty(),
            };
            if !must_wait {
                let due = self.take_due(&pending.action, content)?;
                if !due.is_empty() {
                    due.into_iter()
                        .chain([pending])
                        .rev()
                        .for_each(|each| untried.push_front(each));
                    continue;
                }
                match self.attempt(&mut pending, &mut untried, content, lend(&mut roller))? {
                    Attempt::Done => {
                        pass.accepted = true;
                        pass.stale |= !self.asks.is_empty();
                        continue;
                    }
                    Attempt::Refused(why) => {
                        pass.refusal.get_or_insert(why);
                        continue;
                    }
                    Attempt::Asks(question) => {
                        pass.accepted = true;
                        self.asks.push(Ask {
                            question: *question,
                            place: self.state.queue.pending.len(),
                        });
                    }
                    Attempt::Unrolled => pass.accepted = true,
                }
            }
            self.state.queue.pending.push(pending);
            let Some(involved) = involved else { break };
            blocked.extend(involved);
        }
        self.state.queue.pending.extend(untried);
        Ok(pass)
    }

    /// Runs an action. If it finishes, its follow-ups go ahead of the actions `behind` it.
    pub(super) fn attempt(
        &mut self,
        pending: &mut Pending<G>,
        behind: &mut VecDeque<Pending<G>>,
        content: &G::Content,
        mut roller: Option<&mut dyn Roller>,
    ) -> Result<Attempt<G>, Refusal> {
        self.must_have_room_for(1)?;
        self.actions_run += 1;
        let Pending {
            action,
            origin,
            tape,
            logged,
        } = pending;
        let answers = Answers::new(
            *origin,
            tape,
            &mut self.state.queue.spare,
            &mut self.heard,
            lend(&mut roller),
        );
        Ok(
            match rules::run(&self.state.campaign, content, action, answers) {
                Outcome::Unrolled => Attempt::Unrolled,
                Outcome::Asks {
                    question,
                    log,
                    corrected,
                } => {
                    self.log.extend(unsaid(logged, log));
                    if let Some(corrected) = corrected {
                        self.state.campaign = *corrected;
                    }
                    Attempt::Asks(question)
                }
                Outcome::Done(done) => {
                    let Done {
                        campaign,
                        log,
                        follow_ups,
                        cut_short,
                    } = *done;
                    self.state.campaign = campaign;
                    self.log.extend(unsaid(logged, log));
                    if !cut_short.is_empty() {
                        self.drop_actions_of(&cut_short, behind);
                    }
                    self.follow_up(pending, follow_ups, behind);
                    Attempt::Done
                }
                Outcome::Refused(why) => {
                    self.remark(format!("Left out: {why}"));
                    Attempt::Refused(why)
                }
            },
        )
    }

    fn must_have_room_for(&self, actions: usize) -> Result<(), Refusal> {
        if self.actions_run + actions > limits::ACTIONS {
            refuse!("that would set off more than {} actions", limits::ACTIONS);
        }
        Ok(())
    }

    fn drop_actions_of(&mut self, creatures: &[CreatureId], behind: &mut VecDeque<Pending<G>>) {
        let is_theirs = |action: &G::Action| {
            G::involves(action)
                .iter()
                .any(|who| creatures.contains(who))
        };
        let count = behind.len();
        behind
            .retain(|queued| !matches!(&queued.action, Action::Game(action) if is_theirs(action)));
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
        for (place, follow_up) in follow_ups.into_iter().enumerate().rev() {
            let mut origin = done.origin;
            if matches!(&follow_up, Action::Game(action) if G::has_own_dice(action)) {
                origin.blow = origin
                    .blow
                    .wrapping_mul(limits::CREATURES)
                    .wrapping_add(place + 1);
            }
            let goes_first = |queued: &&Pending<G>| match (&done.action, &follow_up, &queued.action)
            {
                (Action::Game(done), Action::Game(follow_up), Action::Game(queued)) => {
                    G::gives_way(&self.state.campaign, done, follow_up, queued)
                }
                _ => false,
            };
            let ahead = behind.iter().take_while(goes_first).count();
            behind.insert(ahead, Pending::new(follow_up, origin));
        }
    }

    /// Adds a line that no rule wrote, unless it would only repeat the last.
    pub(super) fn remark(&mut self, text: String) {
        let line = LogEntry {
            round: self.state.campaign.fight.round,
            text: text.into(),
            ..LogEntry::default()
        };
        if self.log.last() != Some(&line) {
            self.log.push(line);
        }
    }

    /// Gives an answer to the action that asks. The caller works afterwards.
    pub(super) fn answer(&mut self, ask: &Ask<G>, answer: Answer<G>) -> Result<(), Refusal> {
        rules::check_answer(&ask.question, &answer)?;
        if let Some(pending) = self.state.queue.pending.get_mut(ask.place) {
            let given = Answers::record(pending.origin, &ask.question, answer);
            self.heard.answers.push(given.clone());
            pending.tape.answers.push(given);
        }
        Ok(())
    }
}

/// A rerun says again what it said before. Returns the lines that are new, and notes them as said.
fn unsaid(logged: &mut Vec<Text>, mut log: Vec<LogEntry>) -> Vec<LogEntry> {
    for said in logged.iter() {
        if let Some(place) = log.iter().position(|entry| entry.text == *said) {
            log.remove(place);
        }
    }
    logged.extend(log.iter().map(|entry| entry.text.clone()));
    log
}
