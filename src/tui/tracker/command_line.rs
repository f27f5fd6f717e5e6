//! The command line: completion, history and a preview.

use super::layout::Dock;
use super::{EditForm, Mode, Tracker};
use crate::command::{self, commands, complete};
use crate::model::{CreatureId, Line};
use crate::tui::Key;
use crate::tui::app::Go;
use crate::tui::editor::Editor;
use crate::tui::text::{matches, wrap_all, wrapped};
use crate::view::search::search;
use crate::view::{Describe, Ink, Row, help, preview};
use crate::words::fold;

/// Commands listed while a verb is being typed.
const LISTED: usize = 5;

pub struct CommandLine {
    pub editor: Editor,
    /// While ↑ goes through the history: what had been typed, and how far back it has gone.
    recall: Option<(String, usize)>,
    /// The entry that the arrows have picked from those that a search finds.
    pub picked: Option<usize>,
    /// What the page adds to the end of whatever is typed.
    pub ending: String,
    /// The WHO of an earlier command that is being edited, which stands in for the cursor and the
    /// marks.
    pub implied: Option<Vec<CreatureId>>,
    /// What came of the import that has opened this line.
    pub report: Vec<Row>,
}

impl CommandLine {
    pub fn new(text: &str) -> Self {
        Self {
            editor: Editor::new(text),
            recall: None,
            picked: None,
            ending: String::new(),
            implied: None,
            report: Vec::new(),
        }
    }

    pub fn ending(self, ending: String) -> Self {
        Self { ending, ..self }
    }

    /// Goes back or forward through the earlier lines that start as this one did.
    fn recall(&mut self, history: &[String], by: isize) {
        let (start, back) = self
            .recall
            .take()
            .unwrap_or_else(|| (self.editor.text().into(), 0));
        let lines: Vec<&String> = [&start]
            .into_iter()
            .chain(history.iter().rev().filter(|line| line.starts_with(&start)))
            .collect();
        let back = crate::tui::key::moved(back, by, lines.len());
        self.editor = Editor::new(lines[back]);
        self.recall = Some((start, back));
    }
}

impl<G: Describe> Tracker<G> {
    /// The line that `text` makes on this command line.
    pub(super) fn line_of(&self, command_line: &CommandLine, text: &str) -> Line {
        let mut line = self.line(&format!("{text}{}", command_line.ending));
        if let Some(implied) = &command_line.implied {
            line.implied.clone_from(implied);
        }
        line
    }

    pub(super) fn press_in_command(&mut self, mut line: CommandLine, key: Key) -> Go {
        if matches!(key, Key::Char(' ') | Key::Enter) {
            self.mend_spelt_out_verb(&mut line);
        }
        let is_browsing = self.press_in_search(&mut line, key);
        let text = line.editor.text().trim().to_owned();
        match key {
            _ if is_browsing => {}
            Key::Esc => return Go::Stay,
            Key::Ctrl('r') => {
                self.open_command_picker();
                return Go::Stay;
            }
            Key::Enter | Key::Backspace if line.editor.is_empty() => return Go::Stay,
            Key::Enter if text == "q" || text == "quit" => return Go::Quit,
            Key::Enter => {
                let typed = self.line_of(&line, &text);
                if let Some(form) = G::form(self.play.context(), &typed) {
                    self.mode = Mode::EditForm(EditForm::of(form));
                    return Go::Stay;
                }
                let uses_marks =
                    !self.marked.is_empty() && self.play.preview(&typed).targets == typed.implied;
                if self.enter(&typed) {
                    self.marked.retain(|_| !uses_marks);
                    self.typed.retain(|earlier| *earlier != text);
                    self.typed.push(text);
                    return Go::Stay;
                }
            }
            Key::Tab | Key::BackTab => {
                let implied = self.line_of(&line, &text).implied;
                line.editor
                    .complete(if key == Key::Tab { 1 } else { -1 }, |text| {
                        complete(self.play.context(), text, &implied)
                    });
            }
            Key::Up | Key::Down => line.recall(&self.typed, if key == Key::Up { 1 } else { -1 }),
            key => {
                line.editor.press(key);
                (line.recall, line.picked) = (None, None);
            }
        }
        self.mode = Mode::Command(line);
        Go::Stay
    }

    /// Typing `damage` at the table gives `damage amage`, since `d` has typed the verb. This makes
    /// it what was meant.
    fn mend_spelt_out_verb(&self, line: &mut CommandLine) {
        let Ok((opened, rest)) = command::split::<G>(line.editor.text()) else {
            return;
        };
        let roster = &self.play.campaign().roster;
        // After `but`, `ca` is the key c and the tag a, as it is at the table.
        let keyed = |command: &command::Command<G>| {
            let (opening, last_word) = line.editor.text().rsplit_once(' ')?;
            if !opening.split(' ').skip(1).all(|word| word.starts_with('-')) {
                return None;
            }
            let tag = last_word.strip_prefix(command.key?).filter(|tag| {
                roster
                    .iter()
                    .any(|creature| creature.tag.to_string() == *tag)
            })?;
            Some(format!("{opening} {} {tag}", command.name))
        };
        if let Some(spelt) = commands::<G>()
            .iter()
            .filter(|_| is_correction(&opened))
            .find_map(keyed)
        {
            return *line = CommandLine::new(&spelt);
        }
        let spelt = opened
            .key
            .map(|key| format!("{key}{rest}"))
            .filter(|_| rest.len() > 1 || opened.name == "pc");
        let is_creature = self
            .play
            .campaign()
            .roster
            .iter()
            .any(|creature| creature.tag.to_string() == rest || fold(&creature.name) == rest);
        if let Some(verb) = spelt.filter(|verb| {
            !is_creature && commands::<G>().iter().any(|command| command.name == verb)
        }) {
            *line = CommandLine::new(&verb);
        }
    }

    pub(super) fn command_dock(&self, line: &CommandLine, room: u16, height: u16) -> Dock {
        let text = line.editor.text();
        let keys = [
            ("Enter", "do it"),
            ("Tab", "complete"),
            ("↑", "history"),
            ("Esc", "close"),
        ];
        let mut dock = Dock::new("Command", ": ", &keys);
        if !text.trim_start().contains(' ') && self.message.is_none() {
            let all = commands::<G>();
            let (begun, others): (Vec<_>, Vec<_>) = all
                .iter()
                .partition(|command| command.name.starts_with(text.trim()));
            let row = |command: &command::Command<G>| {
                help::described(format!("{:<10}", command.name), command.help)
            };
            let found = others.into_iter().map(row).filter(|row| matches(row, text));
            dock.below = begun
                .into_iter()
                .map(row)
                .chain(found)
                .take(LISTED)
                .collect();
            dock.footnote = "type to search the commands".into();
            return dock;
        }
        let (command, rest) =
            command::split::<G>(text).map_or((None, ""), |(command, rest)| (Some(command), rest));
        if command.as_ref().is_some_and(is_correction) {
            dock.keys.insert(2, ("Ctrl-R", "pick it in the log"));
        }
        let preview = self.play.preview(&self.line_of(line, text));
        let hints = G::hints(self.play.context(), text);
        let outcome = match (&self.message, &preview.outcome, &command) {
            (Some(refusal), ..) => refusal.clone(),
            (_, Ok(Some(run)), _) => preview::preview(run, self.play.asks()),
            (_, Err(why), _) if !rest.trim().is_empty() || command.is_none() => {
                Row::plain(why.to_string())
            }
            (_, Ok(None), _) if !hints.is_empty() => Row::new(Ink::Faint, "Enter keeps this:"),
            (_, _, command) => Row::new(
                Ink::Faint,
                command.as_ref().map_or("", |command| command.help),
            ),
        };
        dock.below = wrapped(&outcome, room.into());
        dock.below
            .truncate(if self.message.is_some() { 5 } else { 3 });
        if line.report.is_empty() {
            dock.below.extend(wrap_all(&hints, room));
        }
        dock.below.resize(dock.below.len().max(2), Row::default());
        dock.title = command.map_or(dock.title, |command| command.form());
        dock.footnote = match line.editor.choices() {
            Some((choices, place)) => choices
                .iter()
                .cycle()
                .skip(place)
                .take(choices.len().min(12))
                .map(|choice| choice.text.clone())
                .collect::<Vec<_>>()
                .join("  "),
            None => complete(self.play.context(), text, &self.line_of(line, text).implied)
                .choices
                .into_iter()
                .take(12)
                .map(|choice| choice.text)
                .collect::<Vec<_>>()
                .join("  "),
        };
        (dock.targets, dock.is_refused) = (preview.targets, preview.outcome.is_err());
        if let Some(search) = search(self.play.context(), text) {
            self.show_search(&mut dock, &search, line.picked, room, height);
        }
        dock
    }
}

fn is_correction<G: Describe>(command: &command::Command<G>) -> bool {
    ["but", "instead"].contains(&command.name)
}
