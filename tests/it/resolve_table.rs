//! Every face of the Resolve table. The table is written out again here, so that a slip in `assets/` is caught.

use std::ops::RangeInclusive;

use fray::model::Shape;
use fray::model::dnd5e::Dnd5e;
use fray::words::Word;
use serde_json::{Value, json};

use crate::support::{Table, assert_has, names};

/// The faces, the name, how it leaves Aria (15 of 40 HP, AC 15, Speed 30), and the rolls that it changes.
type Row = (
    RangeInclusive<u16>,
    &'static str,
    Value,
    &'static [&'static str],
);

fn rows() -> [Row; 20] {
    let down = ["incapacitated", "prone", "unconscious"];
    let holds = |name: &str| json!({"conditions": [name]});
    [
        (
            1..=6,
            "Collapse",
            json!({"hp": 0, "speed": 0, "state": "dying", "conditions": down}),
            &[],
        ),
        (
            7..=12,
            "Collapse (Stable)",
            json!({"hp": 0, "speed": 0, "state": "stable", "conditions": down}),
            &[],
        ),
        (13..=28, "Moment of Denial", json!({}), &[]),
        (29..=44, "Barely Standing", json!({"hp": 4}), &[]),
        (
            45..=48,
            "Fearful",
            json!({"conditions": ["fearful", "frightened"]}),
            &["attack dis", "checks dis"],
        ),
        (
            49..=52,
            "Lethargic",
            json!({"conditions": ["lethargic"], "exhaustion": 1, "speed": 25}),
            &["attack -1..18", "checks -1..18", "saves -1..18"],
        ),
        (
            53..=56,
            "Masochistic",
            json!({"conditions": ["masochistic"], "ac": 13}),
            &["check con dis", "save con dis"],
        ),
        (
            57..=60,
            "Irrational",
            holds("irrational"),
            &["check int dis", "save int dis"],
        ),
        (61..=64, "Paranoid", holds("paranoid"), &[]),
        (
            65..=68,
            "Hopeless",
            holds("hopeless"),
            &["check str dis", "save str dis"],
        ),
        (
            69..=72,
            "Selfish",
            holds("selfish"),
            &["check cha dis", "save cha dis"],
        ),
        (
            73..=76,
            "Anxious",
            holds("anxious"),
            &["check wis dis", "save wis dis"],
        ),
        (
            77..=80,
            "Abusive",
            holds("abusive"),
            &["attack -7..19", "damage 2..28"],
        ),
        (81..=84, "Mania", holds("mania"), &["attack dis"]),
        (
            85..=87,
            "Stalwart",
            json!({"conditions": ["stalwart"], "ac": 17}),
            &[],
        ),
        (
            88..=90,
            "Courageous",
            json!({"conditions": ["courageous"], "speed": 45}),
            &["check cha adv", "save cha adv"],
        ),
        (
            91..=93,
            "Focused",
            holds("focused"),
            &["attack 2..28", "check wis adv", "save wis adv"],
        ),
        (
            94..=96,
            "Powerful",
            holds("powerful"),
            &["damage 2..28", "check str adv", "save str adv"],
        ),
        (
            97..=99,
            "Vigorous",
            json!({"conditions": ["vigorous"], "hp": 35}),
            &["save con adv"],
        ),
        (
            100..=100,
            "Indomitable",
            json!({"conditions": ["stalwart", "vigorous"], "ac": 17, "hp": 35}),
            &["save con adv"],
        ),
    ]
}

fn table() -> Table<Dnd5e> {
    Table::new(&["pc Aria 40 15", "set Aria hp=15", "add Post 200 10"])
}

/// Has the program roll `face`, and checks the whole of what it leaves.
fn roll(table: &mut Table<Dnd5e>, command: &str, face: u16, (_, name, changes, _): &Row) {
    let mut wanted = table.creature("Aria");
    wanted
        .as_object_mut()
        .unwrap()
        .extend(changes.as_object().unwrap().clone());
    table.dice.push([face]);
    let mut log = table.run(&[command, ""]);
    if *name == "Indomitable" {
        log += &table.run(&["stalwart vigorous"]);
    }
    assert_has(&log, &format!("[{face}]: {name},"));
    let mut found = table.creature("Aria");
    found["conditions"] = json!(names(&found["conditions"]));
    assert_eq!(found, wanted, "`{command}` rolling {face}");
    assert_eq!(table.state()["ask"], Value::Null);
}

#[test]
fn every_face_of_the_d100_gives_its_result() {
    let (mut table, rows) = (table(), rows());
    for face in 1..=100 {
        roll(
            &mut table,
            "resolve Aria",
            face,
            rows.iter().find(|row| row.0.contains(&face)).unwrap(),
        );
        table.run(&["undo"]);
    }
}

#[test]
fn every_face_of_each_group_die_gives_its_result() {
    let (mut table, rows) = (table(), rows());
    for (group, rows) in [
        ("instantaneous", &rows[..4]),
        ("meltdown", &rows[4..14]),
        ("resolute", &rows[14..]),
    ] {
        let command = format!("resolve Aria {group}");
        table.run(&[&command]);
        assert_eq!(table.state()["ask"]["max"], rows.len(), "{group}");
        table.run(&["cancel"]);
        for (face, row) in (1..).zip(rows) {
            roll(&mut table, &command, face, row);
            table.run(&["undo"]);
        }
    }
}

#[test]
fn every_held_result_ends_when_it_is_rolled_again() {
    let mut table = table();
    for (faces, name, ..) in &rows()[4..19] {
        table.run(&[
            "resolve Aria",
            &faces.start().to_string(),
            "resolve Aria",
            &faces.end().to_string(),
        ]);
        let aria = table.creature("Aria");
        let found = json!([
            aria["conditions"],
            aria["ac"],
            aria["speed"],
            aria["exhaustion"]
        ]);
        assert_eq!(found, json!([[], 15, 30, 0]), "{name}");
    }
}

/// How the roll that `command` asks for differs from a plain 1 to 20, if it does.
fn change(table: &mut Table<Dnd5e>, command: &str) -> Option<String> {
    let preview = table
        .play()
        .preview(&command.into())
        .outcome
        .unwrap()
        .unwrap();
    let (mode, min, max) = match &preview.asks[0].question.shape {
        Shape::Game(test) => (test.mode.word(), test.min(), test.max()),
        Shape::Total(dice) => ("plain", dice.min(), dice.max()),
        other => panic!("`{command}` asks {other:?}"),
    };
    let parts = [
        (mode != "plain").then(|| mode[..3].into()),
        ((min, max) != (1, 20)).then(|| format!("{min}..{max}")),
    ];
    parts
        .into_iter()
        .flatten()
        .reduce(|mode, range: String| format!("{mode} {range}"))
}

#[test]
fn each_result_changes_its_own_rolls_and_no_others() {
    let mut table = table();
    for row in &rows()[2..] {
        roll(&mut table, "resolve Aria", *row.0.start(), row);
        let mut found = Vec::new();
        for (name, command) in [
            ("attack", "attack Post by=Aria +0 1d6"),
            ("damage", "damage Post 1d20 by=Aria"),
        ] {
            found.extend(change(&mut table, command).map(|change| format!("{name} {change}")));
        }
        for kind in ["check", "save"] {
            let abilities = ["str", "dex", "con", "int", "wis", "cha"];
            let changes =
                abilities.map(|ability| change(&mut table, &format!("{kind} Aria {ability} 10")));
            match &changes[0] {
                Some(first) if changes.iter().all(|each| *each == changes[0]) => {
                    found.push(format!("{kind}s {first}"))
                }
                _ => found.extend(
                    abilities
                        .iter()
                        .zip(changes)
                        .filter_map(|(ability, by)| Some(format!("{kind} {ability} {}", by?))),
                ),
            }
        }
        assert_eq!(found, row.3, "{}", row.1);
        table.run(&["undo"]);
    }
}

#[test]
fn aiding_the_paranoid_works_and_brings_a_reminder() {
    let mut table = table();
    assert_has(
        &table.run(&["condition Aria paranoid", "heal Aria 5"]),
        "Undo if this needed one",
    );
    assert_eq!(table.creature("Aria")["hp"], 20);
}
