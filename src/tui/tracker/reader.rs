//! A page to read and search.

use std::collections::HashMap;

use ratatui::layout::Rect;

use super::{Mode, Tracker};
use crate::command::Subject;
use crate::tui::canvas::{Canvas, top};
use crate::tui::editor::Editor;
use crate::tui::key::moved;
use crate::tui::keymap::Hint;
use crate::tui::{Act, Key, Keymap, Scope};
use crate::view::text::{matches, wrapped};
use crate::view::{Ink, Row};
use crate::watch::Watched;
use crate::words::fold;

/// The rows that a page key moves by.
pub(super) const PAGE: isize = 15;

/// A page to read and search: help, a sheet or a report. Only the rows in view are wrapped.
pub struct Reader {
    title: String,
    rows: Vec<Row>,
    /// For each row that has a page of its own, what that is about.
    topics: HashMap<usize, Subject>,
    /// The page that this one was opened from.
    beneath: Option<Box<Self>>,
    query: Editor,
    /// The rows that the query finds, and the first of those that is in view.
    found: Vec<usize>,
    first: usize,
}

impl Reader {
    pub fn new(title: &str, rows: Vec<Row>) -> Self {
        let title = crate::words::capitalised(title);
        let found = (0..rows.len()).collect();
        Self {
            title,
            rows,
            topics: HashMap::new(),
            beneath: None,
            query: Editor::default(),
            found,
            first: 0,
        }
    }

    pub fn with_topics(self, topics: HashMap<usize, Subject>) -> Self {
        Self { topics, ..self }
    }

    pub fn paste(&mut self, text: &str) {
        self.query.paste(text);
        self.search();
    }

    /// The rows that are headed by what is typed come before those that only mention it.
    fn search(&mut self) {
        let query = self.query.text();
        let is_found = |place: &usize| query.is_empty() || matches(&self.rows[*place], query);
        self.found = (0..self.rows.len()).filter(is_found).collect();
        self.first = 0;
        let wanted = fold(query);
        if wanted.is_empty() {
            return;
        }
        self.found.sort_by_cached_key(|&place| {
            let heading = self.rows[place]
                .0
                .first()
                .map(|(_, text)| fold(text))
                .unwrap_or_default();
            (heading != wanted, !heading.starts_with(&wanted))
        });
    }

    /// The topic of the top match, if it has one.
    fn topic(&self) -> Option<&Subject> {
        let top = self
            .found
            .get(self.first)
            .filter(|_| !self.query.is_empty())?;
        self.topics.get(top)
    }

    /// The page that is shown next, if any.
    fn press(mut self, keymap: &Keymap, act: Option<Act>, key: Key) -> Option<Self> {
        match (act, act.and_then(|act| act.travel(PAGE))) {
            (Some(Act::Close), _) => return self.beneath.map(|page| *page),
            (Some(Act::Accept), _) if self.query.is_empty() => {
                return self.beneath.map(|page| *page);
            }
            // Shows the first match in view among its neighbours.
            (Some(Act::Accept), _) => {
                let place = self.found.get(self.first).copied();
                self.query = Editor::default();
                self.search();
                self.first = place.unwrap_or(0);
            }
            (Some(Act::Search), _) => {}
            (_, Some(by)) => self.first = moved(self.first, by, self.found.len()),
            _ => {
                self.query.press(keymap, key);
                self.search();
            }
        }
        Some(self)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, bar: Rect, keymap: &Keymap) {
        let mut inner = canvas.pane(area, &self.title, Ink::Accent);
        self.query.draw(canvas, top(&mut inner, 1), "Search: ");
        let lines = |place: &usize| wrapped(&self.rows[*place], inner.width.into());
        let room = usize::from(inner.height);
        let fitting = |places: &mut dyn Iterator<Item = &usize>| {
            let heights = places.map(|place| lines(place).len());
            heights
                .scan(room, |left, height| {
                    left.checked_sub(height).map(|rest| *left = rest)
                })
                .count()
        };
        let last_page = self
            .found
            .len()
            .saturating_sub(fitting(&mut self.found.iter().rev()).max(1));
        // A search may scroll any match to the top, for Enter to go to.
        self.first = self.first.min(if self.query.is_empty() {
            last_page
        } else {
            self.found.len().saturating_sub(1)
        });
        let rest = &self.found[self.first..];
        let mut shown: Vec<Row> = rest.iter().flat_map(lines).take(room).collect();
        shown.extend(
            self.found
                .is_empty()
                .then(|| Row::plain("No line has that.")),
        );
        canvas.rows(inner, &shown);
        canvas.overflow(inner, self.first, rest.len() - fitting(&mut rest.iter()));
        let mut accept = keymap.hint(Scope::Reader, Act::Accept);
        if let Some(topic) = self.topic() {
            accept = accept.saying(&format!("explain {}", topic.name));
        }
        draw_keys(
            canvas,
            bar,
            keymap,
            (!self.query.is_empty()).then_some(accept),
        );
    }
}

impl<G: Watched> Tracker<G> {
    pub(super) fn press_in_reader(&mut self, reader: Reader, key: Key) {
        let act = self
            .keymap
            .act_while_typing(Scope::Reader, key, reader.query.text());
        let topic = reader.topic().filter(|_| act == Some(Act::Accept));
        let next = match topic.map(|topic| self.page_about(topic)) {
            Some(page) => Some(Reader {
                beneath: Some(Box::new(reader)),
                ..page
            }),
            None => reader.press(&self.keymap, act, key),
        };
        self.mode = next.map_or(Mode::Table, Mode::Reader);
    }
}

/// `own` is a key that is of use on this page just now.
pub(super) fn draw_keys(canvas: &mut Canvas, bar: Rect, keymap: &Keymap, own: Option<Hint>) {
    let mut scroll = keymap.pair(Scope::Reader, Act::Up, Act::Down);
    scroll.keys += " ";
    scroll.keys += &keymap.pair(Scope::Reader, Act::PageUp, Act::PageDown).keys;
    let mut keys = vec![scroll, Hint::typed("type", "to search")];
    keys.extend(own);
    keys.push(keymap.hint(Scope::Reader, Act::Close));
    canvas.key_bar(bar, &keys);
}
