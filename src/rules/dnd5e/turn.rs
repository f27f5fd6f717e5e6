//! What happens as a turn starts and ends.

use super::endings::{self, Moment};
use super::predicates::Situation;
use super::{Cx, auras, features, swallowing, triggers, turn_damage};
use crate::model::CreatureId;
use crate::model::dnd5e::{Action, Condition, Creature, Event};
use crate::rules::Flow;

pub(super) fn starts(cx: &mut Cx, who: CreatureId) -> Flow {
    turn_damage::forget(cx)?;
    endings::end_at(cx, who, Moment::HasInitiative)?;
    triggers::set_off_for(cx, who, Event::TurnStarts)?;
    if cx.campaign.roster.has_conditions() {
        set_off_conditions_from(cx, who, Event::SourceTurnStarts)?;
        set_off_areas_on(cx, who, Event::TargetTurnStarts)?;
    }
    auras::turn_starts(cx, who)?;
    if !cx.peek(who)?.sheet.recently_took.is_empty() {
        cx.sheet(who)?.recently_took.clear();
    }
    // Whatever has just been set off may yet take it to 0 HP.
    if cx.peek(who)?.sheet.hp == 0 || cx.has_follow_ups() {
        cx.then(Action::DeathSave(who));
    }
    features::queue_recharges(cx, who)
}

pub(super) fn ends(cx: &mut Cx, who: CreatureId) -> Flow {
    triggers::set_off_for(cx, who, Event::TurnEnds)?;
    // Mostly nobody has any, and all the rest is about them.
    if !cx.campaign.roster.has_conditions() {
        return turn_damage::turn_ends(cx);
    }
    set_off_conditions_from(cx, who, Event::SourceTurnEnds)?;
    set_off_areas_on(cx, who, Event::TargetTurnEnds)?;
    endings::end_at(cx, who, Moment::TurnEnds)?;
    endings::run_out_with_turn(cx, who)?;
    endings::queue_saves(cx, who)?;
    turn_damage::turn_ends(cx)?;
    swallowing::turn_ends(cx)
}

fn set_off_conditions_from(cx: &mut Cx, source: CreatureId, event: Event) -> Flow {
    let is_from_it = |held: &Condition| held.source == Some(source);
    let bears_one = |other: &Creature| other.conditions.iter().any(is_from_it);
    for who in cx.campaign.roster.ids(bears_one) {
        let bearer = cx.get(who)?;
        let from_it = bearer.conditions.iter().filter(|held| is_from_it(held));
        triggers::set_off_conditions(cx, who, from_it, event)?;
    }
    Ok(())
}

fn set_off_areas_on(cx: &mut Cx, target: CreatureId, event: Event) -> Flow {
    let is_aimed_at_it = |held: &Condition| held.effects.record.aimed_at.contains(&target);
    let keeps_one = |other: &Creature| other.conditions.iter().any(is_aimed_at_it);
    for caster in cx.campaign.roster.ids(keeps_one) {
        let caster = cx.get(caster)?;
        let target = cx.get(target)?;
        let situation = Situation {
            other: Some(&target),
            ..Situation::default()
        };
        triggers::set_off(cx, &cx.in_effect(&caster), event, situation)?;
    }
    Ok(())
}
