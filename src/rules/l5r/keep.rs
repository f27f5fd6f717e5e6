//! Choosing the dice to keep, and exploding them.

use std::collections::VecDeque;

use super::Cx;
use super::advice::{Adviser, Hand, faces_at, verdict};
use super::throw::Thrown;
use crate::dice::odds::exploding;
use crate::dice::symbols::{Die, Face, Symbols};
use crate::model::CreatureId;
use crate::model::l5r::{
    Aim, Answer, CheckAnswer, CheckShape, DicePool, Keeping, Kind, Picking, Question, Shape,
};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::Word;

/// Returns what was kept or held, or the call for a Shattering Parry.
pub(super) fn keep(
    cx: &mut Cx,
    roll: &Question,
    pool: &DicePool,
    thrown: &Thrown,
) -> Flow<CheckAnswer> {
    let faces = &thrown.faces[..];
    let mut adviser = Adviser::new(pool);
    let advised = adviser.best(faces);
    let keepable = faces.iter().filter(|&&face| pool.scoring.can_keep(face));
    let has_choice_of_dice = keepable.count() > 1 && pool.keep > 0;
    let answer = if has_choice_of_dice || pool.parry.is_ok() || pool.channel.is_ok() {
        let keeping = Keeping {
            pool: pool.clone(),
            faces: faces.to_vec(),
            picking: Picking::Keep,
            advised: advised.clone(),
        };
        let shape = Shape::Game(CheckShape::Keep(keeping));
        cx.ask(&Question::new(
            Kind::Keep,
            roll.who,
            roll.title.clone(),
            shape,
        ))?
    } else {
        Answer::Default
    };
    let positions = match answer {
        Answer::Game(other @ (CheckAnswer::Parry(_) | CheckAnswer::Hold(_))) => return Ok(other),
        Answer::Game(CheckAnswer::Positions(positions)) => positions,
        _ => advised,
    };

    let kept = faces_at(faces, &positions);
    if pool.aim == Aim::Hold {
        return Ok(CheckAnswer::Hold(kept.collect()));
    }
    let mut symbols: Symbols = kept.clone().sum();
    let mut unrolled: VecDeque<Face> = kept.filter(|face| face.explodes()).collect();
    while let Some(exploded) = unrolled.pop_front() {
        let hand = Hand {
            symbols,
            exploding: exploding(unrolled.iter().copied()),
        };
        let extra = explode(
            cx,
            roll.who,
            thrown.by_fray,
            &mut adviser,
            hand,
            exploded.die,
        );
        let Some(extra) = unless_skipped(extra)?.flatten() else {
            continue;
        };
        symbols = symbols + extra.symbols();
        if extra.explodes() {
            unrolled.push_back(extra);
        }
    }
    Ok(CheckAnswer::Kept(symbols))
}

/// Rolls one more die, and returns it if it is kept. Of a pool that Fray rolled, it rolls this one too.
fn explode(
    cx: &mut Cx,
    who: CreatureId,
    by_fray: bool,
    adviser: &mut Adviser,
    hand: Hand,
    die: Die,
) -> Flow<Option<Face>> {
    let name = cx.name(who);
    let sides = die.sides();
    let die_name = die.word();
    let title = cx.words(format_args!(
        "{name}: an explosive success rolls another {die_name} die, d{sides}"
    ));
    let question = Question::new(Kind::Explode, who, title, Shape::Die { sides }).about(die_name);
    let (number, mark) = match by_fray {
        true => (cx.die(who, Kind::Explode, sides)?, ""),
        false => cx.face(&question)?,
    };
    let face = Face { die, number };

    // A script that types its faces counts on the question, whatever the face.
    let is_worth_asking = !face.marks().is_empty() || !mark.is_empty();
    let is_kept = is_worth_asking
        && adviser.pool.scoring.can_keep(face)
        && keeps_extra(cx, who, by_fray, adviser, hand, face)?;
    let fate = if is_kept { "kept" } else { "dropped" };
    cx.show_working(format_args!("Explosion: {die_name} [{face}]{mark}, {fate}"));
    Ok(is_kept.then_some(face))
}

fn keeps_extra(
    cx: &mut Cx,
    who: CreatureId,
    by_fray: bool,
    adviser: &mut Adviser,
    hand: Hand,
    extra: Face,
) -> Flow<bool> {
    let with_it = hand.with([extra].into_iter());
    let is_advised = with_it != hand && adviser.choose(&[with_it, hand]) == 0;
    let name = cx.name(who);
    let die_name = extra.die.word();
    let title = cx.words(format_args!(
        "{name}: keep the extra {die_name} die, [{extra}]?"
    ));
    let shape = Shape::YesNo {
        default: Some(is_advised),
    };
    let mut question = Question::new(Kind::KeepExtra, who, title, shape);
    if cx.keeps_log {
        let verdict = verdict(adviser.pool, with_it.symbols);
        question = question
            .about(extra.to_string())
            .noting(format!("With it, {}: {verdict}.", with_it.symbols));
    }
    question.is_routine = by_fray;
    Ok(match cx.ask(&question)? {
        Answer::Default => is_advised,
        answer => answer == Answer::Yes,
    })
}
