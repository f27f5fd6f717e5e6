//! `_copy`: a monster as another's fields, with its own over them and then a list of changes.

use regex::bytes::{Regex, RegexBuilder};
use serde_json::Value;

use crate::import::draft::SECTIONS;
use crate::import::gather::clipped;
use crate::import::inherit::Heredity;
use crate::import::prose::number;
use crate::import::value::{fields, first, items, name, text, unwrapped};
use crate::limits;
use crate::words::{Refusal, refuse};

pub struct Copy;

pub fn identity(monster: &Value) -> (String, String) {
    (name(monster), text(&monster["source"]))
}

impl Heredity for Copy {
    fn original(monster: &Value) -> Option<(String, String)> {
        Some(&monster["_copy"])
            .filter(|copy| !copy.is_null())
            .map(identity)
    }

    fn merge(original: Value, monster: Value, assumed: &mut Vec<String>) -> Result<Value, Refusal> {
        let (Value::Object(mut merged), Value::Object(mut own)) = (original, monster) else {
            refuse!("what it copies is no creature");
        };
        let copy = own.remove("_copy").unwrap_or_default();
        if !items(first(&copy, &["_templates", "_trait"])).is_empty() {
            refuse!("it is a copy under a template, and templates are not read");
        }
        merged.extend(own);
        let changes = fields(&copy["_mod"])
            .flat_map(|(key, changes)| items(changes).iter().map(move |each| (key, each)));
        for (count, (key, change)) in changes.enumerate() {
            let mode = text(unwrapped(change, "mode"));
            if mode.ends_with("Spells") || matches!(&*mode, "addSkills" | "addSenses") {
                assumed.push(format!(
                    "its original's {}",
                    mode.trim_start_matches(char::is_lowercase).to_lowercase()
                ));
                continue;
            }
            let every = SECTIONS.iter().map(|&(key, _)| key).chain(["spellcasting"]);
            let keys: Vec<_> = if key == "*" {
                every.collect()
            } else {
                vec![key]
            };
            let mut done = keys
                .into_iter()
                .map(|key| apply(merged.entry(key).or_insert(Value::Null), &mode, change));
            if count >= limits::PER_CREATURE || done.any(|done| done.is_none()) {
                refuse!(
                    "it is a copy with a change that cannot be made ({})",
                    clipped(&mode, limits::NAME)
                );
            }
        }
        Ok(merged.into())
    }
}

fn apply(field: &mut Value, mode: &str, change: &Value) -> Option<()> {
    match mode {
        "remove" => *field = Value::Null,
        "replaceTxt" if field.is_null() => {}
        "replaceTxt" => {
            let mut pattern = RegexBuilder::new(change["replace"].as_str()?);
            let ignores_case = text(&change["flags"]).contains('i');
            // Only ASCII letters can have their case ignored: see `regex` in Cargo.toml.
            let pattern = pattern
                .case_insensitive(ignores_case)
                .unicode(!ignores_case)
                .size_limit(1 << 18);
            let with = change["with"]
                .as_str()
                .filter(|with| with.len() <= limits::LINE)?;
            // JavaScript's `$1st` is the group and then `st`.
            let with = (1..=9).fold(with.to_owned(), |with, group| {
                with.replace(&format!("${group}"), &format!("${{{group}}}"))
            });
            reword(field, &pattern.build().ok()?, &with)?;
        }
        _ => *field = rearrange(items(field).to_vec(), mode, change)?.into(),
    }
    Some(())
}

fn rearrange(mut list: Vec<Value>, mode: &str, change: &Value) -> Option<Vec<Value>> {
    let given = items(&change["items"]);
    let end = list.len();
    if end.max(given.len()) > limits::PER_CREATURE {
        return None;
    }
    let index = |of: &Value| number::<usize>(&text(&of["index"]));
    let old = index(&change["replace"]).or_else(|| {
        list.iter()
            .position(|item| name(item) == name(&change["replace"]))
    });
    let span = match (mode, old.filter(|&place| place < end)) {
        ("prependArr", _) => 0..0,
        ("appendArr" | "appendIfNotExistsArr", _) | ("replaceOrAppendArr", None) => end..end,
        ("replaceArr" | "replaceOrAppendArr", Some(place)) => place..place + 1,
        ("insertArr", _) => index(change).map_or(end..end, |place| place.min(end)..place.min(end)),
        ("removeArr", _) => {
            list.retain(|item| {
                !given.contains(item) && !items(&change["names"]).contains(&item["name"])
            });
            return Some(list);
        }
        _ => return None,
    };
    let new: Vec<_> = given
        .iter()
        .filter(|item| mode != "appendIfNotExistsArr" || !list.contains(item))
        .cloned()
        .collect();
    list.splice(span, new);
    Some(list)
}

/// Rewrites the prose and leaves the names. It fails rather than let a change swell a paragraph.
fn reword(value: &mut Value, pattern: &Regex, with: &str) -> Option<()> {
    match value {
        Value::String(prose) => {
            let added = pattern
                .find_iter(prose.as_bytes())
                .map(|found| with.len() + with.matches('$').count() * found.len())
                .sum::<usize>();
            if added > 0 && prose.len() + added > 2 * limits::LINE {
                return None;
            }
            *prose = String::from_utf8(
                pattern
                    .replace_all(prose.as_bytes(), with.as_bytes())
                    .into_owned(),
            )
            .ok()?;
        }
        Value::Array(list) => list
            .iter_mut()
            .try_for_each(|item| reword(item, pattern, with))?,
        Value::Object(fields) => {
            let mut prose = fields
                .iter_mut()
                .filter(|(key, _)| key.to_lowercase().contains("entr") || *key == "items");
            prose.try_for_each(|(_, field)| reword(field, pattern, with))?;
        }
        _ => {}
    }
    Some(())
}
