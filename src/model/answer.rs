use serde::{Deserialize, Serialize};

use super::dnd5e::Ability;
use super::l5r::{Adjustment, Spending};
use super::{CreatureId, Kind, Origin, is_default};
use crate::dice::symbols::Symbols;
use crate::words::{Slug, Text};

/// One reply to a question. A typed line may hold several: `cha 14`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Answer {
    /// Roll for me, or take what is offered.
    Default,
    Skip,
    /// It was put off until its moment had passed. It counts as skipped.
    Lapsed,
    /// A total from the table, with the flat bonus that it was taken to include.
    Total {
        total: i64,
        bonus: i64,
    },
    /// The face of one die.
    Face(u16),
    Number(u16),
    Pass,
    Fail,
    Critical,
    Yes,
    No,
    Names(Vec<Slug>),
    /// Makes the save with another ability, and asks again.
    Ability(Ability),
    /// Corrects the modifier, and asks again.
    Bonus(Option<Ability>, i16),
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

/// Answers given and dice thrown, in order.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tape {
    #[serde(skip_serializing_if = "is_default")]
    pub answers: Vec<Given>,
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Vec<RolledDie>,
}

impl Tape {
    pub fn extend(&mut self, later: Self) {
        self.answers.extend(later.answers);
        self.dice.extend(later.dice);
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Given {
    pub origin: Origin,
    pub who: CreatureId,
    pub kind: Kind,
    pub answer: Answer,
    /// What the answer took for granted, such as the dice behind a total. If that changes, it is asked again.
    #[serde(default, skip_serializing_if = "is_default")]
    pub basis: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RolledDie {
    pub origin: Origin,
    pub who: CreatureId,
    pub kind: Kind,
    pub sides: u16,
    pub face: u16,
}
