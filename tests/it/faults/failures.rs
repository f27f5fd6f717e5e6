//! Every write, sync and rename of an evening's play is failed in turn, and the power is cut at each.

use std::io::ErrorKind;
use std::path::PathBuf;
use std::rc::Rc;

use fray::dice::Random;
use fray::model::dnd5e::Dnd5e;
use fray::model::{LogEntry, State};
use fray::play::Play;
use fray::store::{Disk, Error, Source, Store};

use crate::support::Folder;
use crate::support::disk::{Fault, FlakyDisk};
use crate::support::share;

/// Every kind of write: commands, answers, a question put off, `but`, undo, redo and the library. It rolls no dice.
const EVENING: [&str; 16] = [
    "pc Aria 40 15",
    "add Lout 30 12 at=3",
    "initiative a 9",
    "initiative",
    "damage a 20",
    "4",
    "later",
    "damage b 3",
    "but condition b prone",
    "undo",
    "redo",
    "resume",
    "53",
    "back",
    "73",
    "keep b",
];

struct Bench {
    folder: Folder,
    path: PathBuf,
    /// The campaign before each line of the evening, and after the last.
    states: Vec<State<Dnd5e>>,
    /// Its log, likewise.
    logs: Vec<Vec<Vec<LogEntry>>>,
    /// The disk after a whole evening without a fault.
    finished: Rc<FlakyDisk>,
    operations: usize,
}

impl Bench {
    fn new() -> Self {
        let folder = Folder::new();
        let mut bench = Self {
            path: folder.file("game.ron"),
            folder,
            states: Vec::new(),
            logs: vec![Vec::new()],
            finished: Rc::default(),
            operations: 0,
        };
        let (disk, mut play) = bench.start(None);
        bench.states.push(play.state().clone());
        for line in EVENING {
            play.enter(&line.into()).unwrap();
            bench.states.push(play.state().clone());
            bench.logs.push(log_of(&play));
        }
        Self {
            operations: disk.operations(),
            finished: disk,
            ..bench
        }
    }

    fn open(&self, disk: &Rc<FlakyDisk>) -> Play<Dnd5e> {
        let source = Source::read(&**disk, &self.path).unwrap();
        Play::open(
            disk.clone(),
            source,
            &self.folder.saves(),
            Box::new(Random::new(Some(1))),
        )
        .unwrap()
    }

    fn start(&self, fault: Option<Fault>) -> (Rc<FlakyDisk>, Play<Dnd5e>) {
        let disk = Rc::new(FlakyDisk::default());
        Store::<Dnd5e>::create(&*disk, &self.path, &State::default()).unwrap();
        disk.fail(fault);
        (disk.clone(), self.open(&disk))
    }

    /// Plays up to the line that fails, and returns its place. The GM must be told, and see no change.
    fn play_until_it_fails(&self, play: &mut Play<Dnd5e>) -> usize {
        let failed = EVENING
            .iter()
            .enumerate()
            .find_map(|(place, &line)| Some((place, play.enter(&line.into()).err()?)));
        let (place, error) = failed.expect("a fault went unreported");
        assert!(matches!(error, Error::Io { .. }), "{error}");
        assert_eq!(play.state(), &self.states[place]);
        place
    }

    /// It is as it was before that line or after it, the evening can be finished, and all of it can be undone.
    fn recovers(&self, disk: FlakyDisk, place: usize) {
        disk.fail(None);
        let mut play = self.open(&Rc::new(disk));
        let next = (place..=place + 1)
            .find(|&next| *play.state() == self.states[next])
            .expect("it opened between two steps");
        // Only the very first step can lose its history, whose name is not synced until the snapshot's is.
        let has_history = !play.take_notices().concat().contains("afresh");
        assert!(has_history || place == 0);
        self.finishes(&mut play, next);
        while play.enter(&"undo".into()).is_ok() {}
        assert_eq!(play.state(), &self.states[usize::from(!has_history)]);
    }

    fn finishes(&self, play: &mut Play<Dnd5e>, next: usize) {
        EVENING[next..]
            .iter()
            .for_each(|&line| drop(play.enter(&line.into()).expect(line)));
        assert_eq!(Some(play.state()), self.states.last());
    }
}

#[test]
fn each_write_sync_and_rename_can_fail() {
    let (bench, mut faults) = (Bench::new(), 0);
    for at in 0..bench.operations {
        let lasting = [ErrorKind::StorageFull, ErrorKind::ReadOnlyFilesystem]
            .map(|kind| Fault::From(at, kind));
        for fault in [Fault::Once(at)]
            .into_iter()
            .chain(lasting)
            .take(share(2, 3))
        {
            let (disk, mut play) = bench.start(Some(fault));
            let place = bench.play_until_it_fails(&mut play);
            bench.recovers(FlakyDisk::clone(&disk), place);
            // Once the cause is gone, the same line is taken without a restart.
            disk.fail(None);
            bench.finishes(&mut play, place);
            assert_eq!(bench.open(&disk).state(), play.state());
            faults += 1;
        }
    }
    println!("{faults} faults, at {} operations", bench.operations);
}

#[test]
fn the_power_can_go_at_any_point() {
    let (bench, mut disks) = (Bench::new(), 0);
    for at in 0..bench.operations {
        let (disk, mut play) = bench.start(Some(Fault::From(at, ErrorKind::Other)));
        let place = bench.play_until_it_fails(&mut play);
        for found in disk.after_power_loss(share(997, 1)) {
            bench.recovers(found, place);
            disks += 1;
        }
    }
    println!("{disks} disks after a loss of power");
}

fn log_of(play: &Play<Dnd5e>) -> Vec<Vec<LogEntry>> {
    let mut walk = play.log();
    std::iter::from_fn(|| walk.step().unwrap())
        .map(|step| step.entries)
        .collect()
}

#[test]
fn a_history_that_is_cut_at_any_byte_keeps_the_log_of_its_whole_lines() {
    let bench = Bench::new();
    let history = bench.path.with_extension("history");
    let whole = bench.finished.read(&history).unwrap();
    for cut in (0..whole.len()).rev().step_by(share(61, 1)) {
        let disk = Rc::new(FlakyDisk::clone(&bench.finished));
        disk.put(&history, &whole[..cut]);
        let mut play = bench.open(&disk);
        assert_eq!(Some(play.state()), bench.states.last());
        // A line that lacks only its line end is whole.
        let whole_lines = whole[..=cut].iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(log_of(&play), bench.logs[whole_lines], "cut at {cut}");
        assert_eq!(
            play.take_notices().len(),
            usize::from(cut + 1 < whole.len())
        );
        for line in ["heal a 1", "undo"] {
            play.enter(&line.into()).unwrap();
        }
        assert_eq!(Some(play.state()), bench.states.last());
        assert_eq!(
            log_of(&play),
            bench.logs[whole_lines],
            "cut at {cut}, and played on"
        );
    }
    println!("{} bytes of history", whole.len());
}
