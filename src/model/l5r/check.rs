//! A check, and what it is for.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Approach, Attempt, Checks, Critical, Harm, Kind, Objective, Quality, Ring, Severity, Skill,
    Technique, TechniqueUse, Weapon,
};
use crate::dice::odds::Scoring;
use crate::dice::symbols::Symbols;
use crate::model::{CreatureId, is_default};
use crate::words::{Slug, Text, Word};

/// A check that some rule calls for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub who: CreatureId,
    /// `Akio resists`.
    pub title: Text,
    pub skill: Skill,
    pub tn: u8,
    /// The TNs that take its place with some rings.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tn_by_ring: Vec<(Ring, u8)>,
    /// The only rings that it can be made with, unless this is empty.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rings: Vec<Ring>,
    /// The stance that its maker had in the scene which has just ended, and called for it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_stance: Option<Ring>,
    pub approach: Approach,
    pub purpose: Purpose,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Purpose {
    /// The GM applies the result.
    Other {
        is_action: bool,
    },
    Initiative,
    Resist(Critical),
    Technique {
        technique: Arc<Technique>,
        targets: Vec<CreatureId>,
        /// As it is gripped.
        weapon: Option<Weapon>,
        finishing: bool,
    },
    /// Against a technique, or defiled ground.
    Withstand(Harm),
    Maneuver {
        toward: Option<u8>,
    },
    Challenge {
        foe: CreatureId,
        objective: Objective,
    },
    FirstAid {
        patient: CreatureId,
    },
    Treat {
        patient: CreatureId,
        condition: Slug,
    },
    TreatFatigue {
        patient: CreatureId,
    },
    TreatWound {
        patient: CreatureId,
        ring: Ring,
    },
    /// A week's rest for the wound on this ring.
    BedRest(Ring),
    Repair {
        owner: CreatureId,
        item: Slug,
    },
}

impl Check {
    pub fn new(who: CreatureId, title: String, skill: Skill, tn: u8, purpose: Purpose) -> Self {
        Self {
            who,
            title: title.into(),
            skill,
            tn,
            tn_by_ring: Vec::new(),
            rings: Vec::new(),
            last_stance: None,
            approach: Approach::default(),
            purpose,
        }
    }

    pub fn with(self, approach: &Approach) -> Self {
        Self {
            approach: approach.clone(),
            ..self
        }
    }

    /// Before anything changes it.
    pub fn tn_with(&self, ring: Ring) -> u8 {
        let own = self.tn_by_ring.iter().find(|(each, _)| *each == ring);
        own.map_or(self.tn, |&(_, tn)| tn)
    }

    pub fn allows(&self, ring: Ring) -> bool {
        self.rings.is_empty() || self.rings.contains(&ring)
    }

    pub fn open_rings(&self) -> Vec<Ring> {
        Ring::ALL
            .iter()
            .copied()
            .filter(|&ring| self.allows(ring))
            .collect()
    }

    /// `None` for a skill that the game does not have.
    pub fn known_skill(&self) -> Option<Skill> {
        let is_other = |(name, _): &(Text, u8)| **name != *self.skill.to_string();
        let is_unknown = self.approach.other_skill.as_ref().is_some_and(is_other);
        (!is_unknown).then_some(self.skill)
    }

    pub fn kind(&self) -> Kind {
        match self.purpose {
            Purpose::Initiative => Kind::Initiative,
            Purpose::Resist(_) => Kind::Resist,
            _ if self
                .technique()
                .is_some_and(|it| it.name == *TechniqueUse::STRIKE) =>
            {
                Kind::Strike
            }
            _ => Kind::Check,
        }
    }

    pub fn is_action(&self) -> bool {
        match self.purpose {
            Purpose::Other { is_action } => is_action,
            Purpose::Initiative | Purpose::BedRest(_) => false,
            _ => !self.is_resist(),
        }
    }

    /// Against a critical strike, a technique or the ground.
    pub fn is_resist(&self) -> bool {
        matches!(self.purpose, Purpose::Resist(_) | Purpose::Withstand(_))
    }

    pub fn is_attack(&self) -> bool {
        self.approach.kinds.contains(&Checks::Attack)
    }

    pub fn technique(&self) -> Option<&Technique> {
        match &self.purpose {
            Purpose::Technique { technique, .. } => Some(technique),
            _ => None,
        }
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        self.technique()?.attempt()
    }

    pub fn is_finishing_blow(&self) -> bool {
        matches!(
            self.purpose,
            Purpose::Technique {
                finishing: true,
                ..
            }
        )
    }

    /// Strike itself, or a technique that counts as one.
    pub fn is_strike(&self) -> bool {
        self.attempt().is_some_and(|attempt| attempt.is_strike)
    }

    /// Whether Silenced hinders it.
    pub fn is_spoken(&self) -> bool {
        match self.attempt().and_then(|attempt| attempt.discipline) {
            Some(discipline) => discipline != super::Discipline::Kiho,
            None => self.approach.kinds.contains(&Checks::Scheme),
        }
    }

    /// A Strike that is no finishing blow, and so deals damage.
    pub fn is_plain_strike(&self) -> bool {
        self.is_strike() && !self.is_finishing_blow()
    }

    pub fn weapon(&self) -> Option<&Weapon> {
        match &self.purpose {
            Purpose::Technique { weapon, .. } => weapon.as_ref(),
            _ => None,
        }
    }

    pub fn weapon_has(&self, quality: Quality) -> bool {
        self.weapon().is_some_and(|weapon| weapon.has(quality))
    }

    /// The critical strike that it resists.
    pub fn resisted(&self) -> Option<Critical> {
        if let Purpose::Resist(critical) = self.purpose {
            Some(critical)
        } else {
            None
        }
    }

    pub fn severity(&self) -> Option<Severity> {
        self.resisted().map(|critical| critical.severity)
    }

    /// Those that it is aimed at.
    pub fn targets(&self) -> &[CreatureId] {
        match &self.purpose {
            Purpose::Technique { targets, .. } => targets,
            Purpose::Challenge { foe: other, .. }
            | Purpose::FirstAid { patient: other }
            | Purpose::Treat { patient: other, .. }
            | Purpose::TreatFatigue { patient: other }
            | Purpose::TreatWound { patient: other, .. }
            | Purpose::Repair { owner: other, .. } => std::slice::from_ref(other),
            _ => self.approach.target.as_slice(),
        }
    }

    /// The creature that makes it, and any others that it acts on.
    pub fn involved(&self) -> Vec<CreatureId> {
        [&[self.who], self.targets()].concat()
    }
}

/// A check whose dice are kept and whose strife has landed. Its opportunities are still to spend.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RolledCheck {
    pub check: Check,
    pub ring: Ring,
    pub scoring: Scoring,
    pub kept: Symbols,
    /// The strife that the check gave.
    pub strife: u16,
}

impl RolledCheck {
    /// The bonus successes, if it passed.
    pub fn bonus(&self) -> Option<u16> {
        self.scoring.bonus(self.kept)
    }

    pub fn shortfall(&self) -> u16 {
        self.scoring.tn.saturating_sub(self.kept.successes)
    }
}
