//! Techniques that are offered as a blow lands.

use std::sync::Arc;

use super::figures::Figures;
use super::results::Use;
use super::{Blow, has_a_use, spend_its_use};
use crate::model::l5r::{
    Change, Critical, Damage, Effect, Moment, Ring, RolledCheck, Severity, Technique, Usage,
};
use crate::model::{CreatureId, Offer, Preference};
use crate::rules::Flow;
use crate::rules::l5r::in_effect::{explained, sum};
use crate::rules::l5r::{Cx, InEffect};

/// A trigger whose moment has come.
pub struct Trigger {
    technique: Arc<Technique>,
    figures: Figures,
    others: Vec<CreatureId>,
}

impl Trigger {
    /// Its changes that are for this blow alone.
    fn passing(&self) -> impl Iterator<Item = (Change, i32)> {
        let changes = self.technique.results.changes.iter();
        let passing = changes.filter(|(change, _)| self.technique.lasting(*change).is_none());
        passing.map(|(change, amount)| (*change, self.figures.total(amount)))
    }

    fn change_of(&self, wanted: Change) -> i32 {
        let mut passing = self.passing();
        passing
            .find(|(change, _)| *change == wanted)
            .map_or(0, |(_, by)| by)
    }

    /// Whether it does anything besides change this blow.
    fn does_more(&self) -> bool {
        let results = &self.technique.results;
        results.has_instant()
            || !results.say.is_empty()
            || self.passing().count() < results.changes.len()
    }

    /// Puts it on offer, and returns whether it is taken. `outcome` is what it would make of the blow.
    fn is_taken(
        &self,
        cx: &mut Cx,
        outcome: Option<String>,
        worth: u16,
        blow: &mut Blow,
    ) -> Flow<bool> {
        let technique = &*self.technique;
        let owner = self.figures.user.id;
        let name = technique.name.title();
        let outcome = outcome.unwrap_or_else(|| technique.results_summary());
        let mut offer = Offer::new(owner, &name, &outcome);
        offer.spends.extend(technique.pool().map(|pool| pool.id()));
        offer.preference = Preference::Greatest(worth.into());
        if cx.offer(offer).is_none() {
            return Ok(false);
        }
        spend_its_use(cx, owner, technique)?;
        cx.say(format_args!("{} uses {name}", cx.name(owner)));
        for (change, by) in self.passing() {
            blow.change(change, technique, by);
        }
        Ok(true)
    }
}

/// Those that a creature could use at this moment. `ring` is that of its check, if it has just
/// made one.
fn ready(
    cx: &Cx,
    owner: CreatureId,
    moment: Moment,
    others: &[CreatureId],
    ring: Option<Ring>,
) -> Flow<Vec<Trigger>> {
    let Ok(creature) = cx.living(owner) else {
        return Ok(Vec::new());
    };
    let ring = ring.or(creature.sheet.stance);
    let mut triggers = Vec::new();
    for technique in &creature.sheet.techniques {
        let is_for_now = technique.usage == Usage::Trigger(moment)
            && technique.ring.is_none_or(|own| Some(own) == ring);
        if !is_for_now || !has_a_use(&creature, technique) {
            continue;
        }
        let is_senseless = InEffect::of(cx.content, &creature).has(&Effect::Senseless);
        let has_nobody_to_hurt = technique.needs_target() && others.is_empty();
        if is_senseless || has_nobody_to_hurt || creature.sheet.is_defeated() {
            continue;
        }
        let mut figures = Figures::of(cx, owner, others)?;
        figures.ring = ring;
        triggers.push(Trigger {
            technique: technique.clone(),
            figures,
            others: others.to_vec(),
        });
    }
    Ok(triggers)
}

/// What those that were taken do besides, once the blow itself is settled or queued.
pub fn follow(cx: &mut Cx, taken: Vec<Trigger>) -> Flow {
    for trigger in taken {
        let mut using = Use::new(&trigger.technique, trigger.figures.clone(), &trigger.others);
        using.of_one_blow = trigger.passing().map(|(change, _)| change).collect();
        let weapon = trigger
            .figures
            .weapon
            .as_ref()
            .filter(|_| trigger.technique.needs_weapon());
        using.deadliness = using
            .deadliness
            .or(weapon.map(|weapon| Severity(weapon.deadliness.into())));
        using.apply(cx)?;
    }
    Ok(())
}

/// An Attack has passed. Returns the triggers that were taken.
pub(super) fn on_hit(
    cx: &mut Cx,
    rolled: &RolledCheck,
    bought_critical: bool,
    blow: &mut Blow,
) -> Flow<Vec<Trigger>> {
    let check = &rolled.check;
    let Some(results) = check.technique().map(|technique| &technique.results) else {
        return Ok(Vec::new());
    };
    let deals_damage = results.damage.is_some() && !check.is_finishing_blow();
    let mut targets = check
        .targets()
        .iter()
        .filter_map(|&target| cx.get(target).ok());
    let meets_the_defenceless =
        targets.any(|target| !InEffect::of(cx.content, &target).can_defend());
    let deals_critical = bought_critical
        || results.critical.is_some()
        || check.is_finishing_blow()
        || meets_the_defenceless;

    let mut taken = Vec::new();
    for mut trigger in ready(
        cx,
        check.who,
        Moment::Hit,
        check.targets(),
        Some(rolled.ring),
    )? {
        trigger.figures = Figures::of_roll(cx, rolled)?;
        let counts = |(change, by): &(Change, i32)| {
            *by != 0
                && if *change == Change::Severity {
                    deals_critical
                } else {
                    deals_damage
                }
        };
        let changes: Vec<String> = trigger
            .passing()
            .filter(counts)
            .map(|(change, by)| format!("{} {by:+}", change.noun()))
            .collect();
        let outcome = (!trigger.does_more()).then(|| changes.join(", "));
        let is_of_use = trigger.does_more() || !changes.is_empty();
        if is_of_use && trigger.is_taken(cx, outcome, 0, blow)? {
            taken.push(trigger);
        }
    }
    Ok(taken)
}

/// `through` is what would get past its resistance as things stand.
pub fn on_damage(
    cx: &mut Cx,
    who: CreatureId,
    dealer: Option<CreatureId>,
    damage: &Damage,
    through: u16,
    blow: &mut Blow,
) -> Flow<Vec<Trigger>> {
    let mut taken = Vec::new();
    if through == 0 || damage.from_trigger {
        return Ok(taken);
    }
    let meets_armor = !damage.direct && !damage.supernatural;
    for trigger in ready(cx, who, Moment::DamageTaken, dealer.as_slice(), None)? {
        let from_armor = if meets_armor {
            trigger.change_of(Change::Armor)
        } else {
            0
        };
        let change = trigger.change_of(Change::ExtraDamage) - from_armor;
        let is_critical =
            damage.undefended || !InEffect::of(cx.content, &trigger.figures.user).can_defend();
        let softens = is_critical && trigger.change_of(Change::Severity) != 0;
        let so_far = sum(&blow.damage) - if meets_armor { sum(&blow.armor) } else { 0 };
        let before = (i32::from(through) + so_far).max(0);
        let outcome =
            (change != 0).then(|| format!("damage {before} → {}", (before + change).max(0)));
        let is_of_use = change != 0 || softens || trigger.does_more();
        if is_of_use && trigger.is_taken(cx, outcome, through, blow)? {
            taken.push(trigger);
        }
    }
    Ok(taken)
}

/// Both sides of a critical strike, the attacker first. `ring` is the one that resisted. Returns
/// the severity that it comes to, and the triggers that were taken.
pub fn on_critical(
    cx: &mut Cx,
    who: CreatureId,
    ring: Option<Ring>,
    critical: Critical,
) -> Flow<(Severity, Vec<Trigger>)> {
    let base = critical.severity;
    if critical.from_trigger {
        return Ok((base, Vec::new()));
    }
    let attacker = critical.by.filter(|&by| by != who);
    let mut triggers = match attacker {
        Some(by) => ready(cx, by, Moment::CriticalDealt, &[who], None)?,
        None => Vec::new(),
    };
    triggers.extend(ready(
        cx,
        who,
        Moment::CriticalTaken,
        attacker.as_slice(),
        ring,
    )?);

    let struck = cx.get(who)?;
    // A minion takes the severity as fatigue, and a duel scores it.
    let every_point_counts = struck.sheet.minion || struck.sheet.duel_in_hand().is_some();
    let changes: Vec<i32> = triggers
        .iter()
        .map(|trigger| trigger.change_of(Change::Severity))
        .collect();
    let mut blow = Blow::default();
    let mut taken = Vec::new();
    for (place, trigger) in triggers.into_iter().enumerate() {
        let change = changes[place];
        let moves = (every_point_counts && change != 0)
            || could_change_the_result(cx, base, &changes, place);
        let before = base.changed(sum(&blow.severity));
        let after = base.changed(sum(&blow.severity) + change);
        let result = match struck.sheet.minion {
            true => String::new(),
            false => format!(", {}", cx.content.band(after)?.name),
        };
        let outcome = (change != 0).then(|| format!("severity {before} → {after}{result}"));
        if (moves || trigger.does_more()) && trigger.is_taken(cx, outcome, base.0, &mut blow)? {
            taken.push(trigger);
        }
    }
    let severity = base.changed(sum(&blow.severity));
    if !blow.severity.is_empty() {
        cx.say(format_args!(
            "Severity {severity}{}",
            explained(base, &blow.severity)
        ));
    }
    Ok((severity, taken))
}

/// Whether the change at `place` gives another result of the table, alone or with some of the
/// others. That does not depend on which are taken, so taking one never takes back another.
fn could_change_the_result(cx: &Cx, base: Severity, changes: &[i32], place: usize) -> bool {
    let mut starts = vec![0];
    for (_, change) in changes
        .iter()
        .enumerate()
        .filter(|&(other, _)| other != place)
    {
        let with_it: Vec<i32> = starts.iter().map(|start| start + change).collect();
        starts.extend(with_it);
        starts.sort_unstable();
        starts.dedup();
    }
    let result = |change: i32| {
        cx.content
            .band(base.changed(change))
            .ok()
            .map(|band| band.from)
    };
    starts
        .into_iter()
        .any(|start| result(start) != result(start + changes[place]))
}
