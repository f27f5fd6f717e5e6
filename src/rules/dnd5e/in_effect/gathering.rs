//! The one place that gathers what applies to a creature, and so says what each [`Modifier`] does.

use super::InEffect;
use crate::dice::Mode;
use crate::model::Rest;
use crate::model::dnd5e::{
    Ability, Condition, Creature, Effects, Feature, FormHp, Modifier, Predicate, Protection, Roll,
};
use crate::rules::dnd5e::life::is_awake_at_zero;
use crate::rules::dnd5e::predicates::Situation;
use crate::rules::dnd5e::roll_modifiers::RollChange;
use crate::rules::dnd5e::table::{Giver, Table};
use crate::words::Slug;

fn has_nothing_to_gather(creature: &Creature) -> bool {
    let sheet = &creature.sheet;
    creature.conditions.is_empty()
        && sheet.exhaustion == 0
        && !sheet.life.is_down()
        && !sheet
            .block
            .might_have(|feature| !feature.modifiers.is_empty())
}

impl<'a> InEffect<'a> {
    pub(in crate::rules::dnd5e) fn at(table: Table<'a>, creature: &'a Creature) -> Self {
        match has_nothing_to_gather(creature) {
            true => Self::bare(table, creature),
            false => Self::gather_all(table, creature),
        }
    }

    fn bare(table: Table<'a>, creature: &'a Creature) -> Self {
        Self {
            creature,
            table,
            gathered: None,
        }
    }

    fn gather_all(table: Table<'a>, creature: &'a Creature) -> Self {
        let first = Self::gather(table, creature, Vec::new());
        // An immunity may have turned up after the condition that it keeps off.
        let is_suspended = |id: &Slug| first.condition_immunities.contains(&id);
        match first.conditions.iter().any(is_suspended) {
            true => Self::gather(table, creature, first.condition_immunities.clone()),
            false => first,
        }
    }

    fn gather(
        table: Table<'a>,
        creature: &'a Creature,
        condition_immunities: Vec<&'a Slug>,
    ) -> Self {
        let mut in_effect = Self::bare(table, creature);
        in_effect.exhaustion = creature.sheet.exhaustion;
        in_effect.condition_immunities = condition_immunities;
        let block = &creature.sheet.block;
        in_effect.add_features(block.features_that(|it| !it.modifiers.is_empty()));
        if creature.sheet.life.is_down() && !is_awake_at_zero(creature) {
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
    pub(in crate::rules::dnd5e) fn in_situation(mut self, situation: Situation) -> Self {
        if !self.conditional.is_empty() {
            self.add_conditional(Some(situation));
        }
        self
    }

    /// The same creature, with some modifiers more.
    pub(in crate::rules::dnd5e) fn with(
        mut self,
        source: &'a str,
        modifiers: &'a [Modifier],
    ) -> Self {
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
        // Of two castings of one spell, only the stronger or else the later changes a figure.
        let strength = |of: &Condition| (of.effects.record.spell_level, of.serial);
        let is_a_spell = held.effects.record.is_a_lasting_spell();
        let is_outdone = is_a_spell
            && self
                .creature
                .conditions
                .iter()
                .any(|twin| twin.id == held.id && strength(twin) > strength(held));
        // A form's HP are its own, whatever was done to its bearer's before.
        let form = self
            .creature
            .sheet
            .true_form
            .as_ref()
            .filter(|it| it.hp == FormHp::Lent);
        let is_from_before_the_form = form.is_some_and(|form| held.serial < form.condition);
        let counts = |modifier: &&Modifier| match modifier {
            Modifier::Brings(_) => true,
            Modifier::MaxHp(_) if is_from_before_the_form => false,
            _ => !is_outdone,
        };
        for modifier in held.effects.modifiers.iter().filter(counts) {
            if let Modifier::Duplicates(count @ 1..) = *modifier {
                self.duplicates = Some((held.serial, count));
            }
            // A condition does not stack with itself, however many sources keep it up.
            let has_it =
                |twin: &Condition| twin.id == held.id && twin.effects.modifiers.contains(modifier);
            if is_a_spell || !earlier.iter().any(has_it) {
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
                let held = self.creature.conditions.iter().find(|held| held.id == *id);
                let rule = content.condition(id);
                self.conditions_added += 1;
                if let Some(rule) = rule {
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
        let counts = || effects.record.stacks || !self.givers.iter().any(is_the_same);
        if !gives_nothing && counts() {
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
            Modifier::NoNaturalHealing => enter(&mut self.states.heals_only_by_magic),
            Modifier::NoHealing => enter(&mut self.states.cannot_heal),
            Modifier::NoTemp => enter(&mut self.states.gains_no_temp),
            Modifier::HitsAreCritical => enter(&mut self.states.hits_are_critical),
            Modifier::PassesSaves => enter(&mut self.states.passes_saves),
            Modifier::ReflectsSpells => enter(&mut self.states.reflects_spells),
            Modifier::FallsToDispelling => enter(&mut self.states.falls_to_dispelling),
            Modifier::KeepsForm => enter(&mut self.states.keeps_form),
            Modifier::IgnoresSpells(level) => self.ignores_spells = Some((source, *level)),
            Modifier::Absorbs(kind) => self.absorptions.push((source, *kind)),
            Modifier::SharesDamageWith(_)
            | Modifier::SharesEvenlyWith(_)
            | Modifier::SourceSharesDamage => {
                self.damage_sharers.push((source, modifier));
            }
            // These are needed where nothing has been gathered, and are read from the sheet.
            Modifier::Heads(..) | Modifier::AwakeAtZero => {}
            Modifier::HealsMost => enter(&mut self.states.heals_most),
            Modifier::DealsHalf => enter(&mut self.states.deals_half),
            Modifier::MagicWeapons => enter(&mut self.states.has_magic_weapons),
            // They are counted on an instance, so `add_instance` takes them.
            Modifier::Duplicates(_) => self.reminders.push((source, modifier)),
            Modifier::NoReactions => {
                enter(&mut self.states.cannot_react);
                self.reminders.push((source, modifier));
            }
            Modifier::NoSpells => {
                enter(&mut self.states.cannot_cast);
                self.reminders.push((source, modifier));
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
                self.reminders.push((source, modifier));
            }
            Modifier::LosesTurn => {
                enter(&mut self.states.cannot_act);
                enter(&mut self.states.cannot_react);
                self.reminders.push((source, modifier));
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
                self.reminders.push((source, modifier));
            }
            Modifier::Unwilling => {
                enter(&mut self.states.unwilling);
                self.reminders.push((source, modifier));
            }
            Modifier::Away(_) => {
                enter(&mut self.states.away);
                self.reminders.push((source, modifier));
            }
            Modifier::DoesNotFight(_) => {
                enter(&mut self.states.does_not_fight);
                self.reminders.push((source, modifier));
            }
            Modifier::Reminder(_) | Modifier::InsideSource => {
                self.reminders.push((source, modifier))
            }
            Modifier::StaysDrained => enter(&mut self.states.stays_drained),
            Modifier::NoRest(Rest::Short) => enter(&mut self.states.no_short_rest),
            Modifier::NoRest(Rest::Long | Rest::Week) => enter(&mut self.states.no_long_rest),
            Modifier::AlwaysHits => enter(&mut self.states.always_hits),
            Modifier::When(when, inner) => self.conditional.push((source, when, inner)),
        }
    }

    fn note(&mut self, condition: &Slug) {
        if !self.conditions.contains(condition) {
            self.conditions.push(condition.clone());
        }
    }
}
