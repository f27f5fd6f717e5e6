//! A `NAME.ron` of format 1.

use serde::{Deserialize, Deserializer, Serialize};

use super::convert::{self, OldGame, Settler};
use super::shapes::{Campaign, Queue};
use super::with_old_game;
use crate::model::{Game, System, is_default};
use crate::store::snapshot::{SnapshotWriter, digest, in_layout, roster_entry};
use crate::store::{Error, LineRef, Place, Snapshot, Source};
use crate::words::Refusal;

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct File<O: OldGame> {
    version: u32,
    system: System,
    #[serde(default, skip_serializing_if = "is_default")]
    history: OldPlace,
    #[serde(deserialize_with = "checked")]
    pub campaign: Campaign<O>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub queue: Queue<O>,
    #[serde(default, skip_serializing)]
    digest: u32,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct OldPlace {
    head: Option<LineRef>,
    redo: Option<LineRef>,
    floor: Option<LineRef>,
}

/// Checking as it is read lets the error name the line.
fn checked<'de, O: OldGame, D: Deserializer<'de>>(from: D) -> Result<Campaign<O>, D::Error> {
    let campaign = Campaign::deserialize(from)?;
    convert::campaign(&campaign)
        .check()
        .map_err(serde::de::Error::custom)?;
    Ok(campaign)
}

/// An old snapshot in its own types.
pub struct OldSnapshot<O: OldGame> {
    pub file: File<O>,
    /// Its links lead to the lines of the old history.
    pub place: Place,
    is_edited: bool,
}

impl<O: OldGame> OldSnapshot<O> {
    pub fn read(source: &Source) -> Result<Self, Error> {
        let file: File<O> = source.read_whole()?;
        // Spaces and comments are no edit.
        let is_edited =
            file.digest != digest(&source.text) && file.digest != digest(&as_written(&file)?);
        let OldPlace { head, redo, floor } = file.history;
        let mut place = Place {
            head,
            redo,
            floor,
            ..Place::default()
        };
        if is_edited {
            place.stop_undo_here();
        }
        Ok(Self {
            file,
            place,
            is_edited,
        })
    }
}

/// The text that 0.1.0 wrote for this file.
fn as_written<O: OldGame>(file: &File<O>) -> Result<String, Refusal> {
    let mut file = file.clone();
    let roster = std::mem::take(&mut file.campaign.roster);
    let roster: String = roster.iter().map(roster_entry).collect::<Result<_, _>>()?;
    in_layout(&file, &roster)
}

/// The snapshot in the present model. Its place still links to the lines of the old history.
pub fn read<G: Game>(source: &Source) -> Result<Snapshot<G>, Error> {
    // The present format's text is what carries the state from the old game to the caller's.
    let (text, is_edited) = with_old_game!(source.system, O => {
        let old = OldSnapshot::<O>::read(source)?;
        let campaign = convert::campaign(&old.file.campaign);
        let mut settler = Settler::new();
        settler.content(&campaign).map_err(|flaw| source.locate(flaw))?;
        let state = settler.settle(convert::state(campaign, &old.file.queue)).state;
        (SnapshotWriter::default().write(&state, old.place)?, old.is_edited)
    });
    let converted = Source::new(&source.path, text)?.parse()?;
    Ok(Snapshot {
        is_edited,
        ..converted
    })
}
