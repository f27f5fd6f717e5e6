//! Fights that differ only in the GM's secrets look the same from a seat, refusals and all.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::watch::Watched;
use serde_json::{Value, json};

use super::seated::Seated;
use super::{FIGHT, without_ids};
use crate::support::assert_lacks;
use crate::support::phone::Phone;

/// All that a seat is told at each line. One that starts with `>` is the seat's own, refused or not.
fn story<G: Watched>(name: &str, lines: &str) -> Vec<Value> {
    let lines: Vec<_> = lines.split(';').map(str::trim).collect();
    let mut game = Seated::<G>::new(&lines[..1]);
    let link = game.link(name);
    let mut told = Vec::new();
    for line in &lines[1..] {
        match line.strip_prefix('>') {
            Some(answer) => told.push(json!(game.try_answer(name, answer))),
            None => game.run(&[line]),
        }
        told.push(without_ids(Phone::get(&link, "state").reply().1));
    }
    assert_lacks(&json!(told).to_string(), "Zzyzx");
    told
}

fn offered(state: &Value) -> Vec<&str> {
    let offers = state["offers"].as_array().unwrap().iter();
    offers
        .map(|offer| offer["name"].as_str().unwrap())
        .collect()
}

#[test]
fn no_dc_or_ac_shows_in_words_odds_or_refusals() {
    let fight = |dc: u32, ac: u32| {
        let lines = format!(
            "pc Aria 400 15 int=16; add Zzyzx 200 {ac} public-name=Stranger
            ; condition a Inspired adv=wis-saves
            ; save a dex {dc} 5 fire half; >x; >pass; >wis 3; >30
            ; attack b by=a +5 2d6; >hit; >24; >7
            ; set b spell-dc={dc}; cast hold-person a by=b; >1; clear a hold-person
            ; add ogre public-name=Brute; check a str {dc}; >1
            ; set a max-hp=10; damage a 10; >maybe; >no"
        );
        story::<Dnd5e>("Aria", &lines)
    };
    assert_eq!(fight(8, 9), fight(19, 22));
}

#[test]
fn no_tn_or_severity_shows_in_words_advice_or_refusals() {
    let fight = |tn: u32, severity: u32, vigilance: u32| {
        let lines = format!(
            "pc Akio water=3 fitness=2 martial=2 weapon=kusari-gama; stance a water
            ; add Zzyzx vigilance={vigilance} public-name=Stranger; add Zzyzx2 hidden=yes
            ; check a fitness {tn}; >faces 2 4 6 / 6 3; >9; >1 2 3; >5; >yes; >none
            ; check a fitness {tn}; >faces 2 4 5 / 3 6; >
            ; strike b by=a; >2o; >snare; >none
            ; crit a {severity}; >x; >faces 1 3 5 / 1 8"
        );
        story::<L5r>("Akio", &lines)
    };
    assert_eq!(fight(1, 3, 1), fight(3, 11, 5));
}

#[test]
fn a_hidden_creatures_turn_changes_nothing_on_a_phone() {
    let mut game = Seated::<Dnd5e>::new(&FIGHT);
    game.run(&["add Zzyzx 9 hidden=yes at=15"]);
    let before = game.me("Aria");
    game.run(&["next"]);
    assert_eq!(game.me("Aria"), before);
    let ending = json!({"turn": before["end_turn"]});
    assert_eq!(game.post("Aria", "end-turn", ending).0, 503);
}

#[test]
fn nothing_is_offered_against_a_hidden_creature() {
    let offers = |hidden: &str| {
        let mut game = Seated::<Dnd5e>::new(&FIGHT);
        game.run(&[
            "set Aria class=wizard level=5 spells=counterspell",
            &format!("add mage hidden={hidden} at=1"),
        ]);
        game.run(&["cast fly mage by=mage"]);
        assert_eq!(game.table.state()["offers"][0]["name"], "counterspell");
        game.me("Aria")["offers"].take()
    };
    assert_eq!(offers("no")[0]["against"], "Mage");
    assert_eq!(offers("yes"), json!([]));
}

#[test]
fn a_hidden_attacker_can_be_warded_off_and_not_struck_back_at() {
    let mut game = Seated::<Dnd5e>::new(&FIGHT);
    game.run(&[
        "set a class=wizard level=3 spells=shield,hellish-rebuke",
        "hide Ogre",
        "option dice=ask",
    ]);
    game.run(&["attack Aria by=Ogre +5 7", "16"]);
    assert_eq!(offered(&game.table.state()), ["shield", "hellish-rebuke"]);
    assert_eq!(offered(&game.me("Aria")), ["Shield"]);
}

#[test]
fn an_area_is_not_offered_as_a_hidden_creatures_turn_ends() {
    let mut game = Seated::<Dnd5e>::new(&FIGHT);
    game.run(&[
        "set a class=cleric level=5 wis=16",
        "hide Ogre",
        "option dice=auto",
    ]);
    game.run(&["cast spirit-guardians Ogre by=a", "next", "next"]);
    assert_eq!(offered(&game.table.state()), ["spirit-guardians"]);
    assert_eq!(game.me("Aria")["offers"], json!([]));
}
