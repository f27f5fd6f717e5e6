//! The answers to a check: its roll, the dice to keep, the opportunities to spend.

use crate::command::answer::names;
use crate::command::args::figure;
use crate::command::{REPLIES_TO_DICE, interrupts};
use crate::dice::symbols::{Die, Face, Symbols};
use crate::model::Choice;
use crate::model::l5r::{
    Adjustment, Aim, Answer, CheckAnswer, CheckShape, DicePool, Keeping, Purchase, Ring, Severity,
    SpendMenu, Spending,
};
use crate::words::{Refusal, Slug, Word, listed, pick, refuse, search, without_repeats};

pub(super) const ADJUSTMENTS: [(&str, Adjustment); 6] = [
    ("seize", Adjustment::Seize),
    ("distinction", Adjustment::Distinction),
    ("adversity", Adjustment::Adversity),
    ("passion", Adjustment::Passion),
    ("anxiety", Adjustment::Anxiety),
    ("adapted", Adjustment::Adapted),
];

const ROLL_WORDS: [&str; 4] = ["roll", "faces", "parry", "channel"];

/// Whether a question would take this word for something else than a name.
pub(super) fn is_reserved(name: &str) -> bool {
    let adjustments = ADJUSTMENTS.map(|(word, _)| word);
    let rings = Ring::ALL.iter().map(|ring| ring.word());
    rings
        .chain(ROLL_WORDS)
        .chain(REPLIES_TO_DICE)
        .chain(adjustments)
        .any(|word| word == name)
        || interrupts(name)
}

pub(super) fn tn_change(typed: &str) -> Result<i8, Refusal> {
    if !typed.starts_with(['+', '-', '−']) {
        refuse!("tn= takes a change with its sign: tn=+1 or tn=-1");
    }
    figure("the change of TN", typed, -20..=20)
}

pub(super) fn adjustment(pool: &DicePool, word: &str) -> Result<Option<Adjustment>, Refusal> {
    match word.split_once('=') {
        Some(("tn", typed)) => Ok(Some(Adjustment::Tn(tn_change(typed)?))),
        Some(("severity", typed)) => Ok(Some(Adjustment::Severity(Severity(figure(
            "the severity",
            typed,
            0..=999,
        )?)))),
        // Such a word may be the start of a name on the sheet.
        _ if ROLL_WORDS.contains(&word) => Ok(None),
        _ => {
            let rings = Ring::ALL
                .iter()
                .map(|&ring| (ring.word(), Adjustment::Ring(ring)));
            let own = pool
                .peculiarities
                .iter()
                .map(|each| (&*each.name, Adjustment::Named(each.name.clone())));
            search(word, ADJUSTMENTS.into_iter().chain(rings).chain(own))
        }
    }
}

pub(super) fn read(shape: &CheckShape, words: &[&str]) -> Result<Vec<Answer>, Refusal> {
    match shape {
        CheckShape::DicePool(pool) if pool.aim == Aim::Hold => Ok(vec![center(words)?]),
        CheckShape::DicePool(pool) => roll(pool, words),
        CheckShape::Bid { most } => Ok(vec![bid(*most, words)?]),
        CheckShape::Finish(attacks) => Ok(vec![finish(attacks, words)?]),
        CheckShape::Keep(keeping) => Ok(vec![keep(keeping, words)?]),
        CheckShape::Spend(menu) => Ok(vec![spend(menu, words)?]),
    }
}

/// Any adjustments, then at most one result.
fn roll(pool: &DicePool, mut words: &[&str]) -> Result<Vec<Answer>, Refusal> {
    let mut answers = Vec::new();
    while let [first, rest @ ..] = words
        && let Some(adjustment) = adjustment(pool, first)?
    {
        answers.push(Answer::Game(CheckAnswer::Adjust(adjustment)));
        words = rest;
    }
    answers.extend(match words {
        [] => None,
        ["roll"] => Some(Answer::Default),
        ["parry", with @ ..] => Some(parry(pool, with)?),
        ["channel", held @ ..] => {
            pool.channel.clone()?;
            Some(channelled(&held.join(" "))?)
        }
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

/// A face by its number, or by its letters: `10` or `so`.
fn face(die: Die, typed: &str) -> Result<Face, Refusal> {
    if typed.starts_with(|first: char| first.is_ascii_digit()) {
        return Ok(Face {
            die,
            number: figure("a face", typed, 1..=12)?,
        });
    }
    let letters = |marks: &str| {
        let mut letters: Vec<char> = marks.to_lowercase().chars().collect();
        letters.sort_unstable();
        letters
    };
    let wanted = letters(if matches!(typed, "blank" | "-") {
        ""
    } else {
        typed
    });
    match die.faces().find(|face| letters(face.marks()) == wanted) {
        Some(face) => Ok(face),
        None => {
            let all = without_repeats(die.faces().map(|face| face.to_string()).collect());
            refuse!(
                "no {} die shows \"{typed}\": it has {}",
                die.word(),
                listed(all, "or")
            )
        }
    }
}

fn faces_of(die: Die, typed: &str) -> Result<Vec<Face>, Refusal> {
    typed
        .split_whitespace()
        .map(|each| face(die, each))
        .collect()
}

/// `RING... / SKILL...`.
fn both_kinds(typed: &str) -> Result<[Vec<Face>; 2], Refusal> {
    let (ring, skill) = typed.split_once('/').unwrap_or((typed, ""));
    Ok([faces_of(Die::Ring, ring)?, faces_of(Die::Skill, skill)?])
}

fn faces(typed: &str) -> Result<Answer, Refusal> {
    let [ring, skill] =
        both_kinds(typed)?.map(|faces| faces.iter().map(|face| face.number).collect());
    Ok(Answer::Game(CheckAnswer::Faces { ring, skill }))
}

fn channelled(typed: &str) -> Result<Answer, Refusal> {
    let held = both_kinds(typed)?.concat();
    if held.is_empty() {
        refuse!(
            "give the dice that are held, ring and then skill, as channel st s / so; or roll, and channel from those"
        );
    }
    Ok(Answer::Game(CheckAnswer::Hold(held)))
}

/// The dice of Center are all skill dice: those that are held, or after `faces` all that were rolled.
fn center(words: &[&str]) -> Result<Answer, Refusal> {
    match words {
        ["roll"] => Ok(Answer::Default),
        ["none" | "0"] => Ok(Answer::Game(CheckAnswer::Hold(Vec::new()))),
        ["faces", rolled @ ..] => faces(&format!("/ {}", rolled.join(" ").replace('/', " "))),
        held => Ok(Answer::Game(CheckAnswer::Hold(faces_of(
            Die::Skill,
            &held.join(" "),
        )?))),
    }
}

fn bid(most: u16, words: &[&str]) -> Result<Answer, Refusal> {
    let typed = words.join(" ");
    match search(&typed, [("concede", ())])? {
        Some(()) => Ok(Answer::Game(CheckAnswer::Concede)),
        None => Ok(Answer::Number(figure("the answer", &typed, 0..=most)?)),
    }
}

/// Yes, no, or an Attack by its name or place.
fn finish(attacks: &[Choice], words: &[&str]) -> Result<Answer, Refusal> {
    match (words, bool::parse(&words.join(" "))) {
        ([place], _) if place.parse::<usize>().is_ok() => names(attacks, 1, words),
        (_, Ok(true)) => Ok(Answer::Yes),
        (_, Ok(false)) => Ok(Answer::No),
        _ => names(attacks, 1, words),
    }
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
    let positions = |typed: &[&str]| -> Result<Vec<usize>, Refusal> {
        let position =
            |typed: &&str| figure("a die's position", typed, 1..=keeping.faces.len().max(1));
        typed.iter().map(position).collect()
    };
    match words {
        ["parry" | "p", with @ ..] => parry(&keeping.pool, with),
        ["keep"] => Ok(Answer::Default),
        ["none" | "0"] => Ok(Answer::Game(CheckAnswer::Positions(Vec::new()))),
        ["channel", typed @ ..] => {
            let picked = if typed.is_empty() {
                keeping.advised.clone()
            } else {
                positions(typed)?
            };
            let picked = without_repeats(picked);
            let held = picked
                .iter()
                .filter_map(|position| keeping.faces.get(position - 1));
            Ok(Answer::Game(CheckAnswer::Hold(held.copied().collect())))
        }
        ["keep", typed @ ..] | typed => Ok(Answer::Game(CheckAnswer::Positions(positions(typed)?))),
    }
}

/// One that is locked is found too, so that the refusal can say why.
fn pick_purchase<'a>(menu: &'a SpendMenu, typed: &str) -> Result<&'a Purchase, Refusal> {
    let (open, locked): (Vec<_>, Vec<_>) = menu
        .purchases
        .iter()
        .map(|each| (&each.word, each))
        .partition(|(_, each)| each.is_open());
    if let Some(whole) = menu.purchase(&Slug::new(typed)) {
        return Ok(whole);
    }
    pick("use that this check can pay for called", typed, open)
        .or_else(|why| search(typed, locked).unwrap_or(None).ok_or(why))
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
            None => pick_purchase(menu, word)?,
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
