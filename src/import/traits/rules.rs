//! What some sentences of a trait come to, and short ways to write that.

use crate::import::cursor::Cursor;
use crate::import::feature::clause;
use crate::import::feature::effects::own_condition;
use crate::import::left::Left;
use crate::import::prose::term;
use crate::model::dnd5e::{
    Change, DamageType, Effects, Event, Feature, Give, Lasts, Modifier, Predicate, Step, Taken,
    Targets, Trigger,
};
use crate::words::Slug;

#[derive(Default)]
pub struct Rules {
    pub feature: Feature,
    pub left: Left,
}

impl Rules {
    pub fn of_modifiers(modifiers: impl IntoIterator<Item = Modifier>) -> Self {
        let mut rules = Self::default();
        rules.feature.modifiers.extend(modifiers);
        rules
    }

    pub fn of_triggers(triggers: impl IntoIterator<Item = Trigger>) -> Self {
        let mut rules = Self::default();
        rules.feature.triggers.extend(triggers);
        rules
    }

    /// What `use` does.
    pub fn of_steps(targets: Targets, steps: Vec<Step>) -> Self {
        let mut rules = Self::default();
        rules.feature.targets = targets;
        rules.feature.steps = steps;
        rules
    }

    /// With a sentence of our own for the GM.
    pub fn saying(mut self, sentence: impl Into<String>) -> Self {
        self.left.say(sentence);
        self
    }

    /// A feature has one list of steps, and a limit of once a turn is on all of it.
    pub fn has_room_for(&self, more: &Self) -> bool {
        let (own, more) = (&self.feature, &more.feature);
        let both_run = own.is_automated() && more.is_automated();
        (own.steps.is_empty() || more.steps.is_empty())
            && !(both_run && (own.once_a_turn || more.once_a_turn))
    }

    pub fn add(&mut self, Self { feature, left }: Self) {
        let own = &mut self.feature;
        own.modifiers.extend(feature.modifiers);
        own.triggers.extend(feature.triggers);
        own.once_a_turn |= feature.once_a_turn;
        if !feature.steps.is_empty() {
            own.steps = feature.steps;
            own.targets = feature.targets;
            own.affects = feature.affects;
            own.magical = feature.magical;
        }
        if !feature.area.is_empty() {
            own.area = feature.area;
        }
        self.left.append(left);
    }
}

pub fn offered(on: Event, when: Vec<Predicate>, steps: Vec<Step>) -> Trigger {
    Trigger {
        taken: Taken::Offered,
        ..Trigger::new(on, when, steps)
    }
}

pub fn changing(on: Event, when: Vec<Predicate>, taken: Taken, change: Change) -> Trigger {
    Trigger {
        taken,
        change: Some(change),
        ..Trigger::new(on, when, Vec::new())
    }
}

pub fn only_when(when: Vec<Predicate>, modifier: Modifier) -> Modifier {
    match when.is_empty() {
        true => modifier,
        false => Modifier::When(when, Box::new(modifier)),
    }
}

/// Gives a condition that has the trait's name.
pub fn lasting(name: &str, lasts: Lasts, modifiers: Vec<Modifier>) -> Step {
    Step::Give(Give {
        lasts: Some(lasts),
        effects: Effects {
            modifiers,
            ..Effects::default()
        },
        ..Give::new(own_condition(name))
    })
}

pub fn is(condition: &str) -> Predicate {
    Predicate::Is(Slug::new(condition))
}

pub fn said(word: &str) -> Predicate {
    Predicate::Said(Slug::new(word))
}

pub fn has_its_wits() -> Predicate {
    Predicate::Incapacitated.negated()
}

/// `3 (1d6) fire damage plus 2 cold damage`.
pub fn damage(cursor: &mut Cursor) -> Option<Vec<Step>> {
    let parts = clause::damage_parts(cursor)?;
    Some(parts.into_iter().map(Step::Damage).collect())
}

/// Those of `acid, cold or fire`.
pub fn damage_types(list: &str) -> Vec<DamageType> {
    clause::listed_words(list).filter_map(term).collect()
}

/// Whether the damage in hand has any of the listed types.
pub fn deals_any_of(list: &str) -> Predicate {
    let types = damage_types(list).into_iter();
    Predicate::any(types.map(Predicate::Deals).collect())
}
