//! What `set` and `option` change in L5R.

use super::catalog;
use super::gear::{armor, armor_words, weapons, worn};
use crate::command::args::figure;
use crate::command::fields::{is_nothing, items};
use crate::command::{Context, strings};
use crate::limits;
use crate::model::check_length;
use crate::model::l5r::{
    Armor, Composure, Creature, FARTHEST_BAND, L5r, Peculiarity, PeculiarityKind, Ring, Sheet,
    SkillGroup, Weapon, Wear,
};
use crate::words::{Refusal, Slug, Word, fold, refuse};

type Field = crate::command::Field<L5r>;
type Setting = crate::command::Setting<L5r>;

const DERIVED: &str = "if empty, it follows from the rings";
const WEAPON: &str = "katana,wakizashi; or your own, as DAMAGE/DEADLINESS with any skill, range \
    and qualities: claws:7/6:unarmed:0-1:unholy";
const ARMOR: &str =
    "a name, or PHYSICAL[/SUPERNATURAL], or both, with any qualities: hide:3/1:sacred";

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
    fields.extend(skills_of(SkillGroup::Martial));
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
            "glory",
            "a Challenge weighs it",
            0..=100,
            |c| c.sheet.glory,
            |c, n| c.sheet.glory = n,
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
        Field::word(
            "otherworldly",
            "yes: it is a spirit or a horror",
            |c| c.sheet.otherworldly,
            |c, is| c.sheet.otherworldly = is,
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
        Field::figure(
            "range",
            "its band from the thick of the fight",
            0..=FARTHEST_BAND,
            |c| c.sheet.range,
            |c, n| c.sheet.range = n,
        ),
        Field::new(
            "weapon",
            WEAPON,
            |c| strings(c.sheet.weapons.iter().map(Weapon::id)).join(","),
            weapons,
        )
        .choices(|context| strings(context.content.equipment.weapons.iter().map(Weapon::id)))
        .list(),
        Field::optional(
            "grip",
            "1 or 2 hands",
            1..=2,
            |c| strings(c.sheet.grip).concat(),
            |c, hands| c.sheet.grip = hands,
        ),
        Field::new("armor", ARMOR, armor_words, armor)
            .choices(|context| strings(context.content.equipment.armor.iter().map(Armor::id))),
        worn(Wear::Damaged),
        worn(Wear::Destroyed),
        Field::new(
            "techniques",
            "those that it has, by name; +NAME adds one, and -NAME removes one",
            |c| strings(technique_names_of(&c.sheet)).join(","),
            techniques,
        )
        .choices(|context| strings(catalog::names(context)))
        .list(),
        Field::new(
            "scars",
            "lost-eye,maimed-arm",
            |c| strings(&c.sheet.scars).join(","),
            |c, typed, _| {
                c.sheet.scars = items(typed).map(Slug::new).collect();
                Ok(())
            },
        )
        .list(),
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
    fields.extend(PeculiarityKind::ALL.iter().copied().map(peculiarities));
    let other_groups = SkillGroup::ALL
        .iter()
        .filter(|&&group| group != SkillGroup::Martial);
    fields.extend(other_groups.flat_map(|&group| skills_of(group)));
    fields
}

/// A group, and then its skills.
fn skills_of(group: SkillGroup) -> Vec<Field> {
    let ranks = || 0..=Sheet::MOST_RANKS;
    let whole = Field::figure(
        group.word(),
        "a group: its rank serves for those of its skills that have none",
        ranks(),
        move |c| c.sheet.group_ranks(group),
        move |c, n| c.sheet.set_group_ranks(group, n),
    );
    let skills = group.skills().map(|skill| {
        let get = move |c: &Creature| c.sheet.ranks(skill).to_string();
        Field::optional(skill.word(), "a skill", ranks(), get, move |c, ranks| {
            c.sheet.set_ranks(skill, ranks)
        })
    });
    [whole].into_iter().chain(skills).collect()
}

fn technique_names_of(sheet: &Sheet) -> impl Iterator<Item = Slug> {
    let written = sheet
        .techniques
        .iter()
        .map(|technique| technique.name.clone());
    written.chain(sheet.unwritten.iter().map(Slug::new))
}

/// One that it already has stays as it is.
fn techniques(creature: &mut Creature, typed: &str, context: Context<L5r>) -> Result<(), Refusal> {
    let had = creature.sheet.clone();
    let sheet = &mut creature.sheet;
    sheet.techniques.clear();
    sheet.unwritten.clear();
    for item in items(typed) {
        let name = Slug::new(item);
        if let Some(own) = had.technique(&name) {
            sheet.learn(own.clone());
        } else if let Some(written) = catalog::named(context, &name)? {
            sheet.learn(written);
        } else if let Some(awaited) = had.unwritten.iter().find(|each| fold(each) == fold(&name)) {
            sheet.forget(&name);
            sheet.unwritten.push(awaited.clone());
        } else {
            sheet.learn(catalog::find(context, &name)?);
        }
    }
    check_length("techniques", &sheet.techniques)
}

/// `keen-eyes:air,iron-nerve`.
fn peculiarities(kind: PeculiarityKind) -> Field {
    let get = move |creature: &Creature| {
        let own = creature
            .sheet
            .peculiarities
            .iter()
            .filter(|each| each.kind == kind);
        let written = own.map(|each| match each.ring {
            Some(ring) => format!("{}:{}", each.name, ring.word()),
            None => each.name.to_string(),
        });
        written.collect::<Vec<_>>().join(",")
    };
    let set = move |creature: &mut Creature, typed: &str, _: Context<L5r>| {
        let all = &mut creature.sheet.peculiarities;
        all.retain(|each| each.kind != kind);
        for item in items(typed) {
            let (name, ring) = item
                .split_once(':')
                .map_or((item, None), |(name, ring)| (name, Some(ring)));
            let name = Slug::new(name);
            if !name.starts_with(char::is_alphabetic)
                || name.chars().count() > limits::NAME
                || super::answer::is_reserved(&name)
            {
                refuse!("\"{item}\" cannot be its name; write it as keen-eyes or keen-eyes:air");
            }
            if all.iter().any(|each| each.name == name) {
                refuse!("it has {name} already");
            }
            let ring = ring.map(|ring| Ring::parse(ring.trim())).transpose()?;
            all.push(Peculiarity { name, kind, ring });
        }
        all.sort_by_key(|each| each.kind);
        check_length(kind.plural(), all)
    };
    Field::new(
        kind.plural(),
        "by name, each with any ring: keen-eyes:air. They are offered at the roll",
        get,
        set,
    )
    .list()
}

fn composure(creature: &mut Creature, typed: &str, _: Context<L5r>) -> Result<(), Refusal> {
    creature.sheet.composure = match typed.to_lowercase().as_str() {
        "" => None,
        "unlimited" | "∞" => Some(Composure::Unlimited),
        _ => Some(Composure::Of(figure("composure", typed, 0..=999)?)),
    };
    Ok(())
}

pub fn settings() -> Vec<Setting> {
    vec![
        Setting::word(
            "shadowlands",
            "yes: offer the opportunities of the Shadowlands",
            |o| o.game.shadowlands,
            |o, is| o.game.shadowlands = is,
        ),
        Setting::word(
            "tainted-threat",
            "yes: offer those against Tainted threats; `set WHO tainted=yes` offers a third set",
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
