//! `fray keys`, and finding the GM's own keys.

use std::io::{self, Write};
use std::path::PathBuf;

use super::Failure;
use crate::store::Error;
use crate::tui::Keymap;
use crate::words::Text;

/// A file that the GM has named must be there. The usual one need not be.
pub fn load(named: Option<PathBuf>) -> Result<Keymap, Error> {
    if let Some(path) = named {
        return Keymap::load(&path);
    }
    match Keymap::usual_path().map(|path| Keymap::load(&path)) {
        Some(Err(why)) if why.is_missing_file() => Ok(Keymap::default()),
        Some(loaded) => loaded,
        None => Ok(Keymap::default()),
    }
}

pub fn print(named: Option<PathBuf>) -> Result<(), Failure> {
    let keymap = load(named.clone())?;
    let mut out = io::stdout().lock();
    if let Some(path) = named.or_else(Keymap::usual_path) {
        let path = Text::new(path.to_string_lossy());
        writeln!(out, "// Fray reads your own keys from {path}")?;
    }
    writeln!(
        out,
        "// That file needs only the entries that you change. [] leaves one with no key."
    )?;
    Ok(writeln!(out, "{keymap}")?)
}
