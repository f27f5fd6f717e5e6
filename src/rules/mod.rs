//! The rules. Pure: no I/O, clock, random source or screen.
//!
//! A rule reads like the rulebook. When it needs a roll or a choice that has not been given, it
//! stops with the question and its changes are taken back. The caller gets an answer, and runs the
//! same action again.

mod answer_check;
mod answers;
mod cards;
mod conditions;
mod context;
mod decider;
pub mod dnd5e;
mod encounters;
pub mod l5r;
mod naming;
mod order;
mod pools;
mod roster;
mod secrets;
mod straight;
mod timers;
mod turn;
pub mod waiting;

pub use answer_check::check_answer;
pub use answers::{Answers, Sources, still_fits};
pub use cards::card_stands;
pub use context::{Cx, Flow, Stop};
pub use decider::Decider;
pub use encounters::summary;
pub use naming::check_name;
pub use pools::pools_of;
pub use roster::SheetEdit;
pub use secrets::acts_in_sight;
pub use straight::{Finished, Halt, StraightRun};
pub use timers::timer_words;
pub use turn::{turns_to_come, up_next};
use waiting::Deadline;

use crate::content::{Flaw, HouseTable};
use crate::model::{
    Action, Answer, Campaign, Condition, Creature, CreatureId, Duration, Encounter, Game, LogEntry,
    Pool, Question, Rest,
};
use crate::words::{Refusal, Slug};

/// What one game adds to turn order, timers and the roster, which are written once for both.
pub trait Rules: Game {
    /// The tables that its rules look things up in.
    type Content: Send + Sync;

    fn content(campaign: &Campaign<Self>) -> Result<Self::Content, Flaw>;

    fn house_tables() -> Vec<HouseTable<Self::House>>;

    fn run(cx: &mut Cx<Self>, action: &Self::Action) -> Flow;

    /// The creatures whose later actions must wait for this one.
    fn involves(action: &Self::Action) -> Vec<CreatureId>;

    /// The creature in whose row of the screen's log this action is told, if it is about one.
    fn subject(action: &Self::Action) -> Option<CreatureId>;

    /// The creatures whose waiting questions must be answered before this action can be run
    /// rightly.
    fn must_answer_first(_campaign: &Campaign<Self>, _action: &Self::Action) -> Vec<CreatureId> {
        Vec::new()
    }

    /// How a replay finds an action's rolls. `None` if they count as those of the action that it
    /// follows.
    fn own_dice<'a>(campaign: &Campaign<Self>, action: &'a Self::Action) -> Option<OwnDice<'a>>;

    /// Whether an answer can be right for a question of the game's own shape.
    fn check_answer(
        kind: Self::Kind,
        shape: &Self::Shape,
        answer: &Answer<Self>,
    ) -> Result<(), Refusal>;

    /// What such an answer takes for granted. If that changes, a replay asks again.
    fn basis(shape: &Self::Shape, answer: &Answer<Self>) -> String;

    /// How long a question of this action can be put off.
    fn deadline(action: &Self::Action, question: Self::Kind) -> Deadline;

    /// Whether this opens a new round, so that whatever was for the last one lapses.
    fn opens_round(_action: &Self::Action) -> bool {
        false
    }

    fn is_for_one_round(_action: &Self::Action) -> bool {
        false
    }

    /// Whether a follow-up of `done` goes behind `queued`, which happens at the same moment or has
    /// the right of way.
    fn gives_way(
        _campaign: &Campaign<Self>,
        _done: &Self::Action,
        _follow_up: &Self::Action,
        _queued: &Self::Action,
    ) -> bool {
        false
    }

    /// Restores what must always hold of a creature, after any action has changed it.
    fn settle(cx: &mut Cx<Self>, who: CreatureId, before: Option<&Creature<Self>>) -> Flow;

    /// Runs as a creature joins the roster.
    fn arrives(_cx: &mut Cx<Self>, _who: CreatureId) -> Flow {
        Ok(())
    }

    /// Why nothing can be done to a creature or by it, with the way to overrule that: `is dead;
    /// ...`.
    fn beyond_reach(creature: &Creature<Self>) -> Option<&'static str>;

    fn takes_turns(creature: &Creature<Self>) -> bool;

    /// Whether it has used the turn that it has yet to come to in this round.
    fn has_used_turn(_creature: &Creature<Self>) -> bool {
        false
    }

    /// Whether it has fallen, dead or not.
    fn is_down(creature: &Creature<Self>) -> bool;

    /// Whether it is dead, or otherwise finished for good.
    fn is_finished(creature: &Creature<Self>) -> bool;

    /// Whether copies that were added together act on one initiative.
    fn shares_initiative(creature: &Creature<Self>) -> bool;

    /// One initiative value for all of `group`, found for its first member.
    fn initiative(cx: &mut Cx<Self>, first: CreatureId, group: &[CreatureId]) -> Flow<i32>;

    /// Of two with the same initiative, the higher acts first.
    fn tiebreak(creature: &Creature<Self>) -> [i16; 2];

    fn round_starts(_cx: &mut Cx<Self>) -> Flow {
        Ok(())
    }

    /// Once all have had their turns: those who take one more before the round ends.
    fn extra_turns(_cx: &mut Cx<Self>) -> Flow<Vec<CreatureId>> {
        Ok(Vec::new())
    }

    fn round_ends(_cx: &mut Cx<Self>) -> Flow {
        Ok(())
    }

    fn turn_starts(cx: &mut Cx<Self>, who: CreatureId) -> Flow;

    fn turn_ends(cx: &mut Cx<Self>, who: CreatureId) -> Flow;

    /// How hard an encounter is for this party, if the game has a measure.
    fn weigh(
        _campaign: &Campaign<Self>,
        _content: &Self::Content,
        _encounter: &Encounter<Self>,
    ) -> Option<String> {
        None
    }

    /// The XP that the party has earned by a creature, as it stands.
    fn bounty(_creature: &Creature<Self>) -> u64 {
        0
    }

    /// Runs as a fight ends, before the foes have left.
    fn award(_cx: &mut Cx<Self>) {}

    /// Runs after the foes have left.
    fn fight_ends(cx: &mut Cx<Self>) -> Flow;

    fn rest(cx: &mut Cx<Self>, who: CreatureId, length: Rest) -> Flow;

    fn impose(
        cx: &mut Cx<Self>,
        who: CreatureId,
        condition: &Condition<Self>,
        lasts: Option<Duration>,
    ) -> Flow;

    fn clear(cx: &mut Cx<Self>, who: CreatureId, condition: &Slug) -> Flow;

    /// Runs once conditions have been taken off, however that came about.
    fn conditions_ended(_cx: &mut Cx<Self>, _who: CreatureId, _ended: &[Condition<Self>]) -> Flow {
        Ok(())
    }

    /// Runs after that for those whose timers have run out in the course of play.
    fn time_ran_out(_cx: &mut Cx<Self>, _who: CreatureId, _ended: &[Condition<Self>]) -> Flow {
        Ok(())
    }

    /// The pools that the rules give a creature, each full.
    fn pools(
        _campaign: &Campaign<Self>,
        _content: &Self::Content,
        _creature: &Creature<Self>,
    ) -> Vec<Pool> {
        Vec::new()
    }

    /// The other conditions that are worth naming as this one is gained.
    fn brought_by(_condition: &Condition<Self>) -> Vec<String> {
        Vec::new()
    }

    /// A standard condition's name.
    fn condition_name(content: &Self::Content, id: &Slug) -> Option<String>;

    fn name_of(content: &Self::Content, condition: &Condition<Self>) -> String {
        let label = || {
            condition
                .label
                .as_ref()
                .map_or_else(|| condition.id.title(), ToString::to_string)
        };
        Self::condition_name(content, &condition.id).unwrap_or_else(label)
    }
}

/// What tells an action's rolls from those of the others beside it.
pub enum OwnDice<'a> {
    /// Its place among those with the same targets. It has an `attacker` if it is one attack.
    Aimed {
        attacker: Option<CreatureId>,
        targets: &'a [CreatureId],
    },
    /// What they are for, in words that stay the same if a correction takes the others away.
    Named(String),
}

/// What is kept while an action runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keeps {
    BackupAndLog,
    /// Enough to take back an action that does not finish.
    Backup,
    /// Only for a [`StraightRun`].
    Nothing,
}

/// What came of running an action. Only one that is `Done` has changed the campaign, apart from a
/// correction that holds whatever the answer.
pub enum Outcome<G: Game> {
    Done(Done<G>),
    /// With the log so far.
    Asks {
        question: Box<Question<G>>,
        log: Vec<LogEntry>,
    },
    /// It needs dice, and was given none to roll.
    Unrolled,
    Refused(Refusal),
}

/// An action that has finished.
pub struct Done<G: Game> {
    pub log: Vec<LogEntry>,
    pub follow_ups: Vec<Action<G>>,
    /// The creatures whose queued actions it has put an end to.
    pub cut_short: Vec<CreatureId>,
}

pub fn run<'a, G: Rules>(
    campaign: &'a mut Campaign<G>,
    content: &'a G::Content,
    action: &Action<G>,
    answers: Answers<'a, G>,
    keeps: Keeps,
) -> Outcome<G> {
    let mut cx = Cx::new(campaign, content, answers, keeps);
    if cx.keeps_log {
        cx.subject = subject(action);
    }
    let result = dispatch(&mut cx, action);
    cx.finish(result)
}

/// Makes edits to sheets, which were read against this very campaign. They set off no rule, and ask
/// nothing.
pub fn edit_sheets<'a, G: Rules>(
    campaign: &'a mut Campaign<G>,
    content: &'a G::Content,
    edits: &[SheetEdit<G>],
    answers: Answers<'a, G>,
    keeps: Keeps,
) -> Outcome<G> {
    let mut cx = Cx::new(campaign, content, answers, keeps);
    let mut each = edits.iter();
    let result = each.try_for_each(|edit| roster::edit_sheet(&mut cx, edit));
    cx.finish(result)
}

/// Whose later actions must wait for this one. `None` is the whole table: it waits for all before
/// it, too.
pub fn involves<G: Rules>(action: &Action<G>) -> Option<Vec<CreatureId>> {
    match action {
        Action::Game(action) => Some(G::involves(action)),
        Action::Initiative(group) => Some(group.to_vec()),
        Action::Impose { who, .. }
        | Action::Clear { who, .. }
        | Action::ClearFrom { who, .. }
        | Action::CountTurn(who) => Some(vec![*who]),
        _ => None,
    }
}

/// The creature in whose row of the screen's log an action is told.
pub fn subject<G: Rules>(action: &Action<G>) -> Option<CreatureId> {
    match action {
        Action::Game(action) => G::subject(action),
        _ => only(&involves(action)?),
    }
}

/// The one creature of a list, if it has just one.
fn only(creatures: &[CreatureId]) -> Option<CreatureId> {
    match creatures {
        [one] => Some(*one),
        _ => None,
    }
}

fn dispatch<G: Rules>(cx: &mut Cx<G>, action: &Action<G>) -> Flow {
    match action {
        Action::Join(arrival) => roster::join(cx, arrival),
        Action::Remove(who) => roster::remove(cx, who),
        Action::SetInitiative { who, value } => order::set_initiative(cx, *who, *value),
        Action::Move { who, direction } => order::shift(cx, *who, *direction),
        Action::CallInitiative => order::call_initiative(cx),
        Action::Initiative(group) => order::roll_initiative(cx, group),
        Action::Begin => turn::begin(cx),
        Action::Next => turn::next(cx),
        Action::PassTurn => turn::pass(cx),
        Action::CountTurn(who) => timers::tick(cx, timers::Moment::TurnCounts(*who)),
        Action::End => turn::end(cx),
        Action::Impose {
            who,
            condition,
            lasts,
        } => G::impose(cx, *who, condition, *lasts),
        Action::Clear { who, condition } => G::clear(cx, *who, condition),
        Action::ClearFrom {
            who,
            condition,
            source,
        } => conditions::clear_from(cx, *who, condition, *source),
        Action::Rest { who, length } => {
            cards::take_down_news(&mut cx.campaign.fight, who);
            who.iter().try_for_each(|&who| G::rest(cx, who, *length))
        }
        Action::Roll(dice) => {
            let rolled = cx.throw(CreatureId::default(), G::PLAIN_ROLL, dice)?;
            cx.say(format_args!("Roll {} = {}", rolled.working, rolled.total));
            Ok(())
        }
        Action::Configure { options, change } => {
            cx.campaign.options = options.clone();
            cx.say(format_args!("Option {change}"));
            // An option such as the edition changes what holds of every creature.
            cx.campaign
                .roster
                .ids(|_| true)
                .into_iter()
                .try_for_each(|who| cx.edit(who).map(drop))
        }
        Action::Title(title) => {
            cx.campaign.fight.title = title.clone();
            cx.say(format_args!("This fight is \"{title}\""));
            Ok(())
        }
        Action::Prepare { encounter, arrival } => {
            encounters::prepare(cx, encounter, arrival.as_deref())
        }
        Action::Recount {
            encounter,
            group,
            count,
        } => encounters::recount(cx, encounter, *group, *count),
        Action::Start(encounter) => encounters::start(cx, encounter),
        Action::Discard(encounter) => encounters::discard(cx, encounter),
        Action::House { house, change } => {
            cx.campaign.house = house.clone();
            cx.say(format_args!("House rules: {change}"));
            conditions::end_unknown(cx)
        }
        Action::Game(action) => G::run(cx, action),
    }
}
