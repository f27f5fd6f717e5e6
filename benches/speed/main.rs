//! How fast the real program is: `cargo bench`. A module for each subject.

#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a benchmark that goes wrong should stop")]

#[cfg(unix)]
mod damage_key;
#[cfg(unix)]
#[path = "../../tests/it/support/keys.rs"]
mod keys;
#[cfg(unix)]
#[allow(dead_code, reason = "the tests use more of it")]
#[path = "../../tests/it/support/pty.rs"]
mod pty;
#[cfg(unix)]
mod report;

#[cfg(unix)]
mod bare;
#[cfg(unix)]
mod campaign;
#[cfg(unix)]
mod floors;
#[cfg(unix)]
mod library;

fn main() {
    #[cfg(unix)]
    if std::env::var_os(bare::SWITCH).is_some() {
        return bare::run();
    }
    #[cfg(unix)]
    floors::run();
    #[cfg(unix)]
    library::run();
    #[cfg(unix)]
    damage_key::run();
}
