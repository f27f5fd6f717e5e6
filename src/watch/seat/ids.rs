//! The ids of all that a seat can do just now. An id lasts while its thing does, and is never used
//! again, so a late or repeated tap can never land on anything else.

use serde::Serialize;
use serde_json::Value;

use super::PhoneForm;
use crate::model::{CreatureId, LineNumber, Offer, Origin};

/// It is random, so it tells nothing, and one from before a restart means nothing after it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct MoveId(u64);

impl MoveId {
    /// JavaScript holds no larger whole number exactly.
    const MOST: u64 = (1 << 53) - 1;

    /// `None` for anything that Fray never handed out.
    pub fn read(sent: &Value) -> Option<Self> {
        let number = sent.as_u64().or_else(|| sent.as_str()?.parse().ok());
        number.map(Self)
    }
}

/// Something that a seat can do, with all that tells it from the others of its kind.
#[derive(Debug, Clone, PartialEq)]
pub enum Move {
    Answer {
        origin: Origin,
        /// The action that asks it, as JSON. After `instead`, another has the same origin.
        action: Value,
        answers_before: u64,
        form: PhoneForm,
    },
    TakeOffer {
        after: LineNumber,
        offer: Offer,
    },
    EndTurn {
        round: u32,
    },
}

#[derive(Default)]
pub struct Moves {
    open: Vec<(MoveId, CreatureId, Move)>,
    /// Those of the position before, while the present one is being listed.
    earlier: Vec<(MoveId, CreatureId, Move)>,
    /// The round and the creature whose turn a phone has ended. Through a hidden creature's turn,
    /// that one still seems to be acting.
    pub(in crate::watch) ended: Option<(u32, CreatureId)>,
}

impl Moves {
    /// Whatever is not listed again after this has lost its id.
    pub fn start_afresh(&mut self) {
        self.earlier = std::mem::take(&mut self.open);
    }

    pub(super) fn list(&mut self, who: CreatureId, open: Move) -> MoveId {
        let mut earlier = self.earlier.iter();
        let id = match earlier.position(|(_, whose, each)| *whose == who && *each == open) {
            Some(place) => self.earlier.remove(place).0,
            None => MoveId(rand::random_range(1..=MoveId::MOST)),
        };
        self.open.push((id, who, open));
        id
    }

    /// With the creature whose move it is.
    pub fn find(&self, id: MoveId) -> Option<(CreatureId, &Move)> {
        let (_, who, found) = self.open.iter().find(|(each, ..)| *each == id)?;
        Some((*who, found))
    }

    pub fn retire(&mut self, id: MoveId) {
        self.open.retain(|(each, ..)| *each != id);
    }
}
