//! The sums in a technique, such as `ring+2*bonus`.

use std::fmt;

use super::{Ring, Skill};
use crate::words::{Refusal, Word, listed, nearest, refuse};

/// A number that is known only as a technique is used.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Figure {
    /// The ring that was rolled.
    Ring,
    Rank,
    /// In the skill that was rolled.
    Ranks,
    Bonus,
    /// Whole pairs of bonus successes.
    Pairs,
    Spent,
    Armor,
    Damage,
    Deadliness,
    Vigilance,
    NamedRing(Ring),
    NamedSkill(Skill),
}

impl Figure {
    const PLAIN: [Self; 10] = [
        Self::Ring,
        Self::Rank,
        Self::Ranks,
        Self::Bonus,
        Self::Pairs,
        Self::Spent,
        Self::Armor,
        Self::Damage,
        Self::Deadliness,
        Self::Vigilance,
    ];

    pub fn word(self) -> &'static str {
        match self {
            Self::Ring => "ring",
            Self::Rank => "rank",
            Self::Ranks => "ranks",
            Self::Bonus => "bonus",
            Self::Pairs => "pairs",
            Self::Spent => "spent",
            Self::Armor => "armor",
            Self::Damage => "damage",
            Self::Deadliness => "deadliness",
            Self::Vigilance => "vigilance",
            Self::NamedRing(ring) => ring.word(),
            Self::NamedSkill(skill) => skill.word(),
        }
    }

    /// Only a whole word will do, since `rank` is the start of `ranks`.
    fn read(typed: &str) -> Result<Self, Refusal> {
        let rings = Ring::ALL.iter().copied().map(Self::NamedRing);
        let skills = Skill::ALL.iter().copied().map(Self::NamedSkill);
        let all: Vec<Self> = Self::PLAIN.into_iter().chain(rings).chain(skills).collect();
        if let Some(&figure) = all.iter().find(|figure| figure.word() == typed) {
            return Ok(figure);
        }
        let words: Vec<_> = all.iter().map(|figure| figure.word()).collect();
        match &nearest(typed, &words)[..] {
            [] => refuse!(
                "\"{typed}\" is no figure; a sum has numbers, {}, and names of rings and skills",
                Self::PLAIN.map(Self::word).join(", ")
            ),
            near => refuse!(
                "\"{typed}\" is no figure; did you mean {}?",
                listed(near, "or")
            ),
        }
    }
}

/// A number, or so many times a figure.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Term {
    times: i8,
    figure: Option<Figure>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Amount(Vec<Term>);

impl Amount {
    const GREATEST_NUMBER: i8 = 99;
    const MOST_TERMS: usize = 12;
    const GREATEST_TOTAL: i32 = 999;

    pub fn number(number: i8) -> Self {
        Self(vec![Term {
            times: number,
            figure: None,
        }])
    }

    pub fn read(typed: &str) -> Result<Self, Refusal> {
        let plain = typed.to_lowercase().replace(['−', '–'], "-");
        let plain = plain.replace('×', "*").replace(' ', "");
        // Every term then starts after a plus, with its own minus if it has one.
        let signed = plain.replace('-', "+-");
        let terms = signed.strip_prefix('+').unwrap_or(&signed).split('+');
        let terms: Vec<Term> = terms.map(Self::read_term).collect::<Result<_, _>>()?;
        if terms.len() > Self::MOST_TERMS {
            refuse!("a sum has at most {} parts", Self::MOST_TERMS);
        }
        Ok(Self(terms))
    }

    fn read_term(typed: &str) -> Result<Term, Refusal> {
        let (sign, unsigned) = match typed.strip_prefix('-') {
            Some(unsigned) => (-1, unsigned),
            None => (1, typed),
        };
        let is_number = |part: &str| part.starts_with(|first: char| first.is_ascii_digit());
        let (number, figure) = match unsigned.split('*').collect::<Vec<_>>()[..] {
            [""] => refuse!("a number or a figure is missing"),
            [number] if is_number(number) => (number, None),
            [figure] => ("1", Some(figure)),
            [number, figure] | [figure, number] if is_number(number) && !is_number(figure) => {
                (number, Some(figure))
            }
            _ => refuse!("\"{unsigned}\" must be a number times a figure, as 2*bonus is"),
        };
        let Ok(times @ 0..=Self::GREATEST_NUMBER) = number.parse::<i8>() else {
            refuse!(
                "\"{number}\" is not a whole number up to {}",
                Self::GREATEST_NUMBER
            );
        };
        Ok(Term {
            times: sign * times,
            figure: figure.map(Figure::read).transpose()?,
        })
    }

    pub fn figures(&self) -> impl Iterator<Item = Figure> {
        self.0.iter().filter_map(|term| term.figure)
    }

    /// What it comes to, if it has no figure.
    pub fn fixed(&self) -> Option<i32> {
        self.figures().next().is_none().then(|| self.total(|_| 0))
    }

    pub fn total(&self, value: impl Fn(Figure) -> u16) -> i32 {
        let of_term =
            |term: &Term| i32::from(term.times) * term.figure.map_or(1, |it| value(it).into());
        let sum: i32 = self.0.iter().map(of_term).sum();
        sum.clamp(-Self::GREATEST_TOTAL, Self::GREATEST_TOTAL)
    }

    /// `ring 3 + 2 × bonus 1`.
    pub fn working(&self, value: impl Fn(Figure) -> u16) -> String {
        self.written(" ", "×", |figure| {
            format!("{} {}", figure.word(), value(figure))
        })
    }

    /// With its sign, as a change is written: `+2`, `-armor-rank`.
    pub fn signed(&self) -> String {
        let text = self.to_string();
        if text.starts_with('-') {
            text
        } else {
            format!("+{text}")
        }
    }

    fn written(&self, gap: &str, by: &str, name: impl Fn(Figure) -> String) -> String {
        let mut text = String::new();
        for term in &self.0 {
            let sign = if term.times < 0 { "-" } else { "+" };
            if !text.is_empty() {
                text += &format!("{gap}{sign}{gap}");
            } else if term.times < 0 {
                text += sign;
            }
            text += &match (term.times.unsigned_abs(), term.figure) {
                (number, None) => number.to_string(),
                (1, Some(figure)) => name(figure),
                (times, Some(figure)) => format!("{times}{gap}{by}{gap}{}", name(figure)),
            };
        }
        text
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written("", "*", |figure| figure.word().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sum_is_worked_out_and_shows_its_working() {
        let amount = Amount::read("Ring+bonus*2−1").unwrap();
        let value = |figure| if figure == Figure::Ring { 3 } else { 4 };
        assert_eq!(amount.total(value), 10);
        assert_eq!(amount.working(value), "ring 3 + 2 × bonus 4 - 1");
        assert_eq!(amount.to_string(), "ring+2*bonus-1");
    }

    #[test]
    fn a_total_is_bounded() {
        let amount = Amount::read(&["99*bonus"; 12].join("+")).unwrap();
        assert_eq!(amount.total(|_| u16::MAX), 999);
    }

    #[test]
    fn what_is_no_sum_is_refused() {
        for typed in [
            "",
            "ring+",
            "2d6",
            "100",
            "ring*bonus",
            "2*3",
            "1.5",
            "ran",
            "--1",
        ] {
            assert!(Amount::read(typed).is_err(), "{typed}");
        }
    }
}
