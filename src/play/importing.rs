//! Taking imported creatures into the library, and a party into a campaign.

use std::collections::HashMap;
use std::path::Path;

use super::Play;
use crate::command::Commands;
use crate::import::{self, Import, Imported, Skipped};
use crate::model::{Action, Arrival, Campaign, Profile, Side};
use crate::rules::check_name;
use crate::store::{Error, Fate, Library, RealDisk, Replace, read_text, stamped};
use crate::words::{Text, fold, refuse};

/// A file or a paste that has been read, and has changed nothing yet.
pub struct ImportSource {
    /// `monsters.json (5etools)`.
    pub source: String,
    pub imported: Imported,
}

impl ImportSource {
    pub fn from_file(path: &Path, progress: &mut dyn FnMut(usize)) -> Result<Self, Error> {
        let (format, imported) = import::read(&read_text(&RealDisk, path)?, progress)
            .map_err(|why| Error::unreadable(path, why))?;
        Ok(Self {
            source: format!("{} ({format})", path.display()),
            imported,
        })
    }

    pub fn from_paste(text: &str, progress: &mut dyn FnMut(usize)) -> Result<Self, Error> {
        if text.len() as u64 > crate::limits::FILE {
            refuse!("the paste is over {} MiB", crate::limits::FILE >> 20);
        }
        let (format, imported) = import::read(text, progress)?;
        Ok(Self {
            source: format!("the paste ({format})"),
            imported,
        })
    }
}

#[derive(Debug, Clone, Copy)]
pub struct ImportOptions {
    pub replace: Replace,
    /// If false, only the report is made.
    pub write: bool,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self {
            replace: Replace::Unedited,
            write: true,
        }
    }
}

/// What came in, and what became of it.
#[derive(Default)]
pub struct ImportReport<G: Commands> {
    pub sources: Vec<String>,
    pub import: Import<G>,
    /// One for each creature.
    pub fates: Vec<Fate>,
    /// The player characters that joined the roster.
    pub joined: Vec<Text>,
    /// Those that it already had, with other figures.
    pub stayed: Vec<Text>,
}

impl<G: Commands> ImportReport<G> {
    /// Refuses a parcel of the other game. Of two creatures with one name, the first is taken.
    pub fn gather(import_sources: Vec<ImportSource>) -> Result<Self, Error> {
        let mut all = Self::default();
        let mut seen = HashMap::new();
        for ImportSource { source, imported } in import_sources {
            let game = imported.system().title();
            let Some(Import {
                creatures,
                skipped,
                assumed,
                assumed_sides,
            }) = G::claim(imported)
            else {
                refuse!(
                    "{source} is for {game}, and this campaign is {}",
                    G::SYSTEM.title()
                );
            };
            all.sources.push(source);
            all.import.skipped.extend(skipped);
            all.import.assumed.extend(assumed);
            all.import.assumed_sides.extend(assumed_sides);
            for profile in creatures {
                let profile = stamped(profile)?;
                let taken = &mut all.import.creatures;
                let twin = *seen.entry(fold(&profile.name)).or_insert(taken.len());
                let why = match (
                    check_name::<G>(&Default::default(), &profile.name, None),
                    taken.get(twin),
                ) {
                    (Err(why), _) => why.to_string(),
                    (_, Some(first)) if *first == profile => continue,
                    (_, Some(_)) => "another creature of that name came first".into(),
                    (Ok(()), None) => {
                        taken.push(profile);
                        continue;
                    }
                };
                if twin == taken.len() {
                    seen.remove(&fold(&profile.name));
                }
                all.import.skipped.push(Skipped {
                    name: profile.name,
                    why: why.into(),
                });
            }
        }
        Ok(all)
    }

    /// Returns the player characters whose names the roster lacks.
    pub fn meet(&mut self, campaign: &Campaign<G>) -> Vec<Profile<G>> {
        let held: HashMap<_, _> = campaign
            .roster
            .iter()
            .map(|creature| (fold(&creature.name), creature))
            .collect();
        let mut newcomers = Vec::new();
        for profile in self
            .import
            .creatures
            .iter()
            .filter(|profile| profile.side == Side::Pc)
        {
            match held.get(&fold(&profile.name)) {
                Some(own) if G::rested(&own.sheet) == G::rested(&profile.sheet) => {}
                Some(_) => self.stayed.push(profile.name.clone()),
                None => newcomers.push(profile.clone()),
            }
        }
        self.joined = newcomers
            .iter()
            .map(|profile| profile.name.clone())
            .collect();
        newcomers
    }

    pub fn add_profiles(
        &mut self,
        library: &mut Library,
        options: ImportOptions,
    ) -> Result<(), Error> {
        if self.import.creatures.is_empty() {
            return Ok(());
        }
        library
            .add_profiles(&self.import.creatures, options.replace, options.write)
            .map(|fates| self.fates = fates)
    }
}

impl<G: Commands> Play<G> {
    /// Everything goes in the library. Player characters join the roster too, unless it has their
    /// names.
    pub fn import(
        &mut self,
        import_sources: Vec<ImportSource>,
        options: ImportOptions,
    ) -> Result<ImportReport<G>, Error> {
        let mut report = ImportReport::<G>::gather(import_sources)?;
        let party = report.meet(self.campaign());
        if !party.is_empty() && !self.asks().is_empty() {
            refuse!(
                "characters cannot join while a question is open: answer it, or put it off with `later`"
            );
        }
        if self.campaign().roster.len() + party.len() > crate::limits::CREATURES {
            refuse!(
                "{} characters are more than the roster can hold",
                party.len()
            );
        }
        report.add_profiles(&mut self.library, options)?;
        if options.write && !party.is_empty() {
            let join = |profile: Profile<G>| {
                Action::Join(Box::new(Arrival {
                    creature: profile.creature(),
                    count: 1,
                }))
            };
            self.act(
                party.into_iter().map(join).collect(),
                &"import a party".into(),
            )?;
            report
                .joined
                .retain(|name| self.campaign().roster.iter().any(|held| held.name == *name));
        }
        Ok(report)
    }
}
