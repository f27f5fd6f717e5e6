//! The table's page in Chromium.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use fray::model::dnd5e::Dnd5e;

use super::FIGHT;
use crate::support::browser::{Browser, Running, SIDEWAYS, TELEVISION, UPRIGHT};
use crate::support::phone::parts;
use crate::support::{Folder, Table};

fn serve(folder: &Folder, address: &str) -> (Running, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_fray"));
    command
        .arg("--saves")
        .arg(folder.path())
        .args(["watch", "game", "--web", address]);
    let mut server = Running(command.stdout(Stdio::piped()).spawn().unwrap());
    let link = BufReader::new(server.0.stdout.as_mut().unwrap())
        .lines()
        .next()
        .unwrap()
        .unwrap();
    (server, link)
}

#[test]
#[ignore = "needs Chromium; .ci/run installs it and runs this"]
fn chromium_follows_a_turn_a_card_and_a_reconnection() {
    const MARKUP: &str = "<img src=x onerror=document.title=1>";
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    let (server, link) = serve(&table.folder, "127.0.0.1:0");
    let mut browser = Browser::start();
    browser.open(&link, TELEVISION);
    browser.expect("#turn", |words| words == "Aria");
    browser.value("window.neverReloaded = true");

    table.run(&[&format!("set Ogre public-name=\"{MARKUP}\""), "next"]);
    browser.expect("[aria-current] .name", |words| words == MARKUP);
    table.run(&["damage Aria 20"]);
    browser.expect("#owed", |words| words == "Aria to roll: Resolve save");
    table.run(&["4", "53"]);
    browser.expect("#card h2", |words| words == "Masochistic");

    drop(server);
    browser.expect("#stale", |words| words.starts_with("Not up to date"));
    table.run(&["next"]);
    let _server = serve(&table.folder, parts(&link).0);
    browser.expect("#turn", |words| words == "Bram");
    browser.expect("#stale", str::is_empty);
    assert_eq!(
        browser.value("[document.title, document.images.length, window.neverReloaded].join()"),
        "Fray,0,true"
    );
}

#[test]
#[ignore = "needs Chromium; .ci/run installs it and runs this"]
fn chromium_keeps_a_crowd_with_long_names_readable_on_any_screen() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    let [aria, ogre] = ["Aria", "Ogre"].map(|name| format!("{name} of the Hills ").repeat(4));
    table.run(&[
        &format!("set a name=\"{}\"", aria.trim()),
        &format!("set c name=\"{}\"", ogre.trim()),
        "add wolf for=b",
        "add Thug 9 x14 at=2",
        "condition b poisoned",
        "damage b 20",
    ]);
    let (_server, link) = serve(&table.folder, "127.0.0.1:0");
    let mut browser = Browser::start();
    browser.open(&link, TELEVISION);
    browser
        .has_in_view("#order [aria-current]")
        .shows(".ally .side", "ally");
    for size in [TELEVISION, UPRIGHT, SIDEWAYS] {
        browser
            .resize(size)
            .holds("document.querySelector('header').offsetHeight < innerHeight / 3");
    }
    for size in [UPRIGHT, SIDEWAYS] {
        browser
            .resize(size)
            .holds("parseFloat(getComputedStyle(document.querySelector('.name')).fontSize) > 16");
        browser
            .holds("scrollTo(0, 9999), scrollY > 0")
            .has_in_view("#owed li");
    }
    browser
        .tap(".condition", "Poisoned")
        .shows("#meaning", "disadvantage");
    browser
        .tap("#meaning button", "")
        .expect("#meaning", str::is_empty);
}
