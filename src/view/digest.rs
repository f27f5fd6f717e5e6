//! The log in brief: one row for all that a command did to one creature, without the dice.

use std::collections::HashMap;

use super::{Ink, Row, status};
use crate::model::{Brief, CreatureId, Gist, LineNumber, LogEntry, Tone};

/// A piece that starts with one of these carries on from the piece before.
const CARRIES_ON: [char; 3] = ['→', '✓', '✗'];

/// The rows for some lines of the log, oldest first. A row stands where its latest line does, so
/// that what has just happened is last.
pub fn digest<'a>(entries: impl Iterator<Item = &'a LogEntry>) -> Vec<Row> {
    // A row that has moved on leaves an empty one behind.
    let mut rows: Vec<Vec<&LogEntry>> = Vec::new();
    let mut open: HashMap<(LineNumber, CreatureId), usize> = HashMap::new();
    let mut lines_written: HashMap<LineNumber, usize> = HashMap::new();
    for entry in entries {
        let mut row = Vec::new();
        if entry.tone == Tone::Heading {
            open.clear();
        } else if let Some(gist) = &entry.gist {
            *lines_written.entry(gist.line).or_default() += 1;
            let earlier = open.insert((gist.line, gist.who), rows.len());
            if let Some(earlier) = earlier.filter(|_| !matches!(gist.brief, Brief::Opening(_))) {
                row = std::mem::take(&mut rows[earlier]);
            }
        }
        row.push(entry);
        rows.push(row);
    }
    let is_alone = |gist: &Gist| lines_written.get(&gist.line) == Some(&1);
    let told = |row: &Vec<&LogEntry>| {
        let last = row.last()?;
        let gist = last
            .gist
            .as_ref()
            .filter(|gist| last.tone != Tone::Heading && !is_alone(gist));
        let in_brief = gist.and_then(|gist| in_brief(&gist.name, row));
        Some(in_brief.unwrap_or_else(|| status::entry(last)))
    };
    rows.iter().filter_map(told).collect()
}

/// `None` if the last line is better shown as it is.
fn in_brief(name: &str, entries: &[&LogEntry]) -> Option<Row> {
    let mut row = Row::plain(status::MARGIN);
    let mut pieces = 0;
    // After `Aria attacks Knight`, a bare `uses Parry` could be of either.
    let mut is_in_doubt = false;
    for entry in entries {
        let words = match &entry.gist.as_ref()?.brief {
            Brief::Nothing => continue,
            Brief::Whole if entries.len() == 1 => return None,
            Brief::Whole if std::mem::take(&mut is_in_doubt) => &entry.text,
            Brief::Whole => without_name(&entry.text, name),
            Brief::Words(words) => without_name(words, name),
            Brief::Opening(words) => {
                row = row.and(entry.tone.into(), &**words);
                is_in_doubt = true;
                pieces += 1;
                continue;
            }
        };
        row = match pieces {
            0 => row.and(Ink::Plain, format!("{name}: ")),
            _ if words.starts_with(CARRIES_ON) => row.and(Ink::Plain, " "),
            _ => row.and(Ink::Faint, " · "),
        };
        row = row.and(entry.tone.into(), words);
        pieces += 1;
    }
    (pieces > 0).then_some(row)
}

/// `Goblin 1 dies` as `dies`.
fn without_name<'a>(text: &'a str, name: &str) -> &'a str {
    let Some(rest) = text.strip_prefix(name) else {
        return text;
    };
    // `Wolf 2` is not `Wolf`.
    let is_no_number = |words: &&str| !words.starts_with(|first: char| first.is_ascii_digit());
    let after_a_space = rest.strip_prefix(' ').filter(is_no_number);
    rest.strip_prefix(": ")
        .or(rest.strip_prefix("'s "))
        .or(after_a_space)
        .unwrap_or(text)
}
