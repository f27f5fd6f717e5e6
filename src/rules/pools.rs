//! Pools, in either game: what a creature has, and when it comes back.

use super::{Cx, Flow, Rules};
use crate::model::{Campaign, Creature, CreatureId, Pool, Refill, Rest};

/// Those that its rules give it, as they now stand, and then the GM's counters.
pub fn pools_of<G: Rules>(
    campaign: &Campaign<G>,
    content: &G::Content,
    creature: &Creature<G>,
) -> Vec<Pool> {
    let given = G::pools(campaign, content, creature).into_iter();
    let mut pools: Vec<_> = given.map(|pool| creature.what_is_left_of(pool)).collect();
    pools.extend_from_slice(&creature.counters);
    pools
}

/// A time at which some pools are filled.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    TurnStarts,
    RoundStarts,
    FightEnds,
    Rest(Rest),
    Session,
}

fn comes_back(refill: Refill, occasion: Occasion) -> bool {
    match refill {
        Refill::Turn => !matches!(occasion, Occasion::Session | Occasion::RoundStarts),
        Refill::Round => occasion != Occasion::TurnStarts,
        Refill::Scene => !matches!(occasion, Occasion::TurnStarts | Occasion::RoundStarts),
        Refill::Recharge(_) | Refill::Short | Refill::OneOnShort => {
            matches!(occasion, Occasion::Rest(_))
        }
        Refill::Long | Refill::HalfOnLong => {
            matches!(occasion, Occasion::Rest(Rest::Long | Rest::Week))
        }
        Refill::Session => occasion == Occasion::Session,
    }
}

/// What a pool holds after an occasion on which it comes back.
fn count_after(pool: &Pool, max: u32, occasion: Occasion) -> u32 {
    let regained = match pool.refill {
        Some(Refill::OneOnShort) if occasion == Occasion::Rest(Rest::Short) => 1,
        Some(Refill::HalfOnLong) => (max / 2).max(1),
        _ => max,
    };
    pool.count.saturating_add(regained).min(max)
}

/// Only the GM's own counters are logged. The others come back by rules that the table knows.
pub(super) fn refill<G: Rules>(cx: &mut Cx<G>, who: CreatureId, occasion: Occasion) -> Flow {
    if cx.peek(who)?.has_full_pools() {
        return Ok(());
    }
    let creature = cx.get(who)?;
    for pool in pools_of(&cx.campaign, cx.content, &creature) {
        let is_due = pool
            .refill
            .is_some_and(|refill| comes_back(refill, occasion));
        let Some(max) = pool.max.filter(|_| is_due && !pool.is_full()) else {
            continue;
        };
        let count = count_after(&pool, max, occasion);
        cx.edit(who)?.set_count(&pool, count);
        if creature.counters.contains(&pool) {
            cx.say(format_args!(
                "{}: {} {} → {count}",
                creature.name, pool.name, pool.count
            ));
        }
    }
    Ok(())
}

pub(super) fn refill_everyone<G: Rules>(cx: &mut Cx<G>, occasion: Occasion) -> Flow {
    for who in cx.campaign.roster.ids(|_| true) {
        refill(cx, who, occasion)?;
    }
    Ok(())
}

/// A counter with the name of a pool that the rules give becomes that pool, and keeps its count.
/// What was spent of a pool that they no longer give is forgotten.
pub(super) fn settle<G: Rules>(cx: &mut Cx<G>, who: CreatureId) -> Flow {
    if cx.peek(who)?.has_full_pools() {
        return Ok(());
    }
    let creature = cx.get(who)?;
    let given = G::pools(&cx.campaign, cx.content, &creature);
    for (id, _) in &creature.spent {
        if !given.iter().any(|pool| id.is_of(&pool.name)) {
            cx.edit(who)?.spent.retain(|(each, _)| each != id);
        }
    }
    for counter in &creature.counters {
        if let Some(pool) = given.iter().find(|pool| pool.id() == counter.id()) {
            let owner = cx.edit(who)?;
            owner.counters.retain(|each| each != counter);
            owner.set_count(pool, counter.count);
        }
    }
    Ok(())
}
