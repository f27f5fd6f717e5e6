//! The actors of Foundry VTT, with a module for each game system.

pub mod dnd5e;
pub mod l5r;

use serde_json::Value;

use crate::import::value::first;

/// What a game system keeps on an actor or an item. Before Foundry 10 it was called `data`.
fn system(document: &Value) -> &Value {
    first(document, &["system", "data"])
}
