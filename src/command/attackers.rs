//! `by=c-e`: one attack line for several creatures.

use super::{Args, Commands, who};
use crate::model::{Action, Creature};
use crate::words::Refusal;

/// Those that `by=` names, else the one whose turn it is. Among several, the finished are passed
/// over, so that `by=foes` serves late in a fight.
pub(super) fn take<'a, G: Commands>(
    args: &mut Args<'a, G>,
) -> Result<Vec<&'a Creature<G>>, Refusal> {
    let Some(typed) = args.value("by") else {
        return Ok(vec![args.actor()?]);
    };
    let roster = &args.context.campaign.roster;
    let ids = who::several(roster, &typed)?;
    let named = ids.into_iter().filter_map(|id| roster.get(id));
    let mut attackers: Vec<&Creature<G>> = named.map(AsRef::as_ref).collect();
    if attackers.iter().any(|attacker| is_in_play(attacker)) {
        attackers.retain(|attacker| is_in_play(attacker));
    }
    Ok(attackers)
}

/// Whether it can still strike and be struck.
pub(super) fn is_in_play<G: Commands>(creature: &Creature<G>) -> bool {
    G::beyond_reach(creature).is_none() && !G::is_finished(creature)
}

/// An attacker's place in the line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    First,
    /// It holds its attack if those before it have felled the target.
    Later,
}

/// Reads the rest of the line once for each attacker. A word that only some of them know, such as
/// a wolf's `pack`, fits as long as one does.
pub(super) fn each_in_turn<G: Commands>(
    args: &mut Args<G>,
    attackers: &[&Creature<G>],
    read: impl Fn(&mut Args<G>, &Creature<G>, Place) -> Result<Vec<Action<G>>, Refusal>,
) -> Result<Vec<Action<G>>, Refusal> {
    let unread = args.clone();
    let mut actions = Vec::new();
    let mut place = Place::First;
    for attacker in attackers {
        let mut own = unread.clone();
        actions.extend(read(&mut own, attacker, place)?);
        args.catch_up_with(own);
        place = Place::Later;
    }
    Ok(actions)
}
