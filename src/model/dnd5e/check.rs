//! Refuses data that could not be run as it is written.

use super::{Change, Dc, Effects, Ending, Event, Feature, Limit, Step, Taken, Trigger};
use crate::limits;
use crate::model::check_length;
use crate::words::{Refusal, refuse};

pub(super) fn feature(feature: &Feature) -> Result<(), Refusal> {
    feature_at(feature, 0).map_err(|why| Refusal::new(format!("{}: {why}", feature.name)))
}

pub(super) fn effects(effects: &Effects) -> Result<(), Refusal> {
    effects_at(effects, 0)
}

fn feature_at(feature: &Feature, depth: usize) -> Result<(), Refusal> {
    check_length("modifiers", &feature.modifiers)?;
    steps_at(&feature.steps, depth)?;
    triggers_at(&feature.triggers, depth)?;
    for trigger in &feature.triggers {
        if matches!(
            trigger.on,
            Event::SourceTurnStarts | Event::SourceTurnEnds | Event::Ends
        ) {
            refuse!("only a condition can have a trigger on {:?}", trigger.on);
        }
    }
    Ok(())
}

fn effects_at(effects: &Effects, depth: usize) -> Result<(), Refusal> {
    check_length("modifiers", &effects.modifiers)?;
    check_length("endings", &effects.endings)?;
    check_length("features", &effects.features)?;
    steps_at(&effects.steps, depth)?;
    triggers_at(&effects.triggers, depth)?;
    for feature in &effects.features {
        feature_at(feature, depth + 1)?;
        if let Some(Limit::Recharge(least @ (0 | 7..))) = feature.limit {
            refuse!("{}: a d6 has no {least} to recharge on", feature.name);
        }
    }
    for ending in &effects.endings {
        if matches!(ending, Ending::EndsIf(predicate) if !predicate.is_about_itself()) {
            refuse!("EndsIf can ask only about the condition's bearer");
        }
    }
    Ok(())
}

fn triggers_at(triggers: &[Trigger], depth: usize) -> Result<(), Refusal> {
    check_length("triggers", triggers)?;
    for trigger in triggers {
        if let Some(change) = &trigger.change
            && change.event() != trigger.on
        {
            refuse!("that change needs on: {:?}", change.event());
        }
        if trigger.taken == Taken::Asked && trigger.change != Some(Change::Pass) {
            refuse!("only a trigger with change: Pass can be Asked; others are Offered");
        }
        steps_at(&trigger.steps, depth)?;
        for step in Step::all_within(&trigger.steps) {
            must_suit(step, trigger.on)?;
        }
    }
    Ok(())
}

/// Refuses a step that needs something which its trigger's event does not have.
fn must_suit(step: &Step, event: Event) -> Result<(), Refusal> {
    let has_other = !matches!(event, Event::TurnStarts | Event::TurnEnds | Event::Dies);
    let has_damage = matches!(
        event,
        Event::WouldTakeDamage | Event::TakesDamage | Event::DropsToZero
    );
    match step {
        Step::OnOther(_) if !has_other => refuse!("{event:?} has no other creature for OnOther"),
        Step::Save(save) if matches!(save.dc, Dc::DamagePlus(_)) && !has_damage => {
            refuse!("{event:?} has no damage for DamagePlus")
        }
        _ => Ok(()),
    }
}

fn steps_at(steps: &[Step], depth: usize) -> Result<(), Refusal> {
    if steps.is_empty() {
        return Ok(());
    }
    if depth >= limits::NESTED_STEPS {
        refuse!("steps can be at most {} deep", limits::NESTED_STEPS);
    }
    check_length("steps in a list", steps)?;
    for step in steps {
        if let Step::Give(give) = step {
            effects_at(&give.effects, depth + 1)?;
        }
        for branch in step.branches() {
            steps_at(branch, depth + 1)?;
        }
    }
    Ok(())
}
