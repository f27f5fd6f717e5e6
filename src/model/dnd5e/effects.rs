//! All that a condition does, and the ways in which it can end.

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use super::effect_list::EffectList;
use super::{Ability, Feature, Modifier, Predicate, Step, Trigger};

/// What a condition or a Resolve result does. A file has it as one list, in any order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "EffectList", into = "EffectList")]
pub struct Effects {
    /// Done to its bearer once, as it is gained.
    pub steps: Vec<Step>,
    pub modifiers: Vec<Modifier>,
    pub triggers: Vec<Trigger>,
    /// Its bearer has these for as long as it lasts.
    pub features: Vec<Feature>,
    pub endings: Vec<Ending>,
}

impl Effects {
    /// Whether all of it is over as soon as it is gained.
    pub fn is_instant(&self) -> bool {
        self.modifiers.is_empty()
            && self.triggers.is_empty()
            && self.features.is_empty()
            && self.endings.is_empty()
    }

    pub fn ending(ending: Ending) -> Self {
        Self {
            endings: vec![ending],
            ..Self::default()
        }
    }
}

/// A way for a condition to end, besides its timer and its casting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, VariantNames)]
pub enum Ending {
    /// With any healing or rest.
    UntilHealed,
    /// Once its bearer has an initiative.
    UntilInitiative,
    /// On a save with this DC, made as each of its bearer's turns ends.
    EndsOnSave(Ability, u8),
    /// That save is against magic.
    Magical,
    /// On a check with this DC, which is the GM's to call.
    Escape(u8),
    /// When the creature that it is from is Incapacitated, or gone.
    EndsWithSource,
    /// When its bearer is Incapacitated.
    NeedsWits,
    /// As soon as this is true of its bearer.
    EndsIf(Predicate),
}
