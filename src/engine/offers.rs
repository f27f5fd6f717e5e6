//! Offers that were taken, and then could not be played.

use super::Engine;
use crate::model::{Decision, Tape};
use crate::rules::{Decider, Rules};
use crate::words::Refusal;

pub(super) struct LostOffer {
    pub decision: Decision,
    pub why: Refusal,
}

impl<G: Rules, D: Decider<G>> Engine<'_, G, D> {
    /// An action that is refused has no moments, so its offers go with it.
    pub(super) fn withdraw_offers(&mut self, tape: &Tape<G>, why: &Refusal) {
        for decision in &tape.decisions {
            let offers = &mut self.run.state.queue.offers;
            offers.retain(|offer| !decision.is_about(offer.who, &offer.slug()));
            if decision.taken.is_some() {
                self.lost_offers.push(LostOffer {
                    decision: decision.clone(),
                    why: why.clone(),
                });
            }
        }
    }

    /// Names each offer that was taken, and whose moment did not come again in the replay.
    pub(super) fn name_lost_offers(&mut self, unused: Vec<Decision>) {
        for decision in unused.into_iter().filter(|each| each.taken.is_some()) {
            let name = decision.name.title();
            let offer = match self.campaign().roster.get(decision.who) {
                Some(owner) => format!("{}'s {name}", owner.name),
                None => name,
            };
            self.leave_out(&offer, "it no longer applies");
            let why = Refusal::new(format!("{offer} no longer applies"));
            self.lost_offers.push(LostOffer { decision, why });
        }
    }
}
