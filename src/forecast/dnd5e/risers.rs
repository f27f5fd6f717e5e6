//! The one exception to leaving the fallen alone: those who would get up again by themselves.

use super::moves::{Move, Reach};
use crate::model::dnd5e::{Creature, DamageType, Predicate, Step};
use crate::rules::dnd5e::InEffect;

/// Whether a move would keep a fallen enemy from regenerating, when nothing has yet.
pub fn would_keep_down(chosen: &Move, fallen: &InEffect) -> bool {
    // Attacks that come in a row pass over a fallen target.
    if !matches!(chosen.reach, Reach::UpTo(_) | Reach::Area) {
        return false;
    }
    let banes = banes_of(fallen.creature);
    let already_took = &fallen.creature.sheet.recently_took;
    let deals_one = |step: &Step| match step {
        Step::Damage(damage) => damage.1.is_some_and(|kind| banes.contains(&kind)),
        _ => false,
    };
    fallen.states.survives_at_zero.is_some()
        && !already_took.iter().any(|kind| banes.contains(kind))
        && Step::all_within(&chosen.steps).into_iter().any(deals_one)
}

/// The types of damage that its traits wait for.
pub fn banes_of(creature: &Creature) -> Vec<DamageType> {
    let features = creature.sheet.block.all_features();
    let triggers = features.flat_map(|feature| &feature.triggers);
    let mut banes = Vec::new();
    for predicate in triggers.flat_map(|trigger| &trigger.when) {
        if let Predicate::RecentlyTook(kinds) = predicate {
            banes.extend(kinds);
        }
    }
    banes
}
