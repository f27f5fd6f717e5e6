//! What the keys do in a fight, while nothing is being typed or asked.

use super::{CommandLine, EditForm, LogReader, Mode, Page, Pane, Reader, Tracker};
use crate::command::Showing;
use crate::tui::app::Go;
use crate::tui::key::{cycled, moved};
use crate::tui::{Act, Key, Scope};
use crate::view::text::matches;
use crate::view::{Row, status};
use crate::watch::Watched;

/// The rows that a page key moves by.
const PAGE: isize = 8;

impl<G: Watched> Tracker<G> {
    pub(super) fn act_in_fight(&self, key: Key) -> Option<Act> {
        self.keymap.act_in_fight(G::SYSTEM, key)
    }

    pub(super) fn press_at_table(&mut self, key: Key) -> Go {
        let Some(act) = self.act_in_fight(key) else {
            return Go::Stay;
        };
        let only_looks = matches!(act, Act::NextPane | Act::PreviousPane | Act::Help);
        let stays_on_it = only_looks || self.focus != Pane::Roster;
        if !stays_on_it || matches!(act, Act::Type(_)) {
            self.touched = None;
        }
        match act {
            Act::Type(verb) => self.open_command_line(&format!("{verb} ")),
            Act::CommandLine => self.open_command_line(""),
            Act::Next => self.run("next"),
            Act::Undo => self.run("undo"),
            Act::Redo => self.run("redo"),
            Act::Back => self.run("back"),
            Act::Resume => self.resume(),
            Act::Offer => self.take_offer(key),
            Act::MoveUp => self.move_in_order("up"),
            Act::MoveDown => self.move_in_order("down"),
            Act::Mark => self.mark(),
            Act::Edit => self.edit(),
            Act::View => self.view_sheet(),
            Act::NextPane => self.move_focus(1),
            Act::PreviousPane => self.move_focus(-1),
            Act::Search => {
                self.look_at(self.focus);
                self.mode = Mode::Find;
            }
            Act::Close => {
                if self.marked.is_empty() && self.focus == Pane::Roster {
                    self.wants_forecast = false;
                }
                self.marked.clear();
                self.look_at(Pane::Roster);
            }
            Act::Encounters => self.turn_to_or_from(Page::Encounters),
            Act::Library => self.turn_to_or_from(Page::Library),
            Act::Log => self.mode = Mode::Log(LogReader::default()),
            Act::Forecast => self.toggle_forecast(),
            Act::PutRight => self.open_command_picker(),
            Act::Help => self.open_help(),
            Act::Campaigns => return Go::Picker,
            Act::Quit => return Go::Quit,
            other => self.travel(other.travel(PAGE).unwrap_or(0)),
        }
        Go::Stay
    }

    pub(super) fn open_command_line(&mut self, text: &str) {
        self.mode = Mode::Command(CommandLine::new(text));
    }

    /// Plays a command that a key stands for.
    pub(super) fn run(&mut self, command: &str) {
        self.enter(&command.into());
    }

    /// Takes up the question that waits at the cursor, else the oldest.
    fn resume(&mut self) {
        let queue = &self.play.state().queue;
        if queue.waiting.is_empty() {
            return;
        }
        match self.at_cursor().filter(|here| queue.has_put_off(here.id)) {
            Some(here) => self.run(&format!("resume {}", here.tag)),
            None => self.run("resume"),
        }
    }

    fn move_in_order(&mut self, direction: &str) {
        if let Some((id, tag)) = self.at_cursor().map(|here| (here.id, here.tag)) {
            self.cursor = Some(id);
            self.run(&format!("move {tag} {direction}"));
        }
    }

    fn mark(&mut self) {
        if let Some(id) = self.at_cursor().map(|here| here.id)
            && !self.marked.remove(&id)
        {
            self.marked.insert(id);
        }
    }

    fn edit(&mut self) {
        if let Some(here) = self.at_cursor() {
            self.mode = Mode::EditForm(EditForm::new(here, format!("set {}", here.tag)));
        }
    }

    fn view_sheet(&mut self) {
        if let Some(here) = self.at_cursor() {
            let rows = status::showing(&self.play.position(), &Showing::Status(vec![here.id]));
            self.mode = Mode::Reader(Reader::new("Sheet", rows));
        }
    }

    fn move_focus(&mut self, by: isize) {
        let place = self.panes.iter().position(|&pane| pane == self.focus);
        let next = cycled(place.unwrap_or(0), by, self.panes.len());
        self.look_at(self.panes.get(next).copied().unwrap_or(Pane::Roster));
    }

    fn turn_to_or_from(&mut self, page: Page) {
        self.turn_to(if self.page == page { Page::Fight } else { page });
    }

    fn travel(&mut self, by: isize) {
        match self.focus {
            Pane::Roster | Pane::Health => {
                let order = self.stops_of_the_cursor();
                let here = self.at_cursor().map(|here| here.id);
                let place = order.iter().position(|&id| Some(id) == here).unwrap_or(0);
                self.cursor = order.get(moved(place, by, order.len())).copied();
                self.touched = None;
            }
            // The log is scrolled from its end.
            Pane::Log => self.scroll = self.scroll.saturating_add_signed(-by),
            Pane::Conditions | Pane::Sheet | Pane::Forecast => {
                self.scroll = self.scroll.saturating_add_signed(by)
            }
        }
    }

    pub(super) fn press_in_find(&mut self, key: Key) {
        let typed = self.finding.text();
        match self.keymap.act_while_typing(Scope::Search, key, typed) {
            Some(Act::Close) => return self.look_at(self.focus),
            Some(Act::Accept) => return,
            _ => self.finding.press(&self.keymap, key),
        }
        (self.mode, self.scroll, self.page_place) = (Mode::Find, 0, 0);
        if self.page == Page::Fight && matches!(self.focus, Pane::Roster | Pane::Health) {
            let mut roster = self.play.campaign().roster.iter();
            let found = roster.find(|each| matches(&Row::plain(&*each.name), self.finding.text()));
            self.cursor = found.map(|creature| creature.id).or(self.cursor);
        }
    }
}
