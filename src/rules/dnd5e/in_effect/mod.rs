//! A creature with all that applies to it, and the figures that follow. `gathering` finds that.

mod gathered;
mod gathering;

use std::ops::{Deref, DerefMut};

use super::Cx;
use super::roll_modifiers::{RollChange, RollModifiers};
use super::table::{Giver, Table};
use crate::content::dnd5e::Content;
use crate::dice::{Dice, Mode};
use crate::model::dnd5e::{
    Ability, Condition, Creature, D20Test, DamageType, Dnd5e, Feature, Predicate, Protection, Roll,
    Speed, Weaponry,
};
use crate::model::{Campaign, CreatureId};
use crate::words::Slug;
use gathered::Gathered;
pub(super) use gathered::States;

/// A creature with everything that bears on it: the source of its figures, for both the arithmetic
/// and its explanation.
pub struct InEffect<'a> {
    pub creature: &'a Creature,
    pub(super) table: Table<'a>,
    /// `None` if nothing bears on it, as is so for most monsters.
    gathered: Option<Box<Gathered<'a>>>,
}

impl<'a> Deref for InEffect<'a> {
    type Target = Gathered<'a>;

    fn deref(&self) -> &Gathered<'a> {
        static NOTHING: Gathered = Gathered::NOTHING;
        self.gathered.as_deref().unwrap_or(&NOTHING)
    }
}

/// The first write allocates, so a creature with nothing on it costs nothing.
impl<'a> DerefMut for InEffect<'a> {
    fn deref_mut(&mut self) -> &mut Gathered<'a> {
        self.gathered
            .get_or_insert_with(|| Box::new(Gathered::NOTHING))
    }
}

impl<'a> Cx<'a> {
    pub(super) fn table(&self) -> Table<'a> {
        Table::of(&self.campaign, self.content)
    }

    pub(super) fn in_effect<'b>(&self, creature: &'b Creature) -> InEffect<'b>
    where
        'a: 'b,
    {
        InEffect::at(self.table(), creature)
    }
}

impl<'a> InEffect<'a> {
    pub fn of(campaign: &Campaign<Dnd5e>, content: &'a Content, creature: &'a Creature) -> Self {
        Self::at(Table::of(campaign, content), creature)
    }

    /// Those on its sheet, and then those that its conditions grant.
    pub fn features(&self) -> impl Iterator<Item = &'a Feature> {
        let own = self.creature.sheet.block.all_features();
        own.chain(self.granted_features())
    }

    pub fn granted_features(&self) -> impl Iterator<Item = &'a Feature> {
        self.givers.iter().flat_map(|giver| &giver.effects.features)
    }

    pub fn feature_called(&self, name: &str) -> Option<&'a Feature> {
        let block = &self.creature.sheet.block;
        let is_it = |feature: &&Feature| feature.name == *name;
        let of_class = || block.worked_out.features.iter().find(is_it);
        let own = block.feature(name).or_else(of_class);
        own.or_else(|| self.granted_features().find(is_it))
    }

    /// The condition that grants one of its features, if any does.
    pub(super) fn granter_of(&self, feature: &Feature) -> Option<&'a Condition> {
        let grants_it = |giver: &&Giver| {
            giver
                .effects
                .features
                .iter()
                .any(|each| std::ptr::eq(each, feature))
        };
        self.givers.iter().find(grants_it)?.held
    }

    /// The predicates of the modifiers that wait for a situation.
    pub(super) fn open_predicates(&self) -> impl Iterator<Item = &'a Predicate> {
        self.conditional.iter().flat_map(|&(_, when, _)| when)
    }

    pub(super) fn bringer_of(&self, condition: &Slug) -> Option<&'a str> {
        let found = self.brought.iter().find(|(_, each)| *each == condition);
        found.map(|&(source, _)| source)
    }

    pub fn is_immune_to(&self, condition: &Slug) -> bool {
        self.creature.sheet.condition_immunities.contains(condition)
            || self.condition_immunities.contains(&condition)
    }

    pub fn ac(&self) -> i64 {
        let base = self.base_ac.max(self.creature.sheet.ac.into());
        (base + self.ac_change).max(self.least_ac)
    }

    /// Its HP maximum before any halving.
    pub(super) fn whole_max_hp(&self) -> u32 {
        let changed = i64::from(self.creature.sheet.max_hp) + self.max_hp_change;
        changed.clamp(1, crate::limits::AMOUNT.into()) as u32
    }

    pub fn max_hp(&self) -> u32 {
        let whole = self.whole_max_hp();
        match self.states.max_hp_halved {
            Some(_) => (whole / 2).max(1),
            None => whole,
        }
    }

    pub fn speed(&self) -> i64 {
        let base = i64::from(self.creature.sheet.speed);
        let added = self.speed_changes.iter().map(|change| match change {
            Speed::HalfAgain => base / 2,
            Speed::Feet(feet) => i64::from(*feet),
            Speed::Zero | Speed::Halved | Speed::Doubled => 0,
        });
        let mut speed = (base + added.sum::<i64>()).max(0);
        if self.speed_changes.contains(&Speed::Doubled) {
            speed *= 2;
        }
        if self.speed_changes.contains(&Speed::Halved) {
            speed /= 2;
        }
        if self.speed_changes.contains(&Speed::Zero) {
            0
        } else {
            speed
        }
    }

    /// What has become of its speeds of flying, swimming and the like, which are kept as words.
    pub fn other_speeds(&self) -> Vec<String> {
        let has = |change| self.speed_changes.contains(&change);
        if self.creature.sheet.block.speeds.is_empty() {
            return Vec::new();
        }
        if has(Speed::Zero) {
            return vec!["0".into()];
        }
        // A gain is often a class's, which those words may have in them already.
        let losses = self.speed_changes.iter().map(|change| match change {
            Speed::Feet(feet) => i64::from(*feet).min(0),
            _ => 0,
        });
        let lost: i64 = losses.sum();
        let mut changes = Vec::from_iter((lost < 0).then(|| lost.to_string()));
        changes.extend(has(Speed::Doubled).then(|| "doubled".into()));
        changes.extend(has(Speed::Halved).then(|| "halved".into()));
        changes
    }

    /// A creature that only flies or swims has a walking Speed of 0, and still moves.
    pub fn is_immobile(&self) -> bool {
        let sheet = &self.creature.sheet;
        let never_walks = sheet.speed == 0 && !sheet.block.speeds.is_empty();
        self.speed_changes.contains(&Speed::Zero) || (self.speed() == 0 && !never_walks)
    }

    pub fn is_bloodied(&self) -> bool {
        self.creature.sheet.hp <= self.max_hp() / 2
    }

    pub fn dies_at_zero(&self) -> bool {
        !super::makes_death_saves(self.creature) && self.states.survives_at_zero.is_none()
    }

    /// Damage with no type passes everything but resistance to all damage.
    pub fn is(
        &self,
        protection: Protection,
        to: Option<DamageType>,
        weaponry: &[Weaponry],
    ) -> bool {
        let by_sheet = self.creature.sheet.defences.iter().any(|defence| {
            let is_passed = defence.unless.iter().any(|kind| weaponry.contains(kind));
            defence.is == protection && Some(defence.to) == to && !is_passed
        });
        by_sheet
            || self.defences.contains(&(protection, to))
            || self.defences.contains(&(protection, None))
    }

    /// The name of what lets it evade damage on a save with this ability.
    pub(super) fn evades(&self, ability: Ability) -> Option<&'a str> {
        let found = self.evasions.iter().find(|(_, each)| *each == ability);
        found.map(|&(source, _)| source)
    }

    pub fn cannot_harm(&self, other: CreatureId) -> bool {
        if self.sparing.is_empty() {
            return false;
        }
        let conditions = self.creature.conditions.iter();
        let from_other = conditions.filter(|held| held.source == Some(other));
        let mut givers = from_other.flat_map(|held| self.table.with_brought(held));
        givers.any(|(_, giver)| self.sparing.contains(&giver.name))
    }

    /// What bears on one of its rolls.
    pub fn on(&self, roll: Roll) -> RollModifiers<'a> {
        self.on_roll_that_is(&[roll])
    }

    /// Likewise for a roll of several kinds at once, as a STR check to escape is.
    pub(super) fn on_roll_that_is(&self, kinds: &[Roll]) -> RollModifiers<'a> {
        let mut modifiers = RollModifiers::default();
        for &(source, rolls, change) in &self.roll_changes {
            if kinds.iter().any(|&roll| rolls.covers(roll)) {
                modifiers.add(source, change);
            }
        }
        modifiers
    }

    pub fn save(&self, ability: Ability, dc: i64) -> D20Test {
        self.save_as(Roll::Save(ability), ability, dc, None)
    }

    /// `roll` is the narrowest kind of roll that the save is, and `called` is what the GM has said.
    pub(super) fn save_as(
        &self,
        roll: Roll,
        ability: Ability,
        dc: i64,
        called: Option<Mode>,
    ) -> D20Test {
        let modifier = Dice::flat(self.creature.sheet.save_modifier(ability).into());
        let mut modifiers = self.on(roll);
        if let Some(mode) = called {
            modifiers.add("GM", RollChange::Mode(mode));
        }
        modifiers.test(Some(ability), &modifier, Some(dc))
    }
}
