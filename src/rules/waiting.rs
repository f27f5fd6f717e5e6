//! What becomes of a question that was put off, as the fight ends, the party rests or a new round
//! opens.

use super::{Rules, involves, turn};
use crate::model::{Action, Campaign, Question, Rest};

/// How long a question can be put off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deadline {
    /// It belongs to the fight. It lapses with that, or with the Long Rest of anyone in it.
    Fight,
    /// It lapses with the Long Rest of anyone in it.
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
    question: &Question<G>,
) -> Expiry {
    let deadline = match waiting {
        Action::Game(action) => G::deadline(action, question.kind),
        _ => Deadline::Fight,
    };
    let leaves = campaign
        .roster
        .get(question.who)
        .is_some_and(|creature| turn::leaves_with_the_fight(creature));
    let mut concerned = involves(waiting).unwrap_or_default();
    concerned.push(question.who);
    match (coming, deadline) {
        (Action::End | Action::Rest { .. }, Deadline::BeforeTimePasses) => Expiry::FallsDue,
        (Action::End, _) if deadline == Deadline::Fight || leaves => Expiry::Lapses,
        (
            Action::Rest {
                who,
                length: Rest::Long | Rest::Week,
            },
            _,
        ) if concerned.iter().any(|each| who.contains(each)) => Expiry::Lapses,
        _ if opens_round(coming) && is_for_one_round(waiting) => Expiry::Lapses,
        _ => Expiry::GoesOnWaiting,
    }
}

pub fn opens_round<G: Rules>(action: &Action<G>) -> bool {
    matches!(action, Action::Game(action) if G::opens_round(action))
}

pub fn is_for_one_round<G: Rules>(action: &Action<G>) -> bool {
    matches!(action, Action::Game(action) if G::is_for_one_round(action))
}
