//! `fray odds`.

use serde_json::{Map, json};

use super::arguments::{Dice, Wager};
use super::{Failure, Output};
use crate::content::l5r::Content;
use crate::dice::odds::{Chances, Odds, Scoring, chance_to_pass};
use crate::model::l5r::{Ring, Severity};
use crate::words::{Refusal, Slug};

const BAR: f64 = 40.0;

pub fn run(wager: Wager, out: &mut Output) -> Result<(), Failure> {
    let chances = |dice: &Dice, tn, fire| {
        Odds::new(Scoring {
            tn,
            fire,
            compromised: dice.compromised,
        })
        .of_pool(dice.ring, dice.skill, dice.ring)
    };
    let (dice, about, rows, object) = match wager {
        Wager::Check { dice, tn } => {
            let chances = chances(&dice, tn, false);
            (
                dice,
                format!("TN {tn}"),
                check_rows(&chances),
                json!({"pass": chance_to_pass(&chances)}),
            )
        }
        Wager::Crit {
            dice,
            severity,
            stance,
            tn,
        } => {
            let rows = crit_rows(
                &chances(&dice, tn, stance == Some(Ring::Fire)),
                Severity(severity),
            )?;
            let results: Map<_, _> = rows
                .iter()
                .map(|(name, chance)| (Slug::new(name).into(), json!(chance)))
                .collect();
            (
                dice,
                format!("resisting severity {severity} at TN {tn}"),
                rows,
                json!({"results": results}),
            )
        }
    };
    if dice.json {
        return Ok(out.json(&object)?);
    }
    out.line(format!(
        "Ring {}, skill {}, {about}{}",
        dice.ring,
        dice.skill,
        if dice.compromised {
            ", Compromised"
        } else {
            ""
        }
    ))?;
    let row = |(name, chance): &(String, f64)| {
        format!(
            "{name:<26}{:>7.2}%  {}",
            chance * 100.0,
            "▆".repeat((chance * BAR).round() as usize)
        )
    };
    Ok(out.lines(rows.iter().map(row))?)
}

fn check_rows(chances: &Chances) -> Vec<(String, f64)> {
    let at_least = |least| {
        chances
            .iter()
            .filter(|&&(bonus, _)| bonus >= Some(least))
            .fold(0.0, |sum, (_, chance)| sum + chance)
    };
    let more = (1..=4).map(|least| (format!("  with {least} bonus or more"), at_least(least)));
    [
        ("Fails".into(), 1.0 - chance_to_pass(chances)),
        ("Passes".into(), chance_to_pass(chances)),
    ]
    .into_iter()
    .chain(more)
    .collect()
}

fn crit_rows(chances: &Chances, severity: Severity) -> Result<Vec<(String, f64)>, Failure> {
    let content = Content::load(&Default::default()).map_err(Refusal::from)?;
    let mut rows: Vec<_> = content
        .critical
        .bands
        .iter()
        .map(|band| (band.name.to_string(), 0.0))
        .collect();
    for &(bonus, chance) in chances {
        let band = content.band(severity.resisted(bonus))?;
        rows.iter_mut()
            .filter(|(name, _)| *name == *band.name)
            .for_each(|(_, sum)| *sum += chance);
    }
    Ok(rows)
}
