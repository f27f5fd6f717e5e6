//! Sharing the screen out. Panes share their borders, and as the screen shrinks they fold away, the
//! roster last.

use ratatui::layout::Rect;

use super::cards::CardRows;
use super::roster::{Attention, RosterRows};
use super::{Mode, Page, Pane, Tracker};
use crate::tui::canvas::{Canvas, bottom, bottom_pane, inside, right_pane, top, top_pane};
use crate::view::text::wrap_all;
use crate::view::{Ink, Row};
use crate::watch::Watched;

/// From this width the side panes have a column to themselves, beside the log too.
const WIDE: u16 = 120;
/// Below this width there are no side panes.
const NARROW: u16 = 64;
/// The rows that the roster and the log keep when a question or a card needs room.
const LEAST_ROSTER: u16 = 7;
const LEAST_LOG: u16 = 3;
/// What the roster keeps under a question that needs more, even if the log must go.
const SQUEEZED_ROSTER: u16 = 3;
/// The rows that the roster, the log and the encounters' page keep over a forecast.
const ROSTER_OVER_FORECAST: u16 = 5;
const LOG_OVER_FORECAST: u16 = 2;
const LEAST_PAGE: u16 = 11;
/// On a screen lower than this, a forecast may take nearly all.
const LOW: u16 = 20;
/// The rest of a longer forecast is scrolled to.
const MOST_FORECAST: u16 = 16;
/// With less room than this, a sheet is not worth showing.
const LEAST_SHEET: (u16, u16) = (28, 6);

/// The rows of the roster and the log, with their three borders.
const fn with_borders(roster: u16, log: u16) -> u16 {
    roster + log + 3
}

/// Where the panes of a fight go, with their borders. One that has no room is empty.
#[derive(Default)]
struct Panes {
    roster: Rect,
    health: Rect,
    conditions: Rect,
    sheet: Rect,
    log: Rect,
}

impl<G: Watched> Tracker<G> {
    pub(super) fn lay_out(&mut self, canvas: &mut Canvas) {
        if let Mode::Link(shown) = self.mode {
            return self.draw_link(canvas, shown);
        }
        let mut area = canvas.area();
        let is_tiny = area.height < 10;
        let bar = bottom(&mut area, u16::from(!is_tiny));
        self.draw_header(canvas, top(&mut area, 1));
        let keymap = &self.keymap;
        match &mut self.mode {
            Mode::Reader(reader) => reader.draw(canvas, area, bar, keymap),
            Mode::Log(reader) => reader.draw(canvas, area, bar, keymap, &mut self.play.journal),
            Mode::PickCommand(picker) => picker.draw(canvas, area, bar, keymap),
            Mode::ImportQuestion(question) => question.draw(canvas, area, bar, keymap),
            Mode::EditForm(form) => form.draw(canvas, area, bar, keymap, self.message.as_ref()),
            _ => self.draw_table(canvas, area, bar),
        }
    }

    /// A page, with whatever is being typed or asked under it.
    fn draw_table(&mut self, canvas: &mut Canvas, mut area: Rect, bar: Rect) {
        self.draw_offers(canvas, &mut area);
        let whole = area.height;
        // The dock has its own lower border, and its line.
        let left_by = |roster| whole.saturating_sub(with_borders(roster, LEAST_LOG) + 2);
        let Some(dock) = self.dock(inside(area).width, left_by(LEAST_ROSTER)) else {
            self.draw_message(canvas, &mut area);
            canvas.key_bar(bar, &self.table_keys());
            self.draw_above_dock(canvas, area, &self.attention(&[]), None);
            return self.draw_waiting(canvas, area);
        };
        // A question is shown whole, even if the roster must fold further for it.
        let most = dock
            .least_height()
            .min(whole.saturating_sub(with_borders(SQUEEZED_ROSTER, 0)));
        let height = dock
            .height()
            .min(left_by(LEAST_ROSTER).saturating_add(1).max(most).max(1));
        let place = bottom_pane(&mut area, height);
        let mut above_place = area;
        if self.page != Page::Fight || self.has_import_report() {
            // These have borders of their own.
            bottom(&mut above_place, 1);
            self.draw_import_report(canvas, &mut above_place);
        }
        self.draw_above_dock(
            canvas,
            above_place,
            &self.attention(&dock.targets),
            Some(place),
        );
        dock.draw(canvas, place, self.editor());
        canvas.key_bar(bar, &dock.keys);
    }

    fn draw_above_dock(
        &mut self,
        canvas: &mut Canvas,
        mut area: Rect,
        attention: &Attention,
        dock: Option<Rect>,
    ) {
        if self.page != Page::Fight {
            dock.inspect(|&dock| canvas.border(dock, Ink::Accent));
            let forecast_rows = self.forecast_rows(inside(area).width);
            let forecast = place_forecast(&forecast_rows, &mut area, LEAST_PAGE);
            if !forecast.is_empty() {
                // The page has a border of its own.
                bottom(&mut area, 1);
                canvas.border(forecast, self.ink_of(Pane::Forecast));
                self.draw_forecast(canvas, forecast, &forecast_rows);
            }
            return self.draw_page(canvas, area);
        }
        self.figures.refresh(self.play.context());
        let cards = self.place_cards(&mut area);
        let kept = match canvas.area().height < LOW && dock.is_none() {
            true => with_borders(0, 0),
            false => with_borders(ROSTER_OVER_FORECAST, LOG_OVER_FORECAST),
        };
        let forecast_rows = self.forecast_rows(inside(area).width);
        let forecast = place_forecast(&forecast_rows, &mut area, kept);
        let (panes, roster) = self.place_panes(area, canvas.area().height, attention);
        let framed = [
            (Pane::Roster, panes.roster),
            (Pane::Health, panes.health),
            (Pane::Conditions, panes.conditions),
            (Pane::Sheet, panes.sheet),
            (Pane::Log, panes.log),
            (Pane::Forecast, forecast),
        ];
        let framed = framed
            .into_iter()
            .filter(|&(_, area)| !inside(area).is_empty());
        self.panes = framed.clone().map(|(pane, _)| pane).collect();

        // A shared border has the ink that is drawn last, and titles go over them all.
        let mut borders: Vec<(Rect, Ink)> = framed
            .map(|(pane, area)| (area, self.ink_of(pane)))
            .collect();
        borders.extend(cards.iter().map(|(area, card)| (*area, card.ink)));
        borders.extend(dock.map(|dock| (dock, Ink::Accent)));
        borders.sort_by_key(|&(_, ink)| ink != Ink::Faint);
        for (area, ink) in borders {
            canvas.border(area, ink);
        }
        self.draw_title(canvas, panes.roster, Pane::Roster, &roster.title);
        roster.draw(canvas, panes.roster, room_for_roster(panes.roster));
        self.draw_health(canvas, panes.health, attention.subject);
        self.draw_conditions(canvas, panes.conditions, attention.subject);
        self.draw_sheet(canvas, panes.sheet, attention.subject);
        self.draw_log(canvas, panes.log);
        self.draw_forecast(canvas, forecast, &forecast_rows);
        for (area, card) in cards {
            card.draw(canvas, area);
        }
    }

    /// As many cards as leave the roster and the log their rows.
    fn place_cards(&self, area: &mut Rect) -> Vec<(Rect, CardRows)> {
        let mut placed = Vec::new();
        let cards = self.cards_in_view(inside(*area).width);
        let count = cards.len();
        for card in cards {
            // The first may take a little from the roster.
            let roster = LEAST_ROSTER - u16::from(placed.is_empty());
            if area.height <= with_borders(roster, LEAST_LOG).saturating_add(card.height()) {
                break;
            }
            placed.push((bottom_pane(area, card.height()), card));
        }
        let left_out = count - placed.len();
        if let Some((_, top)) = placed.last_mut() {
            top.left_out = left_out;
        }
        placed
    }

    fn place_panes(
        &self,
        mut area: Rect,
        screen_height: u16,
        attention: &Attention,
    ) -> (Panes, RosterRows) {
        let mut panes = Panes::default();
        let columns = area.width;
        let mut side = Rect::default();
        if columns >= WIDE {
            side = right_pane(&mut area, (columns / 3).min(64));
        }
        let side_width = match columns {
            NARROW..WIDE => (columns / 3).min(40),
            _ => 0,
        };
        let mut beside_the_side = area;
        right_pane(&mut beside_the_side, side_width);
        let room = room_for_roster(beside_the_side);

        let rows = area.height.saturating_sub(with_borders(0, 0));
        let mut log = (rows / 3)
            .max(LEAST_LOG)
            .min(rows.saturating_sub(SQUEEZED_ROSTER));
        if self.forecasting.is_some() && rows < LEAST_ROSTER + LEAST_LOG {
            let has_room = rows >= ROSTER_OVER_FORECAST + LOG_OVER_FORECAST;
            log = if has_room { LOG_OVER_FORECAST } else { 0 };
        }
        let most = if log > 0 { rows - log } else { room.height };
        let roster = self.roster_rows(attention, most.into(), room.width);
        if log > 0 {
            // The roster keeps its height as the fight thins and as questions come and go.
            let filled = u16::try_from(roster.height()).unwrap_or(most);
            let least = if side_width > 0 {
                screen_height / 5 * 2 + 1
            } else {
                screen_height / 4
            };
            let height = filled.max(least).max(LEAST_ROSTER).min(most);
            panes.log = bottom_pane(&mut area, rows - height);
        }
        if side_width > 0 {
            side = right_pane(&mut area, side_width);
        }
        panes.roster = area;
        self.place_side_panes(&mut panes, side, attention);
        (panes, roster)
    }

    /// Health and conditions take what they need, and the sheet has what is left.
    fn place_side_panes(&self, panes: &mut Panes, mut side: Rect, attention: &Attention) {
        let room = inside(side);
        let height_of = |rows: usize| u16::try_from(rows).unwrap_or(u16::MAX);
        let health = height_of(self.health_rows(attention.subject, room.width).len());
        let conditions = height_of(
            self.condition_rows(attention.subject, room.width, true)
                .len(),
        );
        if room.height < 4 {
            panes.health = side;
            return;
        }
        let for_conditions = conditions.min(room.height / 2);
        panes.health = top_pane(
            &mut side,
            health.max(2).min(room.height - for_conditions - 1),
        );
        let left = inside(side)
            .height
            .saturating_sub(conditions.max(2).saturating_add(1));
        if room.width >= LEAST_SHEET.0 && left >= LEAST_SHEET.1 {
            panes.sheet = bottom_pane(&mut side, left);
        }
        panes.conditions = side;
    }
}

/// The roster's signs take the place of its margin. With no room for a border it has none.
fn room_for_roster(pane: Rect) -> Rect {
    match inside(pane) {
        inner if inner.is_empty() => pane,
        inner => Rect {
            x: inner.x - 1,
            width: inner.width + 2,
            ..inner
        },
    }
}

/// It leaves so many rows to what is above it.
fn place_forecast(rows: &[Row], area: &mut Rect, kept: u16) -> Rect {
    let lines = wrap_all(rows, inside(*area).width).len();
    let wanted = u16::try_from(lines).unwrap_or(u16::MAX).min(MOST_FORECAST);
    // Its own border takes a row.
    match wanted.min(area.height.saturating_sub(kept + 1)) {
        0 => Rect::default(),
        height => bottom_pane(area, height),
    }
}
