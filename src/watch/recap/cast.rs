//! Who may be named in a recap, and by what name.

use std::collections::{BTreeMap, HashMap};

use super::Reader;
use super::markdown::escaped;
use crate::model::{Campaign, CreatureId, Deed, Entry, Fact, Side, Who, split_number};
use crate::watch::Watched;

pub struct Cast {
    pub reader: Reader,
    /// Each creature as it last stood, so that hiding or renaming one covers its past too.
    latest: HashMap<CreatureId, Who>,
}

impl Cast {
    pub fn new<G: Watched>(campaign: &Campaign<G>, log: &[Entry], reader: Reader) -> Self {
        let logged = log.iter().flat_map(|entry| &entry.facts).flat_map(|fact| {
            let dealer = if let Deed::Hurt { by, .. } = &fact.deed { by.as_ref() } else { None };
            [&fact.who].into_iter().chain(dealer).cloned()
        });
        let everyone = logged.chain(campaign.roster.iter().map(|creature| creature.who()));
        Self { reader, latest: everyone.map(|who| (who.id, who)).collect() }
    }

    /// For the players, `None` if it was hidden then or is now.
    pub fn name<'a>(&'a self, then: &'a Who) -> Option<&'a str> {
        let now = self.latest.get(&then.id).unwrap_or(then);
        match self.reader {
            Reader::Gm => Some(&now.name),
            Reader::Players => then.public.as_ref().and(now.public.as_deref()),
        }
    }

    /// `Ogre`, `Goblin ×3`: those who left a scene, and those of a fight that is still on.
    pub fn foes<G: Watched>(&self, entries: &[Entry], present: Option<&Campaign<G>>) -> Vec<String> {
        let facts = entries.iter().filter(|entry| entry.round > 0).flat_map(|entry| &entry.facts);
        let left = facts.filter(|Fact { deed, .. }| *deed == Deed::TookPart).map(|fact| fact.who.clone());
        let roster = present.iter().flat_map(|campaign| campaign.roster.iter());
        let staying = roster.map(|creature| creature.who());
        let foes: Vec<Who> = left.chain(staying).filter(|who| who.side == Side::Foe).collect();
        let mut counts = BTreeMap::<_, usize>::new();
        for name in foes.iter().filter_map(|who| self.name(who)) {
            *counts.entry(if self.reader == Reader::Gm { split_number(name).0 } else { name }).or_default() += 1;
        }
        let counted = |(name, count)| if count == 1 { escaped(name) } else { format!("{} ×{count}", escaped(name)) };
        counts.into_iter().map(counted).collect()
    }
}
