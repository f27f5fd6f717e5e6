//! Which dice to keep, and what they lead to. Players are advised, and foes keep, by the same rule.
//!
//! Of all the ways to keep that give as good a result as the strongest dice do, it takes the one that, in this order:
//! leaves the creature not Compromised; on a Strike, can buy a critical strike; has the most bonus successes, where
//! those count; has the least strife; has the most opportunities; has the most successes.

use std::cmp::Reverse;
use std::collections::HashMap;

use crate::dice::odds::{Chances, Odds, Scoring, chance_to_pass, exploding};
use crate::dice::symbols::{Face, Symbols};
use crate::model::l5r::{Aim, DicePool, Keeping, Severity};
use crate::words::percent;

/// Pools beyond these are too rare to make the GM wait for: they get the strongest dice, and no odds.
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

pub(super) struct Adviser<'a> {
    pool: &'a DicePool,
    scoring: Scoring,
    odds: Odds,
    known: HashMap<Hand, Vec<f64>>,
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
            known: HashMap::new(),
        }
    }

    /// The chance of each result, best first: the table's for a resist, else a pass and a failure.
    fn results(&self, chances: &Chances) -> Vec<f64> {
        let mut results = vec![0.0; self.pool.table.len().max(2)];
        for &(bonus, chance) in chances {
            results[self
                .pool
                .severity
                .map_or(bonus.is_none().into(), |severity| {
                    band(self.pool, severity.resisted(bonus))
                })] += chance;
        }
        results
    }

    fn results_of(&mut self, hand: Hand) -> Vec<f64> {
        let strife = if self.scoring.fire {
            hand.symbols.strife
        } else {
            0
        };
        let hand = Hand {
            symbols: Symbols {
                opportunities: 0,
                strife,
                ..hand.symbols
            },
            ..hand
        };
        if !self.known.contains_key(&hand) {
            let chances = self.odds.of_kept(hand.symbols, hand.exploding);
            self.known.insert(hand, self.results(&chances));
        }
        self.known.get(&hand).cloned().unwrap_or_default()
    }

    fn before_the_roll(&mut self) -> Option<Chances> {
        let DicePool {
            ring_dice,
            skill_dice,
            keep,
            ..
        } = *self.pool;
        is_tractable(self.pool).then(|| self.odds.of_pool(ring_dice, skill_dice, keep))
    }

    fn merit(&self, Hand { symbols, exploding }: Hand) -> impl Ord + use<> {
        let (pool, hoped) = (self.pool, (exploding[0] + exploding[1]) as u16);
        let bonus = pool.scoring.bonus(Symbols {
            successes: symbols.successes.saturating_add(hoped),
            ..symbols
        });
        let strife = if pool.gains_strife || pool.bleeds {
            symbols.strife
        } else {
            0
        };
        let buys_critical =
            pool.aim == Aim::Critical && bonus.is_some() && symbols.opportunities >= CRITICAL_COST;
        (
            !compromises(pool, symbols),
            buys_critical,
            bonus.filter(|_| pool.aim != Aim::Result),
            Reverse(strife),
            symbols.opportunities,
            symbols.successes,
        )
    }

    /// The place of the best of `hands`, among those whose result is as good as that of the first.
    pub fn choose(&mut self, hands: &[Hand]) -> usize {
        let Some(standard) = hands.first().map(|&hand| self.results_of(hand)) else {
            return 0;
        };
        let mut places: Vec<usize> = (0..hands.len()).collect();
        places.sort_by_cached_key(|&place| Reverse(self.merit(hands[place])));
        let mut is_as_good = |place: &usize| {
            self.results_of(hands[*place])
                .iter()
                .zip(&standard)
                .all(|(own, best)| (own - best).abs() < 1e-12)
        };
        places
            .into_iter()
            .find(|place| is_as_good(place))
            .unwrap_or(0)
    }

    /// Positions, counted from 1.
    pub fn best(&mut self, faces: &[Face]) -> Vec<usize> {
        let keep = usize::from(self.pool.keep);
        let open: Vec<usize> = (0..faces.len())
            .filter(|&place| self.scoring.can_keep(faces[place]))
            .collect();
        let strongest =
            Some(self.scoring.strongest(faces, keep)).filter(|places| !places.is_empty());
        let mut ways: Vec<Vec<usize>> = vec![Vec::new()];
        for &place in open.iter().filter(|_| is_tractable(self.pool)) {
            // Of dice that show the same, the earlier is kept first, so that no way comes twice.
            let twin = open
                .iter()
                .rfind(|&&other| other < place && is_alike(faces[other], faces[place]));
            let longer = ways
                .iter()
                .filter(|way| way.len() < keep && twin.is_none_or(|twin| way.contains(twin)));
            ways.extend(
                longer
                    .map(|way| [&way[..], &[place]].concat())
                    .collect::<Vec<_>>(),
            );
        }
        ways[0] = strongest.unwrap_or_else(|| open.iter().copied().take(keep.min(1)).collect());
        let hands: Vec<_> = ways
            .iter()
            .map(|way| Hand::default().with(way.iter().map(|&place| faces[place])))
            .collect();
        let mut best: Vec<_> = ways[self.choose(&hands)]
            .iter()
            .map(|place| place + 1)
            .collect();
        best.sort_unstable();
        best
    }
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

/// Before the roll: the chance to pass, and for a resist the likeliest result.
pub fn outlook(pool: &DicePool) -> Option<String> {
    let mut adviser = Adviser::new(pool);
    let chances = adviser.before_the_roll()?;
    let likeliest = pool
        .table
        .iter()
        .zip(adviser.results(&chances))
        .max_by(|one, other| one.1.total_cmp(&other.1));
    let likeliest = likeliest
        .map(|(result, chance)| format!("; likeliest {}, {}", result.name, percent(chance)))
        .unwrap_or_default();
    let rerolls = if pool.approach.distinction || pool.approach.adversity {
        " before rerolls"
    } else {
        ""
    };
    Some(format!(
        "{} to pass{rerolls}{likeliest}",
        percent(chance_to_pass(&chances))
    ))
}

/// What these symbols come to: `severity 7 → 5, Debilitating Gash: Severely Wounded (Water)`.
pub(super) fn verdict(pool: &DicePool, kept: Symbols) -> String {
    match (pool.severity, pool.scoring.bonus(kept)) {
        (Some(severity), bonus) => {
            let left = severity.resisted(bonus);
            let result = pool
                .table
                .get(band(pool, left))
                .map(|result| format!(", {}: {}", result.name, result.effect));
            format!("severity {severity} → {left}{}", result.unwrap_or_default())
        }
        (None, None) => format!("fails TN {}", pool.scoring.tn),
        (None, Some(0)) => "passes".into(),
        (None, Some(bonus)) => format!("passes with {bonus} bonus"),
    }
}

/// What keeping the dice at these positions leads to, in two lines.
pub fn forecast(Keeping { pool, faces, .. }: &Keeping, positions: &[usize]) -> [String; 2] {
    let kept = positions
        .iter()
        .filter_map(|position| faces.get(position.wrapping_sub(1)))
        .copied();
    let hand = Hand {
        symbols: pool.added,
        ..Hand::default()
    }
    .with(kept);
    let mut adviser = Adviser::new(pool);
    let results = adviser.results_of(hand);
    let certain = adviser
        .results_of(Hand {
            exploding: [0; 2],
            ..hand
        })
        .iter()
        .position(|&chance| chance > 0.5)
        .unwrap_or(0);
    let improves: f64 = results.iter().take(certain).sum();
    let parry = pool
        .parry
        .is_ok()
        .then(|| adviser.before_the_roll())
        .flatten()
        .map(|chances| {
            let fresh = adviser.results(&chances);
            let better = results
                .iter()
                .enumerate()
                .map(|(place, chance)| chance * fresh.iter().take(place).sum::<f64>());
            format!("A parry does better {} of the time.", percent(better.sum()))
        });
    let notes = [
        (improves > 0.0).then(|| {
            format!(
                "Explosions improve on that {} of the time.",
                percent(improves)
            )
        }),
        compromises(pool, hand.symbols).then(|| {
            format!(
                "The strife leaves it Compromised{}.",
                if pool.may_falter {
                    ", open to a finishing blow"
                } else {
                    ""
                }
            )
        }),
        (pool.bleeds && hand.symbols.strife > 0)
            .then(|| format!("It bleeds for {}.", hand.symbols.strife)),
        parry,
    ];
    let first = format!(
        "Keep {} (up to {}), {}: {}.",
        positions.len(),
        pool.keep,
        hand.symbols,
        verdict(pool, hand.symbols)
    );
    [
        first,
        notes.into_iter().flatten().collect::<Vec<_>>().join(" "),
    ]
}
