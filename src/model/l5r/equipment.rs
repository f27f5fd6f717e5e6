use serde::{Deserialize, Serialize};

use super::Skill;
use crate::model::is_default;
use crate::words::{Slug, Text, vocabulary};

vocabulary! {
    Quality, "quality" {
        Ceremonial = "ceremonial", Concealable = "concealable", Cumbersome = "cumbersome", Durable = "durable",
        Mundane = "mundane", Prepare = "prepare", RazorEdged = "razor-edged", Resplendent = "resplendent",
        Snaring = "snaring", Subtle = "subtle", Wargear = "wargear",
        /// No quality in the books, which say it in words: the weapon deals supernatural damage.
        Supernatural = "supernatural",
    }
}

vocabulary! {
    /// The harm that an item has taken.
    #[derive(Default)]
    Wear, "state" { #[default] Whole = "whole", Damaged = "damaged", Destroyed = "destroyed" }
}

impl Wear {
    /// Damages an item, and says what became of it. A Durable one loses that quality instead.
    fn worsen(&mut self, qualities: &mut Vec<Quality>) -> &'static str {
        if *self == Self::Whole && qualities.contains(&Quality::Durable) {
            qualities.retain(|&quality| quality != Quality::Durable);
            return "is no longer Durable";
        }
        if *self == Self::Whole {
            *self = Self::Damaged;
            "is Damaged"
        } else {
            *self = Self::Destroyed;
            "is Destroyed"
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: Text,
    pub skill: Skill,
    pub range: (u8, u8),
    pub damage: u8,
    pub deadliness: u8,
    /// It starts in the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grips: Vec<Grip>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub qualities: Vec<Quality>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: Wear,
}

/// One way to hold a weapon, and what that changes.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grip {
    /// What `grip=` calls it: the number of hands, or 2 for a throw.
    pub hands: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub damage: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub deadliness: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub adds: Vec<Quality>,
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<(u8, u8)>,
    #[serde(skip_serializing_if = "is_default")]
    pub skill: Option<Skill>,
}

impl Weapon {
    pub fn id(&self) -> Slug {
        Slug::new(&self.name)
    }

    pub fn is_damaged(&self) -> bool {
        self.wear == Wear::Damaged
    }

    pub fn is_usable(&self) -> bool {
        self.wear != Wear::Destroyed
    }

    pub fn has(&self, quality: Quality) -> bool {
        self.qualities.contains(&quality)
    }

    /// Returns what became of it: `Katana is Damaged`.
    pub fn take_damage(&mut self) -> String {
        let outcome = self.wear.worsen(&mut self.qualities);
        format!("{} {outcome}", self.name)
    }

    /// Its figures in that grip, or in its first if it has no such grip.
    pub fn gripped(&self, hands: Option<u8>) -> Self {
        let asked_for = self.grips.iter().find(|grip| Some(grip.hands) == hands);
        let Some(grip) = asked_for.or(self.grips.first()) else {
            return self.clone();
        };
        Self {
            name: self.name.clone(),
            skill: grip.skill.unwrap_or(self.skill),
            range: grip.range.unwrap_or(self.range),
            damage: self.damage.saturating_add(grip.damage),
            deadliness: self.deadliness.saturating_add(grip.deadliness),
            grips: vec![Grip {
                hands: grip.hands,
                ..Grip::default()
            }],
            qualities: [&self.qualities[..], &grip.adds].concat(),
            wear: self.wear,
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armor {
    pub name: Text,
    pub physical: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub supernatural: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub qualities: Vec<Quality>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: Wear,
}

impl Armor {
    /// Armor that is known only by its figures.
    pub fn plain(physical: u8, supernatural: u8) -> Self {
        Self {
            name: "Armor".into(),
            physical,
            supernatural,
            qualities: Vec::new(),
            wear: Wear::Whole,
        }
    }

    /// `lacquered` for Lacquered armor.
    pub fn id(&self) -> Slug {
        Slug::new(self.name.strip_suffix(" armor").unwrap_or(&self.name))
    }

    pub fn is_usable(&self) -> bool {
        self.wear != Wear::Destroyed
    }

    /// Returns what became of it: `Lacquered armor is Damaged`.
    pub fn take_damage(&mut self) -> String {
        let outcome = self.wear.worsen(&mut self.qualities);
        format!("{} {outcome}", self.name)
    }

    pub fn resistance(&self, supernatural: bool) -> u8 {
        let whole = if supernatural {
            self.supernatural
        } else {
            self.physical
        };
        match self.wear {
            Wear::Whole => whole,
            Wear::Damaged => whole.saturating_sub(2),
            Wear::Destroyed => 0,
        }
    }
}
