use serde::{Deserialize, Serialize};

use super::{Checks, Objective, Ring, RolledCheck, Severity, Skill, Wound};
use crate::dice::Dice;
use crate::model::{CreatureId, is_default};
use crate::words::{Slug, Text};

/// One step of the L5R rules.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Action {
    /// Rolls the amount once, then gives each target its hit.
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
    /// The resist.
    Critical {
        who: CreatureId,
        critical: Critical,
    },
    /// The table, once the resist has settled the severity.
    Injure {
        who: CreatureId,
        ring: Ring,
        critical: Critical,
    },
    /// A wound that comes from no critical strike.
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
    /// The check that ends a condition.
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
    /// A duelist has faltered, and its opponent may make a finishing blow.
    Opening {
        who: CreatureId,
        opponent: CreatureId,
        unmasked: bool,
    },
    Staredown(CreatureId),
    /// The rest of a check whose strife has landed: its opportunities, and what it was for.
    Conclude(Box<RolledCheck>),
    /// After a finishing blow has hit this duelist: the duel ends at once if that met its
    /// objective.
    Judge(CreatureId),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Strike {
    pub by: CreatureId,
    pub target: CreatureId,
    pub weapon: Option<Slug>,
    pub approach: Approach,
    /// The rest of its squad help.
    pub as_squad: bool,
    pub finishing: bool,
}

/// How damage lands.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Damage {
    #[serde(skip_serializing_if = "is_default")]
    pub by: Option<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub deadliness: Option<Severity>,
    #[serde(skip_serializing_if = "is_default")]
    pub razor_edged: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub supernatural: bool,
    /// It passes resistance.
    #[serde(skip_serializing_if = "is_default")]
    pub direct: bool,
    /// The target pays a Void point not to defend.
    #[serde(skip_serializing_if = "is_default")]
    pub undefended: bool,
    /// Of `by`'s Strike.
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<Slug>,
    /// The physical resistance that it ignores.
    #[serde(skip_serializing_if = "is_default")]
    pub pierces: u16,
    /// The resistance that it meets, where a critical strike lands first and may damage the armor.
    #[serde(skip_serializing_if = "is_default")]
    pub resistance: Option<u8>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Critical {
    /// Before any condition changes it.
    pub severity: Severity,
    pub razor_edged: bool,
    pub by: Option<CreatureId>,
}

/// What a creature brings to a check, beyond its ring and skill.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Approach {
    /// Seize the Moment: a Void point for one more ring die, rolled and kept.
    #[serde(skip_serializing_if = "is_default")]
    pub seize: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub skilled_help: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub unskilled_help: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub distinction: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub adversity: bool,
    /// It spends its own Adapted: -1 TN.
    #[serde(skip_serializing_if = "is_default")]
    pub adapted: bool,
    /// This creature, at whom the check is aimed, spends its Adapted: +1 TN.
    #[serde(skip_serializing_if = "is_default")]
    pub against_adapted: Option<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub tn: i8,
    /// A skill that no sheet holds, by name, with the ranks in it.
    #[serde(skip_serializing_if = "is_default")]
    pub other_skill: Option<(Text, u8)>,
    /// What sort of action it is.
    #[serde(skip_serializing_if = "is_default")]
    pub kinds: Vec<Checks>,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<CreatureId>,
}

impl Approach {
    pub fn has_rerolls(&self) -> bool {
        self.distinction || self.adversity
    }

    /// An Attack or a Scheme.
    pub fn is_hostile(&self) -> bool {
        self.kinds
            .iter()
            .any(|kind| matches!(kind, Checks::Attack | Checks::Scheme))
    }
}

/// A change to a check that is called before its dice are rolled.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Adjustment {
    Seize,
    Distinction,
    Adversity,
    Adapted,
    Tn(i8),
    Severity(Severity),
    Ring(Ring),
}
