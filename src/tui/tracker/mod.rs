//! A campaign on the screen.

mod asking;
mod cards;
mod command_dock;
mod command_line;
mod correcting;
mod dock;
mod entering;
mod forecasting;
mod form;
mod header;
mod help_page;
mod hints;
mod import_question;
mod importing;
mod layout;
mod log_pane;
mod log_reader;
mod log_search;
mod offers;
mod panes;
mod phones;
mod preparing;
mod question_dock;
mod reader;
mod roster;
mod search;
mod sharing;
mod table_keys;
mod typed_ahead;

use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;
use std::time::Instant;

use super::app::{Go, Screen};
use super::canvas::Canvas;
use super::editor::Editor;
use super::{Act, Key, Keymap};
use crate::model::{Creature, CreatureId, Line, LogEntry};
use crate::play::Play;
use crate::view::{Ink, Row};
use crate::watch::{Host, Watched};
use asking::Asking;
use command_line::CommandLine;
use correcting::CommandPicker;
use forecasting::Forecasting;
use form::EditForm;
use import_question::ImportQuestion;
use importing::Arriving;
use log_reader::LogReader;
use log_search::LogSearch;
use phones::{Overtaken, Surprise};
use reader::Reader;
use roster::KeptFigures;

/// What the keys are doing.
enum Mode {
    /// Keys are commands; or, while a question is open, its answer.
    Table,
    Command(CommandLine),
    /// Typing what to find in the focused pane.
    Find,
    EditForm(EditForm),
    Reader(Reader),
    Log(LogReader),
    PickCommand(CommandPicker),
    /// A question is open, but the next digit takes an offer.
    Offers,
    ImportQuestion(ImportQuestion),
    /// Showing a link to the players' page.
    Link(sharing::Shown),
    Overtaken(Overtaken),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Pane {
    Roster,
    Health,
    Conditions,
    Log,
    Sheet,
    Forecast,
}

/// What fills the screen above the command line.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Page {
    Fight,
    Encounters,
    Library,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Unsaved {
    WriteFailed,
    /// Another program has emptied or broken the file.
    Spoilt,
}

pub struct Tracker<G: Watched> {
    play: Play<G>,
    keymap: Rc<Keymap>,
    mode: Mode,
    page: Page,
    /// The cursor of the encounters or the library.
    page_place: usize,
    arriving: Option<Arriving>,
    asking: Asking,
    figures: KeptFigures<G>,
    cursor: Option<CreatureId>,
    /// The first creature that the last action changed. The side panes show it until the cursor
    /// moves.
    touched: Option<CreatureId>,
    marked: BTreeSet<CreatureId>,
    focus: Pane,
    /// How far the focused pane is scrolled, and what is being found in it.
    scroll: usize,
    finding: Editor,
    log_search: LogSearch,
    /// The panes that the last frame had room for.
    panes: Vec<Pane>,
    typed: Vec<String>,
    /// Each creature's tracked figure before the last action.
    before: HashMap<CreatureId, i64>,
    /// The lines of the last command that have a card.
    cards: Vec<LogEntry>,
    message: Option<Row>,
    /// Why the file does not hold the campaign, for the header.
    unsaved: Option<Unsaved>,
    /// The last line was not run, because of what another program did to the file.
    file_has_changed: bool,
    serving: Option<Host>,
    surprise: Option<Surprise>,
    /// The GM has asked to see one under the fight.
    wants_forecast: bool,
    forecasting: Option<Forecasting<G>>,
}

impl<G: Watched> Tracker<G> {
    pub fn new(play: Play<G>, keymap: Rc<Keymap>) -> Self {
        let mut tracker = Self {
            cursor: play.campaign().fight.turn,
            play,
            keymap,
            mode: Mode::Table,
            page: Page::Fight,
            page_place: 0,
            arriving: None,
            asking: Asking::default(),
            figures: KeptFigures::default(),
            touched: None,
            marked: BTreeSet::new(),
            focus: Pane::Roster,
            scroll: 0,
            finding: Editor::default(),
            log_search: LogSearch::default(),
            panes: Vec::new(),
            typed: Vec::new(),
            before: HashMap::new(),
            cards: Vec::new(),
            message: None,
            unsaved: None,
            file_has_changed: false,
            serving: None,
            surprise: None,
            wants_forecast: false,
            forecasting: None,
        };
        tracker.show_notices();
        tracker.remind_of_seats();
        tracker
    }

    fn show_notices(&mut self) {
        let notices = self.play.take_notices();
        if !notices.is_empty() {
            self.message = Some(Row::new(Ink::Warn, self.with_keys(&notices.join(" "))));
        }
    }

    fn at_cursor(&self) -> Option<&Creature<G>> {
        let roster = &self.play.campaign().roster;
        roster.at(self.cursor.and_then(|id| roster.place(id)).unwrap_or(0))
    }

    /// A line that acts on the marked creatures, else the one under the cursor, unless it names its
    /// own.
    fn line(&self, text: &str) -> Line {
        let marked = self
            .play
            .campaign()
            .roster
            .ids(|creature| self.marked.contains(&creature.id));
        let implied = if marked.is_empty() {
            self.at_cursor()
                .iter()
                .map(|creature| creature.id)
                .collect()
        } else {
            marked
        };
        Line {
            text: text.trim().into(),
            implied,
        }
    }

    /// Whether a redo is wanted, to bring the file back to what the GM last saw.
    fn awaits_redo(&self) -> bool {
        self.play.behind().is_some() || self.unsaved == Some(Unsaved::Spoilt)
    }

    fn press_in_mode(&mut self, key: Key) -> Go {
        let is_redo = self.act_in_fight(key) == Some(Act::Redo);
        // Each mode puts itself back if it goes on.
        match std::mem::replace(&mut self.mode, Mode::Table) {
            Mode::Table if is_redo && self.awaits_redo() && self.asking.editor.is_empty() => {
                self.run("redo")
            }
            Mode::Table if self.asking.swallows(key) => {}
            Mode::Table if self.is_caught_by_surprise(key) => {}
            Mode::Table if self.press_on_page(key) => {}
            Mode::Table if self.play.asks().is_empty() => return self.press_at_table(key),
            Mode::Table => return self.press_in_question(key),
            Mode::Command(line) => return self.press_in_command(line, key),
            Mode::Find => self.press_in_find(key),
            Mode::Link(shown) => self.press_on_link(shown, key),
            Mode::Overtaken(late) => self.press_when_overtaken(late, key),
            Mode::PickCommand(picker) => self.press_in_command_picker(picker, key),
            Mode::Offers => self.take_offer(key),
            Mode::EditForm(form) => self.press_in_form(form, key),
            Mode::Reader(reader) => self.press_in_reader(reader, key),
            Mode::Log(reader) => {
                self.mode = reader
                    .press(&self.keymap, key, &mut self.play.journal)
                    .map_or(Mode::Table, Mode::Log)
            }
            Mode::ImportQuestion(question) => self.press_on_import_question(question, key),
        }
        Go::Stay
    }

    /// The message about the file names the key for a redo, which an open line or form would take
    /// for a letter.
    fn close_if_the_file_changed(&mut self) {
        if std::mem::take(&mut self.file_has_changed) && self.awaits_redo() {
            self.mode = Mode::Table;
            self.asking.start_afresh();
        }
    }

    fn look_at(&mut self, pane: Pane) {
        (self.focus, self.scroll, self.finding) = (pane, 0, Editor::default());
    }
}

impl<G: Watched> Screen for Tracker<G> {
    fn press(&mut self, key: Key) -> Go {
        self.message = None;
        self.play.refresh_library();
        let go = self.press_in_mode(key);
        self.close_if_the_file_changed();
        go
    }

    fn is_typed(&self, line: &str, is_last: bool) -> bool {
        self.is_typed_ahead(line, is_last)
    }

    fn paste(&mut self, text: &str) {
        let text = text.trim_end_matches(['\r', '\n']);
        let is_long =
            text.trim().contains(['\r', '\n']) || text.trim_start().starts_with(['{', '[', '<']);
        match &mut self.mode {
            Mode::Table | Mode::Command(_) if is_long => self.paste_lines(text),
            Mode::Table if self.play.asks().is_empty() => {
                self.open_command_line("");
                self.paste(text);
            }
            Mode::Table => self.asking.typing().paste(text),
            Mode::Command(line) => line.editor.paste(text),
            Mode::Find => self.finding.paste(text),
            Mode::EditForm(form) => form.typing().paste(text),
            Mode::Reader(reader) => reader.paste(text),
            Mode::Log(reader) => reader.paste(text),
            Mode::Overtaken(late) => late.editor.paste(text),
            Mode::Link(_) | Mode::ImportQuestion(_) | Mode::PickCommand(_) | Mode::Offers => {}
        }
        self.close_if_the_file_changed();
    }

    fn is_busy(&self) -> bool {
        match &self.mode {
            Mode::Log(reader) => reader.is_searching(),
            _ => self.log_search.is_under_way(),
        }
    }

    fn work(&mut self, progress: &mut dyn FnMut(usize)) {
        self.import(progress);
    }

    fn draw(&mut self, canvas: &mut Canvas) {
        self.log_search.rest();
        self.refresh_forecast();
        self.lay_out(canvas);
    }

    fn expects_news(&self) -> bool {
        let forecasting = self.forecasting.as_ref();
        self.serving.as_ref().is_some_and(Host::has_seats)
            || forecasting.is_some_and(Forecasting::is_under_way)
    }

    fn attend(&mut self, now: Instant) {
        self.take_calls(now);
    }

    fn publish(&mut self) {
        if let Some(host) = &mut self.serving {
            host.publish(&self.play);
        }
    }
}
