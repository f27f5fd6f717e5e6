//! The words that choose among a Multiattack's options.

use super::feature_names::{by_any_word, find_feature, in_effect};
use crate::command::{Args, Context, split, who};
use crate::model::dnd5e::{Dnd5e, Feature, NamedPart, Step};
use crate::rules::dnd5e::InEffect;
use crate::words::{Refusal, Slug, Text, fold, listed, refuse, tokens};

/// The most words of a name that is typed without hyphens.
const MOST_WORDS: usize = 5;

/// Takes `shield-bash`, `claw,tail` or `sleep-breath=a-c`, once all else has been read.
pub(super) fn take_parts(
    args: &mut Args<Dnd5e>,
    user: &InEffect,
    routine: &Feature,
) -> Result<Vec<NamedPart>, Refusal> {
    let mut parts = Vec::new();
    if args.is_empty() {
        return Ok(parts);
    }
    let words = user.words_of_routine(routine);
    let find = |typed: &str| by_any_word(typed, words.iter().map(|word| (word, word)));
    loop {
        if let Some(name) = take_spaced_name(args, &words) {
            parts.push((name, Vec::new()));
        } else if let Some(word) = args.take_front(|word| {
            word.pair()
                .is_some_and(|(key, _)| !matches!(find(key), Ok(None)))
        }) {
            let (key, aim) = word.pair().unwrap_or_default();
            let aim = who::several(&args.context.campaign.roster, aim)?;
            parts.extend(find(key)?.map(|name| (name.clone(), aim)));
        } else if let Some(word) = args.peek() {
            for typed in word.text.split(',') {
                match find(typed)? {
                    Some(name) => parts.push((name.clone(), Vec::new())),
                    None if !has_options(routine) => return Ok(parts),
                    None => refuse!(
                        "\"{typed}\" is no part of {}; name {}",
                        routine.name,
                        listed(words.iter().map(Slug::new), "or")
                    ),
                }
            }
            args.take();
        } else {
            return Ok(parts);
        }
    }
}

/// An option may also stand before WHO, as the spell of any other action does.
pub(super) fn put_off_leading_part(args: &mut Args<Dnd5e>, user: &InEffect, routine: &Feature) {
    let roster = &args.context.campaign.roster;
    let is_a_part = |typed: &str| {
        let words = user.words_of_routine(routine);
        let named = by_any_word(typed, words.iter().map(|word| (word, ())));
        who::several(roster, typed).is_err() && matches!(named, Ok(Some(())))
    };
    if !args.has_implied() && args.peek().is_some_and(|word| is_a_part(&word.text)) {
        args.put_off();
    }
}

pub(super) fn has_options(routine: &Feature) -> bool {
    let mut steps = routine.steps.iter();
    steps.any(|step| matches!(step, Step::Routine(_)))
}

/// `shield bash`.
fn take_spaced_name(args: &mut Args<Dnd5e>, names: &[Text]) -> Option<Text> {
    let next = args.next_words(MOST_WORDS);
    let (count, name) = (2..=next.len()).rev().find_map(|count| {
        let typed = fold(&next[..count].concat());
        Some((count, names.iter().find(|name| fold(name) == typed)?))
    })?;
    for _ in 0..count {
        args.take();
    }
    Some(name.clone())
}

/// The routine with options that an `attack` or a `use` line names.
pub fn routine_being_used<'a>(context: Context<'a, Dnd5e>, line: &str) -> Option<&'a Feature> {
    let (command, rest) = split::<Dnd5e>(line).ok()?;
    let takes_a_routine = matches!(command.name, "attack" | "use");
    takes_a_routine.then(|| named_in(context, rest))?
}

/// Its user is the one in `by=`, or else the acting creature, or else the first that has it.
fn named_in<'a>(context: Context<'a, Dnd5e>, rest: &str) -> Option<&'a Feature> {
    let typed = tokens(rest);
    let value_of = |wanted: &str| {
        let mut pairs = typed.iter().filter_map(|word| word.pair());
        pairs.find_map(|(key, value)| key.eq_ignore_ascii_case(wanted).then_some(value))
    };
    let action = value_of("with").or(typed.first().map(|word| &*word.text))?;
    let roster = &context.campaign.roster;
    let by = value_of("by").and_then(|by| roster.get(who::one(roster, by).ok()?));
    let likeliest = by.map(AsRef::as_ref).or(context.campaign.acting());
    let mut users = likeliest.into_iter().chain(roster.iter());
    let named = users.find_map(|user| {
        let user = in_effect(context, user);
        find_feature(user.features(), action).ok()?
    });
    named.filter(|feature| has_options(feature))
}
