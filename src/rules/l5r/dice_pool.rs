//! Everything that bears on a check, gathered before its dice are rolled.

use std::sync::Arc;

use super::check::{can_adapt, can_seize};
use super::in_effect::{Changes, explained, sum};
use super::{Cx, InEffect, parry};
use crate::dice::odds::Scoring;
use crate::dice::symbols::Symbols;
use crate::model::l5r::{
    Aim, Check, CheckShape, Checks, Condition, Creature, DicePool, Effect, Injury, L5r, Purpose,
    Question, Shape, TableResult,
};
use crate::model::l5r::{Quality, Ring, Skill, Wound};
use crate::rules::{Flow, Rules};
use crate::words::{Refusal, listed, refuse};

/// From this rank, Air stance is twice as hard to get past.
const MASTERFUL_RANK: u8 = 4;

/// The creature that a check is aimed at, if it is still in the roster.
pub(super) fn target_of(cx: &Cx, check: &Check) -> Option<Arc<Creature>> {
    cx.get(check.approach.target?).ok()
}

/// Every kind of check that this one is, for finding the effects that apply to it.
pub(super) fn kinds(cx: &Cx, check: &Check, ring: Ring) -> Vec<Checks> {
    let target = target_of(cx, check);
    let own = [
        (Checks::Resist, check.resisted().is_some()),
        (Checks::Martial, check.skill.is_martial()),
        (Checks::MartialArts, check.skill.is_martial_art()),
        (Checks::Ranged, check.skill == Skill::Ranged),
        (
            Checks::AgainstTainted,
            target.is_some_and(|target| target.sheet.tainted),
        ),
    ];
    let own = own.into_iter().filter_map(|(kind, is)| is.then_some(kind));
    own.chain([Checks::All, Checks::With(ring)])
        .chain(check.approach.kinds.iter().copied())
        .chain(check.approach.target.map(Checks::AimedAt))
        .collect()
}

fn tn_changes(cx: &Cx, check: &Check, in_effect: &InEffect, kinds: &[Checks]) -> Flow<Changes> {
    let approach = &check.approach;
    let mut changes = in_effect.tn_changes(kinds);
    if let Some(target) = approach.target {
        let target = cx.get(target)?;
        if target.sheet.stance == Some(Ring::Air) && approach.is_hostile() {
            let is_masterful = target.sheet.rank >= MASTERFUL_RANK;
            changes.push(("Air stance".into(), if is_masterful { 2 } else { 1 }));
        }
        changes.extend(
            InEffect::of(cx.content, &target).changes(|effect| match effect {
                Effect::TnAgainst(checks, change) if checks.covers(kinds) => Some(*change),
                _ => None,
            }),
        );
    }

    let sheet = &in_effect.creature.sheet;
    let mut add = |reason: &str, change| changes.push((reason.into(), change));
    if check.weapon().is_some_and(|weapon| weapon.is_damaged()) {
        add("Damaged weapon", 1);
    }
    if kinds.contains(&Checks::Movement) && sheet.wears(Quality::Cumbersome) {
        add("Cumbersome armor", 1);
    }
    if check.weapon_has(Quality::Cumbersome) && sheet.acted.contains(&Checks::Movement) {
        add("Cumbersome weapon after moving", 1);
    }
    if approach.adapted {
        add("Adapted", -1);
    }
    if approach.against_adapted.is_some() {
        add("target Adapted", 1);
    }
    if approach.tn != 0 {
        add("GM", approach.tn.into());
    }
    Ok(changes)
}

pub(super) fn is_against_earth(cx: &Cx, check: &Check) -> bool {
    let target = target_of(cx, check);
    target.is_some_and(|target| target.sheet.stance == Some(Ring::Earth))
}

fn aim(cx: &Cx, check: &Check) -> Aim {
    match check.purpose {
        Purpose::Resist(_) | Purpose::Treat { .. } => Aim::Result,
        _ if check.is_plain_strike() && !is_against_earth(cx, check) => Aim::Critical,
        _ => Aim::Bonus,
    }
}

/// The dice of a check, and the question that asks for them.
pub(super) fn prepare(cx: &Cx, check: &Check, ring: Ring) -> Flow<(DicePool, Question)> {
    let approach = &check.approach;
    let creature = cx.get(check.who)?;
    let sheet = &creature.sheet;
    let in_effect = InEffect::of(cx.content, &creature);
    let kinds = kinds(cx, check, ring);
    let changes = tn_changes(cx, check, &in_effect, &kinds)?;
    let tn = (i32::from(check.tn) + sum(&changes)).clamp(1, 999) as u16;

    let ring_ranks = sheet.rings.get(ring);
    let (skill_name, skill_ranks) = match &approach.other_skill {
        Some((name, ranks)) => (name.to_string(), *ranks),
        None => (check.skill.to_string(), sheet.ranks(check.skill)),
    };
    let ring_dice = ring_ranks
        .saturating_add(approach.seize.into())
        .saturating_add(approach.unskilled_help);
    let ignores_strife = in_effect.has(&Effect::IgnoresStrife);
    let gains_strife = sheet.stance != Some(Ring::Void) && !ignores_strife;
    let pool = DicePool {
        ring,
        skill: check.skill,
        scoring: Scoring {
            tn,
            fire: sheet.stance == Some(Ring::Fire) && !ignores_strife,
            compromised: in_effect.is_compromised(),
        },
        ring_dice,
        skill_dice: skill_ranks.saturating_add(approach.skilled_help),
        keep: ring_dice.saturating_add(approach.skilled_help),
        added: added_symbols(&in_effect, &kinds),
        aim: aim(cx, check),
        gains_strife,
        strife_to_spare: strife_to_spare(&in_effect).filter(|_| gains_strife),
        bleeds: in_effect.has(&Effect::Bleeds) && !ignores_strife,
        may_falter: sheet.duel.is_some_and(|duel| !duel.faltered),
        severity: check.severity(),
        table: match check.resisted() {
            Some(critical) => table_for(cx, &creature, ring, critical.razor_edged),
            None => Vec::new(),
        },
        approach: approach.clone(),
        seize: only_once(approach.seize, "Seize the Moment").and_then(|()| can_seize(&creature)),
        adapt: only_once(approach.adapted, "Adapted").and_then(|()| can_adapt(&creature)),
        parry: parry::weapons_and_limbs(cx, &creature, check.kind()),
    };

    let mut title = check.title.to_string();
    if let Some(severity) = check.severity() {
        title += &format!(" · severity {severity}");
    }
    title += &format!(" · {ring} {ring_ranks}, {skill_name} {skill_ranks}");
    title += &format!(" · TN {tn}{}", explained(check.tn, &changes));
    let shape = Shape::Game(CheckShape::DicePool(pool.clone()));
    Ok((pool, Question::new(check.kind(), check.who, title, shape)))
}

fn only_once(has_it: bool, what: &str) -> Result<(), Refusal> {
    if has_it {
        refuse!("this check already has {what}");
    }
    Ok(())
}

/// What conditions keep on top of the dice. The Compromised keep nothing that shows strife.
fn added_symbols(in_effect: &InEffect, kinds: &[Checks]) -> Symbols {
    let mut added = Symbols::default();
    for effect in in_effect.effects() {
        if let Effect::Keeps(checks, symbols) = effect
            && checks.covers(kinds)
            && (symbols.strife == 0 || !in_effect.is_compromised())
        {
            added = added + *symbols;
        }
    }
    added
}

/// `None` if the creature is Compromised already, or never can be.
fn strife_to_spare(in_effect: &InEffect) -> Option<u16> {
    let sheet = &in_effect.creature.sheet;
    let spare = sheet.composure().limit()?.checked_sub(sheet.strife)?;
    let is_doubled = in_effect.has(&Effect::DoublesStrife);
    Some(if is_doubled { spare / 2 } else { spare })
}

/// What each result of the table would do to this creature.
fn table_for(cx: &Cx, creature: &Creature, ring: Ring, razor_edged: bool) -> Vec<TableResult> {
    let name = |id: &str| L5r::name_of(cx.content, &Condition::new(id));
    let light = Wound::Light.on(ring);
    let severe = Wound::Severe.on(ring);
    let words = |injury: &Injury| match injury {
        Injury::DamagesArmor if creature.sheet.armor.is_some() => Some("damaged armor".into()),
        Injury::DamagesArmor => Some("no harm".into()),
        Injury::Wound(_) if creature.holds(&severe) => {
            Some("a scar, for the ring is already Severely Wounded".into())
        }
        Injury::Wound(_) if creature.holds(&light) => Some(name(&severe)),
        Injury::Wound(wound) => Some(name(&wound.on(ring))),
        Injury::Condition(id) => Some(name(id)),
        Injury::IfRazorEdged(id) => razor_edged.then(|| name(id)),
        Injury::Scar(_) => Some("a scar".into()),
        Injury::Dying(count) => Some(format!("Dying ({count})")),
        Injury::Death => Some("death".into()),
    };
    let bands = cx.content.critical.bands.iter();
    bands
        .map(|band| TableResult {
            from: band.from,
            name: band.name.clone(),
            effect: listed(band.effects.iter().filter_map(words), "and"),
        })
        .collect()
}
