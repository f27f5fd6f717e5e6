//! The immunity to one creature's feature that follows a save against it.

use super::Cx;
use crate::model::dnd5e::{Blow, Condition, Dnd5e, Part, Save, Step, Walk};
use crate::model::{CreatureId, Roster, TriggerId};
use crate::rules::Flow;
use crate::words::Text;

pub(super) fn grow(cx: &mut Cx, who: CreatureId, feature: &Text, blow: &Blow) -> Flow {
    let Some(source) = blow.by.and_then(|by| cx.get(by).ok()) else {
        return Ok(());
    };
    let creature = cx.get(who)?;
    let new = TriggerId(source.id, feature.clone());
    let mut all = creature.sheet.grown_immune.clone();
    if all.contains(&new) {
        return Ok(());
    }
    all.retain(|TriggerId(owner, _)| cx.get(*owner).is_ok());
    all.push(new);
    cx.sheet(who)?.grown_immune = all;
    cx.say(format_args!(
        "{} is spared the save against {}'s {feature} until a Long Rest",
        creature.name, source.name
    ));
    Ok(())
}

/// The conditions that run out in that rest give none either, since the steps that follow their end
/// are done only after it.
pub(super) fn end_with_long_rest(
    cx: &mut Cx,
    who: CreatureId,
    runs_out: impl Fn(&Condition) -> bool,
) -> Flow {
    let creature = cx.edit(who)?;
    creature.sheet.grown_immune.clear();
    for held in creature.conditions.iter_mut().filter(|held| runs_out(held)) {
        held.effects.walk(&mut |part| {
            if let Part::Steps(steps) = part {
                steps.retain(|step| !matches!(step, Step::GrowsImmune(_)));
            }
        });
    }
    Ok(())
}

/// A remark, if `who` has grown immune to this save of `source`'s.
pub(super) fn why_immune(
    roster: &Roster<Dnd5e>,
    who: CreatureId,
    source: CreatureId,
    save: &Save,
) -> Option<String> {
    let creature = roster.get(who)?;
    let leads_to = |feature: &Text| {
        let mut granted = granted_by(&save.pass)
            .into_iter()
            .chain(granted_by(&save.fail));
        granted.any(|each| each == feature)
    };
    let mut all = creature.sheet.grown_immune.iter();
    let TriggerId(_, feature) =
        all.find(|TriggerId(owner, it)| *owner == source && leads_to(it))?;
    let source = roster.name(source);
    Some(format!(
        "{} is still immune to {source}'s {feature}",
        creature.name
    ))
}

/// Whether a save is left out for a target that is immune to it, which is logged.
pub(super) fn spares(cx: &mut Cx, who: CreatureId, save: &Save, blow: &Blow) -> bool {
    // A save that a condition repeats is the way out of it.
    let is_repeated = blow.cause.is_some() && blow.condition.is_some();
    let source = blow.by.filter(|_| !blow.overrules_limits && !is_repeated);
    let Some(why) = source.and_then(|source| why_immune(&cx.campaign.roster, who, source, save))
    else {
        return false;
    };
    cx.say(format_args!("{why}, and makes no save"));
    true
}

/// The features that some steps can make their target immune to, now or as a condition ends.
pub(super) fn granted_by(steps: &[Step]) -> Vec<&Text> {
    let mut features = Vec::new();
    for step in Step::all_within(steps) {
        match step {
            Step::GrowsImmune(feature) => features.push(feature),
            Step::Give(give) => {
                let triggers = give.effects.triggers.iter();
                features.extend(triggers.flat_map(|trigger| granted_by(&trigger.steps)));
            }
            _ => {}
        }
    }
    features
}
