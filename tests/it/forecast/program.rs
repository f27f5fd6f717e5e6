//! `fray forecast`, and `forecast` in line mode.

use serde_json::Value;

use super::{CASTERS, SKIRMISH, STANDARD};
use crate::support::{Folder, assert_has, assert_lacks, files_under};

fn campaign(system: &str, lines: &str) -> Folder {
    let folder = Folder::new();
    folder.output(&["new", "game", "--system", system], "");
    folder.output(&["run", "game"], lines);
    folder
}

fn json(folder: &Folder, more: &[&str]) -> Value {
    let arguments = [&["forecast", "game", "--json"], more].concat();
    serde_json::from_str(&folder.output(&arguments, "")).unwrap()
}

#[test]
fn it_prints_both_tactics_and_changes_nothing() {
    let folder = campaign("5e", CASTERS);
    let contents = || -> Vec<_> {
        let files = files_under(folder.path()).into_iter();
        files.map(|it| (std::fs::read(&it).unwrap(), it)).collect()
    };
    let before = contents();
    let printed = folder.output(&["forecast", "game", "--fights", "20"], "");
    for part in [
        "20 fights",
        "spread",
        "focus",
        "No Resolve",
        "Margin of error",
        "Never used",
    ] {
        assert_has(&printed, part);
    }
    assert!(contents() == before);
}

#[test]
fn the_json_has_its_fixed_names() {
    for (system, lines, mark) in [
        ("5e", CASTERS, "any_resolve_result"),
        ("l5r", SKIRMISH, "any_scar"),
    ] {
        let report = json(
            &campaign(system, lines),
            &["--fights", "4", "--threads", "2"],
        );
        assert_eq!(report["fights"], 4);
        assert!(report["unplayed"].is_array());
        assert_eq!(report["without_resolve"].is_object(), system == "5e");
        for tactic in ["spread", "focus"] {
            let figures = &report["tactics"][tactic];
            for name in [
                "win",
                "rounds",
                "anyone_down",
                "anyone_dead",
                "unfinished",
                mark,
            ] {
                assert!(figures[name].is_f64(), "{name}");
                assert!(figures["margins"][name].is_f64(), "{name}");
            }
            assert_eq!(figures["characters"].as_array().unwrap().len(), 4);
        }
    }
}

#[test]
fn show_prints_the_log_of_a_fight_that_was_counted() {
    let folder = campaign("5e", STANDARD);
    let report = json(&folder, &["--fights", "1", "--seed", "5"]);
    let rounds = report["tactics"]["spread"]["rounds"].as_f64().unwrap();
    let log = folder.output(&["forecast", "game", "--seed", "5", "--show", "1"], "");
    assert_has(&log, "Fighter attacks");
    assert_has(&log, &format!("The party wins in {rounds} rounds"));
}

#[test]
fn your_own_spell_is_played_as_the_library_has_it_now() {
    let lines = "spell Bolt level=0 attack 1d4 cold
        pc Wiz 32 12 class=wizard level=1 int=18 spells=bolt
        add ogre
        add Hag 90 10 spells=bolt level=1 spell-attack=5 into=Hut
        spell Bolt 3d12 cold
    ";
    let folder = campaign("5e", lines);
    let shown =
        |more: &[&str]| folder.output(&[&["forecast", "game", "--show", "1"], more].concat(), "");
    assert_has(&shown(&[]), "Wiz's damage: 3d12");
    assert_has(&shown(&["--encounter", "hut"]), "Hag's damage: 3d12");
}

#[test]
fn a_house_table_is_played() {
    let lines = "option resolve=all\npc Aria 20 1 weapon=dagger con-save=-50\nadd ogre hp=900\n";
    let folder = campaign("5e", lines);
    folder.output(&["run", "game"], "house export resolve table.ron\n");
    let renamed = folder
        .read("table.ron")
        .replace("line: \"", "line: \"By our table: ");
    folder.write("table.ron", renamed);
    let shown = || folder.output(&["forecast", "game", "--show", "1"], "");
    assert_lacks(&shown(), "By our table");
    folder.output(&["run", "game"], "house use resolve table.ron\n");
    assert_has(&shown(), "By our table");
}

#[test]
fn an_imported_character_fights_and_what_its_file_leaves_to_the_gm_is_listed() {
    let folder = campaign("5e", "add ogre\n");
    folder.write("odile.json", include_str!("../imports/files/beyond.json"));
    folder.output(&["run", "game"], "import odile.json\n");
    let report = json(&folder, &["--fights", "20"]);
    assert!(report["tactics"]["spread"]["win"].as_f64().unwrap() > 0.5);
    assert_has(&report["unplayed"].to_string(), "Cinder Ward");
}

#[test]
fn bad_arguments_are_named() {
    let folder = campaign("5e", STANDARD);
    for (arguments, why) in [
        (&["--fights", "0"][..], "--fights"),
        (&["--threads", "0"], "--threads"),
        (&["--show", "0"], "--show"),
        (&["--show", "3", "--fights", "2"], "past the last"),
        (&["--encounter", "moat"], "no encounter"),
    ] {
        let finished = folder.fray(&[&["forecast", "game"], arguments].concat(), "");
        assert_ne!(finished.code, Some(0));
        assert_has(&finished.err, why);
        assert_eq!(finished.out, "");
    }
}

#[test]
fn line_mode_forecasts_and_the_log_and_the_players_hear_nothing() {
    let duel = "option resolve=off\npc Aria 9 weapon=maul\nadd rat into=Cellar\n";
    let folder = campaign("5e", duel);
    let printed = folder.output(&["run", "game"], "forecast cel\n");
    assert_has(&printed, "Forecast: Cellar · 10000 fights");
    for reader in [&["log", "game"][..], &["watch", "game", "--json"]] {
        assert_lacks(&folder.output(reader, "").to_lowercase(), "forecast");
    }
}

#[cfg(unix)]
#[test]
fn a_long_run_has_a_bar_and_ctrl_c_stops_it() {
    let folder = campaign("5e", STANDARD);
    let arguments = [
        "forecast",
        "game",
        "--fights",
        "100000000",
        "--threads",
        "1",
    ];
    let mut fray = crate::support::pty::Pty::start(folder.path(), &arguments, &[]);
    fray.expect("of 100000000 fights");
    assert!(!fray.press("<ctrl-c>").exit().success());
}
