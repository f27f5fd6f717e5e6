//! The Shattering Parry: once per game session, a player character rerolls a resist at a weapon's
//! expense.

use super::{Cx, critical};
use crate::model::l5r::{Creature, Kind, ParryCost};
use crate::model::{Choice, CreatureId, Tone, TurningPoint};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::{Refusal, Slug, listed, refuse};

/// The weapons and limbs that it could parry this check with, or why it cannot.
pub(super) fn weapons_and_limbs(
    cx: &Cx,
    creature: &Creature,
    check: Kind,
) -> Result<Vec<Slug>, Refusal> {
    let name = &creature.name;
    if check != Kind::Resist {
        refuse!("a Shattering Parry is only for resisting a critical strike");
    }
    if !creature.is_pc() {
        refuse!("only a player character can make a Shattering Parry");
    }
    if creature.sheet.parry_spent {
        refuse!("{name} has made this game session's Shattering Parry; `session` begins a new one");
    }
    if cx.campaign.options.game.parry_cost == ParryCost::Void && creature.sheet.void_points == 0 {
        refuse!("a Shattering Parry costs a Void point in this campaign, and {name} has none");
    }
    Ok([weapons(cx, creature), limbs(cx)].concat())
}

fn limbs(cx: &Cx) -> Vec<Slug> {
    cx.content
        .critical
        .limb_scars
        .iter()
        .map(|(limb, _)| limb.clone())
        .collect()
}

fn weapons(cx: &Cx, creature: &Creature) -> Vec<Slug> {
    let limbs = limbs(cx);
    let usable = creature
        .sheet
        .weapons
        .iter()
        .filter(|weapon| weapon.is_in_hand());
    let mut ids: Vec<_> = usable
        .map(|weapon| weapon.id())
        .filter(|id| !limbs.contains(id))
        .collect();
    ids.dedup();
    ids
}

pub(super) fn parry(cx: &mut Cx, who: CreatureId, named: Option<Slug>) -> Flow {
    let creature = cx.get(who)?;
    let name = &creature.name;
    let Some(with) = pick_weapon_or_limb(cx, &creature, named)? else {
        return Ok(());
    };
    let limbs = &cx.content.critical.limb_scars;
    let limb = limbs.iter().find(|(limb, _)| *limb == with);

    cx.say(format_args!("{name} rerolls, to parry"));
    cx.sheet(who)?.parry_spent = true;
    let mut line = format!("{name} makes a Shattering Parry");
    if cx.campaign.options.game.parry_cost == ParryCost::Void {
        cx.sheet(who)?.void_points = creature.sheet.void_points.saturating_sub(1);
        line += " for a Void point";
    }
    if limb.is_some() {
        line += &format!(" with a {with}");
    }
    cx.turn(who, TurningPoint::Parries, line);

    if let Some((limb, scars)) = limb {
        risk_limb(cx, &creature, limb, scars)?;
    } else if let Some(weapon) = cx.sheet(who)?.usable_weapon_mut(&with) {
        let outcome = weapon.take_damage();
        cx.tell(Tone::Bad, format_args!("{name}'s {outcome}"));
    }
    Ok(())
}

/// The one that was named, else one of its weapons, else a limb. `None` if the question was
/// skipped.
fn pick_weapon_or_limb(
    cx: &mut Cx,
    creature: &Creature,
    named: Option<Slug>,
) -> Flow<Option<Slug>> {
    if named.is_some() {
        return Ok(named);
    }
    let weapons = weapons(cx, creature);
    let ids = if weapons.is_empty() {
        limbs(cx)
    } else {
        weapons
    };
    let choices = ids.iter().map(|id| Choice::new(id, "")).collect();
    let title = format!("{}: Shattering Parry with what?", creature.name);
    let picked = unless_skipped(cx.pick(Kind::ParryWeapon, creature.id, title, choices, 1))?;
    Ok(picked.unwrap_or_default().pop())
}

/// The GM decides whether the limb is scarred.
fn risk_limb(cx: &mut Cx, creature: &Creature, limb: &Slug, scars: &[Slug]) -> Flow {
    let name = &creature.name;
    let title = format!("Does parrying with a {limb} cost {name} a scar?");
    let stakes = listed(scars.iter().map(Slug::title), "or");
    if cx.decide(Kind::LimbScar, creature.id, title, stakes)? != Some(true) {
        return Ok(());
    }
    let scarring = critical::scar(cx, creature.id, scars, "the parry")?;
    if let Some(scarring) = scarring
        && scarring.is_mortal
    {
        cx.tell(Tone::Bad, format_args!("{name}: {}", scarring.words));
    }
    Ok(())
}
