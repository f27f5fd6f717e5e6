use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Ability, Block, Challenge, Cost, DamageType, Feature, HEADS, Harm, Limit, Protection, Size,
    TrueForm, Weaponry, check,
};
use crate::limits;
use crate::model::{
    CreatureId, Pool, Refill, Serial, SharedList, TriggerId, check_length, is_default,
};
use crate::words::{Refusal, Slug, Text, refuse};

/// A creature's own figures, before any condition changes them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Sheet {
    pub hp: u32,
    pub max_hp: u32,
    /// What its conditions add to that, kept here so that a file's `hp` can be checked.
    #[serde(skip_serializing_if = "is_default")]
    pub max_hp_raised_by: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub temp_hp: u32,
    pub ac: u8,
    pub speed: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub scores: Scores,
    /// Save modifiers that differ from the ability's.
    #[serde(skip_serializing_if = "is_default")]
    pub saves: SharedList<(Ability, i16)>,
    /// The initiative modifier, if it differs from DEX.
    #[serde(skip_serializing_if = "is_default")]
    pub init: Option<i16>,
    #[serde(skip_serializing_if = "is_default")]
    pub defences: SharedList<Defence>,
    #[serde(skip_serializing_if = "is_default")]
    pub condition_immunities: SharedList<Slug>,
    #[serde(skip_serializing_if = "is_default")]
    pub life: Life,
    /// Levels of its own. One that belongs to a condition comes and goes with that.
    #[serde(skip_serializing_if = "is_default")]
    pub exhaustion: u8,
    /// Overrules the usual: player characters make death saves, and others die at 0 HP.
    #[serde(skip_serializing_if = "is_default")]
    pub death_saves: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    pub exempt_from_resolve: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub last_stand_spent: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub size: Size,
    /// What it goes back to, while it is in another form.
    #[serde(skip_serializing_if = "is_default")]
    pub true_form: Option<Arc<TrueForm>>,
    #[serde(skip_serializing_if = "is_default")]
    pub concentration: Option<Casting>,
    /// The types of damage that it has taken since its last turn started.
    #[serde(skip_serializing_if = "is_default")]
    pub recently_took: Vec<DamageType>,
    /// The damage of each type in the present turn, if it has a trait that counts that.
    #[serde(skip_serializing_if = "is_default")]
    pub taken_this_turn: SharedList<Harm>,
    /// The heads that it had as its last turn ended, if those are not its stat block's.
    #[serde(skip_serializing_if = "is_default")]
    pub heads: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub in_lair: bool,
    /// The features of others that it has grown immune to, until a Long Rest.
    #[serde(skip_serializing_if = "is_default")]
    pub grown_immune: SharedList<TriggerId>,
    /// This row is no creature, but the turn of that one's lair.
    #[serde(skip_serializing_if = "is_default")]
    pub lair_of: Option<CreatureId>,
    /// Shared between copies, so that a rule's copy of a creature is cheap.
    #[serde(skip_serializing_if = "is_default")]
    pub block: Arc<Block>,
}

impl Default for Sheet {
    fn default() -> Self {
        Self {
            hp: 0,
            max_hp: 0,
            temp_hp: 0,
            ac: 10,
            speed: 30,
            level: None,
            scores: Scores::default(),
            saves: SharedList::default(),
            init: None,
            defences: SharedList::default(),
            condition_immunities: SharedList::default(),
            life: Life::Up,
            exhaustion: 0,
            death_saves: None,
            exempt_from_resolve: false,
            last_stand_spent: false,
            size: Size::Medium,
            true_form: None,
            max_hp_raised_by: 0,
            concentration: None,
            recently_took: Vec::new(),
            grown_immune: SharedList::default(),
            taken_this_turn: SharedList::default(),
            heads: None,
            in_lair: false,
            lair_of: None,
            block: Arc::default(),
        }
    }
}

impl Sheet {
    /// The pools that its stat block and these features give it, each full.
    pub fn full_pools<'a>(&self, features: impl IntoIterator<Item = &'a Feature>) -> Vec<Pool> {
        self.full_pools_called(features, &|_| true)
    }

    /// Only those whose names are wanted. The others are never made.
    pub fn full_pools_called<'a>(
        &self,
        features: impl IntoIterator<Item = &'a Feature>,
        is_wanted: &dyn Fn(&str) -> bool,
    ) -> Vec<Pool> {
        let mut pools: Vec<Pool> = Vec::new();
        let mut add = |name: &str, make: &dyn Fn() -> Option<Pool>| {
            if is_wanted(name) && pools.iter().all(|each| each.name != *name) {
                pools.extend(make());
            }
        };
        let mut add_of_feature = |feature: &Feature| {
            if let Some((limit, name)) = self.limit_of(feature).zip(feature.pool_name()) {
                add(name, &|| Some(limit.pool(name)));
            }
        };
        features.into_iter().for_each(&mut add_of_feature);
        // What it has spent stays spent while it is in another form.
        let own = &self.true_sheet().block;
        if self.true_form.is_some() {
            own.all_features().for_each(add_of_feature);
        }
        for pool in &own.worked_out.pools {
            add(&pool.name, &|| Some(pool.clone()));
        }
        for (_, name, max, refill) in self.slot_maxima() {
            add(name, &|| Some(Pool::full(name, max.into(), refill)));
        }
        for known in self.spells().filter(|it| matches!(it.cost, Cost::Uses(_))) {
            add(&known.spell, &|| known.own_pool());
        }

        let legendary_actions = self
            .legendary_actions_of(&self.block)
            .max(self.legendary_actions_of(own));
        if legendary_actions > 0 && is_wanted("Legendary Actions") {
            let max = legendary_actions.into();
            pools.push(Pool::full("Legendary Actions", max, Refill::Turn));
        }
        if is_wanted(HEADS)
            && let Some((printed, _)) = self.block.features.iter().find_map(Feature::heads)
        {
            let heads = self.heads.unwrap_or(printed).into();
            pools.push(Pool {
                refill: None,
                ..Pool::full(HEADS, heads, Refill::Long)
            });
        }
        if self.lair_of.is_none() && is_wanted("Reaction") {
            pools.push(Pool::full("Reaction", 1, Refill::Turn));
        }
        pools
    }

    /// A feature's limit, where the creature now is.
    pub fn limit_of(&self, feature: &Feature) -> Option<Limit> {
        let limit = feature.limit?;
        let uses_here = feature.uses_in_lair.filter(|_| self.in_lair);
        Some(uses_here.map_or(limit, |uses| limit.with_uses(uses)))
    }

    /// Its uses a round, where it now is.
    pub fn legendary_actions(&self) -> u8 {
        self.legendary_actions_of(&self.block)
    }

    fn legendary_actions_of(&self, block: &Block) -> u8 {
        match self.in_lair && block.legendary_actions_in_lair > 0 {
            true => block.legendary_actions_in_lair,
            false => block.legendary_actions,
        }
    }

    pub fn save_modifier(&self, ability: Ability) -> i16 {
        let mut saves = self.saves.iter().chain(&self.block.worked_out.saves);
        let listed = saves.find(|&&(listed, _)| listed == ability);
        listed.map_or(self.scores.modifier(ability), |&(_, modifier)| modifier)
    }

    pub fn set_save_modifier(&mut self, ability: Ability, modifier: Option<i16>) {
        self.saves.retain(|&(listed, _)| listed != ability);
        self.saves
            .extend(modifier.map(|modifier| (ability, modifier)));
        self.saves.sort_unstable();
    }

    pub fn initiative_modifier(&self) -> i16 {
        self.init.unwrap_or(self.scores.modifier(Ability::Dex))
    }

    /// By its challenge rating, or else its level.
    pub fn proficiency(&self) -> i16 {
        let by_level = 2 + i16::from(self.level.unwrap_or(1).saturating_sub(1) / 4);
        self.block.cr.map_or(by_level, Challenge::proficiency)
    }

    /// At 0 HP, with its fate not yet decided.
    pub fn is_falling(&self) -> bool {
        self.hp == 0 && self.life == Life::Up
    }

    pub fn is_dead(&self) -> bool {
        self.life == Life::Dead
    }

    pub(super) fn check(&self) -> Result<(), Refusal> {
        if !(1..=limits::AMOUNT).contains(&self.max_hp) {
            refuse!(
                "max_hp: {} is not from 1 to {}",
                self.max_hp,
                limits::AMOUNT
            );
        }
        if self.hp > self.max_hp.saturating_add(self.max_hp_raised_by) {
            refuse!("hp: {} is above max_hp: {}", self.hp, self.max_hp);
        }
        if self.hp > 0 && self.life != Life::Up {
            refuse!(
                "hp: {} does not go with being {}; take out `life`, or make hp 0",
                self.hp,
                self.life.word()
            );
        }
        check_length("actions and traits", &self.block.features)?;
        self.block.spellcasting.check()?;
        self.block.worked_out.spellcasting.check()?;
        if let Some(true_form) = &self.true_form {
            true_form.sheet.check()?;
        }
        self.block.all_features().try_for_each(check::feature)
    }
}

/// A spell that a creature is concentrating on.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Casting {
    pub spell: Text,
    #[serde(default)]
    pub serial: Serial,
    /// It ends once no condition is tied to it. One that is only declared stays.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ends_when_empty: bool,
    /// The targets that it has yet to land on, as when a save has been put off.
    #[serde(default, skip_serializing_if = "is_default")]
    pub landing_on: Vec<CreatureId>,
}

/// STR, DEX, CON, INT, WIS and CHA.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Scores(pub [u8; 6]);

impl Default for Scores {
    fn default() -> Self {
        Self([10; 6])
    }
}

impl Scores {
    pub fn get(self, ability: Ability) -> u8 {
        self.0[ability as usize]
    }

    pub fn set(&mut self, ability: Ability, score: u8) {
        self.0[ability as usize] = score;
    }

    pub fn modifier(self, ability: Ability) -> i16 {
        (i16::from(self.get(ability)) - 10).div_euclid(2)
    }
}

/// Resistance, immunity or vulnerability to one type of damage.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defence {
    pub is: Protection,
    pub to: DamageType,
    /// A blow that is any of these passes it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub unless: Vec<Weaponry>,
}

/// `Dying` and `Stable` are at 0 HP. So is `Up`, for as long as a last stand is being decided.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Life {
    #[default]
    Up,
    Dying {
        successes: u8,
        failures: u8,
    },
    Stable,
    Dead,
}

impl Life {
    pub const FALLEN: Self = Self::Dying {
        successes: 0,
        failures: 0,
    };

    pub fn word(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Dying { .. } => "dying",
            Self::Stable => "stable",
            Self::Dead => "dead",
        }
    }

    pub fn is_down(self) -> bool {
        matches!(self, Self::Dying { .. } | Self::Stable)
    }

    /// Death saves passed and failed.
    pub fn death_saves(self) -> (u8, u8) {
        match self {
            Self::Dying {
                successes,
                failures,
            } => (successes, failures),
            _ => (0, 0),
        }
    }
}
