//! Whether an answer can be right for a question. Typed, saved and replayed answers all pass
//! through here.

use super::Rules;
use crate::limits;
use crate::model::{Answer, Choice, Question, Shape};
use crate::words::{Refusal, Slug, Text, counted, listed, refuse};

pub fn check_answer<G: Rules>(question: &Question<G>, answer: &Answer<G>) -> Result<(), Refusal> {
    match (&question.shape, answer) {
        (_, Answer::Skip | Answer::Later | Answer::Lapsed) => Ok(()),
        (Shape::Number { default: None, .. }, Answer::Default) => {
            refuse!("this has no default: give a number")
        }
        (_, Answer::Default) if !question.has_default() => {
            refuse!("this has no default: answer yes or no")
        }
        (_, Answer::Default) => Ok(()),
        (_, Answer::Total { total, bonus })
            if total.unsigned_abs().max(bonus.unsigned_abs()) > i32::MAX as u64 =>
        {
            refuse!("{total} is more than {}", limits::AMOUNT)
        }
        (Shape::Game(shape), _) => G::check_answer(question.kind, shape, answer),
        (Shape::Total(_), Answer::Total { .. })
        | (Shape::YesNo { .. }, Answer::Yes | Answer::No) => Ok(()),
        (Shape::Number { most, .. }, Answer::Number(number)) if number <= most => Ok(()),
        (Shape::Die { sides }, Answer::Face(face)) => is_face(*face, *sides),
        (Shape::Pick { choices, count }, Answer::Names(picked)) => {
            check_pick(choices, *count, picked)
        }
        _ => refuse!("that does not answer this question"),
    }
}

pub(super) fn is_face(face: u16, sides: u16) -> Result<(), Refusal> {
    if !(1..=sides).contains(&face) {
        refuse!("a d{sides} has no {face}: give 1 to {sides}");
    }
    Ok(())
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

/// What an answer takes for granted. A total survives a change of modifier, but not a change of
/// dice.
pub(super) fn basis<G: Rules>(question: &Question<G>, answer: &Answer<G>) -> Text {
    Text::new(match (&question.shape, answer) {
        (Shape::Game(shape), _) => G::basis(shape, answer),
        (Shape::Total(dice), Answer::Total { .. }) => dice.only_dice().to_string(),
        (Shape::Die { sides }, Answer::Face(_)) => format!("d{sides}"),
        _ => String::new(),
    })
}
