//! What the players call each creature.

use fray::model::dnd5e::Dnd5e;
use fray::watch::recap::Reader;

use super::{board, recap};
use crate::support::{Table, assert_has};

/// Each foe in sight, with how it looks.
fn foes(table: &mut Table<Dnd5e>) -> Vec<String> {
    let seen = board(table);
    let foes = seen["creatures"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|it| it["side"] == "foe");
    foes.map(|it| {
        format!(
            "{} {}",
            it["name"].as_str().unwrap(),
            it["state"].as_str().unwrap()
        )
    })
    .collect()
}

fn bandits() -> Table<Dnd5e> {
    Table::new(&[
        "pc Aria 40 15 at=20",
        "add Bandit 11 12 x3 at=5",
        "initiative",
    ])
}

#[test]
fn one_that_is_revealed_takes_the_next_number() {
    let mut table = bandits();
    table.run(&["hide c", "damage e 2"]);
    assert_eq!(foes(&mut table), ["Bandit 1 unhurt", "Bandit 2 hurt"]);
    table.run(&["reveal c", "add Bandit 11 12 at=1"]);
    let all = [
        "Bandit 1 unhurt",
        "Bandit 3 unhurt",
        "Bandit 2 hurt",
        "Bandit 4 unhurt",
    ];
    assert_eq!(foes(&mut table), all);
    table.run(&["but -3 temp a 1"]);
    assert_eq!(foes(&mut table), all);
    table.run(&["damage e 20", "remove e"]);
    assert_eq!(foes(&mut table)[1], "Bandit 3 unhurt");
    assert_has(&recap(&mut table, Reader::Players), "Bandit 2");
}

#[test]
fn one_that_the_players_have_met_keeps_its_number_while_it_is_hidden_or_unmasked() {
    let mut table = bandits();
    table.run(&["damage e 2", "hide c"]);
    assert_eq!(foes(&mut table), ["Bandit 1 unhurt", "Bandit 3 hurt"]);
    table.run(&["reveal c", "set b public-name=Captain"]);
    assert_eq!(
        foes(&mut table),
        ["Captain unhurt", "Bandit 2 unhurt", "Bandit 3 hurt"]
    );
}

#[test]
fn a_number_that_is_part_of_a_name_stays() {
    let mut table =
        Table::<Dnd5e>::new(&[r#"add "Warforged 7" 30 15"#, r#"add "Warforged 9" 30 15"#]);
    assert_eq!(
        foes(&mut table),
        ["Warforged 7 unhurt", "Warforged 9 unhurt"]
    );
    table.run(&[r#"set b name="Unit 731""#]);
    assert_eq!(foes(&mut table)[1], "Unit 731 unhurt");
}

#[test]
fn copies_that_were_numbered_by_hand_leave_no_gap() {
    let mut table = Table::<Dnd5e>::new(&[r#"add "Thug 1" 9 hidden=yes"#, r#"add "Thug 2" 9"#]);
    assert_eq!(foes(&mut table), ["Thug unhurt"]);
}

#[test]
fn no_two_share_a_name_and_no_number_hints_at_one_that_is_hidden() {
    let mut table = Table::<Dnd5e>::new(&[
        r#"add "Guard 2" 9"#,
        r#"add "Guard 1" 9"#,
        r#"add "Guard 3" 9"#,
    ]);
    table.run(&[r#"add "Spy 2" 9 hidden=yes"#, r#"add "Spy 3" 9"#]);
    assert_eq!(
        foes(&mut table),
        [
            "Guard 2 unhurt",
            "Guard 1 unhurt",
            "Guard 3 unhurt",
            "Spy unhurt"
        ]
    );
}
