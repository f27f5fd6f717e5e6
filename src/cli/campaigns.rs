//! `fray campaign`: what the picker does, as commands.

use super::arguments::Housekeeping;
use super::{Failure, Output};
use crate::store::{Saves, backups, name_of};
use crate::view::campaigns::{ago, date_of, summary};
use crate::words::refuse;

pub fn run(task: Housekeeping, saves: &Saves, out: &mut Output) -> Result<(), Failure> {
    let done = match task {
        Housekeeping::List { deleted } => {
            let listed = if deleted {
                saves.deleted().list()
            } else {
                saves.list()
            };
            return Ok(out.lines(listed.iter().map(|(path, used)| {
                format!("{}: {} ({})", name_of(path), summary(path), ago(*used))
            }))?);
        }
        Housekeeping::Rename { campaign, name } => {
            format!(
                "It is now {}",
                name_of(&saves.rename(&saves.find(&campaign)?, &name)?)
            )
        }
        Housekeeping::Copy { campaign, name } => {
            format!(
                "Made {}",
                name_of(&saves.copy(&saves.find(&campaign)?, &name)?)
            )
        }
        Housekeeping::Delete { campaign } => {
            format!(
                "Deleted; `fray campaign undelete \"{}\"` brings it back",
                name_of(&saves.delete(&saves.find(&campaign)?)?)
            )
        }
        Housekeeping::Undelete { campaign } => {
            format!(
                "{} is back",
                name_of(&saves.bring_back(&saves.deleted().find(&campaign)?)?)
            )
        }
        Housekeeping::Backups { campaign } => {
            let listed = backups(&saves.path_for(&campaign)?);
            return Ok(out.lines(listed.iter().zip(1..).map(|(backup, number)| {
                format!("{number}. {}: {}", date_of(backup), summary(&backup.path))
            }))?);
        }
        Housekeeping::Restore { campaign, number } => {
            let path = saves.path_for(&campaign)?;
            let listed = backups(&path);
            let Some(backup) = listed.get(number.wrapping_sub(1)) else {
                refuse!("{campaign} has no backup {number}; it has {}", listed.len())
            };
            saves.restore(&path, backup)?;
            format!(
                "Restored the backup of {}. What it replaced is among the deleted campaigns",
                date_of(backup)
            )
        }
    };
    Ok(out.line(done)?)
}
