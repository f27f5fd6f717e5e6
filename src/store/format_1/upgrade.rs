//! Putting converted files in the place of the old ones.
//!
//! The old files are copied to the backups, then the history is replaced, then the snapshot. Each
//! converted line names the old line that it came from, so an old snapshot finds its place in a
//! converted history: after a crash between the two replacements, or when a backup is restored.

use std::path::{Path, PathBuf};

use super::convert::OldGame;
use super::history::{self, Lines};
use super::snapshot::OldSnapshot;
use super::{VERSION, with_old_game};
use crate::model::Game;
use crate::store::files::Files;
use crate::store::folder::make_parent;
use crate::store::snapshot::SnapshotWriter;
use crate::store::{Disk, Error, History, Place, Privacy, Snapshot, Source, backups};

/// What an upgrade has left on disk.
pub struct Upgraded {
    /// The snapshot's text, and the place that this gives.
    pub text: String,
    pub place: Place,
    pub notice: String,
}

/// Upgrades a campaign whose snapshot or history is of format 1. `None` if neither is.
pub fn upgrade<G: Game>(
    disk: &dyn Disk,
    history: &History,
    source: &Source,
    snapshot: &Snapshot<G>,
    privacy: Privacy,
) -> Result<Option<Upgraded>, Error> {
    let old_history = history.whole()?;
    let lines = Lines::read(&old_history);
    if source.version != VERSION && !lines.has_old() {
        return Ok(None);
    }
    let converted = with_old_game!(source.system, O => {
        history::convert::<O>(&lines, old_snapshots(disk, source))
    });
    let place = converted.place_of(snapshot.place);
    let text = SnapshotWriter::default().write(&snapshot.state, place)?;

    let files = Files::of(&source.path);
    let write = |path: &Path, bytes: &[u8]| {
        disk.replace(path, bytes, privacy)
            .map_err(Error::io("write", path))
    };
    let old_history = lines.has_old().then_some(&old_history[..]);
    let backup = backup_path(disk, source, old_history);
    make_parent(&backup)?;
    write(&backup, source.text.as_bytes())?;
    if let Some(old_history) = old_history {
        write(&backup.with_extension("history"), old_history)?;
        write(&files.history(), &converted.bytes)?;
    }
    write(&source.path, text.as_bytes())?;

    let kept = match old_history {
        Some(_) => "its history beside it",
        None => "nothing in it changed",
    };
    let notice = format!(
        "The campaign is upgraded to save format {}. The old file is kept as {}, with {kept}.",
        crate::store::VERSION,
        backup.display()
    );
    Ok(Some(Upgraded {
        text,
        place,
        notice,
    }))
}

/// The campaign's file and then its backups, latest first: those of format 1 that can be read.
fn old_snapshots<O: OldGame>(
    disk: &dyn Disk,
    source: &Source,
) -> impl Iterator<Item = OldSnapshot<O>> {
    let if_old = |source: &Source| match source.version {
        VERSION => OldSnapshot::read(source).ok(),
        _ => None,
    };
    let backed_up = backups(&source.path)
        .into_iter()
        .filter_map(move |backup| if_old(&Source::read(disk, &backup.path).ok()?));
    if_old(source).into_iter().chain(backed_up)
}

/// A backup for good that already holds these files is used again, so that an upgrade which keeps
/// failing does not fill the disk.
fn backup_path(disk: &dyn Disk, source: &Source, old_history: Option<&[u8]>) -> PathBuf {
    let holds_them = |path: &Path| {
        let twin = path.with_extension("history");
        let is_history_same = match old_history {
            Some(bytes) if disk.exists(&twin) => disk
                .read_at(&twin, 0, u64::MAX)
                .is_ok_and(|kept| kept == bytes),
            _ => true,
        };
        disk.read(path)
            .is_ok_and(|kept| kept == source.text.as_bytes())
            && is_history_same
    };
    backups(&source.path)
        .into_iter()
        .find(|backup| backup.is_kept_for_good() && holds_them(&backup.path))
        .map_or_else(
            || backups::path_for_good(&source.path),
            |backup| backup.path,
        )
}
