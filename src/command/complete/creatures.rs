//! Suggestions for a WHO: each creature's tag, with its name.

use super::{Suggestion, Typing, begun_by};
use crate::command::attackers::is_in_play;
use crate::command::{Commands, who};
use crate::model::{Creature, Side};
use crate::words::{QUOTES, fold};

/// The whole roster, with those that are out of the fight last.
pub fn anyone<'a, G: Commands>(typing: &Typing<'a, G>) -> Vec<&'a Creature<G>> {
    let mut all: Vec<_> = typing.context.campaign.roster.iter().collect();
    all.sort_by_key(|creature| !is_in_play(creature));
    all
}

/// Those that the actor could harm, its opponents first.
pub fn targets<'a, G: Commands>(typing: &Typing<'a, G>) -> Vec<&'a Creature<G>> {
    let mut all = anyone(typing);
    all.retain(|creature| is_in_play(creature));
    if let Some(actor) = typing.actor() {
        all.retain(|creature| creature.id != actor.id);
        all.sort_by_key(|creature| !creature.opposes(actor));
    }
    all
}

/// The actor's own side first.
pub fn friends<'a, G: Commands>(typing: &Typing<'a, G>) -> Vec<&'a Creature<G>> {
    let mut all = anyone(typing);
    if let Some(actor) = typing.actor() {
        all.sort_by_key(|creature| creature.opposes(actor));
    }
    all
}

/// Those whose tag, name or later word starts as typed. A whole tag comes first.
pub(super) fn each<G: Commands>(typing: &Typing<G>, creatures: &[&Creature<G>]) -> Vec<Suggestion> {
    let key = fold(typing.begun.trim_matches(QUOTES));
    let is_begun = |it: &Suggestion| {
        it.text.starts_with(&key)
            || fold(&it.note).starts_with(&key)
            || who::later_words(&it.note).any(|word| word.starts_with(&key))
    };
    let tagged = |it: &&Creature<G>| Suggestion::noted(it.tag.to_string(), &*it.name);
    let mut found: Vec<_> = creatures.iter().map(tagged).filter(is_begun).collect();
    found.sort_by_key(|it| it.text != key);
    found
}

/// Like [`each`], and then the groups that have anyone in them.
pub(super) fn and_groups<G: Commands>(
    typing: &Typing<G>,
    creatures: &[&Creature<G>],
) -> Vec<Suggestion> {
    let has = |side| creatures.iter().any(|creature| creature.side == side);
    let has_dead = creatures.iter().any(|creature| who::is_dead_foe(creature));
    let groups = [
        ("pcs", "every player character", has(Side::Pc)),
        ("foes", "every foe", has(Side::Foe)),
        ("allies", "every ally", has(Side::Ally)),
        ("all", "everyone", !creatures.is_empty()),
        (who::DEAD, "the dead foes", has_dead),
    ];
    let held = groups.into_iter().filter(|&(.., has_anyone)| has_anyone);
    let groups = held.map(|(word, note, _)| Suggestion::noted(word, note));
    let mut found = each(typing, creatures);
    found.extend(begun_by(typing.begun, groups.collect()));
    found
}
