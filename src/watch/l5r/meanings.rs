//! What an L5R condition or scar does, with no TN that a foe has set.

use super::is_secret;
use crate::command::Context;
use crate::model::l5r::{Condition, Creature, Effect, L5r};
use crate::watch::health::is_from_a_friend;
use crate::words::{Slug, counted, without_repeats};

/// A condition of the tables is told as they have it. Any other is told on the party, or if the
/// party gave it.
pub(super) fn of_condition(context: Context<L5r>, bearer: &Creature, id: &Slug) -> Vec<String> {
    if let Some(rule) = context.content.condition(id) {
        return rule.effects.iter().filter_map(phrase).collect();
    }
    let is_in_sight = |held: &&Condition| held.id == *id && !is_secret(context, bearer, held);
    let mut phrases = Vec::new();
    for held in bearer.conditions.iter().filter(is_in_sight) {
        let from_a_friend = is_from_a_friend(context, held);
        let is_told = |effect: &&Effect| match (from_a_friend, effect) {
            (Some(true), _) => true,
            (Some(false), Effect::Reminder(_)) => false,
            _ => bearer.is_pc(),
        };
        phrases.extend(held.effects.iter().filter(is_told).filter_map(phrase));
    }
    without_repeats(phrases)
}

fn phrase(effect: &Effect) -> Option<String> {
    match effect {
        Effect::Defiles(_) => Some("as the scene ends, a check against being Afflicted".into()),
        Effect::Treated(skill, _) => Some(format!("{skill} can treat it")),
        Effect::Ends(ending) => Some(format!("lasts: {}", ending.words())),
        Effect::Waits => Some("acts out of turn".into()),
        effect => effect.phrase(),
    }
}

pub(super) fn of_dying(rounds: impl std::fmt::Display) -> Vec<String> {
    vec![format!(
        "dies in {}, unless treated",
        counted(rounds, "round")
    )]
}

pub(super) fn of_scar(context: Context<L5r>, scar: &Slug) -> Vec<String> {
    let of_ring = context.content.critical.ring_of(scar);
    let of_ring = of_ring
        .map(|ring| format!(" of {ring}"))
        .unwrap_or_default();
    vec![format!(
        "an adversity{of_ring}: where it applies, a check rerolls 2 dice that show a success"
    )]
}
