//! Dated copies of a campaign, in `backups/NAME/` beside it.

use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::files::{Files, contents};
use super::folder::make_parent;
use super::{Disk, Error, Privacy, RealDisk};

/// Of the last day's, the latest so many are kept, and besides those the first and last of each
/// hour.
const LATEST_OF_TODAY: usize = 50;
/// Of all, the latest so many are kept, and besides those the last of each of so many days.
const LATEST: usize = 5;
const DAYS: usize = 5;

const HOUR: u64 = 60 * 60;
const DAY: u64 = 24 * HOUR;
/// Ends the name of a backup that is never removed.
const FOR_GOOD: &str = ".kept";

pub struct Backup {
    pub path: PathBuf,
    pub taken: SystemTime,
}

impl Backup {
    pub fn is_kept_for_good(&self) -> bool {
        super::name_of(&self.path).ends_with(FOR_GOOD)
    }

    /// Which hour or day it was taken in, counted from 1970.
    fn period(&self, length: u64) -> u64 {
        self.taken
            .duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default()
            .as_secs()
            / length
    }

    fn is_of_the_last_day(&self, now: SystemTime) -> bool {
        now.duration_since(self.taken)
            .is_ok_and(|age| age.as_secs() < DAY)
    }
}

#[derive(Clone, Copy)]
pub(super) enum Keeping<'a> {
    /// Until later ones push it out. A sitting has one for each hour, so it may replace the
    /// sitting's last.
    InTurn {
        replacing: Option<&'a Path>,
    },
    ForGood,
}

/// When a backup was taken, from its name: RFC 3339 without the colons, which some systems forbid.
fn stamp_of(path: &Path) -> Option<SystemTime> {
    let stem = path.file_name()?.to_str()?.strip_suffix(".ron")?;
    let (day, time) = stem
        .strip_suffix(FOR_GOOD)
        .unwrap_or(stem)
        .split_once('T')?;
    humantime::parse_rfc3339(&format!("{day}T{}", time.replace('-', ":"))).ok()
}

fn dated(path: PathBuf) -> Option<Backup> {
    Some(Backup {
        taken: stamp_of(&path)?,
        path,
    })
}

/// Latest first. One that is dated in the future, by a clock that was wrong, comes after those of
/// the last day.
pub fn backups(campaign: &Path) -> Vec<Backup> {
    let now = SystemTime::now();
    let mut backups: Vec<_> = contents(&Files::of(campaign).backups())
        .filter_map(dated)
        .collect();
    backups.sort_by_key(|backup| Reverse((backup.is_of_the_last_day(now), backup.taken)));
    backups
}

/// The file for a backup that is taken now, and never removed.
pub(super) fn path_for_good(campaign: &Path) -> PathBuf {
    next_backup(&Files::of(campaign), SystemTime::now(), Keeping::ForGood).path
}

fn next_backup(files: &Files, now: SystemTime, keeping: Keeping) -> Backup {
    let ending = if let Keeping::ForGood = keeping {
        FOR_GOOD
    } else {
        ""
    };
    let named = |taken: SystemTime| {
        let stamp = humantime::format_rfc3339_micros(taken)
            .to_string()
            .replace(':', "-");
        Backup {
            path: files.backups().join(format!("{stamp}{ending}.ron")),
            taken,
        }
    };
    let mut new = named(now.max(SystemTime::UNIX_EPOCH));
    while new.path.exists() {
        new = named(new.taken + Duration::from_micros(1));
    }
    new
}

/// Returns the new backup's file.
pub(super) fn take(
    files: &Files,
    text: &str,
    now: SystemTime,
    keeping: Keeping,
    privacy: Privacy,
) -> Result<PathBuf, Error> {
    let new = next_backup(files, now, keeping);
    make_parent(&new.path)?;
    RealDisk
        .replace(&new.path, text.as_bytes(), privacy)
        .map_err(Error::io("write", &new.path))?;

    let remove =
        |backup: &Backup| fs::remove_file(&backup.path).map_err(Error::io("remove", &backup.path));
    if let Keeping::InTurn {
        replacing: Some(earlier),
    } = keeping
        && let Some(earlier) = dated(earlier.into()).filter(|earlier| earlier.path.exists())
        && earlier.period(HOUR) == new.period(HOUR)
    {
        remove(&earlier)?;
    }
    surplus(
        contents(&files.backups()).filter_map(dated).collect(),
        new.taken,
    )
    .iter()
    .try_for_each(remove)?;
    Ok(new.path)
}

/// The backups that are no longer kept. Those dated in the future are not judged, and push out no
/// other.
fn surplus(mut backups: Vec<Backup>, now: SystemTime) -> Vec<Backup> {
    backups.retain(|backup| backup.taken <= now && !backup.is_kept_for_good());
    backups.sort_by_key(|backup| Reverse(backup.taken));
    let hours: Vec<u64> = backups.iter().map(|backup| backup.period(HOUR)).collect();
    let is_inside_its_hour =
        |place: usize| place > 0 && hours.get(place + 1) == Some(&hours[place - 1]);
    let mut days = Vec::new();
    let mut surplus = Vec::new();
    for (place, backup) in backups.into_iter().enumerate() {
        let ends_a_day = days.len() < DAYS && !days.contains(&backup.period(DAY));
        if ends_a_day {
            days.push(backup.period(DAY));
        }
        let is_kept_today = backup.is_of_the_last_day(now)
            && (place < LATEST_OF_TODAY || !is_inside_its_hour(place));
        if !(place < LATEST || ends_a_day || is_kept_today) {
            surplus.push(backup);
        }
    }
    surplus
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The day, hour and minute of each backup that is left, latest first, after taking one at each
    /// of these minutes.
    fn left_after(minutes: impl IntoIterator<Item = u64>, is_one_sitting: bool) -> Vec<String> {
        let folder = tempfile::tempdir().unwrap();
        let files = Files::of(&folder.path().join("game.ron"));
        let mut last: Option<PathBuf> = None;
        for minute in minutes {
            let keeping = Keeping::InTurn {
                replacing: last.as_deref().filter(|_| is_one_sitting),
            };
            let now = SystemTime::UNIX_EPOCH + Duration::from_secs(minute * 60);
            last = Some(take(&files, "", now, keeping, Privacy::default()).unwrap());
        }
        backups(&files.snapshot)
            .iter()
            .map(|backup| crate::store::name_of(&backup.path)[8..16].to_owned())
            .collect()
    }

    #[test]
    fn the_latest_hours_and_days_are_kept() {
        let hours = (0..8).flat_map(|day| (18..22).map(move |hour| day * 24 + hour));
        let left = left_after(hours.flat_map(|hour| [hour * 60, hour * 60 + 1]), true);
        assert_eq!(
            left,
            [
                "08T21-01", "08T20-01", "08T19-01", "08T18-01", "07T21-01", "06T21-01", "05T21-01",
                "04T21-01"
            ]
        );
    }

    #[test]
    fn short_sittings_do_not_push_out_the_earlier_ones_of_the_day() {
        assert_eq!(
            left_after([60, 120, 600, 601, 602, 603, 604, 605], false).len(),
            8
        );
        let left = left_after(0..180, false);
        assert_eq!(
            left[LATEST_OF_TODAY..],
            ["01T02-00", "01T01-59", "01T01-00", "01T00-59", "01T00-00"]
        );
    }

    #[test]
    fn backups_dated_in_the_future_push_out_no_other() {
        let future = (20..27).map(|day| day * 24 * 60);
        let left = left_after(future.chain([60, 120]), false);
        assert_eq!(left[5..], ["01T02-00", "01T01-00"]);
    }
}
