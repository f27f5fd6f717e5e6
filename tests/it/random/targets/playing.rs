//! A campaign for one input to be played in.

use std::mem::ManuallyDrop;
use std::path::PathBuf;
use std::rc::Rc;

use fray::command::{self, FileCommand, Order, complete};
use fray::dice::Random;
use fray::model::{Line, with_game};
use fray::play::{Play, Response};
use fray::store::{EXAMPLES, Error, Saves, Source, read_text};
use fray::view::{Describe, json, status};
use tempfile::TempDir;

use crate::support::disk::FlakyDisk;

pub const EXAMPLE_5E: &str = EXAMPLES[0].text;
pub const EXAMPLE_L5R: &str = EXAMPLES[1].text;

/// Its snapshot, history and library are in memory. Its folder is real, since neither an upgrade
/// nor a step after a hand edit goes ahead without a backup.
pub struct Campaign {
    disk: Rc<FlakyDisk>,
    folder: TempDir,
}

impl Campaign {
    pub fn new(snapshot: &str, history: &str) -> Self {
        let campaign = Self {
            disk: Rc::default(),
            folder: TempDir::new().unwrap(),
        };
        campaign.put("game.ron", snapshot);
        campaign.put("game.history", history);
        campaign
    }

    pub fn copy(&self) -> Self {
        let read = |name| read_text(&*self.disk, &self.file(name)).unwrap();
        Self::new(&read("game.ron"), &read("game.history"))
    }

    pub fn put(&self, name: &str, text: &str) {
        self.disk.put(&self.file(name), text.as_bytes());
    }

    fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn source(&self) -> Result<Source, Error> {
        Source::read(&*self.disk, &self.file("game.ron"))
    }

    pub fn open<G: Describe>(&self) -> Result<Play<G>, Error> {
        let saves = Saves::new(Some(self.folder.path().into()))?;
        let dice = Box::new(Random::new(Some(1)));
        Play::open(self.disk.clone(), self.source()?, &saves, dice)
    }

    /// Each of the lines must be taken.
    pub fn open_after<G: Describe>(&self, lines: &str) -> Play<G> {
        let mut play = self.open().unwrap();
        for line in lines.lines() {
            play.enter(&line.into()).expect(line);
        }
        play
    }

    /// Plays the lines, if the campaign opens.
    pub fn play(&self, lines: &str) {
        let Ok(source) = self.source() else {
            return;
        };
        with_game!(source.system, G => {
            let Ok(mut play) = self.open::<G>() else { return };
            enter_all(&mut play, lines);
            self.assert_opens_as(&play);
        });
    }

    pub fn assert_opens_as<G: Describe>(&self, play: &Play<G>) {
        let reopened = self.open::<G>().unwrap();
        assert!(reopened.state() == play.state(), "it opened changed");
    }
}

pub fn enter_all<G: Describe>(play: &mut Play<G>, lines: &str) {
    for text in lines.lines() {
        enter(play, text);
    }
}

/// Enters a line, and works out all that the screen would show before and after.
fn enter<G: Describe>(play: &mut Play<G>, text: &str) {
    let line = Line::from(text);
    if names_a_file(play, &line) {
        return;
    }
    play.journal.reach(20);
    complete(play.context(), text, &[]);
    play.preview(&line);
    if let Ok(Response::Shown(showing)) = play.enter(&line) {
        status::showing(&play.position(), &showing);
    }
    json::state(&play.position());
    status::table(&play.position());
    for creature in play.campaign().roster.iter().take(10) {
        status::sheet(play.context(), creature);
    }
}

/// Such a line would read or write wherever the fuzzer says.
fn names_a_file<G: Describe>(play: &Play<G>, line: &Line) -> bool {
    let (order, _) = command::read(play.context(), &line.text, &[]);
    matches!(
        order,
        Ok(Order::FileCommand(
            FileCommand::ExportTable(..)
                | FileCommand::UseTable(..)
                | FileCommand::ExportTechniques(..)
                | FileCommand::ImportTechniques(..)
        ))
    )
}

/// A campaign that stays open from one input to the next, for a target that changes nothing.
pub struct KeptOpen<G: Describe> {
    /// It is never closed, since that would take a backup while the thread is ending.
    pub play: ManuallyDrop<Play<G>>,
    pub campaign: Campaign,
}

impl<G: Describe> KeptOpen<G> {
    pub fn after(snapshot: &str, lines: &str) -> Self {
        let campaign = Campaign::new(snapshot, "");
        Self {
            play: ManuallyDrop::new(campaign.open_after(lines)),
            campaign,
        }
    }
}
