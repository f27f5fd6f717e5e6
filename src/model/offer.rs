//! What the rules allow but do not demand.

use serde::{Deserialize, Serialize};

use super::{CreatureId, Origin, is_default};
use crate::words::{Slug, Text};

/// Something optional that could have happened during the last command. Taking it plays that
/// command again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    /// Its owner.
    pub who: CreatureId,
    pub name: Text,
    /// What would come of it: `a miss`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outcome: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs_targets: bool,
    /// With targets, its command is an ordinary use, and does not take it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub can_be_aimed: bool,
    /// The other creature that it is about. While that one is hidden, so is the offer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tells_of: Option<CreatureId>,
    /// How many more times its owner could pay for it, if that is worth saying.
    #[serde(default, skip_serializing_if = "is_default")]
    pub left: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub preference: Preference,
    /// It is taken with `cast`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_spell: bool,
    /// The pools that it draws on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spends: Vec<Slug>,
}

impl Offer {
    pub fn new(who: CreatureId, name: &str, outcome: &str) -> Self {
        Self {
            who,
            name: name.into(),
            outcome: outcome.into(),
            needs_targets: false,
            can_be_aimed: false,
            tells_of: None,
            left: None,
            is_spell: false,
            preference: Preference::Last,
            spends: Vec::new(),
        }
    }

    /// Its name as a command spells it.
    pub fn slug(&self) -> Slug {
        Slug::new(&self.name)
    }
}

/// Which moment an offer is for, when one command gives it several.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Preference {
    #[default]
    Last,
    /// What it does lasts, and so helps at the later moments too.
    First,
    /// The one at which this is greatest, such as the damage that it would halve.
    Greatest(u32),
}

impl Preference {
    pub fn displaces(self, earlier: Self) -> bool {
        match (self, earlier) {
            (Self::First, Self::First) => false,
            (Self::Greatest(now), Self::Greatest(then)) => now >= then,
            _ => true,
        }
    }
}

/// What the GM says in taking an offer.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Taking {
    /// Often none.
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Vec<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub payment: Payment,
}

/// How a spell is paid for, if not in the cheapest way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Payment {
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_free: bool,
}

/// What became of an offer at one moment.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    pub origin: Origin,
    pub who: CreatureId,
    pub name: Slug,
    /// The pools that the offer draws on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spends: Vec<Slug>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub preference: Preference,
    #[serde(default, skip_serializing_if = "is_default")]
    pub taken: Option<Taking>,
}

impl Decision {
    pub fn is_about(&self, who: CreatureId, name: &Slug) -> bool {
        self.who == who && self.name == *name
    }

    /// Whether it was taken, and uses up what `offer` needs.
    pub fn rules_out(&self, offer: &Offer) -> bool {
        let shares_a_pool = self.spends.iter().any(|pool| offer.spends.contains(pool));
        self.taken.is_some() && self.who == offer.who && shares_a_pool
    }
}
