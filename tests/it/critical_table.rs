//! Every severity in every ring. The table is written out again here, so that a slip in `assets/` is caught.

use fray::model::l5r::L5r;
use serde_json::{Value, json};

use crate::support::{Table, assert_has, names};

/// `permanent` and `maiming` are the ring's scars, in alphabetical order.
fn check_ring(ring: &str, permanent: &[&str], maiming: &[&str]) {
    let mut table = Table::<L5r>::new(&["pc Akio armor=lacquered", &format!("stance Akio {ring}")]);
    let (light, severe) = (
        format!("lightly-wounded-{ring}"),
        format!("severely-wounded-{ring}"),
    );
    for (severity, razor) in (0..=17)
        .chain([999])
        .flat_map(|severity| [(severity, false), (severity, true)])
    {
        let cut = |wound| {
            if razor {
                vec!["bleeding", wound]
            } else {
                vec![wound]
            }
        };
        let (name, conditions, scars, dying): (_, Vec<&str>, &[&str], _) = match severity {
            0..=2 => ("Close Call", vec![], &[], None),
            3..=4 => ("Flesh Wound", cut(&light), &[], None),
            5..=6 => ("Debilitating Gash", cut(&severe), &[], None),
            7..=8 => ("Permanent Injury", vec!["bleeding"], permanent, None),
            9..=11 => ("Maiming Blow", vec!["bleeding"], maiming, None),
            12..=13 => (
                "Agonizing Death",
                vec!["bleeding", "dying", &severe],
                &[],
                Some(3),
            ),
            14..=15 => (
                "Swift Death",
                vec!["bleeding", "dying", &severe],
                &[],
                Some(1),
            ),
            _ => ("Instant Death", vec![], &[], None),
        };

        let command = format!("crit Akio {severity}{}", if razor { " razor" } else { "" });
        let mut log = table.run(&[&command, "0"]);
        // The two passes take different scars, so that each is seen to land.
        let scar = if razor { scars.last() } else { scars.first() };
        if let Some(scar) = scar.filter(|_| scars.len() > 1) {
            assert_eq!(names(&table.state()["ask"]["options"]), scars, "{command}");
            log += &table.run(&[scar]);
        }

        assert_has(&log, &format!("Akio: {name},"));
        let akio = table.creature("Akio");
        assert_eq!(names(&akio["conditions"]), conditions, "{command}");
        assert_eq!(akio["scars"], json!(scar.as_slice()), "{command}");
        assert_eq!(akio["dying"], json!(dying), "{command}");
        assert_eq!(
            akio["resistance"],
            if severity <= 2 { 2 } else { 4 },
            "{command}"
        );
        assert_eq!(
            akio["state"],
            if severity >= 16 { "dead" } else { "up" },
            "{command}"
        );
        assert_eq!(table.state()["ask"], Value::Null, "{command}");
        table.run(&["undo"]);
    }
}

#[test]
fn every_severity_in_air() {
    check_ring(
        "air",
        &["maimed-visage", "nerve-damage"],
        &["deafness", "muteness"],
    );
}

#[test]
fn every_severity_in_earth() {
    check_ring(
        "earth",
        &["damaged-organ", "fractured-spine"],
        &["damaged-heart", "damaged-organ"],
    );
}

#[test]
fn every_severity_in_fire() {
    check_ring(
        "fire",
        &["lost-fingers", "maimed-arm"],
        &["lost-arm", "lost-hand"],
    );
}

#[test]
fn every_severity_in_water() {
    check_ring(
        "water",
        &["lost-eye", "lost-foot"],
        &["blindness", "lost-leg"],
    );
}

#[test]
fn every_severity_in_void() {
    check_ring("void", &["lost-memories"], &["cognitive-lapses"]);
}
