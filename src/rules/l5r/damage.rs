//! Damage: fatigue for those who defend, a critical strike for those who cannot or will not.

use super::conditions::{die, reward_kill};
use super::in_effect::{Changes, explained, sum};
use super::technique::{Blow, triggers};
use super::{Cx, InEffect, duel};
use crate::dice::Dice;
use crate::model::l5r::{
    Action, Answer, Creature, Critical, Damage, Effect, Kind, Question, Severity, Shape,
};
use crate::model::{CreatureId, Deed, Tone};
use crate::rules::Flow;
use crate::words::refuse;

/// A blow of this much damage or severity kills the minion that it defeats.
const LETHAL_TO_MINIONS: u16 = 7;

fn capped(amount: u32) -> u16 {
    amount.try_into().unwrap_or(u16::MAX)
}

/// Rolls the amount once, and queues a hit on each target.
pub(super) fn deal(cx: &mut Cx, targets: &[CreatureId], amount: &Dice, damage: &Damage) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
    if damage.undefended {
        for &who in &targets {
            can_decline_to_defend(cx, who)?;
        }
    }
    let amount = capped(cx.amount(Kind::Damage, first, "Damage", amount)?);
    for who in targets {
        let damage = damage.clone();
        cx.then(Action::Hit {
            who,
            amount,
            damage,
        });
    }
    Ok(())
}

fn can_decline_to_defend(cx: &Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    if creature.sheet.void_points == 0 && InEffect::of(cx.content, &creature).can_defend() {
        refuse!(
            "not defending costs a Void point, and {} has none; `crit` or `set` overrules that",
            creature.name
        );
    }
    Ok(())
}

/// An amount of damage with these changes, which are logged.
pub(super) fn changed(cx: &mut Cx, base: u16, changes: &Changes) -> u16 {
    let amount = (i32::from(base) + sum(changes)).clamp(0, u16::MAX.into()) as u16;
    if !changes.is_empty() {
        cx.show_working(format_args!("Damage {amount}{}", explained(base, changes)));
    }
    amount
}

/// Resistance takes its part, and the target defends against the rest.
pub(super) fn hit(cx: &mut Cx, who: CreatureId, amount: u16, damage: &Damage) -> Flow {
    // The critical strike that came with an Attack may have left nobody to hit.
    if (damage.from_technique || damage.weapon.is_some()) && cx.get(who)?.sheet.dead {
        return Ok(());
    }
    let creature = cx.living(who)?;
    let dealer = damage.by.or(cx.campaign.fight.turn);
    let dealer = dealer.filter(|&dealer| dealer != who && !damage.from_terrain);

    let mut blow = Blow::default();
    let unaided = amount.saturating_sub(resistance_against(cx, &creature, damage, &blow));
    let taken = triggers::on_damage(cx, who, dealer, damage, unaided, &mut blow)?;
    let amount = changed(cx, amount, &blow.damage);
    let resistance = resistance_against(cx, &creature, damage, &blow);
    let deadliness = damage
        .deadliness
        .map(|base| base.changed(sum(&blow.severity)));
    let damage = &Damage {
        deadliness,
        ..damage.clone()
    };

    let through = amount.saturating_sub(resistance);
    let kind = if damage.supernatural {
        "supernatural"
    } else {
        "physical"
    };
    let mut line = format!("{} takes {amount} {kind} damage", creature.name);
    if let Some(dealer) = dealer {
        line += &format!(" from {}", cx.name(dealer));
    } else if damage.from_terrain {
        line += " from the ground";
    }
    if resistance > 0 {
        line += &format!(", less {resistance} resistance: {through}");
    }
    cx.hurt(who, dealer, [amount.into(), through.into()], line);
    match resistance {
        0 => cx.in_brief(who, format_args!("{amount} damage")),
        _ if through == 0 => cx.in_brief(who, format_args!("{amount} damage, all resisted")),
        _ => cx.in_brief(who, format_args!("{amount} damage less {resistance}")),
    }

    if through > 0 {
        match defend(cx, who, amount, through, damage)? {
            // It comes in the midst of a check, whose result goes first.
            Some(critical) if damage.from_terrain => cx.afterwards(critical),
            Some(critical) => cx.then(critical),
            None => {}
        }
    } else if amount > 0 && damage.razor_edged {
        damage_razor_edge(cx, damage)?;
    }
    if !damage.from_terrain && damage.by != Some(who) {
        let gained = cx
            .get(who)?
            .sheet
            .fatigue
            .saturating_sub(creature.sheet.fatigue);
        duel::note_hit(cx, who, dealer)?;
        duel::note_fatigue(cx, who, dealer, gained)?;
    }
    triggers::follow(cx, taken)
}

fn resistance_against(cx: &Cx, target: &Creature, damage: &Damage, blow: &Blow) -> u16 {
    if damage.direct {
        return 0;
    }
    let as_it_is_now = || InEffect::of(cx.content, target).resistance(damage.supernatural);
    let resistance = damage.resistance.unwrap_or_else(as_it_is_now);
    let change = if damage.supernatural {
        0
    } else {
        sum(&blow.armor)
    };
    let resistance = i32::from(resistance) + change - i32::from(damage.pierces);
    resistance.try_into().unwrap_or(0)
}

/// A Razor-Edged weapon is damaged when armor stops all of its blow.
fn damage_razor_edge(cx: &mut Cx, damage: &Damage) -> Flow {
    if let Some(attacker) = damage.by
        && let Some(id) = &damage.weapon
        && let Some(weapon) = cx.sheet(attacker)?.usable_weapon_mut(id)
    {
        let outcome = weapon.take_damage();
        let name = cx.name(attacker);
        cx.tell(
            Tone::Bad,
            format_args!("Armor stops a razor's edge: {name}'s {outcome}"),
        );
    }
    Ok(())
}

/// The damage of Bleeding or Burning. Returns whether it causes a critical strike, which comes
/// after the one in hand.
pub(super) fn direct_hit(
    cx: &mut Cx,
    who: CreatureId,
    amount: u16,
    deadliness: Severity,
) -> Flow<bool> {
    let hurt = Deed::Hurt {
        by: None,
        dealt: amount.into(),
        taken: amount.into(),
    };
    cx.record(who, hurt);
    let damage = Damage {
        deadliness: Some(deadliness),
        ..Damage::default()
    };
    let Some(critical) = defend(cx, who, amount, amount, &damage)? else {
        return Ok(false);
    };
    cx.afterwards(critical);
    Ok(true)
}

/// Turns damage that got `through` armor into fatigue, or returns the critical strike that it is
/// instead.
fn defend(
    cx: &mut Cx,
    who: CreatureId,
    amount: u16,
    through: u16,
    damage: &Damage,
) -> Flow<Option<Action>> {
    let creature = cx.get(who)?;
    let name = &creature.name;
    let can_defend = InEffect::of(cx.content, &creature).can_defend();
    if !can_defend && !creature.sheet.is_defeated() {
        cx.tell(
            Tone::Bad,
            format_args!("{name} cannot defend: a critical strike"),
        );
        cx.in_brief(who, "cannot defend");
    } else if declines_to_defend(cx, &creature, through, damage)? {
        cx.sheet(who)?.void_points -= 1;
        let line = format!("{name} spends a Void point not to defend: a critical strike");
        cx.tell(Tone::Bad, line);
    } else {
        add_fatigue(cx, who, through, amount, damage.by)?;
        return Ok(None);
    }

    let Some(severity) = deadliness(cx, who, damage.deadliness)? else {
        return Ok(None);
    };
    let critical = Critical {
        severity,
        razor_edged: damage.razor_edged,
        by: damage.by,
        unholy: damage.unholy,
        from_technique: damage.from_technique || damage.from_terrain,
        from_trigger: damage.from_trigger,
    };
    Ok(Some(Action::Critical { who, critical }))
}

/// The GM is asked for it, if the damage came with none.
pub(super) fn deadliness(
    cx: &mut Cx,
    target: CreatureId,
    given: Option<Severity>,
) -> Flow<Option<Severity>> {
    if given.is_some() {
        return Ok(given);
    }
    let title = format!("The deadliness of what hit {}", cx.name(target));
    let shape = Shape::Number {
        most: 999,
        default: None,
    };
    let question = Question::new(Kind::Deadliness, target, title, shape)
        .noting("It is the severity of the critical strike.");
    Ok(match cx.ask_gm(&question)? {
        Answer::Number(deadliness) => Some(Severity(deadliness)),
        _ => None,
    })
}

/// That costs a Void point. It is asked only of a player character whom defending would
/// Incapacitate.
fn declines_to_defend(
    cx: &mut Cx,
    creature: &Creature,
    through: u16,
    damage: &Damage,
) -> Flow<bool> {
    let sheet = &creature.sheet;
    if sheet.void_points == 0 {
        return Ok(false);
    }
    if damage.undefended {
        return Ok(true);
    }
    let gained = fatigue_gained(cx, creature, through);
    let fatigue = sheet.fatigue.saturating_add(gained);
    let endurance = sheet.endurance();
    if !creature.is_pc() || fatigue <= endurance {
        return Ok(false);
    }
    let title = format!("Does {} defend?", creature.name);
    let severity = match damage.deadliness {
        Some(severity) => format!(" of severity {severity}"),
        None => String::new(),
    };
    let stakes = format!(
        "Yes: fatigue {fatigue}/{endurance}, Incapacitated. No: a Void point, and a critical strike{severity}."
    );
    let defends = cx.decide(Kind::Defend, creature.id, title, stakes)?;
    Ok(defends == Some(false))
}

/// What is left of `fatigue` once the creature's conditions have lessened it.
fn fatigue_gained(cx: &Cx, creature: &Creature, mut fatigue: u16) -> u16 {
    for effect in InEffect::of(cx.content, creature).effects() {
        if let Effect::LessFatigue(less) = effect {
            fatigue = fatigue.saturating_sub(*less);
        }
    }
    fatigue
}

/// `force` is the blow's damage before armor, or its severity.
pub(super) fn add_fatigue(
    cx: &mut Cx,
    who: CreatureId,
    fatigue: u16,
    force: u16,
    by: Option<CreatureId>,
) -> Flow {
    let creature = cx.get(who)?;
    let before = creature.sheet.fatigue;
    let after = before.saturating_add(fatigue_gained(cx, &creature, fatigue));
    let endurance = creature.sheet.endurance();
    cx.sheet(who)?.fatigue = after;
    cx.say(format_args!(
        "{}: fatigue {before} → {after} of {endurance}",
        creature.name
    ));
    cx.in_brief(who, format_args!("fatigue {after}/{endurance}"));
    if cx.get(who)?.sheet.is_defeated() && force >= LETHAL_TO_MINIONS {
        die(cx, who)?;
        reward_kill(cx, by)?;
    }
    Ok(())
}

pub(super) fn heal(cx: &mut Cx, targets: &[CreatureId], amount: &Dice) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
    let amount = capped(cx.amount(Kind::Healing, first, "Healing", amount)?);
    for who in targets {
        remove_fatigue(cx, who, amount)?;
    }
    Ok(())
}

pub(super) fn remove_fatigue(cx: &mut Cx, who: CreatureId, amount: u16) -> Flow {
    let name = cx.name(who);
    let before = cx.get(who)?.sheet.fatigue;
    let after = before.saturating_sub(amount);
    cx.sheet(who)?.fatigue = after;
    if before == 0 {
        cx.say(format_args!("{name} has no fatigue to remove"));
    } else {
        cx.tell(
            Tone::Good,
            format_args!("{name}: fatigue {before} → {after}"),
        );
    }
    Ok(())
}
