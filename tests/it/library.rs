//! The library, and imports into it.

use fray::model::dnd5e::Dnd5e;
use serde_json::Value;

use crate::support::{Folder, Screen, Table, assert_has, assert_lacks};

fn block(name: &str, hp: u32) -> String {
    format!(
        "{name}\nMedium undead, neutral evil\nArmor Class 14\nHit Points {hp}\nSpeed 30 ft.\nChallenge 2\nActions\n\
         Rusty Hook. Melee Weapon Attack: +30 to hit, reach 5 ft., one target. Hit: 7 piercing damage. It smells of the sea.\n"
    )
}

/// A folder with an empty campaign, and one stat block to import.
fn folder() -> Folder {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    folder.write("foe.txt", block("Drowned Mate", 30));
    folder
}

#[test]
fn the_library_is_shared_and_comes_ahead_of_the_bestiary() {
    let folder = folder();
    folder.output(
        &["run", "game"],
        "add ogre x2 hp=99\ndamage a 5\ncondition a prone\nkeep a\n",
    );
    folder.output(&["new", "other"], "");
    folder.output(&["run", "other"], "add ogre\n");
    let ogre = &folder.state("other")["creatures"][0];
    assert_eq!(
        (&ogre["name"], &ogre["hp"], &ogre["conditions"]),
        (&"Ogre".into(), &99.into(), &Value::Array(vec![]))
    );
}

#[test]
fn what_is_edited_or_removed_can_be_restored() {
    let mut table = Table::<Dnd5e>::new(&[
        "add Gravelord 90 17",
        "keep a",
        "end",
        "library set grave hp=120 ac=3",
    ]);
    table.run(&["add gravelord"]);
    assert_eq!(table.creature("Gravelord")["hp"], 120);
    table.run(&["end", "library restore gravelord", "add gravelord"]);
    assert_eq!(table.creature("Gravelord")["ac"], 17);
    table.run(&["end", "library remove gravelord"]);
    assert_has(&table.refusal("add gravelord"), "no monster");
    table.run(&["library restore grave", "add gravelord"]);
    assert_eq!(table.creature("Gravelord")["hp"], 90);
}

#[test]
fn importing_twice_makes_no_duplicates_and_spares_an_edit() {
    let folder = folder();
    let import = |more: &[&str]| folder.output(&[&["import", "foe.txt"], more].concat(), "");
    assert_has(&import(&[]), "New in the library (1): Drowned Mate");
    let once = folder.read("library/5e.ron");
    assert_has(&import(&[]), "Already in the library (1)");
    assert_eq!(folder.read("library/5e.ron"), once);

    folder.write("foe.txt", block("Drowned Mate", 31));
    assert_has(&import(&[]), "Replaced");
    folder.write(
        "library/5e.ron",
        folder.read("library/5e.ron").replace("ac:14", "ac:19"),
    );
    assert_has(&import(&[]), "Left as you edited them");
    assert_has(&folder.read("library/5e.ron"), "ac:19");
    assert_has(&import(&["--replace"]), "Replaced");
    assert_lacks(&folder.read("library/5e.ron"), "ac:19");
}

#[test]
fn a_dry_run_or_a_failed_import_writes_nothing() {
    let folder = folder();
    let before = folder.read("game.ron");
    let report = folder.output(
        &["import", "foe.txt", "--into", "game", "--dry-run", "--json"],
        "",
    );
    let report: Value = serde_json::from_str(&report).unwrap();
    assert_eq!(report["creatures"][0]["actions"][0]["bonus"], 30);
    let failed = folder.fray(&["import", "foe.txt", "missing.json"], "");
    assert_eq!(failed.code, Some(1));
    assert_has(&failed.err, "missing.json");
    assert!(!folder.file("library").exists());
    assert_eq!(folder.read("game.ron"), before);
}

#[test]
fn a_library_that_is_damaged_or_newer_is_never_written_over() {
    let folder = folder();
    folder.output(&["import", "foe.txt"], "");
    let whole = folder.read("library/5e.ron");
    for (text, why) in [
        (whole[..whole.len() - 9].to_owned(), "cut short"),
        (whole.replace("version: ", "version: 9"), "newer"),
    ] {
        folder.write("library/5e.ron", &text);
        assert_has(
            &folder.fray(&["run", "game"], "add Lout 9 9\nkeep a\n").err,
            why,
        );
        assert_eq!(folder.read("library/5e.ron"), text);
    }
}

#[test]
fn a_pasted_stat_block_attacks_within_ten_keys_and_keeps_its_text() {
    let mut screen = Screen::after::<Dnd5e>(&["pc Aria 40 15", "option dice=ask"]);
    // Nine keys; the roll is then called, since these dice are not scripted.
    screen
        .paste(&block("Drowned Mate", 30).replace('\n', "\r"))
        .press("<enter>aa by=b<enter>")
        .press("hit<enter>");
    assert_eq!(screen.folder.state("game")["creatures"][0]["hp"], 33);
    assert_has(&screen.press("jv").text(), "It smells of");
}
