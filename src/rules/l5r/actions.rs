//! The actions of a conflict besides Strike: Guard, Calming Breath, first aid and treatment.

use super::{Cx, InEffect, check, conditions, damage, duel, strife};
use crate::model::l5r::{
    Action, Approach, Check, Checks, Condition, Creature, Effect, Purpose, Rolled, Severity, Skill,
};
use crate::model::{CreatureId, Duration, Timer, Tone, TurningPoint};
use crate::rules::Flow;
use crate::rules::conditions::{end_where, gain};
use crate::words::{Refusal, Slug, refuse};

const BANDAGED: &str = "bandaged";

pub(super) fn can_act(in_effect: &InEffect, with_check: bool) -> Result<(), Refusal> {
    let Creature { name, tag, .. } = in_effect.creature;
    match in_effect.source_of(&Effect::Senseless) {
        Some(condition) => refuse!(
            "{name} is {condition} and cannot act; `wake`, `clear` or `undo` overrules that"
        ),
        None if (with_check && in_effect.is_incapacitated())
            || in_effect.creature.sheet.is_defeated() =>
        {
            refuse!(
                "{name} is Incapacitated, and takes no action that needs a check; `heal` or `set {tag} fatigue=N` overrules that"
            )
        }
        None => Ok(()),
    }
}

/// Remembers an action for the end of the turn.
pub(super) fn note_action(cx: &mut Cx, who: CreatureId, kinds: &[Checks]) -> Flow {
    let creature = cx.get(who)?;
    if cx.campaign.fight.turn == Some(who) {
        cx.sheet(who)?.acted.extend(
            kinds
                .iter()
                .filter(|kind| !creature.sheet.acted.contains(kind)),
        );
    }
    Ok(())
}

/// Burning takes its toll after any action.
pub(super) fn after_action(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    for effect in InEffect::of(cx.content, &creature).effects() {
        if let Effect::Burns {
            strife,
            damage,
            deadliness,
        } = *effect
        {
            cx.afterwards(Action::Burn {
                who,
                strife,
                damage,
                deadliness,
            });
        }
    }
    Ok(())
}

pub(super) fn burn(
    cx: &mut Cx,
    who: CreatureId,
    strife: u16,
    amount: u16,
    deadliness: Severity,
) -> Flow {
    let Ok(creature) = cx.living(who) else {
        return Ok(());
    };
    let content = cx.content;
    let burns = |effect: &Effect| matches!(effect, Effect::Burns { .. });
    let in_effect = InEffect::of(content, &creature);
    // The action may have been to put it out.
    if !in_effect.effects().any(burns) {
        return Ok(());
    }
    cx.tell(
        Tone::Bad,
        format!(
            "{} is Burning, and takes {strife} strife and {amount} damage",
            creature.name
        ),
    );
    strife::gain(cx, who, strife)?;
    let has_seared = in_effect.has(&Effect::HasSeared);
    let severity = if has_seared {
        deadliness.doubled()
    } else {
        deadliness
    };
    let is_critical = damage::pass_armor(cx, who, amount, severity)?;
    if is_critical && !has_seared {
        let is_fire = |held: &&mut Condition| {
            content
                .condition(&held.id)
                .is_some_and(|rule| rule.effects.iter().any(burns))
        };
        if let Some(fire) = cx.edit(who)?.conditions.iter_mut().find(is_fire) {
            fire.effects.push(Effect::HasSeared);
        }
    }
    Ok(())
}

/// An action with a check, of one kind.
pub(super) fn attempt(cx: &mut Cx, mut check: Check, kind: Checks) -> Flow {
    can_act(&InEffect::of(cx.content, &*cx.living(check.who)?), true)?;
    check.approach.kinds.push(kind);
    check::make(cx, check).map(drop)
}

/// Any other check. It is an action unless it resists hardship, or comes in another's turn.
pub(super) fn other(
    cx: &mut Cx,
    who: CreatureId,
    skill: Skill,
    tn: u8,
    approach: &Approach,
) -> Flow {
    let creature = cx.living(who)?;
    let in_effect = InEffect::of(cx.content, &creature);
    if approach
        .kinds
        .iter()
        .any(|kind| ![Checks::Hardship, Checks::Scrutiny].contains(kind))
    {
        can_act(&in_effect, true)?;
    }
    if let Some(condition) = in_effect
        .source_of(&Effect::FixedStance)
        .filter(|_| approach.kinds.contains(&Checks::Movement))
    {
        refuse!(
            "{} is {condition}, and takes no Movement action; `clear` overrules that",
            creature.name
        );
    }
    let title = format!("{} makes a check", creature.name).into();
    let is_action = !approach.kinds.contains(&Checks::Hardship)
        && cx.campaign.fight.turn.is_none_or(|turn| turn == who);
    check::make(
        cx,
        Check {
            who,
            title,
            skill,
            tn,
            approach: approach.clone(),
            purpose: Purpose::Other { is_action },
        },
    )
    .map(drop)
}

pub(super) fn guard(cx: &mut Cx, by: CreatureId, ward: CreatureId, approach: &Approach) -> Flow {
    let whom = if by == ward {
        "itself".into()
    } else {
        cx.living(ward)?.name.to_string()
    };
    let title = format!("{} guards {whom}", cx.name(by)).into();
    let purpose = Purpose::Guard { ward };
    let check = Check {
        who: by,
        title,
        skill: Skill::Tactics,
        tn: 1,
        approach: approach.clone(),
        purpose,
    };
    attempt(cx, check, Checks::Support)
}

pub(super) fn after_guard(cx: &mut Cx, rolled: &Rolled, ward: CreatureId) -> Flow {
    let Some(bonus) = rolled.bonus() else {
        return Ok(());
    };
    let guard = rolled.check.who;
    let is_earlier = |held: &Condition| {
        held.id == *"guarded" && held.timer.and_then(Timer::anchor) == Some(guard)
    };
    cx.edit(ward)?.conditions.retain(|held| !is_earlier(held));
    let harder = Effect::TnAgainst(
        Checks::Attack,
        (1 + bonus / 2).try_into().unwrap_or(i8::MAX),
    );
    let guarded = Condition {
        effects: vec![harder],
        ..Condition::new("guarded")
    };
    gain(cx, ward, &guarded, Some(Duration::UntilStart(guard)))
}

pub(super) fn breathe(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.living(who)?;
    can_act(&InEffect::of(cx.content, &creature), false)?;
    let sheet = &creature.sheet;
    let tense = sheet
        .composure()
        .limit()
        .is_some_and(|composure| sheet.strife > composure.div_ceil(2));
    let tired = sheet.fatigue > sheet.endurance().div_ceil(2);
    let futile = if tense || tired {
        ""
    } else {
        ", but neither strife nor fatigue is above half"
    };
    cx.say(format!("{} takes a Calming Breath{futile}", creature.name));
    strife::remove(cx, who, tense.into())?;
    if tired {
        damage::remove_fatigue(cx, who, 1)?;
    }
    note_action(cx, who, &[Checks::Support])?;
    after_action(cx, who)
}

pub(super) fn first_aid(cx: &mut Cx, by: CreatureId, who: CreatureId, approach: &Approach) -> Flow {
    let patient = cx.living(who)?;
    if patient.holds(BANDAGED) {
        refuse!(
            "{} has had first aid; once it is properly treated, `clear {} bandaged`",
            patient.name,
            patient.tag
        );
    }
    let title = format!("{} gives {} first aid", cx.name(by), patient.name).into();
    let purpose = Purpose::FirstAid { patient: who };
    let check = Check {
        who: by,
        title,
        skill: Skill::Medicine,
        tn: 2,
        approach: approach.clone(),
        purpose,
    };
    attempt(cx, check, Checks::Support)
}

pub(super) fn after_first_aid(cx: &mut Cx, rolled: &Rolled, patient: CreatureId) -> Flow {
    let Some(bonus) = rolled.bonus() else {
        return Ok(());
    };
    damage::remove_fatigue(cx, patient, bonus.saturating_add(1))?;
    gain(cx, patient, &Condition::new(BANDAGED), None)
}

pub(super) fn treat(
    cx: &mut Cx,
    by: CreatureId,
    who: CreatureId,
    condition: &Slug,
    approach: &Approach,
) -> Flow {
    let patient = cx.living(who)?;
    let cure = cx
        .content
        .condition(condition)
        .and_then(|rule| rule.treatment());
    let (Some((skill, tn)), true) = (
        cure,
        InEffect::of(cx.content, &patient)
            .conditions
            .contains(condition),
    ) else {
        refuse!(
            "{} has no {} that a check could end",
            patient.name,
            condition.title()
        );
    };
    let title = format!(
        "{} treats {}'s {}",
        cx.name(by),
        patient.name,
        condition.title()
    )
    .into();
    let purpose = Purpose::Treat {
        patient: who,
        condition: condition.clone(),
    };
    attempt(
        cx,
        Check {
            who: by,
            title,
            skill,
            tn,
            approach: approach.clone(),
            purpose,
        },
        Checks::Support,
    )
}

pub(super) fn after_treatment(
    cx: &mut Cx,
    rolled: &Rolled,
    patient: CreatureId,
    condition: &Slug,
) -> Flow {
    if rolled.bonus().is_some() {
        return conditions::clear(cx, patient, condition);
    }
    if let Some(count) = cx
        .get(patient)?
        .sheet
        .dying
        .filter(|_| *condition == *"dying")
    {
        let dying = conditions::start_dying(cx, patient, count.saturating_sub(rolled.shortfall()))?;
        cx.tell(
            Tone::Bad,
            format!(
                "Short by {}: {} is {dying}",
                rolled.shortfall(),
                cx.name(patient)
            ),
        );
    }
    Ok(())
}

pub(super) fn unmask(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.living(who)?;
    if !creature.sheet.is_compromised() {
        refuse!(
            "only the Compromised can unmask, and {} is not; `set {} strife=0` overrules that",
            creature.name,
            creature.tag
        );
    }
    if std::mem::replace(&mut cx.sheet(who)?.unmasked, true) {
        refuse!(
            "{} has already unmasked in this scene; `set {} strife=0` overrules that",
            creature.name,
            creature.tag
        );
    }
    cx.sheet(who)?.strife = 0;
    cx.turn(
        who,
        TurningPoint::Unmasks,
        format!(
            "{} unmasks: strife {} → 0",
            creature.name, creature.sheet.strife
        ),
    );
    duel::falter(cx, who, true)
}

pub(super) fn wake(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.living(who)?;
    match (creature.holds("unconscious"), creature.sheet.void_points) {
        (false, _) => refuse!("{} is not Unconscious", creature.name),
        (_, 0) => refuse!(
            "waking costs a Void point, and {} has none; `clear` overrules that",
            creature.name
        ),
        (_, points) => cx.sheet(who)?.void_points = points - 1,
    }
    cx.tell(
        Tone::Good,
        format!("{} spends a Void point to wake", creature.name),
    );
    end_where(cx, who, |held| held.id == *"unconscious").map(drop)
}
