//! The fields for weapons and armor: the game's, and the GM's own.

use crate::command::args::figure;
use crate::command::fields::{is_nothing, items};
use crate::command::{Context, strings};
use crate::limits;
use crate::model::l5r::{Armor, Creature, L5r, Quality, Reach, Skill, Weapon, Wear, read_reach};
use crate::words::{Refusal, Slug, Text, Word, capitalised, pick, refuse, search, with_full_stop};

type Field = crate::command::Field<L5r>;

/// Of a weapon of the GM's own, unless it says more.
const USUAL_REACH: Reach = (0, 1);

/// A weapon that it already has stays as it is, damage and all, but for what is said of it.
pub(super) fn weapons(
    creature: &mut Creature,
    typed: &str,
    context: Context<L5r>,
) -> Result<(), Refusal> {
    let mut had = std::mem::take(&mut creature.sheet.weapons);
    for item in items(typed) {
        let mut parts = item.split(':').map(str::trim);
        let name = parts.next().unwrap_or_default();
        let parts: Vec<&str> = parts.collect();
        let has_figures = parts.iter().any(|part| part.contains('/'));
        let standard = context
            .content
            .equipment
            .weapons
            .iter()
            .map(|weapon| (weapon.id(), weapon));
        let id = Slug::new(name);
        // The whole name of one of the game's is not the start of one of its own.
        let is_standard = standard.clone().any(|(each, _)| each == id);
        let carried = had
            .iter()
            .map(Weapon::id)
            .zip(0..)
            .filter(|(own, _)| !is_standard || *own == id);
        let mut weapon = if has_figures {
            let own = had
                .iter()
                .position(|weapon| weapon.id() == id)
                .map(|place| had.remove(place));
            let namesake = standard
                .into_iter()
                .find(|(each, _)| *each == id)
                .map(|(_, weapon)| weapon.clone());
            own.or(namesake).unwrap_or(Weapon::plain(
                own_name(name)?,
                Skill::Melee,
                USUAL_REACH,
                0,
                0,
            ))
        } else if let Some(place) = search(name, carried)? {
            had.remove(place)
        } else {
            let hint = |why: Refusal| {
                let why = with_full_stop(&why.to_string());
                Refusal::new(format!(
                    "{why} One of your own takes its damage and deadliness: claws:7/6"
                ))
            };
            pick("weapon", name, standard).map_err(hint)?.clone()
        };
        for part in parts {
            describe_weapon(&mut weapon, part)?;
        }
        creature.sheet.weapons.push(weapon);
    }
    Ok(())
}

fn own_name(typed: &str) -> Result<Text, Refusal> {
    if !typed.starts_with(char::is_alphabetic) || typed.chars().count() > limits::NAME {
        refuse!(
            "\"{typed}\" is no name: one starts with a letter, and has at most {}",
            limits::NAME
        );
    }
    Ok(capitalised(&typed.replace('-', " ")).into())
}

/// `7/6`, a range, a skill or a quality.
fn describe_weapon(weapon: &mut Weapon, part: &str) -> Result<(), Refusal> {
    if let Some((damage, deadliness)) = part.split_once('/') {
        weapon.damage = figure("a weapon's damage", damage, 0..=99)?;
        weapon.deadliness = figure("a weapon's deadliness", deadliness, 0..=99)?;
    } else if part.starts_with(|first: char| first.is_ascii_digit()) {
        weapon.range = read_reach(part)?;
    } else if let Ok(skill) = Skill::parse(part) {
        weapon.skill = skill;
    } else {
        add_quality(&mut weapon.qualities, part)?;
    }
    Ok(())
}

fn add_quality(qualities: &mut Vec<Quality>, typed: &str) -> Result<(), Refusal> {
    let quality = Quality::parse(typed)?;
    if !qualities.contains(&quality) {
        qualities.push(quality);
    }
    Ok(())
}

pub(super) fn armor_words(creature: &Creature) -> String {
    match &creature.sheet.armor {
        None => String::new(),
        Some(armor) if armor.id() != *"armor" => armor.id().to_string(),
        Some(Armor {
            physical,
            supernatural: 0,
            ..
        }) => physical.to_string(),
        Some(Armor {
            physical,
            supernatural,
            ..
        }) => format!("{physical}/{supernatural}"),
    }
}

/// A name, figures or both, and then any qualities: `hide:3/1:unholy`.
pub(super) fn armor(
    creature: &mut Creature,
    typed: &str,
    context: Context<L5r>,
) -> Result<(), Refusal> {
    if is_nothing(typed) || typed == "0" {
        creature.sheet.armor = None;
        return Ok(());
    }
    let is_figures = |part: &&str| part.starts_with(|first: char| first.is_ascii_digit());
    let parts: Vec<&str> = typed.split(':').map(str::trim).collect();
    let name = parts.first().filter(|first| !is_figures(first));
    let figures = parts.iter().copied().find(is_figures);
    let mut armor = match (name, figures) {
        (Some(name), None) => known_armor(creature, name, context)?,
        (name, figures) => {
            let figures = figures.unwrap_or_default();
            let (physical, supernatural) = figures.split_once('/').unwrap_or((figures, "0"));
            let plain = Armor::plain(
                figure("armor", physical, 0..=99)?,
                figure("armor", supernatural, 0..=99)?,
            );
            let name = name.map(|name| own_name(name)).transpose()?;
            Armor {
                name: name.unwrap_or(plain.name.clone()),
                ..plain
            }
        }
    };
    for part in parts
        .into_iter()
        .skip(1)
        .filter(|&part| Some(part) != figures)
    {
        add_quality(&mut armor.qualities, part)?;
    }
    creature.sheet.armor = Some(armor);
    Ok(())
}

/// One of the game's, or else its own.
fn known_armor(creature: &Creature, typed: &str, context: Context<L5r>) -> Result<Armor, Refusal> {
    let suits = &context.content.equipment.armor;
    let is_it = |armor: &&Armor| {
        Slug::new(&armor.name) == Slug::new(typed) || armor.id() == Slug::new(typed)
    };
    match suits.iter().chain(&creature.sheet.armor).find(is_it) {
        Some(armor) => Ok(armor.clone()),
        None => pick(
            "armor",
            typed,
            suits.iter().map(|armor| (armor.id(), armor)),
        )
        .cloned(),
    }
}

/// The items in this state. One that is left off the list is mended.
pub(super) fn worn(wear: Wear) -> Field {
    let set = move |creature: &mut Creature, typed: &str, _: Context<L5r>| {
        let sheet = &mut creature.sheet;
        let weapons = sheet
            .weapons
            .iter_mut()
            .map(|weapon| (weapon.id(), &mut weapon.wear));
        let mut gear: Vec<_> = weapons
            .chain(
                sheet
                    .armor
                    .iter_mut()
                    .map(|armor| (armor.id(), &mut armor.wear)),
            )
            .collect();
        gear.iter_mut()
            .filter(|(_, state)| **state == wear)
            .for_each(|(_, state)| **state = Wear::Whole);
        if gear.is_empty() && !is_nothing(typed) {
            refuse!("{} has no weapon or armor", creature.name);
        }
        for item in items(typed) {
            let place = pick("item", item, gear.iter().map(|(id, _)| id).zip(0..))?;
            *gear[place].1 = wear;
        }
        Ok(())
    };
    let get = move |creature: &Creature| strings(creature.sheet.gear(wear)).join(",");
    Field::new(
        wear.word(),
        "the items that are; any left off are mended",
        get,
        set,
    )
    .list()
}
