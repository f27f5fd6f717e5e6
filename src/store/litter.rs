//! The temporary files that a write leaves behind when the program is killed in the middle of it.

use std::fs;
use std::path::Path;

use super::files::{contents, folder_of};

/// For `.NAME.x7Kq2b`, the NAME that was being written. A word or a date in that place is
/// somebody's own file.
fn target_of(file: &Path) -> Option<&str> {
    let (target, ending) = file
        .file_name()?
        .to_str()?
        .strip_prefix('.')?
        .rsplit_once('.')?;
    let is_random = ending.len() == 6
        && ending.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !is_legible(ending);
    is_random.then_some(target)
}

/// Such as `Backup`, `orig01`, `SAVED1` or `260101`.
fn is_legible(ending: &str) -> bool {
    let word = ending.trim_end_matches(|letter: char| letter.is_ascii_digit());
    word.bytes().skip(1).all(|byte| byte.is_ascii_lowercase())
        || word.bytes().all(|byte| byte.is_ascii_uppercase())
}

/// Removes the litter of the files in a folder whose names are picked. What cannot be removed does
/// no harm.
pub(super) fn sweep(folder: &Path, is_ours: impl Fn(&str) -> bool) {
    for file in contents(folder).filter(|file| target_of(file).is_some_and(&is_ours)) {
        let _ = fs::remove_file(file);
    }
}

/// Removes the litter of some files of one folder.
pub(super) fn sweep_beside(files: &[&Path]) {
    if let Some(first) = files.first() {
        sweep(folder_of(first), |target| {
            files
                .iter()
                .any(|file| file.file_name() == Some(target.as_ref()))
        });
    }
}
