//! What the commands for a crowd say, and how the screen takes them. Their outcomes are in `tests/cases/crowd*.txt`.

use fray::model::dnd5e::Dnd5e;

use crate::support::{Screen, Table, assert_has, assert_lacks};

#[test]
fn on_the_screen_a_tag_needs_no_colon_before_its_answer() {
    let mut screen = Screen::after::<Dnd5e>(&["pc Ilse 60 15", "pc Jory 60 15"]);
    screen.press("sa,b dex 12 10 fire<enter>b 3<enter>");
    let state = screen.folder.state("game");
    assert_eq!(state["ask"]["who"], "Ilse");
    assert_eq!(state["creatures"][1]["hp"], 50);
}

#[test]
fn the_attacks_that_a_crowd_holds_back_are_told_once() {
    let mut table = Table::<Dnd5e>::new(&[
        "option dice=auto resolve=off",
        "pc Ilse 30 1",
        "add Guard x5 10 10",
    ]);
    table.dice.push([10]);
    let log = table.run(&["attack a by=foes +3 30"]);
    assert_eq!(log.matches("yours to aim").count(), 1, "{log}");
    assert_lacks(&log, "Guard 2");
}

#[test]
fn a_word_that_two_names_share_is_refused_with_both() {
    let mut table = Table::<Dnd5e>::new(&["pc \"Ada Vane\" 9 9", "pc \"Bo Vane\" 9 9"]);
    assert_has(&table.refusal("damage vane 1"), "Ada Vane or Bo Vane");
}
