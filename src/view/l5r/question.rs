//! The questions of a check, as they are put to the GM.

use serde_json::{Value, json};

use crate::dice::symbols::{Die, Face, LEGEND, shown};
use crate::model::l5r::{
    Aim, CheckShape, DicePool, Keeping, Kind, L5r, PeculiarityKind, Picking, Purchase, Question,
    Shape, SpendMenu,
};
use crate::rules::l5r::advice;
use crate::view::json::merged;
use crate::view::question::{ASK_FOR_ONE, Body, Controls, DescribeQuestion, Selection, choices};
use crate::view::{Ink, Row};
use crate::words::Word;

impl DescribeQuestion for L5r {
    fn name(question: &Question) -> Option<String> {
        match (question.kind, &question.shape) {
            (Kind::Check, Shape::Game(CheckShape::DicePool(pool))) => {
                Some(format!("{} check", pool.skill))
            }
            (Kind::Resist, _) => Some("resist check".into()),

            (Kind::Keep, _) => Some("dice to keep".into()),
            (Kind::Explode | Kind::KeepExtra, _) => Some("explosion".into()),
            (Kind::Spend, _) => Some("opportunities".into()),
            _ => None,
        }
    }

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
                lines: pool_lines(pool),
            },
            CheckShape::Bid { .. } => Body::default(),
            CheckShape::Finish(attacks) => choices(attacks, 1, selection),
            CheckShape::Keep(keeping) => keep(keeping, selection),
            CheckShape::Spend(menu) => Body {
                cells: spend(menu),
                lines: Vec::new(),
            },
        }
    }

    fn prompt(_: Kind, shape: &CheckShape) -> &'static str {
        match shape {
            CheckShape::DicePool(pool) if pool.aim == Aim::Hold => {
                "The faces held (s so), or Enter to roll"
            }
            CheckShape::DicePool(_) => "What was kept (2s 1o 1t), or Enter to roll",
            CheckShape::Keep(keeping) if keeping.picking != Picking::Keep => {
                "Enter rerolls those in brackets"
            }
            CheckShape::Keep(keeping) if keeping.pool.aim == Aim::Hold => {
                "Enter holds those in brackets"
            }
            CheckShape::Keep(_) => "Enter keeps those in brackets",
            CheckShape::Bid { .. } => "A number, or Enter for 0",
            CheckShape::Finish(_) => "No, an Attack, or yes for the one marked",
            CheckShape::Spend(_) => "Words or numbers, one for each use, or Enter for none",
        }
    }

    fn prompt_to_pick(kind: Kind) -> &'static str {
        match kind {
            Kind::Ring => "A ring, with any dice (air 2s 1o), or Enter for the one marked",
            _ => ASK_FOR_ONE,
        }
    }

    fn words(_: Kind, shape: &CheckShape) -> Vec<&'static str> {
        match shape {
            CheckShape::DicePool(pool) if pool.aim == Aim::Hold => vec!["faces", "none"],
            CheckShape::DicePool(pool) => {
                let mut words = vec!["faces"];
                words.extend(pool.seize.is_ok().then_some("seize"));
                words.extend(pool.parry.is_ok().then_some("parry"));
                words.extend(pool.adapt.is_ok().then_some("adapted"));
                words.extend(pool.channel.is_ok().then_some("channel"));
                words.extend(["distinction", "adversity", "tn=+N"]);
                words
            }
            CheckShape::Keep(keeping) if keeping.picking == Picking::Distinction => {
                vec!["1 3", "none"]
            }
            CheckShape::Keep(keeping) if keeping.picking == Picking::Adversity => vec!["1 3"],
            CheckShape::Keep(keeping) if keeping.pool.parry.is_ok() => vec!["1 3 4", "parry"],
            CheckShape::Keep(keeping) if keeping.pool.channel.is_ok() => vec!["1 3 4", "channel"],
            CheckShape::Bid { .. } => vec!["concede"],
            CheckShape::Keep(_) => vec!["1 3 4"],
            CheckShape::Spend(_) | CheckShape::Finish(_) => Vec::new(),
        }
    }

    fn controls(shape: &CheckShape) -> Controls {
        match shape {
            CheckShape::DicePool(pool) if !pool.peculiarities.is_empty() => {
                let own = pool.peculiarities.iter().map(|each| each.name.to_string());
                let usual = Self::words(Kind::Check, shape)
                    .into_iter()
                    .map(|word| word.replace("+N", ""));
                Controls::Words(own.chain(usual).collect())
            }
            CheckShape::DicePool(_) | CheckShape::Bid { .. } => Controls::Typing,
            CheckShape::Finish(attacks) => Controls::YesNoOrOneOf(attacks.len()),
            CheckShape::Keep(keeping) => Controls::Dice {
                count: keeping.faces.len(),
                advised: keeping.advised.clone(),
                can_parry: keeping.picking == Picking::Keep && keeping.pool.parry.is_ok(),
                can_channel: keeping.picking == Picking::Keep && keeping.pool.channel.is_ok(),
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
            CheckShape::Bid { most } => json!({"min": 0, "max": most}),
            CheckShape::Finish(attacks) => {
                json!({"options": attacks.iter().map(|attack| &attack.id).collect::<Vec<_>>()})
            }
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
        "ring_dice": pool.to_roll(Die::Ring),
        "skill_dice": pool.to_roll(Die::Skill),
        "keep": pool.keep,
        "severity": pool.severity,
    })
}

/// The dice, and then whatever bears on them that the title does not say.
fn pool_lines(pool: &DicePool) -> Vec<Row> {
    let mut notes = Vec::new();
    if !pool.channelled.is_empty() {
        notes.push(format!(
            "It adds the channelled {}.",
            shown(&pool.channelled)
        ));
    }
    if !pool.centered.is_empty() {
        notes.push(format!(
            "The centered {} may replace any.",
            shown(&pool.centered)
        ));
    }
    notes.extend(
        pool.backlash_at
            .map(|least| format!("{least} kept strife bring a backlash.")),
    );
    let of_this_ring = pool
        .peculiarities
        .iter()
        .filter(|each| each.ring.is_none_or(|ring| ring == pool.ring));
    let offered: Vec<String> = of_this_ring
        .filter(|each| !pool.approach.has(each.kind))
        .map(|each| format!("{} ({})", each.name, each.kind.word()))
        .collect();
    if !offered.is_empty() {
        notes.push(format!("If one applies, type it: {}.", offered.join(", ")));
    }
    let lines = [dice_of(pool), notes.join(" ")];
    lines
        .into_iter()
        .filter(|line| !line.is_empty())
        .map(Row::plain)
        .collect()
}

fn dice_of(pool: &DicePool) -> String {
    if pool.aim == Aim::Hold {
        return format!("Roll {} skill, and hold any.", pool.skill_dice);
    }
    let compromised = if pool.scoring.compromised {
        ", none with strife"
    } else {
        ""
    };
    let outlook = advice::outlook(pool)
        .map(|outlook| format!(" {outlook}."))
        .unwrap_or_default();
    let rerolls = [
        (
            pool.approach.has(PeculiarityKind::Adversity),
            ", reroll 2 successes",
        ),
        (
            pool.approach.has(PeculiarityKind::Distinction),
            ", reroll up to 2",
        ),
    ];
    let rerolls: String = rerolls
        .into_iter()
        .filter_map(|(applies, words)| applies.then_some(words))
        .collect();
    format!(
        "Roll {} ring and {} skill{rerolls}, keep {}{compromised}.{outlook}",
        pool.to_roll(Die::Ring),
        pool.to_roll(Die::Skill),
        pool.keep
    )
}

fn keep(keeping @ Keeping { faces, advised, .. }: &Keeping, selection: &Selection) -> Body {
    let kept = selection.kept.as_ref().unwrap_or(advised);
    let cell = |(place, face): (usize, &Face)| {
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
    let lines = match keeping.picking {
        Picking::Keep if keeping.pool.aim == Aim::Hold => {
            vec![format!("Hold up to {}.", keeping.pool.keep)]
        }
        Picking::Keep => advice::forecast(keeping, kept).into(),
        Picking::Distinction => vec!["A distinction rerolls up to 2 dice.".into()],
        Picking::Adversity => vec!["An adversity rerolls 2 dice that show S or E.".into()],
    };
    let lines = lines
        .into_iter()
        .filter(|line: &String| !line.is_empty())
        .map(Row::plain);
    let lines = [Row::new(Ink::Faint, LEGEND)].into_iter().chain(lines);
    Body {
        cells: faces.iter().enumerate().map(cell).collect(),
        lines: lines.collect(),
    }
}

fn spend(menu: &SpendMenu) -> Vec<Row> {
    let cell = |(place, purchase): (usize, &Purchase)| {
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
        Row::new(
            Ink::Strong,
            format!("{} {}{objects}", place + 1, purchase.word),
        )
        .and(Ink::Plain, format!(" ({cost}) {}", purchase.text))
    };
    let (open, locked): (Vec<_>, Vec<_>) = menu
        .purchases
        .iter()
        .partition(|each| each.locked.is_none());
    let hint = (!locked.is_empty()).then(|| Row::new(Ink::Faint, "(more: help option)"));
    open.into_iter().enumerate().map(cell).chain(hint).collect()
}
