//! A character's classes and weapons, and what is worked out from them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Ability, Edition, Feature, Sheet, Spellcasting};
use crate::model::{Pool, is_default};
use crate::words::{Slug, Word, vocabulary};

pub const HIT_DICE: &str = "Hit Dice";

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
    /// The class features that it has chosen, or has without their class.
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<Slug>,
    /// The scores that were given as 10. Any other 10 is only the default.
    #[serde(skip_serializing_if = "is_default")]
    pub given_tens: Vec<Ability>,
}

/// What follows from a [`Character`], its scores and the edition. Whatever the sheet itself says
/// stands before it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct WorkedOut {
    /// The rules that it follows. `None` if there was nothing to work out.
    #[serde(skip_serializing_if = "is_default")]
    pub edition: Option<Edition>,
    /// The sides of each Hit Die, largest first.
    #[serde(skip_serializing_if = "is_default")]
    pub hit_dice: Vec<u16>,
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

impl Character {
    /// Whether anything follows from it.
    pub fn gives_anything(&self) -> bool {
        !self.classes.is_empty()
            || !self.weapons.is_empty()
            || !self.mastery.is_empty()
            || !self.features.is_empty()
    }

    /// `fighter 2, wizard 5`. `None` if it has no class.
    pub fn in_words(&self) -> Option<String> {
        let each = self
            .classes
            .iter()
            .map(|(class, level)| format!("{} {level}", class.word()));
        each.reduce(|earlier, next| format!("{earlier}, {next}"))
    }

    /// The sum of its classes' levels. `None` if it has no class.
    pub fn level(&self) -> Option<u8> {
        let levels = self.classes.iter().map(|&(_, level)| level);
        levels.reduce(u8::saturating_add)
    }
}

impl Sheet {
    /// Its own, whatever form it is in.
    pub fn character(&self) -> &Character {
        &self.true_sheet().block.character
    }

    pub fn character_mut(&mut self) -> &mut Character {
        &mut Arc::make_mut(&mut self.true_sheet_mut().block).character
    }

    /// Whether somebody gave this score. A stat block with a rating gives them all.
    pub fn knows_score(&self, ability: Ability) -> bool {
        self.scores.get(ability) != 10
            || self.block.cr.is_some()
            || self.block.character.given_tens.contains(&ability)
    }

    /// Sets a score, and remembers that it was given.
    pub fn give_score(&mut self, ability: Ability, score: u8) {
        self.scores.set(ability, score);
        let is_noted = self.block.character.given_tens.contains(&ability);
        if !self.knows_score(ability) || (is_noted && score != 10) {
            let tens = &mut Arc::make_mut(&mut self.block).character.given_tens;
            tens.retain(|&each| each != ability);
            tens.extend((score == 10).then_some(ability));
        }
    }
}
