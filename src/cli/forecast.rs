//! `fray forecast`, and the same command in line mode.

use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use super::arguments::Forecast;
use super::{Failure, Output};
use crate::command::encounter_called;
use crate::forecast::{Report, Request, Tactics, Watcher, forecast, log_of_fight};
use crate::model::{State, with_game};
use crate::play::ReadOnlyCampaign;
use crate::store::{RealDisk, Saves, Source};
use crate::view::{self, Describe};
use crate::words::{Refusal, refuse};

/// The columns that the report may take.
const ROOM: usize = 79;
/// A run that is over sooner than this shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);
const BAR: u64 = 30;

pub fn run(
    options: &Forecast,
    saves: &Saves,
    seed: Option<u64>,
    out: &mut Output,
) -> Result<(), Failure> {
    let source = Source::read(&RealDisk, &saves.find(&options.campaign)?)?;
    with_game!(source.system, G => {
        let campaign = ReadOnlyCampaign::<G>::new(&source, saves)?;
        run_on(&campaign, options, seed, out)
    })
}

fn run_on<G: Describe>(
    campaign: &ReadOnlyCampaign<G>,
    options: &Forecast,
    seed: Option<u64>,
    out: &mut Output,
) -> Result<(), Failure> {
    let state = &campaign.position().state_to_forecast();
    let typed = options.encounter.as_deref();
    let encounter = typed.map(|name| encounter_called(&state.campaign, name));
    let usual = Request::new(encounter.transpose()?);
    let request = Request {
        fights: options.fights,
        seed: seed.unwrap_or(usual.seed),
        threads: options.threads.map_or(usual.threads, usize::from),
        ..usual
    };
    if let Some(number) = options.show {
        if number > request.fights {
            refuse!(
                "--show {number} is past the last of {} fights",
                request.fights
            );
        }
        return Ok(out.entries(&log_of_fight(state, &request, number)?)?);
    }
    if options.json {
        let report = with_progress(state, &request)?;
        return Ok(out.json(&view::forecast::json(&report))?);
    }
    print(state, &request, out)
}

pub fn print<G: Tactics>(
    state: &State<G>,
    request: &Request,
    out: &mut Output,
) -> Result<(), Failure> {
    let report = with_progress(state, request)?;
    out.line(view::forecast::title(&report))?;
    Ok(out.lines(view::forecast::rows(&report, ROOM))?)
}

/// A long run has a bar on standard error, if that is a terminal.
fn with_progress<G: Tactics>(state: &State<G>, request: &Request) -> Result<Report, Refusal> {
    let begun = Instant::now();
    let is_watched = io::stderr().is_terminal();
    let has_bar = AtomicBool::new(false);
    let show_bar = |report: &Report| {
        if is_watched && begun.elapsed() >= PATIENCE {
            has_bar.store(true, Ordering::Relaxed);
            overwrite_line(&bar(report.played(), request.fights));
        }
    };
    let watcher = Watcher {
        is_cancelled: &AtomicBool::new(false),
        on_news: &show_bar,
    };
    let report = forecast(state, request, &watcher);
    if has_bar.into_inner() {
        overwrite_line(&" ".repeat(bar(request.fights, request.fights).len()));
        overwrite_line("");
    }
    report
}

fn bar(played: u64, wanted: u64) -> String {
    let filled = "#".repeat((played * BAR / wanted.max(1)) as usize);
    format!(
        "[{filled:width$}] {played} of {wanted} fights",
        width = BAR as usize
    )
}

/// A bar that cannot be drawn is no reason to stop.
fn overwrite_line(text: &str) {
    let _ = write!(io::stderr(), "\r{text}");
}
