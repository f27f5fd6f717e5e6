//! Keeping a replayed command's rolls with the right creatures, when its targets or attackers are
//! not quite what they were.

use std::collections::{BTreeMap, HashMap};

use super::{Engine, Intent, Meaning, origins};
use crate::model::{Action, Branch, CreatureId, Replay};
use crate::rules::{self, Decider, Rules};

impl<G: Rules, D: Decider<G>> Engine<'_, G, D> {
    /// Fits the spare tape of `before` to what that command, or the one in its place, means `now`.
    pub(super) fn retarget(&mut self, before: &Replay<G>, now: &Meaning<G>) {
        let Intent::Act(actions) = &now.intent else {
            return;
        };
        let is_aimed = |action| origins::targets_of(self.campaign(), action).is_some();
        if actions.iter().any(is_aimed) {
            let attackers = origins::attackers_of(self.campaign(), actions);
            self.renumber_attackers(before, &attackers);
            self.turn_attacks(before, &now.named);
        } else {
            self.renumber_actions(before, &now.named, actions);
        }
    }

    /// Each attacker keeps its own rolls wherever it now comes in the line, and one that has taken
    /// the place of another gets that one's.
    fn renumber_attackers(&mut self, before: &Replay<G>, attackers: &[CreatureId]) {
        let origins = self.run.state.queue.spare.origins_mut();
        let origins: Vec<_> = origins
            .filter(|origin| origin.line == before.number)
            .collect();
        if attackers.len() <= 1 && origins.iter().all(|origin| origin.attacker == 0) {
            return;
        }
        // An attack on another branch was set off by these, and may be anyone's.
        let typed = origins.iter().filter(|it| it.branch == Branch::default());
        let earlier: BTreeMap<usize, CreatureId> = typed
            .filter_map(|origin| Some((origin.attacker, origin.attack?.by)))
            .collect();
        let is_new = |&place: &usize| earlier.values().all(|&who| who != attackers[place]);
        let mut newcomers = (0..attackers.len()).filter(is_new);
        let mut new_places = HashMap::new();
        for (&old_place, who) in &earlier {
            let own = attackers.iter().position(|each| each == who);
            let place = own.or_else(|| newcomers.next());
            // A later correction may bring it back, so its rolls are kept apart from any other's.
            let set_aside = NO_ACTION.saturating_sub(who.0 as usize);
            new_places.insert(old_place, place.unwrap_or(set_aside));
        }
        for origin in origins {
            if let Some(&place) = new_places.get(&origin.attacker) {
                origin.attacker = place;
            }
        }
    }

    /// A target that has taken the place of another gets the attacks that were rolled on that one.
    fn turn_attacks(&mut self, before: &Replay<G>, named: &[CreatureId]) {
        if before.named == named {
            return;
        }
        let dropped = before.named.iter().filter(|who| !named.contains(who));
        let added = named.iter().filter(|who| !before.named.contains(who));
        let stand_ins: HashMap<_, _> = dropped.zip(added).collect();
        for origin in self.run.state.queue.spare.origins_mut() {
            if origin.line == before.number
                && let Some(attack) = &mut origin.attack
                && let Some(&&stand_in) = stand_ins.get(&attack.target)
            {
                attack.target = stand_in;
            }
        }
    }

    /// Many commands make the same actions for each target in turn, so a target's place decides its
    /// actions' numbers.
    fn renumber_actions(
        &mut self,
        before: &Replay<G>,
        named: &[CreatureId],
        actions: &[Action<G>],
    ) {
        let shares_a_target = before.named.iter().any(|who| named.contains(who));
        if before.named == named || !shares_a_target || !are_target_by_target(actions, named) {
            return;
        }
        let each = (actions.len() / named.len()).max(1);
        let origins = self.run.state.queue.spare.origins_mut();
        let origins: Vec<_> = origins
            .filter(|origin| origin.line == before.number)
            .collect();
        let may_be_one_for_all =
            actions.len() == 1 && origins.iter().all(|origin| origin.action == 0);
        if may_be_one_for_all {
            return;
        }
        for origin in origins {
            let target = before.named.get(origin.action / each);
            origin.action = match named.iter().position(|who| Some(who) == target) {
                Some(place) => place * each + origin.action % each,
                None => NO_ACTION,
            };
        }
    }
}

/// Whether each target has as many actions of its own, as opposed to actions that are for all.
fn are_target_by_target<G: Rules>(actions: &[Action<G>], targets: &[CreatureId]) -> bool {
    let involved = actions
        .first()
        .and_then(rules::involves)
        .unwrap_or_default();
    let is_for_all = targets.len() > 1 && targets.iter().all(|who| involved.contains(who));
    !is_for_all && actions.len().is_multiple_of(targets.len())
}

/// For the rolls of a target or an attacker that the command no longer has.
const NO_ACTION: usize = u32::MAX as usize;
