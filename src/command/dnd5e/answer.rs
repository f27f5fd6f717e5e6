//! The answers to a d20 roll.

use crate::command::answer::total;
use crate::command::args::figure;
use crate::dice::Dice;
use crate::model::dnd5e::{Ability, Answer, D20Answer, D20Test, Kind};
use crate::words::{Refusal, refuse};

pub(super) fn read(kind: Kind, test: &D20Test, words: &[&str]) -> Result<Vec<Answer>, Refusal> {
    let named = words.first().and_then(|first| Ability::read(first).ok());
    let words = &words[usize::from(named.is_some())..];
    let test = test
        .choices
        .iter()
        .find(|choice| choice.ability == named)
        .unwrap_or(test);
    let face = |typed| figure("a d20", typed, 1..=20).map(Answer::Face);
    let answer = match *words {
        [] => None,
        ["roll"] => Some(Answer::Default),
        ["pass" | "hit"] => Some(Answer::Game(D20Answer::Pass)),
        ["fail" | "miss"] => Some(Answer::Game(D20Answer::Fail)),
        ["crit"] => Some(Answer::Game(D20Answer::Critical)),
        ["bonus", modifier] => Some(Answer::Game(D20Answer::Bonus(
            test.ability,
            figure("the bonus", modifier, -99..=99)?,
        ))),
        ["nat", typed] => Some(face(typed)?),
        [typed] if typed.starts_with("nat") => Some(face(&typed[3..])?),
        [typed] if kind == Kind::DeathSave => Some(face(typed)?),
        [typed] if Dice::is_attempt(typed) => Some(total(typed, &test.added)?),
        _ => {
            let outcomes = if kind == Kind::Attack {
                "hit, miss or crit"
            } else {
                "pass or fail"
            };
            refuse!(
                "\"{}\" does not answer this roll: give the total, nat and the die, {outcomes}",
                words.join(" ")
            )
        }
    };
    Ok(named
        .map(|ability| Answer::Game(D20Answer::Ability(ability)))
        .into_iter()
        .chain(answer)
        .collect())
}
