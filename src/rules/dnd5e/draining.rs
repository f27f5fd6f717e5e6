//! Lowering an HP maximum, or HP with no damage. All of a creature's drains are one condition.

use super::{Cx, damage, instances, life};
use crate::dice::Dice;
use crate::model::dnd5e::{Amount, Blow, Condition, Creature, Kind, Modifier, Question, Shape};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::conditions::{attach, end_where};
use crate::rules::context::at_least_zero;

pub(super) const DRAINED: &str = "drained";

/// How much a condition has drained from its bearer, if it is that condition.
pub fn drained_by(held: &Condition) -> Option<u32> {
    match &held.effects.modifiers[..] {
        [Modifier::MaxHp(change)] if held.id == *DRAINED => Some(at_least_zero(-change.bonus())),
        _ => None,
    }
}

fn sum_drained(creature: &Creature) -> u32 {
    creature.conditions.iter().find_map(drained_by).unwrap_or(0)
}

pub(super) fn drain(cx: &mut Cx, who: CreatureId, amount: &Amount, blow: &Blow) -> Flow {
    let amount = roll(cx, who, amount, blow)?;
    if amount == 0 {
        return Ok(());
    }
    let before = cx.get(who)?;
    let before = cx.in_effect(&before);
    let lost = amount.min(before.whole_max_hp());
    let is_fatal = lost == before.whole_max_hp();
    set_drained(cx, who, sum_drained(before.creature).saturating_add(lost))?;

    let after = cx.get(who)?;
    let left = if is_fatal {
        0
    } else {
        cx.in_effect(&after).max_hp()
    };
    cx.tell(
        Tone::Bad,
        format_args!(
            "{} is Drained by {amount}: its HP maximum falls from {} to {left}",
            after.name,
            before.max_hp()
        ),
    );
    if is_fatal && !instances::end_in_place_of_death(cx, who)? {
        return life::die(cx, who, "its HP maximum is 0");
    }
    Ok(())
}

/// Temporary HP do not soak it, and no save follows.
pub(super) fn bleed(cx: &mut Cx, who: CreatureId, amount: &Amount, blow: &Blow) -> Flow {
    let hp = cx.get(who)?.sheet.hp;
    if hp == 0 {
        return Ok(());
    }
    let lost = roll(cx, who, amount, blow)?;
    let left = hp.saturating_sub(lost);
    let name = cx.name(who);
    let cause = match blow.by.and_then(|by| cx.get(by).ok()) {
        Some(source) => format!("{}'s {}", source.name, blow.name),
        None => blow.name.to_string(),
    };
    cx.tell(
        Tone::Bad,
        format_args!("{name} loses {lost} HP to {cause}: {hp} → {left}"),
    );
    match left {
        0 => damage::lose_last_hp(cx, who, lost, blow),
        _ => life::set_hp(cx, who, left),
    }
}

fn roll(cx: &mut Cx, who: CreatureId, dice: &Dice, blow: &Blow) -> Flow<u32> {
    if !dice.has_dice() {
        return Ok(at_least_zero(dice.bonus()));
    }
    let roller = blow.by.filter(|&by| cx.get(by).is_ok());
    let title = format!("{} drains {}: {dice}", blow.name, cx.name(who));
    let shape = Shape::Total(dice.clone());
    let question = Question::new(Kind::Damage, roller.unwrap_or(who), title, shape);
    let rolled = cx.total(&question, dice, roller.is_some())?;
    cx.say(format_args!(
        "{}: {} = {}",
        blow.name, rolled.working, rolled.total
    ));
    Ok(at_least_zero(rolled.total))
}

fn set_drained(cx: &mut Cx, who: CreatureId, sum: u32) -> Flow {
    let modifiers = vec![Modifier::MaxHp(Amount::flat(-i64::from(sum)))];
    let mut conditions = cx.edit(who)?.conditions.iter_mut();
    if let Some(held) = conditions.find(|held| drained_by(held).is_some()) {
        held.effects.modifiers = modifiers;
        return Ok(());
    }
    let mut drained = Condition::new(DRAINED);
    drained.label = Some("Drained".into());
    drained.serial = cx.campaign.next_serial();
    drained.effects.modifiers = modifiers;
    attach(cx, who, &drained, None)?;
    Ok(())
}

pub(super) fn end_with_long_rest(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    if cx.in_effect(&creature).states.stays_drained.is_none() {
        end(cx, who)?;
    }
    Ok(())
}

pub(super) fn end(cx: &mut Cx, who: CreatureId) -> Flow {
    end_where(cx, who, |held| drained_by(held).is_some())?;
    Ok(())
}
