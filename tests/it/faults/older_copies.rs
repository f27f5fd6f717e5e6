//! An older copy of the save is put back. Catching up brings back exactly what the GM last saw.

use std::fs;

use fray::model::dnd5e::Dnd5e;
use fray::store::backups;

use crate::support::{Folder, Screen, Table, assert_has, assert_lacks};

const START: [&str; 2] = ["pc Aria 40 15", "damage a 1"];

/// A closed campaign in which `later` was played, and a copy of its save from before that.
fn with_copy_from_before(later: &[&str]) -> (Table<Dnd5e>, String) {
    let mut table = Table::new(&START);
    let copy = table.folder.read("game.ron");
    table.run(later);
    table.close();
    (table, copy)
}

#[test]
fn a_copy_whose_last_step_was_undone_since_catches_up() {
    let (table, copy) = with_copy_from_before(&["undo", "damage a 2", "pc Bo 9 9"]);
    let last_seen = table.folder.state("game");
    table.folder.write("game.ron", copy);
    assert_has(
        &table.folder.fray(&["run", "game"], "redo\n").err,
        "3 steps behind its history",
    );
    assert_eq!(table.folder.state("game"), last_seen);
    assert_eq!(
        [
            &last_seen["creatures"][0]["hp"],
            &last_seen["creatures"][1]["hp"]
        ],
        [38, 9]
    );
}

#[test]
fn a_restored_backup_catches_up_likewise() {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    for sitting in [
        "pc Aria 40 15\ndamage a 1\n",
        "undo\ndamage a 2\npc Bo 9 9\n",
    ] {
        folder.output(&["run", "game"], sitting);
    }
    let last_seen = folder.state("game");
    folder.output(&["campaign", "restore", "game", "2"], "");
    assert_eq!(folder.state("game")["creatures"][0]["hp"], 39);
    assert_has(
        &folder.fray(&["run", "game"], "redo\n").err,
        "behind its history",
    );
    assert_eq!(folder.state("game"), last_seen);
}

#[test]
fn catching_up_does_not_bring_back_a_death_that_was_undone() {
    let (mut table, copy) = with_copy_from_before(&["damage a 2", "damage a 400", "undo"]);
    table.folder.write("game.ron", copy);
    table.restart();
    assert_has(&table.play().take_notices().concat(), "1 step behind");
    table.run(&["redo"]);
    assert_eq!(table.creature("Aria")["hp"], 37);
}

#[test]
fn a_campaign_made_where_one_was_removed_is_not_behind() {
    let (table, _) = with_copy_from_before(&["damage a 2"]);
    fs::remove_file(table.folder.file("game.ron")).unwrap();
    table.folder.output(&["new", "game"], "");
    let first = table.folder.fray(&["run", "game"], "redo\n");
    assert_lacks(&first.err, "behind");
    assert_has(&first.err, "nothing to redo");
}

#[test]
fn an_edited_older_copy_says_what_it_lacks_and_neither_way_on_loses_anything() {
    for (line, creatures) in [("redo", 3), ("damage a 1", 1)] {
        let (mut table, copy) = with_copy_from_before(&["pc Bo 9 9", "pc Cy 9 9", "damage a 2"]);
        let edited = copy.replace(" hp: 39,", " hp: 17,");
        table.folder.write("game.ron", &edited);
        table.restart();
        assert_has(
            &table.play().take_notices().concat(),
            "3 steps behind its history. To catch up, `redo`",
        );
        table.run(&[line]);
        assert_eq!(
            table.state()["creatures"].as_array().unwrap().len(),
            creatures
        );

        let kept = backups(&table.folder.file("game.ron"));
        let kept: Vec<_> = kept
            .iter()
            .map(|backup| fs::read_to_string(&backup.path).unwrap())
            .collect();
        assert!(kept.contains(&edited), "{line}");
        assert!(kept.iter().any(|text| text.contains("\"Cy\"")), "{line}");
    }
}

#[test]
fn the_advice_can_be_followed_on_the_screen_whatever_was_being_typed() {
    for keys in ["da 3<enter>", ":pc Cy 9 9<enter>", " "] {
        let mut screen = Screen::after::<Dnd5e>(&START);
        let copy = screen.folder.read("game.ron");
        screen.press("da 2<enter>:pc Bo 9 9<enter>");
        let last_seen = screen.folder.state("game");
        screen.folder.write("game.ron", copy);
        assert_has(&screen.press(keys).text(), "OLDER FILE");
        assert_lacks(&screen.press("U").text(), "OLDER FILE");
        assert_eq!(screen.folder.state("game"), last_seen, "{keys}");
    }
}

#[test]
fn a_save_that_is_emptied_while_open_can_be_written_again() {
    let mut screen = Screen::after::<Dnd5e>(&START);
    let whole = screen.folder.read("game.ron");
    screen.folder.write("game.ron", "");
    let told = screen.press("da 3<enter>").text();
    assert_has(&told, "FILE DAMAGED");
    assert_has(&told, "(U)");
    assert_has(&screen.press("U").text(), "written again");
    assert_eq!(screen.folder.read("game.ron"), whole);
    assert_has(&screen.press("da 3<enter>").text(), "36/40");
}

#[test]
fn what_a_spoilt_save_held_is_set_aside_when_it_is_written_again() {
    let mut table = Table::<Dnd5e>::new(&START);
    table.folder.write("game.ron", "my notes");
    assert_has(
        &table.refusal("damage a 3"),
        "`redo` writes the campaign that Fray holds",
    );
    table.run(&["redo"]);
    assert_eq!(table.folder.read("game.ron.aside-1"), "my notes");
    assert_eq!(table.folder.state("game")["creatures"][0]["hp"], 39);
}

#[test]
fn a_copy_that_was_played_on_elsewhere_says_so_and_is_kept() {
    let (table, copy) = with_copy_from_before(&["damage a 2", "damage a 3"]);
    let elsewhere = Folder::new();
    elsewhere.write("game.ron", copy);
    elsewhere.output(&["run", "game"], "pc Newcomer 33 13\n");
    table.folder.write("game.ron", elsewhere.read("game.ron"));
    assert_has(
        &table.folder.fray(&["run", "game"], "redo\n").err,
        "played on elsewhere",
    );
    assert_eq!(table.folder.state("game")["creatures"][0]["hp"], 34);
    assert_has(&all_backups(&table.folder), "Newcomer");
}

#[test]
fn of_two_edits_at_one_step_the_one_that_gives_way_is_kept() {
    let (table, copy) = with_copy_from_before(&[]);
    for hp in [30, 20, 30] {
        table
            .folder
            .write("game.ron", copy.replace(" hp: 39,", &format!(" hp: {hp},")));
        table.folder.output(&["run", "game"], "");
    }
    assert_has(&all_backups(&table.folder), " hp: 20,");
}

fn all_backups(folder: &Folder) -> String {
    let files = fs::read_dir(folder.file("backups/game")).unwrap();
    files
        .map(|file| fs::read_to_string(file.unwrap().path()).unwrap())
        .collect()
}
