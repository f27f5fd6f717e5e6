//! What can happen only once in each turn. Outside a fight there are no turns, and so no limit.

use std::sync::Arc;

use super::Cx;
use crate::model::{CreatureId, TriggerId};

/// Whether what `owner` has by this name has been done to `target` in this turn.
pub(super) fn is_done(cx: &Cx, owner: CreatureId, name: &str, target: CreatureId) -> bool {
    let mut done = cx.campaign.fight.done_this_turn.iter();
    done.any(|(TriggerId(by, what), to)| *by == owner && **what == *name && *to == target)
}

pub(super) fn note(cx: &mut Cx, owner: CreatureId, name: &str, target: CreatureId) {
    if cx.campaign.fight.is_on() && !is_done(cx, owner, name, target) {
        let done = Arc::make_mut(&mut cx.campaign.fight.done_this_turn);
        done.push((TriggerId(owner, name.into()), target));
    }
}
