//! As much of the log as is needed to tell of one fight, or all of it.

use super::Fight;
use crate::model::{Campaign, Chapter, Game, LogEntry, Side};
use crate::store::{Error, LogWalk};

/// An unbroken stretch of the log, and how its fights are numbered.
#[derive(Default)]
pub struct Excerpt {
    pub entries: Vec<LogEntry>,
    /// The fights that ended before it starts.
    pub(super) fights_before: usize,
    /// The fights of the whole log, if this stops short of the end of that.
    pub(super) fights_in_all: Option<usize>,
    /// Some steps within it could not be read.
    pub has_gaps: bool,
}

impl Excerpt {
    pub fn read<G: Game>(
        log: LogWalk,
        campaign: &Campaign<G>,
        wanted: Option<Fight>,
    ) -> Result<Self, Error> {
        let (Some(wanted), Some(last)) = (wanted, log.clone().step()?) else {
            return Self::back_to(log, 0);
        };
        let ended = last.fights_ended();
        let fights = ended.saturating_add(campaign.fight.is_on().into());
        let number = match wanted {
            Fight::Last => fights,
            Fight::Number(number) => number,
        };
        if !(1..=fights).contains(&number) {
            return Ok(Self {
                fights_in_all: Some(fights),
                ..Self::default()
            });
        }
        if number <= ended
            && let Some(from_its_end) = end_of_fight(log.clone(), number)?
        {
            let excerpt = Self {
                fights_in_all: Some(fights),
                ..Self::back_to(from_its_end, number)?
            };
            if !excerpt.has_someone_who_left_later(campaign) {
                return Ok(excerpt);
            }
        }
        Self::back_to(log, number)
    }

    /// Reads back to the end of the scene before fight `number`. With 0, that is the whole log.
    fn back_to(mut log: LogWalk, number: usize) -> Result<Self, Error> {
        let mut steps = Vec::new();
        let mut fights_before = 0;
        while let Some(step) = log.step()? {
            let is_far_enough = step.ends_a_scene() && step.fights_ended() < number;
            if is_far_enough {
                fights_before = step.fights.ended;
            }
            steps.push(step.entries);
            if is_far_enough {
                break;
            }
        }
        let entries = steps.into_iter().rev().flatten().collect();
        Ok(Self {
            entries,
            fights_before,
            fights_in_all: None,
            has_gaps: log.gaps > 0,
        })
    }

    /// Only the later log tells whether such a creature was hidden or renamed before it left.
    fn has_someone_who_left_later<G: Game>(&self, campaign: &Campaign<G>) -> bool {
        let ending = self
            .entries
            .iter()
            .rfind(|entry| matches!(entry.chapter, Some(Chapter::Ends { .. })));
        let present = ending
            .into_iter()
            .flat_map(|entry| &entry.facts)
            .map(|fact| &fact.who);
        let mut stayed = present.filter(|who| who.side != Side::Foe || who.public.is_none());
        stayed.any(|who| campaign.roster.get(who.id).is_none())
    }
}

/// The log from the step in which a fight ended, found by going from one ending to the one before.
fn end_of_fight(mut log: LogWalk, number: usize) -> Result<Option<LogWalk>, Error> {
    loop {
        let here = log.clone();
        let Some(step) = log.step()? else {
            return Ok(None);
        };
        if log.gaps > 0 {
            return Ok(None);
        }
        if step.fights.ended < number {
            return Ok(Some(here));
        }
        log.skip_to_end_before(&step);
    }
}
