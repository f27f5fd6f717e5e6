use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use serde_json::{Value, json};

use super::{FIGHT, board};
use crate::support::{Screen, Table, assert_has, assert_lacks};

fn each(board: &Value, field: &str) -> Value {
    board["creatures"]
        .as_array()
        .unwrap()
        .iter()
        .map(|creature| creature[field].clone())
        .collect()
}

#[test]
fn the_party_is_in_figures_and_foes_are_in_words() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    table.run(&[
        "damage Aria 5",
        "temp Aria 3",
        "condition Ogre prone 2",
        "damage Ogre 1",
    ]);
    let seen = board(&mut table);
    assert_eq!(
        [&seen["round"], &seen["turn"], &seen["next"]],
        [&json!(1), &json!("Aria"), &json!("Ogre")]
    );
    assert_eq!(
        seen["creatures"][0]["meters"],
        json!([{"name": "HP", "value": 35, "max": 40, "temporary": 3}])
    );
    assert_eq!(
        seen["creatures"][1],
        json!({"name": "Ogre", "side": "foe", "acting": false, "next": true, "state": "hurt", "conditions": ["Prone"]})
    );
    for (hp, word) in [
        (60, "unhurt"),
        (31, "hurt"),
        (30, "bloodied"),
        (1, "bloodied"),
        (0, "down"),
    ] {
        table.run(&[&format!("set Ogre hp={hp}")]);
        assert_eq!(board(&mut table)["creatures"][1]["state"], word, "at {hp}");
    }
    assert_eq!(
        serde_json::from_str::<Value>(&table.folder.output(&["watch", "game", "--json"], ""))
            .unwrap(),
        board(&mut table)
    );
}

#[test]
fn a_roll_is_owed_until_it_is_made_and_then_the_card_shows() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    table.run(&["damage Aria 20"]);
    assert_eq!(
        board(&mut table)["owed"],
        json!([{"who": "Aria", "roll": "Resolve save"}])
    );
    table.run(&["4", "later"]);
    assert_eq!(
        board(&mut table)["owed"],
        json!([{"who": "Aria", "roll": "d100 on the Resolve table"}])
    );
    table.run(&["resume", "53"]);
    let seen = board(&mut table);
    assert_eq!(
        [&seen["owed"], &seen["card"]["who"], &seen["card"]["name"]],
        [&json!([]), &json!("Aria"), &json!("Masochistic")]
    );
    table.run(&["undo"]);
    assert_eq!(board(&mut table)["card"], Value::Null);
}

#[test]
fn death_saves_show_for_the_party() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    table.run(&["set Bram hp=1 resolve=no", "damage Bram 2", "next", "next"]);
    assert_eq!(
        board(&mut table)["owed"],
        json!([{"who": "Bram", "roll": "death save"}])
    );
    table.run(&["3"]);
    assert_eq!(
        board(&mut table)["creatures"][2]["death_saves"],
        json!({"passed": 0, "failed": 1})
    );
}

#[test]
fn nothing_moves_during_a_hidden_turn() {
    for initiative in [30, 15, 1] {
        let (mut plain, mut haunted) = (
            Table::<Dnd5e>::new(&FIGHT),
            Table::<Dnd5e>::new(&FIGHT[..5]),
        );
        haunted.run(&[
            &format!("add Ghost 9 9 hidden=yes at={initiative}"),
            "initiative",
        ]);
        let boards = |table: &mut Table<Dnd5e>, turns| {
            let mut boards: Vec<_> = (0..turns)
                .map(|_| (board(table), table.run(&["next"])).0)
                .collect();
            boards.dedup();
            boards
        };
        assert_eq!(
            boards(&mut haunted, 12),
            boards(&mut plain, 9),
            "at {initiative}"
        );
    }
}

#[test]
fn copies_are_numbered_without_gaps_and_keep_their_numbers() {
    let mut table = Table::<Dnd5e>::new(&["add Thug 9 9 x5", "hide b", "set c public-name=Beggar"]);
    assert_eq!(
        each(&board(&mut table), "name"),
        json!(["Thug 1", "Beggar", "Thug 2", "Thug 3"])
    );
    table.run(&["remove a", "remove b"]);
    assert_eq!(
        each(&board(&mut table), "name"),
        json!(["Beggar", "Thug 2", "Thug 3"])
    );
    let mut table = Table::<Dnd5e>::new(&["add Thug 9 9 x2", "hide a"]);
    assert_eq!(each(&board(&mut table), "name"), json!(["Thug"]));
}

#[test]
fn the_gm_is_told_what_the_players_call_a_creature() {
    let mut screen = Screen::after::<Dnd5e>(&["add Thug 9 9 x3", "hide b"]);
    assert_lacks(&screen.text(), "Players see");
    assert_has(&screen.press("G").text(), "Players see Thug 2");
}

#[test]
fn a_card_follows_its_creature_into_disguise_and_hiding() {
    let mut table = Table::<L5r>::new(&["option dice=auto", "add Goro", "crit Goro 0"]);
    table.run(&["set Goro public-name=Monk"]);
    assert_eq!(board(&mut table)["card"]["who"], "Monk");
    table.run(&["hide Goro"]);
    assert_eq!(board(&mut table)["card"], Value::Null);
}

#[test]
fn reinforcements_share_a_disguise() {
    let mut table = Table::<Dnd5e>::new(&["add zombie public-name=Villager", "add zombie"]);
    assert_eq!(
        each(&board(&mut table), "name"),
        json!(["Villager 1", "Villager 2"])
    );
    let lines = [
        "add zombie hidden=yes",
        "add zombie public-name=Villager",
        "add zombie",
    ];
    assert_eq!(
        board(&mut Table::<Dnd5e>::new(&lines)),
        board(&mut table),
        "a hidden one has no say"
    );
}

#[test]
fn a_wound_is_a_hurt_though_it_costs_no_fatigue() {
    let mut table = Table::<L5r>::new(&[
        "add Goro x2",
        "condition a lightly-wounded-fire",
        "condition b bleeding",
    ]);
    assert_eq!(
        each(&board(&mut table), "state"),
        json!(["hurt", "bloodied"])
    );
}

#[test]
fn a_lair_is_the_gms_alone() {
    let mut table = Table::<Dnd5e>::new(&["add Wyrm 90 18", "lair Wyrm"]);
    assert_eq!(each(&board(&mut table), "name"), json!(["Wyrm"]));
}

#[test]
fn samurai_show_fatigue_and_strife() {
    let mut table = Table::<L5r>::new(&[
        "pc Akio fatigue=3 strife=9",
        "add Goro stance=fire",
        "damage Goro 5",
    ]);
    let seen = board(&mut table);
    assert_eq!(each(&seen, "conditions"), json!([["Compromised"], []]));
    assert_eq!(each(&seen, "stance"), json!([null, "fire"]));
    assert_eq!(each(&seen, "state"), json!(["hurt", "bloodied"]));
    assert_eq!(
        seen["creatures"][0]["meters"][1],
        json!({"name": "strife", "value": 9, "max": 8, "temporary": 0})
    );
    assert_eq!(seen["creatures"][1]["meters"], Value::Null);
}

#[test]
fn a_foes_spell_is_named_only_where_the_party_would_feel_it() {
    let mut table = Table::<Dnd5e>::new(&FIGHT);
    table.run(&[
        "option dice=auto",
        "set Ogre spell-dc=99",
        "cast disguise-self by=Ogre",
        "cast scrying Aria by=Ogre",
        "cast longstrider Aria by=Ogre",
        "set Aria spell-dc=99",
        "cast hold-monster Ogre by=Aria",
    ]);
    let conditions = each(&board(&mut table), "conditions");
    assert_eq!(conditions[1], json!(["Hold Monster", "Paralyzed"]));
    table.run(&["undo"]);
    assert!(
        table.creature("Aria")["conditions"]
            .to_string()
            .contains("scrying")
    );
    let conditions = each(&board(&mut table), "conditions");
    assert_eq!(conditions[0], json!(["Longstrider"]));
    assert_eq!(conditions[1], json!([]));
}
