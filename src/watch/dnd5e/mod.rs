//! 5e's creatures as the players see them.

mod meanings;
mod seat;

use super::health::{names, state};
use super::{DeathSaves, Health, Meanings, Meter, Watched};
use crate::command::Context;
use crate::model::Side;
use crate::model::dnd5e::{self, Dnd5e, Life};
use crate::rules;
use crate::view::dnd5e::exhaustion_phrases;
use crate::words::{Slug, without_repeats};

impl Watched for Dnd5e {
    fn party_health(
        context: Context<Self>,
        creature: &dnd5e::Creature,
        meanings: &mut Meanings,
    ) -> Health {
        let sheet = &creature.sheet;
        let in_effect = rules::dnd5e::InEffect::of(context.campaign, context.content, creature);
        let mut conditions = if sheet.is_dead() {
            Vec::new()
        } else {
            conditions_in_5e(context, &in_effect, meanings)
        };
        if let Some(casting) = &sheet.concentration {
            let name = format!("Concentrating: {}", casting.spell);
            meanings.explain(&name, || meanings::of_concentration(creature));
            conditions.push(name);
        }
        Health {
            state: if sheet.life == Life::Up {
                state(sheet.hp, in_effect.max_hp())
            } else {
                sheet.life.word()
            },
            conditions,
            meters: vec![Meter {
                name: "HP",
                value: sheet.hp,
                max: Some(in_effect.max_hp()),
                temporary: sheet.temp_hp,
            }],
            death_saves: match sheet.life {
                Life::Dying {
                    successes,
                    failures,
                } => Some(DeathSaves {
                    passed: successes,
                    failed: failures,
                }),
                _ => None,
            },
            stance: None,
        }
    }

    /// One that is down shows nothing more, so a troll looks as dead as a goblin.
    fn outward_health(
        context: Context<Self>,
        creature: &dnd5e::Creature,
        meanings: &mut Meanings,
    ) -> Health {
        let in_effect = rules::dnd5e::InEffect::of(context.campaign, context.content, creature);
        let conditions = if creature.sheet.hp == 0 {
            Vec::new()
        } else {
            conditions_in_5e(context, &in_effect, meanings)
        };
        Health {
            state: state(creature.sheet.hp, in_effect.max_hp()),
            conditions,
            ..Health::default()
        }
    }
}

/// The name of a foe's spell can give away a disguise or a spy. So it is shown only on the party,
/// and there only if it changes something that its bearer would notice.
fn is_a_secret_spell(
    context: Context<Dnd5e>,
    bearer: &dnd5e::Creature,
    held: &dnd5e::Condition,
) -> bool {
    let caster = held.source.and_then(|it| context.campaign.roster.get(it));
    let is_a_foes = caster.is_none_or(|caster| caster.side == Side::Foe);
    let mut modifiers = held.effects.modifiers.iter();
    let is_felt = context.content.condition(&held.id).is_some()
        || modifiers.any(|modifier| !modifier.is_a_reminder());
    held.effects.record.spell_level.is_some() && is_a_foes && (bearer.side == Side::Foe || !is_felt)
}

/// A condition that is named for a foe's trait would tell of that, when it is on a foe.
fn is_a_secret_trait(
    context: Context<Dnd5e>,
    bearer: &dnd5e::Creature,
    held: &dnd5e::Condition,
) -> bool {
    let source = held.source.and_then(|it| context.campaign.roster.get(it));
    let owner = source.map_or(bearer, AsRef::as_ref);
    let is_named_for = |feature: &dnd5e::Feature| {
        feature.kind != dnd5e::FeatureKind::Action && held.id == Slug::new(&feature.name)
    };
    let are_foes = bearer.side == Side::Foe && owner.side == Side::Foe;
    are_foes && held.label.is_some() && owner.sheet.block.features.iter().any(is_named_for)
}

/// A monster's curse or disease is for the characters to find out about, so it goes unnamed.
fn kind_of_affliction(held: &dnd5e::Condition) -> Option<&'static str> {
    if held.label.is_none() || held.effects.record.spell_level.is_some() {
        return None;
    }
    held.effects.endings.iter().find_map(|ending| match ending {
        dnd5e::Ending::Curse => Some("cursed"),
        dnd5e::Ending::Disease => Some("diseased"),
        _ => None,
    })
}

/// Those that it was given, and those that a spell says it brings. Which of those it really has
/// depends on its immunities.
fn conditions_in_5e(
    context: Context<Dnd5e>,
    in_effect: &rules::dnd5e::InEffect,
    meanings: &mut Meanings,
) -> Vec<String> {
    let creature = in_effect.creature;
    let mut held = Vec::new();
    for id in &in_effect.conditions {
        for instance in creature.conditions.iter().filter(|each| each.id == *id) {
            if let Some(kind) = kind_of_affliction(instance) {
                held.push(Slug::new(kind));
            // The party's concentration has a line of its own.
            } else if !instance.is_of_own_concentration()
                && !is_a_secret_spell(context, creature, instance)
                && !is_a_secret_trait(context, creature, instance)
            {
                held.push(id.clone());
            }
            if instance.effects.record.spell_level.is_some() {
                held.extend(instance.effects.brings().cloned());
            }
        }
    }
    let held = without_repeats(held);
    let mut names = names(context, creature, &held, meanings, meanings::of_condition);
    if in_effect.exhaustion > 0 {
        let name = format!("Exhaustion {}", in_effect.exhaustion);
        meanings.explain(&name, || exhaustion_phrases(context, in_effect.exhaustion));
        names.push(name);
    }
    names
}
