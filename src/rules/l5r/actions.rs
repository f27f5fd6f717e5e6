//! What every action shares, and the small ones: a plain check, Calming Breath, Wait, unmasking.

use std::sync::Arc;

use super::duel::Faltering;
use super::technique::casting;
use super::{Cx, InEffect, check, conditions, damage, duel, strife};
use crate::model::l5r::{
    Action, Approach, Check, Checks, Condition, Creature, Effect, PartInRound, Purpose, Severity,
    Skill,
};
use crate::model::{CreatureId, Duration, Tone, TurningPoint};
use crate::rules::Flow;
use crate::rules::conditions::{attach, end_where};
use crate::words::{Refusal, Text, refuse};

/// The creature, if it can take an action that needs no check.
pub(super) fn able(cx: &Cx, who: CreatureId) -> Flow<Arc<Creature>> {
    let creature = cx.living(who)?;
    can_act(&InEffect::of(cx.content, &creature))?;
    Ok(creature)
}

/// The creature, if it can take an action that needs one.
pub(super) fn able_to_check(cx: &Cx, who: CreatureId) -> Flow<Arc<Creature>> {
    let creature = cx.living(who)?;
    can_make_check(&InEffect::of(cx.content, &creature))?;
    Ok(creature)
}

/// For an action of these kinds.
pub(super) fn can_move(in_effect: &InEffect, kinds: &[Checks]) -> Result<(), Refusal> {
    if kinds.contains(&Checks::Movement)
        && let Some(condition) = in_effect.source_of(&Effect::FixedStance)
    {
        refuse!(
            "{} is {condition}, and takes no Movement action; `clear` overrules that",
            in_effect.creature.name
        );
    }
    Ok(())
}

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

/// Remembers an action for the end of the turn. It also ends channelling, and a Wait.
pub(super) fn note_action(cx: &mut Cx, who: CreatureId, kinds: &[Checks]) -> Flow {
    let creature = cx.get(who)?;
    if cx.campaign.fight.turn == Some(who) {
        let is_new = |kind: &&Checks| !creature.sheet.acted.contains(kind);
        cx.sheet(who)?.acted.extend(kinds.iter().filter(is_new));
        cx.sheet(who)?.this_round = PartInRound::Acted;
    }
    casting::stop_channelling(cx, who)?;
    // Movement cannot be the action that was put off.
    if kinds != [Checks::Movement] {
        conditions::end_with(cx, who, &Effect::Waits)?;
    }
    Ok(())
}

/// Closes an action that had no check.
pub(super) fn finish(cx: &mut Cx, who: CreatureId, kinds: &[Checks]) -> Flow {
    note_action(cx, who, kinds)?;
    after_action(cx, who)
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
    able_to_check(cx, check.who)?;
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
    if approach.has_action_type() {
        can_make_check(&in_effect)?;
    }
    can_move(&in_effect, &approach.kinds)?;
    let resists_hardship = approach.kinds.contains(&Checks::Hardship);
    let is_anothers_turn = cx.campaign.fight.turn.is_some_and(|turn| turn != who);
    let title = format!("{} makes a check", creature.name);
    let purpose = Purpose::Other {
        is_action: !resists_hardship && !is_anothers_turn,
    };
    check::make(
        cx,
        Check::new(who, title, skill, tn, purpose).with(approach),
    )?;
    Ok(())
}

/// Its next action, in whoever's turn, is the one that it has put off.
pub(super) fn wait(cx: &mut Cx, who: CreatureId, event: &Text) -> Flow {
    let creature = able(cx, who)?;
    finish(cx, who, &[Checks::Attack, Checks::Scheme, Checks::Support])?;
    let mut effects = vec![Effect::Waits];
    let mut line = format!("{} is Waiting", creature.name);
    if !event.is_empty() {
        effects.push(Effect::Reminder(event.clone()));
        line += &format!(": {event}");
    }
    cx.say(format_args!(
        "{line}; give its action with by={}",
        creature.tag
    ));
    let waiting = Condition {
        effects,
        ..Condition::new("waiting")
    };
    attach(cx, who, &waiting, Some(Duration::UntilStart(who)))?;
    Ok(())
}

fn is_waiting(creature: &Creature) -> bool {
    let waits = |held: &Condition| held.effects.contains(&Effect::Waits);
    creature.conditions.iter().any(waits) && !creature.sheet.is_out()
}

/// A duel is judged as the round ends, which is too late to speak of a Wait.
pub(super) fn remind_of_a_wait(cx: &mut Cx, acting: CreatureId) -> Flow {
    let duel = cx.get(acting)?.sheet.duel_in_hand();
    let opponent = duel.and_then(|duel| cx.get(duel.opponent).ok());
    if let Some(waiter) = opponent.filter(|opponent| is_waiting(opponent)) {
        let Creature { name, tag, .. } = &*waiter;
        cx.say(format_args!(
            "{name} is still waiting: give its action with by={tag} before the round ends"
        ));
    }
    Ok(())
}

/// As the round ends, one whose event never came may still act.
pub(super) fn round_ends(cx: &mut Cx) -> Flow {
    for who in cx
        .campaign
        .roster
        .ids(|creature| creature.sheet.this_round != PartInRound::Nothing)
    {
        cx.sheet(who)?.this_round = PartInRound::Nothing;
    }
    for who in cx
        .campaign
        .roster
        .ids(|creature| is_waiting(creature) && creature.sheet.duel.is_none())
    {
        let creature = cx.get(who)?;
        let Creature { name, tag, .. } = &*creature;
        cx.tell(
            Tone::Heading,
            format_args!(
                "{name} is still waiting, and may take any action but Wait now, with by={tag}"
            ),
        );
    }
    Ok(())
}

/// Calming Breath: 1 strife and 1 fatigue go, each only if it is above half of its limit.
pub(super) fn breathe(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = able(cx, who)?;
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
    finish(cx, who, &[Checks::Support])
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
    if let Some(duel) = sheet.duel.as_mut().filter(|duel| duel.has_begun()) {
        duel.has_unmasked = true;
    }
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
