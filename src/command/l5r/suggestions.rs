//! What completion offers in L5R's commands.

use crate::command::complete::{Suggestion, Typing, bare, creatures};
use crate::command::offers;
use crate::model::l5r::{Creature, L5r, Ring, Skill, Technique, Weapon};
use crate::rules::l5r::peculiarities;
use crate::words::{Word, search};

type Line<'a> = Typing<'a, L5r>;

fn actions_of(user: Option<&Creature>) -> impl Iterator<Item = &Technique> {
    let known = user.into_iter().flat_map(|user| &user.sheet.techniques);
    let actions = known.filter(|technique| technique.attempt().is_some());
    actions.map(AsRef::as_ref)
}

/// For `use`: the user's own actions, and then what is on offer.
pub(super) fn techniques(typing: &Line) -> Vec<Suggestion> {
    let suggestion = |it: &Technique| Suggestion::noted(&*it.name, it.summary());
    let mut all: Vec<_> = actions_of(typing.user()).map(suggestion).collect();
    all.extend(offers::suggestions(typing, |_| true));
    all
}

pub(super) fn targets_of_technique<'a>(typing: &Line<'a>) -> Vec<&'a Creature> {
    let named = actions_of(typing.user()).map(|it| (&it.name, it));
    let typed = typing.words.first().map_or("", String::as_str);
    match search(typed, named) {
        Ok(Some(technique)) if technique.needs_target() => creatures::targets(typing),
        _ => creatures::friends(typing),
    }
}

fn weapon(weapon: &Weapon) -> Suggestion {
    let figures = format!("damage {}, deadliness {}", weapon.damage, weapon.deadliness);
    Suggestion::noted(weapon.id(), figures)
}

fn weapons_of(owner: Option<&Creature>) -> Vec<Suggestion> {
    let Some(Creature { sheet, .. }) = owner else {
        return Vec::new();
    };
    let held = |it: &Weapon| weapon(&it.gripped(sheet.grip));
    sheet.weapons.iter().map(held).collect()
}

pub(super) fn strike_values(typing: &Line, key: &str) -> Vec<Suggestion> {
    if key != "with" {
        return Vec::new();
    }
    let mut all = weapons_of(typing.actor());
    all.extend(typing.context.content.equipment.unarmed().map(weapon));
    all
}

/// For `prepare`.
pub(super) fn weapons_of_subject(typing: &Line) -> Vec<Suggestion> {
    let mut all = weapons_of(typing.subjects().next());
    all.push(Suggestion::noted("none", "sheathes them all"));
    all
}

/// Its advantages and disadvantages, which go by their names.
fn peculiarities_of(typing: &Line, roller: Option<&Creature>) -> Vec<Suggestion> {
    let own = roller.map(|it| peculiarities(typing.context.content, it));
    let own = own.unwrap_or_default().into_iter();
    own.map(|it| Suggestion::noted(it.name, it.kind.word()))
        .collect()
}

pub(super) fn peculiarities_of_actor(typing: &Line) -> Vec<Suggestion> {
    peculiarities_of(typing, typing.actor())
}

pub(super) fn peculiarities_of_subject(typing: &Line) -> Vec<Suggestion> {
    peculiarities_of(typing, typing.subjects().next())
}

pub(super) fn skills(_: &Line) -> Vec<Suggestion> {
    bare(Skill::words())
}

/// With each ring's value, for one creature.
pub(super) fn rings(typing: &Line) -> Vec<Suggestion> {
    let subjects: Vec<_> = typing.subjects().take(2).collect();
    let [only] = subjects[..] else {
        return bare(Ring::words());
    };
    let suggestion =
        |&ring: &Ring| Suggestion::noted(ring.word(), only.sheet.rings.get(ring).to_string());
    Ring::ALL.iter().map(suggestion).collect()
}
