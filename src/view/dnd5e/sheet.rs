//! The whole stat block, with the figures in effect. Actions come first, since they are what a
//! fight needs.

use super::character::is_worked_out;
use super::{features, spells};
use crate::model::dnd5e::{
    Ability, Defence, Dnd5e, Feature, FeatureKind, LEGENDARY_ACTIONS, Protection, Roll, Sheet,
};
use crate::model::{Roster, TriggerId};
use crate::rules::dnd5e::InEffect;
use crate::view::{Ink, Row};
use crate::words::{Word, capitalised, listed};

pub(super) fn rows(in_effect: &InEffect, roster: &Roster<Dnd5e>) -> Vec<Row> {
    let sheet = &in_effect.creature.sheet;
    let mut rows = Vec::new();
    let block = &sheet.block;
    let legendary = format!(
        "Legendary actions, {} of {} left",
        in_effect.left_in(LEGENDARY_ACTIONS),
        sheet.legendary_actions()
    );
    let sections = [
        (FeatureKind::Action, ""),
        (FeatureKind::Bonus, "Bonus actions"),
        (FeatureKind::Reaction, "Reactions"),
        (FeatureKind::Legendary, &legendary),
        (FeatureKind::Lair, "Lair actions"),
    ];
    for (slot, heading) in sections {
        let entries: Vec<_> = in_effect
            .features()
            .filter(|feature| feature.kind == slot && !is_only_a_spell_list(feature))
            .map(|feature| features::row(feature, in_effect))
            .collect();
        rows.extend(
            (!entries.is_empty() && !heading.is_empty()).then(|| Row::new(Ink::Accent, heading)),
        );
        rows.extend(entries);
        if slot == FeatureKind::Action {
            rows.extend(spells::rows(in_effect));
        }
    }

    let across = |label: &str, ink, cell: &dyn Fn(Ability) -> String| {
        let cells: String = Ability::ALL
            .iter()
            .map(|&ability| format!("{:>5}", cell(ability)))
            .collect();
        Row::new(Ink::Faint, format!("{label:<5}")).and(ink, cells)
    };
    rows.extend([
        across("", Ink::Accent, &|ability| ability.to_string()),
        across("score", Ink::Plain, &|ability| {
            sheet.scores.get(ability).to_string()
        }),
        across("mod", Ink::Plain, &|ability| {
            format!("{:+}", sheet.scores.modifier(ability))
        }),
        across("save", Ink::Plain, &|ability| {
            format!("{:+}", in_effect.save(ability, 0).added.bonus())
        }),
    ]);
    let initiative =
        i64::from(sheet.initiative_modifier()) + in_effect.on(Roll::Initiative).added().bonus();
    rows.extend(Row::labelled("Initiative", format!("{initiative:+}")));
    rows.extend(Protection::ALL.iter().filter_map(|&protection| {
        Row::labelled(&capitalised(protection.word()), defences(sheet, protection))
    }));
    rows.extend(Row::labelled(
        "Immune until a Long Rest",
        grown_immunities(sheet, roster),
    ));
    let facts = [
        ("Other defences", &block.other_defences),
        ("Speeds", &block.speeds),
        ("Senses", &block.senses),
        ("Skills", &block.skills),
    ];
    rows.extend(
        facts
            .into_iter()
            .filter_map(|(label, value)| Row::labelled(label, &**value)),
    );

    rows.extend(traits(in_effect));
    let of_its_file: Vec<&str> = sheet.left_to_gm().iter().map(|it| &**it).collect();
    rows.extend(Row::labelled("Also in its file", of_its_file.join("; ")));
    rows.extend(
        block
            .page
            .map(|page| Row::new(Ink::Faint, format!("SRD page {page}"))),
    );
    rows
}

/// Those that Fray runs come first.
fn traits(in_effect: &InEffect) -> Vec<Row> {
    let sheet = &in_effect.creature.sheet;
    let (run, left): (Vec<_>, Vec<_>) = in_effect
        .features()
        .filter(|feature| feature.kind == FeatureKind::Trait && !is_only_a_spell_list(feature))
        .partition(|feature| sheet.runs(feature) || is_worked_out(sheet, feature));
    let mut rows: Vec<_> = run.iter().map(|it| features::row(it, in_effect)).collect();
    rows.extend((!left.is_empty()).then(|| Row::new(Ink::Accent, "Traits left to you")));
    rows.extend(
        left.iter()
            .map(|it| features::row_left_to_gm(it, in_effect)),
    );
    rows
}

/// The rows of spells say all that such a feature would.
fn is_only_a_spell_list(feature: &Feature) -> bool {
    feature.has_spell_list && feature.limit.is_none() && feature.manual.is_empty()
}

/// `Ghost's Horrific Visage`, for each creature that is still there.
fn grown_immunities(sheet: &Sheet, roster: &Roster<Dnd5e>) -> String {
    let whose = |TriggerId(owner, feature): &TriggerId| {
        Some(format!("{}'s {feature}", roster.get(*owner)?.name))
    };
    let all: Vec<_> = sheet.grown_immune.iter().filter_map(whose).collect();
    all.join(", ")
}

fn defences(sheet: &Sheet, protection: Protection) -> String {
    let own: Vec<_> = sheet
        .defences
        .iter()
        .filter(|defence| defence.is == protection)
        .collect();
    let run = |run: &[&Defence]| {
        let unless = Some(&run[0].unless).filter(|unless| !unless.is_empty());
        let unless = unless.map(|unless| {
            format!(
                " from attacks, unless {}",
                listed(unless.iter().map(|kind| kind.word()), "or")
            )
        });
        run.iter()
            .map(|defence| defence.to.word())
            .collect::<Vec<_>>()
            .join(", ")
            + &unless.unwrap_or_default()
    };
    let conditions = sheet
        .condition_immunities
        .iter()
        .filter(|_| protection == Protection::Immune)
        .map(|id| id.title());
    let conditions =
        Some(conditions.collect::<Vec<_>>().join(", ")).filter(|names| !names.is_empty());
    own.chunk_by(|one, next| one.unless == next.unless)
        .map(run)
        .chain(conditions)
        .collect::<Vec<_>>()
        .join("; ")
}
