//! Gaining and clearing conditions, Resolve results among them.

use super::life::{self, dies_at_zero};
use super::{Cx, InEffect, concentration};
use crate::model::dnd5e::{Condition, Dnd5e, Effect, Life};
use crate::model::{CreatureId, Duration, Tone, TurningPoint};
use crate::rules::conditions::{end_where, gain};
use crate::rules::{Flow, Rules};
use crate::words::{Slug, refuse};

const EXHAUSTION: &str = "exhaustion";

/// The condition that an effect is no more than a carrier of.
fn carried(effect: &Effect) -> Option<Slug> {
    match effect {
        Effect::Brings(id) => Some(id.clone()),
        Effect::Exhaustion => Some(Slug::new(EXHAUSTION)),
        _ => None,
    }
}

/// Immune to the condition itself, or to all that it would bring.
pub(super) fn is_immune(in_effect: &InEffect, id: &Slug, effects: &[Effect]) -> bool {
    let is_void = |effect| carried(effect).is_some_and(|id| in_effect.is_immune_to(&id));
    in_effect.is_immune_to(id) || (!effects.is_empty() && effects.iter().all(is_void))
}

pub(super) fn impose(
    cx: &mut Cx,
    who: CreatureId,
    condition: &Condition,
    lasts: Option<Duration>,
) -> Flow {
    let creature = cx.living(who)?;
    let in_effect = cx.in_effect(&creature);
    let name = Dnd5e::name_of(cx.content, condition);
    let rule = cx.content.condition(&condition.id);
    let effects = rule.map_or(&[][..], |rule| {
        rule.effects_in(cx.campaign.options.game.edition)
    });

    if is_immune(&in_effect, &condition.id, effects) {
        cx.say(format!("{} is immune to {name}", creature.name));
    } else if condition.id == *EXHAUSTION {
        if lasts.is_some() {
            refuse!(
                "Exhaustion has no timer: a Long Rest removes a level, and `set WHO exhaustion=N` sets them"
            );
        }
        cx.sheet(who)?.exhaustion = creature.sheet.exhaustion.saturating_add(1);
        cx.tell(
            Tone::Bad,
            format!(
                "{} has Exhaustion {}",
                creature.name,
                in_effect.exhaustion.saturating_add(1)
            ),
        );
    } else if cx.content.is_result(&condition.id) && creature.holds(&condition.id) {
        cx.say(format!("{} is already {name}", creature.name));
    } else {
        for effect in &condition.effects {
            match *effect {
                Effect::TiedTo(caster) if cx.get(caster)?.sheet.concentration.is_none() => {
                    concentration::begin(cx, caster, &name.as_str().into())?;
                }
                _ => {}
            }
        }
        let acting = cx.campaign.fight.turn;
        let usual = rule
            .and_then(|rule| rule.lasts)
            .map(|lasts| lasts.between(who, acting.unwrap_or(who)));
        // One that ends as its bearer's turn starts is its own doing.
        if rule.is_some_and(|rule| rule.helpful)
            && matches!(usual, Some(Duration::Rounds(_)))
            && acting != Some(who)
        {
            life::remind_if_unwilling(cx, who)?;
        }
        gain(cx, who, condition, lasts.or(usual))?;
        take_effect(cx, who, effects)?;
    }
    Ok(())
}

/// Applies the effects that act once, as their condition or result is gained.
pub(super) fn take_effect(cx: &mut Cx, who: CreatureId, effects: &[Effect]) -> Flow {
    for effect in effects {
        let creature = cx.get(who)?;
        let (name, hp, max_hp) = (
            &creature.name,
            creature.sheet.hp,
            cx.in_effect(&creature).max_hp(),
        );
        match effect {
            _ if creature.sheet.is_dead() => {}
            Effect::Replaces(other) => drop(end_where(cx, who, |held| held.id == *other)?),
            Effect::Leaves(id) => leave_with(cx, who, id)?,
            Effect::HealsHalf => life::regain(cx, who, max_hp / 2)?,
            Effect::DropsToZero if hp == 0 => {}
            Effect::DropsToZero if dies_at_zero(&creature) => life::die(cx, who, "")?,
            Effect::DropsToZero => {
                life::fall_unconscious(cx, who)?;
                cx.turn(
                    who,
                    TurningPoint::Falls,
                    format!("{name} falls Unconscious, and is dying: {hp} → 0"),
                );
            }
            Effect::DropsStable => {
                let sheet = cx.sheet(who)?;
                (sheet.hp, sheet.life) = (0, Life::Stable);
                cx.turn(
                    who,
                    TurningPoint::Falls,
                    format!("{name} is Unconscious, and stable: {hp} → 0"),
                );
            }
            Effect::HpToTenth => {
                let tenth = (max_hp / 10).max(1);
                cx.say(format!("{name}: {hp} → {tenth}"));
                life::set_hp(cx, who, tenth)?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// Gives a condition that stays when its cause is gone, as Prone does after Unconscious.
pub(super) fn leave_with(cx: &mut Cx, who: CreatureId, id: &Slug) -> Flow {
    let creature = cx.get(who)?;
    let condition = Condition::new(id);
    if creature.conditions.contains(&condition) || cx.in_effect(&creature).is_immune_to(id) {
        return Ok(());
    }
    gain(cx, who, &condition, None)
}

/// Clears a condition from every source, and with it any Resolve result that is there to carry it.
pub(super) fn clear(cx: &mut Cx, who: CreatureId, id: &Slug) -> Flow {
    let (creature, content) = (cx.get(who)?, cx.content);
    let carries = |held: &Condition| {
        let rule = content
            .condition(&held.id)
            .filter(|_| content.is_result(&held.id));
        rule.is_some_and(|rule| {
            rule.effects
                .iter()
                .any(|effect| carried(effect).as_ref() == Some(id))
        })
    };
    let mut ended = end_where(cx, who, |held| held.id == *id || carries(held))?;
    if *id == *"concentration" && creature.sheet.concentration.is_some() {
        concentration::end(cx, who)?;
        ended += 1;
    }
    if *id == *EXHAUSTION && creature.sheet.exhaustion > 0 {
        cx.sheet(who)?.exhaustion = 0;
        cx.say(format!("{}: Exhaustion ends", creature.name));
        ended += 1;
    }

    let after = cx.get(who)?;
    let (in_effect, name) = (cx.in_effect(&after), id.title());
    match in_effect.source_of(&Effect::Brings(id.clone())) {
        Some(source) => refuse!(
            "{} is {name} for as long as it is {source}; end that first",
            creature.name
        ),
        None if in_effect.conditions.contains(id) => {
            refuse!(
                "{} is {name} at 0 HP; `heal` or `set` wakes it",
                creature.name
            )
        }
        None if ended == 0 => refuse!("{} does not have {name}", creature.name),
        None => Ok(()),
    }
}
