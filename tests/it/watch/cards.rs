//! Which cards stand on the players' screen, and what it says that conditions do.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::watch::Watched;
use serde_json::json;

use super::{FIGHT, board};
use crate::support::{Table, assert_has};

fn whose<G: Watched>(table: &mut Table<G>) -> Vec<String> {
    let seen = board(table);
    let cards = seen["cards"].as_array().unwrap().iter();
    cards
        .map(|card| card["who"].as_str().unwrap().into())
        .collect()
}

fn masochists() -> Table<Dnd5e> {
    let mut table = Table::new(&FIGHT);
    table.run(&[
        "option dice=ask",
        "add Troll 60 11 at=1",
        "resolve Aria",
        "53",
        "next",
        "next",
        "next",
        "next",
    ]);
    table
}

#[test]
fn a_players_card_outlasts_the_foes_and_one_blow_shows_all_of_its_own() {
    let mut table = masochists();
    table.run(&["resolve Ogre,Troll", "53", "53"]);
    assert_eq!(whose(&mut table), ["Troll", "Ogre", "Aria"]);
    table.run(&["resolve Bram", "53"]);
    assert_eq!(whose(&mut table), ["Bram", "Aria"]);
    assert_eq!(board(&mut table)["card"]["who"], "Bram");
}

#[test]
fn a_card_goes_when_what_it_claims_has_ended() {
    for ending in ["calm Aria", "clear Aria masochistic"] {
        let mut table = masochists();
        table.run(&[ending]);
        assert_eq!(board(&mut table)["card"], json!(null), "{ending}");
        table.run(&["undo"]);
        assert_eq!(whose(&mut table), ["Aria"]);
    }
    // Masochistic lasts, and a Collapse only happens.
    for result in ["53", "12"] {
        let mut table = Table::<Dnd5e>::new(&["pc Aria 40 15", "resolve Aria", result, "heal a 1"]);
        assert_eq!(whose(&mut table), ["Aria"]);
        table.run(&["rest long"]);
        assert_eq!(board(&mut table)["card"], json!(null), "{result}");
    }
}

#[test]
fn a_wound_has_its_card_and_its_meaning_until_it_is_cleared() {
    let mut table = Table::<L5r>::new(&["pc Akio", "stance a fire", "crit Akio 3", "0"]);
    let seen = board(&mut table);
    let wound = seen["creatures"][0]["conditions"][0].as_str().unwrap();
    assert_has(seen["meanings"][wound].as_str().unwrap(), "+1 TN");
    assert_eq!(whose(&mut table), ["Akio"]);
    table.run(&["clear Akio lightly-wounded-fire"]);
    assert_eq!(whose(&mut table), [""; 0]);
}

#[test]
fn a_foes_own_condition_is_named_and_not_explained() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    table.run(&[
        "condition Ogre Warded ac=+3",
        "condition Aria Shaken ac=-1",
        "condition Ogre poisoned",
    ]);
    let meanings = json!({"Poisoned": "Attacks, checks: disadvantage", "Shaken": "AC -1"});
    assert_eq!(board(&mut table)["meanings"], meanings);
}
