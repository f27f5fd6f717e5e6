//! The questions of L5R, and what the three of a check hold.

use serde::{Deserialize, Serialize};

use super::{Adjustment, Approach, L5r, Ring, Severity, Skill};
use crate::dice::odds::Scoring;
use crate::dice::symbols::{Face, Symbols};
use crate::model;
use crate::words::{Refusal, Slug, Text, vocabulary};

pub type Question = model::Question<L5r>;
pub type Shape = model::Shape<L5r>;
pub type Answer = model::Answer<L5r>;

vocabulary! {
    /// What a question is about.
    Kind, "question" {
        Bid = "bid",
        Check = "check",
        Damage = "damage",
        Deadliness = "deadliness",
        Defend = "defend",
        Explode = "explode",
        FinishingBlow = "finishing-blow",
        Healing = "healing",
        Initiative = "initiative",
        Keep = "keep",
        KeepExtra = "keep-extra",
        LimbScar = "limb-scar",
        MortalBlow = "mortal-blow",
        ParryWeapon = "parry-weapon",
        Resist = "resist",
        Ring = "ring",
        Scar = "scar",
        Spend = "spend",
        Strike = "strike",
    }
}

/// The questions of a check: the roll, the dice to keep, the opportunities to spend.
#[derive(Debug, Clone, PartialEq)]
pub enum CheckShape {
    DicePool(DicePool),
    Keep(Keeping),
    Spend(SpendMenu),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum CheckAnswer {
    /// What a player kept, explosions included.
    Kept(Symbols),
    Faces {
        ring: Vec<u16>,
        skill: Vec<u16>,
    },
    /// Dice to keep, counted from 1.
    Positions(Vec<usize>),
    /// Changes a check before its dice, and asks again.
    Adjust(Adjustment),
    /// A Shattering Parry, with the weapon or limb if one was named.
    Parry(Option<Slug>),
    Spend(Vec<Spending>),
}

/// A check that is about to be rolled.
#[derive(Debug, Clone, PartialEq)]
pub struct DicePool {
    pub ring: Ring,
    pub skill: Skill,
    pub scoring: Scoring,
    pub ring_dice: u8,
    pub skill_dice: u8,
    /// The most dice that may be kept, explosions aside.
    pub keep: u8,
    /// Kept on top of the dice, by an earlier opportunity.
    pub added: Symbols,
    pub aim: Aim,
    pub gains_strife: bool,
    /// The most kept strife that would not leave the creature Compromised.
    pub strife_to_spare: Option<u16>,
    pub bleeds: bool,
    /// Becoming Compromised would open it to a finishing blow.
    pub may_falter: bool,
    /// For a resist, the results of the table from the lightest up.
    pub table: Vec<TableResult>,
    /// Of the critical strike that this resists.
    pub severity: Option<Severity>,
    pub approach: Approach,
    /// Whether each is open to the creature now, or why not.
    pub seize: Result<(), Refusal>,
    pub adapt: Result<(), Refusal>,
    /// What a Shattering Parry could be made with.
    pub parry: Result<Vec<Slug>, Refusal>,
}

/// What a check is after, which decides the dice worth keeping.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Aim {
    /// A pass, or a lighter result on the table.
    Result,
    Bonus,
    /// Opportunities for a critical strike, and then bonus successes.
    Critical,
}

/// A result of the critical strike table, as it would fall on one creature.
#[derive(Debug, Clone, PartialEq)]
pub struct TableResult {
    pub from: Severity,
    pub name: Text,
    pub effect: String,
}

/// Dice on the table.
#[derive(Debug, Clone, PartialEq)]
pub struct Keeping {
    pub pool: DicePool,
    pub faces: Vec<Face>,
    /// The dice that Enter keeps, counted from 1.
    pub advised: Vec<usize>,
}

/// Opportunities in hand, and what they can buy.
#[derive(Debug, Clone, PartialEq)]
pub struct SpendMenu {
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
    /// Each has a second name that may be typed: a creature's name, beside its tag.
    pub objects: Vec<(Slug, Slug)>,
    /// What would switch it on, if it is off.
    pub locked: Option<String>,
}

/// One purchase, as it was called.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spending(pub Slug, pub Option<Slug>);

impl Purchase {
    pub fn is_open(&self) -> bool {
        self.locked.is_none()
    }
}

impl SpendMenu {
    pub fn purchase(&self, word: &Slug) -> Option<&Purchase> {
        self.purchases.iter().find(|each| each.word == *word)
    }

    pub fn cost<'a>(&self, spendings: impl IntoIterator<Item = &'a Spending>) -> u32 {
        let bought = spendings
            .into_iter()
            .filter_map(|Spending(word, _)| self.purchase(word));
        bought.map(|purchase| u32::from(purchase.cost)).sum()
    }
}
