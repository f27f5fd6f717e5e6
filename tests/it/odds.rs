//! The exact odds of L5R checks, against a table worked out apart from Fray and against the rules' own dice.

use fray::dice::odds::{Odds, Scoring, chance_to_pass};
use fray::model::l5r::L5r;
use fray::words::Slug;
use serde_json::Value;

use crate::support::{Folder, Sandbox, assert_has};

/// Ring, skill, the percent to pass TN 1 to 5, and the same for TN 1 and 2 while Compromised.
const TABLE: [(u8, u8, [f64; 5], [f64; 2]); 20] = [
    (1, 0, [50.00, 8.33, 1.39, 0.23, 0.04], [16.67, 0.00]),
    (1, 1, [79.17, 16.67, 2.78, 0.46, 0.08], [44.44, 2.78]),
    (1, 2, [91.32, 23.61, 3.94, 0.66, 0.11], [62.96, 5.32]),
    (1, 3, [96.38, 29.40, 4.90, 0.82, 0.14], [75.31, 7.66]),
    (2, 0, [75.00, 33.33, 9.03, 2.08, 0.44], [30.56, 2.78]),
    (2, 1, [89.58, 60.07, 19.17, 4.92, 1.11], [53.70, 13.97]),
    (2, 2, [95.66, 78.30, 28.47, 8.00, 1.87], [69.14, 28.50]),
    (2, 3, [98.19, 88.85, 36.27, 11.06, 2.68], [79.42, 42.90]),
    (3, 0, [87.50, 56.25, 25.00, 8.22, 2.29], [42.13, 7.41]),
    (3, 1, [94.79, 75.69, 46.47, 18.07, 5.62], [61.42, 20.59]),
    (3, 2, [97.83, 87.34, 65.46, 28.46, 9.62], [74.28, 35.27]),
    (3, 3, [99.10, 93.67, 79.28, 37.74, 13.76], [82.85, 48.99]),
    (4, 0, [93.75, 72.92, 43.40, 19.68, 7.16], [51.77, 13.19]),
    (4, 1, [97.40, 85.68, 62.75, 36.74, 15.84], [67.85, 27.39]),
    (4, 2, [98.91, 92.77, 77.30, 54.34, 26.22], [78.57, 41.77]),
    (4, 3, [99.55, 96.46, 86.94, 69.34, 36.42], [85.71, 54.63]),
    (5, 0, [96.88, 83.85, 59.98, 34.30, 15.86], [59.81, 19.62]),
    (5, 1, [98.70, 91.75, 75.22, 51.82, 29.54], [73.21, 34.14]),
    (5, 2, [99.46, 95.93, 85.56, 67.20, 45.10], [82.14, 47.90]),
    (5, 3, [99.77, 98.04, 91.96, 78.98, 59.95], [88.09, 59.81]),
];

const ROLLS: usize = 1000;

#[test]
fn the_odds_match_the_table() {
    for (ring, skill, composed, compromised) in TABLE {
        for (percents, compromised) in [(&composed[..], false), (&compromised[..], true)] {
            for (tn, wanted) in (1..).zip(percents) {
                let scoring = Scoring {
                    tn,
                    fire: false,
                    compromised,
                };
                let found = 100.0 * chance_to_pass(&Odds::new(scoring).of_pool(ring, skill, ring));
                assert!(
                    (found - wanted).abs() < 0.01,
                    "ring {ring}, skill {skill}, {scoring:?}: {found}"
                );
            }
        }
    }
}

fn odds(arguments: &str) -> String {
    Folder::new().output(
        &["odds"]
            .into_iter()
            .chain(arguments.split(' '))
            .collect::<Vec<_>>(),
        "",
    )
}

fn json(arguments: &str) -> Value {
    serde_json::from_str(&odds(&format!("{arguments} --json"))).unwrap()
}

#[test]
fn the_odds_are_printed_with_bars() {
    assert_has(&odds("check --ring 3 --skill 2 --tn 2"), "87.34%  ▆▆▆");
    // Only a failed resist leaves severity 7 as it is.
    let table = odds("crit --ring 3 --skill 2 --severity 7");
    assert_has(
        table
            .lines()
            .find(|row| row.starts_with("Permanent Injury"))
            .unwrap(),
        " 2.17%",
    );
}

/// The log of each of many tries at a command, by a foe with these fields. It rolls and keeps for itself.
fn logs(fields: &str, command: &str) -> Vec<String> {
    let sandbox = Sandbox::<L5r>::new(&[&format!("add Goro {fields}")]);
    (0..ROLLS).map(|_| sandbox.fork().run(command)).collect()
}

/// Within four standard deviations, so that another seed or generator passes too.
#[track_caller]
fn assert_near(what: &str, count: usize, chance: f64) {
    let expected = chance * ROLLS as f64;
    let allowed = 4.0 * (expected * (1.0 - chance)).sqrt() + expected.min(2.0);
    assert!(
        (count as f64 - expected).abs() <= allowed,
        "{what}: {count} of {ROLLS}, where {expected:.1} were due"
    );
}

fn compare_check(fields: &str, tn: u8, dice: &str) {
    let logs = logs(fields, &format!("check Goro fitness {tn}"));
    let chance = json(&format!("check {dice} --tn {tn}"))["pass"]
        .as_f64()
        .unwrap();
    assert_near(
        fields,
        logs.iter().filter(|log| log.contains(": passed")).count(),
        chance,
    );
}

fn compare_resist(fields: &str, severity: u8, dice: &str) {
    let logs = logs(fields, &format!("crit Goro {severity}"));
    let result = |line: &str| Some(Slug::new(line.strip_prefix("Goro: ")?.split_once(',')?.0));
    let results: Vec<_> = logs
        .iter()
        .map(|log| log.lines().find_map(result).expect(log))
        .collect();
    let chances = json(&format!("crit {dice} --severity {severity}"))["results"].take();
    let chances = chances.as_object().unwrap();
    assert!(results.iter().all(|result| chances.contains_key(&**result)));
    for (name, chance) in chances {
        assert_near(
            name,
            results.iter().filter(|result| ***result == **name).count(),
            chance.as_f64().unwrap(),
        );
    }
}

#[test]
fn rolled_checks_agree_with_the_odds() {
    compare_check("stance=water water=3 martial=2", 3, "--ring 3 --skill 2");
}

#[test]
fn rolled_checks_that_need_an_explosion_agree_in_fire_stance() {
    compare_check("stance=fire fire=2 martial=3", 3, "--ring 2 --skill 3");
}

#[test]
fn rolled_checks_agree_while_compromised() {
    compare_check(
        "stance=air air=3 martial=3 strife=20",
        2,
        "--ring 3 --skill 3 --compromised",
    );
}

#[test]
fn rolled_resists_agree_with_the_odds() {
    compare_resist("stance=water water=3 martial=2", 7, "--ring 3 --skill 2");
}

#[test]
fn rolled_resists_agree_in_fire_stance() {
    compare_resist(
        "stance=fire fire=3 martial=2",
        12,
        "--ring 3 --skill 2 --stance fire",
    );
}

#[test]
fn rolled_resists_agree_while_compromised() {
    compare_resist(
        "stance=fire fire=3 martial=3 strife=20",
        7,
        "--ring 3 --skill 3 --stance fire --compromised",
    );
}
