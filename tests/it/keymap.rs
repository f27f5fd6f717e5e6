//! The GM's own keys.

use fray::model::dnd5e::Dnd5e;
use fray::tui::Keymap;

use crate::support::{Folder, Screen, assert_has, assert_lacks};

fn refusal(text: &str) -> String {
    Keymap::read(text).err().unwrap().to_string()
}

#[test]
fn what_fray_keys_prints_is_read_back_as_the_same_map() {
    let folder = Folder::new();
    let printed = folder.output(&["keys"], "");
    assert_eq!(
        Keymap::read(&printed).unwrap().to_string(),
        Keymap::default().to_string()
    );

    folder.write("mine.ron", r#"{"fight": {"next": ["F2"]}}"#);
    let printed = folder.output(&["keys", "--keys", "mine.ron"], "");
    assert_has(&printed, r#""next": ["F2"],"#);
}

#[test]
fn a_changed_key_works_and_is_the_one_that_is_named() {
    let keys = r#"{
        "commands": {"damage": ["D"]},
        "5e": {"use": ["y"]},
        "question": {"later": ["Ctrl-Y"]},
    }"#;
    let lines = [
        "pc Aria 40 15 class=fighter level=5 weapon=longsword",
        "initiative a 9",
        "initiative",
    ];
    let mut screen = Screen::after::<Dnd5e>(&lines).with_keys(keys);
    let text = screen.press("d").text();
    assert_has(&text, "D damage");
    assert_has(&text, "Longsword x2 (y)");
    assert_lacks(&text, ": damage");

    assert_has(&screen.press("Da 20<enter>").text(), "Ctrl-Y later");
    assert_has(
        &screen.press("<ctrl-y>").text(),
        "1 waiting: Aria's Resolve save",
    );
    assert_has(&screen.press("?").text(), "D          damage");
}

#[test]
fn a_fault_is_refused_with_its_line() {
    let faults = [
        ("{\n\"figth\": {}}", "line 2: no section \"figth\""),
        ("{\"fight\": {\n\n\"nxet\": []}}", "line 3: no "),
        (
            "{\"fight\": {\n\"next\": [\"Hyper-X\"]}}",
            "line 2: no key \"Hyper-X\"",
        ),
        ("{\"fight\": {\n\"next\": [\"d\"]}}", "line 2: "),
        (
            "{\"fight\": {\"next\": [],\n\"next\": []}}",
            "line 2: \"next\" is on line 1 too",
        ),
        ("{\"question\": {\n\"skip\": [\"7\"]}}", "line 2: "),
        (
            r#"{"question": {"cancel": ["c"]}}"#,
            "line 1: \"cancel\" cannot",
        ),
        (
            r#"{"typing": {"erase-back": ["Enter"]}}"#,
            "line 1: \"Enter\" for",
        ),
        (
            r#"{"form": {"close": ["Esc", "Ctrl-U"]}}"#,
            "line 1: \"Ctrl-U\" for",
        ),
        ("{\"fight\": {\n\"next\": \"n\"}}", "line 2: "),
    ];
    for (text, start) in faults {
        let why = refusal(text);
        assert!(why.starts_with(start), "{text} gave: {why}");
    }
    assert_has(&refusal(r#"{"fight": {"next": ["d"]}}"#), "damage");
}

#[test]
fn any_line_end_ends_a_comment() {
    for end in ["\n", "\r\n", "\r"] {
        assert_has(
            &refusal(&format!("// Mine{end}{{\"figth\": {{}}}}")),
            "line 2",
        );
    }
}

#[test]
fn two_keys_can_be_swapped() {
    let swapped = r#"{"commands": {"damage": ["h"], "heal": ["d"]}}"#;
    let mut screen = Screen::after::<Dnd5e>(&["pc Aria 40 15"]).with_keys(swapped);
    assert_has(&screen.press("ha 3<enter>").text(), "40 → 37");
}

#[test]
fn a_bad_file_is_named_and_stops_only_what_uses_keys() {
    let folder = Folder::new();
    folder.write("mine.ron", "{\"figth\": {}}");
    let finished = folder.fray(&["--keys", "mine.ron", "keys"], "");
    assert_eq!(finished.code, Some(1));
    assert_has(&finished.err, "mine.ron");
    assert_has(&finished.err, "line 1");
    folder.output(&["--keys", "mine.ron", "new", "game"], "");
}
