//! The page that `?` opens.

use super::{Mode, Reader, Tracker};
use crate::command::{Showing, commands};
use crate::tui::{Act, Scope};
use crate::view::{Describe, Ink, Row, help, status};

/// Their keys open the page, and the rest close it.
const OF_A_FIGHT: [Scope; 5] = [
    Scope::Commands,
    Scope::Dnd5e,
    Scope::L5r,
    Scope::Fight,
    Scope::Table,
];

fn key_row(keys: &str, does: &str) -> Row {
    help::described(format!("{keys:<9}"), does)
}

fn heading(text: &str) -> [Row; 2] {
    [Row::default(), Row::new(Ink::Accent, text)]
}

impl<G: Describe> Tracker<G> {
    pub(super) fn open_help(&mut self) {
        let mut rows = vec![Row::plain(format!(
            "A key types its verb. With no WHO it acts on the marked creatures, else the one at \
             the cursor: {}7 {}.",
            self.key_for(Act::Type("damage")),
            self.keymap.label(Scope::CommandLine, Act::Accept),
        ))];
        rows.extend(heading("Keys"));
        for command in commands::<G>() {
            let key = self.hint(Act::Type(command.name)).keys;
            let summary = command.help.split(['.', ':']).next().unwrap_or_default();
            if !key.is_empty() {
                rows.push(key_row(&key, &format!("{}: {summary}", command.name)));
            }
        }
        rows.extend(self.key_rows(Scope::Fight));
        rows.extend(self.key_rows(Scope::Table));

        rows.extend(heading("Commands"));
        rows.extend(help::commands::<G>());
        rows.extend(heading("Fields, for pc, add and set"));
        let fields = help::field_list::<G>().into_iter();
        rows.extend(fields.map(|(names, help)| help::described(names, help)));
        rows.extend(heading("Options"));
        rows.extend(status::showing(&self.play.position(), &Showing::Options));

        for section in self.keymap.sections() {
            if !OF_A_FIGHT.contains(&section.scope) {
                rows.extend(heading(section.about));
                rows.extend(self.key_rows(section.scope));
            }
        }
        self.mode = Mode::Reader(Reader::new("Help", rows));
    }

    fn key_rows(&self, scope: Scope) -> Vec<Row> {
        let listed = self.keymap.listed(scope).into_iter();
        listed.map(|(keys, does)| key_row(&keys, does)).collect()
    }
}
