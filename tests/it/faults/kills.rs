//! The real program, ended without warning.

use std::io::{BufRead, BufReader};
use std::thread::sleep;
use std::time::Duration;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use crate::support::Folder;
use crate::support::pty::Pty;
use crate::support::share;

const HP: u64 = 900_000;

fn shown_hp(screen: &str) -> Option<u64> {
    let before = screen.split(&format!("/{HP}")).next()?;
    before.get(before.len().checked_sub(6)?..)?.parse().ok()
}

#[test]
fn a_kill_loses_no_blow_that_reached_the_screen() {
    let (folder, mut random) = (Folder::new(), StdRng::seed_from_u64(7));
    folder.output(&["new", "game"], "");
    folder.output(&["run", "game"], &format!("pc Aria {HP} 15\ndamage a 1\n"));
    let (kills, mut saved, mut in_mid_step) = (share(20, 1000), HP - 1, 0);
    for _ in 0..kills {
        let mut fray = Pty::start(folder.path(), &["game"], &[]);
        fray.expect(&format!("{saved}/{HP}"))
            .press(&"d1<enter>".repeat(40));
        fray.expect_that("a blow", |screen| {
            shown_hp(screen).is_some_and(|hp| hp < saved)
        });
        sleep(Duration::from_micros(random.random_range(0..8000)));
        fray.signal("KILL").exit();
        let shown = shown_hp(&fray.screen().contents()).unwrap();
        saved = folder.state("game")["creatures"][0]["hp"].as_u64().unwrap();
        assert!(
            saved <= shown,
            "the screen showed {shown} HP, and {saved} were saved"
        );
        in_mid_step += usize::from(saved < shown);
    }
    let blows = folder
        .output(&["log", "game"], "")
        .matches("takes 1")
        .count() as u64;
    assert_eq!(blows, HP - saved, "the log and the campaign disagree");
    println!("{kills} kills among {blows} blows, {in_mid_step} between the save and the screen");
}

#[test]
fn closing_the_terminal_ends_the_program_and_frees_the_campaign() {
    // A terminal that does not control the program sends it no signal.
    for controls in [true, false] {
        let (folder, terminal) = (
            Folder::new(),
            native_pty_system().openpty(PtySize::default()).unwrap(),
        );
        folder.output(&["run", "ashen-vale"], "damage a 20\n");
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_fray"));
        command.env("FRAY_SAVES", folder.path());
        command.set_controlling_tty(controls);
        let mut fray = terminal.slave.spawn_command(command).unwrap();
        let mut words = BufReader::new(terminal.master.try_clone_reader().unwrap()).split(b' ');
        assert!(words.any(|word| String::from_utf8_lossy(&word.unwrap()).contains("Roster")));
        drop((words, terminal));

        let ended = (0..3000).find_map(|_| {
            fray.try_wait()
                .unwrap()
                .ok_or_else(|| sleep(Duration::from_millis(10)))
                .ok()
        });
        assert!(
            ended.is_some(),
            "it outlived its terminal ({:?})",
            fray.kill()
        );
        assert_eq!(folder.state("ashen-vale")["ask"]["kind"], "resolve-save");
        folder.output(&["run", "ashen-vale"], "pass\n");
    }
}
