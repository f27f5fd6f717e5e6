//! Techniques that are bought with opportunities.

use std::sync::Arc;

use super::figures::Figures;
use super::results::Use;
use super::{Blow, has_a_use, spend_its_use};
use crate::model::l5r::{
    Change, Check, Creature, Price, Purchase, Recipient, RolledCheck, Severity, Spending,
    Technique, Usage,
};
use crate::rules::Flow;
use crate::rules::l5r::benefits::Bought;
use crate::rules::l5r::spend::NOT_IN_EARTH;
use crate::rules::l5r::{Cx, circumstances};
use crate::words::counted;

/// A technique, with the opportunities that went on it.
pub type Paid = (Arc<Technique>, u16);

/// Those of its own that this check could buy.
pub fn on_sale(cx: &Cx, buyer: &Creature, rolled: &RolledCheck) -> Vec<Purchase> {
    let check = &rolled.check;
    let mut purchases = Vec::new();
    for technique in &buyer.sheet.techniques {
        let Usage::Purchase(price) = &technique.usage else {
            continue;
        };
        let results = &technique.results;
        let lacks_a_target = technique.needs_target() && check.targets().is_empty();
        let is_of_its_ring = technique.ring.is_none_or(|ring| ring == rolled.ring);
        if lacks_a_target || !is_of_its_ring || !fits(price, rolled) || !has_a_use(buyer, technique)
        {
            continue;
        }
        // A finishing blow deals no damage.
        let only_adds_damage =
            !results.has_instant() && matches!(results.changes[..], [(Change::ExtraDamage, _)]);
        if check.is_finishing_blow() && only_adds_damage && results.until.is_none() {
            continue;
        }
        let harms = results.critical.is_some() || !results.gives.is_empty();
        let earth_stops_it = harms
            && results.to != Some(Recipient::User)
            && circumstances::is_against_earth(cx, check);
        purchases.push(Purchase {
            word: technique.name.clone(),
            cost: price.cost.into(),
            has_secret_cost: false,
            most: if price.repeats { u16::MAX } else { 1 },
            text: match cx.keeps_log {
                true => technique.results_summary(),
                false => String::new(),
            },
            objects: Vec::new(),
            locked: earth_stops_it.then(|| NOT_IN_EARTH.into()),
        });
    }
    purchases
}

/// Whether it would give its buyer conditions or strife, for want of a target.
pub fn would_backfire(buyer: &Creature, check: &Check, purchase: &Purchase) -> bool {
    let Some(technique) = buyer.sheet.technique(&purchase.word) else {
        return false;
    };
    let results = &technique.results;
    let gives_strife = results
        .strife
        .as_ref()
        .is_some_and(|amount| amount.total(|_| 1) > 0);
    check.targets().is_empty()
        && results.to.is_none()
        && (gives_strife || !results.gives.is_empty())
}

fn fits(price: &Price, rolled: &RolledCheck) -> bool {
    let check = &rolled.check;
    let takes_any_skill = price.skills.is_empty() && price.groups.is_empty();
    let has_its_skill = check.known_skill().is_some_and(|skill| {
        price.skills.contains(&skill) || price.groups.contains(&skill.group())
    });
    let has_its_types = price
        .types
        .iter()
        .all(|&each| check.approach.kinds.contains(&each.into()));
    let has_hit = check.is_attack() && rolled.bonus().is_some();
    (takes_any_skill || has_its_skill) && has_its_types && (has_hit || !price.needs_hit)
}

/// With no `until`, these change the check's own blow, or the critical strike that it resists.
fn changes_of_the_blow(technique: &Technique, check: &Check) -> Vec<Change> {
    match technique.results.until {
        None if check.is_attack() => vec![Change::Severity, Change::ExtraDamage],
        None if check.resisted().is_some() => vec![Change::Severity],
        _ => Vec::new(),
    }
}

/// Pays for those that were named, and makes their changes to the blow. The rest of what they do
/// comes after the check's own result, in [`apply`].
pub fn buy(
    cx: &mut Cx,
    rolled: &RolledCheck,
    spendings: &[Spending],
    blow: &mut Blow,
) -> Flow<Vec<Paid>> {
    let buyer = cx.get(rolled.check.who)?;
    let mut bought = Vec::new();
    for technique in &buyer.sheet.techniques {
        let times = spendings
            .iter()
            .filter(|Spending(word, _)| *word == technique.name)
            .count();
        let (Usage::Purchase(price), Ok(times @ 1..)) = (&technique.usage, u16::try_from(times))
        else {
            continue;
        };
        let mut figures = Figures::of_roll(cx, rolled)?;
        figures.spent = times.saturating_mul(price.cost.into());
        let spent = counted(figures.spent, "opportunity");
        cx.say(format_args!(
            "{} spends {spent}: {}",
            buyer.name,
            technique.name.title()
        ));
        cx.in_brief(buyer.id, format_args!("buys {}", technique.name.title()));
        spend_its_use(cx, buyer.id, technique)?;
        let of_one_blow = changes_of_the_blow(technique, &rolled.check);
        for (change, amount) in &technique.results.changes {
            if of_one_blow.contains(change) {
                blow.change(*change, technique, figures.total(amount));
            }
        }
        bought.push((technique.clone(), figures.spent));
    }
    Ok(bought)
}

pub fn apply(cx: &mut Cx, rolled: &RolledCheck, bought: &Bought) -> Flow {
    let check = &rolled.check;
    for (technique, spent) in &bought.techniques {
        let mut figures = Figures::of_roll(cx, rolled)?.with_edge(bought.deadliness);
        figures.spent = *spent;
        let mut using = Use::new(technique, figures, check.targets());
        using.is_hostile = check.approach.is_hostile();
        using.of_one_blow = changes_of_the_blow(technique, check);
        using.steadfast = circumstances::targets_in_earth(cx, check);
        using.is_an_action = check.is_action();
        using.has_weapon = check.weapon().is_some() && technique.results.critical.is_some();
        let of_weapon = using
            .figures
            .weapon
            .as_ref()
            .filter(|_| check.weapon().is_some())
            .map(|weapon| Severity(weapon.deadliness.into()));
        using.deadliness = using.deadliness.or(of_weapon);
        using.apply(cx)?;
    }
    Ok(())
}
