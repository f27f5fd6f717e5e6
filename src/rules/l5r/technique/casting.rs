//! What is particular to invocations and mahō: their deadliness, backlash and channelling.

use crate::dice::symbols::{Face, shown};
use crate::model::l5r::{
    Action, Attempt, Check, Checks, Condition, Creature, Critical, Discipline, Effect, Ending,
    Peculiarity, PeculiarityKind, Ring, RolledCheck, Severity,
};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::conditions::{attach, end_where};
use crate::rules::l5r::conditions::hold_dice;
use crate::rules::l5r::{Cx, InEffect, damage};
use crate::words::{Refusal, Slug, Word, refuse};

/// In kept strife.
const BACKLASH_AT: u16 = 3;
const BACKLASH_FATIGUE: u16 = 3;

pub fn is_cast(check: &Check) -> bool {
    check.attempt().is_some_and(Attempt::is_casting)
}

fn is_maho(check: &Check) -> bool {
    check
        .attempt()
        .is_some_and(|attempt| attempt.discipline == Some(Discipline::Maho))
}

pub fn backlash_at(check: &Check) -> Option<u16> {
    is_cast(check).then_some(BACKLASH_AT)
}

pub(super) fn deadliness(caster: &Creature, rolled: &RolledCheck) -> Severity {
    Severity(rolled.kept.strife).changed(caster.sheet.rings.get(rolled.ring).into())
}

/// The condition of one whom the kami of an element no longer answer.
pub(super) fn offence(ring: Ring) -> Slug {
    Slug::new(format!("{}-backlash", ring.word()))
}

/// It comes with the strife, pass or fail. Mahō's critical strike follows what the mahō does.
pub fn backlash(cx: &mut Cx, rolled: &RolledCheck) -> Flow {
    let check = &rolled.check;
    if backlash_at(check).is_none_or(|least| rolled.kept.strife < least) {
        return Ok(());
    }
    let caster = cx.get(check.who)?;
    let (who, name, ring) = (caster.id, &caster.name, rolled.ring);
    if is_maho(check) {
        let strife = caster.sheet.strife;
        cx.tell(
            Tone::Bad,
            format_args!("Backlash: the mahō turns on {name}, whose strife is {strife}"),
        );
        let critical = Critical {
            severity: Severity(strife),
            by: Some(who),
            from_technique: true,
            ..Critical::default()
        };
        cx.afterwards(Action::Critical { who, critical });
        cx.afterwards(Action::Taint { who, ring });
        return Ok(());
    }
    let line = format!(
        "Backlash: {name} takes {BACKLASH_FATIGUE} fatigue, and makes no more {ring} invocations in this scene"
    );
    cx.tell(Tone::Bad, line);
    damage::add_fatigue(cx, who, BACKLASH_FATIGUE, 0, None)?;
    let offended = Condition {
        effects: vec![Effect::Offends(ring), Effect::Ends(Ending::Scene)],
        ..Condition::new(offence(ring))
    };
    attach(cx, who, &offended, None)?;
    let for_the_gm = match ring {
        Ring::Air => "it gains up to 2 targets of your choice",
        Ring::Earth => "the ground within range 3 is Imbalanced (`condition WHO imbalanced-earth`)",
        Ring::Fire => "it targets everyone in range",
        Ring::Water => "the ground within range 1 is Entangling (`condition WHO entangling`)",
        Ring::Void => return Ok(()),
    };
    cx.say(format_args!(
        "Yours to apply, of {ring}'s backlash: {for_the_gm}"
    ));
    Ok(())
}

/// Shadowlands Taint on one more ring: that of the mahō, unless it is Tainted already.
pub fn taint(cx: &mut Cx, who: CreatureId, first_choice: Ring) -> Flow {
    let Ok(caster) = cx.living(who) else {
        return Ok(());
    };
    let name_on = |ring: Ring| Slug::new(format!("taint-{}", ring.word()));
    let is_clean = |ring: &Ring| {
        caster
            .sheet
            .peculiarities
            .iter()
            .all(|each| each.name != name_on(*ring))
    };
    let mut rings = [first_choice].into_iter().chain(Ring::ALL.iter().copied());
    cx.sheet(who)?.tainted = true;
    let Some(ring) = rings.find(is_clean) else {
        cx.tell(
            Tone::Bad,
            format_args!("{} has the Taint on every ring already", caster.name),
        );
        return Ok(());
    };
    let taint = Peculiarity {
        name: name_on(ring),
        kind: PeculiarityKind::Adversity,
        ring: Some(ring),
    };
    cx.sheet(who)?.peculiarities.push(taint);
    cx.tell(
        Tone::Bad,
        format_args!("{} gains Shadowlands Taint ({ring})", caster.name),
    );
    Ok(())
}

pub fn can_channel(check: &Check, in_effect: &InEffect) -> Result<(), Refusal> {
    if !is_cast(check) || check.is_finishing_blow() {
        refuse!("only an invocation or mahō can be channelled, and no finishing blow");
    }
    if let Some(condition) = in_effect.source_of(&Effect::BreaksChannelling) {
        refuse!(
            "{} is {condition}, and cannot channel",
            in_effect.creature.name
        );
    }
    Ok(())
}

/// Holds the dice, and resolves nothing.
pub fn channel(cx: &mut Cx, check: &Check, ring: Ring, faces: Vec<Face>) -> Flow {
    let who = check.who;
    let count = faces.len().try_into().unwrap_or(u16::MAX);
    cx.say(format_args!(
        "{} channels {ring}, and holds {}",
        cx.name(who),
        shown(&faces)
    ));
    hold_dice(cx, who, "channelling", Checks::Casting(ring), faces)?;
    if is_maho(check) {
        damage::add_fatigue(cx, who, count, 0, None)?;
    }
    Ok(())
}

/// The dice have been used, or are lost.
pub fn stop_channelling(cx: &mut Cx, who: CreatureId) -> Flow {
    end_where(cx, who, |held| {
        held.effects.iter().any(Effect::is_channelling)
    })?;
    Ok(())
}
