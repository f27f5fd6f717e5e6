//! How either game's health is put in words for the players.

use crate::command::Context;
use crate::model::Creature;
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

/// By name alone: a timer can name a hidden creature.
pub(super) fn names<G: Describe>(
    context: Context<G>,
    creature: &Creature<G>,
    ids: &[Slug],
) -> Vec<String> {
    ids.iter()
        .map(|id| name_and_timer(context, creature, id).0)
        .collect()
}
