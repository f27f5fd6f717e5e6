//! The keys at the table. Those that type a verb come from the command table; the rest are here.

use super::{CommandLine, EditForm, LogReader, Mode, Page, Pane, Reader, Tracker};
use crate::command::{Showing, commands};
use crate::tui::Key;
use crate::tui::app::Go;
use crate::tui::key::{cycled, moved};
use crate::tui::text::matches;
use crate::view::{Describe, Ink, Row, help, status};

#[derive(Clone, Copy)]
enum KeyAction {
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
    PickCommand,
    TakeOffer,
    Campaigns,
    Help,
    Quit,
}

const DIGITS: &[Key] = &[
    Key::Char('1'),
    Key::Char('2'),
    Key::Char('3'),
    Key::Char('4'),
    Key::Char('5'),
    Key::Char('6'),
    Key::Char('7'),
    Key::Char('8'),
    Key::Char('9'),
];

/// The keys, their label, what they do, and that in words.
const BINDINGS: &[(&[Key], &str, KeyAction, &str)] = &[
    (
        &[Key::Char(' '), Key::Char('n')],
        "Space n",
        KeyAction::Run("next"),
        "next turn",
    ),
    (
        &[Key::Enter],
        "Enter",
        KeyAction::Resume,
        "take up a waiting question",
    ),
    (
        &[Key::Char('j'), Key::Down],
        "j ↓",
        KeyAction::Travel(1),
        "cursor down, or scroll",
    ),
    (
        &[Key::Char('k'), Key::Up],
        "k ↑",
        KeyAction::Travel(-1),
        "cursor up, or scroll",
    ),
    (
        &[Key::PageDown],
        "PgDn",
        KeyAction::Travel(8),
        "a page down",
    ),
    (&[Key::PageUp], "PgUp", KeyAction::Travel(-8), "a page up"),
    (
        &[Key::Char('g'), Key::Home],
        "g",
        KeyAction::Travel(-isize::MAX),
        "to the top",
    ),
    (
        &[Key::Char('G'), Key::End],
        "G",
        KeyAction::Travel(isize::MAX),
        "to the bottom",
    ),
    (
        &[Key::Char('J')],
        "J",
        KeyAction::Shift("down"),
        "move this creature down the order",
    ),
    (
        &[Key::Char('K')],
        "K",
        KeyAction::Shift("up"),
        "move this creature up the order",
    ),
    (
        &[Key::Char('m')],
        "m",
        KeyAction::Mark,
        "mark this creature as a target",
    ),
    (
        &[Key::Char('e')],
        "e",
        KeyAction::Edit,
        "edit the sheet in a form",
    ),
    (
        &[Key::Char('v')],
        "v",
        KeyAction::View,
        "view the whole sheet",
    ),
    (&[Key::Char('u')], "u", KeyAction::Run("undo"), "undo"),
    (&[Key::Char('U')], "U", KeyAction::Run("redo"), "redo"),
    (
        &[Key::Char('B'), Key::Ctrl('r')],
        "B Ctrl-R",
        KeyAction::PickCommand,
        "pick an earlier command in the log, to edit it or slip one in before it",
    ),
    (
        DIGITS,
        "1-9",
        KeyAction::TakeOffer,
        "take that offer; while a question is open, Ctrl-O and then the digit",
    ),
    (
        &[Key::Ctrl('p')],
        "Ctrl-P",
        KeyAction::Run("back"),
        "reopen the last answer",
    ),
    (
        &[Key::Tab],
        "Tab",
        KeyAction::Focus(1),
        "focus the next pane",
    ),
    (
        &[Key::BackTab],
        "Shift-Tab",
        KeyAction::Focus(-1),
        "focus the pane before",
    ),
    (
        &[Key::Char('/')],
        "/",
        KeyAction::Find,
        "search the focused pane",
    ),
    (
        &[Key::Esc],
        "Esc",
        KeyAction::Reset,
        "clear marks, search and focus",
    ),
    (
        &[Key::Char(':')],
        ":",
        KeyAction::CommandLine,
        "any command, with a list, completion (Tab) and history (↑)",
    ),
    (
        &[Key::Char('l')],
        "l",
        KeyAction::Log,
        "the whole log, with past fights",
    ),
    (
        &[Key::Char('E')],
        "E",
        KeyAction::Turn(Page::Encounters),
        "encounters",
    ),
    (
        &[Key::Char('L')],
        "L",
        KeyAction::Turn(Page::Library),
        "the library",
    ),
    (&[Key::Char('o')], "o", KeyAction::Campaigns, "campaigns"),
    (&[Key::Char('?')], "?", KeyAction::Help, "help"),
    (
        &[Key::Char('q')],
        "q",
        KeyAction::Quit,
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
        self.touched = self.touched.filter(|_| {
            matches!(does, KeyAction::Focus(_) | KeyAction::Help) || self.focus != Pane::Roster
        });
        let here = self.at_cursor().map(|creature| (creature.id, creature.tag));
        match (does, here) {
            (KeyAction::Run(command), _) => drop(self.enter(&command.into())),
            (KeyAction::Resume, Some((id, tag))) if !self.play.state().queue.waiting.is_empty() => {
                let waits_here = self.play.state().queue.has_put_off(id);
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
            (KeyAction::Travel(by), _) => self.travel(by),
            (KeyAction::Shift(direction), Some((id, tag))) => {
                self.cursor = Some(id);
                self.enter(&format!("move {tag} {direction}").as_str().into());
            }
            (KeyAction::Mark, Some((id, _))) if !self.marked.remove(&id) => {
                self.marked.insert(id);
            }
            (KeyAction::Edit, _) => {
                self.mode = self
                    .at_cursor()
                    .map(|creature| EditForm::new(creature, format!("set {}", creature.tag)))
                    .map_or(Mode::Table, Mode::EditForm)
            }
            (KeyAction::View, Some((id, _))) => {
                self.mode = Mode::Reader(Reader::new(
                    "Sheet",
                    status::showing(&self.play.position(), &Showing::Status(vec![id])),
                ));
            }
            (KeyAction::Focus(by), _) => {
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
            (KeyAction::Find, _) => {
                self.look_at(self.focus);
                self.mode = Mode::Find;
            }
            (KeyAction::Reset, _) => {
                self.marked.clear();
                self.look_at(Pane::Roster);
            }
            (KeyAction::CommandLine, _) => self.mode = Mode::Command(CommandLine::new("")),
            (KeyAction::Turn(page), _) => {
                self.turn_to(if self.page == page { Page::Fight } else { page })
            }
            (KeyAction::Log, _) => self.mode = Mode::Log(LogReader::default()),
            (KeyAction::PickCommand, _) => self.open_command_picker(),
            (KeyAction::TakeOffer, _) => self.take_offer(key),
            (KeyAction::Campaigns, _) => return Go::Picker,
            (KeyAction::Help, _) => self.open_help(),
            (KeyAction::Quit, _) => return Go::Quit,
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
        keys.extend(self.offer_digits().map(|digits| hint(&digits, "offer")));
        keys.extend(match self.focus {
            Pane::Roster if campaign.fight.is_on() => [
                vec![hint("Space", "next")],
                verbs("dhatz"),
                vec![hint("u", "undo")],
                // This is the first to go at 80 columns, since the Conditions pane names it too.
                verbs("c"),
                vec![hint(":", "more"), hint("B", "put right")],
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
