//! Corrections to the part of an action that the reader could not run. Each leaves nothing to the
//! GM, so what does stay with the GM needs a `Manual` after it.

use fray::model::dnd5e::{Attack, Effects, Feature, Save, Step, Targets};

use super::Result;

/// Takes whatever `revised` gives. Its limits on targets are added to those that were read.
pub fn revise(feature: &mut Feature, revised: Feature) {
    if !revised.steps.is_empty() {
        feature.steps = revised.steps;
        feature.targets = revised.targets;
    }
    if !revised.area.is_empty() {
        feature.area = revised.area;
    }
    if revised.targets != Targets::Any {
        feature.targets = revised.targets;
    }
    feature.affects.extend(revised.affects);
    feature.modifiers.extend(revised.modifiers);
    feature.triggers.extend(revised.triggers);
    feature.magical |= revised.magical;
    feature.concentration |= revised.concentration;
    feature.keeps_choice |= revised.keeps_choice;
    feature.manual = revised.manual;
}

pub fn attack(feature: &mut Feature) -> Result<&mut Attack> {
    match feature.steps.first_mut() {
        Some(Step::Attack(attack)) => Ok(attack),
        _ => Err(format!("{} is no attack", feature.name).into()),
    }
}

/// Its own, or the one that its hit calls for.
pub fn save(feature: &mut Feature) -> Result<&mut Save> {
    let steps = match feature.attack() {
        Some(_) => attack(feature)?.hit.to_mut(),
        None => &mut feature.steps,
    };
    let found = steps.iter_mut().find_map(|step| match step {
        Step::Save(save) => Some(save),
        _ => None,
    });
    Ok(found.ok_or("it has no save")?)
}

/// What a hit does, or else a failed save.
pub fn outcome(feature: &mut Feature) -> Result<&mut Vec<Step>> {
    Ok(match feature.attack() {
        Some(_) => attack(feature)?.hit.to_mut(),
        None => &mut save(feature)?.fail,
    })
}

/// Adds to the last condition that it gives.
pub fn add_to_condition(feature: &mut Feature, mut effects: Effects) -> Result<()> {
    let steps = match save(feature).is_ok() {
        true => &mut save(feature)?.fail,
        false => outcome(feature)?,
    };
    let last = steps.iter_mut().rev().find_map(|step| match step {
        Step::Give(give) => Some(give),
        _ => None,
    });
    let give = last.ok_or("it gives no condition")?;
    effects.put_first(&give.effects);
    give.effects = effects;
    Ok(())
}
