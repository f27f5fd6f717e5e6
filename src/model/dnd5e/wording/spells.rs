//! Spells in words.

use super::steps::feature;
use super::{
    amounts, branches, effects, joined, moment, predicate, predicates, save, steps, trigger,
};
use crate::model::dnd5e::{
    Again, Aim, Amount, CastingTime, Event, FeatureKind, Part, Predicate, Save, Span, Spell, Step,
    Trigger, Variation, Walk,
};
use crate::words::{Word, counted, listed};

/// `Level 3 Evocation`.
pub fn spell_heading(spell: &Spell) -> String {
    level_and_school(spell.level, &spell.about)
}

pub fn level_and_school(level: u8, school: &str) -> String {
    match (level, school) {
        (0, "") => "Cantrip".into(),
        (0, school) => format!("{school} cantrip"),
        (level, "") => format!("Level {level} spell"),
        (level, school) => format!("Level {level} {school}"),
    }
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

/// All that the rules run of it, one line for each thing.
pub fn spell_effects(spell: &Spell) -> Vec<String> {
    let spell = &about_its_targets(spell);
    let mut phrases: Vec<String> = spell.triggers.iter().map(trigger).collect();
    phrases.push(whom(spell));
    phrases.extend(lines(&spell.steps));
    let mut keeps = spell.keeps.clone();
    let granted = std::mem::take(&mut keeps.features);
    let kept = effects(&keeps)
        .into_iter()
        .chain(granted.iter().map(feature));
    let kept = Some(joined(kept)).filter(|kept| !kept.is_empty());
    phrases.extend(kept.map(|kept| format!("its caster: {kept}")));
    if let Some(terms) = &spell.again {
        let riders = terms.triggers.iter().filter(|it| !only_offers(it));
        phrases.extend(riders.map(trigger));
        phrases.extend(again(spell, terms));
    }
    phrases.retain(|phrase| !phrase.is_empty());
    // Whatever a spell leaves is from its caster.
    let of_caster = |phrase: String| {
        let phrase = phrase.replace("the user's", "the caster's");
        phrase.replace("its source's", "the caster's")
    };
    phrases.into_iter().map(of_caster).collect()
}

/// `self only, no concentration`.
pub fn variation(variation: &Variation) -> String {
    let said_if = |holds: bool, words: &str| String::from(if holds { words } else { "" });
    let outlasts = format!("not ended by {}", variation.outlasts);
    joined([
        said_if(variation.self_only, "self only"),
        variation.lasts.map(span).unwrap_or_default(),
        said_if(variation.no_concentration, "no concentration"),
        said_if(variation.no_temp_hp, "no temporary HP"),
        said_if(variation.ends_the_last, "a new casting ends the last"),
        said_if(!variation.outlasts.is_empty(), &outlasts),
        variation.note.to_string(),
    ])
}

/// An `If` of a spell asks about "the other", who is its target. That reads best unsaid.
fn about_its_targets(spell: &Spell) -> Spell {
    let mut spell = spell.clone();
    spell.walk(&mut |part| {
        let Part::Steps(steps) = part else { return };
        for step in steps {
            let Step::If(when, ..) = step else { continue };
            for test in when {
                if let Predicate::Other(inner) = test {
                    *test = Predicate::clone(inner);
                }
            }
        }
    });
    spell
}

/// `1 target, +1 a level, only if Humanoid`.
fn whom(spell: &Spell) -> String {
    let counts_them = matches!(spell.steps[..], [Step::Rays(..) | Step::Darts(..)]);
    let mut terms = Vec::new();
    if let Aim::UpTo(most) = &spell.targets
        && *most != Amount::flat(1)
        && !counts_them
    {
        terms.push(amounts::number_of(most, "target"));
    }
    terms.extend(spell.affects.iter().map(|test| match test {
        Predicate::Not(inner) => format!("not {}", predicate(inner)),
        test => format!("only {}", predicate(test)),
    }));
    joined(terms)
}

/// Each roll has a line, and so has each branch.
fn lines(all: &[Step]) -> Vec<String> {
    let is_plain = |step: &Step| step.branches().is_empty();
    let runs = all.chunk_by(|one, next| is_plain(one) && is_plain(next));
    let lines_of = |run: &[Step]| match run {
        [Step::If(when, then, otherwise)] => if_lines(when, then, otherwise),
        [Step::Save(terms)] => save_lines(terms),
        [Step::Either(options)] => branches::named(options),
        [Step::Choose(options)] => branches::choices(options),
        [Step::By(amount, rows)] => branches::rows(amount, rows),
        [Step::RollOn(sides, rows)] => {
            under(format!("roll a d{sides}"), branches::faces(*sides, rows))
        }
        _ => vec![steps(run)],
    };
    runs.flat_map(lines_of).collect()
}

/// A single line follows its heading. Several are indented below it.
fn under(heading: String, lines: Vec<String>) -> Vec<String> {
    match &lines[..] {
        [] => vec![heading],
        [only] => vec![format!("{heading}: {only}")],
        _ => {
            let indented = lines.iter().map(|line| format!("  {line}"));
            [format!("{heading}:")]
                .into_iter()
                .chain(indented)
                .collect()
        }
    }
}

fn if_lines(when: &[Predicate], then: &[Step], otherwise: &[Step]) -> Vec<String> {
    let mut heading = predicates(when);
    if !otherwise.is_empty() {
        heading += ", instead";
    }
    let exception = match then {
        [] => vec!["nothing".into()],
        _ => lines(then),
    };
    [lines(otherwise), under(heading, exception)].concat()
}

/// One line, unless a failure goes one of several ways.
fn save_lines(terms: &Save) -> Vec<String> {
    let ways = lines(&terms.fail);
    let has_one_fork = matches!(
        terms.fail[..],
        [Step::Either(_) | Step::Choose(_) | Step::If(..)]
    );
    if !has_one_fork || ways.len() < 2 {
        return vec![save(terms, "")];
    }
    let roll = Save {
        fail: Vec::new(),
        pass: Vec::new(),
        ..terms.clone()
    };
    let mut all = under(format!("{}, on a failure", save(&roll, "")), ways);
    let is_halved = terms.half && terms.fail.iter().any(Step::does_damage);
    let half = is_halved.then(|| "half the damage".to_owned());
    let passed = joined(half.into_iter().chain([steps(&terms.pass)]));
    all.extend((!passed.is_empty()).then(|| format!("on a pass: {passed}")));
    all
}

/// Whether it does nothing but offer the action that it belongs to.
fn only_offers(trigger: &Trigger) -> bool {
    trigger.steps.is_empty() && trigger.change.is_none()
}

/// With the command that does it.
fn again(spell: &Spell, again: &Again) -> Vec<String> {
    let verb = match again.steps.is_empty() {
        true => "again with",
        false => "later, with",
    };
    let mut terms = vec![format!("{verb} `use {}`", spell.id())];
    terms.extend(again.kind.map(|kind| match kind {
        FeatureKind::Action => "as an action".into(),
        other => format!("as a {} action", other.word()),
    }));
    let moments = again.strikes_as.iter().map(|moment| match moment {
        Event::TurnStarts => "offered as a target's turn starts",
        _ => "offered as a target's turn ends",
    });
    terms.push(listed(moments, "or"));
    let offers = again.triggers.iter().filter(|it| only_offers(it));
    terms.extend(offers.map(|it| format!("offered {}", moment(it))));
    terms.extend(again.once_a_turn.then(|| "once a turn".into()));
    under(joined(terms), lines(&again.steps))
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
