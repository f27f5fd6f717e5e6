//! Spending opportunities.

use super::{Cx, damage, strife};
use crate::model::l5r::{Benefit, Circumstance, Condition, Creature, Opportunity, Purchase, Purse, Ring, Spending};
use crate::model::{Answer, CreatureId, Form, Kind, Question};
use crate::rules::Flow;
use crate::rules::conditions::{end_where, gain};
use crate::rules::context::unless_skipped;
use crate::words::{Slug, counted};

/// Asks whenever the opportunities can pay for anything. `strife` is what this check gave.
pub(super) fn spend(cx: &mut Cx, who: CreatureId, ring: Ring, opportunities: u16, strife: u16) -> Flow {
    let (creature, content) = (cx.get(who)?, cx.content);
    let within_reach = |each: &&Opportunity| each.ring.is_none_or(|own| own == ring) && each.cost <= opportunities;
    let purchases =
        content.opportunities.iter().filter(within_reach).filter_map(|each| offer(cx, &creature, each, strife));
    let mut purse = Purse { opportunities, purchases: purchases.collect() };
    purse.purchases.sort_by_key(|purchase| purchase.locked.is_some());
    if creature.sheet.is_out() || purse.purchases.iter().all(|purchase| purchase.locked.is_some()) {
        return Ok(());
    }
    let title = format!("{}: spend {} · {ring}", creature.name, counted(opportunities, "opportunity"));
    let spendings = match unless_skipped(cx.ask(&Question::new(Kind::Spend, who, title, Form::Spend(purse))))? {
        Some(Answer::Spend(spendings)) => spendings,
        _ => Vec::new(),
    };
    for opportunity in &content.opportunities {
        let bought: Vec<_> = spendings.iter().filter(|Spending(word, _)| *word == opportunity.word).collect();
        if let Some(Spending(_, object)) = bought.first() {
            buy(cx, who, opportunity, bought.len() as u16, object.as_ref())?;
        }
    }
    Ok(())
}

/// How an opportunity is put to this creature, unless it has nothing to use it on.
fn offer(cx: &Cx, creature: &Creature, opportunity: &Opportunity, strife: u16) -> Option<Purchase> {
    let options = &cx.campaign.options.game;
    let locked = match opportunity.needs {
        Some(Circumstance::Shadowlands) if !options.shadowlands => Some("option shadowlands=yes".into()),
        Some(Circumstance::TaintedThreat) if !options.tainted_threat => Some("option tainted-threat=yes".into()),
        Some(Circumstance::Tainted) if !creature.sheet.tainted => Some(format!("set {} tainted=yes", creature.tag)),
        _ => None,
    };
    let mut most = if opportunity.repeats { u16::MAX } else { 1 };
    let mut objects = Vec::new();
    match &opportunity.does {
        Benefit::Steadies => most = strife,
        Benefit::Sheds(names) => {
            let held = creature.conditions.iter().map(|held| held.id.clone());
            objects = held.filter(|id| names.iter().any(|name| id.starts_with(&**name))).collect();
            objects.dedup();
            most = u16::from(!objects.is_empty() || locked.is_some());
        }
        _ => {}
    }
    let Opportunity { word, cost, text, .. } = opportunity;
    (most > 0).then(|| Purchase { word: word.clone(), cost: *cost, most, text: text.to_string(), objects, locked })
}

fn buy(cx: &mut Cx, who: CreatureId, opportunity: &Opportunity, times: u16, object: Option<&Slug>) -> Flow {
    let cost = counted(opportunity.cost.saturating_mul(times), "opportunity");
    let detail = match opportunity.does {
        Benefit::Finds(rarity) => format!(", of rarity up to {}", rarity.saturating_add(times - 1)),
        _ if times > 1 => format!(", {times} times"),
        _ => String::new(),
    };
    cx.say(format!("{} spends {cost}: {}{detail}", cx.name(who), opportunity.text));
    match &opportunity.does {
        Benefit::Story | Benefit::Finds(_) => Ok(()),
        Benefit::Steadies => strife::remove(cx, who, times),
        Benefit::RemovesStrife(amount) => strife::remove(cx, who, *amount),
        Benefit::RemovesFatigue(amount) => damage::remove_fatigue(cx, who, *amount),
        Benefit::Gains(id) => gain(cx, who, &Condition::new(id), None),
        Benefit::Sheds(_) => end_where(cx, who, |held| Some(&held.id) == object).map(drop),
    }
}
