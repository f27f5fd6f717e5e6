//! Turning the answer to a d20 question into a result, with its working.

use super::Cx;
use crate::dice::{Dice, Mode};
use crate::model::CreatureId;
use crate::model::dnd5e::{Answer, D20Answer, D20Test, Kind, Question, Shape};
use crate::rules::Flow;
use crate::rules::context::typed;

pub(super) struct D20Result {
    /// The die, when it is known.
    pub natural: Option<u16>,
    /// Unknown when only the outcome was called.
    pub total: Option<i64>,
    pub passed: bool,
    /// `d20 [15] +6 = 21 (Focused +1d8)`.
    pub working: String,
}

pub(super) fn question(kind: Kind, who: CreatureId, title: String, test: &D20Test) -> Question {
    Question::new(kind, who, title, Shape::Game(test.clone()))
}

/// Asks for a roll that has no choice of ability or modifier, and reads it.
pub(super) fn roll(cx: &mut Cx, question: &Question, test: &D20Test) -> Flow<D20Result> {
    if let Some(condition) = &test.fails {
        return Ok(D20Result {
            natural: None,
            total: None,
            passed: false,
            working: format!("fails ({condition})"),
        });
    }
    let answer = cx.ask(question)?;
    read(cx, question, test, &answer)
}

pub(super) fn read(
    cx: &mut Cx,
    question: &Question,
    test: &D20Test,
    answer: &Answer,
) -> Flow<D20Result> {
    let Question { who, kind, .. } = *question;
    let called = |natural, passed| {
        Ok(D20Result {
            natural,
            total: None,
            passed,
            working: "called at the table".into(),
        })
    };
    let (natural, total, working) = match *answer {
        Answer::Game(D20Answer::Pass) => return called(None, true),
        Answer::Game(D20Answer::Fail) => return called(None, false),
        Answer::Game(D20Answer::Critical) => return called(Some(20), true),
        Answer::Total { total, bonus } => {
            let total = total - bonus + test.added.bonus();
            let natural = [(test.max(), 20), (test.min(), 1)]
                .into_iter()
                .find(|&(only, _)| only == total);
            let working = format!(
                "d20 {} {}",
                test.added.signed(),
                typed(total, test.min(), test.max())
            );
            (natural.map(|(_, face)| face), total, working)
        }
        _ => {
            let (natural, die) = match *answer {
                Answer::Face(face) => (face, format!("d20 [{face}] (typed)")),
                _ => throw_d20(cx, who, kind, test.mode)?,
            };
            let added = cx.throw(who, kind, &test.added)?;
            let shown = match added.working {
                _ if test.added == Dice::default() => String::new(),
                working if working.starts_with('-') => format!(" {working}"),
                working => format!(" +{working}"),
            };
            (
                Some(natural),
                i64::from(natural) + added.total,
                die + &shown,
            )
        }
    };
    let passed = match natural.filter(|_| test.naturals) {
        Some(20) => true,
        Some(1) => false,
        _ => test.target.is_none_or(|target| total >= target),
    };
    let reasons = if test.reasons.is_empty() {
        String::new()
    } else {
        format!(" ({})", test.reasons.join("; "))
    };
    Ok(D20Result {
        natural,
        total: Some(total),
        passed,
        working: format!("{working} = {total}{reasons}"),
    })
}

fn throw_d20(cx: &mut Cx, who: CreatureId, kind: Kind, mode: Mode) -> Flow<(u16, String)> {
    let first = cx.die(who, kind, 20)?;
    if mode == Mode::Plain {
        return Ok((first, format!("d20 [{first}]")));
    }
    let second = cx.die(who, kind, 20)?;
    let (high, low) = (first.max(second), first.min(second));
    let (kept, dropped) = if mode == Mode::Advantage {
        (high, low)
    } else {
        (low, high)
    };
    Ok((kept, format!("d20 [{kept} ({dropped})]")))
}
