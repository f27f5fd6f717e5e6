//! Damage: fatigue for those who defend, a critical strike for those who cannot or will not.

use super::conditions::{die, reward_kill};
use super::{Cx, InEffect};
use crate::dice::Dice;
use crate::model::l5r::{
    Action, Answer, Creature, Critical, Damage, Effect, Kind, Question, Severity, Shape, Wear,
};
use crate::model::{CreatureId, Deed, Tone};
use crate::rules::Flow;
use crate::words::refuse;

/// A blow of this much damage or severity kills the minion that it defeats.
const LETHAL_TO_MINIONS: u16 = 7;

fn capped(amount: u32) -> u16 {
    amount.try_into().unwrap_or(u16::MAX)
}

pub(super) fn deal(cx: &mut Cx, targets: &[CreatureId], amount: &Dice, damage: &Damage) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
    for &who in targets.iter().filter(|_| damage.undefended) {
        let creature = cx.get(who)?;
        if creature.sheet.void_points == 0 && InEffect::of(cx.content, &creature).can_defend() {
            refuse!(
                "not defending costs a Void point, and {} has none; `crit` or `set` overrules that",
                creature.name
            );
        }
    }
    let amount = capped(cx.amount(Kind::Damage, first, "Damage", amount)?);
    targets.into_iter().for_each(|who| {
        cx.then(Action::Hit {
            who,
            amount,
            damage: damage.clone(),
        })
    });
    Ok(())
}

pub(super) fn hit(cx: &mut Cx, who: CreatureId, amount: u16, damage: &Damage) -> Flow {
    // The critical strike that came with a Strike may have left nobody to hit.
    if damage.weapon.is_some() && cx.get(who)?.sheet.dead {
        return Ok(());
    }
    let creature = cx.living(who)?;
    let worn = damage
        .resistance
        .unwrap_or(creature.sheet.resistance(damage.supernatural));
    let worn = if damage.direct { 0 } else { worn };
    let resistance = u16::from(worn).saturating_sub(damage.pierces);
    let through = amount.saturating_sub(resistance);
    let dealer = damage
        .by
        .or(cx.campaign.fight.turn)
        .filter(|&dealer| dealer != who);
    let from = dealer
        .map(|dealer| format!(" from {}", cx.name(dealer)))
        .unwrap_or_default();
    let kind = if damage.supernatural {
        "supernatural"
    } else {
        "physical"
    };
    let armor = if resistance > 0 {
        format!(", less {resistance} resistance: {through}")
    } else {
        String::new()
    };
    cx.hurt(
        who,
        dealer,
        [amount.into(), through.into()],
        format!(
            "{} takes {amount} {kind} damage{from}{armor}",
            creature.name
        ),
    );
    if let (0, true, Some(by), Some(used)) = (
        through,
        damage.razor_edged && amount > 0,
        damage.by,
        &damage.weapon,
    ) {
        let weapons = &mut cx.sheet(by)?.weapons;
        if let Some(weapon) = weapons
            .iter_mut()
            .find(|weapon| weapon.id() == *used && weapon.wear != Wear::Destroyed)
        {
            let harm = format!(
                "{} {}",
                weapon.name,
                weapon.wear.worsen(&mut weapon.qualities)
            );
            cx.tell(
                Tone::Bad,
                format!("Armor stops a razor's edge: {}'s {harm}", cx.name(by)),
            );
        }
    }
    if through > 0
        && let Some(critical) = suffer(cx, who, amount, through, damage)?
    {
        cx.then(critical);
    }
    Ok(())
}

/// The damage of Bleeding or Burning. Returns whether it causes a critical strike, which comes after the one in hand.
pub(super) fn pass_armor(
    cx: &mut Cx,
    who: CreatureId,
    amount: u16,
    deadliness: Severity,
) -> Flow<bool> {
    cx.record(
        who,
        Deed::Hurt {
            by: None,
            dealt: amount.into(),
            taken: amount.into(),
        },
    );
    let damage = Damage {
        deadliness: Some(deadliness),
        ..Damage::default()
    };
    let Some(critical) = suffer(cx, who, amount, amount, &damage)? else {
        return Ok(false);
    };
    cx.afterwards(critical);
    Ok(true)
}

/// Turns damage that got `through` armor into fatigue, or returns the critical strike that it is instead.
fn suffer(
    cx: &mut Cx,
    who: CreatureId,
    amount: u16,
    through: u16,
    damage: &Damage,
) -> Flow<Option<Action>> {
    let creature = cx.get(who)?;
    let (name, sheet) = (&creature.name, &creature.sheet);
    if !InEffect::of(cx.content, &creature).can_defend() && !sheet.is_defeated() {
        cx.tell(
            Tone::Bad,
            format!("{name} cannot defend: a critical strike"),
        );
    } else if sheet.void_points > 0
        && (damage.undefended || declines_to_defend(cx, who, through, damage)?)
    {
        cx.sheet(who)?.void_points -= 1;
        cx.tell(
            Tone::Bad,
            format!("{name} spends a Void point not to defend: a critical strike"),
        );
    } else {
        return tire(cx, who, through, amount, damage.by).map(|()| None);
    }

    let severity = match damage.deadliness {
        Some(severity) => severity,
        None => {
            let question = Question::new(
                Kind::Deadliness,
                who,
                format!("The deadliness of what hit {name}"),
                Shape::Number {
                    most: 999,
                    default: None,
                },
            );
            match cx.ask_gm(&question.noting("It is the severity of the critical strike."))? {
                Answer::Number(deadliness) => Severity(deadliness),
                _ => return Ok(None),
            }
        }
    };
    Ok(Some(Action::Critical {
        who,
        critical: Critical {
            severity,
            razor_edged: damage.razor_edged,
            by: damage.by,
        },
    }))
}

/// Asked only of a player character whom defending would Incapacitate.
fn declines_to_defend(cx: &mut Cx, who: CreatureId, through: u16, damage: &Damage) -> Flow<bool> {
    let creature = cx.get(who)?;
    let (fatigue, endurance) = (
        creature
            .sheet
            .fatigue
            .saturating_add(lessened(cx, &creature, through)),
        creature.sheet.endurance(),
    );
    if !creature.is_pc() || fatigue <= endurance {
        return Ok(false);
    }
    let severity = damage
        .deadliness
        .map(|severity| format!(" of severity {severity}"))
        .unwrap_or_default();
    let stakes = format!(
        "Yes: fatigue {fatigue}/{endurance}, Incapacitated. No: a Void point, and a critical strike{severity}."
    );
    Ok(cx.decide(
        Kind::Defend,
        who,
        format!("Does {} defend?", creature.name),
        stakes,
    )? == Some(false))
}

fn lessened(cx: &Cx, creature: &Creature, fatigue: u16) -> u16 {
    let less = |effect: &Effect| {
        if let Effect::LessFatigue(less) = effect {
            *less
        } else {
            0
        }
    };
    InEffect::of(cx.content, creature)
        .effects()
        .map(less)
        .fold(fatigue, u16::saturating_sub)
}

/// Adds fatigue. `force` is the blow's damage before armor, or its severity.
pub(super) fn tire(
    cx: &mut Cx,
    who: CreatureId,
    fatigue: u16,
    force: u16,
    by: Option<CreatureId>,
) -> Flow {
    let fatigue = lessened(cx, &*cx.get(who)?, fatigue);
    let (name, sheet) = (cx.name(who), cx.sheet(who)?);
    let before = sheet.fatigue;
    sheet.fatigue = before.saturating_add(fatigue);
    let killed = sheet.is_defeated() && force >= LETHAL_TO_MINIONS;
    let line = format!(
        "{name}: fatigue {before} → {} of {}",
        sheet.fatigue,
        sheet.endurance()
    );
    cx.say(line);
    if killed {
        die(cx, who)?;
        reward_kill(cx, by)?;
    }
    Ok(())
}

pub(super) fn heal(cx: &mut Cx, targets: &[CreatureId], amount: &Dice) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
    let amount = capped(cx.amount(Kind::Healing, first, "Healing", amount)?);
    targets
        .into_iter()
        .try_for_each(|who| remove_fatigue(cx, who, amount))
}

pub(super) fn remove_fatigue(cx: &mut Cx, who: CreatureId, amount: u16) -> Flow {
    let (name, sheet) = (cx.name(who), cx.sheet(who)?);
    let before = sheet.fatigue;
    sheet.fatigue = before.saturating_sub(amount);
    if before == 0 {
        cx.say(format!("{name} has no fatigue to remove"));
        return Ok(());
    }
    cx.tell(
        Tone::Good,
        format!(
            "{name}: fatigue {before} → {}",
            before.saturating_sub(amount)
        ),
    );
    Ok(())
}
