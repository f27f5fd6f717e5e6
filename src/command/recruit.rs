//! `pc` and `add`.

use super::args::{is_count, is_dice};
use super::complete::{Suggestion, Typing, bare};
use super::{Args, Commands, Reading, one};
use crate::limits;
use crate::model::{Action, Arrival, Side};
use crate::words::{Refusal, Text, Token, refuse};

pub(super) fn pc<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    one(Action::Join(Box::new(arrival(args, Side::Pc)?)))
}

pub(super) fn add<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let into = args.value("into");
    let arrival = Box::new(arrival(args, Side::Foe)?);
    match into {
        None => one(Action::Join(arrival)),
        Some(_) if arrival.creature.summoner.is_some() => {
            refuse!("for= needs the summoner to be there, so it cannot go with into=")
        }
        Some(name) => one(Action::Prepare {
            encounter: name.trim().into(),
            arrival: Some(arrival),
        }),
    }
}

/// What may follow a key of `add`.
pub(super) fn values<G: Commands>(typing: &Typing<G>, key: &str) -> Vec<Suggestion> {
    match key {
        "into" => bare(super::encounters::names(typing.context)),
        _ => super::fields::field_values(typing, key),
    }
}

fn arrival<G: Commands>(args: &mut Args<G>, side: Side) -> Result<Arrival<G>, Refusal> {
    let name = Name::read(args)?;
    let count = args.times(limits::CREATURES as u16)?.unwrap_or(1);
    let initiative = args.figure_of("at", -999..=999)?;
    let summoner = args.creature_of("for")?;
    let leader = summoner.and_then(|summoner| args.context.campaign.roster.get(summoner));
    let side = if leader.is_some_and(|leader| leader.side != Side::Foe) && side == Side::Foe {
        Side::Ally
    } else {
        side
    };
    let mut creature = G::recruit(args, &name, side)?;
    (creature.initiative, creature.summoner) = (initiative, summoner);
    Ok(Arrival { creature, count })
}

/// A name as `add` and `pc` take it.
pub struct Name {
    pub text: Text,
    /// It is meant whole, not as the start of a longer name.
    pub quoted: bool,
}

impl Name {
    /// Bare words, up to the first figure, count or field.
    pub(super) fn read<G: Commands>(args: &mut Args<G>) -> Result<Self, Refusal> {
        let words: Vec<_> = std::iter::from_fn(|| args.take_front(is_name_word)).collect();
        let text = Text::new(
            words
                .iter()
                .map(|word| &*word.text)
                .collect::<Vec<_>>()
                .join(" ")
                .trim(),
        );
        let name = Self {
            text,
            quoted: words.iter().any(|word| word.quoted),
        };
        Some(name)
            .filter(|name| !name.text.is_empty())
            .ok_or_else(|| args.missing("the name"))
    }
}

pub(super) fn is_name_word(word: &Token) -> bool {
    word.pair().is_none() && !is_dice(word) && !is_count(word)
}
