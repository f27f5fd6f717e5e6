//! A check, from the choice of ring to the last opportunity.

use std::cmp::Reverse;

use super::conditions::{end_with, use_up};
use super::in_effect::sum;
use super::{
    Cx, InEffect, actions, critical, damage, keep, parry, pool, scene, spend, strife, strike,
};
use crate::dice::symbols::Symbols;
use crate::model::l5r::{
    Action, Adjustment, Answer, Check, CheckAnswer, Checks, Creature, DicePool, Effect, Kind,
    Purpose, Ring, Rolled, Severity,
};
use crate::model::{Choice, CreatureId, Tone};
use crate::rules::conditions::end_where;
use crate::rules::{Flow, Stop};
use crate::words::{Refusal, Word, counted, refuse};

const ADAPTED: &str = "adapted";

/// Makes a check as far as its strife, and returns its bonus successes if it passed.
///
/// The rest is an action of its own. So the result stands while its opportunities are put off, and a finishing blow that
/// the strife opens comes before them.
pub(super) fn make(cx: &mut Cx, check: Check) -> Flow<Option<u16>> {
    let rolled = roll(cx, check)?;
    if rolled.check.is_action() {
        actions::note_action(cx, rolled.check.who, &rolled.check.approach.kinds)?;
    }
    let bonus = rolled.bonus();
    cx.then(Action::Conclude(Box::new(rolled)));
    Ok(bonus)
}

/// Opportunities are spent, pass or fail, and then the check has its effect.
pub(super) fn conclude(cx: &mut Cx, rolled: &Rolled) -> Flow {
    let check = &rolled.check;
    let bought = spend::spend(cx, rolled)?;
    if check.is_action() {
        actions::after_action(cx, check.who)?;
    }
    match &check.purpose {
        Purpose::Other { .. } | Purpose::Initiative => Ok(()),
        Purpose::Resist(critical) => critical::after_resist(cx, rolled, *critical),
        Purpose::Strike {
            target,
            weapon,
            finishing,
        } => strike::land(cx, rolled, *target, weapon, *finishing, bought),
        Purpose::Guard { ward } => actions::after_guard(cx, rolled, *ward),
        Purpose::FirstAid { patient } => actions::after_first_aid(cx, rolled, *patient),
        Purpose::Treat { patient, condition } => {
            actions::after_treatment(cx, rolled, *patient, condition)
        }
    }
}

/// The GM may adjust the check before the dice.
fn roll(cx: &mut Cx, mut check: Check) -> Flow<Rolled> {
    let who = check.who;
    if check.approach.seize {
        seize(cx, who)?;
    }
    if check.approach.adapted {
        can_adapt(&*cx.get(who)?)?;
    }
    if let Some(target) = check.approach.against_adapted {
        can_adapt(&*cx.get(target)?)?;
    }
    if let Some(target) = check
        .approach
        .target
        .filter(|_| check.approach.is_hostile())
        .map(|target| cx.get(target))
        .transpose()?
    {
        for effect in InEffect::of(cx.content, &target).effects() {
            if let Effect::Daunts(strife) = effect {
                cx.say(format!("Aiming at {} costs {strife} strife", target.name));
                strife::gain(cx, who, *strife)?;
            }
        }
    }
    let mut ring = match cx.get(who)?.sheet.stance {
        Some(stance) => stance,
        None => choose_ring(cx, who, &check.title)?,
    };
    let (pool, kept) = loop {
        let (pool, question) = pool::prepare(cx, &check, ring)?;
        let asked = cx.ask(&question);
        // Dice that are never rolled cost no Void point.
        if matches!(asked, Err(Stop::Skipped)) && check.approach.seize {
            cx.sheet(who)?.void_points += 1;
        }
        let answer = match asked? {
            answer @ (Answer::Default | Answer::Game(CheckAnswer::Faces { .. })) => {
                let faces = keep::roll(cx, &question, &pool, answer)?;
                keep::keep(cx, &question, &pool, &faces)?
            }
            Answer::Game(CheckAnswer::Kept(kept)) => {
                let beyond = kept.opportunities > pool.keep.into()
                    || kept.strife > u16::from(pool.keep) + kept.successes;
                let remark = match kept.successes.saturating_sub(pool.keep.into()) {
                    _ if beyond => format!("; more than {} kept can show", pool.keep),
                    0 => String::new(),
                    extra => format!("; that takes {}", counted(extra, "explosion")),
                };
                cx.say(format!("{}: called at the table{remark}", question.title));
                Answer::Game(CheckAnswer::Kept(kept))
            }
            answer => answer,
        };
        match answer {
            Answer::Game(CheckAnswer::Kept(kept)) => break (pool, kept),
            Answer::Game(CheckAnswer::Adjust(adjustment)) => {
                adjust(cx, &mut check, &mut ring, adjustment)?
            }
            Answer::Game(CheckAnswer::Parry(with)) => parry::parry(cx, who, with)?,
            _ => refuse!("that does not answer a check"),
        }
    };
    land_strife(cx, check, &pool, kept)
}

pub(super) fn choose_ring(cx: &mut Cx, who: CreatureId, title: &str) -> Flow<Ring> {
    let creature = cx.get(who)?;
    let in_effect = InEffect::of(cx.content, &creature);
    let figures = |ring| {
        (
            creature.sheet.rings.get(ring),
            sum(&in_effect.tn_changes(&[Checks::With(ring)])),
        )
    };
    let mut rings = Ring::ALL.to_vec();
    rings.sort_by_key(|&ring| Reverse(i32::from(figures(ring).0) - 2 * figures(ring).1));
    let choice = |&ring: &Ring| match figures(ring) {
        (ranks, 0) => Choice::new(ring.word(), ranks.to_string()),
        (ranks, harder) => Choice::new(ring.word(), format!("{ranks}, TN {harder:+}")),
    };
    let picked = cx.pick(
        Kind::Ring,
        who,
        format!("{title}: which ring?"),
        rings.iter().map(choice).collect(),
        1,
    )?;
    Ok(Ring::parse(picked.first().map_or("", |ring| ring))?)
}

pub(super) fn can_seize(creature: &Creature) -> Result<(), Refusal> {
    if creature.sheet.void_points == 0 {
        refuse!(
            "Seize the Moment costs a Void point, and {} has none; `set` overrules that",
            creature.name
        );
    }
    Ok(())
}

fn seize(cx: &mut Cx, who: CreatureId) -> Flow {
    can_seize(&*cx.get(who)?)?;
    cx.sheet(who)?.void_points -= 1;
    cx.say(format!(
        "{} spends a Void point to Seize the Moment",
        cx.name(who)
    ));
    Ok(())
}

pub(super) fn can_adapt(creature: &Creature) -> Result<(), Refusal> {
    if !creature.holds(ADAPTED) {
        refuse!(
            "{} is not Adapted; the Water opportunity `adapt` gives that",
            creature.name
        );
    }
    Ok(())
}

fn adjust(cx: &mut Cx, check: &mut Check, ring: &mut Ring, adjustment: Adjustment) -> Flow {
    let approach = &mut check.approach;
    match adjustment {
        Adjustment::Seize => {
            approach.seize = true;
            seize(cx, check.who)?;
        }
        Adjustment::Distinction => approach.distinction = true,
        Adjustment::Adversity => approach.adversity = true,
        Adjustment::Adapted => approach.adapted = true,
        Adjustment::Tn(change) => approach.tn = approach.tn.saturating_add(change),
        Adjustment::Severity(severity) => {
            if let Purpose::Resist(critical) = &mut check.purpose {
                cx.say(format!(
                    "You change the severity from {} to {severity}",
                    critical.severity
                ));
                critical.severity = severity;
            }
        }
        Adjustment::Ring(corrected) => {
            *ring = corrected;
            if cx.get(check.who)?.sheet.stance.is_some() {
                scene::set_stance(cx, check.who, corrected)?;
            }
        }
    }
    Ok(())
}

/// What was good for one check is used up, and the kept strife and Bleeding land.
fn land_strife(cx: &mut Cx, check: Check, pool: &DicePool, kept: Symbols) -> Flow<Rolled> {
    let (who, creature, kept) = (check.who, cx.get(check.who)?, kept + pool.added);
    let (bonus, fire) = (
        pool.scoring.bonus(kept),
        if pool.scoring.fire { kept.strife } else { 0 },
    );
    let (tone, verdict) = match bonus {
        None => (Tone::Bad, "failed".into()),
        Some(0) => (Tone::Good, "passed".into()),
        Some(bonus) if fire > 0 => (
            Tone::Good,
            format!("passed with {bonus} bonus, {fire} from Fire stance"),
        ),
        Some(bonus) => (Tone::Good, format!("passed with {bonus} bonus")),
    };
    cx.tell(tone, format!("{} keeps {kept}: {verdict}", creature.name));

    for spender in check
        .approach
        .against_adapted
        .into_iter()
        .chain(check.approach.adapted.then_some(who))
    {
        end_where(cx, spender, |held| held.id == *ADAPTED)?;
    }
    if bonus.is_none()
        && check.approach.adversity
        && creature.sheet.void_points < creature.sheet.most_void_points()
    {
        cx.sheet(who)?.void_points += 1;
        cx.say(format!(
            "{} gains a Void point from the adversity",
            creature.name
        ));
    }
    let kinds = pool::kinds(cx, &check, pool.ring);
    use_up(
        cx,
        who,
        |effect| matches!(effect, Effect::Tn(checks, _) | Effect::Keeps(checks, _) if checks.covers(&kinds)),
    )?;
    end_with(cx, who, &Effect::UntilNextCheck)?;
    if let Some(target) = check.approach.target {
        use_up(
            cx,
            target,
            |effect| matches!(effect, Effect::TnAgainst(checks, _) if checks.covers(&kinds)),
        )?;
    }

    let strife = strife::gain(cx, who, if pool.gains_strife { kept.strife } else { 0 })?;
    if kept.strife > 0 && pool.bleeds {
        cx.tell(
            Tone::Bad,
            format!(
                "{} is Bleeding, and takes {} damage",
                creature.name, kept.strife
            ),
        );
        damage::pass_armor(cx, who, kept.strife, Severity(creature.sheet.fatigue))?;
    }
    Ok(Rolled {
        check,
        ring: pool.ring,
        scoring: pool.scoring,
        kept,
        strife,
    })
}
