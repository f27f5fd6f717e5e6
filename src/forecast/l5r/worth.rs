//! What a creature expects of a technique, in points of fatigue. These are guesses to choose by,
//! and no figure of a forecast comes from them.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::content::l5r::Content;
use crate::dice::odds::{Odds, Scoring, chance_to_pass};
use crate::model::l5r::{Amount, Change, Creature, Lasting, Technique};
use crate::rules::l5r::{Figures, InEffect, has_fallen};

/// Raising one who has fallen comes before anything else.
const RAISING: f64 = 100.0;
const A_CONDITION: f64 = 2.0;
/// For each point.
const SEVERITY: f64 = 0.8;
const STRIFE: f64 = 0.4;
/// The rounds for which something that lasts the scene is taken to matter.
const ROUNDS_TO_COME: f64 = 2.5;
/// The share of what may be resisted that is taken to get through.
const UNRESISTED: f64 = 0.5;

/// The dice of a check, and what they must reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Roll {
    pub ring: u8,
    pub ranks: u8,
    pub tn: u16,
    pub is_fire: bool,
    pub is_compromised: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Prospect {
    pub chance: f64,
    /// The mean, if it passes.
    pub bonus: f64,
}

/// The odds of each roll that has come up so far.
#[derive(Default)]
pub struct Prospects(RefCell<BTreeMap<Roll, Prospect>>);

impl Prospects {
    pub fn of(&self, roll: Roll) -> Prospect {
        let mut known = self.0.borrow_mut();
        *known.entry(roll).or_insert_with(|| {
            let scoring = Scoring {
                tn: roll.tn,
                fire: roll.is_fire,
                compromised: roll.is_compromised,
            };
            let chances = Odds::new(scoring).of_pool(roll.ring, roll.ranks, roll.ring);
            let chance = chance_to_pass(&chances);
            let weighted = chances.iter();
            let weighted = weighted.map(|&(bonus, it)| f64::from(bonus.unwrap_or(0)) * it);
            Prospect {
                chance,
                bonus: weighted.sum::<f64>() / chance.max(f64::MIN_POSITIVE),
            }
        })
    }
}

/// What a pass is worth against an enemy.
pub fn on_enemy(
    content: &Content,
    technique: &Technique,
    figures: &Figures,
    enemy: &Creature,
) -> f64 {
    let results = &technique.results;
    let target = InEffect::of(content, enemy);
    let total = |amount: &Option<Amount>| amount.as_ref().map_or(0, |it| figures.count(it));

    let resistance = match results.direct {
        true => 0,
        false => target.resistance(results.supernatural),
    };
    let damage = total(&results.damage);
    // Even a blow that armor should stop may be lucky.
    let through = f64::from(damage.saturating_sub(resistance.into())) + 0.01 * f64::from(damage);
    let new_conditions = results.gives.iter().filter(|it| !enemy.holds(it)).count();
    let mut resistible = A_CONDITION * new_conditions as f64;
    resistible += SEVERITY * f64::from(total(&results.critical));
    if results.resist.is_some() {
        resistible *= UNRESISTED;
    }
    let strife = match target.is_compromised() {
        true => 0,
        false => total(&results.strife),
    };
    through + resistible + STRIFE * f64::from(strife)
}

/// What a pass is worth to one of its own side.
pub fn on_ally(technique: &Technique, figures: &Figures, ally: &Creature) -> f64 {
    let results = &technique.results;
    let sheet = &ally.sheet;
    if has_fallen(ally) {
        let healed = results.heal.as_ref().map_or(0, |it| figures.count(it));
        let would_rise = sheet.fatigue.saturating_sub(healed) <= sheet.endurance();
        let is_only_spent = !sheet.is_out() && !ally.holds("unconscious");
        return if would_rise && is_only_spent {
            RAISING
        } else {
            0.0
        };
    }
    if ally.holds(results.called.as_ref().unwrap_or(&technique.name)) {
        return 0.0;
    }
    let worth = |(change, amount): &(Change, Amount)| {
        let in_a_round = f64::from(figures.total(amount))
            * match change {
                Change::Armor => 0.5,
                Change::ExtraDamage | Change::TnAt => 0.7,
                Change::OwnTn => -1.0,
                Change::Severity => -0.1,
            };
        match technique.lasting(*change) {
            Some(Lasting::Scene) => in_a_round * ROUNDS_TO_COME,
            _ => in_a_round,
        }
    };
    results.changes.iter().map(worth).sum()
}
