//! Older copies, cut histories and hand edits at any step of any play.

use fray::model::State;
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::view::Describe;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde::{Deserialize, Serialize};

use super::games::{Choice, Steps, play_games};
use super::grammar::Grammar;
use crate::support::{Table, share};

const LINES: usize = 120;
const SAVE: &str = "game.ron";
const HISTORY: &str = "game.history";

#[derive(Debug, Clone, Serialize, Deserialize)]
enum Step {
    Line(String),
    /// `copy` counts round the saves so far, from the oldest.
    PutBack {
        copy: usize,
        is_edited: bool,
        is_closed: bool,
    },
    EditByHand {
        is_closed: bool,
    },
    CutHistory {
        bytes: usize,
    },
    UndoAndRedo,
}

fn step(grammar: &Grammar, may_cut: bool) -> BoxedStrategy<Choice<Step>> {
    let put_back = (
        0..1000_usize,
        prop::bool::weighted(1.0 / 3.0),
        any::<bool>(),
    )
        .prop_map(|(copy, is_edited, is_closed)| Step::PutBack {
            copy,
            is_edited,
            is_closed,
        });
    let edit = any::<bool>().prop_map(|is_closed| Step::EditByHand { is_closed });
    let cut = (1..=2000_usize).prop_map(|bytes| Step::CutHistory { bytes });
    let travel = select(&["undo", "undo", "back", "redo"]).prop_map(|line| Step::Line(line.into()));
    let line = grammar
        .command_or_reply()
        .prop_map(|line| line.map(Step::Line));
    let with_whole_history = prop_oneof![
        3 => put_back.prop_map(Choice::always),
        1 => edit.prop_map(Choice::always),
        1 => Just(Choice::always(Step::UndoAndRedo)),
        4 => travel.prop_map(Choice::always),
        20 => line,
    ];
    if may_cut {
        prop_oneof![29 => with_whole_history, 1 => cut.prop_map(Choice::always)].boxed()
    } else {
        with_whole_history.boxed()
    }
}

/// The first half keeps its history whole, so that catching up must be exact.
fn game(grammar: &Grammar) -> impl Strategy<Value = Vec<Choice<Step>>> {
    let halves = [false, true].map(|may_cut| vec(step(grammar, may_cut), LINES / 2));
    grammar.game(Step::Line, halves.prop_map(|halves| halves.concat()))
}

struct Evening<G: Describe> {
    table: Table<G>,
    /// The save after each step.
    copies: Vec<String>,
    /// The saves that were edited by hand.
    edits: Vec<String>,
    /// Every state that the GM has seen.
    seen: Vec<State<G>>,
    /// Once the history has lost lines, catching up may be impossible.
    has_lost_lines: bool,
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

    fn remember(&mut self) {
        self.copies.push(self.table.folder.read(SAVE));
        let state = self.state();
        self.seen.push(state);
    }

    fn enter(&mut self, line: &str) {
        if self.table.enter(line).is_ok() {
            self.remember();
        }
    }

    /// Replaces the save, with the campaign open or closed, and has Fray notice.
    fn put(&mut self, save: &str, is_closed: bool) {
        self.table.folder.write(SAVE, save);
        if is_closed {
            self.table.restart();
        } else {
            let _ = self.table.enter("status");
        }
    }

    /// Changes the first name in a save.
    fn edited(&mut self, save: &str) -> String {
        let edited = save.replacen(" name: \"", " name: \"Q", 1);
        self.edits.push(edited.clone());
        edited
    }

    fn edit_by_hand(&mut self, is_closed: bool) {
        // An older copy that could not catch up is still one after an edit.
        let was_stranded = self.has_lost_lines && self.table.play().behind().is_some();
        let edited = self.edited(&self.table.folder.read(SAVE));
        self.put(&edited, is_closed);
        if !was_stranded {
            let notice = self.table.play().behind();
            assert_eq!(notice, None, "an edit was taken for an older copy");
        }
        self.remember();
    }

    fn put_back(&mut self, copy: usize, is_edited: bool, is_closed: bool) {
        let last_seen = self.state();
        let log_length = self.log_length();
        let copy = self.copies[copy % self.copies.len()].clone();
        let copy = if is_edited { self.edited(&copy) } else { copy };
        self.put(&copy, is_closed);
        let Some(notice) = self.table.play().behind().map(String::from) else {
            // With no step between them, an edited copy is just an edit.
            let is_excused = (self.edits.contains(&copy) && self.log_length() == log_length)
                || self.has_lost_lines;
            assert!(
                is_excused || self.state() == last_seen,
                "steps went missing without a word"
            );
            return self.remember();
        };
        match self.table.enter("redo") {
            Ok(_) if self.has_lost_lines => {
                let state = self.state();
                // Fray's routine answers are a step of their own, which the cut may have taken. The
                // GM never saw the state before that step.
                let asks = self.table.play().asks();
                let is_before_routine = asks.iter().any(|ask| ask.question.is_routine);
                assert!(
                    is_before_routine || self.seen.contains(&state),
                    "it caught up to a state that never was"
                );
            }
            Ok(_) => assert!(self.state() == last_seen, "it caught up to another state"),
            Err(why) => {
                let is_explained =
                    notice.contains("cannot catch up, since") && why.to_string().contains("since");
                assert!(self.has_lost_lines && is_explained, "{notice}\n{why}");
            }
        }
        self.caught_up += usize::from(self.table.play().behind().is_none());
        self.remember();
    }

    fn cut_history(&mut self, lost: usize) {
        let last_seen = self.state();
        // There is no file before the first step.
        let Ok(history) = std::fs::read(self.table.folder.file(HISTORY)) else {
            return;
        };
        self.table
            .folder
            .write(HISTORY, &history[..history.len().saturating_sub(lost)]);
        self.has_lost_lines = true;
        self.table.restart();
        assert!(
            self.state() == last_seen,
            "a cut history changed the campaign"
        );
        self.remember();
    }

    /// Whatever has befallen the files, undo leads only to states that the GM saw, and redo leads
    /// back.
    fn undo_and_redo(&mut self) {
        let last_seen = self.state();
        if self.table.play().behind().is_none() && self.table.enter("undo").is_ok() {
            let undone = self.state();
            assert!(
                self.seen.contains(&undone),
                "undo led to a state that never was"
            );
            let redone = self.table.enter("redo").map(drop);
            assert!(
                self.state() == last_seen,
                "redo did not lead back ({redone:?})"
            );
            self.remember();
        }
    }
}

/// Returns how often it caught up.
fn play<G: Describe>(steps: &mut Steps<Step>) -> usize {
    let mut evening = Evening {
        table: Table::<G>::new(&[]),
        copies: Vec::new(),
        edits: Vec::new(),
        seen: Vec::new(),
        has_lost_lines: false,
        caught_up: 0,
    };
    evening.remember();
    while let Some(step) = steps.next_for(evening.table.is_asked()) {
        match step {
            Step::Line(line) => evening.enter(&line),
            Step::PutBack {
                copy,
                is_edited,
                is_closed,
            } => evening.put_back(copy, is_edited, is_closed),
            Step::EditByHand { is_closed } => evening.edit_by_hand(is_closed),
            Step::CutHistory { bytes } => evening.cut_history(bytes),
            Step::UndoAndRedo => evening.undo_and_redo(),
        }
    }
    evening.caught_up
}

fn holds<G: Describe>() {
    let games = share(3, 300);
    let caught_up = play_games(games, game(&Grammar::new::<G>()), 3, play::<G>);
    println!(
        "{}: caught up {caught_up} times in {games} games",
        G::SYSTEM.title()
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
