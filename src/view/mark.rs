//! What is on a creature: its conditions and states, as they are listed.

use super::{Describe, Ink, Row};
use crate::command::Context;
use crate::model::Creature;

/// A condition or a state.
pub struct Mark {
    pub name: String,
    pub lasts: String,
    pub effects: Vec<String>,
    pub gravity: Gravity,
    /// It only follows from another that is listed, or from the figures.
    pub implied: bool,
}

/// How much a mark matters to a GM who glances down, from least to most.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gravity {
    Helpful,
    Neutral,
    /// A spell that the creature keeps up, which is not one that it is under.
    Concentration,
    Harmful,
    /// It does more harm as time passes, as bleeding does.
    Worsening,
    /// The creature cannot act.
    Disabling,
    Mortal,
}

/// How much of each mark is wanted. Wording what it does is most of the work.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    NamesAlone,
    InFull,
}

impl Mark {
    pub fn new(name: impl Into<String>, gravity: Gravity) -> Self {
        Self {
            name: name.into(),
            lasts: String::new(),
            effects: Vec::new(),
            gravity,
            implied: false,
        }
    }

    pub fn ink(&self) -> Ink {
        match self.gravity {
            Gravity::Concentration => Ink::Spell,
            Gravity::Helpful => Ink::Good,
            Gravity::Neutral => Ink::Plain,
            _ => Ink::Bad,
        }
    }

    pub fn in_full(&self) -> String {
        match self.gravity {
            Gravity::Concentration => format!("Concentrating on {}", self.name),
            _ => self.name.clone(),
        }
    }

    /// For the roster.
    pub fn in_brief(&self) -> String {
        match self.gravity {
            Gravity::Concentration => format!("conc: {}", self.name),
            _ => self.name.clone(),
        }
    }

    pub fn heading(&self) -> Row {
        let sign = match self.gravity {
            Gravity::Concentration => '◆',
            Gravity::Helpful => '▲',
            Gravity::Neutral => '·',
            _ => '▼',
        };
        let heading = Row::new(self.ink(), format!("{sign} {}", self.in_full()));
        match &*self.lasts {
            "" => heading,
            lasts => heading.and(Ink::Faint, format!("  {lasts}")),
        }
    }
}

/// All that is on a creature, the gravest first.
pub fn marks<G: Describe>(context: Context<G>, creature: &Creature<G>, depth: Depth) -> Vec<Mark> {
    let mut marks = G::marks(context, creature, depth);
    marks.sort_by_key(|mark| std::cmp::Reverse(mark.gravity));
    marks
}
