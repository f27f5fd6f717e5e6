//! `NAME.history`: one line of JSON for each step, undo and redo. It is appended to, and read from
//! its end.

mod lines;
mod log;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::files::{Files, aside_names};
use super::patch::Patch;
use super::{Disk, Error, Privacy};
use crate::model::{self, LogEntry, is_default};
pub use lines::LineRef;
use lines::Lines;
pub(super) use lines::{Line, line_for};
pub use log::{Fights, LogWalk, Logged};

/// Where a campaign stands in its history. The snapshot holds one, and so does each line: the one
/// that it led to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Place {
    /// The latest step.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) head: Option<LineRef>,
    /// The latest undoing.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) redo: Option<LineRef>,
    /// The step after which the file was edited. Undo goes no further back.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) floor: Option<LineRef>,
    /// Drawn as a history begins, to tell it from another campaign's.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) id: Option<u32>,
    /// The lines written so far, which tells whether the snapshot or the history is the older.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) writes: u64,
}

impl Place {
    /// For a snapshot that has been edited by hand.
    pub(super) fn stop_undo_here(&mut self) {
        self.floor = self.head;
        self.redo = None;
    }
}

/// What one input did. A command and its answers are a group of steps.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HistoryStep {
    /// The command that begins a group, as it was typed. Empty for an answer.
    #[serde(skip_serializing_if = "is_default")]
    pub lines: Vec<model::Line>,
    #[serde(skip_serializing_if = "is_default")]
    pub log: Vec<LogEntry>,
    /// The answers and dice that it took in. Left as JSON, so that undo never depends on their
    /// shape.
    #[serde(skip_serializing_if = "is_default")]
    pub heard: Value,
    /// What it takes to play its command again.
    #[serde(skip_serializing_if = "is_default")]
    pub command: Value,
    /// For a step that replays commands, these stand in for `heard` and `command`.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) parts: Vec<StepPart>,
}

/// One command within a step that replays several. The parts' patches lead on from the step's
/// `earlier`.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct StepPart {
    /// Null if it carries on with an earlier command.
    #[serde(skip_serializing_if = "is_default")]
    pub command: Value,
    #[serde(skip_serializing_if = "is_default")]
    pub heard: Value,
    /// How many of the step's lines of log are its own.
    pub log_lines: usize,
    pub patch: Patch,
}

/// The line of a step.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    /// The step before, which undo returns to.
    pub previous: Option<LineRef>,
    /// The step before it in the log. That differs when a correction has replaced the steps
    /// between.
    pub earlier: Option<LineRef>,
    pub step: HistoryStep,
    pub patch: Patch,
    pub fights: Fights,
    /// Without its `head`, which is this very line.
    pub place: Place,
    /// The whole state after it, where the steps before it do not lead up to it: at the start, an
    /// edit or a gap.
    #[serde(default, skip_serializing_if = "is_default")]
    pub state: Option<Value>,
}

/// The line of an undo, a redo or a hand edit.
#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Move {
    /// For an undo: the step that it took back, and the undoing before it.
    #[serde(skip_serializing_if = "is_default")]
    pub undone: Option<LineRef>,
    #[serde(skip_serializing_if = "is_default")]
    pub below: Option<LineRef>,
    /// For an undo, without its `redo`, which is this very line.
    pub place: Place,
    /// The whole state, where no step leads to it: at the start, or at an edit.
    #[serde(skip_serializing_if = "is_default")]
    pub state: Option<Value>,
}

/// Any line, as far as it tells where the campaign stood afterwards.
#[derive(Deserialize)]
struct Outline {
    step: Option<IgnoredAny>,
    undone: Option<LineRef>,
    place: Place,
}

/// Where the history says that the campaign last stood.
pub(super) struct Latest {
    pub place: Place,
    pub line: LineRef,
    /// Lines after it cannot be read.
    pub is_cut_short: bool,
}

/// A link to follow from a line. It leads only backwards, so every walk ends.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cursor {
    pub link: LineRef,
    from: u64,
}

impl Cursor {
    pub fn at(link: LineRef) -> Self {
        Self {
            link,
            from: u64::MAX,
        }
    }
}

/// A line that has been read.
pub(super) struct Found<T> {
    pub content: T,
    pub link: LineRef,
}

impl<T> Found<T> {
    pub fn follow(&self, link: Option<LineRef>) -> Option<Cursor> {
        link.map(|link| Cursor {
            link,
            from: self.link.offset(),
        })
    }

    pub fn is_after<U>(&self, other: &Found<U>) -> bool {
        self.link.offset() > other.link.offset()
    }
}

#[derive(Clone)]
pub struct History {
    lines: Lines,
}

impl History {
    pub fn beside(disk: Rc<dyn Disk>, campaign: &Path) -> Self {
        Self {
            lines: Lines::new(disk, &Files::of(campaign).history()),
        }
    }

    pub(super) fn length(&self) -> Result<u64, Error> {
        self.lines.length()
    }

    /// The whole file, or nothing if there is none.
    pub(super) fn whole(&self) -> Result<Vec<u8>, Error> {
        match self.length()? {
            0 => Ok(Vec::new()),
            length => self.lines.bytes(0, length),
        }
    }

    /// A history that is read from these bytes, and not from the file.
    pub(super) fn holding(&self, bytes: Vec<u8>) -> Self {
        Self {
            lines: self.lines.holding(bytes),
        }
    }

    pub(super) fn append(&self, line: &impl Serialize, privacy: Privacy) -> Result<LineRef, Error> {
        self.lines.append(line, privacy)
    }

    /// Takes back a line whose step did not happen after all. If that fails, the next line makes it
    /// moot.
    pub(super) fn cut_back_to(&self, length: u64) {
        if self.length().is_ok_and(|now| now > length) {
            let _ = self.lines.disk.truncate(&self.lines.path, length);
        }
    }

    /// `None` if the line is damaged or missing.
    pub(super) fn find<T: DeserializeOwned>(
        &self,
        cursor: Cursor,
    ) -> Result<Option<Found<T>>, Error> {
        let line = self.lines.find(cursor.link, cursor.from)?;
        Ok(line.and_then(|line| {
            Some(Found {
                content: serde_json::from_slice(&line.bytes).ok()?,
                link: line.link,
            })
        }))
    }

    pub(super) fn read<T: DeserializeOwned>(&self, cursor: Cursor) -> Result<Found<T>, Error> {
        let lacking = || {
            let why = format!(
                "the step at byte {} of {} is damaged or missing",
                cursor.link.offset(),
                self.lines.path.display()
            );
            crate::words::Refusal::new(why).into()
        };
        self.find(cursor)?.ok_or_else(lacking)
    }

    pub(super) fn latest(&self) -> Result<Option<Latest>, Error> {
        self.latest_before(u64::MAX)
    }

    fn latest_before(&self, limit: u64) -> Result<Option<Latest>, Error> {
        let mut is_cut_short = false;
        let found = self.lines.search_back(limit, |line| {
            let outline = serde_json::from_slice::<Outline>(&line.bytes)
                .ok()
                .filter(|_| line.fits_its_sum());
            is_cut_short |= outline.is_none() && !line.bytes.trim_ascii().is_empty();
            outline.map(|outline| (line.link, outline))
        })?;
        let Some((line, outline)) = found else {
            return Ok(None);
        };
        let mut place = outline.place;
        if outline.step.is_some() {
            place.head = Some(line);
        } else if outline.undone.is_some() {
            place.redo = Some(line);
        }
        Ok(Some(Latest {
            place,
            line,
            is_cut_short,
        }))
    }

    /// Moves a history that belongs to another campaign out of the way, whole. Returns where.
    pub(super) fn set_aside(&self) -> Result<PathBuf, Error> {
        let Lines { disk, path, .. } = &self.lines;
        let free = aside_names(path)
            .find(|name| !disk.exists(name))
            .unwrap_or_default();
        disk.rename(path, &free)
            .map_err(Error::io("set aside", path))?;
        Ok(free)
    }
}

impl Latest {
    pub fn is_of_another_campaign_than(&self, snapshot: Place) -> bool {
        matches!((self.place.id, snapshot.id), (Some(own), Some(other)) if own != other)
    }
}
