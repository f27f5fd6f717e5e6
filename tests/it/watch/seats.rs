//! What a seat can do, in both games.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::watch::HalfTyped;
use serde_json::{Value, json};

use super::seated::Seated;
use super::{FIGHT, board};
use crate::support::{assert_has, assert_lacks, names};

fn fireball() -> Seated<Dnd5e> {
    let mut game = Seated::new(&FIGHT);
    game.run(&["save a,b dex 15 20 fire half"]);
    game
}

fn labels(buttons: &Value) -> Vec<&str> {
    let buttons = buttons.as_array().unwrap().iter();
    buttons.map(|it| it["label"].as_str().unwrap()).collect()
}

#[test]
fn players_answer_in_any_order_and_the_log_marks_it() {
    let mut game = fireball();
    let asked = game.question("Aria");
    assert_eq!(
        [&asked["title"], &asked["notes"]],
        [&json!("DEX save"), &json!(["Roll d20."])]
    );
    game.answer("Bram", "save", "18");
    assert_eq!(game.question("Aria"), asked);
    game.answer("Aria", "save", "3");
    game.answer("Aria", "resolve-save", "cha 2");
    game.answer("Aria", "resolve-table", "53");
    assert_has(&game.log, "Bram answers by phone: save\nBram: DEX save");

    assert_eq!(game.table.creature("Bram")["hp"], 20);
    let me = game.me("Aria");
    let meaning = "AC -2; CON checks and saves: disadvantage";
    assert_eq!(
        me["conditions"],
        json!([{"name": "Masochistic", "meaning": meaning}])
    );
    assert_eq!(
        [&me["meters"][0]["value"], &me["questions"]],
        [&json!(20), &json!([])]
    );
}

#[test]
fn a_tap_rolls_and_the_phone_is_told_the_total_that_the_log_has() {
    let mut game = Seated::<Dnd5e>::new(&FIGHT);
    game.run(&[
        "set Aria dex-save=+3 max-hp=400",
        "cast bless a by=Ogre",
        "condition a dodge",
    ]);
    game.run(&["save a dex 15 2 fire"]);
    assert_eq!(
        game.question("Aria")["notes"],
        json!(["Roll d20 +1d4+3, with advantage."])
    );
    let rolled = game.answer("Aria", "save", "");
    let (total, _) = rolled.as_str().unwrap().split_once(' ').unwrap();
    assert_has(&game.log, &format!(" = {total} ("));

    game.run(&["attack Ogre by=Aria +5 2d6+1 slashing"]);
    assert_eq!(game.question("Aria")["title"], "Attack on Ogre");
    game.answer("Aria", "attack", "19");
    assert_eq!(game.question("Aria")["title"], "Slashing damage on Ogre");
    let rolled = game.answer("Aria", "damage", "");
    assert_has(&game.log, rolled.as_str().unwrap());
}

#[test]
fn an_answer_is_taken_back_and_played_again_like_the_gms() {
    let mut game = fireball();
    game.answer("Bram", "save", "18");
    game.run(&["back"]);
    assert_eq!(game.table.creature("Bram")["hp"], 30);
    game.answer("Bram", "save", "17");
    game.run(&["Aria: 20"]);
    let replayed = game.table.run(&["but temp Bram 4"]);
    assert_has(&replayed, "Bram answers by phone: save");
    assert_lacks(&replayed, "Aria answers");
    assert_eq!(game.table.creature("Bram")["hp"], 24);
    game.run(&["undo", "undo"]);
    assert_eq!(game.table.creature("Bram")["hp"], 30);
}

#[test]
fn the_last_stand_and_indomitables_picks_are_the_players() {
    let mut game = Seated::<Dnd5e>::new(&FIGHT);
    game.run(&["damage Aria 45"]);
    assert_eq!(
        board(&mut game.table)["owed"],
        json!([{"who": "Aria", "roll": "a last stand", "choice": true}])
    );
    assert_eq!(
        game.question("Aria")["control"]["buttons"][1]["detail"],
        "You are dying"
    );
    assert_eq!(game.try_answer("Aria", "").0, 422);
    game.answer("Aria", "last-stand", "yes");
    game.answer("Aria", "resolve-table", "100");

    let control = game.question("Aria")["control"].take();
    let count = control["count"].as_u64().unwrap() as usize;
    let choices = control["choices"]
        .as_array()
        .unwrap()
        .iter()
        .rev()
        .take(count);
    let picks: Vec<_> = choices.map(|it| it["answer"].as_str().unwrap()).collect();
    game.answer("Aria", "indomitable", &picks.join(" "));
    let aria = game.table.creature("Aria");
    assert!(
        names(&aria["conditions"]).contains(&picks[0]),
        "{picks:?} in {aria}"
    );
}

#[test]
fn a_question_that_was_put_off_is_answered_without_stopping_the_gm() {
    let mut game = fireball();
    let id = game.question("Aria")["id"].take();
    game.run(&["later all", "damage Ogre 3"]);
    assert_eq!(
        game.post("Aria", "answer", json!({"question": id, "answer": "3"}))
            .0,
        200
    );
    assert!(!game.table.is_asked());
    game.run(&["damage Ogre 3"]);

    game.typing = HalfTyped::Correction;
    assert_eq!(game.try_answer("Aria", "19").0, 503);
    game.typing = HalfTyped::Command;
    game.answer("Aria", "resolve-save", "19");
    assert_eq!(game.me("Aria")["questions"], json!([]));
}

#[test]
fn a_seat_takes_its_own_offer_once() {
    let mut game = Seated::<Dnd5e>::new(&FIGHT);
    game.run(&[
        "set Aria class=wizard level=3 spells=shield",
        "option dice=ask",
        "next",
    ]);
    game.run(&["attack Aria by=Ogre +5 7", "16"]);
    assert_eq!(game.me("Bram")["offers"], json!([]));
    let offer = game.me("Aria")["offers"][0].take();
    assert_eq!(offer["name"], "Shield");
    let taking = json!({"offer": offer["id"]});
    assert_eq!(game.post("Bram", "offer", taking.clone()).0, 403);
    assert_eq!(game.post("Aria", "offer", taking.clone()).0, 200);
    assert_eq!(game.post("Aria", "offer", taking).0, 409);
    assert_has(&game.log, "Aria takes Shield by phone");
    assert_eq!(game.table.creature("Aria")["hp"], 40);
    game.run(&["undo"]);
    assert_eq!(game.table.creature("Aria")["hp"], 33);
}

#[test]
fn a_seat_ends_its_own_turn_once_and_never_under_the_gms_hands() {
    let mut game = Seated::<Dnd5e>::new(&FIGHT);
    assert_eq!(game.me("Bram")["end_turn"], Value::Null);
    let ending = json!({"turn": game.me("Aria")["end_turn"]});
    assert_eq!(game.post("Bram", "end-turn", ending.clone()).0, 403);
    game.typing = HalfTyped::Command;
    assert_eq!(game.post("Aria", "end-turn", ending.clone()).0, 503);
    game.typing = HalfTyped::Nothing;
    assert_eq!(game.post("Aria", "end-turn", ending.clone()).0, 200);
    assert_eq!(board(&mut game.table)["turn"], "Ogre");
    assert_eq!(game.me("Bram")["next"], true);

    game.run(&["undo"]);
    assert_eq!(game.post("Aria", "end-turn", ending).0, 409);
    assert_eq!(game.me("Aria")["acting"], true);
}

fn samurai() -> Seated<L5r> {
    Seated::new(&[
        "pc Akio water=3 fitness=2 at=9",
        "add Goro composure=3 at=6",
        "stance all water",
    ])
}

#[test]
fn a_critical_strike_goes_from_the_dice_to_the_scar() {
    let mut game = samurai();
    game.run(&["crit Akio 9"]);
    let asked = game.question("Akio");
    assert_eq!(
        asked["notes"],
        json!(["Fitness (Water): roll 3 ring and 2 skill dice, and keep 3."])
    );
    assert_eq!(
        labels(&asked["extras"]),
        ["Seize the Moment", "Shattering Parry"]
    );
    game.answer("Akio", "resist", "faces 1 3 6 / 1 3");
    let dice = game.question("Akio")["control"]["dice"].take();
    assert_eq!(
        dice[2],
        json!({"kind": "ring", "marks": "ET", "can_be_picked": true})
    );
    assert_eq!(game.try_answer("Akio", "1 2 3 4").0, 422);
    game.answer("Akio", "keep", "2 3");
    game.answer("Akio", "explode", "3");
    assert_eq!(
        game.question("Akio")["title"],
        "The extra die shows opportunity. Keep it?"
    );
    game.answer("Akio", "keep-extra", "no");
    game.answer("Akio", "spend", "steady");
    let scar = game.question("Akio")["control"]["choices"][1].take();
    game.answer("Akio", "scar", scar["answer"].as_str().unwrap());

    let me = game.me("Akio");
    let conditions = me["conditions"].as_array().unwrap();
    let name = format!("Scar: {}", scar["label"].as_str().unwrap());
    assert_eq!(conditions.last().unwrap()["name"], name);
    assert!(
        conditions.iter().all(|it| it["meaning"].is_string()),
        "{me}"
    );
}

#[test]
fn a_bid_is_seen_by_no_phone_until_both_are_made() {
    let seen_after = |bid| {
        let mut game = samurai();
        game.run(&["duel a,b"]);
        assert_eq!(labels(&game.question("Akio")["extras"]), ["Concede"]);
        game.answer("Akio", "bid", bid);
        (board(&mut game.table), game.me("Akio")["meters"].take())
    };
    assert_eq!(seen_after("0"), seen_after("2"));
}

#[test]
fn opportunities_are_aimed_by_public_names() {
    let mut game = samurai();
    game.run(&[
        "set Goro public-name=Stranger",
        "add Shade hidden=yes",
        "stance a fire",
    ]);
    game.run(&["check Akio fitness 1", "1s 2o"]);
    let wares = game.question("Akio")["control"]["wares"].take();
    let inflame = wares
        .as_array()
        .unwrap()
        .iter()
        .find(|it| it["answer"] == "inflame");
    assert_eq!(labels(&inflame.unwrap()["aims"]), ["Stranger"]);
    let refusals = ["goro", "shade", "b", "c", "nobody"]
        .map(|aim| game.try_answer("Akio", &format!("inflame:{aim}")));
    assert!(
        refusals.iter().all(|each| *each == refusals[0]),
        "{refusals:?}"
    );
    game.answer("Akio", "spend", "inflame:stranger");
    assert_eq!(game.table.creature("Goro")["strife"], 2);
}

#[test]
fn the_gms_own_questions_reach_no_phone() {
    let mut game = Seated::<Dnd5e>::new(&FIGHT);
    game.run(&["option dice=ask", "damage Aria 2d6"]);
    assert_eq!(game.me("Aria")["questions"], json!([]));

    let mut game = samurai();
    game.run(&["set Akio fatigue=30", "damage Akio 9"]);
    assert_eq!(game.table.state()["ask"]["kind"], "deadliness");
    assert_eq!(game.me("Akio")["questions"], json!([]));
}

#[test]
fn a_player_chooses_whether_to_keep_an_explosion_that_fray_rolls() {
    let mut game = samurai();
    game.run(&["strike Goro by=Akio with=punch"]);
    assert_eq!(game.question("Akio")["title"], "Strike with Punch: Goro");
    game.table.dice.push([6, 1, 1, 3]);
    assert_eq!(game.answer("Akio", "strike", ""), "ring [ET blank blank]");
    game.answer("Akio", "keep", "1");
    game.answer("Akio", "keep-extra", "yes");
    assert_has(&game.log, "Explosion: ring [O], kept");
}

#[test]
fn a_phone_says_what_dying_and_a_foes_burning_do() {
    let mut game = Seated::<Dnd5e>::new(&FIGHT);
    game.run(&[
        "set a max-hp=400 hp=400",
        "add fire elemental at=1",
        "option dice=ask",
    ]);
    game.run(&["attack a with=burn by=fire", "hit", "5"]);
    let meaning = |game: &mut Seated<Dnd5e>, name: &str| {
        let all = game.me("Aria")["conditions"].take();
        let found = all.as_array().unwrap().iter().find(|it| it["name"] == name);
        found.expect(name)["meaning"].to_string()
    };
    assert_has(&meaning(&mut game, "Burning"), "Fire damage each round");
    game.run(&["set a hp=1", "damage a 1", "no"]);
    assert_has(&meaning(&mut game, "Dying"), "death save");
    assert_has(&meaning(&mut game, "Unconscious"), "fail");
}

#[test]
fn a_duelist_holds_its_own_dice_with_center() {
    let mut game = samurai();
    game.run(&[
        "set a martial=2",
        "duel a,b",
        "0",
        "0",
        "stance a void",
        "center Akio melee",
    ]);
    let control = game.question("Akio")["control"].take();
    assert_eq!(
        (labels(&control["faces"])[0], &control["most"]),
        ("opportunity", &json!(2))
    );
    game.answer("Akio", "center", "O SO");
    assert_has(&game.log, "holds skill [O SO]");
}
