//! What a casting takes: a slot, a use of the day, another feature's cost, or nothing.

use super::InEffect;
use crate::content::dnd5e::SpellBook;
use crate::model::dnd5e::{
    CastingTime, Cost, FeatureKind, Fill, Known, REACTION, Spell, Variation,
};
use crate::model::{Payment, Pool};
use crate::words::{Refusal, Slug, Text, is_same_name, listed, refuse};

/// One way to cast a spell, which its caster can afford.
#[derive(Debug, Clone, Default)]
pub struct Way {
    pub level: u8,
    /// Each pool, and how much of it.
    pub costs: Vec<(Slug, u32)>,
    /// The pool of the slot among those.
    pub slot: Option<Slug>,
    /// The entry of the caster's list that it goes by.
    pub(super) known: Known,
    pub(super) through: Option<Text>,
    pub(super) is_reaction: bool,
}

impl Way {
    /// The feature that pays for it, if one does.
    pub fn through(&self) -> Option<&str> {
        self.through.as_deref()
    }
}

impl<'a> InEffect<'a> {
    pub fn can_cast(&self) -> bool {
        self.states.cannot_cast.is_none() && self.form_without_spells().is_none()
    }

    /// The spell that an entry of its list stands for.
    pub fn spell_of(&self, known: &'a Known) -> Option<&'a Spell> {
        let own = known.own.as_deref();
        own.or_else(|| SpellBook::find(self.table.edition, &known.spell))
    }

    /// The entries of its list for one spell.
    pub fn entries_for(&self, spell: &str) -> Vec<&'a Known> {
        let list = self.creature.sheet.spells();
        list.filter(|known| is_same_name(&known.spell, spell))
            .collect()
    }

    /// The cheapest way that fits. With `through`, only that feature's.
    pub fn way_to_cast(
        &self,
        spell: &Spell,
        payment: Payment,
        through: Option<&str>,
    ) -> Result<Way, Refusal> {
        must_be_a_level_of(spell, payment.level)?;
        let mut entries = self.entries_for(&spell.name);
        if let Some(feature) = through {
            entries.retain(|known| known.cost == Cost::Through(feature.into()));
        }
        entries.sort_by_key(|known| self.order_of_trying(known));
        if payment.is_free {
            let known = entries.first().copied().cloned().unwrap_or_default();
            let at_will = Known {
                cost: Cost::AtWill,
                level: payment.level.or(known.level),
                variation: Variation {
                    self_only: false,
                    ..known.variation
                },
                ..known
            };
            return self.way_by(&at_will, spell, payment.level);
        }

        let by_slot = Known::new(&spell.name, Cost::Slot);
        // The few spells that a class brings are no list to be held to.
        let own_list = &self.creature.sheet.true_sheet().block.spellcasting.spells;
        let has_no_list = own_list.is_empty();
        if through.is_none() && (self.creature.is_pc() || has_no_list) {
            entries.push(&by_slot);
        }
        // In its own turn, a spell that has run out is not cast by a legendary action instead.
        if entries
            .iter()
            .any(|known| self.order_of_trying(known) < LAST)
        {
            entries.retain(|known| self.order_of_trying(known) < LAST);
        }
        let mut refusal = None;
        for known in entries {
            match self.way_by(known, spell, payment.level) {
                Ok(way) => return Ok(way),
                Err(why) => refusal = Some(why),
            }
        }
        Err(refusal.unwrap_or_else(|| self.not_on_its_list(spell)))
    }

    /// A spell with the figures that it would have, for showing. If it takes a slot of its own level,
    /// what a higher one adds stays open.
    pub fn as_it_casts(&self, written: &Spell) -> Spell {
        let mut spell = written.clone();
        if let Ok(way) = self.way_to_cast(written, Payment::default(), None) {
            let known = &way.known;
            spell = known.variation.of(written);
            if known.cost != Cost::Slot || known.dc.is_some() || way.level > written.level {
                super::casting::fill_for(&mut spell, self, written, &way);
            }
        }
        spell.fill(&|figure| self.creature.sheet.figure(figure));
        spell
    }

    /// A spell as one entry of its list casts it with the lowest slot, whether or not any is left.
    pub fn as_cast_by(&self, known: &Known, written: &Spell) -> Spell {
        let least = known.level.unwrap_or(0).max(written.level);
        let takes_a_slot = known.cost == Cost::Slot && written.level > 0;
        let slots = self.creature.sheet.slots();
        let lowest = slots.iter().find(|it| takes_a_slot && it.level >= least);
        let way = Way {
            level: lowest.map_or(least, |slots| slots.level),
            known: known.clone(),
            ..Way::default()
        };
        let mut spell = known.variation.of(written);
        super::casting::fill_for(&mut spell, self, written, &way);
        spell
    }

    fn order_of_trying(&self, known: &Known) -> u8 {
        let is_others_turn = self.table.turn.is_some_and(|turn| turn != self.creature.id);
        let comes_out_of_turn = |name: &Text| {
            let mut features = self.features().filter(|feature| feature.name == *name);
            features.any(|it| matches!(it.kind, FeatureKind::Legendary | FeatureKind::Lair))
        };
        match &known.cost {
            Cost::Through(name) if comes_out_of_turn(name) && is_others_turn => 0,
            Cost::Through(name) if comes_out_of_turn(name) => LAST,
            Cost::AtWill => 1,
            Cost::Uses(_) => 2,
            Cost::Through(_) => 3,
            Cost::Slot => 4,
        }
    }

    fn not_on_its_list(&self, spell: &Spell) -> Refusal {
        Refusal::new(format!(
            "{} is not on {}'s list; `free` casts it all the same",
            spell.name, self.creature.name
        ))
    }

    fn way_by(&self, known: &Known, spell: &Spell, wanted: Option<u8>) -> Result<Way, Refusal> {
        let name = &self.creature.name;
        let mut way = Way {
            level: known.level.unwrap_or(0).max(spell.level),
            known: known.clone(),
            is_reaction: spell.time == CastingTime::Reaction,
            ..Way::default()
        };
        match &known.cost {
            Cost::AtWill => {}
            Cost::Slot if spell.level == 0 || self.counts_nothing() => {
                way.level = wanted.unwrap_or(way.level);
            }
            Cost::Slot => self.take_a_slot(&mut way, spell, wanted)?,
            Cost::Uses(_) if self.left_in(&known.spell) == 0 => refuse!(
                "{name} has no {} left; `free`, or `counter {} {} 1`, overrules that",
                spell.name,
                self.creature.tag,
                known.id()
            ),
            Cost::Uses(_) => way.costs.push((known.id(), 1)),
            Cost::Through(feature) => {
                let feature = super::features::find(self, feature)?;
                self.must_be_able_to_use(feature)?;
                way.costs.extend(feature.costs());
                way.through = Some(feature.name.clone());
                way.is_reaction = feature.kind == FeatureKind::Reaction;
                if known.takes_a_slot_too {
                    self.take_a_slot(&mut way, spell, wanted)?;
                }
            }
        }
        if wanted.is_some_and(|level| level != way.level) {
            refuse!(
                "{name} casts {} at level {}; add `free` to overrule that",
                spell.name,
                way.level
            );
        }
        self.must_be_able_to_act(way.is_reaction)?;
        if way.is_reaction && way.through.is_none() {
            self.must_have(REACTION, 1, &spell.name)?;
            way.costs.push((Slug::new(REACTION), 1));
        }
        Ok(way)
    }

    /// A sheet that has no slots and no limits leaves the counting to its player.
    pub fn counts_nothing(&self) -> bool {
        let sheet = &self.creature.sheet;
        let is_limited = |known: &Known| matches!(known.cost, Cost::Uses(_) | Cost::Through(_));
        !sheet.has_slots() && !sheet.spells().any(is_limited)
    }

    fn take_a_slot(&self, way: &mut Way, spell: &Spell, wanted: Option<u8>) -> Result<(), Refusal> {
        let is_left = |pool: &Pool| self.creature.what_is_left_of(pool.clone()).count > 0;
        let mut left = self.creature.sheet.slots();
        left.retain(|slots| slots.level >= spell.level && is_left(&slots.pool));
        let fits = |level: u8| wanted.is_none_or(|wanted| wanted == level);
        if let Some(slots) = left.iter().find(|slots| fits(slots.level)) {
            way.level = slots.level;
            way.slot = Some(slots.pool.id());
            way.costs.push((slots.pool.id(), 1));
            return Ok(());
        }
        let name = &self.creature.name;
        let level = wanted.unwrap_or(spell.level);
        let others = left.iter().map(|slots| format!("level={}", slots.level));
        match left.is_empty() {
            true => {
                refuse!("{name} has no slot of level {level} or higher left; `free` overrules that")
            }
            false => refuse!(
                "{name} has no slot of level {level} left; try {}, or add `free`",
                listed(others, "or")
            ),
        }
    }
}

const LAST: u8 = u8::MAX;

fn must_be_a_level_of(spell: &Spell, level: Option<u8>) -> Result<(), Refusal> {
    let name = &spell.name;
    match level {
        Some(1..) if spell.level == 0 => {
            refuse!("{name} is a cantrip, and grows with its caster: leave out level=")
        }
        Some(level) if level < spell.level => refuse!(
            "{name} needs level {} or higher; `free` casts it with no slot",
            spell.level
        ),
        _ => Ok(()),
    }
}
