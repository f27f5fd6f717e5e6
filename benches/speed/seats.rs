//! From a tap to the GM's screen, and what seats and pages cost the GM.

use std::time::Duration;

use fray::model::dnd5e::Dnd5e;

use crate::campaign::{Campaign, HP, blow};
use crate::floors::{medians, processor_time};
use crate::phone::Phone;
use crate::pty::Pty;
use crate::report;
use crate::stopwatch::timed;
use crate::watch::{all_show, link_on};

const SEATS: usize = 8;
const PAGES: usize = 40;
const TAP: Duration = Duration::from_millis(50);
/// Long enough for the pages to have the question.
const BEFORE_A_TAP: Duration = Duration::from_millis(30);
/// Sooner than this after a tap, the GM's keys are held back.
const REACTION_TIME: Duration = Duration::from_millis(510);

/// Aria acts first. The foes have three conditions each.
fn campaign(creatures: usize) -> Campaign {
    let mut lines = vec!["option dice=auto".to_owned(), format!("pc Aria {HP} 15")];
    let others = ["Bram", "Cora", "Dain", "Edda", "Finn", "Gale", "Hugh"];
    lines.extend(others.map(|name| format!("pc {name} 40 15 class=wizard level=9")));
    lines.push(format!("add goblin w x{}", creatures - SEATS));
    let rest = [
        "condition foes poisoned,prone,deafened",
        "initiative a 99",
        "initiative",
        "option dice=players",
    ];
    lines.extend(rest.map(String::from));
    Campaign::after::<Dnd5e>(lines.iter().map(String::as_str))
}

/// Aria's link, and a phone at every seat and every page.
fn fill_the_room(fray: &mut Pty) -> (String, Vec<Phone>) {
    let mut links = vec![link_on(fray.press("w0<enter>").expect("goes back")); PAGES];
    for _ in 0..SEATS {
        fray.press("<down>").expect("gives a seat");
        links.push(link_on(fray.press("<enter>").expect("changes this link")));
    }
    let mut phones: Vec<_> = links
        .iter()
        .map(|link| Phone::get(link, "events"))
        .collect();
    phones.iter_mut().for_each(|phone| drop(phone.event()));
    fray.press("x").expect("phones 8/8");
    (links.swap_remove(PAGES), phones)
}

pub fn run() {
    for creatures in [20, 200] {
        let (seated, alone) = (campaign(creatures), campaign(creatures));
        let (mut fray, mut unwatched) = (seated.open().1, alone.open().1);
        let (aria, mut phones) = fill_the_room(&mut fray);
        // Each key follows as long a rest, since a processor that has slept is slower.
        let rested_blow = |program: &mut Pty, hp| {
            std::thread::sleep(Duration::from_millis(15));
            blow(program, hp)
        };
        let [with, without] = medians(|hp| {
            let key = rested_blow(&mut fray, hp);
            all_show(&mut phones, hp);
            [key, rested_blow(&mut unwatched, hp)]
        });
        report::ratio(
            &format!("key with 8 seats, 40 pages, {creatures}"),
            with,
            without,
            1.1,
        );

        let before = processor_time(fray.id());
        std::thread::sleep(Duration::from_secs(10));
        let used = processor_time(fray.id()) - before;
        report::figure(
            "waiting with all of them, 10 s",
            used.as_secs_f64() * 1e3,
            "ms of CPU",
            10.0,
        );

        // Nobody reads the feeds from here on, so they must not fill up.
        for mut phone in phones {
            std::thread::spawn(move || std::io::copy(&mut phone.0, &mut std::io::sink()));
        }
        let tap = |_| {
            fray.press(":save a dex 5<enter>")
                .expect("Aria: DEX save, DC 5 ━");
            std::thread::sleep(BEFORE_A_TAP);
            let question = Phone::me(&aria)["questions"][0]["id"].take();
            let body = format!(r#"{{"question": {question}, "answer": "20"}}"#);
            let (took, mut phone) = timed(|| {
                let phone = Phone::post(&aria, "answer", "", &body);
                fray.expect_that("no question", |screen| !screen.contains("DC 5 ━"));
                phone
            });
            assert_eq!(phone.reply().0, 200);
            std::thread::sleep(REACTION_TIME);
            took
        };
        report::latency(
            &format!("a tap to the screen, among {creatures}"),
            (0..100).map(tap).collect(),
            TAP,
        );
    }
}
