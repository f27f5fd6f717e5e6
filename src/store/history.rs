//! `NAME.history`: one line of JSON for each step and each undoing. It is only appended to, and read from its end.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::patch::Patch;
use super::{Disk, Error};
use crate::limits;
use crate::model::{Entry, Line, is_default};

/// A line's offset, length and checksum. Only a line that was written whole, in this history, can match.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link(u64, u64, u32);

/// What one input did. A command and its answers are a group of steps.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    /// The command that begins a group, then any that `but` slipped in. Empty for an answer.
    #[serde(skip_serializing_if = "is_default")]
    pub lines: Vec<Line>,
    #[serde(skip_serializing_if = "is_default")]
    pub log: Vec<Entry>,
    /// The answers and dice that it took in. Left as JSON, so that undo never depends on their shape.
    #[serde(skip_serializing_if = "is_default")]
    pub heard: Value,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Record {
    /// The step before, which undo returns to.
    pub previous: Option<Link>,
    /// The step before it in the log. That differs when `but` has replaced the steps between.
    pub earlier: Option<Link>,
    pub step: Step,
    pub patch: Patch,
}

/// One undoing, on top of those before it.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Undone {
    pub undone: Link,
    pub below: Option<Link>,
}

#[derive(Clone)]
pub struct History {
    disk: Rc<dyn Disk>,
    path: PathBuf,
}

impl History {
    pub fn beside(disk: Rc<dyn Disk>, snapshot: &Path) -> Self {
        Self { disk, path: snapshot.with_extension("history") }
    }

    pub(super) fn append(&self, record: &impl Serialize) -> Result<Link, Error> {
        let mut line = serde_json::to_vec(record).map_err(|error| Error::unreadable(&self.path, error))?;
        line.push(b'\n');
        let at = self.disk.append(&self.path, &line).map_err(Error::io("write", &self.path))?;
        Ok(Link(at, line.len() as u64, crc32fast::hash(&line)))
    }

    pub(super) fn line(&self, Link(at, length, sum): Link) -> Result<Vec<u8>, Error> {
        let line =
            self.disk.read_at(&self.path, at, length.min(4 * limits::FILE)).map_err(Error::io("read", &self.path))?;
        Some(line).filter(|line| crc32fast::hash(line) == sum).ok_or_else(|| self.damaged(at))
    }

    pub(super) fn read<T: DeserializeOwned>(&self, link: Link) -> Result<T, Error> {
        serde_json::from_slice(&self.line(link)?).map_err(|_| self.damaged(link.0))
    }

    /// A step, whose links are known to lead backwards: so every walk along them ends.
    pub(super) fn record(&self, link: Link) -> Result<Record, Error> {
        let record: Record = self.read(link)?;
        match [record.previous, record.earlier].into_iter().flatten().all(|before| before.0 < link.0) {
            true => Ok(record),
            false => Err(self.damaged(link.0)),
        }
    }

    /// The last whole step that was written after these lines. A snapshot that names neither knows nothing of it.
    pub(super) fn latest_after(&self, known: [Option<Link>; 2]) -> Option<Link> {
        let start = known.into_iter().flatten().map(|Link(at, length, _)| at.saturating_add(length)).max().unwrap_or(0);
        let tail = self.disk.read_at(&self.path, start, 4 * limits::FILE).ok()?;
        // A line that a crash tore has no end, so a step is found by its opening, which no string can hold.
        let starts = (0..tail.len()).rev().filter(|&at| tail[at..].starts_with(b"{\"previous\":"));
        let mut lines = starts.filter_map(|at| Some((at, tail[at..].split_inclusive(|&byte| byte == b'\n').next()?)));
        let (at, line) =
            lines.find(|(_, line)| line.ends_with(b"\n") && serde_json::from_slice::<Record>(line).is_ok())?;
        Some(Link(start + at as u64, line.len() as u64, crc32fast::hash(line)))
    }

    fn damaged(&self, at: u64) -> Error {
        Error::unreadable(&self.path, format!("byte {at}: the history is damaged, so undo and the log stop here"))
    }

    /// A step's lines of the log, and the step before it there.
    pub fn log(&self, link: Link) -> Result<(Vec<Entry>, Option<Link>), Error> {
        self.record(link).map(|record| (record.step.log, record.earlier))
    }

    /// Moves a history that does not fit its campaign out of the way, whole. Returns where, if there was one.
    pub(super) fn set_aside(&self) -> Result<Option<PathBuf>, Error> {
        let mut names = (1..).map(|number: u32| self.path.with_extension(format!("history.aside-{number}")));
        let Some(free) = names.find(|name| !self.disk.exists(name)).filter(|_| self.disk.exists(&self.path)) else {
            return Ok(None);
        };
        self.disk.rename(&self.path, &free).map_err(Error::io("set aside", &self.path))?;
        Ok(Some(free))
    }
}
