//! What a running action can see and do. `log` and `ask` hold the rest of it.

mod ask;
mod edits;
mod log;
mod working;

use std::mem::take;
use std::sync::Arc;

use super::{Answers, Done, Keeps, Outcome, Rules, cards, secrets};
use crate::model::{Action, Campaign, Creature, CreatureId, Ids, LogEntry, Question, TriggerId};
use crate::words::{Refusal, Text, refuse};

pub use ask::{at_least_zero, typed};
use edits::Edits;
use working::WorkingCampaign;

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
    pub campaign: WorkingCampaign<'a, G>,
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
    pub(super) follow_ups: Vec<Action<G>>,
    last: Vec<Action<G>>,
    pub(super) cut_short: Vec<CreatureId>,
    edits: Edits<G>,
    corrected: Option<Box<Campaign<G>>>,
}

impl<'a, G: Rules> Cx<'a, G> {
    pub(super) fn new(
        campaign: &'a mut Campaign<G>,
        content: &'a G::Content,
        answers: Answers<'a, G>,
        keeps: Keeps,
    ) -> Self {
        Self {
            campaign: WorkingCampaign::new(campaign, keeps != Keeps::Nothing),
            content,
            chain: Vec::new(),
            answers,
            keeps_log: keeps == Keeps::BackupAndLog,
            subject: None,
            question: None,
            log: Vec::new(),
            has_untold_change: false,
            lines_of_change: Vec::new(),
            follow_ups: Vec::new(),
            last: Vec::new(),
            cut_short: Vec::new(),
            edits: Edits::default(),
            corrected: None,
        }
    }

    /// Makes ready for another action.
    pub(super) fn begin_afresh(&mut self) {
        self.campaign.commit();
        self.chain.clear();
        self.cut_short.clear();
        if !self.edits.is_empty() {
            self.edits = Edits::default();
        }
    }

    /// Settles whoever was changed, if the rule has come to its end.
    pub(super) fn settle_after(&mut self, rule: Flow) -> Flow {
        match rule {
            Ok(()) | Err(Stop::Skipped) if self.edits.is_empty() => Ok(()),
            Ok(()) | Err(Stop::Skipped) => self.settle(),
            stopped => stopped,
        }
    }

    pub(super) fn queue_the_last(&mut self) {
        if !self.last.is_empty() {
            self.follow_ups.append(&mut self.last);
        }
    }

    fn settle(&mut self) -> Flow {
        while let Some((who, before)) = self.edits.first_unsettled() {
            if self.campaign.roster.get(who).is_some() {
                G::settle(self, who, before.as_deref())?;
                // Only now is it known which pools its rules give it.
                super::pools::settle(self, who)?;
            }
            self.edits.mark_settled(who);
        }
        Ok(())
    }

    pub(super) fn finish(&mut self, rule: Flow) -> Outcome<G> {
        let result = self.settle_after(rule);
        secrets::mark(&mut self.log, self.campaign.before(), &self.campaign);
        if !matches!(result, Ok(()) | Err(Stop::Skipped)) {
            self.campaign.restore();
        }
        match result {
            Ok(()) | Err(Stop::Skipped) => Outcome::Done(self.done()),
            Err(Stop::Asks) => self.open_question(),
            Err(Stop::Unrolled) => Outcome::Unrolled,
            Err(Stop::Refused(why)) => Outcome::Refused(why),
        }
    }

    fn done(&mut self) -> Done<G> {
        if !self.log.is_empty() {
            secrets::note_blows(&mut self.campaign, &self.log);
            cards::show(&mut self.campaign, self.answers.origin().line, &self.log);
        }
        self.queue_the_last();
        Done {
            log: take(&mut self.log),
            follow_ups: take(&mut self.follow_ups),
            cut_short: take(&mut self.cut_short),
        }
    }

    fn open_question(&mut self) -> Outcome<G> {
        let Some(question) = self.question.take() else {
            return Outcome::Refused(Refusal::new("a rule stopped with no question"));
        };
        let mut log = take(&mut self.log);
        for &place in self.lines_of_change.iter().rev() {
            log.remove(place);
        }
        if let Some(corrected) = self.corrected.take() {
            *self.campaign = *corrected;
        }
        Outcome::Asks { question, log }
    }

    /// For a quick look. It is cheaper than [`Self::get`], but nothing can be changed meanwhile.
    pub fn peek(&self, who: CreatureId) -> Flow<&Arc<Creature<G>>> {
        self.campaign.roster.get(who).ok_or_else(has_left)
    }

    /// The creature as it is now. Later edits do not show in it.
    pub fn get(&self, who: CreatureId) -> Flow<Arc<Creature<G>>> {
        self.peek(who).cloned()
    }

    pub fn peek_living(&self, who: CreatureId) -> Flow<&Arc<Creature<G>>> {
        let creature = self.peek(who)?;
        if let Some(why) = G::beyond_reach(creature) {
            refuse!("{} {why}", creature.name);
        }
        Ok(creature)
    }

    pub fn living(&self, who: CreatureId) -> Flow<Arc<Creature<G>>> {
        self.peek_living(who).cloned()
    }

    /// The first living target, and all of them. Refused only if there is none.
    pub fn those_living(&self, targets: &[CreatureId]) -> Flow<(CreatureId, Ids)> {
        let is_living = |creature: &Arc<Creature<G>>| G::beyond_reach(creature).is_none();
        let mut alive = Ids::new();
        for &who in targets {
            if self.campaign.roster.get(who).is_some_and(is_living) {
                alive.push(who);
            }
        }
        match alive.first() {
            Some(&first) => Ok((first, alive)),
            None => {
                let first = targets.first().ok_or_else(has_left)?;
                Ok((self.peek_living(*first)?.id, alive))
            }
        }
    }

    pub fn edit(&mut self, who: CreatureId) -> Flow<&mut Creature<G>> {
        self.recheck(who);
        self.has_untold_change = true;
        self.campaign.roster.get_mut(who).ok_or_else(has_left)
    }

    /// Has a creature settled after this action, for when something that it depends on has changed.
    pub fn recheck(&mut self, who: CreatureId) {
        let roster = &self.campaign.roster;
        self.edits.note(who, || roster.get(who).cloned());
    }

    /// Puts a newcomer in the roster.
    pub(super) fn insert(&mut self, place: usize, creature: Creature<G>) {
        self.edits.note(creature.id, || None);
        self.has_untold_change = true;
        self.campaign.roster.insert(place, Arc::new(creature));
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
        self.corrected = Some(Box::new(self.campaign.clone()));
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

#[cold]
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
