//! What an import does to the library and the roster, from the shell and from the screen.

use fray::model::dnd5e::Dnd5e;
use serde_json::{Value, json};

use crate::support::{Folder, Screen, assert_has};

const NEWT: &str = include_str!("files/homebrewery-v3.md");

fn folder() -> Folder {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    folder.write("newt.md", NEWT);
    folder.write(
        "party.csv",
        "name,hp,ac\nAria,44,15\nBo,lots,12\nCy,20,12\n",
    );
    folder
}

fn names(creatures: &Value) -> Vec<&str> {
    creatures
        .as_array()
        .unwrap()
        .iter()
        .filter_map(|creature| creature["name"].as_str())
        .collect()
}

#[test]
fn a_dry_run_reports_all_and_writes_nothing() {
    let folder = folder();
    let before = (
        folder.read("game.ron"),
        std::fs::read_dir(folder.path()).unwrap().count(),
    );
    let arguments = [
        "import",
        "newt.md",
        "party.csv",
        "--into",
        "game",
        "--dry-run",
    ];
    let report = folder.output(&arguments, "");
    for part in [
        "Read 3 creatures",
        "Joined the party (2): Aria and Cy",
        "Assumed Speed 30",
        "Skipped Bo",
        "dry run",
    ] {
        assert_has(&report, part);
    }
    let report: Value =
        serde_json::from_str(&folder.output(&[&arguments[..], &["--json"]].concat(), "")).unwrap();
    assert_eq!(
        report["skipped"],
        json!([{"name": "Bo", "why": "its HP are not a number"}])
    );
    assert_eq!(
        report["creatures"][0]["actions"][1]["damage"][0],
        json!({"dice": "1d8+3", "type": "piercing"})
    );
    assert_eq!(
        (
            folder.read("game.ron"),
            std::fs::read_dir(folder.path()).unwrap().count()
        ),
        before
    );
}

#[test]
fn a_party_joins_once_and_keeps_its_wounds() {
    let folder = folder();
    folder.output(&["import", "party.csv", "newt.md", "--into", "game"], "");
    folder.output(&["run", "game"], "damage Aria 4\n");
    assert_has(
        &folder.output(&["import", "party.csv", "--into", "game"], ""),
        "Already in the library (2)",
    );
    let creatures = &folder.state("game")["creatures"];
    assert_eq!(
        (names(creatures), &creatures[0]["hp"]),
        (vec!["Aria", "Cy"], &json!(40))
    );
}

#[test]
fn what_the_gm_has_edited_is_replaced_only_on_request() {
    let folder = folder();
    let armor = || {
        folder.output(&["run", "game"], "add kiln newt\n");
        let ac = folder.state("game")["creatures"][0]["ac"].clone();
        folder.output(&["run", "game"], "undo\n");
        ac
    };
    folder.output(&["import", "newt.md"], "");
    folder.output(&["run", "game"], "library set kiln ac=19\n");
    assert_has(
        &folder.output(&["import", "newt.md"], ""),
        "Left as you edited them",
    );
    assert_eq!(armor(), 19);
    assert_has(
        &folder.output(&["import", "newt.md", "--replace"], ""),
        "Replaced",
    );
    assert_eq!(armor(), 14);
    folder.output(&["run", "game"], "library restore kiln\n");
    assert_eq!(armor(), 19);
}

#[test]
fn a_pasted_stat_block_attacks_within_ten_keys() {
    let keys = "<enter>aa by=b<enter>";
    assert!(crate::support::keys::parse(keys).len() <= 10);
    for block in [
        NEWT,
        include_str!("files/pdf-2024.txt"),
        include_str!("files/obsidian.md"),
    ] {
        let mut screen = Screen::after::<Dnd5e>(&["pc Aria 400 1", "option dice=auto"]);
        screen.paste(block).press(keys);
        assert!(
            screen.folder.state("game")["creatures"][0]["hp"]
                .as_u64()
                .unwrap()
                < 400,
            "{}",
            screen.text()
        );
    }
}

#[test]
fn the_screen_imports_by_path_and_shows_the_report() {
    let mut screen = Screen::after::<Dnd5e>(&[]);
    screen
        .folder
        .write("party.csv", "name,hp\nAria,44\nBo,lots\n");
    let line = format!("import {}", screen.folder.file("party.csv").display());
    assert_has(
        &screen.press(":").paste(&line).press("<enter>p").text(),
        "Skipped Bo",
    );
    assert_eq!(names(&screen.folder.state("game")["creatures"]), ["Aria"]);
}

#[test]
fn a_pasted_foes_whole_report_stands_above_the_line_that_adds_it() {
    let block = "Bog Piper\nMedium fey, neutral\nArmor Class 12\nHit Points 20\nSpeed 30 ft.\n\
        Actions\nReed. Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage, \
        and the target hums.\n";
    let mut screen = Screen::after::<Dnd5e>(&["pc Aria 40 15"]);
    let text = screen.paste(block).text();
    for row in [
        "New in the library (1)",
        "With parts of actions left to you",
        "Assumed 10 for STR",
        ": add \"Bog Piper\"",
    ] {
        assert_has(&text, row);
    }
}
