//! However the order is changed in the middle of a round, nobody loses a turn and nobody gets a second.

use fray::model::dnd5e::Dnd5e;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::random::games::{Choice, Steps, play_games};
use crate::support::{Table, share};

const NAMES: [&str; 5] = ["Aria", "Bram", "Cora", "Dain", "Edda"];
const ROUNDS: usize = 4;

fn game() -> impl Strategy<Value = Vec<Choice<String>>> {
    let reordering = prop_oneof![
        select(&NAMES).prop_map(|who| format!("move {who} up")),
        select(&NAMES).prop_map(|who| format!("move {who} down")),
        (select(&NAMES), 1..=20).prop_map(|(who, count)| format!("initiative {who} {count}")),
    ];
    let turn = vec(reordering, 0..3).prop_map(|lines| [lines, vec!["next".into()]].concat());
    vec(turn, ROUNDS * NAMES.len())
        .prop_map(|turns| turns.into_iter().flatten().map(Choice::always).collect())
}

/// Returns how many rounds were played out.
fn play(lines: &mut Steps<String>) -> usize {
    let mut table = Table::<Dnd5e>::new(&["option dice=auto"]);
    for name in NAMES {
        table.run(&[&format!("pc {name} 40 15")]);
    }
    table.run(&["initiative"]);
    let actor = |table: &Table<Dnd5e>| table.state()["turn"].as_str().unwrap().to_owned();
    let mut round = 1;
    let mut acted = vec![actor(&table)];
    for line in lines {
        if line != "next" {
            // A move past either end is refused.
            let _ = table.enter(&line);
            continue;
        }
        table.run(&["next"]);
        if table.state()["round"] != round {
            acted.sort_unstable();
            assert_eq!(acted, NAMES, "round {round}");
            acted.clear();
            round += 1;
            assert_eq!(table.state()["round"], round);
        }
        let who = actor(&table);
        assert!(!acted.contains(&who), "{who} acts twice in round {round}");
        acted.push(who);
    }
    round - 1
}

#[test]
fn each_creature_acts_once_a_round_through_any_reordering() {
    play_games(share(4, 300), game(), ROUNDS - 1, play);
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
