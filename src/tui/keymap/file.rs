//! `keys.ron`: reading the GM's own keys over the defaults, and writing the map in that form.

use std::fmt::{self, Write};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};

use super::{Act, Binding, Keymap, Scope, Section};
use crate::store::{Error, RealDisk, read_text};
use crate::tui::Key;
use crate::words::{Refusal, fold, refuse, unknown};

/// One entry of the file that has been taken.
struct Change {
    line: usize,
    scope: Scope,
    act: Act,
}

impl Keymap {
    /// Where the GM's own keys are looked for, unless a file is named.
    pub fn usual_path() -> Option<PathBuf> {
        let base = etcetera::base_strategy::choose_native_strategy().ok()?;
        Some(base.config_dir().join("fray").join("keys.ron"))
    }

    /// The defaults, with what the file changes.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let text = read_text(&RealDisk, path)?;
        Self::read(&text).map_err(|why| Error::unreadable(path, why))
    }

    /// A refusal starts with the line at fault.
    pub fn read(text: &str) -> Result<Self, Refusal> {
        // A comment ends only at a line feed.
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let mut keymap = Self::default();
        // `fray keys > keys.ron` empties the file before it is read.
        let is_idle = |line: &str| line.trim().is_empty() || line.trim().starts_with("//");
        if text.lines().all(is_idle) {
            return Ok(keymap);
        }
        let sections: Entries<Entries<Vec<String>>> = match ron::from_str(text) {
            Ok(sections) => sections,
            Err(why) => refuse!(
                "line {}: {}. `fray keys` prints the form, when this file is out of the way",
                why.span.end.line,
                why.code
            ),
        };
        let mut changes: Vec<Change> = Vec::new();
        for (section_name, entries) in sections.0 {
            let scope = keymap
                .scope_named(section_name)
                .map_err(at(line_of(section_name, text)))?;
            for (name, keys) in entries.0 {
                let line = line_of(name, text);
                let act = keymap.rebind(scope, name, &keys).map_err(at(line))?;
                let is_same = |each: &&Change| each.scope == scope && each.act == act;
                if let Some(first) = changes.iter().find(is_same) {
                    refuse!("line {line}: \"{name}\" is on line {} too", first.line);
                }
                changes.push(Change { line, scope, act });
            }
        }
        // Only now, since a later line may have freed a key. A key that has moved is the likeliest
        // cause of a clash, so those are looked at first.
        let defaults = Self::default();
        changes.sort_by_key(|it| keymap.keys(it.scope, it.act) == defaults.keys(it.scope, it.act));
        for Change { line, scope, act } in changes {
            keymap.check(scope, act).map_err(at(line))?;
        }
        Ok(keymap)
    }

    fn scope_named(&self, name: &str) -> Result<Scope, Refusal> {
        let scopes = || self.sections.iter().map(|section| section.scope);
        let found = scopes().find(|scope| fold(scope.name()) == fold(name));
        found.ok_or_else(|| unknown("section", name, &Vec::from_iter(scopes().map(Scope::name))))
    }

    fn rebind(&mut self, scope: Scope, name: &str, keys: &[String]) -> Result<Act, Refusal> {
        let is_it = |binding: &Binding| fold(binding.act.name()) == fold(name);
        let in_scope = |section: &&mut Section| section.scope == scope;
        let sections = self.sections.iter_mut().filter(in_scope);
        let mut bindings = sections.flat_map(|section| &mut section.bindings);
        if let Some(binding) = bindings.find(|binding| is_it(binding)) {
            binding.keys = keys
                .iter()
                .map(|key| key.parse())
                .collect::<Result<_, _>>()?;
            return Ok(binding.act);
        }
        let mut sections = self.sections.iter();
        if let Some(holder) = sections.find(|section| section.bindings.iter().any(is_it)) {
            refuse!(
                "\"{name}\" is not in \"{}\", but in \"{}\"",
                scope.name(),
                holder.scope.name()
            );
        }
        let names = self.bindings(scope).iter().map(|each| each.act.name());
        Err(unknown("action", name, &Vec::from_iter(names)))
    }

    /// Refuses keys that clash, or that would leave the GM with no way on.
    fn check(&self, scope: Scope, act: Act) -> Result<(), Refusal> {
        let name = act.name();
        let keys = self.keys(scope, act);
        for (place, &key) in keys.iter().enumerate() {
            if keys[..place].contains(&key) {
                refuse!("\"{name}\" has \"{key}\" twice");
            }
            if let Some((other_scope, other)) = self.rival(scope, act, key) {
                refuse!(
                    "\"{key}\" for \"{name}\" clashes with \"{}\" in \"{}\"; give that one another key, or []",
                    other.name(),
                    other_scope.name()
                );
            }
            if is_needed_to_type(scope, act, key) {
                refuse!("\"{name}\" cannot have \"{key}\", which could then not be typed");
            }
        }
        let is_way_out = scope == Scope::Everywhere && act == Act::Quit;
        if !is_way_out && !matches!(act, Act::Accept | Act::Close | Act::Later) {
            return Ok(());
        }
        if keys.is_empty() {
            refuse!("\"{name}\" needs a key");
        }
        if scope.takes_text() && keys.iter().all(|&key| self.is_for_typing(key)) {
            refuse!("\"{name}\" needs a key that neither types nor edits, such as Enter or Esc");
        }
        Ok(())
    }

    /// Whatever else the key would do at the same moment.
    fn rival(&self, scope: Scope, act: Act, key: Key) -> Option<(Scope, Act)> {
        for section in &self.sections {
            for binding in &section.bindings {
                let is_itself = section.scope == scope && binding.act == act;
                let are_live_together = section.scope.is_live_with(scope)
                    || edits_instead(scope, section.scope, binding.act)
                    || edits_instead(section.scope, scope, act);
                if !is_itself && are_live_together && binding.keys.contains(&key) {
                    return Some((section.scope, binding.act));
                }
            }
        }
        None
    }
}

/// Whether a key of `editing` would edit the line where `act` is wanted. Those that only choose
/// can do with an empty line.
fn edits_instead(editing: Scope, scope: Scope, act: Act) -> bool {
    let only_chooses = matches!(
        act,
        Act::NextChoice | Act::PreviousChoice | Act::EarlierFight | Act::LaterFight
    );
    editing == Scope::Typing && scope.takes_text() && !only_chooses
}

fn is_needed_to_type(scope: Scope, act: Act, key: Key) -> bool {
    let Key::Char(letter) = key else {
        return false;
    };
    match (scope, act) {
        (Scope::Everywhere | Scope::Typing, _) => true,
        // These work only at a question that takes no figure.
        (Scope::Question, Act::Yes | Act::No | Act::Die | Act::ThisDie) => false,
        // This gives way to a tag, and loses nothing.
        (Scope::Question, Act::Quit) => letter.is_ascii_digit(),
        (Scope::Question, _) => letter.is_alphanumeric(),
        _ => false,
    }
}

fn at(line: usize) -> impl FnOnce(Refusal) -> Refusal {
    move |why| Refusal::new(format!("line {line}: {why}"))
}

/// The line of a name, which the parser has lent from the text itself.
fn line_of(name: &str, text: &str) -> usize {
    let offset = name.as_ptr().addr().saturating_sub(text.as_ptr().addr());
    let before = text.get(..offset).unwrap_or(text);
    before.matches('\n').count() + 1
}

/// A map's entries in order, with any repeats, which a `BTreeMap` would lose without a word.
struct Entries<'a, V>(Vec<(&'a str, V)>);

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<'de, V> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_map(EntriesVisitor(PhantomData))
    }
}

struct EntriesVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for EntriesVisitor<V> {
    type Value = Entries<'de, V>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a map in braces")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut entries = Vec::new();
        while let Some(entry) = map.next_entry()? {
            entries.push(entry);
        }
        Ok(Entries(entries))
    }
}

/// The map as a `keys.ron`.
impl fmt::Display for Keymap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{{")?;
        for section in &self.sections {
            writeln!(f, "    // {}", section.about)?;
            writeln!(f, "    \"{}\": {{", section.scope.name())?;
            for binding in &section.bindings {
                let keys: Vec<String> = binding.keys.iter().map(Key::to_string).collect();
                let entry = format!("\"{}\": {keys:?},", binding.act.name());
                match binding.act {
                    Act::Type(_) => writeln!(f, "        {entry}")?,
                    _ => writeln!(f, "        {entry:<36} // {}", binding.help)?,
                }
            }
            writeln!(f, "    }},")?;
        }
        f.write_char('}')
    }
}
