//! `NAME.link`: the secret in the link to the players' page. It is kept, so that phones carry on after a restart.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Disk, Error, RealDisk, read_text};

/// 128 random bits. They are compared as one number, so the time that takes tells a guesser nothing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Token(u128);

impl Token {
    pub(super) fn file(campaign: &Path) -> PathBuf {
        campaign.with_extension("link")
    }

    pub fn read(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().filter(|_| text.len() == 32).map(Self)
    }

    /// The campaign's own, which is made when it is first wanted.
    pub fn of(campaign: &Path) -> Result<Self, Error> {
        let kept = read_text(&RealDisk, &Self::file(campaign)).ok().and_then(|text| Self::read(text.trim()));
        kept.map_or_else(|| Self::renew(campaign), Ok)
    }

    /// From the generator that the system seeds, never from the dice, which `--seed` makes known.
    pub fn renew(campaign: &Path) -> Result<Self, Error> {
        let (token, file) = (Self(rand::random()), Self::file(campaign));
        RealDisk.replace(&file, format!("{token}\n").as_bytes()).map_err(Error::io("write", &file)).map(|()| token)
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}
