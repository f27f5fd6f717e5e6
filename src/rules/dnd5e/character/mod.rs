//! Working out what follows from a character's classes, scores and weapons.

mod casting;
mod class_features;
mod masteries;
mod weapons;

use std::sync::Arc;

use super::{Cx, forms};
use crate::content::dnd5e::classes::{ClassBook, ClassRules, Column};
use crate::content::dnd5e::weapons::Armory;
use crate::model::dnd5e::{
    Ability, Creature, Dc, Edition, Feature, FeatureKind, HIT_DICE, Sheet, Step, Targets, WorkedOut,
};
use crate::model::{CreatureId, Pool};
use crate::rules::Flow;
use crate::words::Refusal;

/// A character in its own form, with the tables of the edition.
struct Build<'a> {
    sheet: &'a Sheet,
    edition: Edition,
    book: &'static ClassBook,
    armory: &'static Armory,
    classes: Vec<Career>,
}

/// One class, and the level reached in it.
#[derive(Clone, Copy)]
struct Career {
    rules: &'static ClassRules,
    level: u8,
}

/// Works a creature out again, if anything that it follows from has changed.
pub(super) fn settle(cx: &mut Cx, who: CreatureId, before: Option<&Creature>) -> Flow {
    let creature = cx.peek(who)?;
    let own = &creature.sheet.true_sheet().block;
    let edition = own.character.gives_anything().then(|| cx.table().edition);
    let is_unchanged = before.is_some_and(|before| has_same_inputs(&before.sheet, &creature.sheet));
    if own.worked_out.edition == edition && (edition.is_none() || is_unchanged) {
        return Ok(());
    }

    let own = own.clone();
    let sheet = cx.sheet(who)?;
    agree_on_level(sheet);
    let worked_out = match edition {
        Some(edition) => Build::of(sheet.true_sheet(), edition)?.work_out()?,
        None => WorkedOut::default(),
    };
    if worked_out != own.worked_out {
        Arc::make_mut(&mut sheet.true_sheet_mut().block).worked_out = worked_out;
        if sheet.true_form.as_ref().is_some_and(|form| form.keeps_mind) {
            let kept = forms::features_kept_in_form(&sheet.true_sheet().block);
            Arc::make_mut(&mut sheet.block).worked_out.features = kept;
        }
    }
    Ok(())
}

fn has_same_inputs(before: &Sheet, now: &Sheet) -> bool {
    let old = before.true_sheet();
    let new = now.true_sheet();
    before.level == now.level
        && Arc::ptr_eq(&old.block, &new.block)
        && old.scores == new.scores
        && old.saves == new.saves
        && old.init == new.init
        && old.size == new.size
}

/// A single class has the sheet's level. Several give the sheet theirs.
fn agree_on_level(sheet: &mut Sheet) {
    if let (&[(class, old)], Some(level)) = (&sheet.character().classes[..], sheet.level)
        && old != level
    {
        sheet.character_mut().classes = vec![(class, level)];
    }
    let level = sheet.character().level().or(sheet.level);
    sheet.level = level;
    sheet.true_sheet_mut().level = level;
}

impl<'a> Build<'a> {
    fn of(sheet: &'a Sheet, edition: Edition) -> Result<Self, Refusal> {
        let book = ClassBook::of(edition)?;
        let career = |&(class, level)| {
            let rules = book.class(class)?;
            Some(Career { rules, level })
        };
        Ok(Self {
            sheet,
            edition,
            book,
            armory: Armory::of(edition)?,
            classes: sheet
                .character()
                .classes
                .iter()
                .filter_map(career)
                .collect(),
        })
    }

    fn work_out(&self) -> Result<WorkedOut, Refusal> {
        let weapons = self.weapons();
        let typed = self.sheet.block.features.iter();
        let not_replaced = weapons
            .iter()
            .filter(|it| self.sheet.block.feature(&it.name).is_none());
        let attacks: Vec<&Feature> = typed
            .chain(not_replaced)
            .filter(|it| it.attack().is_some())
            .collect();

        let mut features = weapons.clone();
        features.extend(self.extra_attack(&attacks));
        features.extend(self.weapon_tricks(&attacks));
        let (of_classes, mut pools) = self.class_features(&attacks);
        features.extend(of_classes);

        let hit_dice = self.hit_dice();
        if !hit_dice.is_empty() {
            features.push(spending(&hit_dice)?);
            let count = u32::try_from(hit_dice.len()).unwrap_or(u32::MAX);
            pools.push(Pool::full(HIT_DICE, count, self.book.hit_dice_refill));
        }
        Ok(WorkedOut {
            edition: Some(self.edition),
            hit_dice,
            features,
            saves: self.saves(),
            spellcasting: self.spellcasting(),
            pools,
        })
    }

    /// What one column says in each of its classes.
    fn in_each_class<T: 'static>(
        &self,
        column: fn(&ClassRules) -> &Column<T>,
    ) -> impl Iterator<Item = &'static T> {
        self.classes
            .iter()
            .filter_map(move |career| column(career.rules).at(career.level))
    }

    fn modifier(&self, ability: Ability) -> i16 {
        self.sheet.scores.modifier(ability)
    }

    /// A score that nobody gave is no 10 to derive a DC from.
    fn dc_by(&self, ability: Ability) -> Dc {
        match self.sheet.knows_score(ability) {
            true => Dc::Of(ability),
            false => Dc::AwaitsScore(ability),
        }
    }

    fn saves(&self) -> Vec<(Ability, i16)> {
        let of_first_class = self.classes.iter().take(1).map(|first| &first.rules.saves);
        let later = self.in_each_class(|rules| &rules.later_saves);
        let mut abilities: Vec<Ability> = of_first_class.chain(later).flatten().copied().collect();
        abilities.sort_unstable();
        abilities.dedup();
        let proficient = |ability| (ability, self.modifier(ability) + self.sheet.proficiency());
        abilities.into_iter().map(proficient).collect()
    }

    fn hit_dice(&self) -> Vec<u16> {
        let dice_of = |career: &Career| vec![career.rules.hit_die; career.level.into()];
        let mut dice: Vec<u16> = self.classes.iter().flat_map(dice_of).collect();
        dice.sort_unstable_by(|one, other| other.cmp(one));
        dice
    }
}

fn spending(hit_dice: &[u16]) -> Result<Feature, Refusal> {
    let mut sizes: Vec<String> = hit_dice.iter().map(|sides| format!("d{sides}")).collect();
    sizes.dedup();
    Ok(Feature {
        name: HIT_DICE.into(),
        kind: FeatureKind::Trait,
        pool: Some(HIT_DICE.into()),
        spends: Some("amount".parse()?),
        targets: Targets::Itself,
        steps: vec![Step::HitDice("amount".parse()?)],
        text: format!("each heals {} + CON", sizes.join(", then ")).into(),
        ..Feature::default()
    })
}
