//! A question as it is put to the GM.

use super::{Ink, Row};
use crate::model::dnd5e::{Ability, D20Test};
use crate::model::l5r::{DicePool, Keeping, SpendMenu};
use crate::model::{Kind, Question, Shape};
use crate::rules::l5r::advice;
use crate::words::{Word, percent};

/// What the GM has chosen so far on the screen, short of answering.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Selection {
    pub ability: Option<Ability>,
    /// The dice to keep, counted from 1, once they differ from those advised.
    pub kept: Option<Vec<usize>>,
    /// The die or offer that the cursor is on.
    pub place: Option<usize>,
}

/// How it is likely to go, for a preview: ` (65% to hit)`.
pub fn outlook(question: &Question) -> String {
    match &question.shape {
        Shape::D20(test) => {
            let goal = if question.kind == Kind::Attack {
                "hit"
            } else {
                "pass"
            };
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
        Shape::Total(dice) => {
            format!(
                " ({} to {}){}",
                dice.min(),
                dice.max(),
                question
                    .notes
                    .iter()
                    .map(|note| format!(" · {note}"))
                    .collect::<String>()
            )
        }
        Shape::DicePool(pool) => advice::outlook(pool)
            .map(|outlook| format!(" ({outlook})"))
            .unwrap_or_default(),
        _ => String::new(),
    }
}

/// What stands between the title and the answer: cells that may share a line, then lines.
pub fn body(question: &Question, selection: &Selection) -> (Vec<Row>, Vec<Row>) {
    let (cells, mut lines) = match &question.shape {
        Shape::D20(test) => d20(test, selection),
        Shape::Pick { choices, count } => {
            let cell = |(place, choice): (usize, &crate::model::Choice)| {
                let offered = selection
                    .place
                    .map_or(place < *count, |chosen| chosen == place);
                marked(offered, format!("{} {}", place + 1, choice.id.title()))
                    .and(Ink::Faint, format!(" {}", choice.detail))
            };
            (choices.iter().enumerate().map(cell).collect(), Vec::new())
        }
        Shape::DicePool(pool) => (Vec::new(), vec![Row::plain(dice_of(pool))]),
        Shape::Keep(keeping) => keep(keeping, selection),
        Shape::Spend(menu) => (spend(menu), Vec::new()),
        Shape::Total(_) | Shape::Die { .. } | Shape::YesNo { .. } | Shape::Number { .. } => {
            Default::default()
        }
    };
    lines.extend(question.notes.iter().map(Row::plain));
    (cells, lines)
}

fn marked(chosen: bool, text: String) -> Row {
    if chosen {
        Row::new(Ink::Accent, format!("› {text}"))
    } else {
        Row::plain(format!("  {text}"))
    }
}

fn d20(test: &D20Test, selection: &Selection) -> (Vec<Row>, Vec<Row>) {
    let chosen = test
        .choices
        .iter()
        .find(|choice| choice.ability == selection.ability)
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
    (cells, Vec::new())
}

fn dice_of(pool: &DicePool) -> String {
    let compromised = if pool.scoring.compromised {
        ", none with strife"
    } else {
        ""
    };
    let outlook = advice::outlook(pool)
        .map(|outlook| format!(" {outlook}."))
        .unwrap_or_default();
    let rerolls = [
        (pool.approach.adversity, ", reroll 2 successes"),
        (pool.approach.distinction, ", reroll up to 2"),
    ];
    let rerolls: String = rerolls
        .into_iter()
        .filter_map(|(applies, words)| applies.then_some(words))
        .collect();
    format!(
        "Roll {} ring and {} skill{rerolls}, keep {}{compromised}.{outlook}",
        pool.ring_dice, pool.skill_dice, pool.keep
    )
}

fn keep(
    keeping @ Keeping { faces, advised, .. }: &Keeping,
    selection: &Selection,
) -> (Vec<Row>, Vec<Row>) {
    let kept = selection.kept.as_ref().unwrap_or(advised);
    let cell = |(place, face): (usize, &crate::dice::symbols::Face)| {
        let label = format!(
            "{}{} {} ",
            if selection.place == Some(place) {
                "›"
            } else {
                ""
            },
            place + 1,
            face.die.word()
        );
        let (ink, shown) = if kept.contains(&(place + 1)) {
            (Ink::Accent, format!("[{face}]"))
        } else {
            (Ink::Plain, format!(" {face} "))
        };
        Row::new(Ink::Faint, label).and(ink, shown)
    };
    let lines = advice::forecast(keeping, kept)
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(Row::plain);
    (
        faces.iter().enumerate().map(cell).collect(),
        lines.collect(),
    )
}

fn spend(menu: &SpendMenu) -> Vec<Row> {
    let cell = |(place, purchase): (usize, &crate::model::l5r::Purchase)| {
        let cost = format!(
            "{}{}",
            purchase.cost,
            if purchase.most > 1 { "+" } else { "" }
        );
        let objects = match &purchase.objects[..] {
            [] => String::new(),
            [(tag, name), ..] if tag != name => ":WHO".into(),
            objects => format!(
                ":{}",
                objects
                    .iter()
                    .map(|(id, _)| &**id)
                    .collect::<Vec<_>>()
                    .join("|")
            ),
        };
        match &purchase.locked {
            Some(switch) => Row::new(Ink::Faint, format!("({} needs {switch})", purchase.word)),
            None => Row::new(
                Ink::Strong,
                format!("{} {}{objects}", place + 1, purchase.word),
            )
            .and(Ink::Plain, format!(" ({cost}) {}", purchase.text)),
        }
    };
    menu.purchases.iter().enumerate().map(cell).collect()
}

/// What to type.
pub fn prompt(question: &Question) -> String {
    match &question.shape {
        Shape::D20(_) if question.kind == Kind::DeathSave => {
            "The die rolled, or Enter to roll".into()
        }
        Shape::D20(_) | Shape::Total(_) => "The total rolled, or Enter to roll".into(),
        Shape::Die { sides } => format!("The d{sides} rolled, or Enter to roll"),
        Shape::YesNo { default: None } => "Yes or no".into(),
        Shape::YesNo {
            default: Some(default),
        } => format!("Yes or no, or Enter for {}", default.word()),
        Shape::Pick { count: 1, .. } => "A name or number, or Enter for the one marked".into(),
        Shape::Pick { count, .. } => format!("{count} names or numbers, or Enter for those marked"),
        Shape::Number { default: None, .. } => "A number".into(),
        Shape::Number {
            default: Some(default),
            ..
        } => format!("A number, or Enter for {default}"),
        Shape::DicePool(_) => "What was kept (2s 1o 1t), or Enter to roll".into(),
        Shape::Keep(_) => "Enter keeps those in brackets".into(),
        Shape::Spend(_) => "Words or numbers, one for each use, or Enter for none".into(),
    }
}

/// The other words that answer it.
pub fn words(question: &Question) -> Vec<String> {
    let plain = |words: &[&str]| {
        words
            .iter()
            .map(|&word| word.to_owned())
            .collect::<Vec<_>>()
    };
    match &question.shape {
        Shape::D20(_) if question.kind == Kind::Attack => plain(&["hit", "miss", "crit", "nat N"]),
        Shape::D20(_) if question.kind == Kind::Initiative => plain(&["nat N"]),
        Shape::D20(_) if question.kind == Kind::DeathSave => plain(&["pass", "fail"]),
        Shape::D20(_) => plain(&["pass", "fail", "nat N", "bonus +N"]),
        Shape::DicePool(pool) => {
            let open = [
                ("faces", true),
                ("seize", pool.seize.is_ok()),
                ("parry", pool.parry.is_ok()),
                ("adapted", pool.adapt.is_ok()),
            ];
            let words: Vec<_> = open
                .into_iter()
                .filter_map(|(word, open)| open.then_some(word))
                .collect();
            [plain(&words), plain(&["distinction", "adversity", "tn=+N"])].concat()
        }
        Shape::Keep(keeping) => plain(if keeping.pool.parry.is_ok() {
            &["1 3 4", "parry"]
        } else {
            &["1 3 4"]
        }),
        _ => Vec::new(),
    }
}
