//! Which rule runs each action, and whom each concerns.

use super::duel::{challenge, stances};
use super::technique::casting;
use super::{
    Cx, actions, check, critical, damage, downtime, duel, ground, helpers, scene, strife,
    technique, treatment, weapons,
};
use crate::model::CreatureId;
use crate::model::l5r::Action;
use crate::rules::Flow;

pub(super) fn run(cx: &mut Cx, action: &Action) -> Flow {
    // A prediction has its effect first, and stands even if the action then cannot be taken.
    if let Some(actor) = action.actor()
        && stances::meet_prediction(cx, actor)?
    {
        cx.then(action.clone());
        return Ok(());
    }
    match action {
        Action::Damage {
            targets,
            amount,
            damage,
        } => damage::deal(cx, targets, amount, damage),
        Action::Hit {
            who,
            amount,
            damage,
        } => damage::hit(cx, *who, *amount, damage),
        Action::Critical { who, critical } => critical::resist(cx, *who, *critical),
        Action::Injure {
            who,
            ring,
            critical,
        } => critical::injure(cx, *who, *ring, *critical),
        Action::Wound { who, ring, wound } => critical::wound_alone(cx, *who, *ring, *wound),
        Action::Check {
            who,
            skill,
            tn,
            approach,
        } => actions::plain_check(cx, *who, *skill, *tn, approach),
        Action::Stance { who, ring } => scene::take_stance(cx, *who, *ring),
        Action::Strife { who, change } => strife::by_hand(cx, *who, *change),
        Action::Heal { targets, amount } => damage::heal(cx, targets, amount),
        Action::Session => scene::new_session(cx),
        Action::Use(using) => technique::use_technique(cx, using),
        Action::Resist(check) => check::resist(cx, check),
        Action::Suffer { who, harm } => technique::suffer(cx, *who, harm),
        Action::Taint { who, ring } => casting::taint(cx, *who, *ring),
        Action::LeaveStance { who, ring } => stances::leave_stance(cx, *who, *ring),
        Action::Concede(who) => duel::concede(cx, *who),
        Action::Predict { who, ring } => stances::predict(cx, *who, *ring),
        Action::Center { who, skill } => stances::center(cx, *who, *skill),
        Action::Maneuver {
            who,
            toward,
            approach,
        } => ground::maneuver(cx, *who, *toward, approach.as_ref()),
        Action::Assist { by, who } => helpers::assist(cx, *by, *who),
        Action::Challenge {
            by,
            who,
            objective,
            approach,
        } => challenge::challenge(cx, *by, *who, *objective, approach),
        Action::Prepare { who, weapon } => weapons::prepare(cx, *who, weapon.as_ref()),
        Action::Sheathe { who, weapon } => weapons::sheathe(cx, *who, weapon.as_ref()),
        Action::Wait { who, event } => actions::wait(cx, *who, event),
        Action::TreatFatigue { by, who, approach } => {
            downtime::treat_fatigue(cx, *by, *who, approach)
        }
        Action::TreatWound {
            by,
            who,
            ring,
            approach,
        } => downtime::treat_wound(cx, *by, *who, *ring, approach),
        Action::Repair {
            by,
            who,
            item,
            approach,
        } => downtime::repair(cx, *by, *who, item, approach),
        Action::Breathe(who) => actions::breathe(cx, *who),
        Action::FirstAid { by, who, approach } => treatment::first_aid(cx, *by, *who, approach),
        Action::Treat {
            by,
            who,
            condition,
            approach,
        } => treatment::treat(cx, *by, *who, condition, approach),
        Action::Burn {
            who,
            strife,
            damage,
            deadliness,
        } => actions::burn(cx, *who, *strife, *damage, *deadliness),
        Action::Unmask(who) => actions::unmask(cx, *who),
        Action::Wake(who) => actions::wake(cx, *who),
        Action::Duel {
            duelists,
            objective,
        } => duel::begin(cx, *duelists, *objective),
        Action::Bid(who) => duel::bid(cx, *who),
        Action::Staredown(who) => duel::staredown(cx, *who),
        Action::Opening { who, unmasked, .. } => duel::opening(cx, *who, *unmasked),
        Action::Conclude(rolled) if cx.get(rolled.check.who)?.sheet.dead => Ok(()),
        Action::Conclude(rolled) => check::conclude(cx, rolled),
        Action::Judge(who) => duel::judge(cx, *who),
    }
}

pub(super) fn involves(action: &Action) -> Vec<CreatureId> {
    match action {
        Action::Damage { targets, .. } | Action::Heal { targets, .. } => targets.clone(),
        Action::Hit { who, .. }
        | Action::Critical { who, .. }
        | Action::Injure { who, .. }
        | Action::Wound { who, .. }
        | Action::Check { who, .. }
        | Action::Burn { who, .. }
        | Action::Staredown(who)
        | Action::Breathe(who)
        | Action::Unmask(who)
        | Action::Wake(who)
        | Action::Bid(who)
        | Action::Judge(who)
        | Action::Concede(who)
        | Action::LeaveStance { who, .. }
        | Action::Suffer { who, .. }
        | Action::Taint { who, .. }
        | Action::Predict { who, .. }
        | Action::Center { who, .. }
        | Action::Maneuver { who, .. }
        | Action::Prepare { who, .. }
        | Action::Sheathe { who, .. }
        | Action::Wait { who, .. }
        | Action::Stance { who, .. }
        | Action::Strife { who, .. } => vec![*who],
        Action::Use(using) => [&[using.by], &using.targets[..]].concat(),
        Action::Resist(check) => check.involved(),
        Action::Assist { by, who }
        | Action::Challenge { by, who, .. }
        | Action::TreatFatigue { by, who, .. }
        | Action::TreatWound { by, who, .. }
        | Action::Repair { by, who, .. }
        | Action::Opening {
            opponent: by, who, ..
        }
        | Action::FirstAid { by, who, .. }
        | Action::Treat { by, who, .. } => vec![*by, *who],
        Action::Duel { duelists, .. } => duelists.to_vec(),
        Action::Conclude(rolled) => rolled.check.involved(),
        Action::Session => Vec::new(),
    }
}
