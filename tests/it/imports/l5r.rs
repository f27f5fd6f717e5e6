//! Foundry's actors, and lists of samurai.

use fray::import::{self, Import, Imported};
use fray::model::Side;
use fray::model::l5r::{L5r, Quality, Skill};
use serde_json::{Value, json};

use super::refusal;
use crate::support::{Folder, assert_has};

const ACTOR: &str = include_str!("files/foundry.json");

#[track_caller]
fn read(text: &str) -> Import<L5r> {
    let (_, Imported::L5r(import)) = import::read(text, &mut |_| {}).unwrap() else {
        panic!("it was read as 5e")
    };
    import
}

fn npc(name: &str, earth: Value, items: Value) -> Value {
    let rings = json!({"earth": earth, "air": 1, "water": 2, "fire": 2, "void": 1});
    json!({"name": name, "type": "npc", "items": items,
        "data": {"type": "minion", "rings": rings, "endurance": 5, "skills": {"martial": 2}}})
}

#[test]
fn a_character_comes_with_its_weapons_and_armor() {
    let import = read(ACTOR);
    let (side, sheet) = (import.creatures[0].side, &import.creatures[0].sheet);
    assert_eq!(
        (side, sheet.endurance(), sheet.composure().limit()),
        (Side::Pc, 10, Some(9))
    );
    assert_eq!(
        (
            sheet.fatigue,
            sheet.strife,
            sheet.honor,
            sheet.ranks(Skill::Melee)
        ),
        (4, 2, 45, 3)
    );
    let sabre = &sheet.weapons[0];
    assert_eq!(
        (
            &*sabre.name,
            sabre.damage,
            sabre.deadliness,
            sabre.grips[1].deadliness
        ),
        ("Sabre", 4, 5, 2)
    );
    assert_eq!(sabre.qualities, [Quality::RazorEdged]);
    assert_eq!(sheet.armor.as_ref().map(|armor| armor.physical), Some(2));
}

#[test]
fn an_npc_s_gear_may_be_only_in_descriptions() {
    let blank = |name, text| {
        json!({"name": name, "type": "weapon",
            "data": {"skill": "unarmed", "range": "0", "damage": 0, "deadliness": 0, "description": text}})
    };
    let items = json!([
        blank("Tusks", "<p>Range 1–2, Damage 7, Deadliness 3, Snaring</p>"),
        blank("Glare", "<p>Unsettling.</p>"),
        blank(
            "Gear (equipped)",
            "<p>Straw hat, Mud Hide (Physical 3, Supernatural 1)</p>"
        ),
    ]);
    let import = read(&npc("Bog Boar", json!(2), items).to_string());
    let sheet = &import.creatures[0].sheet;
    assert_eq!(
        (sheet.minion, sheet.endurance(), sheet.ranks(Skill::Unarmed)),
        (true, 5, 2)
    );
    let [tusks] = &sheet.weapons[..] else {
        panic!("{sheet:?}")
    };
    assert_eq!(
        (tusks.range, tusks.damage, tusks.deadliness),
        ((1, 2), 7, 3)
    );
    assert_eq!(tusks.qualities, [Quality::Snaring]);
    let armor = sheet.armor.as_ref().unwrap();
    assert_eq!(
        (&*armor.name, armor.physical, armor.supernatural),
        ("Mud Hide", 3, 1)
    );
    assert!(
        import
            .assumed
            .iter()
            .any(|assumed| assumed.what.starts_with("no Glare"))
    );
}

#[test]
fn a_pack_skips_what_it_cannot_read_and_an_army_is_refused() {
    let army = json!({"name": "First Legion", "type": "army"});
    let pack = [
        npc("Lout", json!(2), json!([])),
        npc("Wisp", json!(""), json!([])),
        army.clone(),
    ];
    let import = read(&pack.map(|actor| actor.to_string()).join("\n"));
    assert_eq!(import.creatures.len(), 1);
    assert_eq!(
        import
            .skipped
            .iter()
            .map(|each| &*each.name)
            .collect::<Vec<_>>(),
        ["Wisp", "First Legion"]
    );
    assert_has(&refusal(&army.to_string()), "mass battles");
}

#[test]
fn a_list_with_rings_is_of_samurai() {
    let import =
        read("Name,Air,Earth,Fire,Water,Void,Melee,Weapon,Armor\nKaede,2,3,2,1,2,3,Katana,4\n");
    let sheet = &import.creatures[0].sheet;
    assert_eq!(
        (
            sheet.endurance(),
            sheet.ranks(Skill::Melee),
            &*sheet.weapons[0].name
        ),
        (10, 3, "Katana")
    );
}

#[test]
fn a_character_joins_only_a_campaign_of_its_game() {
    let folder = Folder::new();
    folder.write("actor.json", ACTOR);
    folder.output(&["new", "dungeon", "--system", "5e"], "");
    folder.output(&["new", "court", "--system", "l5r"], "");
    assert_has(
        &folder
            .fray(&["import", "actor.json", "--into", "dungeon"], "")
            .err,
        "this campaign is",
    );
    assert!(!folder.file("library").exists());
    folder.output(&["import", "actor.json", "--into", "court"], "");
    assert_eq!(
        folder.state("court")["creatures"][0]["name"],
        "Mirumoto Kaede"
    );
}
