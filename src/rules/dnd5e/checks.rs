//! Ability checks and initiative.

use super::endings::{self, Moment};
use super::predicates::Situation;
use super::second_chances::Attempt;
use super::{Cx, d20, triggers};
use crate::dice::Dice;
use crate::model::dnd5e::{Ability, Answer, D20Answer, Event, Kind, Roll};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;

pub(super) fn check(cx: &mut Cx, who: CreatureId, ability: Ability, dc: Option<u8>) -> Flow {
    let modifier = cx.living(who)?.sheet.scores.modifier(ability);
    let bonus = Dice::flat(modifier.into());
    make(
        cx,
        who,
        &format!("{ability} check"),
        Some(ability),
        bonus,
        dc,
    )?;
    Ok(())
}

/// A check whose ability is not known, as a spell's is not. Returns whether it passed.
pub(super) fn with_bonus(
    cx: &mut Cx,
    who: CreatureId,
    name: &str,
    bonus: &Dice,
    dc: u8,
) -> Flow<bool> {
    make(cx, who, name, None, bonus.clone(), Some(dc))
}

fn make(
    cx: &mut Cx,
    who: CreatureId,
    name: &str,
    ability: Option<Ability>,
    mut bonus: Dice,
    dc: Option<u8>,
) -> Flow<bool> {
    let creature = cx.get(who)?;
    let in_effect = cx.in_effect(&creature);
    let against = dc.map(|dc| format!(", DC {dc}")).unwrap_or_default();
    let title = format!("{}: {name}{against}", creature.name);
    let roll = ability.map_or(Roll::Checks, Roll::Check);
    let mut attempt = loop {
        let test = in_effect.on(roll).test(ability, &bonus, dc.map(i64::from));
        if let Some(condition) = &test.fails {
            cx.tell(Tone::Bad, format_args!("{title}: fails, being {condition}"));
            return Ok(false);
        }
        let question = d20::question(Kind::Check, who, title.clone(), &test);
        match cx.ask(&question)? {
            Answer::Game(D20Answer::Ability(_)) => {}
            // A skill's bonus belongs to this check alone.
            Answer::Game(D20Answer::Bonus(_, given)) => bonus = Dice::flat(given.into()),
            answer => {
                let result = d20::read(cx, &question, &test, &answer)?;
                break Attempt {
                    question,
                    test,
                    result,
                };
            }
        }
    };
    match (dc, attempt.result.total) {
        (None, Some(_)) => cx.say(format_args!("{title}: {}", attempt.result.working)),
        _ => attempt.report(cx),
    }
    attempt.improve(cx, Event::FailsCheck, Situation::default())?;
    endings::end_at(cx, who, Moment::Rolled(roll))?;
    if !attempt.result.passed {
        triggers::set_off(cx, &in_effect, Event::FailsCheck, Situation::default())?;
    }
    Ok(attempt.result.passed)
}

pub(super) fn initiative(cx: &mut Cx, who: CreatureId, group_size: usize) -> Flow<i32> {
    let creature = cx.get(who)?;
    let modifier = Dice::flat(creature.sheet.initiative_modifier().into());
    let test = cx
        .in_effect(&creature)
        .on(Roll::Initiative)
        .test(None, &modifier, None);
    let others = if group_size > 1 {
        format!(", for a group of {group_size}")
    } else {
        String::new()
    };
    let question = d20::question(
        Kind::Initiative,
        who,
        format!("{}{others}: initiative", creature.name),
        &test,
    );
    let thrown = d20::roll(cx, &question, &test)?;
    cx.say(format_args!("{}: {}", question.title, thrown.working));
    Ok(thrown.total.unwrap_or(0).clamp(-999, 999) as i32)
}
