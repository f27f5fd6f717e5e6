//! The bonuses and special traits that were typed on an actor's sheet, and are in none of its figures.
//! Each is either applied in play or named.

use serde_json::Value;

use super::effects::Change;
use super::{Actor, system};
use crate::import::character::Workup;
use crate::import::value::{fields, text};
use crate::limits;

/// Foundry's name for the page that has most of them.
const SOURCE: &str = "Special Traits";

/// Whether it is anything but Foundry's blank.
pub fn is_set(value: &Value) -> bool {
    match value {
        Value::Null => false,
        Value::Bool(flag) => *flag,
        Value::Array(list) => !list.is_empty(),
        Value::Object(map) => map.values().any(is_set),
        _ => !matches!(text(value).trim(), "" | "0" | "+0" | "false"),
    }
}

/// Each value that is set within this one, with its path.
fn set_values(path: String, value: &Value) -> Vec<(String, &Value)> {
    if !value.is_object() {
        return Vec::from_iter(is_set(value).then_some((path, value)));
    }
    let inner = fields(value).take(limits::PER_CREATURE);
    inner
        .flat_map(|(key, it)| set_values(format!("{path}.{key}"), it))
        .collect()
}

/// Whether a path of `system` changes a roll or damage, and is not just a record such as its HP.
fn is_an_adjustment(path: &str) -> bool {
    let keys: Vec<&str> = path.split('.').collect();
    match keys[..] {
        ["traits", "dm", "amount", _] | ["attributes", _, "bonus"] => true,
        ["attributes", "concentration", "ability"] => true,
        _ => keys.contains(&"bonuses") || keys.contains(&"roll"),
    }
}

fn flag_changes_nothing(flag: &str, value: &Value) -> bool {
    let is_usual_threshold = flag.ends_with("CriticalThreshold") && text(value) == "20";
    is_usual_threshold || flag == "showTokenPortrait"
}

fn in_words(Change { path, value, .. }: &Change) -> String {
    match path.trim_start_matches("flags.dnd5e.") {
        "weaponCriticalThreshold" => format!("critical hits with weapons from a {value}"),
        "spellCriticalThreshold" => format!("critical hits with spells from a {value}"),
        "halflingLucky" => "Halfling Luck".into(),
        "elvenAccuracy" => "Elven Accuracy".into(),
        "reliableTalent" => "Reliable Talent".into(),
        "attributes.concentration.bonuses.save" => {
            format!("a bonus of {value} on concentration saves")
        }
        _ if value.is_empty() || value == "true" => format!("`{path}`"),
        _ => format!("{value} in `{path}`"),
    }
}

impl Actor<'_> {
    fn entered_values(&self) -> Vec<(String, &Value)> {
        let mut values = Vec::new();
        for group in ["abilities", "attributes", "bonuses", "skills", "traits"] {
            values.extend(set_values(group.into(), &system(self.document)[group]));
        }
        values.retain(|(path, _)| is_an_adjustment(path));
        for (flag, value) in fields(&self.document["flags"]["dnd5e"]) {
            if is_set(value) && !flag_changes_nothing(flag, value) {
                values.push((format!("flags.dnd5e.{flag}"), value));
            }
        }
        let paths_read = self.paths_read.borrow();
        values.retain(|(path, _)| !paths_read.contains(path));
        values
    }

    pub(super) fn write_entered(&self, workup: &mut Workup) {
        for (path, value) in self.entered_values().into_iter().take(limits::PER_CREATURE) {
            let formula = match (value, self.doubled.get(&path)) {
                (Value::Bool(flag), _) => flag.to_string(),
                (_, Some(share)) => format!("{} - ({share})", text(value)),
                (_, None) => text(value),
            };
            if self.doubled.contains_key(&path) && self.evaluate_to_number(&formula) == Some(0) {
                continue;
            }
            let change = Change::entered(SOURCE, path, formula);
            match self.perk_in_play(&change) {
                Some(perk) => workup.perks.push(perk),
                None => workup.left_to_gm.push(in_words(&change)),
            }
        }
    }
}
