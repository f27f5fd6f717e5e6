//! Counting how fights end. All counts are whole numbers, so the order of adding them up does not
//! matter.

use smallvec::SmallVec;

use super::MOST_ROUNDS;
use crate::words::Refusal;

/// A margin of so many standard errors holds 95 times in 100.
const STANDARD_ERRORS: f64 = 1.96;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Won,
    Lost,
    Unfinished,
}

/// What became of one player character in one fight.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Fate {
    pub was_down: bool,
    pub is_dead: bool,
    pub was_marked: bool,
}

/// How one fight ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ending {
    pub verdict: Verdict,
    pub rounds: usize,
    pub fates: SmallVec<[Fate; 8]>,
    pub refusal: Option<Refusal>,
}

/// In how many fights each harm was done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Harms {
    pub down: u64,
    pub dead: u64,
    /// A Resolve result, or a scar.
    pub marked: u64,
}

/// How some fights ended.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Tally {
    pub fights: u64,
    pub wins: u64,
    pub unfinished: u64,
    /// The finished fights of each length, from one round up.
    pub lengths: [u64; MOST_ROUNDS],
    pub anyone: Harms,
    pub characters: Vec<Harms>,
    /// The fights in which the rules refused something that the tactics chose.
    pub refusals: u64,
}

/// A figure, and how far from the true one it may be.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Estimate {
    pub value: f64,
    pub margin: f64,
}

impl Harms {
    /// Counts one fight, in which these creatures shared the risk.
    fn count(&mut self, fates: &[Fate]) {
        self.down += u64::from(fates.iter().any(|fate| fate.was_down));
        self.dead += u64::from(fates.iter().any(|fate| fate.is_dead));
        self.marked += u64::from(fates.iter().any(|fate| fate.was_marked));
    }

    fn add(&mut self, other: Self) {
        self.down += other.down;
        self.dead += other.dead;
        self.marked += other.marked;
    }
}

impl Tally {
    pub(super) fn new(characters: usize) -> Self {
        Self {
            fights: 0,
            wins: 0,
            unfinished: 0,
            lengths: [0; MOST_ROUNDS],
            anyone: Harms::default(),
            characters: vec![Harms::default(); characters],
            refusals: 0,
        }
    }

    pub(super) fn count(&mut self, ending: &Ending) {
        self.fights += 1;
        self.wins += u64::from(ending.verdict == Verdict::Won);
        self.unfinished += u64::from(ending.verdict == Verdict::Unfinished);
        self.refusals += u64::from(ending.refusal.is_some());
        if ending.verdict != Verdict::Unfinished {
            self.lengths[ending.rounds.clamp(1, MOST_ROUNDS) - 1] += 1;
        }
        self.anyone.count(&ending.fates);
        for (harms, &fate) in self.characters.iter_mut().zip(&ending.fates) {
            harms.count(&[fate]);
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        self.fights += other.fights;
        self.wins += other.wins;
        self.unfinished += other.unfinished;
        self.refusals += other.refusals;
        self.anyone.add(other.anyone);
        for (sum, count) in self.lengths.iter_mut().zip(other.lengths) {
            *sum += count;
        }
        for (sum, &harms) in self.characters.iter_mut().zip(&other.characters) {
            sum.add(harms);
        }
    }

    /// The chance of something that happened in so many of the fights.
    ///
    /// The margin reaches the far end of Wilson's interval, so what never happened has one too.
    pub fn chance(&self, times: u64) -> Estimate {
        let fights = self.fights.max(1) as f64;
        let value = times as f64 / fights;
        let weight = STANDARD_ERRORS.powi(2) / fights;
        let centre = (value + weight / 2.0) / (1.0 + weight);
        let spread = (value * (1.0 - value) * weight + weight.powi(2) / 4.0).sqrt();
        Estimate {
            value,
            margin: (centre - value).abs() + spread / (1.0 + weight),
        }
    }

    /// The mean length of a fight. An unfinished one counts for the rounds that were played.
    pub fn rounds(&self) -> Estimate {
        let fights = self.fights.max(1) as f64;
        let mean_of = |measure: &dyn Fn(f64) -> f64| {
            let lengths = (1..).map(f64::from).zip(self.lengths);
            let lengths = lengths.chain([(MOST_ROUNDS as f64, self.unfinished)]);
            let weighted = lengths.map(|(rounds, count)| measure(rounds) * count as f64);
            weighted.sum::<f64>() / fights
        };
        let value = mean_of(&|rounds| rounds);
        let variance = mean_of(&|rounds| (rounds - value).powi(2));
        Estimate {
            value,
            margin: STANDARD_ERRORS * (variance / fights).sqrt(),
        }
    }

    /// The least number of rounds within which this share of the finished fights ended.
    pub fn rounds_within(&self, share: f64) -> usize {
        let mut ended = 0;
        let is_reached = |count: &u64| {
            ended += count;
            ended as f64 >= share * (self.fights - self.unfinished) as f64
        };
        self.lengths.iter().position(is_reached).unwrap_or(0) + 1
    }
}
