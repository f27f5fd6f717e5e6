//! The line of offers, and the digits that take them.

use ratatui::layout::Rect;

use super::{CommandLine, Mode, Tracker};
use crate::command::offers::command_for;
use crate::model::Offer;
use crate::tui::Key;
use crate::tui::canvas::{Canvas, bottom};
use crate::tui::text::width;
use crate::view::{Describe, Ink, Row, offers};

/// Any beyond these is taken by its command.
const WITH_A_DIGIT: usize = 9;

impl<G: Describe> Tracker<G> {
    pub(super) fn offers(&self) -> &[Offer] {
        self.play.context().offers
    }

    /// The digits that take an offer now, for the key bar.
    pub(super) fn offer_digits(&self) -> Option<String> {
        match self.offers().len().min(WITH_A_DIGIT) {
            0 => None,
            1 => Some("1".into()),
            last => Some(format!("1-{last}")),
        }
    }

    /// Takes the offer that a digit stands for. Any other key does nothing.
    pub(super) fn take_offer(&mut self, key: Key) {
        let Key::Char(digit @ '1'..='9') = key else {
            return;
        };
        let Some(offer) = self.offers().get(digit as usize - '1' as usize) else {
            return;
        };
        let command = command_for(&self.play.campaign().roster, offer);
        if offer.needs_targets {
            self.mode = Mode::Command(CommandLine::new(&format!("{command} ")));
        } else {
            self.enter(&command.as_str().into());
        }
    }

    /// Takes the last row of `area` if anything is on offer, and more rows if their names need
    /// them.
    pub(super) fn draw_offers(&self, canvas: &mut Canvas, area: &mut Rect) {
        if self.offers().is_empty() {
            return;
        }
        let mut rows = self.offer_rows(offers::outcome, area.width.into());
        if rows.len() > 1 {
            rows = self.offer_rows(|_| String::new(), area.width.into());
        }
        for row in rows.iter().rev() {
            canvas.row(bottom(area, 1), row);
        }
    }

    fn offer_rows(&self, outcome: impl Fn(&Offer) -> String, columns: usize) -> Vec<Row> {
        let roster = &self.play.campaign().roster;
        let mut rows = Vec::new();
        let mut row = match self.mode {
            Mode::Offers => Row::new(Ink::Warn, " Which?"),
            Mode::Table if self.question().is_some() => Row::new(Ink::Accent, " Ctrl-O"),
            _ => Row::default(),
        };
        for (offer, digit) in self.offers().iter().zip(1..=WITH_A_DIGIT) {
            let with_offer = |row: Row, gap: &str| {
                row.and(Ink::Accent, format!("{gap}{digit} "))
                    .and(Ink::Strong, offers::title(roster, offer))
                    .and(Ink::Plain, outcome(offer))
            };
            let longer = with_offer(row.clone(), if digit == 1 { " " } else { "   " });
            if digit == 1 || width(&longer) <= columns {
                row = longer;
            } else {
                rows.push(row);
                row = with_offer(Row::default(), " ");
            }
        }
        rows.push(row);
        rows
    }
}
