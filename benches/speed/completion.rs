//! Completion and the list of help's topics, among 200 creatures with 20 conditions each. Timed in this process.

use std::hint::black_box;
use std::rc::Rc;
use std::time::Duration;

use fray::command::complete;
use fray::dice::Random;
use fray::model::dnd5e::Dnd5e;
use fray::play::Play;
use fray::store::{RealDisk, Saves, Source};
use fray::view::help::topics;

use crate::campaign::Campaign;
use crate::report;
use crate::stopwatch::timed;

const RUNS: usize = 200;

const LINES: [&str; 12] = [
    "attack ",
    "attack gob",
    "attack c ",
    "use ",
    "cast ",
    "cast by=b ",
    "cast fireball ",
    "condition c ",
    "clear all ",
    "counter all ",
    "set c ",
    "help ",
];

pub fn run() {
    let names: Vec<_> = (0..20).map(|number| format!("z{number}")).collect();
    let conditions = format!("condition all {}", names.join(","));
    let campaign = Campaign::after::<Dnd5e>([
        "option dice=auto",
        "add archmage at=99",
        "pc Aria 40 15",
        "add goblin w x198",
        &conditions,
        "initiative",
    ]);
    let saves = Saves::new(Some(campaign.path().into())).unwrap();
    let source = Source::read(&RealDisk, &campaign.path().join("game.ron")).unwrap();
    let dice = Box::new(Random::new(Some(1)));
    let play = Play::<Dnd5e>::open(Rc::new(RealDisk), source, &saves, dice).unwrap();
    for line in LINES {
        let once = |_| timed(|| black_box(complete(play.context(), line, &[]))).0;
        let samples = (0..RUNS).map(once).collect();
        report::latency(
            &format!("complete `{line}`"),
            samples,
            Duration::from_millis(4),
        );
    }
    let once = |_| timed(|| black_box(topics(play.context()))).0;
    let samples = (0..RUNS).map(once).collect();
    report::latency("help's topics", samples, Duration::from_millis(16));
}
