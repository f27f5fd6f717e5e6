//! What a character's classes give it, in a few words.

use crate::model::Pool;
use crate::model::dnd5e::{Feature, FeatureKind, Sheet};
use crate::rules::dnd5e::InEffect;

/// The columns that the turn line gives to pools. The sheet has the others.
const ROOM_FOR_POOLS: usize = 44;

/// Whether it comes from a class, a weapon or a mastery.
pub(super) fn is_worked_out(sheet: &Sheet, feature: &Feature) -> bool {
    sheet
        .true_sheet()
        .block
        .worked_out
        .features
        .contains(feature)
}

/// For the turn line: `Second Wind 2`, `Action Surge 1`.
pub(super) fn what_is_left(in_effect: &InEffect) -> Vec<String> {
    let pools = &in_effect.creature.sheet.true_sheet().block.worked_out.pools;
    let mut notes = Vec::new();
    let mut room = ROOM_FOR_POOLS;
    for pool in pools
        .iter()
        .filter(|pool| is_spent_in_a_turn(in_effect, pool))
    {
        let left = in_effect.left_in(&pool.name);
        let note = format!("{} {left}", pool.name);
        if left > 0 && note.len() <= room {
            room = room.saturating_sub(note.len() + ", ".len());
            notes.push(note);
        }
    }
    notes
}

/// A trait that has a pool to itself is offered, or waits for a rest, unless it has a turn's limit.
fn is_spent_in_a_turn(in_effect: &InEffect, pool: &Pool) -> bool {
    let features = in_effect.features();
    let mut users = features.filter(|feature| feature.pool_name() == Some(&pool.name));
    users.any(|it| it.kind != FeatureKind::Trait || it.once_a_turn || it.name != pool.name)
}
