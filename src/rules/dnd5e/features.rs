//! Using a feature: whether a creature can, what that costs, and getting it back.

use super::attack::still_up;
use super::{
    Cx, InEffect, concentration, figures, forms, instances, once_a_turn, pool_steps, routine,
    steps, targets,
};
use crate::model::dnd5e::{
    Action, Blow, Call, Condition, Creature, Feature, FeatureKind, Figure, Fill, Kind,
    LEGENDARY_ACTIONS, Limit, Question, REACTION, Shape, Sheet, Step, Taken, settle_words, wording,
};
use crate::model::{CreatureId, Pool, Refill, Tone};
use crate::rules::{Flow, pools_of};
use crate::words::{Refusal, Slug, Text, counted, refuse};

impl<'a> InEffect<'a> {
    /// The pools that its features and its stat block give it, each full.
    pub(super) fn full_pools(&self) -> Vec<Pool> {
        self.creature.sheet.full_pools(self.features())
    }

    /// One of its pools, or of the GM's counters, as it now stands.
    pub fn pool(&self, name: &str) -> Option<Pool> {
        let id = Slug::new(name);
        let is_it = |pool: &Pool| id.is_of(&pool.name);
        let sheet = &self.creature.sheet;
        let given = sheet.full_pools_called(self.features(), &|name| id.is_of(name));
        match given.into_iter().next() {
            Some(full) => Some(self.creature.what_is_left_of(full)),
            None => self
                .creature
                .counters
                .iter()
                .find(|pool| is_it(pool))
                .cloned(),
        }
    }

    /// What is left in a pool. 0 if it has none of that name.
    pub fn left_in(&self, pool: &str) -> u32 {
        self.pool(pool).map_or(0, |pool| pool.count)
    }

    /// The action that a spell grants, if `casting` is an action of the same name that casts it.
    pub fn later_use_of(&self, casting: &Feature) -> Option<&'a Feature> {
        let mut with_steps = self.features().filter(|it| !it.steps.is_empty());
        let namesake = || with_steps.find(|it| it.name == casting.name);
        casting.steps.is_empty().then(namesake).flatten()
    }

    /// `None` if the feature has no limit.
    pub fn uses_left(&self, feature: &Feature) -> Option<u32> {
        feature.pool_name().map(|name| self.left_in(name))
    }

    fn uses_spent(&self, feature: &Feature) -> u32 {
        let pool = feature.pool_name().and_then(|name| self.pool(name));
        let spent = pool.and_then(|pool| pool.max?.checked_sub(pool.count));
        spent.unwrap_or(0)
    }

    pub fn must_be_able_to_act(&self, is_reaction: bool) -> Result<(), Refusal> {
        let (hindrance, verb) = match is_reaction {
            true => (self.states.cannot_react, "has no reaction"),
            false => (self.states.cannot_act, "cannot act"),
        };
        if let Some(condition) = hindrance {
            let name = &self.creature.name;
            refuse!(
                "{name} {verb} because of {condition}; `clear`, `heal` or `undo` overrules that"
            );
        }
        Ok(())
    }

    pub fn can_pay_for(&self, feature: &Feature) -> bool {
        let mut costs = feature.costs();
        costs.all(|(pool, cost)| self.left_in(&pool) >= cost)
    }

    /// Refuses a feature that it is in no state to use, or cannot pay for.
    pub fn must_be_able_to_use(&self, feature: &Feature) -> Result<(), Refusal> {
        self.must_be_able_to_use_in(feature, false)
    }

    /// Likewise, for a feature that is part of something larger.
    fn must_be_able_to_use_in(
        &self,
        feature: &Feature,
        is_of_a_reaction: bool,
    ) -> Result<(), Refusal> {
        // A trait is no action: a mephit bursts when it is dead.
        if feature.kind != FeatureKind::Trait {
            self.must_be_able_to_act(is_of_a_reaction || feature.kind == FeatureKind::Reaction)?;
        }
        if feature.is_free() {
            return Ok(());
        }
        let mut costs = feature.costs();
        costs.try_for_each(|(pool, cost)| self.must_have(&pool, cost, &feature.name))
    }

    /// `what` is the feature or the spell that would take so much of the pool.
    pub(super) fn must_have(&self, pool: &str, cost: u32, what: &str) -> Result<(), Refusal> {
        let name = &self.creature.name;
        let tag = self.creature.tag;
        let left = self.left_in(pool);
        let overrule = || format!("`counter {tag} {pool} {cost}` overrules that");
        match pool {
            _ if left >= cost => Ok(()),
            LEGENDARY_ACTIONS => refuse!(
                "{what} costs {}, and {name} has {left}; `set {tag} legendary-actions={cost}` overrules that",
                counted(cost, "legendary action")
            ),
            REACTION => refuse!("{name}'s reaction is spent; {}", overrule()),
            _ if left > 0 => refuse!("{name}'s {what} has only {left} left; {}", overrule()),
            _ => refuse!("{name}'s {what} is spent; {}", overrule()),
        }
    }
}

pub(super) fn find<'a>(user: &InEffect<'a>, name: &str) -> Result<&'a Feature, Refusal> {
    let feature = user.feature_called(name);
    feature.ok_or_else(|| Refusal::new(format!("{} has no {name}", user.creature.name)))
}

pub(super) fn must_be_usable(cx: &Cx, by: CreatureId, feature: &Feature, whole: &Blow) -> Flow {
    must_be_usable_by(cx, &cx.in_effect(cx.peek(by)?), feature, whole)
}

fn must_be_usable_by(cx: &Cx, user: &InEffect, feature: &Feature, whole: &Blow) -> Flow {
    let Creature { id, name, .. } = user.creature;
    if feature.kind != FeatureKind::Trait {
        cx.peek_living(*id)?;
    }
    if feature.once_a_turn && once_a_turn::is_done(cx, *id, &feature.name, *id) {
        refuse!("{name} has used {} in this turn", feature.name);
    }
    Ok(user.must_be_able_to_use_in(feature, whole.reaction)?)
}

pub(super) fn use_feature(
    cx: &mut Cx,
    by: CreatureId,
    name: &str,
    targets: &[CreatureId],
    call: &Call,
) -> Flow {
    let user = cx.get(by)?;
    let in_effect = cx.in_effect(&user);
    let written = find(&in_effect, name)?;
    let written = in_effect.later_use_of(written).unwrap_or(written);
    if written.steps.is_empty() && written.is_automated() {
        return Err(not_now(&in_effect, written).into());
    }
    // Nothing is paid for an attack that will not be made.
    let targets = match (targets, call.while_up) {
        (&[target], true) if written.attack().is_some() => &[still_up(cx, by, target, name)?],
        (&[target], true) if written.uses_others() => &[still_up(cx, by, target, "")?],
        _ => targets,
    };
    must_be_usable_by(cx, &in_effect, written, &call.blow)?;
    let targets = targets::of_feature(cx, &in_effect, written, targets, call)?;
    let mut feature = std::borrow::Cow::Borrowed(written);
    if !written.is_settled() {
        settle_words(&mut feature.to_mut().steps, &call.blow.said);
        let this_use = in_effect.uses_spent(written).saturating_add(1);
        feature
            .to_mut()
            .fill(&|figure| (figure == Figure::Use).then_some(this_use.into()));
        figures::take_amount(feature.to_mut(), name, call)?;
        figures::complete(cx, by, name, feature.to_mut(), call)?;
        forms::fill_in(&mut feature.to_mut().steps, name, call)?;
        must_be_usable(cx, by, &feature, &call.blow)?;
        if feature.steps.is_empty() && !written.steps.is_empty() {
            refuse!("{name} does not go that high");
        }
        pool_steps::must_be_possible(&in_effect, &feature)?;
    }
    let feature = &*feature;
    if feature.uses_others() {
        routine::must_be_possible(cx, &in_effect, feature, &targets, call)?;
    }

    let paid = pay(cx, by, feature)?;
    let is_attack = feature.attack().is_some();
    if !is_attack || !paid.is_empty() {
        cx.say(format_args!("{} uses {name}{paid}", user.name));
    }
    // An attack says so only if it hits.
    if !is_attack && cx.keeps_log {
        say_what_is_left(cx, &user.sheet, feature);
    }

    let mut call = Box::new(call.clone());
    call.blow.by = Some(by);
    call.blow.name = feature.name.clone();
    call.blow.manual = feature.manual.clone();
    call.blow.magical |= feature.magical;
    call.blow.reaction |= feature.kind == FeatureKind::Reaction;
    call.form = None;
    call.blow.overrules_limits = call.anyway;
    call.blow.modifiers.clear();
    if let Some(held) = in_effect.granter_of(written) {
        call.blow.take_from(held);
        note_targets(cx, by, held, feature, &targets)?;
    }
    let (targets, steps) = match feature.steps_with_no_targets() {
        Some(own) if targets.is_empty() => (by.alone(), own),
        _ => (targets, &feature.steps[..]),
    };
    match (steps, &targets[..]) {
        _ if feature.concentration => {
            queue_with_concentration(cx, by, &feature.name, &targets, steps, *call)?;
        }
        // The commonest use of all needs no second copy of its call.
        ([Step::Attack(attack)], &[target]) => cx.then(Action::Attack {
            by,
            target,
            attack: attack.clone(),
            call,
        }),
        _ => steps::queue(cx, &targets, steps, &call)?,
    }
    Ok(())
}

/// Concentration on a feature that gives conditions ends with the last of them, as a spell's does.
fn queue_with_concentration(
    cx: &mut Cx,
    by: CreatureId,
    name: &Text,
    targets: &[CreatureId],
    steps: &[Step],
    mut call: Call,
) -> Flow {
    let all = Step::all_within(steps);
    if !all.iter().any(|step| matches!(step, Step::Give(_))) {
        concentration::begin(cx, by, name)?;
        return steps::queue(cx, targets, steps, &call);
    }
    let touched = [targets, &[by]].concat();
    let tie = concentration::begin_spell(cx, by, name, &touched)?;
    call.blow.tie = Some(tie);
    steps::queue(cx, targets, steps, &call)?;
    concentration::queue_landings(cx, tie, &touched);
    Ok(())
}

fn say_what_is_left(cx: &mut Cx, sheet: &Sheet, feature: &Feature) {
    /// In characters. The sheet has the whole of a longer text.
    const MOST_LOGGED: usize = 400;
    let name = &feature.name;
    let mut left = match feature.steps.is_empty() {
        true => feature.all_in_words(),
        false => feature.manual.to_string(),
    };
    if let Some((end, _)) = left.char_indices().nth(MOST_LOGGED) {
        left.replace_range(end.., "… The sheet has the rest.");
    }
    if !left.is_empty() {
        cx.say(format_args!("{name} leaves to you: {left}"));
    } else if feature.steps.is_empty() {
        let page = sheet.block.page.map(|page| format!(" (SRD page {page})"));
        cx.say(format_args!(
            "{name} is yours to run{}",
            page.unwrap_or_default()
        ));
    }
}

/// An area remembers whom it has struck, so that it can be offered against them again.
fn note_targets(
    cx: &mut Cx,
    by: CreatureId,
    held: &Condition,
    feature: &Feature,
    targets: &[CreatureId],
) -> Flow {
    for &target in targets {
        if feature.each_once_a_turn {
            once_a_turn::note(cx, by, &feature.name, target);
        }
        if !held.effects.record.aimed_at.contains(&target)
            && let Some(held) = instances::find(cx, by, Some(held.serial))?
        {
            held.effects.record.aimed_at.push(target);
        }
    }
    Ok(())
}

/// Why a feature that has no steps of its own cannot be used at will.
fn not_now(user: &InEffect, feature: &Feature) -> Refusal {
    let whose = format!("{}'s {}", user.creature.name, feature.name);
    let offered = feature
        .triggers
        .iter()
        .find(|trigger| trigger.taken == Taken::Offered);
    Refusal::new(match (offered, user.must_be_able_to_use(feature)) {
        (None, _) => format!("{whose} works by itself"),
        (Some(_), Err(why)) => {
            format!(
                "{whose} is not on offer: {why}, and after `but` it counts for the last command"
            )
        }
        (Some(trigger), Ok(())) => {
            let moment = wording::moment(trigger);
            let terms = match feature.summary.is_empty() {
                true => format!("is offered only {moment}, if it would change something"),
                false => format!("is not on offer ({})", feature.summary),
            };
            format!(
                "{whose} {terms}. If the offer has lapsed, `undo` brings it back; or put the \
                 command right with `instead` or `but`"
            )
        }
    })
}

/// Takes a feature's costs from their pools. Returns what is left of them, in words.
pub(super) fn pay(cx: &mut Cx, by: CreatureId, feature: &Feature) -> Flow<String> {
    if feature.is_free() && !feature.once_a_turn {
        return Ok(String::new());
    }
    let mut notes = take_from_pools(cx, by, feature.costs())?;
    if feature.once_a_turn {
        once_a_turn::note(cx, by, &feature.name, by);
    }
    if feature.kind == FeatureKind::Legendary && cx.campaign.fight.turn == Some(by) {
        notes.push("though these come after others' turns".into());
    }
    Ok(in_brackets(&notes))
}

/// Returns a note on each pool.
pub(super) fn take_from_pools(
    cx: &mut Cx,
    by: CreatureId,
    costs: impl Iterator<Item = (Slug, u32)>,
) -> Flow<Vec<String>> {
    let mut notes = Vec::new();
    for (id, cost) in costs {
        let Some(pool) = cx.in_effect(cx.peek(by)?).pool(&id) else {
            continue;
        };
        let left = pool.count.saturating_sub(cost);
        cx.edit(by)?.set_count(&pool, left);
        if !cx.keeps_log {
            continue;
        }
        let user = cx.peek(by)?;
        let is_slot = || {
            user.sheet
                .slots()
                .iter()
                .any(|slots| slots.pool.name == pool.name)
        };
        notes.push(match &*id {
            REACTION => "its reaction".into(),
            LEGENDARY_ACTIONS => format!("{} left", counted(left, "legendary action")),
            _ if is_slot() => format!("{}, {left} left", pool.name.to_lowercase()),
            _ if left == 0 => "now spent".into(),
            _ if cost != 1 => format!("{left} left"),
            _ => format!("{} left", counted(left, "use")),
        });
    }
    Ok(notes)
}

pub(super) fn in_brackets(notes: &[String]) -> String {
    match notes {
        [] => String::new(),
        _ => format!(" ({})", notes.join(", ")),
    }
}

/// As its turn starts, each pool that recharges and is not full gets a roll.
pub(super) fn queue_recharges(cx: &mut Cx, who: CreatureId) -> Flow {
    let creature = cx.peek(who)?;
    if creature.has_full_pools() {
        return Ok(());
    }
    for pool in pools_of(&cx.campaign, cx.content, creature) {
        if matches!(pool.refill, Some(Refill::Recharge(_))) && !pool.is_full() {
            cx.then(Action::Recharge {
                who,
                pool: pool.id(),
            });
        }
    }
    Ok(())
}

pub(super) fn recharge(cx: &mut Cx, who: CreatureId, pool: &str) -> Flow {
    let creature = cx.get(who)?;
    let pool = cx.in_effect(&creature).pool(pool);
    let Some(pool) = pool.filter(|pool| !pool.is_full() && !creature.sheet.is_dead()) else {
        return Ok(());
    };
    let (Some(Refill::Recharge(least)), Some(max)) = (pool.refill, pool.max) else {
        return Ok(());
    };
    let title = format!(
        "{}: {}, {}",
        creature.name,
        pool.name,
        Limit::Recharge(least)
    );
    let question = Question::new(Kind::Recharge, who, title.clone(), Shape::Die { sides: 6 })
        .about(&*pool.name);
    let (face, mark) = cx.face(&question)?;
    if face < least.into() {
        cx.say(format_args!("{title}: d6 [{face}]{mark}, not yet"));
    } else {
        cx.edit(who)?.set_count(&pool, max);
        cx.tell(
            Tone::Good,
            format_args!("{title}: d6 [{face}]{mark}, ready"),
        );
    }
    Ok(())
}
