//! The timers of conditions, which count turns and rounds.

use rustc_hash::FxHashSet;

use super::conditions::end_where;
use super::{Cx, Flow, Rules};
use crate::model::{Campaign, Condition, CreatureId, Game, Timer};
use crate::words::rounds_in_words;

/// A timer with no more than this many rounds left, a minute, runs out with the fight.
const ROUNDS_LOST_AFTER_A_FIGHT: u16 = 10;

/// The creatures whose turns some timer counts.
pub(super) fn anchors<G: Game>(campaign: &Campaign<G>) -> FxHashSet<CreatureId> {
    if !campaign.roster.has_conditions() {
        return FxHashSet::default();
    }
    let conditions = campaign
        .roster
        .iter()
        .flat_map(|creature| &creature.conditions);
    conditions
        .filter_map(|condition| condition.timer?.anchor())
        .collect()
}

#[derive(Clone, Copy)]
pub(super) enum Moment {
    TurnStarts(CreatureId),
    /// The turn that has just started is the one that a new timer waits for.
    TurnCounts(CreatureId),
    TurnEnds(CreatureId),
    RoundEnds,
    FightEnds,
}

/// The timer after a moment has passed, or `None` if it runs out.
fn after(timer: Timer, moment: Moment) -> Option<Timer> {
    let fewer = |left: u16| left.checked_sub(1).filter(|&left| left > 0);
    match (timer, moment) {
        (Timer::Rounds(left), Moment::RoundEnds) => fewer(left).map(Timer::Rounds),
        (Timer::TurnStart { of, turns }, Moment::TurnStarts(who)) if of == who => {
            fewer(turns).map(|turns| Timer::TurnStart { of, turns })
        }
        (Timer::TurnEnd { of, .. }, Moment::TurnStarts(who) | Moment::TurnCounts(who))
            if of == who =>
        {
            Some(Timer::TurnEnd { of, begun: true })
        }
        (Timer::TurnEnd { of, begun: true }, Moment::TurnEnds(who)) if of == who => None,
        (_, Moment::FightEnds) => Some(timer.rounds())
            .filter(|&left| left > ROUNDS_LOST_AFTER_A_FIGHT)
            .map(Timer::Rounds),
        _ => Some(timer),
    }
}

pub(super) fn tick<G: Rules>(cx: &mut Cx<G>, moment: Moment) -> Flow {
    let moves = |timer: Timer| after(timer, moment) != Some(timer);
    for who in cx.campaign.roster.ids(|creature| {
        creature
            .conditions
            .iter()
            .any(|held| held.timer.is_some_and(moves))
    }) {
        run_out(cx, who, |held| {
            held.timer
                .is_some_and(|timer| after(timer, moment).is_none())
        })?;
        for held in &mut cx.edit(who)?.conditions {
            held.timer = held.timer.and_then(|timer| after(timer, moment));
        }
    }
    Ok(())
}

/// Ends the conditions that `is_up` picks, as their timers would.
pub(super) fn run_out<G: Rules>(
    cx: &mut Cx<G>,
    who: CreatureId,
    is_up: impl Fn(&Condition<G>) -> bool,
) -> Flow {
    let bearer = cx.get(who)?;
    let ended: Vec<_> = bearer
        .conditions
        .iter()
        .filter(|held| is_up(held))
        .cloned()
        .collect();
    if end_where(cx, who, is_up)? > 0 {
        G::time_ran_out(cx, who, &ended)?;
    }
    Ok(())
}

/// `3 rounds`, `until Bram's turn ends`.
pub fn timer_words<G: Game>(campaign: &Campaign<G>, timer: Timer) -> String {
    let whose = |of| campaign.roster.get(of).map(|creature| &creature.name);
    match (timer, timer.anchor().and_then(whose)) {
        (Timer::TurnStart { turns: 1, .. }, Some(name)) => format!("until {name}'s turn"),
        (Timer::TurnEnd { of, begun: false }, Some(name)) if campaign.fight.turn == Some(of) => {
            format!("until {name}'s next turn ends")
        }
        (Timer::TurnEnd { .. }, Some(name)) => format!("until {name}'s turn ends"),
        _ => rounds_in_words(timer.rounds()),
    }
}
