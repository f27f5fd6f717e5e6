use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Creature, CreatureId, Encounter, Fight, Game, Queue, Roster, Serial, Who, check_length,
    is_default,
};
use crate::limits;
use crate::words::{Refusal, Text, refuse, vocabulary};

/// Everything that is saved and undone: the campaign, and the actions that have yet to finish.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct State<G: Game> {
    pub campaign: Campaign<G>,
    pub queue: Queue<G>,
}

/// What the rules see and change.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Campaign<G: Game> {
    #[serde(default)]
    pub options: Options<G>,
    #[serde(default)]
    pub fight: Fight,
    pub roster: Roster<G>,
    /// The highest id ever handed out.
    pub last_id: CreatureId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub last_serial: Serial,
    #[serde(default, skip_serializing_if = "is_default")]
    pub encounters: Arc<Vec<Encounter<G>>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub house: Arc<G::House>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", default, deny_unknown_fields)]
pub struct Options<G: Game> {
    pub dice: DicePolicy,
    pub game: G::Options,
}

vocabulary! {
    /// Which rolls are asked for, rather than made by the program.
    #[derive(Default)]
    DicePolicy, "dice option" { #[default] Players = "players", Auto = "auto", Ask = "ask" }
}

impl<G: Game> Campaign<G> {
    pub fn acting(&self) -> Option<&Creature<G>> {
        self.roster.get(self.fight.turn?).map(AsRef::as_ref)
    }

    pub fn next_serial(&mut self) -> Serial {
        self.last_serial.0 = self.last_serial.0.wrapping_add(1);
        self.last_serial
    }

    /// A creature as it stands, for the log.
    pub fn who(&self, creature: &Creature<G>) -> Who {
        let public = creature.known_as();
        Who {
            id: creature.id,
            name: creature.name.clone(),
            public: public.map(Text::new),
            seniority: public.and_then(|name| self.fight.seniority(creature.id, name)),
            side: creature.side,
            nameless: creature.is_nameless(),
        }
    }

    /// What the players call each creature, if they can see it.
    pub fn known_as(&self) -> BTreeMap<CreatureId, Option<Text>> {
        let name = |creature: &Creature<G>| (creature.id, creature.known_as().map(Text::new));
        self.roster.iter().map(name).collect()
    }

    /// Checks structure, not rules: what every rule takes for granted.
    pub fn check(&self) -> Result<(), Refusal> {
        if self.roster.len() > limits::CREATURES {
            refuse!("the roster holds at most {} creatures", limits::CREATURES);
        }
        if self.encounters.len() > limits::ROWS {
            refuse!("a campaign holds at most {} encounters", limits::ROWS);
        }
        let is_unsound = |encounter: &&Encounter<G>| {
            encounter.headcount() > limits::CREATURES
                || encounter.groups.iter().any(|group| group.count == 0)
        };
        if let Some(encounter) = self.encounters.iter().find(is_unsound) {
            refuse!(
                "{} must have at most {} creatures, and no count of 0",
                encounter.name,
                limits::CREATURES
            );
        }
        let mut ids = HashSet::new();
        let mut tags = HashSet::new();
        let mut names = HashSet::new();
        for creature in self.roster.iter() {
            let Creature { id, tag, name, .. } = creature;
            if !ids.insert(id) {
                refuse!("{name} has id: {}, as another creature does", id.0);
            }
            if !names.insert(&**name) {
                refuse!("two creatures have name: \"{name}\"");
            }
            if !tags.insert(tag) {
                refuse!("{name} has tag: \"{tag}\", as another creature does");
            }
            check_creature(creature).map_err(|why| Refusal::new(format!("{name}: {why}")))?;
        }
        match self.fight.turn {
            Some(id)
                if !ids.contains(&id)
                    && self.fight.vacancies.iter().all(|vacancy| vacancy.id != id) =>
            {
                refuse!("turn: {} is the id of no creature in the roster", id.0)
            }
            _ => Ok(()),
        }
    }
}

fn check_creature<G: Game>(creature: &Creature<G>) -> Result<(), Refusal> {
    check_length("conditions", &creature.conditions)?;
    check_length("counters", &creature.counters)?;
    for condition in &creature.conditions {
        G::check_effects(&condition.effects)?;
    }
    G::check(&creature.sheet)
}
