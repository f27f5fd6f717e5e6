//! What a creature casts with: its figures, its slots and its list.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Challenge, Feature, HIGHEST_SPELL_LEVEL, Limit, Sheet, Spell, Variation};
use crate::model::{Pool, Refill, check_length, is_default};
use crate::words::{Refusal, Slug, Text, refuse};

const PACT_SLOT: &str = "Pact Slot";
const SLOTS: [&str; HIGHEST_SPELL_LEVEL as usize] = [
    "Slot 1", "Slot 2", "Slot 3", "Slot 4", "Slot 5", "Slot 6", "Slot 7", "Slot 8", "Slot 9",
];

/// A figure that is `None` is worked out from its class, or else asked for when a spell needs it.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Spellcasting {
    #[serde(skip_serializing_if = "is_default")]
    pub dc: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<i16>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifier: Option<i16>,
    /// The level that a monster's cantrips go by.
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    /// The maximum of each level, from the first.
    #[serde(skip_serializing_if = "is_default")]
    pub slots: Vec<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub pact: Option<PactSlots>,
    /// One spell stands here once for each way of paying for it.
    #[serde(skip_serializing_if = "is_default")]
    pub spells: Vec<Known>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PactSlots {
    pub count: u8,
    pub level: u8,
}

/// A spell on a creature's list.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Known {
    pub spell: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Cost,
    /// The level that it is cast at, if that is above its own and takes no slot.
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    /// Figures of its own, as from an item or a second way of casting.
    #[serde(skip_serializing_if = "is_default")]
    pub dc: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub attack: Option<i16>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifier: Option<i16>,
    /// Besides what the feature costs that it is cast through.
    #[serde(skip_serializing_if = "is_default")]
    pub takes_a_slot_too: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub variation: Variation,
    /// The spell itself, if it does not come with the program. So a campaign needs no library.
    #[serde(skip_serializing_if = "is_default")]
    pub own: Option<Arc<Spell>>,
}

/// What one casting of a spell on the list takes.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub enum Cost {
    /// Nothing, for a cantrip.
    #[default]
    Slot,
    AtWill,
    /// A use from a pool with the spell's name.
    Uses(Limit),
    /// Whatever this feature costs, such as a legendary action.
    Through(Text),
}

impl Known {
    pub fn new(spell: impl AsRef<str>, cost: Cost) -> Self {
        Self {
            spell: Text::new(spell),
            cost,
            ..Self::default()
        }
    }

    pub fn id(&self) -> Slug {
        Slug::new(&self.spell)
    }

    /// The pool that counts its uses, full.
    pub fn own_pool(&self) -> Option<Pool> {
        match self.cost {
            Cost::Uses(limit) => Some(limit.pool(&self.spell)),
            _ => None,
        }
    }
}

/// The level of some slots, the name of their pool, how many there are, and when they come back.
type SlotMaximum = (u8, &'static str, u8, Refill);

/// The slots of one level, or the pact slots.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Slots {
    pub level: u8,
    /// It is full.
    pub pool: Pool,
}

impl Slots {
    pub fn are_of_a_pact(&self) -> bool {
        self.pool.name == *PACT_SLOT
    }
}

impl Spellcasting {
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let pact_level = self.pact.map(|pact| pact.level);
        let levels = self.spells.iter().filter_map(|known| known.level);
        let is_too_high = levels.chain(pact_level).any(|it| it > HIGHEST_SPELL_LEVEL);
        if is_too_high || self.slots.len() > HIGHEST_SPELL_LEVEL.into() {
            refuse!("no spell or slot is above level {HIGHEST_SPELL_LEVEL}");
        }
        check_length("spells of the GM's own", &self.own_spells())?;
        if self.spells.len() > crate::limits::ROWS {
            refuse!("a list holds at most {} spells", crate::limits::ROWS);
        }
        self.own_spells().into_iter().try_for_each(Spell::check)
    }

    fn own_spells(&self) -> Vec<&Spell> {
        let spells = self.spells.iter();
        spells.filter_map(|known| known.own.as_deref()).collect()
    }
}

impl Sheet {
    /// A figure that was given stands before one that is worked out.
    fn casting_figure<T>(&self, figure: impl Fn(&Spellcasting) -> Option<T>) -> Option<T> {
        let block = &self.true_sheet().block;
        figure(&block.spellcasting).or_else(|| figure(&block.worked_out.spellcasting))
    }

    pub fn spell_dc(&self) -> Option<u8> {
        self.casting_figure(|casting| casting.dc)
    }

    pub fn spell_attack(&self) -> Option<i16> {
        self.casting_figure(|casting| casting.attack)
    }

    pub fn spell_modifier(&self) -> Option<i16> {
        self.casting_figure(|casting| casting.modifier)
    }

    /// A monster that has no level goes by its challenge rating.
    pub fn caster_level(&self) -> Option<u8> {
        let rating = self.true_sheet().block.cr.map(Challenge::whole);
        let printed = self.casting_figure(|casting| casting.level);
        self.level.or(printed).or(rating)
    }

    /// Lowest first. At one level the pact slots come first, since they come back sooner.
    pub fn slots(&self) -> Vec<Slots> {
        let slots = |(level, name, max, refill): SlotMaximum| Slots {
            level,
            pool: Pool::full(name, max.into(), refill),
        };
        self.slot_maxima().into_iter().map(slots).collect()
    }

    pub(super) fn slot_maxima(&self) -> SmallVec<[SlotMaximum; 10]> {
        let mut all = SmallVec::<[SlotMaximum; 10]>::new();
        let block = &self.true_sheet().block;
        let maxima = match block.spellcasting.slots.is_empty() {
            true => &block.worked_out.spellcasting.slots,
            false => &block.spellcasting.slots,
        };
        for ((level, name), &max) in (1..).zip(SLOTS).zip(maxima) {
            if max > 0 {
                all.push((level, name, max, Refill::Long));
            }
        }
        if let Some(pact) = self.casting_figure(|casting| casting.pact) {
            let lower = all.partition_point(|&(level, ..)| level < pact.level);
            all.insert(lower, (pact.level, PACT_SLOT, pact.count, Refill::Short));
        }
        all
    }

    pub fn has_slots(&self) -> bool {
        !self.slot_maxima().is_empty()
    }

    pub fn has_spells(&self) -> bool {
        let block = &self.true_sheet().block;
        !block.spellcasting.spells.is_empty() || !block.worked_out.spellcasting.spells.is_empty()
    }

    /// Those that its class brings, and then its own list.
    pub fn spells(&self) -> impl Iterator<Item = &Known> {
        let block = &self.true_sheet().block;
        let of_class = block.worked_out.spellcasting.spells.iter();
        of_class.chain(&block.spellcasting.spells)
    }

    /// The entries of its list that a feature such as a Priest's Divine Aid casts.
    pub fn spells_through(&self, feature: &Text) -> Vec<&Known> {
        let cost = Cost::Through(feature.clone());
        self.spells().filter(|known| known.cost == cost).collect()
    }

    /// The spells that a feature casts: a Priest's Divine Aid, or its Spellcasting.
    pub fn spells_cast_by(&self, feature: &Feature) -> Vec<&Text> {
        let mut entries = self.spells_through(&feature.name);
        if feature.has_spell_list {
            let is_paid_apart = |known: &&Known| !matches!(known.cost, Cost::Through(_));
            entries.extend(self.spells().filter(is_paid_apart));
        }
        let mut names: Vec<_> = entries.into_iter().map(|known| &known.spell).collect();
        names.sort_by_key(|&name| &**name);
        names.dedup();
        names
    }

    /// Whether the feature casts spells of its list.
    pub fn casts_by(&self, feature: &Feature) -> bool {
        feature.has_spell_list || !self.spells_through(&feature.name).is_empty()
    }

    /// Whether Fray runs any of the feature, be that only a spell.
    pub fn runs(&self, feature: &Feature) -> bool {
        feature.is_automated() || self.casts_by(feature)
    }

    /// Its own figures and list, whatever form it is in.
    pub fn spellcasting_mut(&mut self) -> &mut Spellcasting {
        &mut Arc::make_mut(&mut self.true_sheet_mut().block).spellcasting
    }
}
