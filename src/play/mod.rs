//! An open campaign: it takes lines, works through the queue, rolls the dice, commits and undoes.

mod by_phone;
mod file_commands;
mod import_text;
mod importing;
mod journal;
mod originals;
mod past;
mod plan;
mod read_only;
mod rests_on;

use std::cell::Cell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

pub use by_phone::Answered;
pub use import_text::{ImportSource, ImportText};
pub use importing::{ImportOptions, ImportReport};
pub use journal::Journal;
pub use originals::KnownFoes;
pub use rests_on::RestsOn;

pub use read_only::ReadOnlyCampaign;

use crate::command::{self, Commands, Context, ImportOrder, Sharing, Showing};
use crate::dice::Roller;
use crate::engine::{Ask, ByHand, Engine, Intent, Meaning, Played, Run, waiting_question};
use crate::model::{Action, Campaign, Chapter, CreatureId, Line, LogEntry, Question, Queue, State};
use crate::store::{Disk, Error, Library, LogWalk, Reach, Saves, Source, Store};
use crate::words::{Refusal, Text};
use past::Rewound;
use plan::{Plan, Planner, TableEngine};

/// A campaign in play. Whatever it shows is already on disk.
pub struct Play<G: Commands> {
    store: Store<G>,
    content: G::Content,
    /// The house rules that `content` was made from.
    house: Arc<G::House>,
    saves: Saves,
    library: Library,
    /// How many steps this run has saved.
    steps: u64,
    /// Counts the changes of state, an undo and a hand edit too.
    revision: u64,
    /// How many answers of each kind each creature has given in this run. An undo takes none away.
    answers_given: HashMap<(CreatureId, G::Kind), u64>,
    roller: Box<dyn Roller>,
    asks: Vec<Ask<G>>,
    left_out: Vec<Text>,
    /// What the last preview of a correction fetched. It is forgotten whenever the history moves.
    rewound: Cell<Option<Rc<Rewound<G>>>>,
    pub journal: Journal,
}

/// Where play stands, for whatever only reads it.
pub struct Position<'a, G: Commands> {
    pub context: Context<'a, G>,
    pub asks: &'a [Ask<G>],
    pub queue: &'a Queue<G>,
}

impl<G: Commands> Position<'_, G> {
    /// The open questions, then those that were put off.
    pub fn questions(&self) -> impl Iterator<Item = Question<G>> {
        let put_off = self.queue.waiting.iter().filter_map(|put_off| {
            waiting_question(self.context.campaign, self.context.content, put_off)
        });
        self.asks
            .iter()
            .map(|ask| ask.question.clone())
            .chain(put_off)
    }

    /// A forecast has no library, so its sheets get what a command would take from there.
    pub fn state_to_forecast(&self) -> State<G> {
        let mut campaign = self.context.campaign.clone();
        for who in self.context.campaign.roster.ids_in_order() {
            if let Some(creature) = campaign.roster.get_mut(who) {
                G::bring_up_to_date(self.context, &mut creature.sheet);
            }
        }
        for encounter in Arc::make_mut(&mut campaign.encounters) {
            for group in &mut encounter.groups {
                G::bring_up_to_date(self.context, &mut group.creature.sheet);
            }
        }
        State {
            campaign,
            queue: self.queue.clone(),
        }
    }
}

/// What came of a line.
#[derive(Debug, PartialEq)]
pub enum Response {
    /// What it added to the log.
    Played(Vec<LogEntry>),
    /// An undo, a redo or a file command, in words.
    Told(String),
    /// A file for [`Play::import`]. The caller reads it, since only the caller can show progress.
    Import(ImportOrder),
    /// The caller serves the players' page, since that outlasts the line.
    Share(Sharing),
    Shown(Showing),
    /// Of an encounter, or else of the fight. The caller runs it, since that takes a while.
    Forecast(Option<Text>),
}

/// What a line would do, as far as that is known without rolling.
pub struct Preview<G: Commands> {
    /// The creatures that it names.
    pub targets: Vec<CreatureId>,
    /// `None` for a line that plays nothing, such as `undo`.
    pub outcome: Result<Option<Run<G>>, Refusal>,
}

impl<G: Commands> Play<G> {
    pub fn open(
        disk: Rc<dyn Disk>,
        source: Source,
        saves: &Saves,
        roller: Box<dyn Roller>,
    ) -> Result<Self, Error> {
        let store = Store::open(disk.clone(), source)?;
        let content = G::content(&store.state().campaign).map_err(|flaw| store.locate(flaw))?;
        let house = store.state().campaign.house.clone();
        let library = saves.library(G::SYSTEM).on(disk);
        let journal = Journal::new(store.log());
        let mut play = Self {
            store,
            content,
            house,
            saves: saves.clone(),
            library,
            steps: 0,
            revision: 0,
            answers_given: HashMap::new(),
            roller,
            asks: Vec::new(),
            left_out: Vec::new(),
            rewound: Cell::default(),
            journal,
        };
        play.take_up_state()?;
        Ok(play)
    }

    /// Takes up a state that came from disk.
    fn take_up_state(&mut self) -> Result<(), Error> {
        let run = self.reopen()?;
        self.take_up(run)
    }

    /// Works through the saved queue, which finds its open questions.
    fn reopen(&mut self) -> Result<Run<G>, Error> {
        self.revision += 1;
        self.journal = Journal::new(self.store.log());
        self.follow_house_rules()?;
        self.rewound.take();
        let decider = ByHand {
            roller: Some(&mut *self.roller),
        };
        let engine = Engine::new(self.store.state().clone(), &self.content, decider);
        Ok(Planner::new(&self.store, &self.content, &self.library).reopen(engine)?)
    }

    /// If an edit has let a waiting action finish, that is saved as a step of its own; but not in
    /// an older copy, which must stay as it is until the GM has chosen whether to catch up.
    fn take_up(&mut self, run: Run<G>) -> Result<(), Error> {
        if !self.moves_on(&run) || self.behind().is_some() {
            self.asks = run.asks;
            return Ok(());
        }
        self.commit(run, None, None).map(drop)
    }

    /// Whether working through the saved queue has finished or rolled anything.
    fn moves_on(&self, run: &Run<G>) -> bool {
        let queued = |state: &State<G>| (state.queue.pending.len(), state.queue.replays.len());
        run.has_played()
            || run.state.campaign != *self.campaign()
            || queued(&run.state) != queued(self.state())
    }

    fn undo(&mut self, reach: Reach) -> Result<Vec<Line>, Error> {
        let lines = self.store.undo(reach)?;
        self.take_up_state()?;
        Ok(lines)
    }

    fn follow_house_rules(&mut self) -> Result<(), Error> {
        if !Arc::ptr_eq(&self.house, &self.campaign().house) && self.house != self.campaign().house
        {
            self.content = G::content(self.campaign()).map_err(|flaw| self.store.locate(flaw))?;
        }
        self.house = self.campaign().house.clone();
        Ok(())
    }

    /// Takes in what another program has done to the library.
    pub fn refresh_library(&mut self) {
        self.library.refresh();
    }

    pub fn path(&self) -> &Path {
        self.store.path()
    }

    pub fn saves(&self) -> &Saves {
        &self.saves
    }

    pub fn state(&self) -> &State<G> {
        self.store.state()
    }

    pub fn campaign(&self) -> &Campaign<G> {
        &self.state().campaign
    }

    pub fn context(&self) -> Context<'_, G> {
        Context {
            campaign: self.campaign(),
            content: &self.content,
            library: &self.library,
            offers: &self.state().queue.offers,
        }
    }

    pub fn position(&self) -> Position<'_, G> {
        Position {
            context: self.context(),
            asks: &self.asks,
            queue: &self.state().queue,
        }
    }

    /// The open questions. An answer that names nobody goes to the first.
    pub fn asks(&self) -> &[Ask<G>] {
        &self.asks
    }

    /// It is another number whenever the state may have changed.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// What the last line that was played could not play again, in the log's words.
    pub fn left_out(&self) -> &[Text] {
        &self.left_out
    }

    /// What the GM should know about the campaign's files, once.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.store.notices)
    }

    /// What to tell the GM for as long as the file is behind its history. `redo` then catches up.
    pub fn behind(&self) -> Option<&str> {
        self.store.behind()
    }

    pub fn log(&self) -> LogWalk {
        self.store.log()
    }

    /// Up to `count` of the commands that a correction can reach, latest first.
    pub fn last_commands(&self, count: usize) -> Vec<Played<G>> {
        let mut walk = self.store.commands();
        let commands = std::iter::from_fn(|| past::next_command(&mut walk, self.context()).ok());
        commands.take(count).collect()
    }

    /// Takes a command or an answer. If it fails, nothing has changed, unless another program
    /// changed the file.
    pub fn enter(&mut self, line: &Line) -> Result<Response, Error> {
        self.refresh_library();
        match self.unless_changed(|play| play.follow(line)) {
            Err(Error::Spoilt(_)) if is_redo::<G>(line) => self.write_again(),
            result => result,
        }
    }

    /// Makes a change, unless another program has changed the file. Then it takes that up.
    fn unless_changed<T>(
        &mut self,
        change: impl FnOnce(&mut Self) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let result = self.store.check_unchanged().and_then(|()| change(self));
        if let Err(Error::Changed(_)) = result {
            self.take_up_state()?;
        }
        result
    }

    fn write_again(&mut self) -> Result<Response, Error> {
        let aside = self
            .store
            .write_again()?
            .map(|aside| format!(". What it held is in {}", aside.display()));
        Ok(Response::Told(format!(
            "The campaign's file is written again{}",
            aside.unwrap_or_default()
        )))
    }

    /// An engine at the open questions, with the dice, and a planner for it.
    fn ready(&mut self) -> (TableEngine<'_, G>, Planner<'_, G>) {
        let decider = ByHand {
            roller: Some(&mut *self.roller),
        };
        let engine = Engine::new(self.store.state().clone(), &self.content, decider)
            .with_asks(self.asks.clone());
        let mut planner = Planner::new(&self.store, &self.content, &self.library);
        planner.rewound = self.rewound.take();
        (engine, planner)
    }

    fn follow(&mut self, line: &Line) -> Result<Response, Error> {
        let (engine, mut planner) = self.ready();
        let plan = planner.plan(engine, line)?;
        let keeping = planner.keeping;
        let words = match plan {
            Plan::Commit {
                run,
                typed,
                replacing,
            } => {
                if let Some(keeping) = keeping {
                    self.run_file_command(keeping, line)?;
                }
                let mut log = self.commit(*run, typed, replacing.as_deref())?;
                log.extend(self.take_routine()?);
                return Ok(Response::Played(log));
            }
            Plan::Show(showing) => return Ok(Response::Shown(showing)),
            Plan::Forecast(encounter) => return Ok(Response::Forecast(encounter)),
            Plan::FileCommand(file_command) => return self.run_file_command(file_command, line),
            Plan::Undo(reach) => {
                return Ok(Response::Told(match self.undo(reach)?.as_slice() {
                    [] if reach == Reach::Step => "Took back the last answer".into(),
                    lines => format!("Undone: {}", in_words(lines)),
                }));
            }
            Plan::Redo if self.store.behind().is_some() => self.store.catch_up()?.into(),
            Plan::Redo => {
                let steps = self.store.redo()?;
                let commands = steps.iter().filter(|step| !step.lines.is_empty()).count();
                let lines: Vec<_> = steps.into_iter().flat_map(|step| step.lines).collect();
                match commands {
                    ..=1 => format!("Redone: {}", in_words(&lines)),
                    _ => format!("Redone: {commands} commands"),
                }
            }
        };
        self.take_up_state()?;
        Ok(Response::Told(words))
    }

    /// Routine answers are a step of their own, so that `back` reopens them.
    fn take_routine(&mut self) -> Result<Vec<LogEntry>, Error> {
        if !self.asks.iter().any(|ask| ask.question.is_routine) {
            return Ok(Vec::new());
        }
        let (engine, planner) = self.ready();
        let run = planner.take_routine(engine)?;
        let left_out = std::mem::take(&mut self.left_out);
        let log = self.commit(run, None, None)?;
        self.left_out.splice(..0, left_out);
        Ok(log)
    }

    /// Plays actions that no line could spell out, as the step of `line`.
    fn act(&mut self, actions: Vec<Action<G>>, line: &Line) -> Result<Vec<LogEntry>, Error> {
        self.carry_out(vec![Intent::Act(actions)], line)
    }

    /// One `undo` takes back all of them.
    fn carry_out(&mut self, intents: Vec<Intent<G>>, line: &Line) -> Result<Vec<LogEntry>, Error> {
        let decider = ByHand {
            roller: Some(&mut *self.roller),
        };
        let mut engine = Engine::new(self.store.state().clone(), &self.content, decider);
        for intent in intents {
            let named = Vec::new();
            engine.enter(line.clone(), Meaning { intent, named })?;
        }
        let run = engine.into_run();
        self.commit(run, Some(line.clone()), None)
    }

    fn commit(
        &mut self,
        run: Run<G>,
        typed: Option<Line>,
        replacing: Option<&Rewound<G>>,
    ) -> Result<Vec<LogEntry>, Error> {
        let log = run.log.clone();
        let asks = run.asks.clone();
        let left_out = run.left_out.clone();
        self.keep_seats_in_step(&run)?;
        self.revision += 1;
        self.rewound.take();
        self.store
            .save_run(run, typed, replacing.map(|rewound| &rewound.fork))?;
        self.asks = asks;
        self.left_out = left_out;
        self.follow_house_rules()?;
        self.steps += 1;
        if self.steps == 1
            || log
                .iter()
                .any(|entry| matches!(entry.chapter, Some(Chapter::Ends { .. })))
        {
            self.store.back_up();
        }
        match replacing {
            Some(_) => self.journal = Journal::new(self.store.log()),
            None => self.journal.add(&log, self.store.log()),
        }
        Ok(log)
    }

    /// Runs a line with no dice, and throws the run away.
    pub fn preview(&self, line: &Line) -> Preview<G> {
        let engine = Engine::new(self.state().clone(), &self.content, ByHand::without_dice())
            .with_asks(self.asks.clone());
        let mut planner = Planner::new(&self.store, &self.content, &self.library);
        planner.rewound = self.rewound.take();
        let outcome = match planner.plan(engine, line) {
            Ok(Plan::Commit { run, .. }) => Ok(Some(*run)),
            Ok(_) => Ok(None),
            Err(error) => Err(Refusal::new(error.to_string())),
        };
        self.rewound.set(planner.rewound);
        Preview {
            targets: planner.targets,
            outcome,
        }
    }
}

impl<G: Commands> Drop for Play<G> {
    fn drop(&mut self) {
        if self.steps > 1 {
            self.store.back_up();
        }
    }
}

fn is_redo<G: Commands>(line: &Line) -> bool {
    command::split::<G>(&line.text).is_ok_and(|(command, _)| command.name == "redo")
}

fn in_words(lines: &[Line]) -> String {
    match lines {
        [] => "the last answers".into(),
        [line] => line.text.to_string(),
        [.., slipped] => format!("but {}", slipped.text),
    }
}
