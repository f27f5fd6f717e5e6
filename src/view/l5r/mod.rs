//! How an L5R creature is shown.

mod question;
mod sheet;
mod techniques;
mod topics;

use serde_json::{Value, json};

use super::{Describe, Gauge, Glance, Ink, Mark, Row, name_and_timer};
use crate::command::{Context, Subject};
use crate::model::Tone;
use crate::model::l5r::{Checks, Creature, Effect, L5r, Readiness, Ring, Sheet, Verdict, Wear};
use crate::rules::l5r::{InEffect, can_help, score};
use crate::words::{Slug, Word, counted};

/// It fills as the figure nears its limit.
fn burden(figure: u16, limit: Option<u16>) -> Gauge {
    let ink = match limit {
        Some(limit) if figure > limit => Ink::Bad,
        Some(limit) if figure > limit / 2 => Ink::Warn,
        _ => Ink::Good,
    };
    Gauge {
        filled: limit.map_or(0, |_| figure.into()),
        whole: limit.unwrap_or(1).into(),
        ink,
    }
}

fn figures(sheet: &Sheet) -> [String; 2] {
    [
        format!("{}/{}", sheet.fatigue, sheet.endurance()),
        format!("{}/{}", sheet.strife, sheet.composure()),
    ]
}

fn has_parry(creature: &Creature) -> bool {
    creature.is_pc() && !creature.sheet.parry_spent
}

impl Describe for L5r {
    const COLUMNS: &[(&str, &str)] = &[("Fat", "fatigue"), ("Strf", "strife"), ("Ring", "stance")];
    const HEALTH: &str = "HP (fatigue)";
    const LEFT_TO_GM: &str = "Techniques that need a line";
    const FIRST_STEPS: [&str; 2] = [
        "p  adds a samurai: Akio water=3 weapon=katana",
        "+  adds foes: bandit x3, or Goro martial=2",
    ];

    fn glance(_: Context<Self>, creature: &Creature) -> Glance {
        let sheet = &creature.sheet;
        let stance = sheet.stance.map_or("-".into(), |ring| ring.to_string());
        Glance {
            gauge: burden(sheet.fatigue, Some(sheet.endurance())),
            columns: figures(sheet).into_iter().chain([stance]).collect(),
            out: sheet.is_out().then(|| sheet.state()),
            tracked: sheet.fatigue.into(),
        }
    }

    fn vitals(context: Context<Self>, creature: &Creature) -> (Vec<(Gauge, String)>, Vec<Row>) {
        let sheet = &creature.sheet;
        let [fatigue, strife] = figures(sheet);
        let gauges = vec![
            (
                burden(sheet.fatigue, Some(sheet.endurance())),
                format!("fatigue {fatigue:>5}"),
            ),
            (
                burden(sheet.strife, sheet.composure().limit()),
                format!("strife  {strife:>5}"),
            ),
        ];
        let void = if sheet.minion {
            "Minion".into()
        } else {
            format!("Void {}/{}", sheet.void_points, sheet.most_void_points())
        };
        let parry = if has_parry(creature) { " · parry" } else { "" };
        let armor = InEffect::of(context.content, creature).resistance(false);
        let line = match sheet.is_out() {
            true => Row::new(Ink::Bad, Slug::new(sheet.state()).title()),
            false => Row::plain(format!("{void} · armor {armor}{parry}")),
        };
        (gauges, vec![line])
    }

    fn marks(context: Context<Self>, creature: &Creature) -> Vec<Mark> {
        let mark = |id: &Slug| {
            let ((name, timer), rule) = (
                name_and_timer(context, creature, id),
                context.content.condition(id),
            );
            let own = creature
                .conditions
                .iter()
                .filter(|held| held.id == *id)
                .flat_map(|held| &held.effects);
            let effects: Vec<&Effect> = rule
                .into_iter()
                .flat_map(|rule| &rule.effects)
                .chain(own)
                .collect();
            let ending = effects.iter().find_map(|effect| {
                if let Effect::Ends(ending) = effect {
                    Some(ending.words())
                } else {
                    None
                }
            });
            Mark {
                name: creature
                    .sheet
                    .dying
                    .filter(|_| *id == *"dying")
                    .map_or(name, |count| format!("Dying ({count})")),
                lasts: timer.unwrap_or_else(|| ending.unwrap_or_default().into()),
                effects: effects.into_iter().filter_map(Effect::phrase).collect(),
                tone: rule.map_or(Tone::Plain, |rule| {
                    if rule.helpful { Tone::Good } else { Tone::Bad }
                }),
                implied: false,
            }
        };
        let lasting = |id: &Slug, lasts: &str| Mark {
            name: id.title(),
            lasts: lasts.into(),
            effects: Vec::new(),
            tone: Tone::Bad,
            implied: true,
        };
        let mut conditions = InEffect::of(context.content, creature).conditions;
        // The worst come first. Last are those that the figures already show, and then terrain.
        let order = [
            "dying",
            "unconscious",
            "bleeding",
            "",
            "incapacitated",
            "compromised",
        ];
        let is_terrain = |id: &Slug| {
            context
                .content
                .condition(id)
                .is_some_and(|rule| rule.is_terrain())
        };
        conditions.sort_by_key(|id| {
            (
                is_terrain(id),
                order.iter().position(|each| *id == **each).unwrap_or(3),
            )
        });
        let mut marks: Vec<Mark> = conditions.iter().map(mark).collect();
        if creature.sheet.range > 0 {
            marks.push(Mark {
                tone: Tone::Plain,
                implied: false,
                ..lasting(&Slug::new(format!("range {}", creature.sheet.range)), "")
            });
        }
        for readiness in [Readiness::Sheathed, Readiness::Unloaded] {
            let weapons = creature
                .sheet
                .weapons
                .iter()
                .filter(|weapon| weapon.readiness == readiness);
            let names: Vec<String> = weapons.map(|weapon| weapon.name.to_string()).collect();
            let is_unarmed = creature
                .sheet
                .weapons
                .iter()
                .all(|weapon| weapon.readiness != Readiness::Ready);
            if !names.is_empty() {
                marks.push(Mark {
                    effects: vec![names.join(", ")],
                    tone: Tone::Plain,
                    implied: !is_unarmed,
                    ..lasting(&readiness.word().into(), "")
                });
            }
        }
        marks.extend(creature.sheet.scars.iter().map(|scar| {
            let ring = context.content.critical.ring_of(scar);
            Mark {
                effects: Vec::from_iter(ring.map(|ring| format!("an adversity of {ring}"))),
                implied: false,
                ..lasting(scar, "scar")
            }
        }));
        marks.extend(creature.sheet.duel.map(|duel| Mark {
            effects: vec![
                    format!("against {}", context.campaign.roster.name(duel.opponent)),
                    score(&context.campaign.roster, creature)
                        .filter(|_| duel.has_begun())
                        .map_or("as this round ends".into(), |score| {
                            format!("score {score}")
                        }),
                ],
            tone: Tone::Plain,
            ..lasting(&"duel".into(), duel.objective.word())
        }));
        for wear in [Wear::Damaged, Wear::Destroyed] {
            marks.extend(
                creature
                    .sheet
                    .gear(wear)
                    .iter()
                    .map(|item| lasting(item, wear.word())),
            );
        }
        marks
    }

    fn sheet(context: Context<Self>, creature: &Creature) -> Vec<Row> {
        sheet::rows(context, creature)
    }

    fn hints(context: Context<Self>, line: &str) -> Vec<Row> {
        techniques::hints(context, line)
    }

    fn help_page(context: Context<Self>, subject: &Subject) -> Vec<Row> {
        topics::page(context, subject)
    }

    fn help_summaries(context: Context<Self>, subjects: &[Subject]) -> Vec<String> {
        let summary = |subject| topics::summary(context, subject);
        subjects.iter().map(summary).collect()
    }

    fn feature(context: Context<Self>, name: &str) -> Vec<Row> {
        techniques::explained(context, &Slug::new(name))
    }

    fn techniques(context: Context<Self>) -> Vec<Row> {
        techniques::all(context)
    }

    fn table_json(context: Context<Self>) -> Value {
        let has_won =
            |creature: &&Creature| matches!(creature.sheet.verdict, Some((Verdict::Won, _)));
        json!({"winner": context.campaign.roster.iter().find(has_won).map(|winner| &winner.name)})
    }

    fn reminders(context: Context<Self>, acting: &Creature) -> Vec<String> {
        let stance = acting
            .sheet
            .stance
            .map_or("no stance (s takes one)".into(), |ring| {
                format!("{ring} stance (s changes it)")
            });
        let marks = Self::marks(context, acting)
            .into_iter()
            .filter(|mark| !mark.implied && mark.lasts != "scar")
            .map(|mark| mark.name);
        let mates = context
            .campaign
            .roster
            .ids(|other| can_help(context.content, acting, other));
        let notes = [
            (acting.sheet.stance == Some(Ring::Water))
                .then(|| "one more action with no check".into()),
            acting
                .sheet
                .acted
                .contains(&Checks::Attack)
                .then(|| "has had its action".into()),
            techniques::reminder(acting),
            (!mates.is_empty() && acting.sheet.acted.is_empty()).then(|| {
                format!(
                    "`squad` on a Strike adds {}",
                    counted(mates.len(), "helper")
                )
            }),
            (acting.sheet.is_compromised() && !acting.sheet.unmasked)
                .then(|| "may `unmask`".into()),
        ];
        [stance]
            .into_iter()
            .chain(marks)
            .chain(notes.into_iter().flatten())
            .collect()
    }

    fn json(context: Context<Self>, creature: &Creature) -> Value {
        let sheet = &creature.sheet;
        let in_effect = InEffect::of(context.content, creature);
        json!({
            "state": sheet.state(),
            "conditions": in_effect.conditions,
            "fatigue": sheet.fatigue,
            "endurance": sheet.endurance(),
            "strife": sheet.strife,
            "composure": sheet.composure().limit(),
            "focus": sheet.focus(),
            "vigilance": in_effect.vigilance(),
            "void_points": sheet.void_points,
            "stance": sheet.stance.map(Word::word),
            "dying": sheet.dying,
            "scars": sheet.scars,
            "resistance": in_effect.resistance(false),
            "range": sheet.range,
            "glory": sheet.glory,
            "techniques": sheet.techniques.iter().map(|technique| &technique.name).collect::<Vec<_>>(),
            "duel": sheet.verdict.map(|(verdict, _)| verdict.word()).or(sheet.duel_in_hand().map(|_| "on")),
            "score": score(&context.campaign.roster, creature),
            "damaged": sheet.gear(Wear::Damaged),
            "destroyed": sheet.gear(Wear::Destroyed),
            "parry": has_parry(creature),
        })
    }
}
