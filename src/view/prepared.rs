//! What is prepared ahead: encounters, the library and house rules.

use super::{Describe, Ink, Row, status};
use crate::command::Context;
use crate::content::{Heading, Query};
use crate::model::{Arrival, Encounter};
use crate::rules::summary;
use crate::words::Refusal;

pub fn heading<G: Describe>(context: Context<G>, encounter: &Encounter<G>) -> Row {
    Row::new(Ink::Strong, &*encounter.name).and(
        Ink::Plain,
        format!(
            "  {}",
            summary(context.campaign, context.content, encounter)
        ),
    )
}

pub fn group<G: Describe>(place: usize, Arrival { creature, count }: &Arrival<G>) -> Row {
    let hidden = if creature.hidden { ", hidden" } else { "" };
    Row::plain(format!("  {}. {} x{count}", place + 1, creature.name)).and(
        Ink::Faint,
        format!("  {}{hidden}", G::about(&creature.sheet)),
    )
}

/// One encounter, or all of them.
pub fn encounters<G: Describe>(context: Context<G>, name: Option<&str>) -> Vec<Row> {
    let mut rows = Vec::new();
    for encounter in context
        .campaign
        .encounters
        .iter()
        .filter(|encounter| name.is_none_or(|name| encounter.name == *name))
    {
        rows.push(heading(context, encounter));
        rows.extend(
            encounter
                .groups
                .iter()
                .enumerate()
                .map(|(place, each)| group(place, each)),
        );
    }
    rows.extend(
        rows.is_empty()
            .then(|| Row::plain("No encounter yet. `add NAME into=ENCOUNTER` begins one.")),
    );
    rows
}

pub fn entries<'a, G: Describe>(
    context: Context<'a, G>,
    typed: &str,
) -> Result<Vec<&'a Heading>, Refusal> {
    let query = Query::new(typed);
    Ok(context
        .library
        .catalog()?
        .headings()
        .iter()
        .filter(|heading| query.finds(heading))
        .collect())
}

pub fn library<G: Describe>(context: Context<G>, typed: &str) -> Result<Vec<Row>, Refusal> {
    let row = |heading: &Heading| {
        Row::new(Ink::Strong, &*heading.name).and(Ink::Plain, format!("  {}", heading.about))
    };
    let mut rows: Vec<Row> = entries(context, typed)?.into_iter().map(row).collect();
    rows.extend(
        rows.is_empty()
            .then(|| Row::plain("Nothing is here. `keep WHO` and `import FILE` fill the library.")),
    );
    Ok(rows)
}

pub fn entry<G: Describe>(context: Context<G>, name: &str) -> Result<Vec<Row>, Refusal> {
    let catalog = context.library.catalog()?;
    let profile = catalog
        .headings()
        .iter()
        .find(|heading| heading.name == *name)
        .map(|heading| catalog.profile(heading));
    Ok(profile
        .transpose()?
        .map(|profile| status::sheet(context, &profile.creature()))
        .unwrap_or_default())
}

pub fn house<G: Describe>(context: Context<G>) -> Vec<Row> {
    let row = |table: crate::content::HouseTable<G::House>| {
        let whose = if (table.own)(&context.campaign.house).is_some() {
            "this campaign's own"
        } else {
            "standard"
        };
        Row::new(Ink::Strong, table.name).and(Ink::Plain, format!("  {whose}"))
    };
    let steps = Row::plain(
        "`house export TABLE` writes one out to edit, `house use TABLE` takes it in, and `house reset TABLE` goes back.",
    );
    G::house_tables()
        .into_iter()
        .map(row)
        .chain([steps])
        .collect()
}
