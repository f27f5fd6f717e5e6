//! Techniques: actions, purchases with opportunities, and triggers.
//!
//! A technique is typed as one line, and saved as that line too.

mod checking;
mod reading;
mod summary;
mod terms;
mod writing;

use serde::{Deserialize, Serialize};

pub use terms::TERMS;

use super::{Amount, Checks, Effect, Figure, Reach, Ring, Skill, SkillGroup};
use crate::model::{Pool, Refill};
use crate::words::{Slug, Text, is_same_name, vocabulary};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Technique {
    pub name: Slug,
    pub usage: Usage,
    /// The only ring that it can be used with.
    pub ring: Option<Ring>,
    pub per: Option<Period>,
    pub results: Results,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Usage {
    Action(Attempt),
    Purchase(Price),
    Trigger(Moment),
}

/// The check of an action.
#[derive(Debug, Clone, PartialEq)]
pub struct Attempt {
    /// Its user rolls the best of these. With none, it rolls its weapon's.
    pub skills: Vec<Skill>,
    pub tn: Amount,
    /// The most that it can have, if that is not 1.
    pub targets: Option<Amount>,
    pub reach: Option<Reach>,
    pub types: Vec<ActionType>,
    pub discipline: Option<Discipline>,
    /// It counts as a Strike, so opportunities can buy a critical strike.
    pub is_strike: bool,
    /// It draws a sheathed weapon.
    pub is_iaijutsu: bool,
    /// The bonus successes that all but its changes need.
    pub burst: Option<u8>,
}

/// What a purchase costs, and which checks can buy it.
#[derive(Debug, Clone, PartialEq)]
pub struct Price {
    pub cost: u8,
    pub repeats: bool,
    /// The check has one of these skills or groups, unless both are empty.
    pub skills: Vec<Skill>,
    pub groups: Vec<SkillGroup>,
    /// It has all of these.
    pub types: Vec<ActionType>,
    pub needs_hit: bool,
}

/// What a technique does.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Results {
    pub damage: Option<Amount>,
    pub supernatural: bool,
    pub direct: bool,
    pub deadliness: Option<Amount>,
    pub critical: Option<Amount>,
    pub heal: Option<Amount>,
    pub strife: Option<Amount>,
    pub gives: Vec<Slug>,
    /// A pass avoids `gives` and `critical`.
    pub resist: Option<Resistance>,
    pub changes: Vec<(Change, Amount)>,
    /// The only type of action that a change to the TN at its bearer applies to.
    pub against: Option<ActionType>,
    pub until: Option<Lasting>,
    /// The condition that holds its changes, if not one of its own name.
    pub called: Option<Slug>,
    /// Who gets all of it, in place of the usual ones.
    pub to: Option<Recipient>,
    pub say: Text,
}

/// The check with which a target resists.
#[derive(Debug, Clone, PartialEq)]
pub struct Resistance {
    pub skill: Skill,
    pub tn: Amount,
    pub tn_by_ring: Vec<(Ring, Amount)>,
}

vocabulary! {
    ActionType, "type of action" {
        Attack = "attack", Scheme = "scheme", Support = "support", Movement = "movement",
    }
}

vocabulary! {
    Discipline, "kind of technique" {
        Invocation = "invocation", Kiho = "kiho", Shuji = "shuji", Maho = "maho",
    }
}

vocabulary! {
    /// When a trigger is offered.
    Moment, "moment" {
        CriticalTaken = "crit-taken", CriticalDealt = "crit-dealt", DamageTaken = "damage-taken",
        Hit = "hit",
    }
}

vocabulary! {
    /// A figure that a technique or a condition changes.
    Change, "change" {
        Armor = "armor", Severity = "severity", ExtraDamage = "extra-damage", OwnTn = "own-tn",
        TnAt = "tn-at",
    }
}

vocabulary! { Period, "period" { Round = "round", Scene = "scene", Session = "session" } }
vocabulary! { Lasting, "duration" { Turn = "turn", Scene = "scene" } }
vocabulary! { Recipient, "recipient" { User = "self", Other = "other" } }

impl From<ActionType> for Checks {
    fn from(action_type: ActionType) -> Self {
        match action_type {
            ActionType::Attack => Self::Attack,
            ActionType::Scheme => Self::Scheme,
            ActionType::Support => Self::Support,
            ActionType::Movement => Self::Movement,
        }
    }
}

impl Change {
    /// What a condition does to make this change. See [`Results::against`].
    pub fn effect(self, by: i8, against: Option<ActionType>) -> Effect {
        match self {
            Self::Armor => Effect::Resistance(by),
            Self::Severity => Effect::SeverityTaken(by),
            Self::ExtraDamage => Effect::ExtraDamage(by),
            Self::OwnTn => Effect::Tn(Checks::All, by),
            Self::TnAt => Effect::TnAgainst(against.map_or(Checks::Unfriendly, Checks::from), by),
        }
    }
}

impl Usage {
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Action(_) => "action",
            Self::Purchase(_) => "purchase",
            Self::Trigger(_) => "trigger",
        }
    }
}

impl Attempt {
    pub fn is_attack(&self) -> bool {
        self.types.contains(&ActionType::Attack)
    }

    pub fn is_hostile(&self) -> bool {
        self.is_attack() || self.types.contains(&ActionType::Scheme)
    }

    /// An invocation or mahō: it can be channelled, and has a backlash.
    pub fn is_casting(&self) -> bool {
        matches!(
            self.discipline,
            Some(Discipline::Invocation | Discipline::Maho)
        )
    }
}

impl Results {
    fn amounts(&self) -> impl Iterator<Item = &Amount> {
        let single = [
            &self.damage,
            &self.deadliness,
            &self.critical,
            &self.heal,
            &self.strife,
        ];
        let changes = self.changes.iter().map(|(_, amount)| amount);
        let resists = self.resist.iter().flat_map(|resist| {
            let by_ring = resist.tn_by_ring.iter().map(|(_, tn)| tn);
            by_ring.chain([&resist.tn])
        });
        single.into_iter().flatten().chain(changes).chain(resists)
    }

    pub fn rests_on(&self, figure: Figure) -> bool {
        let mut figures = self.amounts().flat_map(Amount::figures);
        figures.any(|each| each == figure)
    }

    pub fn wounds(&self) -> bool {
        self.damage.is_some() || self.critical.is_some()
    }

    /// Whether anything happens at once, as opposed to a change.
    pub fn has_instant(&self) -> bool {
        self.wounds() || self.heal.is_some() || self.strife.is_some() || !self.gives.is_empty()
    }

    /// Whether Fray applies anything, as opposed to only saying it.
    pub fn has_effect(&self) -> bool {
        self.has_instant() || !self.changes.is_empty()
    }
}

impl Technique {
    /// Names are compared as the library compares them: `firebolt` is `fire-bolt`.
    pub fn is_called(&self, name: &str) -> bool {
        is_same_name(&self.name, name)
    }

    pub fn attempt(&self) -> Option<&Attempt> {
        match &self.usage {
            Usage::Action(attempt) => Some(attempt),
            Usage::Purchase(_) | Usage::Trigger(_) => None,
        }
    }

    pub fn discipline(&self) -> Option<Discipline> {
        self.attempt()?.discipline
    }

    /// Whether it cannot be used on its user alone.
    pub fn needs_target(&self) -> bool {
        let is_hostile = self.attempt().is_some_and(Attempt::is_hostile);
        match self.results.to {
            Some(Recipient::User) => false,
            Some(Recipient::Other) => true,
            None => is_hostile || self.results.wounds(),
        }
    }

    /// Whether a weapon's skill or figures are a part of it.
    pub fn needs_weapon(&self) -> bool {
        let by_its_check = |attempt: &Attempt| attempt.skills.is_empty() || attempt.is_iaijutsu;
        self.attempt().is_some_and(by_its_check)
            || self.results.rests_on(Figure::Damage)
            || self.results.rests_on(Figure::Deadliness)
    }

    /// How long one of its changes lasts. `None` if that is for the blow in hand.
    pub fn lasting(&self, change: Change) -> Option<Lasting> {
        let is_for_the_blow = match &self.usage {
            Usage::Action(_) => false,
            Usage::Purchase(price) => {
                let is_of_attacks = price.needs_hit || price.types.contains(&ActionType::Attack);
                is_of_attacks && matches!(change, Change::Severity | Change::ExtraDamage)
            }
            Usage::Trigger(_) => !matches!(change, Change::OwnTn | Change::TnAt),
        };
        match self.results.until {
            Some(until) => Some(until),
            None if is_for_the_blow => None,
            None if self.discipline() == Some(Discipline::Kiho) => Some(Lasting::Scene),
            None => Some(Lasting::Turn),
        }
    }

    /// Its one use, if that is limited.
    pub fn pool(&self) -> Option<Pool> {
        let refill = match self.per? {
            Period::Round => Refill::Round,
            Period::Scene => Refill::Scene,
            Period::Session => Refill::Session,
        };
        Some(Pool::full(self.name.title(), 1, refill))
    }
}
