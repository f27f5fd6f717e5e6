//! The ways in which a condition ends, besides its timer.

use super::predicates::Situation;
use super::save::{self, Demand};
use super::table::Table;
use super::{Cx, InEffect, concentration, instances, threats, triggers};
use crate::model::dnd5e::{
    Ability, Action, Blow, Condition, Cure, Ending, Event, Kind, Modifier, Roll,
};
use crate::model::{CreatureId, Serial, Timer};
use crate::rules::conditions::end_where;
use crate::rules::{Flow, timers};

/// Something that may end conditions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    Healed(Cure),
    Rested,
    HasInitiative,
    TurnEnds,
    Rolled(Roll),
    /// An attack on it has been rolled, by that creature and as that roll.
    Attacked(CreatureId, Roll),
    /// Its bearer has changed, or its source has.
    Settling,
}

fn endings_of<'a>(table: Table<'a>, held: &'a Condition) -> impl Iterator<Item = &'a Ending> {
    table.effects_of(held).flat_map(|effects| &effects.endings)
}

fn can_act(in_effect: &InEffect) -> bool {
    !in_effect.creature.sheet.is_dead() && in_effect.states.incapacitated.is_none()
}

fn has_come(cx: &Cx, bearer: &InEffect, held: &Condition, ending: &Ending, moment: Moment) -> bool {
    let is_settling = moment == Moment::Settling;
    let is_able = |who| cx.get(who).is_ok_and(|it| can_act(&cx.in_effect(&it)));
    match ending {
        Ending::UntilHealed => matches!(moment, Moment::Healed(_) | Moment::Rested),
        Ending::UntilRested => moment == Moment::Rested,
        Ending::UntilHealedByMagic => {
            matches!(moment, Moment::Healed(Cure::Magical | Cure::OtherMagic))
        }
        Ending::UntilHealedBySpell => moment == Moment::Healed(Cure::Magical),
        Ending::EndsWhenSourceDies => {
            let is_dead = |source| cx.get(source).is_ok_and(|it| it.sheet.is_dead());
            is_settling && held.source.is_some_and(is_dead)
        }
        Ending::UntilInitiative => moment == Moment::HasInitiative,
        Ending::EndsWithSource => is_settling && held.source.is_some_and(|source| !is_able(source)),
        Ending::EndsWhenSourceFalls => {
            let is_up = |source| cx.get(source).is_ok_and(|it| it.sheet.hp > 0);
            is_settling && held.source.is_some_and(|source| !is_up(source))
        }
        Ending::NeedsWits if bearer.persistent_conditions.contains(&&held.id) => {
            is_settling && (bearer.has("unconscious") || bearer.creature.sheet.is_dead())
        }
        Ending::NeedsWits => is_settling && !can_act(bearer),
        Ending::Needs(other) => is_settling && !bearer.has_needed(other, held.source),
        Ending::EndsIf(predicate) => is_settling && bearer.holds(predicate, Situation::default()),
        Ending::UsedUp(rolls) => {
            matches!(moment, Moment::Rolled(roll) | Moment::Attacked(_, roll) if rolls.covers(roll))
        }
        Ending::UsedUpBySource => {
            matches!(moment, Moment::Attacked(by, _) if held.source == Some(by))
        }
        // A step looks for the first, and the others tell of what follows the end.
        Ending::InsteadOfDeath | Ending::EndsSpell | Ending::TakesBearer => false,
        // These take a roll: `queue_saves` calls for a save, and `escaping` and `swallowing` for the rest.
        Ending::EndsOnSave(..)
        | Ending::Magical
        | Ending::Escape(_)
        | Ending::EscapeSpell
        | Ending::EscapeSpellBy(_)
        | Ending::EscapeSpellWith(_)
        | Ending::EscapeBy(..)
        | Ending::EscapeWith(..)
        | Ending::ThrownUp(..) => false,
        // `Cures` looks for these.
        Ending::Curse | Ending::Disease => false,
    }
}

/// Ends those of a creature's conditions that this moment ends.
pub(super) fn end_at(cx: &mut Cx, who: CreatureId, moment: Moment) -> Flow {
    let table = cx.table();
    let can_end = |held: &Condition| {
        held.tie.is_some() || moment == Moment::TurnEnds || endings_of(table, held).next().is_some()
    };
    if !cx.peek(who)?.conditions.iter().any(can_end) {
        return Ok(());
    }
    let creature = cx.get(who)?;
    let bearer = cx.in_effect(&creature);
    let ends = |held: &&Condition| {
        let costs_a_turn = || {
            let mut effects = table.effects_of(held);
            effects.any(|effects| effects.modifiers.contains(&Modifier::LosesTurn))
        };
        endings_of(table, held).any(|ending| has_come(cx, &bearer, held, ending, moment))
            || held
                .tie
                .is_some_and(|tie| !concentration::is_kept_up(cx, tie))
            || (moment == Moment::TurnEnds && costs_a_turn())
    };
    let ending: Vec<_> = creature.conditions.iter().filter(ends).collect();
    end_where(cx, who, |held| ending.contains(&held))?;
    Ok(())
}

/// Ends what a creature can no longer keep up, on itself and on others.
pub(super) fn settle(cx: &mut Cx, who: CreatureId) -> Flow {
    // The end of one condition can end another.
    loop {
        let held_before = cx.peek(who)?.conditions.len();
        end_at(cx, who, Moment::Settling)?;
        concentration::settle(cx, who)?;
        if cx.peek(who)?.conditions.len() >= held_before {
            break;
        }
    }
    let is_from_it = |held: &Condition| held.source == Some(who);
    let roster = &cx.campaign.roster;
    let bearers = roster.ids(|other| other.conditions.iter().any(is_from_it));
    if !bearers.is_empty() && !can_act(&cx.in_effect(cx.peek(who)?)) {
        for bearer in bearers {
            end_at(cx, bearer, Moment::Settling)?;
        }
    }
    Ok(())
}

pub(super) fn conditions_ended(cx: &mut Cx, who: CreatureId, ended: &[Condition]) -> Flow {
    for tie in ended.iter().filter_map(|held| held.tie) {
        cx.recheck(tie.caster);
    }
    for held in ended {
        let has = |wanted: Ending| held.effects.endings.contains(&wanted);
        let kept_up = held.tie.filter(|&tie| concentration::is_kept_up(cx, tie));
        let is_summoned_alike = |other: &Condition| {
            other.tie == held.tie && other.effects.endings.contains(&Ending::TakesBearer)
        };
        let is_the_last_summoned = || {
            has(Ending::TakesBearer)
                && !cx
                    .campaign
                    .roster
                    .iter()
                    .any(|it| it.conditions.iter().any(is_summoned_alike))
        };
        if let Some(tie) = kept_up.filter(|_| has(Ending::EndsSpell) || is_the_last_summoned()) {
            concentration::end(cx, tie.caster)?;
        }
        if has(Ending::TakesBearer) {
            cx.queue(crate::model::Action::Remove(vec![who]));
        }
    }
    if cx.keeps_log {
        say_what_another_brings(cx, who, ended)?;
    }
    triggers::set_off_conditions(cx, who, ended, Event::Ends)
}

/// The log has said that these end, which would mislead if a grapple or the like still brings one.
fn say_what_another_brings(cx: &mut Cx, who: CreatureId, ended: &[Condition]) -> Flow {
    let creature = cx.get(who)?;
    for held in ended {
        let brings_it = |other: &&Condition| other.effects.brings().any(|id| *id == held.id);
        if let Some(bringer) = creature.conditions.iter().find(brings_it) {
            let [name, bringer] = [held, bringer].map(|it| cx.table().name_of(it));
            cx.say(format_args!(
                "{} is still {name}, being {bringer}",
                creature.name
            ));
        }
    }
    Ok(())
}

/// Whether a creature has a condition that `other` keeps it in, as a grappler does.
pub(super) fn is_held_by(bearer: &InEffect, other: CreatureId) -> bool {
    let conditions = bearer.creature.conditions.iter();
    let from_other = conditions.filter(|held| held.source == Some(other));
    let mut givers = from_other.flat_map(|held| bearer.table.with_brought(held));
    givers.any(|(_, giver)| giver.effects.endings.contains(&Ending::EndsWithSource))
}

fn waits_for_its_time(table: Table, held: &Condition) -> bool {
    let mut triggers = table.effects_of(held).flat_map(|effects| &effects.triggers);
    triggers.any(|trigger| trigger.on == Event::TimeIsUp)
}

pub(super) fn time_ran_out(cx: &mut Cx, who: CreatureId, ended: &[Condition]) -> Flow {
    let table = cx.table();
    let mut waiting = ended.iter().filter(|held| waits_for_its_time(table, held));
    if !cx.campaign.fight.is_on()
        && cx.living(who).is_ok()
        && let Some(held) = waiting.next()
    {
        cx.say(format_args!(
            "The fight is over, so the time of {}'s {} is up now",
            cx.name(who),
            table.name_of(held)
        ));
    }
    triggers::set_off_conditions(cx, who, ended, Event::TimeIsUp)
}

/// What follows when the time is up with this turn is part of it, so it cannot wait for the timers,
/// which move as the next turn starts.
pub(super) fn run_out_with_turn(cx: &mut Cx, acting: CreatureId) -> Flow {
    let table = cx.table();
    let last_moment = Timer::TurnEnd {
        of: acting,
        begun: true,
    };
    let is_up =
        |held: &Condition| held.timer == Some(last_moment) && waits_for_its_time(table, held);
    for who in cx.campaign.roster.ids(|it| it.conditions.iter().any(is_up)) {
        timers::run_out(cx, who, is_up)?;
    }
    Ok(())
}

/// As a turn ends, each source of a condition is saved against on its own.
pub(super) fn queue_saves(cx: &mut Cx, who: CreatureId) -> Flow {
    if cx.peek(who)?.conditions.is_empty() {
        return Ok(());
    }
    for held in &cx.get(who)?.conditions {
        if held.effects.record.came_after_turn {
            if let Some(held) = instances::find(cx, who, Some(held.serial))? {
                held.effects.record.came_after_turn = false;
            }
            continue;
        }
        for ending in endings_of(cx.table(), held) {
            if let Ending::EndsOnSave(ability, dc) = *ending {
                let condition = held.serial;
                cx.then(Action::ShakeOff {
                    who,
                    condition,
                    ability,
                    dc,
                });
            }
        }
    }
    Ok(())
}

pub(super) fn shake_off(
    cx: &mut Cx,
    who: CreatureId,
    serial: Serial,
    ability: Ability,
    dc: u8,
) -> Flow {
    let creature = cx.get(who)?;
    let table = cx.table();
    let has = |held, wanted| endings_of(table, held).any(|ending| *ending == wanted);
    let is_it = |held| has(held, Ending::EndsOnSave(ability, dc));
    let held = creature
        .conditions
        .iter()
        .find(|&held| held.serial == serial && is_it(held));
    let Some(held) = held.filter(|_| !creature.sheet.is_dead()) else {
        return Ok(());
    };
    let twins = creature
        .conditions
        .iter()
        .filter(|other| other.id == held.id);
    let from = match held.source.filter(|_| twins.count() > 1) {
        Some(source) => format!(" from {}", cx.name(source)),
        None => String::new(),
    };
    let blow = Blow {
        by: held.source,
        magical: has(held, Ending::Magical),
        is_spell: held.effects.record.spell_level.is_some(),
        ..Blow::default()
    };
    let abilities = [ability];
    let threats = threats::of_condition(held);
    let demand = Demand {
        threats: &threats,
        stakes: format!("A pass ends {}{from}.", table.name_of(held)),
        blow: Some(&blow),
        ..Demand::new(Kind::Save, ability.capitals(), &abilities, dc.into())
    };
    if save::make(cx, who, &demand)? {
        end_where(cx, who, |each| each == held)?;
    }
    Ok(())
}
