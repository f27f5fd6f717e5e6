use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::Dice;
use super::notation::Keep;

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
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Rolled {
    pub total: i64,
    pub working: String,
}

impl Dice {
    /// Rolls with faces from `die`. Dropped dice are shown in round brackets.
    pub fn roll<E>(&self, mut die: impl FnMut(u16) -> Result<u16, E>) -> Result<Rolled, E> {
        let (mut total, mut parts) = (self.flat, Vec::new());
        for term in &self.terms {
            let faces = (0..term.count)
                .map(|_| die(term.sides))
                .collect::<Result<Vec<_>, E>>()?;
            let mut kept: Vec<usize> = (0..faces.len()).collect();
            kept.sort_by_key(|&place| faces[place]);
            if let Keep::Highest(_) = term.keep {
                kept.reverse();
            }
            kept.truncate(term.kept() as usize);
            total += term.sign
                * kept
                    .iter()
                    .map(|&place| i64::from(faces[place]))
                    .sum::<i64>();

            let shown = |(place, face): (usize, &u16)| match kept.contains(&place) {
                true => face.to_string(),
                false => format!("({face})"),
            };
            let sign = match term.sign {
                -1 => "-",
                _ if parts.is_empty() => "",
                _ => "+",
            };
            parts.push(format!(
                "{sign}{term} [{}]",
                faces
                    .iter()
                    .enumerate()
                    .map(shown)
                    .collect::<Vec<_>>()
                    .join(" ")
            ));
        }
        match self.flat {
            flat if parts.is_empty() => parts.push(flat.to_string()),
            0 => {}
            flat => parts.push(format!("{flat:+}")),
        }
        Ok(Rolled {
            total,
            working: parts.join(" "),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_working_shows_every_die() {
        let mut faces = [3, 1, 6, 5, 2].into_iter();
        let rolled = "4d6kh3-1d4+2"
            .parse::<Dice>()
            .unwrap()
            .roll(|_| faces.next().ok_or(()))
            .unwrap();
        assert_eq!(
            rolled,
            Rolled {
                total: 14,
                working: "4d6kh3 [3 (1) 6 5] -1d4 [2] +2".into()
            }
        );
    }
}
