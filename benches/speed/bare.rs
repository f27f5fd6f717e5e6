//! The floors: the least that any program must do to draw a screen like Fray's, and to save as safely.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

/// Builds `bare_program.rs` as Fray is built.
pub fn program() -> PathBuf {
    let folder = Path::new(env!("CARGO_BIN_EXE_fray")).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--quiet", "--example", "bare", "--profile"])
        .arg(folder.file_name().unwrap());
    assert!(cargo.status().unwrap().success());
    folder.join("examples").join("bare")
}

/// An append and its sync, then an atomic replacement and its syncs.
pub fn save(folder: &Path, line: &[u8], snapshot: &[u8]) -> io::Result<()> {
    let mut history = File::options()
        .create(true)
        .append(true)
        .open(folder.join("bare.history"))?;
    history.write_all(line).and_then(|()| history.sync_data())?;
    let mut next = File::create(folder.join("bare.next"))?;
    next.write_all(snapshot).and_then(|()| next.sync_all())?;
    fs::rename(folder.join("bare.next"), folder.join("bare.snapshot"))?;
    File::open(folder)?.sync_all()
}
