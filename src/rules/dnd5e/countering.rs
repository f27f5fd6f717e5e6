//! Magic against magic: stopping a spell as it is cast, and ending one that lasts.

use std::sync::Arc;

use super::predicates::Situation;
use super::save::{self, Demand};
use super::spell_costs::Way;
use super::{Cx, checks, concentration, spell_defences, swallowing, triggers};
use crate::content::dnd5e::SpellBook;
use crate::model::dnd5e::{
    Blow, Change, Condition, Contest, Creature, Event, Kind, Span, Spell, Targets, wording,
};
use crate::model::{CreatureId, Tie, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::rules::context::unless_skipped;

/// Gives each foe that could counter a spell its moment.
pub(super) fn is_countered(cx: &mut Cx, by: CreatureId, spell: &Spell, way: &Way) -> Flow<bool> {
    let caster = cx.get(by)?;
    let might_answer = |other: &Creature| {
        let has_spells = other.sheet.has_spells();
        other.opposes(&caster)
            && (has_spells || triggers::might_have(other, Event::FoeCasts))
            && swallowing::why_covered(&cx.campaign.roster, cx.table(), other, by).is_none()
    };
    let situation = Situation {
        other: Some(&caster),
        ..Situation::default()
    };
    for foe in cx.campaign.roster.ids(might_answer) {
        let foe = cx.get(foe)?;
        let in_effect = cx.in_effect(&foe);
        for (due, change) in in_effect.changes(Event::FoeCasts, situation) {
            let Some(change) = triggers::take_change(cx, &due, &outcome(&change, way))? else {
                continue;
            };
            let blow = Blow {
                by: Some(foe.id),
                name: due.owned.name.into(),
                magical: true,
                ..Blow::default()
            };
            if unless_skipped(stops(cx, by, spell, way, &change, &blow))? == Some(true) {
                cx.tell(
                    Tone::Bad,
                    format_args!("{}'s {} fails", caster.name, spell.name),
                );
                return Ok(true);
            }
        }
        triggers::set_off(cx, &in_effect, Event::FoeCasts, situation)?;
    }
    Ok(false)
}

fn outcome(change: &Change, way: &Way) -> String {
    match change {
        Change::CountersByCheck(terms) if is_outright(terms, way.level) => "the spell fails".into(),
        Change::CountersByCheck(_) => format!("a check, DC {}", dc_against(way.level)),
        _ => wording::change(change),
    }
}

fn stops(
    cx: &mut Cx,
    caster: CreatureId,
    spell: &Spell,
    way: &Way,
    change: &Change,
    blow: &Blow,
) -> Flow<bool> {
    match change {
        Change::CountersByCheck(terms) => overcomes(cx, terms, &spell.name, way.level, blow),
        Change::CountersBySave(ability, dc) => {
            let abilities = [*ability];
            let dc = save::dc_of(cx, *dc, blow)?;
            let demand = Demand {
                stakes: format!("A failure loses {}.", spell.name),
                blow: Some(blow),
                ..Demand::new(Kind::Save, ability.capitals(), &abilities, dc)
            };
            let is_lost = !save::make(cx, caster, &demand)?;
            if let (true, Some(slot)) = (is_lost, &way.slot) {
                give_back(cx, caster, slot)?;
            }
            Ok(is_lost)
        }
        _ => Ok(false),
    }
}

fn give_back(cx: &mut Cx, who: CreatureId, slot: &str) -> Flow {
    let caster = cx.get(who)?;
    if let Some(pool) = cx.in_effect(&caster).pool(slot) {
        cx.edit(who)?.set_count(&pool, pool.count.saturating_add(1));
        cx.say(format_args!("{} keeps the slot", caster.name));
    }
    Ok(())
}

fn is_outright(Contest(up_to, _): &Contest, level: u8) -> bool {
    i64::from(level) <= up_to.bonus()
}

fn dc_against(level: u8) -> u8 {
    level.saturating_add(10)
}

fn overcomes(cx: &mut Cx, terms: &Contest, spell: &str, level: u8, blow: &Blow) -> Flow<bool> {
    match blow.by.or(blow.owner()) {
        Some(by) if !is_outright(terms, level) => {
            let against = format!("{} against {spell}", blow.name);
            checks::with_bonus(cx, by, &against, &terms.1, dc_against(level))
        }
        _ => Ok(is_outright(terms, level)),
    }
}

pub(super) fn dispel(cx: &mut Cx, who: CreatureId, terms: &Contest, blow: &Blow) -> Flow {
    let bearer = cx.get(who)?;
    let mut has_found_one = spell_defences::shake_by_dispelling(cx, &bearer, blow);
    for held in &bearer.conditions {
        let Some(level) = level_of(cx, held) else {
            continue;
        };
        has_found_one = true;
        let name = cx.table().name_of(held);
        if unless_skipped(overcomes(cx, terms, name, level, blow))? == Some(true) {
            end_where(cx, who, |each| each.serial == held.serial)?;
            if let Some(tie) = held.tie.filter(|&tie| has_one_target(cx, tie)) {
                concentration::end(cx, tie.caster)?;
            }
        }
    }
    if !has_found_one {
        cx.say(format_args!(
            "{} has no spell on it; `clear` ends one that it keeps up elsewhere",
            bearer.name
        ));
    }
    Ok(())
}

/// Such a spell, as a Hex is, is wholly on that target, though its caster could move it.
fn has_one_target(cx: &Cx, tie: Tie) -> bool {
    let is_aimed_at_one = |kept: &Condition| {
        let mut actions = kept.effects.features.iter();
        kept.tie == Some(tie) && actions.any(|action| action.targets == Targets::One)
    };
    let keeps_one = |caster: Arc<Creature>| caster.conditions.iter().any(is_aimed_at_one);
    cx.get(tie.caster).is_ok_and(keeps_one)
}

/// The level of the spell that a condition is. One that was given by hand has its spell's own.
fn level_of(cx: &Cx, held: &Condition) -> Option<u8> {
    let record = &held.effects.record;
    if record.spell_level.is_some() {
        return record.spell_level.filter(|_| !record.is_past_dispelling);
    }
    let caster = held.tie.and_then(|tie| cx.get(tie.caster).ok());
    let casting = caster
        .as_ref()
        .and_then(|it| it.sheet.concentration.as_ref());
    let name = match casting {
        Some(casting) => &*casting.spell,
        None if held.source.is_none() => &*held.id,
        None => return None,
    };
    let spell = SpellBook::find(cx.table().edition, name)?;
    (spell.lasts != Span::Instant).then_some(spell.level)
}
