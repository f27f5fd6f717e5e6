use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use super::history::{Record, Undone};
use super::patch::Patch;
use super::snapshot::{Place, Scribe};
use super::{Disk, Error, History, Link, Lock, Source, Step, read_text};
use crate::content::Flaw;
use crate::limits;
use crate::model::{Game, Line, State};
use crate::words::{Refusal, counted, refuse};

/// A campaign that is open for writing. Its state changes only once the disk holds the change.
pub struct Store<G: Game> {
    disk: Rc<dyn Disk>,
    path: PathBuf,
    history: History,
    state: State<G>,
    place: Place,
    /// The snapshot as it was last read or written, to tell when another program changes it.
    text: String,
    scribe: Scribe<G>,
    /// A step of the history that the snapshot is behind, as an older copy of it is. Redo leads there.
    ahead: Option<Link>,
    /// The latest backup is of this sitting, and of this file, so the next may take its place.
    has_backed_up: bool,
    /// What the GM should know about the files.
    pub notices: Vec<String>,
    _lock: Lock,
}

/// How far back to go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    /// The last input.
    Step,
    /// The last command, with its answers.
    Group,
    /// That too, and whatever it has itself replaced through `but`.
    Origin,
}

/// The campaign as it was, and the steps since. Nothing is written until it is committed.
pub struct Rewound<G: Game> {
    pub state: State<G>,
    /// Of the last group or step, oldest first.
    pub steps: Vec<Step>,
    head: Option<Link>,
}

/// The lock is a file of its own, because replacing the snapshot would defeat a lock on that.
pub(super) fn lock(disk: &dyn Disk, snapshot: &Path) -> Result<Lock, Error> {
    let path = snapshot.with_extension("lock");
    disk.lock(&path).map_err(Error::io("lock", &path))?.ok_or_else(|| Error::Locked(snapshot.into()))
}

pub(super) fn must_be_vacant(disk: &dyn Disk, path: &Path) -> Result<(), Refusal> {
    if disk.exists(path) {
        refuse!("{} already exists; use that, or choose another name", path.display());
    }
    Ok(())
}

impl<G: Game> Store<G> {
    /// Writes a new campaign, with no history. Never over a file.
    pub fn create(disk: &dyn Disk, path: &Path, state: &State<G>) -> Result<(), Error> {
        must_be_vacant(disk, path)?;
        let _lock = lock(disk, path)?;
        must_be_vacant(disk, path)?;
        disk.replace(path, Scribe::default().write(state, Place::default())?.as_bytes())
            .map_err(Error::io("write", path))
    }

    pub fn open(disk: Rc<dyn Disk>, source: Source) -> Result<Self, Error> {
        let parsed = source.parse()?;
        let _lock = lock(&*disk, &source.path)?;
        let history = History::beside(disk.clone(), &source.path);
        let (state, place, text, scribe, ahead, has_backed_up, notices) = Default::default();
        let mut store =
            Self { disk, path: source.path, history, state, place, text, scribe, ahead, has_backed_up, notices, _lock };
        store.adopt(parsed, source.text)?;
        Ok(store)
    }

    fn adopt(&mut self, (state, place): (State<G>, Place), text: String) -> Result<(), Error> {
        (self.place, self.state, self.text) = (self.verified(place)?, state, text);
        let later = self.history.latest_after([self.place.head, self.place.redo]);
        let reached = later.and_then(|link| Some((link, self.replayed(link).ok()?.0.len())));
        if let Some((_, steps)) = reached {
            let steps = counted(steps, "step");
            self.notices
                .push(format!("The campaign's file is {steps} behind its history. To catch up, `redo` (U) now."));
        }
        self.ahead = reached.map(|(link, _)| link);
        self.has_backed_up = false;
        Ok(())
    }

    /// The place, if the history has its step. If not, a fresh start.
    fn verified(&mut self, place: Place) -> Result<Place, Error> {
        match place.head.map(|head| self.history.line(head)) {
            None | Some(Ok(_)) => Ok(place),
            Some(Err(error @ Error::Io { .. })) if !error.is_missing_file() => Err(error),
            Some(Err(_)) => {
                let fate = match self.history.set_aside()? {
                    Some(aside) => format!("does not fit it, and was set aside as {}", aside.display()),
                    None => "is missing".into(),
                };
                self.notices
                    .push(format!("The campaign is whole, but its history {fate}. Undo and the log start afresh."));
                Ok(Place::default())
            }
        }
    }

    /// A backup that fails stops nothing, since the campaign itself is saved.
    pub fn back_up(&mut self) {
        match super::backups::take(&self.path, &self.text, SystemTime::now(), self.has_backed_up) {
            Ok(()) => self.has_backed_up = true,
            Err(why) => self.notices.push(format!("The campaign is saved, but no backup was taken: {why}")),
        }
    }

    /// Gives a fault in the campaign's house rules its line.
    pub fn locate(&self, flaw: Flaw) -> Error {
        Error::unreadable(&self.path, flaw.at_line_in(&self.text))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn state(&self) -> &State<G> {
        &self.state
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn head(&self) -> Option<Link> {
        self.place.head
    }

    /// Fails with [`Error::Changed`] after taking in a snapshot that another program wrote.
    pub fn check_unchanged(&mut self) -> Result<(), Error> {
        let text = match read_text(&*self.disk, &self.path) {
            Ok(text) if text != self.text => text,
            // With the file gone, writing it again is what saves the campaign.
            Err(error) if !error.is_missing_file() => return Err(error),
            _ => return Ok(()),
        };
        let source = Source::new(&self.path, text)?;
        let parsed = source.parse()?;
        self.back_up();
        self.adopt(parsed, source.text)?;
        Err(Error::Changed(self.path.clone()))
    }

    /// Saves a step. With `replacing`, it takes the place in the log of what was rewound.
    pub fn commit(&mut self, state: State<G>, step: Step, replacing: Option<&Rewound<G>>) -> Result<(), Error> {
        state.campaign.check()?;
        self.place = self.verified(self.place)?;
        let earlier = replacing.map_or(self.place.head, |rewound| rewound.head);
        let patch = Patch::between(&self.state, &state);
        let head = self.history.append(&Record { previous: self.place.head, earlier, step, patch })?;
        self.save(state, Place { head: Some(head), redo: None, ..self.place })
    }

    fn save(&mut self, state: State<G>, place: Place) -> Result<(), Error> {
        let text = self.scribe.write(&state, place)?;
        if text.len() as u64 > limits::FILE {
            refuse!("that would make the campaign larger than {} MiB", limits::FILE >> 20);
        }
        self.check_unchanged()?;
        if let Err(cause) = self.disk.replace(&self.path, text.as_bytes()) {
            // The rename may have happened though the sync after it failed. That file is ours, and may be replaced.
            if read_text(&*self.disk, &self.path).is_ok_and(|found| found == text) {
                self.text = text;
            }
            return Err(Error::io("write", &self.path)(cause));
        }
        (self.state, self.place, self.text, self.ahead) = (state, place, text, None);
        Ok(())
    }

    pub fn rewind(&self, reach: Reach) -> Result<Rewound<G>, Error> {
        let (mut head, mut steps, mut patches) = (self.place.head, Vec::new(), Vec::new());
        let mut goal = None;
        while goal != Some(head) {
            let Some(link) = head.filter(|_| head != self.place.floor) else {
                match head {
                    _ if goal.is_none() && !steps.is_empty() => break,
                    Some(_) => refuse!("the campaign's file was edited by hand at this point, and undo stops there"),
                    None => refuse!("there is nothing to take back"),
                }
            };
            let Record { previous, earlier, step, patch } = self.history.record(link)?;
            if goal.is_none() {
                goal = match reach {
                    Reach::Step => Some(previous),
                    _ if step.lines.is_empty() => None,
                    Reach::Group => Some(previous),
                    Reach::Origin => Some(earlier),
                };
                steps.insert(0, step);
            }
            patches.push(patch.reversed());
            head = previous;
        }
        Ok(Rewound { state: self.patched(patches)?, steps, head })
    }

    fn patched(&self, patches: Vec<Patch>) -> Result<State<G>, Refusal> {
        Patch::apply(patches, &self.state).ok_or_else(misfit)
    }

    /// Returns the commands that were taken back: none, if only an answer was.
    pub fn undo(&mut self, reach: Reach) -> Result<Vec<Line>, Error> {
        let Rewound { state, steps, head } = self.rewind(reach)?;
        let undone = self.place.head.map(|undone| self.history.append(&Undone { undone, below: self.place.redo }));
        self.save(state, Place { head, redo: undone.transpose()?, ..self.place })?;
        Ok(steps.into_iter().flat_map(|step| step.lines).collect())
    }

    /// Returns the steps that were done again, oldest first.
    pub fn redo(&mut self) -> Result<Vec<Step>, Error> {
        let Undone { undone, below } = match (self.ahead, self.place.redo) {
            (Some(undone), _) => Undone { undone, below: None },
            (_, Some(link)) => self.history.read(link)?,
            _ => refuse!("there is nothing to redo"),
        };
        let (steps, state) = self.replayed(undone)?;
        self.save(state, Place { head: Some(undone), redo: below, ..self.place })?;
        Ok(steps)
    }

    /// The steps from here up to a later one, and the state that they lead to.
    fn replayed(&self, last: Link) -> Result<(Vec<Step>, State<G>), Error> {
        let (mut records, mut at) = (Vec::new(), Some(last));
        while at != self.place.head {
            let record = self.history.record(at.ok_or_else(misfit)?)?;
            at = record.previous;
            records.push((record.step, record.patch));
        }
        let (steps, patches) = records.into_iter().rev().unzip();
        Ok((steps, self.patched(patches)?))
    }
}

fn misfit() -> Refusal {
    Refusal::new("the history no longer fits the campaign, so undo and redo stop here")
}
