//! The report of an import.

use serde_json::{Value, json};

use super::json::{creature, merged};
use super::{Describe, Ink, Row};
use crate::command::Context;
use crate::model::Profile;
use crate::play::ImportReport;
use crate::store::Fate;
use crate::words::{Text, counted, listed};

const MOST_NAMES: usize = 12;

pub fn some_of(names: &[&Text]) -> String {
    let more = names
        .len()
        .checked_sub(MOST_NAMES)
        .filter(|&more| more > 0)
        .map(|more| format!("{more} more"));
    listed(
        names
            .iter()
            .take(MOST_NAMES)
            .map(ToString::to_string)
            .chain(more),
        "and",
    )
}

pub fn report<G: Describe>(report: &ImportReport<G>) -> Vec<Row> {
    let import = &report.import;
    let mut rows = vec![Row::new(
        Ink::Accent,
        format!(
            "Read {} from {}",
            counted(import.creatures.len(), "creature"),
            listed(&report.sources, "and")
        ),
    )];
    let mut list = |ink, label: &str, names: Vec<&Text>| {
        rows.extend((!names.is_empty()).then(|| {
            Row::new(ink, format!("{label} ({}): ", names.len())).and(Ink::Plain, some_of(&names))
        }));
    };
    for (fate, ink, label) in [
        (Fate::Added, Ink::Good, "New in the library"),
        (
            Fate::Replaced,
            Ink::Warn,
            "Replaced, and `library restore` has the old",
        ),
        (Fate::Unchanged, Ink::Strong, "Already in the library"),
        (
            Fate::Withheld,
            Ink::Warn,
            "Left as you edited them, or as other or fuller sheets; `fray import --replace` overrules that",
        ),
    ] {
        list(
            ink,
            label,
            import
                .creatures
                .iter()
                .zip(&report.fates)
                .filter(|(_, each)| **each == fate)
                .map(|(profile, _)| &profile.name)
                .collect(),
        );
    }
    list(
        Ink::Good,
        "Joined the party",
        report.joined.iter().collect(),
    );
    list(
        Ink::Good,
        "Updated in the roster, with wounds and conditions kept",
        report.updated.iter().collect(),
    );
    list(
        Ink::Warn,
        "The roster keeps its own, unless you `remove` them and import again",
        report.stayed.iter().collect(),
    );
    let is_unread = |profile: &&Profile<G>| G::has_unread(&profile.sheet);
    let unread = import
        .creatures
        .iter()
        .filter(is_unread)
        .map(|profile| &profile.name);
    list(
        Ink::Warn,
        "With parts of actions left to you, which the sheet names",
        unread.collect(),
    );
    let mut assumed: Vec<_> = import.assumptions().collect();
    assumed.sort_by_key(|assumed| &*assumed.what);
    for alike in assumed.chunk_by(|one, next| one.what == next.what) {
        list(
            Ink::Warn,
            &format!("Assumed {}", alike[0].what),
            alike.iter().map(|assumed| &assumed.name).collect(),
        );
    }
    rows.extend(import.creatures.iter().filter_map(left_to_gm));
    rows.extend(import.skipped.iter().map(|skipped| {
        Row::new(Ink::Bad, format!("Skipped {}: ", skipped.name)).and(Ink::Plain, &*skipped.why)
    }));
    rows
}

fn left_to_gm<G: Describe>(profile: &Profile<G>) -> Option<Row> {
    let names: Vec<&str> = G::left_to_gm(&profile.sheet)
        .iter()
        .map(|it| &**it)
        .collect();
    let label = format!("Left to you, of {} ({}): ", profile.name, names.len());
    (!names.is_empty()).then(|| Row::new(Ink::Warn, label).and(Ink::Plain, names.join("; ")))
}

/// The items of `creatures`, `skipped` and `assumed`.
pub fn json<G: Describe>(
    context: Context<G>,
    ImportReport { import, fates, .. }: &ImportReport<G>,
) -> [Vec<Value>; 3] {
    let fate = |fate: &Fate| format!("{fate:?}").to_lowercase();
    let creatures = import.creatures.iter().zip(fates).map(|(profile, each)| {
        merged([
            creature(context, &profile.clone().creature()),
            json!({"tag": null, "library": fate(each)}),
            json!({"left_to_gm": G::left_to_gm(&profile.sheet)}),
        ])
    });
    [
        creatures.collect(),
        import
            .skipped
            .iter()
            .map(|skipped| json!({"name": skipped.name, "why": skipped.why}))
            .collect(),
        import
            .assumptions()
            .map(|assumed| json!({"name": assumed.name, "what": assumed.what}))
            .collect(),
    ]
}
