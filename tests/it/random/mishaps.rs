//! Older copies, cut histories and hand edits at any step of any play.

use fray::model::State;
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::view::Describe;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::grammar::Grammar;
use crate::support::{Table, share};

const LINES: usize = 120;
const SAVE: &str = "game.ron";
const HISTORY: &str = "game.history";

struct Evening<G: Describe> {
    table: Table<G>,
    grammar: Grammar,
    /// The save after each step.
    copies: Vec<String>,
    /// The saves that were edited by hand.
    edits: Vec<String>,
    /// Every state that the GM has seen.
    seen: Vec<State<G>>,
    /// Once the history has lost lines, catching up may be impossible.
    has_lost_lines: bool,
    story: String,
    caught_up: usize,
}

impl<G: Describe> Evening<G> {
    fn state(&mut self) -> State<G> {
        self.table.play().state().clone()
    }

    fn log_length(&mut self) -> usize {
        let mut walk = self.table.play().log();
        std::iter::from_fn(|| walk.step().unwrap()).count()
    }

    fn remember(&mut self, what: &str) {
        self.story += &format!("{what}\n");
        self.copies.push(self.table.folder.read(SAVE));
        let state = self.state();
        self.seen.push(state);
    }

    fn enter(&mut self, line: &str) {
        if self.table.enter(line).is_ok() {
            self.remember(line);
        }
    }

    /// Replaces the save, with the campaign open or closed, and has Fray notice.
    fn put(&mut self, save: &str) {
        self.table.folder.write(SAVE, save);
        if self.grammar.random.random() {
            self.table.restart();
        } else {
            let _ = self.table.enter("status");
        }
    }

    fn older_copy(&mut self) -> String {
        let place = self.grammar.random.random_range(0..self.copies.len());
        self.story += &format!("(the copy of step {place} is put back)\n");
        self.copies[place].clone()
    }

    /// Changes the first name in a save.
    fn edited(&mut self, save: &str) -> String {
        let edited = save.replacen(" name: \"", " name: \"Q", 1);
        self.edits.push(edited.clone());
        edited
    }

    fn edit_by_hand(&mut self) {
        let edited = self.edited(&self.table.folder.read(SAVE));
        self.put(&edited);
        assert_eq!(
            self.table.play().behind(),
            None,
            "an edit was taken for an older copy: {}",
            self.story
        );
        self.remember("(an edit)");
    }

    fn put_back(&mut self, is_edited: bool) {
        let (last_seen, log_length, copy) = (self.state(), self.log_length(), self.older_copy());
        let copy = if is_edited { self.edited(&copy) } else { copy };
        self.put(&copy);
        let Some(notice) = self.table.play().behind().map(String::from) else {
            // With no step between them, an edited copy is just an edit.
            let is_excused = (self.edits.contains(&copy) && self.log_length() == log_length)
                || self.has_lost_lines;
            assert!(
                is_excused || self.state() == last_seen,
                "steps went missing without a word: {}",
                self.story
            );
            return self.remember("(it is not behind)");
        };
        match self.table.enter("redo") {
            Ok(_) if self.has_lost_lines => {
                let state = self.state();
                assert!(
                    self.seen.contains(&state),
                    "it caught up to a state that never was: {}",
                    self.story
                );
            }
            Ok(_) => assert!(
                self.state() == last_seen,
                "it caught up to another state: {}",
                self.story
            ),
            Err(why) => {
                let is_explained =
                    notice.contains("cannot catch up, since") && why.to_string().contains("since");
                assert!(
                    self.has_lost_lines && is_explained,
                    "{notice}\n{why}\n{}",
                    self.story
                );
            }
        }
        self.caught_up += usize::from(self.table.play().behind().is_none());
        self.remember("(redo)");
    }

    fn cut_history(&mut self) {
        let (last_seen, history) = (
            self.state(),
            std::fs::read(self.table.folder.file(HISTORY)).unwrap(),
        );
        let lost = self.grammar.random.random_range(1..=2000);
        self.table
            .folder
            .write(HISTORY, &history[..history.len().saturating_sub(lost)]);
        self.has_lost_lines = true;
        self.table.restart();
        assert!(
            self.state() == last_seen,
            "a cut history changed the campaign: {}",
            self.story
        );
        self.remember(&format!("(the history loses {lost} bytes)"));
    }

    /// Whatever has befallen the files, undo leads only to states that the GM saw, and redo leads back.
    fn undo_and_redo(&mut self) {
        let last_seen = self.state();
        if self.table.play().behind().is_none() && self.table.enter("undo").is_ok() {
            let undone = self.state();
            assert!(
                self.seen.contains(&undone),
                "undo led to a state that never was: {}",
                self.story
            );
            let redone = self.table.enter("redo").map(drop);
            assert!(
                self.state() == last_seen,
                "redo did not lead back ({redone:?}): {}",
                self.story
            );
            self.remember("(undo and redo)");
        }
    }
}

/// Returns how often it caught up.
fn play<G: Describe>(seed: u64) -> usize {
    let mut evening = Evening {
        table: Table::<G>::new(&[]),
        grammar: Grammar::new::<G>(seed),
        copies: Vec::new(),
        edits: Vec::new(),
        seen: Vec::new(),
        has_lost_lines: false,
        story: String::new(),
        caught_up: 0,
    };
    evening.remember(&format!("seed {seed}"));
    evening
        .grammar
        .opening()
        .iter()
        .for_each(|line| evening.enter(line));
    for number in 0..LINES {
        // The first half keeps its history whole, so that catching up must be exact.
        let may_cut = number > LINES / 2;
        match evening.grammar.random.random_range(0..30) {
            0 | 1 => evening.put_back(false),
            2 => evening.put_back(true),
            3 => evening.edit_by_hand(),
            4 if may_cut => evening.cut_history(),
            5 => evening.undo_and_redo(),
            6..10 => {
                let line = ["undo", "undo", "back", "redo"]
                    .choose(&mut evening.grammar.random)
                    .unwrap();
                evening.enter(line);
            }
            _ => {
                let line = evening
                    .grammar
                    .line(!evening.table.play().asks().is_empty());
                evening.enter(&line);
            }
        }
    }
    evening.caught_up
}

fn holds<G: Describe>() {
    let games = share(3, 300);
    let caught_up: usize = (0..games as u64).map(play::<G>).sum();
    println!(
        "{}: caught up {caught_up} times in {games} games",
        G::SYSTEM.title()
    );
    assert!(
        caught_up > games * 3,
        "it caught up so seldom that little was tested"
    );
}

#[test]
fn catching_up_is_exact_in_5e() {
    holds::<Dnd5e>();
}

#[test]
fn catching_up_is_exact_in_l5r() {
    holds::<L5r>();
}
