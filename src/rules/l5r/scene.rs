//! The frame of a conflict: stances, initiative, and recovery when it is over.

use super::conditions::{afflict, end_with};
use super::duel::stances::meet_prediction;
use super::{Cx, InEffect, are_squad_mates, check, damage, downtime, ground};
use crate::model::l5r::{Action, Check, Creature, Effect, Ending, Purpose, Ring, Skill};
use crate::model::{CreatureId, DicePolicy, Rest, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::rules::pools::{self, Occasion};
use crate::words::{Word, refuse};

const NIGHTS_IN_A_WEEK: u16 = 7;

pub(super) fn take_stance(cx: &mut Cx, who: CreatureId, ring: Ring) -> Flow {
    let creature = cx.living(who)?;
    let is_change = creature.sheet.stance.is_some_and(|stance| stance != ring);
    let in_effect = InEffect::of(cx.content, &creature);
    if is_change && let Some(condition) = in_effect.source_of(&Effect::FixedStance) {
        refuse!(
            "{} is {condition} and cannot change stance; `clear` or `set` overrules that",
            creature.name
        );
    }
    set_stance(cx, who, ring)?;
    meet_prediction(cx, who)?;
    Ok(())
}

/// A squad has one stance.
pub(super) fn set_stance(cx: &mut Cx, who: CreatureId, ring: Ring) -> Flow {
    let creature = cx.get(who)?;
    let is_free = |other: &Creature| {
        !other.sheet.is_out() && !InEffect::of(cx.content, other).has(&Effect::FixedStance)
    };
    let roster = &cx.campaign.roster;
    let mates = roster.ids(|other| are_squad_mates(&creature, other) && is_free(other));
    let with = if mates.is_empty() {
        ""
    } else {
        ", with its squad"
    };
    for each in mates.into_iter().chain([who]) {
        cx.sheet(each)?.stance = Some(ring);
    }
    cx.say(format_args!("{} takes {ring} stance{with}", creature.name));
    Ok(())
}

/// Focus, or vigilance for the surprised. All but minions add what their check gives.
pub(super) fn initiative(cx: &mut Cx, who: CreatureId, group: &[CreatureId]) -> Flow<i32> {
    let creature = cx.get(who)?;
    let in_effect = InEffect::of(cx.content, &creature);
    let title = format!("{}: initiative", creature.name);
    let (basis, base) = if in_effect.has(&Effect::Surprised) {
        ("surprised, vigilance", in_effect.vigilance())
    } else {
        ("focus", creature.sheet.focus())
    };

    // A minion's ring is chosen for it, unless the GM wants to be asked, and then `stance` does it.
    let is_chosen_for_it = !creature.is_pc() && cx.campaign.options.dice != DicePolicy::Ask;
    if !creature.sheet.minion || (is_chosen_for_it && creature.sheet.stance.is_none()) {
        let ring = check::choose_ring(cx, who, &title, "Initiative", Ring::ALL)?;
        set_stance(cx, who, ring)?;
    }
    let gained = if creature.sheet.minion {
        0
    } else {
        initiative_check(cx, &creature, &title)?
    };

    let value = i32::from(base) + gained;
    let mut working = format!("{basis} {base}");
    if gained > 0 {
        working += &format!(" +{gained}");
    }
    cx.say(format_args!("{title} {value} ({working})"));
    cx.in_brief(who, format_args!("initiative {value}"));
    for &member in group {
        end_with(cx, member, &Effect::Surprised)?;
    }
    Ok(value)
}

/// Returns what it adds to initiative: 1 for a pass, and its bonus successes.
fn initiative_check(cx: &mut Cx, creature: &Creature, title: &str) -> Flow<i32> {
    let skill = if creature.sheet.duel.is_some() {
        Skill::Meditation
    } else {
        Skill::Tactics
    };
    let check = Check::new(creature.id, title.into(), skill, 1, Purpose::Initiative);
    let bonus = check::make(cx, check)?;
    Ok(bonus.map_or(0, |bonus| 1 + i32::from(bonus)))
}

/// The check of one who stands on Defiled ground comes last, so the scene ends even if that is put off.
pub(super) fn end(cx: &mut Cx) -> Flow {
    for who in cx.campaign.roster.ids(|_| true) {
        let creature = cx.get(who)?;
        if let Some(check) = ground::defilement(cx, &creature).filter(|_| !creature.sheet.dead) {
            cx.then(Action::Resist(Box::new(check)));
        }
        leave(cx, who)?;
    }
    Ok(())
}

fn leave(cx: &mut Cx, who: CreatureId) -> Flow {
    let used_unholy = cx.get(who)?.sheet.used_unholy;
    cx.sheet(who)?.leave_scene();
    end_where(cx, who, |held| {
        held.effects.contains(&Effect::Once) || held.effects.contains(&Effect::UntilNextCheck)
    })?;
    end_with(cx, who, &Effect::Ends(Ending::Scene))?;
    let creature = cx.get(who)?;
    if creature.sheet.dead {
        return Ok(());
    }
    let name = &creature.name;
    if used_unholy {
        cx.say(format_args!("{name} has used an Unholy weapon"));
        afflict(cx, who)?;
    }
    match InEffect::of(cx.content, &creature).source_of(&Effect::NoRecovery) {
        Some(condition) => cx.say(format_args!("{name} is {condition}, and does not recover")),
        None => recover(cx, &creature)?,
    }
    if let Some(count) = creature.sheet.dying {
        cx.tell(Tone::Bad, format_args!("{name} is still Dying ({count})"));
    }
    Ok(())
}

/// Fatigue falls to half of endurance, and strife to half of composure.
fn recover(cx: &mut Cx, creature: &Creature) -> Flow {
    let before = &creature.sheet;
    let fatigue = before.fatigue.min(before.endurance().div_ceil(2));
    let strife = match before.composure().limit() {
        Some(composure) => before.strife.min(composure.div_ceil(2)),
        None => before.strife,
    };
    let sheet = cx.sheet(creature.id)?;
    sheet.fatigue = fatigue;
    sheet.strife = strife;

    let mut changes = Vec::new();
    if fatigue != before.fatigue {
        changes.push(format!("fatigue {} → {fatigue}", before.fatigue));
    }
    if strife != before.strife {
        changes.push(format!("strife {} → {strife}", before.strife));
    }
    if !changes.is_empty() {
        let line = format!("{} recovers: {}", creature.name, changes.join(", "));
        cx.tell(Tone::Good, line);
    }
    Ok(())
}

pub(super) fn rest(cx: &mut Cx, who: CreatureId, length: Rest) -> Flow {
    let creature = cx.get(who)?;
    let Creature { name, tag, .. } = &*creature;
    if creature.sheet.dying.is_some() {
        refuse!(
            "{name} is Dying, so there is no time to rest: `treat {tag} dying`, `clear {tag} dying` or `set {tag} dead=yes` settles that"
        );
    } else if creature.sheet.dead {
        cx.say(format_args!(
            "{name} is dead, and gains nothing from a rest"
        ));
    } else if length == Rest::Short {
        cx.say(format_args!(
            "{name} takes a short rest, which heals nothing: recovery comes with `end`, and with a night"
        ));
        pools::refill(cx, who, Occasion::Rest(length))?;
    } else {
        let (span, nights) = if length == Rest::Week {
            ("a week", NIGHTS_IN_A_WEEK)
        } else {
            ("the night", 1)
        };
        cx.say(format_args!("{name} rests for {span}"));
        pools::refill(cx, who, Occasion::Rest(length))?;
        let water = u16::from(creature.sheet.rings.get(Ring::Water));
        damage::remove_fatigue(cx, who, nights * 2 * water)?;
        end_with(cx, who, &Effect::Ends(Ending::Scene))?;
        end_with(cx, who, &Effect::Ends(Ending::Night))?;
        end_where(cx, who, |held| held.timer.is_some())?;
        if length == Rest::Week {
            downtime::rest_a_week(cx, &*cx.get(who)?)?;
        }
    }
    Ok(())
}

pub(super) fn new_session(cx: &mut Cx) -> Flow {
    cx.tell(
        Tone::Heading,
        "A new game session: every Shattering Parry is restored",
    );
    for who in cx.campaign.roster.ids(|_| true) {
        cx.sheet(who)?.parry_spent = false;
        end_with(cx, who, &Effect::Ends(Ending::Session))?;
        pools::refill(cx, who, Occasion::Session)?;
    }
    Ok(())
}
