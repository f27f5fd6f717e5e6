//! The questions of a check, as they are put to the GM.

use serde_json::{Value, json};

use crate::model::l5r::{CheckShape, DicePool, Keeping, Kind, L5r, SpendMenu};
use crate::rules::l5r::advice;
use crate::view::json::merged;
use crate::view::question::{Body, Controls, DescribeQuestion, Selection};
use crate::view::{Ink, Row};
use crate::words::Word;

impl DescribeQuestion for L5r {
    fn outlook(_: Kind, shape: &CheckShape) -> String {
        let CheckShape::DicePool(pool) = shape else {
            return String::new();
        };
        advice::outlook(pool)
            .map(|outlook| format!(" ({outlook})"))
            .unwrap_or_default()
    }

    fn body(shape: &CheckShape, selection: &Selection) -> Body {
        match shape {
            CheckShape::DicePool(pool) => Body {
                cells: Vec::new(),
                lines: vec![Row::plain(dice_of(pool))],
            },
            CheckShape::Keep(keeping) => keep(keeping, selection),
            CheckShape::Spend(menu) => Body {
                cells: spend(menu),
                lines: Vec::new(),
            },
        }
    }

    fn prompt(_: Kind, shape: &CheckShape) -> &'static str {
        match shape {
            CheckShape::DicePool(_) => "What was kept (2s 1o 1t), or Enter to roll",
            CheckShape::Keep(_) => "Enter keeps those in brackets",
            CheckShape::Spend(_) => "Words or numbers, one for each use, or Enter for none",
        }
    }

    fn words(_: Kind, shape: &CheckShape) -> Vec<&'static str> {
        match shape {
            CheckShape::DicePool(pool) => {
                let mut words = vec!["faces"];
                words.extend(pool.seize.is_ok().then_some("seize"));
                words.extend(pool.parry.is_ok().then_some("parry"));
                words.extend(pool.adapt.is_ok().then_some("adapted"));
                words.extend(["distinction", "adversity", "tn=+N"]);
                words
            }
            CheckShape::Keep(keeping) if keeping.pool.parry.is_ok() => vec!["1 3 4", "parry"],
            CheckShape::Keep(_) => vec!["1 3 4"],
            CheckShape::Spend(_) => Vec::new(),
        }
    }

    fn controls(shape: &CheckShape) -> Controls {
        match shape {
            CheckShape::DicePool(_) => Controls::Typing,
            CheckShape::Keep(keeping) => Controls::Dice {
                count: keeping.faces.len(),
                advised: keeping.advised.clone(),
                can_parry: keeping.pool.parry.is_ok(),
            },
            CheckShape::Spend(menu) => {
                let open = menu.purchases.iter().filter(|each| each.locked.is_none());
                Controls::Words(open.map(|each| each.word.to_string()).collect())
            }
        }
    }

    fn question_json(_: Kind, shape: &CheckShape) -> Value {
        match shape {
            CheckShape::DicePool(pool) => pool_json(pool),
            CheckShape::Keep(keeping) => {
                let faces: Vec<_> = keeping.faces.iter().map(|face| face.number).collect();
                merged([
                    pool_json(&keeping.pool),
                    json!({"faces": faces, "advised": keeping.advised}),
                ])
            }
            CheckShape::Spend(menu) => {
                let open = menu
                    .purchases
                    .iter()
                    .filter(|purchase| purchase.locked.is_none())
                    .map(|purchase| &purchase.word);
                json!({"opportunities": menu.opportunities, "options": open.collect::<Vec<_>>()})
            }
        }
    }
}

fn pool_json(pool: &DicePool) -> Value {
    json!({
        "tn": pool.scoring.tn,
        "ring": pool.ring.word(),
        "ring_dice": pool.ring_dice,
        "skill_dice": pool.skill_dice,
        "keep": pool.keep,
        "severity": pool.severity,
    })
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

fn keep(keeping @ Keeping { faces, advised, .. }: &Keeping, selection: &Selection) -> Body {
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
    Body {
        cells: faces.iter().enumerate().map(cell).collect(),
        lines: lines.collect(),
    }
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
