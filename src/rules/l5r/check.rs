//! A check, from the choice of ring to the last opportunity.

use std::cmp::Reverse;

use super::conditions::{end_with, gain_void_point};
use super::duel::challenge;
use super::in_effect::sum;
use super::kept::{apply_kept, use_up_one_check_effects};
use super::technique::{self, casting, purchases};
use super::{
    Cx, InEffect, actions, circumstances, critical, dice_pool, downtime, ground, helpers, keep,
    parry, scene, spend, strife, throw, treatment,
};
use crate::dice::symbols::{Face, Symbols};
use crate::model::l5r::{
    Action, Adjustment, Answer, Check, CheckAnswer, Checks, Creature, DicePool, Effect, Kind,
    PeculiarityKind, Purpose, Question, Ring, RolledCheck, Shape,
};
use crate::model::{Choice, CreatureId};
use crate::rules::{Flow, Stop};
use crate::words::{Refusal, Word, counted, refuse};

/// What a passion removes, and an anxiety gives.
const STRIFE_OF_A_FEELING: u16 = 3;
pub(super) const ADAPTED: &str = "adapted";
const NO_ANSWER: &str = "that does not answer a check";

/// Makes a check as far as its strife, and returns its bonus successes if it passed.
///
/// The rest is an action of its own. So the result stands while its opportunities are put off, and
/// a finishing blow that the strife opens comes before them.
pub(super) fn make(cx: &mut Cx, mut check: Check) -> Flow<Option<u16>> {
    let (pool, answer) = roll(cx, &mut check)?;
    if check.is_action() {
        let mut kinds = check.approach.kinds.clone();
        kinds.extend(check.is_spoken().then_some(Checks::Spoken));
        actions::note_action(cx, check.who, &kinds)?;
        end_with(cx, check.who, &Effect::Assisted)?;
    }
    match answer {
        CheckAnswer::Kept(kept) => {
            let rolled = apply_kept(cx, check, &pool, kept)?;
            let bonus = rolled.bonus();
            cx.then(Action::Conclude(Box::new(rolled)));
            Ok(bonus)
        }
        CheckAnswer::Hold(faces) => {
            use_up_one_check_effects(cx, &check, pool.ring)?;
            casting::channel(cx, &check, pool.ring, faces)?;
            actions::after_action(cx, check.who)?;
            Ok(None)
        }
        _ => refuse!("{NO_ANSWER}"),
    }
}

/// A check that a rule has called for. One who is out of the fight by now makes none.
pub(super) fn resist(cx: &mut Cx, check: &Check) -> Flow {
    if !cx.get(check.who)?.sheet.is_out() {
        make(cx, check.clone())?;
    }
    Ok(())
}

/// Opportunities are spent, pass or fail, and then the check has its effect.
pub(super) fn conclude(cx: &mut Cx, rolled: &RolledCheck) -> Flow {
    let check = &rolled.check;
    let who = check.who;
    let bought = spend::spend(cx, rolled)?;
    if check.is_action() {
        actions::after_action(cx, who)?;
    }
    match &check.purpose {
        Purpose::Other { .. } | Purpose::Initiative => Ok(()),
        Purpose::Resist(critical) => critical::after_resist(cx, rolled, *critical, &bought.blow),
        Purpose::Technique { .. } => technique::land(cx, rolled, &bought),
        Purpose::Withstand(_) if rolled.bonus().is_some() => Ok(()),
        Purpose::Withstand(harm) => technique::suffer(cx, who, harm),
        Purpose::Maneuver { toward } => ground::after_maneuver(cx, rolled, *toward),
        Purpose::Challenge { foe, objective } => {
            challenge::after_challenge(cx, rolled, *foe, *objective)
        }
        Purpose::FirstAid { patient } => treatment::after_first_aid(cx, rolled, *patient),
        Purpose::Treat { patient, condition } => {
            treatment::after_treatment(cx, rolled, *patient, condition)
        }
        Purpose::TreatFatigue { patient } => downtime::after_treating_fatigue(cx, rolled, *patient),
        Purpose::TreatWound { patient, ring } => {
            downtime::after_tending_wound(cx, rolled, *patient, *ring)
        }
        Purpose::BedRest(ring) => downtime::after_tending_wound(cx, rolled, who, *ring),
        Purpose::Repair { owner, item } => downtime::after_repair(cx, rolled, *owner, item),
    }?;
    purchases::apply(cx, rolled, &bought)?;
    feel_passion_or_anxiety(cx, check)
}

fn feel_passion_or_anxiety(cx: &mut Cx, check: &Check) -> Flow {
    let creature = cx.get(check.who)?;
    let (who, name) = (creature.id, &creature.name);
    if check.approach.has(PeculiarityKind::Passion) {
        cx.say(format_args!(
            "{name}'s passion removes {STRIFE_OF_A_FEELING} strife"
        ));
        strife::remove(cx, who, STRIFE_OF_A_FEELING)?;
    }
    if check.approach.has(PeculiarityKind::Anxiety) {
        cx.say(format_args!(
            "{name}'s anxiety gives {STRIFE_OF_A_FEELING} strife"
        ));
        strife::gain(cx, who, STRIFE_OF_A_FEELING)?;
        if !creature.sheet.was_anxious {
            cx.sheet(who)?.was_anxious = true;
            gain_void_point(cx, who, "the scene's first anxiety")?;
        }
    }
    Ok(())
}

/// Returns the dice that were kept or held. An adjustment or a Shattering Parry changes the check,
/// whose question is then put again.
fn roll(cx: &mut Cx, check: &mut Check) -> Flow<(DicePool, CheckAnswer)> {
    let who = check.who;
    pay_to_attempt(cx, check)?;
    helpers::add_assistants(cx, check)?;
    let mut ring = match cx
        .get(who)?
        .sheet
        .stance
        .filter(|&stance| check.allows(stance))
    {
        Some(stance) => stance,
        None => {
            let topic = dice_pool::topic(cx, check);
            choose_ring(cx, who, &check.title, &topic, &check.open_rings())?
        }
    };
    loop {
        let (pool, question) = dice_pool::prepare(cx, check, ring)?;
        match ask_for_dice(cx, &pool, &question)? {
            CheckAnswer::Adjust(adjustment) => adjust(cx, check, &pool, &mut ring, adjustment)?,
            CheckAnswer::Parry(with) => parry::parry(cx, who, with)?,
            answer => return Ok((pool, answer)),
        }
    }
}

/// For a roll that resolves nothing.
pub(super) fn dice_to_hold(cx: &mut Cx, pool: &DicePool, question: &Question) -> Flow<Vec<Face>> {
    match ask_for_dice(cx, pool, question)? {
        CheckAnswer::Hold(faces) => Ok(faces),
        _ => refuse!("{NO_ANSWER}"),
    }
}

/// What the check costs before its dice, or the reason why it cannot be made.
fn pay_to_attempt(cx: &mut Cx, check: &Check) -> Flow {
    let approach = &check.approach;
    if approach.seize {
        seize(cx, check.who)?;
    }
    if approach.adapted {
        can_adapt(&*cx.get(check.who)?)?;
    }
    if let Some(target) = approach.against_adapted {
        can_adapt(&*cx.get(target)?)?;
    }
    for target in circumstances::aimed_at(cx, check)
        .iter()
        .filter(|_| approach.is_hostile())
    {
        for effect in InEffect::of(cx.content, target).effects() {
            if let Effect::Daunts(strife) = effect {
                cx.say(format_args!(
                    "Aiming at {} costs {strife} strife",
                    target.name
                ));
                strife::gain(cx, check.who, *strife)?;
            }
        }
    }
    Ok(())
}

/// Returns the symbols that were kept, or what was called in their place.
fn ask_for_dice(cx: &mut Cx, pool: &DicePool, question: &Question) -> Flow<CheckAnswer> {
    let answer = cx.ask(question);
    // Dice that are never rolled cost no Void point.
    if matches!(answer, Err(Stop::Skipped)) && pool.approach.seize {
        cx.sheet(question.who)?.void_points += 1;
    }
    let thrown = match answer? {
        Answer::Default => throw::roll(cx, question, pool)?,
        Answer::Game(CheckAnswer::Faces { ring, skill }) => {
            throw::typed(cx, question, pool, &ring, &skill)
        }
        Answer::Game(CheckAnswer::Kept(kept)) => {
            let remark = remark_on_called(pool, kept);
            cx.say(format_args!(
                "{}: called at the table{remark}",
                question.title
            ));
            if remark.is_empty() {
                throw::name_the_check(cx, question);
            }
            return Ok(CheckAnswer::Kept(kept));
        }
        Answer::Game(other) => return Ok(other),
        _ => refuse!("{NO_ANSWER}"),
    };
    keep::keep(cx, question, pool, &thrown)
}

/// Points out symbols that the kept dice could not show by themselves.
fn remark_on_called(pool: &DicePool, kept: Symbols) -> String {
    let dice = u16::from(pool.keep);
    let is_impossible = kept.opportunities > dice || kept.strife > dice + kept.successes;
    let explosions = kept.successes.saturating_sub(dice);
    if is_impossible {
        format!("; more than {dice} kept can show")
    } else if explosions > 0 {
        format!("; that takes {}", counted(explosions, "explosion"))
    } else {
        String::new()
    }
}

/// The best ring is listed first, where a point of TN weighs as much as two ranks.
pub(super) fn choose_ring(
    cx: &mut Cx,
    who: CreatureId,
    title: &str,
    topic: &str,
    among: &[Ring],
) -> Flow<Ring> {
    let creature = cx.get(who)?;
    let in_effect = InEffect::of(cx.content, &creature);
    let ranks = |ring| creature.sheet.rings.get(ring);
    let tn_change = |ring| sum(&in_effect.tn_changes(&[Checks::With(ring)]));
    let choice = |ring: Ring| match tn_change(ring) {
        0 => Choice::new(ring.word(), ranks(ring).to_string()),
        change => Choice::new(ring.word(), format!("{}, TN {change:+}", ranks(ring))),
    };
    let mut rings = among.to_vec();
    rings.sort_by_key(|&ring| Reverse(i32::from(ranks(ring)) - 2 * tn_change(ring)));
    let choices = rings.into_iter().map(choice).collect();
    let shape = Shape::Pick { choices, count: 1 };
    let question = Question::new(Kind::Ring, who, format!("{title}: which ring?"), shape);
    let picked = cx.picked(&question.about(topic))?;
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
    cx.say(format_args!(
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

fn adjust(
    cx: &mut Cx,
    check: &mut Check,
    pool: &DicePool,
    ring: &mut Ring,
    adjustment: Adjustment,
) -> Flow {
    let approach = &mut check.approach;
    match adjustment {
        Adjustment::Seize => {
            approach.seize = true;
            seize(cx, check.who)?;
        }
        Adjustment::Distinction => approach.distinction = true,
        Adjustment::Adversity => approach.adversity = true,
        Adjustment::Passion => approach.passion = true,
        Adjustment::Anxiety => approach.anxiety = true,
        Adjustment::Named(name) => {
            for named in pool.peculiarities.iter().filter(|each| each.name == name) {
                approach.apply(named.kind);
                cx.say(format_args!(
                    "{}'s {} applies: {}",
                    cx.name(check.who),
                    named.kind.word(),
                    name.title()
                ));
            }
        }
        Adjustment::Adapted => approach.adapted = true,
        Adjustment::Tn(change) => approach.tn = approach.tn.saturating_add(change),
        Adjustment::Severity(severity) => {
            if let Purpose::Resist(critical) = &mut check.purpose {
                cx.say(format_args!(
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
