//! From each key of a turn to its frame, among 200 creatures with 20 conditions each, at 160 by 45.
//! Timed in this process, with the write to disk, but with the frame drawn into memory.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::store::Saves;
use fray::tui::{App, Keymap, Look};
use fray::view::Describe;
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use crate::campaign::Campaign;
use crate::stopwatch::{FRAME, timed};
use crate::{keys, report};

const RUNS: usize = 50;

const OF_5E: &str =
    "blinded,charmed,deafened,frightened,poisoned,prone,restrained,invisible,bless,bane";
const OF_L5R: &str =
    "afflicted,dazed,disoriented,enraged,exhausted,immobilized,intoxicated,prone,silenced,hunted";

/// What is timed, and its keys. The last of each leaves the screen at the table.
const KEYS: [(&str, &str); 11] = [
    ("cursor", "jkGgmm"),
    ("next", " u"),
    ("damage", "da 1<enter>u"),
    ("attack's preview", "ab<esc>"),
    ("preview for all", "dall 1<esc>"),
    ("completion", "c<down> <tab><esc>"),
    ("command list", ":s<tab><esc>"),
    ("panes", "<tab><tab><tab><tab><esc>"),
    ("sheet and form", "v<esc>e<esc>"),
    ("log", "lt<esc>"),
    ("help", "?pro<esc>"),
];

fn measure<G: Describe>(game: &str, creatures: [&str; 2], standard: &str) {
    let own: Vec<_> = (0..10).map(|number| format!("z{number}")).collect();
    let conditions = format!("condition all {standard},{}", own.join(","));
    let [party, foes] = creatures;
    let lines = [
        "option dice=auto",
        party,
        foes,
        &conditions,
        "initiative a 99",
        "initiative",
    ];
    let campaign = Campaign::after::<G>(lines);
    let saves = Saves::new(Some(campaign.path().into())).unwrap();
    let file = campaign.path().join("game.ron");
    let look = Look {
        colour: true,
        ascii: false,
    };
    let mut app = App::new(saves, Some(file), look, Keymap::default(), Some(1)).unwrap();
    let mut terminal = Terminal::new(TestBackend::new(160, 45)).unwrap();
    terminal.draw(|frame| app.draw(frame)).unwrap();
    for (name, script) in KEYS {
        let mut samples = Vec::new();
        for key in keys::parse(&script.repeat(RUNS)) {
            let (taken, ()) = timed(|| {
                app.press(key);
                terminal.draw(|frame| app.draw(frame)).unwrap();
            });
            samples.push(taken);
        }
        report::latency(&format!("{game}: {name}"), samples, FRAME);
    }
}

pub fn run() {
    measure::<Dnd5e>("5e", ["pc Aria 400 15", "add goblin w x199"], OF_5E);
    measure::<L5r>("L5R", ["pc Akio", "add ronin x199"], OF_L5R);
}
