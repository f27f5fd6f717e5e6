//! The HP, Conditions and Sheet panes. All three show one creature, and each its own part of it.

use ratatui::layout::Rect;
use unicode_width::UnicodeWidthStr;

use super::{Pane, Tracker};
use crate::model::{Creature, CreatureId};
use crate::tui::Act;
use crate::tui::canvas::{Canvas, bar, inside};
use crate::view::text::{flowed, matches, shortened, wrap_all, wrap_lists};
use crate::view::{Depth, Ink, Row, marks, status};
use crate::watch::Watched;

impl<G: Watched> Tracker<G> {
    fn creature(&self, id: Option<CreatureId>) -> Option<&Creature<G>> {
        self.play.campaign().roster.get(id?).map(AsRef::as_ref)
    }

    /// Of its border, which is heavy while it has the focus.
    pub(super) fn ink_of(&self, pane: Pane) -> Ink {
        match self.focus == pane && pane != Pane::Roster {
            true => Ink::Accent,
            false => Ink::Faint,
        }
    }

    pub(super) fn draw_title(&self, canvas: &mut Canvas, area: Rect, pane: Pane, title: &str) {
        let ink = self.ink_of(pane);
        match self.finding.text() {
            found if ink == Ink::Accent && !found.is_empty() => {
                canvas.title(area, &format!("{title} /{found}"), ink)
            }
            _ => canvas.title(area, title, ink),
        }
    }

    /// Draws rows in a pane, which searches and scrolls them while it has the focus.
    pub(super) fn fill(&mut self, canvas: &mut Canvas, area: Rect, pane: Pane, rows: &[Row]) {
        let inner = inside(area);
        let is_focused = self.focus == pane;
        let found = rows
            .iter()
            .filter(|row| !is_focused || matches(row, self.finding.text()));
        let rows = wrap_all(found, inner.width);
        let hidden = rows.len().saturating_sub(inner.height.into());
        let mut above = 0;
        if is_focused {
            self.scroll = self.scroll.min(hidden);
            above = self.scroll;
        }
        canvas.rows(inner, &rows[above..]);
        canvas.overflow_note(area, above, hidden - above);
    }

    /// If the pane is too short for all, the pools matter more than the later figures.
    pub(super) fn health_rows(&self, subject: Option<CreatureId>, room: u16) -> Vec<Row> {
        let Some(creature) = self.creature(subject) else {
            let key = self.key_for(Act::Type("pc"));
            return vec![Row::new(Ink::Faint, format!("{key} adds a character"))];
        };
        let (gauges, figures) = G::vitals(self.play.context(), creature);
        let gauges = gauges.into_iter().map(|(gauge, figures)| {
            let cells = usize::from(room).saturating_sub(figures.width() + 1);
            bar(&gauge, cells).and(Ink::Strong, format!(" {figures}"))
        });
        let mut figures = figures.into_iter();
        let mut rows: Vec<_> = gauges.chain(figures.next()).collect();
        rows.extend(status::pools(self.play.context(), creature, room.into()));
        rows.extend(figures);
        wrap_lists(&rows, room)
    }

    pub(super) fn draw_health(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        subject: Option<CreatureId>,
    ) {
        let room = usize::from(area.width).saturating_sub(G::HEALTH.len() + 7);
        let title = match self.creature(subject) {
            Some(creature) => format!("{} · {}", shortened(&creature.name, room), G::HEALTH),
            None => G::HEALTH.into(),
        };
        self.draw_title(canvas, area, Pane::Health, &title);
        let inner = inside(area);
        canvas.rows(inner, &self.health_rows(subject, inner.width));
    }

    pub(super) fn condition_rows(
        &self,
        subject: Option<CreatureId>,
        room: u16,
        explained: bool,
    ) -> Vec<Row> {
        let list = |creature| status::conditions(self.play.context(), creature, explained);
        let mut rows = self.creature(subject).map(list).unwrap_or_default();
        if rows.is_empty() {
            let key = self.key_for(Act::Type("condition"));
            rows.push(Row::new(Ink::Faint, format!("None. {key} adds one.")));
        }
        wrap_lists(&rows, room)
    }

    /// Every name matters more than any explanation or timer, until the pane has the focus.
    pub(super) fn draw_conditions(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        subject: Option<CreatureId>,
    ) {
        let inner = inside(area);
        let fits = |rows: &[Row]| rows.len() <= inner.height.into();
        let mut rows = self.condition_rows(subject, inner.width, true);
        self.draw_title(canvas, area, Pane::Conditions, "Conditions");
        if let Some(creature) = self.creature(subject) {
            let marks = marks(self.play.context(), creature, Depth::NamesAlone);
            if self.focus == Pane::Conditions {
                rows = status::conditions(self.play.context(), creature, true);
            } else if !fits(&rows) && marks.len() > 1 {
                rows = self.condition_rows(subject, inner.width, false);
                if fits(&rows) {
                    canvas.note(area, &format!("{} more", self.key_for(Act::View)));
                } else {
                    let names = marks.iter().map(|it| Row::new(it.ink(), it.in_brief()));
                    rows = flowed(names.collect(), inner.width);
                }
            }
        }
        self.fill(canvas, area, Pane::Conditions, &rows);
    }

    pub(super) fn draw_sheet(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        subject: Option<CreatureId>,
    ) {
        self.draw_title(canvas, area, Pane::Sheet, "Sheet");
        if let Some(creature) = self.creature(subject).filter(|_| !area.is_empty()) {
            let mut rows = vec![Row::new(Ink::Faint, status::about(creature))];
            rows.extend(G::sheet(self.play.context(), creature));
            self.fill(canvas, area, Pane::Sheet, &rows);
        }
    }
}
