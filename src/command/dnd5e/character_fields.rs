//! The fields that make a creature a character: its classes, its level and its weapons.

use super::fields::Field;
use crate::command::args::{figure, figure_or_change, is_signed};
use crate::command::fields::{is_nothing, items};
use crate::command::{Context, strings};
use crate::content::dnd5e::weapons::{Armory, Weapon};
use crate::model::check_length;
use crate::model::dnd5e::{Ability, Class, Creature, Dnd5e, Sheet};
use crate::words::{Refusal, Slug, Word, pick, refuse};

const HIGHEST_LEVEL: u8 = 20;

/// `class` comes before `level`, which then knows what it is the level of.
pub(super) fn fields() -> Vec<Field> {
    vec![
        Field::new(
            "class",
            "wizard, or with several fighter:2,wizard:5",
            class_words,
            set_classes,
        )
        .choices(|_| Class::words()),
        Field::new(
            "level",
            "a character's level; +1 adds one",
            |c| strings(c.sheet.level).concat(),
            set_level,
        )
        .dependent(),
        Field::new(
            "weapon",
            "attacks that are worked out from its scores: longsword,longbow",
            |c| strings(&c.sheet.character().weapons).join(","),
            |c, typed, context| {
                c.sheet.character_mut().weapons = weapons(typed, context)?;
                Ok(())
            },
        )
        .choices(weapon_names)
        .list(),
        Field::new(
            "mastery",
            "the weapons whose mastery it uses, under the 2024 rules",
            |c| strings(&c.sheet.character().mastery).join(","),
            |c, typed, context| {
                c.sheet.character_mut().mastery = weapons(typed, context)?;
                Ok(())
            },
        )
        .choices(weapon_names)
        .list(),
    ]
}

/// In a form that leaves it its mind, a score of that is also the one that it goes back to.
pub(super) fn set_score(sheet: &mut Sheet, ability: Ability, score: u8) {
    sheet.give_score(ability, score);
    let keeps_mind = sheet.true_form.as_ref().is_some_and(|form| form.keeps_mind);
    if keeps_mind && matches!(ability, Ability::Int | Ability::Wis | Ability::Cha) {
        sheet.true_sheet_mut().give_score(ability, score);
    }
}

fn class_words(creature: &Creature) -> String {
    match &creature.sheet.character().classes[..] {
        [(only, _)] => only.word().into(),
        several => {
            let with_level = |(class, level): &(Class, u8)| format!("{}:{level}", class.word());
            strings(several.iter().map(with_level)).join(",")
        }
    }
}

fn set_classes(creature: &mut Creature, typed: &str, _: Context<Dnd5e>) -> Result<(), Refusal> {
    let sheet = &mut creature.sheet;
    let is_alone = items(typed).count() == 1;
    let mut classes: Vec<(Class, u8)> = Vec::new();
    for item in items(typed) {
        let (name, level) = match item.split_once(':') {
            Some((name, level)) => (name, figure("a class's level", level, 1..=HIGHEST_LEVEL)?),
            None if is_alone => (item, sheet.level.unwrap_or(1)),
            None => refuse!("with several classes, each needs its level: class=fighter:2,wizard:5"),
        };
        let class = Class::parse(name)?;
        if classes.iter().any(|&(earlier, _)| earlier == class) {
            refuse!("{} is given twice", class.word());
        }
        classes.push((class, level));
    }
    sheet.character_mut().classes = classes;
    match sheet.character().level() {
        Some(sum) if sum > HIGHEST_LEVEL => {
            refuse!("those levels come to {sum}, and a character has at most {HIGHEST_LEVEL}")
        }
        sum => sheet.level = sum.or(sheet.level),
    }
    Ok(())
}

fn set_level(creature: &mut Creature, typed: &str, _: Context<Dnd5e>) -> Result<(), Refusal> {
    let level = read_level(typed, creature.sheet.level)?;
    match (&creature.sheet.character().classes[..], level) {
        _ if level == creature.sheet.level => {}
        ([], _) => {}
        (_, None) => refuse!("a class needs its level; class=none takes the class away"),
        (&[(only, _)], Some(level)) => creature.sheet.character_mut().classes = vec![(only, level)],
        _ => refuse!(
            "{} has several classes, so change the level of one in class={}",
            creature.name,
            class_words(creature)
        ),
    }
    creature.sheet.level = level;
    Ok(())
}

/// A sign makes it a change.
fn read_level(typed: &str, old: Option<u8>) -> Result<Option<u8>, Refusal> {
    if is_nothing(typed) {
        return Ok(None);
    }
    if old.is_none() && is_signed(typed) {
        refuse!("there is no level to change yet: give one with no sign, as level=5");
    }
    figure_or_change("level", typed, old.unwrap_or_default(), 1..=HIGHEST_LEVEL).map(Some)
}

fn weapon_ids(context: Context<Dnd5e>) -> Result<Vec<Slug>, Refusal> {
    let armory = Armory::of(context.campaign.options.game.edition)?;
    Ok(armory.every_weapon().map(Weapon::id).collect())
}

fn weapon_names(context: Context<Dnd5e>) -> Vec<String> {
    strings(weapon_ids(context).unwrap_or_default())
}

fn weapons(typed: &str, context: Context<Dnd5e>) -> Result<Vec<Slug>, Refusal> {
    let ids = weapon_ids(context)?;
    let armory = Armory::of(context.campaign.options.game.edition)?;
    // The 2014 table has "Crossbow, light".
    let is_turned_about = |item: &str| Slug::new(item).starts_with("crossbow-");
    let named = items(typed).map(|item| match armory.weapon_in(item) {
        Some(weapon) if is_turned_about(item) => Ok(weapon.id()),
        _ => pick("weapon", item, ids.iter().zip(&ids)).cloned(),
    });
    let named: Vec<Slug> = named.collect::<Result<_, _>>()?;
    check_length("weapons", &named)?;
    Ok(named)
}
