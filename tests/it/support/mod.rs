//! Ways to drive Fray, from the inside out: a [`Sandbox`] runs commands with no disk, a [`Table`] takes lines, a
//! [`Screen`] takes keys, and a [`Folder`] runs the real program, through pipes or in a pseudo-terminal.

#[cfg(unix)]
pub mod browser;
mod dice;
pub mod disk;
mod folder;
pub mod keys;
mod line_mode;
pub mod phone;
#[cfg(unix)]
pub mod pty;
mod sandbox;
mod screen;
mod table;

pub use dice::Script;
pub use folder::{Folder, files_under};
pub use line_mode::LineMode;
pub use sandbox::Sandbox;
pub use screen::{PLAIN, Screen};
pub use table::{Table, names};

/// Like `assert!(text.contains(part))`, but a failure shows both.
#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

/// How much of a long test to run: a quick share, or the whole with `FULL=1`.
pub fn share(quick: usize, full: usize) -> usize {
    if std::env::var_os("FULL").is_some() {
        full
    } else {
        quick
    }
}
