//! What the rules note for the players' views: which facts, names and turns they may see.

use std::sync::Arc;

use super::{Cx, Rules};
use crate::model::{Campaign, Creature, Deed, Fact, Fight, Game, LogEntry, Side, TurningPoint};
use crate::words::Text;

/// Down, and not the players' own: whether it is dead is for them to find out.
pub(super) fn lies_still<G: Rules>(creature: &Creature<G>) -> bool {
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

/// Notes those whom the players have seen hurt.
pub(super) fn note_blows<G: Game>(campaign: &mut Campaign<G>, log: &[LogEntry]) {
    for Fact { who, deed, .. } in log.iter().flat_map(|entry| &entry.facts) {
        if let (Deed::Hurt { .. }, Some(name)) = (deed, &who.public) {
            meet(&mut campaign.fight, who.side, name);
        }
    }
}

fn meet(fight: &mut Fight, side: Side, name: &str) {
    if side != Side::Pc && !fight.has_met(name) {
        Arc::make_mut(&mut fight.met).push(name.into());
    }
}

/// Keeps the numbers of the others as they are, when a creature is about to be hidden, revealed or
/// given another public name. Until the players have met its like, hiding one leaves no gap.
pub(super) fn keep_numbers<G: Game>(
    campaign: &mut Campaign<G>,
    before: &Creature<G>,
    after: &Creature<G>,
) {
    let who = before.id;
    if before.known_as() == after.known_as() || before.is_pc() {
        return;
    }
    if let Some(old) = before.known_as().filter(|old| campaign.fight.has_met(old)) {
        let kept = (who, Text::new(old));
        if !campaign.fight.departed.contains(&kept) {
            Arc::make_mut(&mut campaign.fight.departed).push(kept);
        }
    }
    let is_in_play = |new: &&str| campaign.fight.is_on() || campaign.fight.has_met(new);
    let Some(new) = after.known_as().filter(is_in_play) else {
        return;
    };
    let alike = || campaign.namesakes().filter(|each| each.name == new);
    if alike().any(|each| each.id == who) {
        return;
    }
    if let Some(last) = alike().map(|each| each.seniority).max() {
        let revealed = Arc::make_mut(&mut campaign.fight.revealed);
        revealed.retain(|(id, name, _)| *id != who || *name != *new);
        revealed.push((who, new.into(), last.next()));
    }
}

/// Called as a turn starts and as it ends, since a creature can rise or be revealed in between.
/// With the log off there are no players to tell.
pub(super) fn note_turn<G: Rules>(cx: &mut Cx<G>) {
    if !cx.keeps_log {
        return;
    }
    let campaign = &mut *cx.campaign;
    let acting = campaign.fight.turn.and_then(|id| campaign.roster.get(id));
    if let Some(acting) = acting.filter(|acting| acts_in_sight(acting)) {
        let fight = &mut campaign.fight;
        fight.turn_in_sight = Some((fight.round, acting.id));
        meet(fight, acting.side, acting.known_as().unwrap_or_default());
    }
}
