//! The answers to a check: its roll, the dice to keep, the opportunities to spend.

use crate::command::args::figure;
use crate::dice::symbols::Symbols;
use crate::model::l5r::{
    Adjustment, Answer, CheckAnswer, CheckShape, DicePool, Keeping, Ring, Severity, SpendMenu,
    Spending,
};
use crate::words::{Refusal, Slug, Word, pick, refuse, search};

pub(super) fn tn_change(typed: &str) -> Result<i8, Refusal> {
    if !typed.starts_with(['+', '-', '−']) {
        refuse!("tn= takes a change with its sign: tn=+1 or tn=-1");
    }
    figure("the change of TN", typed, -20..=20)
}

fn adjustment(word: &str) -> Result<Option<Adjustment>, Refusal> {
    let plain = [
        ("seize", Adjustment::Seize),
        ("distinction", Adjustment::Distinction),
        ("adversity", Adjustment::Adversity),
        ("adapted", Adjustment::Adapted),
    ];
    match word.split_once('=') {
        Some(("tn", typed)) => Ok(Some(Adjustment::Tn(tn_change(typed)?))),
        Some(("severity", typed)) => Ok(Some(Adjustment::Severity(Severity(figure(
            "the severity",
            typed,
            0..=999,
        )?)))),
        _ => search(
            word,
            plain.into_iter().chain(
                Ring::ALL
                    .iter()
                    .map(|&ring| (ring.word(), Adjustment::Ring(ring))),
            ),
        ),
    }
}

pub(super) fn read(shape: &CheckShape, words: &[&str]) -> Result<Vec<Answer>, Refusal> {
    match shape {
        CheckShape::DicePool(pool) => roll(pool, words),
        CheckShape::Keep(keeping) => Ok(vec![keep(keeping, words)?]),
        CheckShape::Spend(menu) => Ok(vec![spend(menu, words)?]),
    }
}

/// Any adjustments, then at most one result.
fn roll(pool: &DicePool, mut words: &[&str]) -> Result<Vec<Answer>, Refusal> {
    let mut answers = Vec::new();
    while let [first, rest @ ..] = words
        && let Some(adjustment) = adjustment(first)?
    {
        answers.push(Answer::Game(CheckAnswer::Adjust(adjustment)));
        words = rest;
    }
    answers.extend(match words {
        [] => None,
        ["roll"] => Some(Answer::Default),
        ["parry", with @ ..] => Some(parry(pool, with)?),
        ["faces", faces @ ..] => Some(self::faces(&faces.join(" "))?),
        _ => Some(Answer::Game(CheckAnswer::Kept(kept(&words.join(" "))?))),
    });
    Ok(answers)
}

fn parry(pool: &DicePool, with: &[&str]) -> Result<Answer, Refusal> {
    let means = pool.parry.clone()?;
    let named = (!with.is_empty()).then(|| {
        pick(
            "readied weapon",
            &with.join(" "),
            means.iter().map(|id| (id, id.clone())),
        )
    });
    Ok(Answer::Game(CheckAnswer::Parry(named.transpose()?)))
}

fn faces(typed: &str) -> Result<Answer, Refusal> {
    let numbers = |typed: &str| {
        typed
            .split_whitespace()
            .map(|face| figure("a face", face, 1..=12))
            .collect::<Result<_, _>>()
    };
    let (ring, skill) = typed.split_once('/').unwrap_or((typed, ""));
    Ok(Answer::Game(CheckAnswer::Faces {
        ring: numbers(ring)?,
        skill: numbers(skill)?,
    }))
}

/// `2s 1o 1t`, `2s1o`, or `0` for nothing.
fn kept(typed: &str) -> Result<Symbols, Refusal> {
    let mut counts = [None; 3];
    for part in typed
        .replace(' ', "")
        .split_inclusive(char::is_alphabetic)
        .filter(|_| typed != "0")
    {
        let read = ["s", "o", "t"]
            .iter()
            .zip(&mut counts)
            .find_map(|(letter, slot)| Some((part.strip_suffix(letter)?, slot)));
        match read {
            Some((count, slot @ None)) if count.parse::<u8>().is_ok() => {
                *slot = Some(figure("a count", count, 0..=99)?)
            }
            _ => refuse!(
                "\"{typed}\" does not answer a check: give what was kept, as 2s 1o 1t or 0, or `faces 4 1 / 10`"
            ),
        }
    }
    let [successes, opportunities, strife] = counts.map(Option::unwrap_or_default);
    Ok(Symbols {
        successes,
        opportunities,
        strife,
    })
}

fn keep(keeping: &Keeping, words: &[&str]) -> Result<Answer, Refusal> {
    match words {
        ["parry" | "p", with @ ..] => parry(&keeping.pool, with),
        ["none" | "0"] => Ok(Answer::Game(CheckAnswer::Positions(Vec::new()))),
        _ => {
            let position =
                |typed: &&str| figure("a die's position", typed, 1..=keeping.faces.len().max(1));
            let positions = words.iter().map(position).collect::<Result<_, _>>()?;
            Ok(Answer::Game(CheckAnswer::Positions(positions)))
        }
    }
}

/// Words or their places in the list, one for each use.
fn spend(menu: &SpendMenu, words: &[&str]) -> Result<Answer, Refusal> {
    let spending = |typed: &&str| -> Result<Spending, Refusal> {
        let (word, object) = typed
            .split_once(':')
            .map_or((*typed, None), |(word, object)| (word, Some(object)));
        let purchase = match word
            .parse::<usize>()
            .ok()
            .and_then(|place| menu.purchases.get(place.checked_sub(1)?))
        {
            Some(purchase) => purchase,
            None if menu
                .purchases
                .iter()
                .any(|each| each.locked.is_some() && each.word == *word) =>
            {
                return Ok(Spending(word.into(), None));
            }
            None => pick(
                "use that this check can pay for called",
                word,
                menu.purchases
                    .iter()
                    .filter(|each| each.locked.is_none())
                    .map(|each| (&each.word, each)),
            )?,
        };
        let object = match (object, &purchase.objects[..]) {
            (None, [(only, _)]) => Some(only.clone()),
            (None, _) => None,
            (Some(typed), objects) => match objects.iter().find(|(id, _)| *id == *typed) {
                Some((id, _)) => Some(id.clone()),
                None => Some(
                    search(typed, objects.iter().map(|(id, name)| (name, id.clone())))?
                        .unwrap_or(Slug::new(typed)),
                ),
            },
        };
        Ok(Spending(purchase.word.clone(), object))
    };
    let named = words.iter().filter(|&&word| word != "none");
    Ok(Answer::Game(CheckAnswer::Spend(
        named.map(spending).collect::<Result<_, _>>()?,
    )))
}
