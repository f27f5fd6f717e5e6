use serde::{Deserialize, Serialize};

use super::{Ring, Severity, Skill};
use crate::dice::symbols::Symbols;
use crate::model::CreatureId;
use crate::words::{Slug, Text};

/// One thing that a condition does. Wounds, standard conditions and what opportunities buy use the
/// same words.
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
    /// Changes the TN of checks that are aimed at it.
    TnAgainst(Checks, i8),
    /// Its checks keep these symbols besides their dice.
    Keeps(Checks, Symbols),
    /// Others take this much strife to aim an Attack or Scheme at it.
    Daunts(u16),
    /// Another condition has no effect on it.
    Ignores(Slug),
    IgnoresStrife,
    LessStrife(u16),
    LessFatigue(u16),
    /// After each of its actions. The damage passes resistance. Its critical strikes after the
    /// first are twice as severe.
    Burns {
        strife: u16,
        damage: u16,
        deadliness: Severity,
    },
    /// Of one instance that burns: it has caused its first critical strike.
    HasSeared,
    /// Its first kill in a scene gives it a Void point.
    VoidFromFirstKill,
    /// Its initiative starts from vigilance, and then this ends.
    Surprised,
    /// It ends as a turn of its own ends in which it took no such action.
    EndsWithout(Vec<Checks>),
    /// A check with this skill and TN ends it.
    Treated(Skill, u8),
    /// It ends once it has been of use.
    Once,
    /// It ends with its bearer's next check, of use or not.
    UntilNextCheck,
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
    /// Against a critical strike.
    Resist,
    Hardship,
    Scrutiny,
    Martial,
    MartialArts,
    Ranged,
    AgainstTainted,
    AimedAt(CreatureId),
    NotAimedAt(CreatureId),
}

impl Checks {
    /// Whether it takes in a check that is of all these kinds.
    pub fn covers(self, kinds: &[Self]) -> bool {
        match self {
            Self::All => true,
            Self::NotAimedAt(who) => !kinds.contains(&Self::AimedAt(who)),
            _ => kinds.contains(&self),
        }
    }

    fn words(self) -> String {
        match self {
            Self::All => "checks".into(),
            Self::With(ring) => format!("{ring} checks"),
            Self::Attack => "Attacks".into(),
            Self::Scheme => "Schemes".into(),
            Self::Support => "Support".into(),
            Self::Movement => "Movement".into(),
            Self::Resist => "resists".into(),
            Self::Hardship => "checks against hardship".into(),
            Self::Scrutiny => "scrutiny".into(),
            Self::Martial => "Martial checks".into(),
            Self::MartialArts => "Martial Arts checks".into(),
            Self::Ranged => "Ranged checks".into(),
            Self::AgainstTainted => "checks at the Tainted".into(),
            Self::AimedAt(_) => "checks at its source".into(),
            Self::NotAimedAt(_) => "checks not aimed at its source".into(),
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
    pub fn severity_taken(&self) -> Option<i8> {
        match self {
            Self::SeverityTaken(change) => Some(*change),
            _ => None,
        }
    }

    pub fn severity_given(&self) -> Option<i8> {
        match self {
            Self::SeverityGiven(change) => Some(*change),
            _ => None,
        }
    }

    pub fn burns(&self) -> bool {
        matches!(self, Self::Burns { .. })
    }

    /// The effect in a few words. An ending has none: it is shown beside the name.
    pub fn phrase(&self) -> Option<String> {
        Some(match self {
            Self::Tn(_, 0) => return None,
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
            Self::TnAgainst(checks, change) => format!("{} at it {change:+} TN", checks.words()),
            Self::Keeps(checks, Symbols { strife: 0, .. }) => {
                format!("{} keep an extra opportunity", checks.words())
            }
            Self::Keeps(checks, _) => format!("{} keep an extra strife", checks.words()),
            Self::Daunts(strife) => format!("Attacks and Schemes at it cost {strife} strife"),
            Self::Ignores(condition) => format!("ignores {}", condition.title()),
            Self::IgnoresStrife => "ignores kept strife".into(),
            Self::LessStrife(less) => format!("strife gained is {less} less"),
            Self::LessFatigue(less) => format!("fatigue gained is {less} less"),
            Self::Burns { strife, damage, .. } => {
                format!("{strife} strife and {damage} damage after each action")
            }
            Self::HasSeared => "its critical strikes are now twice as severe".into(),
            Self::VoidFromFirstKill => "its first kill gives a Void point".into(),
            Self::Surprised => "initiative from vigilance".into(),
            Self::EndsWithout(_) => "ends after a turn without one".into(),
            Self::Treated(skill, tn) => format!("`treat`: TN {tn} {skill}"),
            Self::Once => "once".into(),
            Self::UntilNextCheck => "on its next check".into(),
            Self::Ends(_) => return None,
        })
    }

    /// The effect of buying it so many times over.
    pub fn times(&self, times: u16) -> Self {
        let scaled = |change: &i8| change.saturating_mul(times.try_into().unwrap_or(i8::MAX));
        match self {
            Self::Tn(checks, change) => Self::Tn(*checks, scaled(change)),
            Self::SeverityTaken(change) => Self::SeverityTaken(scaled(change)),
            effect => effect.clone(),
        }
    }
}
