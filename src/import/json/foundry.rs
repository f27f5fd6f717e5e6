//! The actors of Foundry's l5r5e system.

use serde_json::Value;

use crate::import::Candidate;
use crate::import::gather::{Built, clipped};
use crate::import::l5r::{self, figure};
use crate::import::pattern::Pattern;
use crate::import::prose::{number, plain, term};
use crate::import::value::{first, is_true, items, name, text};
use crate::limits;
use crate::model::l5r::{Armor, Grip, L5r, Quality, Ring, Skill, Weapon, Wear};
use crate::model::{Profile, Side};
use crate::words::{Refusal, Slug, Word, refuse};

pub const ARMY: &str = "an army is not a character, and mass battles are not tracked";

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

pub fn is_actor(actor: &Value) -> bool {
    // The fourth edition's system has rings too, with traits under them.
    let has_rings = system(actor)["rings"].is_object() && system(actor).get("traits").is_none();
    has_rings || actor["type"] == "army" || actor["_stats"]["systemId"] == "l5r5e" && actor["type"] == "npc"
}

pub fn read(actor: &Value) -> Candidate<L5r> {
    Candidate::new(name(actor), build(actor))
}

fn system(document: &Value) -> &Value {
    first(document, &["system", "data"])
}

fn build(actor: &Value) -> Result<Built<L5r>, Refusal> {
    let side = match actor["type"].as_str() {
        Some("character") => Side::Pc,
        Some("npc") => Side::Foe,
        Some("army") => refuse!("{ARMY}"),
        _ => refuse!("it is neither a character nor an NPC"),
    };
    if items(&actor["items"]).len() > 5 * limits::PER_CREATURE {
        refuse!("it has more than {} items", 5 * limits::PER_CREATURE);
    }
    let mut assumed = Vec::new();
    let mut sheet = l5r::sheet(|key| field(system(actor), key), &mut assumed)?;
    let of_type = |kind: &'static str| items(&actor["items"]).iter().filter(move |item| item["type"] == kind);
    let is = |item: &Value, state: &str| is_true(&system(item)[state]);

    // A sheet has no place for a stowed weapon, and few actors say which are drawn. The first is the one that strikes.
    let mut weapons: Vec<_> = of_type("weapon").collect();
    weapons.sort_by_key(|item| (!is(item, "readied"), !is(item, "equipped")));
    for item in weapons.iter().take(limits::PER_CREATURE) {
        match weapon(item, &mut assumed) {
            Ok(weapon) => sheet.weapons.push(weapon),
            Err(why) => assumed.push(format!("no {}, since {why}", clipped(&name(item), limits::NAME))),
        }
    }
    if let Some(first) = sheet.weapons.first().filter(|_| weapons.iter().any(|item| !is(item, "readied"))) {
        assumed.push(format!("every weapon is readied, {} first", first.name));
    }

    let suits = of_type("armor").map(|item| Ok((is(item, "equipped"), armor(item)?)));
    let suits: Vec<_> = suits.collect::<Result<_, Refusal>>()?;
    if let Some((is_worn, armor)) = suits.into_iter().max_by_key(|(is_worn, armor)| (*is_worn, armor.physical)) {
        assumed.extend((!is_worn).then(|| format!("it wears its {}", armor.name)));
        sheet.armor = Some(armor);
    }

    let is_scar = |item: &&Value| text(&system(item)["types"]).to_lowercase().contains("scar");
    for printed in of_type("peculiarity").filter(is_scar).map(|item| clipped(&name(item), limits::NAME)) {
        // The book prints some in pairs: `Lost Arm or Lost Hand`.
        let scar = printed.split_once(" or ").map_or(&*printed, |(scar, _)| scar);
        assumed.extend((*scar != *printed).then(|| format!("{scar} for {printed}")));
        sheet.scars.push(Slug::new(scar));
    }
    Ok((Profile::new(name(actor).into(), side, sheet), assumed))
}

fn field(system: &Value, key: &str) -> String {
    let skills = &system["skills"];
    text(match key {
        "minion" => return (system["type"] == "minion").word().into(),
        // An NPC has one rank for a whole group of skills.
        "martial" => &skills["martial"],
        "medicine" => skills["scholar"].get(key).unwrap_or(&skills["scholar"]),
        "honor" => &system["social"][key],
        "rank" => system["conflict_rank"].get("martial").unwrap_or(&system["identity"]["school_rank"]),
        "fatigue" | "strife" => &system[key]["value"],
        "void-points" => &system["void_points"]["value"],
        _ if term::<Ring>(key).is_some() => &system["rings"][key],
        _ if term::<Skill>(key).is_some() => &skills["martial"][key],
        _ => &system[key],
    })
}

fn weapon(item: &Value, assumed: &mut Vec<String>) -> Result<Weapon, Refusal> {
    let (name, field) = (clipped(&name(item), limits::NAME), |key: &str| text(&system(item)[key]));
    let needed = |key| figure(key, &field(key), 99)?.ok_or_else(|| Refusal::new(format!("its {key} is not given")));
    let (damage, deadliness) = (needed("damage")?, needed("deadliness")?);
    let Some(range) = range(&plain(&field("range"))) else { refuse!("its range cannot be read") };
    let skill = term(&field("skill")).unwrap_or_else(|| {
        assumed.push(format!("Melee for {name}"));
        Skill::Melee
    });
    let mut grips = Vec::new();
    let printed = [field("grip_1"), field("grip_2")].map(|grip| plain(&grip));
    for (printed, hands) in printed.iter().zip(1..).filter(|(grip, _)| *grip != "n/a" && printed != ["", ""]) {
        let mut grip = Grip { hands, ..Grip::default() };
        for change in printed.split([',', ';']).filter(|change| change.contains(char::is_alphanumeric)) {
            if change_grip(&mut grip, change.trim()).is_none() {
                assumed.push(format!("nothing for \"{}\" in a grip of {name}", clipped(change, limits::NAME)));
            }
        }
        grips.push(grip);
    }
    let (qualities, wear) = properties(item);
    Ok(Weapon { name, skill, range, damage, deadliness, grips, qualities, wear })
}

/// `deadliness +2`, `range 2-3` or `razor-edged`.
fn change_grip(grip: &mut Grip, change: &str) -> Option<()> {
    static MORE: Pattern<1> = Pattern::new(r"\+ ?(\d+)");
    let more = || number(MORE.groups(change)?[0]);
    if change.contains("deadliness") {
        grip.deadliness = more()?;
    } else if change.contains("damage") {
        grip.damage = more()?;
    } else if let Some(bands) = change.strip_prefix("range ").or(change.strip_prefix("range: ")) {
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

fn armor(item: &Value) -> Result<Armor, Refusal> {
    let resistance = |key| figure("armor", &text(&system(item)["armor"][key]), 99).map(Option::unwrap_or_default);
    let (physical, supernatural) = (resistance("physical")?, resistance("supernatural")?);
    let (qualities, wear) = properties(item);
    Ok(Armor { name: clipped(&name(item), limits::NAME), physical, supernatural, qualities, wear })
}

fn properties(item: &Value) -> (Vec<Quality>, Wear) {
    let word = |property: &Value| {
        let id = text(first(property, &["id", "_id"]));
        let known = PROPERTIES.iter().find(|(end, _)| id.strip_prefix("L5RCorePro0000") == Some(end));
        known.map_or_else(|| Slug::new(name(property)), |(_, word)| Slug::new(word))
    };
    let words: Vec<_> = items(&system(item)["properties"]).iter().map(word).collect();
    let qualities = Quality::ALL.iter().copied().filter(|quality| words.iter().any(|word| *word == *quality.word()));
    (qualities.collect(), words.iter().filter_map(|word| term(word)).max().unwrap_or_default())
}
