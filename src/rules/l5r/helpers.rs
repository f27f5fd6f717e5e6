//! Those who help with another's check: a squad, and whoever has used Assist.

use super::actions::{self, can_make_check};
use super::{Cx, InEffect, are_squad_mates, ground};
use crate::content::l5r::Content;
use crate::model::CreatureId;
use crate::model::l5r::{Check, Checks, Condition, Creature, Effect, Ending, PartInRound, Sheet};
use crate::rules::conditions::gain;
use crate::rules::{Flow, turn};
use crate::words::{counted, refuse};

const ASSIST_REACH: (u8, u8) = (0, 2);

/// A helper adds a skill die, or a ring die if it has no ranks in the skill.
fn add_helper(check: &mut Check, helper: &Creature) {
    let is_skilled = check
        .known_skill()
        .is_some_and(|skill| helper.sheet.ranks(skill) > 0);
    let approach = &mut check.approach;
    let count = if is_skilled {
        &mut approach.skilled_help
    } else {
        &mut approach.unskilled_help
    };
    *count = count.saturating_add(1);
}

/// Helping is its action, so one that has taken another in this round cannot.
pub fn can_help(content: &Content, leader: &Creature, other: &Creature) -> bool {
    are_squad_mates(leader, other)
        && other.sheet.this_round != PartInRound::Acted
        && can_make_check(&InEffect::of(content, other)).is_ok()
}

/// Adds the rest of its squad who are able to help, and returns them.
pub(super) fn call_squad(cx: &mut Cx, check: &mut Check) -> Flow<Vec<CreatureId>> {
    let leader = cx.get(check.who)?;
    let mut squad = cx
        .campaign
        .roster
        .ids(|other| can_help(cx.content, &leader, other));
    if squad.is_empty() {
        refuse!(
            "{} has no squad left that can still act in this round; minions added together with xN are one",
            leader.name
        );
    }
    squad.truncate(Sheet::MOST_RANKS.into());
    cx.say(format_args!(
        "{} has {}",
        leader.name,
        counted(squad.len(), "helper")
    ));
    for &helper in &squad {
        add_helper(check, &*cx.get(helper)?);
    }
    Ok(squad)
}

/// Helpers whose turns are still to come have had their action.
pub(super) fn use_turns_of(cx: &mut Cx, helpers: &[CreatureId]) -> Flow {
    for &helper in helpers {
        actions::after_action(cx, helper)?;
    }
    if helpers.is_empty() || !cx.campaign.fight.is_on() {
        return Ok(());
    }
    let yet_to_act = turn::rest_of_round(&cx.campaign);
    for helper in helpers.iter().filter(|helper| yet_to_act.contains(helper)) {
        cx.sheet(*helper)?.this_round = PartInRound::Helped;
    }
    Ok(())
}

pub(super) fn assist(cx: &mut Cx, by: CreatureId, who: CreatureId) -> Flow {
    let helper = actions::able(cx, by)?;
    let helped = cx.living(who)?;
    cx.say(format_args!("{} assists {}", helper.name, helped.name));
    ground::remark_on_reach(cx, "Assist", ASSIST_REACH, &helper, &helped);
    let assisted = Condition {
        source: Some(by),
        effects: vec![Effect::Assisted, Effect::Ends(Ending::Scene)],
        ..Condition::new("assisted")
    };
    gain(cx, who, &assisted, None)?;
    actions::finish(cx, by, &[Checks::Attack, Checks::Scheme, Checks::Support])
}

/// Adds those who have used Assist, if this is an action check.
pub(super) fn add_assistants(cx: &mut Cx, check: &mut Check) -> Flow {
    if !check.is_action() {
        return Ok(());
    }
    let helped = cx.get(check.who)?;
    let assisted = helped
        .conditions
        .iter()
        .filter(|held| held.effects.contains(&Effect::Assisted));
    for source in assisted.filter_map(|held| held.source) {
        if let Ok(helper) = actions::able(cx, source) {
            cx.say(format_args!("{} helps {}", helper.name, helped.name));
            add_helper(check, &helper);
        }
    }
    Ok(())
}
