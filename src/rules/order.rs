//! Initiative, and each creature's place in the order. Nothing here passes the turn on or moves a
//! timer.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Cx, Flow, Rules, turn};
use crate::model::{Action, Campaign, Creature, CreatureId, Direction, Ids, Roster};
use crate::words::{Word, refuse};

/// A creature's place among the others, whose order stays as the GM has it.
pub(super) fn place_for<G: Rules>(roster: &Roster<G>, creature: &Creature<G>) -> usize {
    let others = roster.iter().filter(|other| other.id != creature.id);
    if let Some(leader) = follows(roster, creature) {
        let is_with_leader =
            |other: &Creature<G>| other.id == leader || follows(roster, other) == Some(leader);
        return others
            .zip(1..)
            .filter(|(other, _)| is_with_leader(other))
            .last()
            .map_or(0, |(_, after)| after);
    }
    let rank = |of: &Creature<G>| {
        (
            of.initiative.map(|value| (value, G::tiebreak(of))),
            Reverse(of.id),
        )
    };
    let own_rank = rank(creature);
    others
        .take_while(|other| rank(other) >= own_rank || follows(roster, other).is_some())
        .count()
}

/// Notes who has yet to act, before a change of order in mid-round. So it costs nobody a turn, and
/// gives nobody two.
fn hold_turns<G: Rules>(campaign: &mut Campaign<G>) {
    if campaign.fight.turn.is_some() && campaign.fight.yet_to_act.is_none() {
        campaign.fight.yet_to_act = Some(Arc::new(
            turn::rest_of_round(campaign).into_iter().collect(),
        ));
    }
}

/// Those who join together in mid-round have a turn in it, unless their place has already passed.
pub(super) fn admit<G: Rules>(campaign: &mut Campaign<G>, newcomers: &[CreatureId]) {
    let (Some(acting), Some(yet_to_act)) = (campaign.fight.turn, &mut campaign.fight.yet_to_act)
    else {
        return;
    };
    let yet_to_act = Arc::make_mut(yet_to_act);
    for newcomer in newcomers {
        yet_to_act.remove(newcomer);
    }
    let first_open = campaign
        .roster
        .iter()
        .position(|each| each.id == acting || yet_to_act.contains(&each.id));
    yet_to_act.extend(
        newcomers
            .iter()
            .filter(|&&newcomer| campaign.roster.place(newcomer) > first_open),
    );
}

/// The summoner that a creature acts after, while that one is in the roster and they share an
/// initiative.
fn follows<G: Rules>(roster: &Roster<G>, creature: &Creature<G>) -> Option<CreatureId> {
    roster
        .get(creature.summoner?)
        .filter(|leader| leader.initiative == creature.initiative)
        .map(|leader| leader.id)
}

/// Gives a creature, and those that it summoned, an initiative and the place that goes with it.
pub(super) fn reseat<G: Rules>(cx: &mut Cx<G>, who: CreatureId, value: i32) -> Flow {
    let mut moving = who.alone();
    while let Some(id) = moving.pop() {
        if cx.peek(id)?.initiative == Some(value) {
            continue;
        }
        hold_turns(&mut cx.campaign);
        let roster = &cx.campaign.roster;
        moving.extend(
            roster
                .ids(|other| follows(roster, other) == Some(id))
                .into_iter()
                .rev(),
        );
        cx.edit(id)?.initiative = Some(value);
        let place = place_for(&cx.campaign.roster, cx.peek(id)?);
        cx.campaign.roster.move_to(id, place);
    }
    Ok(())
}

pub(super) fn set_initiative<G: Rules>(cx: &mut Cx<G>, who: CreatureId, value: i32) -> Flow {
    reseat(cx, who, value)?;
    admit_latecomers(&mut cx.campaign, &[who]);
    cx.say(format_args!("{}: initiative {value}", cx.name(who)));
    Ok(())
}

/// Swaps a creature with its neighbour, whose initiative it takes so that the order holds.
pub(super) fn shift<G: Rules>(cx: &mut Cx<G>, who: CreatureId, direction: Direction) -> Flow {
    let roster = &cx.campaign.roster;
    let place = roster.place(who).and_then(|place| match direction {
        Direction::Up => place.checked_sub(1),
        Direction::Down => Some(place + 1),
    });
    let Some((place, neighbour)) = place.and_then(|place| Some((place, roster.at(place)?))) else {
        refuse!("{} can move no further {}", cx.name(who), direction.word());
    };
    let initiative = neighbour.initiative;
    let passed = neighbour.name.clone();
    if initiative.is_some() != cx.get(who)?.initiative.is_some() {
        refuse!(
            "only one of {} and {passed} has an initiative; `initiative WHO N` sets one",
            cx.name(who)
        );
    }
    hold_turns(&mut cx.campaign);
    cx.edit(who)?.initiative = initiative;
    cx.campaign.roster.move_to(who, place);
    let side = if direction == Direction::Up {
        "before"
    } else {
        "after"
    };
    cx.say(format_args!("{} now acts {side} {passed}", cx.name(who)));
    Ok(())
}

pub(super) fn call_initiative<G: Rules>(cx: &mut Cx<G>) -> Flow {
    let able = cx.campaign.roster.ids(G::takes_turns);
    if able.is_empty() {
        refuse!("there is nobody to fight: `pc` and `add` bring creatures in");
    }
    let asked = ask_initiative(cx, &able);
    match cx.campaign.fight.is_on() {
        true if asked == 0 => {
            refuse!(
                "the fight is on, and everyone has an initiative; `initiative WHO N` changes one"
            )
        }
        true => {}
        false => cx.queue(Action::Begin),
    }
    Ok(())
}

/// Queues a roll for each of `who`, or each squad of them, that has no initiative. Returns how
/// many.
pub(super) fn ask_initiative<G: Rules>(cx: &mut Cx<G>, who: &[CreatureId]) -> usize {
    let roster = &cx.campaign.roster;
    let mut groups: Vec<Ids> = Vec::with_capacity(who.len());
    let mut group_of_squad = FxHashMap::default();
    group_of_squad.reserve(who.len());
    let lacking = who
        .iter()
        .filter_map(|&id| roster.get(id))
        .filter(|creature| creature.initiative.is_none());
    for creature in lacking.filter(|creature| follows(roster, creature).is_none()) {
        let place = *group_of_squad
            .entry(creature.squad.unwrap_or(creature.id))
            .or_insert(groups.len());
        match groups.get_mut(place) {
            Some(members) => members.push(creature.id),
            None => groups.push(creature.id.alone()),
        }
    }
    let count = groups.len();
    groups
        .into_iter()
        .for_each(|members| cx.queue(Action::Initiative(members)));
    count
}

pub(super) fn roll_initiative<G: Rules>(cx: &mut Cx<G>, group: &[CreatureId]) -> Flow {
    let lacks = |&id: &CreatureId| {
        cx.peek(id)
            .is_ok_and(|creature| creature.initiative.is_none() && G::takes_turns(creature))
    };
    let group: Ids = group.iter().copied().filter(lacks).collect();
    let Some(&first) = group.first() else {
        return Ok(());
    };
    let value = G::initiative(cx, first, &group)?;
    group.iter().try_for_each(|&who| reseat(cx, who, value))?;
    admit_latecomers(&mut cx.campaign, &group);
    Ok(())
}

/// Those of `seated` who joined in this round, and have had no turn in it, are admitted now that
/// they have a place.
fn admit_latecomers<G: Rules>(campaign: &mut Campaign<G>, seated: &[CreatureId]) {
    let late: Vec<_> = seated
        .iter()
        .copied()
        .filter(|who| campaign.fight.latecomers.contains(who))
        .collect();
    if !late.is_empty() {
        Arc::make_mut(&mut campaign.fight.latecomers).retain(|latecomer| !late.contains(latecomer));
        admit(campaign, &late);
    }
}
