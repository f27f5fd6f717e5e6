//! Reading what a seat sends, and telling it what was rolled.

use super::{Denial, Seated};
use crate::command::{Reply, read_reply};
use crate::dice::Dice;
use crate::model::{Answer, Question, RolledDie, Shape};
use crate::rules::check_answer;
use crate::words::Text;

/// Reads a player's text as the answer to one question, and never as a command or another's answer.
pub fn read_answers<G: Seated>(
    question: &Question<G>,
    text: &str,
) -> Result<Vec<Answer<G>>, Denial> {
    let Reply::Answers(answers) = read_reply(question, &Text::new(text))? else {
        return Err(Denial::NotTheirs);
    };
    let is_theirs = |answer: &Answer<G>| {
        *answer != Answer::Skip && G::is_a_players_answer(question.kind, answer)
    };
    if !answers.iter().all(is_theirs) {
        return Err(Denial::NotTheirs);
    }
    if let Some(first) = answers.first() {
        check_answer(question, first)?;
    }
    Ok(answers)
}

/// What Fray has rolled for a player: `2d6 [3 4] +3 = 10`. It does not say how that went.
pub fn rolled<G: Seated>(
    question: &Question<G>,
    answers: &[Answer<G>],
    dice: &[RolledDie<G>],
) -> Option<String> {
    let own = dice.iter().filter(|die| die.kind == question.kind);
    let faces: Vec<_> = own.map(|die| die.face).collect();
    match (&question.shape, answers) {
        (Shape::Game(shape), _) => G::rolled(shape, answers, &faces),
        (Shape::Die { sides }, [Answer::Default]) => Some(format!("d{sides} [{}]", faces.first()?)),
        (Shape::Total(dice), [Answer::Default]) => {
            let (working, total) = rolled_again(dice, &faces)?;
            Some(format!("{working} = {total}"))
        }
        _ => None,
    }
}

/// The working and the total of dice that fell on these faces.
pub fn rolled_again(dice: &Dice, faces: &[u16]) -> Option<(String, i64)> {
    let mut faces = faces.iter().copied();
    let mut working = String::new();
    let total = dice
        .roll(Some(&mut working), |_| faces.next().ok_or(()))
        .ok()?;
    Some((working, total))
}
