//! Turns and rounds.

use std::sync::Arc;

use smallvec::SmallVec;

use super::pools::{self, Occasion};
use super::timers::{Moment, anchors, tick};
use super::{Cx, Flow, Rules, secrets};
use crate::model::{
    Action, Campaign, Chapter, Creature, CreatureId, Deed, Fight, Game, Side, Tone,
};
use crate::words::{counted, refuse};

/// Places in the turn order. Most fights are small enough for them to need no allocation.
type Seats = SmallVec<[CreatureId; 16]>;

pub(super) fn begin<G: Rules>(cx: &mut Cx<G>) -> Flow {
    cx.campaign.fight.round = 1;
    let title = Some(&cx.campaign.fight.title)
        .filter(|title| !title.is_empty())
        .map(|title| format!(": {title}"));
    cx.chapter(
        Chapter::Begins,
        format_args!("The fight begins{}", title.unwrap_or_default()),
    );
    G::round_starts(cx)?;
    cx.queue(Action::PassTurn);
    Ok(())
}

pub(super) fn next<G: Rules>(cx: &mut Cx<G>) -> Flow {
    if !cx.campaign.fight.is_on() {
        refuse!("no fight has begun: `initiative` begins one");
    }
    if !cx.campaign.roster.any(G::takes_turns) {
        refuse!("nobody is left to take a turn: `end` closes the fight");
    }
    secrets::note_turn(cx);
    if let Some(acting) = cx.campaign.acting().filter(|acting| G::takes_turns(acting)) {
        G::turn_ends(cx, acting.id)?;
    }
    cx.queue(Action::PassTurn);
    Ok(())
}

/// Gives the turn to the next creature that can take it. With no one acting, that is the first of
/// the round.
pub(super) fn pass<G: Rules>(cx: &mut Cx<G>) -> Flow {
    if !cx.campaign.roster.any(G::takes_turns) {
        cx.campaign.fight.turn = cx.campaign.acting().map(|acting| acting.id);
        if cx.campaign.fight.turn.is_none() {
            cx.campaign.fight.yet_to_act = None;
        }
        return Ok(());
    }
    let seats = rest_of_round(&cx.campaign);
    let counted_by_timers = anchors(&cx.campaign);
    if let Some(ending) = cx.campaign.fight.turn.take() {
        tick(cx, Moment::TurnEnds(ending))?;
    }
    for seat in seats {
        if let Some(yet_to_act) = &mut cx.campaign.fight.yet_to_act {
            Arc::make_mut(yet_to_act).remove(&seat);
        }
        let seated = cx.campaign.roster.get(seat);
        match seated.filter(|creature| G::takes_turns(creature)) {
            Some(creature) if G::has_used_turn(creature) => {
                pass_over(cx, seat)?;
                continue;
            }
            Some(_) => return start_turn(cx, seat),
            None => {}
        }
        if counted_by_timers.contains(&seat) {
            tick(cx, Moment::TurnStarts(seat))?;
            tick(cx, Moment::TurnEnds(seat))?;
        }
    }
    let extra_turns = G::extra_turns(cx)?;
    if !extra_turns.is_empty() {
        cx.campaign.fight.yet_to_act = Some(Arc::new(extra_turns.into_iter().collect()));
        cx.queue(Action::PassTurn);
        return Ok(());
    }
    cx.campaign.fight.yet_to_act = None;
    if !cx.campaign.fight.latecomers.is_empty() {
        cx.campaign.fight.latecomers = Arc::default();
    }
    G::round_ends(cx)?;
    cx.campaign.fight.round = cx.campaign.fight.round.saturating_add(1);
    tick(cx, Moment::RoundEnds)?;
    G::round_starts(cx)?;
    cx.queue(Action::PassTurn);
    Ok(())
}

/// The turn of one that has already acted starts and ends at once.
fn pass_over<G: Rules>(cx: &mut Cx<G>, who: CreatureId) -> Flow {
    cx.say(format_args!("{} has had its action", cx.name(who)));
    tick(cx, Moment::TurnStarts(who))?;
    pools::refill(cx, who, Occasion::TurnStarts)?;
    G::turn_starts(cx, who)?;
    G::turn_ends(cx, who)?;
    tick(cx, Moment::TurnEnds(who))
}

fn start_turn<G: Rules>(cx: &mut Cx<G>, who: CreatureId) -> Flow {
    cx.campaign.fight.turn = Some(who);
    if !cx.campaign.fight.done_this_turn.is_empty() {
        cx.campaign.fight.done_this_turn = Arc::default();
    }
    if cx.campaign.fight.latecomers.contains(&who) {
        Arc::make_mut(&mut cx.campaign.fight.latecomers).remove(&who);
    }
    secrets::note_turn(cx);
    if cx.keeps_log {
        cx.tell(Tone::Heading, format_args!("{}'s turn", cx.name(who)));
    }
    tick(cx, Moment::TurnStarts(who))?;
    // What has run out did so just before this turn, so the lethargy after Haste costs no other.
    if cx.has_follow_ups() {
        cx.queue(Action::CountTurn(who));
    }
    if !cx.campaign.fight.vacancies.is_empty() {
        let counted_by_timers = anchors(&cx.campaign);
        Arc::make_mut(&mut cx.campaign.fight.vacancies)
            .retain(|vacancy| counted_by_timers.contains(&vacancy.id));
    }
    pools::refill(cx, who, Occasion::TurnStarts)?;
    G::turn_starts(cx, who)
}

/// A hidden foe stays for another fight, unless this one was the end of it.
pub(super) fn leaves_with_the_fight<G: Rules>(creature: &Creature<G>) -> bool {
    creature.side == Side::Foe && (!creature.hidden || G::is_finished(creature))
}

pub(super) fn end<G: Rules>(cx: &mut Cx<G>) -> Flow {
    let ending = Chapter::Ends {
        title: cx.campaign.fight.title.clone(),
    };
    match cx.campaign.fight.round {
        0 => cx.chapter(ending, "The scene ends"),
        rounds => cx.chapter(
            ending,
            format_args!("The fight ends after {}", counted(rounds, "round")),
        ),
    }
    cx.campaign
        .roster
        .ids(|_| true)
        .into_iter()
        .for_each(|who| cx.record(who, Deed::TookPart));
    G::award(cx);
    cx.campaign.fight = Fight::default();
    cx.campaign
        .roster
        .retain(|creature| !leaves_with_the_fight(creature));
    cx.campaign.roster.sort_by_key(|creature| creature.id);
    for who in cx.campaign.roster.ids(|_| true) {
        cx.edit(who)?.initiative = None;
    }
    tick(cx, Moment::FightEnds)?;
    pools::refill_everyone(cx, Occasion::FightEnds)?;
    G::fight_ends(cx)
}

/// Who takes the turn after the acting creature.
pub fn up_next<G: Rules>(campaign: &Campaign<G>) -> Option<&Creature<G>> {
    let acting = campaign.acting()?;
    turns_to_come(campaign)
        .map(|(_, creature)| creature)
        .find(|creature| creature.id != acting.id)
}

/// Those who take the rest of this round's turns and the next round's, each with its round.
pub fn turns_to_come<G: Rules>(
    campaign: &Campaign<G>,
) -> impl Iterator<Item = (u32, &Creature<G>)> {
    let round = campaign.fight.round;
    let this_round = rest_of_round(campaign)
        .into_iter()
        .filter_map(|seat| campaign.roster.get(seat))
        .filter(|creature| !G::has_used_turn(creature));
    let this_round = this_round.map(move |creature| (round, creature.as_ref()));
    let next_round = campaign
        .roster
        .iter()
        .map(move |creature| (round.saturating_add(1), creature));
    this_round
        .chain(next_round)
        .filter(|(_, creature)| G::takes_turns(creature))
}

/// The seats whose turns are still to come in this round, in order.
pub(super) fn rest_of_round<G: Game>(campaign: &Campaign<G>) -> Seats {
    let mut seats = seats(campaign);
    match (campaign.fight.turn, &campaign.fight.yet_to_act) {
        (None, None) => {}
        (_, Some(yet_to_act)) => seats.retain(|seat| yet_to_act.contains(seat)),
        (Some(acting), None) => {
            let own = seats.iter().position(|&seat| seat == acting);
            seats.drain(..own.map_or(seats.len(), |place| place + 1));
        }
    }
    seats
}

/// The turn order, with the places of those who left.
fn seats<G: Game>(campaign: &Campaign<G>) -> Seats {
    if campaign.fight.vacancies.is_empty() {
        return campaign.roster.ids_in_order().collect();
    }
    let mut seats: Vec<_> = campaign
        .roster
        .iter()
        .map(|creature| (creature.id, creature.initiative))
        .collect();
    // Latest first, so that each finds the neighbours it had when it left.
    for vacancy in campaign.fight.vacancies.iter().rev() {
        let later = |&(id, initiative): &(CreatureId, Option<i32>)| {
            initiative < vacancy.initiative
                || (initiative == vacancy.initiative && vacancy.ahead_of.contains(&id))
        };
        seats.insert(
            seats.iter().position(later).unwrap_or(seats.len()),
            (vacancy.id, vacancy.initiative),
        );
    }
    seats.into_iter().map(|(id, _)| id).collect()
}
