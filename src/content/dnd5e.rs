use super::catalog::Bundled;
use super::{Catalog, asset};
use crate::model::dnd5e::{ConditionRule, ConditionTable, Edition, Effect, Group, ResolveRow};
use crate::words::{Refusal, Slug, refuse};

const BESTIARY_2024: &str = include_str!("../../assets/dnd5e/bestiary-2024.ron");
const BESTIARY_2014: &str = include_str!("../../assets/dnd5e/bestiary-2014.ron");

/// The Resolve table, the conditions and the bestiaries.
#[derive(Debug)]
pub struct Content {
    resolve: Vec<ResolveRow>,
    /// The standard conditions, then the Resolve results that are held as conditions.
    conditions: Vec<(Slug, ConditionRule)>,
    exhaustion: [Vec<Vec<Effect>>; 2],
    bestiaries: [Bundled; 2],
}

impl Content {
    pub fn load() -> Result<Self, Refusal> {
        Self::new(asset!("dnd5e/resolve.ron")?, asset!("dnd5e/conditions.ron")?)
    }

    fn new(resolve: Vec<ResolveRow>, table: ConditionTable) -> Result<Self, Refusal> {
        check_ranges(&resolve)?;
        let held = resolve.iter().filter(|row| row.is_held()).map(|row| ConditionRule {
            name: row.name.clone(),
            effects: row.effects.clone(),
            in_2014: None,
            helpful: row.group == Group::Resolute,
            lasts: None,
        });
        let conditions = table.conditions.into_iter().chain(held).map(|rule| (Slug::new(&rule.name), rule)).collect();
        let bestiaries = [Bundled::new(BESTIARY_2024), Bundled::new(BESTIARY_2014)];
        Ok(Self { resolve, conditions, exhaustion: [table.exhaustion, table.exhaustion_in_2014], bestiaries })
    }

    pub fn bestiary(&self, edition: Edition) -> Result<&Catalog, Refusal> {
        self.bestiaries[edition as usize].catalog()
    }

    /// The rows of one group, or of the whole table.
    pub fn results(&self, group: Option<Group>) -> impl Iterator<Item = &ResolveRow> {
        self.resolve.iter().filter(move |row| group.is_none_or(|group| row.group == group))
    }

    /// The result for a face of the d100, or of a group's own die.
    pub fn result(&self, group: Option<Group>, face: u16) -> Option<&ResolveRow> {
        match group {
            None => self.resolve.iter().find(|row| (row.d100.0..=row.d100.1).contains(&face)),
            Some(_) => self.results(group).nth(usize::from(face).checked_sub(1)?),
        }
    }

    pub fn is_result(&self, id: &Slug) -> bool {
        self.resolve.iter().any(|row| row.id() == *id)
    }

    pub fn conditions(&self) -> impl Iterator<Item = &(Slug, ConditionRule)> {
        self.conditions.iter()
    }

    pub fn condition(&self, id: &str) -> Option<&ConditionRule> {
        self.conditions.iter().find(|(each, _)| *each == *id).map(|(_, rule)| rule)
    }

    /// What each level of Exhaustion adds, up to the last that can be survived.
    pub fn exhaustion(&self, edition: Edition) -> &[Vec<Effect>] {
        &self.exhaustion[edition as usize]
    }
}

fn check_ranges(rows: &[ResolveRow]) -> Result<(), Refusal> {
    let mut next = 1;
    for ResolveRow { d100: (from, to), name, .. } in rows {
        if *from != next || !(*from..=100).contains(to) {
            refuse!("{name} has d100: ({from}, {to}), but must start at {next} and end by 100");
        }
        next = to + 1;
    }
    if next != 101 {
        refuse!("the Resolve table stops at {}, short of 100", next - 1);
    }
    Ok(())
}
