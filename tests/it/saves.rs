//! The files: what survives a restart, what is refused, and what is never touched.

use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, io};

use fray::model::dnd5e::Dnd5e;
use fray::store::{Disk, EXAMPLES, Lock, Privacy, RealDisk};

use crate::support::{Folder, Screen, Table, assert_has, assert_lacks};

const ARIA: &str = "pc Aria 40 15";

#[test]
fn undo_and_redo_walk_the_whole_history_across_restarts() {
    let groups: [&[&str]; 7] = [
        &[ARIA],
        &["add Thug x2 30 12"],
        &["initiative all 10"],
        &["initiative"],
        &["damage Aria 20", "4", "53"],
        &["remove thug1"],
        &["end"],
    ];
    let mut table = Table::<Dnd5e>::new(&[]);
    let mut states = vec![table.play().state().clone()];
    for group in groups {
        table.run(group);
        states.push(table.play().state().clone());
    }
    let back = states.iter().rev().skip(1).map(|state| ("undo", state));
    for (line, wanted) in back.chain(states.iter().skip(1).map(|state| ("redo", state))) {
        table.restart();
        table.run(&[line]);
        assert_eq!(table.play().state(), wanted, "{line}");
    }
    assert_has(&table.refusal("redo"), "nothing to redo");
}

#[test]
fn a_new_command_ends_redo_and_the_log_leaves_out_what_was_undone() {
    let mut table = Table::<Dnd5e>::new(&[ARIA, "damage Aria 7", "undo", "damage Aria 3"]);
    table.restart();
    assert_has(&table.refusal("redo"), "nothing to redo");
    let log = table.folder.output(&["log", "game"], "");
    assert_has(&log, "40 → 37");
    assert_lacks(&log, "40 → 33");
}

#[test]
fn a_second_writer_is_refused_and_a_reader_is_not() {
    let mut table = Table::<Dnd5e>::new(&[ARIA, "damage Aria 20"]);
    let second = table.folder.fray(&["run", "game"], "pass\n");
    assert_eq!(second.code, Some(1));
    assert_has(&second.err, "game.ron is open in another Fray");
    assert_eq!(table.folder.state("game"), table.state());
    assert_has(&table.folder.output(&["log", "game"], ""), "40 → 20");
    assert_has(&table.run(&["pass"]), "Resolve save");
}

#[test]
fn a_save_that_cannot_be_read_is_refused_by_file_and_line_and_left_alone() {
    let good = EXAMPLES[0].text;
    let line_of = |part| good.lines().position(|line| line.contains(part)).unwrap() + 1;
    let edit = |from, to, cause| {
        (
            good.replacen(from, to, 1).into_bytes(),
            Some(line_of(from)),
            cause,
        )
    };
    let (head, tail) = good.split_once("Bridge").unwrap();
    let bad = [
        edit("version: ", "version: 99", "newer Fray"),
        edit("hp: 33", "hp: lots", "integer"),
        edit("temp_hp: 5", "tmep_hp: 5", "tmep_hp"),
        edit("system: Dnd5e", "system: Chess", "Chess"),
        (
            good.replacen("tag: \"c\"", "tag: \"a\"", 1).into_bytes(),
            None,
            "as another creature does",
        ),
        (head.into(), Some(line_of("Bridge")), "damaged"),
        (
            [head.as_bytes(), b"\xff", tail.as_bytes()].concat(),
            Some(line_of("Bridge")),
            "UTF-8",
        ),
        (
            b"(window: (width: 800))".into(),
            Some(1),
            "not a Fray campaign",
        ),
        (b"{\"version\": 1}".into(), Some(1), "not a Fray campaign"),
        (Vec::new(), Some(1), "not a Fray campaign"),
    ];
    for (bytes, line, cause) in bad {
        let folder = Folder::new();
        folder.write("bad.ron", &bytes);
        for arguments in [&["run", "bad"][..], &["show", "bad"], &["bad"]] {
            let finished = folder.fray(arguments, "next\n");
            assert_eq!(finished.code, Some(1), "{cause}");
            assert_has(
                &finished.err,
                &format!(
                    "bad.ron, line {}",
                    line.map(|n| format!("{n}:")).unwrap_or_default()
                ),
            );
            assert_has(&finished.err, cause);
        }
        assert_has(&folder.fray(&["new", "bad"], "").err, "already exists");
        assert_eq!(fs::read(folder.file("bad.ron")).unwrap(), bytes, "{cause}");
        assert_eq!(
            fs::read_dir(folder.path()).unwrap().count(),
            1,
            "{cause}: something was written beside it"
        );
    }
}

#[test]
fn a_hand_edit_is_kept_and_undo_stops_at_it() {
    let mut table = Table::<Dnd5e>::new(&[ARIA, "damage Aria 7"]);
    table.close();
    table.folder.write(
        "game.ron",
        table.folder.read("game.ron").replace("ac: 15", "ac: 18"),
    );
    table.restart();
    table.run(&["damage Aria 1", "undo"]);
    assert_has(&table.refusal("undo"), "edited by hand");
    assert_eq!(
        (&table.creature("Aria")["ac"], &table.creature("Aria")["hp"]),
        (&18.into(), &33.into())
    );
}

#[test]
fn a_file_with_a_comment_is_kept_among_the_backups_when_play_rewrites_it() {
    let mut table = Table::<Dnd5e>::new(&[ARIA]);
    table.close();
    let commented = format!(
        "// Aria owes the ferryman.\n{}",
        table.folder.read("game.ron")
    );
    table.folder.write("game.ron", &commented);
    table.folder.output(&["run", "game"], "damage Aria 1\n");
    let backups = fray::store::backups(&table.folder.file("game.ron"));
    let kept = backups
        .iter()
        .find(|backup| fs::read_to_string(&backup.path).unwrap() == commented);
    assert!(kept.unwrap().is_kept_for_good());
}

#[test]
fn what_a_killed_write_left_is_swept_up_and_a_persons_files_are_not() {
    let mut table = Table::<Dnd5e>::new(&[ARIA]);
    table.close();
    let litter = [
        ".game.ron.x7Kq2b",
        "backups/game/.2020-01-01T00-00-00Z.ron.Ab3dE9",
    ];
    let theirs = [
        ".game.ron.Backup",
        ".game.ron.orig01",
        ".game.ron.SAVED1",
        ".game.ron.260101",
        ".other.ron.x7Kq2b",
    ];
    litter
        .iter()
        .chain(&theirs)
        .for_each(|name| table.folder.write(name, "("));
    table.restart();
    assert_eq!(
        litter.map(|name| table.folder.file(name).exists()),
        [false; 2]
    );
    assert_eq!(
        theirs.map(|name| table.folder.file(name).exists()),
        [true; 5]
    );
}

#[test]
fn the_save_is_replaced_under_a_busy_reader() {
    let mut table = Table::<Dnd5e>::new(&["pc Aria 9000 15"]);
    let (save, is_over) = (table.folder.file("game.ron"), AtomicBool::new(false));
    let blows = std::thread::scope(|scope| {
        scope.spawn(|| {
            while !is_over.load(Ordering::Relaxed) {
                let _ = RealDisk.read(&save);
                std::thread::sleep(Duration::from_millis(2));
            }
        });
        let blows: Result<Vec<_>, _> = (0..300).map(|_| table.enter("damage a 1")).collect();
        is_over.store(true, Ordering::Relaxed);
        blows
    });
    assert_eq!(blows.unwrap().len(), 300);
    assert_eq!(table.folder.state("game")["creatures"][0]["hp"], 8700);
}

#[test]
fn copies_open_with_their_own_stat_blocks_however_the_file_is_laid_out() {
    let lines = [
        "add wolf x3",
        ARIA,
        "add ogre x2",
        "add wolf x2 into=Den",
        "action b Howl wis 12 fail=frightened",
    ];
    let mut table = Table::<Dnd5e>::new(&lines);
    let (saved, text) = (table.play().state().clone(), table.folder.read("game.ron"));
    let joined = text.replacen(",\n        tag: ", ", tag: ", 2);
    assert_ne!(joined, text);
    for layout in [text.replace("  ", "\t"), joined, text] {
        table.folder.write("game.ron", layout);
        table.restart();
        assert_eq!(table.play().state(), &saved);
    }
}

#[test]
fn an_editors_line_ends_and_byte_order_mark_are_no_edit() {
    let mut table = Table::<Dnd5e>::new(&[ARIA, "damage Aria 7"]);
    table.close();
    table.folder.write(
        "game.ron",
        format!(
            "\u{feff}{}",
            table.folder.read("game.ron").replace('\n', "\r\n")
        ),
    );
    table.restart();
    table.run(&["undo"]);
    assert_eq!(table.creature("Aria")["hp"], 40);
}

#[test]
fn a_change_while_open_is_read_and_not_overwritten() {
    let mut table = Table::<Dnd5e>::new(&[ARIA]);
    let edited = table.folder.read("game.ron").replace("ac: 15", "ac: 18");
    table.folder.write("game.ron", &edited);
    assert_has(
        &table.refusal("damage Aria 7"),
        "changed by another program",
    );
    assert_eq!(table.folder.read("game.ron"), edited);
    assert_eq!(table.creature("Aria")["ac"], 18);
}

#[test]
fn the_snapshot_alone_carries_a_campaign_with_its_open_question() {
    let table = Table::<Dnd5e>::new(&[ARIA, "damage Aria 20"]);
    let elsewhere = Folder::new();
    elsewhere.write("game.ron", table.folder.read("game.ron"));
    assert_has(
        &elsewhere.output(&["run", "game"], "4\n53\n"),
        "Masochistic",
    );
}

/// A real disk that is full for files with one extension.
#[derive(Default)]
struct FullDisk(Cell<Option<&'static str>>);

impl FullDisk {
    fn room_for(&self, path: &Path) -> io::Result<()> {
        match self.0.get() {
            Some(extension) if path.extension().is_some_and(|its| its == extension) => {
                Err(io::Error::other("full"))
            }
            _ => Ok(()),
        }
    }
}

impl Disk for FullDisk {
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

    fn append(&self, path: &Path, bytes: &[u8], privacy: Privacy) -> io::Result<u64> {
        // As on a real disk, the part that fits stays behind.
        let (fits, rest) = bytes.split_at(bytes.len() / 2);
        let at = RealDisk.append(path, fits, privacy)?;
        self.room_for(path)
            .and_then(|()| RealDisk.append(path, rest, privacy))
            .map(|_| at)
    }

    fn replace(&self, path: &Path, bytes: &[u8], privacy: Privacy) -> io::Result<()> {
        self.room_for(path)
            .and_then(|()| RealDisk.replace(path, bytes, privacy))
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

#[test]
fn a_failed_write_changes_nothing_and_play_goes_on_afterwards() {
    for extension in ["history", "ron"] {
        let disk = Rc::new(FullDisk::default());
        let mut table = Table::<Dnd5e>::on(disk.clone(), &[ARIA, "damage Aria 7"]);
        let before = (table.state(), table.folder.read("game.ron"));
        disk.0.set(Some(extension));
        for line in ["damage Aria 20", "undo"] {
            assert_has(&table.refusal(line), &format!("game.{extension}: full"));
            assert_eq!(
                (table.state(), table.folder.read("game.ron")),
                before,
                "{line}"
            );
        }
        disk.0.set(None);
        table.restart();
        assert_eq!(
            table.play().take_notices(),
            [""; 0],
            "a refused write leaves nothing to catch up with"
        );
        table.run(&["damage Aria 1"]);
        table.restart();
        table.run(&["undo", "undo"]);
        assert_eq!(table.creature("Aria")["hp"], 40);
    }
}

#[test]
fn the_screen_says_saved_only_when_it_is() {
    let mut screen = Screen::new();
    assert_has(&screen.press("1").text(), "saved");
    // Permissions would not stop root, but nobody can append to a folder.
    let obstacle = screen.folder.file("ashen-vale.history");
    fs::create_dir(&obstacle).unwrap();
    assert_has(
        &screen.press("da 7<enter>").text(),
        "Nothing was changed: cannot write",
    );
    for keys in ["", "<esc>", "j", "dz 1<enter><esc>"] {
        let text = screen.press(keys).text();
        assert_has(&text, "WRITE FAILED");
        assert_has(&text, "40/40");
        assert_lacks(&text, "saved");
    }
    assert_eq!(screen.folder.read("ashen-vale.ron"), EXAMPLES[0].text);

    fs::remove_dir(&obstacle).unwrap();
    let text = screen.press("da 7<enter>").text();
    assert_has(&text, "33/40");
    assert_has(&text, "saved");
}

#[test]
fn each_example_is_a_blow_from_its_rule_and_playing_it_leaves_it_unchanged() {
    let blows = [
        ("damage a 20\n", "resolve-save"),
        ("damage a 9 deadliness=7 razor\n", "resist"),
    ];
    for (example, (blow, question)) in EXAMPLES.iter().zip(blows) {
        // Laid out as in a checkout, so that a fault here cannot spoil the real one.
        let (folder, original) = (Folder::new(), format!("examples/{}.ron", example.name));
        fs::create_dir(folder.file("examples")).unwrap();
        folder.write(&original, example.text);
        assert_eq!(folder.state(&original)["round"], 1);

        folder.output(&["run", &original], blow);
        assert_eq!(folder.state(example.name)["ask"]["kind"], question);
        assert_eq!(folder.read(&original), example.text);
        assert_eq!(fs::read_dir(folder.file("examples")).unwrap().count(), 1);
    }
}
