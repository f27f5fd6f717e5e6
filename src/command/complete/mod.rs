//! What could come next in a line that is being typed.

pub(super) mod creatures;
mod paths;
mod typing;

pub(super) use typing::{Slot, Suggest, Typing};

use super::table::MINUS;
use super::{Command, Commands, Context, commands, conditions, split, word_of};
use crate::model::CreatureId;
use crate::words::{QUOTES, fold, tokens};

const LONGEST_NOTE: usize = 72;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Completion {
    /// Where the text that a choice replaces starts, in bytes.
    pub start: usize,
    /// The likeliest first.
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
        Self::noted(text, "")
    }

    pub fn noted(text: impl Into<String>, note: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            note: shortened(note.into()),
        }
    }
}

fn shortened(note: String) -> String {
    let Some((end, _)) = note.char_indices().nth(LONGEST_NOTE) else {
        return note;
    };
    let kept = &note[..end];
    let whole_words = kept.rsplit_once(' ').map_or(kept, |(words, _)| words);
    format!("{}…", whole_words.trim_end_matches([',', ';', ':']))
}

/// For words that explain themselves.
pub(super) fn bare<S: ToString>(words: impl IntoIterator<Item = S>) -> Vec<Suggestion> {
    let suggestion = |word: S| Suggestion::bare(word.to_string());
    words.into_iter().map(suggestion).collect()
}

/// The word that begins each term, with its help.
pub(super) fn of_terms(terms: &[(&str, &str)]) -> Vec<Suggestion> {
    let suggestion = |&(form, help): &(&str, &str)| Some(Suggestion::noted(word_of(form)?, help));
    terms.iter().filter_map(suggestion).collect()
}

/// What fits at the end of `line`. `implied` stands in for a WHO that is left out, as it does when
/// the line is read.
pub fn complete<G: Commands>(
    context: Context<G>,
    line: &str,
    implied: &[CreatureId],
) -> Completion {
    let word_start = start_of_open_word(line);
    if line[..word_start].trim().is_empty() {
        return Completion {
            start: word_start,
            choices: begun_by(&line[word_start..], verbs::<G>()),
        };
    }
    let Ok((command, rest)) = split::<G>(line) else {
        return Completion::default();
    };
    let (part, within) = match command.name {
        "but" | "instead" => {
            let inner = without_count(rest);
            (inner, complete(context, inner, implied))
        }
        _ => (rest, after_verb(context, &command, rest, implied)),
    };
    Completion {
        start: line.len() - part.len() + within.start,
        ..within
    }
}

/// After a space, that is the end of the line.
fn start_of_open_word(line: &str) -> usize {
    let with_a_letter = tokens(&format!("{line}x"));
    let last = with_a_letter.last();
    last.map_or(line.len(), |word| word.start)
}

/// The command of `-2 COMMAND`.
fn without_count(rest: &str) -> &str {
    match rest.trim_start().split_once(' ') {
        Some((count, command)) if count.starts_with(MINUS) => command,
        _ => rest,
    }
}

fn verbs<G: Commands>() -> Vec<Suggestion> {
    let suggestion = |command: Command<G>| Suggestion::noted(command.name, command.summary());
    commands::<G>().into_iter().map(suggestion).collect()
}

fn after_verb<G: Commands>(
    context: Context<G>,
    command: &Command<G>,
    rest: &str,
    implied: &[CreatureId],
) -> Completion {
    if let Some(completion) = paths::complete(command, rest) {
        return completion;
    }
    let (finished, open_word) = rest.split_at(start_of_open_word(rest));
    let pair = open_word
        .split_once('=')
        .filter(|_| !open_word.starts_with(QUOTES));
    let begun = match pair {
        Some((_, value)) => value.rsplit([',', ':']).next(),
        None => open_word.rsplit(',').next(),
    };
    let begun = begun.unwrap_or_default().trim_start();
    // `resist=+fi` adds to a list.
    let begun = match pair {
        Some(_) => begun.trim_start_matches(['+', '-']),
        None => begun,
    };
    let mut typing = Typing::new(context, command, finished, begun, implied);
    let open_slots = typing.fill(&command.slots);
    let choices = match pair {
        Some((key, value)) => values(command, &typing, &key.trim().to_lowercase(), value),
        None => words(command, &typing, open_slots),
    };
    Completion {
        start: rest.len() - begun.len(),
        choices,
    }
}

/// A qualifier may stand anywhere, but is offered early only when nothing else starts so.
fn words<G: Commands>(
    command: &Command<G>,
    typing: &Typing<G>,
    open_slots: &[Slot<G>],
) -> Vec<Suggestion> {
    let mut choices = Vec::new();
    for slot in open_slots {
        let is_needed = match slot {
            Slot::Who(candidates) => {
                let candidates = candidates(typing);
                choices.extend(creatures::and_groups(typing, &candidates));
                typing.implied.is_empty() && !candidates.is_empty()
            }
            Slot::Name { suggest, .. } => {
                choices.extend(begun_by(typing.begun, suggest(typing)));
                true
            }
        };
        if is_needed && (typing.begun.is_empty() || !choices.is_empty()) {
            return choices;
        }
        match slot {
            _ if !is_needed => {}
            Slot::Who(_) => break,
            Slot::Name { .. } => return begun_by(typing.begun, of_terms(&command.terms)),
        }
    }
    let mut others = (command.after_slots)(typing);
    others.extend(of_terms(&command.terms));
    others.retain(|other| !typing.has_said(&other.text));
    choices.extend(begun_by(typing.begun, others));
    choices
}

/// What follows `key=`. Most of that is told by the term's form: `by=WHO`, `refill=turn|short`.
fn values<G: Commands>(
    command: &Command<G>,
    typing: &Typing<G>,
    key: &str,
    typed: &str,
) -> Vec<Suggestion> {
    let pairs = command
        .terms
        .iter()
        .filter_map(|(form, _)| form.split_once('='));
    let mut values = (command.values)(typing, key);
    for (_, form) in pairs.filter(|&(own_key, _)| own_key == key) {
        if form == "WHO" || (form.contains(":WHO") && typed.contains(':')) {
            return creatures::each(typing, &creatures::anyone(typing));
        } else if form == "CONDITION" {
            values.extend(conditions::standard(typing));
        } else if form.contains('|') {
            let words = form.split('|').map(|word| word.trim_end_matches("WHO"));
            values.extend(bare(words));
        }
    }
    begun_by(typing.begun, values)
}

/// Each once, in their order.
fn begun_by(typed: &str, mut suggestions: Vec<Suggestion>) -> Vec<Suggestion> {
    let key_of = |text: &str| fold(text.trim_matches(QUOTES));
    let key = key_of(typed);
    let mut seen = std::collections::HashSet::new();
    suggestions.retain(|it| key_of(&it.text).starts_with(&key) && seen.insert(it.text.clone()));
    suggestions
}
