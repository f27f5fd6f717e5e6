//! What holds of any play at all.

use fray::command::commands;
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::model::{Question, State};
use fray::play::Response;
use fray::view::{Describe, status};

use super::grammar::Grammar;
use crate::support::{Table, share};

const LINES: usize = 200;

fn moment<G: Describe>(table: &mut Table<G>) -> (State<G>, Vec<Question>) {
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
fn exhaust<G: Describe>(table: &mut Table<G>, line: &str, played: &str) {
    let why = (0..10 * LINES)
        .find_map(|_| table.enter(line).err())
        .expect(played)
        .to_string();
    assert!(
        why.starts_with("there is nothing to"),
        "`{line}` stopped short, since {why}: {played}"
    );
}

/// Returns how many lines were taken.
fn play<G: Describe>(seed: u64) -> usize {
    let (mut grammar, mut table) = (Grammar::new::<G>(seed), Table::<G>::new(&[]));
    let (start, mut opening) = (moment(&mut table), grammar.opening().into_iter());
    let (mut played, mut taken) = (format!("seed {seed}\n"), 0);
    for number in 0..LINES {
        let line = opening
            .next()
            .unwrap_or_else(|| grammar.line(!table.play().asks().is_empty()));
        played += &format!("{line}\n");
        let before = (moment(&mut table), files(&table));
        table.play().preview(&line.as_str().into());
        match table.enter(&line) {
            Ok(Response::Shown(showing)) => {
                drop(status::showing(&table.play().position(), &showing))
            }
            Ok(_) => taken += 1,
            Err(_) => assert!(
                (moment(&mut table), files(&table)) == before,
                "a refusal changed something: {played}"
            ),
        }
        if number % 10 == 9 {
            let saved = (moment(&mut table), files(&table), table.state());
            table.restart();
            assert!(
                (moment(&mut table), files(&table), table.state()) == saved,
                "it opened changed: {played}"
            );
        }
    }
    exhaust(&mut table, "redo", &played);
    let end = moment(&mut table);
    exhaust(&mut table, "undo", &played);
    assert!(
        moment(&mut table) == start,
        "undoing everything did not give the start: {played}"
    );
    table.restart();
    exhaust(&mut table, "redo", &played);
    assert!(
        moment(&mut table) == end,
        "redoing everything did not give the end: {played}"
    );
    taken
}

fn holds<G: Describe>() {
    let grammar = Grammar::new::<G>(0);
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
    let taken: usize = (0..games as u64).map(play::<G>).sum();
    println!(
        "{}: {games} games of {LINES} lines, of which {taken} were taken",
        G::SYSTEM.title()
    );
    assert!(
        taken * 3 > games * LINES,
        "so many lines were refused that little was tested"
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
