//! Playing a line, and what the screen then turns to.

use super::asking::Asking;
use super::importing::Arriving;
use super::log_search::LogSearch;
use super::{Mode, Page, Reader, Tracker, Unsaved};
use crate::model::{Campaign, CreatureId, Line, LogEntry, Question};
use crate::play::Response;
use crate::store::Error;
use crate::tui::app::Screen;
use crate::view::{Ink, Row, status};
use crate::watch::Watched;

/// Where play stood before a line, or before something that a phone did.
pub(super) struct Before<G: Watched> {
    pub campaign: Campaign<G>,
    pub questions: Vec<Question<G>>,
    pub waiting: Vec<CreatureId>,
    pub in_view: Option<CreatureId>,
}

impl<G: Watched> Tracker<G> {
    pub(super) fn note_position(&self) -> Before<G> {
        let asks = self.play.asks().iter();
        let waiting = self.play.state().queue.waiting.iter();
        Before {
            campaign: self.play.campaign().clone(),
            questions: asks.map(|ask| ask.question.clone()).collect(),
            waiting: waiting.map(|put_off| put_off.who).collect(),
            in_view: self.question().map(|question| question.who),
        }
    }

    /// Plays a line, and returns whether it was taken. If not, the reason is the message.
    pub(super) fn enter(&mut self, line: &Line) -> bool {
        // Lines may come faster than frames, and a question that is undone must lose its id.
        self.publish();
        let before = self.note_position();
        let is_an_answer = !before.questions.is_empty();
        let response = self.play.enter(line);
        let was_played = matches!(response, Ok(Response::Played(_)));
        self.message = None;
        self.log_search = LogSearch::default();
        match response {
            Err(why) => {
                self.report(&why);
                return false;
            }
            Ok(Response::Shown(showing)) => {
                let rows = status::showing(&self.play.position(), &showing);
                self.mode = Mode::Reader(Reader::new(&line.text, rows));
                return true;
            }
            Ok(Response::Forecast(encounter)) => {
                self.show_forecast(encounter.as_ref());
                return true;
            }
            Ok(Response::Share(order)) => {
                self.asking.start_afresh();
                return self.share(&order);
            }
            Ok(Response::Import(order)) => self.arriving = Some(Arriving::File(order)),
            Ok(Response::Told(words)) => {
                self.message = Some(Row::new(Ink::Warn, words));
                self.cards.clear();
                self.note_that_library_may_have_changed();
            }
            Ok(Response::Played(entries)) => self.show_played(entries, is_an_answer),
        }
        self.follow_changes(&before);
        self.asking = Asking::about(self.next_in_view(line, before.in_view, &before.questions));
        self.show_notices();
        if was_played && self.has_turn_passed(&before.campaign) {
            self.raise_waiting_question(&before.waiting);
        }
        true
    }

    /// An answer adds to the cards of its command.
    pub(super) fn show_played(&mut self, entries: Vec<LogEntry>, is_an_answer: bool) {
        let left_out: Vec<&str> = self.play.left_out().iter().map(|text| &**text).collect();
        if !left_out.is_empty() {
            self.message = Some(Row::new(Ink::Warn, left_out.join(" · ")));
        }
        if !is_an_answer {
            self.cards.clear();
        }
        self.cards
            .extend(entries.into_iter().filter(|entry| entry.card().is_some()));
    }

    pub(super) fn has_turn_passed(&self, was: &Campaign<G>) -> bool {
        self.play.campaign().fight.round_and_turn() != was.fight.round_and_turn()
    }

    /// Brings the side panes, the cursor and the page to what has changed.
    pub(super) fn follow_changes(&mut self, before: &Before<G>) {
        let was = &before.campaign;
        if before.questions.is_empty() {
            self.before = was
                .roster
                .iter()
                .map(|it| (it.id, G::tracked(it)))
                .collect();
        }
        self.unsaved = None;
        let now = self.play.campaign();
        let changed = now.roster.differing_from(&was.roster);
        let likeliest =
            changed.min_by_key(|it| (Some(it.id) == now.fight.turn, G::is_finished(it)));
        self.touched = likeliest.map(|it| it.id).or(self.touched);
        if self.has_turn_passed(was) {
            self.cursor = now.fight.turn.or(self.cursor);
            self.touched = None;
        }
        match self.page {
            Page::Library if self.play.asks().is_empty() => {}
            Page::Encounters if self.play.asks().is_empty() => {
                self.follow_new_encounter(was.encounters.len())
            }
            _ => self.turn_to(Page::Fight),
        }
    }

    /// A question that was put off comes back as its creature's turn starts.
    pub(super) fn raise_waiting_question(&mut self, waited_before: &[CreatureId]) {
        let queue = &self.play.state().queue;
        let waits = |id| waited_before.contains(&id) && queue.has_put_off(id);
        let Some(acting) = self.play.campaign().acting().filter(|it| waits(it.id)) else {
            return;
        };
        let resume = format!("resume {}", acting.tag);
        // What the start of the turn has shown still stands.
        let (before, cards) = (self.before.clone(), std::mem::take(&mut self.cards));
        self.run(&resume);
        self.before = before;
        self.cards.splice(..0, cards);
    }

    pub(super) fn report(&mut self, why: &Error) {
        let words = match why {
            Error::Refused(_) => why.to_string(),
            Error::Changed(_) | Error::Spoilt(_) => self.with_keys(&why.to_string()),
            _ => format!("Nothing was changed: {why}"),
        };
        match why {
            Error::Spoilt(_) => self.unsaved = Some(Unsaved::Spoilt),
            Error::Changed(_) => {
                self.unsaved = None;
                self.asking.start_afresh();
            }
            _ if why.is_about(self.play.path()) => self.unsaved = Some(Unsaved::WriteFailed),
            _ => {}
        }
        self.file_has_changed = matches!(why, Error::Changed(_) | Error::Spoilt(_));
        let notices: String = self
            .play
            .take_notices()
            .iter()
            .map(|notice| format!(" {notice}"))
            .collect();
        let stop = if notices.is_empty() { "" } else { "." };
        self.message = Some(
            Row::new(Ink::Bad, crate::words::capitalised(&words) + stop)
                .and(Ink::Warn, self.with_keys(&notices)),
        );
    }
}
