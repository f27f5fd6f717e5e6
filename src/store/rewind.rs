//! Undo and redo, by the patches in the history.

use super::history::{Cursor, Move, Record};
use super::patch::Patch;
use super::{Error, HistoryStep, LineRef, Place, Store};
use crate::model::{Game, Line, State};
use crate::words::{Refusal, refuse};

/// How far back to go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The last input.
    Step,
    /// The last command, with its answers.
    Group,
}

/// The campaign as it was, and the steps since.
struct Rewound<G: Game> {
    state: State<G>,
    /// Of the last group or step, oldest first.
    steps: Vec<HistoryStep>,
    head: Option<LineRef>,
}

impl<G: Game> Store<G> {
    fn rewind(&self, reach: Reach) -> Result<Rewound<G>, Error> {
        let mut next = self.place.head.map(Cursor::at);
        let head = |next: Option<Cursor>| next.map(|cursor| cursor.link);
        let mut steps = Vec::new();
        let mut patches = Vec::new();
        let mut goal = None;
        while goal != Some(head(next)) {
            let Some(cursor) = next.filter(|_| head(next) != self.place.floor) else {
                match next {
                    _ if goal.is_none() && !steps.is_empty() => break,
                    Some(_) => refuse!(
                        "the campaign's file was edited by hand at this point, and undo stops there"
                    ),
                    None => refuse!("there is nothing to take back"),
                }
            };
            let found = self.history.read::<Record>(cursor).map_err(stops_there)?;
            next = found.follow(found.content.previous);
            let Record {
                previous,
                step,
                patch,
                ..
            } = found.content;
            if goal.is_none() {
                goal = match reach {
                    Reach::Step => Some(previous),
                    _ if step.lines.is_empty() => None,
                    Reach::Group => Some(previous),
                };
                steps.insert(0, step);
            }
            patches.push(patch.reversed());
        }
        let state = Patch::apply(patches, &self.state).ok_or_else(misfit)?;
        Ok(Rewound {
            state,
            steps,
            head: head(next),
        })
    }

    /// Returns the commands that were taken back: none, if only an answer was.
    pub fn undo(&mut self, reach: Reach) -> Result<Vec<Line>, Error> {
        let Rewound { state, steps, head } = self.rewind(reach)?;
        self.move_to(
            state,
            Place {
                head,
                redo: None,
                ..self.place
            },
            self.place.head,
        )?;
        Ok(steps.into_iter().flat_map(|step| step.lines).collect())
    }

    /// Returns the steps that were done again, oldest first.
    pub fn redo(&mut self) -> Result<Vec<HistoryStep>, Error> {
        let Some(link) = self.place.redo else {
            refuse!("there is nothing to redo")
        };
        let Move { undone, below, .. } = self
            .history
            .read(Cursor::at(link))
            .map_err(stops_there)?
            .content;
        let mut records = Vec::new();
        let mut next = undone.map(Cursor::at);
        while next.map(|cursor| cursor.link) != self.place.head {
            let found = self
                .history
                .read::<Record>(next.ok_or_else(misfit)?)
                .map_err(stops_there)?;
            next = found.follow(found.content.previous);
            records.push((found.content.step, found.content.patch));
        }
        let (steps, patches): (Vec<_>, Vec<_>) = records.into_iter().rev().unzip();
        let state = Patch::apply(patches, &self.state).ok_or_else(misfit)?;
        self.move_to(
            state,
            Place {
                head: undone,
                redo: below,
                ..self.place
            },
            None,
        )?;
        Ok(steps)
    }
}

fn stops_there(error: Error) -> Error {
    match error {
        Error::Refused(why) => Refusal::new(format!("{why}, so undo and redo stop there")).into(),
        error => error,
    }
}

fn misfit() -> Refusal {
    Refusal::new("the history no longer fits the campaign, so undo and redo stop here")
}
