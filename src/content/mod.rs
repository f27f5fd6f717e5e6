//! The games' tables, conditions and equipment: loaded from the RON in `assets/`, and checked.

mod catalog;
pub mod dnd5e;
mod house;
pub mod l5r;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;

pub use catalog::{Catalog, Heading, Query};
pub use house::{Flaw, HouseTable};

use crate::words::Refusal;

/// RON as this project writes it: `Some(...)` may be left out.
pub fn ron() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

/// Reads RON. A refusal starts with the line at fault.
pub fn read<T: DeserializeOwned>(text: &str) -> Result<T, Refusal> {
    ron()
        .from_str(text)
        .map_err(|error| Refusal::new(format!("line {}: {}", error.span.start.line, error.code)))
}

/// Reads a file of `assets/`, which is embedded in the program.
macro_rules! asset {
    ($path:literal) => {
        $crate::content::read(include_str!(concat!(
            env!("CARGO_MANIFEST_DIR"),
            "/assets/",
            $path
        )))
        .map_err(|why| $crate::words::Refusal::new(format!("assets/{}, {why}", $path)))
    };
}
use asset;
