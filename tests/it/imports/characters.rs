//! Characters of D&D Beyond, and the actors of Foundry's dnd5e.

use fray::model::dnd5e::{Ability, Class, Cost, Limit, Sheet};
use fray::words::{Slug, Word};
use serde_json::{Value, json};

use super::{attack, feature, read, read_as, refusal, skipped};
use crate::support::assert_has;

pub const BEYOND: &str = include_str!("files/beyond.json");
pub const FOUNDRY: &str = include_str!("files/foundry-v5-character.json");
pub const MONSTERS: &str = include_str!("files/foundry-monsters.json");

/// The character of `BEYOND`, bare, after a change.
pub fn odile(change: impl FnOnce(&mut Value)) -> String {
    let mut character = serde_json::from_str::<Value>(BEYOND).unwrap()["data"].take();
    change(&mut character);
    character.to_string()
}

pub fn pell(change: impl FnOnce(&mut Value)) -> String {
    let mut actor: Value = serde_json::from_str(FOUNDRY).unwrap();
    change(&mut actor);
    actor.to_string()
}

pub fn push(list: &mut Value, entry: Value) {
    list.as_array_mut().unwrap().push(entry);
}

#[track_caller]
pub fn sheet(text: &str) -> Sheet {
    read(text).creatures.remove(0).sheet
}

pub fn saves(sheet: &Sheet) -> Vec<i16> {
    Ability::ALL
        .iter()
        .map(|&it| sheet.save_modifier(it))
        .collect()
}

fn slots(sheet: &Sheet) -> Vec<String> {
    sheet.slots().iter().map(|it| it.pool.to_string()).collect()
}

pub fn spells(sheet: &Sheet) -> Vec<(&str, Cost)> {
    let list = sheet.block.spellcasting.spells.iter();
    list.map(|known| (&*known.spell, known.cost.clone()))
        .collect()
}

pub fn left_to_gm(sheet: &Sheet) -> Vec<&str> {
    sheet.left_to_gm().iter().map(|it| &**it).collect()
}

fn spent(text: &str) -> Vec<String> {
    let spent = read(text).creatures.remove(0).spent;
    spent
        .iter()
        .map(|(pool, gone)| format!("{pool} {gone}"))
        .collect()
}

#[test]
fn a_character_of_beyond_has_its_figures_worked_out() {
    assert_eq!(read_as(BEYOND).0, "D&D Beyond");
    let odile = sheet(BEYOND);
    assert_eq!(odile, sheet(&self::odile(|_| {})));
    assert_eq!(
        odile.character().classes,
        [(Class::Paladin, 6), (Class::Warlock, 3)]
    );
    assert_eq!(odile.scores.0, [19, 14, 14, 10, 8, 17]);
    assert_eq!((odile.hp, odile.max_hp, odile.temp_hp), (82, 92, 4));
    assert_eq!(
        (odile.ac, odile.speed, odile.initiative_modifier()),
        (20, 30, 6)
    );
    // The rules add its aura in play.
    assert_eq!(saves(&odile), [4, 2, 2, 0, 3, 7]);
    assert_eq!(odile.block.features[0].name, *"Longsword +1");
    assert_eq!(attack(&odile, "Longsword +1"), "9: 1d8+5 slashing");
    assert_eq!(attack(&odile, "Heavy Crossbow"), "6: 1d10+2 piercing");
    assert_eq!(odile.character().mastery, [Slug::new("longsword")]);
    assert_eq!(odile.character().features, [Slug::new("agonizing-blast")]);
}

#[test]
fn a_character_of_beyond_has_its_spells_and_what_it_has_spent() {
    let odile = sheet(BEYOND);
    assert_eq!(
        (odile.spell_dc(), odile.spell_attack()),
        (Some(15), Some(7))
    );
    assert_eq!(slots(&odile), ["Slot 1 4/4", "Pact Slot 2/2", "Slot 2 2/2"]);
    assert_eq!(
        spells(&odile),
        [
            ("Bless", Cost::Slot),
            ("Eldritch Blast", Cost::Slot),
            ("Hideous Laughter", Cost::Slot),
            ("Soot Lash", Cost::Slot),
            ("Burning Hands", Cost::Uses(Limit::PerDay(1))),
            (
                "Lightning Bolt",
                Cost::Through("Lightning Bolt (Rod of Sparks)".into())
            ),
        ]
    );
    assert_eq!(
        spent(BEYOND),
        [
            "burning-hands 1",
            "cinder-ward 1",
            "hit-dice 2",
            "lay-on-hands 12",
            "pact-slot 1",
            "rod-of-sparks 3",
            "slot-1 1"
        ]
    );
}

#[test]
fn what_cannot_be_worked_out_is_named() {
    assert_eq!(
        left_to_gm(&sheet(BEYOND)),
        [
            "Cinder Ward",
            "Stubborn: advantage on saving throws (against fear)",
            "Longsword, +1: added 2d6 radiant damage (against Undead)",
            "the spell Soot Lash",
        ]
    );
    assert_eq!(left_to_gm(&sheet(FOUNDRY)), ["Battle Trance"]);
}

#[test]
fn each_kind_of_armor_adds_its_own_share_of_dex() {
    // With DEX 18, a shield and the Defense style.
    for (kind, armor, ac) in [(1, 12, 19), (2, 15, 20), (3, 16, 19), (0, 0, 16)] {
        let file = odile(|it| {
            it["stats"][1]["value"] = json!(18);
            it["inventory"][2]["definition"] = json!({"armorTypeId": kind, "armorClass": armor});
        });
        assert_eq!(sheet(&file).ac, ac, "armor of type {kind}");
    }
}

#[test]
fn a_monk_loses_unarmored_defense_to_a_shield_and_a_barbarian_does_not() {
    for (class, has_shield, ac) in [
        ("Monk", false, 14),
        ("Monk", true, 14),
        ("Barbarian", true, 16),
    ] {
        let file = odile(|it| {
            it["classes"][0]["definition"] = json!({"name": class});
            it["inventory"][2]["equipped"] = json!(false);
            it["inventory"][3]["equipped"] = json!(has_shield);
            let defence = json!({"type": "set", "subType": "unarmored-armor-class", "statId": 3, "componentId": 12});
            push(&mut it["modifiers"]["class"], defence);
        });
        assert_eq!(sheet(&file).ac, ac, "{class}");
    }
}

#[test]
fn a_bonus_of_a_feature_with_uses_is_in_no_figure() {
    let ward = json!({"type": "bonus", "subType": "armor-class", "value": 3, "componentId": 12});
    let odile = sheet(&odile(|it| push(&mut it["modifiers"]["class"], ward)));
    assert_eq!(odile.ac, 20);
    assert!(left_to_gm(&odile).contains(&"Cinder Ward: bonus 3 on armor class (while it lasts)"));
}

#[test]
fn overrides_win() {
    let odile = sheet(&odile(|it| {
        it["overrideHitPoints"] = json!(50);
        it["customDefenseAdjustments"] = json!([{"type": 2, "adjustmentId": 23}]);
        it["overrideStats"] = json!([{"id": 1, "value": 8}]);
        it["characterValues"] = json!([
            {"typeId": 1, "value": 23},
            {"typeId": 13, "value": 11, "valueId": "2"},
        ]);
    }));
    assert_eq!((odile.hp, odile.max_hp, odile.ac), (40, 50, 23));
    let defence = &odile.defences[1];
    assert_eq!((defence.is.word(), defence.to.word()), ("immune", "cold"));
    assert_eq!(attack(&odile, "Longsword +1"), "11: 1d8 slashing");
}

#[test]
fn a_fighting_style_is_added_only_to_its_weapons() {
    let odile = sheet(&odile(|it| {
        let styles = &mut it["modifiers"]["class"];
        push(
            styles,
            json!({"type": "bonus", "subType": "ranged-weapon-attacks", "value": 2}),
        );
        push(
            styles,
            json!({"type": "damage", "subType": "one-handed-melee-attacks", "value": 2}),
        );
    }));
    assert_eq!(attack(&odile, "Longsword +1"), "9: 1d8+7 slashing");
    assert_eq!(attack(&odile, "Heavy Crossbow"), "8: 1d10+2 piercing");
}

#[test]
fn a_save_with_an_items_bonus_has_the_aura_once() {
    let ring = json!({"type": "bonus", "subType": "saving-throws", "value": 1});
    let odile = sheet(&odile(|it| push(&mut it["modifiers"]["feat"], ring)));
    assert_eq!(saves(&odile), [8, 6, 6, 4, 7, 11]);
}

#[test]
fn a_class_that_fray_lacks_does_not_change_the_level_of_another() {
    let odile = sheet(&odile(|it| {
        it["classes"][0]["definition"]["name"] = json!("Tinker")
    }));
    assert_eq!((odile.level, odile.spell_dc()), (Some(9), Some(15)));
    assert_eq!(odile.character().classes, []);
    assert_has(
        &left_to_gm(&odile).join("; "),
        "Fray lacks the Tinker class",
    );
}

#[test]
fn a_character_of_foundry_has_its_figures_worked_out() {
    assert_eq!(read_as(FOUNDRY).0, "Foundry dnd5e");
    let pell = sheet(FOUNDRY);
    assert_eq!(
        pell.character().classes,
        [(Class::Fighter, 2), (Class::Wizard, 3)]
    );
    assert_eq!((pell.hp, pell.max_hp, pell.temp_hp), (30, 40, 3));
    assert_eq!((pell.ac, pell.speed, pell.spell_dc()), (17, 25, Some(14)));
    assert_eq!(saves(&pell), [4, 4, 6, 4, 1, 0]);
    assert_eq!(attack(&pell, "Light Crossbow"), "9: 1d8+4 piercing");
    assert_eq!(attack(&pell, "Quarterstaff"), "3: 1d6 bludgeoning");
    assert_eq!(
        spells(&pell),
        [
            ("Shield", Cost::Uses(Limit::PerDay(1))),
            ("Shield", Cost::Slot),
            ("Acid Arrow", Cost::Slot)
        ]
    );
    assert_eq!(
        spent(FOUNDRY),
        ["hit-dice 1", "second-wind 1", "shield 1", "slot-1 3"]
    );
}

#[test]
fn an_item_of_foundry_sets_a_score_once_it_is_attuned() {
    let pell = sheet(&pell(|it| {
        it["items"][9]["system"]["attuned"] = json!(true)
    }));
    assert_eq!(attack(&pell, "Quarterstaff"), "7: 1d6+4 bludgeoning");
}

#[test]
fn a_warlock_of_foundry_has_pact_slots() {
    let pell = sheet(&pell(|it| {
        it["items"][0]["system"]["identifier"] = json!("warlock");
        it["items"][0]["system"]["spellcasting"] = json!({"progression": "pact", "ability": "cha"});
    }));
    assert_eq!(slots(&pell), ["Pact Slot 2/2"]);
    assert!(spells(&pell).contains(&("Sleep", Cost::Slot)));
}

#[test]
fn a_monster_of_foundry_runs_its_activities() {
    let seer = sheet(MONSTERS);
    assert_eq!(
        (seer.max_hp, seer.ac, seer.block.legendary_actions),
        (65, 15, 2)
    );
    assert_eq!(attack(&seer, "Crook"), "6: 2d6+3 bludgeoning");
    assert!(feature(&seer, "Multiattack").uses_others());
    let gas = feature(&seer, "Marsh Gas");
    assert_eq!(
        (gas.limit, gas.is_automated()),
        (Some(Limit::Recharge(5)), true)
    );
    assert_eq!(feature(&seer, "Prod").cost, Some(2));
    assert_eq!(
        spells(&seer),
        [
            ("Blight", Cost::Uses(Limit::PerDay(2))),
            ("Fog Cloud", Cost::AtWill),
            ("Misty Step", Cost::Through("Slip Away".into())),
        ]
    );
}

#[test]
fn a_monster_of_version_3_has_the_figures_that_foundry_would_roll() {
    let clerk = read(MONSTERS).creatures.remove(1).sheet;
    assert_eq!(attack(&clerk, "Quill"), "4: 1d4+2 piercing, 1d6 necrotic");
    assert_eq!(attack(&clerk, "Inkwell"), "4: 1d6+2 bludgeoning");
    assert_eq!(slots(&clerk), ["Slot 1 4/4", "Slot 2 1/1"]);
    assert_eq!(
        spells(&clerk),
        [
            ("Sleep", Cost::Slot),
            ("Darkness", Cost::Uses(Limit::PerDay(1)))
        ]
    );
}

#[test]
fn a_file_of_another_shape_says_what_was_expected() {
    assert_has(
        &refusal(r#"{"name": "Odile", "level": 9}"#),
        "a character of D&D Beyond (with `stats`",
    );
    let private = r#"{"id": 0, "success": false, "message": "Unauthorized", "data": null}"#;
    assert_has(&refusal(private), "make the character public");
    for (file, why) in [
        (
            odile(|it| it["classes"] = json!([])),
            "no list of `classes`",
        ),
        (
            odile(|it| it["stats"][2]["value"] = json!(null)),
            "no number for its CON",
        ),
        (
            pell(|it| it["type"] = json!("vehicle")),
            "not \"character\" or \"npc\"",
        ),
        (pell(|it| it["items"] = json!([])), "nor a class item"),
    ] {
        assert_has(&skipped(&read(&file))[0], why);
    }
}

/// The place of every number and text in a file.
fn leaves(value: &Value, place: String) -> Vec<String> {
    let within = |key: &dyn std::fmt::Display, inner| leaves(inner, format!("{place}/{key}"));
    match value {
        Value::Object(map) => map.iter().flat_map(|(key, it)| within(key, it)).collect(),
        Value::Array(list) => list
            .iter()
            .zip(0..)
            .flat_map(|(it, key)| within(&key, it))
            .collect(),
        _ => vec![place],
    }
}

#[test]
fn no_wrong_value_in_a_file_is_a_crash() {
    let wrong = [json!(i64::MAX), json!(-1_000_000), json!("é"), json!([{}])];
    for file in [BEYOND, FOUNDRY, MONSTERS] {
        let sound: Value = serde_json::from_str(file).unwrap();
        for (place, wrong) in leaves(&sound, String::new())
            .iter()
            .zip(wrong.iter().cycle())
        {
            let mut spoilt = sound.clone();
            *spoilt.pointer_mut(place).unwrap() = wrong.clone();
            let _ = fray::import::read(&spoilt.to_string(), &mut |_| {});
        }
    }
}
