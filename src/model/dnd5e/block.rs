//! The parts of a stat block that a fight never changes.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Character, CreatureType, Feature, FromFile, Spellcasting, WorkedOut};
use crate::dice::Dice;
use crate::model::is_default;
use crate::words::{Refusal, Text, Word, refuse};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Block {
    /// Its creature type: `Giant`, `Humanoid (goblinoid)`.
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub cr: Option<Challenge>,
    #[serde(skip_serializing_if = "is_default")]
    pub hit_dice: Option<Dice>,
    /// Those besides walking: `fly 80, swim 40`.
    #[serde(skip_serializing_if = "is_default")]
    pub speeds: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub senses: Text,
    #[serde(skip_serializing_if = "is_default")]
    pub skills: Text,
    /// Defences that the rules cannot apply, for the GM to.
    #[serde(skip_serializing_if = "is_default")]
    pub other_defences: Text,
    /// In its System Reference Document.
    #[serde(skip_serializing_if = "is_default")]
    pub page: Option<u16>,
    /// Uses a round.
    #[serde(skip_serializing_if = "is_default")]
    pub legendary_actions: u8,
    /// In their place while it is in its lair, unless this is 0.
    #[serde(skip_serializing_if = "is_default")]
    pub legendary_actions_in_lair: u8,
    /// Its traits, and its actions of every kind.
    #[serde(skip_serializing_if = "is_default")]
    pub features: Vec<Feature>,
    #[serde(skip_serializing_if = "is_default")]
    pub spellcasting: Spellcasting,
    #[serde(skip_serializing_if = "is_default")]
    pub character: Character,
    #[serde(skip_serializing_if = "is_default")]
    pub worked_out: WorkedOut,
    #[serde(skip_serializing_if = "is_default")]
    pub from_file: Option<Arc<FromFile>>,
}

impl Block {
    /// Its own, and then those of its class and its weapons that it has none in the place of.
    pub fn all_features(&self) -> impl Iterator<Item = &Feature> {
        self.features_that(|_| true)
    }

    /// Some of [`Self::all_features`]. Those that are not wanted cost next to nothing.
    pub fn features_that(
        &self,
        is_wanted: impl Fn(&Feature) -> bool + Copy,
    ) -> impl Iterator<Item = &Feature> {
        let own = self.features.iter().filter(move |it| is_wanted(it));
        let worked_out = self.worked_out.features.iter();
        own.chain(worked_out.filter(move |it| is_wanted(it) && self.feature(&it.name).is_none()))
    }

    /// A quick test, which also counts a feature that another has replaced.
    pub fn might_have(&self, is_it: impl Fn(&Feature) -> bool) -> bool {
        self.features.iter().any(&is_it) || self.worked_out.features.iter().any(&is_it)
    }

    pub fn has_more_uses_in_lair(&self) -> bool {
        let has_more = |feature: &Feature| feature.uses_in_lair.is_some();
        self.legendary_actions_in_lair > 0 || self.features.iter().any(has_more)
    }

    pub fn sees_through_illusions(&self) -> bool {
        self.sense("blindsight")
            .or(self.sense("truesight"))
            .is_some()
    }

    /// One of its senses, with its reach: `blindsight 60`.
    pub fn sense(&self, name: &str) -> Option<&str> {
        let mut senses = self.senses.split([',', ';']).map(str::trim);
        senses.find(|it| it.to_lowercase().contains(name))
    }

    /// One that names no type, as a character seldom does, is a Humanoid.
    pub fn creature_type(&self) -> CreatureType {
        let kind = self.kind.to_lowercase();
        let named = CreatureType::ALL
            .iter()
            .filter_map(|&each| Some((kind.find(each.word())?, each)));
        named.min().map_or(CreatureType::Humanoid, |(_, each)| each)
    }

    /// Whether a word of its type is this one: the `elf` of `Humanoid (elf)`.
    pub fn has_tag(&self, tag: &str) -> bool {
        let mut words = self.kind.split([' ', ',', '(', ')']);
        words.any(|word| word.eq_ignore_ascii_case(tag))
    }

    pub fn feature(&self, name: &str) -> Option<&Feature> {
        self.features.iter().find(|feature| feature.name == *name)
    }

    /// Adds a feature, in the place of any that has its name.
    pub fn put(&mut self, feature: Feature) {
        match self
            .features
            .iter_mut()
            .find(|each| each.name == feature.name)
        {
            Some(old) => *old = feature,
            None => self.features.push(feature),
        }
    }
}

/// A challenge rating, as its place in 0, 1/8, 1/4, 1/2, 1, 2 and so on to 30.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Challenge(u8);

impl Challenge {
    const BELOW_ONE: [[&str; 3]; 4] = [
        ["0", "0", "0"],
        ["1/8", "0.125", "⅛"],
        ["1/4", "0.25", "¼"],
        ["1/2", "0.5", "½"],
    ];

    /// At CR 0, for a creature that can do harm.
    pub fn xp(self) -> u32 {
        const XP: [u32; 34] = [
            10, 25, 50, 100, 200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900, 7200, 8400,
            10000, 11500, 13000, 15000, 18000, 20000, 22000, 25000, 33000, 41000, 50000, 62000,
            75000, 90000, 105000, 120000, 135000, 155000,
        ];
        XP[usize::from(self.0)]
    }

    /// The next rating up, if there is one.
    pub fn one_higher(self) -> Self {
        const HIGHEST: u8 = 33;
        Self(HIGHEST.min(self.0 + 1))
    }

    /// Rounded down.
    pub fn whole(self) -> u8 {
        self.0.saturating_sub(3)
    }

    pub fn proficiency(self) -> i16 {
        2 + i16::from(self.0.saturating_sub(4) / 4)
    }
}

impl std::str::FromStr for Challenge {
    type Err = Refusal;

    fn from_str(typed: &str) -> Result<Self, Refusal> {
        let text = typed.trim().trim_end_matches(".0");
        match (
            Self::BELOW_ONE
                .iter()
                .position(|forms| forms.contains(&text)),
            text.parse::<u8>(),
        ) {
            (Some(place), _) => Ok(Self(place as u8)),
            (_, Ok(rating @ 1..=30)) => Ok(Self(rating + 3)),
            _ => refuse!("\"{typed}\" is no challenge rating: give 0, 1/8, 1/4, 1/2, or 1 to 30"),
        }
    }
}

impl fmt::Display for Challenge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match Self::BELOW_ONE.get(usize::from(self.0)) {
            Some([fraction, ..]) => f.pad(fraction),
            None => (self.0 - 3).fmt(f),
        }
    }
}

impl TryFrom<String> for Challenge {
    type Error = Refusal;

    fn try_from(text: String) -> Result<Self, Refusal> {
        text.parse()
    }
}

impl From<Challenge> for String {
    fn from(rating: Challenge) -> Self {
        rating.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rating_gives_xp_and_proficiency() {
        for (typed, shown, xp, proficiency) in [
            ("0.25", "1/4", 50, 2),
            ("4", "4", 1100, 2),
            ("5.0", "5", 1800, 3),
            ("30", "30", 155_000, 9),
        ] {
            let rating: Challenge = typed.parse().unwrap();
            assert_eq!(
                (
                    rating.to_string().as_str(),
                    rating.xp(),
                    rating.proficiency()
                ),
                (shown, xp, proficiency)
            );
        }
    }
}
