//! Cards: a Resolve result or a critical strike, with a line to read aloud.

use ratatui::layout::Rect;

use super::Tracker;
use crate::model::{LogEntry, Side};
use crate::tui::canvas::{Canvas, inside};
use crate::view::text::wrap_all;
use crate::view::{Ink, Row};
use crate::watch::Watched;

pub struct CardRows {
    title: String,
    pub ink: Ink,
    rows: Vec<Row>,
    /// The cards that there was no room for.
    pub left_out: usize,
}

impl CardRows {
    fn of(entry: &LogEntry, room: u16) -> Option<Self> {
        let (who, card) = entry.card()?;
        let ink = Ink::from(entry.tone);
        let effect = Row::new(Ink::Strong, format!("{}  ", card.name)).and(ink, &*card.effect);
        Some(Self {
            title: format!("{} · {}", who.name, card.heading),
            ink,
            left_out: 0,
            rows: wrap_all(&[effect, Row::plain(format!("“{}”", card.line))], room),
        })
    }

    /// The rows inside its border.
    pub fn height(&self) -> u16 {
        self.rows.len().try_into().unwrap_or(u16::MAX)
    }

    /// Its border has been drawn.
    pub fn draw(&self, canvas: &mut Canvas, area: Rect) {
        canvas.title(area, &self.title, self.ink);
        if self.left_out > 0 {
            canvas.note(area, &format!("{} more in the log", self.left_out));
        }
        canvas.rows(inside(area), &self.rows);
    }
}

impl<G: Watched> Tracker<G> {
    /// The last command's cards, with the characters' and the latest first. While a question is
    /// open, another creature's card waits until that has been answered.
    pub(super) fn cards_in_view(&self, room: u16) -> Vec<CardRows> {
        let asked = self.question().map(|question| question.who);
        let is_in_view = move |entry: &&LogEntry| {
            let whose = entry.card().map(|(who, _)| who.id);
            asked.is_none() || asked == whose
        };
        let mut in_view = Vec::from_iter(self.cards.iter().rev().filter(is_in_view));
        in_view.sort_by_key(|entry| entry.card().map(|(who, _)| who.side != Side::Pc));
        in_view
            .into_iter()
            .filter_map(|entry| CardRows::of(entry, room))
            .collect()
    }
}
