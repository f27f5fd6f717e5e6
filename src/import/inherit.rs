//! Creatures that are written as changes to another. That one is looked for in the same file, and
//! nowhere else.

use std::collections::HashMap;

use serde_json::Value;

use super::gather::clipped;
use crate::limits;
use crate::words::{Refusal, fold, refuse};

/// Copies of copies. A ring of them ends here too.
const GENERATIONS: usize = 8;

/// How a format names a creature's original, and lays the one over the other.
pub trait Heredity {
    /// Its name, and its source if that is given.
    fn original(creature: &Value) -> Option<(String, String)>;

    fn merge(original: Value, creature: Value, assumed: &mut Vec<String>)
    -> Result<Value, Refusal>;
}

/// The creatures of one file, each as its place there.
pub struct Family {
    places: HashMap<(String, String), usize>,
    /// Bytes that may still be copied, so that a small file cannot grow without bound.
    allowance: u64,
}

impl Family {
    /// Takes the name and source of each creature, in order.
    pub fn new(members: impl Iterator<Item = (String, String)>) -> Self {
        let mut places = HashMap::new();
        for (place, (name, source)) in members.enumerate() {
            places.entry((fold(&name), fold(&source))).or_insert(place);
            places.entry((fold(&name), String::new())).or_insert(place);
        }
        Self {
            places,
            allowance: 2 * limits::FILE,
        }
    }

    pub fn place(&self, (name, source): &(String, String)) -> Option<usize> {
        self.places.get(&(fold(name), fold(source))).copied()
    }

    /// The creature with all that it inherits. `fetch` gives the one at a place.
    pub fn resolve<H: Heredity>(
        &mut self,
        mut creature: Value,
        fetch: impl Fn(usize) -> Value,
        assumed: &mut Vec<String>,
    ) -> Result<Value, Refusal> {
        let mut heirs = Vec::new();
        while let Some(original) = H::original(&creature) {
            let Some(place) = self.place(&original) else {
                refuse!(
                    "it is a copy of {}, which is not in this file",
                    clipped(&original.0, limits::NAME)
                );
            };
            if heirs.len() == GENERATIONS {
                refuse!("it is a copy of itself, or of more than {GENERATIONS} copies in a row");
            }
            if self.allowance == 0 {
                refuse!("the copies in this file come to too much");
            }
            heirs.push(std::mem::replace(&mut creature, fetch(place)));
            self.allowance = self
                .allowance
                .saturating_sub(creature.to_string().len() as u64);
        }
        heirs
            .into_iter()
            .rev()
            .try_fold(creature, |original, heir| H::merge(original, heir, assumed))
    }
}
