//! Small pieces of English.

use std::fmt::Display;

/// `a, b or c`.
pub fn listed<S: AsRef<str>>(items: impl IntoIterator<Item = S>, conjunction: &str) -> String {
    let mut items: Vec<String> = items
        .into_iter()
        .map(|item| item.as_ref().to_owned())
        .collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// `1 success`, `2 successes`.
pub fn counted(count: impl Display, noun: &str) -> String {
    match (count.to_string(), noun.strip_suffix("ty")) {
        (one, _) if one == "1" => format!("1 {noun}"),
        (count, Some(stem)) => format!("{count} {stem}ties"),
        (count, None) if noun.ends_with('s') => format!("{count} {noun}es"),
        (count, None) => format!("{count} {noun}s"),
    }
}

/// A time of a hundred rounds or more is told in minutes, or past an hour in hours, rounded up.
pub fn rounds_in_words(rounds: u16) -> String {
    match rounds {
        0..100 => counted(rounds, "round"),
        100..=590 => counted(rounds.div_ceil(10), "minute"),
        _ => counted(rounds.div_ceil(600), "hour"),
    }
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .map(|first| first.to_uppercase().chain(letters).collect())
        .unwrap_or_default()
}

/// The text with one full stop at its end, unless it is empty.
pub fn with_full_stop(text: &str) -> String {
    match text.is_empty() || text.ends_with(['.', '!', '?', '…']) {
        true => text.into(),
        false => format!("{text}."),
    }
}

/// A chance as a whole percentage that never rounds a possibility away.
pub fn percent(chance: f64) -> String {
    const NOISE: f64 = 1e-9;
    match (chance * 100.0).round() {
        0.0 if chance > NOISE => "<1%".into(),
        100.0 if chance < 1.0 - NOISE => ">99%".into(),
        whole => format!("{:.0}%", whole.abs()),
    }
}

pub const QUOTES: [char; 3] = ['"', '“', '”'];

/// Text as one word of a command.
pub fn quoted(text: &str) -> String {
    let opens_a_quote = text.starts_with('\'') || text.contains(",'");
    match text {
        _ if text.contains(QUOTES) => format!("'{}'", text.replace('\'', "’")),
        _ if text.contains([' ', '=']) || opens_a_quote || text.ends_with(',') => {
            format!("\"{text}\"")
        }
        _ => text.into(),
    }
}

/// A pass or a failure, where there is no room for the word.
pub fn pass_mark(passed: bool) -> char {
    if passed { '✓' } else { '✗' }
}
