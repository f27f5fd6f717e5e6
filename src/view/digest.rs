//! The log in brief: one row for all that a command did to one creature, without the dice.

use std::collections::HashMap;

use super::{Ink, Row, status};
use crate::model::{Brief, CreatureId, Gist, LineNumber, LogEntry, Tone};
use crate::words::listed;

/// A piece that starts with one of these carries on from the piece before.
const CARRIES_ON: [char; 3] = ['→', '✓', '✗'];

/// A row with more than this many after it may be out of view, so it moves to the end as it grows.
const STILL_IN_VIEW: usize = 2;
/// The most creatures that are named in a row which they share.
const NAMED: usize = 3;

/// Ends a row that rests on an answer from a phone.
const BY_PHONE: &str = " (phone)";

/// The rows for some lines of the log, oldest first.
pub fn digest<'a>(entries: impl Iterator<Item = &'a LogEntry>) -> Vec<Row> {
    let rows = by_creature(entries);
    let mut lines_written: HashMap<LineNumber, usize> = HashMap::new();
    for gist in rows
        .iter()
        .flatten()
        .filter_map(|entry| entry.gist.as_ref())
    {
        *lines_written.entry(gist.line).or_default() += 1;
    }
    let is_alone = |gist: &Gist| lines_written.get(&gist.line) == Some(&1);
    let told = |alike: &[Vec<&LogEntry>]| {
        let row = alike.last()?;
        let last = row.last()?;
        let gist = last
            .gist
            .as_ref()
            .filter(|gist| last.tone != Tone::Heading && !is_alone(gist));
        let in_brief = gist.and_then(|_| in_brief(&names(alike), row));
        let says_so_itself = in_brief.is_none() && is_of_a_phone(last);
        let is_marked = row.iter().any(|entry| is_of_a_phone(entry)) && !says_so_itself;
        let words = in_brief.unwrap_or_else(|| status::entry(last));
        Some(if is_marked {
            words.and(Ink::Faint, BY_PHONE)
        } else {
            words
        })
    };
    rows.chunk_by(|one, next| are_alike(one, next))
        .filter_map(told)
        .collect()
}

fn is_of_a_phone(entry: &LogEntry) -> bool {
    matches!(&entry.gist, Some(gist) if gist.brief == Brief::ByPhone)
}

/// The lines of each row.
fn by_creature<'a>(entries: impl Iterator<Item = &'a LogEntry>) -> Vec<Vec<&'a LogEntry>> {
    // A row that has moved on leaves an empty one behind.
    let mut rows: Vec<Vec<&LogEntry>> = Vec::new();
    let mut open: HashMap<(LineNumber, CreatureId), usize> = HashMap::new();
    for entry in entries {
        if entry.tone == Tone::Heading {
            open.clear();
        }
        let Some(gist) = entry.gist.as_ref().filter(|_| entry.tone != Tone::Heading) else {
            rows.push(vec![entry]);
            continue;
        };
        let key = (gist.line, gist.who);
        if let Brief::Opening(_) = gist.brief {
            // The mark of a phone comes just before the attack that it answered.
            let before = open.get(&key).map(|&place| &mut rows[place]);
            let mark = before.and_then(|row| row.pop_if(|last| is_of_a_phone(last)));
            open.insert(key, rows.len());
            rows.push(mark.into_iter().chain([entry]).collect());
            continue;
        }
        match open.get(&key).copied() {
            Some(place) if rows.len() - place <= STILL_IN_VIEW + 1 => rows[place].push(entry),
            earlier => {
                let mut row = earlier
                    .map(|place| std::mem::take(&mut rows[place]))
                    .unwrap_or_default();
                row.push(entry);
                open.insert(key, rows.len());
                rows.push(row);
            }
        }
    }
    rows.retain(|row| !row.is_empty());
    rows
}

/// Whether one row can stand for both: turns in which nothing was logged, or the same one thing
/// happening to several creatures, such as gaining a condition.
fn are_alike(one: &[&LogEntry], next: &[&LogEntry]) -> bool {
    let ([one], [next]) = (one, next) else {
        return false;
    };
    let is_a_turn = |entry: &LogEntry| entry.tone == Tone::Heading && entry.chapter.is_none();
    let Some((gist, next_gist)) = one
        .gist
        .as_ref()
        .zip(next.gist.as_ref())
        .filter(|_| !is_a_turn(one))
    else {
        return is_a_turn(one) && is_a_turn(next);
    };
    // A figure is worth a row for each.
    let has_no_figure =
        matches!(&gist.brief, Brief::Words(words) if !words.contains(char::is_numeric));
    has_no_figure && (gist.line, &gist.brief) == (next_gist.line, &next_gist.brief)
}

/// `Aria, Bram, Cora and 4 more`.
fn names(alike: &[Vec<&LogEntry>]) -> String {
    let gists = alike.iter().filter_map(|row| row.last()?.gist.as_ref());
    let mut names: Vec<String> = gists
        .take(NAMED)
        .map(|gist| gist.name.to_string())
        .collect();
    if alike.len() > NAMED {
        names.push(format!("{} more", alike.len() - NAMED));
    }
    listed(names, "and")
}

/// `None` if the last line is better shown as it is.
fn in_brief(name: &str, entries: &[&LogEntry]) -> Option<Row> {
    let mut row = Row::plain(status::MARGIN);
    let mut last_words = None;
    // After `Aria attacks Knight`, a bare `uses Parry` could be of either.
    let mut is_in_doubt = false;
    for entry in entries {
        let words = match &entry.gist.as_ref()?.brief {
            Brief::Nothing | Brief::ByPhone => continue,
            Brief::Whole if entries.len() == 1 => return None,
            Brief::Whole if std::mem::take(&mut is_in_doubt) => &entry.text,
            Brief::Whole => without_name(&entry.text, name),
            Brief::Words(words) => without_name(words, name),
            Brief::Opening(words) => {
                row = row.and(entry.tone.into(), &**words);
                is_in_doubt = true;
                last_words = Some(&**words);
                continue;
            }
        };
        // A check that is taken up again is named again.
        if last_words == Some(words) && !words.contains(char::is_numeric) {
            continue;
        }
        row = match last_words {
            None => row.and(Ink::Plain, format!("{name}: ")),
            _ if words.starts_with(CARRIES_ON) => row.and(Ink::Plain, " "),
            _ => row.and(Ink::Faint, " · "),
        };
        row = row.and(entry.tone.into(), words);
        last_words = Some(words);
    }
    last_words.map(|_| row)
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
