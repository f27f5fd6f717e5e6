//! What the fuzzer runs: each parser of our own, and what is done with its result. `tools/fuzz`
//! shares this file.

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::rc::Rc;

use fray::command::complete;
use fray::content::Catalog;
use fray::dice::{Dice, Random, Roller};
use fray::import::{self, Imported};
use fray::model::dnd5e::Dnd5e;
use fray::model::l5r::L5r;
use fray::model::{Game, Profile, with_game};
use fray::play::{Play, Response};
use fray::store::{EXAMPLES, Error, Saves, Source};
use fray::view::{Describe, json, status};
use tempfile::NamedTempFile;

use crate::support::disk::FlakyDisk;

pub type Target = (&'static str, fn(&str));

pub const TARGETS: [Target; 7] = [
    ("typing", typing),
    ("dice", dice),
    ("lines", lines),
    ("action", action),
    ("import", stat_blocks),
    ("campaign", |text| {
        play(
            text,
            &[],
            "undo\nnext\n\n\nnext\n\ndamage all 9\n\n\nrest long\nend",
        )
    }),
    ("history", history),
];

fn dice(text: &str) {
    let Ok(dice) = text.parse::<Dice>() else {
        return;
    };
    assert_eq!(
        dice.to_string().parse::<Dice>().map(|again| again.max()),
        Ok(dice.max())
    );
    let mut random = Random::new(Some(1));
    let rolled = dice
        .roll(Some(&mut String::new()), |sides| {
            Ok::<_, ()>(random.die(sides))
        })
        .unwrap();
    assert!((dice.min()..=dice.max()).contains(&rolled));
    assert!((dice.min()..=dice.max()).contains(&dice.average()));
}

/// One command or answer, as far as its preview. The campaigns stay open, so this runs many times
/// as often as `lines`.
fn typing(text: &str) {
    type Kept<G> = ManuallyDrop<Play<G>>;
    thread_local! {
        static IN_5E: [Kept<Dnd5e>; 3] = ["", "damage a 20", "attack b by=a +5 2d6;hit"].map(|lines| after(0, lines));
        static IN_L5R: [Kept<L5r>; 4] = ["", "crit a 7", "crit a 7;faces 5 1 3 / 10 2", "crit a 7;1s 3o"].map(|lines| after(1, lines));
    }
    fn after<G: Describe>(example: usize, lines: &str) -> Kept<G> {
        let (disk, path) = on_disk(EXAMPLES[example].text, &[]);
        let mut play = open(&disk, Source::read(&*disk, &path).unwrap()).unwrap();
        lines
            .split_terminator(';')
            .for_each(|line| drop(play.enter(&line.into()).unwrap()));
        // Closing would take a backup, perhaps after the file that prevents one is gone.
        ManuallyDrop::new(play)
    }
    IN_5E.with(|plays| {
        plays
            .iter()
            .for_each(|play| drop(play.preview(&text.into())))
    });
    IN_L5R.with(|plays| {
        plays
            .iter()
            .for_each(|play| drop(play.preview(&text.into())))
    });
}

/// Commands and answers, played out in both examples.
fn lines(text: &str) {
    EXAMPLES
        .iter()
        .for_each(|example| play(example.text, &[], text));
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
        assert_eq!(
            catalog.profile(&catalog.headings()[0]).as_ref(),
            Ok(profile)
        );
    }
    match import::read(text, &mut |_| {}) {
        Ok((_, Imported::Dnd5e(import))) => import.creatures.iter().for_each(keep),
        Ok((_, Imported::L5r(import))) => import.creatures.iter().for_each(keep),
        Err(_) => {}
    }
}

/// One line of history, with a checksum that fits, as the latest step and the latest undoing.
fn history(line: &str) {
    let line = format!("{}\n", line.trim_end());
    let link = format!("(0, {}, {})", line.len(), crc32fast::hash(line.as_bytes()));
    for example in &EXAMPLES {
        let place = format!("history: (head: {link}, redo: {link}), \n  campaign:");
        play(
            &example.text.replacen("campaign:", &place, 1),
            line.as_bytes(),
            "redo\nbut next\nundo\nredo\nback",
        );
    }
}

/// A campaign on a disk in memory. Its folder is a file, so that no backup or library can be made
/// under it.
fn on_disk(snapshot: &str, history: &[u8]) -> (Rc<FlakyDisk>, PathBuf) {
    thread_local!(static NO_FOLDER: NamedTempFile = NamedTempFile::new().unwrap());
    let (path, disk) = (
        NO_FOLDER.with(|file| file.path().join("game.ron")),
        Rc::new(FlakyDisk::default()),
    );
    disk.put(&path, snapshot.as_bytes());
    disk.put(&path.with_extension("history"), history);
    (disk, path)
}

fn open<G: Describe>(disk: &Rc<FlakyDisk>, source: Source) -> Result<Play<G>, Error> {
    let saves = Saves::new(source.path.parent().map(PathBuf::from))?;
    Play::open(disk.clone(), source, &saves, Box::new(Random::new(Some(1))))
}

fn play(snapshot: &str, history: &[u8], lines: &str) {
    let (disk, path) = on_disk(snapshot, history);
    let Ok(source) = Source::read(&*disk, &path) else {
        return;
    };
    with_game!(source.system, G => {
        let Ok(mut play) = open::<G>(&disk, source) else { return };
        // `house export` would write wherever the line says.
        lines.lines().filter(|line| !line.to_lowercase().contains("hou")).for_each(|line| enter(&mut play, line));
        assert!(open::<G>(&disk, Source::read(&*disk, &path).unwrap()).unwrap().state() == play.state(), "it opened changed");
    });
}

fn enter<G: Describe>(play: &mut Play<G>, line: &str) {
    play.journal.reach(20);
    complete(play.context(), line, &[]);
    play.preview(&line.into());
    if let Ok(Response::Shown(showing)) = play.enter(&line.into()) {
        status::showing(&play.position(), &showing);
    }
    json::state(&play.position());
    status::table(&play.position());
    play.campaign()
        .roster
        .iter()
        .take(10)
        .for_each(|creature| drop(status::sheet(play.context(), creature)));
}
