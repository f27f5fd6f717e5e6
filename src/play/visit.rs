use std::rc::Rc;

use super::{Journal, Position, Run};
use crate::command::{Commands, Scene};
use crate::store::{Error, History, Library, RealDisk, Saves, Source};

/// A campaign that is only read. It takes no lock, so it works while the campaign is open elsewhere.
pub struct Visit<G: Commands> {
    run: Run<G>,
    content: G::Content,
    library: Library,
    pub journal: Journal,
}

impl<G: Commands> Visit<G> {
    pub fn new(source: &Source, saves: &Saves) -> Result<Self, Error> {
        let (state, head) = source.state()?;
        let content = G::content(&state.campaign).map_err(|flaw| source.locate(flaw))?;
        let mut run = Run::new(state);
        run.work(&content, None)?;
        Ok(Self {
            run,
            content,
            library: saves.library(G::SYSTEM),
            journal: Journal::new(History::beside(Rc::new(RealDisk), &source.path), head),
        })
    }

    pub fn position(&self) -> Position<'_, G> {
        let scene = Scene { campaign: &self.run.state.campaign, content: &self.content, library: &self.library };
        Position { scene, asks: &self.run.asks, waiting: &self.run.state.queue.waiting }
    }
}
