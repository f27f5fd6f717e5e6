//! The ways in which the monsters of Foundry's own compendiums are written.

use fray::model::dnd5e::{Cost, Sheet};
use serde_json::{Value, json};

use super::characters::{MONSTERS, sheet, spells};
use super::{attack, feature};

/// The first of `MONSTERS`, with only this item.
fn seer_with(item: Value) -> Sheet {
    let mut seer = serde_json::from_str::<Value>(MONSTERS).unwrap()[0].take();
    seer["items"] = json!([item]);
    sheet(&seer.to_string())
}

#[test]
fn the_labels_of_an_activity_are_written_out() {
    let text = "[[lookup @labels.description.affects capitalize]] in a \
        [[lookup @labels.description.template activity=a]] within [[lookup @labels.description.range activity=a]] \
        must succeed on a [[/save]] saving throw or be poisoned for [[lookup @labels.duration activity=a]].";
    let activity = json!({
        "_id": "a", "type": "save", "activation": {"type": "action"},
        "save": {"ability": ["con"], "dc": {"formula": "13"}},
        "range": {"value": "60", "units": "ft"}, "duration": {"value": "1", "units": "minute"},
        "target": {"template": {"type": "cube", "size": "15", "units": "ft"}},
    });
    let system = json!({"description": {"value": text}, "activities": {"a": activity}});
    let seer = seer_with(json!({"name": "Reek", "type": "feat", "system": system}));
    assert_eq!(
        &*feature(&seer, "Reek").text,
        "Each creature in a 15-foot cube within 60 feet must succeed on a DC 13 Constitution saving throw \
         or be poisoned for 1 minute."
    );
}

#[test]
fn a_damage_type_that_only_the_text_has_is_kept() {
    let system = json!({
        "description": {"value": "Melee Weapon Attack: +2 to hit. Hit: 3 (1d6) cold damage."},
        "damage": {"base": {"number": 1, "denomination": 6, "types": []}},
        "activities": {"a": {"type": "attack", "attack": {"ability": "none", "bonus": "2", "flat": true}}},
    });
    let seer = seer_with(json!({"name": "Icicle", "type": "weapon", "system": system}));
    assert_eq!(attack(&seer, "Icicle"), "2: 1d6 cold");
}

#[test]
fn it_has_its_cantrips_at_will_and_a_passive_perception() {
    let seer = seer_with(json!({"name": "Light", "type": "spell", "system": {"level": 0}}));
    assert_eq!(spells(&seer), [("Light", Cost::AtWill)]);
    assert!(seer.block.senses.contains("passive perception"));
}
