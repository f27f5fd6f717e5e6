//! Plain data: what a campaign is, and what can be asked of it. No rule runs here.

mod action;
mod answer;
mod campaign;
mod condition;
mod creature;
pub mod dnd5e;
mod encounter;
mod game;
pub mod l5r;
mod log;
mod profile;
mod question;
mod queue;
mod roster;

pub use action::{Action, Arrival, Direction, Rest};
pub use answer::{Answer, Given, Tape, Thrown};
pub use campaign::{Campaign, DicePolicy, Fight, Options, State, Vacancy};
pub use condition::{Condition, Duration, Timer};
pub use creature::{Counter, Creature, CreatureId, Side, Tag, numbered, split_number};
pub use encounter::Encounter;
pub use game::with_game;
pub use game::{Data, Game, System};
pub use log::{Card, Chapter, Deed, Entry, Fact, Tone, Turn, Who};
pub use profile::Profile;
pub use question::{Form, Kind, Offer, Question};
pub use queue::{Origin, Pending, PutOff, Queue};
pub use roster::Roster;

/// Keeps a save short: a field that holds its default is left out.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
