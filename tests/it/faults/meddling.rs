//! Other programs at the campaign's files while it is open.

use std::fs;

use fray::model::dnd5e::Dnd5e;

use crate::support::{Table, assert_has};

fn table() -> Table<Dnd5e> {
    Table::new(&["pc Aria 40 15", "damage a 1"])
}

#[test]
fn a_sync_tool_may_bring_another_machines_play_with_or_without_its_history() {
    for files in [&["game.ron", "game.history"][..], &["game.ron"]] {
        let (mut here, mut there) = (table(), table());
        here.run(&["damage a 2"]);
        there.run(&["damage a 5", "damage a 6"]);
        files.iter().for_each(|file| here.folder.write(file, there.folder.read(file)));
        assert_has(&here.refusal("damage a 3"), "changed by another program");
        assert_eq!(here.creature("Aria")["hp"], 28);
        here.run(&["damage a 3", "undo"]);
        assert_eq!(here.enter("undo").is_ok(), files.len() == 2);
        assert_eq!(here.folder.file("game.history.aside-1").exists(), files.len() == 1);
    }
}

#[test]
fn a_save_that_is_broken_while_open_is_left_alone_until_it_is_mended() {
    let mut table = table();
    let whole = table.folder.read("game.ron");
    table.folder.write("game.ron", &whole[..whole.len() / 2]);
    assert_has(&table.refusal("damage a 3"), "game.ron, line");
    assert_eq!(table.folder.read("game.ron"), whole[..whole.len() / 2]);
    table.folder.write("game.ron", whole);
    table.run(&["damage a 3"]);
    assert_eq!(table.folder.state("game")["creatures"][0]["hp"], 36);
}

#[test]
fn files_that_are_deleted_while_open_are_written_again() {
    let mut table = table();
    ["game.ron", "game.history"].iter().for_each(|file| fs::remove_file(table.folder.file(file)).unwrap());
    table.run(&["damage a 3", "damage a 4"]);
    table.restart();
    table.run(&["undo", "undo"]);
    assert_eq!(table.creature("Aria")["hp"], 39);
    assert_has(&table.refusal("undo"), "nothing to take back");
}

#[test]
fn a_second_copy_that_gets_past_a_deleted_lock_still_overwrites_nothing() {
    let mut table = table();
    fs::remove_file(table.folder.file("game.lock")).unwrap();
    table.folder.output(&["run", "game"], "damage a 10\n");
    assert_has(&table.refusal("damage a 3"), "changed by another program");
    table.run(&["damage a 3"]);
    assert_eq!(table.creature("Aria")["hp"], 26);
}
