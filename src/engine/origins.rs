//! Giving each queued action the origin by which a replay finds its rolls.

use std::collections::HashMap;

use crate::model::{Action, Campaign, CreatureId, LineNumber, Opponents, Origin};
use crate::rules::{self, OwnDice, Rules};

/// The origins of a command's own actions.
pub(super) fn of_command<G: Rules>(
    campaign: &Campaign<G>,
    line: LineNumber,
    actions: &[Action<G>],
) -> Vec<Origin> {
    let attackers = attackers_of(campaign, actions);
    let by = |action: &Action<G>| attacker_of(campaign, action);
    let mut origins = Vec::with_capacity(actions.len());
    for own in actions.chunk_by(|one, next| by(one) == by(next)) {
        let who = own.first().and_then(by);
        let place = attackers.iter().position(|&each| Some(each) == who);
        let command = Origin {
            line,
            attacker: place.unwrap_or(0),
            ..Origin::default()
        };
        origins.extend(of_follow_ups(campaign, command, own));
    }
    for (place, action) in actions.iter().enumerate() {
        if targets_of(campaign, action).is_none() {
            origins[place].action = place;
        }
    }
    origins
}

pub(super) fn of_follow_ups<G: Rules>(
    campaign: &Campaign<G>,
    parent: Origin,
    actions: &[Action<G>],
) -> Vec<Origin> {
    let mut origins = Vec::with_capacity(actions.len());
    let mut places_by_targets: HashMap<&[CreatureId], Vec<usize>> = HashMap::new();
    for (place, action) in actions.iter().enumerate() {
        let mut origin = parent;
        match own_dice(campaign, action) {
            Some(OwnDice::Named(name)) => origin.branch = parent.branch.named(&name),
            Some(OwnDice::Aimed { attacker, targets }) => {
                if let (Some(by), &[target]) = (attacker, targets) {
                    origin.attack = Some(Opponents { by, target });
                }
                if actions.len() > 1 {
                    places_by_targets.entry(targets).or_default().push(place);
                }
            }
            None => {}
        }
        origins.push(origin);
    }
    // The second of two Multiattacks goes on counting where the first left off.
    for places in places_by_targets.into_values() {
        let first = parent.action.wrapping_mul(places.len());
        for (earlier, place) in places.into_iter().enumerate() {
            origins[place].action = first.wrapping_add(earlier);
        }
    }
    origins
}

/// Those who aim a command's actions, each once and in turn.
pub(super) fn attackers_of<G: Rules>(
    campaign: &Campaign<G>,
    actions: &[Action<G>],
) -> Vec<CreatureId> {
    let each = actions.iter().filter_map(|it| attacker_of(campaign, it));
    let mut attackers: Vec<_> = each.collect();
    attackers.dedup();
    attackers
}

fn attacker_of<G: Rules>(campaign: &Campaign<G>, action: &Action<G>) -> Option<CreatureId> {
    let targets = targets_of(campaign, action)?;
    let involved = rules::involves(action)?;
    involved.into_iter().find(|who| !targets.contains(who))
}

/// `None` for an action that is not aimed.
pub(super) fn targets_of<'a, G: Rules>(
    campaign: &Campaign<G>,
    action: &'a Action<G>,
) -> Option<&'a [CreatureId]> {
    match own_dice(campaign, action)? {
        OwnDice::Aimed { targets, .. } => Some(targets),
        OwnDice::Named(_) => None,
    }
}

fn own_dice<'a, G: Rules>(campaign: &Campaign<G>, action: &'a Action<G>) -> Option<OwnDice<'a>> {
    match action {
        Action::Game(action) => G::own_dice(campaign, action),
        _ => None,
    }
}
