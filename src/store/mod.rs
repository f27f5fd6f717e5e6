//! Campaigns on disk.
//!
//! The snapshot, `NAME.ron`, is the whole campaign and the only truth. Beside it, `NAME.history`
//! holds what undo and the log need. A commit appends to the history, then replaces the snapshot,
//! so that a crash at any point leaves the campaign as it was before the step or after it.

mod abridged;
mod backups;
mod catch_up;
mod disk;
mod error;
mod examples;
mod files;
mod folder;
mod format_1;
mod history;
mod housekeeping;
mod library;
mod litter;
mod page_secret;
mod past;
mod patch;
mod privacy;
mod rewind;
mod seats;
mod shelf;
mod snapshot;
mod writer;

pub use backups::{Backup, backups};
pub use disk::{Disk, Lock, RealDisk, read_text};
pub use error::Error;
pub use examples::{EXAMPLES, Example};
pub use folder::{Saves, name_of, write_new};
pub use history::{History, HistoryStep, LineRef, LogWalk, Logged, Place};
pub use library::{Fate, Library, Replace, stamped};
pub use page_secret::PageSecret;
pub use past::{CommandWalk, Fork};
pub use privacy::Privacy;
pub use rewind::Reach;
pub use seats::Seats;
pub use shelf::Shelf;
pub use snapshot::{Snapshot, Source, VERSION};
pub use writer::Store;
