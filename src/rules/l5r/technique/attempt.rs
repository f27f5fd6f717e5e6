//! A technique that is an action, as far as its check.

use std::sync::Arc;

use super::figures::Figures;
use super::{casting, has_a_use, spend_its_use};
use crate::model::CreatureId;
use crate::model::l5r::{
    ActionType, Attempt, Check, Checks, Creature, Discipline, Effect, Figure, Purpose, Ring,
    RolledCheck, Skill, Technique, TechniqueUse, Weapon,
};
use crate::rules::Flow;
use crate::rules::l5r::{Cx, InEffect, actions, check, ground, has_fallen, helpers, weapons};
use crate::words::{Refusal, Word, counted, listed, refuse};

pub fn use_technique(cx: &mut Cx, using: &TechniqueUse) -> Flow {
    for &target in using.targets.iter().filter(|_| using.while_up) {
        if has_fallen(&*cx.get(target)?) {
            let name = cx.name(target);
            refuse!("{name} is down, so the remaining Strikes on it are yours to aim");
        }
    }
    let mut check = check_for(cx, using)?;
    let squad = match using.as_squad {
        true => helpers::call_squad(cx, &mut check)?,
        false => Vec::new(),
    };
    if using.weapon.is_none() {
        weapons::remark_on_sheath(cx, &check)?;
    }
    weapons::remark_on_skill(cx, &check);
    ground::remark_on_range(cx, &check)?;
    check::make(cx, check)?;
    helpers::use_turns_of(cx, &squad)
}

/// The check that a use calls for, or why it cannot be made. This changes nothing.
pub fn check_for(cx: &Cx, using: &TechniqueUse) -> Flow<Check> {
    let user = cx.living(using.by)?;
    let technique = known(cx, &user, using)?;
    let Some(attempt) = technique.attempt() else {
        refuse!("{} is no action", technique.name.title());
    };
    let targets = match using.targets.is_empty() {
        true => Vec::new(),
        false => cx.those_living(&using.targets)?.1.to_vec(),
    };
    let weapon = weapons::weapon_for(cx.content, &user, &technique, using.weapon.as_ref())?;
    actions::can_make_check(&InEffect::of(cx.content, &user))?;

    let mut approach = using.approach.clone();
    approach
        .kinds
        .extend(attempt.types.iter().map(|&each| Checks::from(each)));
    actions::can_move(&InEffect::of(cx.content, &user), &approach.kinds)?;

    let aimed_at = targets.iter().filter_map(|&it| cx.campaign.roster.get(it));
    let aimed_at: Vec<&Creature> = aimed_at.map(Arc::as_ref).collect();
    let skill = skill_for(&user, attempt, weapon.as_ref());
    let mut figures =
        Figures::before_a_check(cx.content, &user, attempt, weapon.clone(), &aimed_at);
    let mut tn_by_ring = Vec::new();
    for ring in open_rings(cx, &technique, attempt, &figures, targets.len())? {
        figures.ring = Some(ring);
        tn_by_ring.push((ring, figures.tn(&attempt.tn)));
    }

    let mut title = title(cx, using, &targets);
    if let Some(weapon) = &weapon {
        title += &format!(", {}", weapon.name);
    }
    let tn = figures.tn(&attempt.tn);
    let purpose = Purpose::Technique {
        technique: technique.clone(),
        targets,
        weapon,
        finishing: using.finishing,
    };
    let mut check = Check::new(user.id, title, skill, tn, purpose).with(&approach);
    if tn_by_ring.len() < Ring::ALL.len() {
        check.rings = tn_by_ring.iter().map(|&(ring, _)| ring).collect();
    }
    tn_by_ring.retain(|&(_, own)| own != tn);
    check.tn_by_ring = tn_by_ring;
    Ok(check)
}

/// The technique, if its user has it and has a use of it left.
fn known(cx: &Cx, user: &Creature, using: &TechniqueUse) -> Result<Arc<Technique>, Refusal> {
    let id = &using.technique;
    let Creature { name, tag, .. } = user;
    let Some(technique) = cx.content.basic_action(id).or(user.sheet.technique(id)) else {
        refuse!(
            "{name} does not have {}; `set {tag} techniques=+{id}` gives it",
            id.title()
        );
    };
    if !has_a_use(user, technique) {
        let period = technique.per.map_or("", Word::word);
        refuse!(
            "{name} has used {} in this {period}; `counter {tag} {id} +1` overrules that",
            id.title()
        );
    }
    Ok(technique.clone())
}

/// Its weapon's if the technique allows that, or else the best of the technique's.
pub(super) fn skill_for(user: &Creature, attempt: &Attempt, weapon: Option<&Weapon>) -> Skill {
    let of_weapon = weapon.map(|weapon| weapon.skill);
    let is_allowed = |skill: &Skill| attempt.skills.is_empty() || attempt.skills.contains(skill);
    let first_of_the_best = attempt
        .skills
        .iter()
        .rev()
        .copied()
        .max_by_key(|&skill| user.sheet.ranks(skill));
    of_weapon
        .filter(is_allowed)
        .or(first_of_the_best)
        .unwrap_or(Skill::Unarmed)
}

fn has_offended(user: &InEffect, attempt: &Attempt, ring: Ring) -> bool {
    attempt.discipline == Some(Discipline::Invocation) && user.has(&Effect::Offends(ring))
}

/// Whether a creature that can make a check could use a technique in this stance.
pub fn is_open_with(user: &InEffect, technique: &Technique, ring: Ring) -> bool {
    let Some(attempt) = technique.attempt() else {
        return false;
    };
    let can_move = || actions::can_move(user, &[Checks::Movement]).is_ok();
    technique.ring.is_none_or(|own| own == ring)
        && !has_offended(user, attempt, ring)
        && has_a_use(user.creature, technique)
        && (!attempt.types.contains(&ActionType::Movement) || can_move())
}

/// The rings that it can be used with. That of its user's stance has to be one.
fn open_rings(
    cx: &Cx,
    technique: &Technique,
    attempt: &Attempt,
    figures: &Figures,
    targets: usize,
) -> Result<Vec<Ring>, Refusal> {
    let user = &figures.user;
    let in_effect = InEffect::of(cx.content, user);
    let title = || technique.name.title();
    let allows = |ring: Ring| -> Result<(), Refusal> {
        if let Some(own) = technique.ring.filter(|&own| own != ring) {
            refuse!(
                "{} needs {own} stance, and {} is in {ring}; `stance {} {}` takes it",
                title(),
                user.name,
                user.tag,
                own.word()
            );
        }
        if has_offended(&in_effect, attempt, ring) {
            refuse!(
                "after its backlash {} makes no more {ring} invocations in this scene; `clear {} {}` overrules that",
                user.name,
                user.tag,
                casting::offence(ring)
            );
        }
        let with_ring = |figure| match figure {
            Figure::Ring => user.sheet.rings.get(ring).into(),
            _ => figures.value(figure),
        };
        let most = attempt.targets.as_ref();
        let most = most.map_or(1, |most| {
            most.total(with_ring).max(1).unsigned_abs() as usize
        });
        if targets > most {
            refuse!(
                "{}'s {} takes at most {}, not {targets}",
                user.name,
                title(),
                counted(most, "target")
            );
        }
        Ok(())
    };
    let highest = Ring::ALL
        .iter()
        .copied()
        .max_by_key(|&ring| user.sheet.rings.get(ring));
    let open: Vec<Ring> = Ring::ALL
        .iter()
        .copied()
        .filter(|&ring| allows(ring).is_ok())
        .collect();
    match user.sheet.stance {
        Some(stance) => allows(stance)?,
        None if open.is_empty() => allows(technique.ring.or(highest).unwrap_or(Ring::Void))?,
        None => {}
    }
    Ok(open)
}

/// `Akio strikes Goro`, `Mei's Cinder Fan on Goro and Hana`.
fn title(cx: &Cx, using: &TechniqueUse, targets: &[CreatureId]) -> String {
    if !cx.keeps_log {
        return String::new();
    }
    let user = cx.name(using.by);
    let whom = match targets {
        [only] if *only == using.by => "itself".into(),
        [_] | [_, _] => listed(targets.iter().map(|&target| cx.name(target)), "and"),
        _ => counted(targets.len(), "target"),
    };
    let name = using.technique.title();
    match &*using.technique {
        TechniqueUse::STRIKE if using.finishing => format!("{user} finishes {whom}"),
        TechniqueUse::STRIKE => format!("{user} strikes {whom}"),
        TechniqueUse::GUARD => format!("{user} guards {whom}"),
        _ if using.finishing => format!("{user} finishes {whom} with {name}"),
        _ if targets.is_empty() => format!("{user}'s {name}"),
        _ => format!("{user}'s {name} on {whom}"),
    }
}

/// What an attempt costs once its dice are kept, pass or fail.
pub fn after_dice(cx: &mut Cx, rolled: &RolledCheck) -> Flow {
    let check = &rolled.check;
    let Some(technique) = check.technique() else {
        return Ok(());
    };
    spend_its_use(cx, check.who, technique)?;
    if let Some(weapon) = check.weapon() {
        weapons::after_use(cx, check.who, weapon)?;
    }
    Ok(())
}
