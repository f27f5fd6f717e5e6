//! Commands that call for a check.

use super::answer::ADJUSTMENTS;
use crate::command::{Args, Reading, each, one};
use crate::model::l5r::{Action, Approach, Checks, Creature, L5r, Sheet, Skill};
use crate::model::{self, CreatureId};
use crate::rules::l5r::peculiarities;
use crate::words::{Refusal, Word, capitalised, refuse};

const KINDS: [(&str, Checks); 6] = [
    ("attack", Checks::Attack),
    ("scheme", Checks::Scheme),
    ("support", Checks::Support),
    ("movement", Checks::Movement),
    ("hardship", Checks::Hardship),
    ("scrutiny", Checks::Scrutiny),
];

/// Whether a word says how this creature makes a check, and so names nobody.
pub(super) fn is_of_approach(creature: &Creature, typed: &str) -> bool {
    let sheet = &creature.sheet;
    let own = sheet
        .peculiarities
        .iter()
        .map(|each| &each.name)
        .chain(&sheet.scars);
    own.map(|name| &**name)
        .chain(ADJUSTMENTS.map(|(word, _)| word))
        .chain(["squad"])
        .any(|word| word.eq_ignore_ascii_case(typed))
}

/// What `who` brings to a check. Its own advantages and disadvantages go by their names.
pub(super) fn approach(args: &mut Args<L5r>, who: CreatureId) -> Result<Approach, Refusal> {
    let tn = args
        .value("tn")
        .map(|typed| super::answer::tn_change(&typed));
    let mut approach = Approach {
        seize: args.flag("seize"),
        skilled_help: args.figure_of("help", 0..=Sheet::MOST_RANKS)?.unwrap_or(0),
        unskilled_help: args
            .figure_of("unskilled", 0..=Sheet::MOST_RANKS)?
            .unwrap_or(0),
        distinction: args.flag("distinction"),
        adversity: args.flag("adversity"),
        passion: args.flag("passion"),
        anxiety: args.flag("anxiety"),
        adapted: args.flag("adapted"),
        against_adapted: args.creature_of("adapted")?,
        tn: tn.transpose()?.unwrap_or(0),
        ..Approach::default()
    };
    let context = args.context;
    let creature = context.campaign.roster.get(who);
    for own in creature
        .map(|creature| peculiarities(context.content, creature))
        .unwrap_or_default()
    {
        if args.take_any(|word| word.is(&own.name)).is_some() {
            approach.apply(own.kind);
        }
    }
    Ok(approach)
}

pub(super) fn check(args: &mut Args<L5r>) -> Reading<L5r> {
    let who = args.who()?;
    let only = match who[..] {
        [only] => only,
        _ => CreatureId::default(),
    };
    let mut approach = approach(args, only)?;
    approach.kinds = KINDS
        .into_iter()
        .filter(|(word, _)| args.flag(word))
        .map(|(_, kind)| kind)
        .collect();
    approach.target = args.creature_of("at")?.or(approach.against_adapted);
    let typed = args.need("the skill")?.text;
    let ranks = args.figure_of("ranks", 0..=Sheet::MOST_RANKS)?;
    let (skill, name) = match Skill::parse(&typed) {
        Ok(skill) => (skill, skill.to_string()),
        // Under another name it counts as no skill of the game's.
        Err(_) if ranks.is_some() => (Skill::Medicine, capitalised(&typed)),
        Err(why) => refuse!("{why}. For a skill that no sheet holds, add ranks=N"),
    };
    approach.other_skill = ranks.map(|ranks| (name.into(), ranks));
    let tn = args.figure("the TN", 1..=99)?;
    each(who, |who| Action::Check {
        who,
        skill,
        tn,
        approach: approach.clone(),
    })
}

/// Who is helped, who helps, and how. Outside a fight a creature helps itself, unless told.
pub(super) fn helping(args: &mut Args<L5r>) -> Result<(CreatureId, CreatureId, Approach), Refusal> {
    let who = args.one()?;
    let by = args
        .creature_of("by")?
        .or(args.context.campaign.fight.turn)
        .unwrap_or(who);
    Ok((who, by, approach(args, by)?))
}

pub(super) fn aid(args: &mut Args<L5r>) -> Reading<L5r> {
    let (who, by, approach) = helping(args)?;
    one(model::Action::Game(Action::FirstAid { by, who, approach }))
}
