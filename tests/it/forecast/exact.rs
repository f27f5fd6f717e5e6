//! Fights whose chances can be worked out without playing them.

use std::collections::BTreeMap;

use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;

use super::{assert_near, fight, focus, report, spread};
use crate::support::share;

fn fights() -> usize {
    share(2_000, 100_000)
}

/// The chance of each amount of damage, 0 for a miss, from one attack that deals a die plus 2.
fn damage(bonus: i32, ac: i32, sides: i32) -> Vec<(i32, f64)> {
    let plain_hits = (2..=19).filter(|face| face + bonus >= ac).count() as f64;
    let one_face = 1.0 / f64::from(sides);
    let mut amounts = vec![(0, (19.0 - plain_hits) / 20.0)];
    for first in 1..=sides {
        amounts.push((first + 2, plain_hits / 20.0 * one_face));
        for second in 1..=sides {
            amounts.push((first + second + 2, one_face * one_face / 20.0));
        }
    }
    amounts
}

#[test]
fn a_duel_ends_as_its_chain_of_chances_says() {
    let (mut win, mut rounds, mut killed_outright) = (0.0, 0.0, 0.0);
    let mut open = BTreeMap::from([((8, 14), 1.0)]);
    for round in 1..=100 {
        for ((aria, thug), chance) in std::mem::take(&mut open) {
            for (dealt, of_hers) in damage(5, 12, 8) {
                let chance = chance * of_hers;
                if dealt >= thug {
                    win += chance;
                    rounds += chance * f64::from(round);
                    continue;
                }
                for (taken, of_his) in damage(4, 14, 10) {
                    let chance = chance * of_his;
                    match taken - aria {
                        ..0 => *open.entry((aria - taken, thug - dealt)).or_default() += chance,
                        _ => rounds += chance * f64::from(round),
                    }
                    if taken - aria >= 8 {
                        killed_outright += chance;
                    }
                }
            }
        }
    }

    let duel = fight::<Dnd5e>(
        "option resolve=off
        pc Aria 8 14 at=20
        add Thug 14 12 at=10
        action Aria Sword +5 1d8+2
        action Thug Axe +4 1d10+2",
    );
    let report = report(&duel, fights());
    for tally in [spread(&report), focus(&report)] {
        assert_near(tally.chance(tally.wins), win);
        assert_near(tally.rounds(), rounds);
        assert_near(tally.chance(tally.anyone.dead), killed_outright);
        assert_eq!(tally.anyone.down, tally.fights - tally.wins);
    }
}

#[test]
fn where_the_first_hit_wins_initiative_decides() {
    let duel = fight::<Dnd5e>(
        "option resolve=off
        pc Aria 1 10 init=3
        add Thug 1 10 init=0
        action Aria Sword +50 1d4
        action Thug Axe +50 1d4",
    );
    // She wins a tie by her higher bonus. Only a natural 1 misses.
    let pairs = (1..=20).flat_map(|hers| (1..=20).map(move |his| (hers, his)));
    let goes_first = pairs.filter(|(hers, his)| hers + 3 >= *his).count() as f64 / 400.0;
    let first_wins = 0.95 / (1.0 - 0.05 * 0.05);
    let win = goes_first * first_wins + (1.0 - goes_first) * (1.0 - first_wins);
    let report = report(&duel, fights());
    let tally = spread(&report);
    assert_near(tally.chance(tally.wins), win);
}

#[test]
fn under_spread_a_foe_picks_anyone_and_under_focus_the_weakest() {
    // The thug has one blow, which fells whomever it hits. Then the darts cannot miss.
    let ambush = fight::<Dnd5e>(
        "option resolve=off
        pc Aria 9 10 class=wizard level=1 spells=magic-missile at=5
        pc Bram 8 10 class=wizard level=1 spells=magic-missile at=5
        add Thug 6 10 at=20
        action Thug Axe +50 10",
    );
    let report = report(&ambush, fights());
    for harms in &spread(&report).characters {
        assert_near(spread(&report).chance(harms.down), 0.95 / 2.0);
    }
    let focus = focus(&report);
    assert_eq!(focus.characters[0].down, 0);
    assert_near(focus.chance(focus.characters[1].down), 0.95);
}

#[test]
fn a_massive_hit_brings_a_resolve_result_as_often_as_the_save_fails() {
    let ambush = fight::<Dnd5e>(
        "pc Aria 40 10 class=wizard level=1 spells=magic-missile at=5
        add Thug 6 10 at=20 resolve=no
        action Thug Axe +50 20",
    );
    let report = report(&ambush, fights());
    // A wizard has +2 against DC 10. The two Collapses are 12 rows of the d100.
    let result = 0.95 * 0.35;
    let tally = spread(&report);
    assert_near(tally.chance(tally.anyone.marked), result);
    assert_near(tally.chance(tally.anyone.down), result * 0.12);
    for (_, without_resolve) in report.by_targeting(true) {
        assert_eq!(without_resolve.anyone, Default::default());
    }
}

#[test]
fn one_ring_die_meets_tn_2_only_by_exploding() {
    let skirmish = fight::<L5r>(
        "pc Akio air=1 earth=1 fire=1 water=1 void=1 void-points=0 endurance=90 weapon=katana at=9
        add Thug endurance=1 minion=yes weapon=knife at=1
        stance all water",
    );
    let report = report(&skirmish, fights());
    // One face in six explodes, and half the faces of the next die have a success.
    let tally = spread(&report);
    assert_near(tally.chance(tally.lengths[0]), 1.0 / 6.0 / 2.0);
}

#[test]
fn a_fight_that_nobody_can_win_is_cut_off() {
    let stalemate = fight::<Dnd5e>(
        "pc Aria 9 10 immune=fire
        add Imp 9 10 immune=fire
        action Aria Torch +5 1d4 fire
        action Imp Spark +5 1d4 fire",
    );
    let report = report(&stalemate, 5);
    let tally = spread(&report);
    assert_eq!((tally.wins, tally.unfinished), (0, 5));
    assert_eq!(tally.rounds().value, 100.0);
    assert_eq!(tally.lengths.iter().sum::<u64>(), 0);
}
