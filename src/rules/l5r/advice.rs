//! Which dice to keep, and what they lead to. Players are advised, and foes keep, by the same rule.
//!
//! Of all the ways to keep that give as good a result as the strongest dice do, it takes the one
//! that, in this order: leaves the creature not Compromised; brings no backlash; on a Strike, can buy a critical
//! strike; has the most bonus successes, where those count; has the least strife; has the most
//! opportunities; has the most successes.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::dice::odds::{Chances, Odds, Scoring, chance_to_pass, exploding};
use crate::dice::symbols::{Die, Face, Symbols};
use crate::model::l5r::{Aim, DicePool, Keeping, Severity};
use crate::words::percent;

/// Pools beyond these are too rare to make the GM wait for: they get the strongest dice, and no
/// odds.
const MOST_DICE: usize = 20;
const MOST_KEPT: u8 = 10;
const CRITICAL_COST: u16 = 2;

/// Dice in hand, and the explosions that they have yet to roll.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Hand {
    pub symbols: Symbols,
    pub exploding: [usize; 2],
}

impl Hand {
    pub fn with(self, faces: impl Iterator<Item = Face> + Clone) -> Self {
        let [ring, skill] = exploding(faces.clone());
        Self {
            symbols: self.symbols + faces.sum(),
            exploding: [self.exploding[0] + ring, self.exploding[1] + skill],
        }
    }
}

/// The chance of each result, best first.
type Results = SmallVec<[f64; 8]>;
/// The places of some dice.
type Way = SmallVec<[usize; 6]>;

pub(super) struct Adviser<'a> {
    pub pool: &'a DicePool,
    scoring: Scoring,
    odds: Odds,
    known: FxHashMap<Hand, Results>,
}

impl<'a> Adviser<'a> {
    pub fn new(pool: &'a DicePool) -> Self {
        // Fire's bonus successes never turn a failure into a pass, so they steer only a resist.
        let scoring = Scoring {
            fire: pool.scoring.fire && pool.severity.is_some(),
            ..pool.scoring
        };
        Self {
            pool,
            scoring,
            odds: Odds::new(scoring),
            known: FxHashMap::default(),
        }
    }

    /// The chance of each result, best first: the table's for a resist, else a pass and a failure.
    fn results(&self, chances: &Chances) -> Results {
        let mut results = smallvec![0.0; self.pool.table.len().max(2)];
        for &(bonus, chance) in chances {
            let place = match self.pool.severity {
                Some(severity) => band(self.pool, severity.resisted(bonus)),
                None if bonus.is_some() => 0,
                None => 1,
            };
            results[place] += chance;
        }
        results
    }

    fn results_of(&mut self, mut hand: Hand) -> Results {
        // Hands that differ only in symbols which cannot change the result share an entry.
        hand.symbols.opportunities = 0;
        if !self.scoring.fire {
            hand.symbols.strife = 0;
        }
        if !self.known.contains_key(&hand) {
            let chances = self.odds.of_kept(hand.symbols, hand.exploding);
            self.known.insert(hand, self.results(&chances));
        }
        self.known.get(&hand).cloned().unwrap_or_default()
    }

    fn before_the_roll(&mut self) -> Option<Chances> {
        let pool = self.pool;
        let held = [&pool.channelled[..], &pool.centered].concat();
        let [ring_dice, skill_dice] = [Die::Ring, Die::Skill].map(|die| pool.to_roll(die));
        is_tractable(pool).then(|| {
            self.odds
                .of_pool_with(&held, ring_dice, skill_dice, pool.keep)
        })
    }

    fn chance_that_explosions_improve(&mut self, hand: Hand) -> f64 {
        // With no explosions there is nothing left to roll, so one result is certain.
        let as_it_stands = self.results_of(Hand {
            exploding: [0; 2],
            ..hand
        });
        let certain = as_it_stands.iter().position(|&chance| chance > 0.5);
        self.results_of(hand)
            .iter()
            .take(certain.unwrap_or(0))
            .sum()
    }

    fn chance_that_a_reroll_beats(&mut self, hand: Hand) -> Option<f64> {
        let chances = self.before_the_roll()?;
        let rerolled = self.results(&chances);
        let mut better = 0.0;
        for (place, chance) in self.results_of(hand).iter().enumerate() {
            better += chance * rerolled.iter().take(place).sum::<f64>();
        }
        Some(better)
    }

    /// The order that this module's heading gives.
    fn merit(&self, Hand { symbols, exploding }: Hand) -> impl Ord + use<> {
        let pool = self.pool;
        // Each explosion is hoped to give a success.
        let hoped = (exploding[0] + exploding[1]) as u16;
        let bonus = pool.scoring.bonus(Symbols {
            successes: symbols.successes.saturating_add(hoped),
            ..symbols
        });
        let strife = if pool.gains_strife || pool.hurt_by.is_some() {
            symbols.strife
        } else {
            0
        };
        let buys_critical =
            pool.aim == Aim::Critical && bonus.is_some() && symbols.opportunities >= CRITICAL_COST;
        (
            !compromises(pool, symbols),
            !pool.brings_backlash(symbols + pool.added),
            buys_critical,
            bonus.filter(|_| pool.aim != Aim::Result),
            Reverse(strife),
            symbols.opportunities,
            symbols.successes,
        )
    }

    /// The place of the best of `hands`, among those whose result is as good as that of the first.
    pub fn choose(&mut self, hands: &[Hand]) -> usize {
        let Some(&first) = hands.first() else {
            return 0;
        };
        let standard = self.results_of(first);
        let mut places: Vec<usize> = (0..hands.len()).collect();
        places.sort_by_cached_key(|&place| Reverse(self.merit(hands[place])));
        for place in places {
            let results = self.results_of(hands[place]);
            let mut pairs = results.iter().zip(&standard);
            if pairs.all(|(own, best)| (own - best).abs() < 1e-12) {
                return place;
            }
        }
        0
    }

    /// Positions, counted from 1.
    pub fn best(&mut self, faces: &[Face]) -> Vec<usize> {
        if self.pool.aim == Aim::Hold {
            return worth_holding(faces, self.pool.keep);
        }
        let keep = usize::from(self.pool.keep);
        let mut keepable: Vec<usize> = (0..faces.len()).collect();
        keepable.retain(|&place| self.scoring.can_keep(faces[place]));
        let mut strongest = self.scoring.strongest(faces, keep);
        // A check keeps at least one die.
        if strongest.is_empty() && keep > 0 {
            strongest.extend(keepable.first());
        }
        let mut ways = vec![Way::from_vec(strongest)];
        if is_tractable(self.pool) {
            ways.extend(ways_to_keep(faces, &keepable, keep));
        }
        let hand_of = |way: &Way| Hand::default().with(way.iter().map(|&place| faces[place]));
        let hands: Vec<_> = ways.iter().map(hand_of).collect();
        let best = &ways[self.choose(&hands)];
        let mut positions: Vec<_> = best.iter().map(|place| place + 1).collect();
        positions.sort_unstable();
        positions
    }
}

/// Each way to keep from 1 to `most` of the dice at these places.
fn ways_to_keep(faces: &[Face], places: &[usize], most: usize) -> Vec<Way> {
    let mut ways = vec![Way::new()];
    for &place in places {
        // Of dice that show the same, the earlier is kept first, so that no way comes twice.
        let is_earlier_twin = |other: usize| other < place && is_alike(faces[other], faces[place]);
        let twin = places.iter().rfind(|&&other| is_earlier_twin(other));
        for earlier in 0..ways.len() {
            let way = &ways[earlier];
            if way.len() < most && twin.is_none_or(|twin| way.contains(twin)) {
                let mut longer = Way::from_slice(way);
                longer.push(place);
                ways.push(longer);
            }
        }
    }
    ways.retain(|way| !way.is_empty());
    ways
}

/// The faces at these positions, which count from 1.
pub(super) fn faces_at(faces: &[Face], positions: &[usize]) -> impl Iterator<Item = Face> + Clone {
    positions
        .iter()
        .filter_map(|position| faces.get(position.wrapping_sub(1)))
        .copied()
}

fn is_tractable(pool: &DicePool) -> bool {
    usize::from(pool.ring_dice) + usize::from(pool.skill_dice) <= MOST_DICE
        && pool.keep <= MOST_KEPT
}

fn is_alike(one: Face, other: Face) -> bool {
    one.marks() == other.marks() && (one.die == other.die || !one.explodes())
}

fn compromises(pool: &DicePool, kept: Symbols) -> bool {
    pool.strife_to_spare
        .is_some_and(|spare| kept.strife > spare)
}

fn band(pool: &DicePool, severity: Severity) -> usize {
    pool.table
        .iter()
        .rposition(|result| result.from <= severity)
        .unwrap_or(0)
}

/// The positions of up to `most` dice that show anything: successes first, then those with no strife.
fn worth_holding(faces: &[Face], most: u8) -> Vec<usize> {
    let mut marked: Vec<_> = faces
        .iter()
        .zip(1..)
        .filter(|(face, _)| !face.marks().is_empty())
        .collect();
    marked.sort_by_key(|(face, _)| (!face.has_success(), !face.explodes(), face.symbols().strife));
    let mut positions: Vec<usize> = marked
        .into_iter()
        .take(most.into())
        .map(|(_, position)| position)
        .collect();
    positions.sort_unstable();
    positions
}

/// Before the roll: the chance to pass, and for a resist the likeliest result.
pub fn outlook(pool: &DicePool) -> Option<String> {
    if pool.aim == Aim::Hold {
        return None;
    }
    let mut adviser = Adviser::new(pool);
    let chances = adviser.before_the_roll()?;
    let mut outlook = format!("{} to pass", percent(chance_to_pass(&chances)));
    if pool.approach.has_rerolls() {
        outlook += " before rerolls";
    }
    let results = pool.table.iter().zip(adviser.results(&chances));
    if let Some((result, chance)) = results.max_by(|(_, one), (_, other)| one.total_cmp(other)) {
        outlook += &format!("; likeliest {}, {}", result.name, percent(chance));
    }
    Some(outlook)
}

/// What these symbols come to: `severity 7 → 5, Debilitating Gash: Severely Wounded (Water)`.
pub(super) fn verdict(pool: &DicePool, kept: Symbols) -> String {
    match (pool.severity, pool.scoring.bonus(kept)) {
        (Some(severity), bonus) => {
            let resisted = severity.resisted(bonus);
            let mut verdict = format!("severity {severity} → {resisted}");
            if let Some(result) = pool.table.get(band(pool, resisted)) {
                verdict += &format!(", {}: {}", result.name, result.effect);
            }
            verdict
        }
        (None, None) => format!("fails TN {}", pool.scoring.tn),
        (None, Some(0)) => "passes".into(),
        (None, Some(bonus)) => format!("passes with {bonus} bonus"),
    }
}

/// What keeping the dice at these positions leads to, in two lines.
pub fn forecast(Keeping { pool, faces, .. }: &Keeping, positions: &[usize]) -> [String; 2] {
    let added = Hand {
        symbols: pool.added,
        ..Hand::default()
    };
    let hand = added.with(faces_at(faces, positions));
    let symbols = hand.symbols;
    let verdict = verdict(pool, symbols);
    let summary = format!(
        "Keep {} (up to {}), {symbols}: {verdict}.",
        positions.len(),
        pool.keep
    );

    let mut adviser = Adviser::new(pool);
    let mut notes = Vec::new();
    let improves = adviser.chance_that_explosions_improve(hand);
    if improves > 0.0 {
        let chance = percent(improves);
        notes.push(format!("Explosions improve on that {chance} of the time."));
    }
    if compromises(pool, symbols) {
        let danger = if pool.may_falter {
            ", open to a finishing blow"
        } else {
            ""
        };
        notes.push(format!("The strife leaves it Compromised{danger}."));
    }
    if let Some(cause) = pool.hurt_by.as_ref().filter(|_| symbols.strife > 0) {
        notes.push(format!("{cause}: it takes {} damage.", symbols.strife));
    }
    if pool.brings_backlash(symbols) {
        notes.push("That much strife brings a backlash.".into());
    }
    if pool.parry.is_ok()
        && let Some(better) = adviser.chance_that_a_reroll_beats(hand)
        && better > 0.0
    {
        let chance = percent(better);
        notes.push(format!("A parry does better {chance} of the time."));
    }
    [summary, notes.join(" ")]
}
