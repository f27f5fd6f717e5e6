//! What turns an attack or a spell aside from its target: a ward, or a duplicate.

use super::predicates::Situation;
use super::save::{self, Demand};
use super::{Cx, InEffect, instances, steps, triggers};
use crate::dice::Dice;
use crate::model::dnd5e::{
    Ability, Aim, Blow, Change, Creature, Edition, Event, Kind, Modifier, Question, Shape, Spell,
    Step, wording,
};
use crate::model::{CreatureId, Serial, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::rules::context::unless_skipped;

/// Whether a ward on the defender makes the attacker lose its attack or its spell.
pub(super) fn is_warded(cx: &mut Cx, defending: &InEffect, attacker: &Creature) -> Flow<bool> {
    let situation = Situation {
        other: Some(attacker),
        ..Situation::default()
    };
    for (due, change) in defending.changes(Event::IsTargeted, situation) {
        if !matches!(change, Change::Deters(..)) {
            continue;
        }
        let outcome = wording::change(&change);
        let Some(Change::Deters(ability, dc)) = triggers::take_change(cx, &due, &outcome)? else {
            continue;
        };
        let blow = Blow {
            by: Some(defending.creature.id),
            name: due.owned.name.into(),
            magical: true,
            ..Blow::default()
        };
        let abilities = [ability];
        let dc = save::dc_of(cx, dc, &blow)?;
        let target = &defending.creature.name;
        let demand = Demand {
            stakes: format!("A failure means that it cannot target {target}."),
            blow: Some(&blow),
            ..Demand::new(Kind::Save, ability.capitals(), &abilities, dc)
        };
        if unless_skipped(save::make(cx, attacker.id, &demand))? == Some(false) {
            cx.say(format_args!(
                "{} must pick another target than {target}, or lose it",
                attacker.name
            ));
            return Ok(true);
        }
    }
    triggers::set_off(cx, defending, Event::IsTargeted, situation)?;
    Ok(false)
}

/// The targets of a spell, less those that a ward keeps it from. Its attacks meet the ward later.
pub(super) fn not_warded_from(
    cx: &mut Cx,
    by: CreatureId,
    spell: &Spell,
    targets: Vec<CreatureId>,
) -> Flow<Vec<CreatureId>> {
    let is_attack = |step: &&Step| {
        matches!(
            step,
            Step::Attack(_) | Step::Rays(..) | Step::WeaponAttack(_)
        )
    };
    let is_aimed =
        matches!(spell.targets, Aim::UpTo(_)) && steps::may_harm(cx.content, &spell.steps);
    if !is_aimed || Step::all_within(&spell.steps).iter().any(is_attack) {
        return Ok(targets);
    }
    let caster = cx.get(by)?;
    let mut reached = Vec::new();
    for who in targets {
        let target = cx.get(who)?;
        if !target.opposes(&caster) || !is_warded(cx, &cx.in_effect(&target), &caster)? {
            reached.push(who);
        }
    }
    Ok(reached)
}

/// The duplicates that could fool one attacker.
#[derive(Clone, Copy)]
pub(super) struct Duplicates {
    bearer: CreatureId,
    condition: Serial,
    count: u8,
}

impl Duplicates {
    pub fn facing(defending: &InEffect, attacking: &InEffect) -> Option<Self> {
        let (condition, count) = defending.duplicates?;
        let sees_through = attacking.creature.sheet.block.sees_through_illusions();
        (!sees_through && !attacking.has("blinded")).then_some(Self {
            bearer: defending.creature.id,
            condition,
            count,
        })
    }

    /// In 2014 a d20 decides before the attack is rolled. Returns the AC of the one that is attacked.
    pub fn draw_the_attack(self, cx: &mut Cx) -> Flow<Option<i64>> {
        if cx.table().edition != Edition::Of2014 {
            return Ok(None);
        }
        let least = match self.count {
            1 => 11,
            2 => 8,
            _ => 6,
        };
        let dex = cx.get(self.bearer)?.sheet.scores.modifier(Ability::Dex);
        Ok(self.roll(cx, "1d20", least)?.then_some(10 + i64::from(dex)))
    }

    /// In 2024 a d6 for each decides, once the attack has hit.
    pub fn take_the_hit(self, cx: &mut Cx) -> Flow<bool> {
        match (cx.table().edition, self.count) {
            (Edition::Of2014, _) => Ok(false),
            (Edition::Of2024, 1) => self.roll(cx, "1d6", 3),
            (Edition::Of2024, count) => self.roll(cx, &format!("{count}d6kh1"), 3),
        }
    }

    fn roll(self, cx: &mut Cx, dice: &str, least: i64) -> Flow<bool> {
        let dice: Dice = dice.parse()?;
        let title = format!("{}'s duplicates: {dice}", cx.name(self.bearer));
        let question = Question::new(Kind::Die, self.bearer, title, Shape::Total(dice.clone()))
            .about("Duplicates")
            .noting(format!("From {least}, a duplicate takes the attack."));
        let Some(rolled) = unless_skipped(cx.total(&question, &dice, true))? else {
            return Ok(false);
        };
        let is_fooled = rolled.total >= least;
        let verdict = if is_fooled {
            "a duplicate"
        } else {
            "the real one"
        };
        cx.say(format_args!(
            "{}'s duplicates: {} = {}, {verdict}",
            cx.name(self.bearer),
            rolled.working,
            rolled.total
        ));
        Ok(is_fooled)
    }

    pub fn lose_one(self, cx: &mut Cx) -> Flow {
        let left = self.count.saturating_sub(1);
        if let Some(held) = instances::find(cx, self.bearer, Some(self.condition))? {
            for modifier in &mut held.effects.modifiers {
                if let Modifier::Duplicates(count) = modifier {
                    *count = left;
                }
            }
        }
        let name = cx.name(self.bearer);
        cx.tell(
            Tone::Good,
            format_args!("A duplicate of {name} is destroyed: {left} left"),
        );
        if left == 0 {
            end_where(cx, self.bearer, |held| held.serial == self.condition)?;
        }
        Ok(())
    }
}
