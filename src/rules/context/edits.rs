//! The creatures that an action has changed, each of which is settled once the action is done.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::model::{Creature, CreatureId, Game};

/// A creature as the action found it. `None` if the action brought it in.
type Before<G> = Option<Arc<Creature<G>>>;

struct Edit<G: Game> {
    who: CreatureId,
    before: Before<G>,
    is_settled: bool,
}

#[derive(Default)]
pub(super) struct Edits<G: Game> {
    /// By id.
    all: SmallVec<[Edit<G>; 2]>,
    /// All that come before this place are settled.
    settled_up_to: usize,
}

impl<G: Game> Edits<G> {
    /// `before` is called only the first time for each creature.
    pub fn note(&mut self, who: CreatureId, before: impl FnOnce() -> Before<G>) {
        let place = self.all.partition_point(|edit| edit.who < who);
        match self.all.get_mut(place).filter(|edit| edit.who == who) {
            Some(edit) => edit.is_settled = false,
            None => {
                let edit = Edit {
                    who,
                    before: before(),
                    is_settled: false,
                };
                self.all.insert(place, edit);
            }
        }
        self.settled_up_to = self.settled_up_to.min(place);
    }

    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The one with the lowest id.
    pub fn first_unsettled(&mut self) -> Option<(CreatureId, Before<G>)> {
        while self.all.get(self.settled_up_to)?.is_settled {
            self.settled_up_to += 1;
        }
        let edit = self.all.get(self.settled_up_to)?;
        Some((edit.who, edit.before.clone()))
    }

    pub fn mark_settled(&mut self, who: CreatureId) {
        let place = self.all.partition_point(|edit| edit.who < who);
        if let Some(edit) = self.all.get_mut(place) {
            edit.is_settled = true;
        }
    }
}
