//! `condition` and `clear`.

use std::collections::BTreeSet;

use super::args::is_dice;
use super::complete::{Suggestion, Typing, bare};
use super::fields::items;
use super::{Args, Commands, Context, Order, Reading, who};
use crate::limits;
use crate::model::{Action, Condition, Duration};
use crate::words::{Refusal, Slug, Token, fold, listed, nearest, refuse, search, unknown};

/// A standard condition, one of the GM's that is in play, or a new one.
pub(super) fn condition<G: Commands>(
    context: Context<G>,
    word: &Token,
) -> Result<Condition<G>, Refusal> {
    let typed = word.text.trim();
    let standard = G::conditions(context);
    let in_play = context
        .campaign
        .roster
        .iter()
        .flat_map(|creature| &creature.conditions);
    let own = in_play
        .filter(|held| held.label.is_some())
        .find(|held| fold(&held.id) == fold(typed));
    let found = match word.quoted || own.is_some() {
        true => standard.iter().find(|id| fold(id) == fold(typed)),
        false => search(typed, standard.iter().map(|id| (id, id)))?,
    };
    if let Some(id) = found {
        return Ok(Condition::new(id));
    }
    if let Some((_, instead)) = G::NOT_CONDITIONS
        .iter()
        .find(|(name, _)| *name == fold(typed) && !word.quoted)
    {
        refuse!("no condition \"{typed}\"; {instead}");
    }
    let mut near = nearest(typed, &standard);
    near.extend(
        standard
            .iter()
            .map(|id| &**id)
            .filter(|id| id.starts_with(&fold(typed)) || id.ends_with(&format!("-{}", fold(typed))))
            .take(4),
    );
    if !word.quoted && own.is_none() && (!near.is_empty() || is_dice(word)) {
        let hint = if near.is_empty() {
            String::new()
        } else {
            format!("did you mean {}? ", listed(near, "or"))
        };
        refuse!("no condition \"{typed}\"; {hint}Quote it to make one of your own");
    }
    if Slug::new(typed).is_empty() || typed.chars().count() > limits::NAME {
        refuse!("a condition's name has 1 to {} letters", limits::NAME);
    }
    let label = own
        .and_then(|held| held.label.clone())
        .unwrap_or_else(|| crate::words::capitalised(typed).into());
    Ok(Condition {
        label: Some(label),
        ..Condition::new(typed)
    })
}

/// `ROUNDS`, or `until=start:WHO` or `until=end:WHO`.
pub(super) fn duration<G: Commands>(
    args: &mut Args<G>,
    rounds: Option<u16>,
) -> Result<Option<Duration>, Refusal> {
    let Some(until) = args.value("until") else {
        return Ok(rounds.map(Duration::Rounds));
    };
    let whose = |typed| who::one(&args.context.campaign.roster, typed);
    match until
        .split_once(':')
        .map(|(edge, typed)| (edge.to_lowercase(), typed))
    {
        _ if rounds.is_some() => refuse!("give a number of rounds or until=, not both"),
        None if until.eq_ignore_ascii_case("turn") => Ok(Some(Duration::Rounds(1))),
        Some((edge, typed)) if edge == "start" => Ok(Some(Duration::UntilStart(whose(typed)?))),
        Some((edge, typed)) if edge == "end" => Ok(Some(Duration::UntilEnd(whose(typed)?))),
        _ => refuse!("write it as until=start:WHO or until=end:WHO"),
    }
}

/// The conditions of `blinded,restrained`. In quotes, a name with a comma is one name.
fn conditions<G: Commands>(
    context: Context<G>,
    word: &Token,
) -> Result<Vec<Condition<G>>, Refusal> {
    if word.quoted || !word.text.contains([',', ';']) {
        return Ok(vec![condition(context, word)?]);
    }
    let named = |name: &str| {
        condition(
            context,
            &Token {
                text: name.into(),
                ..Token::default()
            },
        )
    };
    let conditions: Vec<_> = names_in(&word.text)?
        .into_iter()
        .map(named)
        .collect::<Result<_, _>>()?;
    if conditions.is_empty() {
        refuse!("\"{}\" names no condition", word.text);
    }
    Ok(conditions)
}

fn names_in(list: &str) -> Result<Vec<&str>, Refusal> {
    let names: Vec<_> = items(list).collect();
    if names.len() > limits::PER_CREATURE {
        refuse!("a creature has at most {} conditions", limits::PER_CREATURE);
    }
    Ok(names)
}

pub(super) fn impose<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let who = args.who()?;
    let mut conditions = conditions(args.context, &args.need("the condition's name")?)?;
    let rounds = args
        .has_dice()
        .then(|| args.figure("the number of rounds", 1..=u16::MAX))
        .transpose()?;
    G::qualify(args, &mut conditions)?;
    let lasts = duration(args, rounds)?;
    let give = |who| {
        conditions
            .iter()
            .cloned()
            .map(move |condition| Action::Impose {
                who,
                condition: Box::new(condition),
                lasts,
            })
    };
    Ok(Order::Act(who.into_iter().flat_map(give).collect()))
}

pub(super) fn clear<G: Commands>(args: &mut Args<G>) -> Reading<G> {
    let who = args.who()?;
    let from = args.creature_of("from")?;
    let context = args.context;
    let bearers = who.iter().filter_map(|&id| context.campaign.roster.get(id));
    let mut held: Vec<Slug> = bearers
        .flat_map(|creature| G::conditions_of(context, creature))
        .collect();
    held.sort();
    held.dedup();
    let words = std::iter::from_fn(|| args.take()).map(|word| word.text);
    let typed = words.collect::<Vec<_>>().join(" ");
    let is_one_name = held.contains(&Slug::new(&typed)) || !typed.contains([',', ';']);
    let names: Vec<&str> = if is_one_name {
        vec![&typed]
    } else {
        names_in(&typed)?
    };
    if names.iter().all(|name| name.is_empty()) {
        if held.is_empty() {
            refuse!("there is no condition to clear");
        }
        refuse!("which condition? Try {}", listed(&held, "or"));
    }
    let conditions: Vec<Slug> = names
        .iter()
        .map(|name| to_clear(context, &held, name))
        .collect::<Result<_, _>>()?;
    let end = |who| {
        conditions.iter().cloned().map(move |condition| match from {
            Some(source) => Action::ClearFrom {
                who,
                condition,
                source,
            },
            None => Action::Clear { who, condition },
        })
    };
    Ok(Order::Act(who.into_iter().flat_map(end).collect()))
}

/// A standard condition that is not held is left for the rules to explain.
fn to_clear<G: Commands>(context: Context<G>, held: &[Slug], typed: &str) -> Result<Slug, Refusal> {
    let slug = Slug::new(typed);
    if held.contains(&slug) {
        return Ok(slug);
    }
    if let Some(standard) = G::conditions(context)
        .into_iter()
        .find(|id| fold(id) == fold(typed))
    {
        return Ok(standard);
    }
    search(typed, held.iter().map(|id| (id, id.clone())))?
        .ok_or_else(|| unknown("held condition", typed, held))
}

/// The conditions that have rules, each with what it does.
pub(super) fn standard<G: Commands>(typing: &Typing<G>) -> Vec<Suggestion> {
    let described = |id: Slug| Suggestion::noted(&*id, G::condition_in_words(typing.context, &id));
    G::conditions(typing.context)
        .into_iter()
        .map(described)
        .collect()
}

/// Those, and the GM's own that are in play.
pub(super) fn to_give<G: Commands>(typing: &Typing<G>) -> Vec<Suggestion> {
    let roster = typing.context.campaign.roster.iter();
    let in_play = roster.flat_map(|creature| &creature.conditions);
    let own = in_play.filter(|held| held.label.is_some());
    let own: BTreeSet<&Slug> = own.map(|held| &held.id).collect();
    let mut all = standard(typing);
    all.extend(bare(own));
    all
}

/// What the creatures that the line is about have.
pub(super) fn held<G: Commands>(typing: &Typing<G>) -> Vec<Suggestion> {
    let of_one = |creature| G::conditions_of(typing.context, creature);
    let held: BTreeSet<Slug> = typing.subjects().flat_map(of_one).collect();
    let described = |id: Slug| Suggestion::noted(&*id, G::condition_in_words(typing.context, &id));
    held.into_iter().map(described).collect()
}
