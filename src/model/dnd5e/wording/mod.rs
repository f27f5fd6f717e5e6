//! The vocabulary in words. They are made from the data, so a sheet cannot disagree with what runs.

mod amounts;
mod branches;
mod modifiers;
mod predicates;
mod routines;
mod spells;
mod steps;
mod targets;
mod triggers;

pub use amounts::{amount, damage};
pub use modifiers::modifiers;
pub use predicates::predicates;
pub use spells::{level_and_school, spell_effects, spell_heading, spell_terms, variation};
pub use steps::{lasts, save, steps};
pub use targets::{affects, unaffected};
pub use triggers::{change, moment, trigger};

use super::{Effects, Ending, Predicate, Roll};
use crate::words::without_repeats;
use modifiers::roll;
use predicates::predicate;
use steps::step;

/// All that a condition or a result does, in a few words for each thing.
pub fn effects(effects: &Effects) -> Vec<String> {
    let mut phrases: Vec<String> = effects.steps.iter().map(step).collect();
    phrases.extend(lasting_effects(effects));
    without_repeats(phrases)
}

/// The same, without what it did as it was gained.
pub fn lasting_effects(effects: &Effects) -> Vec<String> {
    let mut phrases = modifiers(&effects.modifiers);
    phrases.extend(effects.triggers.iter().map(trigger));
    let granted = effects.features.iter();
    phrases.extend(granted.map(|feature| format!("has {}", feature.name)));
    phrases.extend(endings(&Vec::from_iter(&effects.endings)));
    let counts = effects.record.counts.iter();
    phrases.extend(counts.map(|(what, count)| format!("{what}: {count}")));
    without_repeats(phrases)
}

/// Beside a grapple's own escape, any other check is the one that a neighbour makes.
pub fn endings(all: &[&Ending]) -> Vec<String> {
    let is_a_grapple = all.iter().any(|it| matches!(it, Ending::Escape(_)));
    let by_a_neighbour = |check: &dyn std::fmt::Display, dc| {
        Some(format!(
            "a neighbour's {check} DC {dc} with `escape WHO by=HELPER`"
        ))
    };
    let in_words = |each: &&Ending| match **each {
        Ending::EscapeBy(ability, dc) if is_a_grapple => by_a_neighbour(&ability, dc),
        Ending::EscapeWith(skill, dc) if is_a_grapple => by_a_neighbour(&skill, dc),
        _ => ending(each),
    };
    // Its own goes last, next to the command that follows it on the turn line.
    let mut all = all.to_vec();
    all.sort_by_key(|it| {
        is_a_grapple && !matches!(it, Ending::EscapeBy(..) | Ending::EscapeWith(..))
    });
    all.iter().filter_map(in_words).collect()
}

/// `None` for an ending that leaves the GM nothing to do or to expect.
fn ending(ending: &Ending) -> Option<String> {
    match ending {
        Ending::UntilHealedByMagic => Some("until magic heals it".into()),
        Ending::UntilHealedBySpell => Some("until a spell heals it".into()),
        Ending::EndsWhenSourceDies => Some("ends if its source dies".into()),
        Ending::UntilRested => None,
        Ending::UntilHealed => Some("until healed or rested".into()),
        Ending::EndsOnSave(ability, dc) => Some(format!("{ability} DC {dc} as its turn ends")),
        Ending::Escape(dc) => Some(format!("escape DC {dc}")),
        Ending::EscapeBy(ability, dc) => Some(format!("escape with {ability} DC {dc}")),
        Ending::EscapeWith(skill, dc) => Some(format!("escape with {skill} DC {dc}")),
        Ending::ThrownUp(damage, dc) => Some(format!(
            "thrown up if {damage} damage from inside in one turn makes its source fail CON DC {dc}"
        )),
        Ending::Curse => Some("a curse".into()),
        Ending::Disease => Some("a disease".into()),
        Ending::Needs(other) => Some(format!("while {}", other.title())),
        Ending::EndsIf(when) if *when == Predicate::AtZero.negated() => {
            Some("ends once it has HP".into())
        }
        Ending::EndsIf(when) => Some(format!("ends {}", predicate(when))),
        Ending::EscapeSpell => Some("escape against the spell DC".into()),
        Ending::EscapeSpellBy(ability) => {
            Some(format!("escape with {ability} against the spell DC"))
        }
        Ending::EscapeSpellWith(skill) => Some(format!("escape with {skill} against the spell DC")),
        Ending::UsedUp(Roll::Attacks) => Some("ends with its next attack".into()),
        Ending::UsedUp(Roll::AttacksOnIt) => Some("ends with the next attack on it".into()),
        Ending::UsedUp(Roll::Saves) => Some("ends with its next save".into()),
        Ending::UsedUp(rolls) => Some(format!("for the next of the {}", roll(*rolls))),
        Ending::UsedUpBySource => Some("for its source's next attack".into()),
        Ending::InsteadOfDeath => Some("stops what kills outright".into()),
        Ending::TakesBearer => Some("leaves when this ends".into()),
        Ending::EndsSpell
        | Ending::UntilInitiative
        | Ending::Magical
        | Ending::EndsWithSource
        | Ending::EndsWhenSourceFalls
        | Ending::NeedsWits => None,
    }
}

/// With commas, and without the parts that are empty.
pub fn joined(parts: impl IntoIterator<Item = String>) -> String {
    let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    parts.join(", ")
}
