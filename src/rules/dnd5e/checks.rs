//! Ability checks and initiative.

use super::d20::{self, D20Result};
use super::endings::{self, Moment};
use super::predicates::Situation;
use super::second_chances::Attempt;
use super::{Cx, InEffect, triggers};
use crate::dice::Dice;
use crate::model::dnd5e::{
    Ability, Answer, Blow, D20Answer, D20Test, Event, Kind, Roll, Sheet, Skill,
};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::words::{Slug, refuse};

#[derive(Clone, Copy)]
pub(super) enum Check {
    Plain(Ability),
    Skilled(Skill),
}

/// A check as one creature is to make it.
struct Terms<'a> {
    /// `STR check`.
    name: String,
    ability: Option<Ability>,
    bonus: Dice,
    dc: Option<u8>,
    skill: Option<Skill>,
    said: &'a [Slug],
    is_an_escape: bool,
    stakes: &'a str,
}

impl Terms<'_> {
    fn of(check: Check, sheet: &Sheet, dc: Option<u8>) -> Self {
        let (name, ability, modifier) = match check {
            Check::Plain(ability) => (ability.capitals(), ability, sheet.scores.modifier(ability)),
            Check::Skilled(skill) => (skill.name(), skill.ability(), sheet.skill_modifier(skill)),
        };
        Self {
            name: format!("{name} check"),
            ability: Some(ability),
            bonus: Dice::flat(modifier.into()),
            dc,
            skill: match check {
                Check::Plain(_) => None,
                Check::Skilled(skill) => Some(skill),
            },
            said: &[],
            is_an_escape: false,
            stakes: "",
        }
    }

    fn kinds_of_roll(&self) -> Vec<Roll> {
        let mut kinds = vec![self.ability.map_or(Roll::Checks, Roll::Check)];
        kinds.extend(self.skill.map(Roll::Skill));
        kinds.extend(self.is_an_escape.then_some(Roll::Escapes));
        kinds
    }

    fn test(&self, roller: &InEffect) -> D20Test {
        let modifiers = roller.on_roll_that_is(&self.kinds_of_roll());
        modifiers.test(self.ability, &self.bonus, self.dc.map(i64::from))
    }
}

pub(super) fn check(
    cx: &mut Cx,
    who: CreatureId,
    check: Check,
    said: &[Slug],
    dc: Option<u8>,
) -> Flow {
    let terms = Terms {
        said,
        ..Terms::of(check, &cx.living(who)?.sheet, dc)
    };
    make(cx, who, terms)?;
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
    let terms = Terms {
        name: name.into(),
        ability: None,
        bonus: bonus.clone(),
        dc: Some(dc),
        skill: None,
        said: &[],
        is_an_escape: false,
        stakes: "",
    };
    Ok(make(cx, who, terms)?.is_some_and(|result| result.passed))
}

/// Makes the check that is likeliest to reach its DC, and the first of equals. Returns whether it
/// passed.
pub(super) fn to_escape(
    cx: &mut Cx,
    roller: &InEffect,
    ways: &[(Check, u8)],
    stakes: &str,
) -> Flow<bool> {
    let terms = ways.iter().map(|&(check, dc)| Terms {
        is_an_escape: true,
        stakes,
        ..Terms::of(check, &roller.creature.sheet, Some(dc))
    });
    let merit = |terms: &Terms| {
        let test = terms.test(roller);
        (
            (test.chance().unwrap_or(0.0) * 1e9).round() as i64,
            test.max(),
        )
    };
    let Some(best) = terms.rev().max_by_key(merit) else {
        return Ok(false);
    };
    Ok(make(cx, roller.creature.id, best)?.is_some_and(|result| result.passed))
}

/// The total of a grappler's Athletics check in a contest. One that fails with no roll has 0.
pub(super) fn to_hold_on(cx: &mut Cx, who: CreatureId) -> Flow<i64> {
    let terms = Terms {
        stakes: "An escape must beat this total.",
        ..Terms::of(Check::Skilled(Skill::Athletics), &cx.get(who)?.sheet, None)
    };
    match make(cx, who, terms)?.map(|result| result.total) {
        None => Ok(0),
        Some(Some(total)) => Ok(total),
        Some(None) => refuse!("a contest needs the grappler's total"),
    }
}

/// `None` if it fails with no roll.
fn make(cx: &mut Cx, who: CreatureId, mut terms: Terms) -> Flow<Option<D20Result>> {
    let creature = cx.get(who)?;
    let stated = Blow {
        said: terms.said.to_vec().into(),
        ..Blow::default()
    };
    let in_effect = cx
        .in_effect(&creature)
        .in_situation(Situation::of(&stated, None));
    let against = terms.dc.map(|dc| format!(", DC {dc}")).unwrap_or_default();
    let title = format!("{}: {}{against}", creature.name, terms.name);
    let mut attempt = loop {
        let test = terms.test(&in_effect);
        if let Some(condition) = &test.fails {
            cx.tell(Tone::Bad, format_args!("{title}: fails, being {condition}"));
            return Ok(None);
        }
        let question = d20::question(Kind::Check, who, title.clone(), &test).noting(terms.stakes);
        match cx.ask(&question)? {
            Answer::Game(D20Answer::Ability(_)) => {}
            // A bonus that is typed belongs to this check alone.
            Answer::Game(D20Answer::Bonus(_, given)) => terms.bonus = Dice::flat(given.into()),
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
    match (terms.dc, attempt.result.total) {
        (None, Some(_)) => cx.say(format_args!("{title}: {}", attempt.result.working)),
        _ => attempt.report(cx),
    }
    attempt.improve_by_allies(cx, Event::AllyFailsCheck)?;
    attempt.improve(cx, Event::FailsCheck, Situation::default())?;
    for roll in terms.kinds_of_roll() {
        endings::end_at(cx, who, Moment::Rolled(roll))?;
    }
    if !attempt.result.passed {
        triggers::set_off(cx, &in_effect, Event::FailsCheck, Situation::default())?;
    }
    Ok(Some(attempt.result))
}

pub(super) fn initiative(cx: &mut Cx, who: CreatureId, group_size: usize) -> Flow<i32> {
    let creature = cx.get(who)?;
    let modifier = Dice::flat(creature.sheet.initiative_modifier().into());
    let test = cx
        .in_effect(&creature)
        .on(Roll::Initiative)
        .test(None, &modifier, None);
    let name = &creature.name;
    let title = match group_size {
        0 | 1 => cx.words(format_args!("{name}: initiative")),
        _ => cx.words(format_args!(
            "{name}, for a group of {group_size}: initiative"
        )),
    };
    let question = d20::question(Kind::Initiative, who, title, &test);
    let thrown = d20::roll(cx, &question, &test)?;
    cx.say(format_args!("{}: {}", question.title, thrown.working));
    Ok(thrown.total.unwrap_or(0).clamp(-999, 999) as i32)
}
