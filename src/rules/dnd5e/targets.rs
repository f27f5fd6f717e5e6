//! Which of those that the GM names a feature or a spell takes effect on.

use super::predicates::Situation;
use super::{Cx, InEffect, attack, immunity, once_a_turn, spell_defences, steps, swallowing};
use crate::content::dnd5e::Content;
use crate::model::dnd5e::{
    Aim, Blow, Call, Dnd5e, Feature, Figure, Fill, HIGHEST_SPELL_LEVEL, Predicate, Spell, Step,
    Targets, wording,
};
use crate::model::{CreatureId, Ids, Roster};
use crate::rules::Flow;
use crate::words::{Refusal, Slug, Text, counted, refuse};

impl InEffect<'_> {
    /// Whether its feature of this name would do anything to a target, if the GM stated no fact.
    pub fn feature_can_affect(
        &self,
        roster: &Roster<Dnd5e>,
        name: &Text,
        target: CreatureId,
    ) -> bool {
        let can_affect = |feature| why_passed_over(roster, self, feature, &[], target).is_none();
        self.feature_called(name).is_some_and(can_affect)
    }

    pub fn spell_can_affect(
        &self,
        roster: &Roster<Dnd5e>,
        spell: &Spell,
        target: CreatureId,
    ) -> bool {
        why_out_of_reach(roster, self, spell, target).is_none()
    }
}

pub(super) fn of_feature(
    cx: &mut Cx,
    user: &InEffect,
    feature: &Feature,
    named: &[CreatureId],
    call: &Call,
) -> Flow<Ids> {
    let by = user.creature.id;
    if !feature.needs_targets() {
        return Ok(by.alone());
    }
    if named.is_empty() && feature.steps_with_no_targets().is_some() {
        return Ok(Ids::new());
    }
    let (_, mut targets) = cx.those_living(named)?;
    if !call.anyway && leaves_out_user(cx.content, feature, by, &targets) {
        targets.retain(|target| *target != by);
    }
    let spares_one = targets.iter().any(|&target| user.cannot_harm(target));
    if spares_one && steps::may_harm(cx.content, &feature.steps) {
        attack::must_be_free_to_harm(cx, user, &targets)?;
    }
    if call.anyway {
        return Ok(targets);
    }
    if feature.targets == Targets::One && targets.len() > 1 {
        refuse!("{} has one target; `anyway` overrules that", feature.name);
    }
    let name = &feature.name;
    without_the_unaffected(cx, targets, |cx, target| {
        if feature.each_once_a_turn && once_a_turn::is_done(cx, by, name, target) {
            let target = cx.name(target);
            return Some(format!("{name} has struck {target} in this turn"));
        }
        why_passed_over(&cx.campaign.roster, user, feature, &call.blow.said, target)
    })
}

/// `use breath all` is for everyone else.
pub fn leaves_out_user(
    content: &Content,
    feature: &Feature,
    by: CreatureId,
    targets: &[CreatureId],
) -> bool {
    let has_others = targets.iter().any(|&target| target != by);
    has_others && targets.contains(&by) && steps::may_harm(content, &feature.steps)
}

/// Why a feature does nothing to a target, if it does not.
pub(super) fn why_passed_over(
    roster: &Roster<Dnd5e>,
    user: &InEffect,
    feature: &Feature,
    said: &[Slug],
    target: CreatureId,
) -> Option<String> {
    if let Some(Step::Save(save)) = feature.steps.first()
        && let Some(why) = immunity::why_immune(roster, target, user.creature.id, save)
    {
        return Some(why);
    }
    let granter = user.granter_of(feature);
    if let Some(level) = granter.and_then(|held| held.effects.record.spell_level)
        && let Some(target) = roster.get(target)
        && let Some(why) = spell_defences::why_ignored(
            &InEffect::at(user.table, target),
            user.creature,
            level,
            &feature.steps,
        )
    {
        return Some(why);
    }
    let blow = || Blow {
        magical: feature.magical,
        said: said.to_vec().into(),
        ..Blow::default()
    };
    why_unaffected(roster, user, &feature.name, &feature.affects, blow, target)
}

/// Why a spell does nothing to a target, if it does not.
pub(super) fn why_out_of_reach(
    roster: &Roster<Dnd5e>,
    caster: &InEffect,
    spell: &Spell,
    target: CreatureId,
) -> Option<String> {
    let blow = || Blow {
        magical: true,
        ..Blow::default()
    };
    why_unaffected(roster, caster, &spell.name, &spell.affects, blow, target)
}

/// Empty for a spell that is cast at nobody.
pub(super) fn of_spell(
    cx: &mut Cx,
    caster: &InEffect,
    spell: &Spell,
    named: &[CreatureId],
    call: &Call,
) -> Flow<Ids> {
    let targets = match named {
        _ if spell.targets == Aim::Itself => return Ok(Ids::from_slice(&[caster.creature.id])),
        [] if spell.needs_targets() => refuse!("{} needs a target", spell.name),
        [] => return Ok(Ids::new()),
        _ if spell.reaches_the_dead() => named.into(),
        _ => cx.those_living(named)?.1,
    };
    if steps::may_harm(cx.content, &spell.steps) {
        attack::must_be_free_to_harm(cx, caster, &targets)?;
    }
    if call.anyway {
        return Ok(targets);
    }
    without_the_unaffected(cx, targets, |cx, target| {
        why_out_of_reach(&cx.campaign.roster, caster, spell, target)
    })
}

fn why_unaffected(
    roster: &Roster<Dnd5e>,
    user: &InEffect,
    name: &str,
    affects: &[Predicate],
    blow: impl FnOnce() -> Blow,
    target: CreatureId,
) -> Option<String> {
    if let Some(why) = swallowing::why_covered(roster, user.table, user.creature, target) {
        return Some(why);
    }
    if affects.is_empty() {
        return None;
    }
    let target = roster.get(target)?;
    let blow = blow();
    let situation = Situation {
        roster: Some(roster),
        ..Situation::of(&blow, Some(user.creature))
    };
    let in_effect = InEffect::at(user.table, target).in_situation(situation);
    let unmet = affects.iter().find(|it| !in_effect.holds(it, situation))?;
    Some(wording::unaffected(
        name,
        &user.creature.name,
        &target.name,
        unmet,
    ))
}

/// Passes over those for which there is a reason, with a remark. Refused if that leaves nobody.
fn without_the_unaffected(
    cx: &mut Cx,
    targets: Ids,
    reason: impl Fn(&Cx, CreatureId) -> Option<String>,
) -> Flow<Ids> {
    let mut affected = Ids::new();
    let mut reasons = Vec::new();
    for target in targets {
        match reason(cx, target) {
            Some(why) => reasons.push(why),
            None => affected.push(target),
        }
    }
    if let (Some(why), true) = (reasons.first(), affected.is_empty()) {
        refuse!("{why}; `anyway` overrules that");
    }
    for why in reasons {
        cx.say(why);
    }
    Ok(affected)
}

/// `spell` is `written` as it is cast at `level`. A limit that waits for a figure is let pass.
pub(super) fn must_not_be_too_many(
    spell: &Spell,
    written: &Spell,
    level: u8,
    named: usize,
) -> Result<(), Refusal> {
    let Aim::UpTo(most) = &spell.targets else {
        return Ok(());
    };
    if named <= most.count() || most.figures().next().is_some() {
        return Ok(());
    }
    let is_enough = |&higher: &u8| {
        let mut at_that = written.clone();
        at_that.fill(&|figure| Figure::of_slot(figure, written.level, higher));
        matches!(at_that.targets, Aim::UpTo(most) if named <= most.count())
    };
    let higher = (level..=HIGHEST_SPELL_LEVEL).find(is_enough);
    let higher = higher.map(|level| format!("level={level} takes {named}, and "));
    refuse!(
        "{} takes {}; {}`anyway` overrules that",
        spell.name,
        counted(most.count(), "target"),
        higher.unwrap_or_default()
    )
}
