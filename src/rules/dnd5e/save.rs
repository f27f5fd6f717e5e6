//! Saving throws, ability checks and initiative.

use super::{Cx, d20};
use crate::dice::Dice;
use crate::model::dnd5e::{
    Ability, Action, Answer, Blow, D20Answer, D20Test, Edition, Effect, Harm, Kind, Roll, Save,
};
use crate::model::{CreatureId, Tone};
use crate::rules::Flow;
use crate::rules::context::unless_skipped;

/// A save that some rule calls for.
pub(super) struct Demand<'a> {
    pub kind: Kind,
    /// `Resolve`; for a plain save, its ability.
    pub name: &'a str,
    /// With several, the likeliest to pass is offered, and the first of equals.
    pub abilities: &'a [Ability],
    pub dc: i64,
    pub stakes: String,
    pub magical: bool,
}

impl<'a> Demand<'a> {
    pub fn new(kind: Kind, name: &'a str, abilities: &'a [Ability], dc: i64) -> Self {
        Self {
            kind,
            name,
            abilities,
            dc,
            stakes: String::new(),
            magical: false,
        }
    }
}

/// Returns whether it passed, by its roll or by Legendary Resistance.
pub(super) fn make(cx: &mut Cx, who: CreatureId, demand: &Demand) -> Flow<bool> {
    Ok(roll(cx, who, demand)? || resists(cx, who, demand)?)
}

fn resists(cx: &mut Cx, who: CreatureId, demand: &Demand) -> Flow<bool> {
    let creature = cx.get(who)?;
    let left = creature.sheet.legendary_resistance_left();
    let title = format!(
        "{} fails its {} save: use Legendary Resistance? {left} left",
        creature.name, demand.name
    );
    if left == 0
        || cx.decide(Kind::LegendaryResistance, who, title, demand.stakes.clone())? != Some(true)
    {
        return Ok(false);
    }
    cx.sheet(who)?.spent.legendary_resistance += 1;
    cx.tell(
        Tone::Good,
        format!(
            "{} passes by Legendary Resistance, with {} left",
            creature.name,
            left - 1
        ),
    );
    Ok(true)
}

fn roll(cx: &mut Cx, who: CreatureId, demand: &Demand) -> Flow<bool> {
    let mut chosen = None;
    loop {
        let creature = cx.get(who)?;
        let in_effect = cx.in_effect(&creature);
        let mut choices: Vec<D20Test> = demand
            .abilities
            .iter()
            .map(|&ability| in_effect.save(ability, demand.dc, demand.magical))
            .collect();
        let merit = |test: &D20Test| {
            (
                test.ability == chosen,
                (test.chance().unwrap_or(0.0) * 1e9).round() as i64,
            )
        };
        let Some(mut test) = choices.iter().rev().max_by_key(|test| merit(test)).cloned() else {
            return Ok(true);
        };
        let with = test
            .ability
            .filter(|_| choices.len() > 1)
            .map(|ability| format!(" with {ability}"))
            .unwrap_or_default();
        if choices.len() > 1 {
            choices.sort_by_key(|choice| choice.ability);
            test.choices = choices;
        }

        let title = format!("{}: {} save, DC {}", creature.name, demand.name, demand.dc);
        if let Some(condition) = &test.fails {
            cx.tell(Tone::Bad, format!("{title}: fails, being {condition}"));
            return Ok(false);
        }
        let question = d20::question(demand.kind, who, title, &test).noting(&demand.stakes);
        match cx.ask(&question)? {
            Answer::Game(D20Answer::Ability(ability)) => chosen = Some(ability),
            Answer::Game(D20Answer::Bonus(Some(ability), modifier)) => {
                chosen = Some(ability);
                cx.sheet(who)?.set_save_modifier(ability, Some(modifier));
                cx.say(format!(
                    "{}: {ability} save {modifier:+} goes on the sheet",
                    creature.name
                ));
                cx.keep_correction();
            }
            answer => {
                let thrown = d20::read(cx, &question, &test, &answer)?;
                report(cx, format!("{}{with}", question.title), &thrown);
                return Ok(thrown.passed);
            }
        }
    }
}

fn report(cx: &mut Cx, title: String, thrown: &d20::D20Result) {
    let (tone, verdict) = if thrown.passed {
        (Tone::Good, "passed")
    } else {
        (Tone::Bad, "failed")
    };
    cx.tell(tone, format!("{title}: {}, {verdict}", thrown.working));
}

pub(super) fn against_effect(
    cx: &mut Cx,
    who: CreatureId,
    save: &Save,
    harm: &[Harm],
    sure: &[Harm],
    blow: &Blow,
) -> Flow {
    let creature = cx.living(who)?;
    let loses_evasion = cx.campaign.options.game.edition == Edition::Of2024
        && cx.in_effect(&creature).has(&Effect::NoActions);
    let is_nimble = creature.sheet.block.evasion && !loses_evasion;
    let evades = is_nimble && save.half && save.ability == Ability::Dex && !harm.is_empty();
    let total: u64 = harm.iter().map(|&Harm(amount, _)| u64::from(amount)).sum();
    let damage = match (harm.is_empty(), save.half) {
        (true, _) => None,
        _ if evades => Some(format!(
            "{total} damage; with Evasion half, or none on a pass."
        )),
        (_, true) => Some(format!("{total} damage, half on a pass.")),
        (_, false) => Some(format!("{total} damage, none on a pass.")),
    };
    let conditions = save
        .on_fail
        .iter()
        .map(|rider| format!("{} on a failure.", rider.condition.title()));
    let left = (!blow.left.is_empty()).then(|| format!("Left to you: {}.", blow.left));
    let (name, abilities) = (save.ability.to_string(), [save.ability]);
    let demand = Demand {
        stakes: damage
            .into_iter()
            .chain(conditions)
            .chain(left)
            .collect::<Vec<_>>()
            .join(" "),
        magical: blow.magical,
        ..Demand::new(Kind::Save, &name, &abilities, save.dc.into())
    };
    let Some(passed) = unless_skipped(make(cx, who, &demand))? else {
        if !sure.is_empty() {
            cx.then(Action::Hit {
                who,
                harm: sure.to_vec(),
                blow: blow.clone(),
            });
        }
        return Ok(());
    };
    if evades {
        cx.say(format!(
            "{} has Evasion, and takes {}",
            creature.name,
            if passed { "none" } else { "half" }
        ));
    }
    let (harm, half) = (
        if !passed || (save.half && !evades) {
            harm
        } else {
            &[]
        },
        passed || evades,
    );
    if !sure.is_empty() {
        let share = harm
            .iter()
            .map(|&Harm(amount, kind)| Harm(if half { amount / 2 } else { amount }, kind));
        cx.then(Action::Hit {
            who,
            harm: sure.iter().copied().chain(share).collect(),
            blow: blow.clone(),
        });
    } else if !harm.is_empty() {
        cx.then(Action::Hit {
            who,
            harm: harm.to_vec(),
            blow: Blow {
                half,
                ..blow.clone()
            },
        });
    }
    if !passed && !save.on_fail.is_empty() {
        let blow = Blow {
            saved: true,
            ..blow.clone()
        };
        cx.then(Action::Afflict {
            who,
            riders: save.on_fail.clone(),
            save: Some(save.clone()),
            blow,
        });
    }
    Ok(())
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
        let question = d20::question(Kind::Check, who, title.clone(), &test);
        match cx.ask(&question)? {
            Answer::Game(D20Answer::Ability(_)) => {}
            // A skill's bonus belongs to this check alone.
            Answer::Game(D20Answer::Bonus(_, bonus)) => modifier = bonus,
            answer => {
                let thrown = d20::read(cx, &question, &test, &answer)?;
                match (dc, thrown.total) {
                    (None, Some(_)) => cx.say(format!("{title}: {}", thrown.working)),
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
    cx.say(format!("{}: {}", question.title, thrown.working));
    Ok(thrown.total.unwrap_or(0).clamp(-999, 999) as i32)
}
