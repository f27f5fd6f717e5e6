//! The actors of Foundry's l5r5e system.

mod gear;

use serde_json::Value;

use self::gear::{armor, described_armor, weapon};
use super::system;
use crate::import::gather::{Built, clipped};
use crate::import::prose::term;
use crate::import::value::{is_true, items, joined, name, text};
use crate::import::{Candidate, Remark, l5r};
use crate::limits;
use crate::model::l5r::{L5r, Peculiarity, Ring, Skill, SkillGroup};
use crate::model::{Profile, Side};
use crate::words::{Refusal, Slug, Text, Word, refuse};

pub const ARMY: &str = "an army is not a character, and mass battles are not tracked";

pub fn is_actor(actor: &Value) -> bool {
    // The fourth edition's system has rings too, with traits under them.
    let has_rings = system(actor)["rings"].is_object() && system(actor).get("traits").is_none();
    has_rings
        || actor["type"] == "army"
        || actor["_stats"]["systemId"] == "l5r5e" && actor["type"] == "npc"
}

pub fn read(actor: &Value) -> Candidate<L5r> {
    let mut candidate = Candidate::new(name(actor), build(actor));
    let is_read = |item: &&Value| {
        let is_of_a_known_type = ["weapon", "armor", "technique"]
            .iter()
            .any(|kind| item["type"] == *kind);
        is_of_a_known_type || is_scar(item) || peculiarity(item).is_some()
    };
    let unread = items(&actor["items"]).iter().filter(|item| !is_read(item));
    let unread = joined(unread.map(name), ", ");
    if !unread.is_empty() {
        candidate
            .remarks
            .push(Remark::ignored("its other items", &unread));
    }
    candidate
}

fn is_scar(item: &Value) -> bool {
    let types = text(&system(item)["types"]);
    item["type"] == "peculiarity" && types.to_lowercase().contains("scar")
}

/// One that is no scar.
fn peculiarity(item: &Value) -> Option<Peculiarity> {
    let kind = term(&text(&system(item)["peculiarity_type"]))?;
    let name = Slug::new(clipped(&name(item), limits::NAME));
    let is_usable =
        item["type"] == "peculiarity" && !is_scar(item) && name.starts_with(char::is_alphabetic);
    is_usable.then(|| Peculiarity {
        name,
        kind,
        ring: term(&text(&system(item)["ring"])),
    })
}

/// Its own, and those that it has bought under a title.
fn technique_names(actor: &Value) -> Vec<Text> {
    let own = items(&actor["items"]);
    let of_titles = own.iter().flat_map(|item| items(&system(item)["items"]));
    let mut names: Vec<Text> = Vec::new();
    for item in own
        .iter()
        .chain(of_titles)
        .filter(|item| item["type"] == "technique")
    {
        let name = clipped(&name(item), limits::NAME);
        let is_new = names
            .iter()
            .all(|earlier| Slug::new(earlier) != Slug::new(&name));
        if is_new && !Slug::new(&name).is_empty() && names.len() < limits::PER_CREATURE {
            names.push(name);
        }
    }
    names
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
    let of_type = |kind: &'static str| {
        items(&actor["items"])
            .iter()
            .filter(move |item| item["type"] == kind)
    };
    let is = |item: &Value, state: &str| is_true(&system(item)[state]);

    // Weapons start readied, and few actors say which are drawn. The first is the one that strikes.
    let mut weapons: Vec<_> = of_type("weapon")
        .filter(|item| described_armor(item).is_none())
        .collect();
    weapons.sort_by_key(|item| (!is(item, "readied"), !is(item, "equipped")));
    for item in weapons.iter().take(limits::PER_CREATURE) {
        match weapon(item, &mut assumed) {
            Ok(weapon) => sheet.weapons.push(weapon),
            Err(why) => assumed.push(format!(
                "no {}, since {why}",
                clipped(&name(item), limits::NAME)
            )),
        }
    }
    if let Some(first) = sheet
        .weapons
        .first()
        .filter(|_| weapons.iter().any(|item| !is(item, "readied")))
    {
        assumed.push(format!("every weapon is readied, {} first", first.name));
    }

    let suits = of_type("armor").map(|item| Ok((is(item, "equipped"), armor(item)?)));
    let suits = suits.chain(
        of_type("weapon")
            .filter_map(described_armor)
            .map(|armor| Ok((false, armor))),
    );
    let suits: Vec<_> = suits.collect::<Result<_, Refusal>>()?;
    if let Some((is_worn, armor)) = suits
        .into_iter()
        .max_by_key(|(is_worn, armor)| (*is_worn, armor.physical))
    {
        assumed.extend((!is_worn).then(|| format!("it wears its {}", armor.name)));
        sheet.armor = Some(armor);
    }

    for printed in items(&actor["items"])
        .iter()
        .filter(|item| is_scar(item))
        .map(|item| clipped(&name(item), limits::NAME))
    {
        // The book prints some in pairs: `Lost Arm or Lost Hand`.
        let scar = printed
            .split_once(" or ")
            .map_or(&*printed, |(scar, _)| scar);
        assumed.extend((*scar != *printed).then(|| format!("{scar} for {printed}")));
        sheet.scars.push(Slug::new(scar));
    }
    for new in items(&actor["items"])
        .iter()
        .filter_map(peculiarity)
        .take(limits::PER_CREATURE)
    {
        if sheet
            .peculiarities
            .iter()
            .all(|earlier| earlier.name != new.name)
        {
            sheet.peculiarities.push(new);
        }
    }
    sheet.peculiarities.sort_by_key(|each| each.kind);
    sheet.unwritten = technique_names(actor);
    Ok((Profile::new(name(actor).into(), side, sheet), assumed))
}

fn field(system: &Value, key: &str) -> String {
    let skills = &system["skills"];
    text(match key {
        "minion" => return (system["type"] == "minion").word().into(),
        "honor" | "glory" => &system["social"][key],
        "rank" => system["conflict_rank"]
            .get("martial")
            .unwrap_or(&system["identity"]["school_rank"]),
        "fatigue" | "strife" => &system[key]["value"],
        "void-points" => &system["void_points"]["value"],
        _ if term::<Ring>(key).is_some() => &system["rings"][key],
        // An NPC has one rank for a whole group of skills.
        _ if term::<SkillGroup>(key).is_some() => &skills[key],
        _ => match term::<Skill>(key) {
            Some(skill) => &skills[skill.group().word()][key],
            None => &system[key],
        },
    })
}
