//! The log, cut into fights and the stretches between them.

use std::str::FromStr;

use super::Excerpt;
use crate::model::{Chapter, LogEntry};
use crate::words::{Refusal, Text, counted, refuse};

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

/// The log up to an `end`.
pub struct Scene<'a> {
    /// Among the fights, if it is one.
    pub(super) number: Option<usize>,
    pub entries: &'a [LogEntry],
    /// No fight has begun since.
    pub(super) is_latest: bool,
}

impl Scene<'_> {
    /// Its title and last round, once it has ended.
    pub(super) fn ending(&self) -> Option<(&Text, u32)> {
        self.entries
            .iter()
            .rev()
            .find_map(|entry| match &entry.chapter {
                Some(Chapter::Ends { title }) => Some((title, entry.round)),
                _ => None,
            })
    }
}

/// All of them, or only the fight that is wanted.
pub fn scenes(excerpt: &Excerpt, wanted: Option<Fight>) -> Result<Vec<Scene<'_>>, Refusal> {
    let mut log = &excerpt.entries[..];
    let mut fights = excerpt.fights_before;
    let mut scenes = Vec::new();
    while !log.is_empty() {
        let ends = |entry: &LogEntry| matches!(entry.chapter, Some(Chapter::Ends { .. }));
        let length = log
            .iter()
            .position(ends)
            .map_or(log.len(), |place| place + 1);
        // The XP come after the end, in its last round.
        let reckoning = log[length..]
            .iter()
            .take_while(|entry| entry.round > 0 && entry.chapter.is_none())
            .count();
        let entries;
        (entries, log) = log.split_at(length + reckoning);
        let is_fight = entries.iter().any(|entry| entry.round > 0);
        fights += usize::from(is_fight);
        scenes.push(Scene {
            number: is_fight.then_some(fights),
            entries,
            is_latest: false,
        });
    }
    let fights = excerpt.fights_in_all.unwrap_or(fights);
    let number = match wanted {
        Some(Fight::Number(number)) => number,
        Some(Fight::Last) | None => fights,
    };
    scenes.retain(|scene| wanted.is_none() || scene.number == Some(number));
    scenes
        .iter_mut()
        .for_each(|scene| scene.is_latest = scene.number == Some(fights));
    if wanted.is_some() && scenes.is_empty() {
        refuse!(
            "there is no such fight: the log holds {}",
            counted(fights, "fight")
        );
    }
    Ok(scenes)
}
