//! Seats in Chromium, at the size of a phone, against the real program.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::watch::Watched;

use crate::support::browser::{Browser, SIDEWAYS, UPRIGHT};
use crate::support::phone::parts;
use crate::support::{LineMode, Table, names};

fn served<G: Watched>(lines: &[&str]) -> (Table<G>, LineMode) {
    let mut table = Table::<G>::new(lines);
    table.close();
    let mut gm = LineMode::start(table.folder.path());
    gm.send("watch 0").expect("http");
    (table, gm)
}

/// Waits for a question, whose controls must show without scrolling whichever way up the phone is.
#[track_caller]
fn is_asked<'a>(browser: &'a mut Browser, title: &str, control: &str) -> &'a mut Browser {
    browser.shows("#question h2", title).shows("#call", title);
    for size in [SIDEWAYS, UPRIGHT] {
        browser
            .resize(size)
            .has_in_view("#call")
            .has_in_view(control);
    }
    browser
}

#[track_caller]
fn gives_total(browser: &mut Browser, title: &str, total: &str) {
    is_asked(browser, title, "#question .roll")
        .tap("#question input", "")
        .types(total);
    browser.tap("#question button", "Send");
    browser.expect("#question", |words| !words.contains(title));
}

#[test]
#[ignore = "needs Chromium; .ci/run installs it and runs this"]
fn chromium_has_four_seats_answer_a_fireball_with_no_key_from_the_gm() {
    let (table, mut gm) = served::<Dnd5e>(&[
        "option dice=ask",
        "pc Aria 50 15 at=20",
        "pc Bram 50 18 at=15",
        "pc Cora 50 16 at=10",
        "pc Dain 200 12 at=5",
        "add mage at=25",
        "initiative",
        "cast bless b by=Aria",
        "cast bless Dain by=Cora",
    ]);
    let mut browser = Browser::start();
    let [aria, bram, cora, dain] = ["Aria", "Bram", "Cora", "Dain"].map(|name| {
        let link = gm.send(&format!("seat {name}")).expect("http");
        browser.open(&link, UPRIGHT)
    });
    browser
        .on(&aria)
        .shows("#call", "You're next")
        .holds("scrollTo(0, 9999), true")
        .has_in_view("#call");
    gm.send("cast fireball a,b,c,Dain by=mage").send("30");

    gives_total(browser.on(&cora), "DEX save", "2");
    is_asked(browser.on(&dain), "DEX save", "#question .roll")
        .tap("#question button", "Roll for me");
    browser.shows("#rolled", "DEX save: you rolled");
    // What Bram has half typed stays while the others answer.
    browser.on(&bram).tap("#question input", "").types("1");
    gives_total(browser.on(&aria), "DEX save", "3");
    gives_total(browser.on(&cora), "concentration", "30");
    browser
        .on(&bram)
        .types("x")
        .tap("#question button", "Send")
        .shows("#refused", "whole number");
    browser.value("document.querySelector('input').value = ''");
    gives_total(browser.on(&bram), "DEX save", "4");
    gives_total(browser.on(&bram), "Resolve save", "30");
    gives_total(browser.on(&aria), "concentration", "1");
    browser.on(&aria).tap("#question .choice", "CHA");
    gives_total(browser.on(&aria), "Resolve save", "1");
    gives_total(browser.on(&cora), "Resolve save", "30");
    browser
        .on(&aria)
        .tap("#question input", "")
        .types("101")
        .tap("#question button", "Send");
    browser
        .shows("#refused", "1 to 100")
        .value("document.querySelector('input').value = ''");
    gives_total(browser.on(&aria), "Resolve table", "53");
    browser
        .shows("#sheet", "MasochisticAC -2")
        .shows("#own-card", "Masochistic");

    gm.expect("Aria: Resolve save, DC 15 with CHA");
    let state = table.folder.state("game");
    assert!(state["ask"].is_null(), "{}", state["ask"]);
    let [aria, cora] = ["Aria", "Cora"].map(|name| {
        let mut creatures = state["creatures"].as_array().unwrap().iter();
        creatures.find(|it| it["name"] == name).unwrap()
    });
    assert!(names(&aria["conditions"]).contains(&"masochistic"));
    assert_eq!(
        (
            aria["concentration"].as_str(),
            cora["concentration"].as_str()
        ),
        (None, Some("bless"))
    );
}

#[test]
#[ignore = "needs Chromium; .ci/run installs it and runs this"]
fn chromium_plays_a_critical_strike_from_the_dice_to_the_scar() {
    let (table, mut gm) = served::<L5r>(&["pc Akio water=3 fitness=2", "stance a water"]);
    let link = gm.send("seat Akio").expect("http");
    let mut browser = Browser::start();
    browser.open(&link, UPRIGHT);
    gm.send("crit Akio 11");

    is_asked(&mut browser, "Resist a critical strike", "#question .roll")
        .tap("#question button", "Roll for me");
    is_asked(&mut browser, "Dice to keep", "#question .confirm");
    browser
        .tap("#question .die", "◎")
        .shows(".tally", "1 opportunity")
        .tap("#question button", "Keep 1");

    // The tracker stops and starts, as a phone's network might.
    is_asked(&mut browser, "Spend 1 opportunity", "#question .confirm");
    drop(gm);
    browser.shows("#stale", "Not up to date");
    let mut gm = LineMode::start(table.folder.path());
    gm.send(&format!("watch {}", parts(&link).0)).expect("http");
    browser.expect("#stale", str::is_empty);
    browser
        .tap("#question .step", "+")
        .tap("#question button", "Spend 1 of 1");

    is_asked(&mut browser, "Which scar?", "#question .confirm");
    browser
        .tap("#question .choice", "Lost Leg")
        .tap("#question button", "Send: Lost Leg");
    browser.shows("#sheet", "Scar: Lost LegAn adversity of Water");
    assert_eq!(
        names(&table.folder.state("game")["creatures"][0]["scars"]),
        ["lost-leg"]
    );

    gm.send("seat Akio new").expect("http");
    browser.shows("#stale", "no longer works");
}
