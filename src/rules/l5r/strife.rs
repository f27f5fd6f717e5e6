use super::{Cx, Standing};
use crate::model::CreatureId;
use crate::model::l5r::Effect;
use crate::rules::Flow;

pub(super) fn by_hand(cx: &mut Cx, who: CreatureId, change: i16) -> Flow {
    cx.living(who)?;
    shift(cx, who, change.into())
}

pub(super) fn gain(cx: &mut Cx, who: CreatureId, amount: u16) -> Flow {
    shift(cx, who, amount.into())
}

pub(super) fn remove(cx: &mut Cx, who: CreatureId, amount: u16) -> Flow {
    shift(cx, who, -i32::from(amount))
}

fn shift(cx: &mut Cx, who: CreatureId, change: i32) -> Flow {
    if change == 0 {
        return Ok(());
    }
    let creature = cx.get(who)?;
    let standing = Standing::of(cx.content, &creature);
    let (change, why) = match standing.source_of(&Effect::DoublesStrife) {
        Some(condition) => (change * 2, format!(" (doubled: {condition})")),
        None => (change, String::new()),
    };
    let before = creature.sheet.strife;
    let after = (i32::from(before) + change).clamp(0, u16::MAX.into()) as u16;
    cx.sheet(who)?.strife = after;
    cx.say(format!("{}: strife {before} → {after}{why}", creature.name));
    Ok(())
}
