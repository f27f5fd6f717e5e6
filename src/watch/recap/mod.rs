//! A fight or a campaign as Markdown. The players' version is made from the log's facts and the [`Board`], and holds
//! none of the log's own lines, which are full of secrets.

mod cast;
mod markdown;
mod moments;
mod tally;

use std::str::FromStr;

use super::{Board, Health, Piece, Watched};
use crate::model::{Chapter, Entry, Side};
use crate::play::Position;
use crate::view::status;
use crate::words::{Refusal, Word, counted, listed, refuse};
use cast::Cast;
use markdown::{Page, bold, escaped};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reader {
    Players,
    Gm,
}

/// Which fight to tell of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fight {
    Last,
    /// Counted from 1.
    Number(usize),
}

impl FromStr for Fight {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        match typed.parse() {
            Ok(number) => Ok(Self::Number(number)),
            _ if typed.eq_ignore_ascii_case("last") => Ok(Self::Last),
            _ => refuse!("give a fight's number, or last"),
        }
    }
}

/// The log up to an `end`, with its number if a fight began in it.
pub struct Scene<'a> {
    number: Option<usize>,
    pub entries: &'a [Entry],
}

/// The log's scenes, or only the fight that is wanted.
pub fn scenes(log: &[Entry], wanted: Option<Fight>) -> Result<Vec<Scene<'_>>, Refusal> {
    let (mut scenes, mut fights) = (Vec::new(), 0);
    for entries in log.split_inclusive(|entry| matches!(entry.chapter, Some(Chapter::Ends { .. }))) {
        let is_fight = entries.iter().any(|entry| entry.round > 0);
        fights += usize::from(is_fight);
        scenes.push(Scene { number: is_fight.then_some(fights), entries });
    }
    let number = match wanted {
        None => return Ok(scenes),
        Some(Fight::Last) => fights,
        Some(Fight::Number(number)) => number,
    };
    scenes.retain(|scene| scene.number == Some(number));
    if scenes.is_empty() {
        refuse!("there is no such fight: the log holds {}", counted(fights, "fight"));
    }
    Ok(scenes)
}

pub fn write<G: Watched>(
    name: &str,
    position: &Position<G>,
    log: &[Entry],
    wanted: Option<Fight>,
    reader: Reader,
) -> Result<String, Refusal> {
    let (campaign, board, mut page) = (position.scene.campaign, Board::of(position), Page::default());
    let cast = Cast::new(campaign, log, reader);
    page.block(format!("# {}", escaped(name)));
    if reader == Reader::Gm {
        page.block("The GM's version: it gives secrets away.");
    }
    let told = scenes(log, wanted)?;
    for scene in &told {
        let ending = scene.entries.last().and_then(|entry| match &entry.chapter {
            Some(Chapter::Ends { title }) => Some((title, entry.round)),
            _ => None,
        });
        let moments = moments::by_round(scene.entries, &cast);
        let tally = tally::table(scene.entries, &cast);
        if scene.number.is_none() && moments.is_empty() && tally.is_empty() && reader == Reader::Players {
            continue;
        }
        // A title is the GM's own, and often gives the ambush away.
        let title = Some(ending.map_or(&campaign.fight.title, |(title, _)| title));
        let title = title.filter(|title| reader == Reader::Gm && !title.is_empty());
        page.block(format!(
            "## {}{}",
            scene.number.map_or("Between fights".into(), |number| format!("Fight {number}")),
            title.map(|title| format!(": {}", escaped(title))).unwrap_or_default()
        ));
        if scene.number.is_some() {
            let length =
                ending.map_or(format!("Under way, in round {}", board.round), |(_, last)| counted(last, "round"));
            let foes = cast.foes(scene.entries, ending.is_none().then_some(campaign));
            page.block(format!("{length}{}{}.", if foes.is_empty() { "" } else { ", against " }, listed(foes, "and")));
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
        if reader == Reader::Gm {
            page.block("### The log");
            page.list(scene.entries.iter().map(|entry| escaped(status::entry(entry).to_string().trim())));
        }
    }
    // The present state says nothing of an older fight.
    if told.last().map(|scene| scene.number)
        == scenes(log, wanted.and(Some(Fight::Last)))?.last().map(|scene| scene.number)
    {
        carried(&mut page, position, &board, reader);
    }
    Ok(page.text())
}

fn carried<G: Watched>(page: &mut Page, position: &Position<G>, board: &Board, reader: Reader) {
    let party = board.creatures.iter().filter(|piece| piece.side == Side::Pc.word());
    let lines: Vec<_> = match reader {
        Reader::Players => party.map(|Piece { name, health, .. }| burdens(name, health, Vec::new())).collect(),
        Reader::Gm => (position.scene.campaign.roster.iter().filter(|creature| creature.side != Side::Foe))
            .map(|creature| {
                let note = Some(format!("note: {}", creature.note)).filter(|_| !creature.note.is_empty());
                let secrets = creature.counters.iter().map(ToString::to_string).chain(note).collect();
                burdens(&creature.name, &G::party_health(position.scene, creature), secrets)
            })
            .collect(),
    };
    if !lines.is_empty() {
        page.block("## What the party still carries");
        page.list(lines);
    }
}

fn burdens(name: &str, health: &Health, more: Vec<String>) -> String {
    let meters = health.meters.iter().map(|meter| format!("{} {}", meter.name, meter.figures()));
    let all: Vec<_> = meters.chain(health.remarks()).chain(more).collect();
    format!("{}: {}", bold(name), escaped(&all.join(", ")))
}
