//! What the rules forbid in the answers to a check.

use super::advice::faces_at;
use crate::dice::symbols::{Die, Face, shown};
use crate::model::l5r::{
    Adjustment, Aim, Answer, CheckAnswer, CheckShape, DicePool, Keeping, Picking, Purchase,
    SpendMenu, Spending,
};
use crate::rules::answer_check::is_face;
use crate::words::{Refusal, Slug, Word, counted, listed, refuse};

const COMPROMISED: &str = "a Compromised creature may keep no die that shows strife";

pub(super) fn check(shape: &CheckShape, answer: &Answer) -> Result<(), Refusal> {
    match (shape, answer) {
        (CheckShape::DicePool(pool), _) => check_pool(pool, answer),
        (CheckShape::Keep(keeping), _) => check_keep(keeping, answer),
        (CheckShape::Spend(menu), Answer::Game(CheckAnswer::Spend(spendings))) => {
            check_spend(menu, spendings)
        }
        (CheckShape::Bid { most }, Answer::Number(bid)) if bid <= most => Ok(()),
        (CheckShape::Bid { .. }, Answer::Game(CheckAnswer::Concede))
        | (CheckShape::Finish(_), Answer::Yes | Answer::No) => Ok(()),
        (CheckShape::Finish(attacks), Answer::Names(named)) if matches!(&named[..], [only] if attacks.iter().any(|attack| attack.id == *only)) => {
            Ok(())
        }
        _ => refuse!("that does not answer this question"),
    }
}

pub(super) fn basis(shape: &CheckShape, answer: &Answer) -> String {
    match (shape, answer) {
        (CheckShape::DicePool(pool), Answer::Game(CheckAnswer::Kept(_))) => {
            format!("{}+{} keep {}", pool.ring_dice, pool.skill_dice, pool.keep)
        }
        (
            CheckShape::Keep(keeping),
            Answer::Game(CheckAnswer::Positions(_) | CheckAnswer::Hold(_)),
        ) => shown(&keeping.faces),
        (CheckShape::Keep(keeping), Answer::Default) => {
            format!("{} keep {:?}", shown(&keeping.faces), keeping.advised)
        }
        _ => String::new(),
    }
}

fn check_pool(pool: &DicePool, answer: &Answer) -> Result<(), Refusal> {
    match answer {
        Answer::Game(CheckAnswer::Hold(faces)) => check_hold(pool, faces),
        Answer::Game(CheckAnswer::Kept(_) | CheckAnswer::Adjust(_)) if pool.aim == Aim::Hold => {
            refuse!("give the faces that are held, such as s so, or none")
        }
        Answer::Game(CheckAnswer::Adjust(Adjustment::Ring(ring))) if !pool.rings.contains(ring) => {
            refuse!(
                "this check cannot be made with {ring}, only with {}",
                listed(pool.rings.iter().map(ToString::to_string), "or")
            )
        }
        Answer::Game(CheckAnswer::Adjust(Adjustment::Named(name)))
            if pool.peculiarities.iter().all(|each| each.name != *name) =>
        {
            refuse!("it has no advantage or disadvantage called {name}")
        }
        Answer::Game(CheckAnswer::Kept(kept)) if pool.scoring.compromised && kept.strife > 0 => {
            refuse!("{COMPROMISED}")
        }
        Answer::Game(CheckAnswer::Faces { ring, skill }) => {
            let expected = [Die::Ring, Die::Skill].map(|die| usize::from(pool.to_roll(die)));
            if [ring.len(), skill.len()] != expected {
                refuse!(
                    "this check rolls {} ring and {} skill dice: faces RING... / SKILL...",
                    expected[0],
                    expected[1]
                );
            }
            for &face in ring {
                is_face(face, Die::Ring.sides())?;
            }
            for &face in skill {
                is_face(face, Die::Skill.sides())?;
            }
            Ok(())
        }
        Answer::Game(CheckAnswer::Adjust(Adjustment::Seize)) => pool.seize.clone(),
        Answer::Game(CheckAnswer::Adjust(Adjustment::Adapted)) => pool.adapt.clone(),
        Answer::Game(CheckAnswer::Adjust(Adjustment::Severity(_))) if pool.severity.is_none() => {
            refuse!("only a resist has a severity")
        }
        Answer::Game(CheckAnswer::Kept(_)) | Answer::Game(CheckAnswer::Adjust(_)) => Ok(()),
        Answer::Game(CheckAnswer::Parry(with)) => check_parry(pool, with.as_ref()),
        _ => refuse!("that does not answer a check: give what was kept, such as 2s 1o 1t"),
    }
}

fn check_hold(pool: &DicePool, faces: &[Face]) -> Result<(), Refusal> {
    if pool.aim != Aim::Hold {
        pool.channel.clone()?;
    }
    for face in faces {
        is_face(face.number, face.die.sides())?;
        if !pool.scoring.can_keep(*face) {
            refuse!("{COMPROMISED}");
        }
    }
    if faces.len() > pool.keep.into() {
        refuse!("at most {} of the dice can be held", pool.keep);
    }
    for (die, most) in [(Die::Ring, pool.ring_dice), (Die::Skill, pool.skill_dice)] {
        if faces.iter().filter(|face| face.die == die).count() > most.into() {
            refuse!("this roll has {most} {} dice", die.word());
        }
    }
    Ok(())
}

fn check_rerolls(keeping: &Keeping, positions: &[usize]) -> Result<(), Refusal> {
    if positions.len() > Picking::REROLLS {
        refuse!("at most {} dice are rerolled", Picking::REROLLS);
    }
    let successes = faces_at(&keeping.faces, positions)
        .filter(|face| face.has_success())
        .count();
    if keeping.picking == Picking::Adversity && successes < Picking::REROLLS {
        refuse!(
            "an adversity rerolls {} dice that show S or E",
            Picking::REROLLS
        );
    }
    Ok(())
}

fn check_parry(pool: &DicePool, with: Option<&Slug>) -> Result<(), Refusal> {
    let readied = pool.parry.as_ref().map_err(Clone::clone)?;
    match with {
        Some(with) if !readied.contains(with) => {
            refuse!(
                "no {with} is readied to parry with; try {}",
                listed(readied, "or")
            )
        }
        _ => Ok(()),
    }
}

fn check_keep(keeping: &Keeping, answer: &Answer) -> Result<(), Refusal> {
    let Keeping { pool, faces, .. } = keeping;
    let is_keeping = keeping.picking == Picking::Keep;
    let positions = match answer {
        Answer::Game(CheckAnswer::Positions(positions)) => positions,
        Answer::Game(CheckAnswer::Parry(with)) if is_keeping => {
            return check_parry(pool, with.as_ref());
        }
        Answer::Game(CheckAnswer::Hold(held)) if is_keeping => return check_hold(pool, held),
        _ => refuse!("give the dice by position, such as 1 3 4"),
    };
    for (place, position) in positions.iter().enumerate() {
        match faces.get(position.wrapping_sub(1)) {
            None => refuse!(
                "there is no die {position}: they run from 1 to {}",
                faces.len()
            ),
            Some(&face) if is_keeping && !pool.scoring.can_keep(face) => {
                refuse!("die {position} is [{face}], and {COMPROMISED}")
            }
            Some(_) if positions[..place].contains(position) => {
                refuse!("die {position} can be picked only once")
            }
            Some(_) => {}
        }
    }
    if !is_keeping {
        return check_rerolls(keeping, positions);
    }
    if positions.len() > pool.keep.into() {
        refuse!(
            "this {} check keeps at most {} of its dice",
            pool.ring,
            pool.keep
        );
    }
    if positions.is_empty()
        && pool.aim != Aim::Hold
        && pool.keep > 0
        && faces.iter().any(|&face| pool.scoring.can_keep(face))
    {
        refuse!("a check keeps at least 1 die");
    }
    Ok(())
}

fn check_spend(menu: &SpendMenu, spendings: &[Spending]) -> Result<(), Refusal> {
    for Spending(word, object) in spendings {
        let Some(purchase) = menu.purchase(word) else {
            refuse!("this check cannot buy {word}");
        };
        if let Some(need) = &purchase.locked {
            refuse!("{word} needs {need}");
        }
        let uses = spendings.iter().filter(|Spending(other, _)| other == word);
        if uses.count() > purchase.most.into() {
            let most = match purchase.most {
                1 => "once".into(),
                most => counted(most, "time"),
            };
            refuse!("this check can buy {word} only {most}");
        }
        check_object(purchase, object.as_ref())?;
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

fn check_object(purchase: &Purchase, object: Option<&Slug>) -> Result<(), Refusal> {
    let Purchase { word, objects, .. } = purchase;
    match object {
        None if objects.is_empty() => Ok(()),
        Some(object) if objects.iter().any(|(id, _)| id == object) => Ok(()),
        _ if objects.is_empty() => refuse!("write it as {word}"),
        _ => {
            let forms = objects.iter().map(|(_, name)| format!("{word}:{name}"));
            refuse!("write it as {}", listed(forms.take(8), "or"))
        }
    }
}
