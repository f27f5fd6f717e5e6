//! Renaming, copying, deleting and restoring campaigns, and reading past fights.

use fray::model::dnd5e::Dnd5e;

use crate::support::{Folder, PLAIN, Screen, assert_has, assert_lacks};

fn played() -> Folder {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    folder.output(&["run", "game"], "pc Aria 40 15\ndamage Aria 7\n");
    folder
}

fn hp(folder: &Folder, campaign: &str) -> i64 {
    folder.state(campaign)["creatures"][0]["hp"]
        .as_i64()
        .unwrap()
}

#[test]
fn history_and_backups_follow_a_campaign_through_rename_delete_and_back() {
    let folder = played();
    for task in [
        &["rename", "game", "Saga"][..],
        &["delete", "saga"],
        &["undelete", "saga"],
        &["copy", "saga", "twin"],
    ] {
        folder.output(&[&["campaign"], task].concat(), "");
    }
    assert_has(&folder.output(&["campaign", "backups", "Saga"], ""), "1. ");
    folder.output(&["run", "twin"], "undo\n");
    assert_eq!((hp(&folder, "Saga"), hp(&folder, "twin")), (33, 40));
    assert!(!folder.file("game.ron").exists());
}

#[test]
fn no_campaign_is_written_over() {
    let folder = played();
    folder.output(&["new", "other"], "");
    for task in ["rename", "copy"] {
        assert_has(
            &folder.fray(&["campaign", task, "other", "GAME"], "").err,
            "already exists",
        );
    }
    folder.output(&["campaign", "delete", "game"], "");
    folder.output(&["new", "game"], "");
    assert_has(
        &folder.output(&["campaign", "undelete", "game"], ""),
        "game-2 is back",
    );
    assert_eq!(hp(&folder, "game-2"), 33);
}

#[test]
fn a_save_that_will_not_open_offers_its_backups_and_is_itself_kept() {
    let folder = played();
    folder.write("game.ron", "(version: 1, system: Dnd5e, campaign: oops");
    assert_has(
        &folder.fray(&["show", "game"], "").err,
        "fray campaign restore",
    );
    let mut screen = Screen::open(folder, PLAIN);
    assert_has(&screen.text(), "Backups of game");
    assert_has(&screen.press("<enter>").text(), "33/40");
    assert_has(&screen.press("u").text(), "40/40");
    assert_has(
        &screen.folder.read("deleted/game before restoring.ron"),
        "oops",
    );
}

#[test]
fn the_picker_shows_game_party_and_fight_and_takes_a_deletion_back() {
    let mut screen = Screen::new();
    let listed = screen.press("1o").text();
    assert_has(
        &listed,
        "D&D 5e · round 1 of Bridge ambush · Cora, Bram, Aria, Dain",
    );
    assert_has(&listed, "just now");
    assert_lacks(&screen.press("d").text(), "Bridge ambush");
    assert_has(&screen.press("u<enter>").text(), "Bridge ambush");
}

#[test]
fn a_past_fight_is_found_in_the_log() {
    let mut lines = vec![
        "pc Aria 400 15",
        "title Old Mill",
        "initiative a 3",
        "initiative",
        "damage a 77",
        "end",
    ];
    lines.extend(["damage a 1"; 40]);
    let mut screen = Screen::after::<Dnd5e>(&lines);
    assert_lacks(&screen.press("l").text(), "takes 77");
    assert_has(&screen.press("<left>").text(), "The fight begins: Old Mill");
    assert_lacks(&screen.press("takes 77").text(), "Old Mill");
    assert_has(&screen.press("<enter>").text(), "The fight ends");
}

#[test]
fn a_save_that_is_missing_offers_its_backups() {
    let folder = played();
    folder.saves().remember(&folder.file("game.ron"));
    std::fs::remove_file(folder.file("game.ron")).unwrap();
    assert_has(
        &folder.fray(&["run", "game"], "").err,
        "fray campaign restore",
    );
    assert_has(
        &Screen::open(folder, PLAIN).press("<enter>").text(),
        "33/40",
    );
}

#[test]
fn a_save_that_was_put_off_is_charged_to_the_turn_that_called_for_it() {
    let folder = played();
    let lines = "add Imp 9 9 at=9\nadd Rat 9 9 at=8\ninitiative a 1\ninitiative\nsave a dex 15 3 fire\nlater\nnext\nresume\nfail\n";
    assert_has(
        &folder.output(&["run", "game"], lines),
        "Aria takes 3 fire from Imp",
    );
}

#[test]
fn a_sittings_mistake_does_not_replace_the_backup_from_before_it() {
    let folder = played();
    folder.output(&["run", "game"], "damage Aria 1\nremove pcs\n");
    assert_has(&folder.output(&["campaign", "backups", "game"], ""), "Aria");
}

#[test]
fn a_campaign_takes_nothing_from_one_that_had_its_name() {
    let folder = played();
    folder.output(&["new", "old"], "");
    folder.output(&["run", "old"], "pc Zed 9 9\n");
    std::fs::remove_file(folder.file("old.ron")).unwrap();
    folder.output(&["campaign", "rename", "game", "old"], "");
    assert_has(&folder.output(&["log", "old"], ""), "40 → 33");
    let backups = fray::store::backups(&folder.file("old.ron"));
    assert!(!backups.is_empty());
    backups
        .iter()
        .for_each(|backup| assert_lacks(&std::fs::read_to_string(&backup.path).unwrap(), "Zed"));

    folder.output(&["campaign", "undelete", "old"], "");
    assert_has(&folder.output(&["log", "old-2"], ""), "Zed");
}

#[test]
fn many_short_sittings_in_a_day_each_keep_their_backup() {
    let folder = played();
    (0..6).for_each(|_| drop(folder.output(&["run", "game"], "damage Aria 1\n")));
    folder.output(&["campaign", "restore", "game", "7"], "");
    assert_eq!(hp(&folder, "game"), 33);
}

#[test]
fn a_name_that_windows_keeps_for_a_device_is_refused_everywhere() {
    let folder = played();
    for task in [
        &["new", "con"][..],
        &["new", "LPT1"],
        &["campaign", "rename", "game", "Nul"],
        &["campaign", "copy", "game", "aux"],
    ] {
        assert_has(&folder.fray(task, "").err, "Windows keeps the name");
    }
    folder.output(&["new", "conquest"], "");
    assert_eq!(hp(&folder, "game"), 33);
}

#[test]
fn a_name_can_change_in_case_alone() {
    let folder = played();
    folder.output(&["campaign", "rename", "game", "GAME"], "");
    assert_has(&folder.output(&["campaign", "list"], ""), "GAME");
    folder.output(&["run", "GAME"], "undo\n");
    assert_eq!(hp(&folder, "GAME"), 40);
}
