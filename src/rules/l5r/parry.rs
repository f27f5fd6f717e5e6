//! The Shattering Parry: once per game session, a player character rerolls a resist at a weapon's expense.

use super::{Cx, critical};
use crate::model::l5r::{Creature, Kind, ParryCost, Wear};
use crate::model::{Choice, CreatureId, Tone, TurningPoint};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::{Refusal, Slug, listed, refuse};

/// The weapons and limbs that it could parry this check with, or why it cannot.
pub(super) fn means(cx: &Cx, creature: &Creature, check: Kind) -> Result<Vec<Slug>, Refusal> {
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
        .filter(|weapon| weapon.wear != Wear::Destroyed);
    let mut ids: Vec<_> = usable
        .map(|weapon| weapon.id())
        .filter(|id| !limbs.contains(id))
        .collect();
    ids.dedup();
    ids
}

pub(super) fn parry(cx: &mut Cx, who: CreatureId, with: Option<Slug>) -> Flow {
    let creature = cx.get(who)?;
    let readied = Some(weapons(cx, &creature))
        .filter(|weapons| !weapons.is_empty())
        .unwrap_or_else(|| limbs(cx));
    let choices = with
        .map_or(readied, |with| vec![with])
        .iter()
        .map(|id| Choice::new(id, ""))
        .collect();
    let title = format!("{}: Shattering Parry with what?", creature.name);
    let Some(with) = unless_skipped(cx.pick(Kind::ParryWeapon, who, title, choices, 1))?
        .and_then(|mut picked| picked.pop())
    else {
        return Ok(());
    };

    let cost = u8::from(cx.campaign.options.game.parry_cost == ParryCost::Void);
    let paid = if cost > 0 { " for a Void point" } else { "" };
    let limb = cx
        .content
        .critical
        .limb_scars
        .iter()
        .find(|(limb, _)| *limb == with);
    let means = limb
        .map(|(limb, _)| format!(" with a {limb}"))
        .unwrap_or_default();
    cx.say(format!("{} rerolls, to parry", creature.name));
    let sheet = cx.sheet(who)?;
    sheet.parry_spent = true;
    sheet.void_points = sheet.void_points.saturating_sub(cost);
    cx.turn(
        who,
        TurningPoint::Parries,
        format!("{} makes a Shattering Parry{paid}{means}", creature.name),
    );

    if let Some((_, scars)) = limb {
        let title = format!("Does parrying with a {with} cost {} a scar?", creature.name);
        if cx.decide(
            Kind::LimbScar,
            who,
            title,
            listed(scars.iter().map(Slug::title), "or"),
        )? == Some(true)
            && let Some(scarring) = critical::scar(cx, who, scars, "the parry")?
            && scarring.is_mortal
        {
            cx.tell(Tone::Bad, format!("{}: {}", creature.name, scarring.words));
        }
    } else if let Some(weapon) = cx
        .sheet(who)?
        .weapons
        .iter_mut()
        .find(|weapon| weapon.id() == with && weapon.wear != Wear::Destroyed)
    {
        let harm = format!(
            "{} {}",
            weapon.name,
            weapon.wear.worsen(&mut weapon.qualities)
        );
        cx.tell(Tone::Bad, format!("{}'s {harm}", creature.name));
    }
    Ok(())
}
