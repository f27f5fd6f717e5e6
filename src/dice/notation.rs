use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use crate::limits;
use crate::words::{Refusal, refuse};

/// A sum of dice and a flat number: `2d6+3`, `d20-1`, `d%`, `4d6kh3`, or just `7`.
#[derive(Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Dice {
    pub(super) terms: Terms,
    pub(super) flat: i64,
}

/// Most dice are all of one size, and then need no allocation.
type Terms = SmallVec<[Term; 1]>;

/// The derived one would copy its terms one at a time.
impl Clone for Dice {
    fn clone(&self) -> Self {
        Self {
            terms: Terms::from_slice(&self.terms),
            flat: self.flat,
        }
    }
}

/// Dice of one size, at least one of which counts.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Term {
    pub count: u32,
    pub sides: u16,
    pub keep: Keep,
    pub sign: i8,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    All,
    Highest(u32),
    Lowest(u32),
}

impl Term {
    pub fn kept(self) -> u32 {
        match self.keep {
            Keep::All => self.count,
            Keep::Highest(kept) | Keep::Lowest(kept) => kept,
        }
    }

    fn extremes(self) -> [i64; 2] {
        let kept = i64::from(self.sign) * i64::from(self.kept());
        [kept, kept * i64::from(self.sides)]
    }
}

impl Dice {
    pub fn flat(flat: i64) -> Self {
        Self {
            terms: Terms::new(),
            flat,
        }
    }

    /// The flat number, without the dice.
    pub fn bonus(&self) -> i64 {
        self.flat
    }

    /// The dice, without the flat number.
    pub fn only_dice(&self) -> Self {
        Self {
            terms: self.terms.clone(),
            flat: 0,
        }
    }

    pub fn has_dice(&self) -> bool {
        !self.terms.is_empty()
    }

    pub fn min(&self) -> i64 {
        self.flat
            + self
                .terms
                .iter()
                .flat_map(|term| term.extremes().into_iter().min())
                .sum::<i64>()
    }

    pub fn max(&self) -> i64 {
        self.flat
            + self
                .terms
                .iter()
                .flat_map(|term| term.extremes().into_iter().max())
                .sum::<i64>()
    }

    /// Halfway between the extremes, rounded down, as stat blocks print it.
    pub fn average(&self) -> i64 {
        (self.min() + self.max()).div_euclid(2)
    }

    pub fn plus(&self, other: &Self) -> Self {
        Self {
            terms: self.terms.iter().chain(&other.terms).copied().collect(),
            flat: self.flat + other.flat,
        }
    }

    /// Like [`Self::plus`], but dice of one size come together: `8d6` and `2d6` are `10d6`.
    pub fn merged_with(&self, other: &Self) -> Self {
        let mut sum = self.clone();
        sum.flat = bounded(sum.flat + other.flat);
        for &term in &other.terms {
            let is_alike = |own: &&mut Term| {
                let keeps_all = own.keep == Keep::All && term.keep == Keep::All;
                keeps_all && own.sides == term.sides && own.sign == term.sign
            };
            let room = limits::DICE.saturating_sub(sum.terms.iter().map(|own| own.count).sum());
            match sum.terms.iter_mut().find(is_alike) {
                Some(own) => own.count += term.count.min(room),
                None if term.count <= room => sum.terms.push(term),
                None => {}
            }
        }
        sum
    }

    /// So many of these, held to the limits on dice and amounts. Less than one is no dice.
    pub fn times(&self, factor: i64) -> Self {
        let sets = factor.clamp(0, limits::DICE.into());
        let dice = self.only_dice();
        let flat = Self::flat(bounded(self.flat.saturating_mul(factor)));
        (0..sets).fold(flat, |sum, _| sum.merged_with(&dice))
    }

    /// With more or fewer of its first kind of die. `None` if it has too few to lose so many.
    pub fn with_more_dice(&self, change: i32) -> Option<Self> {
        let mut changed = self.clone();
        let first = changed.terms.first_mut()?;
        first.count = first.count.checked_add_signed(change)?;
        changed.terms.retain(|term| term.count > 0);
        Some(changed)
    }

    /// A critical hit: every die that is added comes twice. The flat number and dice that are taken
    /// away come once.
    pub fn doubled(&self) -> Self {
        let twice = |&term: &Term| match term.keep {
            _ if term.sign < 0 => vec![term],
            Keep::All => vec![Term {
                count: term.count * 2,
                ..term
            }],
            _ => vec![term, term],
        };
        Self {
            terms: self.terms.iter().flat_map(twice).collect(),
            flat: self.flat,
        }
    }

    /// With its sign even when positive: `+1d4`.
    pub fn signed(&self) -> String {
        let plain = self.to_string();
        if plain.starts_with('-') {
            plain
        } else {
            format!("+{plain}")
        }
    }

    /// Whether a word is meant as dice or a number, sound or not.
    pub fn is_attempt(word: &str) -> bool {
        let word = word.trim_start_matches(['+', '-', '−']);
        let after_d = word.strip_prefix(['d', 'D']).unwrap_or(word);
        after_d.starts_with(|c: char| c.is_ascii_digit() || c == '%')
    }
}

fn bounded(flat: i64) -> i64 {
    flat.clamp(-i64::from(limits::AMOUNT), limits::AMOUNT.into())
}

impl FromStr for Dice {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let text = typed
            .to_lowercase()
            .replace(['−', '–'], "-")
            .replace('-', "+-");
        let text = text.trim();
        let mut dice = Self::default();
        for part in text
            .strip_prefix('+')
            .unwrap_or(text)
            .split('+')
            .map(str::trim)
        {
            let (sign, part) = part
                .strip_prefix('-')
                .map_or((1, part), |rest| (-1, rest.trim()));
            match part.split_once('d') {
                Some((count, rest)) => dice.terms.push(term(typed, sign, count, rest)?),
                None => dice.flat += i64::from(sign) * i64::from(figure(typed, part)?),
            }
            if dice.terms.iter().map(|term| term.count).sum::<u32>() > limits::DICE {
                refuse!("\"{typed}\" is more than {} dice", limits::DICE);
            }
            if dice.flat.unsigned_abs() > limits::AMOUNT.into() {
                refuse!("\"{typed}\" is more than {}", limits::AMOUNT);
            }
        }
        Ok(dice)
    }
}

fn term(typed: &str, sign: i8, count: &str, rest: &str) -> Result<Term, Refusal> {
    let count = if count.is_empty() {
        1
    } else {
        figure(typed, count)?
    };
    let (sides, keep) = match (rest.split_once("kh"), rest.split_once("kl")) {
        (Some((sides, kept)), _) => (sides, Keep::Highest(figure(typed, kept)?)),
        (_, Some((sides, kept))) => (sides, Keep::Lowest(figure(typed, kept)?)),
        _ => (rest, Keep::All),
    };
    let sides = if sides == "%" {
        100
    } else {
        figure(typed, sides)?
    };
    let Some(sides) = u16::try_from(sides)
        .ok()
        .filter(|sides| (1..=limits::SIDES).contains(sides))
    else {
        refuse!(
            "\"{typed}\": a die has 1 to {} sides, as in 3d6",
            limits::SIDES
        );
    };
    let term = Term {
        count,
        sides,
        keep,
        sign,
    };
    if count == 0 {
        refuse!("\"{typed}\" rolls no dice; try 1d{sides}");
    }
    if !(1..=count).contains(&term.kept()) {
        refuse!("\"{typed}\" must keep 1 to {count} of its dice");
    }
    Ok(term)
}

fn figure(typed: &str, digits: &str) -> Result<u32, Refusal> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        refuse!("\"{typed}\" is not a number or dice; write them like 7, 2d6+3 or 4d6kh3");
    }
    match digits.parse() {
        Ok(figure) if figure <= limits::AMOUNT => Ok(figure),
        _ => refuse!("\"{typed}\" is more than {}", limits::AMOUNT),
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}d{}", self.count, self.sides)?;
        match self.keep {
            Keep::All => Ok(()),
            Keep::Highest(kept) => write!(f, "kh{kept}"),
            Keep::Lowest(kept) => write!(f, "kl{kept}"),
        }
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, term) in self.terms.iter().enumerate() {
            match term.sign {
                -1 => write!(f, "-{term}")?,
                _ if place > 0 => write!(f, "+{term}")?,
                _ => write!(f, "{term}")?,
            }
        }
        match self.flat {
            flat if self.terms.is_empty() => write!(f, "{flat}"),
            0 => Ok(()),
            flat => write!(f, "{flat:+}"),
        }
    }
}

impl TryFrom<String> for Dice {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<Dice> for String {
    fn from(dice: Dice) -> Self {
        dice.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notation_has_the_right_range_and_prints_back() {
        for (typed, printed, min, max) in [
            ("7", "7", 7, 7),
            ("2D6 + 3", "2d6+3", 5, 15),
            ("d20-1", "1d20-1", 0, 19),
            ("d%", "1d100", 1, 100),
            ("4d6kh3", "4d6kh3", 3, 18),
            ("2d20kl1", "2d20kl1", 1, 20),
            ("−1d8", "-1d8", -8, -1),
            ("+1d4-1d6+2", "1d4-1d6+2", -3, 5),
        ] {
            let dice: Dice = typed.parse().unwrap();
            assert_eq!(
                (dice.to_string().as_str(), dice.min(), dice.max()),
                (printed, min, max)
            );
        }
    }

    #[test]
    fn nonsense_is_refused() {
        let bad = [
            "",
            "d",
            "3d0",
            "0d6",
            "2x6",
            "1d6+",
            "1 2",
            "2d6kh3",
            "2d6kh0",
            "1001d6",
            "1d1001",
            "99999999999999999999",
        ];
        for typed in bad {
            assert!(typed.parse::<Dice>().is_err(), "{typed}");
        }
    }

    #[test]
    fn a_critical_hit_doubles_only_the_dice() {
        assert_eq!(
            "1d6+1d8+3".parse::<Dice>().unwrap().doubled().to_string(),
            "2d6+2d8+3"
        );
        assert_eq!(
            "2d6-1d8+3".parse::<Dice>().unwrap().doubled().to_string(),
            "4d6-1d8+3"
        );
    }
}
