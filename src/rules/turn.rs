//! Turns, rounds, and the timers that count them.

use super::conditions::end_where;
use super::{Cx, Flow, Rules};
use crate::model::{Action, Campaign, Chapter, Creature, CreatureId, Deed, Fight, Game, Side, Timer, Tone};
use crate::words::{counted, refuse};

/// A timer with no more than this many rounds left, a minute, runs out with the fight.
const ROUNDS_LOST_AFTER_A_FIGHT: u16 = 10;

pub(super) fn begin<G: Rules>(cx: &mut Cx<G>) -> Flow {
    cx.campaign.fight.round = 1;
    let title = Some(&cx.campaign.fight.title).filter(|title| !title.is_empty()).map(|title| format!(": {title}"));
    cx.chapter(Chapter::Begins, format!("The fight begins{}", title.unwrap_or_default()));
    G::round_starts(cx)?;
    cx.queue(Action::PassTurn);
    Ok(())
}

pub(super) fn next<G: Rules>(cx: &mut Cx<G>) -> Flow {
    if !cx.campaign.fight.is_on() {
        refuse!("no fight has begun: `initiative` begins one");
    }
    if !cx.campaign.roster.iter().any(G::takes_turns) {
        refuse!("nobody is left to take a turn: `end` closes the fight");
    }
    if let Some(acting) = cx.campaign.acting().filter(|acting| G::takes_turns(acting)) {
        G::turn_ends(cx, acting.id)?;
    }
    cx.queue(Action::PassTurn);
    Ok(())
}

/// Gives the turn to the next creature that can take it. With no one acting, that is the first of the round.
pub(super) fn pass<G: Rules>(cx: &mut Cx<G>) -> Flow {
    if !cx.campaign.roster.iter().any(G::takes_turns) {
        cx.campaign.fight.turn = cx.campaign.acting().map(|acting| acting.id);
        return Ok(());
    }
    let mut seats = seats(&cx.campaign).into_iter();
    if let Some(ending) = cx.campaign.fight.turn.take() {
        seats.find(|&seat| seat == ending);
        tick(cx, Moment::TurnEnds(ending))?;
    }
    for seat in seats {
        let taker = cx.get(seat).ok().filter(|creature| G::takes_turns(creature));
        if let Some(taker) = &taker {
            cx.campaign.fight.turn = Some(seat);
            cx.tell(Tone::Heading, format!("{}'s turn", taker.name));
        }
        tick(cx, Moment::TurnStarts(seat))?;
        if taker.is_some() {
            forget_vacancies(&mut cx.campaign);
            return G::turn_starts(cx, seat);
        }
        tick(cx, Moment::TurnEnds(seat))?;
    }
    G::round_ends(cx)?;
    cx.campaign.fight.round = cx.campaign.fight.round.saturating_add(1);
    tick(cx, Moment::RoundEnds)?;
    G::round_starts(cx)?;
    cx.queue(Action::PassTurn);
    Ok(())
}

pub(super) fn end<G: Rules>(cx: &mut Cx<G>) -> Flow {
    let ending = Chapter::Ends { title: cx.campaign.fight.title.clone() };
    match cx.campaign.fight.round {
        0 => cx.chapter(ending, "The scene ends"),
        rounds => cx.chapter(ending, format!("The fight ends after {}", counted(rounds, "round"))),
    }
    cx.campaign.roster.ids(|_| true).into_iter().for_each(|who| cx.record(who, Deed::TookPart));
    G::award(cx);
    cx.campaign.fight = Fight::default();
    for foe in cx.campaign.roster.ids(|creature| creature.side == Side::Foe && !creature.hidden) {
        cx.campaign.roster.remove(foe);
    }
    cx.campaign.roster.sort_by_key(|creature| creature.id);
    for who in cx.campaign.roster.ids(|_| true) {
        cx.edit(who)?.initiative = None;
    }
    tick(cx, Moment::FightEnds)?;
    G::fight_ends(cx)
}

/// Who takes the turn after the acting creature.
pub fn up_next<G: Rules>(campaign: &Campaign<G>) -> Option<&Creature<G>> {
    let place = campaign.roster.place(campaign.fight.turn?)?;
    let others = campaign.roster.iter().skip(place + 1).chain(campaign.roster.iter().take(place));
    others.into_iter().find(|creature| G::takes_turns(creature))
}

/// The turn order, with the places of those who left.
fn seats<G: Game>(campaign: &Campaign<G>) -> Vec<CreatureId> {
    let mut seats: Vec<_> = campaign.roster.iter().map(|creature| (creature.id, creature.initiative)).collect();
    // Latest first, so that each finds the neighbours it had when it left.
    for vacancy in campaign.fight.vacancies.iter().rev() {
        let later = |&(id, initiative): &(CreatureId, Option<i32>)| {
            initiative < vacancy.initiative || (initiative == vacancy.initiative && vacancy.ahead_of.contains(&id))
        };
        seats.insert(seats.iter().position(later).unwrap_or(seats.len()), (vacancy.id, vacancy.initiative));
    }
    seats.into_iter().map(|(id, _)| id).collect()
}

fn forget_vacancies<G: Game>(campaign: &mut Campaign<G>) {
    let conditions = campaign.roster.iter().flat_map(|creature| &creature.conditions);
    let anchors: Vec<_> = conditions.filter_map(|condition| condition.timer?.anchor()).collect();
    campaign.fight.vacancies.retain(|vacancy| anchors.contains(&vacancy.id));
}

#[derive(Clone, Copy)]
enum Moment {
    TurnStarts(CreatureId),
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
        (Timer::TurnEnd { of, .. }, Moment::TurnStarts(who)) if of == who => Some(Timer::TurnEnd { of, begun: true }),
        (Timer::TurnEnd { of, begun: true }, Moment::TurnEnds(who)) if of == who => None,
        (_, Moment::FightEnds) => {
            Some(timer.rounds()).filter(|&left| left > ROUNDS_LOST_AFTER_A_FIGHT).map(Timer::Rounds)
        }
        _ => Some(timer),
    }
}

fn tick<G: Rules>(cx: &mut Cx<G>, moment: Moment) -> Flow {
    let moves = |timer: Timer| after(timer, moment) != Some(timer);
    for who in cx.campaign.roster.ids(|creature| creature.conditions.iter().any(|held| held.timer.is_some_and(moves))) {
        end_where(cx, who, |held| held.timer.is_some_and(|timer| after(timer, moment).is_none()))?;
        for held in &mut cx.edit(who)?.conditions {
            held.timer = held.timer.and_then(|timer| after(timer, moment));
        }
    }
    Ok(())
}

/// `3 rounds`, `until Bram's turn ends`.
pub fn timer_words<G: Game>(campaign: &Campaign<G>, timer: Timer) -> String {
    let whose = |of| campaign.roster.get(of).map(|creature| &creature.name);
    match (timer, timer.anchor().and_then(whose)) {
        (Timer::TurnStart { turns: 1, .. }, Some(name)) => format!("until {name}'s turn"),
        (Timer::TurnEnd { .. }, Some(name)) => format!("until {name}'s turn ends"),
        _ => counted(timer.rounds(), "round"),
    }
}
