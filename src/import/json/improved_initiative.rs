//! The stat blocks and characters of Improved Initiative.

use serde_json::Value;

use crate::import::Draft;
use crate::import::prose::{number, with_note};
use crate::import::value::{is_true, items, joined, modifier, names, text, unwrapped};
use crate::model::Side;
use crate::model::dnd5e::FeatureKind;

const SECTIONS: [(&str, FeatureKind); 6] = [
    ("Traits", FeatureKind::Trait),
    ("Actions", FeatureKind::Action),
    ("BonusActions", FeatureKind::Bonus),
    ("Reactions", FeatureKind::Reaction),
    ("LegendaryActions", FeatureKind::Legendary),
    ("MythicActions", FeatureKind::Legendary),
];

pub fn draft(creature: &Value) -> Draft {
    let block = unwrapped(creature, "StatBlock");
    let field = |key: &str| text(&block[key]);
    // Its lists were split at every comma, even those within one defence.
    let list = |key: &str| names(&block[key], ", ");
    let modifiers = |key: &str| {
        joined(
            items(&block[key])
                .iter()
                .map(|each| modifier(&text(&each["Name"]), &each["Modifier"])),
            ", ",
        )
    };
    let mut draft = Draft {
        name: text(block.get("Name").unwrap_or(&creature["Name"])),
        source: field("Source"),
        kind: field("Type"),
        ac: text(unwrapped(&block["AC"], "Value")),
        hp: with_note(
            &text(unwrapped(&block["HP"], "Value")),
            text(&block["HP"]["Notes"]).trim_matches(['(', ')', ' ']),
        ),
        current_hp: text(&creature["CurrentHP"]),
        speed: list("Speed"),
        scores: ["Str", "Dex", "Con", "Int", "Wis", "Cha"]
            .map(|ability| text(&block["Abilities"][ability])),
        saves: modifiers("Saves"),
        skills: modifiers("Skills"),
        senses: list("Senses"),
        resistances: list("DamageResistances"),
        immunities: format!(
            "{}; {}",
            list("DamageImmunities"),
            list("ConditionImmunities")
        ),
        vulnerabilities: list("DamageVulnerabilities"),
        note: text(&creature["Notes"]),
        ..Draft::default()
    };
    // `npc` is what its editor writes for a character that the GM plays.
    if matches!(field("Player").trim(), "" | "npc") {
        draft.cr = field("Challenge");
    } else {
        (draft.side, draft.level) = (Side::Pc, field("Challenge"));
    }
    draft.add_to_initiative(number(&field("InitiativeModifier")).unwrap_or(0));
    if is_true(&block["InitiativeAdvantage"]) || !field("InitiativeSpecialRoll").is_empty() {
        draft.assumed.push("a plain roll for initiative".into());
    }
    for (key, section) in SECTIONS {
        for entry in items(&block[key]) {
            draft.push(
                section,
                &with_note(&text(&entry["Name"]), &text(&entry["Usage"])),
                &text(&entry["Content"]),
            );
        }
    }
    draft
}
