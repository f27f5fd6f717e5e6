//! The class tables of each edition. Neither is parsed until a character needs it.

use std::sync::LazyLock;

use serde::Deserialize;

use super::weapons::Property;
use crate::content::asset;
use crate::model::Refill;
use crate::model::dnd5e::{Ability, Amount, Class, Edition, Feature, Known, Lasts, PactSlots};
use crate::words::{Refusal, Slug, Text};

static BOOKS: [LazyLock<Result<ClassBook, Refusal>>; 2] = [
    LazyLock::new(|| asset!("dnd5e/classes-2024.ron")),
    LazyLock::new(|| asset!("dnd5e/classes-2014.ron")),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassBook {
    /// By the level of a full caster.
    pub slots: Column<Vec<u8>>,
    pub pact_slots: Column<PactSlots>,
    /// Whether a half caster's odd level counts, when it casts with another class too.
    pub halves_round_up: bool,
    /// Whether two classes' pools of one name are added. If not, the larger stands.
    pub pools_add_up: bool,
    pub hit_dice_refill: Refill,
    pub classes: Vec<ClassRules>,
}

impl ClassBook {
    pub fn of(edition: Edition) -> Result<&'static Self, Refusal> {
        BOOKS[edition as usize].as_ref().map_err(Refusal::clone)
    }

    pub fn class(&self, class: Class) -> Option<&ClassRules> {
        self.classes.iter().find(|rules| rules.class == class)
    }

    /// Those that `features=` can give, each once.
    pub fn feature_ids(&self) -> Vec<Slug> {
        let rows = self.classes.iter().flat_map(|rules| &rules.features);
        let mut ids: Vec<Slug> = rows.map(FeatureRow::id).collect();
        ids.sort();
        ids.dedup();
        ids
    }
}

/// A column of a class table: each value, after the level from which it holds.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub struct Column<T>(Vec<(u8, T)>);

impl<T> Default for Column<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Column<T> {
    /// `None` below its first level.
    pub fn at(&self, level: u8) -> Option<&T> {
        let reached = self.0.iter().rfind(|(from, _)| *from <= level);
        reached.map(|(_, value)| value)
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassRules {
    pub class: Class,
    pub hit_die: u16,
    /// Only a character's first class gives these.
    pub saves: Vec<Ability>,
    #[serde(default)]
    pub later_saves: Column<Vec<Ability>>,
    #[serde(default)]
    pub casting: Option<ClassCasting>,
    /// How many attacks its Attack action makes, if more than one.
    #[serde(default)]
    pub attacks: Column<u8>,
    /// The least die of its Monk weapons, which may also use DEX.
    #[serde(default)]
    pub martial_arts: Column<Amount>,
    /// The masteries that it may use in the place of a weapon's own.
    #[serde(default)]
    pub other_masteries: Column<Vec<Text>>,
    #[serde(default)]
    pub pools: Vec<PoolRow>,
    #[serde(default)]
    pub spells: Vec<Column<Vec<Known>>>,
    /// A row takes the place of an earlier one with its name.
    #[serde(default)]
    pub features: Vec<FeatureRow>,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassCasting {
    pub ability: Ability,
    pub from: u8,
    pub slots: Progression,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Progression {
    Full,
    Half,
    Pact,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PoolRow {
    pub name: Text,
    /// `None` from the level at which it has no limit.
    pub max: Column<Option<Amount>>,
    pub refill: Column<Refill>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatureRow {
    pub from: u8,
    /// It is one of several options, and comes only by `features=`.
    #[serde(default)]
    pub chosen: bool,
    /// The option that a character may have chosen in its place.
    #[serde(default)]
    pub unless: Option<Slug>,
    /// The figure `rank`. It may be dice, and is never below 1.
    #[serde(default)]
    pub rank: Column<Amount>,
    /// How long the conditions that it gives last.
    #[serde(default)]
    pub lasts: Column<Lasts>,
    /// It does not work with a weapon that is known to lack this.
    #[serde(default)]
    pub only_with: Option<Property>,
    /// In its `text`, `{rank}` stands for that figure.
    pub feature: Feature,
}

impl FeatureRow {
    pub fn id(&self) -> Slug {
        Slug::new(&self.feature.name)
    }
}
