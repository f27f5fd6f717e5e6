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
mod log;
mod profile;
mod question;
mod queue;
mod roster;

pub use action::{Action, Arrival, Direction, Rest};
pub use answer::{Answer, Given, RolledDie, Tape};
pub use campaign::{Campaign, DicePolicy, Options, State};
pub use condition::{Condition, Duration, Timer};
pub use creature::{Counter, Creature, CreatureId, PublicNames, Side, Tag, numbered, split_number};
pub use encounter::Encounter;
pub use fight::{Fight, Vacancy};
pub use game::with_game;
pub use game::{Data, Game, System};
pub use log::{Card, Chapter, Deed, Fact, LogEntry, Outward, Tone, TurningPoint, Who};
pub use profile::Profile;
pub use question::{Choice, Kind, Question, Shape};
pub use queue::{Line, Origin, Pending, PutOff, Queue, Replay};
pub use roster::Roster;

/// Keeps a save short: a field that holds its default is left out.
pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
