//! Running a list of [`Step`]s: what is done once for all its targets. `applying` does the rest for
//! each.

use super::applying::{apply_later, harm_in, queue_hit};
use super::predicates::Situation;
use super::{Cx, attack, concentration, damage_roll, routine, spreading, summoning, swallowing};
use crate::content::dnd5e::Content;
use crate::dice::Dice;
use crate::model::dnd5e::{Action, Blow, Call, Creature, Cure, Edition, Predicate, Step};
use crate::model::{CreatureId, SharedList};
use crate::rules::Flow;

/// Whether a step has a roll or targets of its own, and so is queued as an action of its own.
fn stands_alone(step: &Step) -> bool {
    matches!(
        step,
        Step::Attack(_)
            | Step::Use(..)
            | Step::Routine(_)
            | Step::Heal(_)
            | Step::Temp(_)
            | Step::OnItself(_)
            | Step::OnOther(_)
            | Step::OnSource(_)
            | Step::OnFirst(_)
            | Step::OnEach(..)
            | Step::Rays(..)
            | Step::Darts(..)
            | Step::WeaponAttack(_)
            | Step::HpPool(..)
            | Step::Summons(_)
            | Step::Stabilizes
            | Step::Revives
    )
}

/// Queues the actions that run some steps. It asks nothing.
pub(super) fn queue(cx: &mut Cx, targets: &[CreatureId], steps: &[Step], call: &Call) -> Flow {
    let blow = &call.blow;
    let go_together = |one: &Step, next: &Step| match (one, next) {
        (Step::Use(..), Step::Use(..)) => true,
        _ => !stands_alone(one) && !stands_alone(next),
    };
    for run in steps.chunk_by(go_together) {
        match run {
            [Step::Use(..) | Step::Routine(_), ..] => routine::queue(cx, targets, run, call)?,
            [Step::Attack(attack)] => spreading::attacks(cx, targets, targets.len(), attack, call)?,
            [Step::Rays(count, ray)] => spreading::attacks(cx, targets, count.count(), ray, call)?,
            [Step::Darts(count, dart)] => spreading::darts(cx, targets, count.count(), dart, blow),
            [Step::WeaponAttack(terms)] => spreading::weapon_attack(cx, targets, terms, call)?,
            [Step::Summons(terms)] => summoning::summon(cx, terms, blow)?,
            [Step::Stabilizes] => targets
                .iter()
                .for_each(|&who| cx.then(Action::Stabilize(who))),
            [Step::Revives] => targets.iter().for_each(|&who| cx.then(Action::Revive(who))),
            [Step::OnFirst(inner)] => queue(cx, targets.get(..1).unwrap_or_default(), inner, call)?,
            [Step::OnEach(when, inner)] => {
                let is_one = |other: &Creature| {
                    let is_another = Some(other.id) != blow.owner() && !other.sheet.is_dead();
                    is_another && holds_for(cx, other.id, when, blow)
                };
                let those = cx.campaign.roster.ids(is_one);
                if !those.is_empty() {
                    queue(cx, &those, inner, call)?;
                }
            }
            [Step::OnSource(inner)] => {
                if let Some(source) = blow.by.filter(|&source| cx.get(source).is_ok()) {
                    queue(cx, &[source], inner, call)?;
                }
            }
            [Step::Heal(amount)] => cx.then(Action::Heal {
                targets: targets.to_vec(),
                amount: Dice::clone(amount),
                by: blow.owner(),
                cure: match (blow.magical, blow.is_spell) {
                    (true, true) => Cure::Magical,
                    (true, false) => Cure::OtherMagic,
                    (false, _) => Cure::Natural,
                },
            }),
            [Step::Temp(amount)] => cx.then(Action::Temp {
                targets: targets.to_vec(),
                amount: Dice::clone(amount),
                by: blow.owner(),
            }),
            [Step::OnItself(inner)] => {
                let owner = blow.owner();
                queue(
                    cx,
                    owner.as_ref().map_or(targets, std::slice::from_ref),
                    inner,
                    call,
                )?;
            }
            [Step::OnOther(inner)] => {
                if let Some(other) = blow.cause.and_then(|cause| cause.other) {
                    queue(cx, &[other], inner, call)?;
                }
            }
            _ => queue_together(cx, targets, run.to_vec().into(), blow.clone()),
        }
    }
    Ok(())
}

/// Like [`queue`], for steps that follow from others, of which the GM has said nothing.
pub(super) fn queue_of_blow(
    cx: &mut Cx,
    targets: &[CreatureId],
    steps: SharedList<Step>,
    blow: &Blow,
) -> Flow {
    if steps.iter().any(stands_alone) {
        return queue(cx, targets, &steps, &call_of(blow));
    }
    queue_together(cx, targets, steps, blow.clone());
    Ok(())
}

/// Queues steps as one action of their own. If they are refused, whatever set them off still happens.
pub(super) fn queue_together(
    cx: &mut Cx,
    targets: &[CreatureId],
    steps: SharedList<Step>,
    blow: Blow,
) {
    if !steps.is_empty() {
        cx.then(Action::Steps {
            targets: targets.into(),
            steps,
            blow: Box::new(blow),
        });
    }
}

/// Rolls the damage once for all the targets. Each then makes its own save, or takes its own hit.
pub(super) fn roll(cx: &mut Cx, targets: &[CreatureId], steps: &[Step], blow: &Blow) -> Flow {
    if blow.tie.is_some_and(|tie| tie.casting.is_none()) {
        return concentration::cast(cx, targets, steps, blow);
    }
    if let [Step::HpPool(amount, then)] = steps {
        return spreading::hp_pool(cx, targets, amount, then, blow);
    }
    if steps.iter().any(stands_alone) {
        return queue(cx, targets, steps, &call_of(blow));
    }
    if concentration::is_too_late(cx, steps, blow) {
        return Ok(());
    }
    let does_damage = steps.iter().any(Step::does_damage);
    let mut targets = match cx.those_living(targets) {
        Ok((_, living)) => living,
        // A trigger may outlive its target, and can still have something to say.
        Err(_) if blow.cause.is_some() && does_damage => return Ok(()),
        Err(_) if blow.cause.is_some() => targets.into(),
        Err(refused) => return Err(refused),
    };
    // What the Charmed may not aim at the charmer is "harmful" in 2014, and "damaging" or magical
    // in 2024.
    let is_barred = cx.table().edition == Edition::Of2014 || does_damage || blow.magical;
    let is_aimed = blow.cause.is_none() && blow.attack.is_none();
    if is_barred
        && is_aimed
        && may_harm(cx.content, steps)
        && let Some(dealer) = blow.by.and_then(|by| cx.get(by).ok())
    {
        attack::must_be_free_to_harm(cx, &cx.in_effect(&dealer), &targets)?;
    }
    // A feature or a spell has passed these over already, unless the GM has overruled that.
    let is_a_typed_save = is_aimed && blow.name.is_empty() && matches!(steps, [Step::Save(_)]);
    if is_a_typed_save && let Some(dealer) = blow.by.and_then(|by| cx.get(by).ok()) {
        targets = swallowing::without_the_covered(cx, &dealer, targets);
    }
    let rolled = damage_roll::roll(cx, &targets, steps, blow)?;
    let is_more_than_damage = rolled.iter().any(|step| !matches!(step, Step::Damage(_)));
    for who in targets {
        match is_more_than_damage {
            true => apply_later(cx, who, rolled.clone(), blow),
            false => queue_hit(cx, who, harm_in(&rolled), blow.clone()),
        }
    }
    Ok(())
}

/// Whether any of the steps is more than help to its target.
pub fn may_harm(content: &Content, steps: &[Step]) -> bool {
    Step::alternatives(steps)
        .into_iter()
        .any(|step| match step {
            Step::Give(give) => match content.condition(&give.condition) {
                Some(rule) => !rule.helpful,
                None if give.effects.only_help() => false,
                // A spell that lasts, and allows no save, is all but always a help.
                None => !give.condition.is_empty() && give.effects.record.spell_level.is_none(),
            },
            Step::Heal(_) | Step::Temp(_) | Step::HealsHalf | Step::HealsFully => false,
            Step::StaysAt(_) | Step::Stabilizes | Step::Revives | Step::Cures(_) => false,
            Step::Replaces(_) | Step::Say(_) | Step::OnItself(_) | Step::Summons(_) => false,
            Step::HitDice(_) | Step::Spends(..) | Step::Regains(..) | Step::RefillsTo(..) => false,
            Step::Calms | Step::Dispels(_) | Step::Checks(_) | Step::ActsAgain(_) => false,
            _ => true,
        })
}

/// The predicates of an `If` are about whoever has the feature, and the other creature is `target`.
pub(super) fn holds_for(cx: &Cx, target: CreatureId, when: &[Predicate], blow: &Blow) -> bool {
    let owner = blow.owner().unwrap_or(target);
    let other = match blow.cause {
        Some(cause) if owner == target => cause.other,
        _ => Some(target),
    };
    let other = other.and_then(|other| cx.campaign.roster.get(other));
    let situation = Situation {
        roster: Some(&cx.campaign.roster),
        ..Situation::of(blow, other.map(AsRef::as_ref))
    };
    cx.peek(owner)
        .is_ok_and(|owner| cx.in_effect(owner).all_hold(when, situation))
}

/// For an attack or a feature that follows from other steps, of which the GM has said nothing.
pub(super) fn call_of(blow: &Blow) -> Call {
    Call {
        blow: blow.clone(),
        ..Call::default()
    }
}
