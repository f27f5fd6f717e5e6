//! Suggestions for a FILE, from the folder that the line has come to.

use std::fs::{self, DirEntry};
use std::path::is_separator;

use super::{Completion, Suggestion, start_of_open_word};
use crate::command::file_commands::expanded;
use crate::command::{Command, Commands};
use crate::words::{QUOTES, Text, tokens};

/// So that a huge folder cannot hold up a key.
const MOST_READ: usize = 5_000;

/// `None` unless the line has come to a path that some file starts with.
pub(super) fn complete<G: Commands>(command: &Command<G>, rest: &str) -> Option<Completion> {
    let path = rest[start_of_path(command, rest)?..].trim_start_matches(QUOTES);
    let name_start = path.rfind(is_separator).map_or(0, |place| place + 1);
    let (folder, begun) = path.split_at(name_start);
    let folder = expanded(if folder.is_empty() { "." } else { folder });
    let entries = fs::read_dir(folder).ok()?.take(MOST_READ).flatten();
    let mut choices: Vec<_> = entries.filter_map(|it| suggestion(&it, begun)).collect();
    choices.sort_by_cached_key(|choice| choice.text.to_lowercase());
    (!choices.is_empty()).then_some(Completion {
        start: rest.len() - begun.len(),
        choices,
    })
}

/// A path is the rest of the line, spaces and all.
fn start_of_path<G: Commands>(command: &Command<G>, rest: &str) -> Option<usize> {
    let mut words = tokens(rest);
    words.retain(|word| !word.text.starts_with("--"));
    let first = words.first().map_or("", |word| &word.text);
    let words_before = (command.path_after)(first)?;
    match words.get(words_before) {
        Some(word) => Some(word.start),
        None if words.len() == words_before && start_of_open_word(rest) == rest.len() => {
            Some(rest.len())
        }
        None => None,
    }
}

fn suggestion(entry: &DirEntry, begun: &str) -> Option<Suggestion> {
    let name = entry.file_name().into_string().ok()?;
    let is_hidden = name.starts_with('.') && !begun.starts_with('.');
    let can_be_typed = *Text::new(&name) == name;
    if is_hidden || !can_be_typed || !name.to_lowercase().starts_with(&begun.to_lowercase()) {
        return None;
    }
    let kind = entry.file_type().ok()?;
    let is_folder = kind.is_dir() || (kind.is_symlink() && entry.path().is_dir());
    Some(match is_folder {
        true => Suggestion::noted(format!("{name}/"), "folder"),
        false => Suggestion::bare(name),
    })
}
