use serde::{Deserialize, Serialize};

use super::Ring;
use crate::words::Text;

/// One thing that a condition does. Wounds, standard conditions and what opportunities buy use the same words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    /// Changes the TN of its own checks.
    Tn(Checks, i8),
    /// Changes the severity of critical strikes on it.
    SeverityTaken(i8),
    /// Changes the severity of critical strikes that it inflicts.
    SeverityGiven(i8),
    VigilanceOne,
    /// Kept strife is also physical damage.
    Bleeds,
    /// It can neither act nor defend.
    Senseless,
    FixedStance,
    DoublesStrife,
    NoRecovery,
    /// Something for the GM to apply.
    Reminder(Text),
    Ends(Ending),
}

/// When a condition goes by itself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Scene,
    Night,
    Session,
}

/// The checks that an effect applies to.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Checks {
    All,
    With(Ring),
    Attack,
    Scheme,
    Support,
    Movement,
}

impl Checks {
    fn words(self) -> String {
        match self {
            Self::All => "checks".into(),
            Self::With(ring) => format!("{ring} checks"),
            Self::Attack => "Attacks".into(),
            Self::Scheme => "Schemes".into(),
            Self::Support => "Support".into(),
            Self::Movement => "Movement".into(),
        }
    }
}

impl Ending {
    pub fn words(self) -> &'static str {
        match self {
            Self::Scene => "scene",
            Self::Night => "night",
            Self::Session => "session",
        }
    }
}

impl Effect {
    /// The effect in a few words. An ending has none: it is shown beside the name.
    pub fn phrase(&self) -> Option<String> {
        Some(match self {
            Self::Tn(checks, change) => format!("{} {change:+} TN", checks.words()),
            Self::SeverityTaken(change) => format!("severity taken {change:+}"),
            Self::SeverityGiven(change) => format!("severity given {change:+}"),
            Self::VigilanceOne => "vigilance 1".into(),
            Self::Bleeds => "kept strife is damage".into(),
            Self::Senseless => "cannot act or defend".into(),
            Self::FixedStance => "no change of stance".into(),
            Self::DoublesStrife => "strife gained and removed is doubled".into(),
            Self::NoRecovery => "no recovery as a scene ends".into(),
            Self::Reminder(text) => text.to_string(),
            Self::Ends(_) => return None,
        })
    }
}
