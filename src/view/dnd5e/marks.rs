//! All that is on a creature, for the roster and the Conditions pane.

use std::sync::Arc;

use crate::command::Context;
use crate::model::dnd5e::{Creature, Dnd5e, Effects, Life, Modifier, TrueForm, wording};
use crate::rules::dnd5e::{InEffect, drained_by, makes_death_saves};
use crate::rules::timer_words;
use crate::view::{Depth, Gravity, Mark, name_and_timer};
use crate::words::Slug;

/// The conditions that go without saying beside what brings them.
const IMPLIED: [&str; 4] = ["unconscious", "incapacitated", "prone", "frightened"];

fn state(name: String, gravity: Gravity, effects: Vec<String>) -> Mark {
    Mark {
        effects,
        ..Mark::new(name, gravity)
    }
}

pub(super) fn all(context: Context<Dnd5e>, in_effect: &InEffect, depth: Depth) -> Vec<Mark> {
    let creature = in_effect.creature;
    let mut marks = Vec::from_iter(of_life(creature));
    marks.extend(of_concentration(context, creature));
    // Paralyzed says more than the spell that brings it.
    let mut conditions = Vec::from_iter(&in_effect.conditions);
    conditions.sort_by_cached_key(|id| context.content.condition(id).is_none());
    for id in conditions {
        let mut instances = creature.conditions.iter().filter(|held| held.id == *id);
        if !creature.holds(id) || !instances.all(|held| held.is_of_own_concentration()) {
            marks.push(of_condition(context, in_effect, id, depth));
        }
    }
    if in_effect.exhaustion > 0 {
        let phrases = exhaustion_phrases(context, in_effect.exhaustion);
        marks.push(state(
            format!("Exhaustion {}", in_effect.exhaustion),
            Gravity::Harmful,
            phrases,
        ));
    }
    if in_effect.is_bloodied() && creature.sheet.hp > 0 {
        marks.push(Mark {
            implied: true,
            ..Mark::new("Bloodied", Gravity::Neutral)
        });
    }
    marks
}

fn of_life(creature: &Creature) -> Option<Mark> {
    match creature.sheet.life {
        Life::Dying {
            successes,
            failures,
        } => {
            let tally = "✓".repeat(successes.into()) + &"✗".repeat(failures.into());
            let words = match makes_death_saves(creature) {
                true => format!("death saves: {successes} passed, {failures} failed"),
                false => "dies if it starts a turn without regenerating".into(),
            };
            Some(state(
                format!("Dying {tally}").trim_end().into(),
                Gravity::Mortal,
                vec![words],
            ))
        }
        Life::Stable => Some(Mark::new("Stable", Gravity::Disabling)),
        Life::Up | Life::Dead => None,
    }
}

/// With the time and the effects of what its caster keeps.
fn of_concentration(context: Context<Dnd5e>, creature: &Creature) -> Option<Mark> {
    let casting = creature.sheet.concentration.as_ref()?;
    let mut mark = Mark::new(&*casting.spell, Gravity::Concentration);
    let mut conditions = creature.conditions.iter();
    if let Some(kept) = conditions.find(|held| held.is_of_own_concentration()) {
        mark.effects.extend(wording::lasting_effects(&kept.effects));
        let timer = kept.timer.map(|timer| timer_words(context.campaign, timer));
        mark.lasts = timer.unwrap_or_default();
    }
    Some(mark)
}

fn of_condition(context: Context<Dnd5e>, in_effect: &InEffect, id: &Slug, depth: Depth) -> Mark {
    let creature = in_effect.creature;
    let (name, timer) = name_and_timer(context, creature, id);
    let keeps_up = |form: &&Arc<TrueForm>| {
        creature
            .conditions
            .iter()
            .any(|held| held.serial == form.condition && held.id == *id)
    };
    let name = match creature.sheet.true_form.as_ref().filter(keeps_up) {
        Some(true_form) => format!("{} ({name})", true_form.form),
        None => name,
    };
    let mut instances = creature.conditions.iter().filter(|held| held.id == *id);
    let name = match instances.find_map(drained_by) {
        Some(sum) => format!("{name} {sum}"),
        None => name,
    };
    let mut mark = Mark::new(name, gravity(context, creature, id));
    mark.implied = goes_without_saying(context, in_effect, id);
    if depth == Depth::InFull {
        let until_rested = || context.content.is_result(id).then(|| "long rest".into());
        mark.lasts = timer.or_else(until_rested).unwrap_or_default();
        mark.effects = effects_in_words(context, creature, id);
    }
    mark
}

pub fn effects_by_rule<'a>(context: Context<'a, Dnd5e>, id: &Slug) -> Option<&'a Effects> {
    let rule = context.content.condition(id)?;
    Some(rule.effects_in(context.campaign.options.game.edition))
}

fn effects_in_words(context: Context<Dnd5e>, creature: &Creature, id: &Slug) -> Vec<String> {
    let roster = &context.campaign.roster;
    let mut effects = effects_by_rule(context, id)
        .map(wording::lasting_effects)
        .unwrap_or_default();
    for held in creature.conditions.iter().filter(|held| held.id == *id) {
        effects.extend(wording::lasting_effects(&held.effects));
        let caster = held.tie.map(|tie| tie.caster);
        let source = held.source.filter(|&source| Some(source) != caster);
        effects.extend(source.map(|source| format!("from {}", roster.name(source))));
        effects.extend(caster.map(|caster| format!("while {} concentrates", roster.name(caster))));
    }
    effects
}

fn gravity(context: Context<Dnd5e>, creature: &Creature, id: &Slug) -> Gravity {
    let own = creature.conditions.iter().filter(|held| held.id == *id);
    let mut all_effects = own
        .map(|held| &held.effects)
        .chain(effects_by_rule(context, id));
    let is_disabling = all_effects.any(|effects| effects.modifiers.iter().any(disables));
    match context.content.condition(id) {
        _ if is_disabling => Gravity::Disabling,
        Some(rule) if rule.helpful => Gravity::Helpful,
        Some(_) => Gravity::Harmful,
        None => Gravity::Neutral,
    }
}

/// It comes of being down, or of a condition that every GM knows. What a spell brings is listed.
fn goes_without_saying(context: Context<Dnd5e>, in_effect: &InEffect, id: &Slug) -> bool {
    if !IMPLIED.contains(&&**id) || in_effect.creature.holds(id) {
        return false;
    }
    let mut known = in_effect
        .conditions
        .iter()
        .filter_map(|other| effects_by_rule(context, other));
    let brings_it = Modifier::Brings(id.clone());
    in_effect.creature.sheet.life.is_down()
        || known.any(|effects| effects.modifiers.contains(&brings_it))
}

fn disables(modifier: &Modifier) -> bool {
    match modifier {
        Modifier::NoActions | Modifier::OnlyReactions | Modifier::LosesTurn => true,
        Modifier::Brings(id) => {
            ["incapacitated", "paralyzed", "stunned", "unconscious"].contains(&&**id)
        }
        _ => false,
    }
}

/// What so many levels come to, with like modifiers summed.
pub fn exhaustion_phrases(context: Context<Dnd5e>, levels: u8) -> Vec<String> {
    let table = context
        .content
        .exhaustion(context.campaign.options.game.edition);
    let mut sum = Effects::default();
    for level in table.iter().take(levels.into()) {
        for modifier in &level.modifiers {
            if !sum
                .modifiers
                .iter_mut()
                .any(|so_far| so_far.absorb(modifier))
            {
                sum.modifiers.push(modifier.clone());
            }
        }
        sum.triggers.extend_from_slice(&level.triggers);
    }
    wording::lasting_effects(&sum)
}
