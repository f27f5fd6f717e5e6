//! Between scenes: treating fatigue and wounds, a week in bed, and repairs.

use super::{Cx, actions, check, conditions, damage};
use crate::model::l5r::{
    Action, Approach, Check, Creature, Purpose, Ring, RolledCheck, Sheet, Skill, Wear, Wound,
};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::{Slug, Word, refuse};

const FATIGUE_TN: u8 = 2;
const WOUND_TN: u8 = 4;
const BED_REST_TN: u8 = 3;
const DAMAGED_TN: u8 = 1;
const DESTROYED_TN: u8 = 3;

/// The worse wound on a ring.
pub fn wound_on(creature: &Creature, ring: Ring) -> Option<Slug> {
    let mut wounds = [Wound::Severe, Wound::Light]
        .into_iter()
        .map(|wound| wound.on(ring));
    wounds.find(|wound| creature.holds(wound))
}

fn attempt(cx: &mut Cx, check: Check) -> Flow {
    actions::able_to_check(cx, check.who)?;
    check::make(cx, check)?;
    Ok(())
}

pub(super) fn treat_fatigue(
    cx: &mut Cx,
    by: CreatureId,
    patient: CreatureId,
    approach: &Approach,
) -> Flow {
    let title = format!(
        "{} treats {}'s fatigue (usually Water)",
        cx.name(by),
        cx.living(patient)?.name
    );
    let purpose = Purpose::TreatFatigue { patient };
    attempt(
        cx,
        Check::new(by, title, Skill::Medicine, FATIGUE_TN, purpose).with(approach),
    )
}

pub(super) fn after_treating_fatigue(
    cx: &mut Cx,
    rolled: &RolledCheck,
    patient: CreatureId,
) -> Flow {
    let Some(bonus) = rolled.bonus() else {
        return Ok(());
    };
    let water = cx.get(rolled.check.who)?.sheet.rings.get(Ring::Water);
    let amount = bonus.saturating_add(water.into());
    cx.say(format_args!(
        "Treatment: healing {amount} (water {water} + bonus {bonus})"
    ));
    damage::remove_fatigue(cx, patient, amount)?;
    end_where(cx, patient, |held| held.id == *super::treatment::BANDAGED)?;
    Ok(())
}

pub(super) fn treat_wound(
    cx: &mut Cx,
    by: CreatureId,
    patient: CreatureId,
    ring: Ring,
    approach: &Approach,
) -> Flow {
    let creature = cx.living(patient)?;
    let name = &creature.name;
    let Some(wound) = wound_on(&creature, ring) else {
        refuse!("{name} has no wound on {ring}");
    };
    if creature.sheet.treated.contains(&ring) {
        refuse!(
            "{name}'s {ring} wound has had its treatment this week; `rest week` begins another, and `clear {} {wound}` overrules that",
            creature.tag
        );
    }
    let title = format!(
        "{} treats {name}'s {ring} wound (usually Water)",
        cx.name(by)
    );
    let purpose = Purpose::TreatWound { patient, ring };
    attempt(
        cx,
        Check::new(by, title, Skill::Medicine, WOUND_TN, purpose).with(approach),
    )?;
    cx.sheet(patient)?.treated.push(ring);
    Ok(())
}

/// Each wounded ring gets a check, and a new week begins.
pub(super) fn rest_a_week(cx: &mut Cx, patient: &Creature) -> Flow {
    cx.sheet(patient.id)?.treated.clear();
    for &ring in Ring::ALL
        .iter()
        .filter(|&&ring| wound_on(patient, ring).is_some())
    {
        let title = format!("{} rests its {ring} wound", patient.name);
        let mut check = Check::new(
            patient.id,
            title,
            Skill::Fitness,
            BED_REST_TN,
            Purpose::BedRest(ring),
        );
        check.rings = vec![ring];
        cx.then(Action::Resist(Box::new(check)));
    }
    Ok(())
}

/// A pass heals it by one step.
pub(super) fn after_tending_wound(
    cx: &mut Cx,
    rolled: &RolledCheck,
    patient: CreatureId,
    ring: Ring,
) -> Flow {
    match wound_on(&*cx.get(patient)?, ring) {
        Some(wound) if rolled.bonus().is_some() => conditions::clear(cx, patient, &wound),
        _ => Ok(()),
    }
}

/// The state of the first item of that name that is not whole.
fn broken<'a>(sheet: &'a mut Sheet, item: &Slug) -> Option<&'a mut Wear> {
    let weapons = sheet
        .weapons
        .iter_mut()
        .map(|weapon| (weapon.id(), &mut weapon.wear));
    let armor = sheet
        .armor
        .iter_mut()
        .map(|armor| (armor.id(), &mut armor.wear));
    let mut gear = weapons.chain(armor);
    gear.find(|(id, wear)| id == item && **wear != Wear::Whole)
        .map(|(_, wear)| wear)
}

pub(super) fn repair(
    cx: &mut Cx,
    by: CreatureId,
    owner: CreatureId,
    item: &Slug,
    approach: &Approach,
) -> Flow {
    let creature = cx.get(owner)?;
    let tn = match broken(&mut creature.sheet.clone(), item) {
        Some(Wear::Destroyed) => DESTROYED_TN,
        Some(_) => DAMAGED_TN,
        None => refuse!("{}'s {} needs no repair", creature.name, item.title()),
    };
    let title = format!(
        "{} repairs {}'s {} (usually Earth)",
        cx.name(by),
        creature.name,
        item.title()
    );
    let purpose = Purpose::Repair {
        owner,
        item: item.clone(),
    };
    attempt(
        cx,
        Check::new(by, title, Skill::Smithing, tn, purpose).with(approach),
    )
}

pub(super) fn after_repair(
    cx: &mut Cx,
    rolled: &RolledCheck,
    owner: CreatureId,
    item: &Slug,
) -> Flow {
    if rolled.bonus().is_some()
        && let Some(wear) = broken(cx.sheet(owner)?, item)
    {
        *wear = Wear::Whole;
        cx.tell(
            Tone::Good,
            format_args!("{}'s {} is repaired", cx.name(owner), item.title()),
        );
    }
    Ok(())
}
