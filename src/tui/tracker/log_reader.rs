//! The whole log as a page. It opens at the end, and reads further back only as the GM goes there.

use ratatui::layout::Rect;

use super::log_search::{LogSearch, row};
use super::reader::{PAGE, draw_keys};
use crate::model::Chapter;
use crate::play::Journal;
use crate::tui::canvas::{Canvas, top};
use crate::tui::editor::Editor;
use crate::tui::{Act, Key, Keymap, Scope};
use crate::view::text::wrapped;
use crate::view::{Ink, Row};

#[derive(Default)]
pub struct LogReader {
    query: Editor,
    search: LogSearch,
    /// The line at the top of the page, among those found, counted from the latest.
    top: usize,
    /// The GM has scrolled since typing, so even a page of matches that is not full stays where it
    /// is put.
    has_scrolled: bool,
}

impl LogReader {
    pub fn is_searching(&self) -> bool {
        self.search.is_under_way()
    }

    pub fn paste(&mut self, text: &str) {
        self.query.paste(text);
        self.go_to_end();
    }

    fn go_to_end(&mut self) {
        self.top = 0;
        self.has_scrolled = false;
    }

    /// `None` once it is closed.
    pub fn press(mut self, keymap: &Keymap, key: Key, journal: &mut Journal) -> Option<Self> {
        let is_blank = self.query.is_empty();
        let mut begins_a_fight = |line: usize| {
            journal
                .back(line)
                .map(|entry| entry.chapter == Some(Chapter::Begins))
        };
        let act = keymap.act_while_typing(Scope::Reader, key, self.query.text());
        match (act, act.and_then(|act| act.travel(PAGE))) {
            (Some(Act::Close), _) => return None,
            (Some(Act::Accept), _) if is_blank => return None,
            // Shows the top match among its neighbours.
            (Some(Act::Accept), _) => {
                self.top = self.search.found().get(self.top).copied().unwrap_or(0);
                self.query = Editor::default();
            }
            (Some(Act::Search), _) => {}
            (Some(Act::EarlierFight), _) if is_blank => {
                self.top = (self.top + 1..)
                    .find(|&line| begins_a_fight(line) != Some(false))
                    .unwrap_or(self.top);
            }
            (Some(Act::LaterFight), _) if is_blank => {
                self.top = (0..self.top)
                    .rfind(|&line| begins_a_fight(line) == Some(true))
                    .unwrap_or(0);
            }
            (_, Some(down)) => {
                self.top = self.top.saturating_add_signed(-down);
                self.has_scrolled = true;
            }
            _ => {
                self.query.press(keymap, key);
                self.go_to_end();
            }
        }
        Some(self)
    }

    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        area: Rect,
        bar: Rect,
        keymap: &Keymap,
        journal: &mut Journal,
    ) {
        let mut inner = canvas.pane(area, "Log", Ink::Accent);
        self.query.draw(canvas, top(&mut inner, 1), "Search: ");
        let room = usize::from(inner.height);
        self.search
            .advance(journal, self.query.text(), self.top.max(room) + 2);
        let found = self.search.found();
        let lines = |line: &usize| wrapped(&row(journal, *line), inner.width.into());
        let fitting = |places: &mut dyn Iterator<Item = &usize>| {
            let heights = places.map(|place| lines(place).len());
            heights
                .scan(room, |left, height| {
                    left.checked_sub(height).map(|rest| *left = rest)
                })
                .count()
        };
        // A search may scroll any match to the top, for Enter to go to.
        if self.query.is_empty() || !self.has_scrolled {
            self.top = self.top.max(fitting(&mut found.iter()).saturating_sub(1));
        }
        self.top = self.top.min(found.len().saturating_sub(1));
        let from_the_top = || found.iter().take(self.top + 1).rev();
        let mut shown: Vec<Row> = from_the_top().flat_map(lines).take(room).collect();
        shown.extend(self.search.note().map(|note| Row::new(Ink::Faint, note)));
        canvas.rows(inner, &shown);

        let above = found.len() - from_the_top().len();
        let below = from_the_top().len() - fitting(&mut from_the_top());
        match (self.search.is_finished(), below) {
            (true, _) => canvas.overflow(inner, above, below),
            (false, 0) => canvas.footnote(inner, "↑more"),
            (false, _) => canvas.footnote(inner, &format!("↑more ↓{below}")),
        }
        let own = match self.query.is_empty() {
            true => keymap.pair(Scope::Reader, Act::EarlierFight, Act::LaterFight),
            false => keymap.hint(Scope::Reader, Act::Accept),
        };
        draw_keys(canvas, bar, keymap, Some(own));
    }
}
