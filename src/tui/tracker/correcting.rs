//! Picking a command in the log, to edit it or to slip another in before it.

use ratatui::layout::Rect;

use super::{CommandLine, Mode, Tracker};
use crate::limits;
use crate::model::Line;
use crate::tui::canvas::Canvas;
use crate::tui::key::moved;
use crate::tui::{Act, Key, Keymap, Scope};
use crate::view::text::wrap_all;
use crate::view::{Ink, Row, status};
use crate::watch::Watched;

/// The commands that PgUp and PgDn move by.
const PAGE: isize = 8;
/// The commands that are read from the history at a time, which is more than fill a screen.
const BATCH: usize = 32;
/// The lines of the log that are shown under one command.
const LINES_EACH: usize = 6;

#[derive(Default)]
pub struct CommandPicker {
    /// Latest first.
    commands: Vec<Listed>,
    /// A correction can reach no further back than these.
    is_whole: bool,
    place: usize,
}

struct Listed {
    line: Line,
    log: Vec<Row>,
}

impl CommandPicker {
    /// The start of the line that corrects the picked command.
    fn opening(&self, verb: &str) -> String {
        format!("{verb} -{} ", self.place + 1)
    }

    pub fn draw(&self, canvas: &mut Canvas, area: Rect, bar: Rect, keymap: &Keymap) {
        let inner = canvas.pane(area, "Put a command right", Ink::Accent);
        let room = usize::from(inner.height);
        let mut rows = Vec::new();
        let mut picked_row = 0;
        for (place, listed) in self.commands.iter().enumerate().rev() {
            let mut marker = ' ';
            if place == self.place {
                marker = '›';
                picked_row = rows.len();
            }
            let number = format!("{marker}{:>4} ", format!("-{}", place + 1));
            rows.push(Row::new(Ink::Accent, number).and(Ink::Strong, &*listed.line.text));
            let lines = wrap_all(&listed.log, inner.width.saturating_sub(8));
            rows.extend(
                lines
                    .into_iter()
                    .map(|line| Row::plain(" ".repeat(8)).then(line)),
            );
        }
        let first = picked_row
            .saturating_sub(room / 2)
            .min(rows.len().saturating_sub(room));
        canvas.rows(inner, &rows[first..]);
        if let Some(area) = inner.rows().nth(picked_row - first) {
            canvas.highlight(area);
        }
        let mut keys = vec![keymap.pair(Scope::Corrections, Act::Up, Act::Down)];
        keys.extend(keymap.hints(Scope::Corrections, &[Act::Accept, Act::But, Act::Close]));
        canvas.key_bar(bar, &keys);
    }
}

impl<G: Watched> Tracker<G> {
    pub(super) fn open_command_picker(&mut self) {
        let mut picker = CommandPicker::default();
        self.read_further_back(&mut picker);
        if picker.commands.is_empty() {
            self.message = Some(Row::new(Ink::Bad, "No command can be played again"));
        } else {
            self.mode = Mode::PickCommand(picker);
        }
    }

    /// For when the log has changed under the open list.
    pub(super) fn list_commands_again(&mut self) {
        if let Mode::PickCommand(mut picker) = std::mem::replace(&mut self.mode, Mode::Table) {
            self.read_further_back(&mut picker);
            if picker.place < picker.commands.len() {
                self.mode = Mode::PickCommand(picker);
            }
        }
    }

    fn read_further_back(&self, picker: &mut CommandPicker) {
        let count = (picker.commands.len() + BATCH).min(limits::REPLAYED);
        picker.commands.clear();
        for played in self.play.last_commands(count) {
            let mut log: Vec<Row> = played
                .log
                .iter()
                .take(LINES_EACH)
                .map(status::entry)
                .collect();
            if played.log.len() > LINES_EACH {
                log.push(Row::new(
                    Ink::Faint,
                    format!("and {} more", played.log.len() - LINES_EACH),
                ));
            }
            picker.commands.push(Listed {
                line: played.command.line,
                log,
            });
        }
        picker.is_whole = picker.commands.len() < count || count == limits::REPLAYED;
    }

    pub(super) fn press_in_command_picker(&mut self, mut picker: CommandPicker, key: Key) {
        let back = match self.keymap.act(Scope::Corrections, key) {
            Some(Act::Close) => return,
            Some(Act::Accept) => {
                let Line { text, implied } = &picker.commands[picker.place].line;
                let mut line = CommandLine::new(&(picker.opening("instead") + text));
                line.implied = Some(implied.clone());
                self.mode = Mode::Command(line);
                return;
            }
            Some(Act::But) => {
                self.mode = Mode::Command(CommandLine::new(&picker.opening("but")));
                return;
            }
            act => -act.and_then(|act| act.travel(PAGE)).unwrap_or(0),
        };
        if !picker.is_whole && picker.place + BATCH / 2 > picker.commands.len() {
            self.read_further_back(&mut picker);
        }
        picker.place = moved(picker.place, back, picker.commands.len());
        if !picker.commands.is_empty() {
            self.mode = Mode::PickCommand(picker);
        }
    }
}
