//! From the types of format 1 to the model.

mod correction;
mod dnd5e;
mod l5r;
mod queue;
mod settle;

use std::sync::Arc;

use super::shapes;
use crate::model::{
    Answer, Arrival, Campaign, Condition, Creature, CreatureId, Data, Encounter, Fight, Game,
    Options, Pool, Profile, State,
};
use crate::rules::Rules;
pub use dnd5e::Old5e;
pub use l5r::OldL5r;
pub use queue::{Numbering, history_step};
pub use settle::{Settled, Settler};

/// The parts of format 1 that differ from game to game, and what each has become.
pub trait OldGame: Clone + Default + PartialEq {
    type Now: Rules;

    type Sheet: Data;
    type Effect: Data;
    type Action: Data;
    type Options: Data + Default;
    type House: Data + Default;

    fn sheet(old: &Self::Sheet) -> <Self::Now as Game>::Sheet;

    /// Puts a condition's own effects in their places.
    fn add_effects(old: &[Self::Effect], condition: &mut Condition<Self::Now>);

    fn options(old: &Self::Options) -> <Self::Now as Game>::Options;

    fn house(old: &Self::House) -> <Self::Now as Game>::House;

    /// `None` for an answer that is not this game's own.
    fn answer(old: &shapes::Answer) -> Option<Answer<Self::Now>>;

    /// The actions that go on from where an old one stood. It may ready the campaign for them.
    fn actions(
        old: &Self::Action,
        campaign: &mut Campaign<Self::Now>,
    ) -> Vec<<Self::Now as Game>::Action>;

    /// Fills in what a creature now has, and its old sheet held.
    fn finish_creature(_old: &Self::Sheet, _creature: &mut Creature<Self::Now>) {}

    /// Fills in what depends on several creatures.
    fn finish_campaign(_campaign: &mut Campaign<Self::Now>) {}
}

pub fn state<O: OldGame>(mut campaign: Campaign<O::Now>, old: &shapes::Queue<O>) -> State<O::Now> {
    let queue = queue::queue(old, &mut campaign);
    O::finish_campaign(&mut campaign);
    State { campaign, queue }
}

pub fn campaign<O: OldGame>(old: &shapes::Campaign<O>) -> Campaign<O::Now> {
    Campaign {
        roster: old.roster.iter().map(creature).map(Arc::new).collect(),
        encounters: encounters(&old.encounters),
        house: Arc::new(O::house(&old.house)),
        ..empty_campaign(&old.options, old.fight.clone(), old.last_id)
    }
}

/// One with no creatures, encounters or house rules.
pub fn empty_campaign<O: OldGame>(
    old_options: &shapes::Options<O>,
    fight: Fight,
    last_id: CreatureId,
) -> Campaign<O::Now> {
    Campaign {
        options: options(old_options),
        fight,
        last_id,
        ..Campaign::default()
    }
}

fn options<O: OldGame>(old: &shapes::Options<O>) -> Options<O::Now> {
    Options {
        dice: old.dice,
        game: O::options(&old.game),
    }
}

pub fn creature<O: OldGame>(old: &shapes::Creature<O>) -> Creature<O::Now> {
    let mut creature = Creature {
        id: old.id,
        tag: old.tag,
        initiative: old.initiative,
        squad: old.squad,
        summoner: old.summoner,
        hidden: old.hidden,
        public_name: old.public_name.clone(),
        conditions: old.conditions.iter().map(condition).collect(),
        counters: old.counters.iter().map(counter).collect(),
        note: old.note.clone(),
        ..Creature::new(old.name.clone(), old.side, O::sheet(&old.sheet))
    };
    O::finish_creature(&old.sheet, &mut creature);
    creature
}

fn condition<O: OldGame>(old: &shapes::Condition<O>) -> Condition<O::Now> {
    let mut condition = Condition {
        label: old.label.clone(),
        timer: old.timer,
        ..Condition::new(&old.id)
    };
    O::add_effects(&old.effects, &mut condition);
    condition
}

fn counter(old: &shapes::Counter) -> Pool {
    Pool {
        name: old.name.clone(),
        count: old.count,
        max: old.max,
        refill: None,
    }
}

pub fn encounters<O: OldGame>(old: &[shapes::Encounter<O>]) -> Arc<Vec<Encounter<O::Now>>> {
    let encounter = |old: &shapes::Encounter<O>| Encounter {
        name: old.name.clone(),
        groups: old.groups.iter().map(arrival).collect(),
    };
    Arc::new(old.iter().map(encounter).collect())
}

fn arrival<O: OldGame>(old: &shapes::Arrival<O>) -> Arrival<O::Now> {
    Arrival {
        creature: creature(&old.creature),
        count: old.count,
    }
}

pub fn profile<O: OldGame>(old: &shapes::Profile<O>) -> Profile<O::Now> {
    Profile {
        name: old.name.clone(),
        about: old.about.clone(),
        side: old.side,
        sheet: O::sheet(&old.sheet),
        note: old.note.clone(),
        imported: old.imported,
        ..Profile::default()
    }
}
