use serde::{Deserialize, Serialize};

use super::{Check, Checks, Objective, PeculiarityKind, Ring, RolledCheck, Severity, Skill, Wound};
use crate::dice::Dice;
use crate::model::{CreatureId, Duration, is_default};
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
    /// A Strike, a Guard, or any other technique that is an action.
    Use(TechniqueUse),
    /// A check that a rule has called for. It is no action.
    Resist(Box<Check>),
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
    Concede(CreatureId),
    Predict {
        who: CreatureId,
        ring: Ring,
    },
    Center {
        who: CreatureId,
        skill: Skill,
    },
    Maneuver {
        who: CreatureId,
        /// The band that it makes for.
        toward: Option<u8>,
        /// `None` for a move of one band with no check.
        approach: Option<Approach>,
    },
    Assist {
        by: CreatureId,
        who: CreatureId,
    },
    Challenge {
        by: CreatureId,
        who: CreatureId,
        objective: Objective,
        approach: Approach,
    },
    /// Readies or reloads a weapon.
    Prepare {
        who: CreatureId,
        weapon: Option<Slug>,
    },
    /// One weapon, which takes an action; or all, which is the GM's to declare.
    Sheathe {
        who: CreatureId,
        weapon: Option<Slug>,
    },
    Wait {
        who: CreatureId,
        event: Text,
    },
    TreatFatigue {
        by: CreatureId,
        who: CreatureId,
        approach: Approach,
    },
    TreatWound {
        by: CreatureId,
        who: CreatureId,
        ring: Ring,
        approach: Approach,
    },
    Repair {
        by: CreatureId,
        who: CreatureId,
        item: Slug,
        approach: Approach,
    },
    /// What a technique gives that nobody resists.
    Suffer {
        who: CreatureId,
        harm: Harm,
    },
    /// Its opponent has predicted that stance, so it takes another.
    LeaveStance {
        who: CreatureId,
        ring: Ring,
    },
    /// What mahō costs one who has kept too much strife.
    Taint {
        who: CreatureId,
        ring: Ring,
    },
}

impl Action {
    /// The creature whose action in a conflict this is. A finishing blow is out of turn, and
    /// nobody's.
    pub fn actor(&self) -> Option<CreatureId> {
        match self {
            Self::Use(using) => Some(using.by).filter(|_| !using.finishing),
            Self::Check { who, approach, .. } => Some(*who).filter(|_| approach.has_action_type()),
            Self::Breathe(who)
            | Self::Predict { who, .. }
            | Self::Center { who, .. }
            | Self::Maneuver { who, .. }
            | Self::Prepare { who, .. }
            | Self::Sheathe {
                who,
                weapon: Some(_),
            }
            | Self::Wait { who, .. }
            | Self::FirstAid { by: who, .. }
            | Self::Treat { by: who, .. }
            | Self::Assist { by: who, .. } => Some(*who),
            _ => None,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TechniqueUse {
    pub by: CreatureId,
    /// Strike and Guard are on no sheet, and the rules find them by name.
    pub technique: Slug,
    pub targets: Vec<CreatureId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<Slug>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub approach: Approach,
    /// The rest of its squad help.
    #[serde(default, skip_serializing_if = "is_default")]
    pub as_squad: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub finishing: bool,
    /// It is not made on a target that has fallen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub while_up: bool,
}

impl TechniqueUse {
    pub const STRIKE: &str = "strike";
    pub const GUARD: &str = "guard";

    pub fn new(by: CreatureId, technique: &str, targets: Vec<CreatureId>) -> Self {
        Self {
            by,
            technique: technique.into(),
            targets,
            weapon: None,
            approach: Approach::default(),
            as_squad: false,
            while_up: false,
            finishing: false,
        }
    }
}

/// What a creature suffers unless it resists.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Harm {
    pub conditions: Vec<Slug>,
    pub lasts: Option<Duration>,
    pub ends_with_scene: bool,
    pub critical: Option<Critical>,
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
    /// Of `by`'s Attack.
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Option<Slug>,
    /// The physical resistance that it ignores.
    #[serde(skip_serializing_if = "is_default")]
    pub pierces: u16,
    /// The resistance that it meets, where a critical strike lands first and may damage the armor.
    #[serde(skip_serializing_if = "is_default")]
    pub resistance: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub unholy: bool,
    /// It is no creature's blow.
    #[serde(skip_serializing_if = "is_default")]
    pub from_terrain: bool,
    /// A technique dealt it, so a target that has died since is passed over.
    #[serde(skip_serializing_if = "is_default")]
    pub from_technique: bool,
    /// A trigger dealt it, so it sets off no other.
    #[serde(skip_serializing_if = "is_default")]
    pub from_trigger: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Critical {
    /// Before any condition changes it.
    pub severity: Severity,
    pub razor_edged: bool,
    pub by: Option<CreatureId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub unholy: bool,
    /// As for [`Damage`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_technique: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_trigger: bool,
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
    #[serde(skip_serializing_if = "is_default")]
    pub passion: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub anxiety: bool,
    /// It spends its own Adapted: -1 TN.
    #[serde(skip_serializing_if = "is_default")]
    pub adapted: bool,
    /// This creature, at whom the check is aimed, spends its Adapted: +1 TN.
    #[serde(skip_serializing_if = "is_default")]
    pub against_adapted: Option<CreatureId>,
    #[serde(skip_serializing_if = "is_default")]
    pub tn: i8,
    /// The skill by the name that the GM typed, with ranks that are not the sheet's.
    #[serde(skip_serializing_if = "is_default")]
    pub other_skill: Option<(Text, u8)>,
    /// What sort of action it is.
    #[serde(skip_serializing_if = "is_default")]
    pub kinds: Vec<Checks>,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Option<CreatureId>,
}

impl Approach {
    pub fn apply(&mut self, kind: PeculiarityKind) {
        match kind {
            PeculiarityKind::Distinction => self.distinction = true,
            PeculiarityKind::Adversity => self.adversity = true,
            PeculiarityKind::Passion => self.passion = true,
            PeculiarityKind::Anxiety => self.anxiety = true,
        }
    }

    /// Whether one of this kind bears on the check, and its opposite does not cancel it.
    pub fn has(&self, kind: PeculiarityKind) -> bool {
        match kind {
            PeculiarityKind::Distinction => self.distinction && !self.adversity,
            PeculiarityKind::Adversity => self.adversity && !self.distinction,
            PeculiarityKind::Passion => self.passion && !self.anxiety,
            PeculiarityKind::Anxiety => self.anxiety && !self.passion,
        }
    }

    pub fn has_rerolls(&self) -> bool {
        self.distinction != self.adversity
    }

    /// An Attack or a Scheme.
    pub fn is_hostile(&self) -> bool {
        self.kinds.iter().any(|kind| kind.is_hostile())
    }

    pub fn has_action_type(&self) -> bool {
        let is_passive = |kind: &Checks| matches!(kind, Checks::Hardship | Checks::Scrutiny);
        !self.kinds.iter().all(is_passive)
    }
}

/// A change to a check that is called before its dice are rolled.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Adjustment {
    Seize,
    Distinction,
    Adversity,
    Adapted,
    Tn(i8),
    Severity(Severity),
    Ring(Ring),
    Passion,
    Anxiety,
    /// One of its advantages, disadvantages or scars.
    Named(Slug),
}
