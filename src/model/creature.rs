use std::fmt;

use compact_str::CompactString;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Condition, Game, Pool, SharedList, is_default};
use crate::words::{Refusal, Slug, Text, refuse, vocabulary};

/// A creature's identity, never used twice in a campaign. A higher one was added later.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct CreatureId(pub u32);

/// A few creatures, such as an action's targets. Up to four need no allocation.
pub type Ids = smallvec::SmallVec<[CreatureId; 4]>;

impl CreatureId {
    /// A list of this one only.
    pub fn alone(self) -> Ids {
        Ids::from_slice(&[self])
    }
}

/// The letters that stand for a creature in commands. Never `d`, so that `d6` is always a die.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Tag(u16);

impl Tag {
    const D: Self = Self(3);

    /// `a` to `z`, then `aa`, `ab` and so on.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..26 + 26 * 26 + 26 * 26 * 26)
            .map(Self)
            .filter(|&tag| tag != Self::D)
    }

    pub fn read(letters: &str) -> Option<Self> {
        let letters = letters.to_ascii_lowercase();
        if !(1..=3).contains(&letters.len())
            || !letters.bytes().all(|byte| byte.is_ascii_lowercase())
        {
            return None;
        }
        let place = letters
            .bytes()
            .fold(0, |sum, letter| sum * 26 + u16::from(letter - b'a') + 1);
        Some(Self(place - 1)).filter(|&tag| tag != Self::D)
    }
}

impl fmt::Display for Tag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = std::iter::successors(Some(self.0), |place| (place / 26).checked_sub(1));
        let backwards: CompactString = places
            .map(|place| char::from(b'a' + (place % 26) as u8))
            .collect();
        f.pad(&backwards.chars().rev().collect::<CompactString>())
    }
}

impl TryFrom<String> for Tag {
    type Error = Refusal;

    fn try_from(letters: String) -> Result<Self, Refusal> {
        let Some(tag) = Self::read(&letters) else {
            refuse!("\"{letters}\" is no tag: use 1 to 3 letters, but not d")
        };
        Ok(tag)
    }
}

impl From<Tag> for String {
    fn from(tag: Tag) -> Self {
        tag.to_string()
    }
}

vocabulary! {
    /// Whose creature it is. Allies and foes are both the GM's to roll for.
    #[derive(Default)]
    Side, "side" { Pc = "pc", Ally = "ally", #[default] Foe = "foe" }
}

/// One row of the roster.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", deny_unknown_fields)]
pub struct Creature<G: Game> {
    pub id: CreatureId,
    pub tag: Tag,
    pub name: Text,
    /// The number that ends its name is part of that, as in `Warforged 7`, and not a copy's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub has_own_number: bool,
    pub side: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub initiative: Option<i32>,
    /// The first of the copies that were added together. They share one initiative.
    #[serde(default, skip_serializing_if = "is_default")]
    pub squad: Option<CreatureId>,
    /// Whose turn its own follows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub summoner: Option<CreatureId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    /// What the players know it as, if not by its name.
    #[serde(default, skip_serializing_if = "is_default")]
    pub public_name: Text,
    #[serde(deserialize_with = "checked_sheet::<G, _>")]
    pub sheet: G::Sheet,
    /// One entry for each source, so the same condition may stand twice with different timers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub conditions: SharedList<Condition<G>>,
    /// The pools that the GM has made.
    #[serde(default, skip_serializing_if = "is_default")]
    pub counters: SharedList<Pool>,
    /// How much is gone from each pool that its rules give it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spent: SharedList<(Slug, u32)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub note: Text,
}

/// Checking as it is read lets the error name the line.
fn checked_sheet<'de, G: Game, D: Deserializer<'de>>(from: D) -> Result<G::Sheet, D::Error> {
    let sheet = G::Sheet::deserialize(from)?;
    G::check(&sheet)
        .map(|()| sheet)
        .map_err(serde::de::Error::custom)
}

impl<G: Game> Creature<G> {
    /// A creature that has not joined a roster yet, and so has no id or tag of its own.
    pub fn new(name: Text, side: Side, sheet: G::Sheet) -> Self {
        Self {
            name,
            side,
            sheet,
            ..Self::default()
        }
    }

    pub fn is_pc(&self) -> bool {
        self.side == Side::Pc
    }

    /// Whether the two are on opposite sides. An ally is on the party's.
    pub fn opposes(&self, other: &Self) -> bool {
        (self.side == Side::Foe) != (other.side == Side::Foe)
    }

    /// One of several copies, such as `Goblin 2`: not worth a card.
    pub fn is_nameless(&self) -> bool {
        self.side == Side::Foe && self.stem() != &*self.name
    }

    /// Its name without the number of a copy.
    pub fn stem(&self) -> &str {
        match self.has_own_number {
            true => &self.name,
            false => split_number(&self.name).0,
        }
    }

    /// What the players call it, without the number of a copy. `None` while it is hidden.
    pub fn known_as(&self) -> Option<&str> {
        let own = if self.is_pc() {
            &self.name
        } else {
            self.stem()
        };
        (!self.hidden && !G::is_backstage(&self.sheet)).then_some(if self.public_name.is_empty() {
            own
        } else {
            &self.public_name
        })
    }

    /// Whether it was given this condition, as opposed to having it through another.
    pub fn holds(&self, id: &str) -> bool {
        self.conditions.iter().any(|condition| condition.id == *id)
    }

    pub fn lose(&mut self, id: &Slug) {
        self.conditions.retain(|condition| condition.id != *id);
    }

    /// It has spent nothing, and the GM counts nothing for it.
    pub fn has_full_pools(&self) -> bool {
        self.spent.is_empty() && self.counters.is_empty()
    }

    /// A full pool that its rules give it, as it now stands.
    pub fn what_is_left_of(&self, mut pool: Pool) -> Pool {
        let mut spent = self.spent.iter();
        if let Some((_, spent)) = spent.find(|(each, _)| each.is_of(&pool.name)) {
            pool.count = pool.count.saturating_sub(*spent);
        }
        pool
    }

    /// Sets what is left in one of its pools, whether the GM or its rules made that.
    pub fn set_count(&mut self, pool: &Pool, count: u32) {
        let id = pool.id();
        if let Some(counter) = self.counters.iter_mut().find(|each| each.id() == id) {
            counter.count = count;
            return;
        }
        self.spent.retain(|(each, _)| *each != id);
        let spent = pool.max.unwrap_or(count).saturating_sub(count);
        if spent > 0 {
            self.spent.push((id, spent));
            self.spent.sort();
        }
    }
}

/// `Rat 3` as `Rat` and 3. A name with no number counts as the first.
pub fn split_number(name: &str) -> (&str, u32) {
    let numbered = name
        .rsplit_once(' ')
        .and_then(|(stem, number)| Some((stem, number.parse::<u16>().ok()?.into())));
    numbered.unwrap_or((name, 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_run_through_the_alphabet_without_d() {
        let tags: Vec<String> = Tag::all().map(String::from).collect();
        assert_eq!(tags[..4], ["a", "b", "c", "e"]);
        assert_eq!(tags[24..27], ["z", "aa", "ab"]);
        assert!(Tag::all().all(|tag| Tag::read(&tag.to_string()) == Some(tag)));
    }
}
