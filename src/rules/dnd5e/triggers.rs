//! Finding the triggers that are due. `firing` makes them happen.

use super::firing::take_all;
pub(super) use super::firing::{longer_chain, take, take_change};
use super::predicates::Situation;
use super::table::Giver;
use super::{Cx, InEffect, casting, immunity};
use crate::content::dnd5e::SpellBook;
use crate::model::dnd5e::{
    Aim, Cause, Change, Condition, Creature, Event, Feature, Figure, Fill, Harm, Known, Predicate,
    Save, Spell, Step, Trigger,
};
use crate::model::{CreatureId, Payment, Preference};
use crate::rules::Flow;
use crate::words::Slug;

/// A trigger, with the feature, the spell or the condition that has it.
#[derive(Clone, Copy)]
pub(super) struct Owned<'a> {
    pub name: &'a str,
    pub trigger: &'a Trigger,
    pub feature: Option<&'a Feature>,
    pub spell: Option<&'a Spell>,
    /// The condition that has it, or that grants its feature.
    pub held: Option<&'a Condition>,
}

/// A trigger whose event has come and whose predicates hold.
pub(super) struct Due<'a> {
    pub owned: Owned<'a>,
    pub cause: Cause,
    pub preference: Preference,
    /// The GM named it in the command, so it need not be offered.
    pub is_named: bool,
    /// The trigger's steps, with whatever they ask about the blow in hand answered.
    pub steps: Vec<Step>,
}

impl<'a> InEffect<'a> {
    pub(super) fn triggers(&self) -> impl Iterator<Item = Owned<'a>> {
        let of_features = self.features().flat_map(move |feature| {
            feature.triggers.iter().map(move |trigger| Owned {
                name: &feature.name,
                trigger,
                feature: Some(feature),
                spell: None,
                held: self.granter_of(feature),
            })
        });
        let of_conditions = self.givers.iter().copied().flat_map(owned_by);
        of_features.chain(of_conditions)
    }

    /// Those of the spells on its list. Finding them means reading those spells.
    pub(super) fn spell_triggers(&self) -> Vec<Owned<'a>> {
        let mut all: Vec<Owned> = Vec::new();
        let can_cast = self.can_cast();
        for spell in self
            .creature
            .sheet
            .spells()
            .filter(|it| can_cast || it.own.as_ref().is_some_and(|own| own.is_feature))
            .filter_map(|it| self.spell_of(it))
        {
            if !spell.triggers.is_empty() && all.iter().all(|earlier| *earlier.name != *spell.name)
            {
                all.extend(spell.triggers.iter().map(|trigger| Owned {
                    name: &spell.name,
                    trigger,
                    feature: None,
                    spell: Some(spell),
                    held: None,
                }));
            }
        }
        all
    }

    /// Most events concern nobody, and this finds that out quickly.
    fn might_answer(&self, event: Event) -> bool {
        let sheet = &self.creature.sheet;
        let is_on_it = |triggers: &[Trigger]| triggers.iter().any(|it| it.on == event);
        let is_given = |giver: &Giver| {
            let features = &giver.effects.features;
            is_on_it(&giver.effects.triggers) || features.iter().any(|it| is_on_it(&it.triggers))
        };
        let is_of_a_spell = |known: &'a Known| match &known.own {
            Some(own) => is_on_it(&own.triggers),
            None if !SpellBook::EVENTS.contains(&event) => false,
            None => self
                .spell_of(known)
                .is_some_and(|it| is_on_it(&it.triggers)),
        };
        sheet.block.might_have(|it| is_on_it(&it.triggers))
            || self.givers.iter().any(is_given)
            || (sheet.has_spells() && sheet.spells().any(is_of_a_spell))
    }

    pub(super) fn all_due(&self, event: Event, situation: Situation) -> Vec<Due<'a>> {
        if !self.might_answer(event) {
            return Vec::new();
        }
        self.due(
            self.triggers().chain(self.spell_triggers()),
            event,
            situation,
        )
    }

    /// The triggers that would change what is happening, each with its change. A spell's is as the
    /// cheapest casting would make it.
    pub(super) fn changes(&self, event: Event, situation: Situation) -> Vec<(Due<'a>, Change)> {
        match self.might_answer(event) {
            true => self.changes_due(event, situation),
            false => Vec::new(),
        }
    }

    fn changes_due(&self, event: Event, situation: Situation) -> Vec<(Due<'a>, Change)> {
        let with_change = |due: Due<'a>| {
            let mut change = due.owned.trigger.change.clone()?;
            match due.owned.spell {
                Some(spell) => {
                    let way = self.way_to_cast(spell, Payment::default(), None).ok()?;
                    casting::fill_for(&mut change, self, spell, &way);
                }
                None => self.fill_for(&mut change, due.owned, due.cause),
            }
            Some((due, change))
        };
        let triggers = self.triggers().chain(self.spell_triggers());
        let with_a_change = triggers.filter(|owned| owned.trigger.change.is_some());
        let due = self.due(with_a_change, event, situation).into_iter();
        due.filter_map(with_change).collect()
    }

    /// A condition's figures are its source's, and were filled in as it was given.
    pub(super) fn fill_for(&self, rules: &mut impl Fill, owned: Owned, cause: Cause) {
        rules.fill(&|figure| {
            let of_sheet = || {
                owned
                    .feature
                    .and_then(|_| self.creature.sheet.figure(figure))
            };
            // With no damage in hand, that figure is left for a `FromDamage` among the steps.
            let of_damage = Figure::of_damage(figure, cause.damage).filter(|_| cause.damage > 0);
            of_damage.or_else(of_sheet)
        });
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
            .filter(|owned| is_aimed_at(owned, cause.other))
            .filter(|owned| self.all_hold(&owned.trigger.when, situation))
            .map(|owned| {
                let mut steps = self.with_blow_decided(&owned.trigger.steps, situation);
                self.fill_for(&mut steps, owned, cause);
                let own_blow = situation.blow.filter(|it| it.by == Some(cause.owner));
                let is_named = own_blow.is_some_and(|it| it.said.contains(&Slug::new(owned.name)));
                Due {
                    owned,
                    cause,
                    is_named,
                    preference: preference(owned, cause, situation),
                    steps,
                }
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
                    modifiers: save.modifiers.clone(),
                    ..*save
                })),
                Step::OnItself(inner) => decided.push(Step::OnItself(within(inner))),
                Step::OnOther(inner) => decided.push(Step::OnOther(within(inner))),
                Step::OnSource(inner) => decided.push(Step::OnSource(within(inner))),
                _ => decided.push(step.clone()),
            }
        }
        decided
    }
}

/// A spell or a guard that stays is best raised at once, a defence against the hardest hit, and
/// extra dice on a critical one.
fn preference(owned: Owned, cause: Cause, situation: Situation) -> Preference {
    let is_critical = situation.blow.is_some_and(|blow| blow.critical);
    match (owned.spell, &owned.trigger.change) {
        (Some(spell), _) if spell.targets == Aim::Itself => Preference::First,
        (_, Some(Change::Ac(_))) if !owned.trigger.steps.is_empty() => Preference::First,
        (_, Some(Change::Corrodes(_))) => Preference::First,
        (_, Some(Change::ExtraDamage(_))) => Preference::Greatest(is_critical.into()),
        _ if owned.trigger.on == Event::WouldTakeDamage => Preference::Greatest(cause.damage),
        _ => Preference::Last,
    }
}

/// An area's trigger is only for those that it has been aimed at.
fn is_aimed_at(owned: &Owned, other: Option<CreatureId>) -> bool {
    let mut aimed_at = owned
        .held
        .iter()
        .flat_map(|held| &held.effects.record.aimed_at);
    !owned.trigger.on.is_a_targets_turn() || aimed_at.any(|&target| Some(target) == other)
}

/// A quicker test still, for an event that only a stat block's features wait for.
pub(super) fn is_on_sheet(creature: &Creature, event: Event) -> bool {
    let mut features = creature.sheet.block.features.iter();
    features.any(|feature| feature.has_trigger_on(event))
}

/// A quick test, for an event that concerns everyone. It leaves out the creature's spells.
pub(super) fn might_have(creature: &Creature, event: Event) -> bool {
    let block = &creature.sheet.block;
    !creature.conditions.is_empty() || block.might_have(|it| it.has_trigger_on(event))
}

/// Sets off a creature's triggers for an event, apart from those that make a change. The rule that
/// knows what the change means takes those, with [`InEffect::changes`] and [`take`].
pub(super) fn set_off(cx: &mut Cx, owner: &InEffect, event: Event, situation: Situation) -> Flow {
    if !owner.might_answer(event) {
        return Ok(());
    }
    let triggers = owner.triggers().chain(owner.spell_triggers());
    let with_no_change = triggers.filter(|owned| owned.trigger.change.is_none());
    take_all(cx, owner.due(with_no_change, event, situation))
}

/// For an event with no blow in hand.
pub(super) fn set_off_for(cx: &mut Cx, who: CreatureId, event: Event) -> Flow {
    if !cx.in_effect(cx.peek(who)?).might_answer(event) {
        return Ok(());
    }
    let creature = cx.get(who)?;
    set_off(cx, &cx.in_effect(&creature), event, Situation::default())
}

/// For an event of one instance of a condition, with some other creature than its source.
pub(super) fn set_off_condition(
    cx: &mut Cx,
    bearer: &InEffect,
    held: &Condition,
    event: Event,
    situation: Situation,
) -> Flow {
    let is_its_own = |owned: &Owned| owned.held.is_some_and(|it| it.serial == held.serial);
    let own = bearer.triggers().filter(is_its_own);
    take_all(cx, bearer.due(own, event, situation))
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
                    let source = earlier.held.and_then(|held| held.source);
                    let adds_up = held.effects.record.stacks || is_for_each_source(owned.trigger);
                    let is_apart = adds_up && source != held.source;
                    *other == id && earlier.trigger == owned.trigger && !is_apart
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
            _ if is_for_each_source(owned.trigger) => !bearer.is_immune_to(id),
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

/// Whether a trigger follows the end of one instance, though another may keep the condition up.
fn is_for_each_source(trigger: &Trigger) -> bool {
    match trigger.on {
        Event::TimeIsUp => true,
        Event::Ends => !immunity::granted_by(&trigger.steps).is_empty(),
        _ => false,
    }
}

fn owned_by(giver: Giver<'_>) -> impl Iterator<Item = Owned<'_>> {
    giver.effects.triggers.iter().map(move |trigger| Owned {
        name: giver.name,
        trigger,
        feature: None,
        spell: None,
        held: giver.held,
    })
}
