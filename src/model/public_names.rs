//! What the players call each creature. Copies are numbered among those in sight.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::{Campaign, CreatureId, Game, Side};
use crate::words::Text;

pub type PublicNames = HashMap<CreatureId, Text>;

/// When a creature came into sight. Of those with one name, the earliest has the lowest number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seniority {
    /// The last of its like to have joined in sight by then, which is most often itself.
    joined: CreatureId,
    /// Its place among those who were revealed after that one.
    revealed: u32,
}

impl Seniority {
    /// That of a creature which joined in sight.
    pub fn of(id: CreatureId) -> Self {
        Self {
            joined: id,
            revealed: 0,
        }
    }

    /// Right after this one, and before any that joins later.
    pub fn next(self) -> Self {
        Self {
            revealed: self.revealed.saturating_add(1),
            ..self
        }
    }
}

/// A creature that takes up a number among those of its name.
pub struct Namesake<'a> {
    pub id: CreatureId,
    pub side: Side,
    pub name: &'a str,
    pub seniority: Seniority,
}

impl<G: Game> Campaign<G> {
    /// What the players call each creature that they can see, or saw leave this fight.
    pub fn public_names(&self) -> PublicNames {
        let mut names = numbered(self.namesakes());
        for creature in self.roster.iter() {
            if creature.known_as().is_none() {
                names.remove(&creature.id);
            }
        }
        names
    }

    /// Those who have gone out of sight, and then those who are in it.
    pub fn namesakes(&self) -> impl Iterator<Item = Namesake<'_>> {
        let departed = self.fight.departed.iter();
        let departed = departed.map(|(id, name)| (*id, Side::Foe, &**name));
        let seen = self
            .roster
            .iter()
            .filter_map(|creature| Some((creature.id, creature.side, creature.known_as()?)));
        departed.chain(seen).map(|(id, side, name)| Namesake {
            id,
            side,
            name,
            seniority: self.fight.seniority(id, name).unwrap_or(Seniority::of(id)),
        })
    }
}

/// Numbers those of one name afresh, so that no gap tells of one that is left out. Player
/// characters get no number. A creature that is listed twice has the later name.
pub fn numbered<'a>(creatures: impl IntoIterator<Item = Namesake<'a>>) -> PublicNames {
    let mut alike = HashMap::<_, BTreeSet<_>>::new();
    let mut latest = HashMap::new();
    for each in creatures {
        let group = (each.name, (each.side == Side::Pc).then_some(each.id));
        let members = alike.entry(group).or_default();
        members.insert((each.seniority, each.id));
        latest.insert(each.id, group);
    }
    let whole_names: HashSet<&str> = alike.keys().map(|&(name, _)| name).collect();
    let mut names = PublicNames::new();
    for (group @ (name, _), members) in &alike {
        // Another may bear such a name in its own right.
        let is_free = |numbered: &String| !whole_names.contains(&**numbered);
        let numbered = (1_usize..).map(|number| format!("{name} {number}"));
        for ((_, id), numbered) in members.iter().zip(numbered.filter(is_free)) {
            if latest.get(id) != Some(group) {
                continue;
            }
            let name = match members.len() {
                1 => Text::new(name),
                _ => numbered.into(),
            };
            names.insert(*id, name);
        }
    }
    names
}
