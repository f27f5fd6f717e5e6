//! The frame of a conflict: stances, initiative, and recovery when it is over.

use super::{Cx, Standing, damage};
use crate::model::l5r::{Condition, Effect, Ending, Ring};
use crate::model::{Answer, CreatureId, Form, Kind, Question, Rest, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::words::refuse;

pub(super) fn take_stance(cx: &mut Cx, who: CreatureId, ring: Ring) -> Flow {
    let creature = cx.living(who)?;
    let changes = creature.sheet.stance.is_some_and(|stance| stance != ring);
    if let Some(condition) = Standing::of(cx.content, &creature).source_of(&Effect::FixedStance).filter(|_| changes) {
        refuse!("{} is {condition} and cannot change stance; `clear` or `set` overrules that", creature.name);
    }
    set_stance(cx, who, ring)
}

pub(super) fn set_stance(cx: &mut Cx, who: CreatureId, ring: Ring) -> Flow {
    cx.sheet(who)?.stance = Some(ring);
    cx.say(format!("{} takes {ring} stance", cx.name(who)));
    Ok(())
}

pub(super) fn initiative(cx: &mut Cx, first: CreatureId, _: &[CreatureId]) -> Flow<i32> {
    let creature = cx.get(first)?;
    let question = Question::new(Kind::Initiative, first, format!("{}: initiative", creature.name), Form::Number);
    let value = match cx.ask_gm(&question.noting(format!("Focus {}", creature.sheet.focus())))? {
        Answer::Number(value) => value,
        _ => creature.sheet.focus(),
    };
    cx.say(format!("{}: initiative {value}", creature.name));
    Ok(value.into())
}

fn end_with(cx: &mut Cx, who: CreatureId, ending: Ending) -> Flow {
    let (content, ends) = (cx.content, Effect::Ends(ending));
    let by_rule = |held: &Condition| content.condition(&held.id).is_some_and(|rule| rule.effects.contains(&ends));
    end_where(cx, who, |held| held.effects.contains(&ends) || by_rule(held)).map(drop)
}

pub(super) fn end(cx: &mut Cx) -> Flow {
    for who in cx.campaign.roster.ids(|creature| !creature.sheet.dead) {
        end_with(cx, who, Ending::Scene)?;
        let creature = cx.get(who)?;
        let (name, before) = (&creature.name, &creature.sheet);
        cx.sheet(who)?.stance = None;
        if let Some(condition) = Standing::of(cx.content, &creature).source_of(&Effect::NoRecovery) {
            cx.say(format!("{name} is {condition}, and does not recover"));
        } else {
            let fatigue = before.fatigue.min(before.endurance().div_ceil(2));
            let strife = before.composure().limit().map_or(before.strife, |limit| before.strife.min(limit.div_ceil(2)));
            let sheet = cx.sheet(who)?;
            (sheet.fatigue, sheet.strife) = (fatigue, strife);
            if (fatigue, strife) != (before.fatigue, before.strife) {
                let line = format!(
                    "{name} recovers: fatigue {} → {fatigue}, strife {} → {strife}",
                    before.fatigue, before.strife
                );
                cx.tell(Tone::Good, line);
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
    let name = &creature.name;
    if creature.sheet.dead {
        cx.say(format!("{name} is dead, and gains nothing from a rest"));
    } else if length == Rest::Short {
        cx.say(format!("{name} gains nothing from a short rest: recovery comes with `end`, and with a night"));
    } else {
        cx.say(format!("{name} rests for the night"));
        damage::remove_fatigue(cx, who, 2 * u16::from(creature.sheet.rings.get(Ring::Water)))?;
        end_with(cx, who, Ending::Night)?;
        end_where(cx, who, |held| held.timer.is_some())?;
    }
    Ok(())
}

pub(super) fn new_session(cx: &mut Cx) -> Flow {
    cx.tell(Tone::Heading, "A new game session: every Shattering Parry is restored");
    for who in cx.campaign.roster.ids(|_| true) {
        cx.sheet(who)?.parry_spent = false;
        end_with(cx, who, Ending::Session)?;
    }
    Ok(())
}
