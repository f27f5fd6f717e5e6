//! Rolling a pool, choosing the dice to keep, and exploding them.

use std::collections::VecDeque;

use super::Cx;
use super::advice::{Adviser, Hand, faces_at, verdict};
use crate::dice::odds::exploding;
use crate::dice::symbols::{Die, Face, Symbols, shown};
use crate::model::CreatureId;
use crate::model::l5r::{
    Answer, CheckAnswer, CheckShape, DicePool, Keeping, Kind, Question, Shape,
};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::Word;

/// The faces of dice that were rolled at the table.
pub(super) fn typed_faces(
    cx: &mut Cx,
    question: &Question,
    pool: &DicePool,
    ring: &[u16],
    skill: &[u16],
) -> Vec<Face> {
    let mut faces = Vec::new();
    for (die, numbers) in [(Die::Ring, ring), (Die::Skill, skill)] {
        faces.extend(numbers.iter().map(|&number| Face { die, number }));
    }
    let mark = if pool.approach.has_rerolls() {
        "typed, after rerolls"
    } else {
        "typed"
    };
    cx.say(format_args!(
        "{}: {} ({mark})",
        question.title,
        shown(&faces)
    ));
    faces
}

/// Rolls the pool, and makes its rerolls.
pub(super) fn roll(cx: &mut Cx, question: &Question, pool: &DicePool) -> Flow<Vec<Face>> {
    let mut faces = Vec::new();
    for (die, count) in [(Die::Ring, pool.ring_dice), (Die::Skill, pool.skill_dice)] {
        for _ in 0..count {
            faces.push(roll_die(cx, question, die)?);
        }
    }
    cx.say(format_args!("{}: {}", question.title, shown(&faces)));
    if pool.approach.adversity {
        let successes = least_useful(pool, &faces, has_success);
        reroll(cx, question, "Adversity", &mut faces, &successes)?;
    }
    if pool.approach.distinction {
        let gives_no_success = |face| !has_success(face) || !pool.scoring.can_keep(face);
        let failures = least_useful(pool, &faces, gives_no_success);
        reroll(cx, question, "Distinction", &mut faces, &failures)?;
    }
    Ok(faces)
}

fn roll_die(cx: &mut Cx, question: &Question, die: Die) -> Flow<Face> {
    let number = cx.die(question.who, question.kind, die.sides())?;
    Ok(Face { die, number })
}

fn has_success(face: Face) -> bool {
    face.symbols().successes > 0
}

fn reroll(
    cx: &mut Cx,
    question: &Question,
    cause: &str,
    faces: &mut [Face],
    places: &[usize],
) -> Flow {
    if places.is_empty() {
        return Ok(());
    }
    for &place in places {
        faces[place] = roll_die(cx, question, faces[place].die)?;
    }
    cx.say(format_args!(
        "{cause} rerolls {}: {}",
        places.len(),
        shown(faces)
    ));
    Ok(())
}

/// The places of the two least useful dice, among those that may be rerolled.
fn least_useful(pool: &DicePool, faces: &[Face], may_reroll: impl Fn(Face) -> bool) -> Vec<usize> {
    let usefulness = |face: Face| {
        let symbols = face.symbols();
        let is_free_opportunity = symbols.opportunities > 0 && symbols.strife == 0;
        (
            pool.scoring.can_keep(face),
            face.explodes(),
            is_free_opportunity,
            face.die == Die::Ring,
        )
    };
    let mut places: Vec<usize> = (0..faces.len()).collect();
    places.retain(|&place| may_reroll(faces[place]));
    places.sort_by_key(|&place| usefulness(faces[place]));
    places.truncate(2);
    places
}

/// Returns what was kept, or the call for a Shattering Parry.
pub(super) fn keep(
    cx: &mut Cx,
    roll: &Question,
    pool: &DicePool,
    faces: &[Face],
) -> Flow<CheckAnswer> {
    let mut adviser = Adviser::new(pool);
    let advised = adviser.best(faces);
    let keepable = faces.iter().filter(|&&face| pool.scoring.can_keep(face));
    let has_choice_of_dice = keepable.count() > 1 && pool.keep > 0;
    let answer = if has_choice_of_dice || pool.parry.is_ok() {
        let keeping = Keeping {
            pool: pool.clone(),
            faces: faces.to_vec(),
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
        Answer::Game(parry @ CheckAnswer::Parry(_)) => return Ok(parry),
        Answer::Game(CheckAnswer::Positions(positions)) => positions,
        _ => advised,
    };

    let kept = faces_at(faces, &positions);
    let mut symbols: Symbols = kept.clone().sum();
    let mut unrolled: VecDeque<Face> = kept.filter(|face| face.explodes()).collect();
    while let Some(exploded) = unrolled.pop_front() {
        let hand = Hand {
            symbols,
            exploding: exploding(unrolled.iter().copied()),
        };
        let extra = explode(cx, roll.who, pool, &mut adviser, hand, exploded.die);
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

/// Rolls one more die, and returns it if it is kept.
fn explode(
    cx: &mut Cx,
    who: CreatureId,
    pool: &DicePool,
    adviser: &mut Adviser,
    hand: Hand,
    die: Die,
) -> Flow<Option<Face>> {
    let name = cx.name(who);
    let sides = die.sides();
    let die_name = die.word();
    let title = format!("{name}: an explosive success rolls another {die_name} die, d{sides}");
    let question = Question::new(Kind::Explode, who, title, Shape::Die { sides });
    let (number, mark) = cx.face(&question)?;
    let face = Face { die, number };

    let is_kept = pool.scoring.can_keep(face) && keeps_extra(cx, who, pool, adviser, hand, face)?;
    let fate = if is_kept { "kept" } else { "dropped" };
    cx.say(format_args!("Explosion: {die_name} [{face}]{mark}, {fate}"));
    Ok(is_kept.then_some(face))
}

fn keeps_extra(
    cx: &mut Cx,
    who: CreatureId,
    pool: &DicePool,
    adviser: &mut Adviser,
    hand: Hand,
    extra: Face,
) -> Flow<bool> {
    let with_it = hand.with([extra].into_iter());
    let is_advised = with_it != hand && adviser.choose(&[with_it, hand]) == 0;
    let name = cx.name(who);
    let title = format!(
        "{name}: keep the extra {} die, [{extra}]?",
        extra.die.word()
    );
    let shape = Shape::YesNo {
        default: Some(is_advised),
    };
    let verdict = verdict(pool, with_it.symbols);
    let question = Question::new(Kind::KeepExtra, who, title, shape)
        .noting(format!("With it, {}: {verdict}.", with_it.symbols));
    Ok(match cx.ask(&question)? {
        Answer::Default => is_advised,
        answer => answer == Answer::Yes,
    })
}
