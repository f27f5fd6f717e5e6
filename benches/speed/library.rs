//! Importing thousands of creatures, and playing with them in the library.

use std::fs::File;
use std::io::BufWriter;
use std::time::Duration;

use serde_json::json;

use crate::campaign::Campaign;
use crate::floors::medians;
use crate::report;
use crate::stopwatch::{FRAME, start, timed};

pub fn run() {
    let (full, empty) = (Campaign::new(20, 100), Campaign::new(20, 100));
    let (few, memory) = import(&full, 5_000);
    report::figure("import of 5,000", few.as_secs_f64(), "s", 2.0);
    report::figure("its peak resident memory", memory, "MiB", 200.0);
    report::ratio(
        "import of 50,000",
        import(&Campaign::new(20, 0), 50_000).0,
        few,
        11.0,
    );

    let [with, without] = medians(|_| [start(|| full.open()), start(|| empty.open())]);
    report::ratio("start with 5,000 in the library", with, without, 1.05);
    let (mut first, mut later) = (Vec::new(), Vec::new());
    for _ in 0..100 {
        let mut fray = full.open().1;
        first.push(timed(|| fray.press("+").expect("found by").id()).0);
        for typed in ["m", "mi", "mir"] {
            later.push(
                timed(|| {
                    fray.press(&typed[typed.len() - 1..])
                        .expect(&format!(": add {typed}"))
                        .id()
                })
                .0,
            );
        }
    }
    report::latency("opening the search, 5,000", first, FRAME);
    report::latency("search keystroke, 5,000", later, FRAME);
}

/// 5e-bits JSON, each creature with a Multiattack, two attacks and a breath to read. Returns the time and the peak MiB.
fn import(campaign: &Campaign, count: usize) -> (Duration, f64) {
    let creature = |number: usize| {
        let attack = |name, kind| json!({"name": name, "desc": format!("Melee Weapon Attack: +{} to hit, reach 5 ft., one target. Hit: 7 (1d8 + 3) {kind} damage.", number % 9)});
        let breath = "Each creature in a 15-foot cone must make a DC 13 Dexterity saving throw, taking 21 (6d6) fire damage on a failed save, or half as much damage on a successful one.";
        json!({
            "index": number.to_string(), "name": format!("Mire Drake No{number}"), "size": "Large", "type": "dragon",
            "armor_class": [{"value": 15}], "hit_points": 40 + number % 50, "speed": {"walk": "30 ft."}, "challenge_rating": 3,
            "strength": 16, "dexterity": 12, "constitution": 14, "intelligence": 6, "wisdom": 10, "charisma": 8,
            "actions": [
                {"name": "Multiattack", "desc": "It makes two attacks: one with its bite and one with its claw."},
                attack("Bite", "piercing"), attack("Claw", "slashing"), {"name": "Ember Breath (Recharge 5-6)", "desc": breath},
            ],
        })
    };
    let file = campaign.path().join("drakes.json");
    // One at a time: if this program grew, starting any other from it would be slow.
    let mut writer = serde_json::Serializer::new(BufWriter::new(File::create(&file).unwrap()));
    serde::Serializer::collect_seq(&mut writer, (0..count).map(creature)).unwrap();
    drop(writer);
    campaign.peak_memory(&["import", file.to_str().unwrap()])
}
