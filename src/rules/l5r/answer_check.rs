//! What the rules forbid in the answers to a check.

use crate::dice::symbols::{Die, shown};
use crate::model::l5r::{
    Adjustment, Answer, CheckAnswer, CheckShape, DicePool, Keeping, SpendMenu, Spending,
};
use crate::rules::answer_check::is_face;
use crate::words::{Refusal, Slug, counted, listed, refuse};

const COMPROMISED: &str = "a Compromised creature may keep no die that shows strife";

pub(super) fn check(shape: &CheckShape, answer: &Answer) -> Result<(), Refusal> {
    match (shape, answer) {
        (CheckShape::DicePool(pool), _) => check_pool(pool, answer),
        (CheckShape::Keep(keeping), _) => check_keep(keeping, answer),
        (CheckShape::Spend(menu), Answer::Game(CheckAnswer::Spend(spendings))) => {
            check_spend(menu, spendings)
        }
        (CheckShape::Spend(_), _) => refuse!("that does not answer this question"),
    }
}

pub(super) fn basis(shape: &CheckShape, answer: &Answer) -> String {
    match (shape, answer) {
        (CheckShape::DicePool(pool), Answer::Game(CheckAnswer::Kept(_))) => {
            format!("{}+{} keep {}", pool.ring_dice, pool.skill_dice, pool.keep)
        }
        (CheckShape::Keep(keeping), Answer::Game(CheckAnswer::Positions(_))) => {
            shown(&keeping.faces)
        }
        (CheckShape::Keep(keeping), Answer::Default) => {
            format!("{} keep {:?}", shown(&keeping.faces), keeping.advised)
        }
        _ => String::new(),
    }
}

fn check_pool(pool: &DicePool, answer: &Answer) -> Result<(), Refusal> {
    match answer {
        Answer::Game(CheckAnswer::Kept(kept)) if pool.scoring.compromised && kept.strife > 0 => {
            refuse!("{COMPROMISED}")
        }
        Answer::Game(CheckAnswer::Faces { ring, skill }) => {
            if (ring.len(), skill.len()) != (pool.ring_dice.into(), pool.skill_dice.into()) {
                refuse!(
                    "this check rolls {} ring and {} skill dice: faces RING... / SKILL...",
                    pool.ring_dice,
                    pool.skill_dice
                );
            }
            ring.iter()
                .try_for_each(|&face| is_face(face, Die::Ring.sides()))?;
            skill
                .iter()
                .try_for_each(|&face| is_face(face, Die::Skill.sides()))
        }
        Answer::Game(CheckAnswer::Adjust(Adjustment::Seize)) => pool.seize.clone(),
        Answer::Game(CheckAnswer::Adjust(Adjustment::Adapted)) => pool.adapt.clone(),
        Answer::Game(CheckAnswer::Adjust(Adjustment::Severity(_))) if pool.severity.is_none() => {
            refuse!("only a resist has a severity")
        }
        Answer::Game(CheckAnswer::Kept(_)) | Answer::Game(CheckAnswer::Adjust(_)) => Ok(()),
        Answer::Game(CheckAnswer::Parry(with)) => fits_parry(pool, with.as_ref()),
        _ => refuse!("that does not answer a check: give what was kept, such as 2s 1o 1t"),
    }
}

fn fits_parry(pool: &DicePool, with: Option<&Slug>) -> Result<(), Refusal> {
    let means = pool.parry.as_ref().map_err(Clone::clone)?;
    match with {
        Some(with) if !means.contains(with) => {
            refuse!(
                "no {with} is readied to parry with; try {}",
                listed(means, "or")
            )
        }
        _ => Ok(()),
    }
}

fn check_keep(Keeping { pool, faces, .. }: &Keeping, answer: &Answer) -> Result<(), Refusal> {
    let positions = match answer {
        Answer::Game(CheckAnswer::Positions(positions)) => positions,
        Answer::Game(CheckAnswer::Parry(with)) => return fits_parry(pool, with.as_ref()),
        _ => refuse!("give the dice to keep by position, such as 1 3 4"),
    };
    for (place, position) in positions.iter().enumerate() {
        match faces.get(position.wrapping_sub(1)) {
            None => refuse!(
                "there is no die {position}: they run from 1 to {}",
                faces.len()
            ),
            Some(&face) if !pool.scoring.can_keep(face) => {
                refuse!("die {position} is [{face}], and {COMPROMISED}")
            }
            Some(_) if positions[..place].contains(position) => {
                refuse!("die {position} can be kept only once")
            }
            Some(_) => {}
        }
    }
    if positions.len() > pool.keep.into() {
        refuse!(
            "this {} check keeps at most {} of its dice",
            pool.ring,
            pool.keep
        );
    }
    if positions.is_empty()
        && pool.keep > 0
        && faces.iter().any(|&face| pool.scoring.can_keep(face))
    {
        refuse!("a check keeps at least 1 die");
    }
    Ok(())
}

fn check_spend(menu: &SpendMenu, spendings: &[Spending]) -> Result<(), Refusal> {
    for Spending(word, object) in spendings {
        let Some(purchase) = menu
            .purchases
            .iter()
            .find(|purchase| purchase.word == *word)
        else {
            refuse!("this check cannot buy {word}");
        };
        if let Some(switch) = &purchase.locked {
            refuse!("{word} needs {switch}");
        }
        if spendings
            .iter()
            .filter(|Spending(other, _)| other == word)
            .count()
            > purchase.most.into()
        {
            refuse!(
                "this check can buy {word} only {}",
                if purchase.most == 1 {
                    "once".into()
                } else {
                    counted(purchase.most, "time")
                }
            );
        }
        if !object
            .as_ref()
            .map_or(purchase.objects.is_empty(), |object| {
                purchase.objects.iter().any(|(id, _)| id == object)
            })
        {
            let forms = purchase
                .objects
                .iter()
                .take(8)
                .map(|(_, name)| format!("{word}:{name}"));
            refuse!(
                "write it as {}",
                if purchase.objects.is_empty() {
                    word.to_string()
                } else {
                    listed(forms, "or")
                }
            );
        }
    }
    let cost = menu.cost(spendings);
    if cost > menu.opportunities.into() {
        refuse!(
            "that costs {}, and the check kept {}",
            counted(cost, "opportunity"),
            menu.opportunities
        );
    }
    Ok(())
}
