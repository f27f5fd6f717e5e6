//! What 5e adds to `condition`, and `concentrate`.

use crate::command::args::figure;
use crate::command::fields::{is_nothing, items};
use crate::command::{Args, Reading, one};
use crate::limits;
use crate::model::dnd5e::{Ability, Action, Condition, DamageType, Dnd5e, Effect, Roll, Speed};
use crate::model::{self};
use crate::words::{Refusal, Word, capitalised, refuse};

pub(super) const QUALIFIERS: &[(&str, &str)] = &[
    (
        "ends=wis:13",
        "a save as each of its turns ends; add `magical` if Magic Resistance helps",
    ),
    ("conc=WHO", "it ends with that creature's concentration"),
    ("by=WHO", "the grappler or the charmer"),
    ("ac=+2", "changes AC"),
    ("speed=-10", "changes Speed"),
    ("attacks=+1d4", "adds to attack rolls"),
    ("saves=+1d4", "adds to saving throws"),
    ("checks=+1d4", "adds to ability checks"),
    ("damage=+1d6", "adds to rolled damage"),
    ("resist=fire", "gives resistance"),
];

/// `wis:13`.
pub(super) fn ability_and_dc(typed: &str) -> Result<(Ability, u8), Refusal> {
    let Some((ability, dc)) = typed.split_once(':') else {
        refuse!("write the save as ABILITY:DC, such as wis:13")
    };
    Ok((Ability::read(ability)?, figure("the DC", dc, 1..=99)?))
}

pub(super) fn qualify(args: &mut Args<Dnd5e>, conditions: &mut [Condition]) -> Result<(), Refusal> {
    let mut effects = Vec::new();
    effects.extend(args.figure_of("ac", -99..=99)?.map(Effect::Ac));
    effects.extend(
        args.figure_of("speed", -999..=999)?
            .map(|feet| Effect::Speed(Speed::Feet(feet))),
    );
    for (key, roll) in [
        ("attacks", Roll::Attacks),
        ("saves", Roll::Saves),
        ("checks", Roll::Checks),
        ("damage", Roll::Damage),
    ] {
        effects.extend(
            args.value(key)
                .map(|dice| dice.parse())
                .transpose()?
                .map(|dice| Effect::Adds(roll, dice)),
        );
    }
    if conditions.len() > 1 && !effects.is_empty() {
        refuse!(
            "a change such as ac=-2 would count once for each of these; give it with one condition"
        );
    }
    for kind in items(&args.value("resist").unwrap_or_default()) {
        effects.push(Effect::Resists(DamageType::parse(kind)?));
    }
    effects.extend(
        args.value("ends")
            .map(|save| ability_and_dc(&save))
            .transpose()?
            .map(|(ability, dc)| Effect::EndsOnSave(ability, dc)),
    );
    effects.extend(args.flag("magical").then_some(Effect::Magical));
    effects.extend(args.creature_of("conc")?.map(Effect::TiedTo));
    effects.extend(args.creature_of("by")?.map(Effect::From));
    for condition in conditions {
        condition.effects.clone_from(&effects);
    }
    Ok(())
}

pub(super) fn concentrate(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let (who, spell) = (args.one()?, args.rest());
    match spell.chars().count() {
        0 => Err(args.missing("the spell")),
        length if length > limits::NAME => {
            refuse!("a spell's name has at most {} characters", limits::NAME)
        }
        _ if is_nothing(&spell) => one(model::Action::Clear {
            who,
            condition: "concentration".into(),
        }),
        _ => one(model::Action::Game(Action::Concentrate {
            who,
            spell: capitalised(&spell).into(),
        })),
    }
}
