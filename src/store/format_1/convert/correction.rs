//! Format 1 queued a correction as a corrected copy of the whole creature, which whatever stood
//! ahead of it then left out of date. So it becomes the command that makes just that correction.

use super::OldGame;
use crate::store::format_1::shapes::Creature;
use crate::words::quoted;

/// `change` is what it was to log, which tells what was corrected.
pub fn command_for<O: OldGame>(corrected: &Creature<O>, change: &str) -> String {
    let tag = corrected.tag;
    if change == "hidden from the players" {
        return format!("hide {tag}");
    }
    if change == "revealed" {
        return format!("reveal {tag}");
    }
    if change == "note erased" || change.starts_with("note: ") {
        return format!("note {tag} {}", corrected.note);
    }
    if let Some((name, count)) = change.rsplit_once(' ')
        && corrected
            .counters
            .iter()
            .any(|counter| counter.name == *name)
    {
        return format!("counter {tag} {} {count}", quoted(name));
    }
    if let Some(name) = change.strip_suffix(" is no longer counted") {
        return format!("counter {tag} {} none", quoted(name));
    }
    match change.strip_prefix("action ") {
        Some(action) if !action.contains(" → ") => format!("action {tag} {action}"),
        _ => format!("set {tag} {}", changed_fields(corrected, change)),
    }
}

/// From `ac 15 → 17, hp 40 → 5`, the pairs `ac=17 hp=5`.
fn changed_fields<O: OldGame>(corrected: &Creature<O>, change: &str) -> String {
    let mut pairs = Vec::new();
    let mut is_in_actions = false;
    for part in change.split(", ") {
        let (field, told) = part.split_once(' ').unwrap_or((part, ""));
        let new_value = told.split_once(" → ").map(|(_, new)| new);
        // Text can hold anything, even an arrow or a comma, so it is taken from the creature.
        let is_text = |name| field == name && change.contains(" → ");
        let (field, value) = match new_value {
            _ if is_text("name") => (field, &*corrected.name),
            _ if is_text("public-name") => (field, &*corrected.public_name),
            _ if is_text("note") => (field, &*corrected.note),
            Some("none") => (field, ""),
            Some(value) if is_field_name(field) => (field, value),
            None if field == "action" => (field, told),
            None if is_in_actions => ("action", part),
            _ => continue,
        };
        is_in_actions = field == "action";
        pairs.push(format!("{field}={}", quoted(value)));
        // It is the last of the fields.
        if field == "note" {
            break;
        }
    }
    pairs.join(" ")
}

fn is_field_name(word: &str) -> bool {
    word.bytes()
        .all(|byte| byte.is_ascii_lowercase() || byte == b'-')
}
