//! What `condition` can say of one in L5R: the changes that a technique can make too.

use crate::command::Args;
use crate::command::args::figure;
use crate::model::l5r::{Change, Condition, Effect, Ending, L5r};
use crate::words::{Refusal, Word};

const GREATEST_CHANGE: i8 = 99;

pub(super) const QUALIFIERS: &[(&str, &str)] = &[
    ("armor=+N", "changes its physical resistance"),
    ("severity=+N", "changes the critical strikes that it takes"),
    ("extra-damage=+N", "changes the damage of its hits"),
    ("own-tn=+N", "changes the TN of its own checks"),
    (
        "tn-at=+N",
        "changes the TN of checks aimed at it, but for Support",
    ),
    (
        "until=scene|turn",
        "it ends with the scene, or as the acting creature's next turn starts",
    ),
];

pub(super) fn qualify(args: &mut Args<L5r>, conditions: &mut [Condition]) -> Result<(), Refusal> {
    let mut effects = Vec::new();
    for &change in Change::ALL {
        if let Some(typed) = args.value(change.word()) {
            let by = figure(change.word(), &typed, -GREATEST_CHANGE..=GREATEST_CHANGE)?;
            effects.push(change.effect(by, None));
        }
    }
    // With several conditions in one command, the changes count once.
    if let Some(first) = conditions.first_mut() {
        first.effects.extend(effects);
    }
    if args.take_any(|word| word.is("until=scene")).is_some() {
        for condition in conditions {
            condition.effects.push(Effect::Ends(Ending::Scene));
        }
    }
    Ok(())
}
