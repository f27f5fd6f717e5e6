//! `cast`, and `use` of what casts a spell.

use std::sync::Arc;

use super::calls::{self, call};
use super::feature_names::{find_feature, in_effect};
use super::spell_names::{FoundSpell, find_spell, take_name, take_rest_of_name};
use crate::command::{Args, Context, Reading, offers, one};
use crate::model::dnd5e::{
    Action, Aim, Cast, Cost, Creature, Damage, Dnd5e, Feature, Fill, Spell, Step,
};
use crate::model::{self, CreatureId};
use crate::rules::dnd5e::may_harm;
use crate::words::{Refusal, Text, Word, listed, refuse, search};

pub(super) const USAGE: &str = "SPELL [WHO] [by=WHO] [level=N] [free] [CHOICE]";

pub(super) fn cast(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let typed = take_name(args)?;
    match offers::take(args, &typed)? {
        Some(order) => Ok(order),
        None => {
            let caster = args.actor()?;
            let found = find_spell(args.context, Some(caster), &typed)?;
            casting(args, caster, found, None)
        }
    }
}

/// For `use` of a name that is no feature's. `why` is the refusal if it is no spell's either.
pub(super) fn cast_unless_unknown(
    args: &mut Args<Dnd5e>,
    caster: &Creature,
    typed: &str,
    why: Refusal,
) -> Reading<Dnd5e> {
    let is_ambiguous = find_feature(in_effect(args.context, caster).features(), typed).is_err();
    let name = take_rest_of_name(args, typed.into());
    match find_spell(args.context, Some(caster), &name) {
        Ok(found) if !is_ambiguous => casting(args, caster, found, None),
        _ => Err(why),
    }
}

/// If the feature has several spells, the next word says which.
pub(super) fn cast_through(
    args: &mut Args<Dnd5e>,
    caster: &Creature,
    feature: &Feature,
) -> Reading<Dnd5e> {
    let names = caster.sheet.spells_cast_by(feature);
    let by_name = || names.iter().map(|&name| (name, name));
    let next = args.peek().map(|word| search(&word.text, by_name()));
    let name = match (next.transpose()?.flatten(), &names[..]) {
        (Some(name), _) => take_name(args).map(|_| name)?,
        (None, [only]) => only,
        (None, _) => refuse!("{} casts {}: say which", feature.name, listed(names, "or")),
    };
    let found = find_spell(args.context, Some(caster), name)?;
    let through = (!feature.has_spell_list).then(|| feature.name.clone());
    casting(args, caster, found, through)
}

/// The GM may name the type of damage that a spell deals unless told otherwise, which changes nothing.
fn pass_over_usual_damage_type(args: &mut Args<Dnd5e>, steps: &[Step]) {
    let harmful = match steps {
        [Step::Save(save), ..] => &save.fail[..],
        [Step::Attack(attack), ..] => &attack.hit[..],
        _ => steps,
    };
    if let [Damage(_, Some(usual))] = Step::usual_damage(harmful)[..] {
        args.flag(usual.word());
    }
}

fn casting(
    args: &mut Args<Dnd5e>,
    caster: &Creature,
    FoundSpell { spell, is_own }: FoundSpell,
    through: Option<Text>,
) -> Reading<Dnd5e> {
    if let Some(order) = offers::take_from(args, caster.id, &spell.name)? {
        return Ok(order);
    }
    let payment = offers::payment(args)?;
    let mut call = call(args, caster.id, &[]);
    call.blow.is_willing = args.flag("willing");
    calls::turn_mode_on_saves(&*spell, &mut call);
    calls::take_facts(args, Spell::facts(&spell), &mut call);
    calls::take_words_for(args, &*spell, &mut call)?;
    let targets = match is_self_only(args.context, caster, &spell, through.as_ref()) {
        true => args.who_if_named()?.unwrap_or_else(|| vec![caster.id]),
        false => targets(args, caster, &spell, call.anyway)?,
    };
    if let Some(number) = args.peek().filter(|word| word.text.parse::<u8>().is_ok()) {
        refuse!(
            "\"{0}\" does not fit; for a higher slot, write level={0}",
            number.text
        );
    }
    pass_over_usual_damage_type(args, &spell.steps);
    calls::take_last_words_for(args, &*spell, &mut call)?;
    one(model::Action::Game(Action::Cast(Box::new(Cast {
        by: caster.id,
        spell: spell.name.clone(),
        own: is_own.then(|| Arc::clone(&spell)),
        targets,
        payment,
        through,
        call,
    }))))
}

/// Whether the caster has no way of casting it on another, so that it needs no WHO.
fn is_self_only(
    context: Context<Dnd5e>,
    caster: &Creature,
    spell: &Spell,
    through: Option<&Text>,
) -> bool {
    let mut entries = in_effect(context, caster).entries_for(&spell.name);
    if let Some(feature) = through {
        entries.retain(|known| known.cost == Cost::Through(feature.clone()));
    }
    !entries.is_empty() && entries.iter().all(|known| known.variation.self_only)
}

fn targets(
    args: &mut Args<Dnd5e>,
    caster: &Creature,
    spell: &Spell,
    anyway: bool,
) -> Result<Vec<CreatureId>, Refusal> {
    let is_out_of_its_moment = spell.only_answers() && !anyway;
    if calls::form_types(&spell.steps).is_some() && spell.needs_nobody() {
        return Ok(Vec::new());
    }
    if !spell.needs_targets() || is_out_of_its_moment {
        let named = args.who_if_named()?.unwrap_or_default();
        if spell.targets == Aim::Itself && named.iter().any(|&who| who != caster.id) {
            refuse!(
                "{} is on its caster alone: name no target, or say who casts it with by=WHO",
                spell.name
            );
        }
        return Ok(named);
    }
    let is_implied = args.has_implied();
    let goes_round = |step: &Step| matches!(step, Step::Darts(..) | Step::Rays(..));
    let targets = match spell.steps.iter().any(goes_round) {
        true => args.who_in_turn()?,
        false => args.who()?,
    };
    // A caster may stand in its own Fireball, but only if the GM says so.
    if is_implied && may_harm(args.context.content, &spell.steps) {
        args.refuse_own_target(caster, &targets)?;
    }
    Ok(targets)
}
