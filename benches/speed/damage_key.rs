//! From the Enter that deals damage to the new HP on the terminal. Fray syncs before it draws, so that takes in the disk.

use std::time::{Duration, Instant};

use crate::pty::Pty;
use crate::report;

const TARGET: Duration = Duration::from_millis(16);
const BLOWS: u32 = 500;
/// So many that no blow is massive, and every figure has four digits.
const HP: u32 = 9000;

pub fn run() {
    report::latency("damage key, 8 creatures", blows(None), TARGET);
    report::latency("damage key, 50 creatures", blows(Some("+Rat x42 4 10 at=1<enter>")), TARGET);
}

fn blows(crowd: Option<&str>) -> Vec<Duration> {
    // Not the system's temporary folder, which may be in memory and make a sync free.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut fray = Pty::start(folder.path(), &["ashen-vale"], &[]);
    fray.expect("Roster").press(crowd.unwrap_or_default());
    fray.press(&format!(":set a max-hp={HP} hp={HP}<enter>")).expect(&format!("{HP}/{HP}"));
    let blow = |hp: u32| {
        // The preview shows that the typing has been dealt with, and only Enter is left to time.
        fray.press("da 1").expect(&format!("{} → {hp}", hp + 1));
        let shown = format!("{hp}/{HP}");
        assert!(!fray.screen().contents().contains(&shown), "the new HP shows before the blow");
        let start = Instant::now();
        fray.press("<enter>").expect(&shown);
        let taken = start.elapsed();
        let saved = std::fs::read_to_string(folder.path().join("ashen-vale.ron")).unwrap();
        assert!(saved.contains(&format!(" hp: {hp},")), "the screen was ahead of the disk");
        taken
    };
    (HP - BLOWS..HP).rev().map(blow).collect()
}
