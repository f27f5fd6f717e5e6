//! One file of the library, and beside it the entries that were last removed or replaced.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use serde::de::DeserializeOwned;

use super::files::{aside_names, resolved};
use super::folder::make_parent;
use super::writer::lock;
use super::{Disk, Error, Fate, Privacy, RealDisk, VERSION, format_1, litter, read_text};
use crate::content::{Catalog, Heading};
use crate::limits;
use crate::model::System;
use crate::words::{Refusal, fold, pick, refuse};

const PREAMBLE: &str = "// A Fray library. Each entry starts a line with its name and `about`, and indents the rest.\n";

/// What a shelf's entries are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Holds {
    Profiles(System),
    Spells,
    Techniques,
}

/// It is not read until it is searched, so its size costs a campaign nothing.
pub struct Shelf {
    disk: Rc<dyn Disk>,
    path: PathBuf,
    holds: Holds,
    /// Whether reading a file of an older format may replace it, so that it is converted only once.
    upgrades: bool,
    /// How private a campaign is that puts its own sheets here.
    privacy: Privacy,
    /// With when the file had last changed.
    read: OnceCell<(Option<SystemTime>, Result<Catalog, Refusal>)>,
}

/// One of the shelf's two files, in the present format.
#[derive(Default)]
struct Loaded {
    catalog: Catalog,
    /// The file as it stands, if that is in an older format.
    old_text: Option<String>,
}

impl Shelf {
    pub(super) fn new(path: PathBuf, holds: Holds) -> Self {
        Self {
            disk: Rc::new(RealDisk),
            path,
            holds,
            upgrades: false,
            privacy: Privacy::default(),
            read: OnceCell::new(),
        }
    }

    /// The shelf of a campaign that is open for writing on this disk.
    pub(super) fn on(self, disk: Rc<dyn Disk>) -> Self {
        Self {
            disk,
            upgrades: true,
            ..self
        }
    }

    /// From now on, whatever is written is at least this private.
    pub(super) fn keep_as_private_as(&mut self, privacy: Privacy) {
        self.privacy = privacy;
    }

    fn changed(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|file| file.modified()).ok()
    }

    /// Forgets what was read, if another program has since written.
    pub(super) fn refresh(&mut self) {
        if self
            .read
            .get()
            .is_some_and(|(changed, _)| *changed != self.changed())
        {
            self.read.take();
        }
    }

    pub fn catalog(&self) -> Result<&Catalog, Refusal> {
        let read = || {
            let mut changed = self.changed();
            let loaded = self.load(&self.path);
            // If it cannot be replaced now, it is converted again when it is next read.
            if let Ok(loaded) = &loaded
                && self.upgrade(loaded).is_ok_and(|is_replaced| is_replaced)
            {
                changed = self.changed();
            }
            let catalog = loaded.map(|loaded| loaded.catalog);
            (
                changed,
                catalog.map_err(|error| Refusal::new(error.to_string())),
            )
        };
        self.read.get_or_init(read).1.as_ref().map_err(Clone::clone)
    }

    /// Returns whether the file was replaced. One with a damaged entry is left to be mended as it
    /// is.
    fn upgrade(&self, loaded: &Loaded) -> Result<bool, Error> {
        if !self.upgrades || loaded.old_text.is_none() || loaded.catalog.is_marked_damaged() {
            return Ok(false);
        }
        let _lock = lock(&*self.disk, &self.path)?;
        if Some(read_text(&*self.disk, &self.path)?) != loaded.old_text {
            return Ok(false);
        }
        let catalog = &loaded.catalog;
        let text = self.holds.file(
            catalog
                .headings()
                .iter()
                .map(|heading| catalog.source(heading)),
        );
        self.replace(&self.path, loaded, &text)?;
        Ok(true)
    }

    /// Writes one of the shelf's two files. What it held in an older format is kept beside it.
    fn replace(&self, path: &Path, was: &Loaded, text: &str) -> Result<(), Error> {
        let privacy = Privacy::of(&self.path)
            .unwrap_or_default()
            .and(self.privacy);
        let write = |path: &Path, text: &str| {
            self.disk
                .replace(path, text.as_bytes(), privacy)
                .map_err(Error::io("write", path))
        };
        if let Some(old_text) = &was.old_text {
            let is_free = |name: &PathBuf| {
                !self.disk.exists(name)
                    || self
                        .disk
                        .read(name)
                        .is_ok_and(|kept| kept == old_text.as_bytes())
            };
            let copy = aside_names(&resolved(path))
                .find(is_free)
                .unwrap_or_default();
            write(&copy, old_text)?;
        }
        write(path, text)
    }

    fn load(&self, path: &Path) -> Result<Loaded, Error> {
        let text = match read_text(&*self.disk, path) {
            Err(error) if error.is_missing_file() => return Ok(Loaded::default()),
            text => text?,
        };
        let unreadable = |why| Error::unreadable(path, why);
        let is_old = version_of(&text).map_err(unreadable)? == format_1::VERSION;
        let old_text = is_old.then(|| text.clone());
        let mut catalog = Catalog::new(text).map_err(unreadable)?;
        if let (true, Holds::Profiles(system)) = (is_old, self.holds) {
            catalog = format_1::convert_library(&catalog, system).map_err(unreadable)?;
        }
        Ok(Loaded { catalog, old_text })
    }

    /// Where entries go that are removed or replaced.
    fn attic(&self) -> PathBuf {
        resolved(&self.path).with_extension("removed")
    }

    /// Sets entries by name, which `Catalog::laid_out` has made; or with none, removes them. One
    /// that is the same is left alone, so that the version before it can still be restored.
    pub fn set(&mut self, new: &[(&str, Option<&str>)]) -> Result<Vec<Fate>, Error> {
        self.change(true, |catalog, entries| {
            let headings = catalog.headings().iter();
            let held: HashMap<&str, &str> = headings
                .map(|heading| (&*heading.key, catalog.source(heading)))
                .collect();
            let mut fates = Vec::new();
            for &(name, entry) in new {
                let key = fold(name);
                let old = held.get(&*key).copied();
                if old == entry {
                    fates.push(Fate::Unchanged);
                    continue;
                }
                entries.insert(key, entry.map(String::from));
                fates.push(old.map_or(Fate::Added, |_| Fate::Replaced));
            }
            Ok(fates)
        })
    }

    /// The last entry of that name to have been removed or replaced.
    pub fn last_removed<T: DeserializeOwned>(&self, typed: &str) -> Result<T, Refusal> {
        let attic = self
            .load(&self.attic())
            .map_err(|error| Refusal::new(error.to_string()))?
            .catalog;
        attic.read_entry(latest_in(&attic, typed)?)
    }

    /// Brings that entry back. Returns its name.
    pub fn restore(&mut self, typed: &str) -> Result<String, Error> {
        let attic = self.load(&self.attic())?.catalog;
        let heading = latest_in(&attic, typed)?;
        self.change(true, |_, entries| {
            entries.insert(heading.key.clone(), Some(attic.source(heading).into()));
            Ok(heading.name.to_string())
        })
    }

    /// Reads the file afresh under its lock, and writes it whole with the entries that `edit` sets
    /// or removes by key.
    pub(super) fn change<T>(
        &mut self,
        write: bool,
        edit: impl FnOnce(&Catalog, &mut HashMap<String, Option<String>>) -> Result<T, Refusal>,
    ) -> Result<T, Error> {
        let _lock = write
            .then(|| make_parent(&self.path).and_then(|()| lock(&*self.disk, &self.path)))
            .transpose()?;
        let loaded = self.load(&self.path)?;
        let catalog = &loaded.catalog;
        let mut edits = HashMap::new();
        let outcome = edit(catalog, &mut edits)?;
        if !write || edits.is_empty() {
            return Ok(outcome);
        }
        let (old, kept): (Vec<_>, Vec<_>) = catalog
            .headings()
            .iter()
            .partition(|heading| edits.contains_key(&heading.key));
        let new = edits
            .iter()
            .filter_map(|(key, entry)| Some((key, entry.as_deref()?)));
        let mut entries: Vec<_> = kept
            .into_iter()
            .map(|heading| (&heading.key, catalog.source(heading)))
            .chain(new)
            .collect();
        entries.sort_unstable();
        let text = self.holds.file(entries.into_iter().map(|(_, entry)| entry));
        if text.len() as u64 > limits::FILE {
            refuse!(
                "that would make the library larger than {} MiB",
                limits::FILE >> 20
            );
        }
        litter::sweep_beside(&[&resolved(&self.path), &self.attic()]);
        if !old.is_empty() {
            let loaded_attic = self.load(&self.attic())?;
            let attic = &loaded_attic.catalog;
            let earlier = attic
                .headings()
                .iter()
                .filter(|heading| !edits.contains_key(&heading.key))
                .map(|heading| attic.source(heading));
            let text = self
                .holds
                .file(earlier.chain(old.into_iter().map(|heading| catalog.source(heading))));
            self.replace(&self.attic(), &loaded_attic, &text)?;
        }
        self.read.take();
        self.replace(&self.path, &loaded, &text)?;
        Ok(outcome)
    }
}

fn latest_in<'a>(attic: &'a Catalog, typed: &str) -> Result<&'a Heading, Refusal> {
    let latest: HashMap<_, _> = attic
        .headings()
        .iter()
        .map(|heading| (&heading.key, heading))
        .collect();
    pick(
        "removed entry",
        typed,
        latest.into_values().map(|heading| (&heading.name, heading)),
    )
}

impl Holds {
    /// The whole text of a file with these entries.
    pub(super) fn file<'a>(self, entries: impl Iterator<Item = &'a str>) -> String {
        let list = match self {
            Self::Profiles(_) => "profiles",
            Self::Spells => "spells",
            Self::Techniques => "techniques",
        };
        let mut text = format!("{PREAMBLE}(version: {VERSION}, {list}: [\n");
        text.extend(entries);
        text + "])\n"
    }
}

/// Refuses a file that this build cannot read, or that is cut short.
fn version_of(text: &str) -> Result<u32, Refusal> {
    let version = text.lines().find_map(|line| {
        line.strip_prefix("(version:")?
            .split(',')
            .next()?
            .trim()
            .parse::<u32>()
            .ok()
    });
    match version {
        Some(version @ 1..=VERSION) if text.trim_end().ends_with("])") => Ok(version),
        Some(1..=VERSION) => refuse!("line {}: the file is cut short", text.lines().count()),
        Some(version) => refuse!("version {version} is from a newer Fray; upgrade to open it"),
        None => refuse!("line 1: it has no version, so it is damaged, or not a Fray library"),
    }
}
