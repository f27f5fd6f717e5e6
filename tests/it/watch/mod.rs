//! The players' screen and the recap.

mod board;
#[cfg(unix)]
mod browser;
mod leaks;
mod page;
mod recap;
mod secrets;
#[cfg(unix)]
mod television;

use fray::watch::recap::{Excerpt, Reader, write};
use fray::watch::{Board, Watched};
use serde_json::Value;

use crate::support::Table;

/// An ogre acts after Aria, and before Bram.
const FIGHT: [&str; 6] = [
    "pc Aria 40 15",
    "pc Bram 30 18",
    "add Ogre 60 11 at=12",
    "initiative Aria 20",
    "initiative Bram 5",
    "initiative",
];

fn board<G: Watched>(table: &mut Table<G>) -> Value {
    serde_json::json!(Board::of(&table.play().position()))
}

fn recap<G: Watched>(table: &mut Table<G>, reader: Reader) -> String {
    let log = Excerpt::read(table.play().log(), table.play().campaign(), None).unwrap();
    write("game", &table.play().position(), &log, None, reader).unwrap()
}
