use ratatui::layout::Rect;

use crate::tui::canvas::{Canvas, top};
use crate::tui::editor::Editor;
use crate::tui::key::moved;
use crate::tui::keymap::Hint;
use crate::tui::text::{matches, wrapped};
use crate::tui::{Act, Key, Keymap, Scope};
use crate::view::{Ink, Row};

/// The rows that a page key moves by.
pub(super) const PAGE: isize = 15;

/// A page to read and search: help, a sheet or a report. Only the rows in view are wrapped.
pub struct Reader {
    title: String,
    rows: Vec<Row>,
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
            query: Editor::default(),
            found,
            first: 0,
        }
    }

    pub fn paste(&mut self, text: &str) {
        self.query.paste(text);
        self.search();
    }

    fn search(&mut self) {
        let query = self.query.text();
        (self.found, self.first) = (
            (0..self.rows.len())
                .filter(|&place| query.is_empty() || matches(&self.rows[place], query))
                .collect(),
            0,
        );
    }

    /// `None` once it is closed.
    pub fn press(mut self, keymap: &Keymap, key: Key) -> Option<Self> {
        let is_blank = self.query.is_empty();
        let act = keymap.act_while_typing(Scope::Reader, key, self.query.text());
        match (act, act.and_then(|act| act.travel(PAGE))) {
            (Some(Act::Close), _) => return None,
            (Some(Act::Accept), _) if is_blank => return None,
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
        let accept = keymap.hint(Scope::Reader, Act::Accept);
        draw_keys(
            canvas,
            bar,
            keymap,
            (!self.query.is_empty()).then_some(accept),
        );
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
