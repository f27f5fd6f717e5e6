//! Every integration test, in one binary so that there is one link step. A module for each subject.

#![allow(
    clippy::unwrap_used,
    clippy::expect_used,
    clippy::panic,
    reason = "a helper fails its test by panicking"
)]

mod answers;
mod bestiary;
mod campaigns;
mod cases;
mod characters;
mod completion;
mod corrections;
mod critical_table;
mod crowd;
mod crowded;
mod duels;
mod effort;
mod encounters;
mod engine;
mod faults;
mod foes;
mod forecast;
mod frozen;
mod help;
mod house_rules;
mod imports;
mod keymap;
#[cfg(unix)]
mod keystrokes;
mod last_stand;
mod layers;
mod left_to_gm;
mod library;
#[cfg(target_os = "linux")]
mod limits;
mod line_mode;
mod monster_log;
mod multiattacks;
mod odds;
mod offers;
mod own_spells;
mod pastes;
mod random;
mod reference;
mod resolve_table;
mod roster;
mod saves;
mod screen;
mod sizes;
mod spell_search;
mod spells;
mod stat_blocks;
mod support;
mod techniques;
#[cfg(unix)]
mod terminal;
mod turns;
mod vocabulary;
mod waiting;
mod watch;
