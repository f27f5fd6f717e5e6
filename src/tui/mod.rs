//! The screen. Keys become the same lines that line mode takes, and panes only read.

mod app;
mod burst;
mod canvas;
mod editor;
mod key;
mod picker;
mod signals;
mod television;
mod terminal;
mod text;
mod tracker;

pub use app::App;
pub use burst::Bursts;
pub use canvas::Look;
pub use key::Key;
pub use television::televise;
pub use terminal::{run, watch};
pub use tracker::key_list;
