//! A draft as changes to a sheet that Fray already has. Whatever the draft leaves empty stays.

use std::sync::Arc;

use super::Draft;
use crate::import::gather::Built;
use crate::import::prose::term;
use crate::import::value::joined;
use crate::import::{Candidate, Original, Revision};
use crate::model::Profile;
use crate::model::dnd5e::{
    Ability, Block, Clause, Dnd5e, Feature, FeatureKind, Sheet, Size, Step, sequences,
};
use crate::words::{Refusal, Text, Word, fold, refuse};

impl Draft {
    /// Whether it gives only figures, and no trait or action.
    pub fn is_bare(&self) -> bool {
        self.entries.is_empty() && self.passages.is_empty()
    }

    pub fn into_copy_of(self, original: &Original<Dnd5e>) -> Candidate<Dnd5e> {
        let mut built = self.build_over(&original.profile.sheet);
        if let Ok((profile, assumed)) = &mut built {
            assumed.push(original.credit());
            if profile.note.is_empty() {
                profile.note = original.profile.note.clone();
            }
        }
        self.into_candidate(built)
    }

    fn build_over(&self, original: &Sheet) -> Result<Built<Dnd5e>, Refusal> {
        let (own, assumed) = self.filled_from(original).build()?;
        let mut sheet = original.clone();
        self.take_figures(&own.sheet, &mut sheet);
        let block = Arc::make_mut(&mut sheet.block);
        take_words(&own.sheet.block, block);
        self.take_entries(&own.sheet.block, block);
        if own.sheet.max_hp != original.max_hp || own.sheet.block.hit_dice.is_some() {
            block.hit_dice.clone_from(&own.sheet.block.hit_dice);
        }
        let profile = Profile {
            note: own.note,
            ..Profile::new(own.name, own.side, sheet)
        };
        Ok((profile, assumed))
    }

    /// With the original's figures wherever a default would be assumed.
    fn filled_from(&self, original: &Sheet) -> Self {
        let mut filled = self.clone();
        let fill = |field: &mut String, figure: &dyn ToString| {
            if field.trim().is_empty() {
                *field = figure.to_string();
            }
        };
        fill(&mut filled.hp, &original.max_hp);
        fill(&mut filled.ac, &original.ac);
        fill(&mut filled.speed, &original.speed);
        for (&ability, score) in Ability::ALL.iter().zip(&mut filled.scores) {
            fill(score, &original.scores.get(ability));
        }
        if let Some(modifier) = original.init {
            fill(&mut filled.initiative, &modifier);
        }
        // Of two figures for one save, the later holds.
        let saves = original
            .saves
            .iter()
            .map(|(ability, save)| format!("{ability} {save:+}"));
        filled.saves = joined(saves.chain([self.saves.clone()]), ", ");
        let first_word = self.kind.split([' ', ',']).next().unwrap_or_default();
        if term::<Size>(first_word).is_none() {
            filled.kind = format!("{} {}", original.size.word(), self.kind);
        }
        let uses = Some(original.block.legendary_actions).filter(|&uses| uses > 0);
        filled.legendary_actions = self.legendary_actions.or(uses);
        filled
    }

    fn take_figures(&self, own: &Sheet, sheet: &mut Sheet) {
        sheet.hp = own.hp;
        sheet.max_hp = own.max_hp;
        sheet.ac = own.ac;
        sheet.speed = own.speed;
        sheet.size = own.size;
        sheet.scores = own.scores;
        sheet.level = own.level.or(sheet.level);
        if !self.initiative.is_empty() {
            sheet.init = own.init;
        }
        if !self.saves.is_empty() {
            sheet.saves.clone_from(&own.saves);
        }
        add_missing(sheet.defences.to_mut(), &own.defences);
        add_missing(
            sheet.condition_immunities.to_mut(),
            &own.condition_immunities,
        );
    }

    /// An entry takes the place of its namesake.
    fn take_entries(&self, own: &Block, block: &mut Block) {
        for name in &self.removed_entries {
            let name = fold(name.split('(').next().unwrap_or_default());
            block.features.retain(|feature| fold(&feature.name) != name);
            for feature in &mut block.features {
                stop_if_it_uses(&name, feature);
            }
        }
        for feature in &own.features {
            let mut held = block.features.iter_mut();
            match held.find(|held| fold(&held.name) == fold(&feature.name)) {
                Some(held) => *held = feature.clone(),
                None => block.features.push(feature.clone()),
            }
        }
        if own.spellcasting != Default::default() {
            block.spellcasting = own.spellcasting.clone();
        }
        if own
            .features
            .iter()
            .any(|it| it.kind == FeatureKind::Legendary)
        {
            block.legendary_actions = own.legendary_actions;
        }
        if let Some(uses) = self.legendary_actions_in_lair {
            block.legendary_actions_in_lair = uses;
        }
    }
}

fn take_words(own: &Block, block: &mut Block) {
    for (held, given) in [
        (&mut block.kind, &own.kind),
        (&mut block.speeds, &own.speeds),
        (&mut block.senses, &own.senses),
        (&mut block.skills, &own.skills),
    ] {
        if !given.is_empty() {
            held.clone_from(given);
        }
    }
    block.cr = own.cr.or(block.cr);
    if !block.other_defences.contains(&*own.other_defences) {
        let both = [&block.other_defences, &own.other_defences].map(Text::to_string);
        block.other_defences = joined(both, "; ").into();
    }
}

fn add_missing<T: Clone + PartialEq>(held: &mut Vec<T>, given: &[T]) {
    for item in given {
        if !held.contains(item) {
            held.push(item.clone());
        }
    }
}

/// A Multiattack cannot be run without one of its attacks.
fn stop_if_it_uses(removed: &str, feature: &mut Feature) {
    let is_its_use = |step: &&Step| {
        let sequences = sequences(std::slice::from_ref(*step));
        let mut names = sequences.iter().flatten().flat_map(Clause::names);
        names.any(|name| fold(name) == removed)
    };
    if Step::all_within(&feature.steps).iter().any(is_its_use) {
        feature.steps.clear();
        feature.manual = format!("Its {removed} was removed, so choose what it does.").into();
    }
}

impl Revision<Dnd5e> for Draft {
    fn applied_to(&self, held: &Sheet) -> Result<Sheet, Refusal> {
        if held.true_form.is_some() {
            refuse!("it is in another form");
        }
        let mut changes = self.clone();
        if self.lacks_max_hp {
            changes.hp.clear();
        }
        let mut sheet = changes.build_over(held)?.0.sheet;
        // The damage that it has taken stays. Nobody falls or gets up by this.
        sheet.hp = match held.hp {
            0 => 0,
            hp => hp
                .saturating_add(sheet.max_hp)
                .saturating_sub(held.max_hp)
                .max(1),
        };
        Ok(sheet)
    }
}
