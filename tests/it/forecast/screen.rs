//! The forecast's pane.

use std::time::Duration;

use fray::model::dnd5e::Dnd5e;

use super::CASTERS;
use crate::support::{Screen, assert_has, assert_lacks};

/// Draws frames until one has `part`, and returns that one.
#[track_caller]
fn until(screen: &mut Screen, part: &str) -> String {
    for _ in 0..3_000 {
        let text = screen.text();
        if text.contains(part) {
            return text;
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    panic!("{part:?} never came:\n{}", screen.text());
}

fn casters() -> Screen {
    Screen::after::<Dnd5e>(&CASTERS.lines().collect::<Vec<_>>())
}

#[test]
fn f_opens_it_and_it_fills_in_while_the_gm_types() {
    let mut screen = casters();
    let text = until(screen.press("fda 1"), "Party wins");
    for part in ["of 10000 fights", "No Resolve", "Dain", "44 → 43"] {
        assert_has(&text, part);
    }
    assert_lacks(&screen.press("<enter>f").text(), "Forecast");
    assert!(!screen.app.expects_news());
}

#[test]
fn it_begins_again_when_the_fight_changes() {
    let mut screen = casters();
    until(screen.press("f"), "Party wins");
    until(
        screen.press(":remove foes<enter>"),
        "There is no foe to fight",
    );
    until(screen.press("u"), "Party wins");
}

#[test]
fn it_begins_again_when_one_of_your_spells_changes() {
    let mut screen = Screen::after::<Dnd5e>(&[
        "option resolve=off",
        "spell Bolt level=0 dex 1 cold",
        "pc Wiz 9 12 class=wizard level=1 int=18 spells=bolt at=20",
        "add ogre at=1",
    ]);
    until(screen.press("f"), "Party wins         0%");
    until(
        screen.press(":spell Bolt 200 cold<enter>"),
        "Party wins       100%",
    );
}

#[test]
fn names_that_start_alike_are_told_apart_beside_the_chances() {
    let mut screen = Screen::after::<Dnd5e>(&[
        "pc \"Sister Agnes\" 9 weapon=mace",
        "pc \"Sister Clare\" 9 weapon=mace",
        "add rat",
    ]);
    let text = until(screen.press("f"), "Party wins");
    assert_has(
        text.lines().find(|row| row.contains("Party wins")).unwrap(),
        "Agnes",
    );
}

#[test]
fn the_encounters_page_forecasts_as_foes_are_added() {
    let party = ["pc Aria 40 15 weapon=maul", "add rat into=Cellar"];
    let mut screen = Screen::after::<Dnd5e>(&party);
    let wins = |text: String| {
        let row = text.lines().find(|row| row.contains("Party wins")).unwrap();
        row.matches("100%").count()
    };
    assert_has(&screen.press("E").text(), "Forecast: Cellar");
    assert_eq!(wins(until(&mut screen, "Party wins")), 4);
    screen.press(":add tarrasque into=Cellar<enter>");
    assert_eq!(wins(until(&mut screen, "100/100")), 0);
}

#[test]
fn the_log_stays_in_view_over_it() {
    let mut screen = casters();
    let text = until(screen.press("fr7<enter>"), "Ends in round");
    assert_has(&text, "Roll 7");
    assert_has(&screen.text_at(40, 12), "Party wins");
}

#[test]
fn the_command_turns_to_an_encounter_whose_forecast_tab_then_scrolls() {
    let mut screen = casters();
    screen.press(":add rat into=Cellar<enter>:add mage into=Tower<enter>:forecast tower<enter>");
    assert_lacks(&until(&mut screen, "Party wins"), "Never used");
    let scrolled = screen.press("<tab>jjjjjjjjj").text();
    assert_has(&scrolled, "Never used");
    assert_has(&scrolled, "Forecast: Tower");
    assert_lacks(&screen.press("<tab><enter>").text(), "Forecast");
}
