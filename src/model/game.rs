use std::fmt::Debug;
use std::hash::Hash;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::System;
use crate::words::{Refusal, Text, Word};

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
    /// All that one condition does.
    type Effects: Data + Default;
    /// One step of this game's own rules.
    type Action: Data;
    /// The campaign's switches, and whatever else this game keeps for the whole table.
    type Options: Data + Default;

    /// The tables that a campaign has replaced with its own.
    type House: Data + Default;

    /// What a question is about.
    type Kind: Data + Word + Eq + Hash;
    /// The shapes of question that only this game has.
    type Shape: Debug + Clone + PartialEq + Send + Sync;
    /// The answers that only those shapes take.
    type Answer: Data;

    /// The kind of question that finds a place in the order.
    const INITIATIVE: Self::Kind;
    /// The kind of a roll that no rule calls for.
    const PLAIN_ROLL: Self::Kind;
    /// The kinds of roll that are made once for all a command's targets.
    const AMOUNTS: &[Self::Kind];

    /// Whether a question of this shape is a roll, as opposed to a choice.
    fn is_roll(shape: &Self::Shape) -> bool;

    /// Whether Enter answers a question of this shape.
    fn has_default(_shape: &Self::Shape) -> bool {
        true
    }

    /// A sheet as it is before any fight.
    fn rested(sheet: &Self::Sheet) -> Self::Sheet;

    /// A sheet in play, with the figures of a newer import. `None` if that cannot stand for it.
    fn updated(_held: &Self::Sheet, _newer: &Self::Sheet) -> Option<Self::Sheet> {
        None
    }

    /// What the file that a sheet came from has, and the rules do not run.
    fn left_to_gm(_sheet: &Self::Sheet) -> &[Text] {
        &[]
    }

    /// What kind of creature a sheet is, in a few words.
    fn about(sheet: &Self::Sheet) -> String;

    /// Whether its row is no creature, but a turn of the GM's own. The players never see one.
    fn is_backstage(_sheet: &Self::Sheet) -> bool {
        false
    }

    /// Gives `copy` the stat block of `original`, in a game whose sheets have a `block`.
    fn share_block(_original: &Self::Sheet, _copy: &mut Self::Sheet) {}

    /// Checks the structure of a condition's own effects.
    fn check_effects(effects: &Self::Effects) -> Result<(), Refusal>;

    /// Checks the structure of a sheet that was read from a file.
    fn check(sheet: &Self::Sheet) -> Result<(), Refusal>;
}
