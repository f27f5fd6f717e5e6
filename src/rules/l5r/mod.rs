//! The rules of L5R conflicts, and critical strikes.

mod actions;
pub mod advice;
mod answer_check;
mod benefits;
mod check;
mod circumstances;
mod conditions;
mod critical;
mod damage;
mod dice_pool;
mod dispatch;
mod downtime;
mod duel;
mod ground;
mod helpers;
mod in_effect;
mod keep;
mod kept;
mod parry;
mod scene;
mod spend;
mod strife;
mod technique;
mod throw;
mod treatment;
mod weapons;

pub use dice_pool::peculiarities;
pub use downtime::wound_on;
pub use duel::score;
pub use helpers::can_help;
pub use in_effect::{InEffect, sum};
pub use technique::{Figures, is_open_with};
pub use weapons::weapon_for;

use super::pools::{self, Occasion};
use super::waiting::Deadline;
use super::{Flow, OwnDice, Rules};
use crate::content::l5r::Content;
use crate::content::{Flaw, HouseTable};
use crate::model::l5r::{
    Action, Answer, CheckShape, Condition, Creature, Effect, Kind, L5r, PartInRound, TechniqueUse,
};
use crate::model::{Campaign, CreatureId, Duration, Pool, Rest, Side};
use crate::words::{Refusal, Slug};

type Cx<'a> = super::Cx<'a, L5r>;

fn are_squad_mates(one: &Creature, other: &Creature) -> bool {
    one.id != other.id && one.squad.is_some() && one.squad == other.squad
}

impl Rules for L5r {
    type Content = Content;

    fn content(campaign: &Campaign<Self>) -> Result<Content, Flaw> {
        Content::load(&campaign.house)
    }

    fn house_tables() -> Vec<HouseTable<Self::House>> {
        Content::house_tables()
    }

    fn run(cx: &mut Cx, action: &Action) -> Flow {
        dispatch::run(cx, action)
    }

    fn involves(action: &Action) -> Vec<CreatureId> {
        dispatch::involves(action)
    }

    /// A check is told in the row of whoever makes it.
    fn subject(action: &Action) -> Option<CreatureId> {
        match action {
            Action::Use(using) => Some(using.by),
            Action::Resist(check) => Some(check.who),
            Action::Conclude(rolled) => Some(rolled.check.who),
            _ => super::only(&dispatch::involves(action)),
        }
    }

    fn own_dice<'a>(_: &Campaign<Self>, action: &'a Action) -> Option<OwnDice<'a>> {
        match action {
            Action::Use(using)
                if using.technique != *TechniqueUse::GUARD && !using.targets.is_empty() =>
            {
                Some(OwnDice::Aimed {
                    attacker: Some(using.by),
                    targets: &using.targets,
                })
            }
            _ => None,
        }
    }

    fn check_answer(_: Kind, shape: &CheckShape, answer: &Answer) -> Result<(), Refusal> {
        answer_check::check(shape, answer)
    }

    fn basis(shape: &CheckShape, answer: &Answer) -> String {
        answer_check::basis(shape, answer)
    }

    /// A blow that has landed is settled with the stance and the fatigue that it met.
    fn deadline(action: &Action, _: Kind) -> Deadline {
        match action {
            Action::Hit { .. } | Action::Burn { .. } => Deadline::BeforeTimePasses,
            Action::Critical { .. } | Action::Injure { .. } | Action::Wound { .. } => {
                Deadline::BeforeTimePasses
            }
            Action::Conclude(rolled) if rolled.check.is_resist() => Deadline::BeforeTimePasses,
            Action::Resist(check) if check.is_resist() => Deadline::BeforeTimePasses,
            Action::Heal { .. } | Action::Resist(_) => Deadline::LongRest,
            _ => Deadline::Fight,
        }
    }

    fn opens_round(action: &Action) -> bool {
        matches!(action, Action::Staredown(_))
    }

    fn is_for_one_round(action: &Action) -> bool {
        matches!(action, Action::Bid(_) | Action::Opening { .. })
    }

    fn gives_way(
        campaign: &Campaign<Self>,
        done: &Action,
        follow_up: &Action,
        queued: &Action,
    ) -> bool {
        duel::gives_way(campaign, done, follow_up, queued)
    }

    fn settle(cx: &mut Cx, who: CreatureId, before: Option<&Creature>) -> Flow {
        conditions::settle(cx, who, before)
    }

    fn beyond_reach(creature: &Creature) -> Option<&'static str> {
        creature
            .sheet
            .dead
            .then_some("is dead; `set WHO dead=no` or `undo` overrules that")
    }

    fn takes_turns(creature: &Creature) -> bool {
        let only_watches = creature.sheet.onlooker && creature.initiative.is_none();
        !creature.sheet.is_out() && !only_watches
    }

    fn has_used_turn(creature: &Creature) -> bool {
        creature.sheet.this_round == PartInRound::Helped
    }

    fn is_down(creature: &Creature) -> bool {
        creature.sheet.dead || creature.sheet.is_incapacitated()
    }

    fn is_finished(creature: &Creature) -> bool {
        creature.sheet.is_out()
    }

    fn shares_initiative(creature: &Creature) -> bool {
        creature.sheet.minion
    }

    fn initiative(cx: &mut Cx, first: CreatureId, group: &[CreatureId]) -> Flow<i32> {
        scene::initiative(cx, first, group)
    }

    /// The lower honor goes first. After that, player characters lead and minions come last.
    fn tiebreak(creature: &Creature) -> [i16; 2] {
        let precedence = match creature.side {
            _ if creature.sheet.minion => 0,
            Side::Pc => 2,
            Side::Ally | Side::Foe => 1,
        };
        [-i16::from(creature.sheet.honor), precedence]
    }

    fn round_starts(cx: &mut Cx) -> Flow {
        pools::refill_everyone(cx, Occasion::RoundStarts)?;
        duel::round_starts(cx);
        Ok(())
    }

    fn extra_turns(cx: &mut Cx) -> Flow<Vec<CreatureId>> {
        duel::challenge::begin_clashes(cx)
    }

    fn round_ends(cx: &mut Cx) -> Flow {
        actions::round_ends(cx)?;
        duel::round_ends(cx)
    }

    fn turn_starts(cx: &mut Cx, who: CreatureId) -> Flow {
        actions::remind_of_a_wait(cx, who)?;
        conditions::end_with(cx, who, &Effect::Surprised)
    }

    fn turn_ends(cx: &mut Cx, who: CreatureId) -> Flow {
        conditions::turn_ends(cx, who)
    }

    fn fight_ends(cx: &mut Cx) -> Flow {
        scene::end(cx)
    }

    fn rest(cx: &mut Cx, who: CreatureId, length: Rest) -> Flow {
        scene::rest(cx, who, length)
    }

    fn impose(
        cx: &mut Cx,
        who: CreatureId,
        condition: &Condition,
        lasts: Option<Duration>,
    ) -> Flow {
        conditions::impose(cx, who, condition, lasts)
    }

    fn clear(cx: &mut Cx, who: CreatureId, condition: &Slug) -> Flow {
        conditions::clear(cx, who, condition)
    }

    fn pools(_: &Campaign<Self>, _: &Content, creature: &Creature) -> Vec<Pool> {
        creature
            .sheet
            .techniques
            .iter()
            .filter_map(|technique| technique.pool())
            .collect()
    }

    fn condition_name(content: &Content, id: &Slug) -> Option<String> {
        content.condition(id).map(|rule| rule.name.to_string())
    }
}

/// Whether a crowd would stop striking it.
pub fn has_fallen(creature: &Creature) -> bool {
    L5r::is_down(creature) || creature.sheet.is_out() || creature.holds("unconscious")
}
