//! The screen. Keys become the same lines that line mode takes, and panes only read.

mod app;
mod canvas;
mod editor;
mod hangup;
mod key;
mod picker;
mod television;
mod terminal;
mod text;
mod tracker;

pub use app::App;
pub use canvas::Look;
pub use key::Key;
pub use television::televise;
pub use terminal::{run, watch};
pub use tracker::key_list;
