//! What the GM says of an attack, a use or a casting, besides whom it is aimed at.

use std::sync::Arc;

use super::blows::blow;
use super::feature_names::in_effect;
use crate::command::args::{figure, is_dice};
use crate::command::recruit::Name;
use crate::command::{Args, profile_search};
use crate::dice::Mode;
use crate::limits;
use crate::model::dnd5e::{
    Call, CreatureType, DamageType, Dnd5e, Figure, Fill, Form, Part, Step, Summoned, Summons, Walk,
};
use crate::model::{CreatureId, Side};
use crate::words::{Refusal, Slug, Word, pick, search};

pub(super) fn mode(args: &mut Args<Dnd5e>) -> Option<Mode> {
    let advantage = args.flag("adv") | args.flag("advantage");
    let disadvantage = args.flag("dis") | args.flag("disadvantage");
    (args.flag("plain").then_some(Mode::Plain))
        .or((advantage || disadvantage).then(|| Mode::of(advantage, disadvantage)))
}

/// Its facts are those that any in it can have.
pub(super) fn call(args: &mut Args<Dnd5e>, by: CreatureId, targets: &[CreatureId]) -> Call {
    let far = args.flag("far").then_some(true);
    let near = args.flag("near").then_some(false);
    let mut call = Call {
        mode: mode(args),
        far: far.or(near),
        anyway: args.flag("anyway"),
        blow: blow(args),
        ..Call::default()
    };
    let context = args.context;
    let involved = [by].into_iter().chain(targets.iter().copied());
    for creature in involved.filter_map(|id| context.campaign.roster.get(id)) {
        let in_effect = in_effect(context, creature);
        take_facts(args, in_effect.facts(), &mut call);
        // Finding the smites means reading spells, so that waits for a word that could be one.
        if creature.id == by && args.peek().is_some() {
            take_facts(args, in_effect.riders(), &mut call);
        }
    }
    call
}

/// `adv` and `dis` are for the attacks of some rules, or if they make none, for their saves.
pub(super) fn turn_mode_on_saves(rules: &(impl Walk + Clone), call: &mut Call) {
    let may_attack = |step: &Step| {
        matches!(
            step,
            Step::Attack(_)
                | Step::Rays(..)
                | Step::WeaponAttack(_)
                | Step::Use(..)
                | Step::Routine(_)
        )
    };
    if call.mode.is_some() && !has_part(rules, may_attack) {
        call.blow.save_mode = call.mode;
    }
}

/// The words that the traits of these creatures ask about, if the GM has said any.
pub(super) fn take_facts_of(args: &mut Args<Dnd5e>, who: &[CreatureId]) -> Vec<Slug> {
    let context = args.context;
    let mut stated = Call::default();
    for creature in who.iter().filter_map(|&id| context.campaign.roster.get(id)) {
        take_facts(args, in_effect(context, creature).facts(), &mut stated);
    }
    stated.blow.said.to_vec()
}

pub(super) fn take_facts(args: &mut Args<Dnd5e>, facts: Vec<Slug>, call: &mut Call) {
    for fact in facts {
        let is_a_damage_type =
            args.follows_dice(&fact) && DamageType::words().contains(&fact.to_string());
        if !is_a_damage_type && args.take_any(|word| word.is(&fact)).is_some() {
            call.blow.said.push(fact);
        }
    }
}

/// Once all else has been read, the start of a rider's name serves: `sneak`.
pub(super) fn take_short_riders(
    args: &mut Args<Dnd5e>,
    by: CreatureId,
    call: &mut Call,
) -> Result<(), Refusal> {
    let context = args.context;
    let attacker = context
        .campaign
        .roster
        .get(by)
        .filter(|_| args.peek().is_some());
    let riders = attacker
        .map(|it| in_effect(context, it).riders())
        .unwrap_or_default();
    for typed in args.next_words(riders.len()) {
        if let Some(rider) = search(&typed, riders.iter().zip(&riders))? {
            args.take_any(|word| word.text == typed);
            call.blow.said.push(rider.clone());
        }
    }
    Ok(())
}

/// What may stand anywhere in the line: a choice in full, and how many.
pub(super) fn take_words_for(
    args: &mut Args<Dnd5e>,
    rules: &impl Fill,
    call: &mut Call,
) -> Result<(), Refusal> {
    let choices = rules.choices();
    let is_a_choice = |word: &str| choices.contains(&Slug::new(word));
    let chosen = args.take_last(|word| is_a_choice(&word.text));
    call.choice = chosen.map(|word| Slug::new(word.text));
    if rules.open_figures().contains(&Figure::Typed) {
        let number = args.take_any(is_dice);
        let number = number.map(|word| figure("the amount", &word.text, 0..=u16::MAX));
        call.amount = number.transpose()?.or(args.times(u16::MAX)?);
    } else if has_part(rules, |step| matches!(step, Step::Summons(_))) {
        call.amount = args.times(limits::PER_CREATURE as u16)?;
    }
    Ok(())
}

/// What follows WHO: the start of a choice, or the name of a form.
pub(super) fn take_last_words_for(
    args: &mut Args<Dnd5e>,
    rules: &impl Fill,
    call: &mut Call,
) -> Result<(), Refusal> {
    if args.peek().is_none() {
        return Ok(());
    }
    let choices = rules.choices();
    if form_types(rules).is_some() {
        call.form = Some(Arc::new(form(args)?));
    } else if call.choice.is_none() && !choices.is_empty() {
        let typed = args.need("the choice")?.text;
        call.choice = Some(pick("choice", &typed, choices.iter().zip(&choices))?.clone());
    }
    Ok(())
}

/// If the GM must name a creature, the types that it may have. With no types, any serves.
pub(super) fn form_types(rules: &(impl Walk + Clone)) -> Option<Vec<CreatureType>> {
    let mut allowed: Option<Vec<CreatureType>> = None;
    rules.clone().walk(&mut |part| {
        let Part::Steps(steps) = part else { return };
        for types in steps.iter().filter_map(types_of_form) {
            allowed.get_or_insert_default().extend(types);
        }
    });
    allowed
}

fn types_of_form(step: &Step) -> Option<&[CreatureType]> {
    match step {
        Step::Transforms(terms) if terms.into.is_none() => Some(&terms.types),
        Step::Summons(Summons {
            creature: Summoned::Chosen(types),
            ..
        }) => Some(types),
        _ => None,
    }
}

fn has_part(rules: &(impl Walk + Clone), is_wanted: impl Fn(&Step) -> bool) -> bool {
    let mut is_found = false;
    rules.clone().walk(&mut |part| {
        is_found |= matches!(part, Part::Steps(steps) if steps.iter().any(&is_wanted));
    });
    is_found
}

fn form(args: &mut Args<Dnd5e>) -> Result<Form, Refusal> {
    let words: Vec<_> = std::iter::from_fn(|| args.take())
        .map(|it| it.text)
        .collect();
    let name = Name {
        text: words.join(" ").into(),
        quoted: false,
    };
    match profile_search::look_up(args.context, &name, Side::Foe)? {
        Some(creature) => Ok(Form {
            name: creature.name,
            sheet: creature.sheet,
        }),
        None => Err(Refusal::new(profile_search::not_found(
            args.context,
            &name.text,
        )?)),
    }
}
