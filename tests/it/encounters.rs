//! Preparing fights, and what they are worth.

use fray::model::dnd5e::Dnd5e;

use crate::support::{Folder, Screen, Table, assert_has};

const PARTY: [&str; 2] = ["pc Aria 30 15 level=3", "pc Bram 40 18 level=5"];

#[test]
fn xp_is_set_against_the_partys_budget_as_it_is_built() {
    let mut table = Table::<Dnd5e>::new(&PARTY);
    assert_has(
        &table.run(&["add ogre into=Bridge"]),
        "450 XP: low (budget: low 650, moderate 975, high 1500)",
    );
    assert_has(
        &table.run(&["add ogre into=bridge"]),
        "2 creatures, 900 XP: moderate",
    );
    assert_has(&table.run(&["encounter count bridge 1 3"]), "1350 XP: high");
    assert_has(
        &table.run(&["add troll into=Bridge"]),
        "3150 XP: beyond high",
    );
    assert_has(
        &table.run(&["add Lout 9 9 into=Bridge"]),
        "without Lout (no cr=)",
    );
    assert_has(
        &table.run(&["pc Cora 9 9", "add rat into=Bridge"]),
        "every character needs a level",
    );
}

#[test]
fn the_end_of_a_fight_gives_the_xp_of_the_beaten_even_if_they_were_removed() {
    let mut table = Table::<Dnd5e>::new(&PARTY);
    table.run(&[
        "add goblin w x3",
        "add ogre",
        "damage c,e 10",
        "remove c",
        "damage ogre 70 knockout",
    ]);
    assert_has(
        &table.run(&["end"]),
        "XP earned: 550, 275 each for 2; 50 more if",
    );
}

#[test]
fn reinforcements_join_a_fight_with_their_own_numbers_and_one_undo_takes_them_back() {
    let mut table = Table::<Dnd5e>::new(&[
        "option dice=auto",
        PARTY[0],
        "add wolf x2 into=Pack",
        "encounter start",
    ]);
    table.run(&["initiative", "add ogre into=Pack hidden=yes"]);
    let before = table.state();
    table.run(&["encounter start pack"]);
    assert_eq!(table.state()["turn"], before["turn"]);
    assert!(table.creature("Wolf 4")["initiative"].is_i64());
    assert_eq!(table.creature("Ogre")["hidden"], true);
    table.run(&["undo"]);
    assert_eq!(table.state(), before);
}

#[test]
fn a_campaign_carried_away_from_its_library_still_plays_its_encounters() {
    let mut table = Table::<Dnd5e>::new(&[
        "add Gravelord 90 17",
        "keep Gravelord",
        "end",
        "add grave into=Crypt",
    ]);
    table.close();
    let elsewhere = Folder::new();
    elsewhere.write("game.ron", table.folder.read("game.ron"));
    elsewhere.output(&["run", "game"], "encounter start crypt\n");
    assert_eq!(elsewhere.state("game")["creatures"][0]["max_hp"], 90);
}

#[test]
fn one_is_built_and_started_on_its_screen() {
    let mut screen = Screen::after::<Dnd5e>(&PARTY);
    assert_has(
        &screen
            .press("EnOld Mill<enter>+goblin w x2<enter>j<right>")
            .text(),
        "3 creatures, 150 XP: low",
    );
    let fight = screen.press("<enter>").text();
    assert_has(&fight, "Roster");
    assert_eq!(
        screen.folder.state("game")["creatures"][4]["name"],
        "Goblin Warrior 3"
    );
}
