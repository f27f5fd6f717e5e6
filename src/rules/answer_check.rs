//! Whether an answer can be right for a question. Typed, saved and replayed answers all pass through here.

use super::l5r;
use crate::dice::symbols::shown;
use crate::limits;
use crate::model::dnd5e::D20Test;
use crate::model::{Answer, Choice, Kind, Question, Shape};
use crate::words::{Refusal, Slug, Text, Word, counted, listed, refuse};

pub fn check_answer(question: &Question, answer: &Answer) -> Result<(), Refusal> {
    match (&question.shape, answer) {
        (_, Answer::Skip | Answer::Lapsed) => Ok(()),
        (Shape::YesNo { default: None }, Answer::Default) => {
            refuse!("this has no default: answer yes or no")
        }
        (Shape::Number { default: None, .. }, Answer::Default) => {
            refuse!("this has no default: give a number")
        }
        (_, Answer::Default) => Ok(()),
        (_, Answer::Total { total, bonus })
            if total.unsigned_abs().max(bonus.unsigned_abs()) > i32::MAX as u64 =>
        {
            refuse!("{total} is more than {}", limits::AMOUNT)
        }
        (Shape::D20(test), answer) => check_d20(question.kind, test, answer),
        (Shape::Total(_), Answer::Total { .. })
        | (Shape::YesNo { .. }, Answer::Yes | Answer::No) => Ok(()),
        (Shape::Number { most, .. }, Answer::Number(number)) if number <= most => Ok(()),
        (Shape::Die { sides }, Answer::Face(face)) => is_face(*face, *sides),
        (Shape::Pick { choices, count }, Answer::Names(picked)) => {
            check_pick(choices, *count, picked)
        }
        (Shape::DicePool(pool), answer) => l5r::check_pool(pool, answer),
        (Shape::Keep(keeping), answer) => l5r::check_keep(keeping, answer),
        (Shape::Spend(menu), Answer::Spend(spendings)) => l5r::check_spend(menu, spendings),
        _ => refuse!("that does not answer this question"),
    }
}

pub(super) fn is_face(face: u16, sides: u16) -> Result<(), Refusal> {
    if !(1..=sides).contains(&face) {
        refuse!("a d{sides} has no {face}: give 1 to {sides}");
    }
    Ok(())
}

fn check_d20(kind: Kind, test: &D20Test, answer: &Answer) -> Result<(), Refusal> {
    match answer {
        Answer::Face(face) => is_face(*face, 20),
        Answer::Pass | Answer::Fail if kind == Kind::Initiative => {
            refuse!("initiative needs a total, such as 14")
        }
        Answer::Total { .. } | Answer::Pass | Answer::Fail => Ok(()),
        Answer::Critical if kind == Kind::Attack => Ok(()),
        Answer::Bonus(..) if test.ability.is_some() && kind != Kind::Initiative => Ok(()),
        Answer::Ability(ability)
            if test
                .choices
                .iter()
                .chain([test])
                .any(|each| each.ability == Some(*ability)) =>
        {
            Ok(())
        }
        Answer::Ability(_) if test.choices.is_empty() => {
            refuse!("this roll has no choice of ability")
        }
        Answer::Ability(ability) => {
            let choices = test
                .choices
                .iter()
                .filter_map(|choice| choice.ability)
                .map(Word::word);
            refuse!(
                "this save cannot be made with {ability}; try {}",
                listed(choices, "or")
            )
        }
        _ => refuse!("that does not answer this roll: give the total, or nat and the die"),
    }
}

fn check_pick(choices: &[Choice], count: usize, picked: &[Slug]) -> Result<(), Refusal> {
    let names = || listed(choices.iter().map(|choice| &choice.id), "or");
    if let Some(stray) = picked
        .iter()
        .find(|&pick| choices.iter().all(|choice| choice.id != *pick))
    {
        refuse!("{stray} is not on offer; try {}", names());
    }
    if picked.len() != count
        || (1..picked.len()).any(|place| picked[..place].contains(&picked[place]))
    {
        refuse!(
            "give {} of {}",
            counted(count, if count > 1 { "different name" } else { "name" }),
            names()
        );
    }
    Ok(())
}

/// What an answer takes for granted. A total survives a change of modifier, but not a change of dice.
pub(super) fn basis(question: &Question, answer: &Answer) -> Text {
    Text::new(match (&question.shape, answer) {
        (Shape::D20(test), Answer::Total { .. }) => {
            format!("{} {}", test.mode.word(), test.added.only_dice())
        }
        (Shape::D20(test), Answer::Face(_)) => test.mode.word().into(),
        (Shape::D20(test), Answer::Pass | Answer::Fail) => {
            format!("{} for {}", test.formula(), test.target.unwrap_or(0))
        }
        (Shape::Total(dice), Answer::Total { .. }) => dice.only_dice().to_string(),
        (Shape::DicePool(pool), Answer::Kept(_)) => {
            format!("{}+{} keep {}", pool.ring_dice, pool.skill_dice, pool.keep)
        }
        (Shape::Keep(keeping), Answer::Positions(_)) => shown(&keeping.faces),
        (Shape::Keep(keeping), Answer::Default) => {
            format!("{} keep {:?}", shown(&keeping.faces), keeping.advised)
        }
        (Shape::Die { sides }, Answer::Face(_)) => format!("d{sides}"),
        _ => String::new(),
    })
}
