//! Damage dealt and taken.

use std::collections::BTreeMap;

use super::markdown::escaped;
use super::{Cast, Reader};
use crate::model::{Deed, Fact, LogEntry, Side, Who};

/// Empty if nobody in it was hurt or dealt a blow. For the players it lists the party alone, and
/// counts a blow on anyone else as it was rolled: what got through would give away their defences.
pub fn table(entries: &[LogEntry], cast: &Cast) -> String {
    let is_open = |who: &Who| who.side == Side::Pc || cast.reader == Reader::Gm;
    let mut rows = BTreeMap::<_, (&str, [u64; 2])>::new();
    for Fact { who, deed, .. } in entries
        .iter()
        .flat_map(|entry| &entry.facts)
        .filter(|fact| cast.reader.may_hear(fact))
    {
        let shares = match deed {
            Deed::Hurt { by, dealt, taken } => {
                let landed = if is_open(who) { *taken } else { *dealt };
                [
                    by.as_ref()
                        .filter(|_| cast.reader.may_know(who))
                        .map(|by| (by, [landed, 0])),
                    Some((who, [0, *taken])),
                ]
            }
            Deed::TookPart if who.side == Side::Pc => [Some((who, [0, 0])), None],
            _ => continue,
        };
        for (who, [dealt, taken]) in shares.into_iter().flatten().filter(|(who, _)| is_open(who)) {
            let Some(name) = cast.name(who) else { continue };
            let (_, sums) = rows.entry((who.side, who.id)).or_insert((name, [0, 0]));
            *sums = [sums[0] + u64::from(dealt), sums[1] + u64::from(taken)];
        }
    }
    if rows.values().all(|(_, sums)| *sums == [0, 0]) {
        return String::new();
    }
    let lines = rows
        .values()
        .map(|(name, [dealt, taken])| format!("\n| {} | {dealt} | {taken} |", escaped(name)));
    format!(
        "### Damage\n\n| | Dealt | Taken |\n|---|--:|--:|{}",
        lines.collect::<String>()
    )
}
