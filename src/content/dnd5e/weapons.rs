//! The weapons of each edition, and their masteries.

use std::sync::LazyLock;

use serde::Deserialize;

use crate::content::asset;
use crate::model::dnd5e::{Amount, Damage, Edition, Feature, Step};
use crate::words::{Refusal, Slug, Text};

pub const UNARMED_STRIKE: &str = "Unarmed Strike";

static ARMORIES: [LazyLock<Result<Armory, Refusal>>; 2] = [
    LazyLock::new(|| asset!("dnd5e/weapons-2024.ron")),
    LazyLock::new(|| asset!("dnd5e/weapons-2014.ron")),
];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armory {
    pub weapons: Vec<Weapon>,
    /// What one who has two Light weapons can do with each.
    pub off_hand: WeaponTrick,
    #[serde(default)]
    pub masteries: Vec<WeaponTrick>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: Text,
    #[serde(default)]
    pub damage: Option<Damage>,
    /// Its dice in two hands.
    #[serde(default)]
    pub versatile: Option<Amount>,
    /// `None` for a Ranged weapon.
    #[serde(default)]
    pub reach: Option<u16>,
    #[serde(default)]
    pub range: Option<(u16, u16)>,
    #[serde(default)]
    pub is: Vec<Property>,
    #[serde(default)]
    pub mastery: Option<Text>,
    /// What a hit does besides its damage.
    #[serde(default)]
    pub hit: Vec<Step>,
    #[serde(default)]
    pub manual: Text,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
pub enum Property {
    Finesse,
    Heavy,
    Light,
    Monk,
    /// A Melee weapon that can be held in one hand.
    OneHanded,
    Ranged,
    /// An attack has Disadvantage on a target within 5 ft.
    Unwieldy,
}

/// A feature that is fitted to each weapon that has it. In it, `mod` is the weapon's ability
/// modifier if that is above 0, and `dc: Spell` goes by the same ability.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponTrick {
    /// Its steps are the weapon's attack, without `mod` in the damage.
    #[serde(default)]
    pub attacks_again: bool,
    pub feature: Feature,
}

impl Armory {
    pub fn of(edition: Edition) -> Result<&'static Self, Refusal> {
        ARMORIES[edition as usize].as_ref().map_err(Refusal::clone)
    }

    /// The edition's own weapons, and then those that only the other has. A character keeps its
    /// weapons when the edition changes.
    pub fn every_weapon(&'static self) -> impl Iterator<Item = &'static Weapon> {
        let armories = ARMORIES.iter();
        let of_any = armories
            .filter_map(|it| it.as_ref().ok())
            .flat_map(|it| &it.weapons);
        let is_foreign = |weapon: &&Weapon| self.weapons.iter().all(|own| own.name != weapon.name);
        self.weapons.iter().chain(of_any.filter(is_foreign))
    }

    pub fn weapon(&'static self, id: &Slug) -> Option<&'static Weapon> {
        self.every_weapon().find(|weapon| weapon.id() == *id)
    }

    /// The weapon that an attack is named for: `Longsword +1`, `Crossbow, Light`.
    pub fn weapon_in(&self, attack_name: &str) -> Option<&Weapon> {
        let name = attack_name.to_lowercase();
        let words: Vec<&str> = name.split(|c: char| !c.is_alphabetic()).collect();
        let is_named = |weapon: &&Weapon| weapon.id().split('-').all(|word| words.contains(&word));
        self.weapons.iter().find(is_named)
    }

    pub fn mastery(&self, name: &str) -> Option<&WeaponTrick> {
        self.masteries.iter().find(|it| it.feature.name == *name)
    }
}

impl Weapon {
    pub fn id(&self) -> Slug {
        Slug::new(&self.name)
    }

    pub fn is(&self, property: Property) -> bool {
        self.is.contains(&property)
    }
}
