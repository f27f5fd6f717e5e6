//! The frame of a conflict: stances, initiative, and recovery when it is over.

use super::conditions::end_with;
use super::{Cx, InEffect, check, damage};
use crate::model::l5r::{Approach, Check, Creature, Effect, Ending, Purpose, Ring, Skill};
use crate::model::{CreatureId, DicePolicy, Rest, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::refuse;

pub(super) fn take_stance(cx: &mut Cx, who: CreatureId, ring: Ring) -> Flow {
    let creature = cx.living(who)?;
    let changes = creature.sheet.stance.is_some_and(|stance| stance != ring);
    if let Some(condition) = InEffect::of(cx.content, &creature)
        .source_of(&Effect::FixedStance)
        .filter(|_| changes)
    {
        refuse!(
            "{} is {condition} and cannot change stance; `clear` or `set` overrules that",
            creature.name
        );
    }
    set_stance(cx, who, ring)
}

/// A squad has one stance.
pub(super) fn set_stance(cx: &mut Cx, who: CreatureId, ring: Ring) -> Flow {
    let creature = cx.get(who)?;
    let is_free = |other: &Creature| {
        !other.sheet.is_out() && !InEffect::of(cx.content, other).has(&Effect::FixedStance)
    };
    let mates = cx.campaign.roster.ids(|other| {
        other.id != who && other.squad.is_some() && other.squad == creature.squad && is_free(other)
    });
    let with = if mates.is_empty() {
        ""
    } else {
        ", with its squad"
    };
    for each in mates.into_iter().chain([who]) {
        cx.sheet(each)?.stance = Some(ring);
    }
    cx.say(format!("{} takes {ring} stance{with}", creature.name));
    Ok(())
}

pub(super) fn initiative(cx: &mut Cx, who: CreatureId, group: &[CreatureId]) -> Flow<i32> {
    let creature = cx.get(who)?;
    let (in_effect, title) = (
        InEffect::of(cx.content, &creature),
        format!("{}: initiative", creature.name),
    );
    let (basis, base) = match in_effect.has(&Effect::Surprised) {
        true => ("surprised, vigilance", in_effect.vigilance()),
        false => ("focus", creature.sheet.focus()),
    };
    let mut gained = 0;
    if !creature.sheet.minion {
        let ring = check::choose_ring(cx, who, &title)?;
        set_stance(cx, who, ring)?;
        let skill = if creature.sheet.duel.is_some() {
            Skill::Meditation
        } else {
            Skill::Tactics
        };
        let (approach, purpose) = (Approach::default(), Purpose::Initiative);
        let bonus = check::make(
            cx,
            Check {
                who,
                title: title.as_str().into(),
                skill,
                tn: 1,
                approach,
                purpose,
            },
        )?;
        gained = bonus.map_or(0, |bonus| 1 + i32::from(bonus));
    }
    // A foe's ring is chosen for it, unless the GM wants to be asked, and then `stance` does it.
    if creature.sheet.stance.is_none()
        && creature.sheet.minion
        && !creature.is_pc()
        && cx.campaign.options.dice != DicePolicy::Ask
    {
        let ring = check::choose_ring(cx, who, &title)?;
        set_stance(cx, who, ring)?;
    }
    let value = i32::from(base) + gained;
    cx.say(format!(
        "{title} {value} ({basis} {base}{})",
        if gained > 0 {
            format!(" +{gained}")
        } else {
            String::new()
        }
    ));
    group
        .iter()
        .try_for_each(|&each| end_with(cx, each, &Effect::Surprised))
        .map(|()| value)
}

pub(super) fn end(cx: &mut Cx) -> Flow {
    for who in cx.campaign.roster.ids(|_| true) {
        let sheet = cx.sheet(who)?;
        (
            sheet.stance,
            sheet.duel,
            sheet.unmasked,
            sheet.has_killed,
            sheet.onlooker,
            sheet.acted,
        ) = Default::default();
        end_where(cx, who, |held| {
            held.effects.contains(&Effect::Once) || held.effects.contains(&Effect::UntilNextCheck)
        })?;
    }
    for who in cx.campaign.roster.ids(|creature| !creature.sheet.dead) {
        end_with(cx, who, &Effect::Ends(Ending::Scene))?;
        let creature = cx.get(who)?;
        let (name, before) = (&creature.name, &creature.sheet);
        if let Some(condition) = InEffect::of(cx.content, &creature).source_of(&Effect::NoRecovery)
        {
            cx.say(format!("{name} is {condition}, and does not recover"));
        } else {
            let fatigue = before.fatigue.min(before.endurance().div_ceil(2));
            let strife = before
                .composure()
                .limit()
                .map_or(before.strife, |limit| before.strife.min(limit.div_ceil(2)));
            let sheet = cx.sheet(who)?;
            (sheet.fatigue, sheet.strife) = (fatigue, strife);
            let changes = [
                ("fatigue", before.fatigue, fatigue),
                ("strife", before.strife, strife),
            ]
            .into_iter();
            let changes: Vec<_> = changes
                .filter(|(_, was, is)| was != is)
                .map(|(what, was, is)| format!("{what} {was} → {is}"))
                .collect();
            if !changes.is_empty() {
                cx.tell(
                    Tone::Good,
                    format!("{name} recovers: {}", changes.join(", ")),
                );
            }
        }
        if let Some(count) = before.dying {
            cx.tell(Tone::Bad, format!("{name} is still Dying ({count})"));
        }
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
        cx.say(format!("{name} is dead, and gains nothing from a rest"));
    } else if length == Rest::Short {
        cx.say(format!(
            "{name} gains nothing from a short rest: recovery comes with `end`, and with a night"
        ));
    } else {
        cx.say(format!("{name} rests for the night"));
        damage::remove_fatigue(
            cx,
            who,
            2 * u16::from(creature.sheet.rings.get(Ring::Water)),
        )?;
        end_with(cx, who, &Effect::Ends(Ending::Night))?;
        end_where(cx, who, |held| held.timer.is_some())?;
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
    }
    Ok(())
}
