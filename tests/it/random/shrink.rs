//! Shrinks a failing game by leaving out runs of its steps.
//!
//! proptest's own lists lose one item at a time, in one pass. That takes a thousand runs for a
//! thousand keys, and keeps any step that a later one needed before that too was left out.

use std::fmt::Debug;

use proptest::strategy::ValueTree;

pub struct Shrinking<T> {
    /// The shortest steps that are known to fail.
    failing: Vec<T>,
    /// The run that is left out of `failing` for this try.
    gap_start: usize,
    gap_length: usize,
    /// How many steps there were when the gap last began at the start.
    length_before_pass: usize,
}

impl<T> Shrinking<T> {
    pub fn new(failing: Vec<T>) -> Self {
        Self {
            gap_start: failing.len(),
            gap_length: failing.len(),
            length_before_pass: failing.len(),
            failing,
        }
    }

    /// Past the end, the gap starts again at half its length. Returns whether there is more to try.
    fn wrap_gap(&mut self) -> bool {
        if self.gap_start < self.failing.len() {
            return true;
        }
        let pass_was_useless = self.failing.len() == self.length_before_pass;
        if self.failing.is_empty() || (self.gap_length == 1 && pass_was_useless) {
            return false;
        }
        self.gap_start = 0;
        self.gap_length = self.gap_length.div_ceil(2);
        self.length_before_pass = self.failing.len();
        true
    }
}

impl<T: Clone + Debug> ValueTree for Shrinking<T> {
    type Value = Vec<T>;

    fn current(&self) -> Vec<T> {
        let before = self.failing.iter().take(self.gap_start);
        let after = self.failing.iter().skip(self.gap_start + self.gap_length);
        before.chain(after).cloned().collect()
    }

    /// It failed without the gap's steps, so they go for good.
    fn simplify(&mut self) -> bool {
        self.failing = self.current();
        self.wrap_gap()
    }

    /// It passed, so the gap's steps stay.
    fn complicate(&mut self) -> bool {
        self.gap_start += self.gap_length;
        self.wrap_gap()
    }
}
