//! From the GM's key to the players' terminal and to 20 pages, and what being watched costs the GM.

use std::time::Duration;

use crate::campaign::{Campaign, HP, blow};
use crate::floors::medians;
use crate::phone::Phone;
use crate::pty::Pty;
use crate::report;
use crate::stopwatch::timed;

const TARGET: Duration = Duration::from_millis(250);

/// The one at the top of a screen.
pub fn link_on(program: &mut Pty) -> String {
    let screen = program.screen().contents();
    screen.lines().next().unwrap().trim().to_owned()
}

/// Twenty that read.
fn pages(program: &mut Pty) -> Vec<Phone> {
    let link = link_on(program);
    let mut phones: Vec<_> = (0..20).map(|_| Phone::get(&link, "events")).collect();
    phones.iter_mut().for_each(|phone| drop(phone.event()));
    phones
}

pub fn all_show(phones: &mut [Phone], hp: u32) {
    phones
        .iter_mut()
        .for_each(|phone| assert!(phone.event().contains(&format!("\"value\":{hp},"))));
}

pub fn run() {
    let (watched, alone) = (Campaign::new(20, 0), Campaign::new(20, 0));
    let (mut fray, mut unwatched) = (watched.open().1, alone.open().1);
    let mut own_pages = pages(fray.press("w0<enter>").expect("goes back"));
    fray.press("x").expect("watched");
    let mut television = Pty::start(watched.path(), &["watch", "game"], &[]);
    let mut server = Pty::start(watched.path(), &["watch", "game", "--web", "0"], &[]);
    let mut other_pages = pages(server.resize(80, 40).expect("Ctrl-C"));

    let (mut on_pages, mut on_all) = (Vec::new(), Vec::new());
    let [with, without] = medians(|hp| {
        let key = blow(&mut fray, hp);
        on_pages.push(key + timed(|| all_show(&mut own_pages, hp)).0);
        let rest = timed(|| {
            (
                television.expect(&format!("{hp}/{HP}")).id(),
                all_show(&mut other_pages, hp),
            )
        })
        .0;
        on_all.extend(on_pages.last().map(|so_far| *so_far + rest));
        [key, blow(&mut unwatched, hp)]
    });
    report::latency("key to the tracker's 20 pages", on_pages, TARGET);
    report::latency("and to `watch` and 20 more", on_all, TARGET);
    report::ratio("damage key while watched", with, without, 1.05);
}
