//! Everything that bears on a check, gathered before its dice are rolled.

use super::check::{can_adapt, can_seize};
use super::in_effect::{Changes, explained, sum};
use super::{Cx, InEffect, parry};
use crate::dice::odds::Scoring;
use crate::dice::symbols::Symbols;
use crate::model::l5r::{
    Aim, Check, CheckShape, Checks, Condition, Creature, DicePool, Effect, Injury, L5r, Prospect,
    Purpose, Question, Shape,
};
use crate::model::l5r::{Quality, Ring, Skill};
use crate::rules::{Flow, Rules};
use crate::words::{Refusal, listed};

/// From this rank, Air stance is twice as hard to get past.
const MASTERFUL_RANK: u8 = 4;

/// Every kind of check that this one is, for finding the effects that apply to it.
pub(super) fn kinds(cx: &Cx, check: &Check, ring: Ring) -> Vec<Checks> {
    let target = check.approach.target.and_then(|target| cx.get(target).ok());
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
    let (approach, mut changes) = (&check.approach, in_effect.tn_changes(kinds));
    if let Some(target) = approach.target.map(|target| cx.get(target)).transpose()? {
        if target.sheet.stance == Some(Ring::Air) && approach.is_hostile() {
            changes.push((
                "Air stance".into(),
                if target.sheet.rank >= MASTERFUL_RANK {
                    2
                } else {
                    1
                },
            ));
        }
        changes.extend(
            InEffect::of(cx.content, &target).changes(|effect| match effect {
                Effect::TnAgainst(checks, change) if checks.covers(kinds) => Some(*change),
                _ => None,
            }),
        );
    }
    let sheet = &in_effect.creature.sheet;
    let moves_in_heavy_armor =
        kinds.contains(&Checks::Movement) && sheet.wears(Quality::Cumbersome);
    let has_heavy_weapon = check
        .weapon()
        .is_some_and(|weapon| weapon.qualities.contains(&Quality::Cumbersome));
    let called = [
        (
            "Damaged weapon",
            i32::from(check.weapon().is_some_and(|weapon| weapon.is_damaged())),
        ),
        ("Cumbersome armor", i32::from(moves_in_heavy_armor)),
        (
            "Cumbersome weapon after moving",
            i32::from(has_heavy_weapon && sheet.acted.contains(&Checks::Movement)),
        ),
        ("Adapted", -i32::from(approach.adapted)),
        (
            "target Adapted",
            i32::from(approach.against_adapted.is_some()),
        ),
        ("GM", approach.tn.into()),
    ];
    changes.extend(
        called
            .into_iter()
            .filter(|&(_, change)| change != 0)
            .map(|(reason, change)| (reason.into(), change)),
    );
    Ok(changes)
}

pub(super) fn is_against_earth(cx: &Cx, check: &Check) -> bool {
    let target = check.approach.target.and_then(|target| cx.get(target).ok());
    target.is_some_and(|target| target.sheet.stance == Some(Ring::Earth))
}

fn aim(cx: &Cx, check: &Check) -> Aim {
    match check.purpose {
        Purpose::Resist(_) | Purpose::Treat { .. } => Aim::Result,
        _ if check.is_plain_strike() && !is_against_earth(cx, check) => Aim::Critical,
        _ => Aim::Bonus,
    }
}

pub(super) fn prepare(cx: &Cx, check: &Check, ring: Ring) -> Flow<(DicePool, Question)> {
    let Check {
        who,
        skill,
        approach,
        ..
    } = check;
    let creature = cx.get(*who)?;
    let (sheet, in_effect, kinds) = (
        &creature.sheet,
        InEffect::of(cx.content, &creature),
        kinds(cx, check, ring),
    );
    let changes = tn_changes(cx, check, &in_effect, &kinds)?;
    let ranks = sheet.rings.get(ring);
    let (skill_name, skill_ranks) = approach
        .other_skill
        .clone()
        .unwrap_or_else(|| (skill.to_string().into(), sheet.ranks(*skill)));
    let ring_dice = ranks
        .saturating_add(approach.seize.into())
        .saturating_add(approach.unskilled_help);
    let once = |done: bool, what: &str| {
        if done {
            Err(Refusal::new(format!("this check already has {what}")))
        } else {
            Ok(())
        }
    };
    let (compromised, numb) = (
        in_effect.is_compromised(),
        in_effect.has(&Effect::IgnoresStrife),
    );
    let gains_strife = sheet.stance != Some(Ring::Void) && !numb;
    let to_spare = sheet
        .composure()
        .limit()
        .and_then(|limit| limit.checked_sub(sheet.strife))
        .filter(|_| gains_strife);
    let added = in_effect.effects().filter_map(|effect| match effect {
        Effect::Keeps(checks, symbols)
            if checks.covers(&kinds) && !(compromised && symbols.strife > 0) =>
        {
            Some(*symbols)
        }
        _ => None,
    });
    let tn = (i32::from(check.tn) + sum(&changes)).clamp(1, 999) as u16;
    let pool = DicePool {
        ring,
        skill: *skill,
        scoring: Scoring {
            tn,
            fire: sheet.stance == Some(Ring::Fire) && !numb,
            compromised,
        },
        ring_dice,
        skill_dice: skill_ranks.saturating_add(approach.skilled_help),
        keep: ring_dice.saturating_add(approach.skilled_help),
        added: added.fold(Symbols::default(), std::ops::Add::add),
        aim: aim(cx, check),
        gains_strife,
        strife_to_spare: to_spare.map(|spare| {
            if in_effect.has(&Effect::DoublesStrife) {
                spare / 2
            } else {
                spare
            }
        }),
        bleeds: in_effect.has(&Effect::Bleeds) && !numb,
        may_falter: sheet.duel.is_some_and(|duel| !duel.faltered),
        severity: check.severity(),
        table: check
            .resisted()
            .map(|critical| prospects(cx, &creature, ring, critical.razor_edged))
            .unwrap_or_default(),
        approach: approach.clone(),
        seize: once(approach.seize, "Seize the Moment").and_then(|()| can_seize(&creature)),
        adapt: once(approach.adapted, "Adapted").and_then(|()| can_adapt(&creature)),
        parry: parry::means(cx, &creature, check.kind()),
    };
    let against = check
        .severity()
        .map(|severity| format!(" · severity {severity}"))
        .unwrap_or_default();
    let title = format!(
        "{}{against} · {ring} {ranks}, {skill_name} {skill_ranks} · TN {tn}{}",
        check.title,
        explained(check.tn, &changes)
    );
    Ok((
        pool.clone(),
        Question::new(
            check.kind(),
            *who,
            title,
            Shape::Game(CheckShape::DicePool(pool)),
        ),
    ))
}

/// What each result of the table would do to this creature.
fn prospects(cx: &Cx, creature: &Creature, ring: Ring, razor_edged: bool) -> Vec<Prospect> {
    use crate::model::l5r::Wound::{Light, Severe};
    let name = |id: &str| L5r::name_of(cx.content, &Condition::new(id));
    let words = |injury: &Injury| match injury {
        Injury::DamagesArmor => Some(
            creature
                .sheet
                .armor
                .as_ref()
                .map_or("no harm", |_| "damaged armor")
                .into(),
        ),
        Injury::Wound(_) if creature.holds(&Severe.on(ring)) => {
            Some("a scar, for the ring is already Severely Wounded".into())
        }
        Injury::Wound(wound) => Some(name(
            &if creature.holds(&Light.on(ring)) {
                Severe
            } else {
                *wound
            }
            .on(ring),
        )),
        Injury::Condition(id) => Some(name(id)),
        Injury::IfRazorEdged(id) => razor_edged.then(|| name(id)),
        Injury::Scar(_) => Some("a scar".into()),
        Injury::Dying(count) => Some(format!("Dying ({count})")),
        Injury::Death => Some("death".into()),
    };
    let bands = cx.content.critical.bands.iter();
    bands
        .map(|band| Prospect {
            from: band.from,
            name: band.name.clone(),
            effect: listed(band.effects.iter().filter_map(words), "and"),
        })
        .collect()
}
