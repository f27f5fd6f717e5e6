//! Keeping up with a campaign that another program plays. It takes no lock and writes nothing.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::Serialize;

use super::Board;
use crate::model::with_game;
use crate::play::ReadOnlyCampaign;
use crate::store::{Error, RealDisk, Saves, Source, read_text};

/// How often to look. Reading the file works on every system and shared folder, which file
/// notifications do not.
pub const GLANCE: Duration = Duration::from_millis(50);

/// The last board that could be read.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Sight {
    pub board: Board,
    /// False while the campaign cannot be read. The reason is withheld, since it may quote a
    /// secret.
    pub current: bool,
}

pub struct Follower {
    path: PathBuf,
    saves: Saves,
    text: Option<String>,
    pub sight: Sight,
}

fn project(path: &Path, text: String, saves: &Saves) -> Result<Board, Error> {
    let source = Source::new(path, text)?;
    with_game!(source.system, G => {
        let campaign = ReadOnlyCampaign::<G>::new(&source, saves)?;
        Ok(Board::of(&campaign.position()))
    })
}

impl Follower {
    pub fn new(path: &Path, saves: &Saves) -> Result<Self, Error> {
        let text = read_text(&RealDisk, path)?;
        let sight = Sight {
            board: project(path, text.clone(), saves)?,
            current: true,
        };
        Ok(Self {
            path: path.into(),
            saves: saves.clone(),
            text: Some(text),
            sight,
        })
    }

    /// Returns whether the players have anything new to see. A change to a secret is nothing new.
    pub fn look(&mut self) -> bool {
        let text = read_text(&RealDisk, &self.path).ok();
        if text == self.text {
            return false;
        }
        self.text.clone_from(&text);
        let sight = match text.and_then(|text| project(&self.path, text, &self.saves).ok()) {
            Some(board) => Sight {
                board,
                current: true,
            },
            None => Sight {
                current: false,
                ..self.sight.clone()
            },
        };
        std::mem::replace(&mut self.sight, sight) != self.sight
    }
}
