//! A stat block's actions and traits, as data that the rules can run.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Amount, Attack, Event, Fill, Modifier, Predicate, Step, Trigger};
use crate::model::{Pool, Refill, is_default};
use crate::words::{Slug, Text, vocabulary, with_full_stop};

/// The pools that a kind of action draws on.
pub const REACTION: &str = "reaction";
pub const LEGENDARY_ACTIONS: &str = "legendary-actions";
/// The pool that counts a hydra's living heads.
pub const HEADS: &str = "Heads";

/// An attack, a breath, a trait or a spell. No two on one sheet share a name.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Feature {
    pub name: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: FeatureKind,
    #[serde(skip_serializing_if = "is_default")]
    pub limit: Option<Limit>,
    /// In the place of its limit's uses, while its owner is in its lair.
    #[serde(skip_serializing_if = "is_default")]
    pub uses_in_lair: Option<u8>,
    /// The pool that a use is taken from, if that has another name than the feature.
    #[serde(skip_serializing_if = "is_default")]
    pub pool: Option<Text>,
    /// How much of that pool one use takes, if not 1.
    #[serde(skip_serializing_if = "is_default")]
    pub spends: Option<Amount>,
    /// It can be used only once in each turn, whoever's that is.
    #[serde(skip_serializing_if = "is_default")]
    pub once_a_turn: bool,
    /// It passes over those that it has struck in this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub each_once_a_turn: bool,
    /// What each target must be. Others are passed over.
    #[serde(skip_serializing_if = "is_default")]
    pub affects: Vec<Predicate>,
    /// In legendary actions, if more than one.
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Targets,
    /// Whom it reaches, and whatever else only a map could show, in a few words: `60-ft cone`.
    #[serde(skip_serializing_if = "is_default")]
    pub area: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub magical: bool,
    /// Using it takes concentration, which keeps up the conditions that it gives.
    #[serde(skip_serializing_if = "is_default")]
    pub concentration: bool,
    /// It is a stat block's Spellcasting, whose spells are on the sheet's list at their own costs.
    #[serde(skip_serializing_if = "is_default")]
    pub has_spell_list: bool,
    /// Its `Choose` is asked once, and the answer holds for each such feature of the sheet.
    #[serde(skip_serializing_if = "is_default")]
    pub keeps_choice: bool,
    /// What using it does.
    #[serde(skip_serializing_if = "is_default")]
    pub steps: Vec<Step>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    #[serde(skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
    /// What is left to the GM, in whole sentences.
    #[serde(skip_serializing_if = "is_default")]
    pub manual: Text,
    /// What it does, for the sheet, where the words that are made from its rules would be a riddle.
    #[serde(skip_serializing_if = "is_default")]
    pub summary: Text,
    /// The user's own wording, from an import.
    #[serde(skip_serializing_if = "is_default")]
    pub text: Text,
}

vocabulary! {
    /// The part of a stat block that a feature stands in.
    #[derive(Default)]
    FeatureKind, "kind of action" {
        Trait = "trait", #[default] Action = "action", Bonus = "bonus", Reaction = "reaction",
        Legendary = "legendary", Lair = "lair",
    }
}

/// Whom one use of a feature can be aimed at.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Targets {
    #[default]
    Any,
    One,
    Itself,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Limit {
    /// It comes back on a d6 of at least this.
    Recharge(u8),
    PerDay(u8),
    /// Any rest brings it back.
    PerRest(u8),
    /// It comes back as the creature's turn starts.
    PerRound,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recharge(6) => write!(f, "recharge 6"),
            Self::Recharge(least) => write!(f, "recharge {least}-6"),
            Self::PerDay(uses) => write!(f, "{uses}/day"),
            Self::PerRest(uses) => write!(f, "{uses}/rest"),
            Self::PerRound => write!(f, "1/round"),
        }
    }
}

impl Limit {
    pub fn uses(self) -> u8 {
        match self {
            Self::Recharge(_) | Self::PerRound => 1,
            Self::PerDay(uses) | Self::PerRest(uses) => uses,
        }
    }

    /// The same limit, with so many uses.
    pub fn with_uses(self, uses: u8) -> Self {
        match self {
            Self::PerDay(_) => Self::PerDay(uses),
            Self::PerRest(_) => Self::PerRest(uses),
            Self::Recharge(_) | Self::PerRound => self,
        }
    }

    /// The pool that it makes, full.
    pub fn pool(self, name: &str) -> Pool {
        Pool::full(name, self.uses().into(), self.refill())
    }

    fn refill(self) -> Refill {
        match self {
            Self::Recharge(least) => Refill::Recharge(least),
            Self::PerDay(_) => Refill::Long,
            Self::PerRest(_) => Refill::Short,
            Self::PerRound => Refill::Turn,
        }
    }
}

impl Feature {
    /// Whether the rules run any of it.
    pub fn is_automated(&self) -> bool {
        !self.steps.is_empty() || !self.modifiers.is_empty() || !self.triggers.is_empty()
    }

    /// All that is known of one that nothing runs: what its title leaves to the GM, and its text.
    pub fn all_in_words(&self) -> String {
        match (&*self.manual, &*self.text) {
            (words, "") | ("", words) => words.into(),
            (manual, text) => format!("{} {text}", with_full_stop(manual)),
        }
    }

    /// Whether it can be used as it stands, with nothing to fill in.
    pub fn is_settled(&self) -> bool {
        self.spends.is_none() && self.steps.iter().all(Step::is_settled)
    }

    pub fn has_trigger_on(&self, event: Event) -> bool {
        self.triggers.iter().any(|trigger| trigger.on == event)
    }

    /// The heads that it gives, and the damage in one turn that kills one.
    pub fn heads(&self) -> Option<(u8, u16)> {
        self.modifiers.iter().find_map(|modifier| match *modifier {
            Modifier::Heads(count, damage) => Some((count, damage)),
            _ => None,
        })
    }

    /// The facts that the GM may state of it in an `attack` or a `use`.
    pub fn facts_of_attacks(&self) -> Vec<Slug> {
        let mut feature = self.clone();
        feature.modifiers.retain(|it| !it.is_on_checks_or_saves());
        // A target that a tag spares is as well left out.
        let is_a_tag = |it: &Predicate| matches!(it.innermost(), Predicate::Tag(_));
        feature.affects.retain(|it| !is_a_tag(it));
        feature.facts()
    }

    /// The attack that it starts with.
    pub fn attack(&self) -> Option<&Attack> {
        match self.steps.first() {
            Some(Step::Attack(attack)) => Some(attack),
            _ => None,
        }
    }

    pub fn needs_targets(&self) -> bool {
        !self.steps.is_empty() && self.targets != Targets::Itself
    }

    /// What it does if its area is empty: a lich still teleports with nobody near.
    pub fn steps_with_no_targets(&self) -> Option<&[Step]> {
        match &self.steps[..] {
            [own @ Step::OnItself(_), ..]
                if !self.area.is_empty() && self.targets == Targets::Any =>
            {
                Some(std::slice::from_ref(own))
            }
            _ => None,
        }
    }

    /// The name of the pool that counts its uses, if any does.
    pub fn pool_name(&self) -> Option<&Text> {
        self.pool.as_ref().or(self.limit.map(|_| &self.name))
    }

    /// The pool that its limit makes, full.
    pub fn own_pool(&self) -> Option<Pool> {
        Some(self.limit?.pool(self.pool_name()?))
    }

    /// Whether a use takes nothing from any pool.
    pub fn is_free(&self) -> bool {
        let has_a_price = matches!(self.kind, FeatureKind::Reaction | FeatureKind::Legendary);
        !has_a_price && self.pool_name().is_none()
    }

    /// What one use takes: each pool, and how much of it.
    pub fn costs(&self) -> impl Iterator<Item = (Slug, u32)> {
        let uses = self.spends.as_ref().map_or(1, |amount| amount.bonus());
        let uses = uses.try_into().unwrap_or(0);
        let of_its_limit = self.pool_name().map(|name| (Slug::new(name), uses));
        let of_its_kind = match self.kind {
            FeatureKind::Reaction => Some((Slug::new(REACTION), 1)),
            FeatureKind::Legendary => {
                Some((Slug::new(LEGENDARY_ACTIONS), self.cost.unwrap_or(1).into()))
            }
            _ => None,
        };
        of_its_limit.into_iter().chain(of_its_kind)
    }
}
