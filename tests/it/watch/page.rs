//! The server, on loopback.

use fray::command::Sharing;
use fray::limits;
use fray::model::dnd5e::Dnd5e;
use fray::watch::{Broadcast, Follower};

use super::FIGHT;
use super::seated::{ANY_PORT, Seated};
use crate::support::phone::{Phone, parts};
use crate::support::{Screen, Table, assert_has, assert_lacks};

fn served() -> (Seated<Dnd5e>, String) {
    let game = Seated::new(&FIGHT);
    let link = game.table_link();
    (game, link)
}

#[test]
fn nothing_is_served_without_the_token() {
    let (_game, link) = served();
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
            reply.starts_with("HTTP/1.1 404") && reply.contains("ask the GM"),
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
    let (_game, link) = served();
    for file in [
        "",
        "?overlay",
        "page.css",
        "television.css",
        "page.js",
        "board.js",
        "feed.js",
    ] {
        let reply = Phone::get(&link, file).rest();
        assert_has(&reply, "HTTP/1.1 200 OK");
        assert_has(&reply, "Content-Security-Policy: default-src 'none'");
        assert_lacks(&reply, "://");
    }
}

#[test]
fn the_feed_follows_play_and_says_when_it_cannot() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    let path = table.folder.file("game.ron");
    let mut follower = Follower::new(&path, &table.folder.saves()).unwrap();
    let broadcast = Broadcast::read_only(&path, ANY_PORT, follower.sight.clone()).unwrap();
    let mut phone = Phone::get(&broadcast.link.url, "events");
    let mut look = || {
        assert!(follower.look());
        broadcast.publish(follower.sight.clone());
    };
    assert_has(&phone.event(), r#""turn":"Aria""#);
    for (lines, turn) in [
        (["note Ogre hungry", "next"], "Ogre"),
        (["undo", "undo"], "Aria"),
    ] {
        table.run(&lines);
        look();
        assert_has(&phone.event(), &format!(r#""turn":"{turn}""#));
    }
    let whole = table.folder.read("game.ron");
    for (text, current) in [("(", false), (&whole, true)] {
        table.folder.write("game.ron", text);
        look();
        assert_has(&phone.event(), &format!(r#""current":{current}"#));
    }
    drop(broadcast);
    assert_lacks(&phone.rest(), "board");
}

#[test]
fn strangers_who_say_nothing_unseat_only_each_other() {
    let (mut game, link) = served();
    let mut player = Phone::get(&link, "events");
    player.event();
    let mut silent: Vec<_> = (0..limits::PAGES + 5)
        .map(|_| Phone::send(&link, "GET /"))
        .collect();
    assert_eq!(silent[0].rest(), "");
    game.run(&["next"]);
    assert_has(&player.event(), r#""turn":"Ogre""#);
    assert_has(&Phone::get(&link, "events").event(), r#""turn":"Ogre""#);
}

#[test]
fn past_the_limit_the_oldest_page_gives_way() {
    let (_game, link) = served();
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
    let (_game, link) = served();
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
    let (mut game, link) = served();
    let mut after = |order| {
        game.share(order);
        let host = game.host.as_ref()?;
        Some(parts(&host.link().url).1.to_owned())
    };
    assert_eq!(after(Sharing::Off), None);
    assert_eq!(after(Sharing::On(Some(ANY_PORT))).unwrap(), parts(&link).1);
    assert_ne!(after(Sharing::New).unwrap(), parts(&link).1);
    assert_ne!(parts(&served().1).1, parts(&link).1);
}

#[test]
fn a_new_link_ends_the_old_one_on_a_server_that_is_already_running() {
    let (mut game, link) = served();
    let mut phone = Phone::get(&link, "events");
    phone.event();
    game.table
        .folder
        .output(&["watch", "game", "--new-link"], "");
    game.run(&["next"]);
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
    let (game, link) = served();
    let refused = game
        .table
        .folder
        .fray(&["watch", "game", "--web", parts(&link).0], "");
    assert_eq!(refused.code, Some(1));
    assert_has(
        &refused.err,
        &format!("cannot listen on {}", parts(&link).0),
    );
}

/// Only Linux has more than one loopback address, and other tests use the first.
#[cfg(target_os = "linux")]
#[test]
fn with_the_usual_port_taken_a_restart_has_the_same_link() {
    let _other = std::net::TcpListener::bind("127.0.37.29:3729").unwrap();
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    let mut start = || {
        let mut host = None;
        fray::watch::Host::apply(
            &mut host,
            &Sharing::On("127.0.37.29".parse().ok()),
            table.play(),
        )
        .unwrap();
        host.unwrap().link().url.clone()
    };
    let first = start();
    assert_lacks(&first, ":3729/");
    assert_eq!(start(), first);
}

#[test]
fn a_link_with_no_last_slash_keeps_its_query_and_head_is_answered() {
    let (_game, link) = served();
    let own = parts(&link).1;
    let request = format!("GET {}?overlay HTTP/1.1\r\n\r\n", own.trim_end_matches('/'));
    assert_has(
        &Phone::send(&link, &request).rest(),
        &format!("Location: {own}?overlay\r\n"),
    );
    for file in ["", "page.js", "events"] {
        let reply = Phone::send(&link, &format!("HEAD {own}{file} HTTP/1.1\r\n\r\n")).rest();
        assert!(
            reply.starts_with("HTTP/1.1 200") && reply.ends_with("\r\n\r\n"),
            "{file}: {reply}"
        );
    }
}

/// The televisions of 2020 and 2021 have Chromium 68 to 79. These are what came later, and is
/// easiest to write without thinking.
#[test]
fn the_page_keeps_to_what_an_old_television_knows() {
    let (_game, link) = served();
    let too_new = [
        "?.",
        "??",
        "||=",
        "&&=",
        "replaceChildren",
        "replaceAll",
        ".flat",
        ".at(",
        "fromEntries",
        " min(",
        " max(",
        "clamp(",
        "inset:",
        "-block:",
        "-inline:",
        ":is(",
        ":has(",
        "anywhere",
    ];
    for file in [
        "page.js",
        "board.js",
        "feed.js",
        "page.css",
        "television.css",
    ] {
        let text = Phone::get(&link, file).rest();
        too_new.iter().for_each(|word| assert_lacks(&text, word));
    }
}
