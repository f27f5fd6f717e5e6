//! Who may be named in a recap, and by what name.

use std::collections::{BTreeMap, HashMap};

use super::Reader;
use super::markdown::escaped;
use crate::model::{
    CreatureId, Deed, LogEntry, Namesake, Seniority, Side, Who, numbered, split_number,
};
use crate::words::Text;

/// Everyone whom some lines of the log tell of, in their order.
pub fn mentioned(entries: &[LogEntry]) -> impl Iterator<Item = &Who> {
    entries
        .iter()
        .flat_map(|entry| &entry.facts)
        .flat_map(|fact| {
            let dealer = if let Deed::Hurt { by, .. } = &fact.deed {
                by.as_ref()
            } else {
                None
            };
            [&fact.who].into_iter().chain(dealer)
        })
}

/// The creatures of one scene that its reader may know of.
pub struct Cast<'a> {
    pub reader: Reader,
    members: BTreeMap<CreatureId, &'a Who>,
    names: HashMap<CreatureId, Text>,
}

impl<'a> Cast<'a> {
    /// `latest` is how each creature last stood, so that hiding or renaming one covers its past
    /// too.
    pub fn new(
        present: impl Iterator<Item = &'a Who>,
        latest: &HashMap<CreatureId, &'a Who>,
        reader: Reader,
    ) -> Self {
        let known = present
            .filter(|then| reader.may_know(then))
            .filter_map(|then| latest.get(&then.id).copied());
        let members: BTreeMap<_, _> = known
            .filter(|now| reader.may_know(now))
            .map(|now| (now.id, now))
            .collect();
        let names = match reader {
            Reader::Gm => members
                .values()
                .map(|who| (who.id, who.name.clone()))
                .collect(),
            Reader::Players => numbered(members.values().filter_map(|who| {
                Some(Namesake {
                    id: who.id,
                    side: who.side,
                    name: who.public.as_deref()?,
                    seniority: who.seniority.unwrap_or(Seniority::of(who.id)),
                })
            })),
        };
        Self {
            reader,
            members,
            names,
        }
    }

    /// For the players, `None` if it was hidden then or is now.
    pub fn name(&self, then: &Who) -> Option<&str> {
        self.names
            .get(&then.id)
            .filter(|_| self.reader.may_know(then))
            .map(AsRef::as_ref)
    }

    /// `Goblin ×3`, `Ogre`.
    pub fn side(&self, side: Side) -> Vec<String> {
        let mut counts = BTreeMap::<_, usize>::new();
        for who in self.members.values().filter(|who| who.side == side) {
            let public = who
                .public
                .as_deref()
                .filter(|_| self.reader == Reader::Players);
            *counts
                .entry(public.unwrap_or(split_number(&who.name).0))
                .or_default() += 1;
        }
        let counted = |(name, count)| {
            if count == 1 {
                escaped(name)
            } else {
                format!("{} ×{count}", escaped(name))
            }
        };
        counts.into_iter().map(counted).collect()
    }
}
