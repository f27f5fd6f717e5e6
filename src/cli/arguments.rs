use std::path::PathBuf;

use clap::value_parser;

use crate::command::Address;
use crate::forecast::Request;
use crate::limits;
use crate::model::System;
use crate::model::l5r::Ring;
use crate::watch::recap::Fight;
use crate::words::Word;

/// A keyboard-driven combat tracker for D&D 5e and Legend of the Five Rings.
///
/// With no arguments it opens the last campaign, or the first time a picker with two examples.
#[derive(Debug, clap::Parser)]
#[command(name = "fray", version)]
pub struct Arguments {
    /// A name in the saves folder, or a path ending in .ron
    pub campaign: Option<String>,

    /// The folder of campaigns [default: the platform's data folder]
    #[arg(long, global = true, env = "FRAY_SAVES", value_name = "DIR")]
    pub saves: Option<PathBuf>,

    /// The file of your own keys [default: keys.ron in the platform's config folder]
    #[arg(long, global = true, env = "FRAY_KEYS", value_name = "FILE")]
    pub keys: Option<PathBuf>,

    /// Draw without special characters
    #[arg(long, global = true)]
    pub ascii: bool,

    /// Roll the same dice each time
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,

    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
}

// Each list of subcommands is deferred, so that opening the screen does not build them all.
#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Subcommand {
    /// Make a campaign
    New {
        campaign: String,
        /// The game: 5e or l5r
        #[arg(long, default_value = "5e", value_parser = System::parse)]
        system: System,
    },
    /// Line mode: commands and answers in, plain lines out
    Run { campaign: String },
    /// Print the present state. It works while the campaign is open elsewhere
    Show {
        campaign: String,
        /// As one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Print the log, or a recap for the players
    Log(Log),
    /// The players' screen, in this terminal or as a page
    Watch(Watch),
    /// Print the exact odds of an L5R check or critical strike
    #[command(subcommand)]
    Odds(Wager),
    /// Play the fight many times, and print how deadly it is
    Forecast(Forecast),
    /// Read creatures from other tools' files into the library
    Import(Import),
    /// List, rename, copy, delete and restore campaigns
    #[command(subcommand)]
    Campaign(Housekeeping),
    /// Print every key of the screen, in the form of a keys.ron
    Keys,
    /// Print the script that completes these commands in a shell
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man,
}

#[derive(Debug, clap::Args)]
pub struct Log {
    pub campaign: String,
    /// Only this fight: its number, or last
    #[arg(long, value_name = "N")]
    pub fight: Option<Fight>,
    /// A recap in Markdown, which is safe to hand to the players
    #[arg(long)]
    pub markdown: bool,
    /// The recap with its secrets, and the whole log
    #[arg(long, requires = "markdown")]
    pub gm: bool,
}

#[derive(Debug, clap::Args)]
pub struct Watch {
    /// [default: the last one that was opened]
    pub campaign: Option<String>,
    /// Print it once, as one JSON object
    #[arg(long, conflicts_with = "web")]
    pub json: bool,
    /// Serve it as a page: to this computer alone, or with `lan` or an address to phones too
    #[arg(long, value_name = "ADDRESS:PORT", num_args = 0..=1, default_missing_value = "localhost")]
    pub web: Option<Address>,
    /// Change the page's link, so that the old one stops working
    #[arg(long, conflicts_with = "json")]
    pub new_link: bool,
}

#[derive(Debug, clap::Args)]
pub struct Forecast {
    pub campaign: String,
    /// The party as it stands against this encounter [default: the fight as it stands]
    #[arg(long, value_name = "NAME")]
    pub encounter: Option<String>,
    /// How many to play under each tactic
    #[arg(long, value_name = "N", default_value_t = Request::USUAL_FIGHTS,
        value_parser = value_parser!(u64).range(1..=limits::FIGHTS))]
    pub fights: u64,
    /// The result is the same with any number [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=limits::THREADS))]
    pub threads: Option<u16>,
    /// As one JSON object
    #[arg(long)]
    pub json: bool,
    /// Print the log of this fight under the tactic `spread`, in place of the figures
    #[arg(long, value_name = "N", conflicts_with = "json",
        value_parser = value_parser!(u64).range(1..=limits::FIGHTS))]
    pub show: Option<u64>,
}

#[derive(Debug, clap::Args)]
pub struct Import {
    /// The format of each is told from its content
    #[arg(required = true, value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// Player characters also join this campaign's roster, and encounters go in it
    #[arg(long, value_name = "CAMPAIGN")]
    pub into: Option<String>,
    /// Report what would happen, and write nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Report as one JSON object
    #[arg(long)]
    pub json: bool,
    /// Replace library entries that you have edited, too
    #[arg(long)]
    pub replace: bool,
    /// Characters that are already in the roster take the figures that a list gives
    #[arg(long, requires = "into")]
    pub update: bool,
}

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Housekeeping {
    /// List the campaigns in the saves folder
    List {
        /// Those that were deleted
        #[arg(long)]
        deleted: bool,
    },
    /// Give a campaign another name
    Rename { campaign: String, name: String },
    /// Copy a campaign, with its history
    Copy { campaign: String, name: String },
    /// Move a campaign among the deleted
    Delete { campaign: String },
    /// Bring a deleted campaign back
    Undelete { campaign: String },
    /// List a campaign's backups, latest first
    Backups { campaign: String },
    /// Put a backup in the campaign's place
    Restore {
        campaign: String,
        /// Its place in the list of backups
        #[arg(default_value_t = 1)]
        number: usize,
    },
}

#[derive(Debug, clap::Subcommand)]
#[command(defer = true)]
pub enum Wager {
    /// The chance to pass a check
    Check {
        #[command(flatten)]
        dice: Dice,
        /// The target number
        #[arg(long, value_parser = value_parser!(u16).range(1..=99))]
        tn: u16,
    },
    /// The chance of each result of a critical strike, after the resist
    Crit {
        #[command(flatten)]
        dice: Dice,
        /// Before the resist
        #[arg(long, value_parser = value_parser!(u16).range(0..=999))]
        severity: u16,
        /// In Fire stance, kept strife adds bonus successes
        #[arg(long, value_name = "RING", value_parser = Ring::parse)]
        stance: Option<Ring>,
        /// The resist's target number, which wounds raise
        #[arg(long, default_value_t = 1, value_parser = value_parser!(u16).range(1..=99))]
        tn: u16,
    },
}

#[derive(Debug, clap::Args)]
pub struct Dice {
    /// The ring: dice rolled, and the most kept
    #[arg(long, value_parser = value_parser!(u8).range(0..=10))]
    pub ring: u8,
    /// The skill dice
    #[arg(long, value_parser = value_parser!(u8).range(0..=10))]
    pub skill: u8,
    /// No die that shows strife may be kept
    #[arg(long)]
    pub compromised: bool,
    /// As one JSON object
    #[arg(long)]
    pub json: bool,
}
