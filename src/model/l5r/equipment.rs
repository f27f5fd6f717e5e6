use serde::{Deserialize, Serialize};

use super::{Reach, Skill};
use crate::model::is_default;
use crate::words::{Slug, Text, vocabulary};

vocabulary! {
    Quality, "quality" {
        Ceremonial = "ceremonial", Concealable = "concealable", Cumbersome = "cumbersome", Durable = "durable",
        Mundane = "mundane", Prepare = "prepare", RazorEdged = "razor-edged", Resplendent = "resplendent",
        Sacred = "sacred", Snaring = "snaring", Subtle = "subtle", Unholy = "unholy", Wargear = "wargear",
        /// No quality in the books, which say it in words: the weapon deals supernatural damage.
        Supernatural = "supernatural",
    }
}

vocabulary! {
    /// The harm that an item has taken.
    #[derive(Default)]
    Wear, "state" { #[default] Whole = "whole", Damaged = "damaged", Destroyed = "destroyed" }
}

vocabulary! {
    #[derive(Default)]
    Readiness, "state" {
        #[default] Ready = "ready",
        Sheathed = "sheathed",
        /// It has the quality Prepare, and has been used.
        Unloaded = "unloaded",
    }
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
    pub range: Reach,
    pub damage: u8,
    pub deadliness: u8,
    /// It starts in the first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grips: Vec<Grip>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub qualities: Vec<Quality>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub wear: Wear,
    #[serde(default, skip_serializing_if = "is_default")]
    pub readiness: Readiness,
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
    pub range: Option<Reach>,
    #[serde(skip_serializing_if = "is_default")]
    pub skill: Option<Skill>,
}

impl Grip {
    /// A throw is `grip=2` too, but needs only one hand.
    pub fn needs_both_hands(&self) -> bool {
        self.hands > 1 && self.skill.is_none()
    }
}

impl Weapon {
    /// One that is known only by its figures.
    pub fn plain(name: Text, skill: Skill, range: Reach, damage: u8, deadliness: u8) -> Self {
        Self {
            name,
            skill,
            range,
            damage,
            deadliness,
            grips: Vec::new(),
            qualities: Vec::new(),
            wear: Wear::Whole,
            readiness: Readiness::Ready,
        }
    }

    pub fn id(&self) -> Slug {
        Slug::new(&self.name)
    }

    pub fn is_damaged(&self) -> bool {
        self.wear == Wear::Damaged
    }

    pub fn is_usable(&self) -> bool {
        self.wear != Wear::Destroyed
    }

    pub fn is_in_hand(&self) -> bool {
        self.is_usable() && self.readiness != Readiness::Sheathed
    }

    pub fn has(&self, quality: Quality) -> bool {
        self.qualities.contains(&quality)
    }

    /// Returns what became of it: `Katana is Damaged`.
    pub fn take_damage(&mut self) -> String {
        let outcome = self.wear.worsen(&mut self.qualities);
        format!("{} {outcome}", self.name)
    }

    /// That grip, or its first if it has no such grip.
    pub fn grip(&self, hands: Option<u8>) -> Option<&Grip> {
        let asked_for = self.grips.iter().find(|grip| Some(grip.hands) == hands);
        asked_for.or(self.grips.first())
    }

    /// Its figures in that grip.
    pub fn gripped(&self, hands: Option<u8>) -> Self {
        let Some(grip) = self.grip(hands) else {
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
            readiness: self.readiness,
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
