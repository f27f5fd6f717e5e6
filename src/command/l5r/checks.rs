//! Commands that call for a check.

use crate::command::{Args, Reading, each, strings};
use crate::model::l5r::{Action, Approach, L5r, Sheet};
use crate::words::Refusal;

pub(super) fn offers() -> Vec<String> {
    strings(["seize", "help=", "unskilled=", "distinction", "adversity", "adapted", "tn="])
}

fn approach(args: &mut Args<L5r>) -> Result<Approach, Refusal> {
    Ok(Approach {
        seize: args.flag("seize"),
        skilled_help: args.figure_of("help", 0..=Sheet::MOST_RANKS)?.unwrap_or(0),
        unskilled_help: args.figure_of("unskilled", 0..=Sheet::MOST_RANKS)?.unwrap_or(0),
        distinction: args.flag("distinction"),
        adversity: args.flag("adversity"),
        adapted: args.flag("adapted"),
        against_adapted: args.creature_of("adapted")?,
        tn: args.value("tn").map(|typed| super::answer::tn_change(&typed)).transpose()?.unwrap_or(0),
    })
}

pub(super) fn check(args: &mut Args<L5r>) -> Reading<L5r> {
    let (who, approach) = (args.who()?, approach(args)?);
    let (skill, tn) = (args.word()?, args.figure("the TN", 1..=99)?);
    each(who, |who| Action::Check { who, skill, tn, approach: approach.clone() })
}
