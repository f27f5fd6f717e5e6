use crate::dice::Roller;
use crate::model::{Answer, Campaign, CreatureId, Deed, Game, Offer, Question, Taking};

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

    /// Another target for one of several attacks by `by`, whose own has fallen. With `None`, that
    /// attack is left out.
    fn aim_again(&mut self, _campaign: &Campaign<G>, _by: CreatureId) -> Option<CreatureId> {
        None
    }

    /// Hears of a deed as it happens. With the log off, it still hears of cards and scars.
    fn witness(&mut self, _who: CreatureId, _deed: &Deed) {}
}
