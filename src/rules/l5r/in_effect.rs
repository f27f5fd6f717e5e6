use std::borrow::Cow;

use crate::content::l5r::Content;
use crate::model::l5r::{Checks, Creature, Effect, Sheet};
use crate::words::Slug;

/// A creature with everything that bears on it gathered, for both the arithmetic and its
/// explanation.
pub struct InEffect<'a> {
    pub creature: &'a Creature,
    /// Each once, those that follow from its figures included.
    pub conditions: Vec<Slug>,
    /// Each effect, with the name of its source.
    effects: Vec<(Cow<'a, str>, &'a Effect)>,
}

/// Changes to a TN or a severity, each with its reason.
pub type Changes = Vec<(String, i32)>;

impl<'a> InEffect<'a> {
    pub fn of(content: &'a Content, creature: &'a Creature) -> Self {
        let mut in_effect = Self {
            creature,
            conditions: Vec::new(),
            effects: Vec::new(),
        };
        let held_ids = creature.conditions.iter().map(|held| held.id.clone());
        for id in derived_conditions(&creature.sheet).chain(held_ids) {
            if in_effect.conditions.contains(&id) {
                continue;
            }
            if let Some(rule) = content.condition(&id)
                && !in_effect.ignores(&id)
            {
                in_effect.add(Cow::from(&*rule.name), &rule.effects);
            }
            in_effect.conditions.push(id);
        }
        for held in creature
            .conditions
            .iter()
            .filter(|it| !it.effects.is_empty())
        {
            let name = match held.label.as_deref() {
                Some(label) => Cow::from(label),
                None => Cow::from(held.id.title()),
            };
            in_effect.add(name, &held.effects);
        }
        in_effect
    }

    fn add(&mut self, source: Cow<'a, str>, effects: &'a [Effect]) {
        for effect in effects {
            self.effects.push((source.clone(), effect));
        }
    }

    fn ignores(&self, id: &str) -> bool {
        let mut own = self
            .creature
            .conditions
            .iter()
            .flat_map(|held| &held.effects);
        own.any(|effect| matches!(effect, Effect::Ignores(ignored) if *ignored == *id))
    }

    pub fn is_compromised(&self) -> bool {
        self.creature.sheet.is_compromised() && !self.ignores("compromised")
    }

    pub fn is_incapacitated(&self) -> bool {
        self.creature.sheet.is_incapacitated() && !self.ignores("incapacitated")
    }

    pub fn effects(&self) -> impl Iterator<Item = &'a Effect> {
        self.effects.iter().map(|&(_, effect)| effect)
    }

    /// The name of a condition that has this effect.
    pub fn source_of(&self, wanted: &Effect) -> Option<&str> {
        self.effects
            .iter()
            .find(|(_, effect)| *effect == wanted)
            .map(|(source, _)| source.as_ref())
    }

    pub fn has(&self, effect: &Effect) -> bool {
        self.source_of(effect).is_some()
    }

    /// The changes that `read` finds among the effects.
    pub fn changes(&self, read: impl Fn(&Effect) -> Option<i8>) -> Changes {
        self.effects
            .iter()
            .filter_map(|(source, effect)| Some((source.to_string(), read(effect)?.into())))
            .collect()
    }

    /// Changes to the TN of its check, which is of all these kinds.
    pub fn tn_changes(&self, kinds: &[Checks]) -> Changes {
        self.changes(|effect| effect.tn_change(kinds).filter(|&change| change != 0))
    }

    /// Its armor's, and for physical damage what conditions make of that.
    pub fn resistance(&self, supernatural: bool) -> u8 {
        let worn = self.creature.sheet.resistance(supernatural);
        let change = if supernatural {
            0
        } else {
            sum(&self.changes(Effect::resistance))
        };
        (i32::from(worn) + change).clamp(0, u8::MAX.into()) as u8
    }

    /// The farthest band that can be seen, if anything limits that.
    pub fn sight(&self) -> Option<u8> {
        let limits = self.effects().filter_map(|effect| match effect {
            Effect::Sight(range) => Some(*range),
            _ => None,
        });
        limits.min()
    }

    pub fn can_defend(&self) -> bool {
        !self.is_incapacitated() && !self.has(&Effect::Senseless)
    }

    pub fn vigilance(&self) -> u16 {
        if self.has(&Effect::VigilanceOne) {
            1
        } else {
            self.creature.sheet.vigilance()
        }
    }
}

/// The conditions that follow from a sheet's figures.
fn derived_conditions(sheet: &Sheet) -> impl Iterator<Item = Slug> {
    let derived = [
        ("dying", sheet.dying.is_some()),
        ("incapacitated", sheet.is_incapacitated()),
        ("compromised", sheet.is_compromised()),
    ];
    derived
        .into_iter()
        .filter(|&(_, holds)| holds && !sheet.dead)
        .map(|(id, _)| Slug::new(id))
}

pub fn sum(changes: &Changes) -> i32 {
    changes.iter().map(|(_, change)| change).sum()
}

/// ` (2, Dazed +2)`, or nothing if there are no changes.
pub fn explained(base: impl std::fmt::Display, changes: &Changes) -> String {
    if changes.is_empty() {
        return String::new();
    }
    let reasons: String = changes
        .iter()
        .map(|(reason, change)| format!(", {reason} {change:+}"))
        .collect();
    format!(" ({base}{reasons})")
}
