//! Fitting text to columns. Widths are in cells, so wide characters keep the columns straight.

use unicode_width::UnicodeWidthStr;

use super::{Ink, Row};

pub fn width(row: &Row) -> usize {
    row.0
        .iter()
        .map(|(_, text)| {
            if text.is_ascii() {
                text.len()
            } else {
                text.width()
            }
        })
        .sum()
}

/// The longest start of `text` that fits.
fn head(text: &str, room: usize) -> &str {
    if text.is_ascii() {
        return &text[..room.min(text.len())];
    }
    let ends = text
        .char_indices()
        .map(|(at, letter)| at + letter.len_utf8());
    &text[..ends
        .take_while(|&end| text[..end].width() <= room)
        .last()
        .unwrap_or(0)]
}

pub fn clipped(row: &Row, room: usize) -> Row {
    if width(row) <= room {
        return row.clone();
    }
    let mut left = room.saturating_sub(1);
    let mut clipped = Row::default();
    for (ink, text) in &row.0 {
        let kept = head(text, left);
        left -= kept.width();
        clipped = clipped.and(*ink, kept);
        if kept.len() < text.len() {
            return clipped.and(*ink, if room > 0 { "…" } else { "" });
        }
    }
    clipped
}

pub fn padded(row: &Row, room: usize) -> Row {
    let row = clipped(row, room);
    let gap = " ".repeat(room.saturating_sub(width(&row)));
    row.and(Ink::Plain, gap)
}

/// A name cut to fit, keeping the number that tells copies apart: `Goblin W… 2`.
pub fn shortened(name: &str, room: usize) -> String {
    let number = name
        .rfind(' ')
        .filter(|&at| name[at + 1..].parse::<u16>().is_ok())
        .map_or("", |at| &name[at..]);
    match room.checked_sub(number.len() + 1) {
        Some(left) if name.width() > room => format!("{}…{number}", head(name, left).trim_end()),
        _ => name.into(),
    }
}

/// Breaks a row at spaces. Later lines are indented a little further than the first. Commands in it
/// lose their backticks.
pub fn wrapped(row: &Row, room: usize) -> Vec<Row> {
    let row = &row.with_commands_stressed();
    if width(row) <= room || room < 12 {
        return vec![row.clone()];
    }
    let indent = row
        .to_string()
        .bytes()
        .take_while(|&byte| byte == b' ')
        .count()
        .min(3)
        + 2;
    let mut lines = Vec::new();
    let mut line = Row::default();
    let mut used = 0;
    for (ink, mut word) in row
        .0
        .iter()
        .flat_map(|(ink, text)| text.split_inclusive(' ').map(|word| (*ink, word)))
    {
        while !word.is_empty() {
            let fits = used + word.trim_end().width() <= room;
            if !fits && used > indent {
                lines.push(std::mem::replace(&mut line, Row::plain(" ".repeat(indent))));
                used = indent;
                continue;
            }
            let piece = if fits { word } else { head(word, room - used) };
            word = &word[piece.len()..];
            // A space that ends a full line is dropped, not marked as cut off.
            let piece = if used + piece.width() > room {
                piece.trim_end()
            } else {
                piece
            };
            line = line.and(ink, piece);
            used += piece.width();
        }
    }
    lines.push(line);
    lines
}

pub fn wrap_all<'a>(rows: impl IntoIterator<Item = &'a Row>, room: u16) -> Vec<Row> {
    rows.into_iter()
        .flat_map(|row| wrapped(row, room.into()))
        .collect()
}

/// Sets cells side by side, as many to a line as fit.
pub fn flowed(cells: Vec<Row>, room: u16) -> Vec<Row> {
    flowed_with("   ", cells, room.into())
}

/// Like [`wrap_all`], but a list is broken between its items where it can be.
pub fn wrap_lists(rows: &[Row], room: u16) -> Vec<Row> {
    let broken: Vec<Row> = rows
        .iter()
        .flat_map(|row| broken_between_items(row, room))
        .collect();
    wrap_all(&broken, room)
}

/// A row of one ink that is too long, as lines of whole items: `Void 1/2 · armor 1` and `parry`.
fn broken_between_items(row: &Row, room: u16) -> Vec<Row> {
    let [(ink, text)] = &row.0[..] else {
        return vec![row.clone()];
    };
    let words = text.trim_start();
    let indent = &text[..text.len() - words.len()];
    let between = if words.contains(" · ") { " · " } else { "  " };
    let items = words.split(between).map(|item| Row::new(*ink, item));
    let lines = flowed_with(
        between,
        items.collect(),
        usize::from(room).saturating_sub(indent.len()),
    );
    lines
        .into_iter()
        .map(|line| Row::plain(indent).then(line))
        .collect()
}

fn flowed_with(between: &str, cells: Vec<Row>, room: usize) -> Vec<Row> {
    let mut lines: Vec<Row> = Vec::new();
    for cell in cells {
        match lines
            .last_mut()
            .filter(|line| width(line) + between.width() + width(&cell) <= room)
        {
            Some(line) => *line = std::mem::take(line).and(Ink::Faint, between).then(cell),
            None => lines.push(cell),
        }
    }
    lines
}

/// Whether every word of `query` is in the row, whatever the case and accents.
pub fn matches(row: &Row, query: &str) -> bool {
    let text = crate::words::fold(&row.to_string());
    query
        .split_whitespace()
        .all(|word| text.contains(&crate::words::fold(word)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrapping_keeps_every_word_and_the_width() {
        let row =
            Row::plain("侍侍侍侍侍侍侍侍侍侍 takes ").and(Ink::Bad, "twelve bludgeoning damage");
        let lines = wrapped(&row, 14);
        assert!(lines.iter().all(|line| width(line) <= 14));
        assert_eq!(
            lines
                .iter()
                .map(Row::to_string)
                .collect::<String>()
                .replace(' ', ""),
            row.to_string().replace(' ', "")
        );
    }

    #[test]
    fn a_shortened_name_keeps_its_number() {
        assert_eq!(shortened("Goblin Warrior 12", 12), "Goblin W… 12");
        assert_eq!(shortened("侍侍侍侍", 6), "侍侍…");
    }
}
