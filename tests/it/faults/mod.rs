//! Whatever the disk, the power or another program does, a campaign opens as it was before a step or after it.

mod disk;
mod failures;
#[cfg(unix)]
mod kills;
mod meddling;

/// A quick share by default, and the whole with `FULL=1`.
fn share(quick: usize, full: usize) -> usize {
    if std::env::var_os("FULL").is_some() { full } else { quick }
}
