//! Spending opportunities: what a check can buy, and what a foe buys by itself.

use super::advice::verdict;
use super::benefits::{Bought, buy};
use super::{Cx, InEffect, pool};
use crate::model::l5r::{
    Answer, Benefit, CheckAnswer, CheckShape, Checks, Circumstance, Creature, DicePool, Kind,
    Opportunity, Purchase, Quality, Question, Shape, SpendMenu,
};
use crate::model::l5r::{Ring, Rolled, Spending, Whom};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::{Slug, Word, capitalised, counted};

/// Asks whenever the opportunities can pay for anything.
pub(super) fn spend(cx: &mut Cx, rolled: &Rolled) -> Flow<Bought> {
    let (creature, content, ring) = (cx.get(rolled.check.who)?, cx.content, rolled.ring);
    let of_ring = content
        .opportunities
        .iter()
        .filter(|each| each.ring.is_none_or(|own| own == ring));
    let purchases = of_ring.filter_map(|each| choice(cx, &creature, each, rolled));
    let opportunities = rolled.kept.opportunities;
    let mut menu = SpendMenu {
        opportunities,
        purchases: purchases
            .filter(|purchase| purchase.cost <= opportunities)
            .collect(),
    };
    menu.purchases
        .sort_by_key(|purchase| purchase.locked.is_some());
    let mut bought = Bought::default();
    if creature.sheet.is_out()
        || menu
            .purchases
            .iter()
            .all(|purchase| purchase.locked.is_some())
    {
        return Ok(bought);
    }
    let title = format!(
        "{}: spend {} · {ring}",
        creature.name,
        counted(opportunities, "opportunity")
    );
    let question = Question::new(
        Kind::Spend,
        creature.id,
        title,
        Shape::Game(CheckShape::Spend(menu.clone())),
    );
    let as_rolled = DicePool {
        scoring: rolled.scoring,
        ..pool::prepare(cx, &rolled.check, ring)?.0
    };
    let (sheet, result) = (
        &creature.sheet,
        capitalised(&verdict(&as_rolled, rolled.kept)),
    );
    let figures = format!(
        "Now strife {}/{}, fatigue {}/{}",
        sheet.strife,
        sheet.composure(),
        sheet.fatigue,
        sheet.endurance()
    );
    let question = question.noting(format!("{result}. {figures}."));
    let spendings = match unless_skipped(cx.ask(&question))? {
        Some(Answer::Game(CheckAnswer::Spend(spendings))) => spendings,
        Some(_) if !cx.is_asked(&question)? => by_itself(cx, &creature, &menu, rolled),
        _ => Vec::new(),
    };
    for opportunity in &content.opportunities {
        let uses = spendings
            .iter()
            .filter(|Spending(word, _)| *word == opportunity.word);
        let (objects, cost) = (
            uses.clone()
                .filter_map(|Spending(_, object)| object.as_ref()),
            menu.cost(uses.clone()),
        );
        if cost > 0 {
            buy(
                cx,
                &rolled.check,
                opportunity,
                cost,
                uses.count() as u16,
                &objects.collect::<Vec<_>>(),
                &mut bought,
            )?;
        }
    }
    Ok(bought)
}

/// A foe buys what plainly helps it, in the order of the table, and nothing that needs a judgement.
fn by_itself(cx: &Cx, creature: &Creature, menu: &SpendMenu, rolled: &Rolled) -> Vec<Spending> {
    let target = rolled
        .check
        .approach
        .target
        .and_then(|target| cx.get(target).ok());
    let armor = target
        .as_ref()
        .map_or(0, |target| target.sheet.resistance(false));
    let mut cuts = !rolled.check.is_plain_strike()
        || target.is_some_and(|target| !InEffect::of(cx.content, &target).can_defend());
    let (mut left, mut spendings) = (menu.opportunities, Vec::new());
    for opportunity in &cx.content.opportunities {
        let Some(purchase) = menu
            .purchases
            .iter()
            .find(|each| each.word == opportunity.word && each.locked.is_none())
        else {
            continue;
        };
        let useful = match opportunity.does {
            Benefit::Critical | Benefit::Steadies => u16::MAX,
            Benefit::Deadlier if cuts => u16::MAX,
            Benefit::Pierces => armor.into(),
            Benefit::RemovesFatigue(_) => creature.sheet.fatigue,
            Benefit::RemovesStrife(_) => creature.sheet.strife.saturating_sub(rolled.strife),
            _ => 0,
        };
        let times = useful.min(purchase.most).min(left / purchase.cost);
        left -= times * purchase.cost;
        cuts |= times > 0 && opportunity.does == Benefit::Critical;
        spendings.extend((0..times).map(|_| Spending(purchase.word.clone(), None)));
    }
    spendings
}

/// How an opportunity is put to this creature, unless this check has no use for it.
fn choice(
    cx: &Cx,
    creature: &Creature,
    opportunity: &Opportunity,
    rolled: &Rolled,
) -> Option<Purchase> {
    let (options, check) = (&cx.campaign.options.game, &rolled.check);
    let target = check.approach.target.and_then(|target| cx.get(target).ok());
    let is_attack = check.approach.kinds.contains(&Checks::Attack) && target.is_some();
    let hits = check.weapon().is_some() && rolled.bonus().is_some();
    let is = |quality| {
        check
            .weapon()
            .is_some_and(|weapon| weapon.qualities.contains(&quality))
    };
    let mut locked = match opportunity.needs {
        Some(Circumstance::Shadowlands) if !options.shadowlands => {
            Some("option shadowlands=yes".into())
        }
        Some(Circumstance::TaintedThreat) if !options.tainted_threat => {
            Some("option tainted-threat=yes".into())
        }
        Some(Circumstance::Tainted) if !creature.sheet.tainted => {
            Some(format!("set {} tainted=yes", creature.tag))
        }
        _ => None,
    };
    let plain = |ids: Vec<Slug>| {
        ids.into_iter()
            .map(|id| (id.clone(), id))
            .collect::<Vec<_>>()
    };
    let others = || {
        let others = cx
            .campaign
            .roster
            .iter()
            .filter(|other| other.id != creature.id && !other.sheet.is_out());
        others
            .map(|other| (Slug::new(other.tag.to_string()), Slug::new(&other.name)))
            .collect()
    };
    let held = || InEffect::of(cx.content, creature).conditions;
    let (mut cost, mut most) = (
        opportunity.cost,
        if opportunity.repeats { u16::MAX } else { 1 },
    );
    let (applies, objects) = match &opportunity.does {
        Benefit::Steadies => {
            most = rolled.strife;
            (most > 0, None)
        }
        Benefit::Critical => (hits && check.is_plain_strike(), None),
        Benefit::Deadlier => (hits && is(Quality::RazorEdged), None),
        Benefit::Pierces => (hits && check.is_plain_strike(), None),
        Benefit::Snares => {
            cost = target
                .as_ref()
                .map_or(cost, |target| InEffect::of(cx.content, target).vigilance());
            (is(Quality::Snaring), None)
        }
        Benefit::Grants {
            to: Whom::Target, ..
        } => (is_attack, None),
        Benefit::Grants {
            to: Whom::Another, ..
        }
        | Benefit::StrifeOfAnother(_)
        | Benefit::Distracts => (true, Some(others())),
        Benefit::Attunes => (
            true,
            Some(plain(
                Ring::ALL
                    .iter()
                    .filter(|&&ring| ring != rolled.ring)
                    .map(|ring| ring.word().into())
                    .collect(),
            )),
        ),
        Benefit::Ignores => (
            true,
            Some(plain(
                held()
                    .into_iter()
                    .filter(|id| cx.content.condition(id).is_some_and(|rule| !rule.helpful))
                    .collect(),
            )),
        ),
        Benefit::Sheds(names) => (
            true,
            Some(plain(
                held()
                    .into_iter()
                    .filter(|id| names.iter().any(|name| id.starts_with(&**name)))
                    .collect(),
            )),
        ),
        _ => (true, None),
    };
    if matches!(opportunity.does, Benefit::Critical | Benefit::Snares)
        && pool::is_against_earth(cx, check)
    {
        locked = Some("a target that is not in Earth stance".into());
    }
    let has_object = objects.as_ref().is_none_or(|objects| !objects.is_empty()) || locked.is_some();
    let (word, text) = (opportunity.word.clone(), opportunity.text.to_string());
    (applies && has_object).then(|| Purchase {
        word,
        cost: cost.max(1),
        most,
        text,
        objects: objects.unwrap_or_default(),
        locked,
    })
}
