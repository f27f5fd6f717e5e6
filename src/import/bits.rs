//! The JSON of the 5e-bits database and of dnd5eapi.co.
//!
//! Actions are read from their `desc`. The `damage` and `dc` beside it do not say when they apply.

use serde_json::Value;

use super::{Draft, Entry, Import};
use crate::model::dnd5e::Slot;

const SCORES: [&str; 6] = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
const SECTIONS: [(&str, Slot); 5] = [
    ("special_abilities", Slot::Trait),
    ("actions", Slot::Action),
    ("bonus_actions", Slot::Bonus),
    ("reactions", Slot::Reaction),
    ("legendary_actions", Slot::Legendary),
];

/// Reads one monster, or an array of them.
pub fn read(json: &Value) -> Import {
    items(json).iter().map(draft).collect()
}

fn draft(monster: &Value) -> Draft {
    let field = |key: &str| text(&monster[key]);
    let list = |key: &str| items(&monster[key]).iter().map(name).collect::<Vec<_>>().join("; ");
    let entries = |(key, slot)| items(&monster[key]).iter().map(move |each| entry(slot, each));
    // Armor and shields are worn into a fight. Any other AC after the first needs a spell or a condition.
    let acs = items(&monster["armor_class"]);
    let ac = acs.iter().rfind(|ac| ac["type"] == "armor").or(acs.first()).map(|ac| text(ac.get("value").unwrap_or(ac)));
    Draft {
        name: field("name"),
        kind: with_note(format!("{} {}", field("size"), field("type")), &field("subtype")),
        ac: ac.unwrap_or_default(),
        hp: with_note(field("hit_points"), &field("hit_points_roll")),
        speed: pairs(&monster["speed"]),
        scores: SCORES.map(field),
        saves: proficiencies(monster, "Saving Throw: "),
        skills: proficiencies(monster, "Skill: "),
        senses: pairs(&monster["senses"]),
        resistances: list("damage_resistances"),
        immunities: format!("{}; {}", list("damage_immunities"), list("condition_immunities")),
        vulnerabilities: list("damage_vulnerabilities"),
        cr: field("challenge_rating"),
        entries: SECTIONS.into_iter().flat_map(entries).collect(),
        ..Draft::default()
    }
}

/// The database takes limits out of names. This puts them back.
fn entry(slot: Slot, entry: &Value) -> Entry {
    let usage = &entry["usage"];
    let limit = match usage["type"].as_str() {
        Some("per day") => format!("{}/Day", text(&usage["times"])),
        Some("recharge on roll") => format!("Recharge {}", text(&usage["min_value"])),
        Some("recharge after rest") => {
            let rests: Vec<_> = items(&usage["rest_types"]).iter().map(text).collect();
            format!("Recharges after a {} rest", rests.join(" or "))
        }
        _ => String::new(),
    };
    Entry { slot, name: with_note(name(entry).trim_end_matches('.').into(), &limit), text: text(&entry["desc"]) }
}

/// `DEX +5, CON +3`.
fn proficiencies(monster: &Value, prefix: &str) -> String {
    let printed = items(&monster["proficiencies"]).iter().filter_map(|each| {
        let name = name(each.get("proficiency").unwrap_or(each));
        Some(format!("{} {:+}", name.strip_prefix(prefix)?, each["value"].as_i64()?))
    });
    printed.collect::<Vec<_>>().join(", ")
}

/// `{"fly": "30 ft.", "hover": true}` as `fly 30 ft., hover`.
fn pairs(value: &Value) -> String {
    let Some(pairs) = value.as_object() else { return text(value) };
    let given = pairs.iter().filter(|(_, value)| !matches!(value, Value::Null | Value::Bool(false)));
    given.map(|(key, value)| format!("{} {}", key.replace('_', " "), text(value))).collect::<Vec<_>>().join(", ")
}

fn with_note(text: String, note: &str) -> String {
    if text.is_empty() || note.is_empty() { text } else { format!("{text} ({note})") }
}

/// A value that may be a list, one item of it, or missing.
fn items(value: &Value) -> &[Value] {
    match value {
        Value::Array(items) => items,
        Value::Null => &[],
        one => std::slice::from_ref(one),
    }
}

fn name(value: &Value) -> String {
    text(value.get("name").unwrap_or(value))
}

fn text(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::dnd5e::{Ability, Limit};

    #[test]
    fn a_monster_comes_in_with_its_limits() {
        let import = read(&json!({
            "name": "Ash Moth", "size": "Small", "type": "beast", "armor_class": [{"value": 13}, {"value": 16}],
            "hit_points": 9, "hit_points_roll": "2d6+2", "challenge_rating": 0.25,
            "speed": {"fly": "40 ft.", "walk": "10 ft.", "hover": true},
            "proficiencies": [{"value": 4, "proficiency": {"name": "Saving Throw: DEX"}}],
            "condition_immunities": [{"name": "Prone"}],
            "special_abilities": [{"name": "Legendary Resistance", "usage": {"type": "per day", "times": 2}}],
            "actions": [{"name": "Soot", "desc": "", "usage": {"type": "recharge on roll", "min_value": 5}}],
        }));
        let (moth, sheet) = (&import.creatures[0], &import.creatures[0].sheet);
        assert_eq!((&*moth.about, sheet.ac, sheet.max_hp), ("Small Beast, CR 1/4", 13, 9));
        assert_eq!((sheet.speed, &*sheet.block.speeds), (10, "fly 40, hover"));
        assert_eq!((sheet.save_modifier(Ability::Dex), &*sheet.condition_immunities[0]), (4, "prone"));
        assert_eq!((sheet.block.legendary_resistance, sheet.block.features[0].limit), (2, Some(Limit::Recharge(5))));
    }

    #[test]
    fn one_bad_monster_does_not_keep_out_the_rest() {
        let import =
            read(&json!([7, {"name": "Wisp", "hit_points": -1}, {"name": "Old", "hit_points": 5, "armor_class": 12}]));
        assert_eq!((import.skipped.len(), &*import.skipped[1].name, import.creatures[0].sheet.ac), (2, "Wisp", 12));
    }
}
