use std::io;
use std::path::{Path, PathBuf};

use super::files::resolved;
use crate::words::Refusal;

/// Why a file could not be used. Each names the file and the cause.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot {doing} {}: {cause}", path.display())]
    Io {
        doing: &'static str,
        path: PathBuf,
        cause: io::Error,
    },
    #[error("{}, {why}", path.display())]
    Unreadable { path: PathBuf, why: Refusal },
    #[error("{} is open in another Fray; close that one first, or read it with `fray show`", .0.display())]
    Locked(PathBuf),
    #[error("{} was changed by another program, so it has been read again and that line was not run; what it held is in the backups", .0.display())]
    Changed(PathBuf),
    #[error("{0}. Mend the file; or `redo` writes the campaign that Fray holds in its place")]
    Spoilt(Box<Error>),
    #[error("{} is missing", .0.display())]
    Missing(PathBuf),
    #[error(transparent)]
    Refused(#[from] Refusal),
}

impl Error {
    pub fn io(doing: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io {
            doing,
            path: path.into(),
            cause,
        }
    }

    pub fn unreadable(path: &Path, why: impl ToString) -> Self {
        Self::Unreadable {
            path: path.into(),
            why: Refusal::new(why.to_string()),
        }
    }

    /// Whether it kept that campaign from being saved, as opposed to being about some other file.
    pub fn is_about(&self, campaign: &Path) -> bool {
        let (Self::Io { path, .. } | Self::Unreadable { path, .. }) = self else {
            return false;
        };
        resolved(path).with_extension("") == resolved(campaign).with_extension("")
    }

    /// The campaign, if it will not open and a backup could take its place.
    pub fn restorable(&self) -> Option<&Path> {
        match self {
            Self::Unreadable { path, .. } | Self::Missing(path) => {
                (!super::backups(path).is_empty()).then_some(path)
            }
            Self::Spoilt(why) => why.restorable(),
            _ => None,
        }
    }

    pub fn is_missing_file(&self) -> bool {
        matches!(self, Self::Io { cause, .. } if cause.kind() == io::ErrorKind::NotFound)
    }
}
