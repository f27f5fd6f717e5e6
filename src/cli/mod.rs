//! The program's arguments and subcommands, and line mode.

mod arguments;
mod campaigns;
mod forecast;
mod import;
mod keys;
mod line_mode;
mod log;
mod man;
mod odds;
mod output;
mod phones;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;
use std::rc::Rc;

use clap::{CommandFactory, Parser};

pub use arguments::Arguments;
use arguments::Subcommand;
use output::Output;

use crate::dice::Random;
use crate::model::with_game;
use crate::play::{Play, ReadOnlyCampaign};
use crate::store::{self, RealDisk, Saves, Source, name_of};
use crate::tui;
use crate::view::{Describe, json, status};
use crate::words::{Refusal, Text};

#[derive(Debug, thiserror::Error)]
enum Failure {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output has seen enough, as `head` does.
        Err(Failure::Io(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(failure) => {
            output::complain(&Text::new(failure.to_string()));
            if let Failure::Store(error) = failure
                && let Some(path) = error.restorable()
            {
                output::complain(&Text::new(format!(
                    "it has backups: `fray campaign restore \"{}\"` restores the latest",
                    path.display()
                )));
            }
            ExitCode::FAILURE
        }
    }
}

fn run(
    Arguments {
        saves,
        keys,
        ascii,
        campaign,
        seed,
        subcommand,
    }: Arguments,
) -> Result<(), Failure> {
    let look = tui::Look {
        ascii,
        colour: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
    };
    let saves = Saves::new(saves)?;
    let mut out = Output::new(look);
    match subcommand {
        None => {
            let named = campaign
                .map(|campaign| saves.find_to_play(&campaign))
                .transpose()?;
            let keymap = keys::load(keys)?;
            Ok(tui::run(tui::App::new(saves, named, look, keymap, seed)?)?)
        }
        Some(Subcommand::New { campaign, system }) => {
            let path = with_game!(system, G => saves.create::<G>(&campaign))?;
            Ok(out.line(format!(
                "Made {}, a campaign for {}: {}",
                name_of(&path),
                system.title(),
                path.display()
            ))?)
        }
        Some(Subcommand::Run { campaign }) => {
            let source = Source::read(&RealDisk, &saves.find_to_play(&campaign)?)?;
            let disk = Rc::new(RealDisk);
            let dice = Box::new(Random::new(seed));
            with_game!(source.system, G => {
                let play = Play::<G>::open(disk, source, &saves, dice)?;
                line_mode::run(play, &mut out)
            })
        }
        Some(Subcommand::Show { campaign, json }) => {
            let source = Source::read(&RealDisk, &saves.find(&campaign)?)?;
            with_game!(source.system, G => {
                let campaign = ReadOnlyCampaign::<G>::new(&source, &saves)?;
                show(&campaign, json, &mut out)
            })
        }
        Some(Subcommand::Forecast(options)) => forecast::run(&options, &saves, seed, &mut out),
        Some(Subcommand::Import(request)) => import::run(request, &saves, seed, &mut out),
        Some(Subcommand::Campaign(task)) => campaigns::run(task, &saves, &mut out),
        Some(Subcommand::Completions { shell }) => {
            // The generator panics if it cannot write, so it is given memory to write to.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "fray", &mut script);
            Ok(io::stdout().write_all(&script)?)
        }
        Some(Subcommand::Keys) => keys::print(keys),
        Some(Subcommand::Man) => Ok(man::write(&mut io::stdout())?),
        Some(Subcommand::Odds(wager)) => odds::run(wager, &mut out),
        Some(Subcommand::Log(request)) => log::run(&request, &saves, &mut out),
        Some(Subcommand::Watch(request)) => watch::run(request, &saves, keys, &mut out),
    }
}

fn show<G: Describe>(
    read_only: &ReadOnlyCampaign<G>,
    as_json: bool,
    out: &mut Output,
) -> Result<(), Failure> {
    let position = read_only.position();
    if as_json {
        return Ok(out.json(&json::state(&position))?);
    }
    out.lines(status::table(&position))?;
    Ok(out.questions(&position)?)
}
