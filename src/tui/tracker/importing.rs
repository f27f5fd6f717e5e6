//! Pastes and imports on the screen.

use std::path::PathBuf;

use super::preparing::whole;
use super::{CommandLine, Mode, Page, Reader, Tracker};
use crate::command::commands;
use crate::model::Side;
use crate::play::{Parcel, Terms};
use crate::store::Fate;
use crate::view::{Describe, Ink, Row, intake};
use crate::words::{Text, capitalised};

/// An import that waits for the screen to be able to show its progress.
pub enum Arriving {
    File(PathBuf),
    Paste(String),
}

impl<G: Describe> Tracker<G> {
    /// Several lines are commands if the first starts with one, and otherwise something to import.
    pub(super) fn paste_lines(&mut self, text: &str) {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
        let verb = lines.first().and_then(|line| line.split(' ').next());
        self.mode = Mode::Table;
        match commands::<G>().iter().any(|command| Some(command.name) == verb) {
            true => self.run_pasted(&lines),
            false => self.arriving = Some(Arriving::Paste(text)),
        }
    }

    /// Runs commands in turn, up to one that is refused or asks a question. The rest are not run.
    fn run_pasted(&mut self, lines: &[&str]) {
        for (place, text) in lines.iter().enumerate() {
            let stopped = format!("The paste stopped at line {} of {}. ", place + 1, lines.len());
            if !self.play.asks().is_empty() || self.arriving.is_some() {
                return self.message = Some(Row::new(Ink::Warn, stopped));
            }
            if !self.enter(&(*text).into()) {
                self.message = Some(Row::new(Ink::Bad, stopped).then(self.message.take().unwrap_or_default()));
                return self.mode = Mode::Command(CommandLine::new(&Text::new(
                    text.chars().take(crate::limits::LINE).collect::<String>(),
                )));
            }
        }
    }

    pub(super) fn import(&mut self, progress: &mut dyn FnMut(usize)) {
        let parcel = match self.arriving.take() {
            None => return,
            Some(Arriving::File(path)) => Parcel::from_file(&path, progress),
            Some(Arriving::Paste(text)) => Parcel::from_paste(&text, progress),
        };
        let taken = match parcel.and_then(|parcel| self.play.take_in(vec![parcel], Terms::default())) {
            Ok(taken) => taken,
            Err(why) => {
                return self.message = Some(Row::new(Ink::Bad, capitalised(&format!("nothing was imported: {why}"))));
            }
        };
        let (report, import) = (intake::report(&taken), &taken.import);
        let is_free = self.page != Page::Library && self.play.asks().is_empty() && import.skipped.is_empty();
        match &import.creatures[..] {
            // One foe is wanted in the fight, so the line that adds it is ready.
            [foe] if is_free && foe.side != Side::Pc && taken.fates != [Fate::Withheld] => {
                self.mode =
                    Mode::Command(CommandLine::new(&format!("add {} ", whole(&foe.name))).ending(self.destination()));
                self.message = Some(
                    report.into_iter().skip(1).fold(Row::default(), |line, row| line.then(row).and(Ink::Plain, ". ")),
                );
            }
            _ => self.mode = Mode::Reader(Reader::new("Import", report)),
        }
    }
}
