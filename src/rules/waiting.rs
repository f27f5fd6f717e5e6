//! What becomes of a question that was put off, as the fight ends or the party rests.

use super::{Rules, turn};
use crate::model::{Action, Campaign, Question, Rest};

/// How long a question can be put off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deadline {
    /// It belongs to the fight. It lapses with that, or with its creature's Long Rest.
    Fight,
    /// It lapses with its creature's Long Rest.
    LongRest,
    /// Harm that has been done hangs on it, so it is asked before the fight ends or anyone rests.
    BeforeTimePasses,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Expiry {
    GoesOnWaiting,
    Lapses,
    FallsDue,
}

pub fn passes_time<G: Rules>(action: &Action<G>) -> bool {
    matches!(action, Action::End | Action::Rest { .. })
}

/// What `coming` does to the question that `waiting` asks.
pub fn expiry<G: Rules>(
    campaign: &Campaign<G>,
    coming: &Action<G>,
    waiting: &Action<G>,
    question: &Question,
) -> Expiry {
    let deadline = match waiting {
        Action::Game(action) => G::deadline(action, question.kind),
        _ => Deadline::Fight,
    };
    let leaves = campaign.roster.get(question.who).is_some_and(|creature| turn::leaves_with_the_fight(creature));
    match (coming, deadline) {
        (Action::End | Action::Rest { .. }, Deadline::BeforeTimePasses) => Expiry::FallsDue,
        (Action::End, _) if deadline == Deadline::Fight || leaves => Expiry::Lapses,
        (Action::Rest { who, length: Rest::Long }, _) if who.contains(&question.who) => Expiry::Lapses,
        _ if outdated_by(coming).as_ref() == Some(waiting) => Expiry::Lapses,
        _ => Expiry::GoesOnWaiting,
    }
}

/// The action that lapses if it is still put off when this one comes.
pub fn outdated_by<G: Rules>(action: &Action<G>) -> Option<Action<G>> {
    let Action::Game(action) = action else { return None };
    G::outdates(action).map(Action::Game)
}
