//! What one thread needs to play fights.

use std::collections::HashSet;
use std::sync::atomic::AtomicBool;

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::bout::{Interruption, Pace};
use super::player::Used;
use super::start::{Start, kind_of};
use super::tally::Ending;
use super::{Bout, Played, Player, Scenario, Tactics, Unplayed};
use crate::engine::Engine;
use crate::model::{Creature, Data, LogEntry, State};
use crate::words::{Refusal, Text, without_repeats};

/// Which fight to play. The same one always goes the same way.
#[derive(Debug, Clone, Copy)]
pub(super) struct Draw {
    pub seed: u64,
    /// From 0.
    pub number: u64,
    pub scenario: Scenario,
}

pub(super) struct Worker<G: Tactics> {
    pub start: Start<G>,
    pub content: G::Content,
    pub plans: G::Plans,
    used: Used,
}

impl<G: Tactics> Worker<G> {
    /// It shares no memory with the campaign, or with another thread's worker. Threads that counted
    /// references to the same creature would spend their time waiting for each other.
    pub fn new(state: &State<G>, encounter: Option<&Text>) -> Result<Self, Refusal> {
        let state = deep_copy(state)?;
        let content = G::content(&state.campaign)?;
        let start = Start::new(state, &content, encounter)?;
        let plans = G::plans(&start.sample, &content);
        start.must_be_playable(&content, &plans)?;
        Ok(Self {
            start,
            content,
            plans,
            used: Used::new(),
        })
    }

    pub fn play(&mut self, draw: Draw, is_cancelled: &AtomicBool) -> Played<Ending> {
        match self.play_at(Pace::Straight, draw, None, is_cancelled) {
            Err(Interruption::Spoilt) => self.play_at(Pace::AsAtTheTable, draw, None, is_cancelled),
            played => played,
        }
    }

    /// It keeps a log only if it is given a place for one.
    pub fn play_at(
        &mut self,
        pace: Pace,
        draw: Draw,
        log: Option<&mut Vec<LogEntry>>,
        is_cancelled: &AtomicBool,
    ) -> Played<Ending> {
        let mut state = self.start.state.clone();
        if draw.scenario.is_without_resolve
            && let Some(options) = G::without_resolve(&state.campaign.options)
        {
            state.campaign.options = options;
        }
        let player = Player {
            content: &self.content,
            plans: &self.plans,
            memory: G::Memory::default(),
            targeting: draw.scenario.targeting,
            dice: dice_for(draw),
            used: &mut self.used,
            marked: Vec::new(),
        };
        let mut engine = Engine::new(state, &self.content, player);
        if log.is_none() {
            engine = engine.without_log();
        }
        let mut bout = Bout::new(engine, pace);
        let ending = bout.play(&self.start.characters, is_cancelled);
        if let Some(log) = log {
            log.extend_from_slice(bout.log());
        }
        ending
    }

    /// What none of its fights has used. What one copy of a monster has used, they all have.
    pub fn unplayed(&self) -> Vec<Unplayed> {
        let roster = &self.start.sample.roster;
        let mut used = HashSet::new();
        for (&who, names) in &self.used {
            let kind = roster.get(who).map(|creature| kind_of(creature));
            used.extend(names.iter().map(|name| (kind, name)));
        }
        let mut living: Vec<&Creature<G>> = roster.iter().collect();
        living.retain(|creature| !G::is_finished(creature));
        living.sort_by_key(|creature| creature.id);

        let mut unplayed = Vec::new();
        for creature in living {
            let kind = kind_of(creature);
            for ability in G::abilities(&self.plans, creature) {
                let entry = |is_a_part| Unplayed {
                    owner: kind.into(),
                    name: ability.name.clone(),
                    needs: ability.needs,
                    is_a_part,
                };
                if !used.contains(&(Some(kind), &ability.name)) {
                    unplayed.push(entry(false));
                }
                if ability.is_partly_manual {
                    unplayed.push(entry(true));
                }
            }
        }
        without_repeats(unplayed)
    }
}

/// Every scenario gets the same dice, so that they differ by less chance.
fn dice_for(draw: Draw) -> SmallRng {
    // Neighbouring seeds would otherwise share all their fights but one.
    let first = rand::RngExt::random::<u64>(&mut SmallRng::seed_from_u64(draw.seed));
    SmallRng::seed_from_u64(first.wrapping_add(draw.number))
}

fn deep_copy<T: Data>(value: &T) -> Result<T, Refusal> {
    let failed =
        |why: &dyn std::error::Error| Refusal::new(format!("cannot copy the fight: {why}"));
    let options = ron::Options::default().without_recursion_limit();
    let text = options.to_string(value).map_err(|why| failed(&why))?;
    options.from_str(&text).map_err(|why| failed(&why))
}
