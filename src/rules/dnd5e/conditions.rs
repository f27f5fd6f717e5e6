//! Gaining and clearing conditions, Resolve results among them.

use super::{Cx, InEffect, applying, concentration, healing, life, steps, triggers};
use crate::model::dnd5e::{
    Blow, Cause, Condition, Dnd5e, Effects, Ending, Modifier, Step, Trigger,
};
use crate::model::{CreatureId, Duration, Tone};
use crate::rules::conditions::{attach, end_where, gain};
use crate::rules::{Flow, Rules};
use crate::words::{Slug, refuse};

const EXHAUSTION: &str = "exhaustion";

/// The condition that a modifier is no more than a carrier of.
fn carried(modifier: &Modifier) -> Option<Slug> {
    match modifier {
        Modifier::Brings(id) => Some(id.clone()),
        Modifier::Exhaustion => Some(Slug::new(EXHAUSTION)),
        _ => None,
    }
}

pub(super) fn carries(effects: &Effects, id: &Slug) -> bool {
    let mut modifiers = effects.modifiers.iter();
    modifiers.any(|modifier| carried(modifier).as_ref() == Some(id))
}

/// Immune to the condition itself, or to all that it would bring.
pub(super) fn is_immune(in_effect: &InEffect, id: &Slug, effects: &Effects) -> bool {
    // A spell's reminders are of the condition that it brings, as Fear's are.
    let is_a_spell = effects.record.spell_level.is_some();
    let is_void = |modifier: &Modifier| match carried(modifier) {
        Some(id) => in_effect.is_immune_to(&id),
        None => is_a_spell && modifier.is_a_reminder(),
    };
    let is_a_repeated_save = |trigger: &Trigger| {
        is_a_spell && matches!(&trigger.steps[..], [Step::Save(save)] if save.fail.is_empty())
    };
    // A hold is more than what it brings.
    let only_carries = effects.modifiers.iter().any(|it| carried(it).is_some())
        && !effects.endings.contains(&Ending::EndsWhenSourceFalls)
        && effects.steps.is_empty()
        && effects.triggers.iter().all(is_a_repeated_save)
        && effects.features.is_empty();
    in_effect.is_immune_to(id) || (only_carries && effects.modifiers.iter().all(is_void))
}

pub(super) fn impose(
    cx: &mut Cx,
    who: CreatureId,
    condition: &Condition,
    lasts: Option<Duration>,
) -> Flow {
    let creature = cx.living(who)?;
    let before = cx.in_effect(&creature);
    let name = Dnd5e::name_of(cx.content, condition);
    let edition = cx.table().edition;
    let rule = cx.content.condition(&condition.id);
    let none = Effects::default();
    let effects = rule.map_or(&none, |rule| rule.effects_in(edition));
    if is_immune(&before, &condition.id, effects) {
        cx.say(format_args!("{} is immune to {name}", creature.name));
        return Ok(());
    }
    if condition.id == *EXHAUSTION {
        return exhaust(cx, &before, lasts);
    }
    if cx.content.is_result(&condition.id) && creature.holds(&condition.id) {
        cx.say(format_args!("{} is already {name}", creature.name));
        return Ok(());
    }

    let mut condition = condition.clone();
    if let Some(tie) = condition.tie {
        if tie.casting.is_some() && !concentration::is_kept_up(cx, tie) {
            return Ok(());
        }
        condition.tie = Some(concentration::tie_up(cx, tie.caster, &name)?);
    }
    condition.serial = cx.campaign.next_serial();
    let acting = cx.campaign.fight.turn;
    let usual = rule.and_then(|rule| rule.lasts_in(edition));
    let usual = usual.map(|lasts| lasts.between(who, acting.unwrap_or(who)));
    // One that ends as its bearer's turn starts is its own doing.
    let is_aid =
        rule.is_some_and(|rule| rule.helpful) && matches!(usual, Some(Duration::Rounds(_)));
    if is_aid && acting != Some(who) {
        healing::remind_if_unwilling(cx, who)?;
    }
    gain(cx, who, &condition, lasts.or(usual))?;
    take_effect(cx, &before, &condition)
}

fn exhaust(cx: &mut Cx, before: &InEffect, lasts: Option<Duration>) -> Flow {
    if lasts.is_some() {
        refuse!(
            "Exhaustion has no timer: a Long Rest removes a level, and `set WHO exhaustion=N` sets them"
        );
    }
    let creature = before.creature;
    let level = before.exhaustion.saturating_add(1);
    cx.sheet(creature.id)?.exhaustion = creature.sheet.exhaustion.saturating_add(1);
    cx.tell(
        Tone::Bad,
        format_args!("{} has Exhaustion {level}", creature.name),
    );
    let table = cx.table();
    match table
        .content
        .exhaustion(table.edition)
        .get(usize::from(before.exhaustion))
    {
        Some(effects) => run_steps(cx, creature.id, "Exhaustion", &effects.steps, None),
        None => Ok(()),
    }
}

/// Runs the steps of a condition that has just been gained, and of those that it has newly brought.
pub(super) fn take_effect(cx: &mut Cx, before: &InEffect, gained: &Condition) -> Flow {
    let who = before.creature.id;
    for (name, steps) in steps_of_gaining(cx, before, gained)? {
        run_steps(cx, who, name, steps, Some(gained))?;
    }
    Ok(())
}

/// Each list of steps comes after the name of its condition.
fn steps_of_gaining<'a, 'content: 'a>(
    cx: &Cx<'content>,
    before: &InEffect,
    gained: &'a Condition,
) -> Flow<Vec<(&'a str, &'a [Step])>> {
    let table = cx.table();
    let mut lists = Vec::new();
    for effects in table.effects_of(gained) {
        lists.push((table.name_of(gained), &*effects.steps));
    }
    let bearer = cx.get(before.creature.id)?;
    for id in &cx.in_effect(&bearer).conditions {
        if *id != gained.id
            && !before.has(id)
            && let Some(rule) = table.content.condition(id)
        {
            lists.push((&rule.name, &rule.effects_in(table.edition).steps));
        }
    }
    lists.retain(|(_, steps)| !steps.is_empty());
    Ok(lists)
}

/// The steps of gaining a condition or a Resolve result. They are part of gaining it, as far as
/// they can be done at once.
pub(super) fn run_steps(
    cx: &mut Cx,
    who: CreatureId,
    name: &str,
    steps: &[Step],
    held: Option<&Condition>,
) -> Flow {
    if steps.is_empty() {
        return Ok(());
    }
    let Some(blow) = blow_of_gaining(cx, who, name, held) else {
        return Ok(());
    };
    let mut done = 0;
    for step in steps {
        // These run further steps at once, perhaps in a circle, and only the queue bounds that.
        let runs_more = matches!(step, Step::Give(_) | Step::Picks(_) | Step::Becomes(_));
        if runs_more || !applying::do_at_once(cx, who, step, &blow)? {
            break;
        }
        done += 1;
    }
    steps::queue_together(cx, &[who], steps[done..].to_vec().into(), blow);
    Ok(())
}

/// `None` if that would make a loop.
fn blow_of_gaining(
    cx: &mut Cx,
    who: CreatureId,
    name: &str,
    held: Option<&Condition>,
) -> Option<Blow> {
    let source = held.and_then(|held| held.source);
    Some(Blow {
        by: source,
        name: name.into(),
        cause: Some(Cause {
            event: None,
            owner: who,
            other: source,
            damage: 0,
        }),
        chain: triggers::longer_chain(cx, who, name)?,
        tie: held.and_then(|held| held.tie),
        condition: held.map(|held| held.serial),
        magical: held.is_some_and(|held| held.effects.record.spell_level.is_some()),
        ..Blow::default()
    })
}

/// Gives a condition that stays when its cause is gone, as Prone does after Unconscious.
pub(super) fn leave_with(cx: &mut Cx, who: CreatureId, id: &Slug) -> Flow {
    let mut condition = Condition::new(id);
    let mut held = cx.peek(who)?.conditions.iter();
    if held.any(|held| held.repeats(&condition)) {
        return Ok(());
    }
    let creature = cx.get(who)?;
    let before = cx.in_effect(&creature);
    if before.is_immune_to(id) {
        return Ok(());
    }
    if *id == *EXHAUSTION {
        return exhaust(cx, &before, None);
    }
    condition.serial = cx.campaign.next_serial();
    if creature.holds(id) {
        attach(cx, who, &condition, None)?;
    } else {
        gain(cx, who, &condition, None)?;
    }
    // Its own steps are queued, since they may leave this very condition again.
    for (name, steps) in steps_of_gaining(cx, &before, &condition)? {
        if let Some(blow) = blow_of_gaining(cx, who, name, Some(&condition)) {
            steps::queue_together(cx, &[who], steps.to_vec().into(), blow);
        }
    }
    Ok(())
}

/// One that is down is Unconscious without having gained that, and still stays Prone afterwards.
pub(super) fn settle(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.peek(who)?;
    let table = cx.table();
    if !creature.sheet.life.is_down() || life::is_awake_at_zero(creature) {
        return Ok(());
    }
    let rule = table.content.condition("unconscious");
    for step in rule
        .iter()
        .flat_map(|rule| &rule.effects_in(table.edition).steps)
    {
        if let Step::Leaves(id) = step
            && *id != *EXHAUSTION
        {
            leave_with(cx, who, id)?;
        }
    }
    Ok(())
}

/// Clears a condition from every source, and with it any Resolve result that is there to carry it.
pub(super) fn clear(cx: &mut Cx, who: CreatureId, id: &Slug) -> Flow {
    let creature = cx.get(who)?;
    let content = cx.content;
    let is_its_carrier = |held: &Condition| {
        let rule = content
            .condition(&held.id)
            .filter(|_| content.is_result(&held.id));
        rule.is_some_and(|rule| carries(&rule.effects, id))
    };
    let mut ended = end_where(cx, who, |held| held.id == *id || is_its_carrier(held))?;
    if *id == *"concentration" && creature.sheet.concentration.is_some() {
        concentration::end(cx, who)?;
        ended += 1;
    }
    if *id == *EXHAUSTION && creature.sheet.exhaustion > 0 {
        cx.sheet(who)?.exhaustion = 0;
        cx.say(format_args!("{}: Exhaustion ends", creature.name));
        ended += 1;
    }
    let after = cx.get(who)?;
    let in_effect = cx.in_effect(&after);
    let name = id.title();
    match in_effect.bringer_of(id) {
        Some(source) => refuse!(
            "{} is {name} for as long as {source} lasts; end that first",
            creature.name
        ),
        None if in_effect.has(id) => refuse!(
            "{} is {name} at 0 HP; `heal` or `set` wakes it",
            creature.name
        ),
        None if ended == 0 => refuse!("{} does not have {name}", creature.name),
        None => Ok(()),
    }
}
