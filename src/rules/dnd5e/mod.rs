//! The rules of 5e combat, and Resolve.

mod aftermath;
mod answer_check;
mod applying;
mod attack;
mod auras;
mod budget;
mod casting;
mod character;
mod checks;
mod concentration;
mod conditions;
mod corrosion;
mod countering;
mod d20;
mod damage;
mod damage_roll;
mod defences;
mod draining;
mod endings;
mod escaping;
mod extra_damage;
mod features;
mod figures;
mod firing;
mod forms;
mod heads;
mod healing;
mod immunity;
mod in_effect;
mod instances;
mod lair;
mod life;
mod margins;
mod once_a_turn;
mod parrying;
mod pool_steps;
mod predicates;
mod resolve;
mod rest;
mod roll_modifiers;
mod routine;
mod save;
mod second_chances;
mod shared_damage;
mod spell_costs;
mod spell_defences;
mod splitting;
mod spreading;
mod steps;
mod summoning;
mod swallowing;
mod table;
mod targets;
mod threats;
mod triggers;
mod turn;
mod turn_damage;
mod wards;

pub use draining::drained_by;
pub use in_effect::InEffect;
pub use life::makes_death_saves;
pub use resolve::{has_last_stand, massive_at};
pub use spell_costs::Way;
pub use steps::may_harm;
pub use targets::leaves_out_user;

use self::checks::Check;
use super::waiting::Deadline;
use super::{Flow, OwnDice, Rules};
use crate::content::dnd5e::Content;
use crate::content::{Flaw, HouseTable};
use crate::model::dnd5e::{
    Action, Answer, Cause, Condition, Creature, D20Test, Dnd5e, Event, Kind, Life, is_a_place,
};
use crate::model::{Campaign, CreatureId, Duration, Encounter, Pool, Rest, Tone};
use crate::words::{Refusal, Slug};

type Cx<'a> = super::Cx<'a, Dnd5e>;

impl Rules for Dnd5e {
    type Content = Content;

    fn content(campaign: &Campaign<Self>) -> Result<Content, Flaw> {
        Content::load(&campaign.house)
    }

    fn house_tables() -> Vec<HouseTable<Self::House>> {
        Content::house_tables()
    }

    fn run(cx: &mut Cx, action: &Action) -> Flow {
        if let Some(blow) = action.blow().filter(|blow| !blow.chain.is_empty()) {
            cx.chain.extend_from_slice(&blow.chain);
        }
        match action {
            Action::Use {
                by,
                feature,
                targets,
                call,
            } => features::use_feature(cx, *by, feature, targets, call),
            Action::Clause {
                by,
                clause,
                targets,
                call,
            } => routine::run(cx, *by, clause, targets, call),
            Action::Cast(cast) => casting::cast(cx, cast),
            Action::Attack {
                by,
                target,
                attack,
                call,
            } => attack::attack(cx, *by, *target, attack, call),
            Action::Steps {
                targets,
                steps,
                blow,
            } => steps::roll(cx, targets, steps, blow),
            Action::Apply { who, steps, blow } => applying::apply(cx, *who, steps, blow),
            Action::Hit { who, harm, blow } => damage::hit(cx, *who, harm, blow),
            Action::Fall {
                who,
                taken,
                left_over,
                felling,
                blow,
            } => damage::fall(cx, *who, *taken, *left_over, felling, blow),
            Action::Concentrate { who, spell } => concentration::begin(cx, *who, spell),
            Action::KeepConcentration {
                who,
                casting,
                taken,
            } => concentration::save(cx, *who, *casting, *taken),
            Action::Landed { who, tie } => concentration::landed(cx, *who, *tie),
            Action::ShakeOff {
                who,
                condition,
                ability,
                dc,
            } => endings::shake_off(cx, *who, *condition, *ability, *dc),
            Action::Recharge { who, pool } => features::recharge(cx, *who, pool),
            Action::Session => rest::new_session(cx),
            Action::ResolveSave { who, taken } => resolve::save(cx, *who, *taken),
            Action::ResolveRoll { who, group } => resolve::roll(cx, *who, *group),
            Action::FinishRest(who, length) => rest::finish(cx, *who, *length),
            Action::Calm(who) => resolve::calm(cx, *who),
            Action::DeathSave(who) => life::death_save(cx, *who),
            Action::Check {
                who,
                ability,
                skill,
                said,
                dc,
            } => checks::check(
                cx,
                *who,
                skill.map_or(Check::Plain(*ability), Check::Skilled),
                said,
                *dc,
            ),
            Action::Escape { who, by, from, dc } => escaping::escape(cx, *who, *by, *from, *dc),
            Action::KeepDown { who, dc } => swallowing::keep_down(cx, *who, *dc),
            Action::Heal {
                targets,
                amount,
                by,
                cure,
            } => healing::heal(cx, targets, amount, *by, *cure),
            Action::Temp {
                targets,
                amount,
                by,
            } => healing::grant_temp(cx, targets, amount, *by),
            Action::Stabilize(who) => life::stabilize(cx, *who),
            Action::Revive(who) => life::revive(cx, *who),
            Action::EnterLair(who) => lair::enter(cx, *who),
        }
    }

    fn involves(action: &Action) -> Vec<CreatureId> {
        match action {
            Action::Attack { by, target, .. } => vec![*by, *target],
            Action::Use { by, targets, .. } | Action::Clause { by, targets, .. } => {
                targets.iter().copied().chain([*by]).collect()
            }
            Action::Cast(cast) => cast.targets.iter().copied().chain([cast.by]).collect(),
            Action::Steps { targets, blow, .. } => targets.iter().copied().chain(blow.by).collect(),
            Action::Escape { who, by, .. } => vec![*who, *by],
            Action::Session => Vec::new(),
            Action::Heal { targets, .. } | Action::Temp { targets, .. } => targets.clone(),
            Action::Apply { who, .. }
            | Action::Hit { who, .. }
            | Action::Landed { who, .. }
            | Action::Concentrate { who, .. }
            | Action::KeepConcentration { who, .. }
            | Action::ShakeOff { who, .. }
            | Action::Recharge { who, .. }
            | Action::Fall { who, .. }
            | Action::ResolveSave { who, .. }
            | Action::ResolveRoll { who, .. }
            | Action::Check { who, .. }
            | Action::KeepDown { who, .. }
            | Action::Calm(who)
            | Action::FinishRest(who, _)
            | Action::DeathSave(who)
            | Action::Stabilize(who)
            | Action::EnterLair(who)
            | Action::Revive(who) => vec![*who],
        }
    }

    fn subject(action: &Action) -> Option<CreatureId> {
        match action {
            Action::Attack { target, .. } => Some(*target),
            Action::Steps { targets, .. } => super::only(targets),
            Action::Use { .. } | Action::Clause { .. } | Action::Cast(_) => None,
            _ => super::only(&Self::involves(action)),
        }
    }

    /// What a hit, healing or a turn does to a creature at 0 HP depends on whether it made its last
    /// stand.
    fn must_answer_first(campaign: &Campaign<Self>, action: &Action) -> Vec<CreatureId> {
        let affected = match action {
            Action::Hit { who, .. } | Action::DeathSave(who) => std::slice::from_ref(who),
            Action::Heal { targets, .. } => targets,
            _ => &[],
        };
        let is_falling = |who: &CreatureId| {
            campaign
                .roster
                .get(*who)
                .is_some_and(|each| each.sheet.is_falling())
        };
        affected.iter().copied().filter(is_falling).collect()
    }

    fn own_dice<'a>(campaign: &Campaign<Self>, action: &'a Action) -> Option<OwnDice<'a>> {
        let name = match action {
            // `auras` names the blow of an offer before it is queued. Offers can be taken in any
            // order, so a place among them would not do.
            Action::Use {
                by, feature, call, ..
            } if call.blow.name == *feature => format!("{feature} of {}", by.0),
            Action::Use { targets, .. } | Action::Clause { targets, .. } => {
                let attacker = None;
                return Some(OwnDice::Aimed { attacker, targets });
            }
            Action::Cast(cast) => {
                return Some(OwnDice::Aimed {
                    attacker: None,
                    targets: &cast.targets,
                });
            }
            Action::Attack { by, target, .. } => {
                return Some(OwnDice::Aimed {
                    attacker: Some(*by),
                    targets: std::slice::from_ref(target),
                });
            }
            // Each target's darts are a roll of their own.
            Action::Steps { targets, blow, .. } if blow.is_share => {
                format!("share of {}", targets.first()?.0)
            }
            Action::Steps { blow, .. } => match blow.cause? {
                // The attacker's own stay with the attack, whoever makes it.
                Cause {
                    event: Some(Event::Hits | Event::Misses),
                    ..
                } => blow.name.to_string(),
                Cause { owner, .. } => format!("{} of {}", blow.name, owner.0),
            },
            Action::Recharge { pool, .. } => pool.to_string(),
            // Not by its serial, which a condition that is slipped in before it would change.
            Action::ShakeOff { who, condition, .. } => {
                let conditions = &campaign.roster.get(*who)?.conditions;
                let held = conditions.iter().find(|held| held.serial == *condition)?;
                format!("{} from {}", held.id, held.source.unwrap_or_default().0)
            }
            _ => return None,
        };
        Some(OwnDice::Named(name))
    }

    fn check_answer(kind: Kind, shape: &D20Test, answer: &Answer) -> Result<(), Refusal> {
        answer_check::check(kind, shape, answer)
    }

    fn basis(shape: &D20Test, answer: &Answer) -> String {
        answer_check::basis(shape, answer)
    }

    fn deadline(action: &Action, question: Kind) -> Deadline {
        match action {
            _ if question == Kind::LastStand => Deadline::BeforeTimePasses,
            Action::ResolveSave { .. } | Action::ResolveRoll { .. } => Deadline::LongRest,
            Action::Heal { .. } | Action::Temp { .. } => Deadline::LongRest,
            _ => Deadline::Fight,
        }
    }

    fn settle(cx: &mut Cx, who: CreatureId, before: Option<&Creature>) -> Flow {
        character::settle(cx, who, before)?;
        if is_unaffected(cx.peek(who)?) {
            return Ok(());
        }
        life::settle(cx, who)?;
        let settled_at = cx.campaign.roster.revision();
        conditions::settle(cx, who)?;
        endings::settle(cx, who)?;
        // Whatever has just ended may have kept up a form, or raised the HP maximum.
        forms::settle(cx, who)?;
        if cx.campaign.roster.revision() != settled_at {
            life::settle(cx, who)?;
        }
        Ok(())
    }

    fn arrives(cx: &mut Cx, who: CreatureId) -> Flow {
        life::roll_hit_points(cx, who)
    }

    fn beyond_reach(creature: &Creature) -> Option<&'static str> {
        let dead = creature
            .sheet
            .is_dead()
            .then_some("is dead; `revive`, `set` or `undo` overrules that");
        dead.or(creature.sheet.lair_of.map(|_| "is a place, not a creature"))
    }

    fn takes_turns(creature: &Creature) -> bool {
        !creature.sheet.is_dead()
    }

    fn is_down(creature: &Creature) -> bool {
        creature.sheet.life != Life::Up
    }

    fn is_finished(creature: &Creature) -> bool {
        creature.sheet.is_dead()
    }

    fn shares_initiative(creature: &Creature) -> bool {
        !creature.is_pc()
    }

    fn initiative(cx: &mut Cx, first: CreatureId, group: &[CreatureId]) -> Flow<i32> {
        let value = checks::initiative(cx, first, group.len())?;
        for &who in group {
            endings::end_at(cx, who, endings::Moment::HasInitiative)?;
            if triggers::might_have(cx.peek(who)?, Event::RollsInitiative) {
                triggers::set_off_for(cx, who, Event::RollsInitiative)?;
            }
        }
        Ok(value)
    }

    fn tiebreak(creature: &Creature) -> [i16; 2] {
        [
            -i16::from(creature.sheet.lair_of.is_some()),
            creature.sheet.initiative_modifier(),
        ]
    }

    fn turn_starts(cx: &mut Cx, who: CreatureId) -> Flow {
        turn::starts(cx, who)
    }

    fn turn_ends(cx: &mut Cx, who: CreatureId) -> Flow {
        turn::ends(cx, who)
    }

    fn weigh(
        campaign: &Campaign<Self>,
        content: &Content,
        encounter: &Encounter<Self>,
    ) -> Option<String> {
        Some(budget::weigh(campaign, content, encounter))
    }

    fn bounty(creature: &Creature) -> u64 {
        budget::bounty(creature)
    }

    fn award(cx: &mut Cx) {
        budget::award(cx);
    }

    fn fight_ends(cx: &mut Cx) -> Flow {
        turn_damage::forget(cx)?;
        for who in cx
            .campaign
            .roster
            .ids(|creature| matches!(creature.sheet.life, Life::Dying { .. }))
        {
            cx.tell(Tone::Bad, format_args!("{} is still dying", cx.name(who)));
        }
        Ok(())
    }

    fn rest(cx: &mut Cx, who: CreatureId, length: Rest) -> Flow {
        rest::begin(cx, who, length)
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

    fn conditions_ended(cx: &mut Cx, who: CreatureId, ended: &[Condition]) -> Flow {
        endings::conditions_ended(cx, who, ended)
    }

    fn time_ran_out(cx: &mut Cx, who: CreatureId, ended: &[Condition]) -> Flow {
        endings::time_ran_out(cx, who, ended)
    }

    fn pools(campaign: &Campaign<Self>, content: &Content, creature: &Creature) -> Vec<Pool> {
        InEffect::of(campaign, content, creature).full_pools()
    }

    fn brought_by(condition: &Condition) -> Vec<String> {
        condition.effects.brings().map(Slug::title).collect()
    }

    fn condition_name(content: &Content, id: &Slug) -> Option<String> {
        match content.condition(id) {
            Some(rule) => Some(rule.name.to_string()),
            None => is_a_place(id).then(|| id.title()),
        }
    }
}

/// Most creatures that take a hit have nothing on them that could need settling.
fn is_unaffected(creature: &Creature) -> bool {
    let sheet = &creature.sheet;
    creature.conditions.is_empty()
        && sheet.life == Life::Up
        && sheet.exhaustion == 0
        && sheet.concentration.is_none()
        && sheet.true_form.is_none()
        && sheet.max_hp_raised_by == 0
        && !sheet.block.might_have(|it| !it.modifiers.is_empty())
}
