//! The figures that a technique's sums rest on.

use std::sync::Arc;

use super::attempt::skill_for;
use crate::content::l5r::Content;
use crate::model::CreatureId;
use crate::model::l5r::{
    Amount, Attempt, Check, Creature, Figure, Ring, RolledCheck, Skill, Weapon,
};
use crate::rules::Flow;
use crate::rules::l5r::{Cx, InEffect, weapons};

/// As they stand when the technique is used.
#[derive(Clone)]
pub struct Figures {
    pub user: Arc<Creature>,
    pub ring: Option<Ring>,
    pub skill: Option<Skill>,
    pub bonus: u16,
    pub spent: u16,
    pub weapon: Option<Weapon>,
    armor: u16,
    vigilance: u16,
}

impl Figures {
    /// Apart from any check: with the ring of its stance, and the weapon in its hand.
    pub(super) fn of(cx: &Cx, user: CreatureId, targets: &[CreatureId]) -> Flow<Self> {
        let targets = targets.iter().filter_map(|&it| cx.campaign.roster.get(it));
        Ok(Self::with(
            cx.content,
            cx.get(user)?,
            None,
            targets.map(Arc::as_ref),
        ))
    }

    /// For the check of a technique, with the weapon that it takes, if any.
    pub fn before_a_check(
        content: &Content,
        user: &Arc<Creature>,
        attempt: &Attempt,
        weapon: Option<Weapon>,
        targets: &[&Creature],
    ) -> Self {
        Self {
            skill: Some(skill_for(user, attempt, weapon.as_ref())),
            ..Self::with(content, user.clone(), weapon, targets.iter().copied())
        }
    }

    /// With no weapon named, it has the one in its hand.
    fn with<'a>(
        content: &Content,
        user: Arc<Creature>,
        weapon: Option<Weapon>,
        targets: impl Iterator<Item = &'a Creature>,
    ) -> Self {
        let vigilances = targets.map(|target| InEffect::of(content, target).vigilance());
        let weapon = weapon.or_else(|| weapons::in_hand(content, &user));
        Self {
            ring: user.sheet.stance,
            skill: weapon.as_ref().map(|weapon| weapon.skill),
            bonus: 0,
            spent: 0,
            weapon,
            armor: InEffect::of(content, &user).resistance(false).into(),
            vigilance: vigilances.max().unwrap_or(0),
            user,
        }
    }

    pub(super) fn of_roll(cx: &Cx, rolled: &RolledCheck) -> Flow<Self> {
        let check: &Check = &rolled.check;
        let apart = Self::of(cx, check.who, check.targets())?;
        Ok(Self {
            ring: Some(rolled.ring),
            skill: check.known_skill(),
            bonus: rolled.bonus().unwrap_or(0),
            weapon: check.weapon().cloned().or(apart.weapon.clone()),
            ..apart
        })
    }

    pub fn value(&self, figure: Figure) -> u16 {
        let sheet = &self.user.sheet;
        let weapon = self.weapon.as_ref();
        match figure {
            Figure::Ring => self.ring.map_or(0, |ring| sheet.rings.get(ring)).into(),
            Figure::Rank => sheet.rank.into(),
            Figure::Ranks => self.skill.map_or(0, |skill| sheet.ranks(skill)).into(),
            Figure::Bonus => self.bonus,
            Figure::Pairs => self.bonus / 2,
            Figure::Spent => self.spent,
            Figure::Armor => self.armor,
            Figure::Damage => weapon.map_or(0, |weapon| weapon.damage).into(),
            Figure::Deadliness => weapon.map_or(0, |weapon| weapon.deadliness).into(),
            Figure::Vigilance => self.vigilance,
            Figure::NamedRing(ring) => sheet.rings.get(ring).into(),
            Figure::NamedSkill(skill) => sheet.ranks(skill).into(),
        }
    }

    /// With the deadliness that was bought for a Razor-Edged weapon.
    pub fn with_edge(mut self, edge: u16) -> Self {
        if let Some(weapon) = &mut self.weapon {
            weapon.deadliness = weapon
                .deadliness
                .saturating_add(edge.try_into().unwrap_or(u8::MAX));
        }
        self
    }

    pub fn total(&self, amount: &Amount) -> i32 {
        amount.total(|figure| self.value(figure))
    }

    /// Never below 0.
    pub fn count(&self, amount: &Amount) -> u16 {
        self.total(amount).try_into().unwrap_or(0)
    }

    /// Never below 1.
    pub fn tn(&self, amount: &Amount) -> u8 {
        self.total(amount).max(1).try_into().unwrap_or(u8::MAX)
    }

    /// `damage 5 (ring 3 + 2 × bonus 1)`.
    pub fn worked_out(&self, what: &str, amount: &Amount) -> String {
        let total = self.total(amount);
        match amount.fixed() {
            Some(_) => format!("{what} {total}"),
            None => format!(
                "{what} {total} ({})",
                amount.working(|figure| self.value(figure))
            ),
        }
    }
}
