use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Creature, CreatureId, Game};

/// Creatures on one page. Changing a creature copies its page and the list of pages, so both are
/// kept short.
const PAGE: usize = 32;

type Page<G> = Arc<[Arc<Creature<G>>]>;

/// Where a creature is stored. It stays the same when the order changes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Slot(usize);

/// It changes whenever one of a roster's creatures may have.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Revision(u64);

/// The creatures, in turn order: highest initiative first, and those without one last.
///
/// Every action works on a copy of the roster. Copies share all that neither has changed, so an
/// action on one creature costs about as much in a crowd as in a duel.
#[derive(Debug, Clone, Default)]
pub struct Roster<G: Game> {
    pages: Arc<[Page<G>]>,
    /// The id of the creature in each slot. They rise.
    ids: Arc<[CreatureId]>,
    /// The last of those, as far back as they follow one another. That is often all of them.
    last_ids: Range<u32>,
    order: Arc<[Slot]>,
    revision: Revision,
}

impl<G: Game> Roster<G> {
    fn stored(&self, Slot(slot): Slot) -> &Arc<Creature<G>> {
        &self.pages[slot / PAGE][slot % PAGE]
    }

    #[inline]
    fn slot_of(&self, id: CreatureId) -> Option<Slot> {
        if self.last_ids.contains(&id.0) {
            let from_the_end = (self.last_ids.end - id.0) as usize;
            return Some(Slot(self.ids.len() - from_the_end));
        }
        self.ids.binary_search(&id).ok().map(Slot)
    }

    /// It is quicker than a search in turn order.
    pub fn any(&self, mut wanted: impl FnMut(&Creature<G>) -> bool) -> bool {
        let mut pages = self.pages.iter();
        pages.any(|page| page.iter().any(|creature| wanted(creature)))
    }

    /// Whether any of its creatures has a condition.
    pub fn has_conditions(&self) -> bool {
        self.any(|creature| !creature.conditions.is_empty())
    }

    pub fn iter(
        &self,
    ) -> impl DoubleEndedIterator<Item = &Creature<G>> + ExactSizeIterator + Clone {
        self.shared().map(Arc::as_ref)
    }

    pub fn shared(
        &self,
    ) -> impl DoubleEndedIterator<Item = &Arc<Creature<G>>> + ExactSizeIterator + Clone {
        self.order.iter().map(|&slot| self.stored(slot))
    }

    pub fn len(&self) -> usize {
        self.order.len()
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn ids(&self, wanted: impl Fn(&Creature<G>) -> bool) -> Vec<CreatureId> {
        // Mostly there are none.
        if !self.any(&wanted) {
            return Vec::new();
        }
        self.iter()
            .filter(|creature| wanted(creature))
            .map(|creature| creature.id)
            .collect()
    }

    pub fn ids_in_order(&self) -> impl Iterator<Item = CreatureId> {
        self.order.iter().map(|&Slot(slot)| self.ids[slot])
    }

    pub fn place(&self, id: CreatureId) -> Option<usize> {
        let own = self.slot_of(id)?;
        self.order.iter().position(|&slot| slot == own)
    }

    pub fn at(&self, place: usize) -> Option<&Creature<G>> {
        self.order
            .get(place)
            .map(|&slot| self.stored(slot).as_ref())
    }

    pub fn get(&self, id: CreatureId) -> Option<&Arc<Creature<G>>> {
        self.slot_of(id).map(|slot| self.stored(slot))
    }

    pub fn get_mut(&mut self, id: CreatureId) -> Option<&mut Creature<G>> {
        let Slot(slot) = self.slot_of(id)?;
        self.revision.0 += 1;
        let page = Arc::make_mut(&mut self.pages).get_mut(slot / PAGE)?;
        Arc::make_mut(page).get_mut(slot % PAGE).map(Arc::make_mut)
    }

    /// Those that `other` lacks, or holds in another state.
    pub fn differing_from<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Creature<G>> {
        let is_same = |own: &Arc<Creature<G>>| {
            other
                .get(own.id)
                .is_some_and(|twin| Arc::ptr_eq(own, twin) || own == twin)
        };
        self.shared()
            .filter(move |own| !is_same(own))
            .map(Arc::as_ref)
    }

    /// Whether one is a copy of the other, and neither has been changed since.
    pub fn is_shared_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.pages, &other.pages) && Arc::ptr_eq(&self.order, &other.order)
    }

    pub fn name(&self, id: CreatureId) -> &str {
        self.get(id)
            .map_or("someone who left", |creature| &creature.name)
    }

    pub fn insert(&mut self, place: usize, creature: Arc<Creature<G>>) {
        let mut creatures: Vec<_> = self.shared().cloned().collect();
        creatures.insert(place.min(creatures.len()), creature);
        self.refill(creatures);
    }

    fn refill(&mut self, creatures: Vec<Arc<Creature<G>>>) {
        *self = Self {
            revision: Revision(self.revision.0 + 1),
            ..creatures.into_iter().collect()
        };
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// `place` counts the others, as if this one had been taken out first.
    pub fn move_to(&mut self, id: CreatureId, place: usize) {
        let Some(from) = self.place(id) else { return };
        let order = Arc::make_mut(&mut self.order);
        let to = place.min(order.len() - 1);
        match from < to {
            true => order[from..=to].rotate_left(1),
            false => order[to..=from].rotate_right(1),
        }
    }

    pub fn retain(&mut self, stays: impl Fn(&Creature<G>) -> bool) {
        let staying = self.shared().filter(|creature| stays(creature));
        self.refill(staying.cloned().collect());
    }

    /// Keeps the order of creatures with equal keys.
    pub fn sort_by_key<K: Ord>(&mut self, key: impl Fn(&Creature<G>) -> K) {
        let mut order = self.order.to_vec();
        order.sort_by_key(|&slot| key(self.stored(slot)));
        self.order = order.into();
    }
}

impl<G: Game> FromIterator<Arc<Creature<G>>> for Roster<G> {
    fn from_iter<I: IntoIterator<Item = Arc<Creature<G>>>>(creatures: I) -> Self {
        let mut by_id: Vec<_> = creatures.into_iter().enumerate().collect();
        by_id.sort_by_key(|(_, creature)| creature.id);
        let mut order = vec![Slot(0); by_id.len()];
        for (slot, &(place, _)) in by_id.iter().enumerate() {
            order[place] = Slot(slot);
        }
        let stored: Vec<_> = by_id.into_iter().map(|(_, creature)| creature).collect();
        let ids: Arc<[_]> = stored.iter().map(|creature| creature.id).collect();
        Self {
            pages: stored.chunks(PAGE).map(Page::from).collect(),
            last_ids: last_run_of(&ids).unwrap_or_default(),
            ids,
            order: order.into(),
            revision: Revision::default(),
        }
    }
}

/// `None` if there are no ids, or the last is as high as an id can be.
fn last_run_of(ids: &[CreatureId]) -> Option<Range<u32>> {
    let mut runs = ids.chunk_by(|one, next| one.0.checked_add(1) == Some(next.0));
    let run = runs.next_back()?;
    Some(run.first()?.0..run.last()?.0.checked_add(1)?)
}

impl<G: Game> PartialEq for Roster<G> {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl<G: Game> Serialize for Roster<G> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.iter())
    }
}

impl<'de, G: Game> Deserialize<'de> for Roster<G> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Ok(Vec::<Arc<Creature<G>>>::deserialize(from)?
            .into_iter()
            .collect())
    }
}
