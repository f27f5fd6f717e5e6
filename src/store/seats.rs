//! `NAME.seats`: the secret in each player's own link. It is no part of the campaign, so no undo
//! brings an old link back, and no backup or copy holds one.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::files::Files;
use super::{Disk, Error, PageSecret, Privacy, RealDisk, read_text};
use crate::model::CreatureId;

/// Each line of the file is a creature's id and its secret.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Seats {
    file: PathBuf,
    secrets: BTreeMap<CreatureId, PageSecret>,
}

impl Seats {
    pub fn of(campaign: &Path) -> Result<Self, Error> {
        let file = Files::of(campaign).seats();
        let text = match read_text(&RealDisk, &file) {
            Err(error) if error.is_missing_file() => String::new(),
            text => text?,
        };
        let mut secrets = BTreeMap::new();
        for (line, number) in text.lines().zip(1_usize..) {
            if line.trim().is_empty() {
                continue;
            }
            let Some((who, secret)) = read_line(line) else {
                let why = format!(
                    "line {number}: that is no seat; delete the line, and give the seat again"
                );
                return Err(Error::unreadable(&file, why));
            };
            secrets.insert(who, secret);
        }
        Ok(Self { file, secrets })
    }

    /// Ends the seats of all later ids. A file that cannot be read gives nobody a seat anyway.
    pub fn end_after(campaign: &Path, last: CreatureId) -> Result<(), Error> {
        match Self::of(campaign) {
            Ok(mut seats) => seats.retain(|who| who <= last),
            Err(_) => Ok(()),
        }
    }

    pub fn secret(&self, who: CreatureId) -> Option<PageSecret> {
        self.secrets.get(&who).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = (CreatureId, PageSecret)> {
        self.secrets.iter().map(|(&who, &secret)| (who, secret))
    }

    pub fn is_empty(&self) -> bool {
        self.secrets.is_empty()
    }

    /// Gives each of them a new secret, in place of any that it had.
    pub fn renew(&mut self, who: &[CreatureId]) -> Result<(), Error> {
        let mut secrets = self.secrets.clone();
        secrets.extend(who.iter().map(|&who| (who, PageSecret::random())));
        self.replace(secrets)
    }

    pub fn retain(&mut self, stays: impl Fn(CreatureId) -> bool) -> Result<(), Error> {
        self.replace(self.iter().filter(|&(who, _)| stays(who)).collect())
    }

    /// Nothing changes here unless the disk holds it.
    fn replace(&mut self, secrets: BTreeMap<CreatureId, PageSecret>) -> Result<(), Error> {
        if secrets == self.secrets {
            return Ok(());
        }
        let line = |(who, secret): (&CreatureId, _)| format!("{} {secret}\n", who.0);
        let text: String = secrets.iter().map(line).collect();
        RealDisk
            .replace(&self.file, text.as_bytes(), Privacy::OWNER_ONLY)
            .map_err(Error::io("write", &self.file))?;
        self.secrets = secrets;
        Ok(())
    }
}

fn read_line(line: &str) -> Option<(CreatureId, PageSecret)> {
    let (who, secret) = line.trim().split_once(char::is_whitespace)?;
    let who = CreatureId(who.parse().ok()?);
    Some((who, PageSecret::read(secret.trim())?))
}
