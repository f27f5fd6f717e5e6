//! A Strike, from the choice of weapon to the hit.

use super::actions::{attempt, can_make_check};
use super::benefits::Bought;
use super::{Cx, InEffect, are_squad_mates};
use crate::model::l5r::{
    Action, Check, Checks, Creature, Critical, Damage, Purpose, Quality, RolledCheck,
};
use crate::model::l5r::{Severity, Sheet, Skill, Strike, Weapon};
use crate::model::{CreatureId, Tone};
use crate::rules::{Flow, turn};
use crate::words::{Refusal, Slug, counted, refuse};

const TN: u8 = 2;

/// The one named, else the first that can be used, else a fist.
fn wielded(cx: &Cx, attacker: &Creature, named: Option<&Slug>) -> Result<Weapon, Refusal> {
    let equipment = &cx.content.equipment.weapons;
    let unarmed = equipment
        .iter()
        .filter(|weapon| weapon.skill == Skill::Unarmed);
    let mut at_hand = attacker.sheet.weapons.iter().chain(unarmed);
    let is_meant = |weapon: &Weapon| named.is_none_or(|named| weapon.id() == *named);
    match at_hand.find(|weapon| weapon.is_usable() && is_meant(weapon)) {
        Some(weapon) => Ok(weapon.gripped(attacker.sheet.grip)),
        None => refuse!(
            "that weapon is Destroyed; `set {} destroyed=none` mends it",
            attacker.tag
        ),
    }
}

/// The rest of its squad who are able to help.
fn helpers(cx: &Cx, attacker: &Creature) -> Result<Vec<CreatureId>, Refusal> {
    let is_able = |other: &Creature| can_make_check(&InEffect::of(cx.content, other)).is_ok();
    let roster = &cx.campaign.roster;
    let helpers = roster.ids(|other| are_squad_mates(attacker, other) && is_able(other));
    if helpers.is_empty() {
        refuse!(
            "{} has no squad left to help it; minions added together with xN are one",
            attacker.name
        );
    }
    Ok(helpers)
}

pub(super) fn strike(cx: &mut Cx, strike: &Strike) -> Flow {
    let attacker = cx.living(strike.by)?;
    let target = cx.living(strike.target)?;
    let weapon = wielded(cx, &attacker, strike.weapon.as_ref())?;
    let mut approach = strike.approach.clone();
    approach.target = Some(target.id);

    let helpers = if strike.as_squad {
        helpers(cx, &attacker)?
    } else {
        Vec::new()
    };
    if strike.as_squad {
        let count = helpers.len().min(Sheet::MOST_RANKS.into()) as u8;
        cx.say(format_args!(
            "{} has {}",
            attacker.name,
            counted(count, "helper")
        ));
        if attacker.sheet.ranks(weapon.skill) > 0 {
            approach.skilled_help = approach.skilled_help.saturating_add(count);
        } else {
            approach.unskilled_help = approach.unskilled_help.saturating_add(count);
        }
    }

    let verb = if strike.finishing {
        "finishes"
    } else {
        "strikes"
    };
    let title = format!("{} {verb} {}, {}", attacker.name, target.name, weapon.name);
    let check = Check {
        who: attacker.id,
        title: title.into(),
        skill: weapon.skill,
        tn: TN,
        approach,
        purpose: Purpose::Strike {
            target: target.id,
            weapon,
            finishing: strike.finishing,
        },
    };
    attempt(cx, check, Checks::Attack)?;
    if strike.as_squad && cx.campaign.fight.is_on() {
        spend_actions_of(cx, &helpers)?;
    }
    Ok(())
}

/// Helpers whose turns are still to come have had their action.
fn spend_actions_of(cx: &mut Cx, helpers: &[CreatureId]) -> Flow {
    let yet_to_act = turn::rest_of_round(&cx.campaign);
    for helper in helpers {
        if yet_to_act.contains(helper) {
            cx.sheet(*helper)?.acted = vec![Checks::Attack];
        }
    }
    Ok(())
}

/// What a Strike does if it hits.
pub(super) fn land(
    cx: &mut Cx,
    rolled: &RolledCheck,
    target: CreatureId,
    weapon: &Weapon,
    finishing: bool,
    bought: Bought,
) -> Flow {
    let Some(bonus) = rolled.bonus() else {
        return Ok(());
    };
    let by = Some(rolled.check.who);
    let razor_edged = weapon.has(Quality::RazorEdged);
    let deadliness = Severity(weapon.deadliness.into()).changed(bought.deadliness.into());
    let critical = |severity| Action::Critical {
        who: target,
        critical: Critical {
            severity,
            razor_edged,
            by,
        },
    };
    if finishing {
        cx.tell(
            Tone::Bad,
            format_args!("A finishing blow: twice deadliness {deadliness}, and {bonus} bonus"),
        );
        let severity = deadliness.doubled().changed(bonus.into());
        cx.then(critical(severity));
        cx.afterwards(Action::Judge(target));
        return Ok(());
    }
    let supernatural = weapon.has(Quality::Supernatural);
    let mut damage = Damage {
        by,
        deadliness: Some(deadliness),
        razor_edged,
        supernatural,
        weapon: Some(weapon.id()),
        pierces: bought.pierces,
        ..Damage::default()
    };
    if bought.critical {
        // The critical strike lands first, but the hit meets the armor as it was before that.
        damage.resistance = Some(cx.get(target)?.sheet.resistance(supernatural));
        cx.then(critical(deadliness));
    }
    cx.then(Action::Hit {
        who: target,
        amount: u16::from(weapon.damage).saturating_add(bonus),
        damage,
    });
    Ok(())
}
