//! Saves of format 1 can hold a correction that waited behind `but`, as a corrected copy of the whole creature.

use super::{Commands, fields, quoted};
use crate::model::{Creature, Line};

/// The command that makes just that correction. `change` is what it was to log, which tells what was corrected.
pub fn command_for<G: Commands>(corrected: &Creature<G>, change: &str) -> Line {
    let tag = corrected.tag;
    let is_counter = |name: &str| {
        corrected
            .counters
            .iter()
            .any(|counter| counter.name == *name)
    };
    let text = match (change, change.rsplit_once(' ')) {
        ("hidden from the players", _) => format!("hide {tag}"),
        ("revealed", _) => format!("reveal {tag}"),
        _ if change == "note erased" || change.starts_with("note: ") => {
            format!("note {tag} {}", corrected.note)
        }
        (_, Some((name, count))) if is_counter(name) => {
            format!("counter {tag} {} {count}", quoted(name))
        }
        _ => match (
            change.strip_suffix(" is no longer counted"),
            change.strip_prefix("action "),
        ) {
            (Some(name), _) => format!("counter {tag} {} none", quoted(name)),
            (_, Some(action)) if !action.contains(" → ") => format!("action {tag} {action}"),
            _ => format!("set {tag} {}", changed_fields(corrected, change)),
        },
    };
    text.as_str().into()
}

/// From `ac 15 → 17, hp 40 → 5`, the pairs `ac=17 hp=5`.
fn changed_fields<G: Commands>(corrected: &Creature<G>, change: &str) -> String {
    let mut pairs = Vec::new();
    for field in fields::<G>() {
        let Some(told) = change
            .split(", ")
            .find_map(|part| part.strip_prefix(&format!("{} ", field.name)))
        else {
            continue;
        };
        let value = if field.parts.is_some() {
            told.into()
        } else {
            (field.get)(corrected)
        };
        pairs.push(format!("{}={}", field.name, quoted(&value)));
    }
    pairs.join(" ")
}
