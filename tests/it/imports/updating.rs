//! Importing a character that the roster already has.

use fray::model::dnd5e::Dnd5e;
use serde_json::{Value, json};

use super::characters::{BEYOND, FOUNDRY, odile};
use crate::support::{Folder, Screen, assert_has};

/// A level higher, rested, and without her crossbow or her resistance.
fn after_a_level_up() -> String {
    odile(|it| {
        it["classes"][1]["level"] = json!(7);
        it["baseHitPoints"] = json!(62);
        it["removedHitPoints"] = json!(0);
        it["spellSlots"] = json!([]);
        it["inventory"][0] = json!({});
        it["modifiers"]["race"][2] = json!({});
    })
}

fn folder() -> Folder {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    folder.write("old.json", BEYOND);
    folder.write("new.json", after_a_level_up());
    folder.write("pell.json", FOUNDRY);
    folder
}

fn import(folder: &Folder, file: &str) -> String {
    folder.output(&["import", file, "--into", "game"], "")
}

fn first(folder: &Folder) -> Value {
    folder.state("game")["creatures"][0].clone()
}

#[test]
fn a_level_up_keeps_what_happened_at_the_table() {
    let folder = folder();
    import(&folder, "old.json");
    let lines = "damage odile 9\ncondition odile poisoned\ncounter odile arrows 12\nnote odile owes 5 gp\n\
        set odile resist=fire,acid features=pack-tactics\n";
    folder.output(&["run", "game"], lines);
    let before = first(&folder);
    assert_has(&import(&folder, "new.json"), "Updated in the roster");

    let after = first(&folder);
    assert_eq!((&after["hp"], &after["max_hp"]), (&json!(87), &json!(102)));
    for kept in ["tag", "conditions", "note", "temp_hp"] {
        assert_eq!(after[kept], before[kept], "{kept}");
    }
    let sheet = folder.output(&["run", "game"], "status odile\n");
    for part in [
        "paladin 7, warlock 3",
        "Resist acid\n",
        "Pack Tactics",
        "rrows 12",
        "1st 3/4",
        "Lay on Hands 23/35",
    ] {
        assert_has(&sheet, part);
    }
    assert!(!sheet.contains("Crossbow"), "{sheet}");
    assert!(!import(&folder, "new.json").contains("Updated"));
}

#[test]
fn a_level_up_keeps_a_resolve_result_and_the_initiative() {
    let folder = folder();
    import(&folder, "old.json");
    let lines = "option dice=ask\ninitiative odile 17\nresolve odile meltdown\n1\n";
    folder.output(&["run", "game"], lines);
    let before = first(&folder);
    assert_eq!(before["conditions"][0], "fearful");
    assert_has(&import(&folder, "new.json"), "Updated in the roster");
    let after = first(&folder);
    assert_eq!(after["conditions"], before["conditions"]);
    assert_eq!(after["initiative"], 17);
}

#[test]
fn an_update_and_a_newcomer_are_one_undo() {
    let folder = folder();
    import(&folder, "old.json");
    let before = folder.state("game")["creatures"].clone();
    let report = folder.output(&["import", "new.json", "pell.json", "--into", "game"], "");
    assert_has(&report, "Joined the party (1): Pell");
    folder.output(&["run", "game"], "undo\n");
    assert_eq!(folder.state("game")["creatures"], before);
}

#[test]
fn one_who_is_down_stays_down_and_a_foe_is_left_alone() {
    let folder = folder();
    folder.output(
        &["run", "game"],
        "pc Odile 20 12\nset odile hp=0\nadd Pell 9 9\n",
    );
    import(&folder, "new.json");
    let odile = first(&folder);
    assert_eq!((&odile["hp"], &odile["max_hp"]), (&json!(0), &json!(102)));
    assert_has(&import(&folder, "pell.json"), "The roster keeps its own");
}

#[test]
fn the_screen_updates_a_character_too() {
    let mut screen = Screen::after::<Dnd5e>(&["pc Odile 20 12", "damage odile 3"]);
    screen.folder.write("odile.json", after_a_level_up());
    let line = format!("import {}", screen.folder.file("odile.json").display());
    let report = screen.press(":").paste(&line).press("<enter>").text();
    assert_has(&report, "Left to you, of Odile");
    assert_eq!(first(&screen.folder)["hp"], 99);
}
