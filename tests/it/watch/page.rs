//! The server, on loopback.

use fray::command::{Address, Sharing};
use fray::limits;
use fray::model::dnd5e::Dnd5e;
use fray::watch::{Broadcast, apply_sharing};

use super::FIGHT;
use crate::support::phone::{Phone, parts};
use crate::support::{Screen, Table, assert_has, assert_lacks};

const ANY_PORT: Address = Address {
    port: Some(0),
    ..Address::LOOPBACK
};

fn served() -> (Table<Dnd5e>, Broadcast, String) {
    let table = Table::new(&FIGHT);
    let broadcast = Broadcast::start(
        &table.folder.file("game.ron"),
        &table.folder.saves(),
        ANY_PORT,
    )
    .unwrap();
    let link = broadcast.link.url.clone();
    (table, broadcast, link)
}

#[test]
fn nothing_is_served_without_the_token() {
    let (_table, _broadcast, link) = served();
    let own = parts(&link).1;
    let wrong = format!("/{}/", "0".repeat(32));
    for path in [
        "/",
        "/events",
        "/page.js",
        &wrong,
        &own[..30],
        &format!("/x{own}"),
        &format!("{own}../game.ron"),
    ] {
        let reply = Phone::send(&link, &format!("GET {path} HTTP/1.1\r\n\r\n")).rest();
        assert!(
            reply.starts_with("HTTP/1.1 404") && reply.ends_with("\r\n\r\n"),
            "{path}: {reply}"
        );
    }
    assert_has(
        &Phone::send(&link, &format!("POST {own} HTTP/1.1\r\n\r\n")).rest(),
        "HTTP/1.1 405",
    );
}

#[test]
fn the_page_loads_nothing_from_elsewhere() {
    let (_table, _broadcast, link) = served();
    for file in ["", "?overlay", "page.css", "page.js"] {
        let reply = Phone::get(&link, file).rest();
        assert_has(&reply, "HTTP/1.1 200 OK");
        assert_has(&reply, "Content-Security-Policy: default-src 'none'");
        assert_lacks(&reply, "://");
    }
}

#[test]
fn the_feed_follows_play_and_says_when_it_cannot() {
    let (mut table, broadcast, link) = served();
    let mut phone = Phone::get(&link, "events");
    assert_has(&phone.event(), r#""turn":"Aria""#);
    for (lines, turn) in [
        (["note Ogre hungry", "next"], "Ogre"),
        (["undo", "undo"], "Aria"),
    ] {
        lines
            .into_iter()
            .for_each(|line| (table.run(&[line]), broadcast.nudge()).1);
        assert_has(&phone.event(), &format!(r#""turn":"{turn}""#));
    }
    let whole = table.folder.read("game.ron");
    for (text, current) in [("(", false), (&whole, true)] {
        table.folder.write("game.ron", text);
        broadcast.nudge();
        assert_has(&phone.event(), &format!(r#""current":{current}"#));
    }
    drop(broadcast);
    assert_lacks(&phone.rest(), "board");
}

#[test]
fn strangers_who_say_nothing_unseat_only_each_other() {
    let (mut table, broadcast, link) = served();
    let mut player = Phone::get(&link, "events");
    player.event();
    let mut silent: Vec<_> = (0..limits::PAGES + 5)
        .map(|_| Phone::send(&link, "GET /"))
        .collect();
    assert_eq!(silent[0].rest(), "");
    table.run(&["next"]);
    broadcast.nudge();
    assert_has(&player.event(), r#""turn":"Ogre""#);
    assert_has(&Phone::get(&link, "events").event(), r#""turn":"Ogre""#);
}

#[test]
fn past_the_limit_the_oldest_page_gives_way() {
    let (_table, _broadcast, link) = served();
    let follow = |_| {
        let mut phone = Phone::get(&link, "events");
        phone.event();
        phone
    };
    let mut phones: Vec<_> = (0..=limits::PAGES).map(follow).collect();
    assert_lacks(&phones[0].rest(), "board");
}

#[test]
fn a_request_that_is_too_long_or_no_request_is_refused() {
    let (_table, _broadcast, link) = served();
    assert_has(
        &Phone::send(&link, &format!("GET /{}", "a".repeat(limits::REQUEST - 5))).rest(),
        "HTTP/1.1 431",
    );
    assert_has(
        &Phone::send(&link, "\u{16}\u{3}\u{1}").rest(),
        "HTTP/1.1 400",
    );
}

#[test]
fn the_link_lasts_until_it_is_changed() {
    let (table, broadcast, link) = served();
    let (mut serving, path, saves) = (
        Some(broadcast),
        table.folder.file("game.ron"),
        table.folder.saves(),
    );
    let mut after = |order| {
        apply_sharing(&mut serving, order, &path, &saves).unwrap();
        serving
            .as_ref()
            .map(|broadcast| parts(&broadcast.link.url).1.to_owned())
    };
    assert_eq!(after(Sharing::Off), None);
    assert_eq!(after(Sharing::On(Some(ANY_PORT))).unwrap(), parts(&link).1);
    assert_ne!(after(Sharing::New).unwrap(), parts(&link).1);
    assert_ne!(parts(&served().2).1, parts(&link).1);
}

#[test]
fn a_new_link_ends_the_old_one_on_a_server_that_is_already_running() {
    let (mut table, broadcast, link) = served();
    let mut phone = Phone::get(&link, "events");
    phone.event();
    table.folder.output(&["watch", "game", "--new-link"], "");
    table.run(&["next"]);
    broadcast.nudge();
    for file in ["", "events"] {
        assert!(
            Phone::get(&link, file).rest().starts_with("HTTP/1.1 404"),
            "{file}"
        );
    }
    assert_lacks(&phone.rest(), "Ogre");
}

#[test]
fn the_tracker_starts_and_stops_it() {
    let mut screen = Screen::after::<Dnd5e>(&FIGHT);
    let shown = screen.press("w0<enter>").text();
    assert_has(&shown, "█▀▀▀▀▀█");
    let mut phone = Phone::get(shown.lines().next().unwrap(), "events");
    phone.event();
    assert_has(&screen.press("<esc> ").text(), "watched");
    assert_has(&phone.event(), r#""turn":"Ogre""#);
    assert_lacks(&screen.press("woff<enter>").text(), "watched");
    assert_lacks(&phone.rest(), "board");
}

#[test]
fn a_port_that_is_taken_is_named() {
    let (table, _broadcast, link) = served();
    let refused = table
        .folder
        .fray(&["watch", "game", "--web", parts(&link).0], "");
    assert_eq!(refused.code, Some(1));
    assert_has(
        &refused.err,
        &format!("cannot listen on {}", parts(&link).0),
    );
}
