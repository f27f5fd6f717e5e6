use std::borrow::Cow;

use super::Cx;
use crate::content::dnd5e::Content;
use crate::dice::{Dice, Mode};
use crate::model::dnd5e::{
    Ability, Condition, Creature, D20Test, DamageType, Defence, Dnd5e, Effect, Protection, Roll,
    Speed, Weaponry,
};
use crate::model::{Campaign, CreatureId};
use crate::words::{Slug, Word};

/// A creature with everything that bears on it gathered: the one source of its figures in effect, for both the
/// arithmetic and its explanation.
pub struct InEffect<'a> {
    pub creature: &'a Creature,
    /// Each once, those that others bring included.
    pub conditions: Vec<Slug>,
    pub exhaustion: u8,
    /// Each effect, with the name of its source.
    effects: Vec<(Cow<'a, str>, &'a Effect)>,
}

impl<'a> Cx<'a> {
    pub(super) fn in_effect<'b>(&self, creature: &'b Creature) -> InEffect<'b>
    where
        'a: 'b,
    {
        InEffect::of(&self.campaign, self.content, creature)
    }
}

impl<'a> InEffect<'a> {
    pub fn of(campaign: &Campaign<Dnd5e>, content: &'a Content, creature: &'a Creature) -> Self {
        let edition = campaign.options.game.edition;
        let mut in_effect = Self {
            creature,
            conditions: Vec::new(),
            exhaustion: 0,
            effects: Vec::new(),
        };
        if creature.sheet.life.is_down() {
            in_effect.note(Slug::new("unconscious"));
        }
        for held in &creature.conditions {
            in_effect.note(held.id.clone());
            let name = held
                .label
                .as_deref()
                .map_or_else(|| held.id.title().into(), Cow::from);
            // A condition does not stack with itself, however many sources keep it up.
            for effect in &held.effects {
                if !in_effect.effects.contains(&(name.clone(), effect)) {
                    in_effect.effects.push((name.clone(), effect));
                    in_effect.bring(effect);
                }
            }
        }
        let mut place = 0;
        while let Some(id) = in_effect.conditions.get(place) {
            place += 1;
            let Some(rule) = content.condition(id) else {
                continue;
            };
            for effect in rule.effects_in(edition) {
                in_effect.effects.push((Cow::from(&*rule.name), effect));
                in_effect.bring(effect);
            }
        }
        let borrowed = in_effect
            .effects()
            .filter(|effect| **effect == Effect::Exhaustion)
            .count();
        in_effect.exhaustion = creature
            .sheet
            .exhaustion
            .saturating_add(borrowed.try_into().unwrap_or(u8::MAX));
        if in_effect.exhaustion > 0 {
            let levels = content
                .exhaustion(edition)
                .iter()
                .take(in_effect.exhaustion.into());
            in_effect.effects.extend(
                levels
                    .flatten()
                    .map(|effect| (Cow::from("Exhaustion"), effect)),
            );
        }
        in_effect
    }

    fn bring(&mut self, effect: &Effect) {
        match effect {
            Effect::Brings(other) if !self.creature.sheet.condition_immunities.contains(other) => {
                self.note(other.clone())
            }
            _ => {}
        }
    }

    fn note(&mut self, condition: Slug) {
        if !self.conditions.contains(&condition) {
            self.conditions.push(condition);
        }
    }

    pub fn effects(&self) -> impl Iterator<Item = &'a Effect> {
        self.effects.iter().map(|&(_, effect)| effect)
    }

    /// The name of a condition that has this effect.
    pub fn source_of(&self, wanted: &Effect) -> Option<&str> {
        self.effects
            .iter()
            .find(|(_, effect)| *effect == wanted)
            .map(|(source, _)| source.as_ref())
    }

    /// What its levels of Exhaustion come to, with like effects summed.
    pub fn exhaustion_effects(&self) -> Vec<Effect> {
        let mut summed: Vec<Effect> = Vec::new();
        for (_, effect) in self
            .effects
            .iter()
            .filter(|(source, _)| source == "Exhaustion")
        {
            if !summed.iter_mut().any(|sum| sum.absorb(effect)) {
                summed.push((*effect).clone());
            }
        }
        summed
    }

    pub fn has(&self, effect: &Effect) -> bool {
        self.source_of(effect).is_some()
    }

    pub fn is_immune_to(&self, condition: &Slug) -> bool {
        self.creature.sheet.condition_immunities.contains(condition)
            || self.has(&Effect::ImmuneTo(condition.clone()))
    }

    pub fn ac(&self) -> i64 {
        let changes = self.effects().map(|effect| {
            if let Effect::Ac(change) = effect {
                i64::from(*change)
            } else {
                0
            }
        });
        (i64::from(self.creature.sheet.ac) + changes.sum::<i64>()).max(0)
    }

    pub fn max_hp(&self) -> u32 {
        let whole = self.creature.sheet.max_hp;
        if self.has(&Effect::HalvesMaxHp) {
            (whole / 2).max(1)
        } else {
            whole
        }
    }

    pub fn speed(&self) -> i64 {
        let base = i64::from(self.creature.sheet.speed);
        let added = self.effects().map(|effect| match effect {
            Effect::Speed(Speed::HalfAgain) => base / 2,
            Effect::Speed(Speed::Feet(feet)) => i64::from(*feet),
            _ => 0,
        });
        let factor = |speed, factor| {
            if self.has(&Effect::Speed(speed)) {
                factor
            } else {
                1
            }
        };
        (base + added.sum::<i64>()).max(0) * factor(Speed::Zero, 0) * factor(Speed::Doubled, 2)
            / factor(Speed::Halved, 2)
    }

    pub fn is_bloodied(&self) -> bool {
        self.creature.sheet.hp <= self.max_hp() / 2
    }

    /// Untyped damage passes everything but resistance to all damage.
    pub fn is(
        &self,
        protection: Protection,
        to: Option<DamageType>,
        weaponry: &[Weaponry],
    ) -> bool {
        let holds = |defence: &&Defence| !defence.unless.iter().any(|kind| weaponry.contains(kind));
        let own = self
            .creature
            .sheet
            .defences
            .iter()
            .filter(holds)
            .any(|defence| (defence.is, Some(defence.to)) == (protection, to));
        own || match protection {
            Protection::Resistant => {
                self.has(&Effect::ResistsAll) || to.is_some_and(|to| self.has(&Effect::Resists(to)))
            }
            Protection::Immune => to.is_some_and(|to| self.has(&Effect::ImmuneToDamage(to))),
            Protection::Vulnerable => false,
        }
    }

    /// What bears on one of its rolls.
    pub fn on(&self, roll: Roll) -> RollModifiers {
        let mut modifiers = RollModifiers::default();
        for (source, effect) in &self.effects {
            match effect {
                Effect::Adds(rolls, dice) if rolls.covers(roll) => modifiers.add(source, dice),
                Effect::Advantage(rolls) if rolls.covers(roll) => {
                    modifiers.lean(source, Mode::Advantage)
                }
                Effect::Disadvantage(rolls) if rolls.covers(roll) => {
                    modifiers.lean(source, Mode::Disadvantage)
                }
                Effect::Fails(rolls) if rolls.covers(roll) => {
                    modifiers.fails = Some(source.to_string())
                }
                _ => {}
            }
        }
        modifiers
    }

    pub fn save(&self, ability: Ability, dc: i64, magical: bool) -> D20Test {
        let (sheet, mut modifiers) = (&self.creature.sheet, self.on(Roll::Save(ability)));
        if magical && sheet.block.magic_resistance {
            modifiers.lean("Magic Resistance", Mode::Advantage);
        }
        modifiers.test(
            Some(ability),
            &Dice::flat(sheet.save_modifier(ability).into()),
            Some(dc),
        )
    }

    /// The creatures that its conditions with this effect are from.
    pub fn sources(&self, content: &Content, effect: &Effect) -> Vec<CreatureId> {
        let has = |held: &&Condition| {
            content
                .condition(&held.id)
                .is_some_and(|rule| rule.effects.contains(effect))
        };
        let effects = self
            .creature
            .conditions
            .iter()
            .filter(has)
            .flat_map(|held| &held.effects);
        effects
            .filter_map(|effect| {
                if let Effect::From(source) = effect {
                    Some(*source)
                } else {
                    None
                }
            })
            .collect()
    }
}

/// The additions, Advantage and Disadvantage on one roll, each with its source.
#[derive(Debug, Default)]
pub struct RollModifiers {
    added: Vec<(String, Dice)>,
    leanings: Vec<(String, Mode)>,
    fails: Option<String>,
}

impl RollModifiers {
    fn add(&mut self, source: &str, dice: &Dice) {
        match self.added.iter_mut().find(|(each, _)| each == source) {
            Some((_, sum)) => *sum = sum.plus(dice),
            None => self.added.push((source.into(), dice.clone())),
        }
    }

    pub fn lean(&mut self, source: &str, mode: Mode) {
        self.leanings.push((source.into(), mode));
    }

    /// Takes in what bears on the same roll from the side of its target, who is named in the reasons.
    pub fn and(mut self, whose: &str, other: Self) -> Self {
        self.added.extend(
            other
                .added
                .into_iter()
                .map(|(source, dice)| (format!("{whose} {source}"), dice)),
        );
        self.leanings.extend(
            other
                .leanings
                .into_iter()
                .map(|(source, mode)| (format!("{whose} {source}"), mode)),
        );
        self
    }

    pub fn added(&self) -> Dice {
        self.added
            .iter()
            .fold(Dice::default(), |sum, (_, dice)| sum.plus(dice))
    }

    pub fn mode(&self) -> Mode {
        let any = |mode| self.leanings.iter().any(|&(_, each)| each == mode);
        if any(Mode::Plain) {
            Mode::Plain
        } else {
            Mode::of(any(Mode::Advantage), any(Mode::Disadvantage))
        }
    }

    /// `Focused +1d8`, `Mania: disadvantage`.
    pub fn reasons(&self) -> Vec<String> {
        let added = self
            .added
            .iter()
            .map(|(source, dice)| format!("{source} {}", dice.signed()));
        added
            .chain(
                self.leanings
                    .iter()
                    .map(|(source, mode)| format!("{source}: {}", mode.word())),
            )
            .collect()
    }

    pub fn test(self, ability: Option<Ability>, modifier: &Dice, target: Option<i64>) -> D20Test {
        let (mode, added, reasons) = (self.mode(), modifier.plus(&self.added()), self.reasons());
        D20Test {
            ability,
            target,
            mode,
            added,
            reasons,
            fails: self.fails,
            naturals: false,
            choices: Vec::new(),
        }
    }
}
