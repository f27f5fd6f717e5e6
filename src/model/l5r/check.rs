//! A check, and what it is for.

use serde::{Deserialize, Serialize};

use super::{Approach, Critical, Kind, Quality, Ring, Severity, Skill, Weapon};
use crate::dice::odds::Scoring;
use crate::dice::symbols::Symbols;
use crate::model::CreatureId;
use crate::words::{Slug, Text};

/// A check that some rule calls for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Check {
    pub who: CreatureId,
    /// `Akio resists`.
    pub title: Text,
    pub skill: Skill,
    pub tn: u8,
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
    Strike {
        target: CreatureId,
        /// As it is gripped.
        weapon: Weapon,
        finishing: bool,
    },
    Guard {
        ward: CreatureId,
    },
    FirstAid {
        patient: CreatureId,
    },
    Treat {
        patient: CreatureId,
        condition: Slug,
    },
}

impl Check {
    pub fn kind(&self) -> Kind {
        match self.purpose {
            Purpose::Initiative => Kind::Initiative,
            Purpose::Resist(_) => Kind::Resist,
            Purpose::Strike { .. } => Kind::Strike,
            _ => Kind::Check,
        }
    }

    pub fn is_action(&self) -> bool {
        match self.purpose {
            Purpose::Other { is_action } => is_action,
            Purpose::Initiative | Purpose::Resist(_) => false,
            _ => true,
        }
    }

    /// A Strike that is no finishing blow, and so deals damage.
    pub fn is_plain_strike(&self) -> bool {
        matches!(
            self.purpose,
            Purpose::Strike {
                finishing: false,
                ..
            }
        )
    }

    pub fn weapon(&self) -> Option<&Weapon> {
        if let Purpose::Strike { weapon, .. } = &self.purpose {
            Some(weapon)
        } else {
            None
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

    /// The creature that makes it, and any other that it acts on.
    pub fn involved(&self) -> Vec<CreatureId> {
        match self.purpose {
            Purpose::Strike { target: other, .. }
            | Purpose::Guard { ward: other }
            | Purpose::FirstAid { patient: other }
            | Purpose::Treat { patient: other, .. } => vec![self.who, other],
            Purpose::Other { .. } | Purpose::Initiative | Purpose::Resist(_) => vec![self.who],
        }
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
