//! Dice: notation, rolling and exact odds. Nothing here knows about creatures.

mod d20;
mod notation;
pub mod odds;
mod roll;
pub mod symbols;

pub use d20::{Mode, chance_to_reach};
pub use notation::Dice;
pub use roll::{Random, Rolled, Roller};
