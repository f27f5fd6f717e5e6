//! The actions of L5R as format 1 had them. Its other types have only gained what is left out when empty.

use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::model::CreatureId;
use crate::model::l5r::{Approach, Critical, Damage, Objective, Ring, Severity, Skill, Wound};
use crate::words::Slug;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    Damage {
        targets: Vec<CreatureId>,
        amount: Dice,
        damage: Damage,
    },
    Hit {
        who: CreatureId,
        amount: u16,
        damage: Damage,
    },
    Critical {
        who: CreatureId,
        critical: Critical,
    },
    Injure {
        who: CreatureId,
        ring: Ring,
        critical: Critical,
    },
    Wound {
        who: CreatureId,
        ring: Ring,
        wound: Wound,
    },
    Check {
        who: CreatureId,
        skill: Skill,
        tn: u8,
        approach: Approach,
    },
    Stance {
        who: CreatureId,
        ring: Ring,
    },
    Strife {
        who: CreatureId,
        change: i16,
    },
    Heal {
        targets: Vec<CreatureId>,
        amount: Dice,
    },
    Session,
    Strike(Strike),
    Guard {
        by: CreatureId,
        ward: CreatureId,
        approach: Approach,
    },
    Breathe(CreatureId),
    FirstAid {
        by: CreatureId,
        who: CreatureId,
        approach: Approach,
    },
    Treat {
        by: CreatureId,
        who: CreatureId,
        condition: Slug,
        approach: Approach,
    },
    Burn {
        who: CreatureId,
        strife: u16,
        damage: u16,
        deadliness: Severity,
    },
    Unmask(CreatureId),
    Wake(CreatureId),
    Duel {
        duelists: [CreatureId; 2],
        objective: Objective,
    },
    Bid(CreatureId),
    Opening {
        who: CreatureId,
        opponent: CreatureId,
        unmasked: bool,
    },
    Staredown(CreatureId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub by: CreatureId,
    pub target: CreatureId,
    pub weapon: Option<Slug>,
    pub approach: Approach,
    pub as_squad: bool,
    pub finishing: bool,
}
