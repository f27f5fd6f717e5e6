//! The ring and skill dice of Legend of the Five Rings.

use std::fmt;
use std::iter::Sum;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use crate::words::{Word, counted, vocabulary};

vocabulary! {
    /// Ordinary d6s and d12s stand in for the two kinds.
    Die, "die" { Ring = "ring", Skill = "skill" }
}

impl Die {
    /// What each face shows: Success, Explosive success, Opportunity, sTrife.
    fn marks(self) -> &'static [&'static str] {
        match self {
            Self::Ring => &["", "OT", "O", "ST", "S", "ET"],
            Self::Skill => &["", "", "O", "O", "O", "ST", "ST", "S", "S", "SO", "ET", "E"],
        }
    }

    pub fn sides(self) -> u16 {
        self.marks().len() as u16
    }

    pub fn faces(self) -> impl Iterator<Item = Face> {
        (1..=self.sides()).map(move |number| Face { die: self, number })
    }
}

/// What the letters of a face mean.
pub const LEGEND: &str = "S success, E explosive success, O opportunity, T strife";

/// One die as it fell.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Face {
    pub die: Die,
    pub number: u16,
}

impl Face {
    pub fn marks(self) -> &'static str {
        usize::from(self.number)
            .checked_sub(1)
            .and_then(|place| self.die.marks().get(place))
            .copied()
            .unwrap_or("")
    }

    pub fn explodes(self) -> bool {
        self.marks().starts_with('E')
    }

    pub fn has_success(self) -> bool {
        self.symbols().successes > 0
    }

    pub fn symbols(self) -> Symbols {
        let mut symbols = Symbols::default();
        for mark in self.marks().bytes() {
            match mark {
                b'O' => symbols.opportunities += 1,
                b'T' => symbols.strife += 1,
                // An explosion is a success too.
                _ => symbols.successes += 1,
            }
        }
        symbols
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if self.marks().is_empty() {
            "blank"
        } else {
            self.marks()
        })
    }
}

/// `ring [ET S blank] skill [SO]`.
pub fn shown(faces: &[Face]) -> String {
    let of_kind = |&die: &Die| {
        let faces: Vec<_> = faces
            .iter()
            .filter(|face| face.die == die)
            .map(Face::to_string)
            .collect();
        (!faces.is_empty()).then(|| format!("{} [{}]", die.word(), faces.join(" ")))
    };
    let kinds: Vec<_> = Die::ALL.iter().filter_map(of_kind).collect();
    if kinds.is_empty() {
        "no dice".into()
    } else {
        kinds.join(" ")
    }
}

/// What kept dice add up to. An explosive success counts as a success.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Symbols {
    pub successes: u16,
    pub opportunities: u16,
    pub strife: u16,
}

impl Add for Symbols {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            successes: self.successes.saturating_add(other.successes),
            opportunities: self.opportunities.saturating_add(other.opportunities),
            strife: self.strife.saturating_add(other.strife),
        }
    }
}

impl Sum<Face> for Symbols {
    fn sum<I: Iterator<Item = Face>>(faces: I) -> Self {
        faces.map(Face::symbols).fold(Self::default(), Add::add)
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", counted(self.successes, "success"))?;
        if self.opportunities > 0 {
            write!(f, ", {}", counted(self.opportunities, "opportunity"))?;
        }
        if self.strife > 0 {
            write!(f, ", {} strife", self.strife)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_die_carries_its_symbols() {
        assert_eq!(
            Die::Ring.faces().sum::<Symbols>(),
            Symbols {
                successes: 3,
                opportunities: 2,
                strife: 3
            }
        );
        assert_eq!(
            Die::Skill.faces().sum::<Symbols>(),
            Symbols {
                successes: 7,
                opportunities: 4,
                strife: 3
            }
        );
    }
}
