//! A question that is put off, and what is queued behind it, as play moves on.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::view::Describe;
use serde_json::json;

use crate::support::{Table, assert_has, assert_lacks, names};

fn play<G: Describe>(table: &mut Table<G>, lines: &str) -> String {
    table.run(&lines.split("; ").collect::<Vec<_>>())
}

fn party() -> Table<Dnd5e> {
    Table::new(&["pc Aria 40 15", "pc Bo 40 15"])
}

fn samurai() -> Table<L5r> {
    let (akio, goro) = (
        "pc Akio fitness=2 melee=2 honor=50 weapon=katana",
        "add Goro martial=2 honor=30 weapon=katana",
    );
    Table::new(&["option dice=ask", akio, goro, "stance all water"])
}

#[test]
fn the_damage_behind_a_resist_lands_before_the_scene_ends() {
    let [at_once, put_off] = ["3s; end", "later; end; 3s"].map(|lines| {
        let mut table = samurai();
        play(&mut table, "strike Akio by=Goro; 6s 2o; crit");
        play(&mut table, lines);
        table.creature("Akio")
    });
    assert_eq!(put_off["fatigue"], 4);
    assert_eq!(put_off, at_once);
}

#[test]
fn the_attacks_behind_a_last_stand_lapse_before_the_rest() {
    let mut table = party();
    let log = play(
        &mut table,
        "set a hp=5; attack a by=b +20 6 x3; hit; later; rest long; yes; 53",
    );
    assert_eq!(log.matches("Lapses: ").count(), 2, "{log}");
    assert_eq!(table.creature("Aria")["hp"], 40);
    assert_eq!(table.state()["ask"], json!(null));
}

#[test]
fn what_is_behind_a_resolve_save_does_not_outlive_the_fight_with_it() {
    let mut table = party();
    play(&mut table, "initiative a 5; initiative b 9; initiative");
    let log = play(&mut table, "attack a by=b +9 20 x2; hit; later; end");
    assert_has(&log, "Lapses: ");
    play(&mut table, "resume; pass");
    assert_eq!(
        (&table.creature("Aria")["hp"], &table.state()["ask"]),
        (&json!(20), &json!(null))
    );

    play(&mut table, "initiative a 5; initiative b 9; initiative");
    play(
        &mut table,
        "save b con 15 20 cold fail=paralyzed rounds=1 by=a; fail; later; end; resume; pass",
    );
    assert_eq!(names(&table.creature("Bo")["conditions"]), [""; 0]);
}

#[test]
fn a_finishing_blow_and_a_bid_lapse_at_the_next_staredown() {
    let mut table = samurai();
    play(
        &mut table,
        "initiative Akio 6; initiative Goro 4; set Goro strife=8; duel Akio,Goro death; later",
    );
    let log = play(&mut table, "next; next");
    assert_has(&log, "Lapses: Goro falters");
    assert_has(&log, "Lapses: Akio: bid");
    assert_eq!(table.state()["waiting"], json!([]));
}

#[test]
fn a_last_stand_is_asked_before_healing() {
    let mut table = party();
    play(&mut table, "damage a 40; later; heal a 10");
    assert_eq!(table.state()["ask"]["kind"], "last-stand");
    play(&mut table, "no; pass");
    assert_eq!(table.creature("Aria")["hp"], 10);
    assert_eq!(names(&table.creature("Aria")["conditions"]), ["prone"]);
}

#[test]
fn a_question_that_no_longer_applies_is_named() {
    let log = play(
        &mut party(),
        "add Ogre 9 9; attack Ogre by=a +5 1d8; later; damage Ogre 99",
    );
    assert_has(&log, "No longer asked: Aria");
}

#[test]
fn a_check_keeps_its_result_while_its_opportunities_wait() {
    let mut table = samurai();
    play(&mut table, "strike Goro by=Akio; 2s 1o 1t; later");
    assert_eq!(table.creature("Akio")["strife"], 1);
    assert_lacks(&play(&mut table, "stance Goro air; resume; none"), "failed");
    assert_eq!(table.creature("Goro")["fatigue"], 4);
}

#[test]
fn only_the_parry_that_is_paid_for_is_logged_as_made() {
    let log = play(
        &mut samurai(),
        "crit a 5; parry; later; crit a 5; parry; 1s; resume; 1s",
    );
    assert_eq!(log.matches("makes a Shattering Parry").count(), 1, "{log}");
}

#[test]
fn a_finishing_blow_comes_before_the_opportunities_of_a_duels_initiative() {
    let mut table = samurai();
    play(
        &mut table,
        "set Akio strife=8; initiative Goro 4; duel Akio,Goro; water; 1s 1o 1t",
    );
    assert_eq!(table.state()["ask"]["kind"], "finishing-blow");
}

#[test]
fn a_but_that_must_wait_for_anothers_question_says_so() {
    let mut table = party();
    play(
        &mut table,
        "damage a,b 22; later all; resume b; 2; a: 1; 53",
    );
    assert_has(
        &play(&mut table, "but condition b prone"),
        "wait for the open question",
    );
}

#[test]
fn a_foes_attacks_lapse_with_the_long_rest_of_their_target() {
    let mut table = party();
    play(
        &mut table,
        "add Ogre 59 11; attack a by=Ogre +20 20 x3; later; rest long",
    );
    assert_eq!(
        (&table.creature("Aria")["hp"], &table.state()["waiting"]),
        (&json!(40), &json!([]))
    );
}

#[test]
fn an_attack_counts_in_its_turn_though_its_opportunities_wait() {
    let mut table = samurai();
    play(
        &mut table,
        "initiative Akio 6; initiative Goro 4; initiative; condition a dazed",
    );
    play(&mut table, "strike Goro; 4s 1o; later; next");
    assert_eq!(names(&table.creature("Akio")["conditions"]), ["dazed"]);
}
