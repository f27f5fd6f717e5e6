//! Bringing a converted state to a point at which today's rules stop.
//!
//! They split their work otherwise than 0.1.0 did, so an old action may finish at once and leave
//! its question to a follow-up. Opening such a state would play a step, and undo could never leave
//! it.

use std::sync::Arc;

use crate::content::Flaw;
use crate::dice::Random;
use crate::engine::{ByHand, Engine, Run, waiting_question};
use crate::model::{Campaign, LogEntry, State};
use crate::rules::Rules;

pub struct Settler<G: Rules> {
    /// With the house rules that it was made from.
    content: Option<(Arc<G::House>, G::Content)>,
}

pub struct Settled<G: Rules> {
    pub state: State<G>,
    /// What the rules said on the way.
    pub log: Vec<LogEntry>,
}

impl<G: Rules> Settler<G> {
    pub fn new() -> Self {
        Self { content: None }
    }

    pub fn content(&mut self, campaign: &Campaign<G>) -> Result<&G::Content, Flaw> {
        let content = match self.content.take() {
            Some((house, content)) if Arc::ptr_eq(&house, &campaign.house) => content,
            _ => G::content(campaign)?,
        };
        Ok(&self.content.insert((campaign.house.clone(), content)).1)
    }

    /// A state that the rules refuse stays as it is.
    pub fn settle(&mut self, state: State<G>) -> Settled<G> {
        let mut settled = Settled {
            state,
            log: Vec::new(),
        };
        let queue = &settled.state.queue;
        if queue.pending.is_empty() && queue.waiting.is_empty() {
            return settled;
        }
        let Ok(content) = self.content(&settled.state.campaign) else {
            return settled;
        };
        for place in 0..queue.waiting.len() {
            settled.reach_waiting_question(place, content);
        }
        if let Some(run) = worked(settled.state.clone(), content) {
            settled.state = run.state;
            settled.log.extend(run.log);
        }
        settled
    }
}

impl<G: Rules> Settled<G> {
    /// What is put off must itself ask its question, or it is taken to have none left.
    fn reach_waiting_question(&mut self, place: usize, content: &G::Content) {
        let State { campaign, queue } = &mut self.state;
        let put_off = &mut queue.waiting[place];
        if waiting_question(campaign, content, put_off).is_some() {
            return;
        }
        let mut alone = State {
            campaign: campaign.clone(),
            ..State::default()
        };
        alone.queue.pending = put_off.actions.clone();
        if let Some(run) = worked(alone, content).filter(|run| !run.asks.is_empty()) {
            *campaign = run.state.campaign;
            put_off.actions = run.state.queue.pending;
            self.log.extend(run.log);
        }
    }
}

fn worked<G: Rules>(state: State<G>, content: &G::Content) -> Option<Run<G>> {
    // The same state must always convert to the same, so any dice follow from it.
    // Going through a `Value` spares compiling a second JSON writer for the whole model.
    let queue = serde_json::to_value(&state.queue).ok()?.to_string();
    let mut roller = Random::new(Some(crc32fast::hash(queue.as_bytes()).into()));
    let mut engine = Engine::new(
        state,
        content,
        ByHand {
            roller: Some(&mut roller),
        },
    );
    engine.work().ok()?;
    Some(engine.into_run())
}
