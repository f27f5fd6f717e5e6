//! What the keys do on the command line.

use super::{EditForm, Mode, Tracker};
use crate::command::{self, commands, complete};
use crate::model::{CreatureId, Line};
use crate::tui::app::Go;
use crate::tui::editor::Editor;
use crate::tui::{Act, Key, Scope};
use crate::view::Row;
use crate::watch::Watched;
use crate::words::fold;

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

    fn is_in_history(&self) -> bool {
        self.recall.as_ref().is_some_and(|&(_, back)| back > 0)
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

impl<G: Watched> Tracker<G> {
    /// The line that `text` makes on this command line.
    pub(super) fn line_of(&self, command_line: &CommandLine, text: &str) -> Line {
        let mut line = self.line(&format!("{text}{}", command_line.ending));
        if let Some(implied) = &command_line.implied {
            line.implied.clone_from(implied);
        }
        line
    }

    pub(super) fn press_in_command(&mut self, mut line: CommandLine, key: Key) -> Go {
        let act = self
            .keymap
            .act_while_typing(Scope::CommandLine, key, line.editor.text());
        if key == Key::Char(' ') || act == Some(Act::Accept) {
            self.mend_spelt_out_verb(&mut line);
        }
        let is_browsing = act.is_some_and(|act| self.press_in_search(&mut line, act));
        let erases = self.keymap.act(Scope::Typing, key) == Some(Act::EraseBack);
        let text = line.editor.text().trim().to_owned();
        match act {
            _ if is_browsing => {}
            Some(Act::Close) => return Go::Stay,
            Some(Act::PutRight) => {
                self.open_command_picker();
                return Go::Stay;
            }
            Some(Act::Accept) if line.editor.is_empty() => return Go::Stay,
            None if erases && line.editor.is_empty() => return Go::Stay,
            Some(Act::Accept) if text == "q" || text == "quit" => return Go::Quit,
            Some(Act::Accept) => {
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
            Some(Act::NextChoice) => self.complete(&mut line, 1),
            Some(Act::PreviousChoice) => self.complete(&mut line, -1),
            Some(Act::Up) if line.editor.choices().is_some() => self.complete(&mut line, -1),
            Some(Act::Up) => line.recall(&self.typed, 1),
            Some(Act::Down) if line.is_in_history() => line.recall(&self.typed, -1),
            Some(Act::Down) => self.complete(&mut line, 1),
            _ => {
                line.editor.press(&self.keymap, key);
                (line.recall, line.picked) = (None, None);
            }
        }
        self.mode = Mode::Command(line);
        Go::Stay
    }

    fn complete(&self, line: &mut CommandLine, by: isize) {
        let implied = self.line_of(line, "").implied;
        line.recall = None;
        line.editor
            .complete(by, |text| complete(self.play.context(), text, &implied));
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
            let tag = last_word
                .strip_prefix(&self.key_for(Act::Type(command.name)))
                .filter(|tag| {
                    roster
                        .iter()
                        .any(|creature| creature.tag.to_string() == *tag)
                })?;
            Some(format!("{opening} {} {tag}", command.name))
        };
        if let Some(spelt) = commands::<G>()
            .iter()
            .filter(|_| opened.is_correction())
            .find_map(keyed)
        {
            return *line = CommandLine::new(&spelt);
        }
        let spelt = Some(self.key_for(Act::Type(opened.name)) + rest)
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
}
