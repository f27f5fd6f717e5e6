//! Spending opportunities: what a check can buy, and what a foe buys by itself.

use std::cell::OnceCell;

use super::advice::verdict;
use super::benefits::{Bought, Spent, buy};
use super::circumstances::{self, aimed_at};
use super::dice_pool;
use super::technique::purchases;
use super::{Cx, InEffect};
use crate::model::l5r::{
    Answer, Benefit, CheckAnswer, CheckShape, Circumstance, Creature, DicePool, Kind, Opportunity,
    Purchase, Quality, Question, Shape, SpendMenu,
};
use crate::model::l5r::{Check, Results, Ring, RolledCheck, Spending, Whom};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::{Slug, Word, capitalised, counted};

pub(super) const NOT_IN_EARTH: &str = "a target that is not in Earth stance";

/// [`other_creatures`], which is worked out once for all the purchases of a menu, if any needs it.
type Others = OnceCell<Vec<(Slug, Slug)>>;

/// Asks whenever the opportunities can pay for anything.
pub(super) fn spend(cx: &mut Cx, rolled: &RolledCheck) -> Flow<Bought> {
    let creature = cx.get(rolled.check.who)?;
    let mut bought = Bought::default();
    if rolled.kept.opportunities == 0 {
        return Ok(bought);
    }
    let mut menu = menu(cx, &creature, rolled);
    if creature.sheet.is_out() || !menu.purchases.iter().any(Purchase::is_open) {
        return Ok(bought);
    }
    menu.advised = foe_spendings(cx, &creature, &menu, rolled);
    let question = question(cx, &creature, &menu, rolled)?;
    let spendings = match unless_skipped(cx.ask(&question))? {
        Some(Answer::Game(CheckAnswer::Spend(spendings))) => spendings,
        Some(_) if !cx.is_asked(&question)? => menu.advised.clone(),
        _ => Vec::new(),
    };
    for opportunity in &cx.content.opportunities {
        let uses = spendings
            .iter()
            .filter(|Spending(word, _)| *word == opportunity.word);
        let spent = Spent {
            opportunity,
            cost: menu.cost(uses.clone()),
            times: uses.clone().count() as u16,
            objects: uses
                .filter_map(|Spending(_, object)| object.as_ref())
                .collect(),
        };
        if spent.cost > 0 {
            buy(cx, &rolled.check, spent, &mut bought)?;
        }
    }
    bought.techniques = purchases::buy(cx, rolled, &spendings, &mut bought.blow)?;
    Ok(bought)
}

/// What the check's opportunities can pay for, with what is locked at the end.
fn menu(cx: &Cx, creature: &Creature, rolled: &RolledCheck) -> SpendMenu {
    let opportunities = rolled.kept.opportunities;
    let others = Others::new();
    let table = cx.content.opportunities.iter();
    let common = table.filter_map(|it| purchase(cx, creature, it, rolled, &others));
    let mut purchases = purchases::on_sale(cx, creature, rolled);
    purchases.extend(common);
    purchases.retain(|purchase| purchase.cost <= opportunities);
    purchases.sort_by_key(|purchase| !purchase.is_open());
    SpendMenu {
        opportunities,
        purchases,
        advised: Vec::new(),
    }
}

fn question(
    cx: &Cx,
    creature: &Creature,
    menu: &SpendMenu,
    rolled: &RolledCheck,
) -> Flow<Question> {
    let shape = Shape::Game(CheckShape::Spend(menu.clone()));
    if !cx.keeps_log {
        return Ok(Question::new(
            Kind::Spend,
            creature.id,
            String::new(),
            shape,
        ));
    }
    let opportunities = counted(menu.opportunities, "opportunity");
    let title = format!("{}: spend {opportunities} · {}", creature.name, rolled.ring);
    let (pool_now, _) = dice_pool::prepare(cx, &rolled.check, rolled.ring)?;
    let as_rolled = DicePool {
        scoring: rolled.scoring,
        ..pool_now
    };
    let result = capitalised(&verdict(&as_rolled, rolled.kept));
    let sheet = &creature.sheet;
    let strife = format!("strife {}/{}", sheet.strife, sheet.composure());
    let fatigue = format!("fatigue {}/{}", sheet.fatigue, sheet.endurance());
    let question = Question::new(Kind::Spend, creature.id, title, shape);
    Ok(question.noting(format!("{result}. Now {strife}, {fatigue}.")))
}

/// A foe buys what plainly helps it, and nothing that needs a judgement: a critical strike,
/// then its own techniques, then the rest in the order of the table.
fn foe_spendings(
    cx: &Cx,
    creature: &Creature,
    menu: &SpendMenu,
    rolled: &RolledCheck,
) -> Vec<Spending> {
    let targets = aimed_at(cx, &rolled.check);
    let targets: Vec<_> = targets
        .iter()
        .map(|target| InEffect::of(cx.content, target))
        .collect();
    let armor = targets
        .iter()
        .map(|target| target.resistance(false))
        .max()
        .unwrap_or(0);
    let is_defenceless = targets.iter().any(|target| !target.can_defend());
    let mut deadliness_counts = is_defenceless || !rolled.check.is_plain_strike();
    let mut unspent = menu.opportunities;
    let mut spendings = Vec::new();
    let benefit_of = |purchase: &Purchase| {
        let mut table = cx.content.opportunities.iter();
        table
            .find(|each| each.word == purchase.word)
            .map(|each| &each.does)
    };
    let mut open: Vec<_> = menu
        .purchases
        .iter()
        .filter(|purchase| purchase.is_open())
        .collect();
    open.sort_by_key(|purchase| benefit_of(purchase) != Some(&Benefit::Critical));
    for purchase in open {
        let benefit = benefit_of(purchase);
        let useful_times = match benefit {
            None if purchases::would_backfire(creature, &rolled.check, purchase) => 0,
            None | Some(Benefit::Critical | Benefit::Steadies) => u16::MAX,
            Some(Benefit::Deadlier) if deadliness_counts => u16::MAX,
            Some(Benefit::Pierces) => armor.into(),
            Some(Benefit::RemovesFatigue(_)) => creature.sheet.fatigue,
            Some(Benefit::RemovesStrife(_)) => creature.sheet.strife.saturating_sub(rolled.strife),
            Some(_) => 0,
        };
        let affordable_times = unspent / purchase.cost;
        let times = useful_times.min(purchase.most).min(affordable_times);
        unspent -= times * purchase.cost;
        if times > 0 && benefit == Some(&Benefit::Critical) {
            deadliness_counts = true;
        }
        spendings.extend((0..times).map(|_| Spending(purchase.word.clone(), None)));
    }
    spendings
}

/// How an opportunity is put to this creature, unless this check has no use for it.
fn purchase(
    cx: &Cx,
    creature: &Creature,
    opportunity: &Opportunity,
    rolled: &RolledCheck,
    others: &Others,
) -> Option<Purchase> {
    let is_too_dear =
        opportunity.cost > rolled.kept.opportunities && opportunity.does != Benefit::Snares;
    if is_too_dear || !applies(cx, opportunity, rolled) {
        return None;
    }
    let locked = unmet_need(cx, creature, opportunity, rolled);
    let objects = objects(cx, creature, &opportunity.does, rolled.ring, others);
    let has_nothing_to_name = objects.as_ref().is_some_and(Vec::is_empty);
    if has_nothing_to_name && locked.is_none() {
        return None;
    }
    let cost = match opportunity.does {
        Benefit::Snares => {
            let targets = aimed_at(cx, &rolled.check);
            let vigilances = targets
                .iter()
                .map(|target| InEffect::of(cx.content, target).vigilance());
            vigilances.max().unwrap_or(opportunity.cost)
        }
        _ => opportunity.cost,
    };
    let most = match opportunity.does {
        Benefit::Steadies => rolled.strife,
        _ if opportunity.repeats => u16::MAX,
        _ => 1,
    };
    Some(Purchase {
        word: opportunity.word.clone(),
        cost: cost.max(1),
        has_secret_cost: opportunity.does == Benefit::Snares,
        most,
        text: cx.words(&opportunity.text),
        objects: objects.unwrap_or_default(),
        locked,
    })
}

fn applies(cx: &Cx, opportunity: &Opportunity, rolled: &RolledCheck) -> bool {
    if opportunity.ring.is_some_and(|ring| ring != rolled.ring) {
        return false;
    }
    let check = &rolled.check;
    let has_passed = rolled.bonus().is_some();
    match opportunity.does {
        Benefit::Steadies => rolled.strife > 0,
        Benefit::Critical => has_passed && check.is_plain_strike(),
        Benefit::Pierces => has_passed && deals_physical_damage(check),
        Benefit::Deadlier => {
            has_passed && check.is_attack() && check.weapon_has(Quality::RazorEdged)
        }
        Benefit::Snares => check.is_attack() && check.weapon_has(Quality::Snaring),
        Benefit::Grants {
            to: Whom::Target, ..
        } => check.is_attack() && !aimed_at(cx, check).is_empty(),
        _ => true,
    }
}

/// With an Attack, and so that armor has a part in it.
fn deals_physical_damage(check: &Check) -> bool {
    let meets_armor =
        |results: &Results| results.damage.is_some() && !results.direct && !results.supernatural;
    let is_physical = check
        .technique()
        .is_some_and(|technique| meets_armor(&technique.results));
    is_physical
        && check.is_attack()
        && !check.is_finishing_blow()
        && !check.weapon_has(Quality::Supernatural)
}

/// What would unlock an opportunity, if it is locked.
fn unmet_need(
    cx: &Cx,
    creature: &Creature,
    opportunity: &Opportunity,
    rolled: &RolledCheck,
) -> Option<String> {
    let earth_stops_it = matches!(opportunity.does, Benefit::Critical | Benefit::Snares);
    if earth_stops_it && circumstances::is_against_earth(cx, &rolled.check) {
        return Some(NOT_IN_EARTH.into());
    }
    let options = &cx.campaign.options.game;
    match opportunity.needs? {
        Circumstance::Shadowlands if !options.shadowlands => Some("option shadowlands=yes".into()),
        Circumstance::TaintedThreat if !options.tainted_threat => {
            Some("option tainted-threat=yes".into())
        }
        Circumstance::Tainted if !creature.sheet.tainted => {
            Some(format!("set {} tainted=yes", creature.tag))
        }
        _ => None,
    }
}

/// What a benefit may be aimed at, as [`Purchase::objects`] has it. `None` if it takes no object.
fn objects(
    cx: &Cx,
    creature: &Creature,
    benefit: &Benefit,
    ring: Ring,
    others: &Others,
) -> Option<Vec<(Slug, Slug)>> {
    let held = || InEffect::of(cx.content, creature).conditions.into_iter();
    let ids: Vec<Slug> = match benefit {
        Benefit::Grants {
            to: Whom::Another, ..
        }
        | Benefit::StrifeOfAnother(_)
        | Benefit::Distracts => {
            return Some(others.get_or_init(|| other_creatures(cx, creature)).clone());
        }
        Benefit::Attunes => {
            let other_rings = Ring::ALL.iter().filter(|&&other| other != ring);
            other_rings.map(|ring| ring.word().into()).collect()
        }
        Benefit::Ignores => {
            let is_harmful = |id: &Slug| {
                cx.content
                    .condition(id)
                    .is_some_and(|rule| !rule.helpful && !rule.is_terrain())
            };
            held().filter(is_harmful).collect()
        }
        Benefit::Sheds(names) => {
            let is_named = |id: &Slug| names.iter().any(|name| id.starts_with(&**name));
            held().filter(is_named).collect()
        }
        _ => return None,
    };
    Some(ids.into_iter().map(|id| (id.clone(), id)).collect())
}

/// The tag and name of each that is not out of the fight.
fn other_creatures(cx: &Cx, creature: &Creature) -> Vec<(Slug, Slug)> {
    let roster = cx.campaign.roster.iter();
    roster
        .filter(|other| other.id != creature.id && !other.sheet.is_out())
        .map(|other| (Slug::new(other.tag.to_string()), Slug::new(&other.name)))
        .collect()
}
