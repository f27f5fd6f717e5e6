//! A spell, as it stands before anyone casts it.

use serde::{Deserialize, Serialize};

use super::{
    Amount, Effects, Ending, Event, Feature, FeatureKind, Lasts, Modifier, Part, Predicate, Stay,
    Step, Taken, Targets, Trigger, Visit, Walk,
};
use crate::model::is_default;
use crate::words::{Refusal, Slug, Text, counted};

pub const HIGHEST_SPELL_LEVEL: u8 = 9;

/// `docs/spell-data.md` describes each field.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spell {
    pub name: Text,
    /// Its school.
    pub about: Text,
    pub level: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub time: CastingTime,
    #[serde(skip_serializing_if = "is_default")]
    pub range: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub area: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub concentration: bool,
    /// The level from which it needs no concentration.
    #[serde(skip_serializing_if = "is_default")]
    pub free_from: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub lasts: Span,
    #[serde(skip_serializing_if = "is_default")]
    pub lasts_from: Vec<(u8, Span)>,
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Aim,
    #[serde(skip_serializing_if = "is_default")]
    pub affects: Vec<Predicate>,
    #[serde(skip_serializing_if = "is_default")]
    pub steps: Vec<Step>,
    /// What its caster has while it lasts.
    #[serde(skip_serializing_if = "is_default")]
    pub keeps: Effects,
    #[serde(skip_serializing_if = "is_default")]
    pub again: Option<Again>,
    /// The moments at which it is offered.
    #[serde(skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
    #[serde(skip_serializing_if = "is_default")]
    pub manual: Text,
    /// It rolls something or changes a figure, and the rules do not run that.
    #[serde(skip_serializing_if = "is_default")]
    pub by_hand: bool,
    /// It spends a slot but is no spell, as the Divine Smite of 2014 does.
    #[serde(skip_serializing_if = "is_default")]
    pub is_feature: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum CastingTime {
    #[default]
    Action,
    Bonus,
    Reaction,
    Minutes(u16),
    Hours(u16),
}

/// How long a spell lasts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Span {
    #[default]
    Instant,
    Rounds(u16),
    Minutes(u16),
    Hours(u16),
    Days(u16),
    UntilDispelled,
}

impl Span {
    /// `None` for one that no timer counts. Fray keeps no calendar, so days are the GM's to count.
    pub fn rounds(self) -> Option<u16> {
        match self {
            Self::Rounds(rounds) => Some(rounds),
            Self::Minutes(minutes) => minutes.checked_mul(10),
            Self::Hours(hours) => hours.checked_mul(600),
            Self::Days(1) => Self::Hours(24).rounds(),
            Self::Instant | Self::Days(_) | Self::UntilDispelled => None,
        }
    }
}

/// Whom a spell can be cast on.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Aim {
    /// Whoever is in its area, or nobody.
    #[default]
    Any,
    UpTo(Amount),
    Itself,
}

/// The action that a spell gives its caster.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Again {
    /// `None` if it takes no action.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Option<FeatureKind>,
    #[serde(skip_serializing_if = "is_default")]
    pub targets: Targets,
    /// If empty, the spell's own.
    #[serde(skip_serializing_if = "is_default")]
    pub steps: Vec<Step>,
    /// The moments of a target's turn at which it is offered against that target.
    #[serde(skip_serializing_if = "is_default")]
    pub strikes_as: Vec<Event>,
    /// Its text strikes nobody as it appears, so a strike at the casting stands for the first of
    /// those moments.
    #[serde(skip_serializing_if = "is_default")]
    pub early: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub once_a_turn: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub triggers: Vec<Trigger>,
}

impl Spell {
    /// A stand-in for an imported spell that Fray lacks.
    pub fn with_only_a_name(name: Text, level: u8) -> Self {
        Self {
            name,
            level,
            manual: "All of it, since Fray has only its name.".into(),
            by_hand: true,
            ..Self::default()
        }
    }

    pub fn id(&self) -> Slug {
        Slug::new(&self.name)
    }

    pub fn check(&self) -> Result<(), Refusal> {
        super::check::spell(self)
    }

    pub fn needs_concentration_at(&self, level: u8) -> bool {
        self.concentration && self.free_from.is_none_or(|from| level < from)
    }

    pub fn takes_long(&self) -> bool {
        matches!(self.time, CastingTime::Minutes(_) | CastingTime::Hours(_))
    }

    pub fn lasts_at(&self, level: u8) -> Span {
        let longer = self.lasts_from.iter().rfind(|(from, _)| *from <= level);
        longer.map_or(self.lasts, |&(_, span)| span)
    }

    /// Whether it is nothing without the moment that sets it off.
    pub fn only_answers(&self) -> bool {
        !self.triggers.is_empty() && (self.targets != Aim::Itself || self.steps.is_empty())
    }

    pub fn reaches_the_dead(&self) -> bool {
        self.affects.contains(&Predicate::Dead)
    }

    /// Whether all its steps are for its caster, or for nobody.
    pub fn needs_nobody(&self) -> bool {
        let is_unaimed = |step: &Step| matches!(step, Step::Summons(_) | Step::OnItself(_));
        self.targets == Aim::Itself || Step::alternatives(&self.steps).into_iter().all(is_unaimed)
    }

    /// Whether casting it at nobody would be a slip. What acts again can wait for its targets.
    pub fn needs_targets(&self) -> bool {
        let is_an_area_that_stays =
            self.targets == Aim::Any && self.lasts != Span::Instant && !self.keeps.is_instant();
        !self.needs_nobody() && self.again.is_none() && !is_an_area_that_stays
    }

    /// Whether what lasts of it is on its caster, rather than somewhere in range.
    pub fn is_on_its_caster(&self) -> bool {
        self.targets == Aim::Itself || self.range.starts_with("self")
    }

    /// Whether the rules do more than count its slot and its time.
    pub fn is_automated(&self) -> bool {
        !self.steps.is_empty()
            || !self.triggers.is_empty()
            || self.again.is_some()
            || self.keeps != Effects::default()
    }

    /// Moves `again` into `keeps`, as a feature with the spell's name.
    pub fn grant_its_action(&mut self) {
        let Some(again) = self.again.take() else {
            return;
        };
        let mut triggers = again.triggers;
        for moment in again.strikes_as {
            let event = match moment {
                Event::TurnStarts => Event::TargetTurnStarts,
                _ => Event::TargetTurnEnds,
            };
            triggers.push(Trigger {
                taken: Taken::Offered,
                ..Trigger::new(event, Vec::new(), Vec::new())
            });
        }
        self.keeps.features.push(Feature {
            name: self.name.clone(),
            kind: again.kind.unwrap_or(FeatureKind::Trait),
            targets: again.targets,
            affects: self.affects.clone(),
            each_once_a_turn: again.once_a_turn,
            magical: true,
            steps: match again.steps.is_empty() {
                true => self.steps.clone(),
                false => again.steps,
            },
            triggers,
            ..Feature::default()
        });
    }

    /// Gives each condition of a casting the spell's name, its time and its level, unless it has
    /// its own.
    pub fn stamp_conditions(&mut self, level: u8) {
        let id = self.id();
        let span = self.lasts_at(level);
        let is_spell = !self.is_feature;
        let is_over = span == Span::Instant;
        self.walk(&mut |part| {
            let give = match part {
                Part::Give(give) => give,
                Part::Summons(summons) => {
                    let rounds = span.rounds();
                    summons.stay = (!is_over).then_some(Stay {
                        spell_level: level,
                        rounds,
                    });
                    return;
                }
                _ => return,
            };
            if give.condition.is_empty() {
                give.condition = id.clone();
            }
            if let (None, Span::Days(days @ 2..)) = (give.lasts, span) {
                let reminder = format!("for {}", counted(days, "day"));
                let reminder = Modifier::Reminder(reminder.into());
                give.effects.modifiers.push(reminder);
            }
            give.lasts = give.lasts.or(span.rounds().map(Lasts::Rounds));
            give.effects.record.spell_level = is_spell.then_some(level);
            give.effects.record.is_past_dispelling |= is_over;
            if is_spell && give.effects.endings.iter().any(Ending::is_a_save) {
                give.effects.endings.push(Ending::Magical);
            }
        });
    }
}

impl Walk for Spell {
    fn walk(&mut self, visit: Visit) {
        if let Aim::UpTo(most) = &mut self.targets {
            visit(Part::Amount(most));
        }
        for predicate in &mut self.affects {
            predicate.walk(visit);
        }
        self.steps.walk(visit);
        self.keeps.walk(visit);
        for trigger in &mut self.triggers {
            trigger.walk(visit);
        }
        if let Some(again) = &mut self.again {
            again.steps.walk(visit);
            for trigger in &mut again.triggers {
                trigger.walk(visit);
            }
        }
    }
}
