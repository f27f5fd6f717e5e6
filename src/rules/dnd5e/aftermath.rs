//! The steps that wait to learn what a hit has done: `FromDamage`, `FromDamageOf` and `Felling`.

use super::applying::apply_later;
use super::{Cx, steps};
use crate::model::dnd5e::{Blow, DamageType, Figure, Fill, Harm, Predicate, Save, Step};
use crate::model::{CreatureId, SharedList};
use crate::rules::Flow;

/// Whether any of the steps that follow a hit must know what it has done.
pub(super) fn waits_for_the_hit(steps: &[Step]) -> bool {
    steps.iter().any(|step| match step {
        Step::FromDamage(_) | Step::FromDamageOf(..) | Step::Felling(..) => true,
        _ if kills_at_zero(step) => true,
        Step::If(..) | Step::Save(_) => step.branches().into_iter().any(waits_for_the_hit),
        _ => false,
    })
}

/// As Disintegrate does. The fall must know of it, to say what a last stand would prevent.
fn kills_at_zero(step: &Step) -> bool {
    let Step::If(when, then, _) = step else {
        return false;
    };
    *when == [Predicate::AtZero.of_other()] && *then == [Step::Dies]
}

/// How much of the damage has this type. With no type, all of it.
fn taken_of(taken: &[Harm], kind: Option<DamageType>) -> u32 {
    let parts = taken
        .iter()
        .filter(|Harm(_, each)| kind.is_none() || *each == kind);
    parts.fold(0, |sum, Harm(amount, _)| sum.saturating_add(*amount))
}

/// The steps for a creature that a hit has taken to 0 HP, with `left_over` to spare.
pub(super) fn felling(blow: &Blow, taken: &[Harm], left_over: u32) -> Vec<Step> {
    let mut all = Vec::new();
    for step in &blow.after_damage {
        if let Step::Felling(kind, steps) = step
            && taken_of(taken, *kind) > left_over
        {
            all.extend(with_damage_known(steps, taken));
        } else if kills_at_zero(step) {
            all.push(Step::Dies);
        }
    }
    all
}

/// Queues the steps that have waited for a hit.
pub(super) fn follow(cx: &mut Cx, who: CreatureId, taken: &[Harm], blow: &Blow) -> Flow {
    if blow.after_damage.is_empty() {
        return Ok(());
    }
    let steps = with_damage_known(&blow.after_damage, taken);
    let blow = once_landed(blow);
    match steps.iter().any(Step::does_damage) && cx.living(who).is_ok() {
        true => steps::queue(cx, &[who], &steps, &steps::call_of(&blow))?,
        false => apply_later(cx, who, steps, &blow),
    }
    Ok(())
}

/// A blow without what was only for its hit.
pub(super) fn once_landed(blow: &Blow) -> Blow {
    Blow {
        half: false,
        after_damage: SharedList::default(),
        ..blow.clone()
    }
}

/// Puts its steps in the place of each `FromDamage` that has any damage to go by.
fn with_damage_known(steps: &[Step], taken: &[Harm]) -> Vec<Step> {
    let within = |steps: &[Step]| with_damage_known(steps, taken);
    let following = |kind, steps: &[Step]| match taken_of(taken, kind) {
        0 => Vec::new(),
        amount => {
            let mut steps = within(steps);
            steps.fill(&|figure| Figure::of_damage(figure, amount));
            steps
        }
    };
    let mut known = Vec::new();
    for step in steps {
        match step {
            Step::FromDamage(inner) => known.extend(following(None, inner)),
            Step::FromDamageOf(kind, inner) => known.extend(following(Some(*kind), inner)),
            Step::Felling(..) => {}
            Step::If(when, then, otherwise) => {
                known.push(Step::If(when.clone(), within(then), within(otherwise)));
            }
            Step::Save(written) => {
                let save = Save {
                    fail: within(&written.fail),
                    pass: within(&written.pass),
                    ..written.clone()
                };
                let has_lost_its_stakes = save.fail.is_empty() && !written.fail.is_empty();
                known.extend((!has_lost_its_stakes).then_some(Step::Save(save)));
            }
            _ => known.push(step.clone()),
        }
    }
    known
}
