//! The one door through which files of format 1 come in. No other code knows that format.
//!
//! - `shapes` holds the types that format 1 was written from, and `convert` maps them to the model.
//! - `snapshot`, `history` and `library` each turn one kind of old file into a present one, in
//!   memory.
//! - `upgrade` puts a converted campaign in the place of the old files.

mod convert;
mod history;
mod library;
mod shapes;
mod snapshot;
mod upgrade;

pub(super) use history::for_reading as history_for_reading;
pub(super) use library::convert as convert_library;
pub(super) use snapshot::read as read_snapshot;
pub(super) use upgrade::upgrade;

pub(super) const VERSION: u32 = 1;

/// Matches a `System` to its [`convert::OldGame`], which the body knows by the given name.
macro_rules! with_old_game {
    ($system:expr, $game:ident => $body:expr) => {
        match $system {
            $crate::model::System::Dnd5e => {
                type $game = $crate::store::format_1::convert::Old5e;
                $body
            }
            $crate::model::System::L5r => {
                type $game = $crate::store::format_1::convert::OldL5r;
                $body
            }
        }
    };
}
use with_old_game;
