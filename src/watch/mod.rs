//! What the players may know, and the views of it: a page, a second terminal and a recap.
//!
//! [`Board::of`] is the only way in. The page and the terminal are given a `Board`, and never see a
//! campaign.

mod board;
mod dnd5e;
mod follow;
mod health;
mod l5r;
pub mod recap;
mod web;

pub use board::{Board, Carded, DeathSaves, Health, Meter, Owed, Piece, Watched};
pub use follow::{Follower, GLANCE, Sight};
pub use web::{Broadcast, Link, apply_sharing};
