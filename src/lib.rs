//! Fray, a keyboard-driven combat tracker for D&D 5e and Legend of the Five Rings.
//!
//! Imports point one way, from the top of this list to the bottom. `docs/architecture.md` is the
//! guided tour.

pub mod cli;

pub mod tui;

pub mod watch;

pub mod view;

pub mod play;

pub mod command;

pub mod import;

pub mod store;

pub mod forecast;

pub mod engine;

pub mod rules;

pub mod content;

pub mod model;

pub mod dice;

pub mod words;

pub mod limits;
