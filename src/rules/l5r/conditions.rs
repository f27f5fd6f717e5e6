//! Conditions given and cleared by hand, Dying, and what follows from a creature's figures.

use super::{Cx, InEffect};
use crate::model::l5r::{Action, Condition, Creature, Effect, L5r, Sheet, Wound};
use crate::model::{CreatureId, Duration, Tone, TurningPoint};
use crate::rules::conditions::{end_where, gain};
use crate::rules::{Flow, Rules};
use crate::words::{Refusal, Slug, refuse};

fn refuse_derived(creature: &Creature, id: &Slug) -> Result<(), Refusal> {
    let (figure, limit) = match &**id {
        "compromised" => ("strife", "composure"),
        "incapacitated" => ("fatigue", "endurance"),
        _ => return Ok(()),
    };
    refuse!(
        "{} holds while {figure} is above {limit}; `set {} {figure}=N` changes that",
        id.title(),
        creature.tag
    )
}

pub(super) fn impose(
    cx: &mut Cx,
    who: CreatureId,
    condition: &Condition,
    lasts: Option<Duration>,
) -> Flow {
    let creature = cx.living(who)?;
    refuse_derived(&creature, &condition.id)?;
    match (&*condition.id, Wound::of(&condition.id), lasts) {
        ("dying", _, Some(Duration::Rounds(count))) => {
            let dying = start_dying(cx, who, count)?;
            cx.tell(Tone::Bad, format!("{} is {dying}", creature.name));
        }
        ("dying", ..) => refuse!(
            "Dying needs its count, as in `condition {} dying 3`",
            creature.tag
        ),
        (_, Some((wound, ring)), None) => cx.then(Action::Wound { who, ring, wound }),
        _ => gain(cx, who, condition, lasts)?,
    }
    Ok(())
}

pub(super) fn clear(cx: &mut Cx, who: CreatureId, id: &Slug) -> Flow {
    let creature = cx.get(who)?;
    refuse_derived(&creature, id)?;
    if *id == *"dying" && cx.sheet(who)?.dying.take().is_some() {
        cx.tell(Tone::Good, format!("{} is no longer Dying", creature.name));
    } else if end_where(cx, who, |held| held.id == *id)? == 0 {
        refuse!(
            "{} does not have {}",
            creature.name,
            L5r::name_of(cx.content, &Condition::new(id))
        );
    } else if let Some((Wound::Severe, ring)) = Wound::of(id) {
        gain(cx, who, &Condition::new(Wound::Light.on(ring)), None)?;
    }
    Ok(())
}

/// Ends the conditions that have this effect, of their own or by their rule.
pub(super) fn end_with(cx: &mut Cx, who: CreatureId, ending: &Effect) -> Flow {
    let content = cx.content;
    let by_rule = |held: &Condition| {
        content
            .condition(&held.id)
            .is_some_and(|rule| rule.effects.contains(ending))
    };
    end_where(cx, who, |held| {
        held.effects.contains(ending) || by_rule(held)
    })
    .map(drop)
}

/// Ends what was good for one use, and has just had it.
pub(super) fn use_up(cx: &mut Cx, who: CreatureId, used: impl Fn(&Effect) -> bool) -> Flow {
    end_where(cx, who, |held| {
        held.effects.contains(&Effect::Once) && held.effects.iter().any(&used)
    })
    .map(drop)
}

pub(super) fn turn_ends(cx: &mut Cx, who: CreatureId) -> Flow {
    let (acted, content) = (std::mem::take(&mut cx.sheet(who)?.acted), cx.content);
    let was_idle = |effect: &Effect| matches!(effect, Effect::EndsWithout(kinds) if !kinds.iter().any(|kind| acted.contains(kind)));
    // One that was given a duration keeps it.
    end_where(cx, who, |held| {
        held.timer.is_none()
            && content
                .condition(&held.id)
                .is_some_and(|rule| rule.effects.iter().any(was_idle))
    })?;
    count_down_dying(cx, who)
}

/// Of two counts the shorter holds. Returns the condition in words.
pub(super) fn start_dying(cx: &mut Cx, who: CreatureId, count: u16) -> Flow<String> {
    let sheet = cx.sheet(who)?;
    let count = sheet.dying.map_or(count, |held| held.min(count));
    sheet.dying = Some(count);
    Ok(format!("Dying ({count})"))
}

fn count_down_dying(cx: &mut Cx, who: CreatureId) -> Flow {
    match cx.get(who)?.sheet.dying {
        None => {}
        Some(0) => die(cx, who)?,
        Some(count) => {
            cx.sheet(who)?.dying = Some(count - 1);
            let warning = if count == 1 {
                ", and dies as its next turn ends"
            } else {
                ""
            };
            cx.tell(
                Tone::Bad,
                format!("{} is Dying ({}){warning}", cx.name(who), count - 1),
            );
        }
    }
    Ok(())
}

pub(super) fn die(cx: &mut Cx, who: CreatureId) -> Flow {
    cx.sheet(who)?.dead = true;
    cx.turn(who, TurningPoint::Dies, format!("{} dies", cx.name(who)));
    Ok(())
}

/// The first kill of the Enraged in a scene gives a Void point.
pub(super) fn reward_kill(cx: &mut Cx, killer: Option<CreatureId>) -> Flow {
    let Some(killer) = killer.and_then(|killer| cx.living(killer).ok()) else {
        return Ok(());
    };
    let in_effect = InEffect::of(cx.content, &killer);
    let Some(condition) = in_effect
        .source_of(&Effect::VoidFromFirstKill)
        .filter(|_| !killer.sheet.has_killed)
    else {
        return Ok(());
    };
    let sheet = cx.sheet(killer.id)?;
    sheet.has_killed = true;
    if sheet.void_points < sheet.most_void_points() {
        sheet.void_points += 1;
        cx.tell(
            Tone::Good,
            format!(
                "{} is {condition}, and gains a Void point from the kill",
                killer.name
            ),
        );
    }
    Ok(())
}

/// Keeps the figures within their limits, and tells of the conditions that they have brought or ended.
pub(super) fn settle(cx: &mut Cx, who: CreatureId, before: Option<&Creature>) -> Flow {
    let sheet = cx.sheet(who)?;
    sheet.void_points = sheet.void_points.min(sheet.most_void_points());
    if sheet.dead {
        sheet.dying = None;
        return Ok(());
    }
    let creature = cx.get(who)?;
    let spent = if creature.sheet.minion {
        "defeated"
    } else {
        "Incapacitated"
    };
    type Holds = fn(&Sheet) -> bool;
    for (name, holds) in [
        (spent, Sheet::is_incapacitated as Holds),
        ("Compromised", Sheet::is_compromised),
    ] {
        match (
            before.is_some_and(|before| holds(&before.sheet)),
            holds(&creature.sheet),
        ) {
            (false, true) if name == spent => cx.turn(
                who,
                TurningPoint::Falls,
                format!("{} is {name}", creature.name),
            ),
            (true, false) if name == spent => cx.turn(
                who,
                TurningPoint::Rises,
                format!("{} is no longer {name}", creature.name),
            ),
            (false, true) => cx.tell(Tone::Bad, format!("{} is {name}", creature.name)),
            (true, false) => cx.tell(Tone::Good, format!("{} is no longer {name}", creature.name)),
            _ => {}
        }
    }
    if creature.holds("afflicted")
        && creature.sheet.is_compromised()
        && before.is_some_and(|before| !before.sheet.is_compromised())
    {
        cx.tell(
            Tone::Bad,
            format!(
                "{} is Afflicted as well as Compromised: what that brings is yours to rule",
                creature.name
            ),
        );
    }
    Ok(())
}
