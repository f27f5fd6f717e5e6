//! The spells of each edition. None is parsed until it is wanted.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use crate::content::{Catalog, Heading};
use crate::model::dnd5e::{Edition, Spell};
use crate::words::fold;

static BOOKS: [LazyLock<SpellBook>; 2] = [
    LazyLock::new(|| SpellBook::new(include_str!("../../../assets/dnd5e/spells-2024.ron"))),
    LazyLock::new(|| SpellBook::new(include_str!("../../../assets/dnd5e/spells-2014.ron"))),
];

/// The files are part of the program, and a test reads every entry. So a fault in one is no error
/// here, but a spell that is missing.
#[derive(Debug)]
pub struct SpellBook {
    catalog: Catalog,
    /// The place of each heading, by its key.
    places: HashMap<String, usize>,
    /// In the order of the headings.
    spells: Vec<OnceLock<Option<Box<Spell>>>>,
}

impl SpellBook {
    pub fn of(edition: Edition) -> &'static Self {
        &BOOKS[edition as usize]
    }

    /// The edition's own spell, or else the other's. A creature keeps its list when the edition
    /// changes.
    pub fn find(edition: Edition, name: &str) -> Option<&'static Spell> {
        let in_any = || BOOKS.iter().find_map(|book| book.spell(name));
        Self::of(edition).spell(name).or_else(in_any)
    }

    fn new(text: &'static str) -> Self {
        let catalog = Catalog::new(text).unwrap_or_default();
        let keys = catalog.headings().iter().map(|each| each.key.clone());
        Self {
            places: keys.zip(0..).collect(),
            spells: catalog.headings().iter().map(|_| OnceLock::new()).collect(),
            catalog,
        }
    }

    pub fn headings(&self) -> &[Heading] {
        self.catalog.headings()
    }

    /// By its whole name.
    pub fn spell(&self, name: &str) -> Option<&Spell> {
        let place = *self.places.get(&fold(name))?;
        let heading = self.headings().get(place)?;
        let read = || self.catalog.read_entry(heading).ok();
        self.spells.get(place)?.get_or_init(read).as_deref()
    }
}
