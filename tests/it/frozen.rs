//! Saves of each released format open whole. The files in `tests/frozen` are never edited or made again.

use std::fs;
use std::path::Path;

use fray::store::VERSION;
use serde_json::{Value, json};

use crate::support::{Folder, assert_has, assert_lacks, names};

fn thawed(version: u32) -> Folder {
    let (folder, frozen) = (
        Folder::new(),
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/frozen/{version}")),
    );
    fs::create_dir(folder.file("library")).unwrap();
    for inner in ["", "library"] {
        let files = fs::read_dir(frozen.join(inner))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        for file in files.filter(|path| path.is_file()) {
            fs::copy(&file, folder.file(inner).join(file.file_name().unwrap())).unwrap();
        }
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
    let folder = thawed(VERSION);
    let campaigns = fs::read_dir(folder.path())
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut campaigns =
        campaigns.filter(|path| path.extension().is_some_and(|ending| ending == "ron"));
    assert_has(
        &fs::read_to_string(campaigns.next().unwrap()).unwrap(),
        &format!("version: {VERSION},"),
    );
}

#[test]
fn each_format_keeps_its_log_and_undoes_to_the_start_and_back() {
    for (version, campaign, commands) in [
        (1, "vale", 26),
        (1, "road", 16),
        (2, "keep", 18),
        (2, "duel", 7),
    ] {
        let folder = thawed(version);
        let (state, log) = (
            folder.state(campaign),
            folder.output(&["log", campaign], ""),
        );
        insta::assert_snapshot!(format!("format_{version}_{campaign}"), log);
        let undone = folder.fray(&["run", campaign], "undo\n".repeat(commands + 1));
        assert_has(
            &undone.err,
            &format!("line {}: there is nothing to take back", commands + 1),
        );
        assert_eq!(folder.state(campaign)["creatures"], json!([]));
        folder.output(&["run", campaign], &"redo\n".repeat(commands));
        assert_eq!(
            (
                folder.state(campaign),
                folder.output(&["log", campaign], "")
            ),
            (state, log)
        );
    }
}

#[test]
fn format_1_plays_on_in_5e() {
    let folder = thawed(1);
    let state = folder.state("vale");
    assert_eq!(
        [&state["ask"]["kind"], &state["waiting"]],
        [&json!("resolve-table"), &json!(["Bram"])]
    );
    folder.output(
        &["run", "vale"],
        "53\nresume\npass\noption dice=auto\nencounter start Gate\nadd Bog Hound\n",
    );
    assert_eq!(
        creature(&folder, "vale", "Aria")["ac"],
        10,
        "by the house rule"
    );
    assert_eq!(
        creature(&folder, "vale", "Wolf 2")["hp"],
        11,
        "from the encounter"
    );
    assert_eq!(
        creature(&folder, "vale", "Bog Hound")["hp"],
        45,
        "from the library"
    );
}

#[test]
fn format_1_plays_on_in_l5r() {
    let folder = thawed(1);
    assert_eq!(folder.state("road")["ask"]["faces"], json!([1, 1, 1]));
    folder.output(
        &["run", "road"],
        "\noption dice=auto\nencounter start Ford\nadd Old Goro\n",
    );
    assert!(
        names(&creature(&folder, "road", "Akio")["conditions"]).contains(&"dazed"),
        "by the house rule"
    );
    assert_eq!(
        creature(&folder, "road", "Botan")["scars"],
        json!(["lost-eye"])
    );
    assert_eq!(
        creature(&folder, "road", "Ashigaru 2")["state"],
        "up",
        "from the encounter"
    );
    assert_eq!(
        creature(&folder, "road", "Old Goro")["endurance"],
        14,
        "from the library"
    );
}

/// Format 1 queued a correction as a copy of the whole creature, which the blow before it then left stale.
#[test]
fn format_1_corrections_that_wait_behind_a_blow_do_not_undo_it() {
    let folder = thawed(1);
    let waiting = folder.state("ferry");
    folder.output(&["run", "ferry"], "fail\n");
    let aria = creature(&folder, "ferry", "Aria");
    assert_eq!(
        [&aria["hp"], &aria["ac"], &aria["note"]],
        [&json!(28), &json!(17), &json!("hello, ferryman")]
    );
    let sheet = folder.output(&["run", "ferry"], "status a\n");
    ["ki 2/3", "Sword", "cold"]
        .iter()
        .for_each(|part| assert_has(&sheet, part));
    assert_eq!(creature(&folder, "ferry", "Skeleton")["hidden"], true);

    let answered = folder.state("ferry");
    folder.output(&["run", "ferry"], "back\n");
    assert_eq!(folder.state("ferry"), waiting);
    folder.output(&["run", "ferry"], "redo\n");
    assert_eq!(folder.state("ferry"), answered);
}

#[test]
fn a_foes_card_of_format_1_tells_the_players_nothing_of_its_sheet() {
    let folder = thawed(1);
    assert_has(
        &folder.output(&["log", "ferry"], "").to_lowercase(),
        "immune",
    );
    for arguments in [["log", "ferry", "--markdown"], ["watch", "ferry", "--json"]] {
        assert_lacks(&folder.output(&arguments, "").to_lowercase(), "immune");
    }
}

#[test]
fn format_1_at_a_question_of_opportunities_goes_on_or_back() {
    for (line, question, fatigue) in [("none\n", Value::Null, 4), ("back\n", "strike".into(), 0)] {
        let folder = thawed(1);
        folder.output(&["run", "yard"], line);
        assert_eq!(folder.state("yard")["ask"]["kind"], question);
        assert_eq!(creature(&folder, "yard", "Goro")["fatigue"], fatigue);
    }
}

#[test]
fn format_2_plays_on() {
    let folder = thawed(2);
    folder.output(
        &["run", "keep"],
        "fail\nresume\npass\noption dice=auto\nremove vampire\nadd vampire\n",
    );
    let aria = creature(&folder, "keep", "Aria");
    assert_eq!(
        [&aria["hp"], &aria["note"]],
        [&json!(28), &json!("hello, keeper")]
    );
    assert_eq!(
        creature(&folder, "keep", "Vampire")["hidden"],
        true,
        "from the library"
    );

    folder.output(&["run", "duel"], "2s\n6s\n");
    assert!(
        names(&creature(&folder, "duel", "Goro")["conditions"]).contains(&"lightly-wounded-fire")
    );
}
