//! The features and pools that a character's classes give it, with their figures filled in.

use super::masteries::narrow;
use super::{Build, Career};
use crate::content::dnd5e::classes::{FeatureRow, PoolRow};
use crate::content::dnd5e::weapons::Property;
use crate::dice::Dice;
use crate::model::Pool;
use crate::model::dnd5e::{
    Ability, Amount, Dc, Feature, Figure, Fill, Modifier, Part, Predicate, Roll, Walk,
};
use crate::rules::context::at_least_zero;
use crate::words::{Slug, Word};

impl Career {
    /// The last row of that name which it has reached.
    fn row(self, id: &Slug) -> Option<&'static FeatureRow> {
        let mut rows = self.rules.features.iter();
        rows.rfind(|row| row.from <= self.level && row.id() == *id)
    }
}

impl Build<'_> {
    pub(super) fn class_features(&self, attacks: &[&Feature]) -> (Vec<Feature>, Vec<Pool>) {
        let mut pools = self.class_pools();
        let mut features: Vec<Feature> = Vec::new();
        let chosen = self.sheet.character().features.iter();
        let chosen = chosen.filter_map(|id| self.chosen_row(id));
        for (career, row) in self.rows_by_level().into_iter().chain(chosen) {
            if features
                .iter()
                .any(|earlier| earlier.name == row.feature.name)
            {
                continue;
            }
            let mut feature = self.feature_of(career, row, attacks);
            let mut pool_rows = career.rules.pools.iter();
            let its_pool = pool_rows.find(|pool| Some(&pool.name) == feature.pool.as_ref());
            if let Some(row) = its_pool.filter(|row| pools.iter().all(|it| it.name != row.name)) {
                match self.pool_of(career, row) {
                    Some(pool) => pools.push(pool),
                    None => feature.pool = None,
                }
            }
            features.push(feature);
        }
        (features, pools)
    }

    fn rows_by_level(&self) -> Vec<(Career, &'static FeatureRow)> {
        let chosen = &self.sheet.character().features;
        let mut rows = Vec::new();
        for &career in &self.classes {
            let reached = career
                .rules
                .features
                .iter()
                .filter_map(|row| career.row(&row.id()));
            for row in reached {
                let is_replaced = row.unless.as_ref().is_some_and(|id| chosen.contains(id));
                if !row.chosen && !is_replaced {
                    rows.push((career, row));
                }
            }
        }
        rows
    }

    /// As its own class has it. Without that class it goes by the character's whole level, and is
    /// at least of the level at which the class gains it.
    fn chosen_row(&self, id: &Slug) -> Option<(Career, &'static FeatureRow)> {
        let level = self.sheet.caster_level().unwrap_or(1);
        let borrowed = self
            .book
            .classes
            .iter()
            .map(|rules| Career { rules, level });
        self.classes
            .iter()
            .copied()
            .chain(borrowed)
            .find_map(|mut career| {
                let first = career.rules.features.iter().find(|row| row.id() == *id)?;
                career.level = career.level.max(first.from);
                Some((career, career.row(id)?))
            })
    }

    fn class_pools(&self) -> Vec<Pool> {
        let mut pools: Vec<Pool> = Vec::new();
        for &career in &self.classes {
            for pool in career
                .rules
                .pools
                .iter()
                .filter_map(|row| self.pool_of(career, row))
            {
                let Some(twin) = pools.iter_mut().find(|twin| twin.name == pool.name) else {
                    pools.push(pool);
                    continue;
                };
                twin.count = match self.book.pools_add_up {
                    true => twin.count.saturating_add(pool.count),
                    false => twin.count.max(pool.count),
                };
                twin.max = Some(twin.count);
            }
        }
        pools
    }

    /// `None` before it is gained, and once it has no limit.
    fn pool_of(&self, career: Career, row: &PoolRow) -> Option<Pool> {
        let max = self.at_least_one(career, row.max.at(career.level)?.as_ref()?);
        let refill = *row.refill.at(career.level)?;
        Some(Pool::full(&row.name, at_least_zero(max.bonus()), refill))
    }

    fn at_least_one(&self, career: Career, amount: &Amount) -> Dice {
        let mut amount = amount.clone();
        amount.fill(&|figure| self.figure(career, figure));
        match amount.has_dice() {
            true => Dice::clone(&amount),
            false => Dice::flat(amount.bonus().max(1)),
        }
    }

    /// The ability that a class casts with, if the sheet's casting figures are not of that.
    fn other_casting_ability(&self, career: Career) -> Option<Ability> {
        let ability = career.rules.casting?.ability;
        let is_other = self.casting_ability().is_some_and(|main| main != ability);
        is_other.then_some(ability)
    }

    /// The sheet's own casting figures are left open, since they may yet be asked for.
    fn figure(&self, career: Career, figure: Figure) -> Option<i64> {
        match figure {
            Figure::Level => Some(career.level.into()),
            Figure::SpellModifier => {
                Some(self.modifier(self.other_casting_ability(career)?).into())
            }
            Figure::SpellDc | Figure::SpellAttack => None,
            _ => self.sheet.figure(figure),
        }
    }

    fn feature_of(&self, career: Career, row: &FeatureRow, attacks: &[&Feature]) -> Feature {
        let mut feature = row.feature.clone();
        let rank = row.rank.at(career.level);
        let rank = rank.map_or(Dice::flat(1), |rank| self.at_least_one(career, rank));
        let lasts = row.lasts.at(career.level).copied();
        feature.text = feature.text.replace("{rank}", &rank.to_string()).into();
        feature.walk(&mut |part| match part {
            Part::Amount(amount) => amount.fill_with_dice(Figure::Rank, &rank),
            Part::Give(give) => give.lasts = give.lasts.or(lasts),
            Part::Dc(dc) => {
                let ability = match *dc {
                    Dc::Of(ability) => Some(ability),
                    Dc::Spell => self.other_casting_ability(career),
                    _ => None,
                };
                *dc = ability.map_or(*dc, |ability| self.dc_by(ability));
            }
            _ => {}
        });
        feature.fill(&|figure| self.figure(career, figure));
        let modifiers = std::mem::take(&mut feature.modifiers).into_iter();
        feature.modifiers = modifiers
            .flat_map(|it| self.beyond_what_is_given(it))
            .collect();
        if let Some(property) = row.only_with {
            narrow(
                &mut feature,
                &self.not_with_those_lacking(property, attacks),
            );
        }
        feature
    }

    /// A save or an initiative that was given stands, so nothing is added to it.
    fn beyond_what_is_given(&self, modifier: Modifier) -> Vec<Modifier> {
        let given = &self.sheet.saves;
        match modifier {
            Modifier::When(when, inner) => {
                let kept = self.beyond_what_is_given(*inner).into_iter();
                kept.map(|it| Modifier::When(when.clone(), Box::new(it)))
                    .collect()
            }
            Modifier::Adds(Roll::Initiative, _) if self.sheet.init.is_some() => Vec::new(),
            Modifier::Adds(Roll::Saves, amount) if !given.is_empty() => {
                let is_open = |&&ability: &&Ability| given.iter().all(|&(each, _)| each != ability);
                let saves = Ability::ALL
                    .iter()
                    .filter(is_open)
                    .map(|&it| Roll::Save(it));
                let rolls = saves.chain([Roll::DeathSaves]);
                rolls
                    .map(|roll| Modifier::Adds(roll, amount.clone()))
                    .collect()
            }
            _ => vec![modifier],
        }
    }

    fn not_with_those_lacking(&self, property: Property, attacks: &[&Feature]) -> Vec<Predicate> {
        let lacks_it = |attack: &&&Feature| {
            let weapon = self.armory.weapon_in(&attack.name);
            weapon.is_some_and(|weapon| !weapon.is(property))
        };
        let not_with =
            |attack: &&Feature| Predicate::Not(Box::new(Predicate::With(attack.name.clone())));
        attacks.iter().filter(lacks_it).map(not_with).collect()
    }
}
