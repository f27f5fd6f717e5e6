//! Whatever a character's file holds is applied or reported, and so is whatever it lacks.

use serde_json::{Value, json};

use super::characters::{BEYOND, left_to_gm, odile, pell, push, sheet};
use super::{assumed, feature, read, read_as};
use crate::support::{Folder, assert_has};

/// The report of importing the file into a new campaign, and the folder of that.
fn imported(file: &str) -> (String, Folder) {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    folder.write("file.json", file);
    let report = folder.output(&["import", "file.json", "--into", "game"], "");
    (report, folder)
}

fn modifiers(file: &str, name: &str) -> String {
    format!("{:?}", feature(&sheet(file), name).modifiers)
}

#[test]
fn a_fighting_style_of_2014_works_in_a_campaign_of_2024() {
    let style = json!({"name": "Fighting Style: Dueling", "type": "feat"});
    let (_, folder) = imported(&pell(|it| push(&mut it["items"], style)));
    assert_has(&folder.output(&["run", "game"], "status pell\n"), "Dueling");
}

#[test]
fn a_flag_is_applied_or_named() {
    let file = pell(|it| {
        it["flags"]["dnd5e"] = json!({
            "initiativeAdv": true, "meleeCriticalDamageDice": 1, "jackOfAllTrades": true,
            "weaponCriticalThreshold": 19, "halflingLucky": true, "ironStomach": true,
            "spellCriticalThreshold": 20, "elvenAccuracy": false, "showTokenPortrait": true,
        });
    });
    let applied = modifiers(&file, "Special Traits");
    assert_has(&applied, "Advantage(Initiative)");
    assert_has(&applied, "When([Weapon, Melee], CriticalDice(");
    let pell = sheet(&file);
    let mut named = left_to_gm(&pell);
    named.sort_unstable();
    assert_eq!(
        named,
        [
            "Battle Trance",
            "Halfling Luck",
            "`flags.dnd5e.ironStomach`",
            "critical hits with weapons from a 19"
        ]
    );
}

#[test]
fn a_bonus_that_is_in_no_figure_is_applied_or_named() {
    let file = pell(|it| {
        let system = &mut it["system"];
        system["bonuses"] =
            json!({"rsak": {"attack": "2"}, "abilities": {"save": "1d4", "skill": "@luck"}});
        system["attributes"]["death"] = json!({"bonuses": {"save": "2"}});
        system["attributes"]["concentration"] = json!({"bonuses": {"save": "3"}});
        system["traits"]["dm"] = json!({"amount": {"fire": "5"}});
    });
    assert_eq!(sheet(&file).spell_attack(), Some(6));
    assert_has(
        &modifiers(&file, "Ranged Spell Attacks"),
        "Not(Melee)], Adds(Attacks",
    );
    assert_has(&modifiers(&file, "Special Traits"), "Adds(DeathSaves");
    assert_has(&modifiers(&file, "Special Traits"), "Adds(Saves");
    assert_eq!(
        left_to_gm(&sheet(&file)),
        [
            "Battle Trance",
            "a bonus of 3 on concentration saves",
            "@luck in `bonuses.abilities.skill`",
            "5 in `traits.dm.amount.fire`"
        ]
    );
}

#[test]
fn an_effect_of_a_weapon_stands_beside_its_attack() {
    let change = json!({"key": "flags.dnd5e.initiativeAdv", "mode": 5, "value": "true"});
    let file =
        pell(|it| it["items"][11]["effects"] = json!([{"transfer": true, "changes": [change]}]));
    assert_eq!(
        modifiers(&file, "Light Crossbow (effect)"),
        "[Advantage(Initiative)]"
    );
    assert!(feature(&sheet(&file), "Light Crossbow").attack().is_some());
}

#[test]
fn a_damage_modification_lessens_its_own_type() {
    let (_, folder) = imported(&pell(|it| {
        it["system"]["attributes"]["hp"]["temp"] = json!(0);
        it["system"]["traits"]["dm"] = json!({"amount": {"slashing": "-3"}, "bypasses": ["mgc"]});
    }));
    folder.output(
        &["run", "game"],
        "damage pell 5 slashing\ndamage pell 4 fire\n",
    );
    assert_eq!(folder.state("game")["creatures"][0]["hp"], 30 - 2 - 4);
}

#[test]
fn fixed_hp_come_from_the_classes() {
    let with_hp_of_type = |kind: u8| {
        odile(|it| {
            it["preferences"] = json!({"hitPointType": kind});
            it["classes"][0]["definition"]["hitDice"] = json!(8);
            it["classes"][1]["definition"]["hitDice"] = json!(10);
        })
    };
    // A paladin 6 has 40, and three levels as a warlock add 15.
    assert_eq!(sheet(&with_hp_of_type(1)).max_hp, 55 + 36);
    assert_has(assumed(&read(&with_hp_of_type(1)))[0], "not the file's 56");
    assert_eq!(sheet(&with_hp_of_type(2)).max_hp, 56 + 36);
}

#[test]
fn a_character_of_the_other_edition_is_reported() {
    let of_book =
        |id: u8| odile(|it| it["classes"][1]["definition"]["sources"] = json!([{"sourceId": id}]));
    let of_rules =
        |year: &str| pell(|it| it["items"][1]["system"]["source"]["rules"] = json!(year));
    let of_version_3 = pell(|it| it["_stats"]["systemVersion"] = json!("3.3.1"));
    for file in [of_book(1), of_rules("2014"), of_version_3] {
        assert_has(&imported(&file).0, "`option edition=2014`");
    }
    for file in [of_book(145), of_rules("2024"), BEYOND.into()] {
        assert!(!imported(&file).0.contains("edition"));
    }
}

#[test]
fn a_missing_part_of_a_file_is_listed_as_assumed() {
    assert!(assumed(&read(BEYOND)).is_empty());
    for part in ["inventory", "modifiers"] {
        let import = read(&odile(|it| it[part] = Value::Null));
        assert_has(assumed(&import)[0], &format!("the file has no `{part}`"));
    }
}

#[test]
fn an_actor_may_be_in_yaml() {
    let actor: Value = serde_json::from_str(&pell(|_| {})).unwrap();
    let fields = actor.as_object().unwrap().iter();
    let yaml: String = fields.map(|(key, it)| format!("{key}: {it}\n")).collect();
    assert_eq!(read_as(&yaml).0, "Foundry dnd5e");
    assert_eq!(sheet(&yaml), sheet(&actor.to_string()));
}

#[test]
fn potions_and_scrolls_are_named() {
    let potion =
        json!({"definition": {"name": "Red Tonic", "filterType": "Potion", "isConsumable": true}});
    let odile = sheet(&odile(|it| push(&mut it["inventory"], potion)));
    assert!(left_to_gm(&odile).contains(&"Red Tonic"));
    let pell = sheet(&pell(|it| {
        for (name, kind) in [("Scroll of Soot", "scroll"), ("Biscuit", "food")] {
            let item =
                json!({"name": name, "type": "consumable", "system": {"type": {"value": kind}}});
            push(&mut it["items"], item);
        }
    }));
    assert_eq!(left_to_gm(&pell), ["Battle Trance", "Scroll of Soot"]);
}
