use serde::{Deserialize, Serialize};

use super::{Ring, Severity, Skill};
use crate::dice::symbols::{Face, Symbols, shown};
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
    /// Changes the TN of its own checks that are of all these kinds.
    TnWhen(Vec<Checks>, i8),
    /// Changes its physical resistance.
    Resistance(i8),
    /// Changes the damage of its hits.
    ExtraDamage(i8),
    /// The ring that the game names for the check that ends it.
    TreatedWith(Ring),
    /// It is the ground that its bearer stands on.
    Terrain,
    /// Kept strife is also physical damage, which resistance lessens.
    Endangers,
    /// As the scene ends, it passes a check of this TN or is Afflicted.
    Defiles(u8),
    /// Nothing is seen beyond this range.
    Sight(u8),
    /// Its Attacks ignore one terrain.
    IgnoresTerrain,
    /// It moves one range band a turn.
    Crawls,
    /// It cannot channel.
    BreaksChannelling,
    /// It can make no invocation of this element.
    Offends(Ring),
    /// It ends with its bearer's next kihō.
    Enhancement,
    /// Dice that are held for its next check of this kind.
    Holds(Checks, Vec<Face>),
    /// The condition's source helps with its next action check.
    Assisted,
    /// The stance that it expects of its opponent. The players never see this.
    Predicts(Ring),
    /// It has put off its action.
    Waits,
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
    /// Against a critical strike or a technique.
    Resist,
    Hardship,
    Scrutiny,
    Martial,
    MartialArts,
    Ranged,
    AgainstTainted,
    AimedAt(CreatureId),
    NotAimedAt(CreatureId),
    /// Any but a Support action.
    Unfriendly,
    /// Invocations, mahō and shūji, and Schemes that are no kihō.
    Spoken,
    /// Meditation and Theology.
    Spiritual,
    WithSkill(Skill),
    /// An invocation or mahō of this element.
    Casting(Ring),
    ByTainted,
    ByOtherworldly,
}

impl Checks {
    /// Whether it takes in a check that is of all these kinds.
    pub fn covers(self, kinds: &[Self]) -> bool {
        match self {
            Self::All => true,
            Self::NotAimedAt(who) => !kinds.contains(&Self::AimedAt(who)),
            Self::Unfriendly => {
                kinds.iter().any(|kind| kind.is_hostile()) || !kinds.contains(&Self::Support)
            }
            _ => kinds.contains(&self),
        }
    }

    pub fn is_hostile(self) -> bool {
        matches!(self, Self::Attack | Self::Scheme)
    }

    fn words(self) -> String {
        match self {
            Self::All | Self::Unfriendly => "checks".into(),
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
            Self::Spoken => "Schemes, invocations, mahō and shūji".into(),
            Self::Spiritual => "Meditation and Theology".into(),
            Self::WithSkill(skill) => format!("{skill} checks"),
            Self::Casting(ring) => format!("{ring} invocations and mahō"),
            Self::ByTainted => "checks of the Tainted".into(),
            Self::ByOtherworldly => "checks of the Otherworldly".into(),
        }
    }

    /// The words that narrow another kind: `with Fire`.
    fn narrowing(self) -> String {
        match self {
            Self::With(ring) => format!("with {ring}"),
            Self::ByTainted => "by the Tainted".into(),
            Self::ByOtherworldly => "by the Otherworldly".into(),
            other => format!("that are {}", other.words()),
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

    pub fn extra_damage(&self) -> Option<i8> {
        match self {
            Self::ExtraDamage(change) => Some(*change),
            _ => None,
        }
    }

    pub fn resistance(&self) -> Option<i8> {
        match self {
            Self::Resistance(change) => Some(*change),
            _ => None,
        }
    }

    /// The change to the TN of its bearer's check, which is of all these kinds.
    pub fn tn_change(&self, kinds: &[Checks]) -> Option<i8> {
        match self {
            Self::Tn(checks, change) if checks.covers(kinds) => Some(*change),
            Self::TnWhen(all, change) if all.iter().all(|it| it.covers(kinds)) => Some(*change),
            _ => None,
        }
    }

    pub fn is_channelling(&self) -> bool {
        matches!(self, Self::Holds(Checks::Casting(_), _))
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
            Self::TnWhen(all, change) => {
                let (first, others) = all.split_first()?;
                let narrowed = others.iter().map(|each| format!(" {}", each.narrowing()));
                format!(
                    "{}{} {change:+} TN",
                    first.words(),
                    narrowed.collect::<String>()
                )
            }
            Self::Resistance(change) => format!("armor {change:+}"),
            Self::ExtraDamage(change) => format!("its hits deal {change:+} damage"),
            Self::Endangers => "kept strife is physical damage".into(),
            Self::Defiles(tn) => {
                format!("as the scene ends, TN {tn} Fitness or Meditation, or Afflicted")
            }
            Self::Sight(range) => format!("sight reaches range {range}"),
            Self::IgnoresTerrain => "its Attack ignores a terrain".into(),
            Self::Crawls => "moves one range band a turn".into(),
            Self::Offends(ring) => format!("no {ring} invocations"),
            Self::Enhancement => "until its next kihō".into(),
            Self::Holds(checks, faces) => format!("holds {} for {}", shown(faces), checks.words()),
            Self::Assisted => "a helper on its next action check".into(),
            Self::Predicts(ring) => format!("expects {ring} stance"),
            Self::Waits => "acts out of turn, with by=".into(),
            Self::Ends(_) | Self::TreatedWith(_) | Self::Terrain | Self::BreaksChannelling => {
                return None;
            }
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
