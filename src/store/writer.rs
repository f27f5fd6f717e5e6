//! A campaign that is open for writing: committing a step, and noticing what other programs do to
//! its file.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use serde::Serialize;
use serde_json::json;

use super::backups::{self, Keeping};
use super::catch_up::Ahead;
use super::files::{Files, aside_names, contents};
use super::history::{Move, Record};
use super::patch::Patch;
use super::snapshot::{Snapshot, SnapshotWriter};
use super::{
    Disk, Error, Fork, History, HistoryStep, LineRef, Lock, LogWalk, Place, Privacy, Source,
    VERSION, format_1, litter, read_text,
};
use crate::content::Flaw;
use crate::limits;
use crate::model::{Game, State};
use crate::words::{Refusal, refuse};

/// A campaign that is open for writing. Its state changes only once the disk holds the change.
pub struct Store<G: Game> {
    disk: Rc<dyn Disk>,
    path: PathBuf,
    files: Files,
    pub(super) history: History,
    pub(super) state: State<G>,
    pub(super) place: Place,
    /// The snapshot as it was last read or written, to tell when another program changes it.
    text: String,
    /// The place that the text gave, while it is one that came from disk and may hold comments or
    /// edits.
    found_at: Option<Place>,
    writer: SnapshotWriter<G>,
    /// Where the history has got to, if the snapshot is behind it, as an older copy is. Redo leads
    /// there.
    pub(super) ahead: Option<Ahead<G>>,
    /// This sitting's latest backup, whose place the next may take.
    own_backup: Option<PathBuf>,
    /// How private the snapshot is, and whether the files beside it have been made as private.
    privacy: Privacy,
    has_imposed_privacy: bool,
    /// What the GM should know about the files.
    pub notices: Vec<String>,
    _lock: Lock,
}

pub(super) fn lock(disk: &dyn Disk, snapshot: &Path) -> Result<Lock, Error> {
    let path = Files::of(snapshot).lock();
    disk.lock(&path)
        .map_err(Error::io("lock", &path))?
        .ok_or_else(|| Error::Locked(snapshot.into()))
}

pub(super) fn must_be_vacant(disk: &dyn Disk, path: &Path) -> Result<(), Refusal> {
    if disk.exists(path) {
        refuse!(
            "{} already exists; use that, or choose another name",
            path.display()
        );
    }
    Ok(())
}

impl<G: Game> Store<G> {
    /// Writes a new campaign, with no history. Never over a file.
    pub fn create(disk: &dyn Disk, path: &Path, state: &State<G>) -> Result<(), Error> {
        must_be_vacant(disk, path)?;
        let _lock = lock(disk, path)?;
        must_be_vacant(disk, path)?;
        let text = SnapshotWriter::default().write(state, Place::default())?;
        disk.replace(path, text.as_bytes(), Privacy::default())
            .map_err(Error::io("write", path))
    }

    pub fn open(disk: Rc<dyn Disk>, source: Source) -> Result<Self, Error> {
        let snapshot = source.parse()?;
        let _lock = lock(&*disk, &source.path)?;
        let files = Files::of(&source.path);
        litter::sweep_beside(&[&files.snapshot, &files.token(), &files.seats()]);
        litter::sweep(&files.backups(), |_| true);
        let mut store = Self {
            history: History::beside(disk.clone(), &source.path),
            privacy: Privacy::of(&files.snapshot).unwrap_or_default(),
            has_imposed_privacy: false,
            disk,
            path: source.path.clone(),
            files,
            state: State::default(),
            place: Place::default(),
            text: String::new(),
            found_at: None,
            writer: SnapshotWriter::default(),
            ahead: None,
            own_backup: None,
            notices: Vec::new(),
            _lock,
        };
        store.adopt(snapshot, source)?;
        Ok(store)
    }

    /// Takes up a snapshot that has just been read, after upgrading its files if they are old.
    fn adopt(&mut self, mut snapshot: Snapshot<G>, mut source: Source) -> Result<(), Error> {
        let mut latest = self.history.latest();
        // No line of an old history can be read as a present one.
        let may_be_old = source.version < VERSION || matches!(latest, Ok(None));
        if may_be_old
            && let Some(upgraded) = format_1::upgrade(
                &*self.disk,
                &self.history,
                &source,
                &snapshot,
                self.privacy(),
            )?
        {
            source.text = upgraded.text;
            snapshot.place = upgraded.place;
            self.notices.push(upgraded.notice);
            latest = self.history.latest();
        }
        self.state = snapshot.state;
        self.place = snapshot.place;
        self.text = source.text;
        self.found_at = Some(snapshot.place);
        self.own_backup = None;
        self.ahead = None;
        let compared =
            latest.and_then(|latest| self.compare_with_history(latest, snapshot.is_edited));
        if let Err(why) = compared {
            self.notices.push(format!(
                "The campaign is whole, but its history could not be checked: {why}"
            ));
        }
        Ok(())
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

    pub fn privacy(&self) -> Privacy {
        Privacy::of(&self.files.snapshot).unwrap_or(self.privacy)
    }

    pub fn log(&self) -> LogWalk {
        self.history.log_from(self.place.head)
    }

    /// A backup that fails stops nothing, since the campaign itself is saved.
    pub fn back_up(&mut self) {
        let keeping = Keeping::InTurn {
            replacing: self.own_backup.as_deref(),
        };
        match backups::take(
            &self.files,
            &self.text,
            SystemTime::now(),
            keeping,
            self.privacy(),
        ) {
            Ok(backup) => self.own_backup = Some(backup),
            Err(why) => self.notices.push(format!(
                "The campaign is saved, but no backup was taken: {why}"
            )),
        }
    }

    /// For what a save is about to put out of reach.
    pub(super) fn keep_for_good(&self, text: &str) -> Result<(), Error> {
        backups::take(
            &self.files,
            text,
            SystemTime::now(),
            Keeping::ForGood,
            self.privacy(),
        )
        .map(drop)
    }

    /// Keeps the file as it stands, whatever it holds.
    pub(super) fn keep_text(&mut self) -> Result<(), Error> {
        self.keep_for_good(&self.text)?;
        self.found_at = None;
        Ok(())
    }

    /// Keeps the file as it was found, if it holds anything that Fray would not write: a comment or
    /// an edit.
    fn keep_found_text(&mut self) -> Result<(), Error> {
        if let Some(place) = self.found_at
            && self.writer.write(&self.state, place)? != self.text
        {
            self.keep_for_good(&self.text)?;
        }
        self.found_at = None;
        Ok(())
    }

    /// Fails with [`Error::Changed`] after taking in a snapshot that another program wrote, or with
    /// [`Error::Spoilt`].
    pub fn check_unchanged(&mut self) -> Result<(), Error> {
        let source = match read_text(&*self.disk, &self.path) {
            Ok(text) if text == self.text => return Ok(()),
            // With the file gone, writing it again is what saves the campaign.
            Err(error) if error.is_missing_file() => return Ok(()),
            Err(error @ Error::Io { .. }) => return Err(error),
            text => text.and_then(|text| Source::new(&self.path, text)),
        };
        self.back_up();
        match source.and_then(|source| Ok((source.parse()?, source))) {
            Ok((snapshot, source)) => {
                self.adopt(snapshot, source)?;
                Err(Error::Changed(self.path.clone()))
            }
            Err(why) => Err(Error::Spoilt(Box::new(why))),
        }
    }

    /// Writes the campaign as it is held here over a file that has been spoilt. Returns where that
    /// went, unless it was empty.
    pub fn write_again(&mut self) -> Result<Option<PathBuf>, Error> {
        let spoilt = self
            .disk
            .read(&self.path)
            .map_err(Error::io("read", &self.path))?;
        let aside = aside_names(&self.files.snapshot)
            .find(|name| !self.disk.exists(name))
            .filter(|_| !spoilt.is_empty());
        if let Some(aside) = &aside {
            self.disk
                .replace(aside, &spoilt, self.privacy())
                .map_err(Error::io("write", aside))?;
        }
        self.disk
            .replace(&self.path, self.text.as_bytes(), self.privacy())
            .map_err(Error::io("write", &self.path))?;
        Ok(aside)
    }

    /// Saves a step. With `replacing`, it takes the place in the log of all since that fork.
    pub(super) fn commit(
        &mut self,
        state: State<G>,
        step: HistoryStep,
        replacing: Option<&Fork<G>>,
    ) -> Result<(), Error> {
        state.campaign.check()?;
        self.check_unchanged()?;
        let mut before = self.place;
        let mut earlier = replacing.map_or(before.head, |fork| fork.head);
        if self.history.length()? == 0 {
            before = Place {
                head: None,
                redo: None,
                floor: None,
                ..before
            };
            earlier = None;
        }
        let mut log = self.history.log_from(earlier);
        let fights = log.fights_so_far()?;
        let follows_an_edit_or_nothing = before.head == before.floor;
        let needs_whole_state = follows_an_edit_or_nothing || log.gaps > 0;
        let place = Place {
            head: None,
            redo: None,
            ..next_write(before)
        };
        let record = Record {
            previous: before.head,
            earlier,
            step,
            patch: Patch::between(&self.state, &state),
            fights,
            place,
            state: needs_whole_state.then(|| json!(state)),
        };
        self.record(&record, state, |line| Place {
            head: Some(line),
            ..place
        })
    }

    /// Saves an undo or a redo, which leads to a state that the history already knows.
    pub(super) fn move_to(
        &mut self,
        state: State<G>,
        place: Place,
        undone: Option<LineRef>,
    ) -> Result<(), Error> {
        self.check_unchanged()?;
        let place = next_write(place);
        let line = Move {
            undone,
            below: undone.and(self.place.redo),
            place,
            state: (place.head == place.floor).then(|| json!(state)),
        };
        self.record(&line, state, |line| Place {
            redo: undone.map(|_| line).or(place.redo),
            ..place
        })
    }

    /// Notes a hand edit in the history, so that catching up can lead back to it. The file itself
    /// is left as it is.
    pub(super) fn note_edit(&mut self) -> Result<(), Error> {
        self.impose_privacy();
        let place = next_write(self.place);
        let line = Move {
            place,
            state: Some(json!(self.state)),
            ..Move::default()
        };
        self.history.append(&line, self.privacy)?;
        self.place = place;
        Ok(())
    }

    /// Appends a line to the history, then replaces the snapshot. If either fails, neither has
    /// happened.
    fn record(
        &mut self,
        line: &impl Serialize,
        state: State<G>,
        place: impl FnOnce(LineRef) -> Place,
    ) -> Result<(), Error> {
        self.impose_privacy();
        let length = self.history.length()?;
        let writes_before = self.place.writes;
        let saved = self.history.append(line, self.privacy).and_then(|link| {
            self.keep_what_is_left_behind();
            self.save(state, place(link))
        });
        if saved.is_err() && self.place.writes == writes_before {
            self.history.cut_back_to(length);
        }
        saved
    }

    /// As with any backup, a failure here does not stop play.
    fn keep_what_is_left_behind(&mut self) {
        if let Err(why) = self
            .keep_found_text()
            .and_then(|()| self.keep_steps_ahead())
        {
            self.found_at = None;
            self.notices.push(format!(
                "The campaign is saved, but no backup was taken: {why}"
            ));
        }
    }

    pub(super) fn save(&mut self, state: State<G>, place: Place) -> Result<(), Error> {
        let text = self.writer.write(&state, place)?;
        if text.len() as u64 > limits::FILE {
            refuse!(
                "that would make the campaign larger than {} MiB",
                limits::FILE >> 20
            );
        }
        if let Err(cause) = self.disk.replace(&self.path, text.as_bytes(), self.privacy) {
            // The rename may have happened though the sync after it failed. That file is ours, and
            // may be replaced.
            if read_text(&*self.disk, &self.path).is_ok_and(|found| found == text) {
                self.text = text;
                self.place.writes = place.writes;
            }
            return Err(Error::io("write", &self.path)(cause));
        }
        self.state = state;
        self.place = place;
        self.text = text;
        self.ahead = None;
        Ok(())
    }

    fn impose_privacy(&mut self) {
        let privacy = self.privacy();
        if self.has_imposed_privacy && privacy == self.privacy {
            return;
        }
        self.privacy = privacy;
        self.has_imposed_privacy = true;
        if privacy == Privacy::default() {
            return;
        }
        let history = self.files.history();
        let snapshot = self.files.snapshot.clone();
        let set_aside =
            [&history, &snapshot].map(|file| aside_names(file).take_while(|name| name.exists()));
        let others = set_aside
            .into_iter()
            .flatten()
            .chain(contents(&self.files.backups()));
        for file in [history.clone(), self.files.token()]
            .into_iter()
            .chain(others)
        {
            if let Err(why) = privacy.impose(&file) {
                self.notices.push(format!(
                    "{} could not be made as private as the campaign: {why}",
                    file.display()
                ));
            }
        }
    }
}

/// The place that one more line of history leads to, before that line's own changes.
fn next_write(place: Place) -> Place {
    Place {
        id: place.id.or_else(|| Some(rand::random())),
        writes: place.writes.saturating_add(1),
        ..place
    }
}
