//! The steps that give, change and end one instance of a condition.

use super::predicates::Situation;
use super::{Cx, conditions, steps};
use crate::model::dnd5e::{
    Blow, Condition, Creature, Damage, Effects, Ending, Give, Modifier, Record, Step, wording,
};
use crate::model::{CreatureId, Serial};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::{Slug, Text, Word, capitalised};

pub(super) fn give(cx: &mut Cx, who: CreatureId, give: &Give, blow: &Blow) -> Flow {
    let target = cx.get(who)?;
    let size = target.sheet.size;
    let name = label(&give.condition, &blow.name);
    if give.up_to.is_some_and(|largest| size > largest) {
        let size = capitalised(size.word());
        cx.say(format_args!(
            "{} is {size}: too big to be {name}",
            target.name
        ));
        return Ok(());
    }
    if let Some(holder) = blow
        .by
        .filter(|&by| !blow.overrules_limits && has_no_room(cx, by, who, give))
    {
        let holder = cx.name(holder);
        cx.say(format_args!(
            "{} is not {name}: {holder} can hold no more",
            target.name
        ));
        return Ok(());
    }
    let dealer = blow.by.and_then(|by| cx.get(by).ok());
    let situation = Situation::of(blow, dealer.as_deref());
    let against_this = cx.in_effect(&target).in_situation(situation);
    let is_lacking = |ending: &Ending| matches!(ending, Ending::Needs(other) if !against_this.has_needed(other, blow.by));
    if give.effects.endings.iter().any(is_lacking) {
        return Ok(());
    }
    let transforms = |step: &Step| matches!(step, Step::Transforms(_));
    if let Some(cause) = against_this.states.keeps_form
        && give.effects.steps.iter().any(transforms)
    {
        cx.say(format_args!("{} keeps its form, by {cause}", target.name));
        return Ok(());
    }
    let is_standard = cx.content.condition(&give.condition).is_some();
    let is_immune = match is_standard {
        true => against_this.is_immune_to(&give.condition),
        false => conditions::is_immune(&against_this, &give.condition, &give.effects),
    };
    let is_a_disease = give.effects.endings.contains(&Ending::Disease);
    if is_immune || (is_a_disease && against_this.is_immune_to(&Slug::new("disease"))) {
        cx.say(format_args!("{} is immune to {name}", target.name));
        return Ok(());
    }

    if give.stacks && stack(cx, who, give, blow.by)? {
        return Ok(());
    }
    make_room_for(cx, who, give, blow.by)?;
    // An immunity that holds only against this giver cannot be told later, and a passing one, such
    // as Faerie Fire's, only suspends.
    let is_passing = |id: &Slug| {
        !target.sheet.condition_immunities.contains(id) && cx.in_effect(&target).is_immune_to(id)
    };
    let mut effects = give.effects.clone();
    let is_kept_off = |modifier: &Modifier| matches!(modifier, Modifier::Brings(id) if against_this.is_immune_to(id) && !is_passing(id));
    effects.modifiers.retain(|modifier| !is_kept_off(modifier));
    // A spell's conditions are known for magic by their level.
    if blow.magical && !blow.is_of_a_casting() && calls_for_saves(&effects) {
        effects.endings.push(Ending::Magical);
    }
    effects.record.stacks = give.stacks;
    effects.record.came_after_turn =
        comes_after_turn(cx, who, blow) && effects.endings.iter().any(Ending::is_a_save);
    let condition = Condition {
        label: (!is_standard).then_some(name),
        source: blow.by,
        tie: blow.tie,
        effects,
        ..Condition::new(&give.condition)
    };
    let lasts = give
        .lasts
        .map(|lasts| lasts.between(who, blow.by.unwrap_or(who)));
    conditions::impose(cx, who, &condition, lasts)
}

/// Returns false, having done nothing, if it does not have the condition from this source.
fn stack(cx: &mut Cx, who: CreatureId, give: &Give, source: Option<CreatureId>) -> Flow<bool> {
    let mut conditions = cx.edit(who)?.conditions.iter_mut();
    let Some(held) = conditions.find(|held| held.id == give.condition && held.source == source)
    else {
        return Ok(false);
    };
    for trigger in &mut held.effects.triggers {
        let alike = give
            .effects
            .triggers
            .iter()
            .filter(|it| it.on == trigger.on);
        for step in alike.flat_map(|it| &it.steps) {
            add_step(&mut trigger.steps, step);
        }
    }
    let words = wording::joined(held.effects.triggers.iter().map(wording::trigger));
    let name = give.condition.title();
    cx.say(format_args!("{}'s {name} worsens: {words}", cx.name(who)));
    Ok(true)
}

/// Damage of one type stays one roll, and the list stays within what a file may hold.
fn add_step(steps: &mut Vec<Step>, step: &Step) {
    let is_there = steps.contains(step);
    match (steps.last_mut(), step) {
        (Some(Step::Damage(Damage(sum, kind))), Step::Damage(Damage(more, same)))
            if kind == same =>
        {
            *sum = sum.merged_with(more).into();
        }
        (Some(Step::LosesHp(sum)), Step::LosesHp(more)) => *sum = sum.merged_with(more).into(),
        _ if is_there => {}
        _ => steps.push(step.clone()),
    }
}

/// A legendary action is taken before `next`, though the turn that it follows is over.
fn comes_after_turn(cx: &Cx, who: CreatureId, blow: &Blow) -> bool {
    let giver = blow
        .by
        .filter(|&by| by != who)
        .and_then(|by| cx.get(by).ok());
    let is_aimed = blow.cause.is_none() && !blow.reaction;
    let is_legendary = giver.is_some_and(|it| it.sheet.block.legendary_actions > 0);
    is_aimed && is_legendary && cx.campaign.fight.turn == Some(who)
}

/// Whether as many others as can have the condition from this source have it already.
fn has_no_room(cx: &Cx, source: CreatureId, who: CreatureId, give: &Give) -> bool {
    let Some(most) = give.most else { return false };
    let is_from_it = |held: &Condition| held.id == give.condition && held.source == Some(source);
    let is_held = |other: &Creature| {
        other.id != who && !other.sheet.is_dead() && other.conditions.iter().any(is_from_it)
    };
    cx.campaign.roster.ids(is_held).len() >= most.into()
}

fn calls_for_saves(effects: &Effects) -> bool {
    let mut steps = effects
        .triggers
        .iter()
        .flat_map(|it| Step::all_within(&it.steps));
    steps.any(|step| matches!(step, Step::Save(_)))
}

/// A condition that is named for its spell or its feature is spelt as that is: `Hunter's Mark`.
fn label(condition: &Slug, giver: &str) -> Text {
    match condition.strip_prefix(&*Slug::new(giver)) {
        Some("") => giver.into(),
        Some(rest) if rest.starts_with('-') => {
            format!("{giver} {}", Slug::new(rest).title()).into()
        }
        _ => condition.title().into(),
    }
}

/// A spell that is cast again takes the place of the last casting, unless that did more. So does a
/// form that is taken again.
fn make_room_for(cx: &mut Cx, who: CreatureId, give: &Give, source: Option<CreatureId>) -> Flow {
    let is_the_last = |held: &Condition| held.id == give.condition && held.source == source;
    let has_the_last = |bearer: &Creature| bearer.conditions.iter().any(is_the_last);
    let new = &give.effects;
    let is_replaced = |held: &Condition| {
        let old = &held.effects;
        let is_no_weaker =
            new.record.spell_level >= old.record.spell_level && old.brings().eq(new.brings());
        let can_be_only_one = !new.steps.is_empty() || new.endings.contains(&Ending::EndsSpell);
        is_the_last(held) && (can_be_only_one || (new.record.is_a_lasting_spell() && is_no_weaker))
    };
    if cx.get(who)?.conditions.iter().any(is_replaced) {
        cx.edit(who)?.conditions.retain(|held| !is_replaced(held));
    }
    if give.moves {
        for bearer in cx.campaign.roster.ids(has_the_last) {
            end_where(cx, bearer, is_the_last)?;
        }
    }
    Ok(())
}

/// `None` if it has ended.
pub(super) fn find<'a>(
    cx: &'a mut Cx,
    bearer: CreatureId,
    serial: Option<Serial>,
) -> Flow<Option<&'a mut Condition>> {
    let mut conditions = cx.edit(bearer)?.conditions.iter_mut();
    Ok(conditions.find(|held| Some(held.serial) == serial))
}

/// Ends the condition whose steps these are.
pub(super) fn end_own(cx: &mut Cx, blow: &Blow) -> Flow {
    if let Some(bearer) = blow.owner().filter(|&bearer| cx.get(bearer).is_ok()) {
        end_where(cx, bearer, |held| Some(held.serial) == blow.condition)?;
    }
    Ok(())
}

pub(super) fn change_own(cx: &mut Cx, effects: &Effects, blow: &Blow) -> Flow {
    let Some(bearer) = blow.owner() else {
        return Ok(());
    };
    let before = cx.get(bearer)?;
    let Some(held) = find(cx, bearer, blow.condition)? else {
        return Ok(());
    };
    let old = std::mem::replace(&mut held.effects, effects.clone());
    held.effects.record = Record {
        counts: Vec::new(),
        ..old.record
    };
    let changed = held.clone();
    let words = wording::lasting_effects(effects).join(", ");
    cx.say(format_args!(
        "{}'s {} is now: {words}",
        before.name, blow.name
    ));
    conditions::take_effect(cx, &cx.in_effect(&before), &changed)
}

/// Counts one more on the condition whose steps these are. At `goal`, `then` follows.
pub(super) fn count_on_own(cx: &mut Cx, what: &Slug, goal: u8, then: &[Step], blow: &Blow) -> Flow {
    let Some(bearer) = blow.owner() else {
        return Ok(());
    };
    let Some(held) = find(cx, bearer, blow.condition)? else {
        return Ok(());
    };
    let counts = &mut held.effects.record.counts;
    let before = counts.extract_if(.., |(each, _)| each == what).next();
    let count = before.map_or(0, |(_, count)| count).saturating_add(1);
    counts.push((what.clone(), count));
    let name = cx.name(bearer);
    cx.say(format_args!(
        "{name}'s {}: {what} {count} of {goal}",
        blow.name
    ));
    match count >= goal {
        true => steps::queue(cx, &[bearer], then, &steps::call_of(blow)),
        false => Ok(()),
    }
}

/// Ends a condition and whatever brings it, short of a curse; or each curse or disease. Of
/// Exhaustion it ends one level.
pub(super) fn cure(cx: &mut Cx, who: CreatureId, id: &Slug) -> Flow {
    let creature = cx.get(who)?;
    let levels = creature.sheet.exhaustion;
    if *id == *"exhaustion" && levels > 0 {
        cx.sheet(who)?.exhaustion = levels - 1;
        let name = &creature.name;
        cx.say(format_args!("{name}: Exhaustion {levels} → {}", levels - 1));
        return Ok(());
    }
    let table = cx.table();
    let mark = Ending::mark_cured_by(id);
    let is_marked =
        |effects: &Effects| mark.as_ref().is_some_and(|it| effects.endings.contains(it));
    let is_behind_it = |held: &Condition| {
        let mut givers = table.with_brought(held).into_iter();
        givers.any(|(each, giver)| {
            each == id || conditions::carries(giver.effects, id) || is_marked(giver.effects)
        })
    };
    let is_a_curse = |held: &Condition| held.effects.endings.contains(&Ending::Curse);
    let outlasts_it = |held: &Condition| mark.is_none() && held.id != *id && is_a_curse(held);
    if creature
        .conditions
        .iter()
        .any(|held| is_behind_it(held) && outlasts_it(held))
    {
        cx.say(format_args!(
            "{} is {} for as long as its curse lasts",
            creature.name,
            id.title()
        ));
    }
    end_where(cx, who, |held| is_behind_it(held) && !outlasts_it(held))?;
    Ok(())
}

/// Ends a condition that keeps its bearer from being killed outright. Returns whether it had one.
pub(super) fn end_in_place_of_death(cx: &mut Cx, who: CreatureId) -> Flow<bool> {
    let creature = cx.get(who)?;
    let table = cx.table();
    let is_a_ward = |held: &&Condition| {
        let mut effects = table.effects_of(held);
        effects.any(|effects| effects.endings.contains(&Ending::InsteadOfDeath))
    };
    let Some(ward) = creature.conditions.iter().find(is_a_ward) else {
        return Ok(false);
    };
    cx.say(format_args!(
        "{} keeps {} alive",
        table.name_of(ward),
        creature.name
    ));
    end_where(cx, who, |held| held.serial == ward.serial)?;
    Ok(true)
}
