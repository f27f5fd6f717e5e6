//! The HP, conditions, log and sheet panes, and the card.

use ratatui::layout::Rect;

use super::{Pane, Tracker, log_search};
use crate::model::{Creature, CreatureId};
use crate::tui::canvas::{Canvas, bar};
use crate::tui::text::{matches, shortened, wrap_all, wrapped};
use crate::view::{Describe, Ink, Row, status};

impl<G: Describe> Tracker<G> {
    fn creature(&self, id: Option<CreatureId>) -> Option<&Creature<G>> {
        self.play.campaign().roster.get(id?).map(AsRef::as_ref)
    }

    /// Draws rows in a pane, which searches and scrolls them while it has the focus.
    fn fill(&mut self, canvas: &mut Canvas, inner: Rect, pane: Pane, rows: &[Row]) {
        let found = rows
            .iter()
            .filter(|row| self.focus != pane || matches(row, self.finding.text()));
        let rows = wrap_all(found, inner.width);
        let mut unscrolled = 0;
        canvas.scrolled(
            inner,
            &rows,
            if self.focus == pane {
                &mut self.scroll
            } else {
                &mut unscrolled
            },
        );
    }

    /// A creature's pools, wrapped for an HP pane of this width.
    pub(super) fn pool_rows(&self, subject: Option<CreatureId>, width: u16) -> Vec<Row> {
        let room = width.saturating_sub(4).into();
        match self.creature(subject) {
            Some(creature) => status::pools(self.play.context(), creature, room),
            None => Vec::new(),
        }
    }

    pub(super) fn draw_health(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        subject: Option<CreatureId>,
    ) {
        let room = usize::from(area.width).saturating_sub(G::HEALTH.len() + 7);
        let name = self
            .creature(subject)
            .map(|creature| format!("{} · ", shortened(&creature.name, room)))
            .unwrap_or_default();
        let inner = self.frame(canvas, area, Pane::Health, &format!("{name}{}", G::HEALTH));
        let Some(creature) = self.creature(subject) else {
            return canvas.row(inner, &Row::new(Ink::Faint, "p adds a character"));
        };
        let (gauges, figures) = G::vitals(self.play.context(), creature);
        let gauges = gauges.into_iter().map(|(gauge, figures)| {
            let cells = usize::from(inner.width).saturating_sub(figures.chars().count() + 1);
            bar(&gauge, cells).and(Ink::Strong, format!(" {figures}"))
        });
        // If the pane is too short for all, the pools matter more than the later figures.
        let mut figures = figures.into_iter();
        let mut rows: Vec<_> = gauges.chain(figures.next()).collect();
        rows.extend(self.pool_rows(subject, area.width));
        rows.extend(figures);
        canvas.rows(inner, &rows);
    }

    pub(super) fn draw_conditions(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        subject: Option<CreatureId>,
    ) {
        let inner = self.frame(canvas, area, Pane::Conditions, "Conditions");
        let list = |explained| {
            self.creature(subject)
                .map(|creature| status::conditions(self.play.context(), creature, explained))
        };
        let mut rows = list(true).unwrap_or_default();
        // Every name matters more than any explanation, until the pane is scrolled.
        let names = list(false).unwrap_or_default();
        if wrap_all(&rows, inner.width).len() > inner.height.into()
            && self.focus != Pane::Conditions
            && names.len() > 1
        {
            rows = names;
            canvas.footnote(inner, "v explains");
        }
        rows.extend(
            rows.is_empty()
                .then(|| Row::new(Ink::Faint, "None. c adds one.")),
        );
        self.fill(canvas, inner, Pane::Conditions, &rows);
    }

    pub(super) fn draw_sheet(&mut self, canvas: &mut Canvas, area: Rect) {
        let inner = self.frame(canvas, area, Pane::Sheet, "Sheet");
        if let Some(rows) = self
            .at_cursor()
            .filter(|_| !inner.is_empty())
            .map(|creature| status::sheet(self.play.context(), creature))
        {
            self.fill(canvas, inner, Pane::Sheet, &rows);
        }
    }

    /// Only the tail that shows is read and wrapped.
    pub(super) fn draw_log(&mut self, canvas: &mut Canvas, area: Rect) {
        let inner = self.frame(canvas, area, Pane::Log, "Log");
        let (scroll, query) = if self.focus == Pane::Log {
            (self.scroll, self.finding.text())
        } else {
            (0, "")
        };
        let wanted = scroll.saturating_add(inner.height.into());
        self.log_search
            .advance(&mut self.play.journal, query, wanted);
        let found = self
            .log_search
            .found()
            .iter()
            .map(|&line| log_search::row(&self.play.journal, line));
        let mut rows: Vec<Row> = found
            .flat_map(|row| wrapped(&row, inner.width.into()).into_iter().rev())
            .take(wanted)
            .collect();
        let first_use = rows
            .is_empty()
            .then_some("Every roll lands here. d deals damage; r rolls dice.");
        let note = self.log_search.note().or(first_use);
        rows.extend(
            note.filter(|_| rows.len() < wanted)
                .map(|note| Row::new(Ink::Faint, note)),
        );
        if let Some(last) = self
            .play
            .journal
            .entries()
            .back()
            .filter(|_| wanted == 1 && query.is_empty())
        {
            rows = vec![status::entry(last)];
        }
        canvas.rows(inner, rows.iter().rev());
        if self.focus == Pane::Log {
            self.scroll = rows.len().saturating_sub(inner.height.into());
            canvas.overflow(inner, 0, self.scroll);
        }
    }

    pub(super) fn card_rows(&self, room: u16) -> Vec<Row> {
        let Some((entry, (_, card))) = self
            .card
            .as_ref()
            .and_then(|entry| Some((entry, entry.card()?)))
        else {
            return Vec::new();
        };
        let effect =
            Row::new(Ink::Strong, format!("{}  ", card.name)).and(entry.tone.into(), &*card.effect);
        wrap_all(&[effect, Row::plain(format!("“{}”", card.line))], room)
    }

    pub(super) fn draw_card(&self, canvas: &mut Canvas, area: Rect, rows: &[Row]) {
        if let Some((tone, (who, card))) = self
            .card
            .as_ref()
            .and_then(|entry| Some((entry.tone, entry.card()?)))
        {
            let inner = canvas.pane(
                area,
                &format!("{} · {}", who.name, card.heading),
                tone.into(),
            );
            canvas.rows(inner, rows);
        }
    }
}
