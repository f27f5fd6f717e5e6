use std::rc::Rc;

use fray::command::{self, Context, Order};
use fray::engine::{ByHand, Engine, Intent, Meaning};
use fray::model::State;
use fray::store::{Library, Saves};
use fray::view::Describe;

use super::Script;

/// The commands and rules with no disk under them, for tests that play thousands of lines.
pub struct Sandbox<G: Describe> {
    state: State<G>,
    content: Rc<G::Content>,
    library: Rc<Library>,
    dice: Script,
}

impl<G: Describe> Sandbox<G> {
    /// A new campaign under `dice=auto`, in which `lines` have been played.
    #[track_caller]
    pub fn new(lines: &[&str]) -> Self {
        let state = State::<G>::default();
        let content = Rc::new(G::content(&state.campaign).unwrap());
        let library = Rc::new(
            Saves::new(Some(tempfile::tempdir().unwrap().path().into()))
                .unwrap()
                .library(G::SYSTEM),
        );
        let mut sandbox = Self {
            state,
            content,
            library,
            dice: Script::new(),
        };
        for line in ["option dice=auto"].iter().chain(lines) {
            sandbox.run(line);
        }
        sandbox
    }

    /// A copy that goes its own way, and draws on the same dice.
    pub fn fork(&self) -> Self {
        Self {
            state: self.state.clone(),
            content: self.content.clone(),
            library: self.library.clone(),
            dice: self.dice.clone(),
        }
    }

    pub fn state(&self) -> &State<G> {
        &self.state
    }

    pub fn context(&self) -> Context<'_, G> {
        Context {
            campaign: &self.state.campaign,
            content: &self.content,
            library: &self.library,
            offers: &self.state.queue.offers,
        }
    }

    /// Plays a command that must run to its end with no question and no step refused. Returns what it logged.
    #[track_caller]
    pub fn run(&mut self, line: &str) -> String {
        let (log, question) = self.enter(line);
        assert_eq!(question, None, "`{line}` asks:\n{log}");
        assert!(!log.contains("Left out: "), "`{line}` was refused:\n{log}");
        log
    }

    /// Plays a command as far as it goes. Returns what it logged, and the title of any open question.
    #[track_caller]
    pub fn enter(&mut self, line: &str) -> (String, Option<String>) {
        let intent = match command::read(self.context(), line, &[]).0 {
            Ok(Order::Act(actions)) => Intent::Act(actions),
            Ok(Order::EditSheets(edits)) => Intent::EditSheets(edits),
            other => panic!("`{line}` was read as {other:?}"),
        };
        let decider = ByHand {
            roller: Some(&mut self.dice),
        };
        let mut engine = Engine::new(self.state.clone(), &*self.content, decider);
        let named = Vec::new();
        engine
            .enter(line.into(), Meaning { intent, named })
            .unwrap();
        let run = engine.into_run();
        let log: String = run
            .log
            .iter()
            .map(|entry| format!("{}\n", entry.text))
            .collect();
        let question = run.asks.first().map(|ask| ask.question.title.clone());
        self.state = run.state;
        (log, question)
    }
}
