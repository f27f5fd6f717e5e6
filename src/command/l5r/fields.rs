//! What `set` and `option` change in L5R.

use crate::command::args::figure;
use crate::command::fields::{is_nothing, items};
use crate::command::{Context, strings};
use crate::model::l5r::{Armor, Composure, Creature, L5r, Ring, Sheet, Skill, Weapon, Wear};
use crate::words::{Refusal, Slug, Word, pick, refuse, search};

type Field = crate::command::Field<L5r>;
type Setting = crate::command::Setting<L5r>;

const DERIVED: &str = "if empty, it follows from the rings";

pub fn fields() -> Vec<Field> {
    let ranks = || 0..=Sheet::MOST_RANKS;
    let mut fields: Vec<Field> = Vec::new();
    fields.extend(Ring::ALL.iter().map(|&ring| {
        Field::figure(
            ring.word(),
            "a ring",
            ranks(),
            move |c| c.sheet.rings.get(ring),
            move |c, n| c.sheet.rings.set(ring, n),
        )
    }));
    fields.push(Field::figure(
        "martial",
        "an adversary's one rank",
        ranks(),
        |c| c.sheet.martial,
        |c, n| c.sheet.martial = n,
    ));
    fields.extend(Skill::ALL.iter().map(|&skill| {
        let get = move |c: &Creature| c.sheet.ranks(skill).to_string();
        Field::optional(skill.word(), "a skill", ranks(), get, move |c, ranks| {
            c.sheet.set_ranks(skill, ranks)
        })
    }));
    fields.extend([
        Field::optional(
            "endurance",
            DERIVED,
            0..=999,
            |c| c.sheet.endurance().to_string(),
            |c, n| c.sheet.endurance = n,
        ),
        Field::new(
            "composure",
            "a number or `unlimited`; if empty, from the rings",
            |c| c.sheet.composure().to_string(),
            composure,
        ),
        Field::optional(
            "focus",
            DERIVED,
            0..=999,
            |c| c.sheet.focus().to_string(),
            |c, n| c.sheet.focus = n,
        ),
        Field::optional(
            "vigilance",
            DERIVED,
            0..=999,
            |c| c.sheet.vigilance().to_string(),
            |c, n| c.sheet.vigilance = n,
        ),
        Field::figure(
            "honor",
            "the lower wins a tie in initiative",
            0..=100,
            |c| c.sheet.honor,
            |c, n| c.sheet.honor = n,
        ),
        Field::figure(
            "rank",
            "school or conflict rank",
            0..=99,
            |c| c.sheet.rank,
            |c, n| c.sheet.rank = n,
        ),
        Field::word(
            "minion",
            "yes: it never resists",
            |c| c.sheet.minion,
            |c, is| c.sheet.minion = is,
        ),
        Field::word(
            "tainted",
            "yes: it has the Shadowlands Taint",
            |c| c.sheet.tainted,
            |c, is| c.sheet.tainted = is,
        ),
        Field::figure(
            "fatigue",
            "Incapacitated above endurance",
            0..=9999,
            |c| c.sheet.fatigue,
            |c, n| c.sheet.fatigue = n,
        ),
        Field::figure(
            "strife",
            "Compromised above composure",
            0..=9999,
            |c| c.sheet.strife,
            |c, n| c.sheet.strife = n,
        ),
        Field::new(
            "void-points",
            "no more than the Void ring",
            |c| c.sheet.void_points.to_string(),
            |c, typed, _| {
                figure("void-points", typed, 0..=c.sheet.most_void_points())
                    .map(|points| c.sheet.void_points = points)
            },
        ),
        Field::new(
            "stance",
            "a ring, or none",
            |c| strings(c.sheet.stance.map(Word::word)).concat(),
            |c, typed, _| {
                (!is_nothing(typed))
                    .then(|| Ring::parse(typed))
                    .transpose()
                    .map(|ring| c.sheet.stance = ring)
            },
        )
        .choices(|_| Ring::words()),
        Field::new(
            "weapon",
            "those readied: katana,wakizashi",
            |c| strings(c.sheet.weapons.iter().map(Weapon::id)).join(","),
            weapons,
        )
        .choices(|context| strings(context.content.equipment.weapons.iter().map(Weapon::id))),
        Field::optional(
            "grip",
            "1 or 2 hands",
            1..=2,
            |c| strings(c.sheet.grip).concat(),
            |c, hands| c.sheet.grip = hands,
        ),
        Field::new(
            "armor",
            "a name, or PHYSICAL[/SUPERNATURAL]",
            armor_words,
            armor,
        )
        .choices(|context| strings(context.content.equipment.armor.iter().map(Armor::id))),
        worn(Wear::Damaged),
        worn(Wear::Destroyed),
        Field::new(
            "scars",
            "lost-eye,maimed-arm",
            |c| strings(&c.sheet.scars).join(","),
            |c, typed, _| {
                c.sheet.scars = items(typed).map(Slug::new).collect();
                Ok(())
            },
        ),
        Field::word(
            "parry",
            "no: spent for this game session",
            |c| !c.sheet.parry_spent,
            |c, has| c.sheet.parry_spent = !has,
        ),
        Field::word(
            "dead",
            "no brings it back",
            |c| c.sheet.dead,
            |c, is| c.sheet.dead = is,
        ),
    ]);
    fields
}

fn composure(creature: &mut Creature, typed: &str, _: Context<L5r>) -> Result<(), Refusal> {
    creature.sheet.composure = match typed.to_lowercase().as_str() {
        "" => None,
        "unlimited" | "∞" => Some(Composure::Unlimited),
        _ => Some(Composure::Of(figure("composure", typed, 0..=999)?)),
    };
    Ok(())
}

/// A weapon that it already has stays as it is, damage and all.
fn weapons(creature: &mut Creature, typed: &str, context: Context<L5r>) -> Result<(), Refusal> {
    let mut had = std::mem::take(&mut creature.sheet.weapons);
    for item in items(typed) {
        let weapon = match search(item, had.iter().map(Weapon::id).zip(0..))? {
            Some(place) => had.remove(place),
            None => pick(
                "weapon",
                item,
                context
                    .content
                    .equipment
                    .weapons
                    .iter()
                    .map(|weapon| (weapon.id(), weapon)),
            )?
            .clone(),
        };
        creature.sheet.weapons.push(weapon);
    }
    Ok(())
}

fn armor_words(creature: &Creature) -> String {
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

fn armor(creature: &mut Creature, typed: &str, context: Context<L5r>) -> Result<(), Refusal> {
    let (physical, supernatural) = typed.split_once('/').unwrap_or((typed, "0"));
    let suits = &context.content.equipment.armor;
    creature.sheet.armor = match suits
        .iter()
        .find(|armor| Slug::new(&armor.name) == Slug::new(typed))
    {
        Some(armor) => Some(armor.clone()),
        None if is_nothing(typed) || typed == "0" => None,
        None if typed.starts_with(|first: char| first.is_ascii_digit()) => Some(Armor::plain(
            figure("armor", physical, 0..=99)?,
            figure("armor", supernatural, 0..=99)?,
        )),
        None => Some(
            pick(
                "armor",
                typed,
                suits.iter().map(|armor| (armor.id(), armor)),
            )?
            .clone(),
        ),
    };
    Ok(())
}

/// The items in this state. One that is left off the list is mended.
fn worn(wear: Wear) -> Field {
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
}

pub fn settings() -> Vec<Setting> {
    vec![
        Setting::word(
            "shadowlands",
            "yes: the scene is in the Shadowlands",
            |o| o.game.shadowlands,
            |o, is| o.game.shadowlands = is,
        ),
        Setting::word(
            "tainted-threat",
            "yes: the party faces a Tainted threat",
            |o| o.game.tainted_threat,
            |o, is| {
                o.game.tainted_threat = is;
            },
        ),
        Setting::word(
            "parry-cost",
            "a Shattering Parry is free, or costs a Void point (void)",
            |o| o.game.parry_cost,
            |o, cost| {
                o.game.parry_cost = cost;
            },
        ),
    ]
}
