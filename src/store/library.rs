//! The library: profiles, spells and techniques that all the campaigns of one game share.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use super::shelf::{Holds, Shelf};
use super::{Disk, Error, Privacy};
use crate::content::{Catalog, Heading};
use crate::model::{Game, Profile, System};
use crate::words::{Refusal, Word, fold, refuse};

/// Each shelf is a file of its own, so that a spell and a monster can have one name.
pub struct Library {
    profiles: Shelf,
    pub spells: Shelf,
    pub techniques: Shelf,
}

/// What became of an entry that was offered to the library.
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
    pub(super) fn new(folder: &Path, system: System) -> Self {
        let path = |ending| folder.join(format!("{}{ending}", system.word()));
        Self {
            profiles: Shelf::new(path(".ron"), Holds::Profiles(system)),
            spells: Shelf::new(path("-spells.ron"), Holds::Spells),
            techniques: Shelf::new(path("-techniques.ron"), Holds::Techniques),
        }
    }

    /// The library of a campaign that is open for writing on this disk.
    pub fn on(self, disk: Rc<dyn Disk>) -> Self {
        Self {
            profiles: self.profiles.on(disk.clone()),
            spells: self.spells.on(disk.clone()),
            techniques: self.techniques.on(disk),
        }
    }

    /// From now on, whatever is written is at least this private.
    pub fn keep_as_private_as(&mut self, privacy: Privacy) {
        self.profiles.keep_as_private_as(privacy);
        self.spells.keep_as_private_as(privacy);
        self.techniques.keep_as_private_as(privacy);
    }

    /// Forgets what was read, if another program has since written.
    pub fn refresh(&mut self) {
        self.profiles.refresh();
        self.spells.refresh();
        self.techniques.refresh();
    }

    /// The profiles.
    pub fn catalog(&self) -> Result<&Catalog, Refusal> {
        self.profiles.catalog()
    }

    /// Offers profiles, and returns the fate of each. With `write` false, only finds that out.
    pub fn add_profiles<G: Game>(
        &mut self,
        profiles: &[Profile<G>],
        replace: Replace,
        write: bool,
    ) -> Result<Vec<Fate>, Error> {
        self.profiles.change(write, |catalog, entries| {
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
        self.profiles.change(true, |catalog, entries| {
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

    /// Brings back the last profile of that name to have been removed or replaced. Returns its name.
    pub fn restore(&mut self, typed: &str) -> Result<String, Error> {
        self.profiles.restore(typed)
    }
}
