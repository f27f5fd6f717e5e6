//! The traits that keep a whole spell off a creature, and the one that a spell can switch off.

use super::applying::apply_later;
use super::{Cx, InEffect, steps};
use crate::model::CreatureId;
use crate::model::dnd5e::{
    Ability, Amount, Blow, Call, Creature, Dc, Edition, Give, Kind, Lasts, Question, Save, Shape,
    Spell, Step,
};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;

/// A remark, if a spell of this level does nothing to the target. It lets in what it wishes to,
/// which is a friend's help unless the GM says that it is willing.
pub(super) fn why_ignored(
    target: &InEffect,
    caster: &Creature,
    level: u8,
    steps: &[Step],
) -> Option<String> {
    let (name, highest) = target.ignores_spells?;
    let is_help = !target.creature.opposes(caster) && !steps::may_harm(target.table.content, steps);
    // Such a spell is on the weapon.
    let is_a_weapons = matches!(steps, [Step::WeaponAttack(_)]);
    (level <= highest && !is_help && !is_a_weapons).then(|| {
        let target = &target.creature.name;
        format!("{target}'s {name}: a level {level} spell does nothing to it")
    })
}

/// The targets that a spell reaches. The darts or rays that were for the others are taken out of it.
pub(super) fn reached(
    cx: &mut Cx,
    caster: &Creature,
    spell: &mut Spell,
    level: u8,
    targets: Vec<CreatureId>,
    call: &Call,
) -> Flow<Vec<CreatureId>> {
    let can_be_ignored = !spell.is_feature && !call.anyway && !call.blow.is_willing;
    let mut reached: Vec<Option<CreatureId>> = Vec::new();
    for (place, &who) in targets.iter().enumerate() {
        // One that is named for several darts is targeted only once.
        if let Some(earlier) = targets[..place].iter().position(|&it| it == who) {
            reached.push(reached[earlier]);
            continue;
        }
        let target = cx.get(who)?;
        let target = cx.in_effect(&target);
        let reflector = target.states.reflects_spells;
        if let Some(why) =
            why_ignored(&target, caster, level, &spell.steps).filter(|_| can_be_ignored)
        {
            cx.say(why);
            reached.push(None);
        } else if let Some(name) = reflector.filter(|_| can_be_reflected(cx, spell, place)) {
            reached.push(is_reflected(cx, target.creature, name)?.then_some(caster.id));
        } else {
            reached.push(Some(who));
        }
    }
    if reached.first() == Some(&None) {
        spell.steps.retain(|step| !matches!(step, Step::OnFirst(_)));
    }
    if reached.contains(&None) {
        for step in &mut spell.steps {
            if let Step::Darts(count, _) | Step::Rays(count, _) = step {
                let thrown = reached.iter().cycle().take(count.count());
                *count = Amount::flat(thrown.flatten().count() as i64);
            }
        }
    }
    Ok(reached.into_iter().flatten().collect())
}

/// `place` is the target's among those named.
fn can_be_reflected(cx: &Cx, spell: &Spell, place: usize) -> bool {
    let is_a_missile = |step: &&Step| match step {
        Step::Darts(..) => true,
        Step::Attack(attack) | Step::Rays(_, attack) => attack.range.is_some(),
        _ => false,
    };
    let is_a_line = cx.table().edition == Edition::Of2014 && spell.area.contains("line");
    let mut steps = spell.steps.clone();
    steps.retain(|step| place == 0 || !matches!(step, Step::OnFirst(_)));
    is_a_line || Step::all_within(&steps).iter().any(is_a_missile)
}

/// Whether it strikes its caster. Either way, it does nothing to the target.
pub(super) fn is_reflected(cx: &mut Cx, target: &Creature, name: &str) -> Flow<bool> {
    let title = format!("{}'s {name}", target.name);
    let question = Question::new(Kind::Die, target.id, title.clone(), Shape::Die { sides: 6 })
        .about(name)
        .noting("On a 6 the spell strikes its caster.");
    let Some((face, mark)) = unless_skipped(cx.face(&question))? else {
        return Ok(false);
    };
    let verdict = match face {
        6 => "the spell strikes its caster",
        _ => "the spell does nothing to it",
    };
    cx.say(format_args!("{title}: d6 [{face}]{mark}, {verdict}"));
    Ok(face == 6)
}

/// Returns whether dispelling does anything to the creature itself.
pub(super) fn shake_by_dispelling(cx: &mut Cx, target: &Creature, blow: &Blow) -> bool {
    let Some(name) = cx.in_effect(target).states.falls_to_dispelling else {
        return false;
    };
    cx.say(format_args!("{}'s {name} calls for a save", target.name));
    let faints = Give {
        lasts: Some(Lasts::Rounds(10)),
        ..Give::new("unconscious")
    };
    let save = Save {
        dc: Dc::Spell,
        fail: vec![Step::Give(faints)],
        ..Save::new(Ability::Con, 0)
    };
    apply_later(cx, target.id, vec![Step::Save(save)], blow);
    true
}
