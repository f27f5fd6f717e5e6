//! An actor's weapons and armor.

use serde_json::Value;

use super::system;
use crate::import::gather::clipped;
use crate::import::l5r::figure;
use crate::import::pattern::Pattern;
use crate::import::prose::{capitalised_words, number, plain, term};
use crate::import::value::{first, items, name, text};
use crate::limits;
use crate::model::l5r::{Armor, Grip, Quality, Skill, Weapon, Wear};
use crate::words::{Refusal, Slug, Word, refuse};

/// The ends of the properties' ids, which stay the same when their names are translated.
const PROPERTIES: [(&str, &str); 11] = [
    ("01", "razor-edged"),
    ("02", "ceremonial"),
    ("03", "damaged"),
    ("04", "destroyed"),
    ("05", "concealable"),
    ("06", "cumbersome"),
    ("07", "snaring"),
    ("11", "wargear"),
    ("12", "mundane"),
    ("15", "durable"),
    ("16", "subtle"),
];

pub fn weapon(item: &Value, assumed: &mut Vec<String>) -> Result<Weapon, Refusal> {
    let name = clipped(&name(item), limits::NAME);
    let field = |key: &str| text(&system(item)[key]);
    if is_blank(item) {
        return described_weapon(item, assumed);
    }
    let needed = |key| {
        figure(key, &field(key), 99)?.ok_or_else(|| Refusal::new(format!("its {key} is not given")))
    };
    let damage = needed("damage")?;
    let deadliness = needed("deadliness")?;
    let Some(range) = range(&plain(&field("range"))) else {
        refuse!("its range cannot be read")
    };
    let skill = skill(item, assumed);
    let mut grips = Vec::new();
    let printed = [field("grip_1"), field("grip_2")].map(|grip| plain(&grip));
    for (printed, hands) in printed
        .iter()
        .zip(1..)
        .filter(|(grip, _)| *grip != "n/a" && printed != ["", ""])
    {
        let mut grip = Grip {
            hands,
            ..Grip::default()
        };
        for change in printed
            .split([',', ';'])
            .filter(|change| change.contains(char::is_alphanumeric))
        {
            if change_grip(&mut grip, change.trim()).is_none() {
                assumed.push(format!(
                    "nothing for \"{}\" in a grip of {name}",
                    clipped(change, limits::NAME)
                ));
            }
        }
        grips.push(grip);
    }
    let (mut qualities, wear) = properties(item);
    qualities.extend(supernatural(item));
    Ok(Weapon {
        grips,
        qualities,
        wear,
        ..Weapon::plain(name, skill, range, damage, deadliness)
    })
}

/// Only a clause of its own counts, and not one that depends on something.
fn supernatural(item: &Value) -> Option<Quality> {
    let says = |clause: &str| {
        matches!(
            clause.trim(),
            "deals supernatural damage" | "supernatural damage"
        )
    };
    description(item)
        .split([',', '.', ';'])
        .any(says)
        .then_some(Quality::Supernatural)
}

fn skill(item: &Value, assumed: &mut Vec<String>) -> Skill {
    term(&text(&system(item)["skill"])).unwrap_or_else(|| {
        assumed.push(format!("Melee for {}", clipped(&name(item), limits::NAME)));
        Skill::Melee
    })
}

/// Compendiums of NPCs leave a weapon's fields at 0, and print the book's line in its description.
fn is_blank(item: &Value) -> bool {
    ["damage", "deadliness"]
        .iter()
        .all(|key| matches!(&*text(&system(item)[key]), "" | "0"))
}

fn description(item: &Value) -> String {
    static TAG: Pattern = Pattern::new("<[^<>]*>");
    plain(&TAG.replace(
        &clipped(&text(&system(item)["description"]), limits::LINE),
        " ",
    ))
}

/// `Range 1-2, Damage 7, Deadliness 3, Snaring`.
fn described_weapon(item: &Value, assumed: &mut Vec<String>) -> Result<Weapon, Refusal> {
    static PROFILE: Pattern<4> =
        Pattern::new(r"range:? ([-\d]+), damage:? (\d\d?), deadliness:? (\d\d?)\b([^.]*)");
    let name = clipped(&name(item), limits::NAME);
    let printed = description(item);
    let [bands, damage, deadliness, more] = PROFILE.groups(&printed).unwrap_or_default();
    let (Some(range), Some(damage), Some(deadliness)) =
        (range(bands), number(damage), number(deadliness))
    else {
        refuse!("its damage and deadliness are not filled in");
    };
    assumed.push(format!("the figures in the description of {name}"));
    let qualities = more
        .split(',')
        .filter_map(|word| term(&Slug::new(word)))
        .chain(supernatural(item))
        .collect();
    let skill = skill(item, assumed);
    Ok(Weapon {
        qualities,
        ..Weapon::plain(name, skill, range, damage, deadliness)
    })
}

/// `Lacquered Armor (Physical 4)`, which those compendiums keep in a blank weapon that is named
/// Gear.
pub fn described_armor(item: &Value) -> Option<Armor> {
    static RESISTS: Pattern<2> =
        Pattern::new(r"\((?:physical (\d\d?))?(?:, )?(?:supernatural (\d\d?))?[,)]");
    let printed = (is_blank(item) && name(item).starts_with("Gear")).then(|| description(item))?;
    let found = RESISTS
        .find(&printed)
        .filter(|found| found.groups != [""; 2])?;
    let [physical, supernatural] = found.groups.map(|figure| number(figure).unwrap_or(0));
    let name = capitalised_words(found.before.rsplit([',', ':']).next()?.trim());
    Some(Armor {
        name: clipped(&name, limits::NAME),
        ..Armor::plain(physical, supernatural)
    })
}

/// `deadliness +2`, `range 2-3` or `razor-edged`.
fn change_grip(grip: &mut Grip, change: &str) -> Option<()> {
    static MORE: Pattern<1> = Pattern::new(r"\+ ?(\d+)");
    let more = || number(MORE.groups(change)?[0]);
    if change.contains("deadliness") {
        grip.deadliness = more()?;
    } else if change.contains("damage") {
        grip.damage = more()?;
    } else if let Some(bands) = change
        .strip_prefix("range ")
        .or(change.strip_prefix("range: "))
    {
        grip.range = Some(range(bands)?);
    } else {
        grip.adds.push(term(&Slug::new(change))?);
    }
    Some(())
}

fn range(printed: &str) -> Option<(u8, u8)> {
    static RANGE: Pattern<2> = Pattern::new(r"^(\d)(?: ?[-—] ?(\d))?$");
    let [near, far] = RANGE.groups(printed)?;
    let near = number(near)?;
    Some((near, number(far).unwrap_or(near))).filter(|(near, far)| near <= far)
}

pub fn armor(item: &Value) -> Result<Armor, Refusal> {
    let resistance = |key| {
        figure("armor", &text(&system(item)["armor"][key]), 99).map(Option::unwrap_or_default)
    };
    let physical = resistance("physical")?;
    let supernatural = resistance("supernatural")?;
    let (qualities, wear) = properties(item);
    Ok(Armor {
        name: clipped(&name(item), limits::NAME),
        physical,
        supernatural,
        qualities,
        wear,
    })
}

fn properties(item: &Value) -> (Vec<Quality>, Wear) {
    let word = |property: &Value| {
        let id = text(first(property, &["id", "_id"]));
        let known = PROPERTIES
            .iter()
            .find(|(end, _)| id.strip_prefix("L5RCorePro0000") == Some(end));
        known.map_or_else(|| Slug::new(name(property)), |(_, word)| Slug::new(word))
    };
    let words: Vec<_> = items(&system(item)["properties"])
        .iter()
        .map(word)
        .collect();
    let qualities = Quality::ALL
        .iter()
        .copied()
        .filter(|quality| words.iter().any(|word| *word == *quality.word()));
    (
        qualities.collect(),
        words
            .iter()
            .filter_map(|word| term(word))
            .max()
            .unwrap_or_default(),
    )
}
