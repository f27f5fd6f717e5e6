//! The reactions that turn one attack aside, whether its target's or a guardian's.

use super::predicates::Situation;
use super::save::{self, Demand};
use super::triggers::Due;
use super::{Cx, InEffect, features, steps, triggers};
use crate::model::dnd5e::{Ability, Blow, Change, Creature, DamageType, Event, Kind, Size, Step};
use crate::model::{CreatureId, Offer};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::{Text, Word, refuse, without_repeats};

/// What a change adds to the AC of the one that is hit. `None` if it is no such change.
pub(super) fn ac_bonus(change: &Change, owner: &Creature) -> Option<i64> {
    match change {
        Change::Ac(bonus) | Change::Ripostes(bonus, _) => Some((*bonus).into()),
        Change::AcByProficiency => Some(owner.sheet.proficiency().into()),
        _ => None,
    }
}

/// Those that have given a creature a condition, and could guard it against a hit.
pub(super) fn guardians(cx: &Cx, ward: &Creature) -> Vec<CreatureId> {
    if ward.conditions.is_empty() {
        return Vec::new();
    }
    let sources = ward.conditions.iter().filter_map(|held| held.source);
    let can_guard = |source: &CreatureId| {
        let source = cx.campaign.roster.get(*source);
        source.is_some_and(|it| triggers::is_on_sheet(it, Event::WardIsHit))
    };
    without_repeats(sources.filter(can_guard).collect())
}

pub(super) fn riposte(cx: &mut Cx, due: &Due, attack: &Text, attacker: CreatureId) {
    let blow = due.blow(cx);
    let riposte = vec![Step::Use(attack.clone(), 1)];
    steps::queue_together(cx, &[attacker], riposte.into(), blow);
}

/// The ally that takes an attack in the defender's place, if one does.
pub(super) fn stand_in(
    cx: &mut Cx,
    defending: &InEffect,
    attacker: &Creature,
    blow: &Blow,
) -> Flow<Option<CreatureId>> {
    let defender = defending.creature;
    if !triggers::is_on_sheet(defender, Event::IsTargeted) {
        return Ok(None);
    }
    let can_stand_in = |ally: &Creature| {
        let fits = (Size::Small..=Size::Medium).contains(&ally.sheet.size);
        let is_another = ally.id != defender.id && ally.id != attacker.id;
        let is_there = !ally.sheet.is_dead() && ally.sheet.lair_of.is_none();
        fits && is_another && is_there && !ally.opposes(defender)
    };
    let situation = Situation::of(blow, Some(attacker));
    for (due, change) in defending.changes(Event::IsTargeted, situation) {
        let Some(feature) = due.owned.feature.filter(|_| change == Change::Redirects) else {
            continue;
        };
        if !due.is_affordable(cx) || !cx.campaign.roster.iter().any(can_stand_in) {
            continue;
        }
        let offer = Offer {
            needs_targets: true,
            spends: feature.costs().map(|(pool, _)| pool).collect(),
            ..Offer::new(defender.id, &feature.name, "an ally beside it is attacked")
        };
        let Some(taking) = cx.offer(offer) else {
            continue;
        };
        let ally = match taking.targets[..] {
            [ally] if can_stand_in(&*cx.get(ally)?) => ally,
            _ => refuse!("{} takes one living ally, Small or Medium", feature.name),
        };
        let paid = features::pay(cx, defender.id, feature)?;
        cx.say(format_args!(
            "{} uses {}{paid}: it swaps places with {}",
            defender.name,
            feature.name,
            cx.name(ally)
        ));
        return Ok(Some(ally));
    }
    Ok(None)
}

/// Whether it passes the save that lets it catch a missile.
pub(super) fn catches(
    cx: &mut Cx,
    who: CreatureId,
    ability: Ability,
    dc: u8,
    kind: DamageType,
) -> Flow<bool> {
    let abilities = [ability];
    let demand = Demand {
        stakes: format!("On a pass it takes no {} damage.", kind.word()),
        ..Demand::new(Kind::Save, ability.capitals(), &abilities, dc.into())
    };
    Ok(unless_skipped(save::make(cx, who, &demand))? == Some(true))
}
