//! Other tools' files, and stat blocks as text, to sheets.
//!
//! A format's reader only copies what it finds into a [`Draft`]. What the figures and the actions mean is worked out
//! from there, the same way for every format. Nothing here reads a file.

#[cfg(test)]
mod bestiaries;
pub mod bits;
mod defences;
mod draft;
mod feature;
mod pattern;
mod prose;
pub mod text;
mod traits;

pub use draft::{Draft, Entry};

use crate::limits;
use crate::model::Profile;
use crate::model::dnd5e::Dnd5e;
use crate::words::Text;

/// What came of reading some creatures. Collect one from [`Draft`]s.
#[derive(Debug, Default)]
pub struct Import {
    pub creatures: Vec<Profile<Dnd5e>>,
    pub skipped: Vec<Skipped>,
    pub assumed: Vec<Assumed>,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Skipped {
    pub name: Text,
    pub why: Text,
}

/// Something on a creature's sheet that its source did not say.
#[derive(Debug, PartialEq, Eq)]
pub struct Assumed {
    pub name: Text,
    pub what: Text,
}

impl Import {
    pub fn add(&mut self, draft: &Draft) {
        let name = Text::new(draft.name.trim().chars().take(limits::NAME).collect::<String>());
        match draft.build() {
            Ok((profile, assumed)) => {
                self.creatures.push(profile);
                self.assumed.extend(assumed.into_iter().map(|what| Assumed { name: name.clone(), what: what.into() }));
            }
            Err(why) => self.skipped.push(Skipped { name, why: why.to_string().into() }),
        }
    }
}

impl FromIterator<Draft> for Import {
    fn from_iter<I: IntoIterator<Item = Draft>>(drafts: I) -> Self {
        let mut import = Self::default();
        drafts.into_iter().for_each(|draft| import.add(&draft));
        import
    }
}
