//! A weapon that is eaten away by the creature that it hits.

use super::applying::apply_later;
use super::predicates::Situation;
use super::{Cx, InEffect, triggers};
use crate::model::dnd5e::{
    Amount, Attack, Blow, Change, Condition, Creature, Damage, Effects, Event, Give, Modifier,
    Predicate, Protection, Roll, Step, Weaponry,
};
use crate::rules::Flow;
use crate::words::Slug;

const DESTROYED_AT: i64 = -5;

/// Only the GM knows what a weapon is made of, so this is an offer until the GM has taken it once.
pub(super) fn offer(
    cx: &mut Cx,
    defending: &InEffect,
    attacker: &Creature,
    attack: &Attack,
    blow: &Blow,
) -> Flow {
    if !triggers::is_on_sheet(defending.creature, Event::IsHit)
        || blow.weaponry.contains(&Weaponry::Magical)
    {
        return Ok(());
    }
    // A weapon corrodes after it has dealt damage.
    let is_harmless =
        |Damage(_, kind): &&Damage| defending.is(Protection::Immune, *kind, &blow.weaponry);
    if Step::usual_damage(&attack.hit).iter().all(is_harmless) {
        return Ok(());
    }
    for (mut due, change) in defending.changes(Event::IsHit, Situation::of(blow, Some(attacker))) {
        let Change::Corrodes(rolls) = change else {
            continue;
        };
        let weapon = match &*blow.name {
            "" => "weapon",
            name => name,
        };
        let condition = condition_for(weapon);
        let penalty = penalty_so_far(attacker, &condition) - 1;
        due.is_named |= penalty < -1;
        let outcome = format!("{}'s {weapon} corrodes to {penalty}", attacker.name);
        if penalty < DESTROYED_AT || !triggers::take(cx, &due, &outcome)? {
            continue;
        }
        let mut steps = vec![
            Step::Replaces(condition.clone()),
            Step::Give(corroded(&condition, rolls, penalty, blow)),
        ];
        let news = match penalty {
            DESTROYED_AT => format!("loses its {weapon}, which is destroyed"),
            _ => format!("has {penalty} with its {weapon} from now on"),
        };
        steps.push(Step::Say(news.into()));
        apply_later(cx, attacker.id, steps, &Blow::default());
    }
    Ok(())
}

/// An attack that was only typed has no name, and may be with another weapon.
pub(super) fn is_destroyed(wielder: &Creature, blow: &Blow) -> bool {
    let is_corroded = |held: &Condition| held.id.starts_with("corroded");
    let may_be = wielder.conditions.iter().any(is_corroded) && !blow.name.is_empty();
    may_be && penalty_so_far(wielder, &condition_for(&blow.name)) <= DESTROYED_AT
}

fn condition_for(weapon: &str) -> Slug {
    Slug::new(format!("corroded {weapon}"))
}

fn penalty_so_far(wielder: &Creature, condition: &Slug) -> i64 {
    let held = wielder.conditions.iter().filter(|it| it.id == *condition);
    let mut modifiers = held.flat_map(|held| &held.effects.modifiers);
    let penalty = modifiers.find_map(|modifier| match modifier {
        Modifier::When(_, inner) => match &**inner {
            Modifier::Adds(_, amount) => Some(amount.bonus()),
            _ => None,
        },
        _ => None,
    });
    penalty.unwrap_or(0)
}

/// An attack that was only typed has no name, so its penalty is on every such attack in melee.
fn corroded(condition: &Slug, rolls: Roll, penalty: i64, blow: &Blow) -> Give {
    let with_it = vec![Predicate::With(blow.name.clone()), Predicate::MeleeWeapon];
    let lessens = Box::new(Modifier::Adds(rolls, Amount::flat(penalty)));
    let mut modifiers = vec![Modifier::When(with_it, lessens)];
    if penalty == DESTROYED_AT {
        modifiers.push(Modifier::Reminder(
            "its corroded weapon is destroyed".into(),
        ));
    }
    Give {
        effects: Effects {
            modifiers,
            ..Effects::default()
        },
        ..Give::new(condition)
    }
}
