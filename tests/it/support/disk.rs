//! A disk in memory that knows what has been synced, and fails when it is told to.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use fray::store::{Disk, Lock, Privacy};

#[derive(Debug, Clone, Default)]
struct File {
    bytes: Vec<u8>,
    synced: usize,
}

type Files = BTreeMap<PathBuf, File>;

/// What goes wrong, from which write, sync or rename on. They are counted from 0.
#[derive(Debug, Clone, Copy)]
pub enum Fault {
    Once(usize),
    /// Until it is mended: a full or read-only disk, or the moment at which the power goes.
    From(usize, ErrorKind),
}

#[derive(Debug, Clone, Default)]
struct Inner {
    files: Files,
    /// What a name held before it was made or renamed over, until its folder is synced.
    unsynced_names: BTreeMap<PathBuf, Option<File>>,
    operations: usize,
    bytes_read: usize,
    fault: Option<Fault>,
}

#[derive(Debug, Clone, Default)]
pub struct FlakyDisk(RefCell<Inner>);

impl Inner {
    fn operate(&mut self) -> io::Result<()> {
        self.operations += 1;
        match self.fault {
            Some(Fault::Once(at)) if self.operations == at + 1 => {
                Err(io::Error::other("input/output error"))
            }
            Some(Fault::From(at, kind)) if self.operations > at => Err(kind.into()),
            _ => Ok(()),
        }
    }

    fn name(&mut self, path: &Path, file: Option<File>) {
        let was = match file {
            Some(file) => self.files.insert(path.into(), file),
            None => self.files.remove(path),
        };
        self.unsynced_names.entry(path.into()).or_insert(was);
    }
}

impl FlakyDisk {
    pub fn fail(&self, fault: Option<Fault>) {
        let mut inner = self.0.borrow_mut();
        (inner.fault, inner.operations) = (fault, 0);
    }

    pub fn operations(&self) -> usize {
        self.0.borrow().operations
    }

    /// In parts of files, as a history is read.
    pub fn bytes_read(&self) -> usize {
        self.0.borrow().bytes_read
    }

    pub fn holds_a_file_with(&self, bytes: &[u8]) -> bool {
        self.0
            .borrow()
            .files
            .values()
            .any(|file| file.bytes == bytes)
    }

    pub fn put(&self, path: &Path, bytes: &[u8]) {
        self.0.borrow_mut().files.insert(
            path.into(),
            File {
                bytes: bytes.into(),
                synced: bytes.len(),
            },
        );
    }

    /// Every disk that could be found after the power goes now, at every `stride`th byte: names that were not synced
    /// kept or lost, and what was not synced cut short there, or zeros from there on.
    pub fn after_power_loss(&self, stride: usize) -> Vec<Self> {
        let inner = self.0.borrow();
        let mut named = vec![inner.files.clone()];
        for (path, was) in &inner.unsynced_names {
            for mut files in named.clone() {
                files.remove(path);
                files.extend(was.clone().map(|was| (path.clone(), was)));
                named.push(files);
            }
        }
        let mut found = named.clone();
        for files in named {
            for (path, file) in &files {
                for (cut, length) in (file.synced..file.bytes.len())
                    .step_by(stride)
                    .flat_map(|cut| [(cut, cut), (cut, file.bytes.len())])
                {
                    let mut bytes = file.bytes[..cut].to_vec();
                    bytes.resize(length, 0);
                    found.push(
                        files
                            .clone()
                            .into_iter()
                            .chain([(
                                path.clone(),
                                File {
                                    bytes,
                                    synced: length,
                                },
                            )])
                            .collect(),
                    );
                }
            }
        }
        found
            .into_iter()
            .map(|files| {
                Self(RefCell::new(Inner {
                    files,
                    ..Inner::default()
                }))
            })
            .collect()
    }
}

impl Disk for FlakyDisk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.0
            .borrow()
            .files
            .get(path)
            .map(|file| file.bytes.clone())
            .ok_or(ErrorKind::NotFound.into())
    }

    fn read_at(&self, path: &Path, at: u64, length: u64) -> io::Result<Vec<u8>> {
        let mut inner = self.0.borrow_mut();
        let rest = inner
            .files
            .get(path)
            .ok_or(ErrorKind::NotFound)?
            .bytes
            .get(at as usize..)
            .unwrap_or_default();
        let bytes = rest[..rest.len().min(length as usize)].to_vec();
        inner.bytes_read += bytes.len();
        Ok(bytes)
    }

    fn length(&self, path: &Path) -> io::Result<u64> {
        self.0
            .borrow()
            .files
            .get(path)
            .map(|file| file.bytes.len() as u64)
            .ok_or(ErrorKind::NotFound.into())
    }

    fn truncate(&self, path: &Path, length: u64) -> io::Result<()> {
        let mut inner = self.0.borrow_mut();
        inner.operate()?;
        let file = inner.files.get_mut(path).ok_or(ErrorKind::NotFound)?;
        file.bytes.truncate(length as usize);
        file.synced = file.synced.min(file.bytes.len());
        Ok(())
    }

    fn append(&self, path: &Path, bytes: &[u8], _: Privacy) -> io::Result<u64> {
        let mut inner = self.0.borrow_mut();
        if !inner.files.contains_key(path) {
            inner.name(path, Some(File::default()));
        }
        let written = inner.operate();
        let file = inner.files.get_mut(path).unwrap();
        let at = file.bytes.len();
        file.bytes.extend(if written.is_ok() {
            bytes
        } else {
            &bytes[..bytes.len() / 2]
        });
        written?;
        inner.operate()?;
        inner
            .files
            .entry(path.into())
            .and_modify(|file| file.synced = file.bytes.len());
        Ok(at as u64)
    }

    /// The steps of an atomic replacement: write a nameless file, sync it, rename it, sync the folder.
    fn replace(&self, path: &Path, bytes: &[u8], _: Privacy) -> io::Result<()> {
        let mut inner = self.0.borrow_mut();
        (0..3).try_for_each(|_| inner.operate())?;
        inner.name(
            path,
            Some(File {
                bytes: bytes.into(),
                synced: bytes.len(),
            }),
        );
        inner.operate().map(|()| {
            inner
                .unsynced_names
                .retain(|name, _| name.parent() != path.parent())
        })
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut inner = self.0.borrow_mut();
        inner.operate()?;
        let file = inner.files.get(from).cloned();
        inner.name(to, file);
        inner.name(from, None);
        Ok(())
    }

    fn exists(&self, path: &Path) -> bool {
        self.0.borrow().files.contains_key(path)
    }

    fn lock(&self, _: &Path) -> io::Result<Option<Lock>> {
        Ok(Some(Box::new(())))
    }
}
