//! The d20, and the exact chance that it reaches a number.

use super::Dice;
use super::notation::Keep;
use crate::words::vocabulary;

vocabulary! {
    /// How a d20 is rolled.
    Mode, "mode" { Plain = "plain", Advantage = "advantage", Disadvantage = "disadvantage" }
}

impl Mode {
    /// Any Advantage with any Disadvantage is a plain roll.
    pub fn of(advantage: bool, disadvantage: bool) -> Self {
        match (advantage, disadvantage) {
            (true, false) => Self::Advantage,
            (false, true) => Self::Disadvantage,
            _ => Self::Plain,
        }
    }

    fn chance_of(self, face: i64) -> f64 {
        let ways = match self {
            Self::Plain => 20,
            Self::Advantage => 2 * face - 1,
            Self::Disadvantage => 41 - 2 * face,
        };
        ways as f64 / 400.0
    }
}

/// The chance that a d20 plus `added` is at least `target`. With `naturals`, a 20 always is and a 1
/// never.
///
/// `None` when the added dice are too many, or too odd, to be worth working out while the GM types.
pub fn chance_to_reach(target: i64, mode: Mode, added: &Dice, naturals: bool) -> Option<f64> {
    let spread = spread(added)?;
    let given = |face: i64| match face {
        20 if naturals => 1.0,
        1 if naturals => 0.0,
        _ => (added.min() + face..)
            .zip(&spread)
            .filter(|&(total, _)| total >= target)
            .map(|(_, chance)| chance)
            .sum(),
    };
    Some(
        (1..=20)
            .map(|face| mode.chance_of(face) * given(face))
            .sum(),
    )
}

/// The chance of each total, from the lowest up. A subtracted die spreads just as an added one
/// does.
fn spread(dice: &Dice) -> Option<Vec<f64>> {
    if dice.max() - dice.min() > 200 || dice.terms.iter().any(|term| term.keep != Keep::All) {
        return None;
    }
    let sizes = dice
        .terms
        .iter()
        .flat_map(|term| (0..term.count).map(|_| term.sides));
    Some(sizes.fold(vec![1.0], |so_far, sides| {
        let mut next = vec![0.0; so_far.len() + usize::from(sides) - 1];
        for (total, chance) in so_far.iter().enumerate() {
            next[total..total + usize::from(sides)]
                .iter_mut()
                .for_each(|slot| *slot += chance / f64::from(sides));
        }
        next
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn chances_match_counting_by_hand() {
        for (target, mode, added, naturals, chance) in [
            (10, Mode::Plain, "2", false, 0.65),
            (10, Mode::Disadvantage, "3", false, 0.49),
            (11, Mode::Advantage, "0", false, 0.75),
            (30, Mode::Plain, "0", true, 0.05),
            (2, Mode::Plain, "9", true, 0.95),
            (15, Mode::Plain, "1d4", false, 0.425),
            (15, Mode::Plain, "-1d4", false, 0.175),
        ] {
            let found = chance_to_reach(target, mode, &added.parse().unwrap(), naturals).unwrap();
            assert!((found - chance).abs() < 1e-12, "{target} {added}: {found}");
        }
    }
}
