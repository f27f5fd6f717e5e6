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
use crate::model::dnd5e::Dnd5e;
use crate::model::l5r::L5r;
use crate::model::{Game, Profile};
use crate::words::{Refusal, Text};

/// What a file holds, for whichever game it is of.
#[derive(Debug)]
pub enum Haul {
    Dnd5e(Import<Dnd5e>),
    L5r(Import<L5r>),
}

impl Haul {
    pub fn system(&self) -> crate::model::System {
        match self {
            Self::Dnd5e(_) => Dnd5e::SYSTEM,
            Self::L5r(_) => L5r::SYSTEM,
        }
    }
}

/// Tells the format from the content, and returns its name too. `progress` hears how many creatures have been read.
pub fn read(text: &str, progress: &mut dyn FnMut(usize)) -> Result<(&'static str, Haul), Refusal> {
    let import = text::read(text);
    progress(import.creatures.len());
    Ok(("stat block text", Haul::Dnd5e(import)))
}

/// What came of reading some creatures. Collect one from [`Draft`]s.
#[derive(Debug, Default)]
pub struct Import<G: Game = Dnd5e> {
    pub creatures: Vec<Profile<G>>,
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
