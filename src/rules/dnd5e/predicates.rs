//! Whether a [`Predicate`] is true.

use super::damage::total;
use super::{InEffect, draining, makes_death_saves};
use crate::content::dnd5e::SpellBook;
use crate::model::dnd5e::{
    Blow, Creature, Dnd5e, Edition, Event, Feature, Fill, Harm, Predicate, Taken, Weaponry,
};
use crate::model::{CreatureId, Roster};
use crate::words::{Slug, is_same_name, without_repeats};

/// What is happening to a creature, or what it is doing. A predicate about a part that is missing
/// is false.
#[derive(Clone, Copy, Default)]
pub(super) struct Situation<'a> {
    pub other: Option<&'a Creature>,
    pub blow: Option<&'a Blow>,
    pub harm: &'a [Harm],
    /// Its HP before that damage, once it has landed.
    pub hp_before: Option<u32>,
    /// In a save: the conditions and the types of damage that it is against.
    pub threats: &'a [Slug],
    /// Everyone, for a predicate that counts others.
    pub roster: Option<&'a Roster<Dnd5e>>,
}

impl<'a> Situation<'a> {
    pub fn of(blow: &'a Blow, other: Option<&'a Creature>) -> Self {
        Self {
            other,
            blow: Some(blow),
            harm: &[],
            hp_before: None,
            threats: &[],
            roster: None,
        }
    }
}

impl InEffect<'_> {
    pub(super) fn all_hold(&self, predicates: &[Predicate], situation: Situation) -> bool {
        predicates
            .iter()
            .all(|predicate| self.holds(predicate, situation))
    }

    /// With no blow in hand.
    pub fn all_hold_against(&self, predicates: &[Predicate], other: &Creature) -> bool {
        let situation = Situation {
            other: Some(other),
            ..Situation::default()
        };
        self.all_hold(predicates, situation)
    }

    pub(super) fn holds(&self, predicate: &Predicate, situation: Situation) -> bool {
        let sheet = &self.creature.sheet;
        let blow = situation.blow;
        let attack = blow.and_then(|blow| blow.attack).unwrap_or_default();
        let is_attack = blow.is_some_and(|blow| blow.attack.is_some());
        let is_weapon =
            is_attack && (attack.wielding.is_some() || blow.is_some_and(|blow| !blow.is_spell));
        let other = || situation.other.map(|other| InEffect::at(self.table, other));
        let is_said = || {
            blow.zip(predicate.word())
                .is_some_and(|(blow, word)| blow.said.contains(&word))
        };
        match predicate {
            Predicate::Is(condition) => self.has(condition),
            Predicate::Incapacitated => self.states.incapacitated.is_some(),
            Predicate::CannotHeal => self.states.cannot_heal.is_some(),
            Predicate::KeepsForm => self.states.keeps_form.is_some(),
            Predicate::Immobile => self.is_immobile(),
            Predicate::Bloodied => self.is_bloodied(),
            Predicate::Wounded => sheet.hp < self.max_hp(),
            Predicate::AtZero => sheet.hp == 0,
            Predicate::Dead => sheet.is_dead(),
            Predicate::MakesDeathSaves => makes_death_saves(self.creature),
            Predicate::RecentlyTook(kinds) => {
                kinds.iter().any(|kind| sheet.recently_took.contains(kind))
            }
            Predicate::FirstRound => self.table.round == 1,
            Predicate::InFight => self.table.is_fight_on,
            Predicate::OwnTurn => self.table.turn.is_none_or(|turn| turn == self.creature.id),
            Predicate::PoolBelow(name, count) => self
                .pool(name)
                .is_some_and(|pool| !pool.is_full() && pool.count < (*count).into()),
            Predicate::PoolAtLeast(name, count) => self.left_in(name) >= (*count).into(),
            Predicate::StrikesFirst => situation
                .other
                .zip(situation.roster)
                .is_some_and(|(other, roster)| self.strikes_first(other, roster)),
            Predicate::Against(threat) => situation.threats.contains(threat),
            Predicate::Spell => blow.is_some_and(|blow| blow.is_spell),
            Predicate::DamageAtMost(most) => total(situation.harm.iter().copied()) <= *most,
            Predicate::DealsAtLeast(kind, least) => {
                let of_kind = situation.harm.iter().filter(|it| it.1 == Some(*kind));
                total(of_kind.copied()) >= *least
            }
            Predicate::NewlyBloodied => {
                let had_more = |hp| hp > self.max_hp() / 2;
                self.is_bloodied() && situation.hp_before.is_some_and(had_more)
            }
            Predicate::NewlyAtZero => sheet.hp == 0 && situation.hp_before.is_some_and(|hp| hp > 0),
            Predicate::CrAtMost(most) => sheet.block.cr.is_some_and(|rating| rating <= *most),
            Predicate::Cantrip => blow
                .filter(|blow| blow.is_spell)
                .and_then(|blow| SpellBook::find(self.table.edition, &blow.name))
                .is_some_and(|spell| spell.level == 0),
            Predicate::Overkill => blow.is_some_and(|blow| blow.is_overkill),
            Predicate::HpAtMost(hp) => sheet.hp <= *hp,
            Predicate::Concentrating => sheet.concentration.is_some(),
            Predicate::TrueSighted => sheet.block.sees_through_illusions(),
            Predicate::Another => situation.other.is_some_and(|it| it.id != self.creature.id),
            Predicate::Opposed => situation.other.is_some_and(|it| it.opposes(self.creature)),
            Predicate::NoTempHp => sheet.temp_hp == 0,
            Predicate::ScoreAtMost(ability, score) => sheet.scores.get(*ability) <= *score,
            Predicate::Type(types) => types.contains(&sheet.block.creature_type()),
            Predicate::UpTo(size) => sheet.size <= *size,
            Predicate::ImmuneTo(condition) => self.is_immune_to(condition),
            Predicate::Marks(condition) => situation
                .other
                .is_some_and(|other| self.has_from(other, condition, self.creature.id)),
            Predicate::From(condition) => situation
                .other
                .is_some_and(|other| self.has_from(self.creature, condition, other.id)),
            Predicate::Holds(condition, count) => {
                let everyone = situation.roster.into_iter().flat_map(Roster::iter);
                let held = everyone
                    .filter(|it| situation.other.is_none_or(|other| other.id != it.id))
                    .filter(|it| !it.sheet.is_dead())
                    .filter(|it| self.has_from(it, condition, self.creature.id));
                held.count() >= usize::from(*count)
            }
            // `margins` settles it once a save has a total.
            Predicate::FailedBy(_) => false,
            Predicate::Attack => is_attack,
            Predicate::Weapon => is_weapon,
            Predicate::Finesse => attack.wielding.map_or(is_weapon, |it| it.finesse),
            Predicate::Using(ability) => match attack.wielding {
                Some(wielding) => wielding.ability == *ability,
                None => is_weapon && attack.ability == Some(*ability),
            },
            Predicate::With(name) => blow.is_some_and(|blow| is_same_name(&blow.name, name)),
            Predicate::HadDisadvantage => attack.had_disadvantage,
            Predicate::Any(options) => options.iter().any(|it| self.holds(it, situation)),
            Predicate::SeesOther => {
                !self.has("blinded") && other().is_some_and(|other| !other.has("invisible"))
            }
            Predicate::Melee => attack.melee,
            Predicate::MeleeWeapon => is_weapon && (attack.melee || attack.thrown),
            Predicate::Far => attack.far,
            Predicate::HadAdvantage => attack.had_advantage,
            Predicate::Critical => blow.is_some_and(|blow| blow.critical),
            Predicate::Magical => {
                // A magic weapon's damage is magical, though a save against its poison is not.
                let is_magic_weapon = |blow: &Blow| blow.weaponry.contains(&Weaponry::Magical);
                let is_damage = !situation.harm.is_empty();
                blow.is_some_and(|blow| blow.magical || (is_damage && is_magic_weapon(blow)))
            }
            Predicate::Deals(kind) => {
                let is_it = |&Harm(amount, each): &Harm| amount > 0 && each == Some(*kind);
                situation.harm.iter().any(is_it)
            }
            Predicate::Said(_) | Predicate::Charged(_) => is_said(),
            Predicate::Tag(tag) => sheet.block.has_tag(tag) || is_said(),
            Predicate::Other(inner) => {
                let turned = Situation {
                    other: Some(self.creature),
                    ..situation
                };
                other().is_some_and(|other| other.holds(inner, turned))
            }
            Predicate::Not(inner) => !self.holds(inner, situation),
            Predicate::In2024(inner) => {
                self.table.edition != Edition::Of2024 || self.holds(inner, situation)
            }
            Predicate::In2014(inner) => {
                self.table.edition != Edition::Of2014 || self.holds(inner, situation)
            }
        }
    }

    /// The roster is in the order of turns.
    fn strikes_first(&self, other: &Creature, roster: &Roster<Dnd5e>) -> bool {
        let own = self.creature.id;
        let mut later = roster.iter().skip_while(|each| each.id != own);
        self.table.round == 1
            && self.table.turn == Some(own)
            && later.any(|each| each.id == other.id)
    }

    /// For `Ending::Needs`. All of a creature's drains are one condition, which has no source.
    pub(super) fn has_needed(&self, needed: &Slug, source: Option<CreatureId>) -> bool {
        let source = source.filter(|_| *needed != *draining::DRAINED);
        self.has(needed) && source.is_none_or(|it| self.has_from(self.creature, needed, it))
    }

    /// Whether `bearer` has a condition from `source`, or one that brings it.
    fn has_from(&self, bearer: &Creature, condition: &Slug, source: CreatureId) -> bool {
        let from_source = bearer
            .conditions
            .iter()
            .filter(|held| held.source == Some(source));
        let mut all = from_source.flat_map(|held| self.table.with_brought(held));
        all.any(|(id, _)| id == condition)
    }

    pub fn has(&self, condition: &str) -> bool {
        self.conditions.iter().any(|each| each == condition)
    }

    /// The facts that the GM may state of it in a command, such as `pack`.
    pub fn facts(&self) -> Vec<Slug> {
        let mut facts: Vec<Slug> = self.open_predicates().flat_map(Fill::facts).collect();
        for feature in self.features() {
            facts.extend(feature.steps.facts());
            facts.extend(feature.affects.iter().flat_map(Fill::facts));
        }
        for owned in self.triggers() {
            facts.extend(owned.trigger.facts());
        }
        without_repeats(facts)
    }

    /// Whether one of these words bears on this attack, and not on every one.
    pub fn heeds_any(&self, attack: &Feature, words: &[Slug]) -> bool {
        if words.is_empty() {
            return false;
        }
        let with_it = Predicate::With(attack.name.clone());
        let mut facts = attack.steps.facts();
        for owned in self.triggers() {
            if owned.trigger.when.contains(&with_it) {
                facts.extend(owned.trigger.facts());
            }
        }
        words.iter().any(|word| facts.contains(word))
    }

    /// What is offered after its attacks, and so may be named beforehand: `sneak-attack`.
    pub fn riders(&self) -> Vec<Slug> {
        let of_features = self
            .triggers()
            .filter(|it| it.trigger.taken == Taken::Offered);
        let offered = of_features.chain(self.spell_triggers());
        let riders = offered.filter(|it| {
            matches!(
                it.trigger.on,
                Event::Hits | Event::Misses | Event::DealsDamage
            )
        });
        without_repeats(riders.map(|owned| Slug::new(owned.name)).collect())
    }
}
