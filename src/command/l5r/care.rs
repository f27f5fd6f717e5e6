//! `treat` and `repair`.

use super::checks::helping;
use crate::command::complete::{Suggestion, Typing, bare};
use crate::command::{Args, Commands, Context, Reading, one};
use crate::model;
use crate::model::l5r::{Action, Creature, L5r, Ring, Wear};
use crate::rules::l5r::{InEffect, wound_on};
use crate::words::{Refusal, Slug, Word, listed, pick, refuse, without_repeats};

const WOUND: &str = "wound";
const FATIGUE: &str = "fatigue";

/// The conditions that a check ends.
fn treatable(context: Context<L5r>) -> Vec<Slug> {
    let rules = context
        .content
        .conditions()
        .filter(|(_, rule)| rule.treatment().is_some());
    rules.map(|(id, _)| id.clone()).collect()
}

pub(super) fn treat(args: &mut Args<L5r>) -> Reading<L5r> {
    let context = args.context;
    let (who, by, approach) = helping(args)?;
    let Some(patient) = context.campaign.roster.get(who) else {
        return Err(args.missing("WHO"));
    };
    let typed = args.take().map(|word| word.text);
    let (what, ring) = match &typed {
        None => (most_pressing(context, patient)?, None),
        Some(typed) => {
            let (what, ring) = typed
                .split_once(':')
                .map_or((&**typed, None), |(what, ring)| (what, Some(ring)));
            let all = [treatable(context), vec![WOUND.into(), FATIGUE.into()]].concat();
            (
                pick(
                    "thing to treat, called",
                    what,
                    all.iter().map(|id| (id, id.clone())),
                )?,
                ring,
            )
        }
    };
    one(model::Action::Game(match (&*what, ring) {
        (WOUND, Some(ring)) => Action::TreatWound {
            by,
            who,
            ring: Ring::parse(ring)?,
            approach,
        },
        (WOUND, None) => Action::TreatWound {
            by,
            who,
            ring: only_wound(patient)?,
            approach,
        },
        (_, Some(_)) => refuse!("only a wound has a ring: wound:water"),
        (FATIGUE, None) => Action::TreatFatigue { by, who, approach },
        (_, None) => Action::Treat {
            by,
            who,
            condition: what,
            approach,
        },
    }))
}

/// With nothing named: the one condition that a check could end. Enraged comes last, since its own
/// bearer ends that.
fn most_pressing(context: Context<L5r>, patient: &Creature) -> Result<Slug, Refusal> {
    let held = InEffect::of(context.content, patient).conditions;
    let all = treatable(context);
    let mut own: Vec<&Slug> = all.iter().filter(|id| held.contains(id)).collect();
    if own.len() > 1 {
        own.retain(|id| **id != *"enraged");
    }
    match own[..] {
        [only] => Ok(only.clone()),
        [] => refuse!(
            "{} is not {}; for downtime, add `wound` or `fatigue`",
            patient.name,
            listed(all.iter().map(Slug::title), "or")
        ),
        _ => refuse!("treat which: {}?", listed(own, "or")),
    }
}

/// Of several, those that have had this week's treatment do not count.
fn only_wound(patient: &Creature) -> Result<Ring, Refusal> {
    let wounded: Vec<Ring> = Ring::ALL
        .iter()
        .copied()
        .filter(|&ring| wound_on(patient, ring).is_some())
        .collect();
    let untreated: Vec<Ring> = wounded
        .iter()
        .copied()
        .filter(|ring| !patient.sheet.treated.contains(ring))
        .collect();
    match (&untreated[..], &wounded[..]) {
        ([ring], _) | ([], [ring, ..]) => Ok(*ring),
        ([], []) => refuse!("{} has no wound", patient.name),
        _ => refuse!(
            "treat which: {}?",
            listed(
                untreated
                    .iter()
                    .map(|ring| format!("wound:{}", ring.word())),
                "or"
            )
        ),
    }
}

/// What `treat` could do for the creature that the line is about.
pub(super) fn ailments(typing: &Typing<L5r>) -> Vec<Suggestion> {
    let patients = typing.subjects();
    let held: Vec<Slug> = patients
        .flat_map(|it| L5r::conditions_of(typing.context, it))
        .collect();
    let mut ailments = treatable(typing.context);
    ailments.retain(|id| held.contains(id));
    ailments.extend([WOUND, FATIGUE].map(Slug::new));
    bare(ailments)
}

fn broken(creature: &Creature) -> Vec<Slug> {
    without_repeats(
        [Wear::Damaged, Wear::Destroyed]
            .map(|wear| creature.sheet.gear(wear))
            .concat(),
    )
}

pub(super) fn repair(args: &mut Args<L5r>) -> Reading<L5r> {
    let (who, by, approach) = helping(args)?;
    let roster = &args.context.campaign.roster;
    let items = roster
        .get(who)
        .map(|owner| broken(owner))
        .unwrap_or_default();
    let item = match (args.take(), &items[..]) {
        (_, []) => refuse!(
            "{} has nothing that is Damaged or Destroyed",
            roster.name(who)
        ),
        (Some(typed), _) => pick(
            "Damaged or Destroyed item",
            &typed.text,
            items.iter().map(|id| (id, id.clone())),
        )?,
        (None, [only]) => only.clone(),
        (None, several) => refuse!("repair which: {}?", listed(several, "or")),
    };
    one(model::Action::Game(Action::Repair {
        by,
        who,
        item,
        approach,
    }))
}

pub(super) fn broken_items(typing: &Typing<L5r>) -> Vec<Suggestion> {
    bare(typing.subjects().flat_map(broken))
}
