//! Sharing the fights out among threads, and adding up what they find.

use std::collections::HashSet;
use std::num::NonZero;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::bout::{Interruption, Pace};
use super::tally::Verdict;
use super::worker::{Draw, Worker};
use super::{MOST_ROUNDS, Played, Report, Scenario, Tactics, Tally, Targeting};
use crate::model::{LogEntry, State};
use crate::words::{Refusal, Text, Word, counted};

/// A thread plays about so many creatures' worth of fights before it adds them to the report.
const CREATURES_IN_A_BATCH: usize = 200;
const TIME_BETWEEN_NEWS: Duration = Duration::from_millis(100);

/// What to forecast.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    /// By its whole name. `None` for the fight as it stands.
    pub encounter: Option<Text>,
    /// In each scenario.
    pub fights: u64,
    pub seed: u64,
    pub threads: usize,
}

impl Request {
    pub const USUAL_FIGHTS: u64 = 10_000;

    /// On every core. The seed is fixed, so that a figure moves only when the fight does.
    pub fn new(encounter: Option<Text>) -> Self {
        Self {
            encounter,
            fights: Self::USUAL_FIGHTS,
            seed: 0,
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
        }
    }
}

/// Whoever waits for a forecast.
pub struct Watcher<'a> {
    /// Once this is set, the forecast returns within a turn, with what it has so far.
    pub is_cancelled: &'a AtomicBool,
    /// Hears the findings so far, some ten times a second.
    pub on_news: &'a (dyn Fn(&Report) + Sync),
}

/// What the threads of one forecast share.
struct Job<'a> {
    request: &'a Request,
    watcher: &'a Watcher<'a>,
    next_fight: AtomicU64,
    /// With when the watcher last heard of it.
    report: Mutex<Option<(Report, Instant)>>,
}

/// Plays the fights, and changes nothing. The result does not depend on the number of threads.
pub fn forecast<G: Tactics>(
    state: &State<G>,
    request: &Request,
    watcher: &Watcher,
) -> Result<Report, Refusal> {
    let threads = rayon::ThreadPoolBuilder::new().num_threads(request.threads);
    let threads = threads
        .build()
        .map_err(|why| Refusal::new(format!("the forecast cannot start its threads: {why}")))?;
    let job = Job {
        request,
        watcher,
        next_fight: AtomicU64::new(0),
        report: Mutex::new(None),
    };
    let results = threads.broadcast(|_| job.work(state));
    results.into_iter().collect::<Result<(), _>>()?;
    let report = job.report.into_inner();
    let report = report.unwrap_or_else(PoisonError::into_inner);
    let (report, _) = report.ok_or_else(|| Refusal::new("no fight was played"))?;
    Ok(report)
}

impl Job<'_> {
    fn work<G: Tactics>(&self, state: &State<G>) -> Result<(), Refusal> {
        let mut worker = Worker::new(state, self.request.encounter.as_ref())?;
        let size = (CREATURES_IN_A_BATCH / worker.start.sample.roster.len().max(1)).max(1) as u64;
        let mut own = self.empty_report(&worker);
        loop {
            let first = self.next_fight.fetch_add(size, Ordering::Relaxed);
            let numbers = first..first.saturating_add(size).min(self.request.fights);
            let is_last = numbers.is_empty();
            match self.play_batch(&mut worker, numbers, &mut own) {
                Ok(()) => {}
                Err(Interruption::Cancelled) => return Ok(()),
                Err(other) => {
                    self.next_fight
                        .store(self.request.fights, Ordering::Relaxed);
                    return Err(why_stuck(other));
                }
            }
            self.hand_in(&mut own, &worker, is_last);
            if is_last {
                return Ok(());
            }
        }
    }

    fn empty_report<G: Tactics>(&self, worker: &Worker<G>) -> Report {
        let start = &worker.start;
        let has_resolve = G::without_resolve(&start.sample.options).is_some();
        let mut tallies = Vec::new();
        for is_without_resolve in [false, true] {
            for &targeting in Targeting::ALL {
                let scenario = Scenario {
                    targeting,
                    is_without_resolve,
                };
                if has_resolve || !is_without_resolve {
                    tallies.push((scenario, Tally::new(start.characters.len())));
                }
            }
        }
        let name_of = |&who: &_| Text::new(start.sample.roster.name(who));
        Report {
            encounter: self.request.encounter.clone(),
            wanted: self.request.fights,
            seed: self.request.seed,
            mark: G::MARK,
            characters: start.characters.iter().map(name_of).collect(),
            tallies,
            unplayed: worker.unplayed(),
        }
    }

    fn play_batch<G: Tactics>(
        &self,
        worker: &mut Worker<G>,
        numbers: Range<u64>,
        own: &mut Report,
    ) -> Played {
        for number in numbers {
            for (scenario, tally) in &mut own.tallies {
                let draw = Draw {
                    seed: self.request.seed,
                    number,
                    scenario: *scenario,
                };
                tally.count(&worker.play(draw, self.watcher.is_cancelled)?);
            }
        }
        Ok(())
    }

    /// Moves a thread's `own` counts to the report that all share.
    fn hand_in<G: Tactics>(&self, own: &mut Report, worker: &Worker<G>, is_last: bool) {
        let mut shared = self.report.lock().unwrap_or_else(PoisonError::into_inner);
        let (report, last_news) =
            shared.get_or_insert_with(|| (self.empty_report(worker), Instant::now()));
        for ((_, sum), (_, tally)) in report.tallies.iter_mut().zip(&mut own.tallies) {
            sum.add(tally);
            *tally = Tally::new(tally.characters.len());
        }
        let is_news_due = last_news.elapsed() >= TIME_BETWEEN_NEWS;
        if is_news_due || is_last {
            let unplayed: HashSet<_> = worker.unplayed().into_iter().collect();
            report.unplayed.retain(|each| unplayed.contains(each));
        }
        if is_news_due {
            (self.watcher.on_news)(report);
            *last_news = Instant::now();
        }
    }
}

fn why_stuck(interruption: Interruption) -> Refusal {
    match interruption {
        Interruption::Stuck(why) => Refusal::new(format!("the fight cannot be played: {why}")),
        _ => Refusal::new("the fight was broken off"),
    }
}

/// The log of one of a forecast's fights under `spread`, as the table would have written it.
/// `number` counts from 1.
pub fn log_of_fight<G: Tactics>(
    state: &State<G>,
    request: &Request,
    number: u64,
) -> Result<Vec<LogEntry>, Refusal> {
    let mut worker = Worker::new(state, request.encounter.as_ref())?;
    let draw = Draw {
        seed: request.seed,
        number: number.saturating_sub(1),
        scenario: Scenario {
            targeting: Targeting::Spread,
            is_without_resolve: false,
        },
    };
    let mut log = Vec::new();
    let is_cancelled = AtomicBool::new(false);
    let ending = worker.play_at(Pace::AsAtTheTable, draw, Some(&mut log), &is_cancelled);
    let ending = ending.map_err(why_stuck)?;
    let rounds = counted(ending.rounds, "round");
    let verdict = match ending.verdict {
        Verdict::Won => format!("The party wins in {rounds}"),
        Verdict::Lost => format!("The party loses in {rounds}"),
        Verdict::Unfinished => format!("The fight is unfinished after {MOST_ROUNDS} rounds"),
    };
    let refusal = ending
        .refusal
        .map(|why| format!("The rules refused: {why}"));
    for text in refusal.into_iter().chain([verdict]) {
        log.push(LogEntry {
            text: text.into(),
            ..LogEntry::default()
        });
    }
    Ok(log)
}
