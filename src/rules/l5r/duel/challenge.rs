//! Challenge: one round of a duel, in the midst of a skirmish.

use super::{enter, open_round};
use crate::model::l5r::{
    Approach, Check, Checks, Clash, Creature, Duel, Kind, Objective, Purpose, RolledCheck, Skill,
};
use crate::model::{CreatureId, Deed, Tone, TurningPoint};
use crate::rules::Flow;
use crate::rules::l5r::{Cx, actions, conditions, ground, strife};
use crate::words::{Word, refuse};

const TN: u8 = 1;
const REACH: (u8, u8) = (0, 5);
const STRIFE_OF_A_LOSS: u16 = 3;
const STRIFE_OF_A_REFUSAL: u16 = 2;

pub fn challenge(
    cx: &mut Cx,
    by: CreatureId,
    foe: CreatureId,
    objective: Objective,
    approach: &Approach,
) -> Flow {
    let (challenger, challenged) = (cx.living(by)?, actions::able(cx, foe)?);
    if let Some(busy) = [&challenger, &challenged]
        .into_iter()
        .find(|each| each.sheet.duel.is_some())
    {
        refuse!("{} is already in a duel", busy.name);
    }
    ground::remark_on_reach(cx, "a Challenge", REACH, &challenger, &challenged);
    let title = format!("{} challenges {}", challenger.name, challenged.name);
    let check = Check::new(
        by,
        title,
        Skill::Command,
        TN,
        Purpose::Challenge { foe, objective },
    );
    actions::attempt(cx, check.with(approach), Checks::Scheme)
}

pub fn after_challenge(
    cx: &mut Cx,
    rolled: &RolledCheck,
    foe: CreatureId,
    objective: Objective,
) -> Flow {
    let Some(bonus) = rolled.bonus() else {
        return Ok(());
    };
    let (challenger, challenged) = (cx.living(rolled.check.who)?, cx.living(foe)?);
    cx.say(format_args!(
        "{} stakes 10 honor and 5 glory on the challenge",
        challenger.name
    ));
    let glory_at_stake = bonus.saturating_add(challenger.sheet.ranks(Skill::Command).into());
    let title = format!(
        "Does {} accept {}'s challenge?",
        challenged.name, challenger.name
    );
    let stakes = format!(
        "Yes: a round of duelling as this round ends. No: it loses {glory_at_stake} glory."
    );
    match cx.decide(Kind::Challenge, foe, title, stakes)? {
        Some(true) => accept(cx, [challenger.id, foe], objective),
        Some(false) => decline(cx, &challenger, &challenged, glory_at_stake),
        None => Ok(()),
    }
}

fn accept(cx: &mut Cx, [challenger, foe]: [CreatureId; 2], objective: Objective) -> Flow {
    if !cx.campaign.fight.is_on() {
        let tags = format!("{},{}", cx.get(challenger)?.tag, cx.get(foe)?.tag);
        cx.say(format_args!(
            "{} accepts; `duel {tags} {}` begins it",
            cx.name(foe),
            objective.word()
        ));
        return Ok(());
    }
    for (who, opponent) in [(challenger, foe), (foe, challenger)] {
        enter(
            cx,
            who,
            Duel {
                clash: Some(Clash::Agreed),
                ..Duel::new(opponent, objective)
            },
        )?;
    }
    cx.say(format_args!(
        "{} accepts: they duel as this round ends",
        cx.name(foe)
    ));
    Ok(())
}

fn decline(cx: &mut Cx, challenger: &Creature, foe: &Creature, glory_lost: u16) -> Flow {
    let before = foe.sheet.glory;
    let after = before.saturating_sub(glory_lost.try_into().unwrap_or(u8::MAX));
    cx.sheet(foe.id)?.glory = after;
    let mut line = format!("{} refuses, and loses {glory_lost} glory", foe.name);
    if before > 0 {
        line += &format!(": {before} → {after}");
    }
    cx.say(line);
    for ally in allies_of(cx, foe) {
        if cx.get(ally)?.sheet.glory < challenger.sheet.glory {
            strife::give(cx, Some(challenger.id), ally, STRIFE_OF_A_REFUSAL)?;
        }
    }
    conditions::gain_void_point(cx, challenger.id, "the refusal")
}

fn allies_of(cx: &Cx, creature: &Creature) -> Vec<CreatureId> {
    let is_ally = |other: &Creature| other.id != creature.id && !other.opposes(creature);
    cx.campaign
        .roster
        .ids(|other| is_ally(other) && !other.sheet.is_out() && !other.hidden)
}

pub(super) fn dishearten_allies(cx: &mut Cx, loser: &Creature) -> Flow {
    for ally in allies_of(cx, loser) {
        strife::gain(cx, ally, STRIFE_OF_A_LOSS)?;
    }
    Ok(())
}

/// Begins the duels that were agreed in this round, and returns those who have a turn in them.
pub fn begin_clashes(cx: &mut Cx) -> Flow<Vec<CreatureId>> {
    let mut duelists = Vec::new();
    for who in cx
        .campaign
        .roster
        .ids(|creature| creature.sheet.duel.is_some_and(|duel| !duel.has_begun()))
    {
        let creature = cx.get(who)?;
        let Some(duel) = creature.sheet.duel else {
            continue;
        };
        let stands = |each: CreatureId| cx.get(each).is_ok_and(|each| !each.sheet.is_out());
        if !stands(who) || !stands(duel.opponent) {
            cx.sheet(who)?.duel = None;
            continue;
        }
        cx.sheet(who)?.duel = Some(Duel {
            clash: Some(Clash::Begun),
            ..duel
        });
        if !duelists.contains(&duel.opponent) {
            cx.tell(
                Tone::Heading,
                format_args!(
                    "{} and {} duel for a round",
                    creature.name,
                    cx.name(duel.opponent)
                ),
            );
        }
        cx.record(who, Deed::Turned(TurningPoint::Duels));
        duelists.push(who);
    }
    open_round(cx, &duelists);
    Ok(duelists)
}
