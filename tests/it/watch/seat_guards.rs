//! What a seat cannot do, and what becomes of its link.

use fray::command::{SeatChange, Sharing};
use fray::limits;
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::watch::{Broadcast, Follower, Host};
use serde_json::json;

use super::FIGHT;
use super::seated::{ANY_PORT, Seated};
use crate::support::phone::{Phone, parts};
use crate::support::{assert_has, assert_lacks};

/// Aria and Bram each owe a DEX save.
fn asked() -> Seated<Dnd5e> {
    let mut game = Seated::new(&FIGHT);
    game.run(&["save a,b dex 15 20 fire half"]);
    game
}

fn answering(game: &mut Seated<Dnd5e>, name: &str, answer: &str) -> serde_json::Value {
    json!({"question": game.question(name)["id"], "answer": answer})
}

#[test]
fn an_answer_that_is_refused_says_why_and_changes_nothing() {
    let mut game = asked();
    let before = game.saved();
    let gms = [
        "pass",
        "crit",
        "bonus +9",
        "skip",
        "later",
        "later all",
        "back",
        "cancel",
    ];
    let wrong = [
        "undo",
        "Bram: 20",
        "but heal a 9",
        "nat 21",
        "wis 14",
        "1 4",
        &"9".repeat(5000),
    ];
    for (answer, wanted) in gms
        .map(|it| (it, 403))
        .into_iter()
        .chain(wrong.map(|it| (it, 422)))
    {
        let (status, body) = game.try_answer("Aria", answer);
        assert_eq!(
            (status, body["error"].is_string()),
            (wanted, true),
            "{answer}"
        );
    }
    let brams = answering(&mut game, "Bram", "1");
    assert_eq!(game.post("Aria", "answer", brams).0, 403);
    assert_eq!(
        game.post("Bram", "answer", json!({"question": "x", "answer": ""}))
            .0,
        409
    );
    assert_eq!(game.post("Bram", "answer", json!(["answer"])).0, 400);
    assert_eq!(game.saved(), before);
}

#[test]
fn a_seat_changes_no_tn_and_no_severity() {
    let mut game = Seated::<L5r>::new(&["pc Akio", "stance a water", "crit Akio 9"]);
    for answer in ["tn=-1", "severity=0", "seize severity=0", "earth"] {
        assert_eq!(game.try_answer("Akio", answer).0, 403, "{answer}");
    }
}

#[test]
fn an_answer_that_is_late_or_repeated_lands_on_no_other_question() {
    let mut game = asked();
    let (arias, brams) = (
        answering(&mut game, "Aria", "3"),
        answering(&mut game, "Bram", "3"),
    );
    let link = game.link("Aria");
    let at_once = [(); 5].map(|()| Phone::post(&link, "answer", "", &arias.to_string()));
    let mut statuses = at_once.map(|phone| game.reply_to(phone).0);
    statuses.sort_unstable();
    assert_eq!(statuses, [200, 409, 409, 409, 409]);
    assert_eq!(game.question("Aria")["kind"], "resolve-save");

    game.run(&["back"]);
    assert_eq!(game.post("Aria", "answer", arias).0, 409);
    game.run(&["undo", "save a,b dex 15 20 fire half"]);
    assert_eq!(game.post("Bram", "answer", brams).0, 409);
}

#[test]
fn the_second_of_two_like_questions_has_an_id_of_its_own() {
    let mut game = Seated::<Dnd5e>::new(&FIGHT);
    game.run(&["attack Ogre by=Aria +5 3 x2"]);
    let first = answering(&mut game, "Aria", "19");
    game.run(&["2"]);
    assert_eq!(game.post("Aria", "answer", first).0, 409);
}

#[test]
fn a_phone_is_not_told_of_an_answer_that_the_disk_does_not_hold() {
    let mut game = asked();
    let whole = game.saved();
    game.table.folder.write("game.ron", "(");
    let (status, body) = game.try_answer("Aria", "18");
    assert_eq!(status, 503);
    assert_lacks(&body.to_string(), "game.ron");
    game.table.folder.write("game.ron", whole);
    game.answer("Aria", "save", "18");
    assert_eq!(game.table.folder.state("game")["creatures"][0]["hp"], 30);
}

#[test]
fn neither_the_tables_link_nor_a_server_that_only_watches_takes_an_answer() {
    let mut game = asked();
    let body = answering(&mut game, "Aria", "18").to_string();
    let table = game.table_link();
    assert_eq!(Phone::post(&table, "answer", "", &body).reply().0, 403);
    assert_lacks(&Phone::get(&table, "state").rest(), r#""me""#);

    let path = game.table.folder.file("game.ron");
    let follower = Follower::new(&path, &game.table.folder.saves()).unwrap();
    let watching = Broadcast::read_only(&path, ANY_PORT, follower.sight).unwrap();
    let seat = format!(
        "http://{}{}",
        parts(&watching.link.url).0,
        parts(&game.link("Aria")).1
    );
    assert_eq!(Phone::get(&seat, "state").reply().0, 404);
}

#[test]
fn another_sites_page_changes_nothing() {
    let mut game = asked();
    let body = answering(&mut game, "Aria", "18").to_string();
    let link = game.link("Aria");
    for header in [
        "Origin: http://table.example",
        "Origin: null",
        "Sec-Fetch-Site: cross-site",
        "Content-Type: text/plain",
    ] {
        let phone = Phone::post(&link, "answer", &format!("{header}\r\n"), &body);
        assert_eq!(game.reply_to(phone).0, 403, "{header}");
    }
    let under_its_own_name = format!(
        "POST {}answer HTTP/1.1\r\nHost: table.example\r\nOrigin: http://table.example\r\n\
        Content-Length: {}\r\n\r\n{body}",
        parts(&link).1,
        body.len()
    );
    assert_eq!(
        game.reply_to(Phone::send(&link, &under_its_own_name)).0,
        403
    );
    assert_eq!(Phone::get(&link, "answer").reply().0, 405);
    assert_has(&Phone::get(&link, "").rest(), "X-Frame-Options: DENY");

    let own = format!("Origin: http://{}\r\n", parts(&link).0);
    assert_eq!(
        game.reply_to(Phone::post(&link, "answer", &own, &body)).0,
        200
    );
}

#[test]
fn a_body_that_is_too_long_is_refused() {
    let mut game = asked();
    let phone = Phone::post(
        &game.link("Aria"),
        "answer",
        "",
        &" ".repeat(limits::REQUEST + 1),
    );
    assert_eq!(game.reply_to(phone).0, 413);
}

#[test]
fn no_crowd_on_the_tables_link_puts_a_player_out() {
    let mut game = asked();
    let aria = game.id("Aria");
    let mut own = Phone::get(&game.link("Aria"), "events");
    own.event();
    let table = game.table_link();
    let mut crowd = Vec::new();
    for _ in 0..=limits::PAGES {
        crowd.push(Phone::get(&table, "events"));
        crowd.last_mut().unwrap().event();
    }
    game.run(&["3"]);
    assert_has(&own.event(), r#""kind":"resolve-save""#);
    assert_eq!(game.host.as_ref().unwrap().presence(aria), "connected");
}

#[test]
fn a_seat_lasts_through_a_restart_until_it_is_changed_or_ended() {
    let mut game = asked();
    let path = |link: &str| parts(link).1.to_owned();
    let (aria, first) = (game.id("Aria"), path(&game.link("Aria")));
    let before_the_restart = answering(&mut game, "Aria", "18");
    game.share(Sharing::Off);
    game.table.restart();
    game.share(Sharing::On(Some(ANY_PORT)));
    game.share(Sharing::New);
    assert_eq!(path(&game.link("Aria")), first);
    assert_eq!(game.post("Aria", "answer", before_the_restart).0, 409);
    assert_eq!(game.question("Aria")["kind"], "save");

    for change in [SeatChange::Renew, SeatChange::TakeAway] {
        let old = game.link("Aria");
        let mut open = Phone::get(&old, "events");
        open.event();
        game.share(Sharing::Seats(vec![aria], change));
        assert_lacks(&open.rest(), "board");
        assert_has(&Phone::get(&old, "").rest(), "ask the GM");
    }
    assert_eq!(game.me("Bram")["name"], "Bram");
}

#[test]
fn a_seat_comes_back_with_its_character_and_passes_to_no_other() {
    for is_served in [true, false] {
        let mut game = Seated::<Dnd5e>::new(&["pc Aria 40 15"]);
        let (aria, link) = (game.id("Aria"), game.link("Aria"));
        game.run(&["undo", "redo"]);
        assert_eq!(Phone::me(&link)["name"], "Aria");
        if !is_served {
            game.share(Sharing::Off);
        }
        game.run(&["undo", "pc Bram 30 18"]);
        game.share(Sharing::On(Some(ANY_PORT)));
        assert_eq!(game.id("Bram"), aria);
        assert_eq!(game.host.unwrap().presence(aria), "no seat");
    }
}

#[test]
fn a_question_that_takes_anothers_place_has_an_id_of_its_own() {
    let mut game = asked();
    let late = answering(&mut game, "Aria", "fail");
    game.run(&["instead save a,b dex 15 fail=stunned"]);
    assert_eq!(game.post("Aria", "answer", late).0, 409);
}

#[test]
fn only_a_player_character_has_a_seat() {
    let mut game = asked();
    game.run(&["cancel"]);
    assert_has(
        &game.table.refusal("seat Ogre"),
        "Ogre is no player character",
    );
}

#[test]
fn the_file_of_seats_opens_as_an_editor_saves_it_or_names_its_fault() {
    let mut game = asked();
    let secret = parts(&game.link("Bram")).1.to_owned();
    let clean = game.table.folder.read("game.seats");
    game.share(Sharing::Off);
    let edited = format!(
        "\u{feff}\r\n{}",
        clean.to_uppercase().replace('\n', " \r\n")
    );
    game.table.folder.write("game.seats", edited);
    game.share(Sharing::On(Some(ANY_PORT)));
    assert_eq!(parts(&game.link("Bram")).1, secret);

    game.share(Sharing::Off);
    game.table.folder.write("game.seats", clean + "3 short\n");
    let refused = Host::apply(
        &mut game.host,
        &Sharing::On(Some(ANY_PORT)),
        game.table.play(),
    );
    assert_has(&refused.unwrap_err().to_string(), "game.seats, line 3");
}
