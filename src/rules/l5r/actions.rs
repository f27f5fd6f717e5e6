//! The actions of a conflict besides Strike: Guard, Calming Breath, first aid and treatment.

use super::duel::Faltering;
use super::{Cx, InEffect, check, conditions, damage, duel, strife};
use crate::model::l5r::{
    Action, Approach, Check, Checks, Condition, Creature, Effect, Purpose, RolledCheck, Severity,
    Skill,
};
use crate::model::{CreatureId, Duration, Timer, Tone, TurningPoint};
use crate::rules::Flow;
use crate::rules::conditions::{end_where, gain};
use crate::words::{Refusal, Slug, refuse};

const BANDAGED: &str = "bandaged";
const GUARDED: &str = "guarded";

/// For an action that needs no check, which the Incapacitated can take unless they are minions.
fn can_act(in_effect: &InEffect) -> Result<(), Refusal> {
    let creature = in_effect.creature;
    if let Some(condition) = in_effect.source_of(&Effect::Senseless) {
        refuse!(
            "{} is {condition} and cannot act; `wake`, `clear` or `undo` overrules that",
            creature.name
        );
    }
    if creature.sheet.is_defeated() {
        return Err(incapacitated(creature));
    }
    Ok(())
}

/// For an action that needs a check.
pub(super) fn can_make_check(in_effect: &InEffect) -> Result<(), Refusal> {
    can_act(in_effect)?;
    if in_effect.is_incapacitated() {
        return Err(incapacitated(in_effect.creature));
    }
    Ok(())
}

fn incapacitated(Creature { name, tag, .. }: &Creature) -> Refusal {
    Refusal::new(format!(
        "{name} is Incapacitated, and takes no action that needs a check; `heal` or `set {tag} fatigue=N` overrules that"
    ))
}

/// Remembers an action for the end of the turn.
pub(super) fn note_action(cx: &mut Cx, who: CreatureId, kinds: &[Checks]) -> Flow {
    let creature = cx.get(who)?;
    if cx.campaign.fight.turn == Some(who) {
        let is_new = |kind: &&Checks| !creature.sheet.acted.contains(kind);
        cx.sheet(who)?.acted.extend(kinds.iter().filter(is_new));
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
    let in_effect = InEffect::of(cx.content, &creature);
    // The action may have been to put it out.
    if !in_effect.effects().any(Effect::burns) {
        return Ok(());
    }
    let name = &creature.name;
    let line = format!("{name} is Burning, and takes {strife} strife and {amount} damage");
    cx.tell(Tone::Bad, line);
    strife::gain(cx, who, strife)?;
    let has_seared = in_effect.has(&Effect::HasSeared);
    let severity = if has_seared {
        deadliness.doubled()
    } else {
        deadliness
    };
    let is_critical = damage::direct_hit(cx, who, amount, severity)?;
    if is_critical && !has_seared {
        mark_as_seared(cx, who)?;
    }
    Ok(())
}

/// A fire's later critical strikes are twice as severe as its first.
fn mark_as_seared(cx: &mut Cx, who: CreatureId) -> Flow {
    let content = cx.content;
    let burns = |held: &Condition| {
        conditions::rule_effects(content, held)
            .iter()
            .any(Effect::burns)
    };
    let conditions = &mut cx.edit(who)?.conditions;
    if let Some(fire) = conditions.iter_mut().find(|held| burns(held)) {
        fire.effects.push(Effect::HasSeared);
    }
    Ok(())
}

/// An action with a check, of one kind.
pub(super) fn attempt(cx: &mut Cx, mut check: Check, kind: Checks) -> Flow {
    let creature = cx.living(check.who)?;
    can_make_check(&InEffect::of(cx.content, &creature))?;
    check.approach.kinds.push(kind);
    check::make(cx, check)?;
    Ok(())
}

/// A check whose result the GM applies. It is an action unless it resists hardship, or comes in
/// another's turn.
pub(super) fn plain_check(
    cx: &mut Cx,
    who: CreatureId,
    skill: Skill,
    tn: u8,
    approach: &Approach,
) -> Flow {
    let creature = cx.living(who)?;
    let in_effect = InEffect::of(cx.content, &creature);
    let is_passive = |kind: &Checks| matches!(kind, Checks::Hardship | Checks::Scrutiny);
    if !approach.kinds.iter().all(is_passive) {
        can_make_check(&in_effect)?;
    }
    if approach.kinds.contains(&Checks::Movement)
        && let Some(condition) = in_effect.source_of(&Effect::FixedStance)
    {
        refuse!(
            "{} is {condition}, and takes no Movement action; `clear` overrules that",
            creature.name
        );
    }
    let resists_hardship = approach.kinds.contains(&Checks::Hardship);
    let is_anothers_turn = cx.campaign.fight.turn.is_some_and(|turn| turn != who);
    let check = Check {
        who,
        title: format!("{} makes a check", creature.name).into(),
        skill,
        tn,
        approach: approach.clone(),
        purpose: Purpose::Other {
            is_action: !resists_hardship && !is_anothers_turn,
        },
    };
    check::make(cx, check)?;
    Ok(())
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

pub(super) fn after_guard(cx: &mut Cx, rolled: &RolledCheck, ward: CreatureId) -> Flow {
    let Some(bonus) = rolled.bonus() else {
        return Ok(());
    };
    let guard = rolled.check.who;
    let is_earlier =
        |held: &Condition| held.id == *GUARDED && held.timer.and_then(Timer::anchor) == Some(guard);
    cx.edit(ward)?.conditions.retain(|held| !is_earlier(held));
    let tn_change = (1 + bonus / 2).try_into().unwrap_or(i8::MAX);
    let guarded = Condition {
        effects: vec![Effect::TnAgainst(Checks::Attack, tn_change)],
        ..Condition::new(GUARDED)
    };
    gain(cx, ward, &guarded, Some(Duration::UntilStart(guard)))
}

/// Calming Breath: 1 strife and 1 fatigue go, each only if it is above half of its limit.
pub(super) fn breathe(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.living(who)?;
    can_act(&InEffect::of(cx.content, &creature))?;
    let sheet = &creature.sheet;
    let composure = sheet.composure().limit();
    let is_tense = composure.is_some_and(|composure| sheet.strife > composure.div_ceil(2));
    let is_tired = sheet.fatigue > sheet.endurance().div_ceil(2);
    let mut line = format!("{} takes a Calming Breath", creature.name);
    if !is_tense && !is_tired {
        line += ", but neither strife nor fatigue is above half";
    }
    cx.say(line);
    if is_tense {
        strife::remove(cx, who, 1)?;
    }
    if is_tired {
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

pub(super) fn after_first_aid(cx: &mut Cx, rolled: &RolledCheck, patient: CreatureId) -> Flow {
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
    let condition_name = condition.title();
    let is_held = InEffect::of(cx.content, &patient)
        .conditions
        .contains(condition);
    let rule = cx.content.condition(condition).filter(|_| is_held);
    let Some((skill, tn)) = rule.and_then(|rule| rule.treatment()) else {
        refuse!(
            "{} has no {condition_name} that a check could end",
            patient.name
        );
    };
    let title = format!("{} treats {}'s {condition_name}", cx.name(by), patient.name);
    let check = Check {
        who: by,
        title: title.into(),
        skill,
        tn,
        approach: approach.clone(),
        purpose: Purpose::Treat {
            patient: who,
            condition: condition.clone(),
        },
    };
    attempt(cx, check, Checks::Support)
}

pub(super) fn after_treatment(
    cx: &mut Cx,
    rolled: &RolledCheck,
    patient: CreatureId,
    condition: &Slug,
) -> Flow {
    if rolled.bonus().is_some() {
        return conditions::clear(cx, patient, condition);
    }
    // A failure to treat Dying brings death nearer by its shortfall.
    if let Some(count) = cx.get(patient)?.sheet.dying
        && *condition == *"dying"
    {
        let shortfall = rolled.shortfall();
        let dying = conditions::start_dying(cx, patient, count.saturating_sub(shortfall))?;
        let name = cx.name(patient);
        cx.tell(
            Tone::Bad,
            format_args!("Short by {shortfall}: {name} is {dying}"),
        );
    }
    Ok(())
}

pub(super) fn unmask(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.living(who)?;
    let Creature { name, tag, .. } = &*creature;
    if !creature.sheet.is_compromised() {
        refuse!(
            "only the Compromised can unmask, and {name} is not; `set {tag} strife=0` overrules that"
        );
    }
    if creature.sheet.unmasked {
        refuse!("{name} has already unmasked in this scene; `set {tag} strife=0` overrules that");
    }
    let sheet = cx.sheet(who)?;
    sheet.unmasked = true;
    sheet.strife = 0;
    let line = format!("{name} unmasks: strife {} → 0", creature.sheet.strife);
    cx.turn(who, TurningPoint::Unmasks, line);
    duel::falter(cx, who, Faltering::Unmasked)
}

pub(super) fn wake(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.living(who)?;
    let name = &creature.name;
    if !creature.holds("unconscious") {
        refuse!("{name} is not Unconscious");
    }
    if creature.sheet.void_points == 0 {
        refuse!("waking costs a Void point, and {name} has none; `clear` overrules that");
    }
    cx.sheet(who)?.void_points -= 1;
    cx.tell(
        Tone::Good,
        format_args!("{name} spends a Void point to wake"),
    );
    end_where(cx, who, |held| held.id == *"unconscious")?;
    Ok(())
}
