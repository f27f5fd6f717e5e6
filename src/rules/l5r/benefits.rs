//! What opportunities do once they are bought.

use super::technique::Blow;
use super::technique::purchases::Paid;
use super::{Cx, circumstances, damage, strife};
use crate::model::l5r::{
    Benefit, Check, Checks, Condition, Effect, Opportunity, Ring, Until, Whom,
};
use crate::model::{CreatureId, Duration, Tag};
use crate::rules::Flow;
use crate::rules::conditions::{end_where, gain};
use crate::words::{Slug, Word, counted};

/// What was bought for the check in hand.
#[derive(Debug, Clone, Default)]
pub(super) struct Bought {
    pub critical: bool,
    pub deadliness: u16,
    pub pierces: u16,
    pub blow: Blow,
    pub techniques: Vec<Paid>,
}

/// All that one check spends on one opportunity.
pub(super) struct Spent<'a> {
    pub opportunity: &'a Opportunity,
    pub cost: u32,
    /// At least 1.
    pub times: u16,
    /// The creatures, rings or conditions that the purchases name.
    pub objects: Vec<&'a Slug>,
}

pub(super) fn buy(cx: &mut Cx, check: &Check, spent: Spent, bought: &mut Bought) -> Flow {
    let Spent {
        opportunity,
        cost,
        times,
        objects,
    } = spent;
    let who = check.who;
    let detail = match opportunity.does {
        Benefit::Finds(rarity) => format!(", of rarity up to {}", rarity.saturating_add(times - 1)),
        _ if times > 1 => format!(", {times} times"),
        _ => String::new(),
    };
    cx.say(format_args!(
        "{} spends {}: {}{detail}",
        cx.name(who),
        counted(cost, "opportunity"),
        opportunity.text
    ));
    cx.in_brief(who, format_args!("buys {}", opportunity.word));
    let others = cx
        .campaign
        .roster
        .ids(|other| objects.iter().any(|tag| Tag::read(tag) == Some(other.tag)));
    let targets = check.targets().to_vec();
    let giver = Some(who).filter(|_| check.is_action());
    match &opportunity.does {
        Benefit::Story | Benefit::Finds(_) => {}
        Benefit::Critical => bought.critical = true,
        Benefit::Deadlier => bought.deadliness = times,
        Benefit::Pierces => bought.pierces = times,
        Benefit::Snares => {
            let steadfast = circumstances::targets_in_earth(cx, check);
            let snared: Vec<_> = targets
                .into_iter()
                .filter(|target| !steadfast.contains(target))
                .collect();
            grant(cx, &snared, "Immobilized", Vec::new(), None)?;
        }
        Benefit::Steadies => strife::remove(cx, who, times)?,
        Benefit::RemovesStrife(amount) => strife::remove(cx, who, *amount)?,
        Benefit::RemovesFatigue(amount) => damage::remove_fatigue(cx, who, *amount)?,
        Benefit::GainsStrife => {
            strife::gain(cx, who, times)?;
        }
        Benefit::StrifeOfAnother(change) => {
            for other in others {
                let amount = change.unsigned_abs();
                if *change < 0 {
                    strife::remove(cx, other, amount)?;
                } else {
                    strife::give(cx, giver, other, amount)?;
                }
            }
        }
        Benefit::TroublesTainted => {
            let roster = &cx.campaign.roster;
            for tainted in roster.ids(|other| other.sheet.tainted && !other.sheet.is_out()) {
                strife::give(cx, giver, tainted, 1 + (times - 1) / 2)?;
            }
        }
        Benefit::Sheds(_) => {
            end_where(cx, who, |held| objects.contains(&&held.id))?;
        }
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
            let effects = easier.chain([Effect::UntilNextCheck]).collect();
            grant(cx, &[who], "Attuned", effects, None)?;
        }
        Benefit::Ignores => {
            let ignored = objects
                .iter()
                .map(|&id| Effect::Ignores(id.clone()))
                .collect();
            let lasts = Duration::UntilEnd(who);
            grant(cx, &[who], "Detached", ignored, Some(lasts))?;
        }
        Benefit::Grants {
            to,
            name,
            effects,
            until,
        } => {
            let bearers = match to {
                Whom::Itself => vec![who],
                Whom::Target => targets,
                Whom::Another => others,
            };
            // Each purchase for another names its own bearer, so those do not add up.
            let times = if *to == Whom::Another { 1 } else { times };
            let effects = effects.iter().map(|effect| effect.times(times)).collect();
            let lasts = until.map(|until| match until {
                Until::ItsTurn => Duration::UntilStart(who),
                Until::ItsTurnEnds => Duration::UntilEnd(who),
            });
            grant(cx, &bearers, name, effects, lasts)?;
        }
    }
    Ok(())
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
    for &bearer in bearers {
        gain(cx, bearer, &condition, lasts)?;
    }
    Ok(())
}
