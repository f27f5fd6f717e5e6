//! What holds of any play at all.

use fray::command::commands;
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::model::{Question, State};
use fray::play::Response;
use fray::view::{Describe, status};
use proptest::collection::vec;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use super::games::{Choice, Steps, play_games};
use super::grammar::Grammar;
use crate::support::{Table, share};

const LINES: usize = 200;
const LINES_BETWEEN_RESTARTS: usize = 10;

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Step {
    Line(String),
    Restart,
}

fn game(grammar: &Grammar) -> impl Strategy<Value = Vec<Choice<Step>>> {
    let line = grammar
        .command_or_reply()
        .prop_map(|line| line.map(Step::Line));
    let sitting = vec(line, LINES_BETWEEN_RESTARTS).prop_map(|mut steps| {
        steps.push(Choice::always(Step::Restart));
        steps
    });
    let sittings = vec(sitting, LINES / LINES_BETWEEN_RESTARTS);
    grammar.game(Step::Line, sittings.prop_map(|all| all.concat()))
}

fn moment<G: Describe>(table: &mut Table<G>) -> (State<G>, Vec<Question<G>>) {
    (
        table.play().state().clone(),
        table
            .play()
            .asks()
            .iter()
            .map(|ask| ask.question.clone())
            .collect(),
    )
}

fn files<G: Describe>(table: &Table<G>) -> [Option<Vec<u8>>; 2] {
    ["game.ron", "game.history"].map(|name| std::fs::read(table.folder.file(name)).ok())
}

/// Repeats `undo` or `redo` until there is no more.
fn exhaust<G: Describe>(table: &mut Table<G>, line: &str) {
    let why = (0..10 * LINES)
        .find_map(|_| table.enter(line).err())
        .expect("it never ran out")
        .to_string();
    assert!(
        why.starts_with("there is nothing to"),
        "`{line}` stopped short, since {why}"
    );
}

/// Returns whether the line was played.
fn enter<G: Describe>(table: &mut Table<G>, line: &str) -> bool {
    let before = (moment(table), files(table));
    table.play().preview(&line.into());
    match table.enter(line) {
        Ok(Response::Shown(showing)) => {
            status::showing(&table.play().position(), &showing);
            false
        }
        Ok(_) => true,
        Err(_) => {
            let after = (moment(table), files(table));
            assert!(after == before, "a refusal changed something");
            false
        }
    }
}

fn restart<G: Describe>(table: &mut Table<G>) {
    let saved = (moment(table), files(table), table.state());
    table.restart();
    let opened = (moment(table), files(table), table.state());
    assert!(opened == saved, "it opened changed");
}

/// Returns how many lines were taken.
fn play<G: Describe>(steps: &mut Steps<Step>) -> usize {
    let mut table = Table::<G>::new(&[]);
    let start = moment(&mut table);
    let mut taken = 0;
    while let Some(step) = steps.next_for(table.is_asked()) {
        match step {
            Step::Line(line) => taken += usize::from(enter(&mut table, &line)),
            Step::Restart => restart(&mut table),
        }
    }
    exhaust(&mut table, "redo");
    let end = moment(&mut table);
    exhaust(&mut table, "undo");
    assert!(
        moment(&mut table) == start,
        "undoing everything did not give the start"
    );
    table.restart();
    exhaust(&mut table, "redo");
    assert!(
        moment(&mut table) == end,
        "redoing everything did not give the end"
    );
    taken
}

fn holds<G: Describe>() {
    let grammar = Grammar::new::<G>();
    let untried: Vec<_> = commands::<G>()
        .iter()
        .map(|each| each.name)
        .filter(|name| !grammar.has_command(name))
        .collect();
    assert!(
        untried.is_empty(),
        "no line in tests/it/random/*.txt begins with {untried:?}"
    );

    let games = share(2, 500);
    let taken = play_games(games, game(&grammar), LINES / 3, play::<G>);
    println!(
        "{}: {games} games of {LINES} lines, of which {taken} were taken",
        G::SYSTEM.title()
    );
}

#[test]
fn undo_redo_saving_and_refusals_hold_in_5e() {
    holds::<Dnd5e>();
}

#[test]
fn undo_redo_saving_and_refusals_hold_in_l5r() {
    holds::<L5r>();
}
