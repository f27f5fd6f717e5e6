use std::path::PathBuf;

use crate::model::System;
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

    /// Draw without special characters
    #[arg(long, global = true)]
    pub ascii: bool,

    /// Roll the same dice each time
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,

    #[command(subcommand)]
    pub subcommand: Option<Subcommand>,
}

#[derive(Debug, clap::Subcommand)]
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
    /// Print the log
    Log { campaign: String },
}
