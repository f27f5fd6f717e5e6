use super::conditions::use_up;
use super::duel::Faltering;
use super::{Cx, InEffect, duel};
use crate::model::CreatureId;
use crate::model::l5r::{Effect, Quality};
use crate::rules::Flow;

pub(super) fn by_hand(cx: &mut Cx, who: CreatureId, change: i16) -> Flow {
    cx.living(who)?;
    if change > 0 {
        gain(cx, who, change.unsigned_abs())?;
    } else {
        remove(cx, who, change.unsigned_abs())?;
    }
    Ok(())
}

/// Returns what is left of the amount, once anything that lessens it has.
pub(super) fn gain(cx: &mut Cx, who: CreatureId, mut amount: u16) -> Flow<u16> {
    let creature = cx.get(who)?;
    for effect in InEffect::of(cx.content, &creature).effects() {
        if let Effect::LessStrife(less) = effect
            && amount > 0
        {
            cx.say(format_args!("{} takes {less} less strife", creature.name));
            amount = amount.saturating_sub(*less);
            use_up(cx, who, |own| own == effect)?;
        }
    }
    shift(cx, who, amount.into())?;
    Ok(amount)
}

/// Strife that a creature gives another. `by` is `None` unless it comes of an action, to which
/// Wargear adds 1.
pub(super) fn give(cx: &mut Cx, by: Option<CreatureId>, to: CreatureId, mut amount: u16) -> Flow {
    if let Some(by) = by.filter(|&by| by != to) {
        let giver = cx.get(by)?;
        if giver.sheet.wears(Quality::Wargear) || giver.sheet.wields(Quality::Wargear) {
            cx.say(format_args!("{}'s Wargear adds 1 strife", giver.name));
            amount = amount.saturating_add(1);
        }
    }
    gain(cx, to, amount)?;
    Ok(())
}

pub(super) fn remove(cx: &mut Cx, who: CreatureId, amount: u16) -> Flow {
    shift(cx, who, -i32::from(amount))
}

fn shift(cx: &mut Cx, who: CreatureId, change: i32) -> Flow {
    if change == 0 {
        return Ok(());
    }
    let creature = cx.get(who)?;
    let in_effect = InEffect::of(cx.content, &creature);
    let doubled_by = in_effect.source_of(&Effect::DoublesStrife);
    let change = if doubled_by.is_some() {
        change * 2
    } else {
        change
    };
    let before = creature.sheet.strife;
    let after = (i32::from(before) + change).clamp(0, u16::MAX.into()) as u16;
    cx.sheet(who)?.strife = after;
    let doubling = doubled_by.map_or_else(String::new, |it| format!(" (doubled: {it})"));
    cx.say(format_args!(
        "{}: strife {before} → {after}{doubling}",
        creature.name
    ));
    let was_compromised = creature.sheet.is_compromised();
    if !was_compromised && cx.get(who)?.sheet.is_compromised() {
        duel::falter(cx, who, Faltering::Compromised)?;
    }
    Ok(())
}
