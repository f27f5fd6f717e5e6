//! Copies of a monster repeat its stat block, and reading those is most of opening a campaign. So
//! each is read once.

use std::collections::HashMap;

use crate::model::{Game, Roster};

/// A snapshot's text without the stat blocks that an earlier creature has too.
///
/// It relies on the lines being as Fray wrote them, which the snapshot's digest must confirm.
pub(super) struct Abridged {
    pub text: String,
    repeats: Vec<Repeat>,
}

/// Two places in the roster.
struct Repeat {
    original: usize,
    copy: usize,
}

impl Abridged {
    pub fn new(whole: &str) -> Self {
        let mut abridged = Self {
            text: String::new(),
            repeats: Vec::new(),
        };
        let mut first_with_block = HashMap::new();
        let mut place = None;
        let mut is_past_roster = false;
        for line in whole.split_inclusive('\n') {
            let field = line.trim_ascii_start();
            is_past_roster |= field.starts_with("last_id: ");
            if field.starts_with("tag: ") {
                place = Some(place.map_or(0, |before| before + 1));
            }
            if let Some(copy) = place.filter(|_| field.starts_with("block: ") && !is_past_roster) {
                let original = *first_with_block.entry(field).or_insert(copy);
                if original != copy {
                    abridged.repeats.push(Repeat { original, copy });
                    continue;
                }
            }
            abridged.text += line;
        }
        abridged
    }

    /// Gives the roster that was read from the text the stat blocks that were left out.
    pub fn restore<G: Game>(&self, roster: &mut Roster<G>) -> Option<()> {
        for &Repeat { original, copy } in &self.repeats {
            let original = roster.get(roster.at(original)?.id)?.clone();
            let copy = roster.at(copy)?.id;
            G::share_block(&original.sheet, &mut roster.get_mut(copy)?.sheet);
        }
        Some(())
    }
}
