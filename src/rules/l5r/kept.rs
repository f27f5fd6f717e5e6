//! What the kept dice bring at once: the result, strife, hazards and backlash.

use super::check::ADAPTED;
use super::conditions::{end_with, gain_void_point, use_up};
use super::technique::{self, casting};
use super::{Cx, InEffect, circumstances, damage, strife};
use crate::dice::symbols::Symbols;
use crate::model::Tone;
use crate::model::l5r::{
    Check, Checks, Creature, Damage, DicePool, Effect, PeculiarityKind, Ring, RolledCheck, Severity,
};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::pass_mark;

/// All that follows from the kept symbols at once, before any opportunity is spent.
pub(super) fn apply_kept(
    cx: &mut Cx,
    check: Check,
    pool: &DicePool,
    on_dice: Symbols,
) -> Flow<RolledCheck> {
    let who = check.who;
    let creature = cx.get(who)?;
    let name = &creature.name;
    let mut kept = on_dice + pool.added;
    tell_result(cx, &creature, pool, kept);
    if InEffect::of(cx.content, &creature).has(&Effect::IgnoresStrife) {
        kept.strife = 0;
    }
    spend_adapted(cx, &check)?;

    let has_failed = pool.scoring.bonus(kept).is_none();
    if has_failed && check.approach.has(PeculiarityKind::Adversity) {
        gain_void_point(cx, who, "the adversity")?;
    }
    let hazards = circumstances::hazards(cx, &check, pool.ring)?;
    use_up_one_check_effects(cx, &check, pool.ring)?;
    let kept_strife = if pool.gains_strife { kept.strife } else { 0 };
    let strife = strife::gain(cx, who, kept_strife)?;
    let rolled = RolledCheck {
        check,
        ring: pool.ring,
        scoring: pool.scoring,
        kept,
        strife,
    };
    technique::after_dice(cx, &rolled)?;
    if kept.strife > 0 && hazards.bleeding.is_some() {
        let line = format!("{name} is Bleeding, and takes {} damage", kept.strife);
        cx.tell(Tone::Bad, line);
        damage::direct_hit(cx, who, kept.strife, Severity(creature.sheet.fatigue))?;
    }
    if kept.strife > 0 && hazards.ground.is_some() && cx.living(who).is_ok() {
        let of_the_ground = Damage {
            from_terrain: true,
            ..Damage::default()
        };
        damage::hit(cx, who, kept.strife, &of_the_ground)?;
    }
    casting::backlash(cx, &rolled)?;
    Ok(rolled)
}

fn tell_result(cx: &mut Cx, creature: &Creature, pool: &DicePool, kept: Symbols) {
    let bonus = pool.scoring.bonus(kept);
    let from_fire = if pool.scoring.fire { kept.strife } else { 0 };
    let result = match bonus {
        None => "failed".into(),
        Some(0) => "passed".into(),
        Some(bonus) if from_fire > 0 => {
            format!("passed with {bonus} bonus, {from_fire} from Fire stance")
        }
        Some(bonus) => format!("passed with {bonus} bonus"),
    };
    let tone = if bonus.is_some() {
        Tone::Good
    } else {
        Tone::Bad
    };
    cx.tell(
        tone,
        format_args!("{} keeps {kept}: {result}", creature.name),
    );
    match bonus {
        Some(bonus @ 1..) => cx.in_brief(
            creature.id,
            format_args!("{} {bonus} bonus", pass_mark(true)),
        ),
        Some(0) => cx.in_brief(creature.id, pass_mark(true)),
        None => cx.in_brief(
            creature.id,
            format_args!(
                "{} {} of TN {}",
                pass_mark(false),
                kept.successes,
                pool.scoring.tn
            ),
        ),
    }
}

fn spend_adapted(cx: &mut Cx, check: &Check) -> Flow {
    if let Some(target) = check.approach.against_adapted {
        end_where(cx, target, |held| held.id == *ADAPTED)?;
    }
    if check.approach.adapted {
        end_where(cx, check.who, |held| held.id == *ADAPTED)?;
    }
    Ok(())
}

/// Ends what was good for one check, on the creature that made it and on its target.
pub(super) fn use_up_one_check_effects(cx: &mut Cx, check: &Check, ring: Ring) -> Flow {
    let kinds = circumstances::kinds(cx, check, ring);
    use_up(cx, check.who, |effect| match effect {
        Effect::Tn(checks, _) | Effect::Keeps(checks, _) => checks.covers(&kinds),
        _ => false,
    })?;
    end_with(cx, check.who, &Effect::UntilNextCheck)?;
    let was_on_hand = |effect: &Effect| matches!(effect, Effect::Holds(checks @ Checks::WithSkill(_), _) if checks.covers(&kinds));
    end_where(cx, check.who, |held| held.effects.iter().any(was_on_hand))?;
    for target in circumstances::aimed_at(cx, check) {
        use_up(cx, target.id, |effect| match effect {
            Effect::TnAgainst(checks, _) => checks.covers(&kinds),
            _ => false,
        })?;
    }
    Ok(())
}
