//! Whatever the disk, the power or another program does, a campaign opens as it was before a step or after it.

mod failures;
mod histories;
#[cfg(unix)]
mod kills;
mod meddling;
mod older_copies;
#[cfg(unix)]
mod rights;
mod upgrade;
