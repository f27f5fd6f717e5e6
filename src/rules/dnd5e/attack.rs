use super::{Cx, d20};
use crate::model::dnd5e::{Action, Attack, Blow, Call, Effect, Roll};
use crate::model::{CreatureId, Kind};
use crate::rules::Flow;
use crate::words::refuse;

pub(super) fn attack(cx: &mut Cx, by: CreatureId, target: CreatureId, attack: &Attack, call: &Call) -> Flow {
    let (attacker, defender) = (cx.living(by)?, cx.living(target)?);
    let (attacking, defending) = (cx.standing(&attacker), cx.standing(&defender));
    if attacking.has(&Effect::NoActions) {
        refuse!("{} is Incapacitated and cannot attack; `clear`, `heal` or `undo` overrules that", attacker.name);
    }

    let on_target = defending.on(if call.far { Roll::FarAttacksOnIt } else { Roll::NearAttacksOnIt });
    let mut bearing = attacking.on(Roll::Attacks).and("target", on_target);
    if let Some(mode) = call.mode {
        bearing.lean("GM", mode);
    }
    let mut test = bearing.test(None, &attack.bonus, Some(defending.ac()));
    test.naturals = true;

    let title = format!("{} attacks {}", attacker.name, defender.name);
    let question = d20::question(Kind::Attack, by, format!("{title}, AC {}", defending.ac()), &test);
    let thrown = d20::roll(cx, &question, &test)?;
    let helpless = defending.source_of(&Effect::Helpless).filter(|_| !call.far);
    let verdict = match (thrown.passed, thrown.natural, helpless) {
        (false, Some(1), _) => "a natural 1, a miss".into(),
        (false, ..) => "a miss".into(),
        (_, Some(20), _) => "a critical hit".into(),
        (_, _, Some(condition)) => format!("a critical hit on the {condition}"),
        _ => String::from("a hit"),
    };
    cx.say(format!("{title}: {} against AC {}, {verdict}", thrown.working, defending.ac()));

    if thrown.passed {
        let critical = thrown.natural == Some(20) || helpless.is_some();
        let blow = Blow { by: Some(by), critical, doubled: critical, ..call.blow.clone() };
        cx.then(Action::Damage { targets: vec![target], damage: attack.damage.clone(), save: None, blow });
    }
    Ok(())
}
