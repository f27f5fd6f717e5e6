//! Legend of the Five Rings, fifth edition.

mod action;
mod asking;
mod check;
mod effect;
mod equipment;
mod sheet;
mod tables;
mod terms;

use serde::{Deserialize, Serialize};

pub use action::{Action, Adjustment, Approach, Critical, Damage, Strike};
pub use asking::{
    Aim, Answer, CheckAnswer, CheckShape, DicePool, Keeping, Kind, Purchase, Question, Shape,
    SpendMenu, Spending, TableResult,
};
pub use check::{Check, Purpose, RolledCheck};
pub use effect::{Checks, Effect, Ending};
pub use equipment::{Armor, Grip, Quality, Weapon, Wear};
pub use sheet::{Composure, Duel, Rings, Sheet};
pub use tables::{
    Band, Benefit, Circumstance, ConditionRule, CriticalTable, Injury, Opportunity, Scars, Until,
    Whom,
};
pub use terms::{Objective, ParryCost, Ring, Severity, Skill, Wound};

use super::{Game, System};
use crate::words::Refusal;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct L5r;

pub type Creature = super::Creature<L5r>;
pub type Condition = super::Condition<L5r>;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub shadowlands: bool,
    pub tainted_threat: bool,
    pub parry_cost: ParryCost,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct House {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub critical: Option<CriticalTable>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conditions: Option<Vec<ConditionRule>>,
}

impl Game for L5r {
    const SYSTEM: System = System::L5r;

    type Sheet = Sheet;
    type Effects = Vec<Effect>;
    type Action = Action;
    type Options = Options;
    type House = House;
    type Kind = Kind;
    type Shape = CheckShape;
    type Answer = CheckAnswer;

    const INITIATIVE: Kind = Kind::Initiative;
    const PLAIN_ROLL: Kind = Kind::Check;
    const AMOUNTS: &[Kind] = &[Kind::Damage, Kind::Healing];

    fn is_roll(shape: &CheckShape) -> bool {
        matches!(shape, CheckShape::DicePool(_))
    }

    /// Scars stay, and so does damage to its gear.
    fn rested(sheet: &Sheet) -> Sheet {
        let mut rested = Sheet {
            fatigue: 0,
            strife: 0,
            dying: None,
            dead: false,
            parry_spent: false,
            ..sheet.clone()
        };
        rested.leave_scene();
        rested
    }

    fn about(sheet: &Sheet) -> String {
        let role = if sheet.minion {
            "minion"
        } else if sheet.kind.is_empty() {
            "character"
        } else {
            "adversary"
        };
        let taint = if sheet.tainted { "Tainted" } else { "" };
        let mut words = vec![taint, &sheet.kind, role];
        words.retain(|word| !word.is_empty());
        format!("{}, rank {}", words.join(" "), sheet.rank)
    }

    fn check_effects(effects: &Vec<Effect>) -> Result<(), Refusal> {
        super::check_length("effects", effects)
    }

    fn check(sheet: &Sheet) -> Result<(), Refusal> {
        sheet.check()
    }
}
