use std::any::Any;
use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::Error;
use crate::limits;

/// Held for as long as a file is locked.
pub type Lock = Box<dyn Any>;

/// All that an open campaign does to files. Tests put a disk that fails in its place.
pub trait Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    fn read_at(&self, path: &Path, at: u64, length: u64) -> io::Result<Vec<u8>>;

    /// Writes at the end and syncs. Returns where the bytes start.
    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<u64>;

    /// Replaces the whole file in one step, and syncs.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn exists(&self, path: &Path) -> bool;

    /// `None` if another program holds the lock.
    fn lock(&self, path: &Path) -> io::Result<Option<Lock>>;
}

pub struct RealDisk;

impl Disk for RealDisk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        // A pipe or a device would block, or never end.
        match fs::metadata(path)? {
            found if !found.is_file() => Err(io::Error::other("it is not a file")),
            found if found.len() > limits::FILE => {
                Err(io::Error::other(format!("it is over {} MiB", limits::FILE >> 20)))
            }
            _ => fs::read(path),
        }
    }

    fn read_at(&self, path: &Path, at: u64, length: u64) -> io::Result<Vec<u8>> {
        let mut file = File::open(path)?;
        file.seek(SeekFrom::Start(at))?;
        let mut bytes = Vec::with_capacity(length.min(1 << 16) as usize);
        file.take(length).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<u64> {
        let mut file = File::options().create(true).append(true).open(path)?;
        let at = file.metadata()?.len();
        file.write_all(bytes)?;
        file.sync_data()?;
        Ok(at)
    }

    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(bytes)?;
        file.commit()
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::rename(from, to)
    }

    fn exists(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        let file = File::options().create(true).append(true).open(path)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Box::new(file))),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }
}

/// A file as text: UTF-8, or what its byte order mark says.
pub fn read_text(disk: &dyn Disk, path: &Path) -> Result<String, Error> {
    let bytes = disk.read(path).map_err(Error::io("read", path))?;
    let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
    match malformed.then(|| text.lines().position(|line| line.contains(char::REPLACEMENT_CHARACTER))).flatten() {
        Some(place) => {
            Err(Error::unreadable(path, format!("line {}: this is not UTF-8 text; save it as UTF-8", place + 1)))
        }
        None => Ok(text.into_owned()),
    }
}
