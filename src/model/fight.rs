use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{CreatureId, Fact, LineNumber, Seniority, TriggerId, is_default};
use crate::words::Text;

/// The fight or scene in hand, begun or not. `end` resets all of it.
///
/// Every action copies this, so whatever can grow with the roster is shared.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Fight {
    #[serde(skip_serializing_if = "is_default")]
    pub title: Text,
    /// 0 until initiative is called.
    pub round: u32,
    pub turn: Option<CreatureId>,
    /// Those with a turn still to come in this round, once the order has changed in it. Until then
    /// they are simply those who stand after the acting creature.
    #[serde(skip_serializing_if = "is_default")]
    pub yet_to_act: Option<Arc<BTreeSet<CreatureId>>>,
    /// Those who joined in this round, and have neither a place in the order nor a turn so far.
    #[serde(skip_serializing_if = "is_default")]
    pub latecomers: Arc<BTreeSet<CreatureId>>,
    /// What can happen only once in a turn and has in this one, with whom it happened to.
    #[serde(skip_serializing_if = "is_default")]
    pub done_this_turn: Arc<Vec<(TriggerId, CreatureId)>>,
    /// The highest number given to copies of each name.
    #[serde(skip_serializing_if = "is_default")]
    pub numbers: Arc<Vec<(Text, u32)>>,
    #[serde(skip_serializing_if = "is_default")]
    pub vacancies: Arc<Vec<Vacancy>>,
    /// XP for beaten foes that have left the roster.
    #[serde(skip_serializing_if = "is_default")]
    pub earned: u64,
    /// The latest card that the players may see.
    #[serde(skip_serializing_if = "is_default")]
    pub card: Option<ShownCard>,
    /// The command that brought it.
    #[serde(skip_serializing_if = "is_default")]
    pub card_line: LineNumber,
    /// The cards that stand beside it, oldest first.
    #[serde(skip_serializing_if = "is_default")]
    pub earlier_cards: Arc<Vec<(LineNumber, ShownCard)>>,
    /// The latest turn that the players could see, and its round. Their screen stays on it through
    /// turns that they cannot.
    #[serde(skip_serializing_if = "is_default")]
    pub turn_in_sight: Option<(u32, CreatureId)>,
    /// Those that the players saw leave or vanish, with the names that they knew. Each keeps its
    /// number among its like.
    #[serde(skip_serializing_if = "is_default")]
    pub departed: Arc<Vec<(CreatureId, Text)>>,
    /// The public names of which one has acted or been hurt in sight, so that the players now tell
    /// them apart.
    #[serde(skip_serializing_if = "is_default")]
    pub met: Arc<Vec<Text>>,
    /// Those who came into sight under a name later than they joined.
    #[serde(skip_serializing_if = "is_default")]
    pub revealed: Arc<Vec<(CreatureId, Text, Seniority)>>,
}

/// A card, after the round in which it came.
pub type ShownCard = (u32, Arc<Fact>);

impl Fight {
    /// `None` for a creature that has had this public name since it joined.
    pub fn seniority(&self, who: CreatureId, name: &str) -> Option<Seniority> {
        let mut revealed = self.revealed.iter();
        let (.., seniority) =
            revealed.find(|(id, known_as, _)| *id == who && *known_as == *name)?;
        Some(*seniority)
    }

    pub fn has_met(&self, name: &str) -> bool {
        self.met.iter().any(|met| *met == *name)
    }

    /// The cards that the players may have been shown, oldest first.
    pub fn cards(&self) -> impl DoubleEndedIterator<Item = &ShownCard> {
        let earlier = self.earlier_cards.iter().map(|(_, card)| card);
        earlier.chain(&self.card)
    }

    /// It changes whenever the turn passes, even to the same creature.
    pub fn round_and_turn(&self) -> (u32, Option<CreatureId>) {
        (self.round, self.turn)
    }

    pub fn is_on(&self) -> bool {
        self.round > 0
    }
}

/// Where the turn of a creature that left would have been, kept while a timer counts its turns.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Vacancy {
    pub id: CreatureId,
    pub initiative: Option<i32>,
    /// Those with the same initiative who acted after it.
    pub ahead_of: Vec<CreatureId>,
}
