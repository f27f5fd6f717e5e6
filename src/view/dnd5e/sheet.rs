//! The whole stat block, with the figures in effect. Actions come first, since they are what a fight needs.

use super::features;
use crate::model::dnd5e::{Ability, Block, Defence, Protection, Roll, Sheet, Slot};
use crate::rules::dnd5e::InEffect;
use crate::view::{Ink, Row};
use crate::words::{Word, capitalised, listed};

pub(super) fn rows(in_effect: &InEffect) -> Vec<Row> {
    let (sheet, mut rows) = (&in_effect.creature.sheet, Vec::new());
    let block = &sheet.block;
    let legendary = format!(
        "Legendary actions, {} of {} left",
        sheet.legendary_actions_left(),
        block.legendary_actions
    );
    let sections = [
        (Slot::Action, ""),
        (Slot::Bonus, "Bonus actions"),
        (Slot::Reaction, "Reactions"),
        (Slot::Legendary, &legendary),
        (Slot::Lair, "Lair actions"),
    ];
    for (slot, heading) in sections {
        let entries: Vec<_> = block
            .features
            .iter()
            .filter(|feature| feature.slot == slot)
            .map(|feature| features::row(feature, in_effect))
            .collect();
        rows.extend(
            (!entries.is_empty() && !heading.is_empty()).then(|| Row::new(Ink::Accent, heading)),
        );
        rows.extend(entries);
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
            format!("{:+}", in_effect.save(ability, 0, false).added.bonus())
        }),
    ]);
    let initiative =
        i64::from(sheet.initiative_modifier()) + in_effect.on(Roll::Initiative).added().bonus();
    rows.extend(Row::labelled("Initiative", format!("{initiative:+}")));
    rows.extend(Protection::ALL.iter().filter_map(|&protection| {
        Row::labelled(&capitalised(protection.word()), defences(sheet, protection))
    }));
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

    let (worded, named): (Vec<_>, Vec<_>) = block
        .features
        .iter()
        .filter(|feature| feature.slot == Slot::Trait)
        .partition(|feature| feature.does.is_some() || !feature.text.is_empty());
    rows.extend(Row::labelled("Traits", run_traits(sheet, block).join(", ")));
    rows.extend(
        worded
            .into_iter()
            .map(|feature| features::row(feature, in_effect)),
    );
    rows.extend(Row::labelled(
        "Yours to run",
        named
            .iter()
            .map(|feature| &*feature.name)
            .collect::<Vec<_>>()
            .join(", "),
    ));
    rows.extend(
        block
            .page
            .map(|page| Row::new(Ink::Faint, format!("SRD page {page}"))),
    );
    rows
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
                " unless {}",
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

/// The traits that the rules apply by themselves.
fn run_traits(sheet: &Sheet, block: &Block) -> Vec<String> {
    let resistance = format!(
        "Legendary Resistance ({} of {} left)",
        sheet.legendary_resistance_left(),
        block.legendary_resistance
    );
    let regeneration =
        block
            .regeneration
            .iter()
            .map(|regeneration| match &regeneration.stopped_by[..] {
                [] => format!("Regeneration {}", regeneration.amount),
                types => format!(
                    "Regeneration {} (stopped by {})",
                    regeneration.amount,
                    listed(types.iter().map(|kind| kind.word()), "or")
                ),
            });
    let plain = [
        (block.legendary_resistance > 0, &*resistance),
        (block.magic_resistance, "Magic Resistance"),
        (block.undead_fortitude, "Undead Fortitude"),
        (block.evasion, "Evasion"),
    ];
    plain
        .into_iter()
        .filter(|&(has, _)| has)
        .map(|(_, name)| name.to_owned())
        .chain(regeneration)
        .collect()
}
