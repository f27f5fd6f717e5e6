use super::Ability;
use crate::dice::{Dice, Mode, chance_to_reach};
use crate::words::Word;

/// An attack roll, save or check, with everything that bears on it worked out.
#[derive(Debug, Clone, PartialEq)]
pub struct D20Test {
    pub ability: Option<Ability>,
    /// The DC or AC.
    pub target: Option<i64>,
    pub mode: Mode,
    /// The flat modifier and any added dice.
    pub added: Dice,
    /// Where the mode and additions come from: `Anxious: disadvantage`.
    pub reasons: Vec<String>,
    /// The condition that fails it without a roll.
    pub fails: Option<String>,
    /// A 20 always succeeds and a 1 never does.
    pub naturals: bool,
    /// The same save with each ability that the creature may choose.
    pub choices: Vec<D20Test>,
}

impl D20Test {
    /// With nothing to change it.
    pub fn plain(ability: Option<Ability>, added: Dice, target: Option<i64>) -> Self {
        Self {
            ability,
            target,
            mode: Mode::Plain,
            added,
            reasons: Vec::new(),
            fails: None,
            naturals: false,
            choices: Vec::new(),
        }
    }

    pub fn min(&self) -> i64 {
        1 + self.added.min()
    }

    pub fn max(&self) -> i64 {
        20 + self.added.max()
    }

    pub fn chance(&self) -> Option<f64> {
        match self.fails {
            Some(_) => Some(0.0),
            None => chance_to_reach(self.target?, self.mode, &self.added, self.naturals),
        }
    }

    /// `WIS +3 dis`.
    pub fn formula(&self) -> String {
        let mode = if self.mode == Mode::Plain {
            String::new()
        } else {
            format!(" {}", &self.mode.word()[..3])
        };
        let name = self
            .ability
            .map_or("d20".into(), |ability| ability.to_string());
        format!("{name} {}{mode}", self.added.signed())
    }
}
