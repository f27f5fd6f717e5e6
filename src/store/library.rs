//! The library: profiles that all the campaigns of one game share.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::SystemTime;

use super::files::{aside_names, resolved};
use super::folder::make_parent;
use super::writer::lock;
use super::{Disk, Error, Privacy, RealDisk, VERSION, format_1, litter, read_text};
use crate::content::{Catalog, Heading};
use crate::limits;
use crate::model::{Game, Profile, System};
use crate::words::{Refusal, fold, pick, refuse};

const PREAMBLE: &str = "// A Fray library. Each entry starts a line with its name and `about`, and indents the rest.\n";

/// It is not read until it is searched, so its size costs a campaign nothing.
pub struct Library {
    disk: Rc<dyn Disk>,
    path: PathBuf,
    system: System,
    /// Whether reading a file of an older format may replace it, so that it is converted only once.
    upgrades: bool,
    /// How private a campaign is that puts its own sheets here.
    privacy: Privacy,
    /// With when the file had last changed.
    read: OnceCell<(Option<SystemTime>, Result<Catalog, Refusal>)>,
}

/// One of the library's two files, in the present format.
#[derive(Default)]
struct Loaded {
    catalog: Catalog,
    /// The file as it stands, if that is in an older format.
    old_text: Option<String>,
}

/// What became of a profile that was offered to the library.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Added,
    /// The entry that it replaced can be restored.
    Replaced,
    Unchanged,
    /// The entry of that name was edited, or is another creature, so it stays.
    Withheld,
}

/// What a profile may take the place of.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Replace {
    Anything,
    /// Only an entry that is as it was imported.
    Unedited,
}

/// Marks a profile as imported, so that a later edit can be told from a newer source.
pub fn stamped<G: Game>(profile: Profile<G>) -> Result<Profile<G>, Refusal> {
    let bare = Profile {
        imported: None,
        ..profile
    };
    Ok(Profile {
        imported: Some(crc32fast::hash(Catalog::entry(&bare)?.as_bytes())),
        ..bare
    })
}

impl Library {
    pub(super) fn new(path: PathBuf, system: System) -> Self {
        Self {
            disk: Rc::new(RealDisk),
            path,
            system,
            upgrades: false,
            privacy: Privacy::default(),
            read: OnceCell::new(),
        }
    }

    /// The library of a campaign that is open for writing on this disk.
    pub fn on(self, disk: Rc<dyn Disk>) -> Self {
        Self {
            disk,
            upgrades: true,
            ..self
        }
    }

    /// From now on, whatever is written is at least this private.
    pub fn keep_as_private_as(&mut self, privacy: Privacy) {
        self.privacy = privacy;
    }

    fn changed(&self) -> Option<SystemTime> {
        self.path.metadata().and_then(|file| file.modified()).ok()
    }

    /// Forgets what was read, if another program has since written.
    pub fn refresh(&mut self) {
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
        let text = file(
            catalog
                .headings()
                .iter()
                .map(|heading| catalog.source(heading)),
        );
        self.replace(&self.path, loaded, &text)?;
        Ok(true)
    }

    /// Writes one of the library's two files. What it held in an older format is kept beside it.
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
        if is_old {
            catalog = format_1::convert_library(&catalog, self.system).map_err(unreadable)?;
        }
        Ok(Loaded { catalog, old_text })
    }

    /// Where entries go that are removed or replaced.
    fn attic(&self) -> PathBuf {
        resolved(&self.path).with_extension("removed")
    }

    /// Offers profiles, and returns the fate of each. With `write` false, only finds that out.
    pub fn add_profiles<G: Game>(
        &mut self,
        profiles: &[Profile<G>],
        replace: Replace,
        write: bool,
    ) -> Result<Vec<Fate>, Error> {
        self.change(write, |catalog, entries| {
            let mut held: HashMap<&str, &Heading> = catalog
                .headings()
                .iter()
                .map(|heading| (&*heading.key, heading))
                .collect();
            // A row of a list must not wipe out a whole stat block, nor a character a monster.
            let is_update = |heading, new: &Profile<G>, entry: &str| {
                let is_as_imported = |old: Profile<G>| {
                    old.side == new.side && stamped(old.clone()).ok() == Some(old)
                };
                entry.len() * 2 > catalog.source(heading).len()
                    && catalog.profile(heading).is_ok_and(is_as_imported)
            };
            let mut fates = Vec::new();
            for profile in profiles {
                let key = fold(&profile.name);
                let entry = Catalog::entry(profile)?;
                let fate = match held.remove(&*key) {
                    Some(old) if catalog.source(old) == entry => Fate::Unchanged,
                    Some(old)
                        if replace == Replace::Unedited && !is_update(old, profile, &entry) =>
                    {
                        Fate::Withheld
                    }
                    Some(_) => Fate::Replaced,
                    None => Fate::Added,
                };
                if matches!(fate, Fate::Added | Fate::Replaced) {
                    entries.insert(key, Some(entry));
                }
                fates.push(fate);
            }
            Ok(fates)
        })
    }

    /// Puts a profile in the place of the entry called `name`, or with none, removes that.
    pub fn put<G: Game>(&mut self, name: &str, profile: Option<&Profile<G>>) -> Result<(), Error> {
        self.change(true, |catalog, entries| {
            entries.insert(fold(name), None);
            let Some(profile) = profile else {
                return Ok(());
            };
            let key = fold(&profile.name);
            if key != fold(name) && catalog.headings().iter().any(|heading| heading.key == key) {
                refuse!("the library already has {}", profile.name);
            }
            entries.insert(key, Some(Catalog::entry(profile)?));
            Ok(())
        })
    }

    /// Brings back the last entry of that name to have been removed or replaced. Returns its name.
    pub fn restore(&mut self, typed: &str) -> Result<String, Error> {
        let attic = self.load(&self.attic())?.catalog;
        let latest: HashMap<_, _> = attic
            .headings()
            .iter()
            .map(|heading| (&heading.key, heading))
            .collect();
        let heading = pick(
            "removed entry",
            typed,
            latest.into_values().map(|heading| (&heading.name, heading)),
        )?;
        self.change(true, |_, entries| {
            entries.insert(heading.key.clone(), Some(attic.source(heading).into()));
            Ok(heading.name.to_string())
        })
    }

    /// Reads the file afresh under its lock, and writes it whole with the entries that `edit` sets
    /// or removes by key.
    fn change<T>(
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
        let text = file(entries.into_iter().map(|(_, entry)| entry));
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
            let text = file(earlier.chain(old.into_iter().map(|heading| catalog.source(heading))));
            self.replace(&self.attic(), &loaded_attic, &text)?;
        }
        self.read.take();
        self.replace(&self.path, &loaded, &text)?;
        Ok(outcome)
    }
}

pub(super) fn file<'a>(entries: impl Iterator<Item = &'a str>) -> String {
    let mut text = format!("{PREAMBLE}(version: {VERSION}, profiles: [\n");
    text.extend(entries);
    text + "])\n"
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
