//! A campaign or a backup in a line, for choosing among them.

use std::path::Path;
use std::time::SystemTime;

use super::{Ink, Row};
use crate::model::{Campaign, Game, with_game};
use crate::store::{Backup, Error, RealDisk, Source};
use crate::words::counted;

pub fn ago(then: SystemTime) -> String {
    let seconds = then.elapsed().unwrap_or_default().as_secs();
    let unit = [(86_400, "day"), (3_600, "hour"), (60, "minute")]
        .into_iter()
        .find(|&(length, _)| seconds >= length);
    unit.map_or("just now".into(), |(length, unit)| {
        format!("{} ago", counted(seconds / length, unit))
    })
}

fn outline<G: Game>(campaign: &Campaign<G>) -> Row {
    let party: Vec<&str> = campaign
        .roster
        .iter()
        .filter(|creature| creature.is_pc())
        .map(|pc| &*pc.name)
        .collect();
    let fight = &campaign.fight;
    let party = if party.is_empty() {
        "no party yet".into()
    } else {
        party.join(", ")
    };
    let title = if fight.title.is_empty() {
        "a fight"
    } else {
        &fight.title
    };
    let under_way = if fight.is_on() {
        format!("round {} of {title} · ", fight.round)
    } else {
        String::new()
    };
    Row::plain(format!("{} · ", G::SYSTEM.title()))
        .and(Ink::Warn, under_way)
        .and(Ink::Plain, party)
}

/// Its game, any fight under way, and its party; or why it will not open.
pub fn summary(path: &Path) -> Row {
    let read = Source::read(&RealDisk, path).and_then(
        |source| with_game!(source.system, G => Ok(outline(&source.parse::<G>()?.state.campaign))),
    );
    read.unwrap_or_else(|error| match error {
        Error::Unreadable { why, .. } => Row::new(Ink::Bad, format!("will not open: {why}")),
        error => Row::new(Ink::Bad, error.to_string()),
    })
}

/// `2026-03-14 19:05 UTC`.
pub fn date_of(backup: &Backup) -> String {
    let time = humantime::format_rfc3339_seconds(backup.taken.max(SystemTime::UNIX_EPOCH))
        .to_string()
        .replace('T', " ");
    let kept = if backup.is_kept_for_good() {
        ", kept for good"
    } else {
        ""
    };
    format!("{} UTC{kept}", time.get(..16).unwrap_or(&time))
}
