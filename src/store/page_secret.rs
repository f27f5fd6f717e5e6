//! `NAME.link`: the secret in the link to the players' page. It is kept, so that phones carry on
//! after a restart.

use std::fmt;
use std::path::Path;

use super::files::Files;
use super::{Disk, Error, Privacy, RealDisk, read_text};

/// 128 random bits. They are compared as one number, so the time that takes tells a guesser
/// nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct PageSecret(u128);

impl PageSecret {
    pub fn read(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16)
            .ok()
            .filter(|_| text.len() == 32)
            .map(Self)
    }

    /// The one that opens the campaign's page just now.
    pub fn current(campaign: &Path) -> Option<Self> {
        read_text(&RealDisk, &Files::of(campaign).token())
            .ok()
            .and_then(|text| Self::read(text.trim()))
    }

    /// The campaign's own, which is made when it is first wanted.
    pub fn of(campaign: &Path) -> Result<Self, Error> {
        Self::current(campaign).map_or_else(|| Self::renew(campaign), Ok)
    }

    /// From the generator that the system seeds, never from the dice, which `--seed` makes known.
    pub(super) fn random() -> Self {
        Self(rand::random())
    }

    pub fn renew(campaign: &Path) -> Result<Self, Error> {
        let token = Self::random();
        let file = Files::of(campaign).token();
        let written = RealDisk.replace(&file, format!("{token}\n").as_bytes(), Privacy::OWNER_ONLY);
        written.map_err(Error::io("write", &file)).map(|()| token)
    }
}

impl fmt::Display for PageSecret {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}
