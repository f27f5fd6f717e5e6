//! Features that are offered against one creature: an aura as its turn starts, or an attack that
//! follows another.

use super::firing::{as_they_would_run, take_all};
use super::predicates::Situation;
use super::{Cx, InEffect, conditions, features, targets, triggers};
use crate::model::dnd5e::{Action, Blow, Call, Event, Feature, Step, Taken};
use crate::model::{CreatureId, Offer};
use crate::rules::Flow;

/// Of several auras of one name, the next is offered only once the last has been taken, so that a
/// pack of ghasts is one offer.
pub(super) fn turn_starts(cx: &mut Cx, who: CreatureId) -> Flow {
    let event = Event::OtherTurnStarts;
    let roster = &cx.campaign.roster;
    let owners = roster.ids(|other| other.id != who && triggers::is_on_sheet(other, event));
    if owners.is_empty() {
        return Ok(());
    }
    let acting = cx.get(who)?;
    let situation = Situation {
        other: Some(&acting),
        ..Situation::default()
    };
    let mut on_offer = Vec::new();
    for owner in owners {
        let owner = cx.get(owner)?;
        let owner = cx.in_effect(&owner);
        for due in owner.all_due(event, situation) {
            let is_aimed =
                due.owned.trigger.taken == Taken::Offered && due.steps_to_aim().is_some();
            match due.owned.feature.filter(|_| is_aimed) {
                None => take_all(cx, vec![due])?,
                Some(aura) if on_offer.contains(&aura.name) => {}
                Some(aura) => {
                    let is_worth_it = can_be_used_on(cx, &owner, aura, who)
                        && !is_immune_to_all_of(&cx.in_effect(&acting), aura);
                    if is_worth_it && !offer_against(cx, &owner, aura, who, Call::default()) {
                        on_offer.push(aura.name.clone());
                    }
                }
            }
        }
    }
    Ok(())
}

/// The step `Offers`.
pub(super) fn offer_feature(cx: &mut Cx, who: CreatureId, name: &str, blow: &Blow) -> Flow {
    let Some(owner) = blow.owner().and_then(|owner| cx.living(owner).ok()) else {
        return Ok(());
    };
    let owner = cx.in_effect(&owner);
    let Ok(feature) = features::find(&owner, name) else {
        return Ok(());
    };
    let by = owner.creature.id;
    let mut call = Call::default();
    call.blow.chain.clone_from(&blow.chain);
    call.blow.reaction = blow.reaction;
    if who != by {
        if can_be_used_on(cx, &owner, feature, who) {
            offer_against(cx, &owner, feature, who, call);
        }
        return Ok(());
    }
    let offer = Offer {
        needs_targets: feature.needs_targets(),
        ..Offer::new(by, name, &as_they_would_run(&feature.steps))
    };
    if features::must_be_usable(cx, by, feature, blow).is_ok()
        && let Some(taking) = cx.offer(offer)
    {
        cx.then(Action::Use {
            by,
            feature: feature.name.clone(),
            targets: taking.targets.into(),
            call: Box::new(call),
        });
    }
    Ok(())
}

fn can_be_used_on(cx: &Cx, owner: &InEffect, feature: &Feature, target: CreatureId) -> bool {
    cx.living(target).is_ok()
        && !owner.cannot_harm(target)
        && features::must_be_usable(cx, owner.creature.id, feature, &Blow::default()).is_ok()
        && targets::why_passed_over(&cx.campaign.roster, owner, feature, &[], target).is_none()
}

/// Whether it is a save against nothing but conditions that the target cannot have.
fn is_immune_to_all_of(target: &InEffect, aura: &Feature) -> bool {
    let [Step::Save(save)] = &aura.steps[..] else {
        return false;
    };
    Step::alternatives(&save.fail)
        .iter()
        .all(|step| match step {
            Step::Give(give) => conditions::is_immune(target, &give.condition, &give.effects),
            _ => false,
        })
}

/// Returns whether it was taken.
fn offer_against(
    cx: &mut Cx,
    owner: &InEffect,
    feature: &Feature,
    target: CreatureId,
    mut call: Call,
) -> bool {
    let by = owner.creature.id;
    // A replay finds its dice by this name.
    call.blow.name = feature.name.clone();
    // The sheet has the rest of a save, and the line of offers has little room.
    let does = match &feature.steps[..] {
        [Step::Save(_) | Step::Give(_), ..] if !feature.area.is_empty() => {
            format!(", if {}", feature.area)
        }
        _ => String::new(),
    };
    let offer = Offer {
        can_be_aimed: true,
        tells_of: Some(target),
        spends: feature.costs().map(|(pool, _)| pool).collect(),
        ..Offer::new(by, &feature.name, &format!("{}{does}", cx.name(target)))
    };
    let is_taken = cx.offer(offer).is_some();
    if is_taken {
        cx.then(Action::Use {
            by,
            feature: feature.name.clone(),
            targets: target.alone(),
            call: Box::new(call),
        });
    }
    is_taken
}
