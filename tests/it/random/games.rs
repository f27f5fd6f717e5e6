//! Runs a test on random games. A game that fails is shrunk, and printed as a list that `REPLAY`
//! takes.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::fmt::Debug;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestError, TestRunner};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::shrink::Shrinking;

/// One thing that happens in a game, such as a line or a key.
pub trait Step: Clone + Debug + Serialize + DeserializeOwned + 'static {}

impl<T: Clone + Debug + Serialize + DeserializeOwned + 'static> Step for T {}

/// A game is drawn before it is played, so each place in it has a step for either situation.
#[derive(Debug, Clone)]
pub struct Choice<T> {
    pub idle: T,
    /// The step to take while a question is open.
    pub asked: T,
}

impl<T: Clone> Choice<T> {
    pub fn always(step: T) -> Self {
        Self {
            idle: step.clone(),
            asked: step,
        }
    }

    pub fn map<U>(self, convert: impl Fn(T) -> U) -> Choice<U> {
        Choice {
            idle: convert(self.idle),
            asked: convert(self.asked),
        }
    }
}

/// Hands a test the steps of one game, and records those that it took.
pub struct Steps<'a, T> {
    left: VecDeque<Choice<T>>,
    taken: &'a mut Vec<T>,
}

impl<T: Clone> Steps<'_, T> {
    pub fn next_for(&mut self, is_asked: bool) -> Option<T> {
        let choice = self.left.pop_front()?;
        let step = if is_asked { choice.asked } else { choice.idle };
        self.taken.push(step.clone());
        Some(step)
    }

    /// What `next` would give.
    pub fn peek(&self) -> Option<&T> {
        self.left.front().map(|choice| &choice.idle)
    }
}

/// For a test that pays no heed to open questions.
impl<T: Clone> Iterator for Steps<'_, T> {
    type Item = T;

    fn next(&mut self) -> Option<T> {
        self.next_for(false)
    }
}

/// Draws the same cases on every run, and writes no file.
pub fn runner(cases: usize) -> TestRunner {
    TestRunner::new(Config {
        cases: cases.try_into().unwrap(),
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 2_000,
        ..Config::default()
    })
}

/// Plays `count` games through `test`, which panics at a fault and must hold for any part of a
/// game.
///
/// `test` returns how many things it checked. Their sum is returned, and must pass `least_each` for
/// each game, so that a grammar which no longer fits the commands cannot pass by testing nothing.
pub fn play_games<T: Step>(
    count: usize,
    game: impl Strategy<Value = Vec<Choice<T>>>,
    least_each: usize,
    test: impl Fn(&mut Steps<T>) -> usize,
) -> usize {
    if let Some(path) = std::env::var_os("REPLAY") {
        let list = std::fs::read_to_string(path).expect("REPLAY names a file");
        let steps = ron::from_str(&list).expect("REPLAY's file holds this test's steps");
        return replay(steps, &test);
    }
    let checked = Cell::new(0);
    let taken = RefCell::new(Vec::new());
    // What shrinks is the steps that were taken, since they end at the fault and hold no choices.
    let outcome = runner(count).run(&game.no_shrink(), |choices| {
        let mut taken = taken.borrow_mut();
        taken.clear();
        let mut steps = Steps {
            left: choices.into(),
            taken: &mut taken,
        };
        checked.set(checked.get() + test(&mut steps));
        Ok(())
    });
    if let Err(TestError::Fail(why, _) | TestError::Abort(why)) = outcome {
        let shortest = shrink(taken.into_inner(), &test);
        print_for_replay(&shortest);
        // Outside proptest, the panic shows where it came from.
        replay(shortest, &test);
        panic!("a game failed once, but not when it was played again: {why}");
    }
    let checked = checked.get();
    assert!(
        checked > count * least_each,
        "little was tested: only {checked} checks in {count} games"
    );
    checked
}

fn replay<T: Step>(steps: Vec<T>, test: &impl Fn(&mut Steps<T>) -> usize) -> usize {
    test(&mut Steps {
        left: steps.into_iter().map(Choice::always).collect(),
        taken: &mut Vec::new(),
    })
}

fn shrink<T: Step>(failing: Vec<T>, test: &impl Fn(&mut Steps<T>) -> usize) -> Vec<T> {
    let outcome = runner(1).run_one(Shrinking::new(failing.clone()), |steps| {
        replay(steps, test);
        Ok(())
    });
    match outcome {
        Err(TestError::Fail(_, shortest)) => shortest,
        _ => failing,
    }
}

fn print_for_replay<T: Step>(steps: &[T]) {
    println!("These steps fail. Put them in a file, and run this test with REPLAY=FILE.\n[");
    for step in steps {
        println!("    {},", ron::to_string(step).unwrap());
    }
    println!("]");
}

#[test]
fn a_long_game_shrinks_to_the_steps_that_make_it_fail() {
    let runs = Cell::new(0);
    let fails_at_900_after_7_and_400 = |steps: &mut Steps<u32>| {
        runs.set(runs.get() + 1);
        let steps: Vec<_> = steps.collect();
        assert!(![7, 400, 900].iter().all(|step| steps.contains(step)));
        0
    };
    let shortest = shrink((0..1000).collect(), &fails_at_900_after_7_and_400);
    assert_eq!(shortest, [7, 400, 900]);
    assert!(runs.get() < 100, "it took {} runs", runs.get());
}
