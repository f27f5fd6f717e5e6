//! A fight or a campaign as Markdown. The players' version is made from the log's facts and the
//! [`Board`], and holds none of the log's own lines, which are full of secrets.

mod cast;
mod excerpt;
mod markdown;
mod moments;
mod scenes;
mod tally;

use std::collections::HashMap;

pub use excerpt::Excerpt;
pub use scenes::{Fight, Scene, scenes};

use super::projection::with_secrets_kept;
use super::{Board, Health, Meanings, Piece, Watched};
use crate::model::{Fact, Side, Who};
use crate::play::Position;
use crate::view::status;
use crate::words::{Refusal, Word, counted, listed};
use cast::{Cast, mentioned};
use markdown::{Page, bold, escaped};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Players,
    Gm,
}

impl Reader {
    fn may_know(self, who: &Who) -> bool {
        self == Self::Gm || who.public.is_some()
    }

    fn may_hear(self, fact: &Fact) -> bool {
        self == Self::Gm || !fact.secret
    }
}

pub fn write<G: Watched>(
    name: &str,
    position: &Position<G>,
    log: &Excerpt,
    wanted: Option<Fight>,
    reader: Reader,
) -> Result<String, Refusal> {
    let campaign = with_secrets_kept(position);
    let board = Board::of(position);
    let mut page = Page::default();
    let roster: Vec<_> = campaign
        .roster
        .iter()
        .filter(|each| !G::is_backstage(&each.sheet))
        .map(|each| campaign.who(each))
        .collect();
    let latest: HashMap<_, _> = mentioned(&log.entries)
        .chain(&roster)
        .map(|who| (who.id, who))
        .collect();
    page.block(format!("# {}", escaped(name)));
    if reader == Reader::Gm {
        page.block("The GM's version: it gives secrets away.");
    }
    let told = scenes(log, wanted)?;
    for scene in &told {
        let still_here = roster.iter().filter(|_| scene.ending().is_none());
        let cast = Cast::new(mentioned(scene.entries).chain(still_here), &latest, reader);
        tell(
            &mut page,
            scene,
            &cast,
            (&campaign.fight.title, board.round),
        );
    }
    // The present state says nothing of an older fight.
    if wanted.is_none() || told.iter().all(|scene| scene.is_latest) {
        carried(&mut page, position, &board, reader);
    }
    Ok(page.text())
}

/// `now` is the title and round of a fight that has not ended.
fn tell(page: &mut Page, scene: &Scene, cast: &Cast, now: (&str, u32)) {
    let moments = moments::by_round(scene.entries, cast);
    let tally = tally::table(scene.entries, cast);
    let is_gms = cast.reader == Reader::Gm;
    if scene.number.is_none() && moments.is_empty() && tally.is_empty() && !is_gms {
        return;
    }
    let (title, length) = match scene.ending() {
        Some((title, last)) => (&**title, counted(last, "round")),
        None => (now.0, format!("Under way, in round {}", now.1)),
    };
    // A title is the GM's own, and often gives the ambush away.
    let title = if is_gms && !title.is_empty() {
        format!(": {}", escaped(title))
    } else {
        String::new()
    };
    page.block(format!(
        "## {}{title}",
        scene
            .number
            .map_or("Between fights".into(), |number| format!("Fight {number}"))
    ));
    if scene.number.is_some() {
        let sides = [
            ("against", cast.side(Side::Foe)),
            ("with", cast.side(Side::Ally)),
        ]
        .into_iter();
        let sides = sides
            .filter(|(_, names)| !names.is_empty())
            .map(|(word, names)| format!(", {word} {}", listed(names, "and")));
        page.block(format!("{length}{}.", sides.collect::<String>()));
    }
    for (round, lines) in moments {
        match round {
            0 if scene.number.is_none() => {}
            0 => page.block("### Before the fight"),
            round => page.block(format!("### Round {round}")),
        }
        page.list(lines);
    }
    page.block(tally);
    if is_gms {
        page.block("### The log");
        page.list(
            scene
                .entries
                .iter()
                .map(|entry| escaped(&status::entry(entry).to_string())),
        );
    }
}

fn carried<G: Watched>(page: &mut Page, position: &Position<G>, board: &Board, reader: Reader) {
    let party = board
        .creatures
        .iter()
        .filter(|piece| piece.side == Side::Pc.word());
    let lines: Vec<_> = match reader {
        Reader::Players => party
            .map(|Piece { name, health, .. }| burdens(name, health, Vec::new()))
            .collect(),
        Reader::Gm => (position
            .context
            .campaign
            .roster
            .iter()
            .filter(|creature| creature.side != Side::Foe))
        .map(|creature| {
            let note =
                Some(format!("note: {}", creature.note)).filter(|_| !creature.note.is_empty());
            let secrets = creature
                .counters
                .iter()
                .map(ToString::to_string)
                .chain(note)
                .collect();
            burdens(
                &creature.name,
                &G::party_health(position.context, creature, &mut Meanings::default()),
                secrets,
            )
        })
        .collect(),
    };
    if !lines.is_empty() {
        page.block("## What the party still carries");
        page.list(lines);
    }
}

fn burdens(name: &str, health: &Health, more: Vec<String>) -> String {
    let meters = health
        .meters
        .iter()
        .map(|meter| format!("{} {}", meter.name, meter.figures()));
    let all: Vec<_> = meters.chain(health.remarks()).chain(more).collect();
    format!("{}: {}", bold(name), escaped(&all.join(", ")))
}
