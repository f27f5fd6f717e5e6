//! One hit, in order: the roll, defences, temporary HP, the fall to 0, and what a survivor must then face.

use super::life::{self, dies_at_zero, makes_death_saves};
use super::save::{self, Demand};
use super::{Cx, InEffect, attack, resolve};
use crate::model::dnd5e::{
    Ability, Action, Blow, Damage, DamageType, Edition, Harm, Kind, Protection, Question, Roll,
    Save, Shape,
};
use crate::model::{CreatureId, TurningPoint};
use crate::rules::Flow;
use crate::rules::context::{at_least_zero, unless_skipped};
use crate::words::Word;

/// Rolls once for all the targets. Each then makes its own save, or takes its own hit.
pub(super) fn deal(
    cx: &mut Cx,
    targets: &[CreatureId],
    damage: &[Damage],
    save: Option<&Save>,
    blow: &Blow,
) -> Flow {
    let (first, targets) = cx.those_living(targets)?;
    // What the Charmed may not aim at the charmer is "harmful" in 2014, and "damaging" or magical in 2024.
    let is_barred =
        cx.campaign.options.game.edition == Edition::Of2014 || !damage.is_empty() || blow.magical;
    if let Some(dealer) = blow.by.and_then(|by| cx.get(by).ok()).filter(|_| is_barred) {
        attack::must_not_spare(cx, &cx.in_effect(&dealer), &targets)?;
    }
    if !damage.is_empty() && damage.iter().all(|Damage(_, kind)| kind.is_none()) {
        targets
            .iter()
            .try_for_each(|&who| warn_of_defences(cx, who))?;
    }
    let harm = roll(
        cx,
        first,
        damage,
        blow,
        targets.len() == 1 && save.is_none() && damage.len() == 1,
    )?;
    for who in targets {
        let (harm, blow) = (harm.clone(), blow.clone());
        match save {
            Some(save) => cx.then(Action::Save {
                who,
                save: save.clone(),
                harm,
                sure: Vec::new(),
                blow,
            }),
            None if harm.is_empty() => {}
            None => cx.then(Action::Hit { who, harm, blow }),
        }
    }
    Ok(())
}

pub(super) fn envenom(
    cx: &mut Cx,
    who: CreatureId,
    damage: &[Damage],
    save: &Save,
    blow: &Blow,
) -> Flow {
    cx.living(who)?;
    let sure = roll(cx, who, damage, blow, false)?;
    let harm = unless_skipped(roll(
        cx,
        who,
        &save.damage,
        &Blow {
            doubled: false,
            secondary: true,
            ..blow.clone()
        },
        false,
    ))?;
    cx.then(Action::Save {
        who,
        save: save.clone(),
        harm: harm.unwrap_or_default(),
        sure,
        blow: blow.clone(),
    });
    Ok(())
}

fn warn_of_defences(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let in_effect = cx.in_effect(&creature);
    let passed = DamageType::ALL.iter().filter(|&&kind| {
        Protection::ALL
            .iter()
            .any(|&how| in_effect.is(how, Some(kind), &[]))
    });
    let passed: Vec<_> = passed.map(|kind| kind.word()).collect();
    if !passed.is_empty() && !in_effect.is(Protection::Resistant, None, &[]) {
        cx.say(format!(
            "With no type, this passes {}'s resistances and other defences ({})",
            creature.name,
            passed.join(", ")
        ));
    }
    Ok(())
}

/// Where one roll may leave its one target.
fn forecast(cx: &Cx, target: CreatureId, Damage(dice, kind): &Damage, blow: &Blow) -> Flow<String> {
    let creature = cx.get(target)?;
    let (in_effect, sheet) = (cx.in_effect(&creature), &creature.sheet);
    let taken = |total| {
        after_defences(&in_effect, &[Harm(at_least_zero(total), *kind)], blow)
            .0
            .iter()
            .map(|harm| harm.0)
            .sum::<u32>()
    };
    let [least, most] = [dice.min(), dice.max()].map(taken);
    let left = |taken: u32| sheet.hp.saturating_sub(taken.saturating_sub(sheet.temp_hp));
    let massive = resolve::massive_at(&cx.campaign, &in_effect).filter(|&massive| most >= massive);
    let massive = massive.map(|massive| {
        if least >= massive {
            ", massive damage".into()
        } else {
            format!(", massive from {massive}")
        }
    });
    Ok(format!(
        "{}: {} → {} to {}{}",
        creature.name,
        sheet.hp,
        left(most),
        left(least),
        massive.unwrap_or_default()
    ))
}

fn roll(
    cx: &mut Cx,
    target: CreatureId,
    damage: &[Damage],
    blow: &Blow,
    is_whole_hit: bool,
) -> Flow<Vec<Harm>> {
    let dealer = blow.by.and_then(|by| cx.get(by).ok());
    let is_rolled = damage.iter().any(|Damage(dice, _)| dice.has_dice());
    let mut own = dealer
        .as_ref()
        .filter(|_| is_rolled && !blow.secondary)
        .map(|dealer| cx.in_effect(dealer).on(Roll::Damage));
    let whose = dealer.as_ref().map_or("Damage".into(), |dealer| {
        format!("{}'s damage", dealer.name)
    });

    let mut harm = Vec::new();
    for Damage(dice, kind) in damage {
        let own = own.take().unwrap_or_default();
        let dice = dice.plus(&own.added());
        let dice = if blow.doubled { dice.doubled() } else { dice };
        let (part, roller) = (
            Damage(dice.clone(), *kind),
            dealer.as_ref().map(|dealer| dealer.id),
        );
        let stakes = if is_whole_hit && dice.has_dice() {
            forecast(cx, target, &part, blow)?
        } else {
            String::new()
        };
        let question = Question::new(
            Kind::Damage,
            roller.unwrap_or(target),
            format!("{whose}: {part}"),
            Shape::Total(dice.clone()),
        );
        let rolled = cx.total(&question.noting(stakes), &dice, roller.is_some())?;
        let amount = at_least_zero(rolled.total);
        if dice.has_dice() {
            let reasons: String = own
                .reasons()
                .iter()
                .map(|reason| format!(" ({reason})"))
                .collect();
            cx.say(format!(
                "{whose}: {} = {}{reasons}",
                rolled.working,
                words(amount, *kind)
            ));
        }
        harm.push(Harm(amount, *kind));
    }
    Ok(harm)
}

fn words(amount: u32, kind: Option<DamageType>) -> String {
    kind.map_or(amount.to_string(), |kind| {
        format!("{amount} {}", kind.word())
    })
}

/// The damage taken of each type, and how each came to that.
fn after_defences(in_effect: &InEffect, harm: &[Harm], blow: &Blow) -> (Vec<Harm>, String) {
    let mut by_type: Vec<Harm> = Vec::new();
    for &Harm(amount, kind) in harm {
        match by_type.iter_mut().find(|Harm(_, each)| *each == kind) {
            Some(Harm(sum, _)) => *sum = sum.saturating_add(amount),
            None => by_type.push(Harm(amount, kind)),
        }
    }
    let (mut taken, mut shares) = (Vec::new(), Vec::new());
    for Harm(rolled, kind) in by_type {
        type Change = fn(u32) -> u32;
        let steps: [(bool, &str, Change); 4] = [
            (blow.half, "halved", |amount| amount / 2),
            (
                in_effect.is(Protection::Resistant, kind, &blow.weaponry),
                "resisted",
                |amount| amount / 2,
            ),
            (
                in_effect.is(Protection::Vulnerable, kind, &blow.weaponry),
                "vulnerable",
                |amount| amount.saturating_mul(2),
            ),
            (
                in_effect.is(Protection::Immune, kind, &blow.weaponry),
                "immune",
                |_| 0,
            ),
        ];
        let applied: Vec<_> = steps.into_iter().filter(|&(applies, ..)| applies).collect();
        let amount = applied
            .iter()
            .fold(rolled, |amount, (_, _, change)| change(amount));
        let why: Vec<_> = applied.iter().map(|&(_, why, _)| why).collect();
        let why = if why.is_empty() {
            String::new()
        } else {
            format!(" ({rolled}, {})", why.join(", "))
        };
        shares.push(words(amount, kind) + &why);
        taken.push(Harm(amount, kind));
    }
    (taken, shares.join(" + "))
}

pub(super) fn hit(cx: &mut Cx, who: CreatureId, harm: &[Harm], blow: &Blow) -> Flow {
    let creature = cx.living(who)?;
    let in_effect = cx.in_effect(&creature);
    let dealt = harm.iter().fold(0u32, |sum, Harm(amount, _)| {
        sum.saturating_add(amount >> u8::from(blow.half))
    });
    let (harm, shares) = after_defences(&in_effect, harm, blow);
    let taken = harm
        .iter()
        .fold(0u32, |sum, Harm(amount, _)| sum.saturating_add(*amount));
    let took = |kind: &DamageType| {
        harm.iter()
            .any(|&Harm(amount, each)| amount > 0 && each == Some(*kind))
    };
    let (hp, absorbed) = (creature.sheet.hp, taken.min(creature.sheet.temp_hp));
    let rest = taken - absorbed;

    let dealer = blow.by.or(blow.during).filter(|&dealer| dealer != who);
    let from = dealer
        .map(|dealer| format!(" from {}", cx.name(dealer)))
        .unwrap_or_default();
    let temp = if absorbed > 0 {
        format!(", {absorbed} of it to temporary HP")
    } else {
        String::new()
    };
    cx.hurt(
        who,
        dealer,
        [dealt, taken],
        format!(
            "{} takes {shares}{from}{temp}: {hp} → {}",
            creature.name,
            hp.saturating_sub(rest)
        ),
    );
    if taken == 0 {
        return Ok(());
    }
    let sheet = cx.sheet(who)?;
    sheet.temp_hp -= absorbed;
    sheet.hp = hp.saturating_sub(rest);
    sheet.spent.regeneration |= sheet
        .block
        .regeneration
        .iter()
        .flat_map(|regeneration| &regeneration.stopped_by)
        .any(took);

    if hp == 0 {
        if rest >= in_effect.max_hp() || dies_at_zero(&creature) {
            return life::die(cx, who, "struck at 0 HP");
        }
        match makes_death_saves(&creature) {
            true => life::fail_death_saves(cx, who, if blow.critical { 2 } else { 1 })?,
            false => life::fall_unconscious(cx, who)?,
        }
    } else if rest >= hp && blow.knockout {
        return life::knock_out(cx, who);
    } else if rest >= hp {
        cx.then(Action::Fall {
            who,
            taken,
            left_over: rest - hp,
            fortitude: !blow.critical && !took(&DamageType::Radiant),
        });
        return Ok(());
    }
    survive(cx, who, taken, false)
}

pub(super) fn fall(
    cx: &mut Cx,
    who: CreatureId,
    taken: u32,
    left_over: u32,
    fortitude: bool,
) -> Flow {
    let creature = cx.living(who)?;
    // It may have been healed while the question waited.
    if creature.sheet.hp > 0 {
        return survive(cx, who, taken, false);
    }
    if fortitude && creature.sheet.block.undead_fortitude {
        let demand = Demand::new(
            Kind::Fortitude,
            "Undead Fortitude",
            &[Ability::Con],
            5 + i64::from(taken),
        );
        if unless_skipped(save::make(cx, who, &demand))? == Some(true) {
            cx.say(format!("{} stays up, at 1 HP", creature.name));
            life::set_hp(cx, who, 1)?;
            return survive(cx, who, taken, false);
        }
    }
    if dies_at_zero(&creature) {
        return life::die(cx, who, "");
    }
    if left_over >= cx.in_effect(&creature).max_hp() {
        return life::die(
            cx,
            who,
            &format!("the {left_over} left over is its HP maximum or more"),
        );
    }
    let stands = resolve::offer_last_stand(cx, who)?;
    if !stands && !creature.sheet.life.is_down() {
        life::fall_unconscious(cx, who)?;
        cx.turn(
            who,
            TurningPoint::Falls,
            format!("{} falls Unconscious, and is dying", creature.name),
        );
    }
    survive(cx, who, taken, stands)
}

/// One hit never causes two rolls on the Resolve table.
fn survive(cx: &mut Cx, who: CreatureId, taken: u32, last_stand: bool) -> Flow {
    let creature = cx.get(who)?;
    if creature.sheet.is_dead() {
        return Ok(());
    }
    let in_effect = cx.in_effect(&creature);
    if creature.sheet.concentration.is_some() {
        cx.then(Action::KeepConcentration { who, taken });
    }
    if last_stand {
        cx.then(Action::ResolveRoll { who, group: None });
    } else if let Some(massive) =
        resolve::massive_at(&cx.campaign, &in_effect).filter(|&massive| taken >= massive)
    {
        cx.say(format!(
            "Massive damage: {taken} is at least {massive}, half of {}",
            in_effect.max_hp()
        ));
        cx.then(Action::ResolveSave { who, taken });
    }
    Ok(())
}
