//! What the players may know and do, and the views of it: a page, seats, a second terminal and a
//! recap.
//!
//! [`Projection`] is the only way in. The server and the terminal are given a [`Board`] and some
//! [`Seat`]s, and never see a campaign. What a seat sends goes to the [`Host`], on the GM's thread.

mod board;
mod dnd5e;
mod follow;
mod health;
mod host;
mod l5r;
mod projection;
pub mod recap;
mod seat;
mod web;

pub use board::{Board, Carded, DeathSaves, Health, Meanings, Meter, Owed, Piece};
pub use follow::{Follower, GLANCE, Sight};
pub use host::{HalfTyped, Host, Lookout, Moved};
pub use projection::{Projection, Watched};
pub use seat::{Moves, Seat};
pub use web::{Broadcast, Link};
