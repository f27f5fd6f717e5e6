//! What the fuzzer runs: each parser of our own, and what is done with its result. `tools/fuzz` shares this file.

use std::path::PathBuf;
use std::rc::Rc;

use fray::command::complete;
use fray::content::Catalog;
use fray::dice::{Dice, Random, Roller};
use fray::import::{self, Haul};
use fray::model::{Game, Profile, with_game};
use fray::play::{Play, Response};
use fray::store::{Disk, EXAMPLES, Saves, Source};
use fray::view::{Describe, json, status};
use tempfile::NamedTempFile;

use crate::support::disk::FlakyDisk;

pub type Target = (&'static str, fn(&str));

pub const TARGETS: [Target; 6] = [
    ("dice", dice),
    ("lines", lines),
    ("action", action),
    ("import", stat_blocks),
    ("campaign", |text| play(text, &[], "undo\nnext\n\n\nnext\n\ndamage all 9\n\n\nrest long\nend")),
    ("history", history),
];

fn dice(text: &str) {
    let Ok(dice) = text.parse::<Dice>() else { return };
    assert_eq!(dice.to_string().parse::<Dice>().map(|again| again.max()), Ok(dice.max()));
    let mut random = Random::new(Some(1));
    let rolled = dice.roll(|sides| Ok::<_, ()>(random.die(sides))).unwrap();
    assert!((dice.min()..=dice.max()).contains(&rolled.total));
    assert!((dice.min()..=dice.max()).contains(&dice.average()));
}

/// Commands and answers, in both examples.
fn lines(text: &str) {
    EXAMPLES.iter().for_each(|example| play(example.text, &[], text));
}

fn action(text: &str) {
    stat_blocks(&format!(
        "Hound\nLarge Beast\nAC 14\nHP 45\nActions\nClaw. Melee Attack Roll: +5. Hit: 3 Acid damage.\n{text}"
    ));
}

/// Whatever is imported can be kept in a library.
fn stat_blocks(text: &str) {
    fn keep<G: Game>(profile: &Profile<G>) {
        let catalog = Catalog::new(Catalog::entry(profile).unwrap()).unwrap();
        assert_eq!(catalog.profile(&catalog.headings()[0]).as_ref(), Ok(profile));
    }
    match import::read(text, &mut |_| {}) {
        Ok((_, Haul::Dnd5e(import))) => import.creatures.iter().for_each(keep),
        Ok((_, Haul::L5r(import))) => import.creatures.iter().for_each(keep),
        Err(_) => {}
    }
}

/// One line of history, with a checksum that fits, as the latest step and the latest undoing.
fn history(line: &str) {
    let link = format!("(0, {}, {})", line.len(), crc32fast::hash(line.as_bytes()));
    for example in &EXAMPLES {
        let place = format!("history: (head: {link}, redo: {link}), \n  campaign:");
        play(&example.text.replacen("campaign:", &place, 1), line.as_bytes(), "redo\nbut next\nundo\nredo\nback");
    }
}

/// Plays on a disk in memory. The saves folder is a file, so that no backup or library can be made under it.
fn play(snapshot: &str, history: &[u8], lines: &str) {
    thread_local!(static NO_FOLDER: NamedTempFile = NamedTempFile::new().unwrap());
    let (folder, disk) = (NO_FOLDER.with(|file| PathBuf::from(file.path())), Rc::new(FlakyDisk::default()));
    let (path, saves) = (folder.join("game.ron"), Saves::new(Some(folder.clone())).unwrap());
    disk.put(&path, snapshot.as_bytes());
    disk.put(&folder.join("game.history"), history);
    let Ok(source) = Source::read(&*disk, &path) else { return };
    with_game!(source.system, G => {
        let open = |source| Play::<G>::open(disk.clone() as Rc<dyn Disk>, source, &saves, Box::new(Random::new(Some(1))));
        let Ok(mut play) = open(source) else { return };
        // `house export` would write wherever the line says.
        lines.lines().filter(|line| !line.to_lowercase().contains("hou")).for_each(|line| enter(&mut play, line));
        assert!(open(Source::read(&*disk, &path).unwrap()).unwrap().state() == play.state(), "it opened changed");
    });
}

fn enter<G: Describe>(play: &mut Play<G>, line: &str) {
    play.journal.reach(20);
    complete(play.scene(), line);
    play.preview(&line.into());
    if let Ok(Response::Shown(showing)) = play.enter(&line.into()) {
        status::showing(&play.position(), &showing);
    }
    json::state(&play.position());
    status::table(&play.position());
    play.campaign().roster.iter().take(10).for_each(|creature| drop(status::sheet(play.scene(), creature)));
}
