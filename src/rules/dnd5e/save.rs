//! Saving throws.

use std::fmt;

use super::predicates::Situation;
use super::second_chances::Attempt;
use super::{Cx, d20, figures, margins, threats, triggers};
use crate::model::dnd5e::{
    Ability, Answer, Blow, Change, D20Answer, D20Test, Dc, Event, Figure, Harm, Kind, Modifier,
    Question, Roll, Save, Step, Taken, wording,
};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;
use crate::words::{Slug, pass_mark, refuse, with_full_stop};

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
    /// The name of what has set it off, if no line of the log before it would tell.
    pub set_off_by: Option<&'a str>,
    /// The conditions and the types of damage that it is against.
    pub threats: &'a [Slug],
    /// The saver has these for this one save.
    pub modifiers: &'a [Modifier],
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
            set_off_by: None,
            threats: &[],
            modifiers: &[],
        }
    }

    /// The kind of roll that it is with this ability.
    fn roll(&self, ability: Ability) -> Roll {
        match self.kind {
            Kind::Concentration => Roll::ConcentrationSaves,
            _ => Roll::Save(ability),
        }
    }
}

/// `WIS save against Hideous Laughter, DC 13`.
impl fmt::Display for Demand<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} save", self.name)?;
        if let Some(cause) = self.set_off_by {
            write!(f, " against {cause}")?;
        }
        write!(f, ", DC {}", self.dc)
    }
}

/// Returns whether it passed, by its roll or by a trigger such as Legendary Resistance.
pub(super) fn make(cx: &mut Cx, who: CreatureId, demand: &Demand) -> Flow<bool> {
    Ok(outcome(cx, who, demand)? == Outcome::Passed)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Passed,
    /// By so much, if it has a total.
    Failed(Option<i64>),
}

fn outcome(cx: &mut Cx, who: CreatureId, demand: &Demand) -> Flow<Outcome> {
    let dealer = demand.blow.and_then(|blow| cx.get(blow.by?).ok());
    let situation = Situation {
        other: dealer.as_deref(),
        blow: demand.blow,
        threats: demand.threats,
        ..Situation::default()
    };
    if passes_with_no_roll(cx, who, demand, situation)? {
        return Ok(Outcome::Passed);
    }
    let mut short_by = None;
    if let Some(mut attempt) = roll(cx, who, demand, situation)? {
        let rolled = attempt
            .test
            .ability
            .map_or(Roll::Saves, |it| demand.roll(it));
        attempt.improve_save(cx, rolled, situation)?;
        if attempt.result.passed {
            return Ok(Outcome::Passed);
        }
        short_by = attempt.result.total.map(|total| demand.dc - total);
    }
    let creature = cx.get(who)?;
    let in_effect = cx.in_effect(&creature);
    for (due, change) in in_effect.changes(Event::FailsSave, situation) {
        if change != Change::Pass {
            continue;
        }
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
            let question = Question::yes_or_no(Kind::LegendaryResistance, who, title)
                .noting(&demand.stakes)
                .about(due.owned.name);
            if !due.is_affordable(cx) || cx.yes_or_no(&question)? != Some(true) {
                continue;
            }
        }
        if triggers::take(cx, &due, "a pass")? {
            return Ok(Outcome::Passed);
        }
    }
    triggers::set_off(cx, &in_effect, Event::FailsSave, situation)?;
    Ok(Outcome::Failed(short_by))
}

fn passes_with_no_roll(
    cx: &mut Cx,
    who: CreatureId,
    demand: &Demand,
    situation: Situation,
) -> Flow<bool> {
    let creature = cx.get(who)?;
    let mut features = creature.sheet.block.features.iter();
    if creature.conditions.is_empty() && features.all(|it| it.modifiers.is_empty()) {
        return Ok(false);
    }
    let in_effect = cx.in_effect(&creature).in_situation(situation);
    let Some(cause) = in_effect.states.passes_saves else {
        return Ok(false);
    };
    cx.say(format_args!(
        "{}: {demand}: passes, by {cause}",
        creature.name
    ));
    Ok(true)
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

/// `None` if it fails with no roll.
fn roll(
    cx: &mut Cx,
    who: CreatureId,
    demand: &Demand,
    situation: Situation,
) -> Flow<Option<Attempt>> {
    let mut chosen = None;
    loop {
        let creature = cx.get(who)?;
        let source = demand.blow.map_or(demand.name, |blow| &blow.name);
        let in_effect = cx
            .in_effect(&creature)
            .with(source, demand.modifiers)
            .in_situation(situation);
        let called = demand.blow.and_then(|blow| blow.save_mode);
        let tests = demand
            .abilities
            .iter()
            .map(|&ability| in_effect.save_as(demand.roll(ability), ability, demand.dc, called));
        let Some(test) = best_of(tests.collect(), chosen) else {
            return Ok(None);
        };
        let with = match test.ability {
            Some(ability) if !test.choices.is_empty() => format!(" with {ability}"),
            _ => String::new(),
        };
        let title = cx.words(format_args!("{}: {demand}", creature.name));
        if let Some(condition) = &test.fails {
            cx.tell(Tone::Bad, format_args!("{title}: fails, being {condition}"));
            cx.in_brief(
                who,
                format_args!("{} {}, being {condition}", demand.name, pass_mark(false)),
            );
            return Ok(None);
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
                let result = d20::read(cx, &question, &test, &answer)?;
                d20::report(
                    cx,
                    format_args!("{}{with}", question.title),
                    demand.kind,
                    &result,
                );
                let name = demand.set_off_by.unwrap_or(demand.name);
                let mark = pass_mark(result.passed);
                match result.total {
                    Some(total) => cx.in_brief(who, format_args!("{name} {total} {mark}")),
                    None => cx.in_brief(who, format_args!("{name} {mark}")),
                }
                return Ok(Some(Attempt {
                    question,
                    test,
                    result,
                }));
            }
        }
    }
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
    /// How far the total of a failure fell short of the DC, if it has one.
    pub short_by: Option<i64>,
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
        _ if save.or.is_some() => (Kind::Save, &*blow.name),
        _ => (Kind::Save, save.ability.capitals()),
    };
    let caster = blow.by.filter(|_| blow.is_spell && blow.cause.is_none());
    let is_a_friends_spell =
        caster.is_some_and(|by| cx.get(by).is_ok_and(|it| !it.opposes(&creature)));
    let abilities = match save.or {
        Some(other) => &[save.ability, other][..],
        None => &[save.ability],
    };
    let threats = threats::of_save(cx, who, save, blow);
    let event = blow.cause.and_then(|cause| cause.event);
    let follows_damage = matches!(event, Some(Event::TakesDamage | Event::IsSubjectedToDamage));
    let demand = Demand {
        set_off_by: Some(&*blow.name).filter(|&cause| follows_damage && cause != name),
        threats: &threats,
        stakes: match cx.keeps_log {
            true => stakes(save, at_stake, evasion, blow, is_a_friends_spell),
            false => String::new(),
        },
        blow: Some(blow),
        modifiers: &save.modifiers,
        ..Demand::new(kind, name, abilities, dc)
    };
    let outcome = if blow.is_willing {
        cx.say(format_args!(
            "{} is willing, and makes no save",
            creature.name
        ));
        Some(Outcome::Failed(None))
    } else {
        unless_skipped(outcome(cx, who, &demand))?
    };
    let (passed, short_by) = match outcome {
        Some(Outcome::Passed) => (true, None),
        Some(Outcome::Failed(short_by)) => (false, short_by),
        None => return Ok(None),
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
        cx.in_brief(who, evasion);
    }
    let dc = dc.try_into().unwrap_or(u8::MAX);
    Ok(Some(SaveResult {
        passed,
        short_by,
        share,
        dc,
    }))
}

pub(super) fn dc_of(cx: &mut Cx, dc: Dc, blow: &Blow) -> Flow<i64> {
    let maker = blow.by.or(blow.owner()).and_then(|by| cx.get(by).ok());
    match (dc, maker) {
        (Dc::DamagePlus(base), _) => {
            let damage = blow.cause.map_or(0, |cause| cause.damage);
            Ok(i64::from(base) + i64::from(damage))
        }
        (Dc::AwaitsScore(ability), Some(maker)) => {
            figures::ask_score(cx, maker.id, ability, &blow.name)?;
            dc_by_sheet(cx, Dc::Of(ability), blow)
        }
        (Dc::Rising(first, rise), Some(maker)) => {
            let pool = cx.in_effect(&maker).pool(&blow.name);
            let spent = pool.and_then(|pool| pool.max?.checked_sub(pool.count));
            let earlier_uses = spent.unwrap_or(0).saturating_sub(1);
            Ok(i64::from(first) + i64::from(rise) * i64::from(earlier_uses))
        }
        // A DC that the GM has typed is the whole of it.
        (_, Some(caster)) if blow.is_of_a_casting() => {
            Ok(dc_by_sheet(cx, dc, blow)? + cx.in_effect(&caster).spell_dc_change)
        }
        _ => dc_by_sheet(cx, dc, blow),
    }
}

fn dc_by_sheet(cx: &Cx, dc: Dc, blow: &Blow) -> Flow<i64> {
    let of_its_maker = |figure: Figure| {
        let maker = cx.get(blow.by.or(blow.owner())?).ok()?;
        maker.sheet.figure(figure)
    };
    match dc.value(&of_its_maker) {
        Some(dc) => Ok(dc.into()),
        None => refuse!(
            "{} needs a spell save DC: `set WHO spell-dc=N` gives one",
            blow.name
        ),
    }
}

fn stakes(
    save: &Save,
    at_stake: &[Harm],
    evasion: Option<&str>,
    blow: &Blow,
    is_a_friends_spell: bool,
) -> String {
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
    sentences.extend(stakes_of_failing(&save.fail));
    if save.pass.contains(&Step::EndsItself) {
        sentences.push(format!("A pass ends {}.", blow.name));
    }
    if is_a_friends_spell && at_stake.is_empty() {
        sentences.push("If it is willing, answer fail.".into());
    }
    if !blow.manual.is_empty() {
        sentences.push(format!("Left to you: {}", with_full_stop(&blow.manual)));
    }
    sentences.join(" ")
}

/// A sentence for each thing that a failure brings besides damage.
fn stakes_of_failing(on_failure: &[Step]) -> Vec<String> {
    let mut sentences = Vec::new();
    for step in on_failure {
        match (step, margins::at_stake(step)) {
            (Step::Give(give), _) => {
                sentences.push(format!("{} on a failure.", give.condition.title()));
            }
            (Step::Drains(amount), _) => {
                sentences.push(format!("A failure lowers its HP maximum by {amount}."));
            }
            (Step::If(_, then, otherwise), Some((margin, worse))) => {
                let milder = if worse == then { otherwise } else { then };
                sentences.extend(stakes_of_failing(milder));
                let worse = wording::steps(worse);
                sentences.push(format!("By {margin} or more (give the total): {worse}."));
            }
            _ => {}
        }
    }
    sentences
}
