//! Whether the words of a technique make sense together. One that would do nothing is refused.

use super::{Attempt, Change, Moment, Recipient, Results, Technique, Usage};
use crate::model::l5r::{Amount, Figure};
use crate::words::{Refusal, Word, refuse};

impl Technique {
    pub(super) fn check(&self) -> Result<(), Refusal> {
        let results = &self.results;
        check_results(results)?;
        match &self.usage {
            Usage::Action(attempt) => check_attempt(attempt, results)?,
            _ if !results.has_effect() && results.say.is_empty() => {
                refuse!("it does nothing: give it an effect, or say=\"...\"")
            }
            Usage::Purchase(_) => {}
            Usage::Trigger(moment) => check_trigger(*moment, results)?,
        }
        if results.rests_on(Figure::Spent) && !matches!(self.usage, Usage::Purchase(_)) {
            refuse!("\"spent\" is only for a purchase");
        }
        Ok(())
    }
}

fn check_results(results: &Results) -> Result<(), Refusal> {
    let has_damage = results.damage.is_some();
    let has_changes = !results.changes.is_empty();
    let has_tn_at = results.changes.iter().any(|(it, _)| *it == Change::TnAt);
    let can_be_resisted =
        results.critical.is_some() || !results.gives.is_empty() || !results.say.is_empty();
    let can_last = has_changes || !results.gives.is_empty();
    let needs = [
        ("supernatural", results.supernatural, "damage=", has_damage),
        ("direct", results.direct, "damage=", has_damage),
        (
            "deadliness=",
            results.deadliness.is_some(),
            "damage=",
            has_damage,
        ),
        (
            "resist=",
            results.resist.is_some(),
            "gives=, crit= or say=",
            can_be_resisted,
        ),
        ("against=", results.against.is_some(), "tn-at=", has_tn_at),
        (
            "as=",
            results.called.is_some(),
            "a change, such as armor=",
            has_changes,
        ),
        (
            "until=",
            results.until.is_some(),
            "a change, or gives=",
            can_last,
        ),
    ];
    for (word, is_given, need, is_met) in needs {
        if is_given && !is_met {
            refuse!("\"{word}\" needs {need}");
        }
    }
    Ok(())
}

fn check_attempt(attempt: &Attempt, results: &Results) -> Result<(), Refusal> {
    let before_the_roll = attempt.targets.iter().chain([&attempt.tn]);
    for figure in before_the_roll.flat_map(Amount::figures) {
        if matches!(figure, Figure::Bonus | Figure::Pairs | Figure::Spent) {
            refuse!(
                "\"{}\" is not known before the roll, so it cannot be in tn= or targets=",
                figure.word()
            );
        }
    }
    if attempt.is_strike && !(attempt.is_attack() && results.damage.is_some()) {
        refuse!("\"strike\" needs attack and damage=");
    }
    if attempt.burst.is_some() && !results.has_instant() {
        refuse!("\"burst=\" needs damage=, crit=, heal=, strife= or gives=");
    }
    Ok(())
}

fn check_trigger(moment: Moment, results: &Results) -> Result<(), Refusal> {
    for figure in [Figure::Bonus, Figure::Pairs] {
        if moment != Moment::Hit && results.rests_on(figure) {
            refuse!("\"{}\" is only for a trigger that is on=hit", figure.word());
        }
    }
    let is_critical = matches!(moment, Moment::CriticalTaken | Moment::CriticalDealt);
    for (change, _) in &results.changes {
        let is_of_damage = matches!(change, Change::Armor | Change::ExtraDamage);
        if is_critical && is_of_damage && results.until.is_none() {
            refuse!(
                "\"{}=\" cannot change a critical strike: use severity=, or add until=",
                change.word()
            );
        }
    }
    let hurts_its_user = results.wounds() && results.to == Some(Recipient::User);
    if hurts_its_user && matches!(moment, Moment::CriticalTaken | Moment::DamageTaken) {
        refuse!("\"to=self\" would have it set itself off");
    }
    Ok(())
}
