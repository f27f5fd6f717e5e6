//! What the three questions of a check hold: the roll, the dice to keep, the opportunities to spend.

use serde::{Deserialize, Serialize};

use super::{Approach, Ring, Severity, Skill};
use crate::dice::symbols::Face;
use crate::words::{Refusal, Slug};

/// A check that is about to be rolled.
#[derive(Debug, Clone, PartialEq)]
pub struct Pool {
    pub ring: Ring,
    pub skill: Skill,
    pub tn: u16,
    pub ring_dice: u8,
    pub skill_dice: u8,
    /// The most dice that may be kept, explosions aside.
    pub keep: u8,
    pub compromised: bool,
    /// Of the critical strike that this resists.
    pub severity: Option<Severity>,
    pub approach: Approach,
    /// Whether each is open to the creature now, or why not.
    pub seize: Result<(), Refusal>,
    pub adapt: Result<(), Refusal>,
    /// What a Shattering Parry could be made with.
    pub parry: Result<Vec<Slug>, Refusal>,
}

/// Dice on the table.
#[derive(Debug, Clone, PartialEq)]
pub struct Keeping {
    pub pool: Pool,
    pub faces: Vec<Face>,
    /// The dice that Enter keeps, counted from 1.
    pub advised: Vec<usize>,
}

/// Opportunities in hand, and what they can buy.
#[derive(Debug, Clone, PartialEq)]
pub struct Purse {
    pub opportunities: u16,
    pub purchases: Vec<Purchase>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Purchase {
    pub word: Slug,
    pub cost: u16,
    /// How often this check may buy it.
    pub most: u16,
    pub text: String,
    /// What it must be aimed at, as in `shed:prone`. Empty if it takes nothing.
    pub objects: Vec<Slug>,
    /// What would switch it on, if it is off.
    pub locked: Option<String>,
}

/// One purchase, as it was called.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spending(pub Slug, pub Option<Slug>);

impl Purse {
    pub fn cost(&self, spendings: &[Spending]) -> u32 {
        let bought =
            spendings.iter().filter_map(|Spending(word, _)| self.purchases.iter().find(|each| each.word == *word));
        bought.map(|purchase| u32::from(purchase.cost)).sum()
    }
}
