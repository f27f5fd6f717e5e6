//! A private campaign stays private: whatever else holds its contents is closed to the same people.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// The rights that a file withholds from its group and from everyone else, as bits of a Unix mode.
///
/// On Windows it does nothing, since a file there takes its rights from its folder.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Privacy(u32);

impl Privacy {
    pub const OWNER_ONLY: Self = Self(0o077);

    /// `None` if there is no such file.
    pub fn of(file: &Path) -> Option<Self> {
        fs::metadata(file)
            .ok()
            .map(|found| Self(!mode::of(&found.permissions()) & Self::OWNER_ONLY.0))
    }

    /// As private as either.
    pub fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Takes these rights away from a file, if it exists. It never gives any.
    pub fn impose(self, file: &Path) -> io::Result<()> {
        match fs::metadata(file)
            .ok()
            .and_then(|found| self.narrowed(&found))
        {
            Some(permissions) => fs::set_permissions(file, permissions),
            None => Ok(()),
        }
    }

    /// For a file that has just been made, before anything is written to it.
    pub(super) fn impose_on_open(self, file: &File) -> io::Result<()> {
        if self == Self::default() {
            return Ok(());
        }
        self.narrowed(&file.metadata()?)
            .map_or(Ok(()), |permissions| file.set_permissions(permissions))
    }

    /// `None` if the file is already as private.
    fn narrowed(self, file: &fs::Metadata) -> Option<fs::Permissions> {
        let mode = mode::of(&file.permissions());
        mode::permissions(mode & !self.0).filter(|_| file.is_file() && mode & self.0 != 0)
    }
}

#[cfg(unix)]
mod mode {
    use std::fs::Permissions;
    use std::os::unix::fs::PermissionsExt;

    pub fn of(permissions: &Permissions) -> u32 {
        permissions.mode()
    }

    pub fn permissions(mode: u32) -> Option<Permissions> {
        Some(Permissions::from_mode(mode))
    }
}

#[cfg(not(unix))]
mod mode {
    use std::fs::Permissions;

    pub fn of(_: &Permissions) -> u32 {
        0o777
    }

    pub fn permissions(_: u32) -> Option<Permissions> {
        None
    }
}
