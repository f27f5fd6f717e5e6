//! What happens as a turn starts and ends.

use super::life::{self, makes_death_saves};
use super::save::{self, Demand};
use super::{Cx, features};
use crate::model::CreatureId;
use crate::model::dnd5e::{Ability, Action, Condition, Dnd5e, Effect, Kind};
use crate::rules::conditions::end_where;
use crate::rules::{Flow, Rules};
use crate::words::Slug;

/// Ends the conditions that have this effect, of their own or by their rule.
pub(super) fn end_with(cx: &mut Cx, who: CreatureId, ending: &Effect) -> Flow {
    let (content, edition) = (cx.content, cx.campaign.options.game.edition);
    let by_rule = |held: &Condition| {
        content
            .condition(&held.id)
            .is_some_and(|rule| rule.effects_in(edition).contains(ending))
    };
    end_where(cx, who, |held| {
        held.effects.contains(ending) || by_rule(held)
    })
    .map(drop)
}

pub(super) fn starts(cx: &mut Cx, who: CreatureId) -> Flow {
    end_with(cx, who, &Effect::UntilInitiative)?;
    regenerate(cx, who)?;
    cx.then(Action::DeathSave(who));
    features::refresh(cx, who)
}

fn regenerate(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let Some(regeneration) = &creature.sheet.block.regeneration else {
        return Ok(());
    };
    let is_down = creature.sheet.hp == 0;
    if std::mem::take(&mut cx.sheet(who)?.spent.regeneration) {
        cx.say(format!("{} does not regenerate this turn", creature.name));
        if is_down && regeneration.at_zero && !makes_death_saves(&creature) {
            return life::die(cx, who, "it starts its turn at 0 HP");
        }
    } else if (!is_down || regeneration.at_zero)
        && creature.sheet.hp < cx.in_effect(&creature).max_hp()
    {
        cx.say(format!("{} regenerates", creature.name));
        life::regain(cx, who, regeneration.amount.into())?;
    }
    Ok(())
}

pub(super) fn ends(cx: &mut Cx, who: CreatureId) -> Flow {
    end_with(cx, who, &Effect::LosesTurn)?;
    for held in &cx.get(who)?.conditions {
        for effect in &held.effects {
            if let Effect::EndsOnSave(ability, dc) = *effect {
                cx.then(Action::ShakeOff {
                    who,
                    condition: held.id.clone(),
                    ability,
                    dc,
                });
            }
        }
    }
    Ok(())
}

pub(super) fn shake_off(
    cx: &mut Cx,
    who: CreatureId,
    condition: &Slug,
    ability: Ability,
    dc: u8,
) -> Flow {
    let creature = cx.get(who)?;
    let is_it = |held: &Condition| {
        held.id == *condition && held.effects.contains(&Effect::EndsOnSave(ability, dc))
    };
    let Some(held) = creature
        .conditions
        .iter()
        .find(|held| is_it(held))
        .filter(|_| !creature.sheet.is_dead())
    else {
        return Ok(());
    };
    let (name, abilities) = (ability.to_string(), [ability]);
    let demand = Demand {
        stakes: format!("A pass ends {}.", Dnd5e::name_of(cx.content, held)),
        magical: held.effects.contains(&Effect::Magical),
        ..Demand::new(Kind::Save, &name, &abilities, dc.into())
    };
    if save::make(cx, who, &demand)? {
        end_where(cx, who, is_it)?;
    }
    Ok(())
}
