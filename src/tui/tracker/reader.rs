use ratatui::layout::Rect;

use crate::tui::Key;
use crate::tui::canvas::{Canvas, top};
use crate::tui::editor::Editor;
use crate::tui::key::moved;
use crate::tui::text::{matches, wrapped};
use crate::view::{Ink, Row};

/// A page to read and search: help, a sheet, or the whole log. Only the rows in view are wrapped.
pub struct Reader {
    title: String,
    rows: Vec<Row>,
    /// The rows that ← and → jump between, and what those are.
    chapters: (Vec<usize>, &'static str),
    query: Editor,
    /// The rows that the query finds, and the first of those that is in view.
    found: Vec<usize>,
    first: usize,
}

impl Reader {
    pub fn new(title: &str, rows: Vec<Row>) -> Self {
        let (title, found) = (crate::words::capitalised(title), (0..rows.len()).collect());
        Self { title, rows, chapters: (Vec::new(), ""), query: Editor::default(), found, first: 0 }
    }

    /// Opens at the end.
    pub fn with_chapters(self, starts: Vec<usize>, what: &'static str) -> Self {
        Self { chapters: (starts, what), first: usize::MAX, ..self }
    }

    pub fn paste(&mut self, text: &str) {
        self.query.paste(text);
        self.search();
    }

    fn search(&mut self) {
        let query = self.query.text();
        (self.found, self.first) =
            ((0..self.rows.len()).filter(|&place| query.is_empty() || matches(&self.rows[place], query)).collect(), 0);
    }

    /// `None` once it is closed.
    pub fn press(mut self, key: Key) -> Option<Self> {
        let (starts, is_blank) = (&self.chapters.0, self.query.is_empty());
        match (key, key.travel(15)) {
            (Key::Esc, _) => return None,
            (Key::Enter | Key::Char('?'), _) if is_blank => return None,
            // Shows the first match in view among its neighbours.
            (Key::Enter, _) => {
                let place = self.found.get(self.first).copied();
                self.query = Editor::default();
                self.search();
                self.first = place.unwrap_or(0);
            }
            (Key::Char('/'), _) if is_blank => {}
            (Key::Left, _) if is_blank => {
                self.first = starts.iter().copied().rfind(|&start| start < self.first).unwrap_or(0)
            }
            (Key::Right, _) if is_blank => {
                self.first = starts.iter().copied().find(|&start| start > self.first).unwrap_or(usize::MAX)
            }
            (_, Some(by)) => self.first = moved(self.first, by, self.found.len()),
            (key, None) => {
                self.query.press(key);
                self.search();
            }
        }
        Some(self)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, bar: Rect) {
        let mut inner = canvas.pane(area, &self.title, Ink::Accent);
        self.query.draw(canvas, top(&mut inner, 1), "Search: ");
        let (lines, room) =
            (|place: &usize| wrapped(&self.rows[*place], inner.width.into()), usize::from(inner.height));
        let fitting = |places: &mut dyn Iterator<Item = &usize>| {
            let heights = places.map(|place| lines(place).len());
            heights.scan(room, |left, height| left.checked_sub(height).map(|rest| *left = rest)).count()
        };
        let last_page = self.found.len().saturating_sub(fitting(&mut self.found.iter().rev()).max(1));
        // A search may scroll any match to the top, for Enter to go to.
        self.first = self.first.min(if self.query.is_empty() { last_page } else { self.found.len().saturating_sub(1) });
        let rest = &self.found[self.first..];
        let mut shown: Vec<Row> = rest.iter().flat_map(lines).take(room).collect();
        shown.extend(self.found.is_empty().then(|| Row::plain("No line has that.")));
        canvas.rows(inner, &shown);
        canvas.overflow(inner, self.first, rest.len() - fitting(&mut rest.iter()));
        let more = match (self.query.is_empty(), self.chapters.1) {
            (false, _) => Some(("Enter", "go to the top match")),
            (true, what) => Some(("←→", what)).filter(|_| !what.is_empty()),
        };
        canvas.key_bar(
            bar,
            &[("↑↓ PgUp PgDn", "scroll"), ("type", "to search")]
                .into_iter()
                .chain(more)
                .chain([("Esc", "close")])
                .collect::<Vec<_>>(),
        );
    }
}
