//! Campaigns to measure, and the keys that are timed on them.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::rc::Rc;
use std::time::{Duration, Instant};

use fray::dice::Random;
use fray::model::dnd5e::Dnd5e;
use fray::play::Play;
use fray::store::{Disk, Lock, RealDisk, Saves, Source};
use tempfile::TempDir;

use crate::pty::Pty;

/// So many that no blow is massive, and every figure has four digits.
pub const HP: u32 = 9000;

/// A folder with a campaign called `game`, in a fight.
pub struct Campaign(TempDir);

impl Campaign {
    /// Four characters, and monsters from the bestiary with their whole stat blocks, after so many steps.
    pub fn new(creatures: usize, steps: usize) -> Self {
        // Not the system's temporary folder, which may be in memory and make a sync free.
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let saves = Saves::new(Some(folder.path().into())).unwrap();
        let source = Source::read(&RealDisk, &saves.create::<Dnd5e>("game").unwrap()).unwrap();
        let mut play = Play::<Dnd5e>::open(Rc::new(Unsynced), source, &saves, Box::new(Random::new(Some(1)))).unwrap();
        let setup = format!(
            "option dice=auto;pc Aria {HP} 15;pc Bram 49 18;pc Cora 33 16;pc Dain 27 12;add ogre;add adult red"
        );
        let foes = format!("add goblin w x{};initiative a 99;initiative", creatures - 6);
        let rounds = ["damage b 1", "heal b 1"].into_iter().cycle().take(steps);
        setup.split(';').chain(foes.split(';')).chain(rounds).for_each(|line| drop(play.enter(&line.into()).unwrap()));
        drop(play);
        File::open(folder.path().join("game.history")).and_then(|history| history.sync_all()).unwrap();
        Self(folder)
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn open(&self) -> (Duration, Pty) {
        first_frame(|| Pty::start(self.path(), &["game"], &[]))
    }
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let made = work();
    (start.elapsed(), made)
}

/// The key bar is the last row to be drawn.
pub fn first_frame(start: impl FnOnce() -> Pty) -> (Duration, Pty) {
    timed(|| {
        let mut program = start();
        program.expect("? help");
        program
    })
}

/// From the Enter that takes Aria to `hp` until that is on the screen.
pub fn blow(program: &mut Pty, hp: u32) -> Duration {
    // The preview shows that the typing has been dealt with, and only Enter is left to time.
    program.press("da 1").expect(&format!("{} → {hp}", hp + 1));
    std::thread::sleep(Duration::from_millis(2));
    let shown = format!("{hp}/{HP}");
    assert!(!program.screen().contents().contains(&shown), "the new HP shows before the blow");
    timed(|| program.press("<enter>").expect(&shown).id()).0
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

    fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<u64> {
        let mut file = File::options().create(true).append(true).open(path)?;
        let at = file.metadata()?.len();
        file.write_all(bytes).map(|()| at)
    }

    /// Truncating a file, or renaming over one, would make ext4 flush it.
    fn replace(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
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
