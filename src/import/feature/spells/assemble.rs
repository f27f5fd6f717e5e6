//! Puts what several features say about spells together, as one creature's list.

use std::sync::Arc;

use super::figures::{Figures, PrintedFigures};
use super::{Borrowed, PrintedCasting, PrintedSpell};
use crate::content::dnd5e::SpellBook;
use crate::model::dnd5e::{Ability, CastingTime, Cost, Edition, Known, Sheet, Spell, Spellcasting};

/// `sheet` has the creature's scores and rating.
pub fn spellcasting(
    castings: &[PrintedCasting],
    sheet: &Sheet,
    assumed: &mut Vec<String>,
) -> Spellcasting {
    let Some(main) = main_figures(castings, sheet, assumed) else {
        return Spellcasting::default();
    };
    let figures = main.completed(sheet);
    let mut slots = castings.iter().map(|casting| &casting.slots);
    let mut whole = Spellcasting {
        dc: Some(figures.dc),
        attack: Some(figures.attack),
        modifier: Some(figures.modifier),
        level: castings.iter().find_map(|it| it.figures.caster_level),
        slots: slots
            .find(|slots| !slots.is_empty())
            .cloned()
            .unwrap_or_default(),
        pact: castings.iter().find_map(|casting| casting.pact),
        spells: Vec::new(),
    };
    for casting in castings {
        assumed.extend_from_slice(&casting.assumed);
        let own = own_figures(&casting.figures, &main, sheet).unwrap_or(figures);
        for printed in &casting.spells {
            let mut known = looked_up(printed, assumed);
            known.dc = Some(own.dc).filter(|&dc| dc != figures.dc);
            known.attack = Some(own.attack).filter(|&bonus| bonus != figures.attack);
            known.modifier = Some(own.modifier).filter(|&it| it != figures.modifier);
            if casting.needs_coven && known.variation.note.is_empty() {
                known.variation.note = "only in a coven".into();
            }
            add(&mut whole.spells, known);
        }
    }
    free_those_without_slots(&mut whole, assumed);
    let listed = whole.spells.clone();
    for (borrowed, cost) in castings.iter().filter_map(|it| it.borrows.as_ref()) {
        for known in listed.iter().filter(|known| is_among(known, *borrowed)) {
            let through_it = Known {
                cost: cost.clone(),
                takes_a_slot_too: *borrowed == Borrowed::Prepared && known.cost == Cost::Slot,
                ..known.clone()
            };
            add(&mut whole.spells, through_it);
        }
    }
    whole
}

/// Those of its longest list that has any. `None` if it casts nothing.
fn main_figures(
    castings: &[PrintedCasting],
    sheet: &Sheet,
    assumed: &mut Vec<String>,
) -> Option<PrintedFigures> {
    let with_figures = castings
        .iter()
        .filter(|casting| casting.figures.are_given());
    let weight = |casting: &&PrintedCasting| (!casting.needs_coven, casting.spells.len());
    if let Some(main) = with_figures.rev().max_by_key(weight) {
        return Some(main.figures);
    }
    if castings.iter().all(|casting| casting.spells.is_empty()) {
        return None;
    }
    let mental = [Ability::Int, Ability::Wis, Ability::Cha].into_iter();
    let best = mental.max_by_key(|&ability| sheet.scores.get(ability))?;
    assumed.push(format!("{best} for its spells"));
    Some(PrintedFigures::of_ability(best))
}

/// `None` if the feature casts as the main list does.
fn own_figures(own: &PrintedFigures, main: &PrintedFigures, sheet: &Sheet) -> Option<Figures> {
    let has_another_ability = own.ability.is_some() && own.ability != main.ability;
    let figures = own.completed(sheet);
    let repeats_the_dc = !has_another_ability && figures.dc == main.completed(sheet).dc;
    (has_another_ability || own.has_a_number() && !repeats_the_dc).then_some(figures)
}

/// The editions agree on all that is asked of a spell here: its level, and whether it is a reaction.
fn spell_of(known: &Known) -> Option<&Spell> {
    let own = known.own.as_deref();
    own.or_else(|| SpellBook::find(Edition::Of2024, &known.spell))
}

/// A spell that Fray lacks gets a stand-in, so that casting it still counts its slot or use.
fn looked_up(printed: &PrintedSpell, assumed: &mut Vec<String>) -> Known {
    let mut known = printed.known.clone();
    if spell_of(&known).is_none() {
        let level = printed.listed_level.or(known.level);
        let what = if level.is_some() {
            "no effect"
        } else {
            "level 1 and no effect"
        };
        let report = format!("{what} for {}, a spell that Fray lacks", known.spell);
        if !assumed.contains(&report) {
            assumed.push(report);
        }
        let stand_in = Spell::with_only_a_name(known.spell.clone(), level.unwrap_or(1));
        known.own = Some(Arc::new(stand_in));
    }
    let own_level = spell_of(&known).map_or(0, |spell| spell.level);
    known.level = known
        .level
        .filter(|&level| level > own_level && own_level > 0);
    if own_level == 0 && known.cost == Cost::Slot {
        known.cost = Cost::AtWill;
    }
    known
}

fn add(list: &mut Vec<Known>, known: Known) {
    let is_the_same = |other: &Known| other.spell == known.spell && other.cost == known.cost;
    if !list.iter().any(is_the_same) {
        list.push(known);
    }
}

fn free_those_without_slots(whole: &mut Spellcasting, assumed: &mut Vec<String>) {
    let takes_a_slot = |known: &Known| known.cost == Cost::Slot;
    if whole.slots.is_empty() && whole.pact.is_none() && whole.spells.iter().any(takes_a_slot) {
        assumed.push("no limit on its spells, since it is given no slots".into());
        for known in whole.spells.iter_mut().filter(|known| takes_a_slot(known)) {
            known.cost = Cost::AtWill;
        }
    }
}

fn is_among(known: &Known, borrowed: Borrowed) -> bool {
    let Some(spell) = spell_of(known).filter(|spell| spell.time != CastingTime::Reaction) else {
        return false;
    };
    let is_at_will = known.cost == Cost::AtWill;
    match borrowed {
        Borrowed::Cantrips => is_at_will && spell.level == 0,
        Borrowed::AtWill => is_at_will,
        Borrowed::Prepared => known.cost == Cost::Slot || is_at_will && spell.level == 0,
    }
}
