//! Dungeons & Dragons, fifth edition.

mod action;
mod asking;
mod block;
mod d20_test;
mod effect;
mod feature;
mod sheet;
mod tables;
mod terms;

use serde::{Deserialize, Serialize};

pub use action::{Action, Blow, Call, Damage, Harm};
pub use asking::{Answer, D20Answer, Kind, Question, Shape};
pub use block::{Block, Challenge, Regeneration};
pub use d20_test::D20Test;
pub use effect::{Effect, Roll, Speed};
pub use feature::{Attack, Does, Feature, Lasts, Limit, Rider, Save, Slot};
pub use sheet::{Defence, Life, Scores, Sheet, Spent};
pub use tables::{ConditionRule, ConditionTable, ResolveRow};
pub use terms::{
    Ability, DamageType, Edition, Group, HitPoints, Protection, ResolveFor, Size, Weaponry,
};

use super::{Game, System};
use crate::words::{Refusal, Word, capitalised};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Dnd5e;

pub type Creature = super::Creature<Dnd5e>;
pub type Condition = super::Condition<Dnd5e>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub edition: Edition,
    pub resolve: ResolveFor,
    pub hp: HitPoints,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct House {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resolve: Option<Vec<ResolveRow>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conditions: Option<ConditionTable>,
}

impl Game for Dnd5e {
    const SYSTEM: System = System::Dnd5e;

    type Sheet = Sheet;
    type Effect = Effect;
    type Action = Action;
    type Options = Options;
    type House = House;
    type Kind = Kind;
    type Shape = D20Test;
    type Answer = D20Answer;

    const INITIATIVE: Kind = Kind::Initiative;
    const PLAIN_ROLL: Kind = Kind::Check;
    const AMOUNTS: &[Kind] = &[Kind::Damage, Kind::Healing];

    fn is_roll(_: &D20Test) -> bool {
        true
    }

    fn rested(sheet: &Sheet) -> Sheet {
        let (temp_hp, life, exhaustion, last_stand_spent, concentration, spent, lair_of) =
            Default::default();
        Sheet {
            hp: sheet.max_hp,
            temp_hp,
            life,
            exhaustion,
            last_stand_spent,
            concentration,
            spent,
            lair_of,
            ..sheet.clone()
        }
    }

    fn share_block(original: &Sheet, copy: &mut Sheet) {
        copy.block = original.block.clone();
    }

    fn about(sheet: &Sheet) -> String {
        let rating = sheet
            .block
            .cr
            .map(|cr| format!(", CR {cr}"))
            .or(sheet.level.map(|level| format!(", level {level}")));
        let kind = format!("{} {}", capitalised(sheet.size.word()), sheet.block.kind);
        format!("{}{}", kind.trim_end(), rating.unwrap_or_default())
    }

    fn is_backstage(sheet: &Sheet) -> bool {
        sheet.lair_of.is_some()
    }

    fn check(sheet: &Sheet) -> Result<(), Refusal> {
        sheet.check()
    }
}
