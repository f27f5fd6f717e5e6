//! What `help` and the list of topics say of 5e's conditions, Resolve results, spells and features.

use std::collections::HashMap;

use super::feature_page;
use crate::command::dnd5e::spell_headings;
use crate::command::{Commands, Context, Subject, TopicKind};
use crate::model::dnd5e::{Dnd5e, ResolveRow, wording};
use crate::view::help::heading;
use crate::view::{Describe, Ink, Row};
use crate::words::{Slug, Text, Word, capitalised};

fn result<'a>(context: Context<'a, Dnd5e>, name: &Text) -> Option<&'a ResolveRow> {
    context.content.results(None).find(|row| row.name == *name)
}

fn result_in_words(row: &ResolveRow) -> String {
    match wording::effects(&row.effects) {
        phrases if phrases.is_empty() => "no effect".into(),
        phrases => phrases.join("; "),
    }
}

/// In the order of `subjects`.
pub(super) fn summaries(context: Context<Dnd5e>, subjects: &[Subject]) -> Vec<String> {
    let spells = subjects.iter().filter(|it| it.kind == TopicKind::Spell);
    let spells: Vec<&Text> = spells.map(|it| &it.name).collect();
    let headings = spell_headings(context, &spells);
    let spells: HashMap<&Text, String> = spells.into_iter().zip(headings).collect();
    let features = feature_page::summaries(context);
    let summary = |Subject { kind, name }: &Subject| match kind {
        TopicKind::Condition => Some(Dnd5e::condition_in_words(context, &Slug::new(name))),
        TopicKind::ResolveResult => result(context, name).map(result_in_words),
        TopicKind::Spell => spells.get(name).cloned(),
        _ => features.get(name).cloned(),
    };
    let summaries = subjects.iter().map(summary);
    summaries.map(Option::unwrap_or_default).collect()
}

pub(super) fn page(context: Context<Dnd5e>, subject: &Subject) -> Vec<Row> {
    match subject.kind {
        TopicKind::Condition => condition_page(context, subject),
        TopicKind::ResolveResult => result_page(context, subject),
        TopicKind::Spell => super::spell_figures::page(context, &subject.name),
        _ => Dnd5e::feature(context, &subject.name),
    }
}

fn condition_page(context: Context<Dnd5e>, subject: &Subject) -> Vec<Row> {
    let id = Slug::new(&subject.name);
    let Some(rule) = context.content.condition(&id) else {
        return exhaustion_page(context, subject);
    };
    let effects = capitalised(&Dnd5e::condition_in_words(context, &id));
    let mut rows = vec![heading(subject), Row::plain(effects)];
    let lasts = rule.lasts_in(context.campaign.options.game.edition);
    rows.extend(lasts.map(|lasts| {
        Row::plain(format!(
            "Unless you give a time, it lasts {}.",
            wording::lasts(lasts)
        ))
    }));
    let how = format!("`condition WHO {id}` gives it, and `clear WHO {id}` ends it.");
    rows.push(Row::new(Ink::Faint, how));
    rows
}

fn exhaustion_page(context: Context<Dnd5e>, subject: &Subject) -> Vec<Row> {
    let levels = context
        .content
        .exhaustion(context.campaign.options.game.edition);
    let mut rows = vec![heading(subject)];
    for (level, effects) in (1..).zip(levels) {
        let effects = wording::lasting_effects(effects).join("; ");
        rows.push(Row::plain(format!("Level {level} adds: {effects}")));
    }
    rows.push(Row::plain(format!("Level {} kills.", levels.len() + 1)));
    let how = "`condition WHO exhaustion` adds a level, and a Long Rest takes one away.";
    rows.push(Row::new(Ink::Faint, how));
    rows
}

fn result_page(context: Context<Dnd5e>, subject: &Subject) -> Vec<Row> {
    let Some(row) = result(context, &subject.name) else {
        return Vec::new();
    };
    let faces = match row.d100 {
        (first, last) if first == last => first.to_string(),
        (first, last) => format!("{first} to {last}"),
    };
    let group = capitalised(row.group.word());
    let mut rows = vec![
        heading(subject).and(Ink::Faint, format!(", {group}, {faces} on the d100")),
        Row::plain(capitalised(&result_in_words(row))),
    ];
    if row.is_held() {
        let how = "It ends with a Long Rest, with `calm`, or when it is rolled again.";
        rows.push(Row::new(Ink::Faint, how));
    }
    rows
}
