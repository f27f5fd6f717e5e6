use std::sync::{Arc, OnceLock};

use serde::Deserialize;

use super::catalog::Bundled;
use super::house::{check_names, read_into, written};
use super::{Catalog, Flaw, HouseTable, asset};
use crate::model::l5r::{
    Armor, Band, ConditionRule, CriticalTable, House, Injury, Opportunity, Severity, Skill,
    Technique, Weapon,
};
use crate::words::{Refusal, Slug, unknown};

/// The critical strike table, the conditions, what opportunities buy, and equipment.
#[derive(Debug)]
pub struct Content {
    pub critical: CriticalTable,
    conditions: Vec<(Slug, ConditionRule)>,
    pub opportunities: Vec<Opportunity>,
    pub equipment: Equipment,
    /// Strike and Guard, which everyone has.
    basic_actions: Vec<Arc<Technique>>,
    /// Not read until they are wanted.
    techniques: OnceLock<Result<Vec<Arc<Technique>>, Refusal>>,
    foes: Bundled,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Equipment {
    pub weapons: Vec<Weapon>,
    pub armor: Vec<Armor>,
}

impl Equipment {
    /// The limbs that anyone can strike with.
    pub fn unarmed(&self) -> impl Iterator<Item = &Weapon> {
        self.weapons
            .iter()
            .filter(|weapon| weapon.skill == Skill::Unarmed)
    }
}

impl Content {
    pub fn load(house: &House) -> Result<Self, Flaw> {
        let critical: CriticalTable = house
            .critical
            .clone()
            .map_or_else(|| asset!("l5r/critical.ron"), Ok)?;
        let mut conditions: Vec<ConditionRule> = house
            .conditions
            .clone()
            .map_or_else(|| asset!("l5r/conditions.ron"), Ok)?;
        let mut terrain: Vec<ConditionRule> = asset!("l5r/terrain.ron")?;
        terrain.retain(|standard| {
            conditions
                .iter()
                .all(|own| Slug::new(&own.name) != Slug::new(&standard.name))
        });
        conditions.extend(terrain);

        check_bands(&critical.bands)?;
        check_injuries(&critical.bands, &conditions)?;
        Ok(Self {
            critical,
            conditions: conditions
                .into_iter()
                .map(|rule| (Slug::new(&rule.name), rule))
                .collect(),
            opportunities: asset!("l5r/opportunities.ron")?,
            equipment: asset!("l5r/equipment.ron")?,
            basic_actions: read_techniques(include_str!("../../assets/l5r/actions.txt"))?,
            techniques: OnceLock::new(),
            foes: Bundled::new(include_str!("../../assets/l5r/foes.ron")),
        })
    }

    pub fn house_tables() -> Vec<HouseTable<House>> {
        vec![
            HouseTable {
                name: "critical",
                own: |house| written(house.critical.as_ref(), 3),
                standard: include_str!("../../assets/l5r/critical.ron"),
                set: |house, text| read_into(&mut house.critical, text),
            },
            HouseTable {
                name: "conditions",
                own: |house| written(house.conditions.as_ref(), 1),
                standard: include_str!("../../assets/l5r/conditions.ron"),
                set: |house, text| read_into(&mut house.conditions, text),
            },
        ]
    }

    pub fn basic_action(&self, name: &Slug) -> Option<&Arc<Technique>> {
        self.basic_actions
            .iter()
            .find(|action| action.name == *name)
    }

    /// The techniques that come with Fray.
    pub fn techniques(&self) -> Result<&[Arc<Technique>], Refusal> {
        let read = || read_techniques(include_str!("../../assets/l5r/techniques.txt"));
        self.techniques
            .get_or_init(read)
            .as_deref()
            .map_err(Clone::clone)
    }

    pub fn foes(&self) -> Result<&Catalog, Refusal> {
        self.foes.catalog()
    }

    pub fn band(&self, severity: Severity) -> Result<&Band, Refusal> {
        let band = self
            .critical
            .bands
            .iter()
            .rfind(|band| band.from <= severity);
        band.ok_or_else(|| {
            Refusal::new(format!(
                "the critical strike table has no severity {severity}"
            ))
        })
    }

    pub fn conditions(&self) -> impl Iterator<Item = &(Slug, ConditionRule)> {
        self.conditions.iter()
    }

    pub fn condition(&self, id: &str) -> Option<&ConditionRule> {
        self.conditions
            .iter()
            .find(|(each, _)| *each == *id)
            .map(|(_, rule)| rule)
    }
}

fn read_techniques(text: &str) -> Result<Vec<Arc<Technique>>, Refusal> {
    let techniques = Technique::read_lines(text, |_| Ok(()))?;
    Ok(techniques.into_iter().map(Arc::new).collect())
}

fn check_bands(bands: &[Band]) -> Result<(), Flaw> {
    let mut next = Some(Severity(0));
    for Band { from, to, name, .. } in bands {
        let fault = match next {
            None => "overlaps the band before, which has no top".into(),
            Some(next) if *from < next => {
                format!("overlaps the band before: it must start at {next}")
            }
            Some(next) if *from > next => format!("leaves a gap: it must start at {next}"),
            Some(_) if to.is_some_and(|to| to < *from) => "ends before it starts".into(),
            Some(_) => {
                next = to.map(|to| to.changed(1));
                continue;
            }
        };
        return Err(Flaw::new(name, fault));
    }
    match (next, bands.last()) {
        (None, _) => Ok(()),
        (Some(next), Some(last)) => Err(Flaw::new(
            &last.name,
            format!("leaves a gap from {next} up: the last band has no `to`"),
        )),
        (_, None) => Err(Refusal::new("line 1: the table has no bands").into()),
    }
}

/// A misspelt condition would otherwise be given, and do nothing.
fn check_injuries(bands: &[Band], conditions: &[ConditionRule]) -> Result<(), Flaw> {
    check_names(conditions.iter().map(|rule| &rule.name))?;
    check_names(bands.iter().map(|band| &band.name))?;
    let known: Vec<_> = conditions
        .iter()
        .map(|rule| Slug::new(&rule.name))
        .collect();
    for (name, injury) in bands
        .iter()
        .flat_map(|band| band.effects.iter().map(|injury| (&band.name, injury)))
    {
        match injury {
            Injury::Condition(id) | Injury::IfRazorEdged(id) if !known.contains(id) => {
                return Err(Flaw::new(
                    name,
                    format!("names {}", unknown("condition", id, &known)),
                ));
            }
            _ => {}
        }
    }
    Ok(())
}
