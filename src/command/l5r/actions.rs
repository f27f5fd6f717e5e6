//! The actions of a skirmish and of a duel that are no techniques.

use super::checks::approach;
use crate::command::{Args, Reading, each, one};
use crate::model::l5r::{Action, FARTHEST_BAND, L5r, Objective, Skill};
use crate::model::{self, CreatureId};
use crate::words::{Refusal, Text, Word, pick, refuse, without_repeats};

pub(super) fn duel(args: &mut Args<L5r>) -> Reading<L5r> {
    let Ok(duelists) = args.who()?.try_into() else {
        refuse!("a duel takes two, as in `duel a,e first-blood`")
    };
    let objective = objective(args)?;
    one(model::Action::Game(Action::Duel {
        duelists,
        objective,
    }))
}

fn objective(args: &mut Args<L5r>) -> Result<Objective, Refusal> {
    let words: Vec<String> = std::iter::from_fn(|| args.take())
        .map(|word| word.text)
        .collect();
    match words.is_empty() {
        true => Ok(Objective::FirstStrike),
        false => Objective::parse(&words.join(" ")),
    }
}

pub(super) fn predict(args: &mut Args<L5r>) -> Reading<L5r> {
    one(model::Action::Game(Action::Predict {
        who: args.one()?,
        ring: args.word()?,
    }))
}

/// With no skill named, it is that of its first weapon.
pub(super) fn center(args: &mut Args<L5r>) -> Reading<L5r> {
    let who = args.one()?;
    let weapon = args
        .context
        .campaign
        .roster
        .get(who)
        .and_then(|creature| creature.sheet.weapons.first());
    let skill: Skill = match weapon.filter(|_| args.is_empty()) {
        Some(weapon) => weapon.skill,
        None => args.word()?,
    };
    one(model::Action::Game(Action::Center { who, skill }))
}

pub(super) fn maneuver(args: &mut Args<L5r>) -> Reading<L5r> {
    let movers = args.who()?;
    let toward = args.figure_of("to", 0..=FARTHEST_BAND)?;
    let approach = match (args.flag("step"), &movers[..]) {
        (true, _) => None,
        (false, &[only]) => Some(approach(args, only)?),
        (false, _) => Some(approach(args, CreatureId::default())?),
    };
    each(movers, |who| Action::Maneuver {
        who,
        toward,
        approach: approach.clone(),
    })
}

/// The one who acts, and the other.
fn actor_and_other(args: &mut Args<L5r>) -> Result<(CreatureId, CreatureId), Refusal> {
    let other = args.one()?;
    let actor = args.actor()?;
    args.refuse_own_target(actor, &[other])?;
    Ok((actor.id, other))
}

pub(super) fn assist(args: &mut Args<L5r>) -> Reading<L5r> {
    let (by, who) = actor_and_other(args)?;
    one(model::Action::Game(Action::Assist { by, who }))
}

pub(super) fn challenge(args: &mut Args<L5r>) -> Reading<L5r> {
    let (by, who) = actor_and_other(args)?;
    let approach = approach(args, by)?;
    let objective = objective(args)?;
    one(model::Action::Game(Action::Challenge {
        by,
        who,
        objective,
        approach,
    }))
}

pub(super) fn prepare(args: &mut Args<L5r>) -> Reading<L5r> {
    let creatures = args.who()?;
    if args.take_only("none") {
        return each(creatures, |who| Action::Sheathe { who, weapon: None });
    }
    let stows = args.flag("stow");
    let roster = &args.context.campaign.roster;
    let weapons = creatures
        .iter()
        .filter_map(|&who| roster.get(who))
        .flat_map(|creature| &creature.sheet.weapons);
    let ids = without_repeats(weapons.map(|weapon| weapon.id()).collect());
    let named = args.take().map(|typed| {
        pick(
            "weapon of its own called",
            &typed.text,
            ids.iter().map(|id| (id, id.clone())),
        )
    });
    let weapon = named.transpose()?;
    if stows && weapon.is_none() {
        return Err(args.missing("the weapon to stow"));
    }
    each(creatures, |who| match stows {
        true => Action::Sheathe {
            who,
            weapon: weapon.clone(),
        },
        false => Action::Prepare {
            who,
            weapon: weapon.clone(),
        },
    })
}

pub(super) fn wait(args: &mut Args<L5r>) -> Reading<L5r> {
    let creatures = args.who()?;
    let event = Text::new(args.rest());
    each(creatures, |who| Action::Wait {
        who,
        event: event.clone(),
    })
}
