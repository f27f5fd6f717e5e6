//! The ids, tags and names that creatures get as they join.
//!
//! In a replay each gets what it had before, and a newcomer avoids what is kept for later ones.
//! Otherwise a later command that names one would mean someone else.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Cx, Flow, Rules};
use crate::dice::Dice;
use crate::limits;
use crate::model::{Campaign, Creature, CreatureId, Game, Identity, Side, Tag, split_number};
use crate::words::{Refusal, Text, fold, refuse};

/// Refuses a name that commands could not tell from something else. `own` is the creature that is
/// to bear it.
pub fn check_name<G: Game>(
    campaign: &Campaign<G>,
    name: &str,
    own: Option<CreatureId>,
) -> Result<(), Refusal> {
    let key = fold(name);
    if key.is_empty() || name.chars().count() > limits::NAME {
        refuse!("a name has 1 to {} characters", limits::NAME);
    }
    if ["pcs", "foes", "allies", "all"].contains(&key.as_str()) || name.parse::<Dice>().is_ok() {
        refuse!("\"{name}\" means something else in commands, so it cannot be a name");
    }
    for other in campaign.roster.iter() {
        if Tag::read(&key) == Some(other.tag) {
            refuse!(
                "\"{name}\" is the tag of {}, so it cannot be a name",
                other.name
            );
        }
        if Some(other.id) != own && fold(&other.name) == key {
            refuse!(
                "{} is already in the roster; `set` changes a creature",
                other.name
            );
        }
    }
    Ok(())
}

/// Whether a name that the GM has typed ends in a number of its own, as `Warforged 7` does. `Goblin 1`
/// is a copy, and so is `Goblin 3` beside other goblins. `own` is the creature that is to bear it.
pub(super) fn has_own_number<G: Game>(
    campaign: &Campaign<G>,
    name: &str,
    own: Option<CreatureId>,
) -> bool {
    let (stem, number) = split_number(name);
    let mut others = campaign.roster.iter().filter(|other| Some(other.id) != own);
    // Beside one that is hidden, a number would hint at that.
    let is_alike = |other: &Creature<G>| {
        other.stem() == stem || (other.hidden && split_number(&other.name).0 == stem)
    };
    number != 1 && !others.any(is_alike)
}

/// Who each of `count` copies of a creature is to be.
pub(super) fn identify<G: Rules>(
    cx: &mut Cx<G>,
    creature: &Creature<G>,
    count: usize,
) -> Flow<Vec<Identity>> {
    let before = cx.answers.joined_before();
    let reserved = cx.answers.yet_to_join();
    let names = names(&mut cx.campaign, creature, count, &before, &reserved)?;
    let tags = tags(&cx.campaign, &names, &before, &reserved);
    let ids = ids(&cx.campaign, count, &before)?;
    let newcomers: Vec<Identity> = ids
        .into_iter()
        .zip(tags)
        .zip(names)
        .map(|((id, tag), name)| Identity { id, tag, name })
        .collect();
    cx.answers.note_joined(&newcomers);
    Ok(newcomers)
}

/// A replay keeps the campaign's `last_id`, so a new id is never one that is reserved.
fn ids<G: Game>(
    campaign: &Campaign<G>,
    count: usize,
    before: &[Identity],
) -> Result<Vec<CreatureId>, Refusal> {
    let mut in_use: HashSet<CreatureId> = campaign.roster.iter().map(|other| other.id).collect();
    let old = before.iter().map(|each| each.id);
    let mut ids: Vec<CreatureId> = old
        .take(count)
        .take_while(|&id| in_use.insert(id))
        .collect();
    let mut last = in_use.into_iter().fold(campaign.last_id, Ord::max);
    while ids.len() < count {
        let Some(next) = last.0.checked_add(1) else {
            refuse!("this campaign has run out of ids");
        };
        last = CreatureId(next);
        ids.push(last);
    }
    Ok(ids)
}

/// A tag is never one that a name spells.
fn tags<G: Game>(
    campaign: &Campaign<G>,
    names: &[Text],
    before: &[Identity],
    reserved: &[Identity],
) -> Vec<Tag> {
    let spelt = |name: &Text| Tag::read(&fold(name));
    let mut taken: HashSet<Tag> = names.iter().filter_map(spelt).collect();
    for other in campaign.roster.iter() {
        taken.insert(other.tag);
        taken.extend(spelt(&other.name));
    }
    let old = before.iter().map(|each| each.tag);
    let kept: Vec<Option<Tag>> = old.map(|tag| taken.insert(tag).then_some(tag)).collect();
    for other in reserved {
        taken.insert(other.tag);
        taken.extend(spelt(&other.name));
    }
    let mut free = Tag::all().filter(|tag| !taken.contains(tag));
    let tag_at = |place: usize| kept.get(place).copied().flatten().or_else(|| free.next());
    (0..names.len()).filter_map(tag_at).collect()
}

/// `Thug` for the first of its name; `Thug 2` and onwards for copies. No number is used twice in a
/// fight.
fn names<G: Game>(
    campaign: &mut Campaign<G>,
    creature: &Creature<G>,
    count: usize,
    before: &[Identity],
    reserved: &[Identity],
) -> Result<Vec<Text>, Refusal> {
    let in_use: HashSet<String> = campaign
        .roster
        .iter()
        .map(|other| fold(&other.name))
        .collect();
    let stem = if in_use.contains(&fold(&creature.name)) {
        split_number(&creature.name).0
    } else {
        &creature.name
    };
    let key = fold(stem);

    let still_suits = |name: &Text| {
        let is_alone = *name == creature.name && count == 1;
        let is_a_copy = *name != creature.name
            && split_number(name).0 == stem
            && (count > 1 || before.len() == 1);
        (is_alone || is_a_copy) && !in_use.contains(&fold(name))
    };
    let old = before.iter().map(|each| each.name.clone());
    let mut names: Vec<Text> = old.take(count).take_while(still_suits).collect();

    let in_roster = campaign.roster.iter().map(|other| &other.name);
    let spoken_for = in_roster
        .chain(&names)
        .chain(reserved.iter().map(|each| &each.name));
    let handed_out = campaign
        .fight
        .numbers
        .iter()
        .map(|(name, number)| (&**name, *number));
    let highest = spoken_for
        .map(|name| split_number(name))
        .chain(handed_out)
        .filter(|(name, _)| fold(name) == key)
        .map(|(_, number)| number)
        .max();

    let mut number = highest.unwrap_or(0);
    if names.is_empty() && count == 1 && (highest.is_none() || creature.side == Side::Pc) {
        check_name(campaign, &creature.name, None)?;
        names.push(creature.name.clone());
        number = number.saturating_add(1);
    } else if highest.is_none() {
        check_name(campaign, stem, None)?;
    }
    while names.len() < count {
        number = number.saturating_add(1);
        names.push(format!("{stem} {number}").into());
    }
    let highest_of_each = Arc::make_mut(&mut campaign.fight.numbers);
    highest_of_each.retain(|(name, _)| fold(name) != key);
    highest_of_each.push((stem.into(), number));
    Ok(names)
}
