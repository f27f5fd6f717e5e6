//! Saving throws, ability checks and initiative.

use super::predicates::Situation;
use super::{Cx, d20, triggers};
use crate::dice::Dice;
use crate::model::dnd5e::{
    Ability, Answer, Blow, D20Answer, D20Test, Dc, Event, Harm, Kind, Roll, Save, Step, Taken,
};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::refuse;

/// A save that some rule calls for.
pub(super) struct Demand<'a> {
    pub kind: Kind,
    /// `Resolve`; for a plain save, its ability.
    pub name: &'a str,
    /// With several, the likeliest to pass is offered, and the first of equals.
    pub abilities: &'a [Ability],
    pub dc: i64,
    pub stakes: String,
    /// What it is made against, if that is more than damage taken.
    pub blow: Option<&'a Blow>,
}

impl<'a> Demand<'a> {
    pub fn new(kind: Kind, name: &'a str, abilities: &'a [Ability], dc: i64) -> Self {
        Self {
            kind,
            name,
            abilities,
            dc,
            stakes: String::new(),
            blow: None,
        }
    }
}

/// Returns whether it passed, by its roll or by a trigger such as Legendary Resistance.
pub(super) fn make(cx: &mut Cx, who: CreatureId, demand: &Demand) -> Flow<bool> {
    let dealer = demand.blow.and_then(|blow| cx.get(blow.by?).ok());
    let situation = Situation {
        other: dealer.as_deref(),
        blow: demand.blow,
        harm: &[],
    };
    if roll(cx, who, demand, situation)? {
        return Ok(true);
    }
    let creature = cx.get(who)?;
    let in_effect = cx.in_effect(&creature);
    for (due, _) in in_effect.changes(Event::FailsSave, situation) {
        if due.owned.trigger.taken == Taken::Asked {
            let uses = due
                .owned
                .feature
                .and_then(|feature| in_effect.uses_left(feature));
            let left = uses.map(|left| format!(" {left} left")).unwrap_or_default();
            let title = format!(
                "{} fails its {} save: use {}?{left}",
                creature.name, demand.name, due.owned.name
            );
            let stakes = demand.stakes.clone();
            if !due.is_affordable(cx)
                || cx.decide(Kind::LegendaryResistance, who, title, stakes)? != Some(true)
            {
                continue;
            }
        }
        if triggers::take(cx, &due, "a pass")? {
            return Ok(true);
        }
    }
    triggers::set_off(cx, &in_effect, Event::FailsSave, situation)?;
    Ok(false)
}

/// The save with the chosen ability, or else with the one likeliest to pass.
fn best_of(mut tests: Vec<D20Test>, chosen: Option<Ability>) -> Option<D20Test> {
    if tests.len() <= 1 {
        return tests.pop();
    }
    let merit = |test: &&D20Test| {
        let chance = (test.chance().unwrap_or(0.0) * 1e9).round() as i64;
        (test.ability == chosen, chance)
    };
    let mut best = tests.iter().rev().max_by_key(merit)?.clone();
    tests.sort_by_key(|test| test.ability);
    best.choices = tests;
    Some(best)
}

fn roll(cx: &mut Cx, who: CreatureId, demand: &Demand, situation: Situation) -> Flow<bool> {
    let mut chosen = None;
    loop {
        let creature = cx.get(who)?;
        let in_effect = cx.in_effect(&creature).in_situation(situation);
        let tests = demand
            .abilities
            .iter()
            .map(|&ability| in_effect.save(ability, demand.dc));
        let Some(test) = best_of(tests.collect(), chosen) else {
            return Ok(true);
        };
        let with = match test.ability {
            Some(ability) if !test.choices.is_empty() => format!(" with {ability}"),
            _ => String::new(),
        };
        let title = cx.words(format_args!(
            "{}: {} save, DC {}",
            creature.name, demand.name, demand.dc
        ));
        if let Some(condition) = &test.fails {
            cx.tell(Tone::Bad, format_args!("{title}: fails, being {condition}"));
            return Ok(false);
        }
        let question = d20::question(demand.kind, who, title, &test).noting(&demand.stakes);
        match cx.ask(&question)? {
            Answer::Game(D20Answer::Ability(ability)) => chosen = Some(ability),
            Answer::Game(D20Answer::Bonus(Some(ability), modifier)) => {
                chosen = Some(ability);
                cx.sheet(who)?.set_save_modifier(ability, Some(modifier));
                cx.say(format_args!(
                    "{}: {ability} save {modifier:+} goes on the sheet",
                    creature.name
                ));
                cx.keep_correction();
            }
            answer => {
                let thrown = d20::read(cx, &question, &test, &answer)?;
                report(cx, format_args!("{}{with}", question.title), &thrown);
                return Ok(thrown.passed);
            }
        }
    }
}

fn report(cx: &mut Cx, title: impl std::fmt::Display, thrown: &d20::D20Result) {
    let (tone, verdict) = if thrown.passed {
        (Tone::Good, "passed")
    } else {
        (Tone::Bad, "failed")
    };
    cx.tell(tone, format_args!("{title}: {}, {verdict}", thrown.working));
}

/// How much of a failure's damage a creature takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Share {
    None,
    Half,
    All,
}

pub(super) struct SaveResult {
    pub passed: bool,
    pub share: Share,
    pub dc: u8,
}

/// The save of a [`Step`], with `at_stake` the damage of a failure. `None` if it was skipped.
pub(super) fn against_steps(
    cx: &mut Cx,
    who: CreatureId,
    save: &Save,
    at_stake: &[Harm],
    blow: &Blow,
) -> Flow<Option<SaveResult>> {
    let creature = cx.get(who)?;
    let in_effect = cx
        .in_effect(&creature)
        .in_situation(Situation::of(blow, None));
    let could_be_halved = save.half && !at_stake.is_empty();
    let evasion = in_effect.evades(save.ability).filter(|_| could_be_halved);
    let dc = dc_of(cx, save.dc, blow)?;
    let (kind, name) = match blow.cause {
        Some(cause) if cause.event == Some(Event::DropsToZero) => (Kind::Fortitude, &*blow.name),
        _ => (Kind::Save, save.ability.capitals()),
    };
    let abilities = [save.ability];
    let demand = Demand {
        stakes: match cx.keeps_log {
            true => stakes(save, at_stake, evasion, blow),
            false => String::new(),
        },
        blow: Some(blow),
        ..Demand::new(kind, name, &abilities, dc)
    };
    let Some(passed) = unless_skipped(make(cx, who, &demand))? else {
        return Ok(None);
    };
    let share = match (passed, evasion) {
        (true, Some(_)) => Share::None,
        (true, None) if save.half => Share::Half,
        (true, None) => Share::None,
        (false, Some(_)) => Share::Half,
        (false, None) => Share::All,
    };
    if let Some(evasion) = evasion {
        let taken = if passed { "none" } else { "half" };
        cx.say(format_args!(
            "{} has {evasion}, and takes {taken}",
            creature.name
        ));
    }
    let dc = dc.try_into().unwrap_or(u8::MAX);
    Ok(Some(SaveResult { passed, share, dc }))
}

fn dc_of(cx: &Cx, dc: Dc, blow: &Blow) -> Flow<i64> {
    match dc {
        Dc::Fixed(dc) => Ok(dc.into()),
        Dc::DamagePlus(base) => {
            let damage = blow.cause.map_or(0, |cause| cause.damage);
            Ok(i64::from(base) + i64::from(damage))
        }
        Dc::Spell => {
            let caster = blow
                .by
                .or(blow.owner())
                .and_then(|caster| cx.get(caster).ok());
            match caster.and_then(|caster| caster.sheet.spell_dc) {
                Some(dc) => Ok(dc.into()),
                None => refuse!(
                    "{} needs a spell save DC: `set WHO spell-dc=N` gives one",
                    blow.name
                ),
            }
        }
    }
}

fn stakes(save: &Save, at_stake: &[Harm], evasion: Option<&str>, blow: &Blow) -> String {
    let total: u64 = at_stake
        .iter()
        .map(|&Harm(amount, _)| u64::from(amount))
        .sum();
    let mut sentences = Vec::new();
    match evasion {
        _ if at_stake.is_empty() => {}
        Some(evasion) => sentences.push(format!(
            "{total} damage; with {evasion} half, or none on a pass."
        )),
        None if save.half => sentences.push(format!("{total} damage, half on a pass.")),
        None => sentences.push(format!("{total} damage, none on a pass.")),
    }
    for step in &save.fail {
        if let Step::Give(give) = step {
            sentences.push(format!("{} on a failure.", give.condition.title()));
        }
    }
    if !blow.manual.is_empty() {
        sentences.push(format!("Left to you: {}.", blow.manual));
    }
    sentences.join(" ")
}

pub(super) fn check(cx: &mut Cx, who: CreatureId, ability: Ability, dc: Option<u8>) -> Flow {
    let creature = cx.living(who)?;
    let title = format!(
        "{}: {ability} check{}",
        creature.name,
        dc.map(|dc| format!(", DC {dc}")).unwrap_or_default()
    );
    let mut modifier = creature.sheet.scores.modifier(ability);
    loop {
        let modifiers = cx.in_effect(&creature).on(Roll::Check(ability));
        let test = modifiers.test(
            Some(ability),
            &Dice::flat(modifier.into()),
            dc.map(i64::from),
        );
        if let Some(condition) = &test.fails {
            cx.tell(Tone::Bad, format_args!("{title}: fails, being {condition}"));
            return Ok(());
        }
        let question = d20::question(Kind::Check, who, title.clone(), &test);
        match cx.ask(&question)? {
            Answer::Game(D20Answer::Ability(_)) => {}
            // A skill's bonus belongs to this check alone.
            Answer::Game(D20Answer::Bonus(_, bonus)) => modifier = bonus,
            answer => {
                let thrown = d20::read(cx, &question, &test, &answer)?;
                match (dc, thrown.total) {
                    (None, Some(_)) => cx.say(format_args!("{title}: {}", thrown.working)),
                    _ => report(cx, title, &thrown),
                }
                return Ok(());
            }
        }
    }
}

pub(super) fn initiative(cx: &mut Cx, who: CreatureId, group_size: usize) -> Flow<i32> {
    let creature = cx.get(who)?;
    let modifier = Dice::flat(creature.sheet.initiative_modifier().into());
    let test = cx
        .in_effect(&creature)
        .on(Roll::Initiative)
        .test(None, &modifier, None);
    let others = if group_size > 1 {
        format!(", for a group of {group_size}")
    } else {
        String::new()
    };
    let question = d20::question(
        Kind::Initiative,
        who,
        format!("{}{others}: initiative", creature.name),
        &test,
    );
    let thrown = d20::roll(cx, &question, &test)?;
    cx.say(format_args!("{}: {}", question.title, thrown.working));
    Ok(thrown.total.unwrap_or(0).clamp(-999, 999) as i32)
}
