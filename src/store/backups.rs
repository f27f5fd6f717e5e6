//! Dated copies of a campaign, in `backups/NAME/` beside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::folder::make_parent;
use super::{Disk, Error, RealDisk};

/// The latest so many are kept, and besides those the last of each of so many days.
const LATEST: usize = 3;
const DAYS: usize = 5;
/// The characters of an RFC 3339 time that give its day, and its hour.
const DAY: usize = 10;
const HOUR: usize = 13;

pub struct Backup {
    pub path: PathBuf,
    pub taken: SystemTime,
}

pub(super) fn folder_of(campaign: &Path) -> PathBuf {
    campaign.with_file_name("backups").join(campaign.file_stem().unwrap_or_default())
}

/// Latest first.
pub fn backups(campaign: &Path) -> Vec<Backup> {
    let paths = fs::read_dir(folder_of(campaign)).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_ours = |path: &PathBuf| {
        let hour = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".ron"));
        hour.is_some_and(|hour| humantime::parse_rfc3339(&format!("{hour}:00:00Z")).is_ok())
    };
    let dated = |path: PathBuf| Some(Backup { taken: path.metadata().ok()?.modified().ok()?, path });
    let mut backups: Vec<_> = paths.filter(is_ours).filter_map(dated).collect();
    backups.sort_by(|one, other| other.path.cmp(&one.path));
    backups
}

/// There is one for each hour of play, so a later one in the same hour takes its place.
pub(super) fn take(campaign: &Path, text: &str, now: SystemTime) -> Result<(), Error> {
    let stamp = humantime::format_rfc3339_seconds(now).to_string();
    let path = folder_of(campaign).join(format!("{}.ron", &stamp[..HOUR]));
    make_parent(&path)?;
    RealDisk.replace(&path, text.as_bytes()).map_err(Error::io("write", &path))?;
    let mut days: Vec<String> = Vec::new();
    for (place, Backup { path, .. }) in backups(campaign).into_iter().enumerate() {
        let day: String = super::name_of(&path).chars().take(DAY).collect();
        if days.len() < DAYS && !days.contains(&day) {
            days.push(day);
        } else if place >= LATEST {
            fs::remove_file(&path).map_err(Error::io("remove", &path))?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn the_latest_hours_and_days_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let campaign = folder.path().join("game.ron");
        for hour in (0..8).flat_map(|day| (18..22).map(move |hour| day * 24 + hour)) {
            take(&campaign, "", SystemTime::UNIX_EPOCH + Duration::from_secs(hour * 3600)).unwrap();
        }
        let kept: Vec<_> =
            backups(&campaign).iter().map(|backup| crate::store::name_of(&backup.path)[8..].to_owned()).collect();
        assert_eq!(kept, ["08T21", "08T20", "08T19", "07T21", "06T21", "05T21", "04T21"]);
    }
}
