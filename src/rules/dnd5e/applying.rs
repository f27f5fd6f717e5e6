//! Doing [`Step`]s whose damage has been rolled to one of their targets.

use super::steps::{call_of, holds_for, queue};
use super::{
    Cx, aftermath, auras, checks, concentration, conditions, countering, draining, forms, heads,
    healing, immunity, instances, life, margins, pool_steps, resolve, save, splitting, spreading,
};
use crate::content::dnd5e::Regeneration;
use crate::model::CreatureId;
use crate::model::dnd5e::{Action, Blow, Cure, Damage, Ending, Group, Harm, Predicate, Save, Step};
use crate::rules::Flow;
use crate::rules::conditions::end_where;
use crate::rules::context::at_least_zero;
use crate::words::refuse;

/// Does steps whose damage has been rolled to one target.
pub(super) fn apply(cx: &mut Cx, who: CreatureId, steps: &[Step], blow: &Blow) -> Flow {
    if concentration::is_too_late(cx, steps, blow) {
        return Ok(());
    }
    let starts_with_save = matches!(steps.first(), Some(Step::Save(_)));
    if starts_with_save || steps.iter().any(Step::does_damage) {
        return match cx.living(who) {
            Ok(_) => save_and_hit(cx, who, steps, blow),
            Err(_) => apply(cx, who, &for_the_dead(steps), blow),
        };
    }
    for (place, step) in steps.iter().enumerate() {
        if do_at_once(cx, who, step, blow)? {
            continue;
        }
        let mut rest = steps[place..].to_vec();
        match step {
            Step::If(when, then, otherwise) => {
                let branch = if holds_for(cx, who, when, blow) {
                    then
                } else {
                    otherwise
                };
                rest.splice(..1, branch.iter().cloned());
            }
            Step::Save(_) => {}
            Step::RollOn(sides, rows) => {
                spreading::roll_on(cx, who, *sides, rows, blow)?;
                rest.remove(0);
            }
            _ => queue(cx, &[who], &[rest.remove(0)], &call_of(blow))?,
        }
        apply_later(cx, who, rest, blow);
        break;
    }
    Ok(())
}

/// The dead make no save and take no damage, but a blow may have more to say of one that it kills.
fn for_the_dead(steps: &[Step]) -> Vec<Step> {
    let is_dead = Predicate::Dead.of_other();
    let asks_that = |step: &&Step| matches!(step, Step::If(when, ..) if when.contains(&is_dead));
    let harmless = steps.iter().filter(|step| !step.does_damage());
    harmless.filter(asks_that).cloned().collect()
}

/// Returns false, having done nothing, for a step that is more than one change to its target.
pub(super) fn do_at_once(cx: &mut Cx, who: CreatureId, step: &Step, blow: &Blow) -> Flow<bool> {
    match step {
        Step::Say(text) | Step::ActsAgain(text) => cx.say(format_args!("{} {text}", cx.name(who))),
        Step::If(..) => return Ok(false),
        Step::EndsItself => instances::end_own(cx, blow)?,
        Step::OnItself(_)
        | Step::OnOther(_)
        | Step::OnSource(_)
        | Step::OnEach(..)
        | Step::Revives => {
            return Ok(false);
        }
        _ if cx.living(who).is_err() => {}
        Step::Give(terms) => instances::give(cx, who, terms, blow)?,
        Step::Becomes(effects) => instances::change_own(cx, effects, blow)?,
        Step::Counts(what, goal, then) => instances::count_on_own(cx, what, *goal, then, blow)?,
        Step::Cures(id) => instances::cure(cx, who, id)?,
        Step::Dispels(terms) => countering::dispel(cx, who, terms, blow)?,
        Step::Calms => {
            resolve::end_results(cx, who)?;
        }
        Step::Transforms(terms) => forms::transform(cx, who, terms, blow)?,
        Step::BreaksConcentration => concentration::end(cx, who)?,
        Step::HitDice(count) => pool_steps::heal_by_hit_dice(cx, who, count.count())?,
        Step::Spends(pool, amount) => pool_steps::spend(cx, who, pool, amount)?,
        Step::Regains(pool, amount) => pool_steps::regain(cx, who, pool, amount)?,
        Step::RefillsTo(pool, amount) => pool_steps::refill_to(cx, who, pool, amount)?,
        Step::Offers(feature) => auras::offer_feature(cx, who, feature, blow)?,
        Step::Splits => splitting::split(cx, who)?,
        Step::GrowsHeads(count, once, each) => heads::grow(cx, who, *count, [*once, *each])?,
        Step::HealsFully => healing::regain(cx, who, u32::MAX, Cure::Magical)?,
        // With no hit in its list, nothing follows.
        Step::FromDamage(_) | Step::FromDamageOf(..) | Step::Felling(..) => {}
        Step::LosesHp(amount) => draining::bleed(cx, who, amount, blow)?,
        Step::Drains(amount) => draining::drain(cx, who, amount, blow)?,
        Step::GrowsImmune(feature) => immunity::grow(cx, who, feature, blow)?,
        Step::Checks(skill) => checks::check(cx, who, checks::Check::Skilled(*skill), &[], None)?,
        Step::By(..) | Step::Choose(_) | Step::Either(_) => {
            refuse!("only a spell or a feature that is used can have By, Choose or Either")
        }
        Step::Dies if cx.get(who)?.sheet.hp > 0 && instances::end_in_place_of_death(cx, who)? => {}
        Step::Leaves(id) => conditions::leave_with(cx, who, id)?,
        Step::Replaces(id) => {
            end_where(cx, who, |held| held.id == *id)?;
        }
        Step::HealsHalf => healing::regain_half(cx, who)?,
        Step::HpToTenth => life::set_hp_to_a_tenth(cx, who)?,
        Step::StaysAt(hp) => life::stay_up(cx, who, (*hp).into())?,
        Step::DropsToZero => life::collapse(cx, who)?,
        Step::DropsStable => life::collapse_stable(cx, who)?,
        Step::Dies if blow.name == *Regeneration::NAME => {
            life::die(cx, who, "it is at 0 HP, and cannot regenerate")?
        }
        Step::Dies => life::die(cx, who, &blow.name)?,
        Step::Picks(count) => resolve::gain_picks(cx, who, Group::Resolute, *count)?,
        Step::Attack(_)
        | Step::Save(_)
        | Step::Damage(_)
        | Step::Heal(_)
        | Step::Temp(_)
        | Step::Use(..)
        | Step::Routine(_)
        | Step::OnFirst(_)
        | Step::Rays(..)
        | Step::Darts(..)
        | Step::WeaponAttack(_)
        | Step::HpPool(..)
        | Step::RollOn(..)
        | Step::Summons(_)
        | Step::Stabilizes => return Ok(false),
    }
    Ok(true)
}

/// The damage of the steps is one hit, together with that of their save. The other steps follow it.
fn save_and_hit(cx: &mut Cx, who: CreatureId, steps: &[Step], blow: &Blow) -> Flow {
    let mut rest = with_damage_chosen(cx, who, steps, blow);
    let mut harm = take_harm(&mut rest);
    let is_save = |step: &Step| matches!(step, Step::Save(_));
    let place = rest
        .iter()
        .position(|step| is_save(step) && step.does_damage());
    let place = place.or(rest
        .first()
        .filter(|first| is_save(first) && harm.is_empty())
        .map(|_| 0));
    let mut hit = blow.clone();
    if let Some(Step::Save(save)) = place.map(|place| rest.remove(place))
        && !immunity::spares(cx, who, &save, blow)
    {
        let mut at_stake = harm_in(&with_damage_chosen(cx, who, &save.fail, blow));
        if let Some(result) = save::against_steps(cx, who, &save, &at_stake, blow)? {
            let mut branch;
            if result.passed {
                branch = with_damage_chosen(cx, who, &save.pass, blow);
                harm.extend(take_harm(&mut branch));
            } else {
                let on_failure = margins::decided(cx, &save.fail, result.short_by);
                branch = with_damage_chosen(cx, who, &on_failure, blow);
                at_stake = take_harm(&mut branch);
            }
            match result.share {
                save::Share::None => {}
                save::Share::All => harm.extend(at_stake),
                // With no other damage in the hit, its line can show the halving.
                save::Share::Half if harm.is_empty() => {
                    hit.half = true;
                    harm = at_stake;
                }
                save::Share::Half => harm.extend(at_stake.into_iter().map(Harm::halved)),
            }
            note_repeated_save(&mut branch, &save, result.dc, blow);
            rest.splice(..0, branch);
        }
    }
    if !harm.is_empty() && aftermath::waits_for_the_hit(&rest) {
        hit.after_damage = std::mem::take(&mut rest).into();
    }
    queue_hit(cx, who, harm, hit);
    apply_later(cx, who, rest, blow);
    Ok(())
}

/// Tells each condition that `repeats` its save which save that is.
fn note_repeated_save(steps: &mut [Step], save: &Save, dc: u8, blow: &Blow) {
    for step in steps {
        match step {
            Step::Give(give) if give.repeats => {
                give.repeats = false;
                give.effects
                    .endings
                    .insert(0, Ending::EndsOnSave(save.ability, dc));
                if blow.magical {
                    give.effects.endings.push(Ending::Magical);
                }
            }
            Step::If(_, then, otherwise) => {
                note_repeated_save(then, save, dc, blow);
                note_repeated_save(otherwise, save, dc, blow);
            }
            Step::FromDamage(inner) | Step::FromDamageOf(_, inner) => {
                note_repeated_save(inner, save, dc, blow);
            }
            _ => {}
        }
    }
}

/// Puts its branch in the place of each `If` that decides damage, or what a fall from it means. The
/// others wait for their turn.
fn with_damage_chosen(cx: &Cx, who: CreatureId, steps: &[Step], blow: &Blow) -> Vec<Step> {
    let can_fell = |step: &Step| {
        let ways = Step::alternatives(std::slice::from_ref(step));
        ways.iter().any(|way| matches!(way, Step::Felling(..)))
    };
    let mut chosen = Vec::new();
    for step in steps {
        match step {
            Step::If(when, then, otherwise) if step.does_damage() || can_fell(step) => {
                let branch = if holds_for(cx, who, when, blow) {
                    then
                } else {
                    otherwise
                };
                chosen.extend(with_damage_chosen(cx, who, branch, blow));
            }
            _ => chosen.push(step.clone()),
        }
    }
    chosen
}

pub(super) fn harm_in(steps: &[Step]) -> Vec<Harm> {
    let parts = steps.iter().filter_map(|step| match step {
        Step::Damage(Damage(rolled, kind)) => Some(Harm(at_least_zero(rolled.bonus()), *kind)),
        _ => None,
    });
    parts.collect()
}

fn take_harm(steps: &mut Vec<Step>) -> Vec<Harm> {
    let harm = harm_in(steps);
    steps.retain(|step| !matches!(step, Step::Damage(_)));
    harm
}

pub(super) fn queue_hit(cx: &mut Cx, who: CreatureId, harm: Vec<Harm>, blow: Blow) {
    if !harm.is_empty() {
        let blow = Box::new(blow);
        cx.then(Action::Hit { who, harm, blow });
    }
}

pub(super) fn apply_later(cx: &mut Cx, who: CreatureId, steps: Vec<Step>, blow: &Blow) {
    if !steps.is_empty() {
        let blow = Box::new(blow.clone());
        cx.then(Action::Apply { who, steps, blow });
    }
}
