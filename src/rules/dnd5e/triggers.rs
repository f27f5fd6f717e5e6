//! Setting off triggers: finding those that are due, offering the optional ones, and stopping loops.

use super::in_effect::Table;
use super::predicates::Situation;
use super::{Cx, InEffect, features, steps};
use crate::limits;
use crate::model::dnd5e::{
    Blow, Call, Cause, Change, Condition, Event, Feature, Harm, Step, Taken, Trigger, wording,
};
use crate::model::{CreatureId, Offer, Tone, TriggerId};
use crate::rules::Flow;

/// A trigger, with the feature or the condition that has it.
#[derive(Clone, Copy)]
pub(super) struct Owned<'a> {
    pub name: &'a str,
    pub trigger: &'a Trigger,
    pub feature: Option<&'a Feature>,
    held: Option<&'a Condition>,
}

/// A trigger whose event has come and whose predicates hold.
pub(super) struct Due<'a> {
    pub owned: Owned<'a>,
    cause: Cause,
}

impl<'a> InEffect<'a> {
    pub(super) fn triggers(&self) -> impl Iterator<Item = Owned<'a>> {
        let of_features = self.features().flat_map(|feature| {
            feature.triggers.iter().map(move |trigger| Owned {
                name: &feature.name,
                trigger,
                feature: Some(feature),
                held: None,
            })
        });
        let of_conditions = self.givers.iter().flat_map(|giver| {
            giver.effects.triggers.iter().map(|trigger| Owned {
                name: giver.name,
                trigger,
                feature: None,
                held: giver.held,
            })
        });
        of_features.chain(of_conditions)
    }

    /// The triggers that would change what is happening, each with its change.
    pub(super) fn changes(&self, event: Event, situation: Situation) -> Vec<(Due<'a>, &'a Change)> {
        let due = self.due(self.triggers(), event, situation).into_iter();
        let with_change = due.filter_map(|due| {
            let change = due.owned.trigger.change.as_ref()?;
            Some((due, change))
        });
        with_change.collect()
    }

    fn due(
        &self,
        triggers: impl Iterator<Item = Owned<'a>>,
        event: Event,
        situation: Situation,
    ) -> Vec<Due<'a>> {
        if self.creature.sheet.is_dead() && event != Event::Dies {
            return Vec::new();
        }
        let amounts = situation.harm.iter().map(|&Harm(amount, _)| amount);
        let cause = Cause {
            event: Some(event),
            owner: self.creature.id,
            other: situation.other.map(|other| other.id),
            damage: amounts.fold(0, u32::saturating_add),
        };
        triggers
            .filter(|owned| owned.trigger.on == event)
            .filter(|owned| self.all_hold(&owned.trigger.when, situation))
            .map(|owned| Due { owned, cause })
            .collect()
    }
}

/// Sets off a creature's triggers for an event, apart from those that make a change. The rule that
/// knows what the change means takes those, with [`InEffect::changes`] and [`take`].
pub(super) fn set_off(cx: &mut Cx, owner: &InEffect, event: Event, situation: Situation) -> Flow {
    take_all(cx, owner.due(owner.triggers(), event, situation))
}

/// For an event with no blow in hand.
pub(super) fn set_off_for(cx: &mut Cx, who: CreatureId, event: Event) -> Flow {
    let creature = cx.get(who)?;
    set_off(cx, &cx.in_effect(&creature), event, Situation::default())
}

/// For an event of one instance of a condition. The other creature is its source.
pub(super) fn set_off_condition(
    cx: &mut Cx,
    who: CreatureId,
    held: &Condition,
    event: Event,
) -> Flow {
    let triggers: Vec<_> = triggers_of(cx.table(), held)
        .filter(|owned| owned.trigger.on == event)
        .collect();
    if triggers.is_empty() {
        return Ok(());
    }
    let bearer = cx.get(who)?;
    let source = held.source.and_then(|source| cx.get(source).ok());
    let situation = Situation {
        other: source.as_deref(),
        ..Situation::default()
    };
    let due = cx
        .in_effect(&bearer)
        .due(triggers.into_iter(), event, situation);
    take_all(cx, due)
}

fn triggers_of<'a>(table: Table<'a>, held: &'a Condition) -> impl Iterator<Item = Owned<'a>> {
    let triggers = table.effects_of(held).flat_map(|effects| &effects.triggers);
    triggers.map(move |trigger| Owned {
        name: table.name_of(held),
        trigger,
        feature: None,
        held: Some(held),
    })
}

fn take_all(cx: &mut Cx, due: Vec<Due>) -> Flow {
    for due in due {
        if due.owned.trigger.change.is_none() {
            let outcome = match due.owned.trigger.taken {
                Taken::Offered => {
                    wording::steps(due.steps_to_aim().unwrap_or(&due.owned.trigger.steps))
                }
                _ => String::new(),
            };
            take(cx, &due, &outcome)?;
        }
    }
    Ok(())
}

impl Due<'_> {
    /// The steps of its feature, if those are what it runs.
    fn steps_to_aim(&self) -> Option<&[Step]> {
        let Owned {
            trigger, feature, ..
        } = self.owned;
        let is_bare = trigger.steps.is_empty() && trigger.change.is_none();
        feature.filter(|_| is_bare).map(|feature| &*feature.steps)
    }

    pub fn is_affordable(&self, cx: &Cx) -> bool {
        let can_use = |feature| features::must_be_usable(cx, self.cause.owner, feature).is_ok();
        self.owned.feature.is_none_or(can_use)
    }
}

/// Makes a trigger happen, unless it is only on offer or cannot be paid for. Returns whether it did.
///
/// `outcome` is what would come of it, in a few words.
pub(super) fn take(cx: &mut Cx, due: &Due, outcome: &str) -> Flow<bool> {
    let Owned {
        name,
        trigger,
        feature,
        ..
    } = due.owned;
    let owner = due.cause.owner;
    if !due.is_affordable(cx) {
        return Ok(false);
    }
    let mut targets = Vec::new();
    if trigger.taken == Taken::Offered {
        let costs = feature.into_iter().flat_map(Feature::costs);
        let offer = Offer {
            who: owner,
            name: name.into(),
            outcome: outcome.into(),
            needs_targets: due.steps_to_aim().is_some()
                && feature.is_some_and(Feature::needs_targets),
            spends: costs.map(|(pool, _)| pool).collect(),
        };
        match cx.offer(offer) {
            Some(named) => targets = named,
            None => return Ok(false),
        }
    }
    let Some(chain) = longer_chain(cx, owner, name) else {
        return Ok(false);
    };
    let paid = match feature {
        Some(feature) => features::pay(cx, owner, feature)?,
        None => String::new(),
    };
    if trigger.change.is_some() {
        cx.tell(
            Tone::Good,
            format_args!("{} uses {name}{paid}: {outcome}", cx.name(owner)),
        );
    } else if trigger.taken != Taken::Always || !paid.is_empty() {
        cx.say(format_args!("{} uses {name}{paid}", cx.name(owner)));
    }
    if targets.is_empty() {
        targets.push(owner);
    }
    let steps = due.steps_to_aim().unwrap_or(&trigger.steps);
    let call = Call {
        blow: blow_of(due, chain),
        ..Call::default()
    };
    steps::queue(cx, &targets, steps, &call)?;
    Ok(true)
}

/// A feature's steps are its owner's doing, and a condition's are its source's.
fn blow_of(due: &Due, chain: Vec<TriggerId>) -> Blow {
    let Owned {
        name,
        feature,
        held,
        ..
    } = due.owned;
    let by = match feature {
        Some(_) => Some(due.cause.owner),
        None => held.and_then(|held| held.source),
    };
    Blow {
        by,
        name: name.into(),
        cause: Some(due.cause),
        chain,
        magical: feature.is_some_and(|feature| feature.magical),
        tie: held
            .and_then(|held| held.tie)
            .filter(|_| due.cause.event != Some(Event::Ends)),
        ..Blow::default()
    }
}

/// The chain that has led here, with one more link. `None` if that makes a loop, which is logged.
pub(super) fn longer_chain(cx: &mut Cx, owner: CreatureId, name: &str) -> Option<Vec<TriggerId>> {
    let link = TriggerId(owner, name.into());
    let loop_start = cx.chain.iter().position(|earlier| *earlier == link);
    let mut chain = cx.chain.clone();
    chain.push(link);
    if loop_start.is_none() && chain.len() <= limits::CHAIN {
        return Some(chain);
    }
    let links = chain.iter().skip(loop_start.unwrap_or(0));
    let names: Vec<_> = links
        .map(|TriggerId(owner, name)| format!("{}'s {name}", cx.name(*owner)))
        .collect();
    cx.tell(
        Tone::Bad,
        format_args!("A loop of triggers is stopped: {}", names.join(" → ")),
    );
    None
}
