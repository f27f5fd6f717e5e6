//! Finding profiles by name, type or rating.

use std::collections::HashSet;

use super::recruit::{Name, is_name_word};
use super::{Commands, Context, split};
use crate::content::{Catalog, Heading, Query};
use crate::model::{Creature, Profile, Side};
use crate::words::{Refusal, fold, listed, refuse, tokens, unknown};

/// A profile that a search has found, and not yet read.
#[derive(Clone, Copy)]
pub struct Found<'a> {
    catalog: &'a Catalog,
    pub heading: &'a Heading,
    /// It is from the library.
    pub is_own: bool,
}

impl Found<'_> {
    pub fn profile<G: Commands>(&self) -> Result<Profile<G>, Refusal> {
        self.catalog.profile(self.heading)
    }
}

/// The library, then whatever of the bestiary it has no entry of its own for.
fn all_profiles<G: Commands>(context: Context<'_, G>) -> Result<Vec<Found<'_>>, Refusal> {
    let library = context.library.catalog()?;
    let bestiary = G::bestiary(context)?;
    let own: HashSet<&str> = library
        .headings()
        .iter()
        .map(|heading| &*heading.key)
        .collect();
    let kept = library.headings().iter().map(|heading| Found {
        catalog: library,
        heading,
        is_own: true,
    });
    let built_in = bestiary
        .headings()
        .iter()
        .filter(|heading| !own.contains(&*heading.key));
    Ok(kept
        .chain(built_in.map(|heading| Found {
            catalog: bestiary,
            heading,
            is_own: false,
        }))
        .collect())
}

/// The creature that a name stands for, whole or by the start of each word. `None` if it stands for
/// none.
pub(super) fn look_up<G: Commands>(
    context: Context<G>,
    name: &Name,
    side: Side,
) -> Result<Option<Creature<G>>, Refusal> {
    let all = all_profiles(context)?;
    let key = fold(&name.text);
    let query = Query::new(&name.text);
    if side == Side::Pc {
        let kept = all
            .iter()
            .find(|found| found.is_own && found.heading.key == key)
            .map(Found::profile)
            .transpose()?;
        return Ok(kept
            .filter(|profile| profile.side == Side::Pc)
            .map(Profile::creature));
    }
    let may_be_short = !name.quoted && key.chars().count() >= 3;
    let mut begun: Vec<_> = all
        .iter()
        .filter(|found| may_be_short && query.begins(found.heading))
        .collect();
    // `dragon` starts only Dragon Turtle, and is hardly meant for that.
    if begun.len() == 1 {
        begun.extend(
            all.iter()
                .filter(|found| !query.begins(found.heading) && query.is_words_of(found.heading)),
        );
    }
    let found = match (
        all.iter().find(|found| found.heading.key == key),
        &begun[..],
    ) {
        (Some(found), _) | (None, &[found]) => found,
        (None, []) => return Ok(None),
        (None, several) => refuse!("\"{}\" could be {}", name.text, some_of(several)),
    };
    let mut profile = found.profile()?;
    // A character called Wolf does not take the wolf's place.
    let bestiary = G::bestiary(context)?;
    if profile.side == Side::Pc
        && let Some(monster) = bestiary
            .headings()
            .iter()
            .find(|each| each.key == found.heading.key)
    {
        profile = bestiary.profile(monster)?;
    }
    let creature = profile.creature();
    Ok(Some(Creature {
        side: if side == Side::Foe {
            creature.side
        } else {
            side
        },
        ..creature
    }))
}

fn some_of(found: &[&Found]) -> String {
    let more = found
        .len()
        .checked_sub(6)
        .filter(|&more| more > 0)
        .map(|more| format!("{more} more"));
    listed(
        found
            .iter()
            .take(6)
            .map(|found| &found.heading.name)
            .map(|name| {
                if name.contains(',') {
                    format!("\"{name}\"")
                } else {
                    name.to_string()
                }
            })
            .chain(more),
        "or",
    )
}

/// The refusal for a name that stands for no profile, with the nearest names.
pub(super) fn not_found<G: Commands>(context: Context<G>, name: &str) -> Result<String, Refusal> {
    let all = all_profiles(context)?;
    let query = Query::new(name);
    Ok(
        match &all
            .iter()
            .filter(|found| query.is_in_name(found.heading))
            .collect::<Vec<_>>()[..]
        {
            [] => unknown(
                "monster",
                name,
                &all.iter()
                    .map(|found| &found.heading.name)
                    .collect::<Vec<_>>(),
            )
            .to_string(),
            near => format!("no monster \"{name}\"; did you mean {}?", some_of(near)),
        },
    )
}

/// For an `add` line that is being typed: what its words find, best first, and the rest of the line
/// after them.
pub fn browse<'a, 'l, G: Commands>(
    context: Context<'a, G>,
    line: &'l str,
) -> Option<(Vec<Found<'a>>, &'l str)> {
    let (_, rest) = split::<G>(line)
        .ok()
        .filter(|(command, _)| command.name == "add")?;
    let words = tokens(rest);
    let is_rating = |place: usize| place > 0 && words[place - 1].is("cr");
    let end = words.iter().enumerate().find(|&(place, word)| {
        !is_name_word(word) && !is_rating(place) && !word.text.starts_with("1/")
    });
    let (typed, tail) = rest.split_at(end.map_or(rest.len(), |(_, word)| word.start));
    // Bare figures make a creature of the GM's own.
    if tokens(tail).iter().any(super::args::is_dice) {
        return None;
    }
    Some((find(context, typed)?, tail))
}

/// The profiles that some words find, best first.
pub(super) fn find<'a, G: Commands>(
    context: Context<'a, G>,
    typed: &str,
) -> Option<Vec<Found<'a>>> {
    let key = fold(&typed.replace('"', ""));
    let query = Query::new(typed);
    let mut found: Vec<_> = all_profiles(context)
        .ok()?
        .into_iter()
        .filter(|found| query.finds(found.heading))
        .collect();
    found.sort_by_cached_key(|found| {
        (
            found.heading.key != key,
            !query.begins(found.heading),
            !query.is_in_name(found.heading),
        )
    });
    Some(found)
}
