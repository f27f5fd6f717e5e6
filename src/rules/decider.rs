use crate::dice::Roller;
use crate::model::{Answer, Campaign, Game, Offer, Question, Taking};

/// Whoever rolls the dice, answers the questions and takes the offers, while an action runs.
///
/// Each method may decline with `None`. A question then stays open, and an offer stays on offer.
/// Nothing is put to it twice, since what it says goes on the action's tape.
pub trait Decider<G: Game> {
    /// Without dice, as in a preview, play stops at the first roll.
    fn roller(&mut self) -> Option<&mut dyn Roller>;

    /// An answer that cannot be right counts as none.
    fn answer(&mut self, _campaign: &Campaign<G>, _question: &Question<G>) -> Option<Answer<G>> {
        None
    }

    /// `None` leaves it on offer.
    fn take_offer(&mut self, _campaign: &Campaign<G>, _offer: &Offer) -> Option<Taking> {
        None
    }
}
