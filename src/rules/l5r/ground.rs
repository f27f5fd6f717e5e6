//! Range, terrain and Maneuver.

use super::in_effect::{Changes, sum};
use super::{Cx, InEffect, actions, check, circumstances};
use crate::model::CreatureId;
use crate::model::l5r::{
    Approach, Check, Checks, Creature, Effect, Harm, Purpose, Reach, RolledCheck, Skill,
    reach_words,
};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::{Slug, counted};

const MANEUVER_TN: u8 = 2;

/// `None` while both are in the thick of the fight, where any weapon finds its distance, and in a duel.
fn range_between(one: &Creature, other: &Creature) -> Option<u8> {
    let are_duelling = one
        .sheet
        .duel_in_hand()
        .is_some_and(|duel| duel.opponent == other.id);
    let band = one.sheet.range.max(other.sheet.range);
    (band > 0 && !are_duelling && one.id != other.id).then_some(band)
}

/// What cannot reach is remarked on, and never refused.
pub(super) fn remark_on_reach(
    cx: &mut Cx,
    what: &str,
    reach: Reach,
    user: &Creature,
    target: &Creature,
) {
    let (near, far) = reach;
    if let Some(band) = range_between(user, target).filter(|band| !(near..=far).contains(band)) {
        cx.say(format_args!(
            "{} is at range {band}, and {what} reaches {}",
            target.name,
            reach_words(reach)
        ));
    }
}

pub(super) fn remark_on_range(cx: &mut Cx, check: &Check) -> Flow {
    let user = cx.get(check.who)?;
    let own = check
        .technique()
        .and_then(|technique| Some((technique.name.title(), technique.attempt()?.reach?)));
    let of_weapon = check
        .weapon()
        .map(|weapon| (format!("the {}", weapon.name), weapon.range));
    let reaching = own.or(of_weapon);
    for &target in check.targets() {
        let target = cx.get(target)?;
        if let Some((what, reach)) = &reaching {
            remark_on_reach(cx, what, *reach, &user, &target);
        }
        let sights = [&user, &target].map(|each| InEffect::of(cx.content, each).sight());
        if let Some(sight) = sights.into_iter().flatten().min() {
            remark_on_reach(cx, "sight", (0, sight), &user, &target);
        }
    }
    Ok(())
}

fn is_terrain(cx: &Cx, name: &str) -> bool {
    let rule = cx.content.condition(&Slug::new(name));
    rule.is_some_and(|rule| rule.is_terrain())
}

/// Takes the worst terrain out of the changes to a TN. Returns whether there was one.
pub(super) fn ignore_a_terrain(cx: &Cx, changes: &mut Changes) -> bool {
    let hindrances = changes
        .iter()
        .enumerate()
        .filter(|(_, (name, change))| *change > 0 && is_terrain(cx, name));
    let worst = hindrances
        .max_by_key(|(_, (_, change))| *change)
        .map(|(place, _)| place);
    worst.map(|place| changes.remove(place)).is_some()
}

/// With no `approach`, or if the check is skipped, it moves one band.
pub(super) fn maneuver(
    cx: &mut Cx,
    who: CreatureId,
    toward: Option<u8>,
    approach: Option<&Approach>,
) -> Flow {
    let creature = actions::able(cx, who)?;
    let in_effect = InEffect::of(cx.content, &creature);
    actions::can_move(&in_effect, &[Checks::Movement])?;
    let can_hurry = actions::can_make_check(&in_effect).is_ok() && !in_effect.has(&Effect::Crawls);
    if let Some(approach) = approach.filter(|_| can_hurry) {
        let title = format!("{} maneuvers", creature.name);
        let mut check = Check::new(
            who,
            title,
            Skill::Fitness,
            MANEUVER_TN,
            Purpose::Maneuver { toward },
        )
        .with(approach);
        check.approach.kinds.push(Checks::Movement);
        if unless_skipped(check::make(cx, check))?.is_some() {
            return Ok(());
        }
    }
    move_by(cx, who, 1, toward)?;
    actions::finish(cx, who, &[Checks::Movement])
}

pub(super) fn after_maneuver(cx: &mut Cx, rolled: &RolledCheck, toward: Option<u8>) -> Flow {
    let bands = rolled.bonus().map_or(1, |bonus| 2 + bonus / 2);
    move_by(
        cx,
        rolled.check.who,
        bands.try_into().unwrap_or(u8::MAX),
        toward,
    )
}

/// With nowhere named, it makes for the thick of the fight.
fn move_by(cx: &mut Cx, who: CreatureId, bands: u8, toward: Option<u8>) -> Flow {
    let creature = cx.get(who)?;
    let before = creature.sheet.range;
    let after = toward
        .unwrap_or(0)
        .clamp(before.saturating_sub(bands), before.saturating_add(bands));
    let mut line = format!(
        "{} may move {}",
        creature.name,
        counted(bands, "range band")
    );
    if after != before {
        cx.sheet(who)?.range = after;
        line += &format!(": range {before} → {after}");
    }
    cx.say(line);
    Ok(())
}

/// The check of one who ends a scene on Defiled ground. It has the stance and the terrain of that scene.
pub(super) fn defilement(cx: &Cx, creature: &Creature) -> Option<Check> {
    let in_effect = InEffect::of(cx.content, creature);
    let tn = in_effect.effects().find_map(|effect| match effect {
        Effect::Defiles(tn) => Some(*tn),
        _ => None,
    })?;
    let ranks = |skill| creature.sheet.ranks(skill);
    let skill = if ranks(Skill::Meditation) > ranks(Skill::Fitness) {
        Skill::Meditation
    } else {
        Skill::Fitness
    };
    let harm = Harm {
        conditions: vec!["afflicted".into()],
        ..Harm::default()
    };
    let title = format!("{} resists the Defiled ground", creature.name);
    let mut check = Check::new(creature.id, title, skill, tn, Purpose::Withstand(harm));
    check.last_stance = creature.sheet.stance;
    check.rings.extend(creature.sheet.stance);
    for ring in check.open_rings() {
        let mut changes = in_effect.tn_changes(&circumstances::kinds(cx, &check, ring));
        changes.retain(|(name, _)| is_terrain(cx, name));
        let with_terrain = (i32::from(tn) + sum(&changes)).max(1);
        check
            .tn_by_ring
            .push((ring, with_terrain.try_into().unwrap_or(u8::MAX)));
    }
    Some(check)
}
