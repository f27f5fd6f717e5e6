//! Making a trigger that is due happen: offering it, paying for it, and stopping loops.

use super::casting::BONUS_ACTION;
use super::triggers::{Due, Owned};
use super::{Cx, casting, features, instances, once_a_turn, steps, swallowing, targets};
use crate::limits;
use crate::model::dnd5e::{
    Action, Aim, Blow, CastingTime, Change, Event, Feature, FeatureKind, REACTION, Spell, Step,
    Taken, settle_words, wording,
};
use crate::model::{CreatureId, Offer, Payment, SharedList, Taking, Tone, TriggerId};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::Slug;

/// A trigger that has happened.
struct Fired {
    /// With all its figures filled in.
    change: Option<Change>,
}

/// Those that make no change.
pub(super) fn take_all(cx: &mut Cx, due: Vec<Due>) -> Flow {
    for due in due.iter().filter(|due| due.owned.trigger.change.is_none()) {
        let outcome = match due.owned.trigger.taken {
            Taken::Offered if cx.keeps_log => {
                as_they_would_run(due.steps_to_aim().unwrap_or(&due.steps))
            }
            _ => String::new(),
        };
        let outcome = match due.cause.other.filter(|_| !outcome.is_empty()) {
            Some(other) => outcome.replace("on the other", &format!("on {}:", cx.name(other))),
            None => outcome,
        };
        fire(cx, due, &outcome)?;
    }
    Ok(())
}

/// An offer is taken with no further words, so the branches that need one are left out.
pub(super) fn as_they_would_run(steps: &[Step]) -> String {
    let mut steps = steps.to_vec();
    settle_words(&mut steps, &[]);
    wording::steps(&steps)
}

/// Makes a trigger happen, unless it is only on offer or cannot be paid for. Returns whether it
/// did.
///
/// `outcome` is what would come of it, in a few words.
pub(super) fn take(cx: &mut Cx, due: &Due, outcome: &str) -> Flow<bool> {
    Ok(fire(cx, due, outcome)?.is_some())
}

/// Like [`take`], for a change whose figures may depend on the slot that pays for it.
pub(super) fn take_change(cx: &mut Cx, due: &Due, outcome: &str) -> Flow<Option<Change>> {
    Ok(fire(cx, due, outcome)?.and_then(|fired| fired.change))
}

impl Due<'_> {
    /// The steps of its feature, if those are what it runs.
    pub fn steps_to_aim(&self) -> Option<&[Step]> {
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

    /// The blow of whatever follows from it, once it has been taken.
    pub fn blow(&self, cx: &Cx) -> Blow {
        let mut chain = cx.chain.clone();
        chain.push(TriggerId(self.cause.owner, self.owned.name.into()));
        blow_of(self, chain.into())
    }

    /// The one that an area would strike again.
    fn target_of_area(&self) -> Option<CreatureId> {
        let is_area = self.owned.trigger.on.is_a_targets_turn();
        self.cause.other.filter(|_| is_area)
    }

    /// Whether it only guards its owner, as Shield does, and so tells nothing of who attacks.
    fn is_a_defence(&self) -> bool {
        let trigger = self.owned.trigger;
        let is_at_its_owner = matches!(
            trigger.on,
            Event::IsTargeted
                | Event::IsHit
                | Event::WouldTakeDamage
                | Event::FailsSave
                | Event::FailsCheck
        );
        is_at_its_owner && trigger.change.is_some()
    }

    /// `None` if it is left on offer.
    fn offer(&self, cx: &mut Cx, offer: Offer) -> Option<Taking> {
        // Naming it beforehand does not say whom it is aimed at.
        match self.is_named && !offer.needs_targets {
            true => Some(Taking::default()),
            false => cx.offer(Offer {
                preference: self.preference,
                tells_of: self.cause.other.filter(|_| !self.is_a_defence()),
                ..offer
            }),
        }
    }
}

fn fire(cx: &mut Cx, due: &Due, outcome: &str) -> Flow<Option<Fired>> {
    match (due.owned.spell, due.owned.feature, due.target_of_area()) {
        (Some(spell), ..) => Ok(unless_skipped(cast(cx, due, spell, outcome))?.flatten()),
        _ if !due.is_affordable(cx) => {
            if due.is_named {
                cx.say(format_args!(
                    "{} cannot be used on this attack",
                    due.owned.name
                ));
            }
            Ok(None)
        }
        (_, Some(area), Some(target)) => strike_again(cx, due, area, target, outcome),
        _ => use_feature_or_condition(cx, due, outcome),
    }
}

fn use_feature_or_condition(cx: &mut Cx, due: &Due, outcome: &str) -> Flow<Option<Fired>> {
    let Owned {
        name,
        trigger,
        feature,
        ..
    } = due.owned;
    let owner = due.cause.owner;
    let mut targets = Vec::new();
    if trigger.taken == Taken::Offered {
        let costs = feature.into_iter().flat_map(Feature::costs);
        let offer = Offer {
            needs_targets: due.steps_to_aim().is_some()
                && feature.is_some_and(Feature::needs_targets),
            can_be_aimed: due.steps_to_aim().is_none()
                && feature.is_some_and(Feature::needs_targets),
            spends: costs.map(|(pool, _)| pool).collect(),
            ..Offer::new(owner, name, outcome)
        };
        match due.offer(cx, offer) {
            Some(taking) => targets = taking.targets,
            None => return Ok(None),
        }
    }
    // One trigger of a condition may end it, and so set off another of its own.
    let link = match trigger.on {
        Event::Ends => &format!("{name} ending"),
        _ => name,
    };
    let Some(chain) = longer_chain(cx, owner, link) else {
        return Ok(None);
    };
    let paid = match feature {
        Some(feature) => features::pay(cx, owner, feature)?,
        None => String::new(),
    };
    let creature = cx.get(owner)?;
    let who = &creature.name;
    match (
        trigger.change.is_some(),
        trigger.taken == Taken::Always && paid.is_empty(),
    ) {
        (true, true) => cx.say(format_args!("{who}'s {name}: {outcome}")),
        (true, false) => cx.tell(
            Tone::Good,
            format_args!("{who} uses {name}{paid}: {outcome}"),
        ),
        (false, true) => {}
        (false, false) => cx.say(format_args!("{who} uses {name}{paid}")),
    }
    if targets.is_empty() {
        targets.push(owner);
    } else if let Some(feature) = feature {
        let user = cx.in_effect(&creature);
        if targets::leaves_out_user(cx.content, feature, owner, &targets) {
            targets.retain(|&target| target != owner);
        }
        targets.retain(|&target| {
            let why_not =
                targets::why_passed_over(&cx.campaign.roster, &user, feature, &[], target);
            why_not.map(|why| cx.say(why)).is_none()
        });
    }
    let mut steps = due.steps_to_aim().unwrap_or(&due.steps).to_vec();
    settle_words(&mut steps, &[]);
    if !targets.is_empty() {
        steps::queue_together(cx, &targets, steps.into(), blow_of(due, chain));
    }
    let mut change = trigger.change.clone();
    if let Some(change) = &mut change {
        cx.in_effect(&creature)
            .fill_for(change, due.owned, due.cause);
    }
    Ok(Some(Fired { change }))
}

fn strike_again(
    cx: &mut Cx,
    due: &Due,
    area: &Feature,
    target: CreatureId,
    outcome: &str,
) -> Flow<Option<Fired>> {
    let by = due.cause.owner;
    let is_struck = area.each_once_a_turn && once_a_turn::is_done(cx, by, &area.name, target);
    let remark = match forget_early_strike(cx, due, target)? {
        true => ", though the casting has struck it for this turn",
        false => "",
    };
    let outcome = format!("{}{remark}: {outcome}", cx.name(target));
    let offer = Offer {
        can_be_aimed: true,
        tells_of: Some(target),
        ..Offer::new(by, &area.name, &outcome)
    };
    let is_covered =
        swallowing::why_covered(&cx.campaign.roster, cx.table(), &*cx.get(by)?, target).is_some();
    if is_struck || is_covered || cx.offer(offer).is_none() {
        return Ok(None);
    }
    cx.then(Action::Use {
        by,
        feature: area.name.clone(),
        targets: target.alone(),
        call: Box::default(),
    });
    Ok(Some(Fired { change: None }))
}

/// Returns whether the casting struck this target ahead of the present moment.
fn forget_early_strike(cx: &mut Cx, due: &Due, target: CreatureId) -> Flow<bool> {
    let area = due
        .owned
        .held
        .filter(|it| it.effects.record.struck_early.contains(&target));
    let Some(area) = area else {
        return Ok(false);
    };
    if let Some(area) = instances::find(cx, due.cause.owner, Some(area.serial))? {
        area.effects
            .record
            .struck_early
            .retain(|&each| each != target);
    }
    Ok(true)
}

/// A spell's trigger is always offered. Its steps are for the other creature, or for its caster.
fn cast(cx: &mut Cx, due: &Due, spell: &Spell, outcome: &str) -> Flow<Option<Fired>> {
    let by = due.cause.owner;
    let caster = cx.get(by)?;
    let in_effect = cx.in_effect(&caster);
    let Ok(cheapest) = in_effect.way_to_cast(spell, Payment::default(), None) else {
        return Ok(None);
    };
    // A hit that has just felled it leaves no time to answer.
    if caster.sheet.is_falling() {
        return Ok(None);
    }
    let is_bonus = spell.time == CastingTime::Bonus;
    if is_bonus && once_a_turn::is_done(cx, by, BONUS_ACTION, by) {
        return Ok(None);
    }
    let is_aimed = spell.targets != Aim::Itself && !spell.steps.is_empty();
    let targets = Vec::from_iter(due.cause.other.filter(|_| is_aimed));
    let is_in_reach = |&target: &CreatureId| {
        let why_not = targets::why_out_of_reach(&cx.campaign.roster, &in_effect, spell, target);
        cx.living(target).is_ok() && why_not.is_none() && !in_effect.cannot_harm(target)
    };
    if is_aimed && !targets.iter().any(is_in_reach) {
        return Ok(None);
    }

    let mut outcome = outcome.to_owned();
    if outcome.is_empty() && cx.keeps_log {
        let mut steps = spell.steps.clone();
        casting::fill_for(&mut steps, &in_effect, spell, &cheapest);
        outcome = as_they_would_run(&steps);
    }
    let counted_pool = cheapest.costs.iter().find(|(pool, _)| **pool != *REACTION);
    // A slot may not be the last, but a reaction or a Bonus Action always is.
    let reaction = cheapest.is_reaction.then_some(REACTION);
    let only_one = reaction.or(is_bonus.then_some(BONUS_ACTION));
    let offer = Offer {
        is_spell: true,
        left: counted_pool.map(|(pool, _)| in_effect.left_in(pool)),
        spends: Vec::from_iter(only_one.map(Slug::new)),
        ..Offer::new(by, &spell.name, &outcome)
    };
    let Some(taking) = due.offer(cx, offer) else {
        return Ok(None);
    };
    let Some(chain) = longer_chain(cx, by, &spell.name) else {
        return Ok(None);
    };
    let way = in_effect.way_to_cast(spell, taking.payment, None)?;
    let call = steps::call_of(&Blow {
        chain,
        ..Blow::default()
    });
    let Some(cast) = casting::perform(
        cx,
        by,
        &way.known.variation.of(spell),
        &way,
        &targets,
        &call,
    )?
    else {
        return Ok(None);
    };
    let place = spell.triggers.iter().position(|it| it == due.owned.trigger);
    let trigger = place.and_then(|place| cast.triggers.into_iter().nth(place));
    let change = trigger.and_then(|trigger| trigger.change);
    Ok(Some(Fired { change }))
}

/// A feature's steps are its owner's doing, and a condition's are its source's.
fn blow_of(due: &Due, chain: SharedList<TriggerId>) -> Blow {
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
    let mut blow = Blow {
        by,
        name: name.into(),
        cause: Some(due.cause),
        chain,
        reaction: feature.is_some_and(|feature| feature.kind == FeatureKind::Reaction),
        magical: feature.is_some_and(|feature| feature.magical),
        ..Blow::default()
    };
    if let Some(held) = held {
        blow.take_from(held);
    }
    if matches!(due.cause.event, Some(Event::Ends | Event::TimeIsUp)) {
        blow.tie = None;
    }
    blow
}

/// The chain that has led here, with one more link. `None` if that makes a loop, which is logged.
pub(super) fn longer_chain(
    cx: &mut Cx,
    owner: CreatureId,
    name: &str,
) -> Option<SharedList<TriggerId>> {
    let link = TriggerId(owner, name.into());
    let loop_start = cx.chain.iter().position(|earlier| *earlier == link);
    let mut chain = cx.chain.clone();
    chain.push(link);
    if loop_start.is_none() && chain.len() <= limits::CHAIN {
        return Some(chain.into());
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
