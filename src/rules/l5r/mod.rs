//! The rules of L5R conflicts, and critical strikes.

mod actions;
pub mod advice;
mod answer_check;
mod benefits;
mod check;
mod conditions;
mod critical;
mod damage;
mod dice_pool;
mod duel;
mod in_effect;
mod keep;
mod parry;
mod scene;
mod spend;
mod strife;
mod strike;

pub use in_effect::InEffect;

use super::waiting::Deadline;
use super::{Flow, OwnDice, Rules};
use crate::content::l5r::Content;
use crate::content::{Flaw, HouseTable};
use crate::model::l5r::{
    Action, Answer, CheckShape, Condition, Creature, Effect, Kind, L5r, Strike,
};
use crate::model::{Campaign, CreatureId, Duration, Rest, Side};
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
        match action {
            Action::Damage {
                targets,
                amount,
                damage,
            } => damage::deal(cx, targets, amount, damage),
            Action::Hit {
                who,
                amount,
                damage,
            } => damage::hit(cx, *who, *amount, damage),
            Action::Critical { who, critical } => critical::resist(cx, *who, *critical),
            Action::Injure {
                who,
                ring,
                critical,
            } => critical::injure(cx, *who, *ring, *critical),
            Action::Wound { who, ring, wound } => critical::wound_alone(cx, *who, *ring, *wound),
            Action::Check {
                who,
                skill,
                tn,
                approach,
            } => actions::plain_check(cx, *who, *skill, *tn, approach),
            Action::Stance { who, ring } => scene::take_stance(cx, *who, *ring),
            Action::Strife { who, change } => strife::by_hand(cx, *who, *change),
            Action::Heal { targets, amount } => damage::heal(cx, targets, amount),
            Action::Session => scene::new_session(cx),
            Action::Strike(strike) => strike::strike(cx, strike),
            Action::Guard { by, ward, approach } => actions::guard(cx, *by, *ward, approach),
            Action::Breathe(who) => actions::breathe(cx, *who),
            Action::FirstAid { by, who, approach } => actions::first_aid(cx, *by, *who, approach),
            Action::Treat {
                by,
                who,
                condition,
                approach,
            } => actions::treat(cx, *by, *who, condition, approach),
            Action::Burn {
                who,
                strife,
                damage,
                deadliness,
            } => actions::burn(cx, *who, *strife, *damage, *deadliness),
            Action::Unmask(who) => actions::unmask(cx, *who),
            Action::Wake(who) => actions::wake(cx, *who),
            Action::Duel {
                duelists,
                objective,
            } => duel::begin(cx, *duelists, *objective),
            Action::Bid(who) => duel::bid(cx, *who),
            Action::Staredown(who) => duel::staredown(cx, *who),
            Action::Opening { who, unmasked, .. } => duel::opening(cx, *who, *unmasked),
            Action::Conclude(rolled) if cx.get(rolled.check.who)?.sheet.dead => Ok(()),
            Action::Conclude(rolled) => check::conclude(cx, rolled),
            Action::Judge(who) => duel::judge(cx, *who),
        }
    }

    fn involves(action: &Action) -> Vec<CreatureId> {
        match action {
            Action::Damage { targets, .. } | Action::Heal { targets, .. } => targets.clone(),
            Action::Hit { who, .. }
            | Action::Critical { who, .. }
            | Action::Injure { who, .. }
            | Action::Wound { who, .. }
            | Action::Check { who, .. }
            | Action::Burn { who, .. }
            | Action::Staredown(who)
            | Action::Breathe(who)
            | Action::Unmask(who)
            | Action::Wake(who)
            | Action::Bid(who)
            | Action::Judge(who)
            | Action::Stance { who, .. }
            | Action::Strife { who, .. } => vec![*who],
            Action::Strike(Strike {
                by, target: who, ..
            })
            | Action::Guard { by, ward: who, .. }
            | Action::Opening {
                opponent: by, who, ..
            }
            | Action::FirstAid { by, who, .. }
            | Action::Treat { by, who, .. } => vec![*by, *who],
            Action::Duel { duelists, .. } => duelists.to_vec(),
            Action::Conclude(rolled) => rolled.check.involved(),
            Action::Session => Vec::new(),
        }
    }

    fn own_dice<'a>(_: &Campaign<Self>, action: &'a Action) -> Option<OwnDice<'a>> {
        match action {
            Action::Strike(strike) => Some(OwnDice::Aimed {
                attacker: Some(strike.by),
                targets: std::slice::from_ref(&strike.target),
            }),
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
            Action::Conclude(rolled) if rolled.check.resisted().is_some() => {
                Deadline::BeforeTimePasses
            }
            Action::Heal { .. } => Deadline::LongRest,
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
        duel::round_starts(cx)
    }

    fn round_ends(cx: &mut Cx) -> Flow {
        duel::round_ends(cx)
    }

    fn turn_starts(cx: &mut Cx, who: CreatureId) -> Flow {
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

    fn condition_name(content: &Content, id: &Slug) -> Option<String> {
        content.condition(id).map(|rule| rule.name.to_string())
    }
}
