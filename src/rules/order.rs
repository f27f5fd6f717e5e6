//! Initiative, and each creature's place in the order. Nothing here passes the turn on or moves a timer.

use std::cmp::Reverse;
use std::rc::Rc;

use super::{Cx, Flow, Rules};
use crate::model::{Action, Creature, CreatureId, Direction, Roster};
use crate::words::{Word, refuse};

/// Puts a creature in its place, leaving the order of the others as the GM has it.
pub(super) fn seat<G: Rules>(roster: &mut Roster<G>, creature: Rc<Creature<G>>) {
    let rank = |of: &Creature<G>| (of.initiative.map(|value| (value, G::tiebreak(of))), Reverse(of.id));
    let leader = creature.summoner.and_then(|summoner| roster.get(summoner));
    let place = match leader.filter(|leader| leader.initiative == creature.initiative) {
        Some(leader) => {
            let last =
                roster.iter().rposition(|other| other.id == leader.id || follows(roster, other) == Some(leader.id));
            last.map(|place| place + 1)
        }
        None => roster.iter().position(|other| rank(other) < rank(&creature) && follows(roster, other).is_none()),
    };
    roster.insert(place.unwrap_or(usize::MAX), creature);
}

/// The summoner that a creature acts after, while that one is in the roster and they share an initiative.
fn follows<G: Rules>(roster: &Roster<G>, creature: &Creature<G>) -> Option<CreatureId> {
    roster.get(creature.summoner?).filter(|leader| leader.initiative == creature.initiative).map(|leader| leader.id)
}

/// Gives a creature, and those that it summoned, an initiative and the place that goes with it.
pub(super) fn reseat<G: Rules>(cx: &mut Cx<G>, who: CreatureId, value: i32) -> Flow {
    let mut moving = vec![who];
    while let Some(id) = moving.pop() {
        if cx.get(id)?.initiative == Some(value) {
            continue;
        }
        let roster = &cx.campaign.roster;
        moving.extend(roster.ids(|other| follows(roster, other) == Some(id)).into_iter().rev());
        cx.edit(id)?.initiative = Some(value);
        if let Some(creature) = cx.campaign.roster.remove(id) {
            seat(&mut cx.campaign.roster, creature);
        }
    }
    Ok(())
}

pub(super) fn set_initiative<G: Rules>(cx: &mut Cx<G>, who: CreatureId, value: i32) -> Flow {
    reseat(cx, who, value)?;
    cx.say(format!("{}: initiative {value}", cx.name(who)));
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
    let (initiative, passed) = (neighbour.initiative, neighbour.name.clone());
    if initiative.is_some() != cx.get(who)?.initiative.is_some() {
        refuse!("only one of {} and {passed} has an initiative; `initiative WHO N` sets one", cx.name(who));
    }
    cx.edit(who)?.initiative = initiative;
    if let Some(creature) = cx.campaign.roster.remove(who) {
        cx.campaign.roster.insert(place, creature);
    }
    let side = if direction == Direction::Up { "before" } else { "after" };
    cx.say(format!("{} now acts {side} {passed}", cx.name(who)));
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
            refuse!("the fight is on, and everyone has an initiative; `initiative WHO N` changes one")
        }
        true => {}
        false => cx.queue(Action::Begin),
    }
    Ok(())
}

/// Queues a roll for each of `who`, or each squad of them, that has no initiative. Returns how many.
pub(super) fn ask_initiative<G: Rules>(cx: &mut Cx<G>, who: &[CreatureId]) -> usize {
    let roster = &cx.campaign.roster;
    let mut groups: Vec<(CreatureId, Vec<CreatureId>)> = Vec::new();
    let lacking = who.iter().filter_map(|&id| roster.get(id)).filter(|creature| creature.initiative.is_none());
    for creature in lacking.filter(|creature| follows(roster, creature).is_none()) {
        let squad = creature.squad.unwrap_or(creature.id);
        match groups.iter_mut().find(|(each, _)| *each == squad) {
            Some((_, members)) => members.push(creature.id),
            None => groups.push((squad, vec![creature.id])),
        }
    }
    let count = groups.len();
    groups.into_iter().for_each(|(_, members)| cx.queue(Action::Initiative(members)));
    count
}

pub(super) fn roll_initiative<G: Rules>(cx: &mut Cx<G>, group: &[CreatureId]) -> Flow {
    let lacks =
        |&id: &CreatureId| cx.get(id).is_ok_and(|creature| creature.initiative.is_none() && G::takes_turns(&creature));
    let group: Vec<_> = group.iter().copied().filter(lacks).collect();
    let Some(&first) = group.first() else { return Ok(()) };
    let value = G::initiative(cx, first, &group)?;
    group.into_iter().try_for_each(|who| reseat(cx, who, value))
}
