//! What the rules forbid in the answer to a d20 test.

use crate::model::dnd5e::{Answer, D20Answer, D20Test, Kind};
use crate::rules::answer_check::is_face;
use crate::words::{Refusal, Word, listed, refuse};

pub(super) fn check(kind: Kind, test: &D20Test, answer: &Answer) -> Result<(), Refusal> {
    match answer {
        Answer::Face(face) => is_face(*face, 20),
        Answer::Game(D20Answer::Pass) | Answer::Game(D20Answer::Fail)
            if kind == Kind::Initiative =>
        {
            refuse!("initiative needs a total, such as 14")
        }
        Answer::Total { .. } | Answer::Game(D20Answer::Pass) | Answer::Game(D20Answer::Fail) => {
            Ok(())
        }
        Answer::Game(D20Answer::Critical) if kind == Kind::Attack => Ok(()),
        Answer::Game(D20Answer::Bonus(..))
            if test.ability.is_some() && kind != Kind::Initiative =>
        {
            Ok(())
        }
        Answer::Game(D20Answer::Ability(ability))
            if test
                .choices
                .iter()
                .chain([test])
                .any(|each| each.ability == Some(*ability)) =>
        {
            Ok(())
        }
        Answer::Game(D20Answer::Ability(_)) if test.choices.is_empty() => {
            refuse!("this roll has no choice of ability")
        }
        Answer::Game(D20Answer::Ability(ability)) => {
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

pub(super) fn basis(test: &D20Test, answer: &Answer) -> String {
    match answer {
        Answer::Total { .. } => format!("{} {}", test.mode.word(), test.added.only_dice()),
        Answer::Face(_) => test.mode.word().into(),
        Answer::Game(D20Answer::Pass) | Answer::Game(D20Answer::Fail) => {
            format!("{} for {}", test.formula(), test.target.unwrap_or(0))
        }
        _ => String::new(),
    }
}
