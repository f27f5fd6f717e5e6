//! The two plainest deciders.

use crate::dice::Roller;
use crate::model::{Answer, Campaign, Game, Question, Shape};
use crate::rules::Decider;

/// Decides nothing. Each question stays open until [`Engine::answer`](super::Engine::answer) is
/// called.
pub struct ByHand<'a> {
    pub roller: Option<&'a mut dyn Roller>,
}

impl ByHand<'_> {
    pub fn without_dice() -> Self {
        Self { roller: None }
    }
}

impl<G: Game> Decider<G> for ByHand<'_> {
    fn roller(&mut self) -> Option<&mut dyn Roller> {
        let roller = self.roller.as_deref_mut()?;
        Some(roller)
    }
}

/// Rolls every roll and takes every default. Where there is no default it says no, or 0. It takes
/// no offer.
pub struct Automatic<R>(pub R);

impl<G: Game, R: Roller> Decider<G> for Automatic<R> {
    fn roller(&mut self) -> Option<&mut dyn Roller> {
        Some(&mut self.0)
    }

    fn answer(&mut self, _: &Campaign<G>, question: &Question<G>) -> Option<Answer<G>> {
        Some(match question.shape {
            Shape::Number { default: None, .. } => Answer::Number(0),
            _ if question.has_default() => Answer::Default,
            _ => Answer::No,
        })
    }
}
