//! How an L5R creature is shown.

mod marks;
mod question;
mod sheet;
mod techniques;
mod topics;

use serde_json::{Value, json};

use super::{Depth, Describe, Gauge, Glance, Ink, Mark, Row};
use crate::command::{Context, Subject};
use crate::model::l5r::{Checks, Creature, L5r, Ring, Sheet, Verdict, Wear};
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

pub fn has_parry(creature: &Creature) -> bool {
    creature.is_pc() && !creature.sheet.parry_spent
}

impl Describe for L5r {
    const COLUMNS: &[(&str, &str)] = &[("Fat", "fatigue"), ("Strf", "strife"), ("Ring", "stance")];
    const HEALTH: &str = "Fatigue";
    const LEFT_TO_GM: &str = "Techniques that need a line";
    const FIRST_STEPS: [(&str, &str); 2] = [
        ("pc", "adds a samurai: Akio water=3 weapon=katana"),
        ("add", "adds foes: bandit x3, or Goro martial=2"),
    ];

    fn glance(_: Context<Self>, creature: &Creature) -> Glance {
        let sheet = &creature.sheet;
        let stance = sheet.stance.map_or("-".into(), |ring| ring.to_string());
        Glance {
            gauge: burden(sheet.fatigue, Some(sheet.endurance())),
            columns: figures(sheet).into_iter().chain([stance]).collect(),
        }
    }

    fn out(creature: &Creature) -> Option<&'static str> {
        creature.sheet.is_out().then(|| creature.sheet.state())
    }

    fn tracked(creature: &Creature) -> i64 {
        creature.sheet.fatigue.into()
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

    fn marks(context: Context<Self>, creature: &Creature, depth: Depth) -> Vec<Mark> {
        marks::all(context, creature, depth)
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
            .map_or("no stance (`stance` takes one)".into(), |ring| {
                format!("{ring} stance (`stance` changes it)")
            });
        let marks = super::marks(context, acting, Depth::InFull)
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
