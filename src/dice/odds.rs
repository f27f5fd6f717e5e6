//! The exact odds of an L5R check, explosions included.
//!
//! Dice are kept by a fixed order of worth. So only the best few of the dice so far matter, and a
//! whole pool can be worked through one die at a time.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::symbols::{Die, Face, Symbols};

/// Bonus successes beyond this count as this many.
const MOST_BONUS: u16 = 63;
/// A chain of explosions is followed until it is less likely than a float can tell from nothing.
const NEGLIGIBLE: f64 = 1e-17;

/// What decides a check, besides its dice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scoring {
    pub tn: u16,
    /// Fire stance: on a pass, kept strife counts as bonus successes.
    pub fire: bool,
    /// No die that shows strife may be kept.
    pub compromised: bool,
}

/// Successes up to the TN, and what would be bonus successes on a pass.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Tally(u16, u16);

type Spread = Vec<(Tally, f64)>;

/// The chance of a failure, under `None`, and of a pass with each number of bonus successes.
pub type Chances = Vec<(Option<u16>, f64)>;

impl Scoring {
    pub fn can_keep(self, face: Face) -> bool {
        !self.compromised || face.symbols().strife == 0
    }

    /// The bonus successes, if these symbols pass.
    pub fn bonus(self, kept: Symbols) -> Option<u16> {
        kept.successes
            .checked_sub(self.tn)
            .map(|bonus| bonus.saturating_add(if self.fire { kept.strife } else { 0 }))
    }

    /// Higher is better, and 0 adds nothing. An exploding skill die beats an exploding ring die, as
    /// it succeeds more.
    fn worth(self, face: Face) -> u8 {
        let Symbols {
            successes, strife, ..
        } = face.symbols();
        let fiery = u8::from(self.fire && strife > 0);
        let explosive = if face.explodes() {
            1 + u8::from(face.die == Die::Skill)
        } else {
            0
        };
        match successes {
            _ if !self.can_keep(face) => 0,
            0 => fiery,
            // One success passes, so a second that is certain is worth more than one that might
            // come.
            _ if self.tn == 1 => 2 + 3 * fiery + explosive,
            _ => 2 + fiery + 2 * explosive,
        }
    }

    /// The places of the dice that score most, up to `keep` of them.
    pub fn strongest(self, faces: &[Face], keep: usize) -> Vec<usize> {
        let mut places: Vec<usize> = (0..faces.len())
            .filter(|&place| self.worth(faces[place]) > 0)
            .collect();
        places.sort_by_key(|&place| Reverse(self.worth(faces[place])));
        places.truncate(keep);
        places
    }

    fn add(self, Tally(successes, bonus): Tally, Tally(more, extra): Tally) -> Tally {
        let successes = successes.saturating_add(more);
        let bonus = bonus
            .saturating_add(extra)
            .saturating_add(successes.saturating_sub(self.tn));
        Tally(successes.min(self.tn), bonus.min(MOST_BONUS))
    }

    fn tally(self, symbols: Symbols) -> Tally {
        self.add(
            Tally::default(),
            Tally(
                symbols.successes,
                if self.fire { symbols.strife } else { 0 },
            ),
        )
    }

    fn merged(self, outcomes: impl IntoIterator<Item = (Tally, f64)>) -> Spread {
        let mut sums: Vec<[f64; MOST_BONUS as usize + 1]> = Vec::new();
        for (Tally(successes, bonus), chance) in outcomes {
            sums.resize(sums.len().max(usize::from(successes) + 1), [0.0; _]);
            sums[usize::from(successes)][usize::from(bonus)] += chance;
        }
        let cells = (0..).zip(sums).flat_map(|(successes, row)| {
            (0..)
                .zip(row)
                .map(move |(bonus, chance)| (Tally(successes, bonus), chance))
        });
        cells.filter(|&(_, chance)| chance > NEGLIGIBLE).collect()
    }

    fn both(self, one: &Spread, other: &Spread) -> Spread {
        self.merged(one.iter().flat_map(|&(first, p)| {
            other
                .iter()
                .map(move |&(second, q)| (self.add(first, second), p * q))
        }))
    }

    /// What one explosion adds, with all that it sets off.
    fn chain(self, die: Die) -> Spread {
        let faces = |explodes: bool| {
            let counted = |face: Face| {
                if self.worth(face) > 0 {
                    self.tally(face.symbols())
                } else {
                    Tally::default()
                }
            };
            let faces = die
                .faces()
                .filter(|&face| (face.explodes() && self.can_keep(face)) == explodes);
            faces
                .map(|face| (counted(face), 1.0 / f64::from(die.sides())))
                .collect::<Spread>()
        };
        let last = faces(false);
        let again = faces(true);
        let mut ended = Vec::new();
        let mut going = vec![(Tally::default(), 1.0)];
        while !going.is_empty() {
            ended.extend(self.both(&going, &last));
            going = self.both(&going, &again);
        }
        self.merged(ended)
    }
}

/// The odds under one scoring. It remembers what explosions add, so asking again is cheap.
pub struct Odds {
    scoring: Scoring,
    /// By the number of ring dice and of skill dice that explode.
    explosions: FxHashMap<[usize; 2], Spread>,
}

impl Odds {
    pub fn new(scoring: Scoring) -> Self {
        Self {
            scoring,
            explosions: FxHashMap::default(),
        }
    }

    fn exploded(&mut self, dice: [usize; 2]) -> Spread {
        if let Some(known) = self.explosions.get(&dice) {
            return known.clone();
        }
        let scoring = self.scoring;
        let spread = match dice {
            [0, 0] => vec![(Tally::default(), 1.0)],
            [1, 0] => scoring.chain(Die::Ring),
            [0, 1] => scoring.chain(Die::Skill),
            [0, skill] => scoring.both(&self.exploded([0, skill - 1]), &self.exploded([0, 1])),
            [ring, skill] => {
                scoring.both(&self.exploded([ring - 1, skill]), &self.exploded([1, 0]))
            }
        };
        self.explosions.insert(dice, spread.clone());
        spread
    }

    /// `hands` are what is kept, by the explosions still to be rolled.
    fn outcomes(&mut self, hands: BTreeMap<[usize; 2], Spread>) -> Chances {
        let scoring = self.scoring;
        let mut chances = BTreeMap::new();
        for (exploding, kept) in hands {
            for (Tally(successes, bonus), chance) in
                scoring.both(&scoring.merged(kept), &self.exploded(exploding))
            {
                *chances
                    .entry((successes >= scoring.tn).then_some(bonus))
                    .or_default() += chance;
            }
        }
        chances.into_iter().collect()
    }

    /// With these symbols kept, and explosions of so many ring and skill dice still to roll.
    pub fn of_kept(&mut self, kept: Symbols, exploding: [usize; 2]) -> Chances {
        type Hand = (Scoring, Tally, [usize; 2]);
        thread_local! {
            /// Every check asks about the same few hands.
            static KNOWN: RefCell<FxHashMap<Hand, Chances>> = RefCell::default();
        }
        let tally = self.scoring.tally(kept);
        KNOWN.with_borrow_mut(|known| {
            let entry = known.entry((self.scoring, tally, exploding));
            let work_out = || self.outcomes([(exploding, vec![(tally, 1.0)])].into());
            entry.or_insert_with(work_out).clone()
        })
    }

    /// Before the roll, keeping the strongest dice.
    pub fn of_pool(&mut self, ring_dice: u8, skill_dice: u8, keep: u8) -> Chances {
        self.of_pool_with(&[], ring_dice, skill_dice, keep)
    }

    /// The same, with some dice on the table already.
    pub fn of_pool_with(
        &mut self,
        held: &[Face],
        ring_dice: u8,
        skill_dice: u8,
        keep: u8,
    ) -> Chances {
        let scoring = self.scoring;
        let all = || Die::Ring.faces().chain(Die::Skill.faces());
        // A hand counts its dice of each worth.
        let mut first_hand = [0; 8];
        for place in scoring.strongest(held, keep.into()) {
            first_hand[usize::from(scoring.worth(held[place]))] += 1;
        }
        let mut hands: BTreeMap<[u8; 8], f64> = [(first_hand, 1.0)].into();
        for die in (0..ring_dice)
            .map(|_| Die::Ring)
            .chain((0..skill_dice).map(|_| Die::Skill))
        {
            let mut shares = [0.0; 8];
            die.faces().for_each(|face| {
                shares[usize::from(scoring.worth(face))] += 1.0 / f64::from(die.sides())
            });
            for (hand, chance) in std::mem::take(&mut hands) {
                for (worth, share) in shares
                    .into_iter()
                    .enumerate()
                    .filter(|&(_, share)| share > 0.0)
                {
                    let mut next = hand;
                    next[worth] += u8::from(worth > 0);
                    if let Some(least) = next
                        .iter()
                        .position(|&count| count > 0)
                        .filter(|_| next.iter().sum::<u8>() > keep)
                    {
                        next[least] -= 1;
                    }
                    *hands.entry(next).or_default() += chance * share;
                }
            }
        }
        let examples: Vec<_> = (0..8)
            .map(|worth| all().find(|&face| scoring.worth(face) == worth))
            .collect();
        let mut by_explosions: BTreeMap<_, Spread> = BTreeMap::new();
        for (hand, chance) in hands {
            let faces = hand
                .iter()
                .zip(&examples)
                .flat_map(|(&count, face)| std::iter::repeat_n(*face, count.into()))
                .flatten();
            by_explosions
                .entry(exploding(faces.clone()))
                .or_default()
                .push((scoring.tally(faces.sum()), chance));
        }
        self.outcomes(by_explosions)
    }
}

/// How many of these ring dice, and skill dice, explode.
pub fn exploding(faces: impl Iterator<Item = Face> + Clone) -> [usize; 2] {
    [Die::Ring, Die::Skill].map(|die| {
        faces
            .clone()
            .filter(|face| face.die == die && face.explodes())
            .count()
    })
}

pub fn chance_to_pass(chances: &Chances) -> f64 {
    chances
        .iter()
        .filter(|(bonus, _)| bonus.is_some())
        .fold(0.0, |sum, (_, chance)| sum + chance)
        .min(1.0)
}
