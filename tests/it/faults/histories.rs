//! A damaged or late history costs only the steps that cannot be read.

use fray::model::dnd5e::Dnd5e;

use crate::support::{Folder, Table, assert_has, assert_lacks};

fn played() -> Table<Dnd5e> {
    let mut table = Table::new(&[
        "pc Aria 40 15",
        "add Ogre 60 11",
        "initiative all 9",
        "initiative",
    ]);
    table.run(&["damage a 1", "damage b 2", "damage a 3"]);
    table.close();
    table
}

fn log_and_recap(folder: &Folder) -> [String; 2] {
    [
        folder.output(&["log", "game"], ""),
        folder.output(&["log", "game", "--markdown"], ""),
    ]
}

#[test]
fn a_history_without_its_last_byte_or_with_crlf_is_whole() {
    let changes: [fn(String) -> String; 2] = [
        |text| text[..text.len() - 1].into(),
        |text| text.replace('\n', "\r\n"),
    ];
    for change in changes {
        let mut table = played();
        let whole = log_and_recap(&table.folder);
        table
            .folder
            .write("game.history", change(table.folder.read("game.history")));
        table.restart();
        assert_eq!(table.play().take_notices(), [""; 0]);
        assert_eq!(log_and_recap(&table.folder), whole);
        table.run(&["damage a 4", "undo", "undo", "undo", "undo"]);
        assert_eq!(table.creature("Aria")["hp"], 40);
    }
}

#[test]
fn a_history_that_arrives_after_its_save_is_taken_up() {
    let mut table = played();
    let (whole, history) = (
        log_and_recap(&table.folder),
        table.folder.read("game.history"),
    );
    let all_but_the_last = history
        .split_inclusive('\n')
        .rev()
        .skip(1)
        .map(str::len)
        .sum();
    table
        .folder
        .write("game.history", &history[..all_but_the_last]);
    table.restart();
    assert_has(&table.play().take_notices().concat(), "have yet to arrive");
    for told in log_and_recap(&table.folder) {
        assert_has(&told, "Ogre");
        assert_lacks(&told, "39 → 36");
    }

    table.folder.write("game.history", history);
    assert_eq!(log_and_recap(&table.folder), whole);
    table.run(&["undo"]);
    assert_eq!(table.creature("Aria")["hp"], 39);
}

#[test]
fn what_is_undone_after_a_cut_stays_out_of_the_log() {
    let mut table = played();
    let history = table.folder.read("game.history");
    table.folder.write(
        "game.history",
        history.split_inclusive('\n').take(2).collect::<String>(),
    );
    table.restart();
    table.run(&["heal a 1", "undo", "damage a 6"]);
    let log = table.folder.output(&["log", "game"], "");
    assert_eq!(
        log.lines().map(str::trim).collect::<Vec<_>>(),
        ["Aria (a) joins", "Ogre (b) joins", "Aria takes 6: 36 → 30"]
    );
}

#[test]
fn a_damaged_line_costs_its_own_step_and_undo_stops_there() {
    let mut table = played();
    table.folder.write(
        "game.history",
        table
            .folder
            .read("game.history")
            .replace("60 → 58", "60 → 11"),
    );
    let log = table.folder.fray(&["log", "game"], "");
    assert_has(&log.err, "some steps are left out");
    ["40 → 39", "39 → 36"]
        .iter()
        .for_each(|blow| assert_has(&log.out, blow));
    assert_lacks(&log.out, "60 →");

    table.restart();
    table.run(&["undo"]);
    assert_has(
        &table.refusal("undo"),
        "is damaged or missing, so undo and redo stop there",
    );
    table.run(&["damage a 5", "undo"]);
    assert_eq!(table.creature("Aria")["hp"], 39);
}

#[test]
fn a_history_that_arrives_after_play_has_gone_on_gives_its_log() {
    let mut table = played();
    let history = table.folder.read("game.history");
    std::fs::remove_file(table.folder.file("game.history")).unwrap();
    table.restart();
    table.run(&["damage a 4"]);
    table.folder.write("game.history", history);
    for line in ["damage a 5", "damage a 6"] {
        assert_has(&table.folder.output(&["log", "game"], ""), "39 → 36");
        table.restart();
        table.run(&[line]);
    }
}

#[test]
fn a_damaged_line_costs_only_itself_when_the_others_have_moved() {
    let mut table = Table::<Dnd5e>::new(&["pc Aria 900 15"]);
    table.run(&["damage a 1"; 400]);
    table.run(&[
        "damage a 2",
        "damage a 3",
        "damage a 4000",
        "undo",
        "damage a 5",
    ]);
    table.close();
    let damaged = table
        .folder
        .read("game.history")
        .replace("damage a 3", "dXmage a 3");
    let without_its_start = damaged.split_inclusive('\n').skip(4).collect();
    for moved in [without_its_start, damaged.replace('\n', "\r\n")] {
        table.folder.write("game.history", moved);
        let log = table.folder.output(&["log", "game"], "");
        assert_has(&log, "500 → 498");
        assert_lacks(&log, "4000");
    }
}

#[test]
fn a_history_that_cannot_be_read_at_all_does_not_keep_the_campaign_shut() {
    let mut table = played();
    std::fs::remove_file(table.folder.file("game.history")).unwrap();
    std::fs::create_dir(table.folder.file("game.history")).unwrap();
    table.restart();
    assert_has(
        &table.play().take_notices().concat(),
        "The campaign is whole",
    );
    assert_eq!(table.creature("Aria")["hp"], 36);
}
