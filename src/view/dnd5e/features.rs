//! A stat block's features, as rows and as JSON.

use serde_json::{Value, json};

use super::character::is_worked_out;
use crate::model::dnd5e::{Attack, Damage, Feature, FeatureKind, Roll, Step, Trigger, wording};
use crate::rules::dnd5e::InEffect;
use crate::view::json::merged;
use crate::view::{Ink, Row};
use crate::words::Word;

/// With what the creature's conditions add to its rolls.
fn attack_in_effect(attack: &Attack, in_effect: &InEffect) -> Attack {
    let mut attack = attack.clone();
    attack.bonus = in_effect.on(Roll::Attacks).added_to(&attack.bonus).into();
    let is_rolled = Step::usual_damage(&attack.hit)
        .iter()
        .any(|Damage(dice, _)| dice.has_dice());
    if is_rolled && let Some(Damage(first, _)) = first_usual_damage(&mut attack.hit) {
        *first = in_effect.on(Roll::Damage).added_to(first).into();
    }
    attack
}

fn first_usual_damage(steps: &mut [Step]) -> Option<&mut Damage> {
    steps.iter_mut().find_map(|step| match step {
        Step::Damage(damage) => Some(damage),
        Step::If(_, _, otherwise) => first_usual_damage(otherwise),
        _ => None,
    })
}

fn what_it_does(feature: &Feature, in_effect: &InEffect) -> String {
    if !feature.summary.is_empty() {
        return feature.summary.to_string();
    }
    let on_use = match feature.steps.split_first() {
        Some((Step::Attack(attack), rest)) => {
            let attack = Step::Attack(attack_in_effect(attack, in_effect));
            let area = feature.area.to_string();
            let does = wording::joined([wording::steps(&[attack]), wording::steps(rest)]);
            if area.is_empty() {
                does
            } else {
                format!("{does}; {area}")
            }
        }
        Some((Step::Save(save), rest)) => {
            wording::joined([wording::save(save, &feature.area), wording::steps(rest)])
        }
        _ => wording::joined([feature.area.to_string(), wording::steps(&feature.steps)]),
    };
    // A trigger that runs the feature's own steps is only their moment, and so goes first.
    let is_a_moment = |it: &&Trigger| it.steps.is_empty() && it.change.is_none();
    let (moments, triggers): (Vec<_>, Vec<_>) = feature.triggers.iter().partition(is_a_moment);
    let on_use = match wording::joined(moments.into_iter().map(wording::trigger)) {
        moments if moments.is_empty() => on_use,
        moments => format!("{moments}: {on_use}"),
    };
    let mut parts = vec![on_use, super::spells::cast_by(feature, in_effect)];
    parts.push(wording::affects(&feature.affects));
    parts.extend(feature.concentration.then(|| "takes concentration".into()));
    parts.extend(triggers.into_iter().map(wording::trigger));
    parts.extend(wording::modifiers(&feature.modifiers));
    parts.extend(feature.once_a_turn.then(|| "once a turn".into()));
    parts.retain(|part| !part.is_empty());
    parts.join("; ")
}

fn limit_and_cost(feature: &Feature, in_effect: &InEffect) -> String {
    let limit = in_effect.creature.sheet.limit_of(feature);
    let uses_left = in_effect.uses_left(feature);
    let mut terms = Vec::new();
    terms.extend(limit.map(|limit| limit.to_string()));
    match uses_left {
        Some(0) => terms.push("spent".into()),
        Some(left) if limit.is_none_or(|limit| left < limit.uses().into()) => {
            terms.push(format!("{left} left"));
        }
        _ => {}
    }
    terms.extend(feature.cost.map(|cost| format!("costs {cost}")));
    terms.join(", ")
}

pub(super) fn row(feature: &Feature, in_effect: &InEffect) -> Row {
    row_with(feature, in_effect, "Left to you:")
}

/// All that its row says after the name.
pub(super) fn without_name(feature: &Feature, in_effect: &InEffect) -> String {
    let whole = row(feature, in_effect).to_string();
    let after_name = whole.strip_prefix(&*feature.name).unwrap_or(&whole);
    after_name.trim_start_matches([' ', '.']).into()
}

/// For a list whose heading says that it is left to the GM.
pub(super) fn row_left_to_gm(feature: &Feature, in_effect: &InEffect) -> Row {
    row_with(feature, in_effect, "")
}

/// `label` goes before what is left to the GM.
fn row_with(feature: &Feature, in_effect: &InEffect, label: &str) -> Row {
    let left = in_effect.uses_left(feature);
    let aside = |before: &str, text: &str, after: &str| match text.is_empty() {
        true => String::new(),
        false => format!(" {before}{text}{after}"),
    };
    let ink = if left == Some(0) {
        Ink::Faint
    } else {
        Ink::Strong
    };
    let sheet = &in_effect.creature.sheet;
    // A class's feature is summed up by its text, since all its terms would fill the screen.
    let is_summed_up = !feature.text.is_empty() && is_worked_out(sheet, feature);
    let (does, for_gm, own_words) = match is_summed_up {
        true => (feature.text.to_string(), feature.manual.to_string(), ""),
        false if !sheet.runs(feature) => (String::new(), feature.all_in_words(), ""),
        false => (
            what_it_does(feature, in_effect),
            feature.manual.to_string(),
            &*feature.text,
        ),
    };
    let terms = aside("(", &limit_and_cost(feature, in_effect), ")") + &aside("", &does, "");
    let row = Row::new(ink, &*feature.name).and(Ink::Plain, &terms);
    let last_words = if terms.is_empty() {
        &*feature.name
    } else {
        &terms
    };
    let stop = if last_words.ends_with(['.', '!', '?']) {
        ""
    } else {
        "."
    };
    let row = match for_gm.is_empty() {
        true => row,
        false => row
            .and(Ink::Plain, stop)
            .and(Ink::Warn, aside("", label, ""))
            .and(Ink::Plain, aside("", &for_gm, "")),
    };
    match own_words == for_gm {
        true => row,
        false => row.and(Ink::Faint, aside("\"", own_words, "\"")),
    }
}

/// What stands under the preview of a Multiattack.
pub(super) fn options(routine: &Feature) -> Row {
    Row::new(Ink::Faint, format!("{}: ", routine.name))
        .and(Ink::Accent, wording::steps(&routine.steps))
}

pub(super) fn json(in_effect: &InEffect) -> Vec<Value> {
    let parts = |steps: &[Step]| {
        let part =
            |Damage(dice, kind): &Damage| json!({"dice": dice, "type": kind.map(Word::word)});
        Value::from_iter(Step::usual_damage(steps).into_iter().map(part))
    };
    let action = |feature: &Feature| {
        let figures = match feature.steps.first() {
            Some(Step::Attack(attack)) => {
                json!({"bonus": attack.bonus.bonus(), "damage": parts(&attack.hit)})
            }
            Some(Step::Save(save)) => {
                let dc = save
                    .dc
                    .value(&|figure| in_effect.creature.sheet.figure(figure));
                json!({"ability": save.ability.word(), "dc": dc, "damage": parts(&save.fail)})
            }
            _ => json!({}),
        };
        let uses_left = in_effect.uses_left(feature);
        let heading =
            json!({"name": feature.name, "kind": feature.kind.word(), "uses_left": uses_left});
        merged([heading, figures])
    };
    let actions = in_effect
        .features()
        .filter(|feature| feature.kind != FeatureKind::Trait);
    actions.map(action).collect()
}
