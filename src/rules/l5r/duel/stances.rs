//! The two actions of a duelist who does not strike: Predict and Center.

use crate::dice::symbols::shown;
use crate::model::l5r::{Action, Checks, Condition, Creature, Effect, Ring, Skill};
use crate::model::{CreatureId, Duration, Tone};
use crate::rules::Flow;
use crate::rules::conditions::attach;
use crate::rules::l5r::conditions::hold_dice;
use crate::rules::l5r::{Cx, InEffect, actions, check, dice_pool, scene, strife};
use crate::words::{Word, refuse};

const PREDICTING: &str = "predicting";
const CENTERED: &str = "centered";
const STRIFE_OF_A_PREDICTION: u16 = 4;

pub fn predict(cx: &mut Cx, who: CreatureId, ring: Ring) -> Flow {
    let predictor = actions::able(cx, who)?;
    let Some(duel) = predictor.sheet.duel_in_hand() else {
        refuse!(
            "Predict is for a duel, and {} is in none; `duel` begins one",
            predictor.name
        );
    };
    if ring == Ring::Void {
        refuse!("Void cannot be predicted: name air, earth, fire or water");
    }
    cx.edit(who)?.lose(&PREDICTING.into());
    cx.say(format_args!(
        "{} secretly predicts {ring} stance of {}",
        predictor.name,
        cx.name(duel.opponent)
    ));
    let predicting = Condition {
        effects: vec![Effect::Predicts(ring)],
        ..Condition::new(PREDICTING)
    };
    attach(cx, who, &predicting, Some(Duration::UntilEnd(who)))?;
    actions::finish(cx, who, &[Checks::Attack, Checks::Scheme])
}

/// Its opponent in a duel, and the stance that this one expects of it.
fn prediction_of(cx: &Cx, duelist: &Creature) -> Option<(CreatureId, Ring)> {
    let opponent = cx.get(duelist.sheet.duel_in_hand()?.opponent).ok()?;
    let mut effects = opponent.conditions.iter().flat_map(|held| &held.effects);
    effects.find_map(|effect| match effect {
        Effect::Predicts(ring) => Some((opponent.id, *ring)),
        _ => None,
    })
}

/// Tests any prediction against the stance that it has just taken, or is about to act in. Returns
/// whether there was one.
pub fn meet_prediction(cx: &mut Cx, who: CreatureId) -> Flow<bool> {
    let creature = cx.get(who)?;
    let (Some((predictor, expected)), Some(stance)) =
        (prediction_of(cx, &creature), creature.sheet.stance)
    else {
        return Ok(false);
    };
    let name = &creature.name;
    cx.edit(predictor)?.lose(&PREDICTING.into());
    if expected != stance {
        cx.say(format_args!(
            "{} predicted {expected}, but {name} is in {stance} stance",
            cx.name(predictor)
        ));
        return Ok(true);
    }
    cx.tell(
        Tone::Bad,
        format_args!("{} predicted {name}'s {stance} stance", cx.name(predictor)),
    );
    strife::give(cx, Some(predictor), who, STRIFE_OF_A_PREDICTION)?;
    cx.then(Action::LeaveStance { who, ring: stance });
    Ok(true)
}

/// An action of its own, so that the prediction stands while this is put off.
pub fn leave_stance(cx: &mut Cx, who: CreatureId, stance: Ring) -> Flow {
    let creature = cx.get(who)?;
    let is_fixed = InEffect::of(cx.content, &creature).has(&Effect::FixedStance);
    if is_fixed || creature.sheet.is_out() || creature.sheet.stance != Some(stance) {
        return Ok(());
    }
    let mut others = Ring::ALL.to_vec();
    others.retain(|&ring| ring != stance);
    let title = format!("{} must leave {stance} stance", creature.name);
    let ring = check::choose_ring(cx, who, &title, "A new stance", &others)?;
    scene::set_stance(cx, who, ring)
}

/// Rolls skill dice, and holds any of them for its next check of that skill.
pub fn center(cx: &mut Cx, who: CreatureId, skill: Skill) -> Flow {
    let creature = actions::able(cx, who)?;
    let Creature { name, tag, .. } = &*creature;
    if creature.sheet.stance != Some(Ring::Void) {
        refuse!("Center needs Void stance; `stance {tag} void` takes it");
    }
    if creature.sheet.ranks(skill) == 0 {
        refuse!("Center rolls a die for each rank, and {name} has none in {skill}");
    }
    let (pool, question) = dice_pool::to_center(cx, &creature, skill)?;
    let faces = check::dice_to_hold(cx, &pool, &question)?;
    cx.edit(who)?.lose(&CENTERED.into());
    cx.say(format_args!(
        "{name} centers, and holds {} for {skill}",
        shown(&faces)
    ));
    if !faces.is_empty() {
        hold_dice(cx, who, CENTERED, Checks::WithSkill(skill), faces)?;
    }
    actions::finish(cx, who, &[Checks::Support])
}
