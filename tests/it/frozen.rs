//! Saves of each released format open whole. The files in `tests/frozen` are never edited or made again.

use std::fs;
use std::path::Path;

use fray::store::VERSION;
use serde_json::{Value, json};

use crate::support::{Folder, assert_has, names};

fn thawed(version: u32) -> Folder {
    let (folder, frozen) =
        (Folder::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/frozen/{version}")));
    fs::create_dir(folder.file("library")).unwrap();
    for name in ["vale.ron", "vale.history", "road.ron", "road.history", "library/5e.ron", "library/l5r.ron"] {
        fs::copy(frozen.join(name), folder.file(name)).unwrap();
    }
    folder
}

fn creature(folder: &Folder, campaign: &str, name: &str) -> Value {
    folder.state(campaign)["creatures"]
        .as_array()
        .unwrap()
        .iter()
        .find(|each| each["name"] == name)
        .expect(name)
        .clone()
}

#[test]
fn the_present_format_has_its_frozen_saves() {
    assert_has(&thawed(VERSION).read("vale.ron"), &format!("version: {VERSION},"));
}

#[test]
fn format_1_keeps_its_log_and_undoes_to_the_start_and_back() {
    let folder = thawed(1);
    for (campaign, commands) in [("vale", 26), ("road", 16)] {
        let (state, log) = (folder.state(campaign), folder.output(&["log", campaign], ""));
        insta::assert_snapshot!(format!("format_1_{campaign}"), log);
        let undone = folder.fray(&["run", campaign], "undo\n".repeat(commands + 1));
        assert_has(&undone.err, &format!("line {}: there is nothing to take back", commands + 1));
        assert_eq!(folder.state(campaign)["creatures"], json!([]));
        folder.output(&["run", campaign], &"redo\n".repeat(commands));
        assert_eq!((folder.state(campaign), folder.output(&["log", campaign], "")), (state, log));
    }
}

#[test]
fn format_1_plays_on_in_5e() {
    let folder = thawed(1);
    let state = folder.state("vale");
    assert_eq!([&state["ask"]["kind"], &state["waiting"]], [&json!("resolve-table"), &json!(["Bram"])]);
    folder.output(&["run", "vale"], "53\nresume\npass\noption dice=auto\nencounter start Gate\nadd Bog Hound\n");
    assert_eq!(creature(&folder, "vale", "Aria")["ac"], 10, "by the house rule");
    assert_eq!(creature(&folder, "vale", "Wolf 2")["hp"], 11, "from the encounter");
    assert_eq!(creature(&folder, "vale", "Bog Hound")["hp"], 45, "from the library");
}

#[test]
fn format_1_plays_on_in_l5r() {
    let folder = thawed(1);
    assert_eq!(folder.state("road")["ask"]["faces"], json!([1, 1, 1]));
    folder.output(&["run", "road"], "\noption dice=auto\nencounter start Ford\nadd Old Goro\n");
    assert!(names(&creature(&folder, "road", "Akio")["conditions"]).contains(&"dazed"), "by the house rule");
    assert_eq!(creature(&folder, "road", "Botan")["scars"], json!(["lost-eye"]));
    assert_eq!(creature(&folder, "road", "Ashigaru 2")["state"], "up", "from the encounter");
    assert_eq!(creature(&folder, "road", "Old Goro")["endurance"], 14, "from the library");
}
