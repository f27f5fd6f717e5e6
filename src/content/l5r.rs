use serde::Deserialize;

use super::catalog::Bundled;
use super::{Catalog, asset};
use crate::model::l5r::{Armor, Band, ConditionRule, CriticalTable, Opportunity, Severity, Weapon};
use crate::words::{Refusal, Slug, refuse};

/// The critical strike table, the conditions, what opportunities buy, and equipment.
#[derive(Debug)]
pub struct Content {
    pub critical: CriticalTable,
    conditions: Vec<(Slug, ConditionRule)>,
    pub opportunities: Vec<Opportunity>,
    pub equipment: Equipment,
    foes: Bundled,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Equipment {
    pub weapons: Vec<Weapon>,
    pub armor: Vec<Armor>,
}

impl Content {
    pub fn load() -> Result<Self, Refusal> {
        Self::new(asset!("l5r/critical.ron")?, asset!("l5r/conditions.ron")?)
    }

    fn new(critical: CriticalTable, conditions: Vec<ConditionRule>) -> Result<Self, Refusal> {
        check_bands(&critical.bands)?;
        Ok(Self {
            critical,
            conditions: conditions.into_iter().map(|rule| (Slug::new(&rule.name), rule)).collect(),
            opportunities: asset!("l5r/opportunities.ron")?,
            equipment: asset!("l5r/equipment.ron")?,
            foes: Bundled::new(include_str!("../../assets/l5r/foes.ron")),
        })
    }

    pub fn foes(&self) -> Result<&Catalog, Refusal> {
        self.foes.catalog()
    }

    pub fn band(&self, severity: Severity) -> Result<&Band, Refusal> {
        let band = self.critical.bands.iter().rfind(|band| band.from <= severity);
        band.ok_or_else(|| Refusal::new(format!("the critical strike table has no severity {severity}")))
    }

    pub fn conditions(&self) -> impl Iterator<Item = &(Slug, ConditionRule)> {
        self.conditions.iter()
    }

    pub fn condition(&self, id: &str) -> Option<&ConditionRule> {
        self.conditions.iter().find(|(each, _)| *each == *id).map(|(_, rule)| rule)
    }
}

fn check_bands(bands: &[Band]) -> Result<(), Refusal> {
    let mut next = Some(Severity(0));
    for Band { from, to, name, .. } in bands {
        match next {
            None => refuse!("{name} follows a band that has no top"),
            Some(next) if *from != next => refuse!("{name} has from: {from}, but must start at {next}"),
            Some(_) if to.is_some_and(|to| to < *from) => refuse!("{name} ends before it starts"),
            Some(_) => next = to.map(|to| to.changed(1)),
        }
    }
    match next {
        Some(next) => refuse!("no band covers severity {next} and above: leave `to` off the last"),
        None => Ok(()),
    }
}
