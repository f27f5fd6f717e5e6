//! What an import has put on a sheet, and bringing that sheet up to date from a newer file.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Block, Defence, FormHp, Sheet};
use crate::model::is_default;
use crate::words::{Slug, Text};

/// The entries of a sheet's lists that came from its file. Any others are the GM's, and outlast the
/// next import.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FromFile {
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<Text>,
    #[serde(skip_serializing_if = "is_default")]
    pub spells: Vec<Text>,
    #[serde(skip_serializing_if = "is_default")]
    pub mastery: Vec<Slug>,
    #[serde(skip_serializing_if = "is_default")]
    pub chosen_features: Vec<Slug>,
    #[serde(skip_serializing_if = "is_default")]
    pub defences: Vec<Defence>,
    #[serde(skip_serializing_if = "is_default")]
    pub condition_immunities: Vec<Slug>,
    /// What the file has that the rules do not run, by name.
    #[serde(skip_serializing_if = "is_default")]
    pub left_to_gm: Vec<Text>,
}

impl FromFile {
    /// The record of a sheet that has just been read.
    pub fn of(sheet: &Sheet, left_to_gm: Vec<Text>) -> Self {
        let block = &sheet.block;
        let spells = block.spellcasting.spells.iter();
        Self {
            features: block.features.iter().map(|it| it.name.clone()).collect(),
            spells: spells.map(|known| known.spell.clone()).collect(),
            mastery: block.character.mastery.clone(),
            chosen_features: block.character.features.clone(),
            defences: sheet.defences.to_vec(),
            condition_immunities: sheet.condition_immunities.to_vec(),
            left_to_gm,
        }
    }
}

impl Sheet {
    pub fn left_to_gm(&self) -> &[Text] {
        let from_file = self.true_sheet().block.from_file.as_deref();
        from_file.map_or(&[], |record| &record.left_to_gm)
    }

    /// With the figures of a newer sheet, and all that has happened to it at the table. `None` if
    /// the newer one is only a row of a list, whose defaults must not replace real figures.
    pub(super) fn updated_by(&self, newer: &Self) -> Option<Self> {
        newer.block.from_file.as_ref()?;
        let mut sheet = self.clone();
        let body = newer.with_additions_of(self.true_sheet());
        sheet.true_sheet_mut().take_body_of(&body);
        sheet.true_sheet_mut().level = newer.level;
        sheet.level = newer.level;
        let form_hp = self.true_form.as_ref().map(|form| form.hp);
        match form_hp {
            Some(FormHp::Lent) => sheet.true_sheet_mut().change_max_hp(newer.max_hp),
            _ => sheet.change_max_hp(newer.max_hp),
        }
        Some(sheet)
    }

    /// The damage that it has taken stays. Nobody falls or gets up by this.
    fn change_max_hp(&mut self, max_hp: u32) {
        if self.hp > 0 {
            let hp = self.hp.saturating_add(max_hp).saturating_sub(self.max_hp);
            self.hp = hp.max(1);
        }
        self.max_hp = max_hp;
    }

    fn with_additions_of(&self, older: &Self) -> Self {
        let record = older.block.from_file.as_deref().cloned();
        let record = record.unwrap_or_default();
        let mut sheet = self.clone();
        keep_added(
            sheet.defences.to_mut(),
            &older.defences,
            &record.defences,
            |it| it,
        );
        keep_added(
            sheet.condition_immunities.to_mut(),
            &older.condition_immunities,
            &record.condition_immunities,
            |it| it,
        );
        Arc::make_mut(&mut sheet.block).keep_additions_of(&older.block, &record);
        sheet
    }
}

impl Block {
    fn keep_additions_of(&mut self, older: &Self, record: &FromFile) {
        keep_added(
            &mut self.features,
            &older.features,
            &record.features,
            |it| &it.name,
        );
        keep_added(
            &mut self.character.mastery,
            &older.character.mastery,
            &record.mastery,
            |it| it,
        );
        keep_added(
            &mut self.character.features,
            &older.character.features,
            &record.chosen_features,
            |it| it,
        );
        self.character.weapons.clone_from(&older.character.weapons);
        self.worked_out.clone_from(&older.worked_out);

        let casting = &mut self.spellcasting;
        let older = &older.spellcasting;
        // A file with no spells says nothing of the figures that the GM was asked for.
        if casting.spells.is_empty() && record.spells.is_empty() {
            casting.dc = casting.dc.or(older.dc);
            casting.attack = casting.attack.or(older.attack);
            casting.modifier = casting.modifier.or(older.modifier);
        }
        // The GM may have typed in a spell of which the file gave only the name.
        for known in casting.spells.iter_mut().filter(|it| it.own.is_some()) {
            let held = older.spells.iter().find(|it| it.id() == known.id());
            known.own = held.and_then(|it| it.own.clone()).or(known.own.take());
        }
        keep_added(&mut casting.spells, &older.spells, &record.spells, |it| {
            &it.spell
        });
    }
}

/// Adds to a new list those entries of the old one that neither the old file nor the new has.
fn keep_added<T: Clone, K: PartialEq>(
    new: &mut Vec<T>,
    old: &[T],
    of_old_file: &[K],
    key: impl Fn(&T) -> &K,
) {
    let is_in_new = |entry: &T| new.iter().any(|each| key(each) == key(entry));
    let is_added = |entry: &&T| !of_old_file.contains(key(entry)) && !is_in_new(entry);
    let added: Vec<T> = old.iter().filter(is_added).cloned().collect();
    new.extend(added);
}
