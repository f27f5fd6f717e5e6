//! A character's classes.

use super::brought::Brought;
use super::small;
use crate::import::prose::term;
use crate::model::dnd5e::{Ability, Class, Scores, Sheet};
use crate::words::{Refusal, fold, refuse};

const HIGHEST_LEVEL: i64 = 30;
const AURA_LEVEL: u8 = 6;

/// The levels that it has in one class.
#[derive(Clone)]
pub struct Taken {
    pub name: String,
    pub levels: i64,
}

impl Taken {
    pub fn class(&self) -> Option<Class> {
        term(self.name.trim())
    }

    /// Whether it picks its spells for the day from a longer list, which its file may hold whole.
    pub fn prepares_spells(&self) -> bool {
        !matches!(
            self.class(),
            Some(Class::Bard | Class::Sorcerer | Class::Warlock)
        )
    }
}

/// The starting class comes first.
#[derive(Clone, Default)]
pub struct ClassLevels(pub Vec<Taken>);

impl ClassLevels {
    pub fn level(&self) -> i64 {
        self.0.iter().map(|taken| taken.levels).sum()
    }

    pub fn check(&self) -> Result<(), Refusal> {
        if let Some(taken) = self.0.iter().find(|taken| taken.levels < 1) {
            refuse!("its level as a {} is not a number from 1", taken.name);
        }
        if self.level() > HIGHEST_LEVEL {
            refuse!("its level is above {HIGHEST_LEVEL}");
        }
        Ok(())
    }

    /// Empty if any is not of the SRD, since the rules take a character's level from its classes.
    pub(super) fn of_the_srd(&self) -> Vec<(Class, u8)> {
        let known = |taken: &Taken| Some((taken.class()?, small(taken.levels)));
        let classes: Option<Vec<_>> = self.0.iter().map(known).collect();
        classes.unwrap_or_default()
    }

    /// What the rules add to its saves in play, if it has a paladin's Aura of Protection.
    pub fn aura_bonus(&self, scores: Scores) -> Option<i64> {
        let gives_it =
            |&(class, level): &(Class, u8)| class == Class::Paladin && level >= AURA_LEVEL;
        let has_it = self.of_the_srd().iter().any(gives_it);
        has_it.then(|| scores.modifier(Ability::Cha).max(1).into())
    }

    /// The names of the features whose bonuses the rules add in play, and so must not be in the
    /// sheet's figures too. They are folded.
    pub fn run_in_play(&self) -> Vec<String> {
        let mut sheet = Sheet {
            max_hp: 1,
            ..Sheet::default()
        };
        sheet.character_mut().classes = self.of_the_srd();
        let brought = Brought::to(&sheet);
        let automated = brought.features().filter(|feature| feature.is_automated());
        automated.map(|feature| fold(&feature.name)).collect()
    }
}
