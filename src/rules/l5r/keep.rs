//! Choosing the dice to keep, and exploding them.

use std::cmp::Reverse;

use super::Cx;
use crate::dice::symbols::{Die, Face};
use crate::model::l5r::{Keeping, Pool};
use crate::model::{Answer, CreatureId, Form, Kind, Question};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::Word;

pub(super) fn can_keep(pool: &Pool, face: Face) -> bool {
    !pool.compromised || face.symbols().strife == 0
}

/// The most successes, then the least strife, then the most opportunities.
fn merit(face: Face) -> impl Ord {
    let symbols = face.symbols();
    (symbols.successes, face.explodes(), Reverse(symbols.strife), symbols.opportunities)
}

fn is_worth_keeping(face: Face) -> bool {
    let symbols = face.symbols();
    symbols.successes > 0 || (symbols.opportunities > 0 && symbols.strife == 0)
}

/// Positions, counted from 1.
fn best(pool: &Pool, faces: &[Face]) -> Vec<usize> {
    let mut places: Vec<usize> = (0..faces.len()).filter(|&place| can_keep(pool, faces[place])).collect();
    places.sort_by_key(|&place| Reverse(merit(faces[place])));
    let worthy = places.iter().filter(|&&place| is_worth_keeping(faces[place])).count();
    places.truncate(worthy.max(1).min(pool.keep.into()));
    places.sort_unstable();
    places.into_iter().map(|place| place + 1).collect()
}

/// The two least useful dice: among those that show a success for an adversity, else among those that give none.
pub(super) fn to_reroll(pool: &Pool, faces: &[Face], successes: bool) -> Vec<usize> {
    let counts = |face: Face| face.symbols().successes > 0 && (successes || can_keep(pool, face));
    let mut places: Vec<usize> = (0..faces.len()).filter(|&place| counts(faces[place]) == successes).collect();
    places.sort_by_key(|&place| (can_keep(pool, faces[place]), merit(faces[place]), faces[place].die == Die::Ring));
    places.truncate(2);
    places
}

/// Returns what was kept, or the call for a Shattering Parry.
pub(super) fn keep(cx: &mut Cx, roll: &Question, pool: &Pool, faces: &[Face]) -> Flow<Answer> {
    let advised = best(pool, faces);
    let keepable = faces.iter().filter(|&&face| can_keep(pool, face)).count();
    let keeping = Keeping { pool: pool.clone(), faces: faces.to_vec(), advised: advised.clone() };
    let answer = match (keepable > 1 && pool.keep > 0) || pool.parry.is_ok() {
        true => cx.ask(&Question::new(Kind::Keep, roll.who, roll.title.clone(), Form::Keep(keeping)))?,
        false => Answer::Default,
    };
    let positions = match answer {
        Answer::Parry(_) => return Ok(answer),
        Answer::Positions(positions) => positions,
        _ => advised,
    };
    let mut kept: Vec<Face> =
        positions.iter().filter_map(|position| faces.get(position.wrapping_sub(1))).copied().collect();
    let mut place = 0;
    while let Some(&face) = kept.get(place) {
        place += 1;
        if face.explodes() {
            kept.extend(unless_skipped(explode(cx, roll.who, pool, face.die))?.flatten());
        }
    }
    Ok(Answer::Kept(kept.into_iter().sum()))
}

/// Rolls one more die, and returns it if it is kept.
fn explode(cx: &mut Cx, who: CreatureId, pool: &Pool, die: Die) -> Flow<Option<Face>> {
    let (name, sides) = (cx.name(who), die.sides());
    let title = format!("{name}: an explosive success rolls another {} die, d{sides}", die.word());
    let (number, mark) = cx.face(&Question::new(Kind::Explode, who, title, Form::Die { sides }))?;
    let face = Face { die, number };
    let default = is_worth_keeping(face);
    let title = format!("{name}: keep the extra {} die, [{face}]?", die.word());
    let kept = can_keep(pool, face)
        && match cx.ask(&Question::new(Kind::KeepExtra, who, title, Form::YesNo { default: Some(default) }))? {
            Answer::Default => default,
            answer => answer == Answer::Yes,
        };
    cx.say(format!("Explosion: {} [{face}]{mark}, {}", die.word(), if kept { "kept" } else { "dropped" }));
    Ok(kept.then_some(face))
}
