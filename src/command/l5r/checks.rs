//! Commands that call for a check.

use super::each;
use crate::command::{Args, Context, Reading, one, strings};
use crate::model::l5r::{Action, Approach, Checks, L5r, Objective, Sheet, Skill, Strike, Weapon};
use crate::model::{self, CreatureId};
use crate::rules::l5r::InEffect;
use crate::words::{Refusal, Slug, Word, capitalised, listed, pick, refuse};

const KINDS: [(&str, Checks); 6] = [
    ("attack", Checks::Attack),
    ("scheme", Checks::Scheme),
    ("support", Checks::Support),
    ("movement", Checks::Movement),
    ("hardship", Checks::Hardship),
    ("scrutiny", Checks::Scrutiny),
];

pub(super) fn completions(_: Context<L5r>) -> Vec<String> {
    strings([
        "by=",
        "seize",
        "help=",
        "unskilled=",
        "distinction",
        "adversity",
        "adapted",
        "tn=",
    ])
}

pub(super) fn check_completions(context: Context<L5r>) -> Vec<String> {
    [
        Skill::words(),
        completions(context).split_off(1),
        strings(KINDS.map(|(word, _)| word)),
        strings(["at=", "ranks="]),
    ]
    .concat()
}

pub(super) fn strike_completions(context: Context<L5r>) -> Vec<String> {
    let weapons = context
        .campaign
        .acting()
        .into_iter()
        .chain(context.campaign.roster.iter())
        .flat_map(|each| &each.sheet.weapons);
    let with = weapons
        .chain(unarmed(context))
        .map(|weapon| format!("with={}", weapon.id()))
        .collect();
    [with, strings(["squad"]), completions(context)].concat()
}

fn unarmed(context: Context<'_, L5r>) -> impl Iterator<Item = &Weapon> {
    context
        .content
        .equipment
        .weapons
        .iter()
        .filter(|weapon| weapon.skill == Skill::Unarmed)
}

fn approach(args: &mut Args<L5r>) -> Result<Approach, Refusal> {
    Ok(Approach {
        seize: args.flag("seize"),
        skilled_help: args.figure_of("help", 0..=Sheet::MOST_RANKS)?.unwrap_or(0),
        unskilled_help: args
            .figure_of("unskilled", 0..=Sheet::MOST_RANKS)?
            .unwrap_or(0),
        distinction: args.flag("distinction"),
        adversity: args.flag("adversity"),
        adapted: args.flag("adapted"),
        against_adapted: args.creature_of("adapted")?,
        tn: args
            .value("tn")
            .map(|typed| super::answer::tn_change(&typed))
            .transpose()?
            .unwrap_or(0),
        ..Approach::default()
    })
}

pub(super) fn check(args: &mut Args<L5r>) -> Reading<L5r> {
    let who = args.who()?;
    let mut approach = approach(args)?;
    approach.kinds = KINDS
        .into_iter()
        .filter(|(word, _)| args.flag(word))
        .map(|(_, kind)| kind)
        .collect();
    approach.target = args.creature_of("at")?.or(approach.against_adapted);
    let typed = args.need("the skill")?.text;
    approach.other_skill = args
        .figure_of("ranks", 0..=Sheet::MOST_RANKS)?
        .map(|ranks| (capitalised(&typed).into(), ranks));
    let skill = match Skill::parse(&typed) {
        // No rule tells one skill that is not martial from another.
        Err(_) if approach.other_skill.is_some() => Skill::Medicine,
        known => known.map_err(|why| {
            Refusal::new(format!(
                "{why}. For a skill that no sheet holds, add ranks=N"
            ))
        })?,
    };
    let tn = args.figure("the TN", 1..=99)?;
    each(who, |who| Action::Check {
        who,
        skill,
        tn,
        approach: approach.clone(),
    })
}

pub(super) fn strike(args: &mut Args<L5r>) -> Reading<L5r> {
    let target = args.one()?;
    let attacker = args.actor()?;
    args.refuse_own_target(attacker, &[target])?;
    let readied = attacker
        .sheet
        .weapons
        .iter()
        .chain(unarmed(args.context))
        .map(|weapon| (weapon.id(), weapon.id()));
    let weapon = args
        .value("with")
        .map(|typed| pick("readied weapon", &typed, readied))
        .transpose()?;
    let strike = Strike {
        by: attacker.id,
        target,
        weapon,
        as_squad: args.flag("squad"),
        approach: approach(args)?,
        finishing: false,
    };
    one(model::Action::Game(Action::Strike(strike)))
}

/// Who is helped, who helps, and how. Outside a fight a creature helps itself, unless told.
fn helping(args: &mut Args<L5r>) -> Result<(CreatureId, CreatureId, Approach), Refusal> {
    let who = args.one()?;
    Ok((
        who,
        args.creature_of("by")?
            .or(args.context.campaign.fight.turn)
            .unwrap_or(who),
        approach(args)?,
    ))
}

pub(super) fn guard(args: &mut Args<L5r>) -> Reading<L5r> {
    let (ward, by, approach) = helping(args)?;
    one(model::Action::Game(Action::Guard { by, ward, approach }))
}

pub(super) fn aid(args: &mut Args<L5r>) -> Reading<L5r> {
    let (who, by, approach) = helping(args)?;
    one(model::Action::Game(Action::FirstAid { by, who, approach }))
}

pub(super) fn treatable(context: Context<L5r>) -> Vec<Slug> {
    context
        .content
        .conditions()
        .filter(|(_, rule)| rule.treatment().is_some())
        .map(|(id, _)| id.clone())
        .collect()
}

pub(super) fn treat(args: &mut Args<L5r>) -> Reading<L5r> {
    let ((who, by, approach), context) = (helping(args)?, args.context);
    let held = context
        .campaign
        .roster
        .get(who)
        .map(|patient| InEffect::of(context.content, patient).conditions)
        .unwrap_or_default();
    let all = treatable(context);
    let condition = match (
        args.take(),
        &all.iter()
            .filter(|id| held.contains(id))
            .collect::<Vec<_>>()[..],
    ) {
        (Some(typed), _) => pick(
            "condition that a check ends, called",
            &typed.text,
            all.iter().map(|id| (id, id.clone())),
        )?,
        (None, &[only]) => only.clone(),
        (None, []) => {
            refuse!(
                "{} is not {}",
                context.campaign.roster.name(who),
                listed(all.iter().map(Slug::title), "or")
            )
        }
        (None, several) => refuse!("treat which: {}?", listed(several, "or")),
    };
    one(model::Action::Game(Action::Treat {
        by,
        who,
        condition,
        approach,
    }))
}

pub(super) fn duel(args: &mut Args<L5r>) -> Reading<L5r> {
    let Ok(duelists) = args.who()?.try_into() else {
        refuse!("a duel takes two, as in `duel a,e first-blood`")
    };
    let objective = Some(args.rest()).filter(|typed| !typed.is_empty());
    let objective =
        objective.map_or(Ok(Objective::FirstStrike), |typed| Objective::parse(&typed))?;
    one(model::Action::Game(Action::Duel {
        duelists,
        objective,
    }))
}
