//! Past each limit comes a refusal that names it, with the real program held to 256 MiB and 10 s of the processor.

use std::fs::File;
use std::process::Command;

use crate::support::{Folder, assert_has};

fn game() -> Folder {
    let folder = Folder::new();
    folder.output(&["new", "game", "--system", "5e"], "");
    folder.output(&["run", "game"], "pc Aria 40 15");
    folder
}

/// What the program says as it refuses.
#[track_caller]
fn refusal(folder: &Folder, arguments: &str) -> String {
    let script = format!("ulimit -v 262144; ulimit -t 10; exec \"$0\" --saves . {arguments}");
    let mut shell = Command::new("sh");
    let output = shell
        .args(["-c", &script, env!("CARGO_BIN_EXE_fray")])
        .current_dir(folder.path())
        .output()
        .unwrap();
    let why = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(1), "fray {arguments}: {why}");
    assert!(
        why.len() < 1_000,
        "fray {arguments} repeats its input at length"
    );
    why
}

#[test]
fn a_line_past_a_limit_is_refused_and_changes_nothing() {
    let lines = [
        ("add Rat x2001 4".into(), "2000"),
        ("add Rat x2000 4".into(), "2000 creatures"),
        ("add Rat x99999999999999999999 4".into(), "2000"),
        ("add Rat x2001 4 into=Den".into(), "2000"),
        ("roll 1001d6".into(), "1000 dice"),
        ("roll 600d6+600d4".into(), "1000 dice"),
        ("roll 999999999999d6".into(), "1000"),
        ("roll d1001".into(), "1000 sides"),
        ("damage a 1000001".into(), "1000000"),
        ("set a max-hp=1000001".into(), "1000000"),
        (format!("pc {} 10", "x".repeat(81)), "80 characters"),
        (format!("note a {}", "x".repeat(4_000)), "4000 characters"),
        (
            format!("note a {}", "x".repeat(20 << 20)),
            "4000 characters",
        ),
        (format!("{}next", "but ".repeat(990)), "`but`"),
    ];
    let folder = game();
    let before = folder.read("game.ron");
    for (line, limit) in lines {
        folder.write("input", line);
        assert_has(&refusal(&folder, "run game <input"), limit);
        assert_eq!(folder.read("game.ron"), before);
    }
}

#[test]
fn a_creature_holds_only_so_many_conditions_counters_and_actions() {
    for line in ["condition a Hex#", "counter a Ki# 1", "action a Claw# +1 1"] {
        let folder = game();
        folder.write(
            "input",
            (0..=250)
                .map(|number| line.replace('#', &number.to_string()) + "\n")
                .collect::<String>(),
        );
        assert_has(&refusal(&folder, "run game <input"), "at most 250");
    }
}

#[test]
fn a_file_that_is_too_large_or_too_deep_is_refused() {
    let folder = game();
    File::create(folder.file("large.ron"))
        .unwrap()
        .set_len((64 << 20) + 1)
        .unwrap();
    for arguments in ["show large.ron", "import large.ron"] {
        assert_has(&refusal(&folder, arguments), "over 64 MiB");
    }
    let nests = [
        ("", "[", "64 deep"),
        ("", "{\"monster\":", "64 deep"),
        ("<compendium>", "<monster>", "64 deep"),
        ("```statblock\nname: ", "[", "64 deep"),
    ];
    for (start, nest, why) in nests {
        folder.write("deep", start.to_owned() + &nest.repeat(100_000));
        assert_has(&refusal(&folder, "import deep"), why);
    }
    folder.write(
        "deep.ron",
        format!(
            "(version: 1, system: Dnd5e, campaign: {}",
            "[".repeat(100_000)
        ),
    );
    assert_has(&refusal(&folder, "show deep.ron"), "recursion limit");
}
