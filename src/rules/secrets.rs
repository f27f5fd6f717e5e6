//! What the rules note for the players' views: which facts, cards and turns they may see.

use std::sync::Arc;

use super::Rules;
use crate::model::{Campaign, Creature, Deed, Fact, LogEntry, TurningPoint};

/// Down, and not the players' own: whether it is dead is for them to find out.
fn lies_still<G: Rules>(creature: &Creature<G>) -> bool {
    !creature.is_pc() && G::is_down(creature)
}

/// Whether the players may see that a creature has a turn. Only the living have one.
pub fn acts_in_sight<G: Rules>(creature: &Creature<G>) -> bool {
    creature.known_as().is_some() && G::takes_turns(creature) && !lies_still(creature)
}

/// Marks the facts of one action that would tell the dead from those who are only down.
pub(super) fn mark<G: Rules>(log: &mut [LogEntry], before: &Campaign<G>, after: &Campaign<G>) {
    for Fact { who, deed, secret } in log.iter_mut().flat_map(|entry| &mut entry.facts) {
        let is_still_in = |campaign: &Campaign<G>| {
            campaign
                .roster
                .get(who.id)
                .is_some_and(|each| lies_still(each))
        };
        *secret = match deed {
            Deed::TookPart => false,
            // Anyone sees the blow that fells it, and the fall.
            Deed::Hurt { .. } | Deed::Turned(TurningPoint::Falls | TurningPoint::Dies) => {
                is_still_in(before) && is_still_in(after)
            }
            Deed::Turned(_) | Deed::Card(_) | Deed::Scarred(_) => is_still_in(after),
        };
    }
}

pub(super) fn show_latest_card<G: Rules>(campaign: &mut Campaign<G>, log: &[LogEntry]) {
    let is_public = |fact: &&Fact| fact.who.public.is_some() && fact.public_card().is_some();
    for entry in log {
        if let Some(fact) = entry.facts.iter().rfind(is_public) {
            campaign.fight.card = Some((entry.round, Arc::new(fact.clone())));
        }
    }
}

/// Called as a turn starts and as it ends, since a creature can rise or be revealed in between.
pub(super) fn note_turn<G: Rules>(campaign: &mut Campaign<G>) {
    if let Some(acting) = campaign.acting().filter(|acting| acts_in_sight(acting)) {
        campaign.fight.turn_in_sight = Some((campaign.fight.round, acting.id));
    }
}
