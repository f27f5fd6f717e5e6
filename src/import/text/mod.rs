//! Stat blocks as text, in the layout of either edition: from a PDF or a web page, in Markdown or
//! from Homebrewery.

mod abilities;
mod entries;
mod figures;
mod lines;
mod start;
mod tables;
#[cfg(test)]
mod tests;

use self::lines::Line;
use self::start::Start;
use super::pattern::Pattern;
use super::{Draft, Imported, Progress, Reading, gather};
use crate::words::{capitalised, refuse};

/// Each line is held apart, at many times the size of a short one.
const MOST_LINES: usize = 2_000_000;

/// Reads every stat block in the text, and passes over whatever is between them.
pub fn read(text: &str, progress: Progress) -> Reading {
    // This spares a large file of some other kind from being taken apart.
    static HAS_AC: Pattern = Pattern::new(
        r"(?:^|[\n\r>;|])[^\na-zA-Z]*(?:(?i-u:armou?r)\s+(?i-u:class)|(?i-u:ac))(?:[^a-zA-Z]|$)",
    );
    if !HAS_AC.is_in(text) {
        return Ok(None);
    }
    if text.lines().nth(MOST_LINES).is_some() {
        refuse!("it has more than {MOST_LINES} lines; import it in parts");
    }
    let lines = lines::read(&tables::unfolded(&text.replace('\u{a0}', " ")));
    let starts: Vec<Start> = (0..lines.len())
        .filter_map(|place| Start::at(&lines, place))
        .collect();
    if starts.is_empty() {
        return Ok(None);
    }
    let ends = starts.iter().skip(1).map(Start::top).chain([lines.len()]);
    let candidates = starts
        .iter()
        .zip(ends)
        .map(|(start, end)| draft(&lines, start, end).into());
    Ok(Some((
        "stat block text",
        Imported::Dnd5e(gather(candidates, progress)?),
    )))
}

/// Adds the entries that would stand under a heading such as `actions`.
pub fn read_section(heading: &str, text: &str, draft: &mut Draft) {
    entries::read(
        &lines::read(&format!("{}\n{text}", capitalised(heading))),
        draft,
    );
}

fn draft(lines: &[Line], start: &Start, end: usize) -> Draft {
    let mut draft = start.draft(lines);
    let body = lines.get(start.figures..end).unwrap_or_default();
    let body = &body[..body
        .iter()
        .position(|line| line.is_last)
        .map_or(body.len(), |last| last + 1)];
    let rest = figures::read(body, &mut draft);
    entries::read(rest, &mut draft);
    draft
}
