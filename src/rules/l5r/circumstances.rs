//! What kind of check it is, whom it is aimed at, and what that does to its TN.

use super::in_effect::{Changes, sum};
use super::technique::casting;
use super::{Cx, InEffect, ground};
use crate::model::CreatureId;
use crate::model::l5r::{
    Check, Checks, Creature, Effect, Purpose, Quality, Ring, Skill, SkillGroup, Wound,
};
use crate::rules::Flow;
use crate::words::Slug;
use std::sync::Arc;

/// From this rank, Air stance is twice as hard to get past.
const MASTERFUL_RANK: u8 = 4;

/// The others that a check is aimed at, as far as they are still in the roster. Care is aimed at nobody.
pub(super) fn aimed_at(cx: &Cx, check: &Check) -> Vec<Arc<Creature>> {
    let is_aimed = matches!(
        check.purpose,
        Purpose::Technique { .. } | Purpose::Challenge { .. } | Purpose::Other { .. }
    );
    let targets = check
        .targets()
        .iter()
        .filter(|&&target| is_aimed && target != check.who);
    targets.filter_map(|&target| cx.get(target).ok()).collect()
}

/// Every kind of check that this one is, for finding the effects that apply to it.
pub(super) fn kinds(cx: &Cx, check: &Check, ring: Ring) -> Vec<Checks> {
    let skill = check.known_skill();
    let maker = cx.get(check.who).ok();
    let is_against_tainted = Checks::Unfriendly.covers(&check.approach.kinds)
        && aimed_at(cx, check)
            .iter()
            .any(|target| target.sheet.tainted);
    let own = [
        (Checks::Resist, check.is_resist()),
        (
            Checks::Martial,
            skill.is_some_and(|skill| skill.group() == SkillGroup::Martial),
        ),
        (
            Checks::MartialArts,
            skill.is_some_and(Skill::is_martial_art),
        ),
        (Checks::Ranged, skill == Some(Skill::Ranged)),
        (
            Checks::Spiritual,
            matches!(skill, Some(Skill::Meditation | Skill::Theology)),
        ),
        (Checks::Spoken, check.is_spoken()),
        (Checks::Casting(ring), casting::is_cast(check)),
        (Checks::AgainstTainted, is_against_tainted),
        (
            Checks::ByTainted,
            maker.as_ref().is_some_and(|maker| maker.sheet.tainted),
        ),
        (
            Checks::ByOtherworldly,
            maker.is_some_and(|maker| maker.sheet.otherworldly),
        ),
    ];
    let own = own.into_iter().filter_map(|(kind, is)| is.then_some(kind));
    own.chain([Checks::All, Checks::With(ring)])
        .chain(skill.map(Checks::WithSkill))
        .chain(check.approach.kinds.iter().copied())
        .chain(check.targets().iter().copied().map(Checks::AimedAt))
        .collect()
}

/// What one target adds to the TN of a check of these kinds.
fn defences(cx: &Cx, target: &Creature, kinds: &[Checks]) -> Changes {
    let mut changes = Vec::new();
    let is_hostile = kinds.iter().any(|kind| kind.is_hostile());
    if is_hostile && target.sheet.stance == Some(Ring::Air) {
        let is_masterful = target.sheet.rank >= MASTERFUL_RANK;
        changes.push(("Air stance".into(), if is_masterful { 2 } else { 1 }));
    }
    if is_hostile && kinds.contains(&Checks::ByOtherworldly) && target.sheet.wears(Quality::Sacred)
    {
        changes.push(("Sacred armor".into(), 1));
    }
    changes.extend(
        InEffect::of(cx.content, target).changes(|effect| match effect {
            Effect::TnAgainst(checks, change) if checks.covers(kinds) => Some(*change),
            _ => None,
        }),
    );
    changes
}

/// Of several targets, the hardest sets the TN.
pub(super) fn tn_changes(
    cx: &Cx,
    check: &Check,
    in_effect: &InEffect,
    kinds: &[Checks],
) -> Changes {
    let approach = &check.approach;
    let mut changes = in_effect.tn_changes(kinds);
    if let Purpose::BedRest(ring) = check.purpose {
        let wounds = [Wound::Light.on(ring), Wound::Severe.on(ring)];
        changes.retain(|(reason, _)| !wounds.contains(&Slug::new(reason)));
    }
    let targets = aimed_at(cx, check);
    let hardest = targets
        .iter()
        .map(|target| defences(cx, target, kinds))
        .max_by_key(sum);
    changes.extend(hardest.unwrap_or_default());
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
    changes
}

pub(super) fn is_sure_footed(check: &Check, in_effect: &InEffect) -> bool {
    check.is_attack() && in_effect.has(&Effect::IgnoresTerrain)
}

/// The conditions by which the strife that a check keeps is damage too.
pub(super) struct Hazards {
    pub bleeding: Option<String>,
    pub ground: Option<String>,
}

pub(super) fn hazards(cx: &Cx, check: &Check, ring: Ring) -> Flow<Hazards> {
    let creature = cx.get(check.who)?;
    let in_effect = InEffect::of(cx.content, &creature);
    let source_of = |effect| {
        in_effect
            .source_of(effect)
            .filter(|_| !in_effect.has(&Effect::IgnoresStrife))
            .map(String::from)
    };
    // It ignores one terrain, and one that raises the TN comes first.
    let ignores_the_ground = is_sure_footed(check, &in_effect) && {
        let mut changes = tn_changes(cx, check, &in_effect, &kinds(cx, check, ring));
        !ground::ignore_a_terrain(cx, &mut changes)
    };
    Ok(Hazards {
        bleeding: source_of(&Effect::Bleeds),
        ground: source_of(&Effect::Endangers).filter(|_| !ignores_the_ground),
    })
}

/// Those on whom an Attack or a Scheme can buy no critical strike and no condition.
pub(super) fn targets_in_earth(cx: &Cx, check: &Check) -> Vec<CreatureId> {
    let is_steadfast = |target: &&Arc<Creature>| {
        check.approach.is_hostile() && target.sheet.stance == Some(Ring::Earth)
    };
    aimed_at(cx, check)
        .iter()
        .filter(is_steadfast)
        .map(|target| target.id)
        .collect()
}

/// Whether that holds of all its targets.
pub(super) fn is_against_earth(cx: &Cx, check: &Check) -> bool {
    let steadfast = targets_in_earth(cx, check).len();
    steadfast > 0 && steadfast == aimed_at(cx, check).len()
}
