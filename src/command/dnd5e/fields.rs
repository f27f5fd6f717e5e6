//! What `set` and `option` change in 5e.

use std::sync::Arc;

use crate::command::args::{figure_or_change, is_signed};
use crate::command::fields::items;
use crate::command::{Commands, Context, strings};
use crate::limits::AMOUNT;
use crate::model::dnd5e::{Ability, Block, Creature, DamageType, Defence, Dnd5e, Life, Protection};
use crate::rules::dnd5e::makes_death_saves;
use crate::words::{Refusal, Slug, Word, pick, refuse};

pub(super) type Field = crate::command::Field<Dnd5e>;
type Setting = crate::command::Setting<Dnd5e>;

pub fn fields() -> Vec<Field> {
    let mut fields = vec![
        Field::new(
            "max-hp",
            "the HP maximum; +6 raises it, and HP by as much",
            |c| c.sheet.max_hp.to_string(),
            set_max_hp,
        ),
        Field::new(
            "hp",
            "current HP, or with a sign a change; when adding, the maximum too",
            |c| c.sheet.hp.to_string(),
            set_hp,
        )
        .dependent(),
        Field::new(
            "temp",
            "temporary HP, or with a sign a change",
            |c| c.sheet.temp_hp.to_string(),
            |c, typed, _| {
                c.sheet.temp_hp = figure_or_change("temp", typed, c.sheet.temp_hp, 0..=AMOUNT)?;
                Ok(())
            },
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
    ];
    fields.extend(super::character_fields::fields());
    fields.extend(Ability::ALL.iter().map(|&ability| {
        let get = move |c: &Creature| c.sheet.scores.get(ability);
        Field::figure(
            ability.word(),
            "an ability score",
            1..=30,
            get,
            move |c, score| super::character_fields::set_score(&mut c.sheet, ability, score),
        )
    }));
    fields.extend(Ability::ALL.iter().map(|&ability| {
        let name = format!("{}-save", ability.word());
        let help = "a save's modifier; if empty, the ability's";
        let get = move |c: &Creature| format!("{:+}", c.sheet.save_modifier(ability));
        Field::optional(&name, help, -99..=99, get, move |c, modifier| {
            c.sheet.set_save_modifier(ability, modifier)
        })
    }));
    fields.push(super::checks::skills_field());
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
            "dead",
            "yes kills it, and no brings it back at 1 HP",
            |c| c.sheet.is_dead(),
            set_dead,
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
    fields.extend(super::spell_fields::fields());
    fields.extend(super::feature_fields::fields());
    fields
}

pub(super) fn block(creature: &mut Creature) -> &mut Block {
    Arc::make_mut(&mut creature.sheet.block)
}

fn set_max_hp(creature: &mut Creature, typed: &str, _: Context<Dnd5e>) -> Result<(), Refusal> {
    let sheet = &mut creature.sheet;
    let max_hp = figure_or_change("max-hp", typed, sheet.max_hp, 1..=AMOUNT)?;
    // A higher maximum wakes nobody.
    if is_signed(typed) && sheet.hp > 0 {
        let gained = max_hp.saturating_sub(sheet.max_hp);
        sheet.hp = sheet.hp.saturating_add(gained);
    }
    sheet.max_hp = max_hp;
    sheet.hp = sheet.hp.min(max_hp.saturating_add(sheet.max_hp_raised_by));
    Ok(())
}

fn set_hp(creature: &mut Creature, typed: &str, context: Context<Dnd5e>) -> Result<(), Refusal> {
    let hp = figure_or_change("hp", typed, creature.sheet.hp, 0..=AMOUNT)?;
    let falls = match super::feature_names::in_effect(context, creature).dies_at_zero() {
        true => Life::Dead,
        false => Life::FALLEN,
    };
    let sheet = &mut creature.sheet;
    let max_hp = sheet.max_hp.saturating_add(sheet.max_hp_raised_by);
    if hp > max_hp {
        refuse!("hp={hp} is above the maximum of {max_hp}; add max-hp={hp} to raise that too");
    }
    sheet.life = match (hp, sheet.life) {
        (0, Life::Up) => falls,
        (0, life) => life,
        _ => Life::Up,
    };
    sheet.hp = hp;
    Ok(())
}

fn set_dead(creature: &mut Creature, is_dead: bool) {
    let sheet = &mut creature.sheet;
    match (sheet.is_dead(), is_dead) {
        (false, true) => (sheet.hp, sheet.life) = (0, Life::Dead),
        (true, false) => (sheet.hp, sheet.life) = (1, Life::Up),
        _ => {}
    }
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
            .to_mut()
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
    let field = match takes_conditions {
        true => Field::new(
            protection.word(),
            "damage types and conditions: poison,poisoned",
            get,
            set,
        )
        .choices(|context| [DamageType::words(), strings(Dnd5e::conditions(context))].concat()),
        false => Field::new(protection.word(), "damage types: fire,cold", get, set)
            .choices(|_| DamageType::words()),
    };
    field.list()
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
            "who checks Resolve: all, named (all but foes added with xN), pcs or off",
            |o| o.game.resolve,
            |o, who| o.game.resolve = who,
        ),
    ]
}
