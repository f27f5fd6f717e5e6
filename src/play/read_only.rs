use std::rc::Rc;

use super::Position;
use crate::command::{Commands, Context};
use crate::engine::{ByHand, Engine, Run};
use crate::model::State;
use crate::store::{Error, History, Library, LogWalk, Place, RealDisk, Saves, Snapshot, Source};

/// A campaign that is only read. It takes no lock, so it works while the campaign is open
/// elsewhere.
pub struct ReadOnlyCampaign<G: Commands> {
    run: Run<G>,
    content: G::Content,
    library: Library,
    history: History,
    place: Place,
}

impl<G: Commands> ReadOnlyCampaign<G> {
    pub fn new(source: &Source, saves: &Saves) -> Result<Self, Error> {
        let Snapshot { state, place, .. } = source.parse()?;
        let content = G::content(&state.campaign).map_err(|flaw| source.locate(flaw))?;
        let mut engine = Engine::new(state, &content, ByHand::without_dice());
        engine.work()?;
        let run = engine.into_run();
        Ok(Self {
            run,
            content,
            library: saves.library(G::SYSTEM),
            history: History::beside(Rc::new(RealDisk), &source.path),
            place,
        })
    }

    pub fn state(&self) -> &State<G> {
        &self.run.state
    }

    pub fn log(&self) -> LogWalk {
        self.history.log(self.place)
    }

    pub fn position(&self) -> Position<'_, G> {
        let context = Context {
            campaign: &self.run.state.campaign,
            content: &self.content,
            library: &self.library,
            offers: &self.run.state.queue.offers,
        };
        Position {
            context,
            asks: &self.run.asks,
            queue: &self.run.state.queue,
        }
    }
}
