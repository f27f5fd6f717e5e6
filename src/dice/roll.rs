use std::fmt::Write;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::Dice;
use super::notation::{Keep, Term};

/// Where the faces of dice come from.
pub trait Roller {
    /// A face from 1 to `sides`.
    fn die(&mut self, sides: u16) -> u16;
}

/// Fair dice.
pub struct Random {
    seed: Option<u64>,
    /// Made at the first roll, so that starting does not wait for it.
    generator: Option<StdRng>,
}

impl Random {
    /// With a seed, the same build rolls the same faces.
    pub fn new(seed: Option<u64>) -> Self {
        Self {
            seed,
            generator: None,
        }
    }
}

impl Roller for Random {
    fn die(&mut self, sides: u16) -> u16 {
        let make = || self.seed.map_or_else(rand::make_rng, StdRng::seed_from_u64);
        self.generator
            .get_or_insert_with(make)
            .random_range(1..=sides.max(1))
    }
}

/// A total, and the working that led to it: `2d8 [8 3] +4`.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rolled {
    pub total: i64,
    pub working: String,
}

impl Dice {
    /// Rolls with faces from `die`, and returns the total. Any `working` gets every die, with those
    /// that are dropped in round brackets.
    pub fn roll<E>(
        &self,
        mut working: Option<&mut String>,
        mut die: impl FnMut(u16) -> Result<u16, E>,
    ) -> Result<i64, E> {
        let mut total = self.flat;
        let mut faces = Vec::new();
        for term in &self.terms {
            let sign = i64::from(term.sign);
            if working.is_none() && term.keep == Keep::All {
                for _ in 0..term.count {
                    total += sign * i64::from(die(term.sides)?);
                }
                continue;
            }
            faces.clear();
            for _ in 0..term.count {
                faces.push(die(term.sides)?);
            }
            let dropped = term.dropped(&faces);
            let kept = faces
                .iter()
                .enumerate()
                .filter(|(place, _)| !dropped.contains(place));
            total += sign * kept.map(|(_, &face)| i64::from(face)).sum::<i64>();
            if let Some(working) = &mut working {
                // Writing to a `String` cannot fail.
                let _ = term.show(working, &faces, &dropped);
            }
        }
        match working {
            Some(working) if working.is_empty() => *working += &self.flat.to_string(),
            Some(working) if self.flat != 0 => *working += &format!(" {:+}", self.flat),
            _ => {}
        }
        Ok(total)
    }
}

impl Term {
    /// The places of the faces that do not count.
    fn dropped(self, faces: &[u16]) -> Vec<usize> {
        if self.keep == Keep::All {
            return Vec::new();
        }
        let mut best_first: Vec<usize> = (0..faces.len()).collect();
        best_first.sort_by_key(|&place| faces[place]);
        if let Keep::Highest(_) = self.keep {
            best_first.reverse();
        }
        best_first.split_off(self.kept() as usize)
    }

    fn show(self, working: &mut String, faces: &[u16], dropped: &[usize]) -> std::fmt::Result {
        let sign = match (self.sign, working.is_empty()) {
            (-1, true) => "-",
            (-1, false) => " -",
            (_, true) => "",
            (_, false) => " +",
        };
        write!(working, "{sign}{self} [")?;
        for (place, face) in faces.iter().enumerate() {
            let space = if place == 0 { "" } else { " " };
            match dropped.contains(&place) {
                true => write!(working, "{space}({face})")?,
                false => write!(working, "{space}{face}")?,
            }
        }
        write!(working, "]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_working_shows_every_die() {
        let mut faces = [3, 1, 6, 5, 2].into_iter();
        let dice: Dice = "4d6kh3-1d4+2".parse().unwrap();
        let mut working = String::new();
        let total = dice.roll(Some(&mut working), |_| faces.next().ok_or(()));
        assert_eq!(
            (total, &*working),
            (Ok(14), "4d6kh3 [3 (1) 6 5] -1d4 [2] +2")
        );
    }
}
