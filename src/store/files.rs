//! Where a campaign's files are.

use std::fs;
use std::path::{Path, PathBuf};

/// More links than this in a row are taken for a loop, which the system then reports.
const MOST_LINKS: usize = 40;

/// The file that a path leads to, through any symbolic links. It need not exist.
pub(super) fn resolved(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else {
            break;
        };
        path = path.with_file_name(target);
    }
    path
}

/// A campaign's snapshot, and the files that go with it. If the campaign is a link, they are beside
/// its target.
#[derive(Debug, Clone)]
pub(super) struct Files {
    pub snapshot: PathBuf,
}

impl Files {
    pub fn of(campaign: &Path) -> Self {
        Self {
            snapshot: resolved(campaign),
        }
    }

    pub fn history(&self) -> PathBuf {
        self.snapshot.with_extension("history")
    }

    /// A file of its own, because replacing the snapshot would defeat a lock on that.
    pub fn lock(&self) -> PathBuf {
        self.snapshot.with_extension("lock")
    }

    /// The secret in the link to the players' page.
    pub fn token(&self) -> PathBuf {
        self.snapshot.with_extension("link")
    }

    /// The secrets in the players' own links.
    pub fn seats(&self) -> PathBuf {
        self.snapshot.with_extension("seats")
    }

    pub fn backups(&self) -> PathBuf {
        self.snapshot
            .with_file_name("backups")
            .join(self.snapshot.file_stem().unwrap_or_default())
    }

    /// What moves with the snapshot when that is renamed.
    pub fn companions(&self) -> [PathBuf; 4] {
        [self.history(), self.token(), self.seats(), self.backups()]
    }
}

/// `FILE.aside-1`, `FILE.aside-2` and so on: the names for a file that is moved out of the way.
pub(super) fn aside_names(file: &Path) -> impl Iterator<Item = PathBuf> {
    (1..).map(move |number: u32| {
        let mut name = file.as_os_str().to_owned();
        name.push(format!(".aside-{number}"));
        name.into()
    })
}

/// The folder that holds a file, which for a bare name is the present one.
pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent()
        .filter(|folder| *folder != Path::new(""))
        .unwrap_or(Path::new("."))
}

/// What is in a folder. Nothing, if it cannot be read.
pub(super) fn contents(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}
