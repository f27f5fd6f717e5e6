//! What the log says as a duel ends.

use fray::model::l5r::L5r;

use crate::support::{Table, assert_has, assert_lacks};

#[test]
fn the_winner_is_named_as_the_round_ends() {
    let endings: [(&str, &[&str], &str); 6] = [
        ("first-strike", &["crit Goro 0", "0"], "Akio wins"),
        (
            "first-strike",
            &["crit Akio,Goro 0", "0", "0", "damage Goro 3"],
            "in a draw",
        ),
        (
            "first-blood",
            &["crit Goro 4", "0", "crit Akio 5", "0"],
            "Goro wins",
        ),
        ("incapacitation", &["damage Goro 9"], "Akio wins"),
        (
            "death",
            &["damage Goro 2", "condition Akio dying 3"],
            "Goro wins",
        ),
        ("death", &["crit Goro 16", "0"], "Akio wins"),
    ];
    for (objective, blows, verdict) in endings {
        let mut table = Table::<L5r>::new(&[
            "option dice=ask",
            "pc Akio at=4",
            "add Goro at=6",
            "stance all water",
        ]);
        table.run(&[&format!("duel Akio,Goro {objective}"), "0", "0", "next"]);
        assert_lacks(&table.run(blows), verdict);
        assert_has(&table.run(&["next"]), verdict);
    }
}
