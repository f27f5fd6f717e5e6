//! The page that `?` opens.

use std::collections::HashMap;

use super::{Mode, Reader, Tracker};
use crate::command::{Showing, Subject, TopicKind, commands};
use crate::tui::{Act, Scope};
use crate::view::help::Topic;
use crate::view::{Ink, Row, help, status};
use crate::watch::Watched;
use crate::words::Word;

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

impl<G: Watched> Tracker<G> {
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
        let topics = self.add_topics(&mut rows);
        self.mode = Mode::Reader(Reader::new("Help", rows).with_topics(topics));
    }

    /// Adds a row for each condition, spell and the like. Returns which row is about which.
    fn add_topics(&self, rows: &mut Vec<Row>) -> HashMap<usize, Subject> {
        let mut topics = help::topics(self.play.context());
        topics.retain(|topic| topic.kind != TopicKind::Command);
        rows.extend(heading("Conditions, qualifiers and the rest"));
        let mut names = HashMap::new();
        for Topic {
            kind,
            name,
            summary,
        } in topics
        {
            let row = Row::new(Ink::Strong, &*name).and(Ink::Faint, format!("  {}", kind.word()));
            names.insert(rows.len(), Subject::new(kind, name));
            rows.push(row.and(Ink::Plain, format!("  {summary}")));
        }
        names
    }

    /// What `help` says of it. It changes nothing, so it is there at a question too.
    pub(super) fn page_about(&self, topic: &Subject) -> Reader {
        let rows = help::pages(self.play.context(), std::slice::from_ref(topic));
        Reader::new(&topic.name, rows)
    }

    fn key_rows(&self, scope: Scope) -> Vec<Row> {
        let listed = self.keymap.listed(scope).into_iter();
        listed.map(|(keys, does)| key_row(&keys, does)).collect()
    }
}
