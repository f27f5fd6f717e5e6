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
    /// The pools that it draws on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spends: Vec<Slug>,
}

impl Offer {
    /// Its name as a command spells it.
    pub fn slug(&self) -> Slug {
        Slug::new(&self.name)
    }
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
    /// The targets, often none, if it was taken.
    #[serde(default, skip_serializing_if = "is_default")]
    pub taken: Option<Vec<CreatureId>>,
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
