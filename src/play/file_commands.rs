//! Commands that reach beyond the campaign's own file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Play, Response};
use crate::command::{Commands, FileCommand, Order, ShelfEntry};
use crate::content::HouseTable;
use crate::engine::Intent;
use crate::model::{Action, Campaign, Line};
use crate::store::{self, Error, Fate, RealDisk, Replace, name_of, read_text};
use crate::words::{Refusal, Slug, Text, counted, listed, quoted};

impl<G: Commands> Play<G> {
    pub(super) fn run_file_command(
        &mut self,
        file_command: FileCommand<G>,
        line: &Line,
    ) -> Result<Response, Error> {
        let words = match file_command {
            FileCommand::Keep(profiles) => {
                self.library.keep_as_private_as(self.store.privacy());
                let fates = self
                    .library
                    .add_profiles(&profiles, Replace::Anything, true)?;
                let replaced = if fates.contains(&Fate::Replaced) {
                    "; `library restore` brings back what it replaced"
                } else {
                    ""
                };
                format!(
                    "Kept in the library: {}{replaced}",
                    listed(profiles.iter().map(|profile| &profile.name), "and")
                )
            }
            FileCommand::Put(name, profile) => {
                self.library.put(&name, profile.as_deref())?;
                let done = if profile.is_some() {
                    "changed in"
                } else {
                    "removed from"
                };
                format!("{name} is {done} the library; `library restore {name}` takes that back")
            }
            FileCommand::Restore(typed) => {
                format!("{} is back in the library", self.library.restore(&typed)?)
            }
            FileCommand::PutSpell(name, entry) => self.put_spell(&name, entry)?,
            FileCommand::RestoreSpell(typed) => {
                let name = self.library.spells.restore(&typed)?;
                format!("{name} is back in the library")
            }
            FileCommand::PutTechniques(entries) => self.put_techniques(&entries)?,
            FileCommand::ExportTechniques(path, text) => {
                let folder = path
                    .parent()
                    .filter(|folder| !folder.as_os_str().is_empty());
                if let Some(missing) = folder.filter(|folder| !folder.is_dir()) {
                    return Err(Error::from(Refusal::new(format!(
                        "there is no folder {}",
                        missing.display()
                    ))));
                }
                store::write_new(&path, &text, self.store.privacy())?;
                format!(
                    "Wrote {}. In any library, `technique import` reads it",
                    path.display()
                )
            }
            FileCommand::ImportTechniques(path) => return self.import_techniques(&path, line),
            FileCommand::Import(order) => return Ok(Response::Import(order)),
            FileCommand::Share(sharing) => return Ok(Response::Share(sharing)),
            FileCommand::ExportTable(name, path) => {
                let table = table::<G>(name)?;
                let given = path.as_ref().map(|path| format!(" {}", path.display()));
                let path = path.unwrap_or_else(|| self.usual_file(name));
                let text =
                    (table.own)(&self.campaign().house).unwrap_or_else(|| table.standard.into());
                store::write_new(&path, &text, self.store.privacy())?;
                format!(
                    "Wrote {}. Edit it, then `house use {name}{}`",
                    path.display(),
                    given.unwrap_or_default()
                )
            }
            FileCommand::UseTable(name, path) => {
                return self.use_table(
                    name,
                    Some(path.unwrap_or_else(|| self.usual_file(name))),
                    line,
                );
            }
            FileCommand::ResetTable(name) => return self.use_table(name, None, line),
        };
        Ok(Response::Told(words))
    }

    fn put_spell(&mut self, name: &str, entry: Option<String>) -> Result<String, Error> {
        let is_removed = entry.is_none();
        self.library.keep_as_private_as(self.store.privacy());
        let fates = self.library.spells.set(&[(name, entry.as_deref())])?;
        let fate = fates.first().copied().unwrap_or(Fate::Unchanged);
        let way_back = format!("`spell {} restore` takes that back", quoted(name));
        Ok(match fate {
            Fate::Added => format!("{name} is in the library: `cast {}`", Slug::new(name)),
            Fate::Replaced if is_removed => {
                format!("{name} is removed from the library; {way_back}")
            }
            Fate::Replaced => format!("{name} is changed in the library; {way_back}"),
            Fate::Unchanged | Fate::Withheld => format!("{name} is as it was"),
        })
    }

    fn put_techniques(&mut self, entries: &[ShelfEntry]) -> Result<String, Error> {
        self.library.keep_as_private_as(self.store.privacy());
        let new: Vec<_> = entries
            .iter()
            .map(|entry| (&*entry.name, entry.text.as_deref()))
            .collect();
        let fates = self.library.techniques.set(&new)?;
        let with_fate = |wanted: Fate| {
            let paired = entries.iter().zip(&fates);
            paired
                .filter(|(_, fate)| **fate == wanted)
                .map(|(entry, _)| &entry.name)
                .collect::<Vec<_>>()
        };
        Ok(match (entries, &fates[..]) {
            ([ShelfEntry { name, .. }], [Fate::Added]) => {
                format!("{name} is in the library: `set WHO techniques=+{name}` gives it")
            }
            ([ShelfEntry { name, text }], [Fate::Replaced]) => {
                let done = if text.is_some() {
                    "changed in"
                } else {
                    "removed from"
                };
                format!("{name} is {done} the library; `technique restore {name}` takes that back")
            }
            ([ShelfEntry { name, .. }], _) => format!("{name} is as it was"),
            _ => {
                let mut words = format!(
                    "{} read, of which {} new to the library",
                    counted(entries.len(), "technique"),
                    with_fate(Fate::Added).len()
                );
                let replaced = with_fate(Fate::Replaced);
                if !replaced.is_empty() {
                    words += &format!(
                        ". Replaced: {}; `technique restore NAME` brings yours back",
                        listed(replaced, "and")
                    );
                }
                words
            }
        })
    }

    /// Sheets that have one of them, or were waiting for its line, get it too.
    fn import_techniques(&mut self, path: &Path, line: &Line) -> Result<Response, Error> {
        let text = read_text(&RealDisk, path)?;
        let order = G::import_techniques(self.context(), &text)
            .map_err(|why| Refusal::new(format!("{}, {why}", path.display())))?;
        let (edits, keeping) = match order {
            Order::EditAndKeep(edits, keeping) => (edits, keeping),
            Order::FileCommand(keeping) => (Vec::new(), keeping),
            _ => return Err(Refusal::new("that file changes nothing").into()),
        };
        let response = self.run_file_command(keeping, line)?;
        if !edits.is_empty() {
            self.carry_out(vec![Intent::EditSheets(edits)], line)?;
        }
        Ok(response)
    }

    fn usual_file(&self, table: &str) -> PathBuf {
        self.path()
            .with_file_name("house-rules")
            .join(format!("{}-{table}.ron", name_of(self.path())))
    }

    /// The table is copied into the campaign, so it travels with that.
    fn use_table(
        &mut self,
        name: &str,
        path: Option<PathBuf>,
        line: &Line,
    ) -> Result<Response, Error> {
        let text = path
            .as_ref()
            .map(|path| read_text(&RealDisk, path))
            .transpose()?;
        let table = table::<G>(name)?;
        let mut house = G::House::clone(&self.campaign().house);
        let house = (table.set)(&mut house, text.as_deref()).and_then(|()| {
            let tried = Campaign {
                house: Arc::new(house),
                ..Campaign::default()
            };
            G::content(&tried)
                .map(|_| tried.house)
                .map_err(|flaw| flaw.at_line_in(text.as_deref().unwrap_or_default()))
        });
        let house = house.map_err(|why| match &path {
            Some(path) => Refusal::new(format!("{}, {why}", path.display())),
            None => why,
        })?;
        let change = Text::new(format!(
            "the {name} table is {}",
            if text.is_some() {
                "this campaign's own"
            } else {
                "the standard one"
            }
        ));
        self.act(vec![Action::House { house, change }], line)
            .map(Response::Played)
    }
}

fn table<G: Commands>(name: &str) -> Result<HouseTable<G::House>, Refusal> {
    crate::words::pick(
        "table",
        name,
        G::house_tables()
            .into_iter()
            .map(|table| (table.name, table)),
    )
}
