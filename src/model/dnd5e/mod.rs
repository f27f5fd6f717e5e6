//! Dungeons & Dragons, fifth edition.

mod action;
mod d20_test;
mod effect;
mod sheet;
mod tables;
mod terms;

use serde::{Deserialize, Serialize};

pub use action::{Action, Attack, Blow, Call, Damage, Harm, Save};
pub use d20_test::D20Test;
pub use effect::{Effect, Roll, Speed};
pub use sheet::{Defence, Life, Scores, Sheet};
pub use tables::{ConditionRule, ConditionTable, ResolveRow};
pub use terms::{Ability, DamageType, Edition, Group, Protection, ResolveFor};

use super::{Game, System};
use crate::words::Refusal;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Dnd5e;

pub type Creature = super::Creature<Dnd5e>;
pub type Condition = super::Condition<Dnd5e>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub edition: Edition,
    pub resolve: ResolveFor,
}

impl Game for Dnd5e {
    const SYSTEM: System = System::Dnd5e;

    type Sheet = Sheet;
    type Effect = Effect;
    type Action = Action;
    type Options = Options;

    fn check(sheet: &Sheet) -> Result<(), Refusal> {
        sheet.check()
    }
}
