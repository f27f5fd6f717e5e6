use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Creature, CreatureId, Game};

/// The creatures, in turn order: highest initiative first, and those without one last.
///
/// Copies of a roster share every creature that neither has changed, so a rule can cheaply work on a copy.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", transparent)]
pub struct Roster<G: Game>(Vec<Rc<Creature<G>>>);

impl<G: Game> FromIterator<Creature<G>> for Roster<G> {
    fn from_iter<I: IntoIterator<Item = Creature<G>>>(creatures: I) -> Self {
        Self(creatures.into_iter().map(Rc::new).collect())
    }
}

impl<G: Game> Roster<G> {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &Creature<G>> + ExactSizeIterator + Clone {
        self.0.iter().map(Rc::as_ref)
    }

    pub fn shared(&self) -> &[Rc<Creature<G>>] {
        &self.0
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ids(&self, wanted: impl Fn(&Creature<G>) -> bool) -> Vec<CreatureId> {
        self.iter().filter(|creature| wanted(creature)).map(|creature| creature.id).collect()
    }

    pub fn place(&self, id: CreatureId) -> Option<usize> {
        self.0.iter().position(|creature| creature.id == id)
    }

    pub fn at(&self, place: usize) -> Option<&Creature<G>> {
        self.0.get(place).map(Rc::as_ref)
    }

    pub fn get(&self, id: CreatureId) -> Option<&Rc<Creature<G>>> {
        self.0.iter().find(|creature| creature.id == id)
    }

    pub fn get_mut(&mut self, id: CreatureId) -> Option<&mut Creature<G>> {
        self.0.iter_mut().find(|creature| creature.id == id).map(Rc::make_mut)
    }

    /// Those that `other` lacks, or holds in another state.
    pub fn differing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Creature<G>> {
        let same = move |place: usize, own: &Rc<Creature<G>>| {
            let twin = other.0.get(place).filter(|twin| twin.id == own.id).or_else(|| other.get(own.id));
            twin.is_some_and(|twin| Rc::ptr_eq(own, twin) || own == twin)
        };
        self.0.iter().enumerate().filter(move |(place, own)| !same(*place, own)).map(|(_, own)| own.as_ref())
    }

    pub fn name(&self, id: CreatureId) -> &str {
        self.get(id).map_or("someone who left", |creature| &creature.name)
    }

    pub fn insert(&mut self, place: usize, creature: Rc<Creature<G>>) {
        self.0.insert(place.min(self.0.len()), creature);
    }

    pub fn remove(&mut self, id: CreatureId) -> Option<Rc<Creature<G>>> {
        self.place(id).map(|place| self.0.remove(place))
    }

    /// Keeps the order of creatures with equal keys.
    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(&Creature<G>) -> K) {
        self.0.sort_by_key(|creature| key(creature));
    }
}
