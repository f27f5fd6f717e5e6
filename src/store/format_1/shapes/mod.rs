//! The types that format 1 was written from, frozen.
//!
//! Their names, their order and what they leave out must stay as they are: the patches of an old
//! history, a snapshot's digest and a library entry's checksum were all made from that text.
//!
//! A type that is imported from the model here still reads and writes as it did in format 1. Before
//! one of those changes, copy it here. The tests of `tests/frozen/1` fail if that is forgotten.

pub mod dnd5e;
pub mod l5r;

use serde::{Deserialize, Deserializer, Serialize};

use super::convert::OldGame;
use crate::dice::Dice;
use crate::dice::symbols::Symbols;
use crate::model::dnd5e::Ability;
use crate::model::l5r::{Adjustment, Spending};
use crate::model::{
    CreatureId, DicePolicy, Direction, Duration, Fight, Game, LogEntry, Rest, Side, Tag, Timer,
    is_default,
};
use crate::words::{Slug, Text};

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Campaign<O: OldGame> {
    #[serde(default)]
    pub options: Options<O>,
    #[serde(default)]
    pub fight: Fight,
    pub roster: Vec<Creature<O>>,
    pub last_id: CreatureId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounters: Vec<Encounter<O>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub house: O::House,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", default, deny_unknown_fields)]
pub struct Options<O: OldGame> {
    pub dice: DicePolicy,
    pub game: O::Options,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Creature<O: OldGame> {
    pub id: CreatureId,
    pub tag: Tag,
    pub name: Text,
    pub side: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub initiative: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub squad: Option<CreatureId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub summoner: Option<CreatureId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub public_name: Text,
    #[serde(deserialize_with = "checked_sheet::<O, _>")]
    pub sheet: O::Sheet,
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: Vec<Condition<O>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: Vec<Counter>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Text,
}

/// Checking as it is read lets the error name the line.
fn checked_sheet<'de, O: OldGame, D: Deserializer<'de>>(from: D) -> Result<O::Sheet, D::Error> {
    let sheet = O::Sheet::deserialize(from)?;
    O::Now::check(&O::sheet(&sheet)).map_err(serde::de::Error::custom)?;
    Ok(sheet)
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Condition<O: OldGame> {
    pub id: Slug,
    #[serde(default, skip_serializing_if = "is_default")]
    pub label: Option<Text>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub timer: Option<Timer>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub effects: Vec<O::Effect>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Counter {
    pub name: Text,
    pub count: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max: Option<u32>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Encounter<O: OldGame> {
    pub name: Text,
    pub groups: Vec<Arrival<O>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Arrival<O: OldGame> {
    pub creature: Creature<O>,
    pub count: u16,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Profile<O: OldGame> {
    pub name: Text,
    pub about: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub side: Side,
    #[serde(deserialize_with = "checked_sheet::<O, _>")]
    pub sheet: O::Sheet,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Text,
    #[serde(default, skip_serializing_if = "is_default")]
    pub imported: Option<u32>,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", default, deny_unknown_fields)]
pub struct Queue<O: OldGame> {
    #[serde(skip_serializing_if = "is_default")]
    pub pending: Vec<Pending<O>>,
    #[serde(skip_serializing_if = "is_default")]
    pub waiting: Vec<PutOff<O>>,
    #[serde(skip_serializing_if = "is_default")]
    pub spare: Tape,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Pending<O: OldGame> {
    pub action: Action<O>,
    pub origin: Origin,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tape: Tape,
    #[serde(default, skip_serializing_if = "is_default")]
    pub logged: Vec<Text>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct PutOff<O: OldGame> {
    pub who: CreatureId,
    pub actions: Vec<Pending<O>>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Origin {
    pub line: usize,
    pub action: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    pub blow: usize,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub enum Action<O: OldGame> {
    Join(Box<Arrival<O>>),
    /// A correction, as a corrected copy of the whole creature and the words for the log.
    Amend {
        creature: Box<Creature<O>>,
        change: Text,
    },
    Remove(Vec<CreatureId>),
    SetInitiative {
        who: CreatureId,
        value: i32,
    },
    Move {
        who: CreatureId,
        direction: Direction,
    },
    CallInitiative,
    Initiative(Vec<CreatureId>),
    Begin,
    Next,
    PassTurn,
    End,
    Impose {
        who: CreatureId,
        condition: Condition<O>,
        lasts: Option<Duration>,
    },
    Clear {
        who: CreatureId,
        condition: Slug,
    },
    Rest {
        who: Vec<CreatureId>,
        length: Rest,
    },
    Roll(Dice),
    Configure {
        options: Options<O>,
        change: Text,
    },
    Title(Text),
    Prepare {
        encounter: Text,
        arrival: Option<Box<Arrival<O>>>,
    },
    Recount {
        encounter: Text,
        group: usize,
        count: u16,
    },
    Start(Text),
    Discard(Text),
    House {
        house: O::House,
        change: Text,
    },
    /// Stands before each command that `but` has yet to play.
    Wait,
    Game(O::Action),
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tape {
    #[serde(skip_serializing_if = "is_default")]
    pub answers: Vec<Given>,
    #[serde(skip_serializing_if = "is_default")]
    pub dice: Vec<RolledDie>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Given {
    pub origin: Origin,
    pub who: CreatureId,
    pub kind: Kind,
    pub answer: Answer,
    #[serde(default, skip_serializing_if = "is_default")]
    pub basis: Text,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RolledDie {
    pub origin: Origin,
    pub who: CreatureId,
    pub kind: Kind,
    pub sides: u16,
    pub face: u16,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    ResolveSave,
    ResolveTable,
    LastStand,
    Indomitable,
    DeathSave,
    Save,
    Check,
    Attack,
    Damage,
    Healing,
    Initiative,
    Concentration,
    Fortitude,
    Recharge,
    LegendaryResistance,
    Resist,
    Ring,
    Keep,
    Explode,
    KeepExtra,
    Spend,
    Defend,
    Deadliness,
    Scar,
    MortalBlow,
    ParryWeapon,
    LimbScar,
    Strike,
    Bid,
    FinishingBlow,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Answer {
    Default,
    Skip,
    Total { total: i64, bonus: i64 },
    Face(u16),
    Number(u16),
    Pass,
    Fail,
    Critical,
    Yes,
    No,
    Names(Vec<Slug>),
    Ability(Ability),
    Bonus(Option<Ability>, i16),
    Kept(Symbols),
    Faces { ring: Vec<u16>, skill: Vec<u16> },
    Positions(Vec<usize>),
    Adjust(Adjustment),
    Parry(Option<Slug>),
    Spend(Vec<Spending>),
}

/// What one step of the history took in and said.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Input {
    pub lines: Vec<Line>,
    pub log: Vec<LogEntry>,
    pub heard: Tape,
}

/// A command as it was typed, with the creatures that the screen supplied for a missing WHO.
#[derive(Deserialize)]
pub struct Line {
    pub text: Text,
    #[serde(default)]
    pub implied: Vec<CreatureId>,
}
