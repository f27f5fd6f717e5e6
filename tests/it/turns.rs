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
        NAMES.iter().for_each(|name| drop(table.run(&[&format!("pc {name} 40 15")])));
        let mut played = table.run(&["initiative"]);
        for round in 1..=4 {
            let mut acted = Vec::new();
            while table.state()["round"] == round {
                acted.push(table.state()["turn"].as_str().unwrap().to_owned());
                for _ in 0..random.random_range(0..3) {
                    let (who, count) = (NAMES.choose(&mut random).unwrap(), random.random_range(1..=20));
                    let lines =
                        [format!("move {who} up"), format!("move {who} down"), format!("initiative {who} {count}")];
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
