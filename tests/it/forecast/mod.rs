//! The forecast: its figures, its tactics, and the ways to ask for one.

mod bestiaries;
mod exact;
mod program;
mod refusals;
mod screen;
mod tactics;

use std::sync::atomic::AtomicBool;

use fray::forecast::{Estimate, Report, Request, Tally, Watcher, forecast, log_of_fight};
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::view::Describe;
use fray::words::Refusal;

use crate::support::{Sandbox, share};

/// Four characters against a brute and four weaklings, with nothing but attack rolls.
const STANDARD: &str = include_str!("standard.txt");
const CASTERS: &str = include_str!("casters.txt");
const SKIRMISH: &str = include_str!("skirmish.txt");

fn fight<G: Describe>(lines: &str) -> Sandbox<G> {
    let lines = lines.lines().map(str::trim);
    Sandbox::new(&lines.filter(|line| !line.is_empty()).collect::<Vec<_>>())
}

fn request(fights: usize) -> Request {
    Request {
        fights: fights as u64,
        threads: 1,
        ..Request::new(None)
    }
}

fn try_forecast<G: Describe>(fight: &Sandbox<G>, request: &Request) -> Result<Report, Refusal> {
    let watcher = Watcher {
        is_cancelled: &AtomicBool::new(false),
        on_news: &|_| {},
    };
    forecast(fight.state(), request, &watcher)
}

#[track_caller]
fn report<G: Describe>(fight: &Sandbox<G>, fights: usize) -> Report {
    try_forecast(fight, &request(fights)).unwrap()
}

fn spread(report: &Report) -> &Tally {
    report.by_targeting(false)[0].1
}

fn focus(report: &Report) -> &Tally {
    report.by_targeting(false)[1].1
}

/// The logs of the first few fights under `spread`.
fn logs<G: Describe>(fight: &Sandbox<G>, fights: usize) -> Vec<String> {
    let log = |number| {
        let entries = log_of_fight(fight.state(), &request(fights), number).unwrap();
        let lines = entries.iter().map(|entry| format!("{}\n", entry.text));
        lines.collect()
    };
    (1..=fights as u64).map(log).collect()
}

/// The seed is fixed, so this cannot fail by chance from one run to the next. Twice the margin
/// leaves room for a change in the order of the dice.
#[track_caller]
fn assert_near(found: Estimate, truth: f64) {
    let is_near = (found.value - truth).abs() <= 2.0 * found.margin;
    assert!(is_near, "{found:?} is not {truth}");
}

/// A forecast takes short cuts that a logged fight does not: it keeps no backup and no tape.
#[track_caller]
fn assert_goes_as_at_the_table<G: Describe>(fight: &Sandbox<G>, report: &Report) {
    let tally = spread(report);
    let mut wins = 0;
    let mut lengths = vec![0; tally.lengths.len()];
    for log in logs(fight, tally.fights as usize) {
        let verdict = log.lines().last().unwrap();
        let rounds = verdict.split(' ').find_map(|word| word.parse().ok());
        lengths[rounds.unwrap_or(0_usize) - 1] += 1;
        wins += u64::from(verdict.starts_with("The party wins"));
    }
    assert_eq!((wins, &lengths[..]), (tally.wins, &tally.lengths[..]));
}

/// The figures are those of a plain program that knows only attack rolls, over 400,000 fights.
#[test]
fn the_standard_fight_has_its_known_figures() {
    let mut fight = fight::<Dnd5e>(STANDARD);
    // That program has no death saves, and so nobody who gets up on a natural 20.
    fight.run("set pcs death-saves=no");
    let report = report(&fight, share(1_500, 40_000));
    let known = [
        (spread(&report), 3.200, 0.051),
        (focus(&report), 3.400, 0.632),
    ];
    for (tally, rounds, anyone_down) in known {
        assert_near(tally.chance(tally.wins), 1.0);
        assert_near(tally.rounds(), rounds);
        assert_near(tally.chance(tally.anyone.down), anyone_down);
    }
}

fn is_the_same_on_any_threads<G: Describe>(lines: &str, fights: usize) {
    let fight = fight::<G>(lines);
    let with = |threads, seed| {
        let request = Request {
            threads,
            seed,
            ..request(fights)
        };
        try_forecast(&fight, &request).unwrap()
    };
    let on_one = with(1, 7);
    assert_eq!(on_one.played(), fights as u64);
    assert_eq!(with(3, 7), on_one);
    assert_ne!(with(1, 8).tallies, on_one.tallies);
}

#[test]
fn a_seed_gives_the_same_report_on_any_number_of_threads() {
    is_the_same_on_any_threads::<Dnd5e>(STANDARD, 200);
    is_the_same_on_any_threads::<Dnd5e>(CASTERS, 30);
    is_the_same_on_any_threads::<L5r>(SKIRMISH, 30);
}

#[test]
fn a_fight_goes_as_it_would_at_the_table() {
    let fights = share(8, 200);
    for lines in [STANDARD, CASTERS] {
        let fight = fight::<Dnd5e>(lines);
        assert_goes_as_at_the_table(&fight, &report(&fight, fights));
    }
    let skirmish = fight::<L5r>(SKIRMISH);
    assert_goes_as_at_the_table(&skirmish, &report(&skirmish, fights));
}

#[test]
fn a_cancelled_forecast_returns_with_what_it_has() {
    let is_cancelled = AtomicBool::new(false);
    let watcher = Watcher {
        is_cancelled: &is_cancelled,
        on_news: &|_| is_cancelled.store(true, std::sync::atomic::Ordering::Relaxed),
    };
    let fight = fight::<Dnd5e>(STANDARD);
    let report = forecast(fight.state(), &request(1_000_000_000), &watcher).unwrap();
    assert!(report.played() > 0 && !report.is_complete());
}
