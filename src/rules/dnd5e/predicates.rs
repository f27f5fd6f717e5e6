//! Whether a [`Predicate`] is true.

use super::{InEffect, makes_death_saves};
use crate::model::dnd5e::{Blow, Creature, Edition, Harm, Predicate, Step};
use crate::words::Slug;

/// What is happening to a creature, or what it is doing. A predicate about a part that is missing
/// is false.
#[derive(Clone, Copy, Default)]
pub(super) struct Situation<'a> {
    pub other: Option<&'a Creature>,
    pub blow: Option<&'a Blow>,
    pub harm: &'a [Harm],
}

impl<'a> Situation<'a> {
    pub fn of(blow: &'a Blow, other: Option<&'a Creature>) -> Self {
        Self {
            other,
            blow: Some(blow),
            harm: &[],
        }
    }
}

impl InEffect<'_> {
    pub(super) fn all_hold(&self, predicates: &[Predicate], situation: Situation) -> bool {
        predicates
            .iter()
            .all(|predicate| self.holds(predicate, situation))
    }

    pub(super) fn holds(&self, predicate: &Predicate, situation: Situation) -> bool {
        let sheet = &self.creature.sheet;
        let blow = situation.blow;
        let attack = blow.and_then(|blow| blow.attack).unwrap_or_default();
        let other = || situation.other.map(|other| InEffect::at(self.table, other));
        match predicate {
            Predicate::Is(condition) => self.has(condition),
            Predicate::Incapacitated => self.states.incapacitated.is_some(),
            Predicate::Immobile => self.is_immobile(),
            Predicate::Bloodied => self.is_bloodied(),
            Predicate::Wounded => sheet.hp < self.max_hp(),
            Predicate::AtZero => sheet.hp == 0,
            Predicate::Dead => sheet.is_dead(),
            Predicate::MakesDeathSaves => makes_death_saves(self.creature),
            Predicate::RecentlyTook(kinds) => {
                kinds.iter().any(|kind| sheet.recently_took.contains(kind))
            }
            Predicate::InFight => self.table.is_fight_on,
            Predicate::SeesOther => {
                !self.has("blinded") && other().is_some_and(|other| !other.has("invisible"))
            }
            Predicate::Melee => attack.melee,
            Predicate::Far => attack.far,
            Predicate::HadAdvantage => attack.had_advantage,
            Predicate::Critical => blow.is_some_and(|blow| blow.critical),
            Predicate::Magical => blow.is_some_and(|blow| blow.magical),
            Predicate::Deals(kind) => {
                let is_it = |&Harm(amount, each): &Harm| amount > 0 && each == Some(*kind);
                situation.harm.iter().any(is_it)
            }
            Predicate::Said(word) => blow.is_some_and(|blow| blow.said.contains(word)),
            Predicate::Other(inner) => {
                let turned = Situation {
                    other: Some(self.creature),
                    ..situation
                };
                other().is_some_and(|other| other.holds(inner, turned))
            }
            Predicate::Not(inner) => !self.holds(inner, situation),
            Predicate::In2024(inner) => {
                self.table.edition != Edition::Of2024 || self.holds(inner, situation)
            }
            Predicate::In2014(inner) => {
                self.table.edition != Edition::Of2014 || self.holds(inner, situation)
            }
        }
    }

    pub fn has(&self, condition: &str) -> bool {
        self.conditions.iter().any(|each| each == condition)
    }

    /// The facts that the GM may state of it in a command, such as `pack`.
    pub fn facts(&self) -> Vec<Slug> {
        let mut predicates: Vec<&Predicate> = self.open_predicates().collect();
        let mut lists: Vec<&[Step]> = self.features().map(|each| &*each.steps).collect();
        for owned in self.triggers() {
            predicates.extend(&owned.trigger.when);
            lists.push(&owned.trigger.steps);
        }
        for step in lists.into_iter().flat_map(Step::all_within) {
            if let Step::If(when, ..) = step {
                predicates.extend(when);
            }
        }
        let mut facts = Vec::new();
        for predicate in predicates {
            if let Predicate::Said(word) = predicate.innermost()
                && !facts.contains(word)
            {
                facts.push(word.clone());
            }
        }
        facts
    }
}
