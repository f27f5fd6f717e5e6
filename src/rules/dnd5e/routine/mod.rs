//! Running a Multiattack, or another action that is made of actions.

pub(super) mod hits;
mod part;
mod plan;

use std::borrow::Cow;

use self::part::Part;
use self::plan::Slot;
use super::{Cx, InEffect, triggers};
use crate::model::dnd5e::{
    Action, CHARGE, Call, Clause, Feature, FeatureKind, Kind, Sequence, Step, sequences,
};
use crate::model::{CreatureId, SharedList};
use crate::rules::Flow;
use crate::words::{refuse, without_repeats};

/// Refuses, before anything is paid, a routine that cannot have a part that the GM has named, or
/// the only part that it has. Any other part is left out at its own moment.
pub(super) fn must_be_possible(
    cx: &Cx,
    user: &InEffect,
    whole: &Feature,
    targets: &[CreatureId],
    call: &Call,
) -> Flow {
    let sequences = sequences(&whole.steps);
    if call.parts.is_empty() && matches!(&sequences[..], [only] if has_several_parts(only)) {
        return Ok(());
    }
    let sequence = plan::choose(user, &sequences, call)?;
    let slots = plan::slots(user, sequence, call).unwrap_or_default();
    let mut call = call.clone();
    call.blow.name = whole.name.clone();
    call.blow.reaction |= whole.kind == FeatureKind::Reaction;
    if let [only] = &slots[..]
        && !only.is_offered
    {
        let named = if only.aim.is_empty() {
            targets
        } else {
            &only.aim
        };
        part::first_possible(cx, user, &only.options, named, &call)?;
    }
    let named = slots.iter().filter(|slot| slot.is_named);
    for name in named.flat_map(|slot| &slot.options) {
        Part::find(user, name, &whole.name)?.must_be_affordable(cx, user, &call)?;
    }
    Ok(())
}

fn has_several_parts(sequence: &[Clause]) -> bool {
    let counts = sequence.iter().map(Clause::usual_count);
    counts.map(usize::from).sum::<usize>() > 1
}

/// `steps` are a `Routine`, or a run of `Use`.
pub(super) fn queue(cx: &mut Cx, targets: &[CreatureId], steps: &[Step], whole: &Call) -> Flow {
    let Some(by) = whole.blow.owner() else {
        refuse!("{} uses a feature, but is nobody's", whole.blow.name);
    };
    let user = cx.get(by)?;
    let user = cx.in_effect(&user);
    let sequences = sequences(steps);
    let sequence = with_counts(cx, &user, plan::choose(&user, &sequences, whole)?)?;
    let mut slots = plan::slots(&user, &sequence, whole).unwrap_or_default();
    if sequence.contains(&Clause::Apart) {
        offer_those_without_a_target(cx, &mut slots, targets);
    }

    let mut call = whole.clone();
    call.parts.clear();
    call.far = call
        .far
        .or(sequence.contains(&Clause::Afar).then_some(true));
    call.counts_hits = sequence.iter().any(|it| matches!(it, Clause::OnHits(..)));
    // A trigger is in the chain already.
    if call.blow.cause.take().is_none() {
        match triggers::longer_chain(cx, by, &call.blow.name) {
            Some(chain) => call.blow.chain = chain,
            None => return Ok(()),
        }
    }
    queue_slots(cx, &user, slots, targets, &call);
    for clause in sequence.iter() {
        if let Clause::OnHits(_, attacks, _) = clause {
            hits::take(cx, by, attacks);
            let call = Call {
                parts: SharedList::default(),
                while_up: whole.while_up || are_up(cx, targets),
                ..whole.clone()
            };
            cx.then(later(by, clause.clone(), targets, call));
        }
    }
    Ok(())
}

/// Rolls how many attacks it makes, or counts its heads.
fn with_counts<'s>(
    cx: &mut Cx,
    user: &InEffect,
    sequence: &'s Sequence,
) -> Flow<Cow<'s, Sequence>> {
    let mut counted = Cow::Borrowed(sequence);
    for (place, clause) in sequence.iter().enumerate() {
        let count = match clause {
            Clause::Rolls(dice, name) => {
                let what = format!("{}'s {name} attacks", user.creature.name);
                cx.amount(Kind::Die, user.creature.id, &what, dice)?
            }
            Clause::ForEach(pool, usual, _) => {
                user.pool(pool).map_or((*usual).into(), |it| it.count)
            }
            _ => continue,
        };
        counted.to_mut()[place] =
            Clause::Makes(count.try_into().unwrap_or(u8::MAX), clause.names().to_vec());
    }
    Ok(counted)
}

fn offer_those_without_a_target(cx: &mut Cx, slots: &mut [Slot], targets: &[CreatureId]) {
    let to_aim = |slot: &&mut Slot| slot.aim.is_empty() && !slot.is_offered;
    let named = without_repeats(targets.to_vec()).len();
    for slot in slots.iter_mut().filter(to_aim).skip(named) {
        slot.is_offered = true;
        if let Some(name) = slot.options.first() {
            cx.say(format_args!("{name} needs another target"));
        }
    }
}

fn are_up(cx: &Cx, targets: &[CreatureId]) -> bool {
    let is_up = |&target: &CreatureId| cx.get(target).is_ok_and(|it| it.sheet.hp > 0);
    targets.iter().all(is_up)
}

fn later(by: CreatureId, clause: Clause, targets: &[CreatureId], call: Call) -> Action {
    Action::Clause {
        by,
        clause,
        targets: targets.into(),
        call: Box::new(call),
    }
}

/// Parts with one target go round the targets in turn.
fn queue_slots(
    cx: &mut Cx,
    user: &InEffect,
    slots: Vec<Slot>,
    targets: &[CreatureId],
    call: &Call,
) {
    let by = user.creature.id;
    let mut in_turn = targets.to_vec();
    let mut said = call.blow.said.clone();
    for slot in slots {
        if slot.is_offered {
            let offers = Clause::Offers(slot.options);
            cx.then(later(by, offers, targets, call.clone()));
            continue;
        }
        let usual = slot.options.first();
        let usual = usual.and_then(|name| Part::find(user, name, &call.blow.name).ok());
        let has_one_target = usual.as_ref().is_some_and(Part::has_one_target);
        let mut named = slot.aim;
        if named.is_empty() && usual.as_ref().is_some_and(|it| it.is_for_its_user(cx)) {
            named.push(by);
        } else if named.is_empty() {
            named = without_repeats(in_turn.clone());
            if has_one_target && !in_turn.is_empty() {
                in_turn.rotate_left(1);
            }
        }
        let struck = match has_one_target {
            true => named.get(..1).unwrap_or_default(),
            false => &named,
        };
        let mut call = Call {
            while_up: call.while_up || are_up(cx, struck),
            ..call.clone()
        };
        call.blow.said.clone_from(&said);
        if usual.as_ref().is_some_and(|it| it.uses_up_a_charge(&said)) {
            said.to_mut().retain(|word| *word != *CHARGE);
        }
        cx.then(match usual.filter(Part::is_sure) {
            Some(part) => part.action(by, struck, call),
            None => later(by, Clause::Makes(1, slot.options), &named, call),
        });
    }
}

/// A clause that has waited for its moment.
pub(super) fn run(
    cx: &mut Cx,
    by: CreatureId,
    clause: &Clause,
    targets: &[CreatureId],
    call: &Call,
) -> Flow {
    let user = cx.get(by)?;
    let user = cx.in_effect(&user);
    match clause {
        Clause::Offers(options) => part::offer(cx, &user, options, call),
        Clause::OnHits(count, attacks, then) => {
            let hit = hits::at_least(*count, &hits::take(cx, by, attacks));
            part::follow_hits(cx, &hit, then, call)
        }
        _ => part::make(cx, &user, clause.names(), targets, call),
    }
}
