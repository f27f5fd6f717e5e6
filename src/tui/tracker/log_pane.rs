//! The log pane. It shows the log in brief, and every line while it has the focus.

use ratatui::layout::Rect;

use super::{Pane, Tracker, log_search};
use crate::tui::canvas::{Canvas, inside};
use crate::tui::{Act, Scope};
use crate::view::text::wrapped;
use crate::view::{Ink, Row, digest};
use crate::watch::Watched;

/// The lines that are read for each row, which is more than a row usually stands for.
const LINES_A_ROW: usize = 8;
/// The most lines that are read back to find where a command began.
const MOST_LINES: usize = 2_000;

impl<G: Watched> Tracker<G> {
    pub(super) fn draw_log(&mut self, canvas: &mut Canvas, area: Rect) {
        let inner = inside(area);
        if inner.is_empty() {
            return;
        }
        self.draw_title(canvas, area, Pane::Log, "Log");
        let rows = if self.focus == Pane::Log {
            let rows = self.log_in_full(inner);
            self.scroll = rows.len().saturating_sub(inner.height.into());
            canvas.overflow_note(area, 0, self.scroll);
            rows
        } else {
            let rows = self.log_in_brief(inner);
            if let Some(key) = self.key_for_the_dice().filter(|_| !rows.is_empty()) {
                canvas.note(area, &format!("{key} dice"));
            }
            rows
        };
        canvas.rows(inner, rows.iter().rev());
        if rows.is_empty() {
            let [damage, roll] = ["damage", "roll"].map(|verb| self.key_for(Act::Type(verb)));
            let words = format!("Every roll lands here. {damage} deals damage; {roll} rolls dice.");
            canvas.row(inner, &Row::new(Ink::Faint, words));
        }
    }

    fn key_for_the_dice(&self) -> Option<String> {
        let scope = match (&self.mode, self.question()) {
            (super::Mode::Table, Some(_)) => Scope::Question,
            (super::Mode::Table, None) => Scope::Fight,
            _ => return None,
        };
        Some(self.keymap.label(scope, Act::Log)).filter(|key| !key.is_empty())
    }

    /// Latest first.
    fn log_in_brief(&mut self, inner: Rect) -> Vec<Row> {
        let height = usize::from(inner.height);
        let journal = &mut self.play.journal;
        // A row may stand for lines from anywhere in its command.
        let least = height * LINES_A_ROW;
        let mut command_at = |line| Some(journal.back(line)?.gist.as_ref()?.line);
        let start = match command_at(least) {
            Some(command) => (least..MOST_LINES).find(|&line| command_at(line) != Some(command)),
            None => Some(least),
        };
        let start = start.unwrap_or(MOST_LINES);
        let entries = journal.entries();
        let rows = digest(entries.range(entries.len().saturating_sub(start + 1)..));
        // The start of the latest row says more than its end does.
        let lines = |row: &Row| {
            wrapped(row, inner.width.into())
                .into_iter()
                .take(height)
                .rev()
        };
        rows.iter().rev().flat_map(lines).take(height).collect()
    }

    /// Latest first, back to the top of the pane as it is scrolled.
    fn log_in_full(&mut self, inner: Rect) -> Vec<Row> {
        let wanted = self.scroll.saturating_add(inner.height.into());
        let journal = &mut self.play.journal;
        self.log_search
            .advance(journal, self.finding.text(), wanted);
        let lines = |&line: &usize| {
            let row = log_search::row(journal, line);
            wrapped(&row, inner.width.into()).into_iter().rev()
        };
        let found = self.log_search.found().iter();
        let mut rows: Vec<Row> = found.flat_map(lines).take(wanted).collect();
        let note = self.log_search.note().filter(|_| rows.len() < wanted);
        rows.extend(note.map(|note| Row::new(Ink::Faint, note)));
        rows
    }
}
