use ratatui::layout::Rect;

use crate::tui::Key;
use crate::tui::canvas::{Canvas, top};
use crate::tui::editor::Editor;
use crate::tui::text::{matches, wrap_all};
use crate::view::{Ink, Row};

/// A page to read and search: help, or a sheet.
pub struct Reader {
    title: String,
    rows: Vec<Row>,
    pub query: Editor,
    scroll: usize,
}

impl Reader {
    pub fn new(title: &str, rows: Vec<Row>) -> Self {
        Self { title: crate::words::capitalised(title), rows, query: Editor::default(), scroll: 0 }
    }

    /// `None` once it is closed.
    pub fn press(mut self, key: Key) -> Option<Self> {
        match (key, key.travel(15)) {
            (Key::Esc | Key::Enter, _) => return None,
            (Key::Char('?'), _) if self.query.is_empty() => return None,
            (Key::Char('/'), _) if self.query.is_empty() => {}
            (_, Some(by)) => self.scroll = self.scroll.saturating_add_signed(by),
            (key, None) => {
                self.query.press(key);
                self.scroll = 0;
            }
        }
        Some(self)
    }

    pub fn draw(&mut self, canvas: &mut Canvas, area: Rect, bar: Rect) {
        let mut inner = canvas.pane(area, &self.title, Ink::Accent);
        self.query.draw(canvas, top(&mut inner, 1), "Search: ");
        let mut rows = wrap_all(self.rows.iter().filter(|row| matches(row, self.query.text())), inner.width);
        rows.extend(rows.is_empty().then(|| Row::new(Ink::Faint, "No line has that.")));
        canvas.scrolled(inner, &rows, &mut self.scroll);
        canvas.key_bar(bar, &[("↑↓ PgUp PgDn", "scroll"), ("type", "to search"), ("Esc", "close")]);
    }
}
