//! Spells in words.

use super::{joined, lasting_effects, predicates, steps, trigger};
use crate::model::dnd5e::{Again, Aim, CastingTime, Event, FeatureKind, Span, Spell, Variation};
use crate::words::{Word, counted, listed};

/// `Level 3 Evocation`.
pub fn spell_heading(spell: &Spell) -> String {
    let heading = match spell.level {
        0 => format!("{} cantrip", spell.about),
        level => format!("Level {level} {}", spell.about),
    };
    heading.trim().into()
}

/// `action, 60 ft, concentration, 1 minute`.
pub fn spell_terms(spell: &Spell) -> String {
    let mut terms = vec![
        casting_time(spell.time),
        spell.range.to_string(),
        spell.area.to_string(),
    ];
    terms.extend(spell.concentration.then(|| "concentration".into()));
    terms.push(span(spell.lasts));
    for &(level, longer) in &spell.lasts_from {
        terms.push(format!("{} from level {level}", span(longer)));
    }
    if let Some(level) = spell.free_from {
        terms.push(format!("no concentration from level {level}"));
    }
    joined(terms)
}

/// All that the rules run of it, one phrase for each thing.
pub fn spell_effects(spell: &Spell) -> Vec<String> {
    let mut phrases: Vec<String> = spell.triggers.iter().map(trigger).collect();
    if let Aim::UpTo(most) = &spell.targets
        && (most.count() > 1 || most.figures().next().is_some())
    {
        phrases.push(format!("targets: {most}"));
    }
    if !spell.affects.is_empty() {
        phrases.push(format!("only {}", predicates(&spell.affects)));
    }
    phrases.push(steps(&spell.steps));
    let kept = lasting_effects(&spell.keeps);
    if !kept.is_empty() {
        phrases.push(format!("its caster: {}", kept.join(", ")));
    }
    if let Some(terms) = &spell.again {
        phrases.push(again(terms));
        phrases.extend(terms.triggers.iter().map(trigger));
    }
    phrases.retain(|phrase| !phrase.is_empty());
    phrases
}

/// `self only, no concentration`.
pub fn variation(variation: &Variation) -> String {
    let said_if = |holds: bool, words: &str| String::from(if holds { words } else { "" });
    super::joined([
        said_if(variation.self_only, "self only"),
        variation.lasts.map(span).unwrap_or_default(),
        said_if(variation.no_concentration, "no concentration"),
        said_if(variation.no_temp_hp, "no temporary HP"),
        variation.note.to_string(),
    ])
}

fn again(again: &Again) -> String {
    let moments = again.strikes_as.iter().map(|moment| match moment {
        Event::TurnStarts => "as a target's turn starts",
        _ => "as a target's turn ends",
    });
    let mut terms = vec!["again".to_owned()];
    terms.extend(again.kind.map(|kind| match kind {
        FeatureKind::Action => "as an action".into(),
        other => format!("as a {} action", other.word()),
    }));
    terms.push(listed(moments, "or"));
    terms.extend(again.once_a_turn.then(|| "once a turn".into()));
    terms.push(steps(&again.steps));
    joined(terms)
}

fn casting_time(time: CastingTime) -> String {
    match time {
        CastingTime::Action => "action".into(),
        CastingTime::Bonus => "bonus action".into(),
        CastingTime::Reaction => "reaction".into(),
        CastingTime::Minutes(minutes) => format!("{} to cast", counted(minutes, "minute")),
        CastingTime::Hours(hours) => format!("{} to cast", counted(hours, "hour")),
    }
}

fn span(span: Span) -> String {
    match span {
        Span::Instant => String::new(),
        Span::Rounds(rounds) => counted(rounds, "round"),
        Span::Minutes(minutes) => counted(minutes, "minute"),
        Span::Hours(hours) => counted(hours, "hour"),
        Span::Days(days) => counted(days, "day"),
        Span::UntilDispelled => "until dispelled".into(),
    }
}
