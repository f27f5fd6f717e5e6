//! One line for a whole roll: `air 3s 1o poise` answers the ring, the dice and the opportunities.

use super::answer::adjustment;
use crate::command::Split;
use crate::model::l5r::{Aim, CheckShape, DicePool, Kind, L5r, Picking, Question, Ring, Shape};
use crate::words::Word;

/// The words for this question, and those that are left for the next. `None` if all are for this one.
pub(super) fn split(question: &Question, words: &[&str]) -> Option<Split<L5r>> {
    let (now, taken) = match &question.shape {
        Shape::Pick { .. } if question.kind == Kind::Ring => {
            (ring(words.first()?)?.word().into(), 1)
        }
        Shape::Game(CheckShape::DicePool(pool)) if pool.aim != Aim::Hold => {
            first(words, of_the_roll(pool, words)?)
        }
        Shape::Game(CheckShape::Keep(keeping)) if keeping.picking == Picking::Keep => {
            first(words, of_the_keeping(words)?)
        }
        _ => return None,
    };
    let rest = &words[taken..];
    let (next, missing): (fn(&Question) -> bool, _) = match rest.first() {
        _ if question.kind == Kind::Ring => {
            (Question::is_roll, "no dice are asked for after this ring")
        }
        Some(&"keep") => (
            |next| next.kind == Kind::Keep,
            "there are no dice to choose from",
        ),
        _ => (
            |next| next.kind == Kind::Spend,
            "the check kept no opportunity that could buy that",
        ),
    };
    let is_optional = rest == ["none"];
    Some(Split {
        now,
        rest: rest.join(" "),
        next,
        missing,
        is_optional,
    })
}

fn first(words: &[&str], count: usize) -> (String, usize) {
    (words[..count].join(" "), count)
}

/// A first letter is enough.
fn ring(typed: &str) -> Option<Ring> {
    Ring::ALL
        .iter()
        .copied()
        .find(|ring| ring.word().starts_with(typed) && !typed.is_empty())
}

/// How many words are adjustments and dice.
fn of_the_roll(pool: &DicePool, words: &[&str]) -> Option<usize> {
    let adjustments = words
        .iter()
        .take_while(|word| matches!(adjustment(pool, word), Ok(Some(_))))
        .count();
    let dice = match &words[adjustments..] {
        ["roll", ..] => 1,
        ["faces", faces @ ..] => 1 + faces.iter().take_while(|word| is_of_faces(word)).count(),
        called => called.iter().take_while(|word| is_of_symbols(word)).count(),
    };
    (dice > 0).then_some(adjustments + dice)
}

fn is_of_symbols(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit()) || matches!(word, "s" | "o" | "t")
}

fn is_of_faces(word: &str) -> bool {
    word.split('/')
        .all(|face| face.len() <= 2 || face == "blank")
}

/// How many words say which dice are kept.
fn of_the_keeping(words: &[&str]) -> Option<usize> {
    let verb = usize::from(words.first() == Some(&"keep"));
    let positions = words[verb..]
        .iter()
        .take_while(|word| word.parse::<usize>().is_ok())
        .count();
    Some(verb + positions).filter(|&count| count > 0)
}
