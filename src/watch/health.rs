//! How either game's health is put in words for the players.

use super::Meanings;
use crate::command::Context;
use crate::model::{Condition, Creature, Side};
use crate::view::{Describe, name_and_timer};
use crate::words::Slug;

/// From what a creature has left, out of its whole.
pub(super) fn state(left: u32, whole: u32) -> &'static str {
    match left {
        0 => "down",
        _ if left >= whole => "unhurt",
        _ if left > whole / 2 => "hurt",
        _ => "bloodied",
    }
}

/// By name alone, since a timer can name a hidden creature. `meaning` says what one does.
pub(super) fn names<G: Describe>(
    context: Context<G>,
    creature: &Creature<G>,
    ids: &[Slug],
    meanings: &mut Meanings,
    meaning: fn(Context<G>, &Creature<G>, &Slug) -> Vec<String>,
) -> Vec<String> {
    let name = |id| {
        let (name, _) = name_and_timer(context, creature, id);
        meanings.explain(&name, || meaning(context, creature, id));
        name
    };
    ids.iter().map(name).collect()
}

/// Whether the party, or an ally of theirs, gave a condition. `None` if the GM did.
pub(super) fn is_from_a_friend<G: Describe>(
    context: Context<G>,
    held: &Condition<G>,
) -> Option<bool> {
    let source = context.campaign.roster.get(held.source?);
    Some(source.is_some_and(|source| source.side != Side::Foe && source.known_as().is_some()))
}
