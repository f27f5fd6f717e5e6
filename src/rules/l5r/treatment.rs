//! First aid, and the checks that end conditions.

use super::actions::attempt;
use super::{Cx, InEffect, conditions, damage};
use crate::model::l5r::{Approach, Check, Checks, Condition, Purpose, RolledCheck, Skill};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::conditions::gain;
use crate::words::{Slug, refuse};

pub(super) const BANDAGED: &str = "bandaged";
const FIRST_AID_TN: u8 = 2;

pub(super) fn first_aid(cx: &mut Cx, by: CreatureId, who: CreatureId, approach: &Approach) -> Flow {
    let patient = cx.living(who)?;
    if patient.holds(BANDAGED) {
        refuse!(
            "{} has had first aid; once it is properly treated, `clear {} bandaged`",
            patient.name,
            patient.tag
        );
    }
    let title = format!(
        "{} gives {} first aid (usually Water)",
        cx.name(by),
        patient.name
    );
    let purpose = Purpose::FirstAid { patient: who };
    let check = Check::new(by, title, Skill::Medicine, FIRST_AID_TN, purpose).with(approach);
    attempt(cx, check, Checks::Support)
}

pub(super) fn after_first_aid(cx: &mut Cx, rolled: &RolledCheck, patient: CreatureId) -> Flow {
    let Some(bonus) = rolled.bonus() else {
        return Ok(());
    };
    damage::remove_fatigue(cx, patient, bonus.saturating_add(1))?;
    gain(cx, patient, &Condition::new(BANDAGED), None)
}

pub(super) fn treat(
    cx: &mut Cx,
    by: CreatureId,
    who: CreatureId,
    condition: &Slug,
    approach: &Approach,
) -> Flow {
    let patient = cx.living(who)?;
    let condition_name = condition.title();
    let is_held = InEffect::of(cx.content, &patient)
        .conditions
        .contains(condition);
    let rule = cx.content.condition(condition).filter(|_| is_held);
    let Some((skill, tn)) = rule.and_then(|rule| rule.treatment()) else {
        refuse!(
            "{} has no {condition_name} that a check could end",
            patient.name
        );
    };
    let mut title = format!("{} treats {}'s {condition_name}", cx.name(by), patient.name);
    if let Some(ring) = rule.and_then(|rule| rule.treated_with()) {
        title += &format!(" (usually {ring})");
    }
    let purpose = Purpose::Treat {
        patient: who,
        condition: condition.clone(),
    };
    let check = Check::new(by, title, skill, tn, purpose).with(approach);
    attempt(cx, check, Checks::Support)
}

pub(super) fn after_treatment(
    cx: &mut Cx,
    rolled: &RolledCheck,
    patient: CreatureId,
    condition: &Slug,
) -> Flow {
    if rolled.bonus().is_some() {
        return conditions::clear(cx, patient, condition);
    }
    // A failure to treat Dying brings death nearer by its shortfall.
    if let Some(count) = cx.get(patient)?.sheet.dying
        && *condition == *"dying"
    {
        let shortfall = rolled.shortfall();
        let dying = conditions::start_dying(cx, patient, count.saturating_sub(shortfall))?;
        let name = cx.name(patient);
        cx.tell(
            Tone::Bad,
            format_args!("Short by {shortfall}: {name} is {dying}"),
        );
    }
    Ok(())
}
