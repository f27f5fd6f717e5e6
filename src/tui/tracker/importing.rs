//! Pastes and imports on the screen.

use ratatui::layout::Rect;

use super::import_question::{Answer, ImportQuestion, Subject};
use super::{CommandLine, LogSearch, Mode, Page, Reader, Tracker};
use crate::command::{ImportOrder, commands};
use crate::model::Side;
use crate::play::{ImportOptions, ImportSource, ImportText};
use crate::store::{Error, Fate};
use crate::tui::canvas::{Canvas, bottom};
use crate::tui::{Key, Scope};
use crate::view::search::whole;
use crate::view::text::wrap_all;
use crate::view::{Ink, Row, import_report};
use crate::watch::Watched;
use crate::words::Text;

/// An import that waits for the screen to be able to show its progress.
pub enum Arriving {
    File(ImportOrder),
    Paste(String),
}

impl<G: Watched> Tracker<G> {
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
        let (text, update) = match self.arriving.take() {
            None => return,
            Some(Arriving::File(order)) => (
                ImportText::from_file(&order.path),
                order.update.then_some(true),
            ),
            Some(Arriving::Paste(text)) => (ImportText::from_paste(text), None),
        };
        if let Err(why) = text.and_then(|text| self.ask_or_import(text, update, progress)) {
            self.import_fails(&why);
        }
    }

    /// `update` is `None` until the GM has said whether the roster takes a list's figures.
    fn ask_or_import(
        &mut self,
        text: ImportText,
        update: Option<bool>,
        progress: &mut dyn FnMut(usize),
    ) -> Result<(), Error> {
        let import_source = text.read(&self.play.known_foes(), progress)?;
        let imported = &import_source.imported;
        // A foe that joined as a character would show the players its exact HP.
        let unsure = imported.assumed_characters();
        if imported.system() == G::SYSTEM && !unsure.is_empty() {
            self.mode =
                Mode::ImportQuestion(ImportQuestion::new(Subject::Sides, unsure, text, update));
            return Ok(());
        }
        if update.is_some() || !imported.has_revisions() {
            return self.import_and_report(import_source, update == Some(true));
        }
        let dry_run = ImportOptions {
            write: false,
            ..ImportOptions::default()
        };
        let outdated = self.play.import(vec![import_source], dry_run)?.outdated;
        if outdated.is_empty() {
            return self.ask_or_import(text, Some(false), progress);
        }
        self.mode =
            Mode::ImportQuestion(ImportQuestion::new(Subject::Update, outdated, text, update));
        Ok(())
    }

    pub(super) fn press_on_import_question(&mut self, mut question: ImportQuestion, key: Key) {
        let act = self.keymap.act(Scope::Import, key);
        match act.and_then(|act| question.answer(act)) {
            None => return self.mode = Mode::ImportQuestion(question),
            Some(Answer::Nothing) => {
                return self.message = Some(Row::new(Ink::Warn, "Nothing was imported"));
            }
            Some(Answer::Side(side)) => question.text.side_if_unsaid = Some(side),
            Some(Answer::Update(update)) => question.update = Some(update),
        }
        if let Err(why) = self.ask_or_import(question.text, question.update, &mut |_| {}) {
            self.import_fails(&why);
        }
    }

    fn import_fails(&mut self, why: &Error) {
        self.message = Some(Row::new(Ink::Bad, format!("Nothing was imported: {why}")));
    }

    fn import_and_report(
        &mut self,
        import_source: ImportSource,
        update: bool,
    ) -> Result<(), Error> {
        let options = ImportOptions {
            update,
            ..ImportOptions::default()
        };
        let taken = self.play.import(vec![import_source], options)?;
        self.log_search = LogSearch::default();
        let report = import_report::report(&taken);
        let import = &taken.import;
        let is_free = self.page != Page::Library
            && self.play.asks().is_empty()
            && import.skipped.is_empty()
            && import.encounters.is_empty();
        match &import.creatures[..] {
            // One foe is wanted in the fight, so the line that adds it is ready.
            [foe] if is_free && foe.side != Side::Pc && taken.fates != [Fate::Withheld] => {
                let adding = format!("add {} ", whole(&foe.name));
                let mut line = CommandLine::new(&adding).ending(self.destination());
                line.report = report;
                self.message = None;
                self.mode = Mode::Command(line);
            }
            _ => self.mode = Mode::Reader(Reader::new("Import", report)),
        }
        Ok(())
    }

    /// Takes as much of the bottom of `area` as the report of a pasted foe needs.
    pub(super) fn draw_import_report(&self, canvas: &mut Canvas, area: &mut Rect) {
        let Mode::Command(CommandLine { report, .. }) = &self.mode else {
            return;
        };
        if !report.is_empty() {
            let rows = wrap_all(report, area.width.saturating_sub(4));
            let inner = canvas.pane(bottom(area, rows.len() + 2), "Import", Ink::Accent);
            canvas.rows(inner, &rows);
            let cut = rows.len().saturating_sub(inner.height.into());
            if cut > 0 {
                canvas.footnote(inner, &format!("a taller window shows {cut} more"));
            }
        }
    }

    pub(super) fn has_import_report(&self) -> bool {
        matches!(&self.mode, Mode::Command(line) if !line.report.is_empty())
    }
}
