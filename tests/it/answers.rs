//! A number never lands on a question that the GM did not mean, and what an answer changes is logged.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;

use crate::support::{Screen, Table, assert_has, assert_lacks};

#[test]
fn the_focus_stays_with_a_creature_that_owes_more() {
    let mut screen =
        Screen::after::<Dnd5e>(&["pc Aria 40 15", "pc Bram 40 15", "concentrate Bram Bless"]);
    assert_has(
        &screen.press("da,b 20<enter>4<enter>").text(),
        "┢ Aria: Resolve table",
    );
    assert_has(&screen.press("<down>").text(), "┢ Bram: concentration");
    assert_has(&screen.press("15<enter>").text(), "┢ Bram: Resolve save");
    assert_has(&screen.press("18<enter>").text(), "┢ Aria: Resolve table");
    assert_lacks(&screen.folder.output(&["log", "game"], ""), "d100 [18]");
}

#[test]
fn an_answer_that_was_refused_is_replaced_by_what_is_typed_next() {
    let mut screen = Screen::after::<Dnd5e>(&["pc Aria 40 15", "resolve Aria"]);
    screen.press("530<enter>");
    assert_eq!(screen.folder.state("game")["ask"]["kind"], "resolve-table");
    assert_has(&screen.press("53<enter>").text(), "Masochistic");
}

#[test]
fn an_answer_that_was_refused_can_still_be_mended() {
    let mut screen = Screen::after::<Dnd5e>(&["pc Aria 40 15", "resolve Aria"]);
    assert_has(
        &screen.press("530<enter><backspace><enter>").text(),
        "Masochistic",
    );
}

#[test]
fn a_hidden_foe_that_is_slain_leaves_with_its_xp() {
    let mut table =
        Table::<Dnd5e>::new(&["pc Aria 40 15", "add ogre hidden=yes", "damage ogre 100"]);
    assert_has(&table.run(&["end"]), "XP earned: 450");
    assert_eq!(table.state()["creatures"].as_array().unwrap().len(), 1);
}

#[test]
fn a_change_of_severity_is_logged() {
    let mut table = Table::<L5r>::new(&["pc Akio stance=air", "crit a 10"]);
    assert_has(&table.run(&["severity=3"]), "severity from 10 to 3");
}

#[test]
fn hp_that_a_lower_maximum_takes_away_is_logged() {
    let mut table = Table::<Dnd5e>::new(&["pc Aria 40 15"]);
    assert_eq!(
        table.run(&["set a max-hp=10"]),
        "Aria: max-hp 40 → 10, hp 40 → 10\n"
    );
    assert_eq!(table.run(&["set a max-hp=30"]), "Aria: max-hp 10 → 30\n");
}

#[test]
fn the_focus_stays_when_the_file_is_read_again() {
    let mut screen =
        Screen::after::<Dnd5e>(&["pc Aria 40 15", "pc Bram 40 15", "save a,b dex 15 8"]);
    screen.press("<down>");
    screen.folder.write(
        "game.ron",
        screen.folder.read("game.ron") + "// a comment\n",
    );
    assert_has(&screen.press("18<enter>").text(), "another program");
    screen.press("18<enter>");
    assert_eq!(screen.folder.state("game")["ask"]["who"], "Aria");
}
