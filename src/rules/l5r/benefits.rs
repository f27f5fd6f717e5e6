//! What opportunities do once they are bought.

use super::{Cx, damage, strife};
use crate::model::l5r::{
    Benefit, Check, Checks, Condition, Effect, Opportunity, Quality, Ring, Until, Whom,
};
use crate::model::{CreatureId, Duration, Tag};
use crate::rules::Flow;
use crate::rules::conditions::{end_where, gain};
use crate::words::{Slug, Word, counted};

/// What was bought for the Strike in hand.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Bought {
    pub critical: bool,
    pub deadliness: u16,
    pub pierces: u16,
}

pub(super) fn buy(
    cx: &mut Cx,
    check: &Check,
    opportunity: &Opportunity,
    cost: u32,
    times: u16,
    objects: &[&Slug],
    bought: &mut Bought,
) -> Flow {
    let who = check.who;
    let detail = match opportunity.does {
        Benefit::Finds(rarity) => format!(", of rarity up to {}", rarity.saturating_add(times - 1)),
        _ if times > 1 => format!(", {times} times"),
        _ => String::new(),
    };
    cx.say(format!(
        "{} spends {}: {}{detail}",
        cx.name(who),
        counted(cost, "opportunity"),
        opportunity.text
    ));
    let others = cx
        .campaign
        .roster
        .ids(|other| objects.iter().any(|tag| Tag::read(tag) == Some(other.tag)));
    let target = Vec::from_iter(check.approach.target);
    match &opportunity.does {
        Benefit::Story | Benefit::Finds(_) => {}
        Benefit::Critical => bought.critical = true,
        Benefit::Deadlier => bought.deadliness = times,
        Benefit::Pierces => bought.pierces = times,
        Benefit::Snares => grant(cx, &target, "Immobilized", Vec::new(), None)?,
        Benefit::Steadies => strife::remove(cx, who, times)?,
        Benefit::RemovesStrife(amount) => strife::remove(cx, who, *amount)?,
        Benefit::RemovesFatigue(amount) => damage::remove_fatigue(cx, who, *amount)?,
        Benefit::GainsStrife => drop(strife::gain(cx, who, times)?),
        Benefit::StrifeOfAnother(change) => {
            for other in others {
                match u16::try_from(*change) {
                    Ok(amount) => give_strife(cx, check, other, amount)?,
                    Err(_) => strife::remove(cx, other, change.unsigned_abs())?,
                }
            }
        }
        Benefit::TroublesTainted => {
            for tainted in cx
                .campaign
                .roster
                .ids(|other| other.sheet.tainted && !other.sheet.is_out())
            {
                give_strife(cx, check, tainted, 1 + (times - 1) / 2)?;
            }
        }
        Benefit::Sheds(_) => drop(end_where(cx, who, |held| objects.contains(&&held.id))?),
        Benefit::Distracts => {
            let effects = vec![
                Effect::Tn(Checks::NotAimedAt(who), 1),
                Effect::UntilNextCheck,
            ];
            grant(cx, &others, "Distracted", effects, None)?
        }
        Benefit::Attunes => {
            let easier = objects
                .iter()
                .filter_map(|ring| Ring::parse(ring).ok())
                .map(|ring| Effect::Tn(Checks::With(ring), -1));
            grant(
                cx,
                &[who],
                "Attuned",
                easier.chain([Effect::UntilNextCheck]).collect(),
                None,
            )?;
        }
        Benefit::Ignores => {
            let ignored = objects
                .iter()
                .map(|&id| Effect::Ignores(id.clone()))
                .collect();
            grant(
                cx,
                &[who],
                "Detached",
                ignored,
                Some(Duration::UntilEnd(who)),
            )?;
        }
        Benefit::Grants {
            to,
            name,
            effects,
            until,
        } => {
            let (bearers, times) = match to {
                Whom::Itself => (vec![who], times),
                Whom::Target => (target, times),
                Whom::Another => (others, 1),
            };
            let lasts = until.map(|until| {
                if until == Until::ItsTurn {
                    Duration::UntilStart(who)
                } else {
                    Duration::UntilEnd(who)
                }
            });
            grant(
                cx,
                &bearers,
                name,
                effects.iter().map(|effect| effect.times(times)).collect(),
                lasts,
            )?;
        }
    }
    Ok(())
}

fn give_strife(cx: &mut Cx, check: &Check, to: CreatureId, amount: u16) -> Flow {
    let giver = cx.get(check.who)?;
    let has_wargear = giver.sheet.wears(Quality::Wargear) || giver.sheet.wields(Quality::Wargear);
    let wargear_adds = has_wargear && check.is_action() && to != giver.id;
    if wargear_adds {
        cx.say(format!("{}'s Wargear adds 1 strife", giver.name));
    }
    strife::gain(cx, to, amount.saturating_add(wargear_adds.into())).map(drop)
}

fn grant(
    cx: &mut Cx,
    bearers: &[CreatureId],
    name: &str,
    effects: Vec<Effect>,
    lasts: Option<Duration>,
) -> Flow {
    let condition = Condition {
        effects,
        ..Condition::new(name)
    };
    bearers
        .iter()
        .try_for_each(|&bearer| gain(cx, bearer, &condition, lasts))
}
