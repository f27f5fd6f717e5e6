//! The players' screen and the recap.

mod board;
#[cfg(unix)]
mod browser;
mod cards;
mod gm_and_phones;
mod leaks;
mod names;
mod page;
mod recap;
mod seat_guards;
mod seat_secrets;
mod seated;
mod seats;
#[cfg(unix)]
mod seats_in_a_browser;
mod secrets;
#[cfg(unix)]
mod television;

use fray::watch::recap::{Excerpt, Reader, write};
use fray::watch::{Board, Moves, Projection, Watched};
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

/// What each player character's seat is told. One that is hidden or disguised is no secret from its
/// own player, and so is left out.
fn seats<G: Watched>(table: &mut Table<G>) -> Value {
    let play = &*table.play();
    let view = Projection::of(&play.position());
    let roster = &play.campaign().roster;
    let mut party = roster.ids(|it| it.is_pc() && !it.hidden && it.public_name.is_empty());
    party.sort();
    let seats = party
        .into_iter()
        .map(|who| view.seat(play, who, &mut Moves::default()));
    without_ids(serde_json::json!(seats.collect::<Vec<_>>()))
}

/// Ids are random.
fn without_ids(mut value: Value) -> Value {
    match &mut value {
        Value::Array(items) => items.iter_mut().for_each(|it| *it = without_ids(it.take())),
        Value::Object(fields) => {
            for (name, field) in fields {
                *field = match &**name {
                    "id" | "end_turn" => field.is_null().into(),
                    _ => without_ids(field.take()),
                };
            }
        }
        _ => {}
    }
    value
}

fn recap<G: Watched>(table: &mut Table<G>, reader: Reader) -> String {
    let log = Excerpt::read(table.play().log(), table.play().campaign(), None).unwrap();
    write("game", &table.play().position(), &log, None, reader).unwrap()
}
