use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::words::{Refusal, vocabulary};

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

/// Anything that is kept in a save.
pub trait Data:
    Debug + Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
}
impl<T: Debug + Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> Data
    for T
{
}

/// The parts of a campaign that differ from game to game.
///
/// Each layer above extends this with its own trait: `Rules`, `Commands`, `Describe`, `Watched`.
pub trait Game: Debug + Copy + PartialEq + Default + Send + Sync + 'static {
    const SYSTEM: System;

    /// A creature's figures.
    type Sheet: Data + Default;
    /// One thing that a condition does.
    type Effect: Data;
    /// One step of this game's own rules.
    type Action: Data;
    /// The campaign's switches, and whatever else this game keeps for the whole table.
    type Options: Data + Default;

    /// The tables that a campaign has replaced with its own.
    type House: Data + Default;

    /// A sheet as it is before any fight.
    fn rested(sheet: &Self::Sheet) -> Self::Sheet;

    /// What kind of creature a sheet is, in a few words.
    fn about(sheet: &Self::Sheet) -> String;

    /// Whether its row is no creature, but a turn of the GM's own. The players never see one.
    fn is_backstage(_sheet: &Self::Sheet) -> bool {
        false
    }

    /// Gives `copy` the stat block of `original`, in a game whose sheets have a `block`.
    fn share_block(_original: &Self::Sheet, _copy: &mut Self::Sheet) {}

    /// Checks the structure of a sheet that was read from a file.
    fn check(sheet: &Self::Sheet) -> Result<(), Refusal>;
}

/// Matches a [`System`] to its [`Game`], which the body knows by the given name. All below that is generic.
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
