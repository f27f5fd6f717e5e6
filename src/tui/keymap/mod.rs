//! The one table of keys. Every mode looks its keys up here, and the key bar, hints, help and the
//! reference are drawn from it.

mod defaults;
mod file;
mod vocabulary;

pub use vocabulary::{Act, Scope};

use super::Key;
use crate::command::{Command, Commands, commands};
use crate::model::System;
use crate::model::dnd5e::Dnd5e;
use crate::model::l5r::L5r;

pub struct Keymap {
    sections: Vec<Section>,
}

pub struct Section {
    pub scope: Scope,
    /// Where its keys work.
    pub about: &'static str,
    pub bindings: Vec<Binding>,
}

pub struct Binding {
    pub act: Act,
    /// Hints show the first.
    pub keys: Vec<Key>,
    /// What the key bar calls it.
    word: &'static str,
    pub help: &'static str,
}

/// One entry of a key bar.
#[derive(Debug, Clone)]
pub struct Hint {
    /// Empty if no key does it.
    pub keys: String,
    pub does: String,
}

impl Hint {
    /// For something that is typed, and is no key of the map.
    pub fn typed(what: &str, does: &str) -> Self {
        Self {
            keys: what.into(),
            does: does.into(),
        }
    }

    pub fn saying(self, does: &str) -> Self {
        Self {
            does: does.into(),
            ..self
        }
    }
}

impl Binding {
    fn of_entry(&(act, keys, word, help): &defaults::Entry) -> Self {
        Self {
            act,
            keys: keys.split(' ').flat_map(str::parse).collect(),
            word,
            help,
        }
    }

    fn of_command<G: Commands>(command: &Command<G>) -> Self {
        Self {
            act: Act::Type(command.name),
            keys: Vec::from_iter(command.key.map(Key::Char)),
            word: command.name,
            help: command.name,
        }
    }
}

impl Default for Keymap {
    fn default() -> Self {
        let section = |&(scope, about, entries): &(Scope, _, &[defaults::Entry])| Section {
            scope,
            about,
            bindings: entries.iter().map(Binding::of_entry).collect(),
        };
        let mut keymap = Self {
            sections: defaults::SECTIONS.iter().map(section).collect(),
        };
        keymap.add_commands();
        keymap
    }
}

impl Keymap {
    /// A command that has the same key in both games is listed once.
    fn add_commands(&mut self) {
        let dnd5e = commands::<Dnd5e>();
        let mut l5r: Vec<_> = commands::<L5r>().iter().map(Binding::of_command).collect();
        for binding in dnd5e.iter().map(Binding::of_command) {
            let is_twin = |other: &Binding| other.act == binding.act && other.keys == binding.keys;
            let Some(place) = l5r.iter().position(is_twin) else {
                self.add(Scope::Dnd5e, binding);
                continue;
            };
            l5r.remove(place);
            self.add(Scope::Commands, binding);
        }
        for binding in l5r {
            self.add(Scope::L5r, binding);
        }
    }

    fn add(&mut self, scope: Scope, binding: Binding) {
        if let Some(section) = self.sections.iter_mut().find(|each| each.scope == scope) {
            section.bindings.push(binding);
        }
    }

    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    fn bindings(&self, scope: Scope) -> &[Binding] {
        let section = self.sections.iter().find(|each| each.scope == scope);
        section.map_or(&[], |section| &section.bindings)
    }

    fn binding(&self, scope: Scope, act: Act) -> Option<&Binding> {
        self.bindings(scope).iter().find(|each| each.act == act)
    }

    /// Each entry that has a key, for help and the reference: its keys, and what they do.
    pub fn listed(&self, scope: Scope) -> Vec<(String, &'static str)> {
        let bound = self.bindings(scope).iter().filter(|it| !it.keys.is_empty());
        let entry = |binding: &Binding| (run_of(&binding.keys), binding.help);
        bound.map(entry).collect()
    }

    pub fn keys(&self, scope: Scope, act: Act) -> &[Key] {
        self.binding(scope, act)
            .map_or(&[], |binding| &binding.keys)
    }

    pub fn act(&self, scope: Scope, key: Key) -> Option<Act> {
        let mut bindings = self.bindings(scope).iter();
        let binding = bindings.find(|each| each.keys.contains(&key))?;
        Some(binding.act)
    }

    /// What a key does where `typed` is being typed. A key that types or edits does anything else
    /// only while the line is empty.
    pub fn act_while_typing(&self, scope: Scope, key: Key, typed: &str) -> Option<Act> {
        let goes_to_the_line = !typed.is_empty() && self.is_for_typing(key);
        self.act(scope, key).filter(|_| !goes_to_the_line)
    }

    pub fn is_for_typing(&self, key: Key) -> bool {
        matches!(key, Key::Char(_)) || self.act(Scope::Typing, key).is_some()
    }

    /// What a key does while a fight of this game is on the screen.
    pub fn act_in_fight(&self, system: System, key: Key) -> Option<Act> {
        let mut scopes = scopes_of_a_fight(system).into_iter();
        scopes.find_map(|scope| self.act(scope, key))
    }

    /// Which of its scopes holds something that is done in a fight.
    pub fn scope_in_fight(&self, system: System, act: Act) -> Scope {
        let mut scopes = scopes_of_a_fight(system).into_iter();
        let holder = scopes.find(|&scope| self.binding(scope, act).is_some());
        holder.unwrap_or(Scope::Fight)
    }

    /// Which of an act's keys this is, counted from 0.
    pub fn place_of(&self, scope: Scope, act: Act, key: Key) -> Option<usize> {
        self.keys(scope, act).iter().position(|&each| each == key)
    }

    /// The key to name in a sentence. Empty if there is none.
    pub fn label(&self, scope: Scope, act: Act) -> String {
        let keys = self.keys(scope, act);
        match act.has_a_key_for_each() {
            true => run_of(keys),
            false => keys.first().map(|key| key.label()).unwrap_or_default(),
        }
    }

    pub fn hint(&self, scope: Scope, act: Act) -> Hint {
        let word = self.binding(scope, act).map_or("", |binding| binding.word);
        Hint::typed(&self.label(scope, act), word)
    }

    pub fn hints(&self, scope: Scope, acts: &[Act]) -> Vec<Hint> {
        acts.iter().map(|&act| self.hint(scope, act)).collect()
    }

    /// One hint for two acts that go together, such as up and down.
    pub fn pair(&self, scope: Scope, one: Act, other: Act) -> Hint {
        let labels = [self.label(scope, one), self.label(scope, other)];
        let are_arrows = labels.iter().all(|label| !label.is_ascii());
        Hint {
            keys: labels.join(if are_arrows { "" } else { " " }).trim().into(),
            ..self.hint(scope, one)
        }
    }

    /// The hint for only the first `count` keys of an act that has a key for each thing.
    pub fn hint_for_first(&self, scope: Scope, act: Act, count: usize) -> Hint {
        let keys = self.keys(scope, act);
        Hint {
            keys: run_of(&keys[..count.min(keys.len())]),
            ..self.hint(scope, act)
        }
    }
}

fn scopes_of_a_fight(system: System) -> [Scope; 4] {
    [
        Scope::of_game(system),
        Scope::Commands,
        Scope::Fight,
        Scope::Table,
    ]
}

impl Scope {
    pub fn of_game(system: System) -> Self {
        match system {
            System::Dnd5e => Self::Dnd5e,
            System::L5r => Self::L5r,
        }
    }
}

/// Keys side by side, with digits that run on shortened: `1-9 0`.
fn run_of(keys: &[Key]) -> String {
    let runs_on = |one: &Key, next: &Key| match (one, next) {
        (Key::Char(one @ '0'..='8'), Key::Char(next)) => *one as u32 + 1 == *next as u32,
        _ => false,
    };
    let label = |run: &[Key]| match run {
        [first, .., last] => format!("{}-{}", first.label(), last.label()),
        _ => run.iter().map(|key| key.label()).collect(),
    };
    let labels: Vec<String> = keys.chunk_by(runs_on).map(label).collect();
    labels.join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_default_key_has_a_name_that_is_read() {
        for (_, _, entries) in defaults::SECTIONS {
            for (act, keys, ..) in *entries {
                for name in keys.split(' ') {
                    assert!(name.parse::<Key>().is_ok(), "{name} of {act:?}");
                }
            }
        }
    }
}
