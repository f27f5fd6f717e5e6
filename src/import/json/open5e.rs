//! The JSON of Open5e v2.
//!
//! Actions are read from their `desc`. The `attacks` beside it are often wrong.

use serde_json::Value;

use crate::import::Draft;
use crate::import::prose::{number, with_note};
use crate::import::value::{
    distances, fields, first, is_true, items, joined, kind, modifiers, name, names, text,
};
use crate::model::dnd5e::{Ability, FeatureKind};

pub fn v2(monster: &Value) -> Draft {
    let field = |key: &str| text(&monster[key]);
    let defences = monster.get("resistances_and_immunities").unwrap_or(monster);
    // Only the printed list has its provisos.
    let list = |key: &str| names(first(defences, &[&format!("{key}_display"), key]), ", ");
    let mut draft = Draft {
        name: field("name"),
        source: name(&monster["document"]),
        kind: kind(monster),
        ac: field("armor_class"),
        hp: with_note(&field("hit_points"), &field("hit_dice")),
        speed: distances(first(monster, &["speed", "speed_all"])),
        initiative: field("initiative_bonus"),
        scores: Ability::FULL_NAMES.map(|ability| text(&monster["ability_scores"][ability])),
        saves: saves(monster),
        skills: modifiers(&monster["skill_bonuses"]),
        senses: senses(monster),
        resistances: list("damage_resistances"),
        immunities: format!(
            "{}; {}",
            list("damage_immunities"),
            list("condition_immunities")
        ),
        vulnerabilities: list("damage_vulnerabilities"),
        cr: text(first(
            monster,
            &[
                "challenge_rating",
                "challenge_rating_text",
                "challenge_rating_decimal",
            ],
        )),
        ..Draft::default()
    };
    // Early versions of the API say "only from nonmagical attacks" with a flag.
    for (flag, key, list) in [
        (
            "nonmagical_attack_resistance",
            "damage_resistances_display",
            &mut draft.resistances,
        ),
        (
            "nonmagical_attack_immunity",
            "damage_immunities_display",
            &mut draft.immunities,
        ),
    ] {
        if is_true(&monster[flag]) && text(&defences[key]).is_empty() {
            let weapons = ["bludgeoning", "piercing", "slashing"];
            let others = weapons
                .iter()
                .fold(list.to_lowercase(), |list, kind| list.replace(kind, ""));
            *list = format!("{others}; {} from nonmagical attacks", weapons.join(", "));
        }
    }
    for entry in items(&monster["traits"]) {
        draft.push(FeatureKind::Trait, &title(entry), &text(&entry["desc"]));
    }
    let mut actions: Vec<_> = items(&monster["actions"]).iter().collect();
    actions.sort_by_cached_key(|action| {
        (
            section(action),
            number::<u16>(&text(first(action, &["order_in_statblock", "order"]))),
        )
    });
    for action in actions {
        draft.push(section(action), &title(action), &text(&action["desc"]));
    }
    draft
}

/// Six zeros stand for saves that were never filled in.
fn saves(monster: &Value) -> String {
    let is_filled = |saves: &&Value| {
        (1..6).contains(&fields(saves).count()) || fields(saves).any(|(_, save)| *save != 0)
    };
    [&monster["saving_throws"], &monster["saving_throws_all"]]
        .into_iter()
        .find(is_filled)
        .map(modifiers)
        .unwrap_or_default()
}

fn senses(monster: &Value) -> String {
    let sense = |name: &str, key: &str| {
        number::<u16>(&text(&monster[key]))
            .filter(|&figure| figure > 0)
            .map(|figure| format!("{name} {figure}"))
    };
    let ranged = ["blindsight", "darkvision", "tremorsense", "truesight"]
        .map(|name| sense(name, &format!("{name}_range")));
    joined(
        ranged
            .into_iter()
            .chain([sense("passive Perception", "passive_perception")])
            .flatten(),
        ", ",
    )
}

fn section(action: &Value) -> FeatureKind {
    match action["action_type"].as_str() {
        Some("BONUS_ACTION") => FeatureKind::Bonus,
        Some("REACTION") => FeatureKind::Reaction,
        Some("LEGENDARY_ACTION" | "MYTHIC_ACTION") => FeatureKind::Legendary,
        Some("LAIR_ACTION") => FeatureKind::Lair,
        _ => FeatureKind::Action,
    }
}

/// The name as it is printed, with its limit, form and cost.
fn title(action: &Value) -> String {
    let usage = &action["usage_limits"];
    let cost = text(&action["legendary_action_cost"]);
    let limit = match usage["type"].as_str() {
        Some("PER_DAY") => format!("{}/Day", text(&usage["param"])),
        Some("RECHARGE" | "RECHARGE_ON_ROLL") => format!("Recharge {}", text(&usage["param"])),
        Some("RECHARGE_AFTER_REST") => "Recharges after a Short or Long Rest".into(),
        _ => String::new(),
    };
    let has_cost = section(action) == FeatureKind::Legendary && !matches!(&*cost, "" | "1");
    let cost = if has_cost {
        format!("Costs {cost} Actions")
    } else {
        String::new()
    };
    with_note(
        &name(action),
        &joined([limit, text(&action["limited_to_form"]), cost], "; "),
    )
}
