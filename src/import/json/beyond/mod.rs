//! A character of D&D Beyond. Its file holds no AC, HP maximum, save or attack bonus: each is worked
//! out here from the modifiers.

mod armor;
mod body;
mod custom;
mod defences;
mod features;
mod modifiers;
mod spells;
mod weapons;

use serde_json::Value;

use self::modifiers::Modifiers;
use crate::import::character::{
    ClassLevels, Taken, Workup, candidate, check_length, proficiency_at, write_abilities,
};
use crate::import::pattern::Pattern;
use crate::import::value::{fields, is_true, items, name, text, whole};
use crate::import::{Candidate, Draft};
use crate::model::Side;
use crate::model::dnd5e::{Ability, Dnd5e, Edition, Scores};
use crate::words::{Refusal, Word, refuse};

pub const NAME: &str = "D&D Beyond";

pub fn is_character(value: &Value) -> bool {
    let has = |key: &&str| value.get(key).is_some();
    ["baseHitPoints", "overrideStats", "classSpells"]
        .iter()
        .any(has)
}

/// What the site sends in the place of a character that it will not show.
pub fn check_reply(json: &str) -> Result<(), Refusal> {
    static FAILURE: Pattern = Pattern::new(r#"^\s*\{[^{]*"success":\s*false,\s*"message""#);
    if FAILURE.is_in(json) {
        refuse!(
            "this is an error from D&D Beyond, with no character in it; make the character public, and save its JSON again"
        );
    }
    Ok(())
}

pub fn read(file: &Value) -> Candidate<Dnd5e> {
    candidate(name(file), Character::read(file).and_then(|it| it.workup()))
}

struct Character<'a> {
    file: &'a Value,
    /// As the file has them, in the order of `levels`.
    classes: Vec<&'a Value>,
    levels: ClassLevels,
    modifiers: Modifiers<'a>,
    scores: Scores,
    proficiency: i64,
}

impl<'a> Character<'a> {
    fn read(file: &'a Value) -> Result<Self, Refusal> {
        check_shape(file)?;
        let mut classes: Vec<_> = items(&file["classes"]).iter().collect();
        classes.sort_by_key(|class| !is_true(&class["isStartingClass"]));
        let taken = |class: &&Value| Taken {
            name: name(&class["definition"]),
            levels: whole(&class["level"]).unwrap_or(0),
        };
        let levels = ClassLevels(classes.iter().map(taken).collect());
        levels.check()?;
        let mut character = Self {
            file,
            modifiers: Modifiers::gather(file, &classes, &levels)?,
            classes,
            scores: Scores::default(),
            proficiency: proficiency_at(levels.level()),
            levels,
        };
        character.scores = character.work_out_scores()?;
        character.proficiency += character.bonus("proficiency-bonus");
        Ok(character)
    }

    fn workup(&self) -> Result<Workup, Refusal> {
        let mut assumed = missing_parts(self.file);
        let health = self.health(&mut assumed)?;
        let mut workup = Workup {
            draft: Draft {
                name: name(self.file),
                side: Side::Pc,
                level: self.levels.level().to_string(),
                kind: self.kind(),
                ac: self.armor_class().to_string(),
                speed: self.speeds(),
                initiative: self.initiative().to_string(),
                skills: self.skills(),
                senses: self.senses(),
                assumed,
                ..Draft::default()
            },
            health,
            edition: self.classes.iter().find_map(|class| edition_of(class)),
            classes: self.levels.clone(),
            ..Workup::default()
        };
        write_abilities(&mut workup.draft, self.scores, |it| self.save(it));
        self.write_defences(&mut workup);
        self.write_weapons(&mut workup);
        self.write_casting(&mut workup);
        // Last, since it names whatever the others have not used.
        self.write_features(&mut workup);
        Ok(workup)
    }

    fn modifier(&self, ability: Ability) -> i64 {
        self.scores.modifier(ability).into()
    }

    fn inventory(&self) -> &'a [Value] {
        items(&self.file["inventory"])
    }
}

fn check_shape(file: &Value) -> Result<(), Refusal> {
    for key in ["stats", "classes"] {
        if file[key].as_array().is_none_or(Vec::is_empty) {
            refuse!("it has no list of `{key}`, which a finished character of D&D Beyond has");
        }
    }
    for key in ["inventory", "feats", "characterValues", "classSpells"] {
        check_length(&format!("entries in `{key}`"), items(&file[key]))?;
    }
    for key in ["spells", "actions", "options", "modifiers"] {
        let entries: Vec<_> = in_all_groups(&file[key]).collect();
        check_length(&format!("entries in `{key}`"), &entries)?;
    }
    Ok(())
}

/// What has to be assumed of a file that lacks a part which the site always sends.
fn missing_parts(file: &Value) -> Vec<String> {
    const PARTS: [(&str, &str); 9] = [
        ("inventory", "armor, weapons or items"),
        (
            "modifiers",
            "proficiencies, score increases or other bonuses",
        ),
        ("race", "species"),
        ("feats", "feats"),
        ("options", "fighting style or other choices"),
        ("actions", "features with uses, beyond those of its class"),
        ("classSpells", "spells of its classes"),
        ("spells", "spells of its species, feats or items"),
        ("characterValues", "overrides"),
    ];
    let is_missing = |key: &str| !file[key].is_array() && !file[key].is_object();
    let missing = PARTS.iter().filter(|(key, _)| is_missing(key));
    missing
        .map(|(key, what)| format!("no {what}, since the file has no `{key}`"))
        .collect()
}

/// By the book that the class is from: the free rules or the Player's Handbook of either edition.
fn edition_of(class: &Value) -> Option<Edition> {
    let mut books = items(&class["definition"]["sources"]).iter();
    books.find_map(|book| match whole(&book["sourceId"])? {
        1 | 2 => Some(Edition::Of2014),
        145 | 148 => Some(Edition::Of2024),
        _ => None,
    })
}

/// The entries of a list that is kept in groups: `race`, `class`, `feat` and so on.
fn in_all_groups(groups: &Value) -> impl Iterator<Item = &Value> {
    fields(groups).flat_map(|(_, group)| items(group))
}

/// They are numbered from 1.
fn ability_of(id: &Value) -> Option<Ability> {
    let place = usize::try_from(whole(id)? - 1).ok()?;
    Ability::ALL.get(place).copied()
}

fn full_name(ability: Ability) -> &'static str {
    Ability::FULL_NAMES[ability as usize]
}

/// An id is a number in one place, and text in another.
fn is_same_id(one: &Value, other: &Value) -> bool {
    !one.is_null() && (one == other || text(one) == text(other))
}

/// Whether an item's powers work: it is worn or held, and attuned if it must be.
fn is_in_use(item: &Value) -> bool {
    let definition = &item["definition"];
    let is_at_hand = is_true(&item["equipped"]) || definition["canEquip"] == false;
    is_at_hand && is_awake(item) && !is_true(&definition["isConsumable"])
}

fn is_awake(item: &Value) -> bool {
    is_true(&item["isAttuned"]) || !is_true(&item["definition"]["canAttune"])
}
