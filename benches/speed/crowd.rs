//! Lines that touch every creature, among 2,000 and among 200, through `fray run`. Ten times the roster may take ten times as long.

use std::time::Duration;

use fray::model::dnd5e::Dnd5e;

use crate::campaign::Campaign;
use crate::report;

const RUNS: usize = 9;

/// Each line that is timed, after the line that sets its scene.
const LINES: [(&str, &str); 9] = [
    ("option dice=ask;save all dex 15 6 fire", "later all"),
    ("option dice=ask;save all dex 15 6 fire;later all", "end"),
    ("", "status all"),
    ("", "damage all 1"),
    ("", "save all dex 15 1d4 fire"),
    ("", "condition all prone 2"),
    ("", "initiative"),
    ("initiative", "next"),
    ("", "remove all"),
];

fn time(creatures: usize, scene: &str, line: &str) -> Duration {
    let add = format!("add Thug 900 12 x{creatures}");
    let lines = ["option dice=auto", &add]
        .into_iter()
        .chain(scene.split_terminator(';'));
    let campaign = Campaign::after::<Dnd5e>(lines);
    let once = |_| {
        let taken = campaign.fray(&["run", "game"], &format!("{line}\n"));
        if !line.starts_with("status") {
            campaign.fray(&["run", "game"], "back\n");
        }
        taken
    };
    report::median((0..RUNS).map(once).collect())
}

pub fn run() {
    for (scene, line) in LINES {
        report::ratio(
            &format!("{line}, 2,000"),
            time(2000, scene, line),
            time(200, scene, line),
            12.0,
        );
    }
}
