//! Damage that one creature passes half of to another.

use super::applying::queue_hit;
use super::damage::{less, total};
use super::defences::Share;
use super::predicates::Situation;
use super::{Cx, InEffect, triggers};
use crate::model::dnd5e::{Blow, Cause, Creature, Event, Harm, Modifier, Predicate};
use crate::model::{CreatureId, TriggerId};

/// Halves what `target` is about to take, for each creature that shares it.
pub(super) fn share(cx: &mut Cx, target: &InEffect, shares: &mut [Share], blow: &Blow) {
    let who = target.creature.id;
    for &(name, modifier) in &target.damage_sharers {
        let has_come_back = cx.chain.contains(&TriggerId(who, name.into()));
        let takes_none = shares.iter().all(|share| share.harm.0 == 0);
        let Some(other) = sharer(cx, target, modifier).filter(|_| !has_come_back && !takes_none)
        else {
            continue;
        };
        let Some(chain) = triggers::longer_chain(cx, who, name) else {
            continue;
        };
        let passed_on = Blow {
            by: Some(who),
            name: name.into(),
            cause: Some(Cause {
                event: Some(Event::WouldTakeDamage),
                owner: who,
                other: Some(other),
                damage: 0,
            }),
            chain,
            magical: blow.magical,
            weaponry: blow.weaponry.clone(),
            ..Blow::default()
        };
        let mut half = take_larger_half(shares);
        if matches!(modifier, Modifier::SharesEvenlyWith(_)) {
            let kept = total(shares.iter().map(|share| share.harm));
            let odd_point = total(half.iter().copied()).saturating_sub(kept);
            half = less(half.into(), odd_point).to_vec();
        }
        queue_hit(cx, other, half, passed_on);
    }
}

fn sharer(cx: &Cx, target: &InEffect, modifier: &Modifier) -> Option<CreatureId> {
    let is_living = |other: &&Creature| !other.sheet.is_dead() && other.id != target.creature.id;
    let mut others = cx.campaign.roster.iter().filter(is_living);
    let found = match modifier {
        Modifier::SharesDamageWith(condition) | Modifier::SharesEvenlyWith(condition) => {
            let holds_it = Predicate::Marks(condition.clone());
            others.find(|&other| {
                let situation = Situation {
                    other: Some(other),
                    ..Situation::default()
                };
                target.holds(&holds_it, situation)
            })
        }
        _ => {
            let mut conditions = target.creature.conditions.iter();
            let bond = conditions.find(|held| held.effects.modifiers.contains(modifier))?;
            others.find(|other| Some(other.id) == bond.source)
        }
    };
    found.map(|other| other.id)
}

/// The whole hit is halved, so the odd points of its parts go to each side in turn.
fn take_larger_half(shares: &mut [Share]) -> Vec<Harm> {
    let mut gets_odd_point = true;
    let mut half = Vec::new();
    for share in shares.iter_mut().filter(|share| share.harm.0 > 0) {
        let Harm(amount, kind) = share.harm;
        let is_odd = amount % 2 == 1;
        let passed_on = amount / 2 + u32::from(is_odd && gets_odd_point);
        gets_odd_point ^= is_odd;
        share.give_up(passed_on, "shared");
        half.push(Harm(passed_on, kind));
    }
    half
}
