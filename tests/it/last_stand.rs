//! The last stand's question says what a no leads to, and that is what happens.

use fray::model::dnd5e::Dnd5e;

use crate::support::{Table, assert_has};

/// Ilse has 4 of 50 HP, so 25 damage is massive. Returns the question, and the table after a no.
fn declined(lines: &[&str]) -> (String, Table<Dnd5e>) {
    let mut table = Table::<Dnd5e>::new(&["option dice=ask", "pc Ilse 50 10", "set a hp=4"]);
    table.run(lines);
    assert_eq!(table.state()["ask"]["kind"], "last-stand");
    let question = format!("{:?}", table.play().asks()[0].question);
    table.run(&["no"]);
    (question, table)
}

#[test]
fn after_a_light_blow_no_is_dying_and_nothing_more() {
    let (question, mut table) = declined(&["damage a 24"]);
    assert_has(&question, "No: dying, with no Resolve save.");
    assert!(!table.is_asked());
}

#[test]
fn after_a_massive_blow_no_brings_the_save_that_it_names() {
    let (question, table) = declined(&["temp a 9", "damage a 27"]);
    assert_has(&question, "No: dying, then a DC 13 Resolve save.");
    assert_eq!(table.state()["ask"]["kind"], "resolve-save");
    assert_eq!(table.state()["ask"]["dc"], 13);
}

#[test]
fn under_a_blow_that_kills_no_is_death_with_no_save() {
    let cast = "cast disintegrate a by=b";
    let (question, mut table) = declined(&["pc Mage 9 9 spell-dc=15", cast, "50", "fail"]);
    assert_has(&question, "No: dead.");
    assert_eq!(table.creature("Ilse")["state"], "dead");
    assert!(!table.is_asked());
}

#[test]
fn under_a_blow_that_spares_no_is_stable() {
    let (question, table) = declined(&["add phase spider", "attack a by=b", "hit", "8", "5"]);
    assert_has(&question, "No: stable, with no Resolve save.");
    assert_eq!(table.creature("Ilse")["state"], "stable");
}

#[test]
fn a_last_stand_outlives_a_blow_that_kills_and_the_fallen_do_not() {
    let mut table = Table::<Dnd5e>::new(&[
        "option dice=ask",
        "pc Ilse 50 10",
        "pc Mage 9 9 spell-dc=15",
    ]);
    table.run(&["cast disintegrate a by=b", "50", "fail", "yes", "20"]);
    assert_eq!(table.creature("Ilse")["hp"], 1);
    table.run(&["set a max-hp=200", "set a hp=0"]);
    table.run(&["cast disintegrate a by=b", "50"]);
    assert_eq!(table.creature("Ilse")["state"], "dead");
}
