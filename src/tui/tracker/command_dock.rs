//! What stands under the command line: a preview, and the words that could come next.

use super::dock::Dock;
use super::{CommandLine, Tracker};
use crate::command::offers::command_for;
use crate::command::{self, Command, Suggestion, commands, complete};
use crate::play::Preview;
use crate::tui::{Act, Scope};
use crate::view::search::search;
use crate::view::text::{matches, padded, width, wrap_all, wrapped};
use crate::view::{Describe, Ink, Row, help, preview};
use crate::watch::Watched;
use crate::words::Text;

/// Commands listed while a verb is being typed.
const LISTED: usize = 5;
/// The least and the most rows that the preview and the list share. They keep that height while
/// the GM types, so that the panes above stand still.
const UNDER_THE_LINE: (u16, u16) = (3, 6);
/// A column of the list is this wide at least, unless no entry needs it.
const LEAST_COLUMN: usize = 25;
/// More lines of the log than most commands write.
const LINES_OF_A_COMMAND: usize = 60;

impl<G: Watched> Tracker<G> {
    pub(super) fn command_dock(&self, line: &CommandLine, room: u16, height: u16) -> Dock {
        let text = line.editor.text();
        let keys = [Act::Accept, Act::NextChoice, Act::Down, Act::Up, Act::Close];
        let keys = self.keymap.hints(Scope::CommandLine, &keys);
        let mut dock = Dock::new("Command", ": ", keys);
        if !text.trim_start().contains(' ') && self.message.is_none() {
            dock.below = verbs::<G>(line);
            dock.footnote = "type to search the commands".into();
            return dock;
        }
        if let Ok((command, _)) = command::split::<G>(text) {
            dock.title = command.form();
            if command.is_correction() {
                dock.keys
                    .insert(1, self.keymap.hint(Scope::CommandLine, Act::PutRight));
            }
        }
        let typed = self.line_of(line, text);
        let preview = self.play.preview(&typed);
        let hints = G::hints(self.play.context(), text);
        let outcome = self.preview_row(text, &preview, &hints);
        dock.below = wrapped(&outcome, room.into());
        dock.below
            .truncate(if self.message.is_some() { 5 } else { 3 });
        dock.is_refused = preview.outcome.is_err();
        dock.targets = preview.targets;
        let hints = match line.report.is_empty() {
            true => wrap_all(&hints, room),
            false => Vec::new(),
        };
        if let Some(search) = search(self.play.context(), text) {
            dock.below.extend(hints);
            self.show_search(&mut dock, &search, line.picked, room, height);
            return dock;
        }

        let completion;
        let (choices, picked) = match line.editor.choices() {
            Some((choices, place)) => (choices, Some(place)),
            None => {
                completion = complete(self.play.context(), text, &typed.implied);
                (&completion.choices[..], None)
            }
        };
        // While a line is unfinished, what could finish it is of more use than the whole reason.
        if dock.is_refused && self.message.is_none() && !choices.is_empty() {
            dock.below = vec![outcome.with_commands_stressed()];
        }
        dock.below.extend(hints);
        let shared = usize::from((height / 3).clamp(UNDER_THE_LINE.0, UNDER_THE_LINE.1));
        let rows = shared.saturating_sub(dock.below.len()).max(1);
        let (list, note) = list(choices, picked, room.into(), rows);
        dock.below.extend(list);
        dock.below
            .resize(dock.below.len().max(shared), Row::default());
        dock.footnote = note;
        dock
    }

    /// Taking an offer plays the last command again, and what that logged is no news.
    fn already_told(&self, text: &str) -> Vec<&Text> {
        let roster = &self.play.campaign().roster;
        if !self
            .offers()
            .iter()
            .any(|offer| text.starts_with(&command_for(roster, offer)))
        {
            return Vec::new();
        }
        let latest = self
            .play
            .journal
            .entries()
            .iter()
            .rev()
            .take(LINES_OF_A_COMMAND);
        latest.map(|entry| &entry.text).collect()
    }

    /// What the line would do, or why it would be refused.
    fn preview_row(&self, text: &str, preview: &Preview<G>, hints: &[Row]) -> Row {
        if let Some(refusal) = &self.message {
            return refusal.clone();
        }
        let split = command::split::<G>(text).ok();
        let is_only_a_verb = split
            .as_ref()
            .is_some_and(|(_, rest)| rest.trim().is_empty());
        match &preview.outcome {
            Ok(Some(run)) => preview::preview(run, self.play.asks(), &self.already_told(text)),
            Err(why) if !is_only_a_verb => Row::plain(why.to_string()),
            Ok(None) if !hints.is_empty() => {
                let key = self.keymap.label(Scope::CommandLine, Act::Accept);
                Row::new(Ink::Faint, format!("{key} keeps this:"))
            }
            _ => Row::new(Ink::Faint, split.map_or("", |(command, _)| command.help)),
        }
    }
}

/// The commands that start with what is typed, then those whose help has it.
fn verbs<G: Describe>(line: &CommandLine) -> Vec<Row> {
    let row = |name: &str, help: &str| {
        help::described(format!("{name:<10}"), help).with_commands_stressed()
    };
    if let Some((choices, place)) = line.editor.choices() {
        let page = choices
            .iter()
            .enumerate()
            .skip(place - place % LISTED)
            .take(LISTED);
        return page
            .map(|(at, choice)| entry(choice, at == place))
            .collect();
    }
    let text = line.editor.text();
    let all = commands::<G>();
    let is_begun = |command: &&Command<G>| command.name.starts_with(text.trim());
    let (begun, others): (Vec<_>, Vec<_>) = all.iter().partition(is_begun);
    let begun = begun.into_iter().map(|it| row(it.name, it.help));
    let others = others.into_iter().map(|it| row(it.name, it.help));
    begun
        .chain(others.filter(|row| matches(row, text)))
        .take(LISTED)
        .collect()
}

fn entry(choice: &Suggestion, is_picked: bool) -> Row {
    let word = match is_picked {
        true => Row::new(Ink::Accent, format!("›{}", choice.text)),
        false => Row::new(Ink::Strong, format!(" {}", choice.text)),
    };
    let note = Row::new(
        if is_picked { Ink::Plain } else { Ink::Faint },
        format!("  {}", choice.note),
    );
    word.then(note.with_commands_stressed())
}

/// The page of choices that has the `picked` one, in columns. With it comes a footnote: the picked
/// one's note if its column has cut that, or else how many are on other pages.
fn list(
    choices: &[Suggestion],
    picked: Option<usize>,
    room: usize,
    rows: usize,
) -> (Vec<Row>, String) {
    let widest = |of: fn(&Suggestion) -> usize| choices.iter().map(of).max().unwrap_or(0) + 2;
    let whole = widest(|choice| width(&entry(choice, false)));
    let word = widest(|choice| width(&Row::plain(&choice.text)));
    // As few columns as hold them all, so that the notes are cut as little as may be.
    let most = (room / whole.min(LEAST_COLUMN).max(word)).max(1);
    let columns = choices
        .len()
        .div_ceil(rows)
        .max(room / whole)
        .clamp(1, most);
    let column = (room / columns).min(whole);
    let to_a_page = columns * rows;
    let first = picked.map_or(0, |place| place - place % to_a_page);
    let page = choices.iter().enumerate().skip(first).take(to_a_page);
    let cells: Vec<Row> = page
        .map(|(at, choice)| entry(choice, picked == Some(at)))
        .collect();
    let line = |cells: &[Row]| {
        let cells = cells
            .iter()
            .map(|cell| padded(cell, column.saturating_sub(1)));
        cells.fold(Row::default(), |line, cell| {
            line.then(cell).and(Ink::Plain, " ")
        })
    };
    let is_cut = |choice: &&Suggestion| width(&entry(choice, true)) >= column;
    let note = match picked.and_then(|place| choices.get(place)).filter(is_cut) {
        Some(choice) => choice.note.replace('`', ""),
        None if cells.len() < choices.len() => format!("{} more", choices.len() - cells.len()),
        None => String::new(),
    };
    (cells.chunks(columns).map(line).collect(), note)
}
