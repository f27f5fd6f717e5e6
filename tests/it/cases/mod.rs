//! Plays every `.txt` file in `tests/cases`. The README there describes the format.

mod parse;
mod play;

use std::fs;
use std::path::Path;
use std::sync::Mutex;

use parse::{Case, Fault};

use crate::support::assert_has;

/// Every case, with its file's name.
fn all() -> Vec<(String, Case)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases");
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut cases = Vec::new();
    for path in paths.filter(|path| path.extension().is_some_and(|extension| extension == "txt")) {
        let file = format!("tests/cases/{}", path.file_name().unwrap().display());
        let read = parse::file(&fs::read_to_string(&path).unwrap());
        let read = read.unwrap_or_else(|Fault { line, why }| panic!("{file}:{line}: {why}"));
        assert!(!read.is_empty(), "{file} holds no case");
        cases.extend(read.into_iter().map(|case| (file.clone(), case)));
    }
    cases
}

#[test]
fn every_case_plays_out_as_written() {
    let (mut cases, only) = (all(), std::env::var("CASE").unwrap_or_default());
    cases.retain(|(file, case)| file.contains(&only) || case.title.contains(&only));
    assert!(!cases.is_empty(), "no file or title holds {only:?}");

    let (queue, failures) = (Mutex::new(cases.iter()), Mutex::new(Vec::new()));
    let next = || queue.lock().unwrap().next();
    let work = || {
        while let Some((file, case)) = next() {
            if let Err(Fault { line, why }) = play::case(case) {
                failures
                    .lock()
                    .unwrap()
                    .push(format!("{file}:{line}: {}: {why}", case.title));
            }
        }
    };
    let threads = std::thread::available_parallelism().map_or(2, usize::from);
    std::thread::scope(|scope| (0..threads).for_each(|_| drop(scope.spawn(work))));
    let mut failures = failures.into_inner().unwrap();
    failures.sort();
    assert!(
        failures.is_empty(),
        "{} of {} cases failed:\n{}",
        failures.len(),
        cases.len(),
        failures.join("\n")
    );
}

#[test]
fn a_case_that_is_commented_out_fails() {
    let Err(Fault { line, why }) = parse::file("pc Aria 40 15\n# == later\n# damage Aria 1") else {
        panic!("taken")
    };
    assert_eq!(line, 2);
    assert_has(&why, "never commented out");
}

#[test]
fn the_runner_catches_a_case_that_is_wrong() {
    let wrong = [
        ("= Aria hp=39", 3, "found 40"),
        ("= Aria +prone", 3, "+prone"),
        ("= Aria health=40", 3, "no field"),
        ("= round=1", 3, "found 0"),
        ("damage Nobody 1", 3, "refused"),
        ("! damage Aria 1", 3, "was taken"),
        ("damage Aria 20", 3, "unexpected question"),
        ("damage Aria 1\n  ?resolve-save > 4", 4, "never asked"),
        (
            "damage Aria 20\n  ?resolve-save dc=11 > pass",
            4,
            "found 10",
        ),
        ("damage Aria 20\n  !resolve-save > pass", 4, "was taken"),
        ("~ 3 4\nroll 1d6", 4, "never rolled"),
    ];
    for (lines, at, reason) in wrong {
        let cases = parse::file(&format!("pc Aria 40 15\n== wrong\n{lines}")).unwrap();
        let Fault { line, why } = play::case(&cases[0]).expect_err(lines);
        assert_eq!(line, at, "{lines}");
        assert_has(&why, reason);
    }
}
