//! The lists that open under `cast`: of spells, and of the forms that one gives.

use std::sync::Arc;

use super::in_effect;
use super::spell_figures::{figures, trouble};
use crate::command::Context;
use crate::command::dnd5e::{CastLine, SpellMatch, spell_called};
use crate::model::Payment;
use crate::model::dnd5e::{Creature, Dnd5e, REACTION, Spell};
use crate::rules::dnd5e::{InEffect, Way};
use crate::view::search::{Entry, Findings, Search, of_profiles};
use crate::view::{Ink, Row};
use crate::words::{Refusal, Slug};

/// The spells that a `cast` line could mean, or the forms that its spell could give.
pub(super) fn search<'a>(context: Context<'a, Dnd5e>, line: &str) -> Option<Search<'a>> {
    let line = CastLine::read(context, line)?;
    let Some((found, rest)) = line.spells() else {
        let (forms, before) = line.forms()?;
        return Some(of_profiles(context, forms, "cast", before, String::new()));
    };
    Some(Search {
        findings: Box::new(Spells {
            context,
            caster: line.caster.map(|caster| in_effect(context, caster)),
            found,
            rest,
        }),
        runs: None,
        tab_does: "take the name",
        tab_takes_first: true,
        found_by: "by name or school",
    })
}

struct Spells<'a> {
    context: Context<'a, Dnd5e>,
    caster: Option<InEffect<'a>>,
    found: Vec<SpellMatch>,
    /// What follows the spell's name in the line.
    rest: String,
}

impl Spells<'_> {
    fn read(&self, found: &SpellMatch) -> Result<Arc<Spell>, Refusal> {
        let caster: Option<&Creature> = self.caster.as_ref().map(|caster| caster.creature);
        Ok(spell_called(self.context, caster, &found.name)?.spell)
    }
}

impl Findings for Spells<'_> {
    fn count(&self) -> usize {
        self.found.len()
    }

    fn entry(&self, place: usize) -> Option<Entry> {
        let found = self.found.get(place)?;
        let note = match (self.read(found), &self.caster) {
            (Err(_), _) => Row::new(Ink::Faint, "no figures"),
            (Ok(spell), Some(caster)) if found.is_listed => what_is_left(caster, &spell),
            (Ok(spell), _) => Row::new(Ink::Faint, level(&spell)),
        };
        Some(Entry {
            name: found.name.to_string(),
            is_own: found.is_own,
            note,
        })
    }

    fn figures(&self, place: usize) -> Vec<Row> {
        let spell = match self.found.get(place).map(|found| self.read(found)) {
            Some(Ok(spell)) => spell,
            Some(Err(why)) => return vec![trouble(&why)],
            None => return Vec::new(),
        };
        let mut rows = figures(self.context, &spell, self.caster.as_ref());
        // It follows the title, so that a short pane does not cut it off.
        let caveat = self.caster.as_ref().and_then(|it| caveat(it, &spell));
        rows.splice(1..1, caveat);
        rows
    }

    fn line_with(&self, place: usize) -> Option<String> {
        let name = Slug::new(&self.found.get(place)?.name);
        Some(format!("cast {name} {}", self.rest))
    }
}

fn level(spell: &Spell) -> String {
    match spell.level {
        0 => "cantrip".into(),
        level => format!("level {level}"),
    }
}

fn usual_way(caster: &InEffect, spell: &Spell) -> Result<Way, Refusal> {
    caster.way_to_cast(spell, Payment::default(), None)
}

/// `2 left`, `at will`, or for slots of level 3, `L3: 2 left`.
fn what_is_left(caster: &InEffect, spell: &Spell) -> Row {
    let Ok(way) = usual_way(caster, spell) else {
        let can_act = caster.must_be_able_to_act(false).is_ok();
        return Row::new(Ink::Bad, if can_act { "none left" } else { "cannot act" });
    };
    let mut pools = way.costs.iter().map(|(pool, _)| pool);
    let left = pools.find(|&pool| *pool != Slug::new(REACTION));
    let words = match left.map(|pool| caster.left_in(pool)) {
        Some(left) if way.slot.is_some() => format!("L{}: {left} left", way.level),
        Some(left) => format!("{left} left"),
        None if spell.level > 0 && caster.counts_nothing() && caster.creature.is_pc() => {
            level(spell)
        }
        None => "at will".into(),
    };
    Row::new(Ink::Good, words)
}

/// Why its caster cannot cast it, or that the figures are those of a higher level.
fn caveat(caster: &InEffect, spell: &Spell) -> Option<Row> {
    match usual_way(caster, spell) {
        Err(why) => Some(Row::new(Ink::Warn, why.to_string())),
        Ok(way) if way.level > spell.level => {
            let words = format!("{} casts it at level {}.", caster.creature.name, way.level);
            Some(Row::new(Ink::Good, words))
        }
        Ok(_) => None,
    }
}
