//! The one place that gathers what applies to a creature, and so says what each [`Modifier`] does.

use super::Cx;
use super::predicates::Situation;
use super::roll_modifiers::{RollChange, RollModifiers};
use super::table::{Giver, Table};
use crate::content::dnd5e::Content;
use crate::dice::{Dice, Mode};
use crate::model::dnd5e::{
    Ability, Condition, Creature, D20Test, DamageType, Dnd5e, Effects, Feature, Modifier,
    Predicate, Protection, Roll, Speed, Weaponry,
};
use crate::model::{Campaign, CreatureId, Serial};
use crate::words::Slug;

/// A creature with everything that bears on it: the source of its figures, for both the arithmetic
/// and its explanation.
pub struct InEffect<'a> {
    pub creature: &'a Creature,
    pub(super) table: Table<'a>,
    /// Each once, those that others bring included.
    pub conditions: Vec<Slug>,
    pub exhaustion: u8,
    pub states: States<'a>,
    /// The modifiers that only the GM can apply.
    pub reminders: Vec<&'a Modifier>,
    /// The conditions that give it triggers or features.
    pub(super) givers: Vec<Giver<'a>>,
    /// The condition that gives it duplicates, and how many are left.
    pub(super) duplicates: Option<(Serial, u8)>,
    /// The type that its attacks deal in the place of their first.
    pub(super) deals_as: Option<DamageType>,
    pub(super) spell_dc_change: i64,
    /// Damage calls for no save to keep these up.
    pub(super) unshakable_spells: Vec<&'a Slug>,
    /// Other dice for the extra damage of each of these.
    pub(super) extra_damage_dice: Vec<(&'a Slug, &'a Dice)>,
    pub(super) persistent_conditions: Vec<&'a Slug>,

    /// Each condition that is brought, after the name of what brings it.
    brought: Vec<(&'a str, &'a Slug)>,
    ac_change: i64,
    /// The least that its AC is before that change, and after it.
    base_ac: i64,
    least_ac: i64,
    max_hp_change: i64,
    speed_changes: Vec<Speed>,
    roll_changes: Vec<(&'a str, Roll, RollChange<'a>)>,
    /// With no type, it is for all damage.
    defences: Vec<(Protection, Option<DamageType>)>,
    condition_immunities: Vec<&'a Slug>,
    evasions: Vec<(&'a str, Ability)>,
    /// The names of the conditions whose sources it cannot harm.
    sparing: Vec<&'a str>,
    /// Modifiers whose predicates have not been found true so far.
    conditional: Vec<(&'a str, &'a [Predicate], &'a Modifier)>,
    /// How many of the conditions, and of the levels of Exhaustion, have had their rules added.
    conditions_added: usize,
    levels_added: usize,
}

/// The states that a creature can be in. Each holds the name of what puts it there.
#[derive(Default)]
pub struct States<'a> {
    pub incapacitated: Option<&'a str>,
    pub cannot_act: Option<&'a str>,
    pub cannot_react: Option<&'a str>,
    pub cannot_concentrate: Option<&'a str>,
    pub cannot_cast: Option<&'a str>,
    pub cannot_heal: Option<&'a str>,
    pub heals_most: Option<&'a str>,
    pub deals_half: Option<&'a str>,
    pub has_magic_weapons: Option<&'a str>,
    pub helpless: Option<&'a str>,
    pub unwilling: Option<&'a str>,
    max_hp_halved: Option<&'a str>,
    survives_at_zero: Option<&'a str>,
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

    pub(super) fn at(table: Table<'a>, creature: &'a Creature) -> Self {
        let first = Self::gather(table, creature, Vec::new());
        // An immunity may have turned up after the condition that it keeps off.
        let is_suspended = |id: &Slug| first.condition_immunities.contains(&id);
        match first.conditions.iter().any(is_suspended) {
            true => Self::gather(table, creature, first.condition_immunities),
            false => first,
        }
    }

    fn gather(
        table: Table<'a>,
        creature: &'a Creature,
        condition_immunities: Vec<&'a Slug>,
    ) -> Self {
        let mut in_effect = Self {
            creature,
            table,
            conditions: Vec::new(),
            exhaustion: creature.sheet.exhaustion,
            states: States::default(),
            reminders: Vec::new(),
            givers: Vec::new(),
            brought: Vec::new(),
            ac_change: 0,
            base_ac: 0,
            least_ac: 0,
            max_hp_change: 0,
            duplicates: None,
            deals_as: None,
            spell_dc_change: 0,
            unshakable_spells: Vec::new(),
            extra_damage_dice: Vec::new(),
            persistent_conditions: Vec::new(),
            speed_changes: Vec::new(),
            roll_changes: Vec::new(),
            defences: Vec::new(),
            condition_immunities,
            evasions: Vec::new(),
            sparing: Vec::new(),
            conditional: Vec::new(),
            conditions_added: 0,
            levels_added: 0,
        };
        in_effect.add_features(creature.sheet.block.all_features());
        if creature.sheet.life.is_down() {
            in_effect.note(&Slug::new("unconscious"));
        }
        for (place, held) in creature.conditions.iter().enumerate() {
            in_effect.add_instance(held, &creature.conditions[..place]);
        }
        in_effect.add_rules();
        in_effect.add_conditional(None);
        in_effect
    }

    /// The same creature, with the modifiers that hold only in this situation.
    pub(super) fn in_situation(mut self, situation: Situation) -> Self {
        self.add_conditional(Some(situation));
        self
    }

    /// The same creature, with some modifiers more.
    pub(super) fn with(mut self, source: &'a str, modifiers: &'a [Modifier]) -> Self {
        for modifier in modifiers {
            self.add(source, modifier);
        }
        self
    }

    fn add_features(&mut self, features: impl IntoIterator<Item = &'a Feature>) {
        for feature in features {
            for modifier in &feature.modifiers {
                self.add(&feature.name, modifier);
            }
        }
    }

    fn add_instance(&mut self, held: &'a Condition, earlier: &[Condition]) {
        if self.condition_immunities.contains(&&held.id) {
            return;
        }
        self.note(&held.id);
        if held.effects.is_instant() {
            return;
        }
        let name = self.table.name_of(held);
        // Of two castings of one spell, only the stronger or else the later changes anything.
        let strength = |of: &Condition| (of.effects.record.spell_level, of.serial);
        let is_outdone = held.effects.record.spell_level.is_some()
            && self
                .creature
                .conditions
                .iter()
                .any(|twin| twin.id == held.id && strength(twin) > strength(held));
        for modifier in held.effects.modifiers.iter().filter(|_| !is_outdone) {
            if let Modifier::Duplicates(count @ 1..) = *modifier {
                self.duplicates = Some((held.serial, count));
            }
            // A condition does not stack with itself, however many sources keep it up.
            let has_it =
                |twin: &Condition| twin.id == held.id && twin.effects.modifiers.contains(modifier);
            if held.effects.record.spell_level.is_some() || !earlier.iter().any(has_it) {
                self.add(name, modifier);
            }
        }
        self.add_giver(name, &held.effects, Some(held));
    }

    /// Adds what the tables say of each condition and each level of Exhaustion, which may bring
    /// more.
    fn add_rules(&mut self) {
        let Table {
            content, edition, ..
        } = self.table;
        loop {
            if let Some(id) = self.conditions.get(self.conditions_added) {
                self.conditions_added += 1;
                let held = self.creature.conditions.iter().find(|held| held.id == *id);
                if let Some(rule) = content.condition(id) {
                    self.add_effects(&rule.name, rule.effects_in(edition), held);
                }
            } else if self.levels_added < self.exhaustion.into() {
                self.levels_added += 1;
                if let Some(level) = content.exhaustion(edition).get(self.levels_added - 1) {
                    self.add_effects("Exhaustion", level, None);
                }
            } else {
                return;
            }
        }
    }

    fn add_effects(&mut self, name: &'a str, effects: &'a Effects, held: Option<&'a Condition>) {
        for modifier in &effects.modifiers {
            self.add(name, modifier);
        }
        self.add_giver(name, effects, held);
    }

    fn add_giver(&mut self, name: &'a str, effects: &'a Effects, held: Option<&'a Condition>) {
        let gives_nothing = effects.triggers.is_empty() && effects.features.is_empty();
        let is_the_same = |giver: &Giver| giver.name == name && giver.effects == effects;
        if !gives_nothing && !self.givers.iter().any(is_the_same) {
            self.givers.push(Giver {
                name,
                effects,
                held,
            });
            self.add_features(&effects.features);
        }
    }

    /// With no situation, only the predicates about the creature itself can be told.
    fn add_conditional(&mut self, situation: Option<Situation>) {
        loop {
            let holds = |(_, when, _): &(_, &[Predicate], _)| {
                let can_be_told =
                    situation.is_some() || when.iter().all(Predicate::is_about_itself);
                can_be_told && self.all_hold(when, situation.unwrap_or_default())
            };
            let Some(place) = self.conditional.iter().position(holds) else {
                return;
            };
            let (source, _, modifier) = self.conditional.remove(place);
            self.add(source, modifier);
            self.add_rules();
        }
    }

    fn add(&mut self, source: &'a str, modifier: &'a Modifier) {
        let enter = |state: &mut Option<&'a str>| *state = state.or(Some(source));
        let mut change_roll = |roll: &Roll, change| self.roll_changes.push((source, *roll, change));
        match modifier {
            Modifier::Adds(roll, dice) => change_roll(roll, RollChange::Adds(dice)),
            Modifier::Advantage(roll) => change_roll(roll, RollChange::Mode(Mode::Advantage)),
            Modifier::Disadvantage(roll) => change_roll(roll, RollChange::Mode(Mode::Disadvantage)),
            Modifier::NoAdvantage(roll) => change_roll(roll, RollChange::NoAdvantage),
            Modifier::CriticalDice(count) => {
                change_roll(&Roll::Damage, RollChange::CriticalDice(count.count()));
            }
            Modifier::DealsAs(kind) => self.deals_as = Some(*kind),
            Modifier::SpellDc(bonus) => self.spell_dc_change += i64::from(*bonus),
            Modifier::Persists(condition) => self.persistent_conditions.push(condition),
            Modifier::ExtraDamageOf(source, dice) => self.extra_damage_dice.push((source, dice)),
            Modifier::KeepsConcentration(spell) => self.unshakable_spells.push(spell),
            Modifier::Fails(roll) => change_roll(roll, RollChange::Fails),
            Modifier::Brings(other) => {
                if !self.is_immune_to(other) {
                    self.brought.push((source, other));
                    self.note(other);
                }
            }
            Modifier::Exhaustion => self.exhaustion = self.exhaustion.saturating_add(1),
            Modifier::Ac(change) => self.ac_change += i64::from(*change),
            Modifier::BaseAc(base) => {
                let dex = self.creature.sheet.scores.modifier(Ability::Dex);
                self.base_ac = self.base_ac.max(i64::from(*base) + i64::from(dex));
            }
            Modifier::LeastAc(least) => self.least_ac = self.least_ac.max((*least).into()),
            Modifier::MaxHp(change) => self.max_hp_change += change.bonus(),
            Modifier::NoHealing => enter(&mut self.states.cannot_heal),
            Modifier::HealsMost => enter(&mut self.states.heals_most),
            Modifier::DealsHalf => enter(&mut self.states.deals_half),
            Modifier::MagicWeapons => enter(&mut self.states.has_magic_weapons),
            // They are counted on an instance, so `add_instance` takes them.
            Modifier::Duplicates(_) => self.reminders.push(modifier),
            Modifier::NoReactions => {
                enter(&mut self.states.cannot_react);
                self.reminders.push(modifier);
            }
            Modifier::NoSpells => {
                enter(&mut self.states.cannot_cast);
                self.reminders.push(modifier);
            }
            Modifier::VulnerableTo(kind) => {
                self.defences.push((Protection::Vulnerable, Some(*kind)))
            }
            Modifier::Speed(change) => self.speed_changes.push(*change),
            Modifier::HalvesMaxHp => enter(&mut self.states.max_hp_halved),
            Modifier::Helpless => enter(&mut self.states.helpless),
            Modifier::NoActions => {
                enter(&mut self.states.incapacitated);
                enter(&mut self.states.cannot_act);
                enter(&mut self.states.cannot_react);
                enter(&mut self.states.cannot_concentrate);
            }
            Modifier::OnlyReactions => {
                enter(&mut self.states.cannot_act);
                self.reminders.push(modifier);
            }
            Modifier::LosesTurn => {
                enter(&mut self.states.cannot_act);
                enter(&mut self.states.cannot_react);
                self.reminders.push(modifier);
            }
            Modifier::NoConcentration => enter(&mut self.states.cannot_concentrate),
            Modifier::Resists(kind) => self.defences.push((Protection::Resistant, Some(*kind))),
            Modifier::ResistsAll => self.defences.push((Protection::Resistant, None)),
            Modifier::ImmuneToDamage(kind) => self.defences.push((Protection::Immune, Some(*kind))),
            Modifier::ImmuneTo(condition) => self.condition_immunities.push(condition),
            Modifier::Evades(ability) => self.evasions.push((source, *ability)),
            Modifier::SurvivesAtZero => enter(&mut self.states.survives_at_zero),
            Modifier::SparesSource => {
                self.sparing.push(source);
                self.reminders.push(modifier);
            }
            Modifier::Unwilling => {
                enter(&mut self.states.unwilling);
                self.reminders.push(modifier);
            }
            Modifier::Reminder(_) => self.reminders.push(modifier),
            Modifier::When(when, inner) => self.conditional.push((source, when, inner)),
        }
    }

    fn note(&mut self, condition: &Slug) {
        if !self.conditions.contains(condition) {
            self.conditions.push(condition.clone());
        }
    }

    /// Those on its sheet, and then those that its conditions grant.
    pub fn features(&self) -> impl Iterator<Item = &'a Feature> {
        let granted = self.givers.iter().flat_map(|giver| &giver.effects.features);
        self.creature.sheet.block.all_features().chain(granted)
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

    pub fn max_hp(&self) -> u32 {
        let changed = i64::from(self.creature.sheet.max_hp) + self.max_hp_change;
        let whole = changed.clamp(1, crate::limits::AMOUNT.into()) as u32;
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

    /// A creature that only flies or swims has a walking Speed of 0, and still moves.
    pub(super) fn is_immobile(&self) -> bool {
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

    pub(super) fn cannot_harm(&self, other: CreatureId) -> bool {
        let conditions = self.creature.conditions.iter();
        let from_other = conditions.filter(|held| held.source == Some(other));
        let mut givers = from_other.flat_map(|held| self.table.with_brought(held));
        !self.sparing.is_empty() && givers.any(|(_, giver)| self.sparing.contains(&giver.name))
    }

    /// What bears on one of its rolls.
    pub fn on(&self, roll: Roll) -> RollModifiers<'a> {
        let mut modifiers = RollModifiers::default();
        for &(source, rolls, change) in &self.roll_changes {
            if rolls.covers(roll) {
                modifiers.add(source, change);
            }
        }
        modifiers
    }

    pub fn save(&self, ability: Ability, dc: i64) -> D20Test {
        let modifier = Dice::flat(self.creature.sheet.save_modifier(ability).into());
        self.on(Roll::Save(ability))
            .test(Some(ability), &modifier, Some(dc))
    }
}
