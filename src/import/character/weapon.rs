//! A character's weapons, as attacks on its sheet.

use std::sync::Arc;

use super::Workup;
use crate::content::dnd5e::weapons::UNARMED_STRIKE;
use crate::dice::Dice;
use crate::import::gather::clipped;
use crate::limits;
use crate::model::dnd5e::{
    Ability, Amount, Attack, Damage, Feature, Predicate, Scores, Sheet, Step, Wielding,
};
use crate::words::Slug;

/// A weapon in one character's hands, with every bonus added.
#[derive(Clone)]
pub struct Weapon {
    pub name: String,
    pub is_equipped: bool,
    pub wielding: Wielding,
    pub bonus: i64,
    /// Its own comes first.
    pub damage: Vec<Damage>,
    /// What stands in for the first part of that, if it is Versatile.
    pub two_handed: Option<Dice>,
    pub reach: Option<u16>,
    pub range: Option<(u16, u16)>,
    pub magical: bool,
}

/// The first of the abilities that has the highest modifier.
pub fn better_of(abilities: &[Ability], scores: Scores) -> Ability {
    let backwards = abilities.iter().rev().copied();
    let best = backwards.max_by_key(|&ability| scores.modifier(ability));
    best.unwrap_or(Ability::Str)
}

impl Weapon {
    fn hit(&self) -> Vec<Step> {
        let mut steps: Vec<Step> = self.damage.iter().cloned().map(Step::Damage).collect();
        if let (Some(dice), Some(Step::Damage(usual))) = (&self.two_handed, steps.first()) {
            let mut when = vec![Predicate::Said(Slug::new("two-handed"))];
            when.extend(self.range.map(|_| Predicate::Melee));
            let larger = Step::Damage(Damage(dice.clone().into(), usual.1));
            steps[0] = Step::If(when, vec![larger], vec![Step::Damage(usual.clone())]);
        }
        steps
    }

    fn feature(&self) -> Feature {
        let attack = Attack {
            bonus: Amount::flat(self.bonus),
            reach: self.reach,
            range: self.range,
            magical: self.magical,
            wielding: Some(self.wielding),
            hit: self.hit().into(),
            ..Attack::default()
        };
        Feature {
            name: clipped(&self.name, limits::NAME),
            steps: vec![Step::Attack(attack)],
            ..Feature::default()
        }
    }
}

impl Workup {
    /// The first is the one that `attack` uses. Of two with one name, the sheet has the first.
    pub(super) fn put_weapons_on(&mut self, sheet: &mut Sheet) {
        self.weapons
            .sort_by_key(|it| (!it.is_equipped, it.name == UNARMED_STRIKE));
        let block = Arc::make_mut(&mut sheet.block);
        for feature in self.weapons.iter().map(Weapon::feature) {
            match block.feature(&feature.name) {
                None => block.features.push(feature),
                Some(twin) if *twin == feature => {}
                Some(_) => self.left_to_gm.push(format!("a second {}", feature.name)),
            }
        }
    }
}
