//! Concentration, and the conditions that hang on another creature.

use super::save::{self, Demand};
use super::{Cx, InEffect};
use crate::model::dnd5e::{Ability, Condition, Creature, Edition, Effect, Kind};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::{Text, refuse};

pub(super) fn begin(cx: &mut Cx, who: CreatureId, spell: &Text) -> Flow {
    let caster = cx.living(who)?;
    if let Some(condition) = cx.in_effect(&caster).source_of(&Effect::NoActions) {
        refuse!(
            "{} is {condition} and cannot concentrate; `clear`, `heal` or `undo` overrules that",
            caster.name
        );
    }
    end(cx, who)?;
    cx.sheet(who)?.concentration = Some(spell.clone());
    cx.say(format!("{} concentrates on {spell}", caster.name));
    Ok(())
}

pub(super) fn end(cx: &mut Cx, who: CreatureId) -> Flow {
    let Some(spell) = cx.get(who)?.sheet.concentration.clone() else {
        return Ok(());
    };
    cx.sheet(who)?.concentration = None;
    cx.tell(
        Tone::Bad,
        format!("{} stops concentrating on {spell}", cx.name(who)),
    );
    release(cx, who)
}

pub(super) fn save(cx: &mut Cx, who: CreatureId, taken: u32) -> Flow {
    let Some(spell) = cx.get(who)?.sheet.concentration.clone() else {
        return Ok(());
    };
    let most = if cx.campaign.options.game.edition == Edition::Of2014 {
        u32::MAX
    } else {
        30
    };
    let demand = Demand {
        stakes: format!("A failure ends {spell}."),
        ..Demand::new(
            Kind::Concentration,
            "concentration",
            &[Ability::Con],
            (taken / 2).clamp(10, most).into(),
        )
    };
    if save::make(cx, who, &demand)? {
        Ok(())
    } else {
        end(cx, who)
    }
}

fn can_act(in_effect: &InEffect) -> bool {
    !in_effect.creature.sheet.is_dead() && !in_effect.has(&Effect::NoActions)
}

/// Whether whatever a condition hangs on has given way: a concentration, a grappler, or its bearer's own wits.
fn is_loose(cx: &Cx, bearer: &Creature, held: &Condition) -> bool {
    let has = |effect| {
        cx.content
            .condition(&held.id)
            .is_some_and(|rule| rule.effects.contains(effect))
    };
    let gives_way = |effect: &Effect| match *effect {
        Effect::TiedTo(caster) => !cx
            .get(caster)
            .is_ok_and(|caster| caster.sheet.concentration.is_some()),
        Effect::From(source) if has(&Effect::EndsWithSource) => !cx
            .get(source)
            .is_ok_and(|source| can_act(&cx.in_effect(&source))),
        _ => false,
    };
    held.effects.iter().any(gives_way)
        || (has(&Effect::NeedsWits) && !can_act(&cx.in_effect(bearer)))
}

fn drop_loose(cx: &mut Cx, who: CreatureId) -> Flow {
    let bearer = cx.get(who)?;
    let loose: Vec<_> = bearer
        .conditions
        .iter()
        .filter(|held| is_loose(cx, &bearer, held))
        .collect();
    end_where(cx, who, |held| loose.contains(&held)).map(drop)
}

/// Ends, on every creature, what `who` can no longer keep up.
fn release(cx: &mut Cx, who: CreatureId) -> Flow {
    let hangs = |effect: &Effect| [Effect::TiedTo(who), Effect::From(who)].contains(effect);
    let bearers = cx.campaign.roster.ids(|other| {
        other
            .conditions
            .iter()
            .flat_map(|held| &held.effects)
            .any(hangs)
    });
    bearers
        .into_iter()
        .try_for_each(|bearer| drop_loose(cx, bearer))
}

pub(super) fn settle(cx: &mut Cx, who: CreatureId) -> Flow {
    drop_loose(cx, who)?;
    if can_act(&cx.in_effect(&*cx.get(who)?)) {
        return Ok(());
    }
    end(cx, who)?;
    release(cx, who)
}
