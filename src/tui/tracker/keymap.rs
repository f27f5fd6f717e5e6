//! The keys at the table. Those that type a verb come from the command table; the rest are here.

use super::{CommandLine, Form, LogReader, Mode, Page, Pane, Reader, Tracker};
use crate::command::{Showing, commands};
use crate::tui::Key;
use crate::tui::app::Go;
use crate::tui::key::{cycled, moved};
use crate::tui::text::matches;
use crate::view::{Describe, Ink, Row, help, status};

#[derive(Clone, Copy)]
enum Does {
    Run(&'static str),
    Resume,
    Travel(isize),
    Shift(&'static str),
    Mark,
    Edit,
    View,
    Focus(isize),
    Find,
    Reset,
    CommandLine,
    Turn(Page),
    Log,
    Campaigns,
    Help,
    Quit,
}

/// The keys, their label, what they do, and that in words.
const BINDINGS: &[(&[Key], &str, Does, &str)] = &[
    (
        &[Key::Char(' '), Key::Char('n')],
        "Space n",
        Does::Run("next"),
        "next turn",
    ),
    (
        &[Key::Enter],
        "Enter",
        Does::Resume,
        "take up a waiting question",
    ),
    (
        &[Key::Char('j'), Key::Down],
        "j ↓",
        Does::Travel(1),
        "cursor down, or scroll",
    ),
    (
        &[Key::Char('k'), Key::Up],
        "k ↑",
        Does::Travel(-1),
        "cursor up, or scroll",
    ),
    (&[Key::PageDown], "PgDn", Does::Travel(8), "a page down"),
    (&[Key::PageUp], "PgUp", Does::Travel(-8), "a page up"),
    (
        &[Key::Char('g'), Key::Home],
        "g",
        Does::Travel(-isize::MAX),
        "to the top",
    ),
    (
        &[Key::Char('G'), Key::End],
        "G",
        Does::Travel(isize::MAX),
        "to the bottom",
    ),
    (
        &[Key::Char('J')],
        "J",
        Does::Shift("down"),
        "move this creature down the order",
    ),
    (
        &[Key::Char('K')],
        "K",
        Does::Shift("up"),
        "move this creature up the order",
    ),
    (
        &[Key::Char('m')],
        "m",
        Does::Mark,
        "mark this creature as a target",
    ),
    (
        &[Key::Char('e')],
        "e",
        Does::Edit,
        "edit the sheet in a form",
    ),
    (&[Key::Char('v')], "v", Does::View, "view the whole sheet"),
    (&[Key::Char('u')], "u", Does::Run("undo"), "undo"),
    (&[Key::Char('U')], "U", Does::Run("redo"), "redo"),
    (
        &[Key::Ctrl('p')],
        "Ctrl-P",
        Does::Run("back"),
        "reopen the last answer",
    ),
    (&[Key::Tab], "Tab", Does::Focus(1), "focus the next pane"),
    (
        &[Key::BackTab],
        "Shift-Tab",
        Does::Focus(-1),
        "focus the pane before",
    ),
    (
        &[Key::Char('/')],
        "/",
        Does::Find,
        "search the focused pane",
    ),
    (
        &[Key::Esc],
        "Esc",
        Does::Reset,
        "clear marks, search and focus",
    ),
    (
        &[Key::Char(':')],
        ":",
        Does::CommandLine,
        "any command, with a list, completion (Tab) and history (↑)",
    ),
    (
        &[Key::Char('l')],
        "l",
        Does::Log,
        "the whole log, with past fights",
    ),
    (
        &[Key::Char('E')],
        "E",
        Does::Turn(Page::Encounters),
        "encounters",
    ),
    (
        &[Key::Char('L')],
        "L",
        Does::Turn(Page::Library),
        "the library",
    ),
    (&[Key::Char('o')], "o", Does::Campaigns, "campaigns"),
    (&[Key::Char('?')], "?", Does::Help, "help"),
    (
        &[Key::Char('q')],
        "q",
        Does::Quit,
        "quit; everything is already saved",
    ),
];

/// Every key at the table, with what it does.
pub fn key_list<G: Describe>() -> Vec<(String, String)> {
    let verbs = commands::<G>().into_iter().filter_map(|command| {
        Some((
            command.key?.into(),
            format!(
                "{}: {}",
                command.name,
                command.help.split(['.', ':']).next().unwrap_or_default()
            ),
        ))
    });
    verbs
        .chain(
            BINDINGS
                .iter()
                .map(|&(_, label, _, help)| (label.into(), help.into())),
        )
        .collect()
}

impl<G: Describe> Tracker<G> {
    pub(super) fn press_at_table(&mut self, key: Key) -> Go {
        if let Some(command) = commands::<G>()
            .iter()
            .find(|command| command.key.map(Key::Char) == Some(key))
        {
            (self.mode, self.touched) = (
                Mode::Command(CommandLine::new(&format!("{} ", command.name))),
                None,
            );
        }
        let Some(&(_, _, does, _)) = BINDINGS.iter().find(|(keys, ..)| keys.contains(&key)) else {
            return Go::Stay;
        };
        self.touched = self
            .touched
            .filter(|_| matches!(does, Does::Focus(_) | Does::Help) || self.focus != Pane::Roster);
        let here = self.at_cursor().map(|creature| (creature.id, creature.tag));
        match (does, here) {
            (Does::Run(command), _) => drop(self.enter(&command.into())),
            (Does::Resume, Some((id, tag))) if !self.play.state().queue.waiting.is_empty() => {
                let waits_here = self
                    .play
                    .state()
                    .queue
                    .waiting
                    .iter()
                    .any(|put_off| put_off.who == id);
                self.enter(
                    &if waits_here {
                        format!("resume {tag}")
                    } else {
                        "resume".into()
                    }
                    .as_str()
                    .into(),
                );
            }
            (Does::Travel(by), _) => self.travel(by),
            (Does::Shift(direction), Some((id, tag))) => {
                self.cursor = Some(id);
                self.enter(&format!("move {tag} {direction}").as_str().into());
            }
            (Does::Mark, Some((id, _))) if !self.marked.remove(&id) => drop(self.marked.insert(id)),
            (Does::Edit, _) => {
                self.mode = self
                    .at_cursor()
                    .map(|creature| Form::new(creature, format!("set {}", creature.tag)))
                    .map_or(Mode::Table, Mode::Form)
            }
            (Does::View, Some((id, _))) => {
                self.mode = Mode::Reader(Reader::new(
                    "Sheet",
                    status::showing(&self.play.position(), &Showing::Status(vec![id])),
                ));
            }
            (Does::Focus(by), _) => {
                let place = self
                    .panes
                    .iter()
                    .position(|&pane| pane == self.focus)
                    .unwrap_or(0);
                self.look_at(
                    self.panes
                        .get(cycled(place, by, self.panes.len()))
                        .copied()
                        .unwrap_or(Pane::Roster),
                );
            }
            (Does::Find, _) => {
                self.look_at(self.focus);
                self.mode = Mode::Find;
            }
            (Does::Reset, _) => {
                self.marked.clear();
                self.look_at(Pane::Roster);
            }
            (Does::CommandLine, _) => self.mode = Mode::Command(CommandLine::new("")),
            (Does::Turn(page), _) => {
                self.turn_to(if self.page == page { Page::Fight } else { page })
            }
            (Does::Log, _) => self.mode = Mode::Log(LogReader::default()),
            (Does::Campaigns, _) => return Go::Picker,
            (Does::Help, _) => self.open_help(),
            (Does::Quit, _) => return Go::Quit,
            _ => {}
        }
        Go::Stay
    }

    fn travel(&mut self, by: isize) {
        let roster = &self.play.campaign().roster;
        let place = self
            .at_cursor()
            .and_then(|creature| roster.place(creature.id))
            .unwrap_or(0);
        match self.focus {
            Pane::Roster | Pane::Health => {
                (self.cursor, self.touched) = (
                    roster
                        .at(moved(place, by, roster.len()))
                        .map(|creature| creature.id),
                    None,
                );
            }
            // The log is scrolled from its end.
            Pane::Log => self.scroll = self.scroll.saturating_add_signed(-by),
            Pane::Conditions | Pane::Sheet => self.scroll = self.scroll.saturating_add_signed(by),
        }
    }

    pub(super) fn press_in_find(&mut self, key: Key) {
        match key {
            Key::Esc => return self.look_at(self.focus),
            Key::Enter => return,
            key => self.finding.press(key),
        }
        (self.mode, self.scroll, self.page_place) = (Mode::Find, 0, 0);
        if self.page == Page::Fight && matches!(self.focus, Pane::Roster | Pane::Health) {
            let mut roster = self.play.campaign().roster.iter();
            self.cursor = roster
                .find(|creature| matches(&Row::plain(&*creature.name), self.finding.text()))
                .map(|creature| creature.id)
                .or(self.cursor);
        }
    }

    pub(super) fn open_help(&mut self) {
        let heading = |text| [Row::default(), Row::new(Ink::Accent, text)];
        let mut rows = vec![Row::plain(
            "A key types its verb. With no WHO it acts on the marked creatures, else the one at the cursor: d7 Enter.",
        )];
        rows.extend(heading("Keys"));
        rows.extend(
            key_list::<G>()
                .into_iter()
                .map(|(key, does)| help::described(format!("{key:<9}"), &does)),
        );
        rows.extend(heading("Commands").into_iter().chain(help::commands::<G>()));
        rows.extend(heading("Fields, for pc, add and set"));
        rows.extend(
            help::field_list::<G>()
                .into_iter()
                .map(|(names, help)| help::described(names, help)),
        );
        rows.extend(
            heading("Options")
                .into_iter()
                .chain(status::showing(&self.play.position(), &Showing::Options)),
        );
        self.mode = Mode::Reader(Reader::new("Help", rows));
    }

    /// The keys that are most use just now.
    pub(super) fn table_keys(&self) -> Vec<(String, String)> {
        let campaign = self.play.campaign();
        let hint = |key: &str, does: &str| (key.to_owned(), does.to_owned());
        if let Some(keys) = self.page_keys() {
            return keys
                .into_iter()
                .map(|(key, does)| hint(key, does))
                .collect();
        }
        let verbs = |keys: &str| {
            let commands = commands::<G>();
            let named = keys.chars().filter_map(|key| {
                commands
                    .iter()
                    .find(|command| command.key == Some(key))
                    .map(|command| (key.into(), command.name.into()))
            });
            named.collect::<Vec<_>>()
        };
        let redo_does = if self.play.behind().is_some() {
            "catch up"
        } else {
            "write again"
        };
        let mut keys = Vec::from_iter(self.awaits_redo().then(|| hint("U", redo_does)));
        keys.extend((!self.play.state().queue.waiting.is_empty()).then(|| hint("Enter", "resume")));
        keys.extend(match self.focus {
            Pane::Roster if campaign.fight.is_on() => [
                vec![hint("Space", "next")],
                verbs("dhatc"),
                vec![hint("u", "undo"), hint(":", "more")],
                verbs("sbx+"),
                vec![hint("e", "edit"), hint("m", "mark")],
            ]
            .concat(),
            Pane::Roster => [
                verbs("p+id"),
                vec![
                    hint(":", "more"),
                    hint("E", "encounters"),
                    hint("L", "library"),
                    hint("e", "edit"),
                    hint("u", "undo"),
                    hint("o", "campaigns"),
                    hint("q", "quit"),
                ],
            ]
            .concat(),
            _ => vec![
                hint("j k", "scroll"),
                hint("/", "search"),
                hint("Tab", "next pane"),
                hint("Esc", "roster"),
            ],
        });
        keys.push(hint("?", "help"));
        keys
    }
}
