//! The modifiers that are in force, each with its source. One that no figure uses is reported.

use std::cell::Cell;

use serde_json::Value;

use super::{Character, ability_of, in_all_groups, is_awake, is_in_use, is_same_id};
use crate::dice::Dice;
use crate::import::character::{ClassLevels, check_length};
use crate::import::prose::{term, with_note};
use crate::import::value::{fields, first, is_true, items, name, text, whole};
use crate::model::dnd5e::{Ability, DamageType};
use crate::words::{Refusal, fold};

/// The entry of `bonusTypes` that adds the Proficiency Bonus.
const ADDS_PROFICIENCY: i64 = 1;

pub struct Modifier<'a> {
    entry: &'a Value,
    /// The file's `type`: `bonus`, `set`, `resistance`.
    pub kind: &'a str,
    /// Its `subType`: `armor-class`, `poison`.
    pub subject: &'a str,
    pub source: Source<'a>,
    is_used: Cell<bool>,
}

#[derive(Clone, Default)]
pub struct Source<'a> {
    /// Of the feature, the feat or the item.
    pub name: String,
    /// The class that gives it, with its level.
    pub class: Option<&'a Value>,
    pub item: Option<&'a Value>,
    pub is_species: bool,
    /// The level in that class at which it comes.
    from_level: i64,
    /// It is a class feature with uses, as Bladesong is, and works only while one is running.
    needs_a_use: bool,
}

impl Modifier<'_> {
    /// When it applies. Whoever entered it has not always said.
    pub fn restriction(&self) -> String {
        let entered = text(&self.entry["restriction"]);
        let passes =
            self.source.needs_a_use || self.entry["duration"]["durationInterval"].is_number();
        match entered.trim() {
            "" if passes && !self.kind.contains("proficiency") => "while it lasts".into(),
            entered => entered.into(),
        }
    }

    pub fn number(&self) -> Option<i64> {
        whole(first(self.entry, &["value", "fixedValue"]))
    }

    pub fn ability(&self) -> Option<Ability> {
        ability_of(&self.entry["statId"])
    }

    pub fn dice(&self) -> Option<Dice> {
        let dice = first(self.entry, &["dice", "die"]);
        text(&dice["diceString"]).parse().ok()
    }

    pub fn is(&self, kind: &str, subject: &str) -> bool {
        self.kind == kind && self.subject == subject
    }

    pub fn mark_used(&self) {
        self.is_used.set(true);
    }

    pub fn is_used(&self) -> bool {
        self.is_used.get()
    }

    /// Whether it would change a figure or a roll in a fight.
    pub fn matters_in_a_fight(&self) -> bool {
        let never = ["proficiency", "expertise", "language", "carrying-capacity"];
        !never.contains(&self.kind) && !self.is("set", "subclass")
    }

    /// `Fey Ancestry: advantage on saving throws (against being charmed)`.
    pub fn in_words(&self) -> String {
        let dice = self.dice().map(|dice| dice.to_string());
        let size = dice.or(self.number().map(|number| number.to_string()));
        let size = size.map(|size| format!(" {size}")).unwrap_or_default();
        let what = match self.kind {
            "damage" if term::<DamageType>(self.subject).is_some() => {
                format!("added{size} {} damage", self.subject)
            }
            "advantage" | "disadvantage" | "bonus" | "damage" => {
                format!("{}{size} on {}", self.kind, self.subject.replace('-', " "))
            }
            _ => format!("{} {}{size}", self.kind, self.subject).replace('-', " "),
        };
        let what = with_note(&what, &self.restriction());
        match self.source.name.is_empty() {
            true => what,
            false => format!("{}: {what}", self.source.name),
        }
    }

    /// Whether it belongs to the blows of the weapon that it is on.
    pub fn is_of_a_weapon(&self) -> bool {
        let is_typed = term::<DamageType>(self.subject).is_some();
        let is_added = self.kind == "damage" && (is_typed || self.subject == "additional");
        let is_on_a_weapon = self.source.item.is_some_and(super::weapons::is_weapon);
        is_on_a_weapon && (is_added || self.is("bonus", "magic"))
    }
}

pub struct Modifiers<'a>(Vec<Modifier<'a>>);

impl<'a> Modifiers<'a> {
    pub fn gather(
        file: &'a Value,
        classes: &[&'a Value],
        levels: &ClassLevels,
    ) -> Result<Self, Refusal> {
        let sources = sources(file, classes)?;
        let mut all = Vec::new();
        let groups = fields(&file["modifiers"]);
        for (group, entries) in
            groups.filter(|(group, _)| !matches!(&***group, "item" | "condition"))
        {
            for entry in items(entries) {
                let source = Source {
                    is_species: group == "race",
                    ..source_of(entry, &sources).cloned().unwrap_or_default()
                };
                all.push(modifier(entry, source));
            }
        }
        all.retain(|modifier| is_gained(modifier, file, classes));
        let run_in_play = levels.run_in_play();
        let is_run_in_play = |it: &Modifier| {
            let is_of_such_a_feature = run_in_play.contains(&fold(&it.source.name));
            it.source.class.is_some() && is_of_such_a_feature && !it.kind.contains("proficiency")
        };
        all.retain(|modifier| !is_run_in_play(modifier));
        for item in items(&file["inventory"]) {
            all.extend(of_item(item, file));
            check_length("modifiers", &all)?;
        }
        Ok(Self(all))
    }

    pub fn all(&self) -> impl Iterator<Item = &Modifier<'a>> {
        self.0.iter()
    }

    /// Those that pass the test, which then count as used.
    pub fn take_if(&self, test: impl Fn(&Modifier) -> bool) -> Vec<&Modifier<'a>> {
        let taken: Vec<_> = self.all().filter(|modifier| test(modifier)).collect();
        taken.iter().for_each(|modifier| modifier.mark_used());
        taken
    }

    /// Those that always apply, and have no dice.
    pub fn take(&self, kind: &str, subject: &str) -> Vec<&Modifier<'a>> {
        self.take_if(|it| {
            it.is(kind, subject) && it.restriction().is_empty() && it.dice().is_none()
        })
    }

    pub fn has(&self, kind: &str, subject: &str) -> bool {
        !self.take(kind, subject).is_empty()
    }

    pub fn highest(&self, kind: &str, subject: &str) -> Option<i64> {
        let taken = self.take(kind, subject).into_iter();
        taken.filter_map(Modifier::number).max()
    }
}

impl Character<'_> {
    pub(super) fn size_of(&self, modifier: &Modifier) -> i64 {
        let of_ability = modifier.ability().map_or(0, |it| self.modifier(it));
        let mut bonus_types = items(&modifier.entry["bonusTypes"]).iter();
        let adds_proficiency = bonus_types.any(|it| whole(it) == Some(ADDS_PROFICIENCY));
        let of_proficiency = if adds_proficiency {
            self.proficiency
        } else {
            0
        };
        modifier.number().unwrap_or(0) + of_ability + of_proficiency
    }

    pub(super) fn sum(&self, kind: &str, subject: &str) -> i64 {
        let taken = self.modifiers.take(kind, subject).into_iter();
        taken.map(|modifier| self.size_of(modifier)).sum()
    }

    pub(super) fn bonus(&self, subject: &str) -> i64 {
        self.sum("bonus", subject)
    }
}

fn modifier<'a>(entry: &'a Value, source: Source<'a>) -> Modifier<'a> {
    Modifier {
        entry,
        kind: entry["type"].as_str().unwrap_or_default(),
        subject: entry["subType"].as_str().unwrap_or_default(),
        source,
        is_used: Cell::new(false),
    }
}

/// The definition of each thing that a modifier can come from.
type Sources<'a> = Vec<(&'a Value, Source<'a>)>;

fn sources<'a>(file: &'a Value, classes: &[&'a Value]) -> Result<Sources<'a>, Refusal> {
    let mut sources = Vec::new();
    let of_classes = classes.iter().flat_map(|&class| {
        let features = items(&class["classFeatures"]).iter();
        features.map(move |feature| (feature, Some(class)))
    });
    let others = items(&file["race"]["racialTraits"])
        .iter()
        .chain(items(&file["feats"]));
    for (entry, class) in of_classes.chain(others.map(|entry| (entry, None))) {
        let definition = &entry["definition"];
        let source = Source {
            name: name(definition),
            class,
            from_level: whole(&definition["requiredLevel"]).unwrap_or(0),
            needs_a_use: class.is_some() && has_uses(definition, file),
            ..Source::default()
        };
        sources.push((definition, source));
        check_length("features", &sources)?;
    }
    for option in in_all_groups(&file["options"]) {
        let source = Source {
            name: name(&option["definition"]),
            ..source_of(option, &sources).cloned().unwrap_or_default()
        };
        sources.push((&option["definition"], source));
    }
    Ok(sources)
}

fn has_uses(feature: &Value, file: &Value) -> bool {
    let mut actions = items(&file["actions"]["class"]).iter();
    actions.any(|it| it["limitedUse"].is_object() && is_same_id(&it["componentId"], &feature["id"]))
}

fn source_of<'s, 'a>(entry: &Value, sources: &'s Sources<'a>) -> Option<&'s Source<'a>> {
    let is_it = |definition: &Value| {
        // Things of different types may have one id.
        let types = [&definition["entityTypeId"], &entry["componentTypeId"]];
        let may_be_its_type = types[0] == types[1] || types.iter().any(|it| it.is_null());
        may_be_its_type && is_same_id(&definition["id"], &entry["componentId"])
    };
    let found = sources.iter().find(|(definition, _)| is_it(definition));
    found.map(|(_, source)| source)
}

/// The file also lists what a class gives at a higher level, only as the first class, or in a
/// feature that was swapped for another.
fn is_gained(modifier: &Modifier, file: &Value, classes: &[&Value]) -> bool {
    let Some(class) = modifier.source.class else {
        return true;
    };
    let is_reached = whole(&class["level"]) >= Some(modifier.source.from_level);
    let is_first_class = classes
        .first()
        .is_some_and(|&first| std::ptr::eq(first, class));
    let is_starting_save =
        modifier.subject.ends_with("saving-throws") && modifier.source.from_level <= 1;
    let is_only_for_first = modifier.kind == "proficiency"
        && (is_starting_save || modifier.entry["availableToMulticlass"] == false);
    let is_swapped = super::features::is_swapped(file, &modifier.entry["componentId"]);
    is_reached && !is_swapped && (is_first_class || !is_only_for_first)
}

/// `modifiers.item` has those of items that are not in use too, so the inventory decides. A weapon
/// has its own bonus even while it is stowed.
fn of_item<'a>(item: &'a Value, file: &'a Value) -> Vec<Modifier<'a>> {
    let definition = &item["definition"];
    let mut entries: Vec<_> = items(&definition["grantedModifiers"]).iter().collect();
    if entries.is_empty() {
        let listed = items(&file["modifiers"]["item"]).iter();
        entries.extend(listed.filter(|it| is_same_id(&it["componentId"], &definition["id"])));
    }
    let source = Source {
        name: name(definition),
        item: Some(item),
        ..Source::default()
    };
    let applies = |modifier: &Modifier| {
        let lacks_attunement =
            is_true(&modifier.entry["requiresAttunement"]) && !is_true(&item["isAttuned"]);
        !lacks_attunement && (is_in_use(item) || (modifier.is_of_a_weapon() && is_awake(item)))
    };
    let modifiers = entries.into_iter().map(|it| modifier(it, source.clone()));
    modifiers.filter(applies).collect()
}
