use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;

use super::files::{Files, contents};
use super::housekeeping::make_way;
use super::{
    Disk, EXAMPLES, Error, Example, Library, Privacy, RealDisk, Store, backups, read_text,
};
use crate::limits;
use crate::model::{Game, State, System};
use crate::words::{Refusal, Text, fold, refuse, unknown};

/// Holds the path of the campaign that was last opened on the screen.
const LAST: &str = ".last";

/// The folder where campaigns are found by name.
#[derive(Debug, Clone)]
pub struct Saves {
    pub(super) folder: PathBuf,
}

/// A campaign's name is its file's.
pub fn name_of(path: &Path) -> Text {
    Text::new(path.file_stem().unwrap_or_default().to_string_lossy())
}

fn is_ron(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
}

impl Saves {
    /// With no folder named, the platform's data folder.
    pub fn new(folder: Option<PathBuf>) -> Result<Self, Error> {
        let native = || {
            etcetera::base_strategy::choose_native_strategy()
                .ok()
                .map(|base| base.data_dir().join("fray"))
        };
        let Some(folder) = folder.or_else(native) else {
            refuse!("there is no home folder; name one with --saves")
        };
        Ok(Self { folder })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn library(&self, system: System) -> Library {
        Library::new(&self.folder.join("library"), system)
    }

    /// The campaigns in the folder, with when each last changed, latest first.
    pub fn list(&self) -> Vec<(PathBuf, SystemTime)> {
        let paths = contents(&self.folder);
        let dated = |path: PathBuf| {
            Some((
                path.clone(),
                path.metadata()
                    .ok()
                    .filter(fs::Metadata::is_file)?
                    .modified()
                    .ok()?,
            ))
        };
        let mut campaigns: Vec<_> = paths
            .filter(|path| is_ron(path))
            .filter_map(dated)
            .collect();
        campaigns.sort_by(|one, other| other.1.cmp(&one.1).then_with(|| one.0.cmp(&other.0)));
        campaigns
    }

    /// Where a name, or a path ending in `.ron`, leads. There may be no file yet.
    pub fn path_for(&self, campaign: &str) -> Result<PathBuf, Refusal> {
        if is_ron(Path::new(campaign)) {
            return Ok(campaign.into());
        }
        let name = Text::new(campaign.trim());
        if name.is_empty() || name.chars().count() > limits::NAME {
            refuse!("a campaign's name has 1 to {} characters", limits::NAME);
        }
        if name.starts_with('.') || name.contains(['/', '\\', ':', '*', '?', '"', '<', '>', '|']) {
            refuse!(
                "a campaign's name holds none of / \\ : * ? \" < > | and starts with no dot; a path ends in .ron"
            );
        }
        let exact = self.folder.join(format!("{name}.ron"));
        if exact.exists() {
            return Ok(exact);
        }
        let alike: Vec<_> = self
            .list()
            .into_iter()
            .filter(|(path, _)| fold(&name_of(path)) == fold(&name))
            .collect();
        match &alike[..] {
            [] => Ok(exact),
            [(path, _)] => Ok(path.clone()),
            [(one, _), (other, _), ..] => {
                refuse!("\"{name}\" could be {} or {}", name_of(one), name_of(other))
            }
        }
    }

    /// A campaign that exists.
    pub fn find(&self, campaign: &str) -> Result<PathBuf, Error> {
        let path = self.path_for(campaign)?;
        if !path.exists() && !backups(&path).is_empty() {
            return Err(Error::Missing(path));
        }
        if !path.exists() && !is_ron(Path::new(campaign)) {
            let names: Vec<_> = self.list().iter().map(|(path, _)| name_of(path)).collect();
            refuse!(
                "{} (looked in {}); `fray new` makes one",
                unknown("campaign", campaign, &names),
                self.folder.display()
            );
        }
        Ok(path)
    }

    /// Like [`Self::find`], but an example leads to a copy in the folder, so that playing it leaves
    /// it as it was.
    pub fn find_to_play(&self, campaign: &str) -> Result<PathBuf, Error> {
        let path = self.path_for(campaign)?;
        let in_examples = || {
            path.canonicalize()
                .is_ok_and(|path| path.parent().is_some_and(|up| up.ends_with("examples")))
        };
        match EXAMPLES
            .iter()
            .find(|example| fold(example.name) == fold(&name_of(&path)))
        {
            Some(example) if in_examples() || !(path.exists() || is_ron(Path::new(campaign))) => {
                self.find(example.name)
                    .or_else(|_| self.copy_example(example))
            }
            _ => self.find(campaign),
        }
    }

    pub fn create<G: Game>(&self, campaign: &str) -> Result<PathBuf, Error> {
        let path = self.path_for(campaign)?;
        make_way(&path)?;
        Store::<G>::create(&RealDisk, &path, &State::default())?;
        Ok(path)
    }

    /// A fresh copy, under a name that is free.
    pub fn copy_example(&self, example: &Example) -> Result<PathBuf, Error> {
        let path = self.free_path(example.name);
        make_way(&path)?;
        write_new(&path, example.text, Privacy::default()).map(|()| path)
    }

    /// `NAME.ron`, else `NAME-2.ron` and so on.
    pub(super) fn free_path(&self, name: &str) -> PathBuf {
        self.first_path(name, |path| !RealDisk.exists(path))
    }

    /// Like [`Self::free_path`], with no history or backups left under the name either.
    pub(super) fn unused_path(&self, name: &str) -> PathBuf {
        let has_leftovers = |path: &Path| {
            Files::of(path)
                .companions()
                .iter()
                .any(|file| RealDisk.exists(file))
        };
        self.first_path(name, |path| !RealDisk.exists(path) && !has_leftovers(path))
    }

    fn first_path(&self, name: &str, is_free: impl Fn(&Path) -> bool) -> PathBuf {
        let first = self.folder.join(format!("{name}.ron"));
        let numbered = (2..).map(|number: u32| self.folder.join(format!("{name}-{number}.ron")));
        [first.clone()]
            .into_iter()
            .chain(numbered)
            .find(|path| is_free(path))
            .unwrap_or(first)
    }

    pub fn last(&self) -> Option<PathBuf> {
        let remembered = read_text(&RealDisk, &self.folder.join(LAST))
            .ok()
            .map(|text| self.folder.join(text));
        remembered
            .filter(|path| path.exists() || !backups(path).is_empty())
            .or_else(|| self.list().into_iter().next().map(|(path, _)| path))
    }

    /// A convenience: if it cannot be written, the next start opens the campaign that changed last.
    pub fn remember(&self, path: &Path) {
        let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());
        let file = self.folder.join(LAST);
        let text = path
            .strip_prefix(&self.folder)
            .unwrap_or(&absolute)
            .to_string_lossy();
        if read_text(&RealDisk, &file).ok().as_deref() != Some(&text) {
            let _ = fs::create_dir_all(&self.folder).and_then(|()| fs::write(file, &*text));
        }
    }
}

/// Never over a file.
pub fn write_new(path: &Path, text: &str, privacy: Privacy) -> Result<(), Error> {
    super::writer::must_be_vacant(&RealDisk, path)?;
    make_parent(path)?;
    RealDisk
        .replace(path, text.as_bytes(), privacy)
        .map_err(Error::io("write", path))
}

pub(super) fn make_parent(path: &Path) -> Result<(), Error> {
    path.parent().map_or(Ok(()), |folder| {
        fs::create_dir_all(folder).map_err(Error::io("make", folder))
    })
}
