//! Where every fight of a forecast starts, and whether it can be played at all.

use std::sync::Arc;

use super::Tactics;
use crate::dice::Random;
use crate::engine::{Automatic, ByHand, Engine};
use crate::model::{Action, Campaign, Creature, CreatureId, DicePolicy, Fight, Queue, Side, State};
use crate::words::{Refusal, Text, listed, refuse, without_repeats};

/// The creatures that a refusal names.
const MOST_NAMED: usize = 6;

pub(super) struct Start<G: Tactics> {
    /// Whatever needs dice, such as rolled hit points, is still queued.
    pub state: State<G>,
    /// The campaign after one throw of those dice. It tells who will be there, and is never played.
    pub sample: Campaign<G>,
    /// The living player characters, by id.
    pub characters: Vec<CreatureId>,
    /// Its foes are an encounter's, and so no command can change them.
    has_prepared_foes: bool,
}

impl<G: Tactics> Start<G> {
    /// The fight as it stands, or else the party against an encounter.
    pub fn new(
        mut state: State<G>,
        content: &G::Content,
        encounter: Option<&Text>,
    ) -> Result<Self, Refusal> {
        if !state.queue.replays.is_empty() {
            refuse!("a correction is under way: answer its question first");
        }
        state.campaign.options.dice = DicePolicy::Auto;
        let mut sample = state.campaign.clone();
        if let Some(encounter) = encounter {
            state = without_foes(state, content)?;
            let mut engine = Engine::new(state, content, ByHand::without_dice()).without_log();
            engine.play(vec![Action::Start(encounter.clone())])?;
            state = engine.into_run().state;

            let mut engine = Engine::new(state.clone(), content, Automatic(Random::new(Some(0))));
            engine.work()?;
            sample = engine.into_run().state.campaign;
        }
        // Each thread makes its own copy of all this.
        sample.encounters = Arc::default();
        if state.queue.pending.is_empty() {
            state.campaign.encounters = Arc::default();
        }
        let mut characters = sample.roster.ids(|it| it.is_pc() && !G::is_dead(it));
        characters.sort_unstable();
        Ok(Self {
            state,
            sample,
            characters,
            has_prepared_foes: encounter.is_some(),
        })
    }

    /// Refuses a fight whose figures would mean nothing.
    pub fn must_be_playable(&self, content: &G::Content, plans: &G::Plans) -> Result<(), Refusal> {
        let roster = &self.sample.roster;
        let is_standing =
            |it: &Creature<G>| G::takes_turns(it) && G::is_standing(&self.sample, content, it);
        let party = || roster.iter().filter(|it| it.side != Side::Foe);
        let foes = || roster.iter().filter(|it| it.side == Side::Foe);
        if party().next().is_none() {
            refuse!("the party has nobody in it: `pc NAME` adds a character");
        }
        if !party().any(is_standing) {
            refuse!("nobody in the party is on their feet: `heal` or `rest` them first");
        }
        if !foes().any(is_standing) {
            refuse!("there is no foe to fight: `add NAME` brings one in, or forecast an encounter");
        }

        let living = roster
            .iter()
            .filter(|it| G::takes_turns(it) && !G::is_finished(it));
        let lacking = living.filter_map(|it| Some((it, G::lack(plans, it)?)));
        let lacking: Vec<_> = lacking.collect();
        let Some((first, lack)) = lacking.first() else {
            return Ok(());
        };
        let advice = match self.has_prepared_foes && first.side == Side::Foe {
            true => format!(
                "drop it from the encounter, and add it again with `{}`",
                lack.assignment
            ),
            false => lack.advice.clone(),
        };
        let mut names = without_repeats(lacking.iter().map(|(it, _)| kind_of(it)).collect());
        if names.len() > MOST_NAMED {
            names.splice(MOST_NAMED - 1.., ["others"]);
        }
        match &names[..] {
            [only] => refuse!("{only} has nothing to attack with: {advice}"),
            _ => refuse!(
                "{} have nothing to attack with. For {}: {advice}",
                listed(&names, "and"),
                first.name
            ),
        }
    }
}

/// A name that copies share.
pub(super) fn kind_of<G: Tactics>(creature: &Creature<G>) -> &str {
    match creature.is_pc() {
        true => &creature.name,
        false => creature.stem(),
    }
}

/// The party with its wounds and conditions, before initiative.
fn without_foes<G: Tactics>(
    mut state: State<G>,
    content: &G::Content,
) -> Result<State<G>, Refusal> {
    state.queue = Queue::default();
    let foes = state.campaign.roster.ids(|it| it.side == Side::Foe);
    // With nobody's turn, a foe that leaves starts no other's.
    state.campaign.fight.turn = None;
    let mut engine = Engine::new(state, content, Automatic(Random::new(Some(0)))).without_log();
    engine.play(vec![Action::Remove(foes)])?;

    let mut campaign = engine.into_run().state.campaign;
    if campaign.fight.is_on() {
        for who in campaign.roster.ids(|_| true) {
            if let Some(creature) = campaign.roster.get_mut(who) {
                creature.initiative = None;
                G::leave_fight(creature);
            }
        }
    }
    campaign.fight = Fight {
        vacancies: campaign.fight.vacancies,
        ..Fight::default()
    };
    Ok(State {
        campaign,
        queue: Queue::default(),
    })
}
