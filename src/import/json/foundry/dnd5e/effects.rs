//! Active effects, and an actor's values with those applied. A change that no figure uses is
//! reported.

use std::cell::Cell;

use serde_json::Value;

use super::entered::is_set;
use super::{Actor, is_gear, is_in_use};
use crate::import::character::{ClassLevels, Workup, check_length};
use crate::import::value::{first, is_true, items, name, text, whole};
use crate::words::{Refusal, fold};

/// In the order in which Foundry applies them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Mode {
    Multiply,
    Add,
    Downgrade,
    Upgrade,
    Override,
    /// A module's own.
    Custom,
}

pub struct Change {
    /// The name of the item that it comes from, or else of its effect.
    pub source: String,
    /// Without `system.`.
    pub path: String,
    pub value: String,
    mode: Mode,
    pub is_used: Cell<bool>,
}

impl Change {
    /// A value that was typed on the sheet, which works as an effect that adds it would.
    pub fn entered(source: &str, path: String, value: String) -> Self {
        Self {
            source: source.into(),
            path,
            value,
            mode: Mode::Add,
            is_used: Cell::new(false),
        }
    }

    pub fn adds(&self) -> bool {
        self.mode == Mode::Add
    }

    fn gives_proficiency(&self) -> bool {
        let ends = [".proficient", ".diamondSoul", ".jackOfAllTrades"];
        ends.iter().any(|end| self.path.ends_with(end))
    }
}

/// Whether it will pass, as a spell or a Rage does.
fn is_temporary(effect: &Value) -> bool {
    let lasts = |unit: &&str| whole(&effect["duration"][unit]) > Some(0);
    ["seconds", "rounds", "turns", "value"].iter().any(lasts)
        || !items(&effect["statuses"]).is_empty()
}

fn is_on(effect: &Value) -> bool {
    !is_true(&effect["disabled"])
}

fn is_enchantment(effect: &Value) -> bool {
    effect["type"] == "enchantment" || effect["flags"]["dnd5e"]["type"] == "enchantment"
}

/// Older worlds copied an item's effect to its owner, where it would count twice.
fn is_copy_from_an_item(effect: &Value, document: &Value) -> bool {
    let origin = text(&effect["origin"]);
    let item_id = origin.rsplit('.').next().unwrap_or_default();
    let item = items(&document["items"])
        .iter()
        .find(|it| it["_id"] == item_id);
    let is_original =
        |it: &Value| is_true(&it["transfer"]) && is_on(it) && it["changes"] == effect["changes"];
    item.is_some_and(|item| items(&item["effects"]).iter().any(is_original))
}

/// Each effect that is on the actor, with the name of its source.
fn in_force(document: &Value) -> Vec<(String, &Value)> {
    let own = items(&document["effects"])
        .iter()
        .take(crate::limits::PER_CREATURE);
    let own = own.filter(|effect| !is_copy_from_an_item(effect, document));
    let mut effects: Vec<_> = own
        .map(|it| (text(first(it, &["name", "label"])), it))
        .collect();
    for item in items(&document["items"]).iter().filter(|it| is_in_use(it)) {
        let passed_on = items(&item["effects"])
            .iter()
            .filter(|it| is_true(&it["transfer"]));
        effects.extend(passed_on.map(|effect| (name(item), effect)));
    }
    effects.retain(|(_, effect)| is_on(effect) && !is_enchantment(effect));
    effects
}

/// A monster's temporary effects count, since that is how a Mage has the AC of its stat block.
pub fn changes(
    document: &Value,
    is_monster: bool,
    levels: &ClassLevels,
) -> Result<Vec<Change>, Refusal> {
    let run_in_play = levels.run_in_play();
    let mut changes = Vec::new();
    for (source, effect) in in_force(document) {
        if is_temporary(effect) && !is_monster {
            continue;
        }
        let is_run_in_play = !is_monster && run_in_play.contains(&fold(&source));
        let listed = effect
            .get("changes")
            .unwrap_or(&effect["system"]["changes"]);
        let all = items(listed).iter().map(|entry| change(entry, &source));
        changes.extend(all.filter(|change| !is_run_in_play || change.gives_proficiency()));
        check_length("changes in its effects", &changes)?;
    }
    changes.sort_by_key(|change| change.mode);
    Ok(changes)
}

fn change(entry: &Value, source: &str) -> Change {
    let key = text(&entry["key"]);
    Change {
        source: source.into(),
        path: key.trim().trim_start_matches("system.").into(),
        value: match &entry["value"] {
            Value::Bool(flag) => flag.to_string(),
            other => text(other),
        },
        mode: match &*text(first(entry, &["mode", "type"])) {
            "1" | "multiply" => Mode::Multiply,
            "2" | "add" => Mode::Add,
            "3" | "downgrade" => Mode::Downgrade,
            "4" | "upgrade" => Mode::Upgrade,
            "5" | "override" => Mode::Override,
            _ => Mode::Custom,
        },
        is_used: Cell::new(false),
    }
}

impl Actor<'_> {
    fn changes_to(&self, path: &str) -> impl Iterator<Item = &Change> {
        let known = self.changes.iter().filter(|it| it.mode != Mode::Custom);
        known.filter(move |change| change.path == path)
    }

    /// A number or a formula, with its effects. It is 0 if it is missing.
    pub(super) fn number(&self, path: &str) -> i64 {
        let stored = self.evaluate_to_number(&text(self.stored(path)));
        if stored.is_some() {
            self.paths_read.borrow_mut().insert(path.into());
        }
        let doubled = self.doubled.get(path).unwrap_or(&0);
        self.changed(path, stored.map_or(0, |stored| stored - doubled))
    }

    pub(super) fn changed(&self, path: &str, mut number: i64) -> i64 {
        let most = i64::from(crate::limits::AMOUNT);
        for change in self.changes_to(path) {
            let value = match change.mode {
                // The factor may be a fraction.
                Mode::Multiply => {
                    self.evaluate_to_number(&format!("{number} * ({})", change.value))
                }
                _ => self.evaluate_to_number(&change.value),
            };
            let Some(value) = value else { continue };
            change.is_used.set(true);
            number = match change.mode {
                Mode::Add => (number + value).clamp(-most, most),
                Mode::Downgrade => number.min(value),
                Mode::Upgrade => number.max(value),
                Mode::Multiply | Mode::Override | Mode::Custom => value,
            };
        }
        number
    }

    /// A word, with its effects.
    pub(super) fn word(&self, path: &str) -> String {
        let changes = self.changes_to(path).inspect(|it| it.is_used.set(true));
        changes
            .last()
            .map_or(text(self.stored(path)), |it| it.value.clone())
    }

    /// A set of words, with its effects.
    pub(super) fn words(&self, path: &str) -> Vec<String> {
        let mut words: Vec<_> = items(self.stored(path)).iter().map(text).collect();
        for change in self.changes_to(path) {
            change.is_used.set(true);
            match change.value.strip_prefix('-') {
                Some(removed) => words.retain(|word| word != removed),
                None => words.push(change.value.clone()),
            }
        }
        words
    }

    /// One of the special traits, such as `initiativeAlert`.
    pub(super) fn has_flag(&self, flag: &str) -> bool {
        let path = format!("flags.dnd5e.{flag}");
        let by_effect = self.word(&path);
        self.paths_read.borrow_mut().insert(path);
        is_set(&self.document["flags"]["dnd5e"][flag]) || matches!(&*by_effect, "true" | "1")
    }

    pub(super) fn write_unused_effects(&self, workup: &mut Workup) {
        let unused = self.changes.iter().filter(|change| !change.is_used.get());
        workup
            .left_to_gm
            .extend(unused.map(|change| change.source.clone()));
        for (source, effect) in in_force(self.document) {
            if !self.is_monster && is_temporary(effect) {
                workup.left_to_gm.push(format!("the effect {source}"));
            }
        }
        for item in self.items().iter().filter(|item| is_gear(item)) {
            let effects = items(&item["effects"]).iter();
            for effect in effects.filter(|it| is_enchantment(it) && is_on(it)) {
                workup
                    .left_to_gm
                    .push(format!("{} on {}", name(effect), name(item)));
            }
        }
        let exhaustion = self.number("attributes.exhaustion");
        if exhaustion > 0 {
            workup
                .left_to_gm
                .push(format!("the condition Exhaustion {exhaustion}"));
        }
    }
}
