//! A d20 test as it is put to the GM.

use serde_json::{Value, json};

use crate::model::dnd5e::{D20Test, Dnd5e, Kind, Question, Shape};
use crate::view::question::{ASK_FOR_TOTAL, Body, Controls, DescribeQuestion, Selection, marked};
use crate::view::{Ink, Row};
use crate::words::{Word, percent};

impl DescribeQuestion for Dnd5e {
    fn name(question: &Question) -> Option<String> {
        match (question.kind, &question.shape) {
            (Kind::ResolveSave, _) => Some("Resolve save".into()),
            (Kind::ResolveTable, _) => Some("Resolve table".into()),
            (Kind::Save | Kind::Check, Shape::Game(test)) => {
                Some(format!("{} {}", test.ability?, question.kind.word()))
            }
            _ => None,
        }
    }

    fn outlook(kind: Kind, test: &D20Test) -> String {
        let goal = if kind == Kind::Attack { "hit" } else { "pass" };
        let chance = test
            .chance()
            .map(|chance| format!(", {} to {goal}", percent(chance)))
            .unwrap_or_default();
        let reasons: String = test
            .reasons
            .iter()
            .map(|reason| format!("; {reason}"))
            .collect();
        format!(" ({}{chance}{reasons})", test.formula())
    }

    fn body(test: &D20Test, selection: &Selection) -> Body {
        let chosen = selection
            .place
            .and_then(|place| test.choices.get(place))
            .unwrap_or(test);
        let cell = |each: &D20Test| {
            let chance = each
                .chance()
                .map(|chance| format!("  {}", percent(chance)))
                .unwrap_or_default();
            marked(
                each.ability == chosen.ability,
                format!("{}{chance}", each.formula()),
            )
        };
        let mut cells: Vec<Row> = if test.choices.is_empty() {
            vec![cell(test)]
        } else {
            test.choices.iter().map(cell).collect()
        };
        cells.extend(
            (!chosen.reasons.is_empty()).then(|| Row::new(Ink::Faint, chosen.reasons.join("; "))),
        );
        Body {
            cells,
            lines: Vec::new(),
        }
    }

    fn prompt(kind: Kind, _: &D20Test) -> &'static str {
        match kind {
            Kind::DeathSave => "The DIE alone (1-20), not a total, or Enter to roll",
            _ => ASK_FOR_TOTAL,
        }
    }

    fn words(kind: Kind, _: &D20Test) -> Vec<&'static str> {
        match kind {
            Kind::Attack => vec!["hit", "miss", "crit", "nat N"],
            Kind::Initiative => vec!["nat N"],
            Kind::DeathSave => vec!["pass", "fail"],
            _ => vec!["pass", "fail", "nat N", "bonus +N"],
        }
    }

    fn controls(test: &D20Test) -> Controls {
        if test.choices.is_empty() {
            return Controls::Typing;
        }
        let abilities = || test.choices.iter().filter_map(|choice| choice.ability);
        let usual = abilities().position(|ability| Some(ability) == test.ability);
        Controls::Abilities {
            words: abilities().map(Word::word).collect(),
            usual: usual.unwrap_or(0),
        }
    }

    fn question_json(kind: Kind, test: &D20Test) -> Value {
        let totals = match kind {
            Kind::DeathSave => 1..=20,
            _ => test.min()..=test.max(),
        };
        let target = if kind == Kind::Attack { "ac" } else { "dc" };
        json!({
            target: test.target,
            "ability": test.ability.map(Word::word),
            "bonus": test.added.bonus(),
            "mode": test.mode.word(),
            "min": totals.start(),
            "max": totals.end(),
        })
    }
}
