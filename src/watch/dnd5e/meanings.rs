//! What a 5e condition does, with no DC and none of a foe's figures.

use super::{is_a_secret_spell, kind_of_affliction};
use crate::command::Context;
use crate::model::dnd5e::{
    Condition, Creature, Damage, Dnd5e, Effects, Ending, Event, Life, Step, Trigger, wording,
};
use crate::view::dnd5e::effects_by_rule;
use crate::watch::health::is_from_a_friend;
use crate::watch::seat::Explained;
use crate::words::{Slug, Word, capitalised, without_repeats};

/// A condition of the tables is told as they have it. Any other is told on the party, or if the
/// party gave it.
pub(super) fn of_condition(context: Context<Dnd5e>, bearer: &Creature, id: &Slug) -> Vec<String> {
    if let Some(effects) = effects_by_rule(context, id) {
        return wording::lasting_effects(effects);
    }
    let is_in_sight = |held: &&Condition| {
        held.id == *id
            && kind_of_affliction(held).is_none()
            && !is_a_secret_spell(context, bearer, held)
    };
    let mut phrases = Vec::new();
    for held in bearer.conditions.iter().filter(is_in_sight) {
        let is_a_spell = held.effects.record.spell_level.is_some();
        match (is_from_a_friend(context, held), bearer.is_pc()) {
            (Some(true), _) => phrases.extend(without_dcs(&held.effects)),
            (None, true) if !is_a_spell => phrases.extend(without_dcs(&held.effects)),
            (_, true) => {
                phrases.extend(held.effects.triggers.iter().filter_map(toll));
                phrases.extend(without_dcs(&what_is_felt(&held.effects)));
            }
            (_, false) => {}
        }
    }
    without_repeats(phrases)
}

/// The table's view says only `dying` or `stable`.
pub(super) fn of_being_down(context: Context<Dnd5e>, creature: &Creature) -> Vec<Explained> {
    let (name, meaning) = match creature.sheet.life {
        Life::Dying { .. } => (
            "Dying",
            "A death save as each turn starts. Three passes make you stable, and three failures kill",
        ),
        Life::Stable => ("Stable", "No more death saves, unless you take damage"),
        Life::Up | Life::Dead => return Vec::new(),
    };
    let unconscious = of_condition(context, creature, &Slug::new("unconscious"));
    let both = [
        (name, meaning.into()),
        ("Unconscious", capitalised(&unconscious.join("; "))),
    ];
    let explained = |(name, meaning): (&str, String)| Explained {
        name: name.into(),
        meaning: Some(meaning),
    };
    both.map(explained).into()
}

/// What a foe's condition does turn after turn, without its dice.
fn toll(trigger: &Trigger) -> Option<String> {
    let turns = [
        Event::TurnStarts,
        Event::TurnEnds,
        Event::SourceTurnStarts,
        Event::SourceTurnEnds,
    ];
    if !turns.contains(&trigger.on) {
        return None;
    }
    Some(match Step::usual_damage(&trigger.steps).first() {
        Some(Damage(_, Some(kind))) => format!("{} damage each round", kind.word()),
        _ => "it takes effect again each round".into(),
    })
}

pub(super) fn of_concentration(caster: &Creature) -> Vec<String> {
    let conditions = caster.conditions.iter();
    let kept = conditions.filter(|held| held.is_of_own_concentration());
    let mut phrases: Vec<_> = kept.flat_map(|held| without_dcs(&held.effects)).collect();
    phrases.push("damage calls for a CON save to keep it".into());
    phrases
}

/// Of what a foe has done: not what it has in store, nor what only the GM is told.
fn what_is_felt(effects: &Effects) -> Effects {
    let mut modifiers = effects.modifiers.clone();
    modifiers.retain(|modifier| !modifier.is_a_reminder());
    Effects {
        modifiers,
        endings: effects.endings.clone(),
        ..Effects::default()
    }
}

fn without_dcs(effects: &Effects) -> Vec<String> {
    let but_for_endings = Effects {
        endings: Vec::new(),
        ..effects.clone()
    };
    let mut phrases = wording::lasting_effects(&but_for_endings);
    phrases.retain(|phrase| !has_a_dc(phrase));
    phrases.extend(effects.endings.iter().filter_map(way_out));
    phrases
}

/// `spell DC +1` has none.
fn has_a_dc(phrase: &str) -> bool {
    let mut after_each = phrase.split("DC ").skip(1);
    after_each.any(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
}

fn way_out(ending: &Ending) -> Option<String> {
    match ending {
        Ending::EndsOnSave(ability, _) => Some(format!("a {ability} save as its turn ends")),
        Ending::Escape(_) | Ending::EscapeBy(..) | Ending::EscapeWith(..) => {
            Some("an action can try to escape".into())
        }
        _ => None,
    }
}
