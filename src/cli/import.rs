//! `fray import`.

use std::io::{self, IsTerminal, Write};
use std::rc::Rc;

use serde_json::Value;

use super::arguments::Import;
use super::{Failure, Output};
use crate::command::{Commands, Context};
use crate::dice::Random;
use crate::model::{Campaign, System, with_game};
use crate::play::{ImportOptions, ImportReport, ImportText, KnownFoes, Play};
use crate::store::{RealDisk, Replace, Saves, Source};
use crate::view::{Describe, Row, import_report};
use crate::words::{Refusal, Word, refuse};

/// Only a long import says anything, and only to a person.
pub fn show_progress(read: usize) {
    if read > 0 && read.is_multiple_of(500) && io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "Reading: {read} so far\r");
    }
}

/// The same report in both forms.
#[derive(Default)]
struct Summary {
    rows: Vec<Row>,
    lists: [Vec<Value>; 5],
    count: usize,
    /// Why the first creature to be skipped was.
    fault: Option<String>,
}

impl Summary {
    fn add<G: Describe>(
        &mut self,
        report: &ImportReport<G>,
        saves: &Saves,
        as_json: bool,
    ) -> Result<(), Refusal> {
        self.rows.extend(import_report::report(report));
        self.count += report.import.creatures.len() + report.prepared.as_ref().map_or(0, Vec::len);
        let fault = report
            .import
            .skipped
            .first()
            .map(|skipped| format!(" ({}: {})", skipped.name, skipped.why));
        self.fault = self.fault.take().or(fault);
        if as_json {
            let campaign = Campaign::default();
            let context = Context {
                offers: &[],
                campaign: &campaign,
                content: &G::content(&campaign)?,
                library: &saves.library(G::SYSTEM),
            };
            self.lists
                .iter_mut()
                .zip(import_report::json(context, report))
                .for_each(|(list, items)| list.extend(items));
        }
        Ok(())
    }
}

/// Every file is read before anything is written, so one that fails changes nothing.
pub fn run(
    Import {
        files,
        into,
        dry_run,
        json,
        replace,
        update,
    }: Import,
    saves: &Saves,
    seed: Option<u64>,
    out: &mut Output,
) -> Result<(), Failure> {
    let options = ImportOptions {
        replace: if replace {
            Replace::Anything
        } else {
            Replace::Unedited
        },
        write: !dry_run,
        update,
    };
    let source = into
        .map(|campaign| {
            Source::read(
                &RealDisk,
                &if dry_run {
                    saves.find(&campaign)?
                } else {
                    saves.find_to_play(&campaign)?
                },
            )
        })
        .transpose()?;
    let edition = match &source {
        Some(source) => {
            with_game!(source.system, G => G::edition(&source.parse::<G>()?.state.campaign))
        }
        None => None,
    };
    let known_foes = KnownFoes::new(saves, edition);
    let mut import_sources = files
        .iter()
        .map(|file| ImportText::from_file(file)?.read(&known_foes, &mut show_progress))
        .collect::<Result<Vec<_>, _>>()?;
    drop(known_foes);
    let mut summary = Summary::default();
    match source {
        Some(source) if dry_run => with_game!(source.system, G => {
            let mut library = saves.library(source.system);
            let mut report = ImportReport::<G>::gather(import_sources, &library)?;
            report.meet(&source.parse::<G>()?.state.campaign, &library, options);
            report.add_profiles(&mut library, options)?;
            summary.add(&report, saves, json)?;
        }),
        Some(source) => with_game!(source.system, G => {
            let dice = Box::new(Random::new(seed));
            let mut play = Play::<G>::open(Rc::new(RealDisk), source, saves, dice)?;
            summary.add(&play.import(import_sources, options)?, saves, json)?;
        }),
        None => {
            for &system in System::ALL {
                let own: Vec<_> = import_sources
                    .extract_if(.., |import_source| {
                        import_source.imported.system() == system
                    })
                    .collect();
                if !own.is_empty() {
                    with_game!(system, G => {
                        let mut library = saves.library(system);
                        let mut report = ImportReport::<G>::gather(own, &library)?;
                        report.add_profiles(&mut library, options)?;
                        summary.add(&report, saves, json)?;
                    });
                }
            }
        }
    }
    let [creatures, skipped, assumed, remarks, encounters] = summary.lists;
    match json {
        true => out.json(&Value::from_iter(
            [
                ("creatures", creatures),
                ("skipped", skipped),
                ("assumed", assumed),
                ("remarks", remarks),
                ("encounters", encounters),
            ]
            .map(|(key, list)| (key, Value::Array(list))),
        ))?,
        false => out.lines(
            summary
                .rows
                .iter()
                .map(Row::to_string)
                .chain(dry_run.then(|| "This was a dry run: nothing was written.".into())),
        )?,
    }
    if summary.count == 0 {
        refuse!(
            "no creature could be read{}, so nothing was changed",
            summary.fault.unwrap_or_default()
        );
    }
    Ok(())
}
