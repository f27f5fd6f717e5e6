//! The report of an import.

use serde_json::{Value, json};

use super::json::{creature, merged};
use super::{Describe, Ink, Row};
use crate::command::Context;
use crate::import::{Remarked, Treatment};
use crate::model::{Arrival, Encounter, Profile};
use crate::play::ImportReport;
use crate::store::Fate;
use crate::words::{Text, Word, counted, listed};

const MOST_NAMES: usize = 12;
/// Characters of a source's own words. `--json` has them whole.
const LONGEST_QUOTE: usize = 60;

pub fn some_of(names: &[&Text]) -> String {
    first_few(names.iter().map(ToString::to_string))
}

fn first_few(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items.len().saturating_sub(MOST_NAMES);
    let more = (more > 0).then(|| format!("{more} more"));
    listed(items.take(MOST_NAMES).chain(more), "and")
}

pub fn report<G: Describe>(report: &ImportReport<G>) -> Vec<Row> {
    let import = &report.import;
    let encounters = Some(import.encounters.len()).filter(|&count| count > 0);
    let counts = [counted(import.creatures.len(), "creature")].into_iter();
    let counts = counts.chain(encounters.map(|count| counted(count, "encounter")));
    let mut rows = vec![Row::new(
        Ink::Accent,
        format!(
            "Read {} from {}",
            listed(counts, "and"),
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
    list(
        Ink::Warn,
        "The roster has other figures, and importing with `--update` changes them",
        report.outdated.iter().collect(),
    );
    match &report.prepared {
        Some(prepared) => list(
            Ink::Good,
            "Ready for `encounter start`",
            prepared.iter().collect(),
        ),
        None => list(
            Ink::Warn,
            "Left out, since an encounter needs `--into CAMPAIGN`",
            import
                .encounters
                .iter()
                .map(|encounter| &encounter.name)
                .collect(),
        ),
    }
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
    rows.extend(remarks(&import.remarks));
    rows.extend(import.skipped.iter().map(|skipped| {
        Row::new(Ink::Bad, format!("Skipped {}: ", skipped.name)).and(Ink::Plain, &*skipped.why)
    }));
    rows
}

/// A row for each thing that is said, with those that it is said of.
fn remarks(remarks: &[Remarked]) -> Vec<Row> {
    fn subject(remarked: &Remarked) -> (Treatment, &str) {
        (remarked.remark.treatment, &remarked.remark.what)
    }
    let mut remarks: Vec<_> = remarks.iter().collect();
    remarks.sort_by_key(|remarked| subject(remarked));
    let row = |alike: &[&Remarked]| {
        let (treatment, what) = subject(alike[0]);
        let (ink, verb) = match treatment {
            Treatment::Doubted => (Ink::Warn, "Check"),
            Treatment::LeftToGm => (Ink::Warn, "Left to you, on the sheet,"),
            Treatment::Ignored => (Ink::Faint, "Ignored"),
        };
        let named = first_few(alike.iter().copied().map(with_quote));
        Row::new(ink, format!("{verb} {what} ({}): ", alike.len())).and(Ink::Plain, named)
    };
    remarks
        .chunk_by(|one, next| subject(one) == subject(next))
        .map(row)
        .collect()
}

/// `Aria ("120 gp")`.
fn with_quote(Remarked { name, remark }: &Remarked) -> String {
    match remark.quote.char_indices().nth(LONGEST_QUOTE) {
        _ if remark.quote.is_empty() => name.to_string(),
        Some((end, _)) => format!("{name} (\"{}…\")", &remark.quote[..end]),
        None => format!("{name} (\"{}\")", remark.quote),
    }
}

fn left_to_gm<G: Describe>(profile: &Profile<G>) -> Option<Row> {
    let names: Vec<&str> = G::left_to_gm(&profile.sheet)
        .iter()
        .map(|it| &**it)
        .collect();
    let label = format!("{}, of {} ({}): ", G::LEFT_TO_GM, profile.name, names.len());
    (!names.is_empty()).then(|| Row::new(Ink::Warn, label).and(Ink::Plain, names.join("; ")))
}

/// The items of `creatures`, `skipped`, `assumed`, `remarks` and `encounters`.
pub fn json<G: Describe>(
    context: Context<G>,
    ImportReport { import, fates, .. }: &ImportReport<G>,
) -> [Vec<Value>; 5] {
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
        import
            .remarks
            .iter()
            .map(|Remarked { name, remark }| {
                json!({"name": name, "treatment": remark.treatment.word(), "what": remark.what, "quote": remark.quote})
            })
            .collect(),
        import.encounters.iter().map(encounter).collect(),
    ]
}

fn encounter<G: Describe>(encounter: &Encounter<G>) -> Value {
    let group = |group: &Arrival<G>| json!({"name": group.creature.name, "count": group.count});
    json!({"name": encounter.name, "groups": Value::from_iter(encounter.groups.iter().map(group))})
}
