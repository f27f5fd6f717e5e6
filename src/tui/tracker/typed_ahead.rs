//! Telling a line that was typed faster than the screen could follow from the first line of a
//! paste.

use super::{Mode, Tracker};
use crate::command::commands;
use crate::tui::{Act, Key};
use crate::watch::Watched;

/// What a quick GM may do just before a command.
const BEFORE_A_COMMAND: [Act; 6] = [
    Act::Next,
    Act::Down,
    Act::Up,
    Act::Mark,
    Act::Undo,
    Act::Redo,
];

impl<G: Watched> Tracker<G> {
    /// Whether these keys and Enter make a command or an answer, as things stand. The last line of
    /// a burst need only be headed for a place to type, since no hotkey can follow it.
    pub(super) fn is_typed_ahead(&self, keys: &str, is_last: bool) -> bool {
        let is_taken = |line| self.play.preview(&line).outcome.is_ok();
        match &self.mode {
            Mode::Command(line) => {
                is_last || is_taken(self.line_of(line, &format!("{}{keys}", line.editor.text())))
            }
            Mode::Table if !self.play.asks().is_empty() => {
                let is_figure = keys.bytes().all(|byte| byte.is_ascii_digit());
                is_figure || is_taken(self.addressed(&format!("{}{keys}", self.asking.begun())))
            }
            Mode::Table if keys.is_empty() => !self.play.state().queue.waiting.is_empty(),
            Mode::Table if matches!(self.first_act(keys), Some(Act::Search | Act::Help)) => true,
            Mode::Table => self.command_of(keys).is_some_and(|(key, command)| {
                let starts_like_prose =
                    key.is_uppercase() || keys.starts_with(|key| self.may_come_first(key));
                match is_last {
                    true => !starts_like_prose || is_taken(self.line(&command)),
                    false => !self.is_mistaken_word(keys) && is_taken(self.line(&command)),
                }
            }),
            Mode::Find | Mode::Overtaken(_) => true,
            Mode::EditForm(_) | Mode::Reader(_) | Mode::Log(_) => is_last,
            Mode::ImportQuestion(_) | Mode::Link(_) | Mode::PickCommand(_) | Mode::Offers => false,
        }
    }

    fn first_act(&self, keys: &str) -> Option<Act> {
        self.act_in_fight(Key::Char(keys.chars().next()?))
    }

    fn may_come_first(&self, key: char) -> bool {
        let act = self.act_in_fight(Key::Char(key));
        act.is_some_and(|act| BEFORE_A_COMMAND.contains(&act))
    }

    /// `condition` and `pc` take any name, so by their keys `cultist` would give a condition and
    /// `paladin 5` make a character.
    fn is_mistaken_word(&self, keys: &str) -> bool {
        let letters = keys.chars().take_while(|key| key.is_lowercase()).count();
        matches!(self.first_act(keys), Some(Act::Type("condition" | "pc"))) && letters > 3
    }

    /// The key that opens the command line, and the command that it and the rest type there.
    fn command_of(&self, keys: &str) -> Option<(char, String)> {
        // Commands that are written out are pasted as commands.
        let first_word = keys.split(' ').next();
        if commands::<G>()
            .iter()
            .any(|command| first_word == Some(command.name))
        {
            return None;
        }
        let mut rest = keys
            .trim_start_matches(|key| self.may_come_first(key))
            .chars();
        let key = rest.next()?;
        let verb = match self.act_in_fight(Key::Char(key))? {
            Act::CommandLine => "",
            Act::Type(verb) => verb,
            _ => return None,
        };
        Some((key, format!("{verb} {}", rest.as_str())))
    }
}
