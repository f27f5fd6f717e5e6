//! The spells of each edition. None is parsed until it is wanted.

use crate::model::dnd5e::wording;
use std::sync::{LazyLock, OnceLock};

use rustc_hash::FxHashMap;

use super::Content;
use crate::content::{Catalog, Heading};
use crate::model::dnd5e::{Edition, Event, Part, Spell, Walk};
use crate::words::{Text, fold};

static BOOKS: [LazyLock<SpellBook>; 2] = [
    LazyLock::new(|| SpellBook::new(include_str!("../../../assets/dnd5e/spells-2024.ron"))),
    LazyLock::new(|| SpellBook::new(include_str!("../../../assets/dnd5e/spells-2014.ron"))),
];

/// The names that other books give to spells which the reference documents have renamed.
const OTHER_NAMES: [(&str, &str); 17] = [
    ("Bigby's Hand", "Arcane Hand"),
    ("Drawmij's Instant Summons", "Instant Summons"),
    ("Evard's Black Tentacles", "Black Tentacles"),
    ("Leomund's Secret Chest", "Secret Chest"),
    ("Leomund's Tiny Hut", "Tiny Hut"),
    ("Melf's Acid Arrow", "Acid Arrow"),
    ("Mordenkainen's Faithful Hound", "Faithful Hound"),
    ("Mordenkainen's Magnificent Mansion", "Magnificent Mansion"),
    ("Mordenkainen's Private Sanctum", "Private Sanctum"),
    ("Mordenkainen's Sword", "Arcane Sword"),
    ("Nystul's Magic Aura", "Arcanist's Magic Aura"),
    ("Otiluke's Freezing Sphere", "Freezing Sphere"),
    ("Otiluke's Resilient Sphere", "Resilient Sphere"),
    ("Otto's Irresistible Dance", "Irresistible Dance"),
    ("Rary's Telepathic Bond", "Telepathic Bond"),
    ("Tasha's Hideous Laughter", "Hideous Laughter"),
    ("Tenser's Floating Disk", "Floating Disk"),
];

/// The files are part of the program, and a test reads every entry. So a fault in one is no error
/// here, but a spell that is missing.
#[derive(Debug)]
pub struct SpellBook {
    catalog: Catalog,
    /// The place of each heading, by its key and by its name as it is written.
    places: FxHashMap<String, usize>,
    /// In the order of the headings.
    spells: Vec<OnceLock<Option<Box<Spell>>>>,
}

impl SpellBook {
    /// The only events at which any of these spells is offered. At the others, none need be read.
    pub const EVENTS: [Event; 5] = [
        Event::IsHit,
        Event::Hits,
        Event::WouldTakeDamage,
        Event::TakesDamage,
        Event::FoeCasts,
    ];

    pub fn of(edition: Edition) -> &'static Self {
        &BOOKS[edition as usize]
    }

    /// The edition's own spell, or else the other's. A creature keeps its list when the edition
    /// changes.
    pub fn find(edition: Edition, name: &str) -> Option<&'static Spell> {
        let in_any = || BOOKS.iter().find_map(|book| book.spell(name));
        Self::of(edition).spell(name).or_else(in_any)
    }

    /// How either book spells a name from another source, such as `melf's acid arrow`. No spell is
    /// parsed for it.
    pub fn spelling_of(name: &str) -> Option<&'static Text> {
        let key = fold(name);
        let renamed = OTHER_NAMES.iter().find(|(other, _)| fold(other) == key);
        let key = renamed.map_or(key, |(_, ours)| fold(ours));
        BOOKS.iter().find_map(|book| {
            let place = *book.places.get(&key)?;
            Some(&book.headings().get(place)?.name)
        })
    }

    fn new(text: &'static str) -> Self {
        let catalog = Catalog::new(text).unwrap_or_default();
        let keys = catalog.headings().iter().map(|each| each.key.clone());
        let names = catalog.headings().iter().map(|each| each.name.to_string());
        Self {
            places: keys.zip(0..).chain(names.zip(0..)).collect(),
            spells: catalog.headings().iter().map(|_| OnceLock::new()).collect(),
            catalog,
        }
    }

    pub fn headings(&self) -> &[Heading] {
        self.catalog.headings()
    }

    /// `Level 3 Evocation`, found without parsing the spell, so that a list of all is quick.
    pub fn level_and_school(&self, name: &str) -> Option<String> {
        let heading = self.headings().get(*self.places.get(&fold(name))?)?;
        let (_, after) = self.catalog.source(heading).split_once("level: ")?;
        let level = after.split([',', ')']).next()?.parse().ok()?;
        Some(wording::level_and_school(level, &heading.about))
    }

    /// By its whole name.
    pub fn spell(&self, name: &str) -> Option<&Spell> {
        let by_key = || self.places.get(&fold(name));
        let place = *self.places.get(name).or_else(by_key)?;
        let heading = self.headings().get(place)?;
        let read = || self.catalog.read_entry(heading).ok();
        self.spells.get(place)?.get_or_init(read).as_deref()
    }
}

impl Content {
    /// A spell with all that the table of conditions has under its name, as it has for Bless.
    pub fn with_its_condition(&self, spell: &Spell, edition: Edition) -> Spell {
        let id = spell.id();
        let mut spell = spell.clone();
        let Some(rule) = self.condition(&id) else {
            return spell;
        };
        let effects = rule.effects_in(edition);
        let mut is_given = false;
        spell.walk(&mut |part| {
            if let Part::Give(give) = part
                && give.is_named_for(&id)
            {
                give.effects.put_first(effects);
                is_given = true;
            }
        });
        if !is_given && spell.is_on_its_caster() {
            spell.keeps.put_first(effects);
        }
        spell
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_listed_events_are_those_of_the_spells() {
        let books = BOOKS.iter();
        let spells = books.flat_map(|book| book.headings().iter().map(|it| book.spell(&it.name)));
        let triggers = spells.flat_map(|spell| &spell.unwrap().triggers);
        let events: Vec<Event> = triggers.map(|trigger| trigger.on).collect();
        for event in &events {
            assert!(SpellBook::EVENTS.contains(event), "{event:?} is not listed");
        }
        for event in &SpellBook::EVENTS {
            assert!(events.contains(event), "no spell has {event:?}");
        }
    }

    #[test]
    fn every_other_name_leads_to_a_spell() {
        for (other, ours) in OTHER_NAMES {
            let spelling = SpellBook::spelling_of(&other.to_lowercase());
            assert_eq!(spelling, Some(&Text::new(ours)));
        }
        assert_eq!(SpellBook::spelling_of("Tasha's Mind Whip"), None);
    }
}
