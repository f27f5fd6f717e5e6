//! Renaming, copying, deleting and restoring campaigns. None of it overwrites or destroys a file.

use std::fs;
use std::path::{Path, PathBuf};

use super::files::{Files, contents, folder_of};
use super::folder::make_parent;
use super::writer::{lock, must_be_vacant};
use super::{Backup, Disk, Error, Privacy, RealDisk, Saves, Source, backups, name_of};
use crate::model::with_game;
use crate::words::{Refusal, refuse};

impl Saves {
    /// The folder that deleted campaigns wait in.
    pub fn deleted(&self) -> Self {
        Self {
            folder: self.folder.join("deleted"),
        }
    }

    pub fn rename(&self, campaign: &Path, name: &str) -> Result<PathBuf, Error> {
        let to = self.path_for(name)?;
        // The new name may differ from the old only in case or spacing.
        shift(
            campaign,
            &if to == campaign {
                self.folder.join(format!("{}.ron", name.trim()))
            } else {
                to
            },
        )
    }

    pub fn delete(&self, campaign: &Path) -> Result<PathBuf, Error> {
        shift(campaign, &self.deleted().unused_path(&name_of(campaign)))
    }

    /// Under its old name, if that is still free.
    pub fn bring_back(&self, deleted: &Path) -> Result<PathBuf, Error> {
        shift(deleted, &self.free_path(&name_of(deleted)))
    }

    /// The copy has the history too. It is read second, so it holds every step that the snapshot
    /// points to.
    pub fn copy(&self, campaign: &Path, name: &str) -> Result<PathBuf, Error> {
        let to = self.path_for(name)?;
        must_be_portable(&to)?;
        must_be_vacant(&RealDisk, &to)?;
        let snapshot = RealDisk
            .read(campaign)
            .map_err(Error::io("read", campaign))?;
        let privacy = Privacy::of(campaign).unwrap_or_default();
        make_way(&to)?;
        let _lock = lock(&RealDisk, &to)?;
        let history = Files::of(campaign).history();
        let twin = Files::of(&to).history();
        if history.exists() {
            privacy
                .impose(&history)
                .and_then(|()| fs::copy(&history, &twin))
                .map_err(Error::io("copy", &history))?;
        }
        RealDisk
            .replace(&to, &snapshot, privacy)
            .map_err(Error::io("write", &to))
            .map(|()| to)
    }

    /// What the backup replaces goes among the deleted campaigns, damaged or not.
    pub fn restore(&self, campaign: &Path, backup: &Backup) -> Result<(), Error> {
        let source = Source::read(&RealDisk, &backup.path)?;
        with_game!(source.system, G => source.parse::<G>().map(drop))?;
        let _lock = lock(&RealDisk, campaign)?;
        if campaign.exists() {
            let aside = self
                .deleted()
                .unused_path(&format!("{} before restoring", name_of(campaign)));
            make_parent(&aside)?;
            fs::copy(campaign, &aside).map_err(Error::io("copy", campaign))?;
        }
        let privacy = Privacy::of(campaign)
            .or(Privacy::of(&backup.path))
            .unwrap_or_default();
        RealDisk
            .replace(campaign, source.text.as_bytes(), privacy)
            .map_err(Error::io("write", campaign))
    }
}

/// Saves travel between machines, so no system is given a name that Windows keeps for a device.
fn must_be_portable(campaign: &Path) -> Result<(), Refusal> {
    let name = name_of(campaign);
    let stem = name
        .split('.')
        .next()
        .unwrap_or_default()
        .trim_end()
        .to_lowercase();
    let port = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    let is_port =
        port.is_some_and(|number| number.chars().count() == 1 && "0123456789¹²³".contains(number));
    if is_port || ["con", "prn", "aux", "nul", "conin$", "conout$"].contains(&&*stem) {
        refuse!(
            "Windows keeps the name \"{stem}\" for a device, so no campaign can have it; try \"{stem}-game\""
        );
    }
    Ok(())
}

/// Readies a name for a campaign. If a file of that name was removed by hand, its history, link and
/// backups go among the deleted campaigns, with its latest backup in its place.
pub(super) fn make_way(campaign: &Path) -> Result<(), Error> {
    must_be_portable(campaign)?;
    must_be_vacant(&RealDisk, campaign)?;
    make_parent(campaign)?;
    let leftovers = Files::of(campaign);
    if !leftovers
        .companions()
        .iter()
        .any(|file| RealDisk.exists(file))
    {
        return Ok(());
    }
    let _lock = lock(&RealDisk, campaign)?;
    let deleted = Saves {
        folder: folder_of(campaign).into(),
    }
    .deleted()
    .unused_path(&name_of(campaign));
    make_parent(&deleted)?;
    if let Some(latest) = backups(campaign).first() {
        fs::copy(&latest.path, &deleted).map_err(Error::io("copy", &latest.path))?;
    }
    move_companions(&leftovers, &Files::of(&deleted))
}

/// Moves a campaign with its history, link and backups. It must not be open.
fn shift(from: &Path, to: &Path) -> Result<PathBuf, Error> {
    if is_same_but_for_case(from, to) {
        let halfway = Saves {
            folder: folder_of(to).into(),
        }
        .unused_path(&name_of(to));
        return shift(&shift(from, &halfway)?, to);
    }
    let _lock = lock(&RealDisk, from)?;
    make_way(to)?;
    let _new_lock = lock(&RealDisk, to)?;
    if from.is_symlink() {
        move_link(from, to).map_err(Error::io("move", from))?;
    } else {
        fs::rename(from, to).map_err(Error::io("move", from))?;
        move_companions(&Files::of(from), &Files::of(to))?;
    }
    Ok(to.into())
}

/// Whether `to` seems to exist only because the system takes it for `from`, as Windows and macOS
/// take `V` for `v`.
fn is_same_but_for_case(from: &Path, to: &Path) -> bool {
    let lower = |path: &Path| path.to_string_lossy().to_lowercase();
    let is_listed = || contents(folder_of(to)).any(|file| file.file_name() == to.file_name());
    lower(from) == lower(to) && RealDisk.exists(to) && !is_listed()
}

fn move_companions(from: &Files, to: &Files) -> Result<(), Error> {
    for (from, to) in from
        .companions()
        .iter()
        .zip(to.companions())
        .filter(|(from, _)| RealDisk.exists(from))
    {
        make_parent(&to)?;
        fs::rename(from, &to).map_err(Error::io("move", from))?;
    }
    Ok(())
}

/// Only the link moves. In another folder a relative one would lead nowhere, so there it is made
/// anew.
fn move_link(from: &Path, to: &Path) -> std::io::Result<()> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_file as symlink;

    if folder_of(from) == folder_of(to) {
        return fs::rename(from, to);
    }
    symlink(from.canonicalize()?, to)?;
    fs::remove_file(from)
}
