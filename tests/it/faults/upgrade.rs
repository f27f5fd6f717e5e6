//! The upgrade from format 1 loses nothing, whatever has happened to the files or happens meanwhile.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;
use std::rc::Rc;

use fray::dice::Random;
use fray::model::dnd5e::Dnd5e;
use fray::model::{LogEntry, State};
use fray::play::Play;
use fray::store::{Disk, Error, Source, backups};
use serde_json::Value;

use crate::support::disk::{Fault, FlakyDisk};
use crate::support::{Folder, assert_has, assert_lacks, files_under};

fn contents(folder: &Folder) -> BTreeMap<PathBuf, Vec<u8>> {
    let files = files_under(folder.path()).into_iter();
    let kept = files.filter(|file| file.extension().is_none_or(|ending| ending != "lock"));
    kept.map(|file| (file.clone(), fs::read(file).unwrap()))
        .collect()
}

/// Opens a campaign for writing, and returns what the GM is told.
fn open(folder: &Folder, campaign: &str) -> String {
    let finished = folder.fray(&["run", campaign], "");
    assert_eq!(finished.code, Some(0), "{}", finished.err);
    finished.err
}

fn state_and_log(folder: &Folder, campaign: &str) -> (Value, String) {
    (
        folder.state(campaign),
        folder.output(&["log", campaign], ""),
    )
}

fn hp_of_the_first(folder: &Folder, campaign: &str) -> Value {
    folder.state(campaign)["creatures"][0]["hp"].clone()
}

/// How many commands can be undone.
fn undo_all(folder: &Folder, campaign: &str) -> usize {
    let finished = folder.fray(&["run", campaign], "undo\n".repeat(100));
    finished.out.matches("Undone").count()
}

fn edit(folder: &Folder, file: &str, from: &str, to: &str) {
    let text = folder.read(file);
    assert_has(&text, from);
    folder.write(file, text.replacen(from, to, 1));
}

#[test]
fn reading_writes_nothing() {
    let folder = Folder::frozen("1/more");
    let before = contents(&folder);
    for arguments in [
        &["show", "abbey"][..],
        &["log", "abbey"],
        &["log", "abbey", "--markdown", "--fight", "1"],
        &["watch", "abbey", "--json"],
        &["campaign", "list"],
        &["campaign", "backups", "abbey"],
    ] {
        assert_lacks(&folder.output(arguments, ""), "cannot");
    }
    assert!(contents(&folder) == before);
}

#[test]
fn the_old_files_are_kept_and_the_gm_is_told_once() {
    let folder = Folder::frozen("1/more");
    let old = [folder.read("abbey.ron"), folder.read("abbey.history")];
    let before = state_and_log(&folder, "abbey");
    let recaps = || {
        ["1", "2"].map(|fight| folder.output(&["log", "abbey", "--markdown", "--fight", fight], ""))
    };
    let recaps_before = recaps();

    let notice = open(&folder, "abbey");
    let kept = backups(&folder.file("abbey.ron")).remove(0);
    assert!(kept.is_kept_for_good());
    assert_has(&notice, &kept.path.display().to_string());
    assert_eq!(notice.lines().count(), 1, "{notice}");
    let copies = [kept.path.clone(), kept.path.with_extension("history")];
    assert_eq!(copies.map(|copy| fs::read_to_string(copy).unwrap()), old);

    assert_has(&folder.read("abbey.ron"), "version: 2,");
    assert_eq!(state_and_log(&folder, "abbey"), before);
    assert_eq!(recaps(), recaps_before);
    let upgraded = contents(&folder);
    assert_eq!(open(&folder, "abbey"), "");
    assert!(contents(&folder) == upgraded);
}

fn play_on(disk: &Rc<FlakyDisk>, folder: &Folder) -> Result<Play<Dnd5e>, Error> {
    let source = Source::read(&**disk, &folder.file("vale.ron"))?;
    Play::open(
        disk.clone(),
        source,
        &folder.saves(),
        Box::new(Random::new(Some(1))),
    )
}

/// The state and the log, and the state after each undo back to the start.
fn all_of(mut play: Play<Dnd5e>) -> (Vec<State<Dnd5e>>, Vec<LogEntry>) {
    assert_eq!(play.behind(), None);
    play.journal.reach(usize::MAX);
    let log = play.journal.entries().iter().cloned().collect();
    let mut states = vec![play.state().clone()];
    while play.enter(&"undo".into()).is_ok() {
        states.push(play.state().clone());
    }
    (states, log)
}

#[test]
fn a_failure_or_a_loss_of_power_at_any_write_loses_nothing() {
    let folder = Folder::frozen("1");
    let old_disk = || {
        let disk = Rc::new(FlakyDisk::default());
        for name in ["vale.ron", "vale.history"] {
            disk.put(&folder.file(name), folder.read(name).as_bytes());
        }
        disk
    };
    let sound = old_disk();
    let play = play_on(&sound, &folder).unwrap();
    let operations = sound.operations();
    let whole = all_of(play);
    assert_eq!(whole.0.len(), 27);
    assert!(
        operations >= 16,
        "two backups, the history and the snapshot"
    );

    for at in 0..operations {
        for fault in [Fault::Once(at), Fault::From(at, ErrorKind::StorageFull)] {
            let disk = old_disk();
            disk.fail(Some(fault));
            assert!(
                matches!(play_on(&disk, &folder), Err(Error::Io { .. })),
                "{fault:?}"
            );
            for found in disk.after_power_loss(usize::MAX) {
                let found = Rc::new(found);
                let is_kept = |name| found.holds_a_file_with(folder.read(name).as_bytes());
                assert!(is_kept("vale.ron") && is_kept("vale.history"), "{fault:?}");
                assert!(found.exists(&folder.file("vale.history")));
                assert!(
                    all_of(play_on(&found, &folder).unwrap()) == whole,
                    "{fault:?}"
                );
            }
        }
    }
}

#[test]
fn the_old_snapshot_put_back_catches_up_with_later_play() {
    let folder = Folder::frozen("1/more");
    let old = folder.read("abbey.ron");
    let before = state_and_log(&folder, "abbey");
    folder.output(&["run", "abbey"], "undo\nundo\ndamage a 1\nnote a later\n");
    let later = state_and_log(&folder, "abbey");

    folder.write("abbey.ron", &old);
    assert_eq!(state_and_log(&folder, "abbey"), before);
    assert_has(&open(&folder, "abbey"), "behind");
    folder.output(&["run", "abbey"], "redo\n");
    assert_eq!(state_and_log(&folder, "abbey"), later);
}

#[test]
fn the_old_history_put_back_or_arriving_late_is_converted_too() {
    for arrives_late in [false, true] {
        let folder = Folder::frozen("1");
        let old = folder.read("vale.history");
        let before = state_and_log(&folder, "vale");
        if arrives_late {
            fs::remove_file(folder.file("vale.history")).unwrap();
        }
        assert_eq!(
            open(&folder, "vale").contains("history is missing"),
            arrives_late
        );
        folder.write("vale.history", old);
        assert_eq!(state_and_log(&folder, "vale"), before);
        assert_eq!(undo_all(&folder, "vale"), 26);
    }
}

/// This backup is from before the hand edit, so the campaign's own file does not lead to it.
#[test]
fn an_old_backup_undoes_to_the_start_whether_restored_before_the_upgrade_or_after() {
    for is_upgraded_first in [false, true] {
        let folder = Folder::frozen("1/more");
        if is_upgraded_first {
            open(&folder, "abbey");
        }
        let number = backups(&folder.file("abbey.ron")).len() - 1;
        folder.output(&["campaign", "restore", "abbey", &number.to_string()], "");
        assert_eq!(hp_of_the_first(&folder, "abbey"), 35);
        assert_has(&open(&folder, "abbey"), "behind");
        assert_has(&folder.output(&["log", "abbey"], ""), "Aria: ac 15 → 16");
        folder.output(&["run", "abbey"], "undo\nundo\n");
        assert_eq!(hp_of_the_first(&folder, "abbey"), 40);
        undo_all(&folder, "abbey");
        assert_eq!(hp_of_the_first(&folder, "abbey"), Value::Null);
    }
}

#[test]
fn a_deleted_campaign_comes_back_with_its_history_and_backups() {
    let folder = Folder::frozen("1/more");
    folder.output(&["campaign", "undelete", "gone"], "");
    assert_eq!(hp_of_the_first(&folder, "gone"), 13);
    folder.output(&["campaign", "restore", "gone", "2"], "");
    assert_eq!(hp_of_the_first(&folder, "gone"), 17);
    folder.output(&["run", "gone"], "redo\n");
    assert_eq!(hp_of_the_first(&folder, "gone"), 13);
    assert_eq!(undo_all(&folder, "gone"), 3);
}

#[test]
fn a_history_that_has_been_through_other_hands_loses_nothing() {
    let changes: [fn(&str) -> String; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")),
        |text| text.trim_end().into(),
        // 0.1.0 wrote straight after a torn line.
        |text| text.replacen('\n', "\n{\"previous\":[0,1", 1),
    ];
    for change in changes {
        let folder = Folder::frozen("1");
        let before = state_and_log(&folder, "vale");
        folder.write("vale.history", change(&folder.read("vale.history")));
        assert_eq!(state_and_log(&folder, "vale"), before);
        assert_eq!(undo_all(&folder, "vale"), 26);
    }
}

#[test]
fn any_one_damaged_line_costs_only_its_own_step() {
    let whole = Folder::frozen("1");
    let history = whole.read("road.history");
    let (state, log) = state_and_log(&whole, "road");
    for line in history.lines() {
        let folder = Folder::frozen("1");
        folder.write("road.history", history.replace(line, "damaged"));
        open(&folder, "road");
        assert_eq!(folder.state("road"), state);
        let left = folder.output(&["log", "road"], "");
        for entry in log.lines() {
            let words = entry.split_once(' ').unwrap().1.trim();
            assert!(
                left.contains(words) || line.contains(words),
                "{entry} is lost"
            );
        }
    }
}

#[test]
fn a_changed_value_is_an_edit_and_a_comment_is_not() {
    for (to, undone) in [("hp: 19,", 0), ("hp:   20, // She looks pale.", 26)] {
        let folder = Folder::frozen("1");
        edit(&folder, "vale.ron", "hp: 20,", to);
        assert_lacks(&open(&folder, "vale"), "behind");
        assert_eq!(undo_all(&folder, "vale"), undone);
    }
}

#[test]
fn a_fault_in_an_old_file_is_given_its_line_and_nothing_is_written() {
    for (from, to, cause) in [
        ("hp: 30,", "hp: 99,", "above max_hp"),
        ("ac: 16,", "armour: 16,", "armour"),
        ("d100: (1, ", "d100: (2, ", "gap"),
    ] {
        let folder = Folder::frozen("1/more");
        edit(&folder, "abbey.ron", from, to);
        let at_fault = folder
            .read("abbey.ron")
            .lines()
            .position(|line| line.contains(to))
            .unwrap()
            + 1;
        let before = contents(&folder);
        let error = folder.fray(&["run", "abbey"], "").err;
        assert_has(&error, cause);
        let (_, rest) = error.split_once("line ").unwrap();
        let line: usize = rest.split(':').next().unwrap().parse().unwrap();
        // A sheet is checked once all of it has been read.
        assert!(
            (at_fault..at_fault + 8).contains(&line),
            "line {at_fault}: {error}"
        );
        assert!(contents(&folder) == before);
    }
}

#[cfg(unix)]
#[test]
fn the_copies_of_a_private_campaign_are_private() {
    use std::os::unix::fs::PermissionsExt;

    let folder = Folder::frozen("1");
    fs::set_permissions(folder.file("vale.ron"), fs::Permissions::from_mode(0o600)).unwrap();
    open(&folder, "vale");
    let mut files = files_under(&folder.file("backups"));
    assert_eq!(files.len(), 2);
    files.extend([folder.file("vale.ron"), folder.file("vale.history")]);
    for file in files {
        assert_eq!(
            file.metadata().unwrap().permissions().mode() & 0o077,
            0,
            "{file:?}"
        );
    }
}

#[test]
fn the_library_still_tells_an_edited_entry_from_an_imported_one() {
    let folder = Folder::frozen("1/more");
    edit(
        &folder,
        "library/5e.ron",
        "hp:45,max_hp:45,ac:13",
        "hp:45,max_hp:45,ac:17",
    );
    let old = folder.read("library/5e.ron");
    let newer = fs::read_to_string(concat!(
        env!("CARGO_MANIFEST_DIR"),
        "/tests/it/imports/files/page-2014.txt"
    ))
    .unwrap();
    folder.write(
        "newt.txt",
        newer.replace("Armor Class 14", "Armor Class 18"),
    );
    folder.write("hound.csv", "name,hp,ac\nBog Hound,45,11\n");
    folder.output(&["run", "abbey"], "library list\n");
    assert_has(&folder.read("library/5e.ron"), "version: 2,");
    assert_eq!(folder.read("library/5e.ron.aside-1"), old);

    folder.output(&["import", "newt.txt", "hound.csv"], "");
    folder.output(&["run", "queue"], "pass\nadd Kiln Newt\nadd Bog Hound\n");
    let creatures = folder.state("queue")["creatures"].clone();
    let ac_of = |name: &str| {
        let mut all = creatures.as_array().unwrap().iter();
        all.find(|each| each["name"] == name).unwrap()["ac"].clone()
    };
    assert_eq!([ac_of("Kiln Newt"), ac_of("Bog Hound")], [18, 17]);
}

#[test]
fn a_removed_entry_comes_back_and_a_damaged_one_spoils_no_other() {
    let folder = Folder::frozen("1/more");
    edit(&folder, "library/5e.ron", "regeneration:", "regrowth:");
    let damaged = folder.read("library/5e.ron");
    assert_has(
        &folder.fray(&["run", "abbey"], "library show Troll\n").err,
        "regrowth",
    );
    assert_has(
        &folder.output(&["run", "abbey"], "add Kiln Newt\n"),
        "Kiln Newt",
    );
    assert_eq!(folder.read("library/5e.ron"), damaged);

    let sheet = folder.output(
        &["run", "abbey"],
        "library restore Lich\nlibrary show Lich\n",
    );
    assert_has(&sheet, "Legendary Resistance");
    assert_eq!(folder.read("library/5e.ron.aside-1"), damaged);
}
