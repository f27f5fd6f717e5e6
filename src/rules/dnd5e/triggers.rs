//! Setting off triggers: finding those that are due, offering the optional ones, and stopping
//! loops.

use super::predicates::Situation;
use super::table::Giver;
use super::{Cx, InEffect, features, steps};
use crate::limits;
use crate::model::dnd5e::{
    Blow, Cause, Change, Condition, Event, Feature, FeatureKind, Harm, Predicate, Save, Step,
    Taken, Trigger, wording,
};
use crate::model::{CreatureId, Offer, Tone, TriggerId};
use crate::rules::Flow;
use crate::words::Slug;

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
    /// The trigger's steps, with whatever they ask about the blow in hand answered.
    steps: Vec<Step>,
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
        let of_conditions = self.givers.iter().copied().flat_map(owned_by);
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
            .map(|owned| Due {
                owned,
                cause,
                steps: self.with_blow_decided(&owned.trigger.steps, situation),
            })
            .collect()
    }

    /// The blow that sets a trigger off is over by the time that its steps run. So an `If` is told
    /// about the blow now, and asks about the creatures when its turn comes.
    fn with_blow_decided(&self, steps: &[Step], situation: Situation) -> Vec<Step> {
        let within = |steps: &[Step]| self.with_blow_decided(steps, situation);
        let mut decided = Vec::new();
        for step in steps {
            match step {
                Step::If(when, then, otherwise) => {
                    let (of_blow, of_creatures): (Vec<_>, Vec<_>) =
                        when.iter().cloned().partition(Predicate::is_about_the_blow);
                    match self.all_hold(&of_blow, situation) {
                        true => {
                            decided.push(Step::If(of_creatures, within(then), within(otherwise)))
                        }
                        false => decided.extend(within(otherwise)),
                    }
                }
                Step::Save(save) => decided.push(Step::Save(Save {
                    fail: within(&save.fail),
                    pass: within(&save.pass),
                    ..*save
                })),
                Step::OnItself(inner) => decided.push(Step::OnItself(within(inner))),
                Step::OnOther(inner) => decided.push(Step::OnOther(within(inner))),
                _ => decided.push(step.clone()),
            }
        }
        decided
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

/// For an event of some instances of a creature's conditions, and of those that they bring. The
/// other creature is the instance's source. A condition does not stack with itself, so each trigger
/// goes off once.
pub(super) fn set_off_conditions<'a>(
    cx: &mut Cx,
    who: CreatureId,
    instances: impl IntoIterator<Item = &'a Condition>,
    event: Event,
) -> Flow {
    let mut triggers: Vec<(&Slug, Owned)> = Vec::new();
    for held in instances {
        for (id, giver) in cx.table().with_brought(held) {
            for owned in owned_by(giver).filter(|owned| owned.trigger.on == event) {
                let is_twin = |(other, earlier): &(&Slug, Owned)| {
                    *other == id && earlier.trigger == owned.trigger
                };
                if !triggers.iter().any(is_twin) {
                    triggers.push((id, owned));
                }
            }
        }
    }
    for (id, owned) in triggers {
        let bearer = cx.get(who)?;
        let bearer = cx.in_effect(&bearer);
        let applies = match event {
            Event::Ends => !bearer.has(id) && !bearer.is_immune_to(id),
            _ => bearer.has(id),
        };
        let source = owned.held.and_then(|held| cx.get(held.source?).ok());
        let situation = Situation {
            other: source.as_deref(),
            ..Situation::default()
        };
        if applies {
            take_all(cx, bearer.due([owned].into_iter(), event, situation))?;
        }
    }
    Ok(())
}

fn owned_by(giver: Giver<'_>) -> impl Iterator<Item = Owned<'_>> {
    giver.effects.triggers.iter().map(move |trigger| Owned {
        name: giver.name,
        trigger,
        feature: None,
        held: giver.held,
    })
}

fn take_all(cx: &mut Cx, due: Vec<Due>) -> Flow {
    for due in due {
        if due.owned.trigger.change.is_none() {
            let outcome = match due.owned.trigger.taken {
                Taken::Offered => wording::steps(due.steps_to_aim().unwrap_or(&due.steps)),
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
        let can_use = |feature| {
            features::must_be_usable(cx, self.cause.owner, feature, &Blow::default()).is_ok()
        };
        self.owned.feature.is_none_or(can_use)
    }
}

/// Makes a trigger happen, unless it is only on offer or cannot be paid for. Returns whether it
/// did.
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
    let steps = due.steps_to_aim().unwrap_or(&due.steps);
    steps::queue_set_off(cx, &targets, steps, blow_of(due, chain));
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
        reaction: feature.is_some_and(|feature| feature.kind == FeatureKind::Reaction),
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
