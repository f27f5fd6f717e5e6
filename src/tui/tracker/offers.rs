//! The line of offers, and the keys that take them.

use ratatui::layout::Rect;

use super::{Mode, Tracker};
use crate::command::offers::command_for;
use crate::model::Offer;
use crate::tui::canvas::{Canvas, bottom};
use crate::tui::keymap::Hint;
use crate::tui::{Act, Key, Scope};
use crate::view::text::width;
use crate::view::{Ink, Row, offers};
use crate::watch::Watched;

impl<G: Watched> Tracker<G> {
    pub(super) fn offers(&self) -> &[Offer] {
        self.play.context().offers
    }

    /// The keys that take an offer now, for the key bar.
    pub(super) fn offer_hint(&self) -> Hint {
        self.keymap
            .hint_for_first(Scope::Fight, Act::Offer, self.offers().len())
    }

    /// Takes the offer that a key stands for. Any other key does nothing.
    pub(super) fn take_offer(&mut self, key: Key) {
        let place = self.keymap.place_of(Scope::Fight, Act::Offer, key);
        let Some(offer) = place.and_then(|place| self.offers().get(place)) else {
            return;
        };
        let command = command_for(&self.play.campaign().roster, offer);
        if offer.needs_targets {
            self.open_command_line(&format!("{command} "));
        } else {
            self.run(&command);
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
            Mode::Table if self.question().is_some() => {
                let key = self.keymap.label(Scope::Question, Act::Offers);
                Row::new(Ink::Accent, format!(" {key}"))
            }
            _ => Row::default(),
        };
        // An offer beyond the last key is taken by its command.
        let keys = self.keymap.keys(Scope::Fight, Act::Offer);
        for (place, (offer, key)) in self.offers().iter().zip(keys).enumerate() {
            let with_offer = |row: Row, gap: &str| {
                row.and(Ink::Accent, format!("{gap}{} ", key.label()))
                    .and(Ink::Strong, offers::title(roster, offer))
                    .and(Ink::Plain, outcome(offer))
            };
            let longer = with_offer(row.clone(), if place == 0 { " " } else { "   " });
            if place == 0 || width(&longer) <= columns {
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
