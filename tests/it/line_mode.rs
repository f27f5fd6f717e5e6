//! The subcommands, through pipes: what they print, and how they exit.

use crate::support::{Folder, assert_has, assert_lacks};

fn with_aria() -> Folder {
    let folder = Folder::new();
    folder.output(&["new", "game"], "");
    folder.output(&["run", "game"], "pc Aria 40 15\n");
    folder
}

fn hp(folder: &Folder) -> Option<u64> {
    folder.state("game")["creatures"][0]["hp"].as_u64()
}

#[test]
fn a_script_exits_0_past_comments_and_blank_lines_and_stops_at_quit() {
    let folder = with_aria();
    let finished = folder.fray(
        &["run", "game"],
        "# a comment\n\ndamage Aria 3\r\nquit\ndamage Aria 5\n",
    );
    assert_eq!((finished.code, &*finished.err), (Some(0), ""));
    assert_has(&finished.out, "40 → 37");
    assert_eq!(hp(&folder), Some(37));
}

#[test]
fn a_script_stops_at_the_first_refused_line_and_exits_1() {
    let folder = with_aria();
    let finished = folder.fray(
        &["run", "game"],
        "damage Aria 3\ndamge Aria 4\ndamage Aria 5\n",
    );
    assert_eq!(finished.code, Some(1));
    assert_has(&finished.err, "line 2");
    assert_has(&finished.err, "damage");
    assert_eq!(hp(&folder), Some(37));
}

#[test]
fn input_that_is_too_long_or_not_text_exits_1() {
    let folder = with_aria();
    for input in [
        format!("note Aria {}\n", "x".repeat(100_000)).into_bytes(),
        b"damage Aria 3 \xff\n".into(),
    ] {
        let finished = folder.fray(&["run", "game"], input);
        assert_eq!(
            (finished.code, hp(&folder)),
            (Some(1), Some(40)),
            "{}",
            finished.err
        );
    }
}

#[test]
fn a_question_left_open_exits_0_and_the_next_run_goes_on_with_it() {
    let folder = with_aria();
    assert_has(
        &folder.output(&["run", "game"], "damage Aria 20\n"),
        "? Aria: Resolve save, DC 10",
    );
    assert_has(
        &folder.output(&["show", "game"], ""),
        "? Aria: Resolve save, DC 10",
    );
    let out = folder.output(&["run", "game"], "4\n53\n");
    assert!(out.starts_with("? Aria: Resolve save, DC 10"), "{out}");
    assert_eq!(folder.state("game")["creatures"][0]["ac"], 13);
}

#[test]
fn what_cannot_be_done_exits_1_with_the_reason() {
    let folder = with_aria();
    let failures = [
        (&["new", "game"][..], "already exists"),
        (&["new", "a/b"], "a campaign's name"),
        (&["run", "gmae"], "game"),
        (&["show", "missing"], "`fray new` makes one"),
        (&["log", "missing.ron"], "cannot read missing.ron"),
        (&["game"], "needs a terminal"),
    ];
    for (arguments, reason) in failures {
        let finished = folder.fray(arguments, "");
        assert_eq!(
            (finished.code, &*finished.out),
            (Some(1), ""),
            "{arguments:?}"
        );
        assert_has(&finished.err, reason);
    }
}

#[test]
fn wrong_arguments_exit_2() {
    let folder = Folder::new();
    for arguments in [
        &["run"][..],
        &["new", "game", "--system", "chess"],
        &["--seed", "x"],
        &["--nonsense"],
    ] {
        assert_eq!(folder.fray(arguments, "").code, Some(2), "{arguments:?}");
    }
}

#[test]
fn a_campaign_takes_only_its_own_games_commands() {
    let folder = Folder::new();
    folder.output(&["new", "game", "--system", "l5r"], "");
    folder.output(&["run", "game"], "pc Akio\nstance Akio fire\n");
    assert_eq!(folder.state("game")["system"], "l5r");
    assert_eq!(
        folder.fray(&["run", "game"], "resolve Akio\n").code,
        Some(1)
    );
}

#[test]
fn the_same_seed_rolls_the_same_dice() {
    let folder = with_aria();
    let roll = |seed| folder.output(&["run", "game", "--seed", seed], "roll 20d100\n");
    assert_eq!(roll("7"), roll("7"));
    assert_ne!(roll("7"), roll("8"));
}

#[test]
fn output_can_be_ascii_and_never_carries_a_names_control_characters() {
    let folder = with_aria();
    let out = folder.output(
        &["run", "game", "--ascii"],
        "damage Aria 20\n4\n53\nstatus\nhelp\n",
    );
    assert!(out.is_ascii(), "{out}");
    let out = folder.output(&["run", "game"], "pc \"Bram\x1b[31m\" 30 12\nstatus\n");
    assert_has(&out, "Bram");
    assert_lacks(&out, "\x1b");
}
