//! However the order is changed in the middle of a round, nobody loses a turn and nobody gets a second.

use fray::model::dnd5e::Dnd5e;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::support::{Table, share};

const NAMES: [&str; 5] = ["Aria", "Bram", "Cora", "Dain", "Edda"];

#[test]
fn each_creature_acts_once_a_round_through_any_reordering() {
    for seed in 0..share(4, 300) as u64 {
        let mut random = StdRng::seed_from_u64(seed);
        let mut table = Table::<Dnd5e>::new(&["option dice=auto"]);
        NAMES
            .iter()
            .for_each(|name| drop(table.run(&[&format!("pc {name} 40 15")])));
        let mut played = table.run(&["initiative"]);
        for round in 1..=4 {
            let mut acted = Vec::new();
            while table.state()["round"] == round {
                acted.push(table.state()["turn"].as_str().unwrap().to_owned());
                for _ in 0..random.random_range(0..3) {
                    let (who, count) = (
                        NAMES.choose(&mut random).unwrap(),
                        random.random_range(1..=20),
                    );
                    let lines = [
                        format!("move {who} up"),
                        format!("move {who} down"),
                        format!("initiative {who} {count}"),
                    ];
                    let line = lines.choose(&mut random).unwrap();
                    // A move past either end is refused.
                    if table.enter(line).is_ok() {
                        played += &format!("{line}\n");
                    }
                }
                played += &table.run(&["next"]);
            }
            acted.sort_unstable();
            assert_eq!(acted, NAMES, "seed {seed}, round {round}:\n{played}");
        }
    }
}

/// The round and who acts, after these lines.
fn turn_after(lines: &str) -> (u64, String) {
    let state = Table::<Dnd5e>::new(&lines.split("; ").collect::<Vec<_>>()).state();
    (
        state["round"].as_u64().unwrap(),
        state["turn"].as_str().unwrap().into(),
    )
}

#[test]
fn a_latecomer_who_acts_before_rolling_gets_no_second_turn() {
    let joined = "pc Aria 40 15; initiative a 10; initiative; pc Bo 9 9; later; pc Cy 9 9; later";
    assert_eq!(
        turn_after(&format!("{joined}; next; next; c: 20; b: 15; next")),
        (2, "Cy".into())
    );
}

#[test]
fn a_latecomer_whose_place_has_passed_waits_whether_that_is_rolled_or_set() {
    let joined = "pc Aria 40 15; initiative a 10; add Grub 9 9 at=5; initiative; next; pc Bo 9 9";
    for placed in ["20", "later; initiative Bo 20"] {
        assert_eq!(
            turn_after(&format!("{joined}; {placed}; next")),
            (2, "Bo".into()),
            "{placed}"
        );
    }
}

#[test]
fn a_roster_that_is_emptied_after_a_reordering_starts_its_round_afresh() {
    let emptied = "add Ant 9 9 at=10; add Bee 9 9 at=5; initiative; move a down; remove all";
    assert_eq!(
        turn_after(&format!(
            "{emptied}; add Cat 9 9 at=10; add Dog 9 9 at=5; next; next"
        )),
        (1, "Dog".into())
    );
}
