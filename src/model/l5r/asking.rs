//! The questions of L5R, and what those of a check hold.

use serde::{Deserialize, Serialize};

use super::{Adjustment, Approach, L5r, Peculiarity, Ring, Severity, Skill};
use crate::dice::odds::Scoring;
use crate::dice::symbols::{Die, Face, Symbols};
use crate::model::{self, Choice};
use crate::words::{Refusal, Slug, Text, vocabulary};

pub type Question = model::Question<L5r>;
pub type Shape = model::Shape<L5r>;
pub type Answer = model::Answer<L5r>;

vocabulary! {
    /// What a question is about.
    Kind, "question" {
        Bid = "bid",
        Center = "center",
        Challenge = "challenge",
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
        Reroll = "reroll",
        Resist = "resist",
        Ring = "ring",
        Scar = "scar",
        Spend = "spend",
        Strike = "strike",
    }
}

/// The questions of a check: the roll, the dice to pick, the opportunities to spend. A duel has two
/// more.
#[derive(Debug, Clone, PartialEq)]
pub enum CheckShape {
    DicePool(DicePool),
    Keep(Keeping),
    Spend(SpendMenu),
    /// A number up to this, or a concession.
    Bid {
        most: u16,
    },
    /// No, or one of these Attacks. Yes is the first.
    Finish(Vec<Choice>),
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
    /// Dice to keep or to reroll, counted from 1.
    Positions(Vec<usize>),
    /// Changes a check before its dice, and asks again.
    Adjust(Adjustment),
    /// A Shattering Parry, with the weapon or limb if one was named.
    Parry(Option<Slug>),
    Spend(Vec<Spending>),
    /// Dice that are channelled, or held by Center.
    Hold(Vec<Face>),
    Concede,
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
    /// Why kept strife is damage too, if it is: `Bleeding`.
    pub hurt_by: Option<String>,
    /// The kept strife that brings a backlash.
    pub backlash_at: Option<u16>,
    /// Dice from an earlier action. Those that were channelled stand in for as many of the pool.
    pub channelled: Vec<Face>,
    pub centered: Vec<Face>,
    /// The rings that it could be made with instead.
    pub rings: Vec<Ring>,
    /// The creature's advantages, disadvantages and scars.
    pub peculiarities: Vec<Peculiarity>,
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
    pub channel: Result<(), Refusal>,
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
    /// Dice to hold for later. Nothing is resolved.
    Hold,
}

impl DicePool {
    /// How many of a kind are rolled now.
    pub fn to_roll(&self, die: Die) -> u8 {
        let whole = match die {
            Die::Ring => self.ring_dice,
            Die::Skill => self.skill_dice,
        };
        let held = self
            .channelled
            .iter()
            .filter(|face| face.die == die)
            .count();
        whole.saturating_sub(held.try_into().unwrap_or(u8::MAX))
    }

    pub fn has_held_dice(&self) -> bool {
        !self.channelled.is_empty() || !self.centered.is_empty()
    }

    pub fn brings_backlash(&self, kept: Symbols) -> bool {
        self.backlash_at.is_some_and(|least| kept.strife >= least)
    }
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
    pub picking: Picking,
    /// The dice that Enter picks, counted from 1.
    pub advised: Vec<usize>,
}

/// What dice are picked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Picking {
    Keep,
    /// Up to two are rerolled.
    Distinction,
    /// Two that show a success are rerolled.
    Adversity,
}

impl Picking {
    pub const REROLLS: usize = 2;
}

/// Opportunities in hand, and what they can buy.
#[derive(Debug, Clone, PartialEq)]
pub struct SpendMenu {
    pub opportunities: u16,
    pub purchases: Vec<Purchase>,
    /// What a foe would buy by itself.
    pub advised: Vec<Spending>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Purchase {
    pub word: Slug,
    pub cost: u16,
    /// Its cost is a figure of the target's.
    pub has_secret_cost: bool,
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
