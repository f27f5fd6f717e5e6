//! Legend of the Five Rings, fifth edition.

mod action;
mod amount;
mod asking;
mod check;
mod duel;
mod effect;
mod equipment;
mod peculiarity;
mod range;
mod sheet;
mod skill;
mod tables;
mod technique;
mod terms;

use serde::{Deserialize, Serialize};

pub use action::{Action, Adjustment, Approach, Critical, Damage, Harm, TechniqueUse};
pub use amount::{Amount, Figure};
pub use asking::{
    Aim, Answer, CheckAnswer, CheckShape, DicePool, Keeping, Kind, Picking, Purchase, Question,
    Shape, SpendMenu, Spending, TableResult,
};
pub use check::{Check, Purpose, RolledCheck};
pub use duel::{Clash, Duel, Verdict};
pub use effect::{Checks, Effect, Ending};
pub use equipment::{Armor, Grip, Quality, Readiness, Weapon, Wear};
pub use peculiarity::{Peculiarity, PeculiarityKind};
pub use range::{FARTHEST_BAND, Reach, reach_words, read_reach};
pub use sheet::{Composure, PartInRound, Rings, Sheet};
pub use skill::{Skill, SkillGroup};
pub use tables::{
    Band, Benefit, Circumstance, ConditionRule, CriticalTable, Injury, Opportunity, Scars, Until,
    Whom,
};
pub use technique::{
    ActionType, Attempt, Change, Discipline, Lasting, Moment, Period, Price, Recipient, Resistance,
    Results, TERMS, Technique, Usage,
};
pub use terms::{Objective, ParryCost, Ring, Severity, Wound};

use super::{Game, System};
use crate::words::{Refusal, Text};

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

    fn has_default(shape: &CheckShape) -> bool {
        !matches!(shape, CheckShape::Finish(_))
    }

    fn left_to_gm(sheet: &Sheet) -> &[Text] {
        &sheet.unwritten
    }

    /// Scars stay, and so does damage to its gear.
    fn rested(sheet: &Sheet) -> Sheet {
        let mut rested = Sheet {
            fatigue: 0,
            strife: 0,
            dying: None,
            dead: false,
            parry_spent: false,
            treated: Vec::new(),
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
