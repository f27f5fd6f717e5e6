//! How a 5e creature is shown.

mod features;
mod question;
mod reminders;
mod sheet;

use serde_json::{Value, json};

use super::{Describe, Gauge, Glance, Ink, Mark, Row, name_and_timer};
use crate::command::Context;
use crate::model::Tone;
use crate::model::dnd5e::{Creature, Dnd5e, Effect, Feature, Life, Sheet, Slot};
use crate::rules::dnd5e::{InEffect, has_last_stand, makes_death_saves, massive_at};
use crate::words::Slug;

fn in_effect<'a>(context: Context<'a, Dnd5e>, creature: &'a Creature) -> InEffect<'a> {
    InEffect::of(context.campaign, context.content, creature)
}

fn health(in_effect: &InEffect) -> (Gauge, String) {
    let (sheet, whole) = (&in_effect.creature.sheet, in_effect.max_hp());
    let ink = match sheet.hp {
        hp if hp <= whole / 4 => Ink::Bad,
        _ if in_effect.is_bloodied() => Ink::Warn,
        _ => Ink::Good,
    };
    let temp = if sheet.temp_hp > 0 {
        format!("+{}", sheet.temp_hp)
    } else {
        String::new()
    };
    (
        Gauge {
            filled: sheet.hp,
            whole,
            ink,
        },
        format!("{}/{whole}{temp}", sheet.hp),
    )
}

/// `13 (15 -2)`.
fn with_change(figure: i64, own: i64) -> String {
    if figure == own {
        figure.to_string()
    } else {
        format!("{figure} ({own} {:+})", figure - own)
    }
}

impl Describe for Dnd5e {
    const COLUMNS: &[(&str, &str)] = &[("HP", "HP"), ("AC", "AC")];
    const HEALTH: &str = "HP";
    const FIRST_STEPS: [&str; 2] = [
        "p  adds a character: Aria 24 15",
        "+  adds foes: goblin w x4, or Thug 32 11",
    ];

    fn glance(context: Context<Self>, creature: &Creature) -> Glance {
        let (in_effect, sheet) = (in_effect(context, creature), &creature.sheet);
        let (gauge, hp) = health(&in_effect);
        let tracked = i64::from(sheet.hp) + i64::from(sheet.temp_hp);
        Glance {
            gauge,
            columns: vec![hp, in_effect.ac().to_string()],
            out: sheet
                .is_dead()
                .then_some("dead")
                .or(sheet.lair_of.map(|_| "lair actions")),
            tracked,
        }
    }

    fn vitals(context: Context<Self>, creature: &Creature) -> (Vec<(Gauge, String)>, Vec<Row>) {
        let (in_effect, sheet) = (in_effect(context, creature), &creature.sheet);
        let (ac, speed) = (
            with_change(in_effect.ac(), sheet.ac.into()),
            with_change(in_effect.speed(), sheet.speed.into()),
        );
        let massive =
            massive_at(context.campaign, &in_effect).map(|massive| format!("Massive at {massive}"));
        let last_stand =
            has_last_stand(context.campaign, creature).then(|| "last stand".to_owned());
        let resolve: Vec<_> = massive.into_iter().chain(last_stand).collect();
        let state = match sheet.life {
            Life::Dead => Some(Row::new(Ink::Bad, "Dead")),
            _ => (!resolve.is_empty()).then(|| Row::new(Ink::Faint, resolve.join(" · "))),
        };
        (
            vec![health(&in_effect)],
            [Row::plain(format!("AC {ac}  Speed {speed}"))]
                .into_iter()
                .chain(state)
                .collect(),
        )
    }

    fn marks(context: Context<Self>, creature: &Creature) -> Vec<Mark> {
        let (in_effect, edition) = (
            in_effect(context, creature),
            context.campaign.options.game.edition,
        );
        let state = |name: String, tone, effects| Mark {
            name,
            lasts: String::new(),
            effects,
            tone,
            implied: false,
        };
        let mut marks = Vec::new();
        match creature.sheet.life {
            Life::Dying {
                successes,
                failures,
            } => {
                let tally = "✓".repeat(successes.into()) + &"✗".repeat(failures.into());
                let words = match makes_death_saves(creature) {
                    true => format!("death saves: {successes} passed, {failures} failed"),
                    false => "dies if it starts a turn without regenerating".into(),
                };
                marks.push(state(
                    format!("Dying {tally}").trim_end().into(),
                    Tone::Bad,
                    vec![words],
                ));
            }
            Life::Stable => marks.push(state("Stable".into(), Tone::Plain, Vec::new())),
            Life::Up | Life::Dead => {}
        }
        marks.extend(creature.sheet.concentration.iter().map(|spell| {
            state(
                format!("{spell}◆"),
                Tone::Plain,
                vec!["concentrating".into()],
            )
        }));
        for id in &in_effect.conditions {
            let ((name, timer), rule) = (
                name_and_timer(context, creature, id),
                context.content.condition(id),
            );
            let own = creature
                .conditions
                .iter()
                .filter(|held| held.id == *id)
                .flat_map(|held| &held.effects);
            let effects = rule
                .into_iter()
                .flat_map(|rule| rule.effects_in(edition))
                .chain(own.clone());
            let mut effects = Effect::phrases(effects.filter(|effect| !effect.is_instant()));
            effects.extend(own.filter_map(|effect| match effect {
                Effect::From(source) => {
                    Some(format!("from {}", context.campaign.roster.name(*source)))
                }
                Effect::TiedTo(caster) => Some(format!(
                    "while {} concentrates",
                    context.campaign.roster.name(*caster)
                )),
                _ => None,
            }));
            marks.push(Mark {
                name,
                lasts: timer.unwrap_or_else(|| {
                    if context.content.is_result(id) {
                        "long rest"
                    } else {
                        ""
                    }
                    .into()
                }),
                effects,
                tone: rule.map_or(Tone::Plain, |rule| {
                    if rule.helpful { Tone::Good } else { Tone::Bad }
                }),
                implied: !creature.holds(id)
                    && ["unconscious", "incapacitated", "prone", "frightened"].contains(&&**id),
            });
        }
        if in_effect.exhaustion > 0 {
            marks.push(state(
                format!("Exhaustion {}", in_effect.exhaustion),
                Tone::Bad,
                Effect::phrases(&in_effect.exhaustion_effects()),
            ));
        }
        if in_effect.is_bloodied() && creature.sheet.hp > 0 {
            marks.push(Mark {
                implied: true,
                ..state("Bloodied".into(), Tone::Plain, Vec::new())
            });
        }
        marks
    }

    fn sheet(context: Context<Self>, creature: &Creature) -> Vec<Row> {
        sheet::rows(&in_effect(context, creature))
    }

    fn has_unread(sheet: &Sheet) -> bool {
        let is_unread = |feature: &Feature| feature.does.is_none() || !feature.manual.is_empty();
        sheet
            .block
            .features
            .iter()
            .filter(|feature| feature.slot != Slot::Trait)
            .any(is_unread)
    }

    fn reminders(context: Context<Self>, acting: &Creature) -> Vec<String> {
        reminders::for_turn(context, acting)
    }

    fn json(context: Context<Self>, creature: &Creature) -> Value {
        let (in_effect, sheet) = (in_effect(context, creature), &creature.sheet);
        let (successes, failures) = sheet.life.death_saves();
        json!({
            "state": sheet.life.word(),
            "conditions": in_effect.conditions,
            "hp": sheet.hp,
            "max_hp": in_effect.max_hp(),
            "temp_hp": sheet.temp_hp,
            "ac": in_effect.ac(),
            "speed": in_effect.speed(),
            "exhaustion": in_effect.exhaustion,
            "death_successes": successes,
            "death_failures": failures,
            "last_stand": has_last_stand(context.campaign, creature),
            "concentration": sheet.concentration.as_ref().map(Slug::new),
            "cr": sheet.block.cr,
            "legendary_actions": sheet.legendary_actions_left(),
            "legendary_resistance": sheet.legendary_resistance_left(),
            "actions": features::json(sheet),
        })
    }
}
