//! Taking imported creatures into the library, and a party and encounters into a campaign.

use std::collections::HashMap;

use super::{ImportSource, KnownFoes, Play};
use crate::command::Commands;
use crate::engine::Intent;
use crate::import::{Import, Skipped};
use crate::limits;
use crate::model::{Action, Arrival, Campaign, Creature, Encounter, Profile, Side};
use crate::rules::{SheetEdit, check_name};
use crate::store::{Error, Fate, Library, Replace, stamped};
use crate::words::{Refusal, Text, fold, refuse};

#[derive(Debug, Clone, Copy)]
pub struct ImportOptions {
    pub replace: Replace,
    /// If false, only the report is made.
    pub write: bool,
    /// Characters in the roster take the figures that a list gives.
    pub update: bool,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self {
            replace: Replace::Unedited,
            write: true,
            update: false,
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
    /// Those that it already had, and that now have the file's figures.
    pub updated: Vec<Text>,
    /// Those that [`ImportOptions::update`] would change.
    pub outdated: Vec<Text>,
    /// Those that it already had, and that cannot take the file's figures.
    pub stayed: Vec<Text>,
    /// The encounters that the campaign has, as the file gives them. `None` with no campaign.
    pub prepared: Option<Vec<Text>>,
}

impl<G: Commands> ImportReport<G> {
    /// Refuses a parcel of the other game. Of two creatures with one name, the first is taken.
    pub fn gather(import_sources: Vec<ImportSource>, library: &Library) -> Result<Self, Error> {
        let mut all = Self::default();
        let mut seen = HashMap::new();
        for ImportSource { source, imported } in import_sources {
            let game = imported.system().title();
            let Some(mut import) = G::claim(imported) else {
                refuse!(
                    "{source} is for {game}, and this campaign is {}",
                    G::SYSTEM.title()
                );
            };
            all.sources.push(source);
            let creatures = std::mem::take(&mut import.creatures);
            all.import.append(import);
            for mut profile in creatures {
                G::complete_from(library, &mut profile.sheet)?;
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

    /// Finds what each player character and each encounter of the import does to the campaign.
    pub fn meet(
        &mut self,
        campaign: &Campaign<G>,
        library: &Library,
        options: ImportOptions,
    ) -> CampaignChanges<G> {
        if let Some(edition) = G::edition(campaign) {
            self.import.note_other_editions(edition);
        }
        let held: HashMap<_, _> = campaign
            .roster
            .iter()
            .map(|creature| (fold(&creature.name), creature))
            .collect();
        let mut changes = CampaignChanges::default();
        for profile in self
            .import
            .creatures
            .iter()
            .filter(|it| it.side == Side::Pc)
        {
            let name = profile.name.clone();
            let Some(own) = held.get(&fold(&name)) else {
                self.joined.push(name);
                changes.newcomers.push(profile.clone());
                continue;
            };
            let whole = G::updated(&own.sheet, &profile.sheet);
            let may_change = whole.is_some() || options.update;
            let revised = || {
                let revision = self.import.revisions.get(&fold(&name))?;
                let mut sheet = revision.applied_to(&own.sheet).ok()?;
                G::complete_from(library, &mut sheet).ok()?;
                Some(sheet)
            };
            match whole.or_else(revised).filter(|_| own.side != Side::Foe) {
                Some(sheet) if sheet == own.sheet => {}
                Some(sheet) if G::check(&sheet).is_err() => self.stayed.push(name),
                Some(sheet) if may_change => {
                    self.updated.push(name);
                    changes.updates.push(update(own, sheet));
                }
                Some(_) => self.outdated.push(name),
                None if G::rested(&own.sheet) == G::rested(&profile.sheet) => {}
                None => self.stayed.push(name),
            }
        }
        changes.encounters = self.new_encounters(campaign);
        changes
    }

    /// Skips each that the campaign cannot take.
    fn new_encounters(&mut self, campaign: &Campaign<G>) -> Vec<Encounter<G>> {
        let mut held = campaign.encounters.to_vec();
        let prepared = self.prepared.insert(Vec::new());
        for encounter in &self.import.encounters {
            let name = encounter.name.clone();
            match add_encounter(&mut held, encounter) {
                Ok(()) => prepared.push(name),
                Err(why) => self.import.skipped.push(Skipped {
                    name,
                    why: why.to_string().into(),
                }),
            }
        }
        held.split_off(campaign.encounters.len())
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

/// One that is already there, creature for creature, is not added again.
fn add_encounter<G: Commands>(
    held: &mut Vec<Encounter<G>>,
    new: &Encounter<G>,
) -> Result<(), Refusal> {
    for group in &new.groups {
        check_name::<G>(&Campaign::default(), &group.creature.name, None)?;
    }
    match held.iter().find(|it| fold(&it.name) == fold(&new.name)) {
        Some(namesake) if namesake.groups == new.groups => {}
        Some(_) => refuse!(
            "the campaign has another encounter of that name, which `encounter drop` removes"
        ),
        None if held.len() >= limits::ROWS => {
            refuse!("a campaign holds at most {} encounters", limits::ROWS)
        }
        None => held.push(new.clone()),
    }
    Ok(())
}

/// What an import does to a campaign.
#[derive(Default)]
pub struct CampaignChanges<G: Commands> {
    updates: Vec<SheetEdit<G>>,
    newcomers: Vec<Profile<G>>,
    encounters: Vec<Encounter<G>>,
}

fn update<G: Commands>(held: &Creature<G>, sheet: G::Sheet) -> SheetEdit<G> {
    SheetEdit {
        creature: Creature {
            sheet,
            ..held.clone()
        },
        change: "updated from its file".into(),
    }
}

impl<G: Commands> CampaignChanges<G> {
    /// The updates come first, since a newcomer may be asked for its initiative.
    fn intents(self) -> Vec<Intent<G>> {
        let join = |profile: Profile<G>| {
            Action::Join(Box::new(Arrival {
                creature: profile.creature(),
                count: 1,
            }))
        };
        let mut intents = Vec::new();
        if !self.updates.is_empty() {
            intents.push(Intent::EditSheets(self.updates));
        }
        let mut preparations = Vec::new();
        for Encounter { name, groups } in self.encounters {
            preparations.extend(groups.into_iter().map(|group| Action::Prepare {
                encounter: name.clone(),
                arrival: Some(Box::new(group)),
            }));
        }
        if !preparations.is_empty() {
            intents.push(Intent::Act(preparations));
        }
        if !self.newcomers.is_empty() {
            intents.push(Intent::Act(self.newcomers.into_iter().map(join).collect()));
        }
        intents
    }
}

impl<G: Commands> Play<G> {
    pub fn known_foes(&self) -> KnownFoes<'_> {
        KnownFoes::new(self.saves(), G::edition(self.campaign()))
    }

    /// Everything goes in the library. Player characters join the roster too, or update their
    /// namesakes there.
    pub fn import(
        &mut self,
        import_sources: Vec<ImportSource>,
        options: ImportOptions,
    ) -> Result<ImportReport<G>, Error> {
        let mut report = ImportReport::<G>::gather(import_sources, &self.library)?;
        let changes = report.meet(self.campaign(), &self.library, options);
        let newcomers = changes.newcomers.len();
        let intents = changes.intents();
        if !intents.is_empty() && !self.asks().is_empty() {
            refuse!(
                "an import cannot change the campaign while a question is open: answer it, or put it off with `later`"
            );
        }
        if self.campaign().roster.len() + newcomers > limits::CREATURES {
            refuse!("{newcomers} characters are more than the roster can hold");
        }
        report.add_profiles(&mut self.library, options)?;
        if options.write && !intents.is_empty() {
            let line = match report.import.encounters.is_empty() {
                true => "import a party",
                false => "import encounters",
            };
            self.carry_out(intents, &line.into())?;
            report
                .joined
                .retain(|name| self.campaign().roster.iter().any(|held| held.name == *name));
        }
        Ok(report)
    }
}
