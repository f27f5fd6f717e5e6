//! Plain data: what a campaign is, and what can be asked of it. No rule runs here.

mod action;
mod answer;
mod campaign;
mod condition;
mod creature;
pub mod dnd5e;
mod encounter;
mod fight;
mod game;
pub mod l5r;
mod list;
mod log;
mod offer;
mod origin;
mod pool;
mod profile;
mod public_names;
mod question;
mod queue;
mod roster;

pub use action::{Action, Arrival, Direction, Rest};
pub use answer::{Answer, Given, Identity, Joined, RolledDie, Tape, Via};
pub use campaign::{Campaign, DicePolicy, Options, State};
pub use condition::{Condition, Duration, Serial, Tie, Timer, TriggerId};
pub use creature::{Creature, CreatureId, Ids, Side, Tag, split_number};
pub use encounter::Encounter;
pub use fight::{Fight, ShownCard, Vacancy};
pub use game::{Data, Game};
pub use list::SharedList;
pub use log::{Brief, Card, Chapter, Deed, Fact, Gist, LogEntry, Outward, Tone, TurningPoint, Who};
pub use offer::{Decision, Offer, Payment, Preference, Taking};
pub use origin::{Branch, Opponents, Origin};
pub use pool::{Pool, Refill};
pub use profile::Profile;
pub use public_names::{Namesake, PublicNames, Seniority, numbered};
pub use question::{Choice, Question, Shape};
pub use queue::{Line, LineNumber, Pending, PutOff, Queue, Replay};
pub use roster::{Revision, Roster};

use crate::words::vocabulary;

vocabulary! {
    /// Which game a campaign plays.
    System, "system" { Dnd5e = "5e", L5r = "l5r" }
}

impl System {
    pub fn title(self) -> &'static str {
        match self {
            Self::Dnd5e => "D&D 5e",
            Self::L5r => "L5R",
        }
    }
}

/// Matches a [`System`] to its [`Game`], which the body knows by the given name. All below that is
/// generic.
#[macro_export]
macro_rules! with_game {
    ($system:expr, $game:ident => $body:expr) => {
        match $system {
            $crate::model::System::Dnd5e => {
                type $game = $crate::model::dnd5e::Dnd5e;
                $body
            }
            $crate::model::System::L5r => {
                type $game = $crate::model::l5r::L5r;
                $body
            }
        }
    };
}
pub use with_game;

/// Keeps a save short: a field that holds its default is left out.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Refuses a list on one creature that is too long.
pub(crate) fn check_length<T>(what: &str, list: &[T]) -> Result<(), crate::words::Refusal> {
    if list.len() > crate::limits::PER_CREATURE {
        crate::words::refuse!("it can hold at most {} {what}", crate::limits::PER_CREATURE);
    }
    Ok(())
}
