//! Fitting masteries, and the off hand, to the attacks that a character has.

use super::Build;
use crate::content::dnd5e::weapons::{Property, Weapon, WeaponTrick};
use crate::model::dnd5e::{
    Ability, Damage, Dc, Feature, Figure, Fill, Modifier, Part, Predicate, Step, Taken, Walk,
};
use crate::rules::dnd5e::spreading::add_to_first_damage;
use crate::words::Slug;

/// An attack of the sheet, and the weapon that it is named for.
#[derive(Clone, Copy)]
struct Wielded<'a> {
    attack: &'a Feature,
    weapon: &'a Weapon,
}

impl Build<'_> {
    pub(super) fn weapon_tricks(&self, attacks: &[&Feature]) -> Vec<Feature> {
        let mut tricks = Vec::new();
        let has_an_off_hand = self.light_weapons(attacks) > 1;
        for &attack in attacks {
            let Some(weapon) = self.armory.weapon_in(&attack.name) else {
                continue;
            };
            let wielded = Wielded { attack, weapon };
            let mut its_own = self.masteries_of(wielded);
            if has_an_off_hand && weapon.is(Property::Light) {
                its_own.push(self.fitted(&self.armory.off_hand, wielded));
            }
            for trick in its_own {
                gather(&mut tricks, trick, &attack.name);
            }
        }
        tricks
    }

    /// `weapon=dagger,dagger` is two, though it makes one attack.
    fn light_weapons(&self, attacks: &[&Feature]) -> usize {
        let is_light = |name: &&str| {
            let weapon = self.armory.weapon_in(name);
            weapon.is_some_and(|weapon| weapon.is(Property::Light))
        };
        let carried = self.sheet.character().weapons.iter().map(|id| &**id);
        let on_the_sheet = attacks.iter().map(|attack| &*attack.name);
        carried
            .filter(is_light)
            .count()
            .max(on_the_sheet.filter(is_light).count())
    }

    /// Its own, and those that the GM can name in the place of that.
    fn masteries_of(&self, wielded: Wielded) -> Vec<Feature> {
        let mastered = &self.sheet.character().mastery;
        let ids = [wielded.weapon.id(), Slug::new(&wielded.attack.name)];
        let is_mastered = ids.iter().any(|id| mastered.contains(id));
        let Some(own_name) = wielded.weapon.mastery.as_ref().filter(|_| is_mastered) else {
            return Vec::new();
        };
        let fitted = |name: &str| Some(self.fitted(self.armory.mastery(name)?, wielded));
        let Some(mut own) = fitted(own_name) else {
            return Vec::new();
        };
        let mut masteries = Vec::new();
        let other_names = self.in_each_class(|rules| &rules.other_masteries).flatten();
        for mut other in other_names
            .filter(|name| *name != own_name)
            .filter_map(|name| fitted(name))
        {
            let is_named = Predicate::Said(Slug::new(&other.name));
            narrow(&mut own, &[Predicate::Not(Box::new(is_named.clone()))]);
            narrow(&mut other, &[is_named]);
            for trigger in &mut other.triggers {
                trigger.taken = Taken::Always;
            }
            masteries.push(other);
        }
        masteries.insert(0, own);
        masteries
    }

    fn fitted(&self, trick: &WeaponTrick, Wielded { attack, weapon }: Wielded) -> Feature {
        let wielding = attack.attack().and_then(|it| it.wielding);
        let ability = wielding.map_or(self.ability_for(weapon), |it| it.ability);
        let hit = attack.attack().map_or(&[][..], |it| &it.hit);
        let damage = Step::usual_damage(hit).first().copied();
        let modifier = self.modifier_in(damage, ability).max(0);

        let mut feature = trick.feature.clone();
        feature.walk(&mut |part| match part {
            Part::Dc(dc @ Dc::Spell) => *dc = self.dc_by(ability),
            Part::Steps(steps) => {
                for step in steps {
                    if let Step::Damage(Damage(_, kind @ None)) = step {
                        *kind = damage.and_then(|it| it.1);
                    }
                }
            }
            _ => {}
        });
        feature.fill(&|figure| match figure {
            Figure::SpellModifier => Some(modifier),
            _ => self.sheet.figure(figure),
        });
        if let Some(mut again) = attack.attack().filter(|_| trick.attacks_again).cloned() {
            add_to_first_damage(&mut again.hit, -modifier);
            feature.steps = vec![Step::Attack(again)];
        }
        narrow(&mut feature, &[Predicate::With(attack.name.clone())]);
        feature
    }

    /// Where nobody gave the score, an attack that was typed shows its modifier in its damage.
    fn modifier_in(&self, damage: Option<&Damage>, ability: Ability) -> i64 {
        match damage {
            Some(Damage(dice, _)) if dice.has_dice() && !self.sheet.knows_score(ability) => {
                dice.bonus()
            }
            _ => self.modifier(ability).into(),
        }
    }
}

/// Makes a feature's triggers and modifiers depend on more.
pub(super) fn narrow(feature: &mut Feature, more: &[Predicate]) {
    for trigger in &mut feature.triggers {
        trigger.when.extend_from_slice(more);
    }
    for modifier in &mut feature.modifiers {
        match modifier {
            Modifier::When(when, _) => when.extend_from_slice(more),
            plain => *plain = Modifier::When(more.to_vec(), Box::new(plain.clone())),
        }
    }
}

/// Two weapons with one mastery share its feature, unless each needs steps of its own.
fn gather(tricks: &mut Vec<Feature>, mut trick: Feature, attack_name: &str) {
    match tricks.iter_mut().find(|earlier| earlier.name == trick.name) {
        Some(earlier) if trick.steps.is_empty() => {
            earlier.triggers.append(&mut trick.triggers);
            earlier.modifiers.append(&mut trick.modifiers);
        }
        Some(_) => {
            trick.name = format!("{} with {attack_name}", trick.name).into();
            tricks.push(trick);
        }
        None => tricks.push(trick),
    }
}
