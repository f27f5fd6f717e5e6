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
        files
            .iter()
            .for_each(|file| here.folder.write(file, there.folder.read(file)));
        assert_has(&here.refusal("damage a 3"), "changed by another program");
        assert_eq!(here.creature("Aria")["hp"], 28);
        here.run(&["damage a 3", "undo"]);
        assert_eq!(here.enter("undo").is_ok(), files.len() == 2);
        assert_eq!(
            here.folder.file("game.history.aside-1").exists(),
            files.len() == 1
        );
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
    ["game.ron", "game.history"]
        .iter()
        .for_each(|file| fs::remove_file(table.folder.file(file)).unwrap());
    table.run(&["damage a 3", "damage a 4"]);
    table.restart();
    table.run(&["undo", "undo"]);
    assert_eq!(table.creature("Aria")["hp"], 39);
    assert_has(&table.refusal("undo"), "nothing to take back");
}

/// Windows does not let go of a file that is open.
#[cfg(unix)]
#[test]
fn a_second_copy_that_gets_past_a_deleted_lock_still_overwrites_nothing() {
    let mut table = table();
    fs::remove_file(table.folder.file("game.lock")).unwrap();
    table.folder.output(&["run", "game"], "damage a 10\n");
    assert_has(&table.refusal("damage a 3"), "changed by another program");
    table.run(&["damage a 3"]);
    assert_eq!(table.creature("Aria")["hp"], 26);
}

fn backed_up(table: &Table<Dnd5e>) -> Vec<u64> {
    let hp = |path: &std::path::Path| {
        table.folder.state(path.to_str().unwrap())["creatures"][0]["hp"]
            .as_u64()
            .unwrap()
    };
    fray::store::backups(&table.folder.file("game.ron"))
        .iter()
        .map(|backup| hp(&backup.path))
        .collect()
}

#[test]
fn an_older_save_put_in_its_place_can_catch_up_and_displaces_no_backup() {
    for (is_open, line, hp) in [
        (true, "redo", 34),
        (false, "redo", 34),
        (true, "damage a 9", 30),
        (false, "damage a 9", 30),
    ] {
        let mut table = table();
        let older = table.folder.read("game.ron");
        table.run(&["damage a 2", "damage a 7", "undo", "damage a 3"]);
        if !is_open {
            table.close();
        }
        table.folder.write("game.ron", older);
        if is_open {
            assert_has(&table.refusal("next"), "changed by another program")
        } else {
            table.restart()
        }
        assert_has(
            &table.play().take_notices().concat(),
            "2 steps behind its history",
        );
        table.run(&[line]);
        table.restart();
        assert_eq!(
            (
                table.creature("Aria")["hp"].as_u64(),
                table.play().take_notices()
            ),
            (Some(hp), Vec::new())
        );
        assert!(backed_up(&table).contains(&34), "{is_open} {line}");
    }
}

#[test]
fn an_edit_displaces_no_backup_and_a_comment_is_no_edit() {
    let mut table = table();
    table.close();
    table.folder.write(
        "game.ron",
        table
            .folder
            .read("game.ron")
            .replace(" hp: 39,", " hp:  39, // ouch"),
    );
    table.restart();
    table.run(&["undo", "redo"]);
    table.close();
    table.folder.write(
        "game.ron",
        table.folder.read("game.ron").replace(" hp: 39,", " hp: 9,"),
    );
    table.restart();
    table.run(&["damage a 1"]);
    assert_eq!(backed_up(&table)[..3], [8, 9, 39]);
}

#[test]
fn a_backup_that_fails_does_not_let_the_next_replace_an_earlier_sittings() {
    let mut table = table();
    table.restart();
    let (backups, aside) = (table.folder.file("backups"), table.folder.file("aside"));
    fs::rename(&backups, &aside)
        .and_then(|()| fs::write(&backups, ""))
        .unwrap();
    table.run(&["damage a 1"]);
    assert_has(&table.play().take_notices().concat(), "no backup was taken");
    fs::remove_file(&backups)
        .and_then(|()| fs::rename(&aside, &backups))
        .unwrap();
    table.run(&["damage a 1"]);
    table.close();
    assert_eq!(backed_up(&table)[..2], [37, 39]);
}
