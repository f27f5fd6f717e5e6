//! A Strike, from the choice of weapon to the hit.

use super::actions::{attempt, can_act};
use super::benefits::Bought;
use super::{Cx, InEffect};
use crate::model::l5r::{
    Action, Approach, Check, Checks, Creature, Critical, Damage, Purpose, Quality, Rolled,
};
use crate::model::l5r::{Severity, Sheet, Skill, Strike, Weapon, Wear};
use crate::model::{CreatureId, Tone};
use crate::rules::{Flow, turn};
use crate::words::{Refusal, Slug, counted, refuse};

const TN: u8 = 2;

/// The one named, else the first that can be used, else a fist.
fn wielded(cx: &Cx, attacker: &Creature, named: Option<&Slug>) -> Result<Weapon, Refusal> {
    let unarmed = cx
        .content
        .equipment
        .weapons
        .iter()
        .filter(|weapon| weapon.skill == Skill::Unarmed);
    let mut held = attacker
        .sheet
        .weapons
        .iter()
        .chain(unarmed)
        .filter(|weapon| weapon.wear != Wear::Destroyed);
    match held.find(|weapon| named.is_none_or(|named| weapon.id() == *named)) {
        Some(weapon) => Ok(weapon.gripped(attacker.sheet.grip)),
        None => refuse!(
            "that weapon is Destroyed; `set {} destroyed=none` mends it",
            attacker.tag
        ),
    }
}

/// The rest of its squad who are able to help.
fn helpers(cx: &Cx, attacker: &Creature) -> Result<Vec<CreatureId>, Refusal> {
    let is_mate = |other: &Creature| {
        other.id != attacker.id && other.squad.is_some() && other.squad == attacker.squad
    };
    let is_able = |other: &Creature| can_act(&InEffect::of(cx.content, other), true).is_ok();
    let helpers = cx
        .campaign
        .roster
        .ids(|other| is_mate(other) && is_able(other));
    if helpers.is_empty() {
        refuse!(
            "{} has no squad left to help it; minions added together with xN are one",
            attacker.name
        );
    }
    Ok(helpers)
}

pub(super) fn strike(cx: &mut Cx, strike: &Strike) -> Flow {
    let &Strike {
        by,
        target,
        finishing,
        ..
    } = strike;
    let (attacker, defender) = (cx.living(by)?, cx.living(target)?);
    let weapon = wielded(cx, &attacker, strike.weapon.as_ref())?;
    let mut approach = Approach {
        target: Some(target),
        ..strike.approach.clone()
    };
    let helpers = if strike.as_squad {
        helpers(cx, &attacker)?
    } else {
        Vec::new()
    };
    if strike.as_squad {
        let count = helpers.len().min(Sheet::MOST_RANKS.into()) as u8;
        cx.say(format!(
            "{} has {}",
            attacker.name,
            counted(count, "helper")
        ));
        let is_skilled = attacker.sheet.ranks(weapon.skill) > 0;
        let help = if is_skilled {
            &mut approach.skilled_help
        } else {
            &mut approach.unskilled_help
        };
        *help = help.saturating_add(count);
    }
    let verb = if finishing { "finishes" } else { "strikes" };
    let title = format!(
        "{} {verb} {}, {}",
        attacker.name, defender.name, weapon.name
    )
    .into();
    let skill = weapon.skill;
    let purpose = Purpose::Strike {
        target,
        weapon,
        finishing,
    };
    attempt(
        cx,
        Check {
            who: by,
            title,
            skill,
            tn: TN,
            approach,
            purpose,
        },
        Checks::Attack,
    )?;

    // Helpers whose turns are still to come have had their action.
    if strike.as_squad && cx.campaign.fight.is_on() {
        let to_come = turn::rest_of_round(&cx.campaign);
        for helper in helpers
            .into_iter()
            .filter(|helper| to_come.contains(helper))
        {
            cx.sheet(helper)?.acted = vec![Checks::Attack];
        }
    }
    Ok(())
}

/// What a Strike does if it hits.
pub(super) fn land(
    cx: &mut Cx,
    rolled: &Rolled,
    target: CreatureId,
    weapon: &Weapon,
    finishing: bool,
    bought: Bought,
) -> Flow {
    let Some(bonus) = rolled.bonus() else {
        return Ok(());
    };
    let by = Some(rolled.check.who);
    let razor_edged = weapon.qualities.contains(&Quality::RazorEdged);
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
            format!("A finishing blow: twice deadliness {deadliness}, and {bonus} bonus"),
        );
        cx.then(critical(deadliness.doubled().changed(bonus.into())));
        cx.afterwards(Action::Judge(target));
        return Ok(());
    }
    let supernatural = weapon.qualities.contains(&Quality::Supernatural);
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
