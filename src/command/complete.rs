//! How Tab completes the word that is being typed.

use super::table::MINUS;
use super::{Commands, Context, commands, split, strings, who};
use crate::words::{fold, quoted, tokens};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Completion {
    /// Where the text that a choice replaces starts, in bytes.
    pub start: usize,
    pub choices: Vec<Suggestion>,
}

/// One word that could come next.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Suggestion {
    /// What goes into the line.
    pub text: String,
    /// A few words that the list shows beside it.
    pub note: String,
}

impl Suggestion {
    pub fn bare(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            note: String::new(),
        }
    }
}

pub fn complete<G: Commands>(context: Context<G>, line: &str) -> Completion {
    let words = tokens(line);
    let at_gap = tokens(&format!("{line}x")).len() > words.len();
    let start = words
        .last()
        .filter(|_| !at_gap)
        .map_or(line.len(), |last| last.start);
    let place = words.len() - usize::from(!at_gap);
    let (command, rest) = match split::<G>(line) {
        _ if place == 0 => {
            return matching(
                line,
                start,
                strings(commands::<G>().iter().map(|command| command.name)),
            );
        }
        Ok((command, rest)) if ["but", "instead"].contains(&command.name) => {
            let rest = match rest.trim_start().split_once(' ') {
                Some((back, command)) if back.starts_with(MINUS) => command,
                _ => rest,
            };
            let inner = complete(context, rest);
            return Completion {
                start: inner.start + line.len() - rest.len(),
                ..inner
            };
        }
        Ok(found) => found,
        Err(_) => return Completion::default(),
    };

    let names: Vec<String> = context
        .campaign
        .roster
        .iter()
        .map(|creature| quoted(&creature.name))
        .collect();
    let mut completions = (command.completions)(context);
    completions.extend((command.completions_after)(context, rest));
    let typed = &line[start..];
    let Some((key, _)) = typed.split_once('=') else {
        let who_at = command
            .usage
            .split(' ')
            .position(|part| part.trim_start_matches('[').starts_with("WHO"));
        let whos = [names, strings(who::GROUPS)]
            .concat()
            .into_iter()
            .filter(|_| who_at == Some(place - 1));
        let keys = completions.into_iter().map(|completion| {
            completion
                .split_inclusive('=')
                .next()
                .unwrap_or_default()
                .to_owned()
        });
        return matching(
            line,
            start + typed.rfind(',').map_or(0, |comma| comma + 1),
            whos.chain(keys).collect(),
        );
    };
    let prefix = format!("{}=", key.to_lowercase());
    let takes_who =
        ["by=", "for=", "conc=", "adapted=", "at="].contains(&&*prefix) || typed.contains(':');
    let values = completions
        .iter()
        .filter_map(|completion| completion.strip_prefix(&prefix))
        .filter(|value| !value.is_empty());
    matching(
        line,
        start + typed.rfind(['=', ',', ':']).map_or(0, |mark| mark + 1),
        if takes_who { names } else { strings(values) },
    )
}

fn matching(line: &str, start: usize, completions: Vec<String>) -> Completion {
    let bare = |text: &str| fold(&text.replace('"', ""));
    let key = bare(&line[start..]);
    let mut seen = std::collections::HashSet::new();
    let choices = completions
        .into_iter()
        .filter(|completion| bare(completion).starts_with(&key) && seen.insert(completion.clone()));
    Completion {
        start,
        choices: choices.map(Suggestion::bare).collect(),
    }
}
