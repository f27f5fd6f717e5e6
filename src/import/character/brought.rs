//! What the rules bring to a character from its classes, so that its file need not.

use std::sync::Arc;

use crate::engine::{ByHand, Engine};
use crate::model::SharedList;
use crate::model::dnd5e::{
    Ability, Creature, Dnd5e, Edition, Feature, Modifier, Roll, Sheet, Spellcasting, WorkedOut,
};
use crate::model::{Action, Arrival, Pool, Side, State};
use crate::rules::Rules;
use crate::words::{Slug, Word};

/// Under each edition, since a file is read before its campaign is known.
pub struct Brought(Vec<WorkedOut>);

/// What a sheet would have once it had joined a campaign. `None` if it could not join.
fn on_joining(sheet: &Sheet, edition: Edition) -> Option<WorkedOut> {
    let mut state = State::<Dnd5e>::default();
    state.campaign.options.game.edition = edition;
    let content = Dnd5e::content(&state.campaign).ok()?;
    let mut engine = Engine::new(state, &content, ByHand::without_dice()).without_log();
    let creature = Creature::new("Newcomer".into(), Side::Pc, sheet.clone());
    let arrival = Box::new(Arrival { creature, count: 1 });
    engine.play(vec![Action::Join(arrival)]).ok()?;
    let joined = engine.campaign().roster.iter().next()?;
    Some(joined.sheet.block.worked_out.clone())
}

/// So that the report and the library show it whole. Joining a campaign works it out again.
pub fn work_out(sheet: &mut Sheet) {
    if sheet.character().gives_anything() {
        let worked_out = on_joining(sheet, Edition::default());
        Arc::make_mut(&mut sheet.block).worked_out = worked_out.unwrap_or_default();
    }
}

impl Brought {
    pub fn to(sheet: &Sheet) -> Self {
        if !sheet.character().gives_anything() {
            return Self(Vec::new());
        }
        let bare = Sheet {
            saves: SharedList::default(),
            ..sheet.clone()
        };
        let editions = Edition::ALL.iter();
        Self(editions.filter_map(|&it| on_joining(&bare, it)).collect())
    }

    pub fn features(&self) -> impl Iterator<Item = &Feature> {
        self.0.iter().flat_map(|edition| &edition.features)
    }

    pub fn pools(&self) -> impl Iterator<Item = Pool> {
        let of_classes = self.0.iter().flat_map(|edition| edition.pools.clone());
        of_classes.chain(self.features().filter_map(Feature::own_pool))
    }

    /// A choice that only one edition has, such as Dueling, becomes the sheet's own feature. It then
    /// works under both.
    pub fn keep_choices_of_one_edition(&self, sheet: &mut Sheet) {
        for feature in self.features() {
            let is_chosen = sheet
                .character()
                .features
                .contains(&Slug::new(&feature.name));
            let has_it =
                |edition: &WorkedOut| edition.features.iter().any(|it| it.name == feature.name);
            if is_chosen && !self.0.iter().all(has_it) {
                Arc::make_mut(&mut sheet.block).put(feature.clone());
            }
        }
    }

    /// Takes off the sheet each figure that its classes give anyway, so that it follows a later
    /// change of level or score.
    pub fn leave_figures_to_classes(&self, sheet: &mut Sheet) {
        if self.0.is_empty() {
            return;
        }
        for &ability in Ability::ALL {
            let of_file = sheet.save_modifier(ability);
            let of_classes = |edition: &WorkedOut| {
                let listed = edition.saves.iter().find(|(each, _)| *each == ability);
                listed.map_or(sheet.scores.modifier(ability), |&(_, save)| save)
            };
            let differs = self.0.iter().any(|it| of_classes(it) != of_file);
            let whole = of_file.saturating_add(self.bonus_to_all_saves());
            sheet.set_save_modifier(ability, differs.then_some(whole));
        }

        let own = sheet.spellcasting_mut();
        let of_classes = || self.0.iter().map(|edition| &edition.spellcasting);
        let figures = |it: &Spellcasting| (it.dc, it.attack, it.modifier);
        if of_classes().all(|it| figures(it) == figures(own)) {
            (own.dc, own.attack, own.modifier) = (None, None, None);
        }
        if of_classes().all(|it| it.slots == own.slots) {
            own.slots.clear();
        }
        if of_classes().all(|it| it.pact == own.pact) {
            own.pact = None;
        }
    }

    /// The rules add a paladin's aura to no save that the sheet itself gives.
    fn bonus_to_all_saves(&self) -> i16 {
        fn bonus(modifier: &Modifier) -> Option<i16> {
            match modifier {
                Modifier::When(_, inner) => bonus(inner),
                Modifier::Adds(Roll::Saves, amount) => amount.bonus().try_into().ok(),
                _ => None,
            }
        }
        let modifiers = self.features().flat_map(|feature| &feature.modifiers);
        modifiers.filter_map(bonus).max().unwrap_or(0)
    }
}
