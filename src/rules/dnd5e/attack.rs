//! One attack roll, and what a hit brings.

use super::{Cx, InEffect, d20};
use crate::dice::Mode;
use crate::model::dnd5e::{Action, Attack, Blow, Call, Damage, Effect, Kind, Roll, Weaponry};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::words::{Refusal, refuse};

pub(super) fn must_be_able(in_effect: &InEffect) -> Result<(), Refusal> {
    match in_effect
        .source_of(&Effect::NoActions)
        .or(in_effect.source_of(&Effect::LosesTurn))
    {
        Some(condition) => refuse!(
            "{} is {condition} and cannot act; `clear`, `heal` or `undo` overrules that",
            in_effect.creature.name
        ),
        None => Ok(()),
    }
}

pub(super) fn must_not_spare(
    cx: &Cx,
    in_effect: &InEffect,
    targets: &[CreatureId],
) -> Result<(), Refusal> {
    let charmers = in_effect.sources(cx.content, &Effect::SparesSource);
    match targets.iter().find(|target| charmers.contains(target)) {
        Some(&charmer) => refuse!(
            "{} is Charmed by {} and cannot harm it; `clear` overrules that",
            in_effect.creature.name,
            cx.name(charmer)
        ),
        None => Ok(()),
    }
}

pub(super) fn attack(
    cx: &mut Cx,
    by: CreatureId,
    target: CreatureId,
    name: &str,
    attack: &Attack,
    call: &Call,
) -> Flow {
    if call.while_up && cx.get(target)?.sheet.hp == 0 {
        refuse!(
            "{} is down, so the remaining attacks are yours to aim",
            cx.name(target)
        );
    }
    let (attacker, defender) = (cx.living(by)?, cx.living(target)?);
    let (attacking, defending) = (cx.in_effect(&attacker), cx.in_effect(&defender));
    must_be_able(&attacking)?;
    must_not_spare(cx, &attacking, &[target])?;

    let far = call
        .far
        .unwrap_or(attack.range.is_some() && attack.reach.is_none());
    let on_grappler = attacking
        .sources(cx.content, &Effect::EndsWithSource)
        .contains(&target);
    let on_target = defending.on(if far {
        Roll::FarAttacksOnIt
    } else {
        Roll::NearAttacksOnIt
    });
    let mut modifiers = attacking
        .on(if on_grappler {
            Roll::Attacks
        } else {
            Roll::AttacksOnOthers
        })
        .and("target", on_target);
    if let Some(mode) = call.mode {
        modifiers.lean("GM", mode);
    }
    let mut test = modifiers.test(None, &attack.bonus, Some(defending.ac()));
    test.naturals = true;

    let title = format!(
        "{} attacks {}{}{name}",
        attacker.name,
        defender.name,
        if name.is_empty() { "" } else { ", " }
    );
    let question = d20::question(
        Kind::Attack,
        by,
        format!("{title}, AC {}", defending.ac()),
        &test,
    );
    let thrown = d20::roll(cx, &question, &test)?;
    let helpless = defending.source_of(&Effect::Helpless).filter(|_| !far);
    let verdict = match (thrown.passed, thrown.natural, helpless) {
        (false, Some(1), _) => "a natural 1, a miss".into(),
        (false, ..) => "a miss".into(),
        (_, Some(20), _) => "a critical hit".into(),
        (_, _, Some(condition)) => format!("a critical hit on the {condition}"),
        _ => String::from("a hit"),
    };
    cx.say(format!(
        "{title}: {} against AC {}, {verdict}",
        thrown.working,
        defending.ac()
    ));
    if !thrown.passed {
        return Ok(());
    }

    if !call.blow.left.is_empty() {
        cx.tell(
            Tone::Bad,
            format!("{name} leaves to you: {}", call.blow.left),
        );
    }
    let critical = thrown.natural == Some(20) || helpless.is_some();
    let mut blow = Blow {
        by: Some(by),
        critical,
        doubled: critical,
        ..call.blow.clone()
    };
    blow.weaponry
        .extend(attack.magical.then_some(Weaponry::Magical));
    let (damage, mut save) = (
        damage(attack, &attacking, far, test.mode),
        attack.save.clone(),
    );
    match save.take_if(|save| !save.damage.is_empty()) {
        Some(save) => cx.then(Action::Envenom {
            who: target,
            damage,
            save,
            blow,
        }),
        None => cx.then(Action::Damage {
            targets: vec![target],
            damage,
            blow,
        }),
    }
    if !attack.riders.is_empty() || save.is_some() {
        let blow = Blow {
            by: Some(by),
            ..call.blow.clone()
        };
        cx.then(Action::Afflict {
            who: target,
            riders: attack.riders.clone(),
            save,
            blow,
        });
    }
    Ok(())
}

fn damage(attack: &Attack, attacker: &InEffect, far: bool, mode: Mode) -> Vec<Damage> {
    let alternatives = [
        (attacker.is_bloodied(), &attack.if_bloodied),
        (far, &attack.if_far),
    ];
    let instead = alternatives
        .into_iter()
        .find(|(applies, damage)| *applies && !damage.is_empty());
    let extra = attack
        .on_advantage
        .iter()
        .filter(|_| mode == Mode::Advantage);
    instead
        .map_or(&attack.damage, |(_, damage)| damage)
        .iter()
        .chain(extra)
        .cloned()
        .collect()
}
