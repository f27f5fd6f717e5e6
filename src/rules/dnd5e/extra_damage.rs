//! What an attacker's features do to the damage of its hit.

use super::triggers::{self, Due};
use super::{Cx, InEffect};
use crate::dice::Dice;
use crate::model::CreatureId;
use crate::model::dnd5e::{Blow, Change, Damage, DamageType, Part, Step, Walk, wording};
use crate::rules::Flow;
use crate::words::{Slug, refuse};

/// The steps of a hit, with another type for their first damage.
pub(super) fn dealing(kind: DamageType, on_hit: &[Step]) -> Vec<Step> {
    let mut steps = on_hit.to_vec();
    if let Some(Step::Damage(Damage(_, own))) = steps.first_mut() {
        *own = Some(kind);
    }
    steps
}

/// The dice that are left once those for the words said are given up. `None` if too few are there.
fn dice_left(dice: &Dice, trades: &[(Slug, u8)], blow: &Blow) -> Option<Dice> {
    let made = trades.iter().filter(|(word, _)| blow.said.contains(word));
    let given_up: i32 = made.map(|&(_, count)| i32::from(count)).sum();
    dice.with_more_dice(-given_up)
}

/// Makes `ExtraDice` into plain `ExtraDamage`.
fn after_trades(change: Change, name: &str, blow: &Blow) -> Flow<Change> {
    let Change::ExtraDice(dice, trades) = &change else {
        return Ok(change);
    };
    let Some(left) = dice_left(dice, trades, blow) else {
        refuse!("{name} has only {dice}, which is too few to pay for that");
    };
    let damage = Step::Damage(Damage(left.into(), None));
    Ok(Change::ExtraDamage(vec![damage]))
}

pub(super) fn with_extra_damage(
    cx: &mut Cx,
    attacking: &InEffect,
    target: CreatureId,
    extras: Vec<(Due, Change)>,
    on_hit: &[Step],
    blow: &Blow,
) -> Flow<Vec<Step>> {
    let own_type = Step::usual_damage(on_hit)
        .first()
        .and_then(|Damage(_, kind)| *kind);
    let mut steps = on_hit.to_vec();
    for (due, change) in extras {
        let traded = |change| after_trades(change, due.owned.name, blow);
        let added = wording::change(&traded(change)?);
        let outcome = format!("{added} to {}", cx.name(target));
        let taken = triggers::take_change(cx, &due, &outcome)?;
        let taken = taken.map(traded).transpose()?;
        let Some(Change::ExtraDamage(mut extra)) = taken else {
            continue;
        };
        let id = Slug::new(due.owned.name);
        let other_dice = attacking
            .extra_damage_dice
            .iter()
            .find(|(of, _)| **of == id);
        if let (Some(&(_, dice)), Some(Step::Damage(first))) = (other_dice, extra.first_mut()) {
            first.0 = dice.clone().into();
        }
        extra.walk(&mut |part| {
            let Part::Steps(steps) = part else { return };
            for step in steps {
                if let Step::Damage(Damage(_, kind @ None)) = step {
                    *kind = own_type;
                }
            }
        });
        // After the attack's own damage, and before any other step.
        let is_damage = |step: &&Step| step.does_damage() && !matches!(step, Step::Save(_));
        let place = steps.iter().take_while(is_damage).count();
        steps.splice(place..place, extra);
    }
    Ok(steps)
}
