//! A correction that puts a command in its own place changes nothing, however the play went.

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::play::Response;
use fray::view::Describe;
use proptest::collection::vec;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use super::games::{Choice, Steps, play_games};
use super::grammar::Grammar;
use crate::support::{Table, share};

const LINES: usize = 120;

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Step {
    Line(String),
    /// Plays again from so many commands back.
    Replay(usize),
}

fn game(grammar: &Grammar) -> impl Strategy<Value = Vec<Choice<Step>>> {
    let disturbance = (grammar.text("rewrite"), grammar.text("out-of-turn"))
        .prop_map(|(idle, asked)| Choice { idle, asked });
    let line = prop_oneof![4 => grammar.command_or_reply(), 1 => disturbance];
    let step = prop_oneof![
        5 => line.prop_map(|line| line.map(Step::Line)),
        1 => (1..12usize).prop_map(|back| Choice::always(Step::Replay(back))),
    ];
    grammar.game(Step::Line, vec(step, LINES))
}

/// Returns whether it could be tried.
fn replay<G: Describe>(table: &mut Table<G>, back: usize) -> bool {
    let commands = table.play().last_commands(back);
    let Some(played) = commands.get(back - 1) else {
        return false;
    };
    // Typed anew, a command that was left out means whoever has its tags now.
    let mut said = played.log.iter();
    if said.any(|entry| entry.text.contains("` does not happen")) {
        return false;
    }
    let before = table.state();
    let line = format!("instead -{back} {}", played.command.line.text);
    // A command that has lost one of its targets is refused when it is typed anew.
    let Ok(Response::Played(log)) = table.enter(&line) else {
        return false;
    };
    let log: Vec<_> = log.iter().map(|entry| &*entry.text).collect();
    let after = table.state();
    assert!(
        after == before,
        "`{line}` changed the fight:\n{}\n\n{before}\n\n{after}",
        log.join("\n")
    );
    true
}

/// Returns how many replays were tried.
fn play<G: Describe>(steps: &mut Steps<Step>) -> usize {
    let mut table = Table::<G>::new(&[]);
    let mut tried = 0;
    while let Some(step) = steps.next_for(table.is_asked()) {
        match step {
            // A replayed `add` or `cast` reads the library as it is now.
            Step::Line(line)
                if ["keep", "library", "spell"]
                    .iter()
                    .any(|verb| line.starts_with(verb)) => {}
            Step::Line(line) => {
                let _ = table.enter(&line);
            }
            Step::Replay(back) => tried += usize::from(replay(&mut table, back)),
        }
    }
    tried
}

fn holds<G: Describe>() {
    let games = share(2, 300);
    let tried = play_games(games, game(&Grammar::new::<G>()), 5, play::<G>);
    println!("{}: {tried} replays in {games} games", G::SYSTEM.title());
}

#[test]
fn a_replay_changes_nothing_in_5e() {
    holds::<Dnd5e>();
}

#[test]
fn a_replay_changes_nothing_in_l5r() {
    holds::<L5r>();
}
