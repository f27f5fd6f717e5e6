//! The time and allocations of one action of the rules, with no disk, parser or terminal.
//!
//! A command sets off several actions, and its dice decide how many. Divan reports on an iteration,
//! so a command that runs five actions is given five iterations: it plays in the first, and the
//! other four are empty. The mean of a sample is then the cost of one action.

#![allow(
    clippy::unwrap_used,
    clippy::panic,
    reason = "a benchmark that goes wrong should stop"
)]

use std::cell::RefCell;

use divan::{AllocProfiler, Bencher};
use fray::command::{self, Commands, Context, Order};
use fray::dice::{Random, Roller};
use fray::engine::{Automatic, Engine};
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::model::{Action, State};
use fray::store::{Library, Saves};

#[global_allocator]
static ALLOCATOR: AllocProfiler = AllocProfiler::system();

/// A command is played with each of so many seeds in turn, so that it both hits and misses.
const SEEDS: u64 = 50;

/// Nobody falls or takes massive damage, which would time other rules than the one that is named.
const FIGHT_5E: &[&str] = &[
    "option dice=auto",
    "pc Aria 900 15 at=20",
    "pc Bram 900 18 at=18",
    "pc Cora 900 16 at=16",
    "pc Dain 900 12 at=14",
    "add ogre x8 max-hp=900 hp=900 at=10",
    "initiative",
];
/// `f` is the first ogre, which attacks Aria.
const THREE_CONDITIONS: &[&str] = &[
    "condition f poisoned",
    "condition f bless",
    "condition Aria prone",
];
const FIGHT_L5R: &[&str] = &[
    "option dice=auto",
    "pc Akio endurance=90 armor=2",
    "pc Botan",
    "add ronin x2",
    "initiative",
    "stance all water",
];

#[derive(Debug, Clone, Copy)]
enum Log {
    On,
    Off,
}

#[divan::bench_group(sample_count = 100, sample_size = 1000)]
mod one_action {
    use super::*;

    #[divan::bench(args = [Log::On, Log::Off])]
    fn attack(bencher: Bencher, log: Log) {
        Fight::<Dnd5e>::after(FIGHT_5E).measure(bencher, "attack Aria by=f", log);
    }

    #[divan::bench(args = [Log::On, Log::Off])]
    fn attack_under_three_conditions(bencher: Bencher, log: Log) {
        let lines = [FIGHT_5E, THREE_CONDITIONS].concat();
        Fight::<Dnd5e>::after(&lines).measure(bencher, "attack Aria by=f", log);
    }

    #[divan::bench(args = [Log::On, Log::Off])]
    fn save_for_eight(bencher: Bencher, log: Log) {
        Fight::<Dnd5e>::after(FIGHT_5E).measure(bencher, "save foes dex 15 8d6 fire", log);
    }

    #[divan::bench(args = [Log::On, Log::Off])]
    fn next_turn(bencher: Bencher, log: Log) {
        Fight::<Dnd5e>::after(FIGHT_5E).measure(bencher, "next", log);
    }

    #[divan::bench(args = [Log::On, Log::Off])]
    fn l5r_strike(bencher: Bencher, log: Log) {
        Fight::<L5r>::after(FIGHT_L5R).measure(bencher, "strike Akio by=c", log);
    }
}

struct Fight<G: Commands> {
    state: State<G>,
    content: G::Content,
    library: Library,
}

impl<G: Commands> Fight<G> {
    fn after(lines: &[&str]) -> Self {
        let state = State::<G>::default();
        let empty_folder = tempfile::tempdir().unwrap();
        let saves = Saves::new(Some(empty_folder.path().into())).unwrap();
        let mut fight = Self {
            content: G::content(&state.campaign).unwrap(),
            library: saves.library(G::SYSTEM),
            state,
        };
        for line in lines {
            let mut engine = fight.engine(0, Log::On);
            engine.play(fight.read(line)).unwrap();
            fight.state = engine.into_run().state;
        }
        fight
    }

    fn read(&self, line: &str) -> Vec<Action<G>> {
        let context = Context {
            campaign: &self.state.campaign,
            content: &self.content,
            library: &self.library,
            offers: &[],
        };
        match command::read(context, line, &[]).0 {
            Ok(Order::Act(actions)) => actions,
            other => panic!("`{line}` was read as {other:?}"),
        }
    }

    fn engine(&self, seed: u64, log: Log) -> Engine<'_, G, Automatic<Random>> {
        let mut dice = Random::new(Some(seed));
        // The first roll fills the generator's buffer, which a long fight would seldom do.
        dice.die(20);
        let engine = Engine::new(self.state.clone(), &self.content, Automatic(dice));
        match log {
            Log::On => engine,
            Log::Off => engine.without_log(),
        }
    }

    /// How many actions a command runs with the dice of this seed.
    fn rehearse(&self, actions: &[Action<G>], seed: u64) -> usize {
        let mut engine = self.engine(seed, Log::On);
        engine.play(actions.to_vec()).unwrap();
        assert!(engine.asks().is_empty(), "it stopped at a question");
        for entry in engine.log() {
            assert!(!entry.text.starts_with("Left out"), "{}", entry.text);
        }
        engine.actions_run()
    }

    /// Each play starts from the same fight, which is copied and dropped outside the timed part.
    fn measure(&self, bencher: Bencher, line: &str, log: Log) {
        let actions = self.read(line);
        let mut iterations = Vec::new();
        for seed in 0..SEEDS {
            let count = self.rehearse(&actions, seed);
            iterations.push(Some(seed));
            iterations.extend(std::iter::repeat_n(None, count - 1));
        }
        let iterations = RefCell::new(iterations.into_iter().cycle());
        let prepare = || {
            let seed = iterations.borrow_mut().next().flatten()?;
            Some(Box::new((self.engine(seed, log), actions.clone())))
        };
        bencher.with_inputs(prepare).bench_local_refs(|play| {
            if let Some((engine, actions)) = play.as_deref_mut() {
                engine.play(std::mem::take(actions)).unwrap();
            }
        });
    }
}

fn main() {
    divan::main();
}
