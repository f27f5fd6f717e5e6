//! Techniques in words: the list, one explained, and hints under a line.

use crate::command::l5r::catalog;
use crate::command::{self, Context};
use crate::model::l5r::{Creature, L5r, Technique};
use crate::view::help::described;
use crate::view::{Ink, Row};
use crate::words::{Slug, fold, listed};

/// Under a line, and in a turn's reminder.
const MOST_NAMED: usize = 4;

fn row(technique: &Technique) -> Row {
    described(technique.name.to_string(), &technique.summary())
}

/// The GM's own, and then the built-in ones.
pub(super) fn all(context: Context<L5r>) -> Vec<Row> {
    let own = match catalog::in_library(context) {
        Ok(own) => own,
        Err(why) => return vec![Row::new(Ink::Bad, why.to_string())],
    };
    let mut rows = vec![Row::new(Ink::Accent, "In your library")];
    rows.extend(own.iter().map(row));
    if own.is_empty() {
        rows.push(Row::plain(
            "None yet. `help technique` says how to write one.",
        ));
    }
    rows.push(Row::new(Ink::Accent, "Built in"));
    let built_in = context.content.techniques().unwrap_or_default().iter();
    rows.extend(
        built_in
            .filter(|each| own.iter().all(|own| own.name != each.name))
            .map(|each| row(each)),
    );
    rows
}

/// What it does, and its line. A sheet whose copy differs is named with its own.
pub(super) fn explained(context: Context<L5r>, name: &Slug) -> Vec<Row> {
    let technique = match catalog::named(context, name) {
        Ok(Some(technique)) => technique,
        Ok(None) => return Vec::new(),
        Err(why) => return vec![Row::new(Ink::Bad, why.to_string())],
    };
    let mut rows = vec![
        described(name.title(), &technique.summary()),
        Row::plain(technique.to_string()),
    ];
    for creature in context.campaign.roster.iter() {
        if let Some(own) = creature
            .sheet
            .technique(name)
            .filter(|own| **own != technique)
        {
            rows.extend(Row::labelled(
                &format!("{} has", creature.name),
                own.to_string(),
            ));
        }
    }
    rows
}

fn actions_of(creature: &Creature) -> impl Iterator<Item = &Technique> {
    let all = creature
        .sheet
        .techniques
        .iter()
        .map(|technique| &**technique);
    all.filter(|technique| technique.attempt().is_some())
}

/// Under `use`: the acting creature's actions that start as the typed name does. Until that is
/// finished, the list of completions has them.
pub(super) fn hints(context: Context<L5r>, line: &str) -> Vec<Row> {
    let (Ok((command, rest)), Some(acting)) =
        (command::split::<L5r>(line), context.campaign.acting())
    else {
        return Vec::new();
    };
    let has_name = line.split_whitespace().count() + usize::from(line.ends_with(' ')) > 2;
    if command.name != "use" || !has_name || rest.contains("by=") {
        return Vec::new();
    }
    let start = fold(rest.split_whitespace().next().unwrap_or_default());
    let begun = actions_of(acting).filter(|technique| fold(&technique.name).starts_with(&start));
    begun.take(MOST_NAMED).map(row).collect()
}

pub(super) fn reminder(acting: &Creature) -> Option<String> {
    let names: Vec<String> = actions_of(acting)
        .map(|technique| technique.name.to_string())
        .collect();
    match names.len() {
        0 => None,
        1..=MOST_NAMED => Some(format!("{} (`use`)", listed(names, "or"))),
        count => Some(format!("{count} techniques (`use`)")),
    }
}
