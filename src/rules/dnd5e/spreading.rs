//! The steps that share something out among their targets, or pick for each.

use super::{Cx, InEffect, steps};
use crate::dice::Dice;
use crate::model::CreatureId;
use crate::model::dnd5e::{
    Action, Amount, Attack, Blow, Call, Damage, Kind, Question, Shape, Step, WeaponAttack,
};
use crate::rules::Flow;
use crate::rules::context::at_least_zero;
use crate::words::{refuse, without_repeats};

fn attacker(blow: &Blow) -> Flow<CreatureId> {
    match blow.by.or(blow.owner()) {
        Some(by) => Ok(by),
        None => refuse!("{} has an attack, but nobody to make it", blow.name),
    }
}

/// Queues so many attacks, which go round the targets in turn.
pub(super) fn attacks(
    cx: &mut Cx,
    targets: &[CreatureId],
    count: usize,
    attack: &Attack,
    call: &Call,
) -> Flow {
    let by = attacker(&call.blow)?;
    for &target in targets.iter().cycle().take(count) {
        cx.then(Action::Attack {
            by,
            target,
            attack: attack.clone(),
            call: Box::new(call.clone()),
        });
    }
    Ok(())
}

pub(super) fn darts(cx: &mut Cx, targets: &[CreatureId], count: usize, dart: &Damage, blow: &Blow) {
    let Damage(each, kind) = dart;
    let thrown: Vec<CreatureId> = targets.iter().copied().cycle().take(count).collect();
    for target in without_repeats(thrown.clone()) {
        let its_share = thrown.iter().filter(|&&each| each == target).count();
        let damage = Damage(each.times(its_share as i64).into(), *kind);
        let share = Blow {
            is_share: true,
            ..blow.clone()
        };
        steps::queue_together(cx, &[target], vec![Step::Damage(damage)].into(), share);
    }
}

pub(super) fn weapon_attack(
    cx: &mut Cx,
    targets: &[CreatureId],
    terms: &WeaponAttack,
    call: &Call,
) -> Flow {
    let wielder = cx.get(attacker(&call.blow)?)?;
    let Some(attack) = cx.in_effect(&wielder).weapon_attack(terms) else {
        refuse!(
            "{} needs a weapon: `set {} weapon=dagger` gives one",
            call.blow.name,
            wielder.tag
        );
    };
    attacks(cx, targets, targets.len(), &attack, call)
}

impl InEffect<'_> {
    /// The attack of its first weapon, on a spell's terms.
    pub fn weapon_attack(&self, terms: &WeaponAttack) -> Option<Attack> {
        let sheet = &self.creature.sheet;
        let mut weapons = self.features().filter_map(|feature| feature.attack());
        let (weapon, wielding) = weapons.find_map(|it| Some((it, it.wielding?)))?;
        let own_modifier = i64::from(sheet.scores.modifier(wielding.ability));
        let own_bonus = own_modifier + i64::from(sheet.proficiency());
        let mut attack = weapon.clone();
        let of_its_magic = (weapon.bonus.bonus() - own_bonus).max(0);
        attack.bonus = terms.bonus.plus(&Dice::flat(of_its_magic)).into();
        add_to_first_damage(&mut attack.hit, terms.modifier.bonus() - own_modifier);
        attack.hit.extend(terms.extra.iter().cloned());
        Some(attack)
    }
}

pub(super) fn add_to_first_damage(steps: &mut [Step], change: i64) {
    match steps.first_mut() {
        Some(Step::Damage(Damage(amount, _))) => *amount = amount.plus(&Dice::flat(change)).into(),
        Some(Step::If(_, then, otherwise)) => {
            add_to_first_damage(then, change);
            add_to_first_damage(otherwise, change);
        }
        _ => {}
    }
}

pub(super) fn hp_pool(
    cx: &mut Cx,
    targets: &[CreatureId],
    amount: &Amount,
    then: &[Step],
    blow: &Blow,
) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
    let title = format!("{}: {amount} HP", blow.name);
    let shape = Shape::Total(Dice::clone(amount));
    let question = Question::new(Kind::Damage, blow.by.unwrap_or(first), title, shape);
    let rolled = cx.total(&question, amount, blow.by.is_some())?;
    let mut left = at_least_zero(rolled.total);
    cx.say(format_args!(
        "{}: {} = {left} HP",
        blow.name, rolled.working
    ));

    let mut awake: Vec<_> = targets.iter().filter_map(|&it| cx.get(it).ok()).collect();
    awake.retain(|target| !cx.in_effect(target).has("unconscious"));
    awake.sort_by_key(|target| target.sheet.hp);
    for target in awake {
        match left.checked_sub(target.sheet.hp) {
            Some(rest) => {
                left = rest;
                steps::queue(cx, &[target.id], then, &steps::call_of(blow))?;
            }
            None => cx.say(format_args!(
                "{} has more than the {left} HP left",
                target.name
            )),
        }
    }
    Ok(())
}

pub(super) fn roll_on(
    cx: &mut Cx,
    who: CreatureId,
    sides: u16,
    rows: &[(u16, Vec<Step>)],
    blow: &Blow,
) -> Flow {
    let title = format!("{} on {}: d{sides}", blow.name, cx.name(who));
    let roller = blow.owner().filter(|&owner| cx.get(owner).is_ok());
    let question = Question::new(
        Kind::Die,
        roller.unwrap_or(who),
        title,
        Shape::Die { sides },
    )
    .about(if roller.is_some() { &blow.name } else { "" });
    let (face, mark) = cx.face(&question)?;
    cx.say(format_args!("{} [{face}]{mark}", question.title));
    steps::queue(
        cx,
        &[who],
        Step::row(rows, face.into()),
        &steps::call_of(blow),
    )
}
