//! The GM's screen and line mode, while phones answer.

use std::time::{Duration, Instant};

use fray::model::dnd5e::Dnd5e;
use serde_json::json;

use super::FIGHT;
use crate::support::phone::Phone;
use crate::support::{LineMode, PLAIN, Screen, Table, assert_has, assert_lacks};

const FIREBALL: &str = ":save a,b dex 15 8 fire half<enter>";

/// The screen, and the links of Aria and Bram.
fn seated() -> (Screen, [String; 2]) {
    let mut screen = Screen::after::<Dnd5e>(&FIGHT);
    screen.press("w0<enter>");
    let links = [(); 2].map(|()| {
        assert_has(&screen.press("<down>").text(), "Enter gives a seat");
        screen
            .press("<enter>")
            .text()
            .lines()
            .next()
            .unwrap()
            .to_owned()
    });
    screen.press("<esc>");
    (screen, links)
}

/// A phone's move, with the GM's next key long after it.
fn takes(screen: &mut Screen, phone: Phone) -> u16 {
    screen.text();
    let long_ago = Instant::now() - Duration::from_secs(1);
    phone.reply_while(|| screen.app.attend(long_ago)).0
}

/// A phone's move, with the GM's next key at the same moment.
fn is_overtaken(screen: &mut Screen, phone: Phone) {
    let just_now = Instant::now() + Duration::from_secs(600);
    assert_eq!(phone.reply_while(|| screen.app.attend(just_now)).0, 200);
}

fn answers(screen: &mut Screen, link: &str, answer: &str) {
    screen.text();
    assert_eq!(takes(screen, Phone::answer(link, answer)), 200);
}

fn hp(screen: &Screen) -> [u64; 3] {
    let state = screen.folder.state("game");
    [0, 1, 2].map(|place| state["creatures"][place]["hp"].as_u64().unwrap())
}

#[test]
fn the_screen_of_links_shows_each_seat_and_who_is_connected() {
    let (mut screen, [aria, _]) = seated();
    let mut phone = Phone::get(&aria, "events");
    phone.event();
    assert_has(&screen.text(), "phones 1/2");
    let shown = screen.press(":seat Aria<enter>").text();
    assert!(
        shown.starts_with(&aria) && shown.contains("█▀▀▀▀▀█"),
        "{shown}"
    );
    assert_has(&shown, "› Aria             connected");
    assert_has(&shown, "  Bram             not connected");
    assert_has(
        &screen.press("<esc>").press(FIREBALL).text(),
        "Aria DEX save (phone)",
    );

    let Screen { app, folder } = screen;
    drop(app);
    let mut screen = Screen::open(folder, PLAIN);
    assert_has(&screen.text(), "This campaign has seats");
    assert_has(&screen.press("watch 0<enter>").text(), "not connected");
    assert_has(&screen.press("<esc>").text(), "2 open");
}

#[test]
fn what_was_typed_for_a_question_that_a_phone_closes_goes_nowhere() {
    let (mut screen, [aria, bram]) = seated();
    screen.press(FIREBALL).press("1");
    answers(&mut screen, &aria, "20");
    assert_has(&screen.text(), "Answered by phone: Aria");
    assert_has(&screen.press("4<enter>").text(), "Bram: DEX save");
    assert_eq!(hp(&screen), [36, 60, 30]);

    // With no question left, the rest would have been keys of the table.
    screen.press("p");
    answers(&mut screen, &bram, "2");
    assert_has(&screen.press("ass<enter>").text(), "(phone)");
    assert_eq!(hp(&screen), [36, 60, 22]);
    assert_lacks(&screen.text(), "Command");
}

#[test]
fn what_was_typed_for_another_question_is_left_alone() {
    for (begun, rest) in [
        ("<down>1", "8<enter>"),
        ("Bram: 1", "8<enter>"),
        ("Br", "am: 18<enter>"),
    ] {
        let (mut screen, [aria, _]) = seated();
        screen.press(FIREBALL).press(begun);
        answers(&mut screen, &aria, "2");
        screen.press(rest);
        assert_eq!(hp(&screen), [32, 60, 26], "{begun}");
    }
    let (mut screen, [_, bram]) = seated();
    screen.press(FIREBALL).press("1");
    answers(&mut screen, &bram, "2");
    screen.press("8<enter>");
    assert_eq!(hp(&screen), [36, 60, 22]);
}

#[test]
fn a_half_typed_command_keeps_its_text_and_its_target() {
    let (mut screen, [aria, _]) = seated();
    screen.press(FIREBALL).press(":<esc><down>d1");
    answers(&mut screen, &aria, "2");
    let ending = json!({"turn": Phone::me(&aria)["end_turn"]}).to_string();
    assert_eq!(
        takes(&mut screen, Phone::post(&aria, "end-turn", "", &ending)),
        503
    );
    screen.press("2<enter>");
    assert_eq!(hp(&screen), [32, 48, 30]);
}

#[test]
fn a_key_at_the_same_moment_as_a_phone_counts_for_nothing_else() {
    for keys in ["<enter>", "14<enter>"] {
        let (mut screen, [aria, _]) = seated();
        screen.press(FIREBALL).text();
        is_overtaken(&mut screen, Phone::answer(&aria, "20"));
        screen.press(keys);
        assert_eq!(hp(&screen), [36, 60, 30], "{keys}");
        screen.press("2<enter>");
        assert_eq!(hp(&screen), [36, 60, 22], "{keys}");
    }
    let (mut screen, [aria, _]) = seated();
    let ending = json!({"turn": Phone::me(&aria)["end_turn"]}).to_string();
    is_overtaken(&mut screen, Phone::post(&aria, "end-turn", "", &ending));
    assert_has(&screen.press(" ").text(), "A phone was just ahead");
    assert_eq!(screen.folder.state("game")["turn"], "Ogre");
}

#[test]
fn a_command_on_the_heels_of_the_last_answer_is_played_but_an_undo_is_not() {
    for (keys, hp_after) in [("dc 3<enter>", [36, 57, 30]), ("u", [36, 60, 30])] {
        let (mut screen, [aria, _]) = seated();
        screen.press(":save a dex 15 8 fire half<enter>").text();
        is_overtaken(&mut screen, Phone::answer(&aria, "20"));
        screen.press(keys);
        assert_eq!(hp(&screen), hp_after, "{keys}");
    }
}

#[test]
fn a_half_typed_undo_keeps_its_meaning() {
    let (mut screen, [aria, _]) = seated();
    screen
        .press(FIREBALL)
        .press(":<esc>dc 10<enter>:undo")
        .text();
    assert_eq!(takes(&mut screen, Phone::answer(&aria, "2")), 503);
    screen.press("<enter>");
    assert_eq!(hp(&screen), [40, 60, 30]);
}

#[test]
fn a_question_that_an_offer_opens_waits_for_the_gms_half_typed_command() {
    let (mut screen, [aria, _]) = seated();
    screen.press(":set a class=rogue level=3 weapon=dagger<enter>:attack c with=dagger by=a adv<enter>19<enter>3<enter>");
    screen.press("db 1").text();
    let taking = json!({"offer": Phone::me(&aria)["offers"][0]["id"]}).to_string();
    assert_eq!(
        takes(&mut screen, Phone::post(&aria, "offer", "", &taking)),
        200
    );
    screen.press("0<enter>");
    answers(&mut screen, &aria, "7");
    assert_eq!(hp(&screen), [40, 50, 20]);
}

#[test]
fn line_mode_prints_a_phones_answer_as_it_comes() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    table.close();
    let mut gm = LineMode::start(table.folder.path());
    gm.send("watch 0").expect("http");
    gm.send("save a,b dex 15 8 fire half").expect("Also open");
    let aria = gm.send("seat Aria").expect("http");
    assert_eq!(Phone::answer(&aria, "20").reply().0, 200);
    gm.expect("Aria answers by phone");
    gm.expect("? Bram: DEX save");
    assert_has(&gm.send("2").expect("Bram takes"), "30 → 22");
}

#[cfg(unix)]
mod in_a_terminal {
    use super::*;
    use crate::support::pty::Pty;

    /// Aria and Bram each owe a save.
    fn started(arguments: &[&str]) -> (Table<Dnd5e>, Pty) {
        let mut table = Table::<Dnd5e>::new(&FIGHT);
        table.run(&["save a,b dex 15 8 fire half"]);
        table.close();
        let mut fray = Pty::start(table.folder.path(), arguments, &[]);
        fray.resize(100, 70).expect("DEX save");
        (table, fray)
    }

    fn last_link(fray: &Pty) -> String {
        let shown = fray.screen().contents();
        let link = shown.lines().rfind(|line| line.starts_with("http"));
        link.unwrap().trim().to_owned()
    }

    /// With the link to Aria's seat.
    fn in_line_mode() -> (Table<Dnd5e>, Pty, String) {
        let (table, mut fray) = started(&["run", "game"]);
        fray.expect_prompt().press("watch 0<enter>");
        fray.expect("Only this computer").expect_prompt();
        fray.press("seat Aria<enter>");
        fray.expect("not connected").expect_prompt();
        let link = last_link(&fray);
        (table, fray, link)
    }

    #[test]
    fn a_phone_wakes_the_screen() {
        let (_table, mut fray) = started(&["game"]);
        fray.press("watch 0<enter>").expect("goes back");
        fray.press("x").expect("DEX save");
        fray.press("seat Aria<enter>");
        let link = last_link(fray.expect("not connected").expect("goes back"));
        fray.press("x").expect("DEX save");
        fray.press("1777").expect("1777");
        assert_eq!(Phone::answer(&link, "20").reply().0, 200);
        fray.expect("Answered by phone")
            .press("<enter>")
            .expect("Bram: DEX save");
        fray.press("2<enter>").expect("22/30");
    }

    #[test]
    fn line_mode_leaves_out_a_line_that_a_phone_overtook() {
        let (_table, mut fray, link) = in_line_mode();
        fray.press("1777").expect("1777");
        assert_eq!(Phone::answer(&link, "20").reply().0, 200);
        fray.expect("Aria answers by phone").expect_prompt();
        fray.press("<enter>").expect("left out").expect_prompt();
        fray.press("2<enter>").expect("30 → 22");
    }

    #[test]
    fn line_mode_confirms_a_command_that_was_begun_in_another_creatures_turn() {
        let (table, mut fray, link) = in_line_mode();
        fray.press("later all<enter>");
        fray.expect("> later all\n").expect_prompt();
        fray.press("next").expect("> next");
        let ending = json!({"turn": Phone::me(&link)["end_turn"]}).to_string();
        assert_eq!(Phone::post(&link, "end-turn", "", &ending).reply().0, 200);
        fray.expect("Ogre's turn").expect_prompt();
        fray.press("<enter>").expect("all the same").expect_prompt();
        assert_eq!(table.folder.state("game")["turn"], "Ogre");
        fray.press("<enter>").expect("Bram's turn");
    }
}
