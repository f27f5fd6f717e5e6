//! Putting a pool's dice on the table: rolled or typed, rerolled, and joined by any that were held.

use super::Cx;
use crate::dice::symbols::{Die, Face, shown};
use crate::model::l5r::{
    Answer, CheckAnswer, CheckShape, DicePool, Keeping, Kind, PeculiarityKind, Picking, Question,
    Shape,
};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::Word;

/// The dice that a creature can keep from.
pub(super) struct Thrown {
    pub faces: Vec<Face>,
    pub by_fray: bool,
}

/// On the screen, the line of a check's dice only says what the check is.
pub(super) fn name_the_check(cx: &mut Cx, question: &Question) {
    let mut parts = question.title.split(" · ");
    match question.kind {
        Kind::Resist => cx.in_brief(question.who, "resist check"),
        Kind::Initiative => cx.in_brief(question.who, "check"),
        _ => cx.in_brief(question.who, parts.next().unwrap_or_default()),
    }
}

/// The faces of dice that were rolled at the table.
pub(super) fn typed(
    cx: &mut Cx,
    question: &Question,
    pool: &DicePool,
    ring: &[u16],
    skill: &[u16],
) -> Thrown {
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
    name_the_check(cx, question);
    add_held(cx, pool, &mut faces);
    Thrown {
        faces,
        by_fray: false,
    }
}

/// Rolls the pool, and makes its rerolls.
pub(super) fn roll(cx: &mut Cx, question: &Question, pool: &DicePool) -> Flow<Thrown> {
    let mut faces = Vec::new();
    for &die in Die::ALL {
        for _ in 0..pool.to_roll(die) {
            faces.push(roll_die(cx, question, die)?);
        }
    }
    if cx.keeps_log {
        cx.say(format_args!("{}: {}", question.title, shown(&faces)));
        name_the_check(cx, question);
    }
    if pool.approach.has(PeculiarityKind::Adversity) {
        reroll(cx, question, pool, Picking::Adversity, &mut faces)?;
    }
    if pool.approach.has(PeculiarityKind::Distinction) {
        reroll(cx, question, pool, Picking::Distinction, &mut faces)?;
    }
    add_held(cx, pool, &mut faces);
    Ok(Thrown {
        faces,
        by_fray: true,
    })
}

fn roll_die(cx: &mut Cx, question: &Question, die: Die) -> Flow<Face> {
    let number = cx.die(question.who, question.kind, die.sides())?;
    Ok(Face { die, number })
}

/// The creature picks the dice. Those of least use are advised.
fn reroll(
    cx: &mut Cx,
    roll: &Question,
    pool: &DicePool,
    picking: Picking,
    faces: &mut [Face],
) -> Flow {
    let is_adversity = picking == Picking::Adversity;
    let is_advisable = |face: Face| match is_adversity {
        true => face.has_success(),
        false => !face.has_success() || !pool.scoring.can_keep(face),
    };
    let mut advised: Vec<usize> = (1..=faces.len())
        .filter(|position| is_advisable(faces[position - 1]))
        .collect();
    let has_a_choice = if is_adversity {
        advised.len() > Picking::REROLLS
    } else {
        !faces.is_empty()
    };
    advised.sort_by_key(|position| usefulness(pool, faces[position - 1]));
    advised.truncate(Picking::REROLLS);

    let keeping = Keeping {
        pool: pool.clone(),
        faces: faces.to_vec(),
        picking,
        advised: advised.clone(),
    };
    let question = Question::new(
        Kind::Reroll,
        roll.who,
        roll.title.clone(),
        Shape::Game(CheckShape::Keep(keeping)),
    );
    let answer = if has_a_choice {
        unless_skipped(cx.ask(&question))?
    } else {
        Some(Answer::Default)
    };
    let positions = match answer {
        Some(Answer::Game(CheckAnswer::Positions(positions))) => positions,
        Some(_) => advised,
        None => Vec::new(),
    };
    for position in &positions {
        if let Some(face) = faces.get_mut(position.wrapping_sub(1)) {
            *face = roll_die(cx, roll, face.die)?;
        }
    }
    if !positions.is_empty() {
        let cause = if is_adversity {
            "Adversity"
        } else {
            "Distinction"
        };
        cx.show_working(format_args!(
            "{cause} rerolls {}: {}",
            positions.len(),
            shown(faces)
        ));
    }
    Ok(())
}

fn usefulness(pool: &DicePool, face: Face) -> impl Ord + use<> {
    let symbols = face.symbols();
    let is_free_opportunity = symbols.opportunities > 0 && symbols.strife == 0;
    (
        pool.scoring.can_keep(face),
        face.has_success(),
        face.explodes(),
        is_free_opportunity,
        face.die == Die::Ring,
    )
}

/// Channelled dice stand in for those that were not rolled. Centered ones may replace any, which
/// comes to the same as having more to keep from.
fn add_held(cx: &mut Cx, pool: &DicePool, faces: &mut Vec<Face>) {
    if !pool.has_held_dice() {
        return;
    }
    faces.extend(&pool.channelled);
    faces.extend(&pool.centered);
    faces.sort_by_key(|face| face.die);
    cx.show_working(format_args!(
        "With the dice that were held: {}",
        shown(faces)
    ));
}
