//! The turning points, cards and scars of a scene.

use std::collections::{BTreeMap, HashSet};

use super::markdown::{bold, escaped};
use super::{Cast, Reader};
use crate::model::{Card, Deed, Fact, LogEntry, Side, TurningPoint};

const SCARRED: &str = "is scarred:";

pub fn by_round(entries: &[LogEntry], cast: &Cast) -> BTreeMap<u32, Vec<String>> {
    let (mut rounds, mut fallen) = (BTreeMap::<_, Vec<String>>::new(), HashSet::new());
    for (round, fact) in entries
        .iter()
        .flat_map(|entry| entry.facts.iter().map(|fact| (entry.round, fact)))
    {
        let Fact { who, deed, .. } = fact;
        if !cast.reader.may_hear(fact) {
            continue;
        }
        let Some(name) = cast.name(who).map(bold) else {
            continue;
        };
        // Whether a foe that is down is dead is for the players to find out.
        let is_outward = who.side != Side::Pc && cast.reader == Reader::Players;
        let line = match deed {
            Deed::Hurt { .. } | Deed::TookPart => continue,
            Deed::Turned(TurningPoint::Falls | TurningPoint::Dies)
                if is_outward && !fallen.insert(who.id) =>
            {
                continue;
            }
            Deed::Scarred(_) | Deed::Turned(TurningPoint::Struck)
                if is_outward && fallen.contains(&who.id) =>
            {
                continue;
            }
            Deed::Turned(TurningPoint::Dies) if !is_outward => format!("{name} dies."),
            Deed::Turned(TurningPoint::Falls | TurningPoint::Dies) => format!("{name} goes down."),
            Deed::Turned(TurningPoint::Rises) => {
                fallen.remove(&who.id);
                format!("{name} is back in the fight.")
            }
            Deed::Turned(TurningPoint::LastStand) => format!("{name} makes a last stand."),
            Deed::Turned(TurningPoint::Parries) => format!("{name} makes a Shattering Parry."),
            Deed::Turned(TurningPoint::Unmasks) => format!("{name} unmasks."),
            Deed::Turned(TurningPoint::Duels) => format!("{name} steps up to a duel."),
            Deed::Turned(TurningPoint::Struck) => format!("{name} takes a critical strike."),
            Deed::Scarred(scar) => format!("{name} {SCARRED} {}.", escaped(scar)),
            Deed::Card(card) => {
                let card = if cast.reader == Reader::Gm {
                    Some(card.clone())
                } else {
                    fact.public_card()
                };
                let Some(Card {
                    heading,
                    name: result,
                    effect,
                    line,
                    ..
                }) = &card
                else {
                    continue;
                };
                let line = if line.is_empty() {
                    String::new()
                } else {
                    format!(" *“{}”*", escaped(line))
                };
                format!(
                    "{name} · {}: {}. {}.{line}",
                    escaped(heading),
                    bold(result),
                    escaped(effect)
                )
            }
        };
        let lines = rounds.entry(round).or_default();
        // A scar is chosen before its card can be made, but is told after it.
        let scars = lines
            .iter()
            .rev()
            .take_while(|line| line.starts_with(&format!("{name} {SCARRED}")))
            .count();
        lines.insert(
            lines.len()
                - if matches!(deed, Deed::Card(_)) {
                    scars
                } else {
                    0
                },
            line,
        );
    }
    rounds
}
