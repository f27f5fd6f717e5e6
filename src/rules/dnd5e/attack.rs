//! One attack roll, and what can come between it and its damage.

use super::d20::{self, D20Result};
use super::predicates::Situation;
use super::roll_modifiers::RollChange;
use super::{Cx, InEffect, endings, steps, triggers};
use crate::dice::Mode;
use crate::model::dnd5e::{
    Attack, AttackMade, Blow, Call, Change, D20Test, Event, Kind, Roll, Step, Weaponry, wording,
};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::words::{Refusal, refuse};

pub(super) fn must_be_free_to_harm(
    cx: &Cx,
    in_effect: &InEffect,
    targets: &[CreatureId],
) -> Result<(), Refusal> {
    if let Some(&charmer) = targets
        .iter()
        .find(|&&target| in_effect.cannot_harm(target))
    {
        let name = &in_effect.creature.name;
        refuse!(
            "{name} is Charmed by {} and cannot harm it; `clear` overrules that",
            cx.name(charmer)
        );
    }
    Ok(())
}

pub(super) fn attack(
    cx: &mut Cx,
    by: CreatureId,
    target: CreatureId,
    attack: &Attack,
    call: &Call,
) -> Flow {
    if call.while_up && cx.get(target)?.sheet.hp == 0 {
        refuse!(
            "{} is down, so the remaining attacks are yours to aim",
            cx.name(target)
        );
    }
    let attacker = cx.living(by)?;
    let defender = cx.living(target)?;
    let mut made = how_it_is_made(attack, call);
    let mut blow = Blow {
        by: Some(by),
        attack: Some(made),
        critical: false,
        ..call.blow.clone()
    };
    if attack.magical {
        blow.weaponry.push(Weaponry::Magical);
    }
    let attacking = cx
        .in_effect(&attacker)
        .in_situation(Situation::of(&blow, Some(&defender)));
    let defending = cx
        .in_effect(&defender)
        .in_situation(Situation::of(&blow, Some(&attacker)));
    attacking.must_be_able_to_act(blow.reaction)?;
    must_be_free_to_harm(cx, &attacking, &[target])?;

    let title = match blow.name.is_empty() {
        true => cx.words(format_args!("{} attacks {}", attacker.name, defender.name)),
        false => cx.words(format_args!(
            "{} attacks {}, {}",
            attacker.name, defender.name, blow.name
        )),
    };
    let mut test = test(&attacking, &defending, attack, made, call.mode);
    let mut result = roll(cx, by, &title, &test)?;
    let helpless = defending.states.helpless.filter(|_| !made.far);
    let verdict = verdict(&result, helpless);
    cx.say(format_args!(
        "{title}: {} against AC {}, {verdict}",
        result.working,
        defending.ac()
    ));

    made.had_advantage = test.mode == Mode::Advantage;
    blow.attack = Some(made);
    blow.critical = result.passed && (result.natural == Some(20) || helpless.is_some());
    let of_attacker = Situation::of(&blow, Some(&defender));
    let of_defender = Situation::of(&blow, Some(&attacker));
    for (due, change) in defending.changes(Event::IsHit, of_defender) {
        let ac = test.target.unwrap_or(0) + ac_bonus(change, &defending);
        if let Some(outcome) = outcome_of_higher_ac(&result, ac)
            && triggers::take(cx, &due, &outcome)?
        {
            test.target = Some(ac);
            result = against_higher_ac(cx, by, &title, &test, result)?;
        }
    }

    if result.passed {
        hit(cx, &attacking, target, &attack.hit, of_attacker, &blow)?;
        triggers::set_off(cx, &attacking, Event::Hits, of_attacker)?;
        triggers::set_off(cx, &defending, Event::IsHit, of_defender)?;
    } else {
        triggers::set_off(cx, &attacking, Event::Misses, of_attacker)?;
    }
    triggers::set_off(cx, &defending, Event::IsAttacked, of_defender)
}

fn how_it_is_made(attack: &Attack, call: &Call) -> AttackMade {
    let is_only_ranged = attack.range.is_some() && attack.reach.is_none();
    let is_only_melee = attack.reach.is_some() && attack.range.is_none();
    let far = call.far.unwrap_or(is_only_ranged);
    AttackMade {
        melee: is_only_melee || (!is_only_ranged && !far),
        far,
        had_advantage: false,
    }
}

fn test(
    attacking: &InEffect,
    defending: &InEffect,
    attack: &Attack,
    made: AttackMade,
    called: Option<Mode>,
) -> D20Test {
    let own_roll = match endings::is_held_by(attacking, defending.creature.id) {
        true => Roll::Attacks,
        false => Roll::AttacksOnOthers,
    };
    let roll_on_target = if made.far {
        Roll::FarAttacksOnIt
    } else {
        Roll::NearAttacksOnIt
    };
    let mut modifiers = attacking.on(own_roll);
    modifiers.add_targets(defending.on(roll_on_target));
    if let Some(mode) = called {
        modifiers.add("GM", RollChange::Mode(mode));
    }
    D20Test {
        naturals: true,
        ..modifiers.test(None, &attack.bonus, Some(defending.ac()))
    }
}

fn roll(cx: &mut Cx, by: CreatureId, title: &str, test: &D20Test) -> Flow<D20Result> {
    let title = cx.words(format_args!("{title}, AC {}", test.target.unwrap_or(0)));
    d20::roll(cx, &d20::question(Kind::Attack, by, title, test), test)
}

fn verdict(result: &D20Result, helpless: Option<&str>) -> std::borrow::Cow<'static, str> {
    match (result.passed, result.natural, helpless) {
        (false, Some(1), _) => "a natural 1, a miss".into(),
        (false, ..) => "a miss".into(),
        (true, Some(20), _) => "a critical hit".into(),
        (true, _, Some(condition)) => format!("a critical hit on the {condition}").into(),
        (true, _, None) => "a hit".into(),
    }
}

fn ac_bonus(change: &Change, defending: &InEffect) -> i64 {
    match change {
        Change::Ac(bonus) => (*bonus).into(),
        _ => defending.creature.sheet.proficiency().into(),
    }
}

/// `None` if the higher AC would change nothing.
fn outcome_of_higher_ac(result: &D20Result, ac: i64) -> Option<String> {
    if !result.passed || result.natural == Some(20) {
        return None;
    }
    match result.total {
        Some(total) => (total < ac).then(|| format!("AC {ac}, a miss")),
        None => Some(format!("AC {ac}")),
    }
}

/// A hit that was only called at the table has no total to compare, so it is called again.
fn against_higher_ac(
    cx: &mut Cx,
    by: CreatureId,
    title: &str,
    test: &D20Test,
    hit: D20Result,
) -> Flow<D20Result> {
    if hit.total.is_some() {
        return Ok(D20Result {
            passed: false,
            ..hit
        });
    }
    let result = roll(cx, by, title, test)?;
    let ac = test.target.unwrap_or(0);
    cx.say(format_args!(
        "{title}: {} against AC {ac}, {}",
        result.working,
        verdict(&result, None)
    ));
    Ok(result)
}

fn hit(
    cx: &mut Cx,
    attacking: &InEffect,
    target: CreatureId,
    on_hit: &[Step],
    situation: Situation,
    blow: &Blow,
) -> Flow {
    if !blow.manual.is_empty() {
        cx.tell(
            Tone::Bad,
            format_args!("{} leaves to you: {}", blow.name, blow.manual),
        );
    }
    let mut on_hit = std::borrow::Cow::from(on_hit);
    for (due, change) in attacking.changes(Event::Hits, situation) {
        if let Change::ExtraDamage(damage) = change
            && triggers::take(cx, &due, &wording::change(change))?
        {
            // After the attack's own damage, and before any save.
            let place = on_hit
                .iter()
                .take_while(|step| !matches!(step, Step::Save(_)))
                .count();
            on_hit.to_mut().insert(place, Step::Damage(damage.clone()));
        }
    }
    steps::queue(cx, &[target], &on_hit, &steps::call_of(blow))
}
