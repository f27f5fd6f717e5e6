//! What a creature expects of some steps, in hit points. These are guesses to choose by, and no
//! figure of a forecast comes from them.

use super::boons;
use super::plans::Plans;
use crate::content::dnd5e::Content;
use crate::dice::Dice;
use crate::model::dnd5e::{Attack, Damage, Dc, Edition, Life, Protection, Save, Step, Weaponry};
use crate::rules::dnd5e::InEffect;
use crate::words::Word;

/// The AC and the save that are assumed of nobody in particular.
const USUAL_AC: i64 = 14;
const USUAL_SAVE: i64 = 2;
const USUAL_DC: i64 = 13;
/// Raising one who has fallen comes before anything else.
const RAISING: f64 = 1_000.0;

/// What some steps are expected to do to one target.
#[derive(Debug, Clone, Copy, Default)]
pub struct Expected {
    pub damage: f64,
    /// All else. It is above 0 if that is good for the target.
    pub benefit: f64,
    /// What their user gains.
    pub own_benefit: f64,
}

impl Expected {
    fn add(&mut self, chance: f64, other: Self) {
        self.damage += chance * other.damage;
        self.benefit += chance * other.benefit;
        self.own_benefit += chance * other.own_benefit;
    }
}

/// A creature that weighs up what it could do.
#[derive(Clone, Copy)]
pub struct Appraiser<'a> {
    pub content: &'a Content,
    pub edition: Edition,
    pub plans: &'a Plans,
    pub user: &'a InEffect<'a>,
}

impl Appraiser<'_> {
    pub fn expect(self, steps: &[Step], target: &InEffect) -> Expected {
        self.expect_of(steps, target, &[])
    }

    fn expect_of(self, steps: &[Step], target: &InEffect, weaponry: &[Weaponry]) -> Expected {
        let sheet = &target.creature.sheet;
        let mut sum = Expected::default();
        for step in steps {
            match step {
                Step::Damage(damage) => sum.damage += taken(damage, target, weaponry),
                Step::Darts(count, dart) => {
                    sum.damage += count.count() as f64 * taken(dart, target, Weaponry::ALL);
                }
                Step::Attack(attack) => sum.add(1.0, self.of_attack(attack, target)),
                Step::Rays(count, ray) => {
                    sum.add(count.count() as f64, self.of_attack(ray, target))
                }
                Step::Save(save) => sum.add(1.0, self.of_save(save, target)),
                Step::If(when, then, otherwise) => {
                    let branch = match self.user.all_hold_against(when, target.creature) {
                        true => then,
                        false => otherwise,
                    };
                    sum.add(1.0, self.expect_of(branch, target, weaponry));
                }
                Step::Either(branches) => {
                    let usual = branches.first().map_or(&[][..], |(_, steps)| steps);
                    sum.add(1.0, self.expect_of(usual, target, weaponry));
                }
                Step::OnFirst(steps) => sum.add(1.0, self.expect_of(steps, target, weaponry)),
                Step::OnItself(steps) => {
                    let own = self.expect(steps, self.user);
                    sum.own_benefit += own.benefit - own.damage;
                }
                Step::HpPool(pool, steps) if f64::from(sheet.hp) <= mean(pool) / 2.0 => {
                    sum.add(1.0, self.expect(steps, target));
                }
                Step::RollOn(_, rows) => {
                    for (_, steps) in rows {
                        sum.add(1.0 / rows.len() as f64, self.expect(steps, target));
                    }
                }
                Step::Dies | Step::DropsToZero => sum.damage += f64::from(sheet.hp),
                Step::LosesHp(amount) => sum.damage += mean(amount),
                Step::Heal(amount) => sum.benefit += self.of_healing(mean(amount), target),
                Step::HealsFully => sum.benefit += self.of_healing(target.max_hp().into(), target),
                Step::Temp(amount) => {
                    sum.benefit += (mean(amount) - f64::from(sheet.temp_hp)).max(0.0) / 2.0;
                }
                Step::Give(give) => sum.benefit += boons::of_condition(self, give, target),
                _ => {}
            }
        }
        sum
    }

    fn of_attack(self, attack: &Attack, target: &InEffect) -> Expected {
        let is_magical = attack.magical || self.user.states.has_magic_weapons.is_some();
        let weaponry: &[Weaponry] = if is_magical {
            &[Weaponry::Magical]
        } else {
            &[]
        };
        let mut expected = Expected::default();
        let on_a_hit = self.expect_of(&attack.hit, target, weaponry);
        expected.add(chance_to_hit(attack, target.ac()), on_a_hit);
        expected
    }

    fn of_save(self, save: &Save, target: &InEffect) -> Expected {
        let modifier = target.creature.sheet.save_modifier(save.ability);
        let fails = chance_to_fail(save, modifier.into());
        let on_a_failure = self.expect_of(&save.fail, target, Weaponry::ALL);
        let mut expected = Expected::default();
        expected.add(fails, on_a_failure);
        expected.add(
            1.0 - fails,
            self.expect_of(&save.pass, target, Weaponry::ALL),
        );
        if save.half {
            expected.damage += (1.0 - fails) * on_a_failure.damage / 2.0;
        }
        expected
    }

    /// Only the fallen are healed, and a creature that is Bloodied may heal itself.
    fn of_healing(self, amount: f64, target: &InEffect) -> f64 {
        let is_itself = target.creature.id == self.user.creature.id;
        match target.creature.sheet.life {
            _ if target.states.cannot_heal.is_some() => 0.0,
            Life::Dying { .. } | Life::Stable => RAISING,
            Life::Up if is_itself && target.is_bloodied() => {
                let missing = target.max_hp().saturating_sub(target.creature.sheet.hp);
                amount.min(missing.into()) / 2.0
            }
            _ => 0.0,
        }
    }
}

pub fn mean(dice: &Dice) -> f64 {
    (dice.min() + dice.max()) as f64 / 2.0
}

fn taken(Damage(amount, kind): &Damage, target: &InEffect, weaponry: &[Weaponry]) -> f64 {
    let is = |protection| target.is(protection, *kind, weaponry);
    let mut damage = mean(amount).max(0.0);
    if is(Protection::Immune) {
        return 0.0;
    }
    if is(Protection::Resistant) {
        damage /= 2.0;
    }
    if is(Protection::Vulnerable) {
        damage *= 2.0;
    }
    damage
}

fn chance_to_hit(attack: &Attack, ac: i64) -> f64 {
    let faces_that_hit = 21 + attack.bonus.bonus() - ac;
    faces_that_hit.clamp(1, 19) as f64 / 20.0
}

fn chance_to_fail(save: &Save, modifier: i64) -> f64 {
    let dc = match save.dc {
        Dc::Fixed(dc) | Dc::Rising(dc, _) => dc.into(),
        _ => USUAL_DC,
    };
    let faces_that_fail = dc - modifier - 1;
    faces_that_fail.clamp(0, 20) as f64 / 20.0
}

/// The damage to expect on nobody in particular.
pub fn plain_damage(steps: &[Step]) -> f64 {
    let of_attack = |it: &Attack| chance_to_hit(it, USUAL_AC) * plain_damage(&it.hit);
    let of_step = |step: &Step| match step {
        Step::Damage(Damage(amount, _)) => mean(amount).max(0.0),
        Step::Darts(count, Damage(each, _)) => count.count() as f64 * mean(each),
        Step::Attack(attack) => of_attack(attack),
        Step::Rays(count, ray) => count.count() as f64 * of_attack(ray),
        Step::Save(save) => {
            let fails = chance_to_fail(save, USUAL_SAVE).max(0.05);
            let share_on_a_pass = if save.half { 0.5 } else { 0.0 };
            (fails + (1.0 - fails) * share_on_a_pass) * plain_damage(&save.fail)
        }
        Step::If(_, then, otherwise) => (plain_damage(then) + plain_damage(otherwise)) / 2.0,
        _ => 0.0,
    };
    steps.iter().map(of_step).sum()
}
