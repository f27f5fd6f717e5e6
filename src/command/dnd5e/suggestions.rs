//! What completion offers in 5e's commands.

use std::sync::Arc;

use super::feature_names::{feature, in_effect, is_usable};
use super::routine_words::has_options;
use super::spell_names::{
    all_names, find_spell, listed_names, name_key, spell_headings, words_in_name,
};
use super::spell_search::words_of;
use crate::command::complete::{Slot, Suggestion, Typing, bare, creatures};
use crate::command::offers;
use crate::dice::Dice;
use crate::model::dnd5e::{
    Ability, Creature, DamageType, Dnd5e, Feature, FeatureKind, Fill, Skill, Spell, Step, wording,
};
use crate::rules::dnd5e::{InEffect, may_harm};
use crate::words::{Slug, Text, Word, fold};

type Line<'a> = Typing<'a, Dnd5e>;

/// `+4, 1d6+2 slashing`.
fn in_brief(feature: &Feature) -> String {
    let with_damage = |lead: String, steps: &[Step]| {
        wording::joined([lead, wording::damage(&Step::usual_damage(steps))])
    };
    match feature.steps.first() {
        Some(Step::Attack(attack)) => {
            with_damage(format!("{:+}", attack.bonus.bonus()), &attack.hit)
        }
        Some(Step::Save(save)) => wording::save(save, ""),
        _ if !feature.summary.is_empty() => feature.summary.to_string(),
        Some(_) => wording::steps(&feature.steps),
        None => feature.manual.to_string(),
    }
}

/// Those that are spent come last.
fn features_of(user: &InEffect, is_wanted: impl Fn(&Feature) -> bool) -> Vec<Suggestion> {
    let is_spent = |feature: &Feature| user.uses_left(feature) == Some(0);
    let usable = user.features().filter(is_usable);
    let mut features: Vec<_> = usable.filter(|it| is_wanted(it)).collect();
    features.sort_by_key(|it| is_spent(it));
    let suggestion = |feature: &Feature| match is_spent(feature) {
        true => Suggestion::noted(Slug::new(&feature.name), "spent"),
        false => Suggestion::noted(Slug::new(&feature.name), in_brief(feature)),
    };
    features.into_iter().map(suggestion).collect()
}

/// For `use`: the user's own actions, and then what is on offer.
pub(super) fn actions(typing: &Line) -> Vec<Suggestion> {
    let mut all = Vec::new();
    if let Some(user) = typing.user() {
        // A Parry can be taken only while it is on offer.
        let waits_for_an_offer = |it: &Feature| {
            it.steps.is_empty() && it.is_automated() && user.sheet.spells_cast_by(it).is_empty()
        };
        let user = in_effect(typing.context, user);
        all = features_of(&user, |it| !waits_for_an_offer(it));
    }
    all.extend(offers::suggestions(typing, |_| true));
    all
}

/// For `action`, which changes one.
pub(super) fn actions_of_subject(typing: &Line) -> Vec<Suggestion> {
    let subject = typing.subjects().next();
    let owner = subject.map(|it| in_effect(typing.context, it));
    owner.map_or(Vec::new(), |owner| features_of(&owner, |_| true))
}

pub(super) fn attack_values(typing: &Line, key: &str) -> Vec<Suggestion> {
    let Some(attacker) = typing.actor().filter(|_| key == "with") else {
        return Vec::new();
    };
    let attacks = |it: &Feature| it.attack().is_some() || it.uses_others();
    features_of(&in_effect(typing.context, attacker), attacks)
}

pub(super) fn action_values(typing: &Line, key: &str) -> Vec<Suggestion> {
    match key {
        "kind" => bare(FeatureKind::words()),
        "makes" => actions_of_subject(typing),
        _ => Vec::new(),
    }
}

fn feature_being_used<'a>(typing: &Line<'a>) -> Option<&'a Feature> {
    let user = in_effect(typing.context, typing.user()?);
    feature(&user, typing.words.first()?).ok()
}

fn aimed_at<'a>(typing: &Line<'a>, steps: &[Step]) -> Vec<&'a Creature> {
    match may_harm(typing.context.content, steps) {
        true => creatures::targets(typing),
        false => creatures::friends(typing),
    }
}

pub(super) fn targets_of_action<'a>(typing: &Line<'a>) -> Vec<&'a Creature> {
    match feature_being_used(typing) {
        Some(feature) if feature.uses_others() => creatures::targets(typing),
        Some(feature) if feature.needs_targets() => aimed_at(typing, &feature.steps),
        Some(_) => Vec::new(),
        None => creatures::anyone(typing),
    }
}

/// A Multiattack's options, and what the GM may say of this user.
fn words_for(user: &InEffect, action: Option<&Feature>) -> Vec<Suggestion> {
    let routine = action.filter(|it| has_options(it));
    let options = routine
        .map(|it| user.words_of_routine(it))
        .unwrap_or_default();
    let options = options.iter().map(Slug::new).collect();
    [
        noted(options, "an option of the Multiattack"),
        noted(user.facts(), "a fact that only you can state"),
        noted(user.riders(), "takes it without waiting for its offer"),
    ]
    .concat()
}

pub(super) fn words_of_attack(typing: &Line) -> Vec<Suggestion> {
    let mut all = damage_types(typing);
    if let Some(attacker) = typing.actor() {
        let attacker = in_effect(typing.context, attacker);
        let with = typing.value("with");
        let action = with.and_then(|typed| feature(&attacker, typed).ok());
        all.extend(words_for(&attacker, action));
    }
    all
}

pub(super) fn words_of_action(typing: &Line) -> Vec<Suggestion> {
    let Some((user, action)) = typing.user().zip(feature_being_used(typing)) else {
        return Vec::new();
    };
    let mut all = spells_with_levels(typing, user.sheet.spells_cast_by(action));
    all.extend(bare(action.choices()));
    all.extend(words_for(&in_effect(typing.context, user), Some(action)));
    all
}

fn noted(words: Vec<Slug>, note: &str) -> Vec<Suggestion> {
    let suggestion = |word| Suggestion::noted(word, note);
    words.into_iter().map(suggestion).collect()
}

/// Only straight after an amount.
pub(super) fn damage_types(typing: &Line) -> Vec<Suggestion> {
    match typing.words.last() {
        Some(last) if Dice::is_attempt(last) && !last.starts_with('+') => bare(DamageType::words()),
        _ => Vec::new(),
    }
}

/// The figure that follows a save's ability is its DC, which has no type.
pub(super) fn damage_types_of_save(typing: &Line) -> Vec<Suggestion> {
    match typing.after_slots() {
        [] => Vec::new(),
        _ => damage_types(typing),
    }
}

pub(super) fn abilities(_: &Line) -> Vec<Suggestion> {
    bare(Ability::words())
}

pub(super) fn abilities_and_skills(typing: &Line) -> Vec<Suggestion> {
    let skill = |it: &Skill| Suggestion::noted(it.word(), it.ability().word().to_uppercase());
    let mut all = abilities(typing);
    all.extend(Skill::ALL.iter().map(skill));
    all
}

pub(super) fn spells_with_levels(typing: &Line, names: Vec<&Text>) -> Vec<Suggestion> {
    let headings = spell_headings(typing.context, &names);
    let suggestion = |(name, heading)| Suggestion::noted(Slug::new(name), heading);
    names.into_iter().zip(headings).map(suggestion).collect()
}

/// The caster's list, and the other spells only when none on it starts as typed.
fn spells_of(typing: &Line, caster: Option<&Creature>) -> Vec<Suggestion> {
    let key = fold(typing.begun);
    let is_begun = |name: &&Text| name_key(name).starts_with(&key);
    let mut names = listed_names(caster);
    if !names.iter().any(is_begun) {
        names = all_names(typing.context, None);
    }
    names.retain(is_begun);
    spells_with_levels(typing, names)
}

pub(super) fn spell_slot() -> Slot<Dnd5e> {
    let suggest = |typing: &Line| {
        let mut all = offers::suggestions(typing, |offer| offer.is_spell);
        all.extend(spells_of(typing, typing.actor()));
        all
    };
    Slot::Name {
        suggest,
        length: words_in_name,
    }
}

/// For `concentrate`.
pub(super) fn spells_of_subject(typing: &Line) -> Vec<Suggestion> {
    let mut all = spells_of(typing, typing.subjects().next());
    all.push(Suggestion::noted("none", "only ends its concentration"));
    all
}

fn spell_being_cast(typing: &Line) -> Option<Arc<Spell>> {
    let count = words_in_name(typing.context, &typing.words);
    let name = typing.words.get(..count)?.join(" ");
    let found = find_spell(typing.context, typing.actor(), &name).ok()?;
    Some(found.spell)
}

pub(super) fn targets_of_spell<'a>(typing: &Line<'a>) -> Vec<&'a Creature> {
    match spell_being_cast(typing) {
        Some(spell) if spell.needs_targets() => aimed_at(typing, &spell.steps),
        _ => Vec::new(),
    }
}

pub(super) fn words_of_spell(typing: &Line) -> Vec<Suggestion> {
    spell_being_cast(typing).map_or(Vec::new(), |spell| bare(words_of(&spell)))
}
