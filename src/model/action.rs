use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Condition, Creature, CreatureId, Duration, Game, Ids, Options};
use crate::dice::Dice;
use crate::words::{Slug, Text, vocabulary};

vocabulary! { Rest, "rest" { Short = "short", Long = "long", Week = "week" } }

vocabulary! { Direction, "direction" { Up = "up", Down = "down" } }

/// One small step of play, with everything resolved: ids rather than names, a sheet rather than
/// "ogre".
///
/// An action can wait in the queue while others change the roster, so it names the creatures there
/// and never copies one.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Action<G: Game> {
    Join(Box<Arrival<G>>),
    Remove(Vec<CreatureId>),
    SetInitiative {
        who: CreatureId,
        value: i32,
    },
    Move {
        who: CreatureId,
        direction: Direction,
    },
    /// Gets a value for everyone without one, then begins the fight.
    CallInitiative,
    /// Gets one value for all of these.
    Initiative(Ids),
    Begin,
    /// Ends the turn, then passes it on.
    Next,
    PassTurn,
    /// Makes a creature's present turn count as its next, for whatever was given as that started.
    CountTurn(CreatureId),
    End,
    Impose {
        who: CreatureId,
        condition: Box<Condition<G>>,
        lasts: Option<Duration>,
    },
    Clear {
        who: CreatureId,
        condition: Slug,
    },
    /// Ends a condition only as far as it is from that creature.
    ClearFrom {
        who: CreatureId,
        condition: Slug,
        source: CreatureId,
    },
    Rest {
        who: Vec<CreatureId>,
        length: Rest,
    },
    Roll(Dice),
    Configure {
        options: Options<G>,
        change: Text,
    },
    Title(Text),
    /// Adds to an encounter, which is made if it is new.
    Prepare {
        encounter: Text,
        arrival: Option<Box<Arrival<G>>>,
    },
    /// Changes how many there are in one group of an encounter. 0 takes the group out.
    Recount {
        encounter: Text,
        group: usize,
        count: u16,
    },
    Start(Text),
    Discard(Text),
    House {
        house: Arc<G::House>,
        change: Text,
    },
    Game(G::Action),
}

/// Copies of one creature that join the roster together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Arrival<G: Game> {
    pub creature: Creature<G>,
    pub count: u16,
}
