//! Duels: the staredown, the finishing blow and the objective.

use super::{Cx, InEffect, actions, strife};
use crate::model::l5r::{
    Action, Answer, Approach, Creature, Duel, Kind, L5r, Objective, Question, Severity, Shape,
    Strike,
};
use crate::model::{self, Campaign, Card, CreatureId, Deed, Outward, Tone, TurningPoint};
use crate::rules::{Flow, order};
use crate::words::{Slug, Text, Word, capitalised, refuse};

const FIRST_BLOOD: Severity = Severity(5);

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
    Ok(())
}

fn duelists(cx: &Cx) -> Vec<CreatureId> {
    cx.campaign
        .roster
        .ids(|creature| creature.sheet.duel.is_some())
}

pub(super) fn round_starts(cx: &mut Cx) -> Flow {
    let duelists = duelists(cx);
    if !duelists.is_empty() {
        // The players see the new round begin with the staredown, so their screen must not go back
        // to the last.
        cx.campaign.fight.turn_in_sight = None;
    }
    for &who in &duelists {
        cx.then(Action::Staredown(who));
    }
    for &who in &duelists {
        cx.then(Action::Bid(who));
    }
    Ok(())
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
    let shape = Shape::Number {
        most: sheet.focus(),
        default: Some(0),
    };
    let question = Question::new(Kind::Bid, who, title, shape).noting(stakes);
    let bid = match cx.ask_gm(&question)? {
        Answer::Number(bid) => bid,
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

/// What opens a duelist to a finishing blow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Faltering {
    Compromised,
    Unmasked,
}

/// A duelist gives only one opening in a duel.
pub(super) fn falter(cx: &mut Cx, who: CreatureId, cause: Faltering) -> Flow {
    if let Some(duel) = cx.get(who)?.sheet.duel
        && !duel.faltered
    {
        cx.then(Action::Opening {
            who,
            opponent: duel.opponent,
            unmasked: cause == Faltering::Unmasked,
        });
    }
    Ok(())
}

/// Strife that both take at once lands on both before either finishing blow, and then the lower
/// honor strikes first.
pub(super) fn gives_way(
    campaign: &Campaign<L5r>,
    done: &Action,
    follow_up: &Action,
    queued: &Action,
) -> bool {
    let Action::Opening {
        opponent: striker, ..
    } = follow_up
    else {
        return false;
    };
    let honor = |who: &CreatureId| Some(campaign.roster.get(*who)?.sheet.honor);
    match (done, queued) {
        (Action::Staredown(_), Action::Staredown(_))
        | (Action::Bid(_), Action::Bid(_))
        | (Action::Strife { .. }, Action::Strife { .. })
        | (Action::Unmask(_), Action::Unmask(_)) => true,
        (
            _,
            Action::Opening {
                opponent: rival, ..
            },
        ) => honor(rival) < honor(striker),
        _ => false,
    }
}

pub(super) fn opening(cx: &mut Cx, who: CreatureId, unmasked: bool) -> Flow {
    let creature = cx.get(who)?;
    // The strife may have gone again while the question was put off.
    let is_open = (unmasked || creature.sheet.is_compromised()) && !creature.sheet.dead;
    let Some(duel) = creature.sheet.duel.filter(|duel| is_open && !duel.faltered) else {
        return Ok(());
    };
    cx.sheet(who)?.duel = Some(Duel {
        faltered: true,
        ..duel
    });
    let Ok(opponent) = cx.living(duel.opponent) else {
        return Ok(());
    };
    if actions::can_make_check(&InEffect::of(cx.content, &opponent)).is_err() {
        return Ok(());
    }
    let title = format!(
        "{} falters: does {} make a finishing blow?",
        creature.name, opponent.name
    );
    let stakes = "A Strike out of turn. A hit is a critical strike of twice the deadliness, plus bonus successes.";
    if cx.decide(Kind::FinishingBlow, opponent.id, title, stakes.into())? == Some(true) {
        let strike = Strike {
            by: opponent.id,
            target: who,
            weapon: None,
            approach: Approach::default(),
            as_squad: false,
            finishing: true,
        };
        cx.then(Action::Strike(strike));
    }
    Ok(())
}

/// A critical strike counts towards the objective unless it came from a third party.
pub(super) fn note_critical(
    cx: &mut Cx,
    who: CreatureId,
    by: Option<CreatureId>,
    severity: Severity,
) -> Flow {
    if let Some(duel) = &mut cx.sheet(who)?.duel
        && by.is_none_or(|by| by == duel.opponent)
    {
        duel.struck = duel.struck.max(Some(severity));
    }
    Ok(())
}

fn has_lost(Creature { sheet, .. }: &Creature) -> bool {
    let Some(duel) = sheet.duel else {
        return false;
    };
    let objective_is_met = match duel.objective {
        Objective::FirstStrike => duel.struck.is_some(),
        Objective::FirstBlood => duel.struck.is_some_and(|worst| worst >= FIRST_BLOOD),
        Objective::Incapacitation => sheet.is_incapacitated(),
        Objective::Death => sheet.dying.is_some(),
    };
    objective_is_met || sheet.is_out()
}

/// A finishing blow that meets the objective ends the duel at once, and whatever it cut into is
/// lost.
pub(super) fn judge(cx: &mut Cx, struck: CreatureId) -> Flow {
    let loser = cx.get(struck)?;
    let Some(duel) = loser.sheet.duel.filter(|_| has_lost(&loser)) else {
        return Ok(());
    };
    cx.cut_short(&[struck, duel.opponent]);
    let winner = cx.get(duel.opponent)?;
    close(cx, struck, duel, Some(winner.id))
}

pub(super) fn round_ends(cx: &mut Cx) -> Flow {
    for who in duelists(cx) {
        set_bid(cx, who, 0)?;
    }
    for who in duelists(cx) {
        let creature = cx.get(who)?;
        let Some(duel) = creature.sheet.duel else {
            continue;
        };
        let stands = !has_lost(&creature);
        let opponent_stands = cx
            .get(duel.opponent)
            .is_ok_and(|opponent| !has_lost(&opponent));
        let winner = match (stands, opponent_stands) {
            (true, true) => continue,
            (true, false) => Some(who),
            (false, true) => Some(duel.opponent),
            (false, false) => None,
        };
        close(cx, who, duel, winner)?;
    }
    Ok(())
}

/// Ends the duel of `duelist`, with a card that says how it came out. With no `winner` it is a
/// draw.
fn close(cx: &mut Cx, duelist: CreatureId, duel: Duel, winner: Option<CreatureId>) -> Flow {
    for who in [duelist, duel.opponent] {
        if cx.get(who).is_ok() {
            set_bid(cx, who, 0)?;
            cx.sheet(who)?.duel = None;
        }
    }
    let named = winner.unwrap_or(duelist);
    let outcome = match winner {
        Some(_) => "wins the duel",
        None => "ends the duel in a draw",
    };
    let heading = Text::new("Duel");
    let effect = Text::new(capitalised(outcome));
    let card = Card {
        outward: Some(Outward {
            heading: heading.clone(),
            effect: effect.clone(),
        }),
        heading,
        name: Slug::new(duel.objective.word()).title().into(),
        effect,
        line: "The question has been asked, and steel has answered it.".into(),
    };
    let line = format!("{} {outcome}; `end` closes the scene", cx.name(named));
    cx.announce(named, Tone::Heading, line, card);
    Ok(())
}
