//! The forecast's pane. Its fights are played on other threads, and begin again whenever the
//! campaign changes.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};

use ratatui::layout::Rect;

use super::{Page, Pane, Tracker};
use crate::forecast::{Report, Request, Tactics, Watcher, forecast};
use crate::model::State;
use crate::play::Play;
use crate::tui::canvas::Canvas;
use crate::view::{self, Ink, Row};
use crate::watch::Watched;
use crate::words::{Refusal, Text, capitalised};

/// What a forecast is of.
#[derive(Debug, Clone, PartialEq, Eq)]
enum Subject {
    Fight,
    Encounter(Text),
}

type Findings = Result<Report, Refusal>;

/// What the GM's thread shares with the one that runs a forecast.
#[derive(Default)]
struct Shared {
    is_cancelled: AtomicBool,
    /// Those that have not been drawn yet.
    news: Mutex<Option<Findings>>,
}

/// A forecast of one state, under way or done. Dropping it stops it.
pub(super) struct Forecasting<G: Tactics> {
    subject: Subject,
    state: State<G>,
    library_may_have_changed: bool,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
    findings: Option<Findings>,
    /// Those of the state before, which stand in until the first news.
    outdated: Option<Report>,
}

impl<G: Watched> Forecasting<G> {
    /// It waits for the `earlier` to stop, so that quick keys do not pile up threads.
    fn begin(subject: Subject, play: &Play<G>, mut earlier: Option<Self>) -> Self {
        let earlier_thread = earlier.as_mut().and_then(|it| it.thread.take());
        let of_the_same = earlier.as_mut().filter(|it| it.subject == subject);
        let outdated = of_the_same.and_then(Self::take_report);
        drop(earlier);

        let shared = Arc::new(Shared::default());
        let job = Job {
            state: play.position().state_to_forecast(),
            request: request_for(&subject),
            shared: shared.clone(),
            gm: thread::current(),
        };
        let spawned = thread::Builder::new().spawn(move || {
            // One that has failed has said so already.
            let _ = earlier_thread.map(JoinHandle::join);
            job.run();
        });
        let failure = spawned.as_ref().err();
        let failure = failure.map(|why| Refusal::new(format!("the forecast cannot start: {why}")));
        Self {
            subject,
            state: play.state().clone(),
            library_may_have_changed: false,
            shared,
            findings: failure.map(Err),
            thread: spawned.ok(),
            outdated,
        }
    }

    fn take_report(&mut self) -> Option<Report> {
        match self.findings.take() {
            Some(findings) => findings.ok(),
            None => self.outdated.take(),
        }
    }

    /// Creatures that have not changed are shared, so this is quick even in a crowd.
    fn is_of(&self, subject: &Subject, state: &State<G>) -> bool {
        let then = &self.state.campaign;
        let now = &state.campaign;
        !self.library_may_have_changed
            && self.subject == *subject
            && then.roster.is_shared_with(&now.roster)
            && then.fight == now.fight
            && then.options == now.options
            && Arc::ptr_eq(&then.encounters, &now.encounters)
            && Arc::ptr_eq(&then.house, &now.house)
            && self.state.queue == state.queue
    }

    fn take_news(&mut self) {
        let mut news = self
            .shared
            .news
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        self.findings = news.take().or(self.findings.take());
    }

    /// Whether there is more to come than has been drawn.
    pub fn is_under_way(&self) -> bool {
        match &self.findings {
            None => true,
            Some(findings) => findings.as_ref().is_ok_and(|it| !it.is_complete()),
        }
    }

    fn title(&self) -> String {
        match (&self.findings, &self.subject) {
            (Some(Ok(report)), _) => view::forecast::title(report),
            (_, Subject::Fight) => "Forecast: this fight".into(),
            (_, Subject::Encounter(name)) => format!("Forecast: {name}"),
        }
    }

    pub fn rows(&self, room: u16) -> Vec<Row> {
        let faint = |row: Row| Row::new(Ink::Faint, row.to_string());
        match (&self.findings, &self.outdated) {
            (Some(Ok(report)), _) => view::forecast::rows(report, room.into()),
            (Some(Err(why)), _) => vec![Row::new(Ink::Warn, capitalised(&why.to_string()))],
            (None, Some(outdated)) => {
                let rows = view::forecast::rows(outdated, room.into());
                rows.into_iter().map(faint).collect()
            }
            (None, None) => vec![Row::new(Ink::Faint, "Playing the first fights…")],
        }
    }
}

impl<G: Tactics> Drop for Forecasting<G> {
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
    }
}

/// One core is left for the GM's keys.
fn request_for(subject: &Subject) -> Request {
    let usual = Request::new(match subject {
        Subject::Fight => None,
        Subject::Encounter(name) => Some(name.clone()),
    });
    Request {
        threads: (usual.threads - 1).max(1),
        ..usual
    }
}

struct Job<G: Tactics> {
    state: State<G>,
    request: Request,
    shared: Arc<Shared>,
    gm: thread::Thread,
}

impl<G: Tactics> Job<G> {
    fn run(&self) {
        let is_cancelled = &self.shared.is_cancelled;
        if is_cancelled.load(Ordering::Relaxed) {
            return;
        }
        let watcher = Watcher {
            is_cancelled,
            on_news: &|report| self.tell(Ok(report.clone())),
        };
        self.tell(forecast(&self.state, &self.request, &watcher));
    }

    fn tell(&self, findings: Findings) {
        let mut news = self
            .shared
            .news
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        *news = Some(findings);
        drop(news);
        self.gm.unpark();
    }
}

impl<G: Watched> Tracker<G> {
    /// Opens the pane under the fight, or closes it.
    pub(super) fn toggle_forecast(&mut self) {
        self.wants_forecast = !self.wants_forecast;
        self.look_at(Pane::Roster);
    }

    pub(super) fn show_forecast(&mut self, encounter: Option<&Text>) {
        match encounter {
            Some(name) => self.turn_to_encounter(name),
            None => {
                self.wants_forecast = true;
                self.turn_to(Page::Fight);
            }
        }
    }

    /// Your own spells are in the library, and so no change to one shows in the campaign.
    pub(super) fn note_that_library_may_have_changed(&mut self) {
        if let Some(forecasting) = &mut self.forecasting {
            forecasting.library_may_have_changed = true;
        }
    }

    /// The encounters' page always has a forecast, of the one at its cursor.
    fn subject_in_view(&self) -> Option<Subject> {
        match self.page {
            Page::Fight => self.wants_forecast.then_some(Subject::Fight),
            Page::Encounters => self.encounter_at_cursor().map(Subject::Encounter),
            Page::Library => None,
        }
    }

    /// Starts, stops or takes in the forecast, to match what is about to be drawn.
    pub(super) fn refresh_forecast(&mut self) {
        let state = self.play.state();
        self.forecasting = match (self.subject_in_view(), self.forecasting.take()) {
            (None, _) => None,
            (Some(subject), Some(running)) if running.is_of(&subject, state) => Some(running),
            (Some(subject), earlier) => Some(Forecasting::begin(subject, &self.play, earlier)),
        };
        if let Some(forecasting) = &mut self.forecasting {
            forecasting.take_news();
        }
    }

    /// There are none while the pane is closed.
    pub(super) fn forecast_rows(&self, room: u16) -> Vec<Row> {
        let forecasting = self.forecasting.as_ref();
        forecasting.map_or_else(Vec::new, |it| it.rows(room))
    }

    /// Its border has been drawn.
    pub(super) fn draw_forecast(&mut self, canvas: &mut Canvas, area: Rect, rows: &[Row]) {
        if let Some(forecasting) = self.forecasting.as_ref().filter(|_| !area.is_empty()) {
            self.draw_title(canvas, area, Pane::Forecast, &forecasting.title());
            self.fill(canvas, area, Pane::Forecast, rows);
        }
    }
}
