//! What a running action can see and do. `log` and `ask` hold the rest of it.

mod ask;
mod log;

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Answers, Done, Outcome, Rules, cards, secrets};
use crate::model::{Action, Campaign, Creature, CreatureId, LogEntry, Question, TriggerId};
use crate::words::{Refusal, Text, refuse};

pub use ask::{at_least_zero, typed};

/// Why a rule stopped short.
#[derive(Debug)]
pub enum Stop {
    /// It has put a question, which its [`Cx`] holds.
    Asks,
    /// The GM left this step out, and with it whatever would have followed.
    Skipped,
    Unrolled,
    Refused(Refusal),
}

impl From<Refusal> for Stop {
    fn from(why: Refusal) -> Self {
        Self::Refused(why)
    }
}

pub type Flow<T = ()> = Result<T, Stop>;

/// All that one running action can see and do.
pub struct Cx<'a, G: Rules> {
    pub campaign: Campaign<G>,
    pub content: &'a G::Content,
    /// The triggers that led to this action, oldest first.
    pub(super) chain: Vec<TriggerId>,
    pub(super) answers: Answers<'a, G>,
    /// Off, nothing is logged, so a rule need not word anything.
    pub keeps_log: bool,
    /// The creature that this action's lines are about, if they are about one.
    pub(super) subject: Option<CreatureId>,
    question: Option<Box<Question<G>>>,
    log: Vec<LogEntry>,
    /// A creature has been changed since the last line of the log, so the next line tells of a
    /// change.
    has_untold_change: bool,
    /// The places of such lines. While a question is open the changes are not made, so these are
    /// held back.
    lines_of_change: Vec<usize>,
    follow_ups: Vec<Action<G>>,
    last: Vec<Action<G>>,
    cut_short: Vec<CreatureId>,
    edited: BTreeSet<CreatureId>,
    corrected: Option<Campaign<G>>,
}

impl<'a, G: Rules> Cx<'a, G> {
    pub(super) fn new(
        campaign: Campaign<G>,
        content: &'a G::Content,
        answers: Answers<'a, G>,
        keeps_log: bool,
    ) -> Self {
        Self {
            campaign,
            content,
            chain: Vec::new(),
            answers,
            keeps_log,
            subject: None,
            question: None,
            log: Vec::new(),
            has_untold_change: false,
            lines_of_change: Vec::new(),
            follow_ups: Vec::new(),
            last: Vec::new(),
            cut_short: Vec::new(),
            edited: BTreeSet::new(),
            corrected: None,
        }
    }

    pub(super) fn settle(&mut self, before: &Campaign<G>) -> Flow {
        while let Some(&who) = self.edited.first() {
            if self.campaign.roster.get(who).is_some() {
                G::settle(self, who, before.roster.get(who).map(Arc::as_ref))?;
                // Only now is it known which pools its rules give it.
                super::pools::settle(self, who)?;
            }
            self.edited.remove(&who);
        }
        Ok(())
    }

    pub(super) fn finish(self, before: &Campaign<G>, result: Flow) -> Outcome<G> {
        let line = self.answers.origin().line;
        let Self {
            mut campaign,
            question,
            mut log,
            lines_of_change,
            mut follow_ups,
            last,
            cut_short,
            corrected,
            ..
        } = self;
        secrets::mark(&mut log, before, &campaign);
        match result {
            Ok(()) | Err(Stop::Skipped) => {
                secrets::note_blows(&mut campaign, &log);
                cards::show(&mut campaign, line, &log);
                follow_ups.extend(last);
                Outcome::Done(Box::new(Done {
                    campaign,
                    log,
                    follow_ups,
                    cut_short,
                }))
            }
            Err(Stop::Asks) => {
                let Some(question) = question else {
                    return Outcome::Refused(Refusal::new("a rule stopped with no question"));
                };
                for place in lines_of_change.into_iter().rev() {
                    log.remove(place);
                }
                Outcome::Asks {
                    question,
                    log,
                    corrected: corrected.map(Box::new),
                }
            }
            Err(Stop::Unrolled) => Outcome::Unrolled,
            Err(Stop::Refused(why)) => Outcome::Refused(why),
        }
    }

    /// The creature as it is now. Later edits do not show in it.
    pub fn get(&self, who: CreatureId) -> Flow<Arc<Creature<G>>> {
        self.campaign.roster.get(who).cloned().ok_or_else(has_left)
    }

    pub fn living(&self, who: CreatureId) -> Flow<Arc<Creature<G>>> {
        let creature = self.get(who)?;
        if let Some(why) = G::beyond_reach(&creature) {
            refuse!("{} {why}", creature.name);
        }
        Ok(creature)
    }

    /// The first living target, and all of them. Refused only if there is none.
    pub fn those_living(&self, targets: &[CreatureId]) -> Flow<(CreatureId, Vec<CreatureId>)> {
        let alive: Vec<_> = targets
            .iter()
            .copied()
            .filter(|&who| self.living(who).is_ok())
            .collect();
        let first = alive.first().or(targets.first()).ok_or_else(has_left)?;
        Ok((self.living(*first)?.id, alive))
    }

    pub fn edit(&mut self, who: CreatureId) -> Flow<&mut Creature<G>> {
        self.edited.insert(who);
        self.has_untold_change = true;
        self.campaign.roster.get_mut(who).ok_or_else(has_left)
    }

    /// Has a creature settled after this action, for when something that it depends on has changed.
    pub fn recheck(&mut self, who: CreatureId) {
        self.edited.insert(who);
    }

    pub fn sheet(&mut self, who: CreatureId) -> Flow<&mut G::Sheet> {
        self.edit(who).map(|creature| &mut creature.sheet)
    }

    pub fn name(&self, who: CreatureId) -> Text {
        self.campaign.roster.name(who).into()
    }

    /// Lets the changes so far stand while a question is open. The action will make them again when
    /// it is rerun.
    pub fn keep_correction(&mut self) {
        self.corrected = Some(self.campaign.clone());
        self.lines_of_change.clear();
    }

    /// Queues an action to run as soon as this one is done.
    pub fn then(&mut self, action: G::Action) {
        self.queue(Action::Game(action));
    }

    pub fn queue(&mut self, action: Action<G>) {
        self.follow_ups.push(action);
    }

    /// Runs part of a rule, and returns the follow-ups of that part in place of queueing them.
    pub fn holding_back<T>(
        &mut self,
        part: impl FnOnce(&mut Self) -> Flow<T>,
    ) -> Flow<(T, Vec<Action<G>>)> {
        let earlier = self.follow_ups.len();
        let value = part(self)?;
        Ok((value, self.follow_ups.split_off(earlier)))
    }

    pub fn has_follow_ups(&self) -> bool {
        !self.follow_ups.is_empty()
    }

    /// Queues an action behind all the other follow-ups.
    pub fn afterwards(&mut self, action: G::Action) {
        self.last.push(Action::Game(action));
    }

    /// Drops the game's actions that are queued behind this one for any of these creatures.
    pub fn cut_short(&mut self, creatures: &[CreatureId]) {
        self.cut_short.extend(creatures);
    }
}

fn has_left() -> Stop {
    Stop::Refused(Refusal::new("that creature has left the roster"))
}

/// For a step that the rule can go on without.
pub fn unless_skipped<T>(step: Flow<T>) -> Flow<Option<T>> {
    match step {
        Err(Stop::Skipped) => Ok(None),
        step => step.map(Some),
    }
}
