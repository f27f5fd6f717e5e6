use super::endings::{self, Moment};
use super::{Cx, concentration, draining, features, forms, immunity, life, resolve, triggers};
use crate::model::dnd5e::{Action, Condition, Creature, Cure, Dnd5e, Event, HIT_DICE, Life};
use crate::model::{CreatureId, Pool, Refill, Rest, Timer, Tone};
use crate::rules::pools::{self, Occasion};
use crate::rules::timers;
use crate::rules::{Flow, Rules};
use crate::words::listed;

/// A Short Rest takes an hour.
const ROUNDS_IN_A_SHORT_REST: u16 = 600;
const ROUNDS_IN_A_LONG_REST: u16 = 8 * ROUNDS_IN_A_SHORT_REST;

/// What the end of a short condition sets off, such as a second save, comes as the rest begins,
/// and for all who rest before any of them finishes.
pub(super) fn begin(cx: &mut Cx, who: CreatureId, length: Rest) -> Flow {
    let table = cx.table();
    let leads_on = |held: &Condition| {
        let mut triggers = table.effects_of(held).flat_map(|it| &it.triggers);
        held.timer.is_some_and(runs_out_in_an_hour)
            && triggers.any(|it| matches!(it.on, Event::Ends | Event::TimeIsUp))
    };
    if length == Rest::Long && cx.get(who)?.conditions.iter().any(leads_on) {
        immunity::end_with_long_rest(cx, who, leads_on)?;
    }
    timers::run_out(cx, who, leads_on)?;
    cx.then(Action::FinishRest(who, length));
    Ok(())
}

fn runs_out_in_an_hour(timer: Timer) -> bool {
    timer.rounds() <= ROUNDS_IN_A_SHORT_REST
}

pub(super) fn finish(cx: &mut Cx, who: CreatureId, length: Rest) -> Flow {
    // One that was summoned may have left as its caster rested.
    let Ok(creature) = cx.get(who) else {
        return Ok(());
    };
    let name = &creature.name;
    if creature.sheet.hp == 0 && creature.sheet.life != Life::Stable {
        let state = if creature.sheet.is_falling() {
            "at 0 HP"
        } else {
            creature.sheet.life.word()
        };
        cx.say(format_args!(
            "{name} is {state}, and gains nothing from a rest"
        ));
        return Ok(());
    }
    let in_effect = cx.in_effect(&creature);
    let spoilt_by = match length {
        Rest::Short => in_effect.states.no_short_rest,
        Rest::Long | Rest::Week => in_effect.states.no_long_rest,
    };
    match spoilt_by {
        Some(condition) => cx.tell(
            Tone::Bad,
            format_args!("{name} gains nothing from the rest, because of {condition}"),
        ),
        None => {
            endings::end_at(cx, who, Moment::Rested)?;
            pools::refill(cx, who, Occasion::Rest(length))?;
        }
    }
    cx.sheet(who)?.recently_took.clear();
    match length {
        Rest::Short => short_rest(cx, &creature, spoilt_by.is_none()),
        Rest::Long | Rest::Week => long_rest(cx, &creature, spoilt_by.is_none()),
    }
}

fn short_rest(cx: &mut Cx, before: &Creature, does_good: bool) -> Flow {
    let who = before.id;
    if does_good {
        let news = after_a_short_rest(cx, before)?;
        cx.say(format_args!("{} takes a Short Rest{news}", before.name));
    }
    timers::run_out(cx, who, |held| held.timer.is_some_and(runs_out_in_an_hour))?;
    // The hour passes for the spells that it keeps up on others, too.
    let is_its_own = |held: &Condition| held.is_tied_to(who);
    for bearer in cx
        .campaign
        .roster
        .ids(|it| it.conditions.iter().any(is_its_own))
    {
        timers::run_out(cx, bearer, |held| {
            is_its_own(held) && held.timer.is_some_and(runs_out_in_an_hour)
        })?;
    }
    match does_good {
        true => triggers::set_off_for(cx, who, Event::EndsShortRest),
        false => Ok(()),
    }
}

fn long_rest(cx: &mut Cx, before: &Creature, does_good: bool) -> Flow {
    let who = before.id;
    if does_good {
        resolve::end_results(cx, who)?;
    }
    concentration::end(cx, who)?;
    pass_the_night(cx, who)?;
    // The HP that it regains are its own, and not those of a form that has just run out.
    forms::settle(cx, who)?;
    cx.sheet(who)?.temp_hp = 0;
    if does_good {
        recover(cx, before)?;
    }
    name_what_is_still_on(cx, who)?;
    // It stands for a day that passes, so it comes even if the rest did no good.
    triggers::set_off_for(cx, who, Event::EndsLongRest)
}

/// What a Long Rest does for the body.
fn recover(cx: &mut Cx, before: &Creature) -> Flow {
    let who = before.id;
    draining::end_with_long_rest(cx, who)?;
    let sheet = cx.sheet(who)?;
    sheet.last_stand_spent = false;
    sheet.exhaustion = sheet.exhaustion.saturating_sub(1);
    let exhaustion = match before.sheet.exhaustion {
        0 => String::new(),
        level => format!(", Exhaustion {level} → {}", level - 1),
    };
    let rested = cx.get(who)?;
    let in_effect = cx.in_effect(&rested);
    let name = &rested.name;
    if let Some(condition) = in_effect.hindrance_to(Cure::Natural) {
        cx.say(format_args!(
            "{name} finishes a Long Rest, and regains no HP because of {condition}{exhaustion}"
        ));
        return Ok(());
    }
    let hp = rested.sheet.hp;
    let max_hp = in_effect.max_hp();
    cx.tell(
        Tone::Good,
        format_args!("{name} finishes a Long Rest: {hp} → {max_hp}{exhaustion}"),
    );
    life::set_hp(cx, who, max_hp)
}

/// What has come back, and the Hit Dice that one who is hurt could spend.
fn after_a_short_rest(cx: &Cx, before: &Creature) -> Flow<String> {
    let rested = cx.get(before.id)?;
    let in_effect = cx.in_effect(&rested);
    let has_come_back = |pool: &Pool| {
        let was_spent = before.what_is_left_of(pool.clone()).count < in_effect.left_in(&pool.name);
        was_spent && pool.refill != Some(Refill::Turn)
    };
    let back = in_effect.full_pools().into_iter().filter(has_come_back);
    let mut news: Vec<String> = back
        .map(|pool| rested.what_is_left_of(pool).to_string())
        .collect();
    let hit_dice = in_effect.left_in(HIT_DICE);
    if hit_dice > 0 && rested.sheet.hp < in_effect.max_hp() {
        news.push(format!(
            "`use hit-dice {}` spends one of {hit_dice}",
            rested.tag
        ));
    }
    Ok(features::in_brackets(&news))
}

/// Every timer runs out, but that of a spell which lasts longer than the night.
fn pass_the_night(cx: &mut Cx, who: CreatureId) -> Flow {
    let time_left = |held: &Condition| {
        let is_a_spell = held.effects.record.is_a_lasting_spell();
        let rounds = held.timer?.rounds().checked_sub(ROUNDS_IN_A_LONG_REST)?;
        (is_a_spell && rounds > 0).then_some(Timer::Rounds(rounds))
    };
    let runs_out = |held: &Condition| held.timer.is_some() && time_left(held).is_none();
    immunity::end_with_long_rest(cx, who, runs_out)?;
    timers::run_out(cx, who, runs_out)?;
    for held in &mut cx.edit(who)?.conditions {
        held.timer = time_left(held);
    }
    Ok(())
}

/// A condition with no timer outlasts the night, and is easily forgotten.
fn name_what_is_still_on(cx: &mut Cx, who: CreatureId) -> Flow {
    endings::end_at(cx, who, Moment::Settling)?;
    let creature = cx.get(who)?;
    let mut names: Vec<String> = Vec::new();
    for held in &creature.conditions {
        let name = Dnd5e::name_of(cx.content, held);
        if !names.contains(&name) {
            names.push(name);
        }
    }
    if !names.is_empty() {
        let names = listed(names, "and");
        cx.tell(
            Tone::Bad,
            format_args!("{} still has {names}", creature.name),
        );
    }
    Ok(())
}

pub(super) fn new_session(cx: &mut Cx) -> Flow {
    cx.tell(Tone::Heading, "A new game session");
    pools::refill_everyone(cx, Occasion::Session)
}
