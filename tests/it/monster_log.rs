//! How the log tells of what a condition or a trait sets off.

use fray::model::dnd5e::Dnd5e;
use fray::view::status;

use crate::support::{Table, assert_has, assert_lacks};

fn log_of(lines: &[&str]) -> String {
    let party = ["option dice=ask", "option resolve=off", "pc Aria 90 15"];
    Table::<Dnd5e>::new(&party).run(lines)
}

/// The log up to the 3 damage that Aria takes as her first turn starts.
fn log_of_first_turn(before: &[&str]) -> String {
    log_of(&[before, &["initiative Aria 20", "initiative", "3"]].concat())
}

#[test]
fn damage_from_a_state_says_who_put_it_in_that() {
    let whirlwind = "use create-whirlwind Aria by=djinni";
    let log = log_of_first_turn(&["add djinni at=5", whirlwind, "fail"]);
    assert_has(&log, "takes 3 thunder from being Restrained by Djinni: 90");

    let burn = "attack Aria by=fire with=burn";
    let log = log_of_first_turn(&["add fire elemental at=5", burn, "hit", "8"]);
    assert_has(&log, "3 fire from Burning, caused by Fire Elemental: 82");
}

#[test]
fn the_loss_from_a_wound_says_whose_that_is() {
    let glaive = "attack Aria by=bearded with=glaive";
    let log = log_of_first_turn(&["add bearded devil at=5", glaive, "hit", "8", "fail"]);
    assert_has(&log, "loses 3 HP to Bearded Devil's Infernal Wound: 82");
}

#[test]
fn a_save_that_damage_sets_off_says_what_it_is_against() {
    let laughter = "cast hideous-laughter ogre by=Aria";
    let log = log_of(&["add ogre", laughter, "13", "fail", "damage ogre 3", "fail"]);
    assert_has(&log, "Ogre: WIS save, DC 13: ");
    assert_has(&log, "Ogre: WIS save against Hideous Laughter, DC 13: ");
}

#[test]
fn only_a_condition_that_the_gm_has_made_up_is_called_so() {
    let log = log_of(&["add hydra", "damage hydra 3 fire", "condition Aria soggy"]);
    assert_has(&log, "Hydra gains Seared\n");
    assert_has(&log, "Aria gains Soggy, a condition of your own");
}

#[test]
fn a_fear_that_a_long_rest_ends_leaves_no_immunity() {
    let presence = "use frightful-presence Aria by=adult";
    let dragon = ["option edition=2014", "add adult red dragon"];
    let night = [presence, "fail", "rest long", presence, "fail"];
    let log = log_of(&[&dragon[..], &night].concat());
    assert_lacks(&log, "immune");
    assert_eq!(log.matches("Aria gains Frightened").count(), 2);
}

#[test]
fn a_wights_victim_rises_only_if_it_dies() {
    let mut table = Table::<Dnd5e>::new(&[
        "option dice=ask",
        "option resolve=off",
        "pc Aria 30 15",
        "add wight",
    ]);
    let drain = |damage| ["use life-drain Aria by=wight", damage, "fail"];
    table.run(&["damage Aria 29"]);
    assert_lacks(&table.run(&drain("3")), "will rise");
    table.run(&["damage Aria 1", "damage Aria 1"]);
    assert_has(&table.run(&drain("3")), "Aria will rise in a day");
}

#[test]
fn a_rampage_follows_the_damage_to_one_that_was_bloodied_before() {
    let bite = ["attack Aria by=giant", "hit", "5"];
    let hyena = |hp| [&["add giant hyena", hp], &bite[..]].concat();
    assert_lacks(&log_of(&hyena("set Aria hp=46")), "Rampage");

    let rampage = ["use rampage Aria", "miss"];
    let log = log_of(&[&hyena("set Aria hp=45")[..], &rampage].concat());
    let (before, _) = log.rsplit_once("Giant Hyena uses Rampage").unwrap();
    assert_has(before.rsplit("attacks Aria").next().unwrap(), "45 → 40");
}

#[test]
fn a_shield_says_what_becomes_of_the_attack() {
    let attack = ["add mage", "attack Mage +5 4 by=Aria", "16"];
    let log = log_of(&[&attack[..], &["cast shield by=Mage"]].concat());
    assert_has(&log, "Mage's Shield: AC 20, a miss");
}

#[test]
fn a_burnt_troll_dies_because_it_cannot_regenerate() {
    let troll = ["add troll limb at=20", "damage Troll 14 fire"];
    let log = log_of(&[&troll[..], &["initiative Aria 5", "initiative"]].concat());
    assert_has(&log, "dies: it is at 0 HP, and cannot regenerate");
}

fn first_turn_line(lines: &[&str]) -> String {
    let mut table = Table::<Dnd5e>::new(&["option dice=ask", "pc Aria 90 15"]);
    table.run(&[lines, &["initiative Aria 20", "initiative"]].concat());
    status::reminder(table.play().context()).unwrap_or_default()
}

#[test]
fn the_turn_line_says_that_a_flyer_is_slowed_too() {
    let line = first_turn_line(&["add giant eagle at=25", "condition giant restrained"]);
    assert_has(&line, "Speed 0, other speeds 0");
}

#[test]
fn the_turn_line_tells_a_neighbours_check_from_the_victims() {
    let whelm = "use whelm Aria by=water";
    let line = first_turn_line(&["add water elemental at=5", whelm, "9", "fail"]);
    assert_has(
        &line,
        "Athletics DC 14 with `escape WHO by=HELPER`, escape DC 14 (`escape a`)",
    );
}

#[test]
fn two_auras_keep_their_own_saves_in_whatever_order_they_are_taken() {
    let mouther = ["option edition=2014", "add gibbering mouther at=5"];
    let turn = ["initiative Aria 20", "initiative", "use gibbering", "14"];
    let log = log_of(&[&mouther[..], &turn, &["use aberrant-ground", "3"]].concat());
    assert_has(&log, "Aria gains Aberrant Ground");
    assert_lacks(&log, "Aria gains Gibbering");
}

#[test]
fn a_blow_says_what_becomes_of_one_that_it_kills_before_any_save() {
    let foes = ["option edition=2014", "add wight", "add commoner"];
    let drain = ["attack Commoner by=Wight with=life", "hit", "5"];
    let log = log_of(&[foes, drain].concat());
    assert_has(&log, "Commoner will rise in a day");
}

#[test]
fn what_outlasts_the_present_turn_says_so() {
    let golem = ["option edition=2014", "add clay golem at=25"];
    let haste = ["initiative Aria 20", "initiative", "use haste"];
    let log = log_of(&[&golem[..], &haste].concat());
    assert_has(&log, "until Clay Golem's next turn ends");
}

#[test]
fn the_turn_line_of_one_that_is_lured_says_where_it_goes() {
    let song = ["add harpy at=5", "use luring Aria by=Harpy", "fail"];
    let line = first_turn_line(&song);
    assert_has(&line, "can take no actions");
    assert_has(&line, "walks straight to the harpy");
}

#[test]
fn an_attack_says_when_a_sense_may_see_what_is_unseen() {
    let whale = ["add killer whale", "attack Aria by=killer", "miss"];
    assert_lacks(&log_of(&whale), "all the same");
    let log = log_of(&[&["condition Aria invisible"], &whale[..]].concat());
    assert_has(&log, "Killer Whale may see Aria all the same");
}
