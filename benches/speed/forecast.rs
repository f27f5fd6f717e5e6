//! How many fights a forecast plays in a second, and what it costs the GM's keys.

use std::time::Duration;

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;

use crate::campaign::{Campaign, HP, blow};
use crate::report;
use crate::stopwatch::FRAME;

const STANDARD: &str = include_str!("../../tests/it/forecast/standard.txt");
const CASTERS: &str = include_str!("../../tests/it/forecast/casters.txt");
const SKIRMISH: &str = include_str!("../../tests/it/forecast/skirmish.txt");

const RUNS: usize = 5;
const BLOWS: u32 = 300;

pub fn run() {
    let standard = Campaign::after::<Dnd5e>(STANDARD.lines());
    rates("standard fight", &standard, 2, 30_000);
    rates(
        "casters",
        &Campaign::after::<Dnd5e>(CASTERS.lines()),
        4,
        1_000,
    );
    rates(
        "L5R skirmish",
        &Campaign::after::<L5r>(SKIRMISH.lines()),
        2,
        2_000,
    );

    for fights in ["1000", "200000"] {
        let (_, peak) = standard.peak_memory(&["forecast", "game", "--fights", fights]);
        println!("peak memory, {fights:>6} fights      {peak:>8.2} MiB");
    }
    for creatures in [8, 200] {
        keys_while_it_runs(creatures);
    }
}

/// `scenarios` is how many ways each fight is played: two tactics, and each again without Resolve.
fn rates(name: &str, campaign: &Campaign, scenarios: u32, fights: u32) {
    let count = fights.to_string();
    let time_on = |threads| {
        let arguments = ["forecast", "game", "--fights", &count, "--threads", threads];
        campaign.fray(&arguments, "")
    };
    let (on_one, on_two) = (0..RUNS).map(|_| (time_on("1"), time_on("2"))).unzip();
    let rate = |times| f64::from(scenarios * fights) / report::median(times).as_secs_f64();
    let (on_one, on_two) = (rate(on_one), rate(on_two));
    let gain = on_two / on_one;
    println!(
        "{name:<32} {on_one:>8.0} fights a second, and {on_two:.0} on two threads: {gain:.2}x"
    );
}

/// Each blow stops the forecast and starts another.
fn keys_while_it_runs(creatures: usize) {
    let party = format!("pc Aria {HP} 15 weapon=maul;pc Bram 49 18 weapon=maul");
    let foes = format!(
        "option dice=auto;add ogre x{};initiative a 99;initiative",
        creatures - 2
    );
    let campaign = Campaign::after::<Dnd5e>(party.split(';').chain(foes.split(';')));
    let mut fray = campaign.open().1;
    fray.press("f").expect("Party wins");
    let timed_blow = |hp| {
        std::thread::sleep(Duration::from_millis(20));
        blow(&mut fray, hp)
    };
    let blows = (HP - BLOWS..HP).rev().map(timed_blow).collect();
    report::latency(
        &format!("damage key, forecasting {creatures}"),
        blows,
        FRAME,
    );
}
