//! Campaigns to measure, and the keys that are timed on them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::rc::Rc;
use std::time::Duration;

use fray::command::Commands;
use fray::dice::Random;
use fray::model::dnd5e::Dnd5e;
use fray::play::Play;
use fray::store::{Disk, Lock, Privacy, RealDisk, Saves, Source};
use tempfile::TempDir;

use crate::pty::Pty;
use crate::stopwatch::{first_frame, time, timed};

/// So many that no blow is massive, and every figure has four digits.
pub const HP: u32 = 9000;

/// A folder with a campaign called `game`.
pub struct Campaign(TempDir);

impl Campaign {
    /// Four characters, and monsters from the bestiary with their whole stat blocks, after so many steps.
    pub fn new(creatures: usize, steps: usize) -> Self {
        let party =
            format!("option dice=auto;pc Aria {HP} 15;pc Bram 49 18;pc Cora 33 16;pc Dain 27 12");
        let foes = format!(
            "add ogre;add adult red;add goblin w x{};initiative a 99;initiative",
            creatures - 6
        );
        let rounds = ["damage b 1", "heal b 1"].into_iter().cycle().take(steps);
        Self::after::<Dnd5e>(party.split(';').chain(foes.split(';')).chain(rounds))
    }

    pub fn after<'a, G: Commands>(lines: impl IntoIterator<Item = &'a str>) -> Self {
        // Not the system's temporary folder, which may be in memory and make a sync free.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let saves = Saves::new(Some(folder.path().into())).unwrap();
        let source = Source::read(&RealDisk, &saves.create::<G>("game").unwrap()).unwrap();
        let mut play = Play::<G>::open(
            Rc::new(Unsynced),
            source,
            &saves,
            Box::new(Random::new(Some(1))),
        )
        .unwrap();
        lines
            .into_iter()
            .for_each(|line| drop(play.enter(&line.into()).unwrap()));
        drop(play);
        File::open(folder.path().join("game.history"))
            .and_then(|history| history.sync_all())
            .unwrap();
        Self(folder)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// How long the program takes from start to end, with this as its standard input.
    pub fn fray(&self, arguments: &[&str], input: &str) -> Duration {
        let mut program = self.program(arguments);
        let (taken, ending) = timed(|| {
            let mut running = program.spawn().unwrap();
            running
                .stdin
                .take()
                .unwrap()
                .write_all(input.as_bytes())
                .unwrap();
            running.wait().unwrap()
        });
        assert!(ending.success(), "{arguments:?} {input}");
        taken
    }

    /// How long the program takes, and the most MiB that it holds.
    pub fn peak_memory(&self, arguments: &[&str]) -> (Duration, f64) {
        let mut program = self.program(arguments);
        timed(|| {
            let mut running = program.spawn().unwrap();
            let status = format!("/proc/{}/status", running.id());
            let mut peak = 0f64;
            while running.try_wait().unwrap().is_none() {
                let kib = crate::floors::status([status.clone().into()], "VmHWM");
                peak = peak.max(kib / 1024.0);
                std::thread::sleep(Duration::from_millis(2));
            }
            assert!(running.wait().unwrap().success());
            peak
        })
    }

    fn program(&self, arguments: &[&str]) -> Command {
        let mut program = Command::new(env!("CARGO_BIN_EXE_fray"));
        program.arg("--saves").arg(self.path()).args(arguments);
        program.stdin(Stdio::piped()).stdout(Stdio::null());
        program
    }

    pub fn open(&self) -> (Duration, Pty) {
        first_frame(|| Pty::start(self.path(), &["game", "--seed", "1"], &[]))
    }
}

/// From the Enter that takes Aria to `hp` until that is on the screen.
pub fn blow(program: &mut Pty, hp: u32) -> Duration {
    // The preview shows that the typing has been dealt with, and only Enter is left to time.
    program.press("da 1").expect(&format!("{} → {hp}", hp + 1));
    std::thread::sleep(Duration::from_millis(2));
    time(program, "<enter>", |screen| {
        screen.contains(&format!("{hp}/{HP}"))
    })
}

/// For making long histories quickly.
struct Unsynced;

impl Disk for Unsynced {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        RealDisk.read(path)
    }

    fn read_at(&self, path: &Path, at: u64, length: u64) -> io::Result<Vec<u8>> {
        RealDisk.read_at(path, at, length)
    }

    fn length(&self, path: &Path) -> io::Result<u64> {
        RealDisk.length(path)
    }

    fn truncate(&self, path: &Path, length: u64) -> io::Result<()> {
        RealDisk.truncate(path, length)
    }

    fn append(&self, path: &Path, bytes: &[u8], _: Privacy) -> io::Result<u64> {
        let mut file = File::options().create(true).append(true).open(path)?;
        let at = file.metadata()?.len();
        file.write_all(bytes).map(|()| at)
    }

    /// Truncating a file, or renaming over one, would make ext4 flush it.
    fn replace(&self, path: &Path, bytes: &[u8], _: Privacy) -> io::Result<()> {
        fs::remove_file(path).and_then(|()| fs::write(path, bytes))
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        RealDisk.rename(from, to)
    }

    fn exists(&self, path: &Path) -> bool {
        RealDisk.exists(path)
    }

    fn lock(&self, path: &Path) -> io::Result<Option<Lock>> {
        RealDisk.lock(path)
    }
}
