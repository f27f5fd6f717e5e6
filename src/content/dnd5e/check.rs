//! Checks on the Resolve table and the table of conditions.

use std::cmp::Ordering;

use crate::content::Flaw;
use crate::content::house::check_names;
use crate::model::Game;
use crate::model::dnd5e::{
    ConditionTable, Dnd5e, Effects, Ending, Modifier, Predicate, ResolveRow, Step, Trigger,
};
use crate::words::{Refusal, Slug, Text, unknown};

pub(super) fn ranges(rows: &[ResolveRow]) -> Result<(), Flaw> {
    let mut next = 1;
    for ResolveRow {
        d100: (from, to),
        name,
        ..
    } in rows
    {
        let fault = match from.cmp(&next) {
            Ordering::Less => format!("overlaps the row before: it must start at {next}"),
            Ordering::Greater => format!("leaves a gap: it must start at {next}"),
            Ordering::Equal if !(next..=100).contains(to) => {
                format!("must end between {next} and 100")
            }
            Ordering::Equal => {
                next = to + 1;
                continue;
            }
        };
        return Err(Flaw::new(
            name,
            format!("has d100: ({from}, {to}), which {fault}"),
        ));
    }
    match rows.last() {
        _ if next == 101 => Ok(()),
        Some(last) => Err(Flaw::new(
            &last.name,
            format!(
                "ends the table at {}, which leaves a gap up to 100",
                next - 1
            ),
        )),
        None => Err(Refusal::new("line 1: the table has no rows").into()),
    }
}

pub(super) fn effects(resolve: &[ResolveRow], table: &ConditionTable) -> Result<(), Flaw> {
    let condition_names = table.conditions.iter().map(|rule| &rule.name);
    let names: Vec<&Text> = condition_names
        .chain(resolve.iter().map(|row| &row.name))
        .collect();
    check_names(names.iter().copied())?;
    let exhaustion = Text::new("Exhaustion");
    let known: Vec<Slug> = names
        .into_iter()
        .chain([&exhaustion])
        .map(Slug::new)
        .collect();

    for rule in &table.conditions {
        for effects in [&rule.effects].into_iter().chain(&rule.in_2014) {
            check_row(&rule.name, effects, &known)?;
        }
    }
    for level in table.exhaustion.iter().chain(&table.exhaustion_in_2014) {
        Dnd5e::check_effects(level)
            .map_err(|why| Flaw::new(&exhaustion, format!("is unsound: {why}")))?;
    }
    for row in resolve {
        check_row(&row.name, &row.effects, &known)?;
        if !row.is_held() && !row.effects.is_instant() {
            let why = "is never held, so it cannot have an effect that lasts; Leaves(...) gives a condition";
            return Err(Flaw::new(&row.name, why));
        }
    }
    Ok(())
}

/// A misspelt condition would otherwise be brought, and do nothing.
fn check_row(name: &Text, effects: &Effects, known: &[Slug]) -> Result<(), Flaw> {
    Dnd5e::check_effects(effects).map_err(|why| Flaw::new(name, format!("is unsound: {why}")))?;
    let mut named = NamedConditions::default();
    named.in_effects(effects);
    match named.0.into_iter().find(|id| !known.contains(id)) {
        Some(id) => Err(Flaw::new(
            name,
            format!("names {}", unknown("condition", id, known)),
        )),
        None => Ok(()),
    }
}

/// The conditions that some effects take to be in the table.
#[derive(Default)]
struct NamedConditions<'a>(Vec<&'a Slug>);

impl<'a> NamedConditions<'a> {
    fn in_effects(&mut self, effects: &'a Effects) {
        self.in_parts(&effects.steps, &effects.modifiers, &effects.triggers);
        for feature in &effects.features {
            self.in_parts(&feature.steps, &feature.modifiers, &feature.triggers);
        }
        for ending in &effects.endings {
            if let Ending::EndsIf(predicate) = ending {
                self.in_predicates(std::slice::from_ref(predicate));
            }
        }
    }

    fn in_parts(&mut self, steps: &'a [Step], modifiers: &'a [Modifier], triggers: &'a [Trigger]) {
        self.in_steps(steps);
        for modifier in modifiers {
            self.in_modifier(modifier);
        }
        for trigger in triggers {
            self.in_predicates(&trigger.when);
            self.in_steps(&trigger.steps);
        }
    }

    fn in_modifier(&mut self, modifier: &'a Modifier) {
        match modifier {
            Modifier::Brings(id) | Modifier::ImmuneTo(id) => self.0.push(id),
            Modifier::When(when, inner) => {
                self.in_predicates(when);
                self.in_modifier(inner);
            }
            _ => {}
        }
    }

    fn in_steps(&mut self, steps: &'a [Step]) {
        for step in Step::all_within(steps) {
            match step {
                Step::Leaves(id) | Step::Replaces(id) => self.0.push(id),
                // One that comes with effects of its own needs no row.
                Step::Give(give) if give.effects == Effects::default() => {
                    self.0.push(&give.condition)
                }
                Step::Give(give) => self.in_effects(&give.effects),
                Step::If(when, ..) => self.in_predicates(when),
                _ => {}
            }
        }
    }

    fn in_predicates(&mut self, predicates: &'a [Predicate]) {
        for predicate in predicates {
            if let Predicate::Is(id) = predicate.innermost() {
                self.0.push(id);
            }
        }
    }
}
