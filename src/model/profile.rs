use serde::{Deserialize, Serialize};

use super::{Creature, Game, Side, is_default};
use crate::words::{Slug, Text};

/// A creature that is in no fight: an entry of a bestiary or of the library.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Profile<G: Game> {
    pub name: Text,
    /// What a search finds it by, besides its name: `Large Giant, CR 2`.
    pub about: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Side,
    pub sheet: G::Sheet,
    /// How much its file says is gone from each pool.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: Vec<(Slug, u32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub public_name: Text,
    /// A checksum of the entry as it was imported. If it no longer matches, the GM has edited it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub imported: Option<u32>,
}

impl<G: Game> Profile<G> {
    pub fn new(name: Text, side: Side, sheet: G::Sheet) -> Self {
        Self {
            name,
            about: G::about(&sheet).into(),
            side,
            sheet,
            ..Self::default()
        }
    }

    /// All of a creature that outlasts a fight.
    pub fn of(
        Creature {
            name,
            side,
            sheet,
            note,
            hidden,
            public_name,
            ..
        }: Creature<G>,
    ) -> Self {
        Self {
            note,
            hidden,
            public_name,
            ..Self::new(name, side, sheet)
        }
    }

    pub fn creature(self) -> Creature<G> {
        let Self {
            name,
            side,
            sheet,
            note,
            hidden,
            public_name,
            spent,
            ..
        } = self;
        Creature {
            spent: spent.into(),
            note,
            hidden,
            public_name,
            ..Creature::new(name, side, sheet)
        }
    }
}
