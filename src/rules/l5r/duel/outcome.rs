//! How a duel ends: its objective, a concession, and the score.

use std::cmp::Ordering;

use super::{challenge, duelists, set_bid};
use crate::model::l5r::{Creature, Duel, L5r, Objective, Severity, Verdict};
use crate::model::{Card, CreatureId, Outward, Roster, Tone};
use crate::rules::Flow;
use crate::rules::l5r::Cx;
use crate::rules::l5r::in_effect::{Changes, sum};
use crate::words::{Slug, Text, Word, capitalised, refuse};

const FIRST_BLOOD: Severity = Severity(5);

/// The duel of `who`, unless the blow came from a third party.
fn duel_against(cx: &Cx, who: CreatureId, by: Option<CreatureId>) -> Flow<Option<Duel>> {
    let duel = cx.get(who)?.sheet.duel_in_hand();
    Ok(duel.filter(|duel| by.is_none_or(|by| by == duel.opponent)))
}

pub fn note_hit(cx: &mut Cx, who: CreatureId, by: Option<CreatureId>) -> Flow {
    let Some(duel) = duel_against(cx, who, by)? else {
        return Ok(());
    };
    let other_side = cx
        .get(duel.opponent)
        .ok()
        .and_then(|opponent| opponent.sheet.duel);
    if other_side.is_some_and(|other| !other.was_hit_first) {
        cx.sheet(who)?.duel = Some(Duel {
            was_hit_first: true,
            ..duel
        });
    }
    Ok(())
}

pub fn note_fatigue(cx: &mut Cx, who: CreatureId, by: Option<CreatureId>, fatigue: u16) -> Flow {
    if let Some(duel) = duel_against(cx, who, by)? {
        let fatigue_taken = duel.fatigue_taken.saturating_add(fatigue);
        cx.sheet(who)?.duel = Some(Duel {
            fatigue_taken,
            ..duel
        });
    }
    Ok(())
}

pub fn note_critical(
    cx: &mut Cx,
    who: CreatureId,
    by: Option<CreatureId>,
    severity: Severity,
) -> Flow {
    note_hit(cx, who, by)?;
    if let Some(duel) = duel_against(cx, who, by)? {
        let struck = duel.struck.max(Some(severity));
        cx.sheet(who)?.duel = Some(Duel { struck, ..duel });
    }
    Ok(())
}

/// Whether its opponent has met the objective.
fn is_beaten(Creature { sheet, .. }: &Creature) -> bool {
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

/// What a duelist has scored so far, each with its reason.
fn points(roster: &Roster<L5r>, duelist: &Creature) -> Changes {
    let Some(own) = duelist.sheet.duel else {
        return Vec::new();
    };
    let mut points = Vec::new();
    if let Some(opponent) = roster.get(own.opponent)
        && let Some(theirs) = opponent.sheet.duel
    {
        let has_killed = own.objective == Objective::Death && opponent.sheet.dead;
        points.extend([
            ("objective", if is_beaten(opponent) { 6 } else { 0 }),
            ("first hit", if theirs.was_hit_first { 3 } else { 0 }),
            ("fatigue", theirs.fatigue_taken.into()),
            ("severity", theirs.struck.map_or(0, |worst| worst.0.into())),
            ("kill", if has_killed { 14 } else { 0 }),
        ]);
    }
    points.push(("unmasking", if own.has_unmasked { -2 } else { 0 }));
    let scored = points.into_iter().filter(|&(_, points)| points != 0);
    scored
        .map(|(reason, points)| (reason.into(), points))
        .collect()
}

/// In its duel, or in the one that has just ended.
pub fn score(roster: &Roster<L5r>, duelist: &Creature) -> Option<i32> {
    match duelist.sheet.duel_in_hand() {
        Some(_) => Some(sum(&points(roster, duelist))),
        None => duelist.sheet.verdict.map(|(_, score)| score),
    }
}

/// A finishing blow that meets the objective ends the duel at once, and whatever it cut into is
/// lost.
pub fn judge(cx: &mut Cx, struck: CreatureId) -> Flow {
    let creature = cx.get(struck)?;
    let Some(duel) = creature.sheet.duel.filter(|_| is_beaten(&creature)) else {
        return Ok(());
    };
    cx.cut_short(&[struck, duel.opponent]);
    close_by_score(cx, &creature, duel)
}

pub fn concede(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.get(who)?;
    let Some(duel) = creature.sheet.duel else {
        refuse!("{} is in no duel", creature.name);
    };
    cx.say(format_args!("{} concedes", creature.name));
    let winner = cx.get(duel.opponent).ok().map(|opponent| opponent.id);
    close(cx, who, duel, winner)
}

/// The duel that a Challenge leads to lasts one round, whatever comes of it.
pub fn round_ends(cx: &mut Cx) -> Flow {
    for who in duelists(cx) {
        set_bid(cx, who, 0)?;
    }
    for who in duelists(cx) {
        let creature = cx.get(who)?;
        let Some(duel) = creature.sheet.duel else {
            continue;
        };
        let opponent_stands = cx
            .get(duel.opponent)
            .is_ok_and(|opponent| !is_beaten(&opponent));
        if is_beaten(&creature) || !opponent_stands || duel.clash.is_some() {
            close_by_score(cx, &creature, duel)?;
        }
    }
    Ok(())
}

fn close_by_score(cx: &mut Cx, duelist: &Creature, duel: Duel) -> Flow {
    let Ok(opponent) = cx.get(duel.opponent) else {
        return close(
            cx,
            duelist.id,
            duel,
            Some(duelist.id).filter(|_| !is_beaten(duelist)),
        );
    };
    let mut scores = [0; 2];
    for (score, each) in scores.iter_mut().zip([duelist, &opponent]) {
        let points = points(&cx.campaign.roster, each);
        *score = sum(&points);
        let reasons: Vec<_> = points
            .iter()
            .map(|(reason, points)| format!("{reason} {points}"))
            .collect();
        let working = if reasons.is_empty() {
            String::new()
        } else {
            format!(" ({})", reasons.join(", "))
        };
        cx.say(format_args!("{} scores {score}{working}", each.name));
    }
    let winner = match scores[0].cmp(&scores[1]) {
        Ordering::Greater => Some(duelist.id),
        Ordering::Less => Some(opponent.id),
        Ordering::Equal => None,
    };
    close(cx, duelist.id, duel, winner)
}

/// Ends the duel of `duelist`, with a card that says how it came out. With no `winner` it is a
/// draw.
fn close(cx: &mut Cx, duelist: CreatureId, duel: Duel, winner: Option<CreatureId>) -> Flow {
    for earlier in cx
        .campaign
        .roster
        .ids(|creature| creature.sheet.verdict.is_some())
    {
        cx.sheet(earlier)?.verdict = None;
    }
    let both: Vec<_> = [duelist, duel.opponent]
        .into_iter()
        .filter_map(|who| cx.get(who).ok())
        .collect();
    let scores: Vec<i32> = both
        .iter()
        .map(|each| sum(&points(&cx.campaign.roster, each)))
        .collect();
    for (each, score) in both.iter().zip(scores) {
        let verdict = match winner {
            Some(winner) if winner == each.id => Verdict::Won,
            Some(_) => Verdict::Lost,
            None => Verdict::Drew,
        };
        set_bid(cx, each.id, 0)?;
        let sheet = cx.sheet(each.id)?;
        sheet.duel = None;
        sheet.verdict = Some((verdict, score));
    }
    announce(cx, winner.unwrap_or(duelist), duel, winner.is_some());
    let loser = both
        .iter()
        .find(|each| winner.is_some_and(|winner| winner != each.id));
    match loser {
        Some(loser) if duel.clash.is_some() => challenge::dishearten_allies(cx, loser),
        _ => Ok(()),
    }
}

fn announce(cx: &mut Cx, who: CreatureId, duel: Duel, has_won: bool) {
    let outcome = if has_won {
        "wins the duel"
    } else {
        "ends the duel in a draw"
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
        claims: Vec::new(),
    };
    let next_step = if duel.clash.is_some() {
        ""
    } else {
        "; `end` closes the scene"
    };
    let line = format!("{} {outcome}{next_step}", cx.name(who));
    cx.announce(who, Tone::Heading, line, card);
}
