//! Finds the creatures in a JSON file, whatever holds them, and leaves each unparsed.

use std::collections::HashMap;

use serde_json::value::RawValue;
use serde_json::{Deserializer, Value};

use crate::import::{line_at, too_deep, too_many};
use crate::limits;
use crate::words::{Refusal, refuse};

/// The keys under which a list of creatures is kept.
const LISTS: [&str; 7] = [
    "monster",
    "monsters",
    "results",
    "creatures",
    "Creatures",
    "Combatants",
    "actors",
];
/// What the key of a creature holds in an export of Improved Initiative.
const SHELVES: [&str; 3] = ["Creatures.", "PersistentCharacters.", "PlayerCharacters."];
/// Bytes in one creature. A Foundry actor with pictures in it is the largest.
const LARGEST: usize = 8 << 20;

pub struct Record<'a> {
    /// Empty in a list.
    pub key: String,
    /// It stands among settings and the like, so it is passed over unless it looks like a creature.
    pub may_be_other: bool,
    json: &'a str,
}

impl Record<'_> {
    pub fn value(&self) -> Result<Value, Refusal> {
        if self.json.len() > LARGEST {
            refuse!("it takes more than {} MiB", LARGEST >> 20);
        }
        match serde_json::from_str(self.json).map_err(broken)? {
            // Old exports of Improved Initiative keep JSON in strings.
            Value::String(json) if json.starts_with('{') => {
                serde_json::from_str(&json).map_err(broken)
            }
            value => Ok(value),
        }
    }
}

pub fn find(json: &str) -> Result<Vec<Record<'_>>, Refusal> {
    check_shape(json)?;
    let mut records = Vec::new();
    // Foundry's packs have an actor on each line.
    for root in Deserializer::from_str(json).into_iter::<&RawValue>() {
        open(root.map_err(broken)?.get(), &mut records)?;
        if records.len() > limits::IMPORTED {
            return Err(too_many());
        }
    }
    Ok(records)
}

fn open<'a>(json: &'a str, records: &mut Vec<Record<'a>>) -> Result<(), Refusal> {
    let listed = |json| Record {
        key: String::new(),
        may_be_other: false,
        json,
    };
    if !json.starts_with('{') {
        let list: Vec<&RawValue> = serde_json::from_str(json).unwrap_or_default();
        records.extend(list.into_iter().map(|item| listed(item.get())));
        return Ok(());
    }
    let fields: HashMap<String, &RawValue> = serde_json::from_str(json).map_err(broken)?;
    let mut fields: Vec<_> = fields
        .into_iter()
        .map(|(key, value)| (key, value.get()))
        .collect();
    // All are slices of the one text, so this is the order of the file.
    fields.sort_unstable_by_key(|(_, json)| json.as_ptr());
    let is_list = |key: &str, json: &str| LISTS.contains(&key) && json.starts_with(['[', '{']);
    // A character of D&D Beyond keeps its pets under `creatures`.
    let is_character = fields.iter().any(|(key, _)| key == "baseHitPoints");
    let has_list = !is_character && fields.iter().any(|(key, json)| is_list(key, json));
    if !has_list
        && fields
            .iter()
            .any(|(key, _)| matches!(&**key, "name" | "Name" | "StatBlock"))
    {
        records.push(listed(json));
        return Ok(());
    }
    let is_shelved = |key: &str| SHELVES.iter().any(|shelf| key.contains(shelf));
    let is_export = fields.iter().any(|(key, _)| is_shelved(key));
    for (key, json) in fields {
        if is_shelved(&key) {
            if json.trim_start_matches('"').starts_with('{') {
                records.push(Record {
                    key,
                    may_be_other: false,
                    json,
                });
            }
        } else if is_list(&key, json) && !is_export || key == "data" {
            open(json, records)?;
        } else if !has_list && !is_export && json.starts_with('{') {
            records.push(Record {
                key,
                may_be_other: true,
                json,
            });
        }
    }
    Ok(())
}

/// Bounds the depth and the lists before anything is built. The parser checks neither in what it
/// leaves unparsed.
fn check_shape(json: &str) -> Result<(), Refusal> {
    let mut commas = Vec::new();
    let mut in_string = false;
    let mut bytes = json.bytes().enumerate();
    while let Some((offset, byte)) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' => _ = bytes.next(),
            _ if in_string => {}
            b'[' | b'{' if commas.len() == limits::DEPTH => {
                return Err(too_deep(line_at(json, offset)));
            }
            b'[' | b'{' => commas.push(0),
            b']' | b'}' => _ = commas.pop(),
            b',' => match commas.last_mut() {
                Some(&mut limits::IMPORTED) => return Err(too_many()),
                Some(count) => *count += 1,
                None => {}
            },
            _ => {}
        }
    }
    Ok(())
}

fn broken(error: serde_json::Error) -> Refusal {
    let worded = error.to_string();
    let cause = if error.is_eof() {
        "it stops short"
    } else {
        worded.split(" at line ").next().unwrap_or_default()
    };
    Refusal::new(format!(
        "line {}: the JSON is broken at column {}: {cause}",
        error.line(),
        error.column()
    ))
}
