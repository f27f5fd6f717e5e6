//! All that is on a samurai or a foe, for the roster and the Conditions pane.

use crate::command::Context;
use crate::model::l5r::{Creature, Effect, L5r, Readiness, Sheet, Wear};
use crate::rules::l5r::{InEffect, score};
use crate::view::{Depth, Gravity, Mark, name_and_timer};
use crate::words::{Slug, Word};

pub(super) fn all(context: Context<L5r>, creature: &Creature, depth: Depth) -> Vec<Mark> {
    let sheet = &creature.sheet;
    let mut conditions = InEffect::of(context.content, creature).conditions;
    // Of two that disable, this is the graver.
    conditions.sort_by_key(|id| *id != *"unconscious");
    let of_each = |id| of_condition(context, creature, id, depth);
    let mut marks: Vec<Mark> = conditions.iter().map(of_each).collect();
    if sheet.range > 0 {
        marks.push(Mark::new(
            format!("Range {}", sheet.range),
            Gravity::Neutral,
        ));
    }
    let unready = [Readiness::Sheathed, Readiness::Unloaded].into_iter();
    marks.extend(unready.filter_map(|readiness| of_weapons(sheet, readiness)));
    marks.extend(sheet.scars.iter().map(|scar| of_scar(context, scar)));
    marks.extend(of_duel(context, creature));
    for wear in [Wear::Damaged, Wear::Destroyed] {
        marks.extend(sheet.gear(wear).iter().map(|item| Mark {
            lasts: wear.word().into(),
            implied: true,
            ..Mark::new(item.title(), Gravity::Harmful)
        }));
    }
    marks
}

fn of_condition(context: Context<L5r>, creature: &Creature, id: &Slug, depth: Depth) -> Mark {
    let (name, timer) = name_and_timer(context, creature, id);
    let rule = context.content.condition(id);
    let instances = creature.conditions.iter().filter(|held| held.id == *id);
    let mut effects: Vec<&Effect> = rule.iter().flat_map(|rule| &rule.effects).collect();
    effects.extend(instances.flat_map(|held| &held.effects));
    let ending = effects.iter().find_map(|effect| match effect {
        Effect::Ends(ending) => Some(ending.words()),
        _ => None,
    });
    let worsens = |effect: &&Effect| matches!(effect, Effect::Bleeds | Effect::Burns { .. });
    let gravity = match (&**id, rule) {
        ("dying", _) => Gravity::Mortal,
        ("unconscious" | "incapacitated", _) => Gravity::Disabling,
        _ if effects.iter().any(worsens) => Gravity::Worsening,
        (_, Some(rule)) if rule.helpful => Gravity::Helpful,
        (_, Some(rule)) if !rule.is_terrain() => Gravity::Harmful,
        _ => Gravity::Neutral,
    };
    let rounds_left = creature.sheet.dying.filter(|_| gravity == Gravity::Mortal);
    let name = rounds_left.map_or(name, |count| format!("Dying ({count})"));
    if depth == Depth::NamesAlone {
        return Mark::new(name, gravity);
    }
    Mark {
        name,
        lasts: timer.unwrap_or_else(|| ending.unwrap_or_default().into()),
        effects: effects.into_iter().filter_map(Effect::phrase).collect(),
        gravity,
        implied: false,
    }
}

/// It is news only while no weapon is ready.
fn of_weapons(sheet: &Sheet, readiness: Readiness) -> Option<Mark> {
    let weapons = || sheet.weapons.iter();
    let unready = weapons().filter(|weapon| weapon.readiness == readiness);
    let names: Vec<String> = unready.map(|weapon| weapon.name.to_string()).collect();
    (!names.is_empty()).then(|| Mark {
        effects: vec![names.join(", ")],
        implied: weapons().any(|weapon| weapon.readiness == Readiness::Ready),
        ..Mark::new(Slug::new(readiness.word()).title(), Gravity::Neutral)
    })
}

fn of_scar(context: Context<L5r>, scar: &Slug) -> Mark {
    let ring = context.content.critical.ring_of(scar);
    Mark {
        lasts: "scar".into(),
        effects: Vec::from_iter(ring.map(|ring| format!("an adversity of {ring}"))),
        ..Mark::new(scar.title(), Gravity::Harmful)
    }
}

fn of_duel(context: Context<L5r>, creature: &Creature) -> Option<Mark> {
    let duel = creature.sheet.duel?;
    let roster = &context.campaign.roster;
    let standing = match score(roster, creature).filter(|_| duel.has_begun()) {
        Some(score) => format!("score {score}"),
        None => "as this round ends".into(),
    };
    Some(Mark {
        lasts: duel.objective.word().into(),
        effects: vec![format!("against {}", roster.name(duel.opponent)), standing],
        implied: true,
        ..Mark::new("Duel", Gravity::Neutral)
    })
}
