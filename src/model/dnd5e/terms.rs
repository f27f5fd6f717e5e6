//! The game's small closed vocabularies.

use std::fmt;

use crate::words::{Refusal, Word, search, vocabulary};

vocabulary! {
    Ability, "ability" {
        Str = "str",
        Dex = "dex",
        Con = "con",
        Int = "int",
        Wis = "wis",
        Cha = "cha",
    }
}

impl Ability {
    pub const FULL_NAMES: [&str; 6] = [
        "strength",
        "dexterity",
        "constitution",
        "intelligence",
        "wisdom",
        "charisma",
    ];

    /// As a stat block prints it.
    pub fn capitals(self) -> &'static str {
        ["STR", "DEX", "CON", "INT", "WIS", "CHA"][self as usize]
    }

    /// Takes the full name as well as the short one.
    pub fn read(typed: &str) -> Result<Self, Refusal> {
        search(typed, Self::FULL_NAMES.into_iter().zip(Self::ALL))?
            .map_or_else(|| Self::parse(typed), |&ability| Ok(ability))
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.capitals())
    }
}

vocabulary! {
    DamageType, "damage type" {
        Acid = "acid",
        Bludgeoning = "bludgeoning",
        Cold = "cold",
        Fire = "fire",
        Force = "force",
        Lightning = "lightning",
        Necrotic = "necrotic",
        Piercing = "piercing",
        Poison = "poison",
        Psychic = "psychic",
        Radiant = "radiant",
        Slashing = "slashing",
        Thunder = "thunder",
    }
}

vocabulary! {
    Protection, "defence" {
        Resistant = "resist",
        Immune = "immune",
        Vulnerable = "vulnerable",
    }
}

vocabulary! {
    #[derive(Default)]
    Edition, "edition" { #[default] Of2024 = "2024", Of2014 = "2014" }
}

vocabulary! {
    /// Who makes Resolve saves and has a last stand.
    #[derive(Default)]
    ResolveFor, "resolve option" { #[default] All = "all", Named = "named", Pcs = "pcs", Off = "off" }
}

vocabulary! {
    /// A part of the Resolve table, with a die of its own.
    Group, "group" { Instantaneous = "instantaneous", Meltdown = "meltdown", Resolute = "resolute" }
}

vocabulary! {
    #[derive(Default)]
    Size, "size" {
        Tiny = "tiny",
        Small = "small",
        #[default] Medium = "medium",
        Large = "large",
        Huge = "huge",
        Gargantuan = "gargantuan",
    }
}

vocabulary! {
    /// What a blow may be that gets it past some defences of the 2014 rules.
    Weaponry, "kind of weapon" {
        Magical = "magical",
        Silvered = "silvered",
        Adamantine = "adamantine",
    }
}

vocabulary! {
    /// How a monster from a stat block gets its HP.
    #[derive(Default)]
    HitPoints, "hp option" { #[default] Average = "average", Rolled = "rolled" }
}

vocabulary! {
    CreatureType, "creature type" {
        Aberration = "aberration", Beast = "beast", Celestial = "celestial",
        Construct = "construct", Dragon = "dragon", Elemental = "elemental", Fey = "fey",
        Fiend = "fiend", Giant = "giant", Humanoid = "humanoid", Monstrosity = "monstrosity",
        Ooze = "ooze", Plant = "plant", Undead = "undead",
    }
}
