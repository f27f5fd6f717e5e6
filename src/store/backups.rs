//! Dated copies of a campaign, in `backups/NAME/` beside it.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::folder::make_parent;
use super::{Disk, Error, RealDisk};

/// The latest so many are kept, and besides those the last of each of so many days.
const LATEST: usize = 5;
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

/// When a backup was taken, from its name: RFC 3339 without the colons, which some systems forbid.
fn stamp_of(path: &Path) -> Option<SystemTime> {
    let (day, time) = path.file_name()?.to_str()?.strip_suffix(".ron")?.split_once('T')?;
    humantime::parse_rfc3339(&format!("{day}T{}", time.replace('-', ":"))).ok()
}

/// Latest first.
pub fn backups(campaign: &Path) -> Vec<Backup> {
    let paths = fs::read_dir(folder_of(campaign)).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut backups: Vec<_> = paths.filter_map(|path| Some(Backup { taken: stamp_of(&path)?, path })).collect();
    backups.sort_by_key(|backup| Reverse(backup.taken));
    backups
}

/// There is one for each hour of a sitting: one that `follows` from an earlier one of that hour takes its place.
pub(super) fn take(campaign: &Path, text: &str, now: SystemTime, follows: bool) -> Result<(), Error> {
    let stamp = |time| humantime::format_rfc3339_seconds(time).to_string().replace(':', "-");
    let earlier = backups(campaign).into_iter().find(|backup| stamp(backup.taken)[..HOUR] == stamp(now)[..HOUR]);
    let soonest = earlier.as_ref().map_or(now, |earlier| earlier.taken + Duration::from_secs((!follows).into()));
    let path = folder_of(campaign).join(format!("{}.ron", stamp(now.max(soonest))));
    make_parent(&path)?;
    RealDisk.replace(&path, text.as_bytes()).map_err(Error::io("write", &path))?;
    if let Some(earlier) = earlier.filter(|earlier| follows && earlier.path != path) {
        fs::remove_file(&earlier.path).map_err(Error::io("remove", &earlier.path))?;
    }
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
    use super::*;

    #[test]
    fn the_latest_hours_and_days_are_kept() {
        let folder = tempfile::tempdir().unwrap();
        let campaign = folder.path().join("game.ron");
        for hour in (0..8).flat_map(|day| (18..22).map(move |hour| day * 24 + hour)) {
            for second in [0, 90] {
                take(&campaign, "", SystemTime::UNIX_EPOCH + Duration::from_secs(hour * 3600 + second), true).unwrap();
            }
        }
        let kept: Vec<_> =
            backups(&campaign).iter().map(|backup| crate::store::name_of(&backup.path)[8..13].to_owned()).collect();
        assert_eq!(kept, ["08T21", "08T20", "08T19", "08T18", "07T21", "06T21", "05T21", "04T21"]);
    }
}
