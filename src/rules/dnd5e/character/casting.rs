//! A character's slots and casting figures.

use super::{Build, Career};
use crate::content::dnd5e::classes::{ClassCasting, Progression};
use crate::model::dnd5e::{Ability, Spellcasting};

impl Career {
    /// `None` if it has no spells, or none yet.
    pub(super) fn casting(self) -> Option<ClassCasting> {
        self.rules.casting.filter(|it| it.from <= self.level)
    }
}

impl Build<'_> {
    fn casters(&self) -> impl DoubleEndedIterator<Item = (ClassCasting, u8)> {
        let classes = self.classes.iter();
        classes.filter_map(|career| Some((career.casting()?, career.level)))
    }

    /// A sheet has one spell DC, so it goes by the highest casting class, or the first of equals.
    pub(super) fn casting_ability(&self) -> Option<Ability> {
        let highest = self.casters().rev().max_by_key(|&(_, level)| level);
        highest.map(|(casting, _)| casting.ability)
    }

    pub(super) fn spellcasting(&self) -> Spellcasting {
        let ability = self
            .casting_ability()
            .filter(|&it| self.sheet.knows_score(it));
        let given = self.sheet.block.spellcasting.modifier;
        let modifier = ability.map(|it| self.modifier(it));
        let modifier = given
            .filter(|_| self.casting_ability().is_some())
            .or(modifier);
        let attack = modifier.map(|it| it.saturating_add(self.sheet.proficiency()));
        let by_pact = self.casters().find(|(it, _)| it.slots == Progression::Pact);
        let slots = self.book.slots.at(self.level_for_slots());
        let spells_of = |career: &Career| {
            let level = career.level;
            career
                .rules
                .spells
                .iter()
                .filter_map(move |column| column.at(level))
        };
        Spellcasting {
            dc: attack.and_then(|attack| attack.saturating_add(8).try_into().ok()),
            attack,
            modifier,
            slots: slots.cloned().unwrap_or_default(),
            pact: by_pact.and_then(|(_, level)| self.book.pact_slots.at(level).copied()),
            spells: self
                .classes
                .iter()
                .flat_map(spells_of)
                .flatten()
                .cloned()
                .collect(),
            ..Spellcasting::default()
        }
    }

    /// The level of a full caster that has the same slots.
    fn level_for_slots(&self) -> u8 {
        let with_slots = || {
            self.casters()
                .filter(|(it, _)| it.slots != Progression::Pact)
        };
        let rounds_up = self.book.halves_round_up || with_slots().count() == 1;
        let share = |(casting, level): (ClassCasting, u8)| match casting.slots {
            Progression::Half if rounds_up => level.div_ceil(2),
            Progression::Half => level / 2,
            Progression::Full | Progression::Pact => level,
        };
        with_slots().map(share).fold(0, u8::saturating_add)
    }
}
