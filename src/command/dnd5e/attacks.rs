//! `attack` and `use`.

use super::blows::{is_bonus, parts};
use super::calls::{self, call};
use super::feature_names::{feature, find_feature, in_effect};
use super::{casting, routine_words};
use crate::command::attackers::{self, Place};
use crate::command::{Args, Context, Order, Reading, offers, who};
use crate::dice::Dice;
use crate::limits;
use crate::model::dnd5e::{Action, Attack, Call, Creature, Dnd5e, Feature, FeatureKind, Targets};
use crate::model::{self, CreatureId};
use crate::rules::dnd5e::{InEffect, leaves_out_user, may_harm};
use crate::words::{Refusal, Slug, refuse, without_repeats};

type Actions = Vec<model::Action<Dnd5e>>;

/// The most times that one command repeats an attack.
const MOST_ATTACKS: u16 = 100;

/// Too many attacks in all are refused here, before any is rolled.
fn must_be_few_enough(attacks: usize) -> Result<(), Refusal> {
    if attacks > limits::ATTACKS {
        refuse!(
            "that would be {attacks} attacks, and one line makes at most {}",
            limits::ATTACKS
        );
    }
    Ok(())
}

/// The N of `xN`.
fn times(args: &mut Args<Dnd5e>, targets: &[CreatureId]) -> Result<u16, Refusal> {
    let times = args.times(MOST_ATTACKS)?.unwrap_or(1);
    must_be_few_enough(targets.len() * usize::from(times))?;
    Ok(times)
}

/// `times` of an action on the same targets. The later ones are not made on a target that the
/// earlier have felled.
fn repeated(
    context: Context<Dnd5e>,
    targets: &[CreatureId],
    times: u16,
    place: Place,
    call: &Call,
    action: impl Fn(Call) -> Action,
) -> Actions {
    let is_any_up = targets
        .iter()
        .filter_map(|&id| context.campaign.roster.get(id))
        .any(|target| target.sheet.hp > 0);
    (0..times)
        .map(|time| {
            model::Action::Game(action(Call {
                while_up: is_any_up && (time > 0 || place == Place::Later),
                ..call.clone()
            }))
        })
        .collect()
}

fn using(
    args: &mut Args<Dnd5e>,
    by: CreatureId,
    feature: &Feature,
    mut targets: Vec<CreatureId>,
    place: Place,
) -> Result<Actions, Refusal> {
    let mut call = call(args, by, &targets);
    let user = args.context.campaign.roster.get(by);
    let is_harmful = feature.needs_targets() && may_harm(args.context.content, &feature.steps);
    if let Some(user) = user.filter(|_| is_harmful && !call.anyway) {
        if leaves_out_user(args.context.content, feature, by, &targets) {
            targets.retain(|&target| target != by);
        }
        args.refuse_own_target(user, &targets)?;
    }
    // In a Multiattack the word could be the start of Spellcasting.
    if !feature.uses_others() && args.flag("spell") {
        call.blow.mark_as_spell();
    }
    calls::turn_mode_on_saves(feature, &mut call);
    if feature.attack().is_some() || feature.uses_others() {
        calls::take_short_riders(args, by, &mut call)?;
    }
    if !feature.is_settled() {
        calls::take_words_for(args, feature, &mut call)?;
        calls::take_last_words_for(args, feature, &mut call)?;
        // `use hit-dice` spends one, where Lay on Hands must be told how much.
        call.amount = call.amount.or((!feature.needs_targets()).then_some(1));
    }
    let times = times(args, &targets)?;
    if let Some(user) = user.filter(|_| feature.uses_others()) {
        call.parts =
            routine_words::take_parts(args, &in_effect(args.context, user), feature)?.into();
    }
    let action = |call| Action::Use {
        by,
        feature: feature.name.clone(),
        targets: targets.as_slice().into(),
        call: Box::new(call),
    };
    Ok(repeated(
        args.context,
        &targets,
        times,
        place,
        &call,
        action,
    ))
}

pub(super) fn attack(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let in_turn = args.who_in_turn()?;
    let attackers = attackers::take(args)?;
    let times_each = args.clone().times(MOST_ATTACKS)?.unwrap_or(1);
    must_be_few_enough(attackers.len() * args.targets.len() * usize::from(times_each))?;
    let actions = attackers::each_in_turn(args, &attackers, |args, attacker, place| {
        attack_by(args, attacker, in_turn.clone(), place)
    });
    actions.map(Order::Act)
}

fn attack_by(
    args: &mut Args<Dnd5e>,
    attacker: &Creature,
    in_turn: Vec<CreatureId>,
    place: Place,
) -> Result<Actions, Refusal> {
    let targets = without_repeats(in_turn.clone());
    args.refuse_own_target(attacker, &targets)?;
    if let Some(bonus) = args.take_any(is_bonus) {
        return typed_attack(args, attacker.id, targets, bonus.text.parse()?, place);
    }
    let in_effect = in_effect(args.context, attacker);
    let first = likeliest_attack(&in_effect, &args.next_words(args.count()));
    let feature = match (args.value("with"), first) {
        (Some(typed), _) => feature(&in_effect, &typed)?,
        (None, Some(first)) => first,
        (None, None) => refuse!(
            "{} has no attack on its sheet: type one, as +5 1d8+3 slashing, or save one with `action {} Sword +5 1d8+3`",
            attacker.name,
            attacker.tag
        ),
    };
    match feature.uses_others() {
        true => using(args, attacker.id, feature, in_turn, place),
        false => using(args, attacker.id, feature, targets, place),
    }
}

/// The first of its actions, unless a word such as `charge` is meant for another.
fn likeliest_attack<'a>(attacker: &InEffect<'a>, words: &[String]) -> Option<&'a Feature> {
    let words: Vec<_> = words.iter().map(Slug::new).collect();
    let attacks = attacker.features().filter(|it| it.attack().is_some());
    attacks.min_by_key(|it| {
        (
            !attacker.heeds_any(it, &words),
            it.kind != FeatureKind::Action,
        )
    })
}

fn typed_attack(
    args: &mut Args<Dnd5e>,
    by: CreatureId,
    targets: Vec<CreatureId>,
    bonus: Dice,
    place: Place,
) -> Result<Actions, Refusal> {
    let mut call = call(args, by, &targets);
    if args.flag("spell") {
        call.blow.mark_as_spell();
    }
    let times = times(args, &targets)?;
    let attack = Attack {
        bonus: bonus.into(),
        hit: parts(args)?.into(),
        ..Attack::default()
    };
    let on = |target| {
        let action = |call| Action::Attack {
            by,
            target,
            attack: attack.clone(),
            call: Box::new(call),
        };
        repeated(args.context, &[target], times, place, &call, action)
    };
    Ok(targets.into_iter().flat_map(on).collect())
}

pub(super) fn use_feature(args: &mut Args<Dnd5e>) -> Reading<Dnd5e> {
    let typed = args.need("the action's name")?.text;
    if let Some(order) = offers::take(args, &typed)? {
        return Ok(order);
    }
    let user = user_of(args, &typed)?;
    let in_effect = in_effect(args.context, user);
    let mut feature = match feature(&in_effect, &typed) {
        Ok(feature) => feature,
        Err(why) => return casting::cast_unless_unknown(args, user, &typed, why),
    };
    if let Some(order) = offers::take_from(args, user.id, &feature.name)? {
        return Ok(order);
    }
    if feature.steps.is_empty() && !user.sheet.spells_cast_by(feature).is_empty() {
        return casting::cast_through(args, user, feature);
    }
    let turn = args.context.campaign.fight.turn;
    if turn.is_some_and(|turn| turn != user.id) && feature.kind == FeatureKind::Action {
        // Out of its turn, Tail means the legendary Tail Attack.
        let is_twin = |twin: &&Feature| {
            twin.kind == FeatureKind::Legendary && twin.name.starts_with(&*feature.name)
        };
        feature = in_effect.features().find(is_twin).unwrap_or(feature);
    }
    let targets = match feature.needs_targets() {
        true if feature.uses_others() => {
            routine_words::put_off_leading_part(args, &in_effect, feature);
            args.who_in_turn()?
        }
        true if feature.steps_with_no_targets().is_some() => {
            args.who_if_named()?.unwrap_or_default()
        }
        true => args.who()?,
        false if !feature.is_settled() => Vec::new(),
        false => args.who_if_named()?.unwrap_or_default(),
    };
    using(args, user.id, feature, targets, Place::First).map(Order::Act)
}

/// Legendary actions, lair actions, reactions, traits and a spell's area come in someone else's turn. So if the acting
/// creature lacks one, and just one other has it, that one needs no `by=`.
fn user_of<'a>(args: &mut Args<'a, Dnd5e>, typed: &str) -> Result<&'a Creature, Refusal> {
    let context = args.context;
    let campaign = context.campaign;
    let comes_out_of_turn = |user: &Creature, feature: &Feature| {
        use FeatureKind::{Lair, Legendary, Reaction};
        let is_a_trait_to_use = feature.kind == FeatureKind::Trait && !feature.steps.is_empty();
        matches!(feature.kind, Legendary | Lair | Reaction)
            || is_a_trait_to_use
            || user.has_by_a_spell(feature)
    };
    let has_it = |user: &&Creature| {
        let is_it = |feature: &Feature| find_feature([feature], typed).is_ok_and(|it| it.is_some());
        let in_effect = in_effect(context, user);
        let mut features = in_effect
            .features()
            .filter(|it| comes_out_of_turn(user, it));
        !user.sheet.is_dead() && features.any(is_it)
    };
    let acting = campaign.acting();
    let acting_has_it =
        acting.is_some_and(|acting| feature(&in_effect(context, acting), typed).is_ok());
    if acting.is_none()
        && let Some(user) = user_between_fights(args, typed)
    {
        return Ok(user);
    }
    match campaign.roster.iter().filter(has_it).collect::<Vec<_>>()[..] {
        [only] if !acting_has_it => {
            let named = args
                .creature_of("by")?
                .and_then(|by| campaign.roster.get(by));
            Ok(named.map_or(only, AsRef::as_ref))
        }
        [first, _, ..] if !acting_has_it && args.peek_value("by").is_none() => {
            let feature = feature(&in_effect(context, first), typed)?;
            if feature.steps.is_empty() && feature.is_automated() {
                // Nobody has it on offer, and the rules say why.
                return Ok(first);
            }
            refuse!("several have {}: say whose with by=WHO", feature.name)
        }
        _ => args.actor(),
    }
}

/// With nobody's turn, what aims at nobody is used by whoever is named or at the cursor:
/// `use hit-dice a`.
fn user_between_fights<'a>(args: &mut Args<'a, Dnd5e>, typed: &str) -> Option<&'a Creature> {
    let context = args.context;
    let named = args
        .peek_one()
        .filter(|_| args.peek_value("by").is_none())?;
    let user = context.campaign.roster.get(named)?;
    let feature = feature(&in_effect(context, user), typed).ok()?;
    if feature.targets != Targets::Itself {
        return None;
    }
    args.take_if(|word| who::one(&context.campaign.roster, &word.text).is_ok());
    Some(user)
}
