//! The questions of 5e, and the answers that only a d20 takes.

use serde::{Deserialize, Serialize};

use super::{Ability, Dnd5e};
use crate::model;
use crate::words::vocabulary;

pub type Question = model::Question<Dnd5e>;
pub type Shape = model::Shape<Dnd5e>;
pub type Answer = model::Answer<Dnd5e>;

vocabulary! {
    /// What a question is about.
    Kind, "question" {
        Attack = "attack",
        Check = "check",
        Choice = "choice",
        Concentration = "concentration",
        Damage = "damage",
        DeathSave = "death-save",
        Die = "die",
        Fortitude = "fortitude",
        Healing = "healing",
        Indomitable = "indomitable",
        Initiative = "initiative",
        LastStand = "last-stand",
        LegendaryResistance = "legendary-resistance",
        Level = "level",
        Recharge = "recharge",
        ResolveSave = "resolve-save",
        ResolveTable = "resolve-table",
        Save = "save",
        Score = "score",
        SpellAttack = "spell-attack",
        SpellDc = "spell-dc",
        SpellModifier = "spell-mod",
    }
}

/// What can be said to a d20 test, besides its total or its die.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum D20Answer {
    Pass,
    Fail,
    Critical,
    /// Makes the save with another ability, and asks again.
    Ability(Ability),
    /// Corrects the modifier, and asks again.
    Bonus(Option<Ability>, i16),
}
