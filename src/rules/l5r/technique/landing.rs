//! What an action does when its check passes.

use super::figures::Figures;
use super::results::Use;
use super::{casting, triggers};
use crate::model::l5r::{Action, Attempt, Discipline, Effect, RolledCheck, Severity};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::rules::l5r::benefits::Bought;
use crate::rules::l5r::{Cx, InEffect, circumstances, damage, duel};

const DEADLINESS_OF_KIHO: Severity = Severity(8);

pub fn land(cx: &mut Cx, rolled: &RolledCheck, bought: &Bought) -> Flow {
    let check = &rolled.check;
    let (Some(technique), Some(attempt)) = (check.technique(), check.attempt()) else {
        return Ok(());
    };
    if rolled.bonus().is_none() {
        return Ok(());
    }
    let figures = Figures::of_roll(cx, rolled)?.with_edge(bought.deadliness);
    let mut using = Use::new(technique, figures, check.targets());
    using.has_weapon = check.weapon().is_some();
    using.deadliness = usual_deadliness(&using, attempt, rolled);
    using.pierces = bought.pierces;
    using.blow = bought.blow.clone();
    using.is_an_action = true;

    // One may have been removed while the check was put off.
    let mut present = using.others.clone();
    present.retain(|&target| cx.get(target).is_ok());
    let mut taken = Vec::new();
    if attempt.is_attack() {
        for &target in &present {
            duel::note_hit(cx, target, Some(check.who))?;
        }
        let lasting = InEffect::of(cx.content, &using.figures.user).changes(Effect::extra_damage);
        using.blow.damage.extend(lasting);
        taken = triggers::on_hit(cx, rolled, bought.critical, &mut using.blow)?;
    }
    if attempt.discipline == Some(Discipline::Kiho) {
        end_enhancements(cx, check.who)?;
    }

    using.apply_changes(cx)?;
    if check.is_finishing_blow() {
        using.deals_damage = false;
        finish(cx, &using, &present)?;
    } else if bought.critical {
        let steadfast = circumstances::targets_in_earth(cx, check);
        present.retain(|target| !steadfast.contains(target));
        using.struck_critically = present;
    }
    let burst = attempt.burst.map_or(0, u16::from);
    if using.figures.bonus >= burst {
        using.apply_instants(cx)?;
    } else {
        cx.say(format_args!(
            "{}: its burst needs {burst} bonus",
            technique.name.title()
        ));
        using.strike_as_bought(cx);
    }
    using.say(cx);
    triggers::follow(cx, taken)
}

/// That of its damage, where the technique gives none.
fn usual_deadliness(using: &Use, attempt: &Attempt, rolled: &RolledCheck) -> Option<Severity> {
    let figures = &using.figures;
    let of_weapon = figures.weapon.as_ref().filter(|_| using.has_weapon);
    match (&using.technique.results.deadliness, attempt.discipline) {
        (Some(own), _) => Some(Severity(figures.count(own))),
        (None, Some(Discipline::Invocation | Discipline::Maho)) => {
            Some(casting::deadliness(&figures.user, rolled))
        }
        (None, Some(Discipline::Kiho)) => Some(DEADLINESS_OF_KIHO),
        (None, _) => of_weapon.map(|weapon| Severity(weapon.deadliness.into())),
    }
}

/// One kihō's enhancement gives way to the next.
fn end_enhancements(cx: &mut Cx, monk: CreatureId) -> Flow {
    for bearer in cx
        .campaign
        .roster
        .ids(|creature| !creature.conditions.is_empty())
    {
        end_where(cx, bearer, |held| {
            held.source == Some(monk) && held.effects.contains(&Effect::Enhancement)
        })?;
    }
    Ok(())
}

/// A finishing blow swaps its damage for a critical strike.
fn finish(cx: &mut Cx, using: &Use, targets: &[CreatureId]) -> Flow {
    for &target in targets {
        let Some(deadliness) = damage::deadliness(cx, target, using.deadliness)? else {
            continue;
        };
        let bonus = using.figures.bonus;
        cx.tell(
            Tone::Bad,
            format_args!("A finishing blow: twice deadliness {deadliness}, and {bonus} bonus"),
        );
        let critical = using.critical(cx, deadliness.doubled().changed(bonus.into()));
        cx.then(Action::Critical {
            who: target,
            critical,
        });
        cx.afterwards(Action::Judge(target));
    }
    Ok(())
}
