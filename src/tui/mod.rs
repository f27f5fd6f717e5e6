//! The screen. Keys become the same lines that line mode takes, and panes only read.

mod app;
mod burst;
mod canvas;
mod editor;
mod key;
mod keymap;
mod picker;
mod signals;
mod television;
mod terminal;
mod tracker;

pub use app::App;
pub use burst::Bursts;
pub use canvas::Look;
pub use key::Key;
pub use keymap::{Act, Keymap, Scope};
pub use television::televise;
pub use terminal::{run, watch};
