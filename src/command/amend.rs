//! Corrections to a creature, which set off no rule.

use super::args::figure;
use super::fields::{Changes, fields, is_nothing};
use super::tokens::quoted;
use super::{Args, Commands, Context, Order, Reading};
use crate::limits;
use crate::model::{Counter, Creature, CreatureId};
use crate::rules::Correction;
use crate::words::{Refusal, Text, refuse, search};

/// Changes a copy of each creature. `change` returns what it did, in words.
pub(super) fn amend<G: Commands>(
    context: Context<G>,
    who: &[CreatureId],
    change: impl Fn(&mut Creature<G>) -> Result<String, Refusal>,
) -> Reading<G> {
    let amended = |creature: &Creature<G>| {
        let mut creature = creature.clone();
        let change = change(&mut creature)?.into();
        Ok(Correction { creature, change })
    };
    let creatures = who.iter().filter_map(|&id| context.campaign.roster.get(id));
    creatures
        .map(|creature| amended(creature))
        .collect::<Result<_, _>>()
        .map(Order::Correct)
}

pub(super) fn set<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let (who, context) = (args.who()?, args.context);
    let changes = Changes::read("field", fields(), args.pairs())?;
    if changes.is_empty() {
        return Err(args.missing("FIELD=VALUE"));
    }
    if who.len() > 1 && changes.value("name").is_some() {
        refuse!("only one creature can take a name");
    }
    amend(context, &who, |creature| changes.apply(creature, context))
}

pub(super) fn note<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let (who, note) = (args.who()?, Text::new(args.rest()));
    amend(args.context, &who, |creature| {
        creature.note = note.clone();
        Ok(if note.is_empty() {
            "note erased".into()
        } else {
            format!("note: {note}")
        })
    })
}

pub(super) fn hide<G: Commands>(args: &mut Args<G>, hidden: bool) -> Reading<G> {
    let who = args.who()?;
    amend(args.context, &who, |creature| {
        creature.hidden = hidden;
        Ok(if hidden {
            "hidden from the players"
        } else {
            "revealed"
        }
        .into())
    })
}

pub(super) fn counter<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let who = args.who()?;
    let (name, value) = (
        args.need("the counter's name")?.text,
        args.need("the count")?.text,
    );
    if name.trim().is_empty() || name.chars().count() > limits::NAME {
        refuse!("a counter's name has 1 to {} characters", limits::NAME);
    }
    amend(args.context, &who, |creature| {
        count(creature, &name, &value)
    })
}

fn count<G: Commands>(
    creature: &mut Creature<G>,
    name: &str,
    value: &str,
) -> Result<String, Refusal> {
    let place = search(
        name,
        creature
            .counters
            .iter()
            .map(|counter| &counter.name)
            .zip(0..),
    )?;
    let is_change = value.starts_with(['+', '-']);
    let mut counter = match place {
        Some(place) => creature.counters.remove(place),
        None if is_change || is_nothing(value) => {
            refuse!(
                "{} has no counter \"{name}\"; give it a count first",
                creature.name
            )
        }
        None => Counter {
            name: name.into(),
            count: 0,
            max: None,
        },
    };
    if is_nothing(value) {
        return Ok(format!("{} is no longer counted", counter.name));
    }
    let (count, max) = value
        .split_once('/')
        .map_or((value, None), |(count, max)| (count, Some(max)));
    counter.max = max
        .map(|max| figure("the maximum", max, 0..=limits::AMOUNT))
        .transpose()?
        .or(counter.max);
    let bound = i64::from(limits::AMOUNT);
    let count = figure("the count", count, -bound..=bound)?
        + if is_change { counter.count.into() } else { 0 };
    if is_change && count < 0 {
        refuse!("{} has only {} left", counter.name, counter.count);
    }
    counter.count = figure(
        &counter.name,
        &count.to_string(),
        0..=counter.max.unwrap_or(limits::AMOUNT),
    )?;
    let words = counter.to_string();
    creature
        .counters
        .insert(place.unwrap_or(creature.counters.len()), counter);
    Ok(words)
}

pub(super) fn counter_completions<G: Commands>(context: Context<G>) -> Vec<String> {
    context
        .campaign
        .roster
        .iter()
        .flat_map(|creature| &creature.counters)
        .map(|counter| quoted(&counter.name))
        .collect()
}
