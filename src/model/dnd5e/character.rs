//! A character's classes and weapons, and what is worked out from them.

use serde::{Deserialize, Serialize};

use super::{Ability, Feature, Spellcasting};
use crate::model::{Pool, is_default};
use crate::words::{Slug, vocabulary};

vocabulary! {
    Class, "class" {
        Barbarian = "barbarian", Bard = "bard", Cleric = "cleric", Druid = "druid",
        Fighter = "fighter", Monk = "monk", Paladin = "paladin", Ranger = "ranger",
        Rogue = "rogue", Sorcerer = "sorcerer", Warlock = "warlock", Wizard = "wizard",
    }
}

/// What the GM or an import has said of a character.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Character {
    /// Each with its level. The first gives the saves.
    #[serde(skip_serializing_if = "is_default")]
    pub classes: Vec<(Class, u8)>,
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Vec<Slug>,
    /// The weapons whose mastery it uses.
    #[serde(skip_serializing_if = "is_default")]
    pub mastery: Vec<Slug>,
    /// The scores that were given as 10. Any other 10 is only the default.
    #[serde(skip_serializing_if = "is_default")]
    pub given_tens: Vec<Ability>,
}

/// What follows from a [`Character`], its scores and the edition. Whatever the sheet itself says
/// stands before it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorkedOut {
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
    #[serde(skip_serializing_if = "is_default")]
    pub saves: Vec<(Ability, i16)>,
    #[serde(skip_serializing_if = "is_default")]
    pub spellcasting: Spellcasting,
    /// Each full.
    #[serde(skip_serializing_if = "is_default")]
    pub pools: Vec<Pool>,
}
