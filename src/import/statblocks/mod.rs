//! The YAML of Fantasy Statblocks, a plugin for Obsidian.

mod blocks;
mod creature;

use serde_json::Value;

pub use self::blocks::documents as yaml_documents;
pub use self::creature::draft;
use super::gather::clipped;
use super::inherit::{Family, Heredity};
use super::value::{fields, first, items, name, text};
use super::{Candidate, Imported, Progress, Reading, gather};
use crate::limits;
use crate::words::{Refusal, refuse};

pub const NAME: &str = "Fantasy Statblocks";
const ORIGINAL: [&str; 3] = ["extends", "monster", "creature"];

pub fn read(text: &str, progress: Progress) -> Reading {
    let blocks = blocks::find(text);
    if blocks.is_empty() {
        return Ok(None);
    }
    let mut creatures = Vec::new();
    let mut broken = Vec::new();
    for block in blocks {
        match block.parse() {
            Ok(value) => {
                creatures.extend(unpack(value).into_iter().filter(|each| !is_template(each)))
            }
            Err(why) => broken.push((block.name().to_owned(), why)),
        }
    }
    match broken.first() {
        Some((_, why)) if creatures.is_empty() => return Err(why.clone()),
        None if creatures.is_empty() => refuse!("its stat blocks are empty templates"),
        _ => {}
    }
    let mut family = Family::new(
        creatures
            .iter()
            .map(|creature| (name(creature), String::new())),
    );
    let read = creatures.iter().enumerate().map(|(place, creature)| {
        if creature::is_of_another_game(creature) {
            return Candidate::new(
                name(creature),
                Err(Refusal::new("its layout is for a game other than 5e")),
            );
        }
        let Some(original) = Extends::original(creature) else {
            return draft(creature).into();
        };
        if family.place(&original).is_none_or(|found| found == place) && !creature["hp"].is_null() {
            let lacks = format!(
                "nothing from {}, which is not in this file",
                clipped(&original.0, limits::NAME)
            );
            return draft(creature).assuming([lacks]).into();
        }
        match family.resolve::<Extends>(
            creature.clone(),
            |place| creatures[place].clone(),
            &mut Vec::new(),
        ) {
            Ok(whole) => draft(&whole).into(),
            Err(why) => Candidate::new(name(creature), Err(why)).or_named(|| original.0),
        }
    });
    let broken = broken
        .into_iter()
        .map(|(name, why)| Candidate::new(name, Err(why)));
    Ok(Some((
        NAME,
        Imported::Dnd5e(gather(read.chain(broken), progress)?),
    )))
}

/// A block is one creature, a list of them, or a map of either.
fn unpack(value: Value) -> Vec<Value> {
    let is_one =
        value.get("name").is_some() || ORIGINAL.iter().any(|key| !text(&value[key]).is_empty());
    match value {
        Value::Object(_) if is_one || value.get("hp").is_some() => vec![value],
        Value::Object(fields) => fields.into_values().flat_map(unpack).collect(),
        Value::Array(list) => list.into_iter().flat_map(unpack).collect(),
        _ => Vec::new(),
    }
}

/// The plugin's documentation fills its blanks with the names of types.
fn is_template(creature: &Value) -> bool {
    let is_blank = |key| {
        matches!(
            text(&creature[key]).to_lowercase().trim(),
            "" | "string" | "number"
        )
    };
    is_blank("name") && is_blank("hp") && Extends::original(creature).is_none()
}

struct Extends;

impl Heredity for Extends {
    fn original(creature: &Value) -> Option<(String, String)> {
        items(first(creature, &ORIGINAL))
            .first()
            .map(|original| (text(original), String::new()))
    }

    /// `actions+` adds to the original's list, and `actions-` takes from it by name.
    fn merge(original: Value, creature: Value, _: &mut Vec<String>) -> Result<Value, Refusal> {
        let Value::Object(mut merged) = original else {
            refuse!("what it copies is no creature")
        };
        for (key, own) in fields(&creature).filter(|(key, _)| !ORIGINAL.contains(&key.as_str())) {
            let Some(list) = key.strip_suffix(['+', '-']) else {
                merged.insert(key.clone(), own.clone());
                continue;
            };
            let changed: Vec<_> = items(own)
                .iter()
                .take(limits::PER_CREATURE)
                .map(name)
                .collect();
            let had = items(merged.get(list).unwrap_or(&Value::Null)).iter();
            let kept = had.filter(|item| name(item).is_empty() || !changed.contains(&name(item)));
            let whole = kept
                .chain(items(own).iter().filter(|_| key.ends_with('+')))
                .cloned()
                .collect();
            merged.insert(list.into(), whole);
        }
        Ok(merged.into())
    }
}
