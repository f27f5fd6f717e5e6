//! A stat block's actions, worded from their figures.

use serde_json::{Value, json};

use crate::model::dnd5e::{Attack, Damage, Does, Feature, Lasts, Rider, Roll, Save, Sheet, Slot};
use crate::rules::dnd5e::InEffect;
use crate::view::json::merged;
use crate::view::{Ink, Row};
use crate::words::{Word, counted};

fn damage(parts: &[Damage]) -> String {
    parts
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(" + ")
}

fn rider(rider: &Rider) -> String {
    let lasts = rider.lasts.map(|lasts| match lasts {
        Lasts::Rounds(rounds) => counted(rounds, "round"),
        Lasts::TargetTurnStart => "until its turn".into(),
        Lasts::TargetTurnEnd => "until its turn ends".into(),
        Lasts::OwnTurnStart => "until this one's turn".into(),
        Lasts::OwnTurnEnd => "until this one's turn ends".into(),
    });
    let size = rider.up_to.map(|size| format!("up to {}", size.word()));
    let terms = [
        size,
        rider.escape.map(|dc| format!("escape DC {dc}")),
        lasts,
        rider.repeats.then(|| "save ends".into()),
    ];
    let terms: Vec<_> = terms.into_iter().flatten().collect();
    let names: Vec<_> = [&rider.condition]
        .into_iter()
        .chain(&rider.brings)
        .map(|id| id.title())
        .collect();
    names.join(" and ")
        + &if terms.is_empty() {
            String::new()
        } else {
            format!(" ({})", terms.join(", "))
        }
}

fn joined(parts: impl IntoIterator<Item = String>) -> String {
    parts
        .into_iter()
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join(", ")
}

fn save(save: &Save) -> String {
    let on_pass = if save.half && !save.damage.is_empty() {
        " (half on a pass)"
    } else {
        ""
    };
    let opening = [
        format!("{} DC {}", save.ability, save.dc),
        save.area.to_string(),
        damage(&save.damage) + on_pass,
    ];
    joined(opening.into_iter().chain(save.on_fail.iter().map(rider)))
}

/// With what the creature's conditions add to its rolls.
fn attack(attack: &Attack, in_effect: &InEffect) -> String {
    let reach = attack
        .reach
        .filter(|&feet| feet > 5 || attack.range.is_some())
        .map(|feet| format!("reach {feet}"));
    let range = attack.range.map(|(normal, long)| {
        if normal == long {
            format!("range {normal}")
        } else {
            format!("range {normal}/{long}")
        }
    });
    let range = range.map(|range| {
        if reach.is_some() {
            format!("or `far` {range}")
        } else {
            range
        }
    });
    let mut dealt = attack.damage.clone();
    if let Some(Damage(first, _)) = dealt
        .first_mut()
        .filter(|_| attack.damage.iter().any(|Damage(dice, _)| dice.has_dice()))
    {
        *first = first.plus(&in_effect.on(Roll::Damage).added());
    }
    let cases = [
        ("+ ", &attack.on_advantage, "with Advantage"),
        ("or ", &attack.if_bloodied, "if Bloodied"),
        ("or ", &attack.if_far, "from afar"),
    ];
    let cases = cases
        .into_iter()
        .filter(|(_, parts, _)| !parts.is_empty())
        .map(|(join, parts, when)| format!("{join}{} {when}", damage(parts)));
    let to_hit = attack
        .bonus
        .plus(&in_effect.on(Roll::Attacks).added())
        .signed();
    let opening = [to_hit]
        .into_iter()
        .chain(reach)
        .chain(range)
        .chain([damage(&dealt)]);
    joined(
        opening
            .chain(cases)
            .chain(attack.riders.iter().map(rider))
            .chain(attack.save.iter().map(save)),
    )
}

pub(super) fn routine(steps: &[(crate::words::Text, u8)]) -> String {
    joined(steps.iter().map(|(name, times)| {
        if *times > 1 {
            format!("{name} x{times}")
        } else {
            name.to_string()
        }
    }))
}

pub(super) fn row(feature: &Feature, in_effect: &InEffect) -> Row {
    let left = in_effect.creature.sheet.uses_left(feature);
    let limit = feature.limit.zip(left).map(|(limit, left)| match left {
        0 => format!("{limit}, spent"),
        _ if left < limit.uses() => format!("{limit}, {left} left"),
        _ => limit.to_string(),
    });
    let terms = joined(
        limit
            .into_iter()
            .chain(feature.cost.map(|cost| format!("costs {cost}"))),
    );
    let does = match &feature.does {
        Some(Does::Attack(figures)) => attack(figures, in_effect),
        Some(Does::Save(figures)) => save(figures),
        Some(Does::Routine(steps)) => routine(steps),
        None => String::new(),
    };
    let aside = |before: &str, text: &str, after: &str| {
        if text.is_empty() {
            String::new()
        } else {
            format!(" {before}{text}{after}")
        }
    };
    Row::new(
        if left == Some(0) {
            Ink::Faint
        } else {
            Ink::Strong
        },
        &*feature.name,
    )
    .and(Ink::Plain, aside("(", &terms, ")") + &aside("", &does, ""))
    .and(Ink::Warn, aside("[you: ", &feature.manual, "]"))
    .and(Ink::Faint, aside("", &feature.text, ""))
}

pub(super) fn json(sheet: &Sheet) -> Vec<Value> {
    let parts = |parts: &[Damage]| {
        Value::from_iter(
            parts
                .iter()
                .map(|Damage(dice, kind)| json!({"dice": dice, "type": kind.map(Word::word)})),
        )
    };
    let action = |feature: &Feature| {
        let figures = match &feature.does {
            Some(Does::Attack(attack)) => {
                json!({"bonus": attack.bonus.bonus(), "damage": parts(&attack.damage)})
            }
            Some(Does::Save(save)) => {
                json!({"ability": save.ability.word(), "dc": save.dc, "damage": parts(&save.damage)})
            }
            _ => json!({}),
        };
        merged([
            json!({"name": feature.name, "kind": feature.slot.word(), "uses_left": sheet.uses_left(feature)}),
            figures,
        ])
    };
    sheet
        .block
        .features
        .iter()
        .filter(|feature| feature.slot != Slot::Trait)
        .map(action)
        .collect()
}
