use serde::{Deserialize, Serialize};

use super::{CreatureId, LineNumber, Seniority, Side, is_default};
use crate::words::{Slug, Text};

/// One line of the log. Its words are kept, so mending a rule never rewrites the past.
///
/// The text is for the GM alone. What the players may be told is made from the facts.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LogEntry {
    pub round: u32,
    pub text: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub tone: Tone,
    #[serde(skip_serializing_if = "is_default")]
    pub facts: Vec<Fact>,
    #[serde(skip_serializing_if = "is_default")]
    pub chapter: Option<Chapter>,
    #[serde(skip_serializing_if = "is_default")]
    pub gist: Option<Gist>,
}

/// How a line joins the others that one command wrote about one creature. The screen shows those as
/// one row.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Gist {
    pub line: LineNumber,
    pub who: CreatureId,
    pub name: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub brief: Brief,
}

/// What a line adds to its row.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Brief {
    /// All its words, but for the creature's name.
    #[default]
    Whole,
    Words(Text),
    /// It is only dice or arithmetic, whose outcome another line gives.
    Nothing,
    /// A new row starts with these words, as one does for each attack.
    Opening(Text),
    /// It only says that a phone gave an answer. The row that tells of that has a sign.
    ByPhone,
}

impl LogEntry {
    /// Its card, and whose that is. A nameless foe's result is only a line, and so is any foe's that
    /// changes nothing.
    pub fn card(&self) -> Option<(&Who, &Card)> {
        let is_worth_one =
            |who: &Who| !who.nameless && (who.side != Side::Foe || self.tone != Tone::Plain);
        self.facts
            .iter()
            .filter(|fact| is_worth_one(&fact.who))
            .find_map(|fact| Some((&fact.who, fact.card()?)))
    }
}

/// How a line or a condition is to be stressed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tone {
    #[default]
    Plain,
    Good,
    Bad,
    /// A turn, round or fight begins or ends.
    Heading,
}

/// The edge of a fight.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Chapter {
    Begins,
    /// Of a fight or of a scene in which none began.
    Ends {
        title: Text,
    },
}

/// Something that happened to one creature.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fact {
    pub who: Who,
    pub deed: Deed,
    /// It befell a foe or an ally that was down, and so would tell the players whether that one is
    /// dead.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
}

impl Fact {
    /// Its card as the players may see it.
    pub fn public_card(&self) -> Option<Card> {
        let card = Card {
            claims: Vec::new(),
            ..self.card().filter(|_| !self.secret)?.clone()
        };
        if self.who.side == Side::Pc {
            return Some(Card {
                outward: None,
                ..card
            });
        }
        let Outward { heading, effect } = card.outward?;
        Some(Card {
            heading,
            effect,
            outward: None,
            ..card
        })
    }

    pub fn card(&self) -> Option<&Card> {
        if let Deed::Card(card) = &self.deed {
            Some(card)
        } else {
            None
        }
    }
}

/// A creature as it stood at that moment.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Who {
    pub id: CreatureId,
    pub name: Text,
    /// What the players knew it as, without any number of a copy. `None` while it was hidden.
    pub public: Option<Text>,
    /// Where it ranked among those of that name, if it did not join in sight.
    #[serde(default, skip_serializing_if = "is_default")]
    pub seniority: Option<Seniority>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub nameless: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Deed {
    /// `dealt` is before the target's defences, and so is all that players know of a blow on a foe.
    Hurt {
        by: Option<Who>,
        dealt: u32,
        taken: u32,
    },
    Card(Card),
    Turned(TurningPoint),
    Scarred(Text),
    /// It was in the roster until it was removed, or the fight ended.
    TookPart,
}

/// A turning point.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum TurningPoint {
    /// To 0 HP, or past its endurance.
    Falls,
    Rises,
    LastStand,
    Parries,
    Unmasks,
    Duels,
    /// A critical strike on a minion, which has no result on the table.
    Struck,
    Dies,
}

/// A Resolve result or a critical strike, to be put before the table. It names no creature.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    /// `Meltdown`, `Critical strike, severity 5`.
    pub heading: Text,
    pub name: Text,
    pub effect: Text,
    /// A line to read aloud.
    pub line: Text,
    /// For a creature that is no player's. With none, the players get no card.
    #[serde(default, skip_serializing_if = "is_default")]
    pub outward: Option<Outward>,
    /// The conditions that it says its creature now has. Once one has ended, it is out of date.
    #[serde(default, skip_serializing_if = "is_default")]
    pub claims: Vec<Slug>,
}

/// The parts of a card as anyone could see them, with nothing from the creature's sheet.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outward {
    pub heading: Text,
    pub effect: Text,
}
