//! Rolling a pool, choosing the dice to keep, and exploding them.

use std::collections::VecDeque;

use super::Cx;
use super::advice::{Adviser, Hand, verdict};
use crate::dice::odds::exploding;
use crate::dice::symbols::{Die, Face, Symbols, shown};
use crate::model::CreatureId;
use crate::model::l5r::{
    Answer, CheckAnswer, CheckShape, DicePool, Keeping, Kind, Question, Shape,
};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::Word;

/// The faces from the table, or a roll of the pool with its rerolls made.
pub(super) fn roll(
    cx: &mut Cx,
    question: &Question,
    pool: &DicePool,
    answer: Answer,
) -> Flow<Vec<Face>> {
    if let Answer::Game(CheckAnswer::Faces { ring, skill }) = answer {
        let of = |die| move |number| Face { die, number };
        let faces: Vec<_> = ring
            .into_iter()
            .map(of(Die::Ring))
            .chain(skill.into_iter().map(of(Die::Skill)))
            .collect();
        let rerolled = if pool.approach.distinction || pool.approach.adversity {
            ", after rerolls"
        } else {
            ""
        };
        cx.say(format!(
            "{}: {} (typed{rerolled})",
            question.title,
            shown(&faces)
        ));
        return Ok(faces);
    }
    let throw = |cx: &mut Cx, die: Die| {
        cx.die(question.who, question.kind, die.sides())
            .map(|number| Face { die, number })
    };
    let dice = (0..pool.ring_dice)
        .map(|_| Die::Ring)
        .chain((0..pool.skill_dice).map(|_| Die::Skill));
    let mut faces = dice.map(|die| throw(cx, die)).collect::<Flow<Vec<_>>>()?;
    cx.say(format!("{}: {}", question.title, shown(&faces)));
    for (name, applies, successes) in [
        ("Adversity", pool.approach.adversity, true),
        ("Distinction", pool.approach.distinction, false),
    ] {
        let places = to_reroll(pool, &faces, successes);
        if applies && !places.is_empty() {
            for &place in &places {
                faces[place] = throw(cx, faces[place].die)?;
            }
            cx.say(format!(
                "{name} rerolls {}: {}",
                places.len(),
                shown(&faces)
            ));
        }
    }
    Ok(faces)
}

/// The two least useful dice: among those that show a success for an adversity, else among those that give none.
fn to_reroll(pool: &DicePool, faces: &[Face], successes: bool) -> Vec<usize> {
    let can_keep = |face| pool.scoring.can_keep(face);
    let counts = |face: Face| face.symbols().successes > 0 && (successes || can_keep(face));
    let mut places: Vec<usize> = (0..faces.len())
        .filter(|&place| counts(faces[place]) == successes)
        .collect();
    let merit = |face: Face| {
        (
            can_keep(face),
            face.explodes(),
            face.symbols().strife == 0 && face.symbols().opportunities > 0,
            face.die == Die::Ring,
        )
    };
    places.sort_by_key(|&place| merit(faces[place]));
    places.truncate(2);
    places
}

/// Returns what was kept, or the call for a Shattering Parry.
pub(super) fn keep(cx: &mut Cx, roll: &Question, pool: &DicePool, faces: &[Face]) -> Flow<Answer> {
    let mut adviser = Adviser::new(pool);
    let advised = adviser.best(faces);
    let keepable = faces
        .iter()
        .filter(|&&face| pool.scoring.can_keep(face))
        .count();
    let keeping = Keeping {
        pool: pool.clone(),
        faces: faces.to_vec(),
        advised: advised.clone(),
    };
    let answer = match (keepable > 1 && pool.keep > 0) || pool.parry.is_ok() {
        true => cx.ask(&Question::new(
            Kind::Keep,
            roll.who,
            roll.title.clone(),
            Shape::Game(CheckShape::Keep(keeping)),
        ))?,
        false => Answer::Default,
    };
    let positions = match answer {
        Answer::Game(CheckAnswer::Parry(_)) => return Ok(answer),
        Answer::Game(CheckAnswer::Positions(positions)) => positions,
        _ => advised,
    };
    let kept = positions
        .iter()
        .filter_map(|position| faces.get(position.wrapping_sub(1)))
        .copied();
    let mut symbols: Symbols = kept.clone().sum();
    let mut unrolled: VecDeque<Face> = kept.filter(|face| face.explodes()).collect();
    while let Some(exploded) = unrolled.pop_front() {
        let hand = Hand {
            symbols,
            exploding: exploding(unrolled.iter().copied()),
        };
        if let Some(extra) = unless_skipped(explode(
            cx,
            roll.who,
            pool,
            &mut adviser,
            hand,
            exploded.die,
        ))?
        .flatten()
        {
            symbols = symbols + extra.symbols();
            unrolled.extend(Some(extra).filter(|extra| extra.explodes()));
        }
    }
    Ok(Answer::Game(CheckAnswer::Kept(symbols)))
}

/// Rolls one more die, and returns it if it is kept.
fn explode(
    cx: &mut Cx,
    who: CreatureId,
    pool: &DicePool,
    adviser: &mut Adviser,
    hand: Hand,
    die: Die,
) -> Flow<Option<Face>> {
    let (name, sides) = (cx.name(who), die.sides());
    let title = format!(
        "{name}: an explosive success rolls another {} die, d{sides}",
        die.word()
    );
    let (number, mark) = cx.face(&Question::new(
        Kind::Explode,
        who,
        title,
        Shape::Die { sides },
    ))?;
    let face = Face { die, number };
    let with_it = hand.with([face].into_iter());
    let default = with_it != hand && adviser.choose(&[with_it, hand]) == 0;
    let title = format!("{name}: keep the extra {} die, [{face}]?", die.word());
    let question = Question::new(
        Kind::KeepExtra,
        who,
        title,
        Shape::YesNo {
            default: Some(default),
        },
    )
    .noting(format!(
        "With it, {}: {}.",
        with_it.symbols,
        verdict(pool, with_it.symbols)
    ));
    let kept = pool.scoring.can_keep(face)
        && match cx.ask(&question)? {
            Answer::Default => default,
            answer => answer == Answer::Yes,
        };
    cx.say(format!(
        "Explosion: {} [{face}]{mark}, {}",
        die.word(),
        if kept { "kept" } else { "dropped" }
    ));
    Ok(kept.then_some(face))
}
