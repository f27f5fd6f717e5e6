//! Conditions given and cleared by hand, Dying, and what follows from a creature's figures.

use super::technique::casting;
use super::{Cx, InEffect};
use crate::content::l5r::Content;
use crate::dice::symbols::Face;
use crate::model::l5r::{
    Action, Checks, Condition, Creature, Effect, Ending, L5r, PartInRound, Quality, Wound,
};
use crate::model::{CreatureId, Duration, Tone, TurningPoint};

use crate::rules::conditions::{attach, end_where, gain};
use crate::rules::{Flow, Rules};
use crate::words::{Refusal, Slug, refuse};

/// The effects that the table of conditions gives this one, besides any of its own.
pub(super) fn rule_effects<'a>(content: &'a Content, held: &Condition) -> &'a [Effect] {
    content
        .condition(&held.id)
        .map_or(&[], |rule| &rule.effects)
}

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
    if condition.id == *"dying" {
        let Some(Duration::Rounds(count)) = lasts else {
            refuse!(
                "Dying needs its count, as in `condition {} dying 3`",
                creature.tag
            );
        };
        let dying = start_dying(cx, who, count)?;
        cx.tell(Tone::Bad, format_args!("{} is {dying}", creature.name));
    } else if let Some((wound, ring)) = Wound::of(&condition.id)
        && lasts.is_none()
    {
        cx.then(Action::Wound { who, ring, wound });
    } else if condition.id != *"afflicted" || !sacred_item_suffers(cx, who)? {
        gain(cx, who, condition, lasts)?;
    }
    Ok(())
}

pub(super) fn afflict(cx: &mut Cx, who: CreatureId) -> Flow {
    impose(cx, who, &Condition::new("afflicted"), None)
}

/// A Sacred item is Damaged in place of its bearer becoming Afflicted. Returns whether one was.
fn sacred_item_suffers(cx: &mut Cx, who: CreatureId) -> Flow<bool> {
    let bearer = cx.get(who)?;
    if bearer.holds("afflicted") {
        return Ok(false);
    }
    let sheet = cx.sheet(who)?;
    let weapon = sheet
        .weapons
        .iter_mut()
        .find(|weapon| weapon.is_usable() && weapon.has(Quality::Sacred));
    let outcome = match (&mut sheet.armor, weapon) {
        (Some(armor), _) if bearer.sheet.wears(Quality::Sacred) => armor.take_damage(),
        (_, Some(weapon)) => weapon.take_damage(),
        _ => return Ok(false),
    };
    cx.say(format_args!(
        "{} is not Afflicted: its sacred {outcome}",
        bearer.name
    ));
    Ok(true)
}

/// Keeps dice for a later check of that sort, as the condition `id`.
pub(super) fn hold_dice(
    cx: &mut Cx,
    who: CreatureId,
    id: &str,
    checks: Checks,
    faces: Vec<Face>,
) -> Flow {
    let holding = Condition {
        effects: vec![Effect::Holds(checks, faces), Effect::Ends(Ending::Scene)],
        ..Condition::new(id)
    };
    attach(cx, who, &holding, None)?;
    Ok(())
}

/// Up to its Void ring. `cause` is what it comes from.
pub(super) fn gain_void_point(cx: &mut Cx, who: CreatureId, cause: &str) -> Flow {
    let creature = cx.get(who)?;
    if creature.sheet.void_points < creature.sheet.most_void_points() {
        cx.sheet(who)?.void_points += 1;
        cx.say(format_args!(
            "{} gains a Void point from {cause}",
            creature.name
        ));
    }
    Ok(())
}

pub(super) fn clear(cx: &mut Cx, who: CreatureId, id: &Slug) -> Flow {
    let creature = cx.get(who)?;
    refuse_derived(&creature, id)?;
    if *id == *"dying" && creature.sheet.dying.is_some() {
        cx.sheet(who)?.dying = None;
        cx.tell(
            Tone::Good,
            format_args!("{} is no longer Dying", creature.name),
        );
        return Ok(());
    }
    let ended = end_where(cx, who, |held| held.id == *id)?;
    if ended == 0 {
        let condition = L5r::name_of(cx.content, &Condition::new(id));
        refuse!("{} does not have {condition}", creature.name);
    }
    // A severe wound heals to a light one.
    if let Some((Wound::Severe, ring)) = Wound::of(id) {
        gain(cx, who, &Condition::new(Wound::Light.on(ring)), None)?;
    }
    Ok(())
}

/// Ends the conditions that have this effect, of their own or by their rule.
pub(super) fn end_with(cx: &mut Cx, who: CreatureId, ending: &Effect) -> Flow {
    let content = cx.content;
    end_where(cx, who, |held| {
        held.effects.contains(ending) || rule_effects(content, held).contains(ending)
    })?;
    Ok(())
}

/// Ends what was good for one use, and has just had it.
pub(super) fn use_up(cx: &mut Cx, who: CreatureId, used: impl Fn(&Effect) -> bool) -> Flow {
    end_where(cx, who, |held| {
        held.effects.contains(&Effect::Once) && held.effects.iter().any(&used)
    })?;
    Ok(())
}

pub(super) fn turn_ends(cx: &mut Cx, who: CreatureId) -> Flow {
    let content = cx.content;
    let mut acted = std::mem::take(&mut cx.sheet(who)?.acted);
    if cx.get(who)?.sheet.this_round == PartInRound::Helped {
        acted.push(Checks::Attack);
        cx.sheet(who)?.this_round = PartInRound::Acted;
    }
    let was_idle = |effect: &Effect| match effect {
        Effect::EndsWithout(kinds) => !kinds.iter().any(|kind| acted.contains(kind)),
        _ => false,
    };
    // One that was given a duration keeps it.
    end_where(cx, who, |held| {
        held.timer.is_none() && rule_effects(content, held).iter().any(was_idle)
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
            let count = count - 1;
            cx.sheet(who)?.dying = Some(count);
            let mut line = format!("{} is Dying ({count})", cx.name(who));
            if count == 0 {
                line += ", and dies as its next turn ends";
            }
            cx.tell(Tone::Bad, line);
        }
    }
    Ok(())
}

pub(super) fn die(cx: &mut Cx, who: CreatureId) -> Flow {
    cx.sheet(who)?.dead = true;
    cx.turn(
        who,
        TurningPoint::Dies,
        format_args!("{} dies", cx.name(who)),
    );
    Ok(())
}

/// The first kill of the Enraged in a scene gives a Void point.
pub(super) fn reward_kill(cx: &mut Cx, killer: Option<CreatureId>) -> Flow {
    let Some(killer) = killer.and_then(|killer| cx.living(killer).ok()) else {
        return Ok(());
    };
    if killer.sheet.has_killed {
        return Ok(());
    }
    let in_effect = InEffect::of(cx.content, &killer);
    let Some(condition) = in_effect.source_of(&Effect::VoidFromFirstKill) else {
        return Ok(());
    };
    let sheet = cx.sheet(killer.id)?;
    sheet.has_killed = true;
    if sheet.void_points < sheet.most_void_points() {
        sheet.void_points += 1;
        cx.tell(
            Tone::Good,
            format_args!(
                "{} is {condition}, and gains a Void point from the kill",
                killer.name
            ),
        );
    }
    Ok(())
}

/// Keeps the figures within their limits, and tells of the conditions that they have brought or
/// ended.
pub(super) fn settle(cx: &mut Cx, who: CreatureId, before: Option<&Creature>) -> Flow {
    let sheet = cx.sheet(who)?;
    sheet.void_points = sheet.void_points.min(sheet.most_void_points());
    if sheet.dead {
        sheet.dying = None;
        return Ok(());
    }
    let creature = cx.get(who)?;
    let mut own_effects = creature.conditions.iter().flat_map(|held| &held.effects);
    if own_effects.any(Effect::is_channelling)
        && InEffect::of(cx.content, &creature).has(&Effect::BreaksChannelling)
    {
        casting::stop_channelling(cx, who)?;
    }
    let name = &creature.name;
    let was_down = before.is_some_and(|before| before.sheet.is_incapacitated());
    let is_down = creature.sheet.is_incapacitated();
    let down = if creature.sheet.minion {
        "defeated"
    } else {
        "Incapacitated"
    };
    if is_down && !was_down {
        cx.turn(who, TurningPoint::Falls, format_args!("{name} is {down}"));
    } else if was_down && !is_down {
        cx.turn(
            who,
            TurningPoint::Rises,
            format_args!("{name} is no longer {down}"),
        );
    }

    let was_compromised = before.is_some_and(|before| before.sheet.is_compromised());
    let is_compromised = creature.sheet.is_compromised();
    if is_compromised && !was_compromised {
        cx.tell(Tone::Bad, format_args!("{name} is Compromised"));
        if before.is_some() && creature.holds("afflicted") {
            let line = format!(
                "{name} is Afflicted as well as Compromised: what that brings is yours to rule"
            );
            cx.tell(Tone::Bad, line);
        }
    } else if was_compromised && !is_compromised {
        cx.tell(Tone::Good, format_args!("{name} is no longer Compromised"));
    }
    Ok(())
}
