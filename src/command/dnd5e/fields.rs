//! What `set` and `option` change in 5e.

use std::sync::Arc;

use super::actions;
use crate::command::args::figure;
use crate::command::fields::{is_nothing, items};
use crate::command::{Commands, Context, strings};
use crate::limits::AMOUNT;
use crate::model::dnd5e::{
    Ability, Block, Creature, DamageType, Defence, Dnd5e, Life, Protection, Regeneration,
};
use crate::rules::dnd5e::{dies_at_zero, makes_death_saves};
use crate::words::{Refusal, Slug, Word, pick, refuse};

type Field = crate::command::Field<Dnd5e>;
type Setting = crate::command::Setting<Dnd5e>;

pub fn fields() -> Vec<Field> {
    let mut fields = vec![
        Field::figure(
            "max-hp",
            "the HP maximum",
            1..=AMOUNT,
            |c| c.sheet.max_hp,
            |c, max| {
                (c.sheet.max_hp, c.sheet.hp) = (max, c.sheet.hp.min(max));
            },
        ),
        Field::new(
            "hp",
            "current HP; when adding, the maximum too",
            |c| c.sheet.hp.to_string(),
            set_hp,
        )
        .dependent(),
        Field::figure(
            "temp",
            "temporary HP",
            0..=AMOUNT,
            |c| c.sheet.temp_hp,
            |c, temp| c.sheet.temp_hp = temp,
        ),
        Field::figure(
            "ac",
            "Armor Class, before conditions",
            0..=99,
            |c| c.sheet.ac,
            |c, ac| c.sheet.ac = ac,
        ),
        Field::figure(
            "speed",
            "in feet, before conditions",
            0..=9999,
            |c| c.sheet.speed,
            |c, feet| c.sheet.speed = feet,
        ),
        Field::optional(
            "level",
            "a character's level",
            1..=20,
            |c| strings(c.sheet.level).concat(),
            |c, level| c.sheet.level = level,
        ),
    ];
    fields.extend(Ability::ALL.iter().map(|&ability| {
        let get = move |c: &Creature| c.sheet.scores.get(ability);
        Field::figure(
            ability.word(),
            "an ability score",
            1..=30,
            get,
            move |c, score| c.sheet.scores.set(ability, score),
        )
    }));
    fields.extend(Ability::ALL.iter().map(|&ability| {
        let (name, help) = (
            format!("{}-save", ability.word()),
            "a save's modifier; if empty, the ability's",
        );
        let get = move |c: &Creature| format!("{:+}", c.sheet.save_modifier(ability));
        Field::optional(&name, help, -99..=99, get, move |c, modifier| {
            c.sheet.set_save_modifier(ability, modifier)
        })
    }));
    let init = |c: &Creature| format!("{:+}", c.sheet.initiative_modifier());
    fields.push(Field::optional(
        "init",
        "the initiative modifier; if empty, DEX's",
        -99..=99,
        init,
        |c, init| c.sheet.init = init,
    ));
    fields.extend(
        Protection::ALL
            .iter()
            .map(|&protection| defences(protection)),
    );
    fields.extend([
        Field::figure(
            "exhaustion",
            "levels of its own",
            0..=6,
            |c| c.sheet.exhaustion,
            |c, level| c.sheet.exhaustion = level,
        ),
        Field::word(
            "death-saves",
            "no: it dies at 0 HP",
            makes_death_saves,
            |c, makes| c.sheet.death_saves = Some(makes),
        ),
        Field::word(
            "resolve",
            "no: no Resolve save or last stand",
            |c| !c.sheet.exempt_from_resolve,
            |c, checks| {
                c.sheet.exempt_from_resolve = !checks;
            },
        ),
        Field::word(
            "last-stand",
            "no: spent until a Long Rest",
            |c| !c.sheet.last_stand_spent,
            |c, has| {
                c.sheet.last_stand_spent = !has;
            },
        ),
        Field::word(
            "size",
            "tiny to gargantuan",
            |c| c.sheet.size,
            |c, size| c.sheet.size = size,
        ),
    ]);
    fields.extend(block_fields());
    fields
}

pub(super) fn block(creature: &mut Creature) -> &mut Block {
    Arc::make_mut(&mut creature.sheet.block)
}

fn block_fields() -> Vec<Field> {
    const TRAIT: &str = "yes: it has this trait";
    const USES: &str = "uses left, as N or N/MAX";
    vec![
        Field::new(
            "cr",
            "its challenge rating",
            |c| strings(c.sheet.block.cr).concat(),
            |c, typed, _| {
                (!is_nothing(typed))
                    .then(|| typed.parse())
                    .transpose()
                    .map(|cr| block(c).cr = cr)
            },
        ),
        Field::word(
            "evasion",
            TRAIT,
            |c| c.sheet.block.evasion,
            |c, has| block(c).evasion = has,
        ),
        Field::word(
            "magic-resistance",
            TRAIT,
            |c| c.sheet.block.magic_resistance,
            |c, has| block(c).magic_resistance = has,
        ),
        Field::word(
            "undead-fortitude",
            TRAIT,
            |c| c.sheet.block.undead_fortitude,
            |c, has| block(c).undead_fortitude = has,
        ),
        Field::new(
            "regeneration",
            "HP a turn, the types that stop it, and `zero` if it works at 0 HP: 10,acid,fire,zero",
            regeneration_words,
            regeneration,
        ),
        Field::new(
            "legendary-actions",
            USES,
            |c| {
                format!(
                    "{}/{}",
                    c.sheet.legendary_actions_left(),
                    c.sheet.block.legendary_actions
                )
            },
            |c, typed, _| {
                (block(c).legendary_actions, c.sheet.spent.legendary_actions) =
                    uses(typed, c.sheet.block.legendary_actions)?;
                Ok(())
            },
        ),
        Field::new(
            "legendary-resistance",
            USES,
            |c| {
                format!(
                    "{}/{}",
                    c.sheet.legendary_resistance_left(),
                    c.sheet.block.legendary_resistance
                )
            },
            |c, typed, _| {
                (
                    block(c).legendary_resistance,
                    c.sheet.spent.legendary_resistance,
                ) = uses(typed, c.sheet.block.legendary_resistance)?;
                Ok(())
            },
        ),
        Field::new(
            "action",
            "as the `action` command takes it: \"Sword +5 1d8+3 slashing\"",
            |_| String::new(),
            actions::set,
        )
        .parts(actions::parts),
        Field::new(
            "spent",
            "its limited actions that are used up, once for each use",
            |c| strings(&c.sheet.spent.features).join(","),
            |c, typed, _| {
                let block = &c.sheet.block;
                let limited = || {
                    block
                        .features
                        .iter()
                        .filter(|feature| feature.limit.is_some())
                        .map(|each| (&each.name, block.pool_of(each).clone()))
                };
                c.sheet.spent.features = items(typed)
                    .map(|item| pick("limited action", item, limited()))
                    .collect::<Result<_, _>>()?;
                Ok(())
            },
        ),
    ]
}

/// The maximum and the number spent, from `N` or `N/MAX`.
fn uses(typed: &str, most: u8) -> Result<(u8, u8), Refusal> {
    let (left, given) = typed
        .split_once('/')
        .map_or((typed, None), |(left, most)| (left, Some(most)));
    let left = figure("the uses left", left, 0..=99)?;
    let most = given.map_or(Ok(most.max(left)), |most| {
        figure("the maximum", most, left..=99)
    })?;
    Ok((most, most - left))
}

fn regeneration_words(creature: &Creature) -> String {
    let Some(Regeneration {
        amount,
        stopped_by,
        at_zero,
    }) = &creature.sheet.block.regeneration
    else {
        return String::new();
    };
    let words = stopped_by
        .iter()
        .map(|kind| kind.word())
        .chain(at_zero.then_some("zero"));
    [vec![amount.to_string()], strings(words)]
        .concat()
        .join(",")
}

fn regeneration(creature: &mut Creature, typed: &str, _: Context<Dnd5e>) -> Result<(), Refusal> {
    let mut items = items(typed);
    let amount = items
        .next()
        .map(|amount| figure("regeneration", amount, 1..=9999))
        .transpose()?;
    let (zero, types): (Vec<_>, Vec<_>) = items.partition(|item| item.eq_ignore_ascii_case("zero"));
    let stopped_by = types
        .into_iter()
        .map(DamageType::parse)
        .collect::<Result<_, _>>()?;
    block(creature).regeneration = amount.map(|amount| Regeneration {
        amount,
        stopped_by,
        at_zero: !zero.is_empty(),
    });
    Ok(())
}

fn set_hp(creature: &mut Creature, typed: &str, _: Context<Dnd5e>) -> Result<(), Refusal> {
    if typed.starts_with(['+', '-']) {
        refuse!("hp takes the new figure, not a change; `damage` and `heal` make changes");
    }
    let (hp, falls) = (
        figure("hp", typed, 0..=AMOUNT)?,
        if dies_at_zero(creature) {
            Life::Dead
        } else {
            Life::FALLEN
        },
    );
    let sheet = &mut creature.sheet;
    if hp > sheet.max_hp {
        refuse!(
            "hp={hp} is above the maximum of {}; add max-hp={hp} to raise that too",
            sheet.max_hp
        );
    }
    sheet.life = match (hp, sheet.life) {
        (0, Life::Up) => falls,
        (0, life) => life,
        _ => Life::Up,
    };
    sheet.hp = hp;
    Ok(())
}

fn defences(protection: Protection) -> Field {
    let takes_conditions = protection == Protection::Immune;
    let get = move |creature: &Creature| {
        let types = creature
            .sheet
            .defences
            .iter()
            .filter(|defence| defence.is == protection)
            .map(|defence| defence.to.word());
        let conditions = creature
            .sheet
            .condition_immunities
            .iter()
            .filter(|_| takes_conditions);
        types
            .chain(conditions.map(|id| &**id))
            .collect::<Vec<_>>()
            .join(",")
    };
    let set = move |creature: &mut Creature, typed: &str, context: Context<Dnd5e>| {
        let sheet = &mut creature.sheet;
        let had: Vec<_> = sheet
            .defences
            .extract_if(.., |defence| defence.is == protection)
            .collect();
        sheet.condition_immunities.retain(|_| !takes_conditions);
        let mut names = DamageType::words();
        names.extend(
            strings(Dnd5e::conditions(context))
                .into_iter()
                .filter(|_| takes_conditions),
        );
        for item in items(typed) {
            let what = if takes_conditions {
                "damage type or condition"
            } else {
                DamageType::WHAT
            };
            let name = pick(what, item, names.iter().map(|name| (name, name)))?;
            match DamageType::ALL.iter().find(|kind| kind.word() == name) {
                Some(&to) => {
                    // One that it already has keeps its exceptions.
                    let kept = had.iter().find(|defence| defence.to == to).cloned();
                    sheet.defences.push(kept.unwrap_or(Defence {
                        is: protection,
                        to,
                        unless: Vec::new(),
                    }));
                }
                None => sheet.condition_immunities.push(Slug::new(name)),
            }
        }
        Ok(())
    };
    match takes_conditions {
        true => Field::new(
            protection.word(),
            "damage types and conditions: poison,poisoned",
            get,
            set,
        )
        .choices(|context| [DamageType::words(), strings(Dnd5e::conditions(context))].concat()),
        false => Field::new(protection.word(), "damage types: fire,cold", get, set)
            .choices(|_| DamageType::words()),
    }
}

pub fn settings() -> Vec<Setting> {
    vec![
        Setting::word(
            "edition",
            "the rules of 2024 or of 2014",
            |o| o.game.edition,
            |o, edition| o.game.edition = edition,
        ),
        Setting::word(
            "hp",
            "a monster's HP are the average, or rolled",
            |o| o.game.hp,
            |o, hp| o.game.hp = hp,
        ),
        Setting::word(
            "resolve",
            "who checks Resolve: all, pcs or off",
            |o| o.game.resolve,
            |o, who| o.game.resolve = who,
        ),
    ]
}
