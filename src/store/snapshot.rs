//! `NAME.ron`: the whole campaign, readable and editable by hand.

use std::borrow::Cow;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ron::extensions::Extensions;
use ron::ser::PrettyConfig;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use super::abridged::Abridged;
use super::{Disk, Error, Place, format_1, read_text};
use crate::content;
use crate::model::{
    Campaign, Creature, CreatureId, Game, Queue, Roster, State, System, is_default,
};
use crate::words::Refusal;

/// The format that this build writes, and the newest that it reads.
pub const VERSION: u32 = 2;

const PREAMBLE: &str =
    "// A Fray campaign. You may edit it; Fray keeps your changes, and undo stops at them.\n";

#[derive(Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
struct File<'a, G: Game> {
    version: u32,
    system: System,
    #[serde(default, skip_serializing_if = "is_default")]
    history: Place,
    #[serde(deserialize_with = "checked")]
    campaign: Cow<'a, Campaign<G>>,
    #[serde(default, skip_serializing_if = "is_default")]
    queue: Cow<'a, Queue<G>>,
    /// Of the text from `campaign` up to here, as Fray wrote it.
    #[serde(default, skip_serializing)]
    digest: u32,
}

fn checked<'de, 'a, G: Game, D: Deserializer<'de>>(
    from: D,
) -> Result<Cow<'a, Campaign<G>>, D::Error> {
    let campaign = Campaign::deserialize(from)?;
    campaign
        .check()
        .map(|()| Cow::Owned(campaign))
        .map_err(serde::de::Error::custom)
}

/// Of the lines from `campaign` on, without their indentation.
pub(super) fn digest(text: &str) -> u32 {
    let lines = text
        .lines()
        .map(str::trim_ascii)
        .skip_while(|line| !line.starts_with("campaign:"));
    let kept: String = lines.filter(|line| !line.starts_with("digest:")).collect();
    crc32fast::hash(kept.as_bytes())
}

fn style(depth: usize) -> PrettyConfig {
    PrettyConfig::new()
        .depth_limit(depth)
        .indentor("  ")
        .new_line("\n")
}

/// One creature, as it stands in the roster.
pub(super) fn roster_entry(creature: &impl Serialize) -> Result<String, Refusal> {
    let text = content::ron()
        .to_string_pretty(creature, style(2))
        .map_err(|error| Refusal::new(error.to_string()))?;
    Ok(format!("\n{text},").replace('\n', "\n      "))
}

/// The text of a file whose roster is empty, with these entries put in that.
pub(super) fn in_layout(file: &impl Serialize, roster: &str) -> Result<String, Refusal> {
    let text = ron::ser::to_string_pretty(file, style(5).extensions(Extensions::IMPLICIT_SOME))
        .map_err(|error| Refusal::new(error.to_string()))?;
    // No string holds a line break, so only the roster itself can match.
    Ok(text.replacen(
        "\n    roster: []",
        &format!("\n    roster: [{roster}\n    ]"),
        1,
    ))
}

/// Writes snapshots. It keeps each creature's text from the last, since a step changes few of them.
#[derive(Default)]
pub(super) struct SnapshotWriter<G: Game>(HashMap<CreatureId, (Arc<Creature<G>>, String)>);

impl<G: Game> SnapshotWriter<G> {
    pub fn write(&mut self, state: &State<G>, history: Place) -> Result<String, Refusal> {
        let mut earlier = std::mem::take(&mut self.0);
        let mut roster = String::new();
        for creature in state.campaign.roster.shared() {
            let text = match earlier
                .remove(&creature.id)
                .filter(|(then, _)| Arc::ptr_eq(then, creature))
            {
                Some((_, text)) => text,
                None => roster_entry(&**creature)?,
            };
            roster += &text;
            self.0.insert(creature.id, (creature.clone(), text));
        }
        let campaign = Cow::Owned(Campaign {
            roster: Roster::default(),
            ..state.campaign.clone()
        });
        let file = File {
            version: VERSION,
            system: G::SYSTEM,
            history,
            campaign,
            queue: Cow::Borrowed(&state.queue),
            digest: 0,
        };
        let text = in_layout(&file, &roster)?;
        Ok(format!(
            "{PREAMBLE}{}  digest: {},\n)\n",
            text.strip_suffix(')').unwrap_or(&text),
            digest(&text)
        ))
    }
}

pub struct Snapshot<G: Game> {
    pub state: State<G>,
    pub place: Place,
    /// A value in it has been changed by hand.
    pub is_edited: bool,
}

/// A snapshot that is known to be ours, in a format that this build reads.
pub struct Source {
    pub path: PathBuf,
    pub system: System,
    pub(super) version: u32,
    pub(super) text: String,
}

impl Source {
    pub fn read(disk: &dyn Disk, path: &Path) -> Result<Self, Error> {
        Self::new(path, read_text(disk, path)?)
    }

    pub fn new(path: &Path, text: String) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header<S> {
            version: u32,
            system: S,
        }
        if text.trim().is_empty() {
            return Err(Error::unreadable(
                path,
                "line 1: it is empty, and so not a Fray campaign",
            ));
        }
        let check_version = |version| match version {
            1..=VERSION => Ok(()),
            0 => Err("is no version of Fray's format"),
            _ => Err("is from a newer Fray; upgrade to open it"),
        };
        // Where the header stands as Fray writes it, the rest need not be gone through twice.
        let head = text
            .split_once("\n  campaign:")
            .and_then(|(head, _)| content::read(&format!("{head})")).ok());
        let (version, system) =
            match head.map_or_else(|| content::read::<Header<System>>(&text), Ok) {
                Ok(Header { version, system }) => (Some(version), Ok(system)),
                // A newer format may name a game that this build has never heard of.
                Err(why) => (
                    content::read::<Header<serde::de::IgnoredAny>>(&text)
                        .ok()
                        .map(|header| header.version),
                    Err(why),
                ),
            };
        if let Some((version, Err(why))) = version.map(|version| (version, check_version(version)))
        {
            let line = text
                .lines()
                .position(|line| line.contains("version:"))
                .unwrap_or(0)
                + 1;
            return Err(Error::unreadable(
                path,
                format!("line {line}: version {version} {why}"),
            ));
        }
        let system = system.map_err(|why| {
            Error::unreadable(
                path,
                format!("{why}; it is damaged, or not a Fray campaign"),
            )
        })?;
        Ok(Self {
            path: path.into(),
            system,
            version: version.unwrap_or(VERSION),
            text,
        })
    }

    /// Gives a fault in the campaign's house rules its line.
    pub fn locate(&self, flaw: content::Flaw) -> Error {
        Error::unreadable(&self.path, flaw.at_line_in(&self.text))
    }

    pub fn parse<G: Game>(&self) -> Result<Snapshot<G>, Error> {
        if self.system != G::SYSTEM {
            return Err(Error::unreadable(
                &self.path,
                format!("it is now a campaign of {}", self.system.title()),
            ));
        }
        if self.version == format_1::VERSION {
            return format_1::read_snapshot(self);
        }
        let found_digest = digest(&self.text);
        let file = match self
            .read_abridged::<G>()
            .filter(|file| file.digest == found_digest)
        {
            Some(file) => file,
            None => self.read_whole()?,
        };
        let mut place = file.history;
        let state = State {
            campaign: file.campaign.into_owned(),
            queue: file.queue.into_owned(),
        };
        // Spaces and comments are no edit: with those alone, Fray would write just what it wrote
        // before.
        let is_edited = file.digest != found_digest
            && file.digest != digest(&SnapshotWriter::default().write(&state, place)?);
        if is_edited {
            place.stop_undo_here();
        }
        Ok(Snapshot {
            state,
            place,
            is_edited,
        })
    }

    fn read_abridged<G: Game>(&self) -> Option<File<'static, G>> {
        let abridged = Abridged::new(&self.text);
        let mut file: File<G> = content::read(&abridged.text).ok()?;
        abridged.restore(&mut file.campaign.to_mut().roster)?;
        Some(file)
    }

    pub(super) fn read_whole<T: DeserializeOwned>(&self) -> Result<T, Error> {
        content::read(&self.text).map_err(|why| {
            let is_ron = content::read::<serde::de::IgnoredAny>(&self.text).is_ok();
            Error::unreadable(
                &self.path,
                format!("{why}{}", if is_ron { "" } else { "; it is damaged" }),
            )
        })
    }
}
