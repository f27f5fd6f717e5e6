//! Format 2. Both campaigns stand in mid-fight, with an offer, a question for a seated player, and
//! another question put off.

use serde_json::{Value, json};

use super::creature;
use crate::support::phone::{Phone, parts};
use crate::support::{Folder, LineMode, assert_has, names};

/// How much is left of a pool, and its maximum.
fn pool(creature: &Value, name: &str) -> (u64, u64) {
    let pools = creature["pools"].as_array().unwrap();
    let pool = pools.iter().find(|pool| pool["name"] == name).expect(name);
    (
        pool["count"].as_u64().unwrap(),
        pool["max"].as_u64().unwrap(),
    )
}

#[test]
fn the_5e_campaign_opens_whole() {
    let folder = Folder::frozen("2");
    let state = folder.state("tower");
    assert_eq!(state["round"], 1);
    assert_eq!(state["turn"], "Bram");
    assert_eq!(state["ask"]["kind"], "damage");
    assert_eq!(state["ask"]["dice"], "1d8+3");
    assert_eq!(state["waiting"], json!(["Cleo"]));
    assert_eq!(state["offers"][0]["command"], "use parry by=e");

    let aria = creature(&folder, "tower", "Aria");
    assert_eq!(aria["concentration"], "hold-person");
    assert_eq!(aria["spell_dc"], 15);
    assert_eq!(aria["spells"][0]["name"], "mire");
    assert_eq!(pool(&aria, "slot-2"), (2, 3));

    let bram = creature(&folder, "tower", "Bram");
    assert_eq!(bram["hp"], 27, "after `instead` and `but`");
    assert_eq!(pool(&bram, "arrows"), (17, 20));

    assert_eq!(creature(&folder, "tower", "Cleo")["hp"], 11);
    assert_eq!(creature(&folder, "tower", "Knight")["hp"], 52);
    let bandit = creature(&folder, "tower", "Bandit");
    assert_eq!(
        names(&bandit["conditions"]),
        ["hold-person", "incapacitated", "paralyzed"]
    );
}

#[test]
fn the_l5r_campaign_opens_whole() {
    let folder = Folder::frozen("2");
    let state = folder.state("shrine");
    assert_eq!(state["round"], 1);
    assert_eq!(state["turn"], "Akio");
    assert_eq!(state["ask"]["kind"], "scar");
    assert_eq!(
        state["ask"]["options"],
        json!(["lost-fingers", "maimed-arm"])
    );
    assert_eq!(state["waiting"], json!(["Sae"]));
    assert_eq!(state["offers"][0]["command"], "use reed-bends by=a");

    let mei = creature(&folder, "shrine", "Mei");
    assert_eq!(mei["techniques"], json!(["cinder-veil"]));
    assert_eq!(pool(&mei, "cinder-veil"), (0, 1));

    let akio = creature(&folder, "shrine", "Akio");
    assert_eq!(akio["stance"], "fire");
    assert_eq!(akio["resistance"], 2);
    assert_eq!(akio["strife"], 1, "after `but`");

    assert_eq!(
        creature(&folder, "shrine", "Sae")["strife"],
        2,
        "after `instead`"
    );
    assert_eq!(creature(&folder, "shrine", "Old Goro")["fatigue"], 4);
}

#[test]
fn the_5e_offer_can_be_taken() {
    let folder = Folder::frozen("2");
    let log = folder.output(&["run", "tower"], "use parry by=e\n");
    assert_has(&log, "= 19 against AC 18");
    let knight = creature(&folder, "tower", "Knight");
    assert_eq!(knight["hp"], 52);
    assert_eq!(pool(&knight, "reaction"), (0, 1));
    assert_eq!(
        folder.state("tower")["ask"],
        Value::Null,
        "a miss needs no damage"
    );
}

#[test]
fn the_l5r_offer_can_be_taken() {
    let folder = Folder::frozen("2");
    folder.output(&["run", "shrine"], "use reed-bends by=a\n");
    let akio = creature(&folder, "shrine", "Akio");
    assert_eq!(akio["conditions"], json!(["severely-wounded-fire"]));
    assert_eq!(pool(&akio, "reed-bends"), (0, 1));
    assert_eq!(
        folder.state("shrine")["ask"],
        Value::Null,
        "a gash leaves no scar"
    );
}

#[test]
fn the_5e_questions_can_be_answered() {
    let folder = Folder::frozen("2");
    folder.output(&["run", "tower"], "7\n");
    assert_eq!(creature(&folder, "tower", "Knight")["hp"], 45);

    folder.output(&["run", "tower"], "resume\nfail\n53\n");
    let cleo = creature(&folder, "tower", "Cleo");
    assert_eq!(cleo["conditions"], json!(["masochistic"]));
    assert_eq!(cleo["ac"], 9, "by the house rule");
}

#[test]
fn the_l5r_questions_can_be_answered() {
    let folder = Folder::frozen("2");
    folder.output(&["run", "shrine"], "maimed-arm\n");
    assert_eq!(
        creature(&folder, "shrine", "Akio")["scars"],
        json!(["maimed-arm"])
    );

    folder.output(&["run", "shrine"], "resume\n0\n");
    let sae = creature(&folder, "shrine", "Sae");
    assert_eq!(sae["conditions"], json!(["dazed"]), "by the house rule");
}

#[test]
fn the_conditions_of_a_casting_end_with_it() {
    let folder = Folder::frozen("2");
    folder.output(&["run", "tower"], "7\nconcentrate Aria none\n");
    assert_eq!(
        creature(&folder, "tower", "Bandit")["conditions"],
        json!([])
    );
}

#[test]
fn a_correction_plays_the_stored_dice_and_answers_again() {
    let folder = Folder::frozen("2");
    let log = folder.output(&["run", "tower"], "but -7 set Knight hp=40\n7\n");
    assert_has(&log, "Bandit: WIS save, DC 15: d20 [9] = 9, failed");
    assert_eq!(creature(&folder, "tower", "Knight")["hp"], 33);
    assert_eq!(creature(&folder, "tower", "Bram")["hp"], 27);
}

#[test]
fn the_5e_encounter_and_library_play() {
    let folder = Folder::frozen("2");
    folder.output(
        &["run", "tower"],
        "7\nencounter start Gate\nadd Bog Hound\n",
    );
    assert_eq!(creature(&folder, "tower", "Wolf 2")["hp"], 11);
    assert_eq!(creature(&folder, "tower", "Bog Hound 2")["hp"], 45);

    // The paralyzed fail a STR save, whatever the dice.
    folder.output(
        &["run", "tower"],
        "condition Knight paralyzed\ncast mire Knight by=Aria\n",
    );
    let knight = creature(&folder, "tower", "Knight");
    assert!(names(&knight["conditions"]).contains(&"restrained"));
    assert_eq!(pool(&creature(&folder, "tower", "Aria"), "slot-2"), (1, 3));

    // Mire was first written for level 1.
    folder.output(
        &["run", "tower"],
        "spell Mire restore\ncast mire Knight by=Aria\n",
    );
    assert_eq!(pool(&creature(&folder, "tower", "Aria"), "slot-1"), (3, 4));
}

#[test]
fn the_l5r_encounter_and_library_play() {
    let folder = Folder::frozen("2");
    folder.output(
        &["run", "shrine"],
        "maimed-arm\nencounter start Ford\nadd Old Goro\n",
    );
    assert_eq!(creature(&folder, "shrine", "Ashigaru 2")["endurance"], 6);
    assert_eq!(creature(&folder, "shrine", "Old Goro 2")["endurance"], 12);

    let given = folder.output(
        &["run", "shrine"],
        "set Sae techniques=+heavy-hand\nhelp heavy-hand\n",
    );
    assert_has(&given, "heavy-hand cost=2 when=martial extra-damage=+3");
    assert_eq!(
        creature(&folder, "shrine", "Sae")["techniques"],
        json!(["heavy-hand"])
    );

    let restored = folder.output(
        &["run", "shrine"],
        "technique restore heavy-hand\nhelp heavy-hand\n",
    );
    assert_has(
        &restored,
        "heavy-hand cost=1+ when=martial extra-damage=+spent",
    );
}

#[test]
fn a_seat_keeps_its_link_and_answers_from_it() {
    let folder = Folder::frozen("2");
    let mut gm = LineMode::start_in(folder.path(), "tower");
    let table_link = gm.send("watch 0").expect("http");
    assert_eq!(parts(&table_link).1, "/ff0f8679f638c0ee0b2c30d1f7e5b128/");
    let seat_link = gm.send("seat Bram").expect("http");
    assert_eq!(parts(&seat_link).1, "/a4ebef0efa6f507f521d7ef28317f7a6/");

    assert_eq!(Phone::me(&seat_link)["name"], "Bram");
    assert_eq!(Phone::answer(&seat_link, "7").reply().0, 200);
    assert_eq!(creature(&folder, "tower", "Knight")["hp"], 45);
}

#[test]
fn a_seat_works_without_being_given_again() {
    let folder = Folder::frozen("2");
    let mut gm = LineMode::start_in(folder.path(), "shrine");
    let table_link = gm.send("watch 0").expect("http");
    let (address, table_path) = parts(&table_link);
    assert_eq!(table_path, "/4d965b0c42fe10d23873278c55fa648c/");

    let seat_link = format!("http://{address}/8b6660c0b08e8bb29694a9cf9497df0f/");
    assert_eq!(Phone::me(&seat_link)["name"], "Akio");
    assert_eq!(Phone::answer(&seat_link, "maimed-arm").reply().0, 200);
    assert_eq!(
        creature(&folder, "shrine", "Akio")["scars"],
        json!(["maimed-arm"])
    );
}
