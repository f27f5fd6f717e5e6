//! `check` and `escape`, and the field that holds a creature's skills.

use super::feature_names::in_effect;
use super::fields::{Field, block};
use super::{blows, calls};
use crate::command::args::figure;
use crate::command::fields::items;
use crate::command::{Args, Context, Reading, each};
use crate::model::CreatureId;
use crate::model::dnd5e::{Ability, Action, Call, Creature, Dnd5e, Skill};
use crate::words::{Refusal, Slug, Token, Word, pick, refuse};

pub(super) fn check(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let who = args.who()?;
    let typed = args.need("the ability or the skill")?.text;
    let (ability, skill) = ability_or_skill(&typed)?;
    // The rest of `sleight of hand`.
    for part in skill
        .iter()
        .flat_map(|skill| skill.word().split('-').skip(1))
    {
        args.take_if(|word: &Token| word.is(part));
    }
    let mut stated = Call::default();
    calls::take_facts(args, facts(args.context, &who), &mut stated);
    let dc = dc_if_given(args)?;
    each(who, |who| Action::Check {
        who,
        ability,
        skill,
        said: stated.blow.said.to_vec(),
        dc,
    })
}

/// What a check may rely on, for anyone, and whatever else the traits of these creatures ask.
fn facts(context: Context<Dnd5e>, who: &[CreatureId]) -> Vec<Slug> {
    let senses = ["sight", "hearing", "smell"].map(Slug::new);
    let rollers = who.iter().filter_map(|&id| context.campaign.roster.get(id));
    let of_traits = rollers.flat_map(|roller| in_effect(context, roller).facts());
    senses.into_iter().chain(of_traits).collect()
}

/// An ability comes first, so `int` is never Intimidation.
fn ability_or_skill(typed: &str) -> Result<(Ability, Option<Skill>), Refusal> {
    if let Ok(ability) = Ability::read(typed) {
        return Ok((ability, None));
    }
    let abilities = Ability::ALL.iter().map(|&it| (it.word(), (it, None)));
    let skills = Skill::ALL
        .iter()
        .map(|&it| (it.word(), (it.ability(), Some(it))));
    pick("ability or skill", typed, abilities.chain(skills))
}

fn dc_if_given(args: &mut Args<Dnd5e>) -> Result<Option<u8>, Refusal> {
    args.peek().is_some().then(|| blows::dc(args)).transpose()
}

pub(super) fn escape(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let helper = args.creature_of("by")?;
    let from = args.creature_of("from")?;
    let who = args.who()?;
    let dc = dc_if_given(args)?;
    each(who, |who| Action::Escape {
        who,
        by: helper.unwrap_or(who),
        from,
        dc,
    })
}

pub(super) fn skills_field() -> Field {
    let help = "the whole bonus of each that is not its ability's: athletics:5,stealth:7";
    Field::new("skills", help, skills_in_words, set_skills).list()
}

fn skills_in_words(creature: &Creature) -> String {
    let printed = creature.sheet.printed_skills();
    let words: Vec<_> = printed
        .map(|(skill, bonus)| format!("{}:{bonus}", skill.word()))
        .collect();
    words.join(",")
}

fn set_skills(creature: &mut Creature, typed: &str, _: Context<Dnd5e>) -> Result<(), Refusal> {
    let mut skills: Vec<(Skill, i16)> = Vec::new();
    for item in items(typed) {
        let Some((name, bonus)) = item.split_once([':', '+']) else {
            refuse!("write each skill with its bonus, such as athletics:5")
        };
        let skill = Skill::parse(&Slug::new(name))?;
        skills.retain(|&(earlier, _)| earlier != skill);
        skills.push((skill, figure("a skill's bonus", bonus.trim(), -99..=99)?));
    }
    skills.sort_by_key(|(skill, _)| skill.name());
    let printed: Vec<_> = skills
        .iter()
        .map(|(skill, bonus)| format!("{skill} {bonus:+}"))
        .collect();
    block(creature).skills = printed.join(", ").into();
    Ok(())
}
