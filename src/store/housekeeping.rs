//! Renaming, copying, deleting and restoring campaigns. None of it overwrites or destroys a file.

use std::fs;
use std::path::{Path, PathBuf};

use super::folder::make_parent;
use super::writer::{lock, must_be_vacant};
use super::{Backup, Disk, Error, RealDisk, Saves, Source, Token, backups, name_of};
use crate::model::with_game;

impl Saves {
    /// The folder that deleted campaigns wait in.
    pub fn deleted(&self) -> Self {
        Self { folder: self.folder.join("deleted") }
    }

    pub fn rename(&self, campaign: &Path, name: &str) -> Result<PathBuf, Error> {
        let to = self.path_for(name)?;
        // The new name may differ from the old only in case or spacing.
        shift(campaign, &if to == campaign { self.folder.join(format!("{}.ron", name.trim())) } else { to })
    }

    pub fn delete(&self, campaign: &Path) -> Result<PathBuf, Error> {
        shift(campaign, &self.deleted().free_path(&name_of(campaign)))
    }

    /// Under its old name, if that is still free.
    pub fn bring_back(&self, deleted: &Path) -> Result<PathBuf, Error> {
        shift(deleted, &self.free_path(&name_of(deleted)))
    }

    /// The copy has the history too. It is read second, so it holds every step that the snapshot points to.
    pub fn copy(&self, campaign: &Path, name: &str) -> Result<PathBuf, Error> {
        let to = self.path_for(name)?;
        must_be_vacant(&RealDisk, &to)?;
        let snapshot = RealDisk.read(campaign).map_err(Error::io("read", campaign))?;
        make_parent(&to)?;
        let _lock = lock(&RealDisk, &to)?;
        let (history, twin) = (campaign.with_extension("history"), to.with_extension("history"));
        if history.exists() && !twin.exists() {
            fs::copy(&history, &twin).map_err(Error::io("copy", &history))?;
        }
        RealDisk.replace(&to, &snapshot).map_err(Error::io("write", &to)).map(|()| to)
    }

    /// What the backup replaces goes among the deleted campaigns, damaged or not.
    pub fn restore(&self, campaign: &Path, backup: &Backup) -> Result<(), Error> {
        let source = Source::read(&RealDisk, &backup.path)?;
        with_game!(source.system, G => source.state::<G>().map(drop))?;
        let _lock = lock(&RealDisk, campaign)?;
        if campaign.exists() {
            let aside = self.deleted().free_path(&format!("{} before restoring", name_of(campaign)));
            make_parent(&aside)?;
            fs::copy(campaign, &aside).map_err(Error::io("copy", campaign))?;
        }
        RealDisk.replace(campaign, source.text.as_bytes()).map_err(Error::io("write", campaign))
    }
}

/// Moves a campaign with its history, link and backups. It must not be open.
fn shift(from: &Path, to: &Path) -> Result<PathBuf, Error> {
    must_be_vacant(&RealDisk, to)?;
    make_parent(to)?;
    let _locks = (lock(&RealDisk, from)?, lock(&RealDisk, to)?);
    fs::rename(from, to).map_err(Error::io("move", from))?;
    for (from, to) in [
        (from.with_extension("history"), to.with_extension("history")),
        (Token::file(from), Token::file(to)),
        (backups::folder_of(from), backups::folder_of(to)),
    ] {
        if from.exists() && !to.exists() {
            make_parent(&to)?;
            fs::rename(&from, &to).map_err(Error::io("move", &from))?;
        }
    }
    Ok(to.into())
}
