//! A spell list, by the names of the SRD.

use std::sync::Arc;

use super::{Uses, Workup, small};
use crate::content::dnd5e::SpellBook;
use crate::import::gather::clipped;
use crate::limits;
use crate::model::dnd5e::{
    Amount, Block, CastingTime, Cost, Edition, Feature, FeatureKind, HIGHEST_SPELL_LEVEL, Known,
    PactSlots, Sheet, Spell, Spellcasting,
};
use crate::words::{Slug, Text, fold};

#[derive(Default)]
pub struct Casting {
    pub dc: Option<i64>,
    pub attack: Option<i64>,
    pub modifier: Option<i64>,
    /// The level that a monster's cantrips go by.
    pub level: Option<i64>,
    pub slots: Vec<u8>,
    pub pact: Option<PactSlots>,
    pub spells: Vec<ListedSpell>,
}

/// One way of casting one spell.
#[derive(Clone)]
pub struct ListedSpell {
    pub name: String,
    pub payment: Payment,
    pub own_level: Option<i64>,
    /// The level that it is cast at.
    pub level: Option<i64>,
    pub dc: Option<i64>,
    pub modifier: Option<i64>,
}

#[derive(Clone)]
pub enum Payment {
    Slot,
    AtWill,
    Uses(Uses),
    /// So many of the uses of an item or a feature.
    Charges {
        source: String,
        uses: Uses,
        each: i64,
    },
    /// An action that the stat block already has.
    Action(String),
}

impl ListedSpell {
    /// `None` if the SRD lacks it.
    fn built_in(&self) -> Option<&'static Spell> {
        let without_note = self.name.split(['(', '[']).next()?;
        SpellBook::find(Edition::default(), SpellBook::spelling_of(without_note)?)
    }

    /// So that casting a spell that Fray lacks still counts its slot or use.
    fn stand_in(&self) -> Option<Arc<Spell>> {
        let name = clipped(&self.name, limits::NAME);
        let level = self.own_level.map(small)?;
        let is_sound = level <= HIGHEST_SPELL_LEVEL && !Slug::new(&name).is_empty();
        is_sound.then(|| Arc::new(Spell::with_only_a_name(name, level)))
    }
}

fn signed(figure: i64) -> Option<i16> {
    i8::try_from(figure).ok().map(i16::from)
}

impl Workup {
    /// A monster's text may already have given it a list. Its spell items stand before that.
    pub(super) fn put_spells_on(&mut self, sheet: &mut Sheet) {
        let casting = std::mem::take(&mut self.casting);
        if casting.spells.is_empty() && casting.slots.is_empty() && casting.pact.is_none() {
            return;
        }
        let block = Arc::make_mut(&mut sheet.block);
        let of_text = std::mem::take(&mut block.spellcasting);
        let mut spells = Vec::new();
        for listed in casting.spells.iter().take(limits::ROWS + 1) {
            let known = self.known(listed, &casting, block);
            spells.extend(known.filter(|known| !spells.contains(known)));
        }
        keep_what_only_text_says(&mut spells, of_text.spells);
        block.spellcasting = Spellcasting {
            dc: casting.dc.map(small).or(of_text.dc),
            attack: casting.attack.and_then(signed).or(of_text.attack),
            modifier: casting.modifier.and_then(signed).or(of_text.modifier),
            level: casting.level.map(small).or(of_text.level),
            slots: if casting.slots.is_empty() {
                of_text.slots
            } else {
                casting.slots
            },
            pact: casting.pact.or(of_text.pact),
            spells,
        };
    }

    fn known(&mut self, listed: &ListedSpell, main: &Casting, block: &mut Block) -> Option<Known> {
        let built_in = listed.built_in();
        if built_in.is_none() {
            self.left_to_gm.push(format!("the spell {}", listed.name));
        }
        let own = listed.stand_in().filter(|_| built_in.is_none());
        let spell = built_in.or(own.as_deref())?;
        let is_higher = |level: &u8| (spell.level + 1..=HIGHEST_SPELL_LEVEL).contains(level);
        let modifier = listed.modifier.filter(|&own| Some(own) != main.modifier);
        let attack = modifier.and_then(|own| Some(main.attack? - main.modifier? + own));
        Some(Known {
            level: listed.level.map(small).filter(is_higher),
            dc: listed.dc.filter(|&own| Some(own) != main.dc).map(small),
            attack: attack.and_then(signed),
            modifier: modifier.and_then(signed),
            own: own.clone(),
            ..Known::new(&spell.name, self.cost(&listed.payment, spell, block))
        })
    }

    fn cost(&mut self, payment: &Payment, spell: &Spell, block: &mut Block) -> Cost {
        let is_monsters_cantrip = spell.level == 0 && block.cr.is_some();
        match payment {
            Payment::Slot | Payment::AtWill if is_monsters_cantrip => Cost::AtWill,
            Payment::Slot => Cost::Slot,
            Payment::AtWill if spell.level == 0 => Cost::Slot,
            Payment::AtWill => Cost::AtWill,
            Payment::Uses(uses) => {
                self.spent.push((spell.id(), uses.spent));
                Cost::Uses(uses.limit)
            }
            Payment::Charges { source, uses, each } => {
                self.spent.push((Slug::new(source), uses.spent));
                self.perks.retain(|perk| perk.name != *source);
                let feature = casting_from(source, *uses, *each, spell);
                let name = feature.name.clone();
                block.put(feature);
                Cost::Through(name)
            }
            Payment::Action(printed) => {
                action_named(printed, block).map_or(Cost::AtWill, Cost::Through)
            }
        }
    }
}

/// The stat block has it without the limit that may be printed after its name.
fn action_named(printed: &str, block: &Block) -> Option<Text> {
    let bare = printed.split('(').next().unwrap_or_default().trim();
    let feature = block.feature(printed).or(block.feature(bare))?;
    Some(feature.name.clone())
}

/// Each spell of a staff has a feature, since each takes its own number of the shared charges.
fn casting_from(source: &str, uses: Uses, each: i64, spell: &Spell) -> Feature {
    let pool = clipped(source, limits::NAME / 2);
    Feature {
        name: format!("{} ({pool})", spell.name).into(),
        kind: match spell.time {
            CastingTime::Bonus => FeatureKind::Bonus,
            CastingTime::Reaction => FeatureKind::Reaction,
            _ => FeatureKind::Action,
        },
        limit: Some(uses.limit),
        pool: Some(pool),
        spends: (each > 1).then(|| Amount::flat(each)),
        ..Feature::default()
    }
}

/// Such as a legendary action that casts a cantrip, or "self only".
fn keep_what_only_text_says(spells: &mut Vec<Known>, of_text: Vec<Known>) {
    let of_items = spells.len();
    for printed in of_text {
        let needs_an_action = matches!(printed.cost, Cost::Through(_));
        let is_it = |known: &&mut Known| {
            fold(&known.spell) == fold(&printed.spell)
                && (!needs_an_action || known.cost == printed.cost)
        };
        match spells.iter_mut().take(of_items).find(is_it) {
            Some(known) => known.variation = printed.variation,
            None => spells.push(printed),
        }
    }
}
