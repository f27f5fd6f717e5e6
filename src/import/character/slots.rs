//! Spell slots, from the levels in each class that casts.

use super::small;
use crate::content::dnd5e::classes::ClassBook;
use crate::model::dnd5e::{Edition, PactSlots};

/// How fast a class gains slots.
#[derive(Clone, Copy)]
pub struct Progression {
    /// 1 for a wizard, 2 for a paladin and 3 for an Eldritch Knight.
    pub levels_for_each: i64,
    pub rounds_up: bool,
}

impl Progression {
    pub const FULL: Self = Self {
        levels_for_each: 1,
        rounds_up: false,
    };

    fn caster_level(self, levels: i64, is_only_class: bool) -> i64 {
        let divisor = self.levels_for_each.max(1);
        // A class's own table rounds up, from the level at which it first casts.
        match self.rounds_up || (is_only_class && levels >= divisor) {
            true => (levels + divisor - 1) / divisor,
            false => levels / divisor,
        }
    }
}

/// The maximum of each level, from the first.
pub fn slots(casters: &[(Progression, i64)]) -> Vec<u8> {
    let is_only_class = casters.len() == 1;
    let levels = casters.iter();
    let levels =
        levels.map(|(progression, levels)| progression.caster_level(*levels, is_only_class));
    let slots = tables().and_then(|book| book.slots.at(small(levels.sum())));
    slots.cloned().unwrap_or_default()
}

pub fn pact_slots(levels: i64) -> Option<PactSlots> {
    tables()?.pact_slots.at(small(levels)).copied()
}

/// The editions agree on both tables of slots.
fn tables() -> Option<&'static ClassBook> {
    ClassBook::of(Edition::default()).ok()
}
