//! Drawing rows and panes in the terminal's own colours.

use ratatui::Frame;
use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Color, Modifier, Style};
use ratatui::symbols::merge::MergeStrategy;
use ratatui::widgets::{Block, BorderType, Clear, Widget};

use super::keymap::Hint;
use crate::view::text::{clipped, width};
use crate::view::{Gauge, Ink, Row, ascii, is_box_drawing};

#[derive(Debug, Clone, Copy)]
pub struct Look {
    pub colour: bool,
    pub ascii: bool,
}

impl Look {
    pub fn paint(self, frame: &mut Frame, draw: impl FnOnce(&mut Canvas)) {
        let mut canvas = Canvas {
            buffer: frame.buffer_mut(),
            look: self,
            cursor: None,
        };
        draw(&mut canvas);
        let cells = &mut canvas.buffer.content;
        for place in (0..cells.len()).filter(|_| self.ascii) {
            let symbol = cells[place].symbol().chars().next().unwrap_or(' ');
            if let Some(plain) = ascii(symbol) {
                cells[place].set_char(plain);
            }
            // Alone, `>` would read as "greater than".
            if symbol == '→' && place > 0 && cells[place - 1].symbol() == " " {
                cells[place - 1].set_char('-');
            }
        }
        if let Some(cursor) = canvas.cursor {
            frame.set_cursor_position(cursor);
        }
    }

    fn style(self, ink: Ink) -> Style {
        // Text on a border must not take on the border's style.
        let plain = Style::reset();
        let coloured = |colour| if self.colour { plain.fg(colour) } else { plain };
        match ink {
            Ink::Plain => plain,
            Ink::Faint if self.colour => coloured(Color::DarkGray),
            Ink::Faint => plain.add_modifier(Modifier::DIM),
            Ink::Strong => plain.add_modifier(Modifier::BOLD),
            Ink::Good => coloured(Color::Green),
            Ink::Warn => coloured(Color::Yellow),
            Ink::Bad => coloured(Color::Red),
            Ink::Spell => coloured(Color::Magenta),
            Ink::Print if self.colour => plain.fg(Color::Indexed(16)).bg(Color::Indexed(231)),
            Ink::Print => plain,
            Ink::Accent => coloured(Color::Cyan).add_modifier(Modifier::BOLD),
        }
    }
}

/// A frame that is being drawn. Whatever falls outside an area is left off, so no size is too
/// small.
pub struct Canvas<'a> {
    buffer: &'a mut Buffer,
    look: Look,
    pub cursor: Option<Position>,
}

impl Canvas<'_> {
    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    pub fn is_ascii(&self) -> bool {
        self.look.ascii
    }

    /// Draws a row on the first line of an area, ending in `…` if it is too long.
    pub fn row(&mut self, area: Rect, row: &Row) {
        let area = area.intersection(self.buffer.area);
        let mut x = area.x;
        let cut = (width(row) > area.width.into()).then(|| clipped(row, area.width.into()));
        for (ink, text) in cut
            .as_ref()
            .unwrap_or(row)
            .0
            .iter()
            .filter(|_| !area.is_empty())
        {
            (x, _) = self.buffer.set_stringn(
                x,
                area.y,
                text,
                area.right().saturating_sub(x).into(),
                self.look.style(*ink),
            );
        }
    }

    pub fn rows<'a>(&mut self, area: Rect, rows: impl IntoIterator<Item = &'a Row>) {
        area.rows()
            .zip(rows)
            .for_each(|(line, row)| self.row(line, row));
    }

    pub fn row_right(&mut self, area: Rect, row: &Row) {
        let used = area.width.min(width(row).try_into().unwrap_or(u16::MAX));
        self.row(
            Rect {
                x: area.right() - used,
                width: used,
                ..area
            },
            row,
        );
    }

    pub fn highlight(&mut self, area: Rect) {
        self.buffer.set_style(
            area,
            Style::reset().add_modifier(Modifier::REVERSED | Modifier::BOLD),
        );
    }

    /// Draws a titled border over whatever was there, and returns the room inside.
    pub fn pane(&mut self, area: Rect, title: &str, ink: Ink) -> Rect {
        let area = area.intersection(self.buffer.area);
        if !inside(area).is_empty() {
            Clear.render(area, self.buffer);
        }
        self.border(area, ink);
        self.title(area, title, ink);
        inside(area)
    }

    /// Draws a border that joins those it meets. `Accent` draws it heavy.
    pub fn border(&mut self, area: Rect, ink: Ink) {
        if inside(area).is_empty() {
            return;
        }
        let kind = match ink {
            Ink::Accent => BorderType::Thick,
            _ => BorderType::Rounded,
        };
        Block::bordered()
            .border_type(kind)
            .border_style(self.look.style(ink))
            .merge_borders(MergeStrategy::Fuzzy)
            .render(area, self.buffer);
    }

    /// Writes at the left of a pane's upper border.
    pub fn title(&mut self, area: Rect, title: &str, ink: Ink) {
        let ink = if ink == Ink::Faint { Ink::Strong } else { ink };
        if !inside(area).is_empty() {
            let border = area.inner(Margin::new(1, 0));
            self.row(border, &Row::new(ink, format!(" {title} ")));
        }
    }

    /// Writes at the right of a pane's upper border, as far as that is clear of its title.
    pub fn note(&mut self, area: Rect, text: &str) {
        let note = Row::plain(format!(" {text} "));
        let mut border = Rect {
            height: 1,
            ..area.inner(Margin::new(1, 0))
        };
        let place = right(&mut border, width(&note));
        let is_clear = |at| {
            self.buffer
                .cell(at)
                .is_some_and(|cell| cell.symbol().starts_with(is_box_drawing))
        };
        if !inside(area).is_empty() && place.positions().all(is_clear) {
            self.row(place, &note);
        }
    }

    /// Writes on the lower border of the pane whose inside is `inner`.
    pub fn footer(&mut self, inner: Rect, row: &Row) {
        if !inner.is_empty() {
            let border = Rect {
                y: inner.bottom(),
                height: 1,
                ..inner
            };
            self.row_right(border, row);
        }
    }

    pub fn footnote(&mut self, inner: Rect, text: &str) {
        self.footer(inner, &Row::plain(format!(" {text} ")));
    }

    /// Draws the rows that fit from `scroll` on, which is first brought within bounds.
    pub fn scrolled(&mut self, inner: Rect, rows: &[Row], scroll: &mut usize) {
        let hidden = rows.len().saturating_sub(inner.height.into());
        *scroll = hidden.min(*scroll);
        self.rows(inner, &rows[*scroll..]);
        self.overflow(inner, *scroll, hidden - *scroll);
    }

    pub fn overflow(&mut self, inner: Rect, above: usize, below: usize) {
        if let Some(counts) = out_of_view(above, below) {
            self.footnote(inner, &counts);
        }
    }

    /// Like [`Self::overflow`], for a pane whose lower border is another's too.
    pub fn overflow_note(&mut self, area: Rect, above: usize, below: usize) {
        if let Some(counts) = out_of_view(above, below) {
            self.note(area, &counts);
        }
    }

    /// A row of keys with what they do. If they do not all fit, those before the last give way.
    pub fn key_bar(&mut self, area: Rect, keys: &[Hint]) {
        let row = |hint: &Hint| {
            Row::new(Ink::Accent, format!(" {}", hint.keys))
                .and(Ink::Plain, format!(" {} ", hint.does))
        };
        let bound = keys.iter().filter(|hint| !hint.keys.is_empty());
        let mut hints: Vec<Row> = bound.map(row).collect();
        while hints.len() > 1 && hints.iter().map(width).sum::<usize>() > area.width.into() {
            hints.remove(hints.len() - 2);
        }
        self.row(area, &hints.into_iter().fold(Row::default(), Row::then));
    }
}

/// `↑3 ↓12`.
fn out_of_view(above: usize, below: usize) -> Option<String> {
    match (above, below) {
        (0, 0) => None,
        (_, 0) => Some(format!("↑{above}")),
        (0, _) => Some(format!("↓{below}")),
        _ => Some(format!("↑{above} ↓{below}")),
    }
}

/// A bar that is empty only at nothing, and full only at the whole.
pub fn bar(&Gauge { filled, whole, ink }: &Gauge, cells: usize) -> Row {
    let share = (u64::from(filled) * cells as u64).div_ceil(whole.max(1).into()) as usize;
    let share = share.min(cells.saturating_sub((filled < whole && cells > 1).into()));
    Row::new(ink, "▆".repeat(share)).and(Ink::Faint, "·".repeat(cells - share))
}

/// Cuts `height` lines off the top of an area.
pub fn top(area: &mut Rect, height: impl TryInto<u16>) -> Rect {
    let height = area.height.min(height.try_into().unwrap_or(u16::MAX));
    let cut = Rect { height, ..*area };
    (area.y, area.height) = (area.y + height, area.height - height);
    cut
}

pub fn bottom(area: &mut Rect, height: impl TryInto<u16>) -> Rect {
    let height = area.height.min(height.try_into().unwrap_or(u16::MAX));
    area.height -= height;
    Rect {
        y: area.bottom(),
        height,
        ..*area
    }
}

pub fn right(area: &mut Rect, width: impl TryInto<u16>) -> Rect {
    let width = area.width.min(width.try_into().unwrap_or(u16::MAX));
    area.width -= width;
    Rect {
        x: area.right(),
        width,
        ..*area
    }
}

/// The room within a pane's border and margins. Empty if it is too small to have them.
pub fn inside(pane: Rect) -> Rect {
    match pane.height < 3 || pane.width < 5 {
        true => Rect { height: 0, ..pane },
        false => pane.inner(Margin::new(2, 1)),
    }
}

/// Cuts a pane of so many `rows` off the top of an area. The border between the two is in both.
pub fn top_pane(area: &mut Rect, rows: u16) -> Rect {
    let cut = top(area, rows.saturating_add(1));
    Rect {
        height: cut.height + area.height.min(1),
        ..cut
    }
}

pub fn bottom_pane(area: &mut Rect, rows: u16) -> Rect {
    let cut = bottom(area, rows.saturating_add(1));
    let shared = area.height.min(1);
    Rect {
        y: cut.y - shared,
        height: cut.height + shared,
        ..cut
    }
}

/// Like [`top_pane`], but `width` is with its borders.
pub fn right_pane(area: &mut Rect, width: u16) -> Rect {
    let cut = right(area, width.saturating_sub(1));
    let shared = area.width.min(cut.width).min(1);
    Rect {
        x: cut.x - shared,
        width: cut.width + shared,
        ..cut
    }
}

/// The first row to show so that `place` is in view, scrolling as little as it takes.
pub fn keep_in_view(scroll: usize, place: usize, shown: usize, length: usize) -> usize {
    scroll
        .min(place)
        .max((place + 1).saturating_sub(shown))
        .min(length.saturating_sub(shown))
}
