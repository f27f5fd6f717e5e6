//! Pastes and imports on the screen.

use std::path::PathBuf;

use ratatui::layout::Rect;

use super::{CommandLine, LogSearch, Mode, Page, Reader, Tracker};
use crate::command::commands;
use crate::model::Side;
use crate::play::{ImportOptions, ImportSource};
use crate::store::{Error, Fate};
use crate::tui::Key;
use crate::tui::canvas::Canvas;
use crate::tui::text::wrap_all;
use crate::view::search::whole;
use crate::view::{Describe, Ink, Row, import_report};
use crate::words::Text;

/// An import that waits for the screen to be able to show its progress.
pub enum Arriving {
    File(PathBuf),
    Paste(String),
}

impl<G: Describe> Tracker<G> {
    /// Several lines are commands if the first starts with one, and otherwise something to import.
    pub(super) fn paste_lines(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<&str> = text
            .lines()
            .map(str::trim)
            .filter(|line| !line.is_empty())
            .collect();
        let verb = lines.first().and_then(|line| line.split(' ').next());
        self.mode = Mode::Table;
        match commands::<G>()
            .iter()
            .any(|command| Some(command.name) == verb)
        {
            true => self.run_pasted(&lines),
            false => self.arriving = Some(Arriving::Paste(text)),
        }
    }

    /// Runs commands in turn, up to one that is refused or asks a question. The rest are not run.
    fn run_pasted(&mut self, lines: &[&str]) {
        for (place, text) in lines.iter().enumerate() {
            let stopped = format!(
                "The paste stopped at line {} of {}. ",
                place + 1,
                lines.len()
            );
            if !self.play.asks().is_empty() || self.arriving.is_some() {
                return self.message = Some(Row::new(Ink::Warn, stopped));
            }
            if !self.enter(&(*text).into()) {
                self.message =
                    Some(Row::new(Ink::Bad, stopped).then(self.message.take().unwrap_or_default()));
                return self.mode = Mode::Command(CommandLine::new(&Text::new(
                    text.chars().take(crate::limits::LINE).collect::<String>(),
                )));
            }
        }
    }

    pub(super) fn import(&mut self, progress: &mut dyn FnMut(usize)) {
        let import_source = match self.arriving.take() {
            None => return,
            Some(Arriving::File(path)) => ImportSource::from_file(&path, progress),
            Some(Arriving::Paste(text)) => ImportSource::from_paste(&text, progress),
        };
        match import_source {
            // A foe that joined as a character would show the players its exact HP.
            Ok(import_source)
                if import_source.imported.system() == G::SYSTEM
                    && !import_source.imported.assumed_characters().is_empty() =>
            {
                self.mode = Mode::Sides(import_source);
            }
            Ok(import_source) => self.import_and_report(import_source),
            Err(why) => self.import_fails(&why),
        }
    }

    pub(super) fn press_on_sides(&mut self, mut import_source: ImportSource, key: Key) {
        let side = match key {
            Key::Char('p' | 'P') => Side::Pc,
            Key::Char('f' | 'F') => Side::Foe,
            Key::Esc => return self.message = Some(Row::new(Ink::Warn, "Nothing was imported")),
            _ => return self.mode = Mode::Sides(import_source),
        };
        import_source.imported.settle_sides(side);
        self.import_and_report(import_source);
    }

    fn import_fails(&mut self, why: &Error) {
        self.message = Some(Row::new(Ink::Bad, format!("Nothing was imported: {why}")));
    }

    fn import_and_report(&mut self, import_source: ImportSource) {
        let taken = match self
            .play
            .import(vec![import_source], ImportOptions::default())
        {
            Ok(taken) => taken,
            Err(why) => return self.import_fails(&why),
        };
        self.log_search = LogSearch::default();
        let report = import_report::report(&taken);
        let import = &taken.import;
        let is_free =
            self.page != Page::Library && self.play.asks().is_empty() && import.skipped.is_empty();
        match &import.creatures[..] {
            // One foe is wanted in the fight, so the line that adds it is ready.
            [foe] if is_free && foe.side != Side::Pc && taken.fates != [Fate::Withheld] => {
                self.mode = Mode::Command(
                    CommandLine::new(&format!("add {} ", whole(&foe.name)))
                        .ending(self.destination()),
                );
                self.message = Some(
                    report
                        .into_iter()
                        .skip(1)
                        .fold(Row::default(), |line, row| {
                            line.then(row).and(Ink::Plain, ". ")
                        }),
                );
            }
            _ => self.mode = Mode::Reader(Reader::new("Import", report)),
        }
    }
}

pub(super) fn draw_sides(canvas: &mut Canvas, area: Rect, bar: Rect, import_source: &ImportSource) {
    let inner = canvas.pane(area, "Player characters, or foes?", Ink::Accent);
    let names = import_source.imported.assumed_characters();
    let choice =
        |key: &str, effect: &str| Row::new(Ink::Accent, format!("{key}  ")).and(Ink::Plain, effect);
    let rows = [
        Row::plain("The list does not say whose side these are on:"),
        Row::new(
            Ink::Strong,
            import_report::some_of(&names.iter().collect::<Vec<_>>()),
        ),
        Row::default(),
        choice(
            "p",
            "Player characters. They join the roster, and the players see their figures.",
        ),
        choice("f", "Foes. They go in the library, and + adds them."),
    ];
    canvas.rows(inner, &wrap_all(&rows, inner.width));
    canvas.key_bar(
        bar,
        &[
            ("p", "player characters"),
            ("f", "foes"),
            ("Esc", "import nothing"),
        ],
    );
}
