//! The tables of 5e.

mod check;
pub mod classes;
pub mod ready_made;
mod regeneration;
mod spell_book;
pub mod weapons;

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::catalog::Bundled;
use super::house::{read_into, written};
use super::{Catalog, Flaw, HouseTable, asset};
use crate::model::dnd5e::{
    ConditionRule, ConditionTable, Edition, Effects, Group, House, ResolveRow,
};
use crate::words::{Refusal, Slug, Text};

pub use regeneration::Regeneration;
pub use spell_book::SpellBook;

const BESTIARY_2024: &str = include_str!("../../../assets/dnd5e/bestiary-2024.ron");
const BESTIARY_2014: &str = include_str!("../../../assets/dnd5e/bestiary-2014.ron");

/// The Resolve table, the conditions and the bestiaries.
#[derive(Debug)]
pub struct Content {
    /// Reading them is a good part of starting, so the standard ones wait until they are wanted.
    tables: OnceLock<Tables>,
    bestiaries: [Bundled; 2],
}

#[derive(Debug, Default)]
struct Tables {
    resolve: Vec<ResolveRow>,
    /// The standard conditions, then the Resolve results that are held as conditions.
    conditions: Vec<(Slug, ConditionRule)>,
    /// The place of each in that list.
    places: FxHashMap<String, usize>,
    exhaustion: [Vec<Effects>; 2],
    budget: Vec<[u32; 3]>,
}

pub fn standard_conditions() -> Result<ConditionTable, Refusal> {
    asset!("dnd5e/conditions.ron")
}

impl Tables {
    fn load(house: &House) -> Result<Self, Flaw> {
        let resolve: Vec<ResolveRow> = house
            .resolve
            .clone()
            .map_or_else(|| asset!("dnd5e/resolve.ron"), Ok)?;
        let table: ConditionTable = house
            .conditions
            .clone()
            .map_or_else(standard_conditions, Ok)?;
        check::ranges(&resolve)?;
        check::effects(&resolve, &table)?;
        let held = resolve
            .iter()
            .filter(|row| row.is_held())
            .map(|row| ConditionRule {
                name: row.name.clone(),
                effects: row.effects.clone(),
                in_2014: None,
                helpful: row.group == Group::Resolute,
                lasts: None,
                lasts_in_2014: None,
            });
        let conditions: Vec<_> = table
            .conditions
            .into_iter()
            .chain(held)
            .map(|rule| (Slug::new(&rule.name), rule))
            .collect();
        let ids = conditions.iter().map(|(id, _)| id.to_string());
        let exhaustion = [table.exhaustion, table.exhaustion_in_2014];
        Ok(Self {
            resolve,
            places: ids.zip(0..).collect(),
            conditions,
            exhaustion,
            budget: asset!("dnd5e/budget.ron")?,
        })
    }
}

/// The names of the features in an entry of the bestiary, which is much quicker than reading it.
pub fn feature_names_in(entry: &str) -> impl Iterator<Item = Text> {
    const OPENING: &str = "(name:\"";
    // One that a condition grants stands in no list, but in brackets of its own.
    let listed = entry
        .match_indices(OPENING)
        .filter(|&(at, _)| entry[..at].ends_with(['[', ',']));
    let names = listed.filter_map(|(at, _)| entry[at + OPENING.len()..].split('"').next());
    // The file escapes an apostrophe.
    names.map(|name| name.replace('\\', "").into())
}

impl Content {
    pub fn load(house: &House) -> Result<Self, Flaw> {
        let tables = if *house == House::default() {
            OnceLock::new()
        } else {
            Tables::load(house)?.into()
        };
        Ok(Self {
            tables,
            bestiaries: [Bundled::new(BESTIARY_2024), Bundled::new(BESTIARY_2014)],
        })
    }

    /// The standard tables are part of the program, and no test of a rule passes unless they load.
    fn tables(&self) -> &Tables {
        self.tables
            .get_or_init(|| Tables::load(&House::default()).unwrap_or_default())
    }

    pub fn house_tables() -> Vec<HouseTable<House>> {
        vec![
            HouseTable {
                name: "resolve",
                own: |house| written(house.resolve.as_ref(), 2),
                standard: include_str!("../../../assets/dnd5e/resolve.ron"),
                set: |house, text| read_into(&mut house.resolve, text),
            },
            HouseTable {
                name: "conditions",
                own: |house| written(house.conditions.as_ref(), 2),
                standard: include_str!("../../../assets/dnd5e/conditions.ron"),
                set: |house, text| read_into(&mut house.conditions, text),
            },
        ]
    }

    /// One character's XP for a low, a moderate and a high encounter.
    pub fn budget(&self, level: u8) -> Option<[u32; 3]> {
        self.tables()
            .budget
            .get(usize::from(level).checked_sub(1)?)
            .copied()
    }

    pub fn bestiary(&self, edition: Edition) -> Result<&Catalog, Refusal> {
        self.bestiaries[edition as usize].catalog()
    }

    /// The rows of one group, or of the whole table.
    pub fn results(&self, group: Option<Group>) -> impl Iterator<Item = &ResolveRow> {
        self.tables()
            .resolve
            .iter()
            .filter(move |row| group.is_none_or(|group| row.group == group))
    }

    /// The result for a face of the d100, or of a group's own die.
    pub fn result(&self, group: Option<Group>, face: u16) -> Option<&ResolveRow> {
        match group {
            None => self
                .tables()
                .resolve
                .iter()
                .find(|row| (row.d100.0..=row.d100.1).contains(&face)),
            Some(_) => self.results(group).nth(usize::from(face).checked_sub(1)?),
        }
    }

    pub fn is_result(&self, id: &Slug) -> bool {
        self.tables().resolve.iter().any(|row| id.is_of(&row.name))
    }

    pub fn conditions(&self) -> impl Iterator<Item = &(Slug, ConditionRule)> {
        self.tables().conditions.iter()
    }

    pub fn condition(&self, id: &str) -> Option<&ConditionRule> {
        let tables = self.tables();
        let (_, rule) = tables.conditions.get(*tables.places.get(id)?)?;
        Some(rule)
    }

    /// What each level of Exhaustion adds, up to the last that can be survived.
    pub fn exhaustion(&self, edition: Edition) -> &[Effects] {
        &self.tables().exhaustion[edition as usize]
    }
}
