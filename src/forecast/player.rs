//! The decider that plays both sides.

use std::collections::BTreeMap;

use rand::RngExt;
use rand::rngs::SmallRng;
use rand::seq::SliceRandom;
use smallvec::SmallVec;

use super::{Tactics, Targeting};
use crate::dice::Roller;
use crate::engine::Decider;
use crate::model::{Answer, Campaign, Creature, CreatureId, Deed, Offer, Question, Side, Taking};
use crate::words::Text;

/// Some of the roster. Most fights are small enough for it to need no allocation.
pub type Creatures<'a, G> = SmallVec<[&'a Creature<G>; 8]>;

/// What each creature has used, in any fight so far.
pub type Used = BTreeMap<CreatureId, Vec<Text>>;

/// Rolls the dice, answers the questions and takes the offers of one fight.
pub struct Player<'a, G: Tactics> {
    pub(super) content: &'a G::Content,
    pub(super) plans: &'a G::Plans,
    pub(super) memory: G::Memory,
    pub(super) targeting: Targeting,
    pub(super) dice: SmallRng,
    pub(super) used: &'a mut Used,
    /// Those who have had a Resolve result or a scar.
    pub(super) marked: Vec<CreatureId>,
}

impl<G: Tactics> Player<'_, G> {
    pub(super) fn is_standing(&self, campaign: &Campaign<G>, creature: &Creature<G>) -> bool {
        G::is_standing(campaign, self.content, creature)
    }

    pub(super) fn picks_at_random(&self, attacker: &Creature<G>) -> bool {
        attacker.side == Side::Foe && self.targeting == Targeting::Spread
    }

    /// Those of the other side who stand in reach, in the order in which `attacker` would pick them.
    pub(super) fn targets<'c>(
        &mut self,
        campaign: &'c Campaign<G>,
        attacker: &Creature<G>,
    ) -> Creatures<'c, G> {
        let mut targets = Creatures::new();
        for other in campaign.roster.iter() {
            if other.opposes(attacker) && G::can_be_attacked(campaign, self.content, other) {
                targets.push(other);
            }
        }
        if self.picks_at_random(attacker) {
            targets.shuffle(&mut self.dice);
            return targets;
        }
        targets.sort_by_key(|target| (G::staying_power(target), target.id));
        if targets.iter().any(|target| !target.conditions.is_empty()) {
            targets.sort_by_key(|target| G::is_best_left_alone(campaign, target));
        }
        targets
    }

    pub(super) fn note_use(&mut self, who: CreatureId, ability: &Text) {
        let used = self.used.entry(who).or_default();
        if !used.contains(ability) {
            used.push(ability.clone());
        }
    }
}

impl<G: Tactics> Roller for Player<'_, G> {
    fn die(&mut self, sides: u16) -> u16 {
        self.dice.random_range(1..=sides.max(1))
    }
}

impl<G: Tactics> Decider<G> for Player<'_, G> {
    fn roller(&mut self) -> Option<&mut dyn Roller> {
        Some(self)
    }

    fn answer(&mut self, campaign: &Campaign<G>, question: &Question<G>) -> Option<Answer<G>> {
        Some(G::answer(self, campaign, question))
    }

    fn take_offer(&mut self, campaign: &Campaign<G>, offer: &Offer) -> Option<Taking> {
        let taking = G::take_offer(self, campaign, offer)?;
        self.note_use(offer.who, &offer.name);
        Some(taking)
    }

    fn aim_again(&mut self, campaign: &Campaign<G>, by: CreatureId) -> Option<CreatureId> {
        let targets = self.targets(campaign, campaign.roster.get(by)?);
        targets.first().map(|target| target.id)
    }

    fn witness(&mut self, who: CreatureId, deed: &Deed) {
        if G::is_mark(deed) && !self.marked.contains(&who) {
            self.marked.push(who);
        }
    }
}
