//! Duels: how one begins, and the staredown that opens each round.

pub(super) mod challenge;
mod finishing;
mod outcome;
pub(super) mod stances;

pub(super) use finishing::{Faltering, falter, gives_way, opening};
pub use outcome::score;
pub(super) use outcome::{concede, judge, note_critical, note_fatigue, note_hit, round_ends};

use super::{Cx, strife};
use crate::model::l5r::{
    Action, Answer, CheckAnswer, CheckShape, Duel, Kind, Objective, Question, Shape,
};
use crate::model::{self, CreatureId, Deed, Tone, TurningPoint};
use crate::rules::{Flow, order};
use crate::words::{Word, refuse};

/// Outside a fight it begins one, which everyone else only watches.
pub(super) fn begin(cx: &mut Cx, duelists: [CreatureId; 2], objective: Objective) -> Flow {
    let begins_a_fight = !cx.campaign.fight.is_on();
    if begins_a_fight {
        let roster = &cx.campaign.roster;
        for who in roster.ids(|creature| !duelists.contains(&creature.id)) {
            cx.sheet(who)?.onlooker = true;
        }
    }
    let [one, other] = duelists;
    enter(cx, one, Duel::new(other, objective))?;
    enter(cx, other, Duel::new(one, objective))?;
    let objective = objective.word().replace('-', " ");
    let line = format!(
        "{} and {} duel to {objective}",
        cx.name(one),
        cx.name(other)
    );
    cx.tell(Tone::Heading, line);
    for who in duelists {
        cx.record(who, Deed::Turned(TurningPoint::Duels));
    }
    order::ask_initiative(cx, &duelists);
    if begins_a_fight {
        cx.queue(model::Action::Begin);
    } else {
        cx.say("The first staredown opens the next round");
    }
    Ok(())
}

fn enter(cx: &mut Cx, who: CreatureId, duel: Duel) -> Flow {
    let creature = cx.living(who)?;
    if creature.sheet.duel.is_some() {
        refuse!(
            "{} is already in a duel; `end` closes the scene",
            creature.name
        );
    }
    let sheet = cx.sheet(who)?;
    sheet.onlooker = false;
    sheet.duel = Some(duel);
    sheet.verdict = None;
    Ok(())
}

fn duelists(cx: &Cx) -> Vec<CreatureId> {
    cx.campaign
        .roster
        .ids(|creature| creature.sheet.duel_in_hand().is_some())
}

pub(super) fn round_starts(cx: &mut Cx) {
    let duelists = duelists(cx);
    open_round(cx, &duelists);
}

fn open_round(cx: &mut Cx, duelists: &[CreatureId]) {
    if !duelists.is_empty() {
        // The players see the new round begin with the staredown, so their screen must not go back
        // to the last.
        cx.campaign.fight.turn_in_sight = None;
    }
    for &who in duelists {
        cx.then(Action::Staredown(who));
    }
    for &who in duelists {
        cx.then(Action::Bid(who));
    }
}

pub(super) fn staredown(cx: &mut Cx, who: CreatureId) -> Flow {
    let Some(duel) = &mut cx.sheet(who)?.duel else {
        return Ok(());
    };
    duel.rounds = duel.rounds.saturating_add(1);
    let rounds = duel.rounds;
    cx.say(format_args!(
        "Staredown, round {rounds}: {} takes {rounds} strife",
        cx.name(who)
    ));
    strife::gain(cx, who, rounds)?;
    Ok(())
}

pub(super) fn bid(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let sheet = &creature.sheet;
    if sheet.duel.is_none() || sheet.is_out() || sheet.is_compromised() || sheet.focus() == 0 {
        return Ok(());
    }
    let title = format!(
        "{}: bid strife for initiative, up to {}",
        creature.name,
        sheet.focus()
    );
    let stakes = format!(
        "Initiative {}, strife {} of {}.",
        creature.initiative.unwrap_or(0),
        sheet.strife,
        sheet.composure()
    );
    let shape = Shape::Game(CheckShape::Bid {
        most: sheet.focus(),
    });
    let question = Question::new(Kind::Bid, who, title, shape).noting(stakes);
    let bid = match cx.ask_gm(&question)? {
        Answer::Number(bid) => bid,
        Answer::Game(CheckAnswer::Concede) => return concede(cx, who),
        _ => 0,
    };
    cx.say(format_args!("{} bids {bid}", creature.name));
    strife::gain(cx, who, bid)?;
    set_bid(cx, who, bid)
}

/// Moves a duelist's initiative from the bid that it had to this one.
fn set_bid(cx: &mut Cx, who: CreatureId, bid: u16) -> Flow {
    let Some(duel) = &mut cx.sheet(who)?.duel else {
        return Ok(());
    };
    let change = i32::from(bid) - i32::from(duel.bid);
    duel.bid = bid;
    if let Some(initiative) = cx.get(who)?.initiative {
        order::reseat(cx, who, initiative.saturating_add(change))?;
    }
    Ok(())
}
