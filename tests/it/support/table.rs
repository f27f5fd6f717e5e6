use std::path::PathBuf;
use std::rc::Rc;

use fray::model::State;
use fray::play::{Play, Response};
use fray::store::{Disk, Error, RealDisk, Source, Store};
use fray::view::{Describe, json};
use serde_json::Value;

use super::{Folder, Script};

/// A campaign named `game`, played in this process by lines, with scripted dice.
pub struct Table<G: Describe> {
    play: Option<Play<G>>,
    disk: Rc<dyn Disk>,
    path: PathBuf,
    pub dice: Script,
    pub folder: Folder,
}

impl<G: Describe> Table<G> {
    /// A new campaign in which `lines` have been played.
    #[track_caller]
    pub fn new(lines: &[&str]) -> Self {
        Self::on(Rc::new(RealDisk), lines)
    }

    #[track_caller]
    pub fn on(disk: Rc<dyn Disk>, lines: &[&str]) -> Self {
        let folder = Folder::new();
        let path = folder.saves().create::<G>("game").unwrap();
        if !disk.exists(&path) {
            Store::<G>::create(&*disk, &path, &State::default()).unwrap();
        }
        let mut table = Self {
            play: None,
            disk,
            path,
            dice: Script::new(),
            folder,
        };
        table.restart();
        table.run(lines);
        table
    }

    pub fn close(&mut self) {
        self.play = None;
    }

    /// Forgets all that is not on disk.
    #[track_caller]
    pub fn restart(&mut self) {
        self.close();
        let source = Source::read(&*self.disk, &self.path).unwrap();
        let play = Play::open(
            self.disk.clone(),
            source,
            &self.folder.saves(),
            Box::new(self.dice.clone()),
        );
        self.play = Some(play.unwrap());
    }

    pub fn play(&mut self) -> &mut Play<G> {
        self.play.as_mut().expect("the campaign is closed")
    }

    pub fn is_asked(&mut self) -> bool {
        !self.play().asks().is_empty()
    }

    pub fn enter(&mut self, line: &str) -> Result<Response, Error> {
        self.play().enter(&line.into())
    }

    /// Plays lines that must be taken, and returns what they logged.
    #[track_caller]
    pub fn run(&mut self, lines: &[&str]) -> String {
        let mut log = String::new();
        for line in lines {
            match self.enter(line) {
                Ok(Response::Played(entries)) => {
                    log.extend(entries.iter().map(|entry| format!("{}\n", entry.text)))
                }
                Ok(_) => {}
                Err(why) => panic!("`{line}` was refused: {why}"),
            }
        }
        log
    }

    /// The reason for a line that must fail.
    #[track_caller]
    pub fn refusal(&mut self, line: &str) -> String {
        self.enter(line).expect_err(line).to_string()
    }

    /// What a line such as `status` or `help` shows.
    #[track_caller]
    pub fn shown(&mut self, line: &str) -> String {
        let Ok(Response::Shown(showing)) = self.enter(line) else {
            panic!("`{line}` shows nothing");
        };
        let rows = fray::view::status::showing(&self.play().position(), &showing);
        rows.iter().map(|row| format!("{row}\n")).collect()
    }

    /// What `fray show --json` prints.
    pub fn state(&self) -> Value {
        json::state(
            &self
                .play
                .as_ref()
                .expect("the campaign is closed")
                .position(),
        )
    }

    #[track_caller]
    pub fn creature(&self, name: &str) -> Value {
        let state = self.state();
        state["creatures"]
            .as_array()
            .unwrap()
            .iter()
            .find(|each| each["name"] == name)
            .expect(name)
            .clone()
    }

    /// Exports the table of conditions and adds these rows to the file, ready for `house use`.
    pub fn write_house_conditions(&mut self, rows: &str) {
        self.run(&["house export conditions"]);
        let file = "house-rules/game-conditions.ron";
        let standard = self.folder.read(file);
        let edited = standard.replacen("conditions: [", &format!("conditions: [{rows},"), 1);
        self.folder.write(file, edited);
    }
}

/// A JSON list of names, sorted.
pub fn names(list: &Value) -> Vec<&str> {
    let mut names: Vec<_> = list
        .as_array()
        .unwrap()
        .iter()
        .map(|name| name.as_str().unwrap())
        .collect();
    names.sort_unstable();
    names
}
