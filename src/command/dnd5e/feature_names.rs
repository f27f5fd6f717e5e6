//! Finding a feature by what the GM types.

use std::collections::BTreeSet;

use crate::command::Context;
use crate::content::dnd5e::classes::ClassBook;
use crate::content::dnd5e::{feature_names_in, ready_made};
use crate::model::dnd5e::{Creature, Dnd5e, Feature, FeatureKind};
use crate::rules::dnd5e::InEffect;
use crate::words::{Refusal, Text, fold, listed, refuse, search, unknown};

pub(super) fn in_effect<'a>(context: Context<'a, Dnd5e>, creature: &'a Creature) -> InEffect<'a> {
    InEffect::of(context.campaign, context.content, creature)
}

/// By its name, its start, or the start of a later word of it: `breath`.
pub(super) fn find_feature<'a>(
    features: impl IntoIterator<Item = &'a Feature>,
    typed: &str,
) -> Result<Option<&'a Feature>, Refusal> {
    let all: Vec<&Feature> = features.into_iter().collect();
    let named = || all.iter().map(|&each| (&each.name, each));
    by_any_word(typed, named()).or_else(|ambiguous| {
        // `Bite (legendary)` gives way to Bite, which the GM means far more often.
        let plain = named().filter(|(name, _)| !name.ends_with(" (legendary)"));
        by_any_word(typed, plain)
            .ok()
            .flatten()
            .map(Some)
            .ok_or(ambiguous)
    })
}

/// Likewise, for anything that has a name.
pub(super) fn by_any_word<'a, T: Copy>(
    typed: &str,
    options: impl Iterator<Item = (&'a Text, T)>,
) -> Result<Option<T>, Refusal> {
    let mut options: Vec<_> = options.collect();
    if let Some(found) = search(typed, options.iter().copied())? {
        return Ok(Some(found));
    }
    options.retain(|(name, _)| {
        let mut words = name.split(' ');
        typed.len() > 2 && words.any(|word| fold(word).starts_with(&fold(typed)))
    });
    match options[..] {
        [] => Ok(None),
        [(_, found)] => Ok(Some(found)),
        ref several => {
            let names = several.iter().map(|(name, _)| name);
            refuse!("\"{typed}\" could be {}", listed(names, "or"))
        }
    }
}

pub(super) fn is_usable(feature: &&Feature) -> bool {
    feature.kind != FeatureKind::Trait || !feature.steps.is_empty()
}

/// A trait that cannot be used is found last, so that it makes no start of a name ambiguous.
pub(super) fn feature<'a>(user: &InEffect<'a>, typed: &str) -> Result<&'a Feature, Refusal> {
    let usable = user.features().filter(is_usable);
    let in_use = usable.filter(|it| user.later_use_of(it).is_none());
    let found = match find_feature(in_use, typed)? {
        None => find_feature(user.features(), typed)?,
        found => found,
    };
    found.ok_or_else(|| {
        let names: Vec<_> = user
            .features()
            .filter(is_usable)
            .map(|feature| &feature.name)
            .collect();
        unknown(
            &format!("action of {}'s called", user.creature.name),
            typed,
            &names,
        )
    })
}

/// Each name once.
pub(super) fn in_roster(context: Context<Dnd5e>) -> Vec<Text> {
    let mut names = BTreeSet::new();
    for creature in context.campaign.roster.iter() {
        let in_effect = in_effect(context, creature);
        names.extend(in_effect.features().map(|feature| &*feature.name));
    }
    names.into_iter().map(Text::new).collect()
}

/// Those of the bestiary and the classes, and the ready-made ones. Each name once.
pub(super) fn in_books(context: Context<Dnd5e>) -> Vec<Text> {
    let edition = context.campaign.options.game.edition;
    let mut names = Vec::new();
    if let Ok(bestiary) = context.content.bestiary(edition) {
        let entries = bestiary.headings().iter().map(|it| bestiary.source(it));
        names.extend(entries.flat_map(feature_names_in));
    }
    let classes = ClassBook::of(edition)
        .into_iter()
        .flat_map(|book| &book.classes);
    let rows = classes.flat_map(|class| &class.features);
    names.extend(rows.map(|row| row.feature.name.clone()));
    names.extend(ready_made::all().map(|feature| feature.name.clone()));
    names.sort_by(|one, other| str::cmp(one, other));
    names.dedup();
    names
}
